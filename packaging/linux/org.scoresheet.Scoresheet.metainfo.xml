<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.scoresheet.Scoresheet</id>
  <name>Scoresheet</name>
  <summary>View chess games in any notation</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Scoresheet opens PGN files, pasted games and old chess books, whatever their notation. It shows each game on a
      board and gives its moves back in the notation or the plain words that you prefer.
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
