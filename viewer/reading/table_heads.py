"""Says what a table's column holds, from its head."""

import re
import unicodedata

from viewer.reading.pgn.tags import USUAL_NAMES

# By the name that the readers use: the heads that people and programs write, without case, accents or signs.
_HEADS = {
    "Game": "game gameno gamenumber partie partida",
    "Number": "number no nr n num moveno movenumber movenr zugnr zugnummer numero",
    "Side": "side colour color",
    "Move": "move san zug coup jugada zet",
    "Moves": "moves movetext movelist pgn an notation sanmoves movessan zuge zuege coups jugadas zetten",
    "White": "white whiteplayer whitename whiteid whiteusername whitemove weiss blanc blancs blancas wit",
    "Black": "black blackplayer blackname blackid blackusername blackmove schwarz noir noirs negras zwart",
    "WhiteElo": "whiterating",
    "BlackElo": "blackrating",
    "Result": "ergebnis resultat resultado uitslag",
    "Winner": "winner",
    "Date": "datum fecha",
    "Event": "tournament turnier tournoi torneo",
    "Site": "place ort lieu lugar",
    "Round": "runde ronde ronda",
    "ECO": "openingeco",
    "Opening": "openingname",
    "FEN": "position initialfen",
    "Comment": "comment comments note notes kommentar commentaire comentario",
    "Marks": "marks",
    "Unread": "unread",
    "PuzzleId": "puzzleid",
    "Rating": "rating",
    "Themes": "themes",
    "GameUrl": "gameurl",
}
_NAMES = USUAL_NAMES | {head: name for name, heads in _HEADS.items() for head in heads.split()}


def column_name(head: str) -> str:
    """Return the name of the column with this head; an unknown head becomes a name that a tag may have.

    >>> column_name(" white_rating"), column_name("Züge"), column_name("time per move")
    ('WhiteElo', 'Moves', 'TimePerMove')
    """
    if head.strip() == "#":
        return "Number"
    letters = unicodedata.normalize("NFKD", head.replace("ß", "ss")).encode("ascii", "ignore").decode()
    words = re.findall(r"[A-Za-z0-9]+", letters)
    return _NAMES.get("".join(words).lower()) or "".join(word[0].upper() + word[1:] for word in words)
