<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/vnd.chess-pgn">
    <comment>Chess games (PGN)</comment>
    <comment xml:lang="de">Schachpartien (PGN)</comment>
    <comment xml:lang="es">Partidas de ajedrez (PGN)</comment>
    <comment xml:lang="fr">Parties d’échecs (PGN)</comment>
    <sub-class-of type="text/plain"/>
    <alias type="application/x-chess-pgn"/>
    <icon name="scoresheet"/>
    <glob pattern="*.pgn"/>
  </mime-type>
  <!-- Comic books are named .cba and .cbt too; the lower weight leaves those to their viewers. -->
  <mime-type type="application/x-scid-database">
    <comment>Chess database (Scid)</comment>
    <comment xml:lang="de">Schachdatenbank (Scid)</comment>
    <comment xml:lang="es">Base de datos de ajedrez (Scid)</comment>
    <comment xml:lang="fr">Base de données d’échecs (Scid)</comment>
    <icon name="scoresheet"/>
    <glob pattern="*.si4"/>
    <glob pattern="*.sg4"/>
    <glob pattern="*.sn4"/>
    <glob pattern="*.si5"/>
    <glob pattern="*.sg5"/>
    <glob pattern="*.sn5"/>
  </mime-type>
  <mime-type type="application/x-chessbase-database">
    <comment>Chess database (ChessBase)</comment>
    <comment xml:lang="de">Schachdatenbank (ChessBase)</comment>
    <comment xml:lang="es">Base de datos de ajedrez (ChessBase)</comment>
    <comment xml:lang="fr">Base de données d’échecs (ChessBase)</comment>
    <icon name="scoresheet"/>
    <glob pattern="*.cbh"/>
    <glob pattern="*.cbg"/>
    <glob pattern="*.cba" weight="40"/>
    <glob pattern="*.cbp"/>
    <glob pattern="*.cbt" weight="40"/>
    <glob pattern="*.cbc"/>
    <glob pattern="*.cbs"/>
    <glob pattern="*.cbe"/>
    <glob pattern="*.cbj"/>
  </mime-type>
  <mime-type type="application/x-chessbase-archive">
    <comment>Chess database archive (ChessBase)</comment>
    <comment xml:lang="de">Schachdatenbank-Archiv (ChessBase)</comment>
    <comment xml:lang="es">Archivo de base de datos de ajedrez (ChessBase)</comment>
    <comment xml:lang="fr">Archive de base de données d’échecs (ChessBase)</comment>
    <icon name="scoresheet"/>
    <glob pattern="*.cbv"/>
  </mime-type>
</mime-info>
