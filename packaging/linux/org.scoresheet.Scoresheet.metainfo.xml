<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.scoresheet.Scoresheet</id>
  <name>Scoresheet</name>
  <summary>View chess games in any notation</summary>
  <summary xml:lang="de">Schachpartien in jeder Notation ansehen</summary>
  <summary xml:lang="es">Vea partidas de ajedrez en cualquier notación</summary>
  <summary xml:lang="fr">Consulter des parties d’échecs dans toutes les notations</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Scoresheet opens PGN files, pasted games and old chess books, whatever their notation. It shows each game on a
      board and gives its moves back in the notation or the plain words that you prefer.
    </p>
    <p xml:lang="de">
      Scoresheet öffnet PGN-Dateien, eingefügte Partien und alte Schachbücher in jeder Notation. Es zeigt jede Partie
      auf einem Brett und gibt ihre Züge in der Notation Ihrer Wahl oder in einfachen Worten wieder.
    </p>
    <p xml:lang="es">
      Scoresheet abre archivos PGN, partidas pegadas y libros antiguos de ajedrez, sea cual sea su notación. Muestra
      cada partida en un tablero y da sus jugadas en la notación que prefiera o en palabras sencillas.
    </p>
    <p xml:lang="fr">
      Scoresheet ouvre les fichiers PGN, les parties collées et les anciens livres d’échecs, quelle que soit leur
      notation. Il montre chaque partie sur un échiquier et en donne les coups dans la notation de votre choix ou
      en mots simples.
    </p>
  </description>
  <launchable type="desktop-id">scoresheet.desktop</launchable>
  <provides>
    <binary>scoresheet</binary>
    <mediatype>application/vnd.chess-pgn</mediatype>
    <mediatype>application/x-scid-database</mediatype>
    <mediatype>application/x-chessbase-database</mediatype>
    <mediatype>application/x-chessbase-archive</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
