"""Reads the odds at which a game was played, such as "odds of Queen's Knight", from the words above it."""

import re

import chess

_NEAREST_LETTERS = 1000
_PIECE = (
    r"(?:(?P<wing>queen|king|Q|K)(?:['’]s|\.)?\s*)?(?P<piece>knight|kt|rook|bishop|queen|pawn|[NRBQ]|B\.?\s?P)\b\.?"
)
_ODDS = re.compile(
    rf"""(?:(?P<giver>white|black)\b[^.;]{{0,30}}?)?
    (?: odds\s+of | giv(?:es|ing) | without | remov(?:e|ing) | (?P<receiver>receiv(?:es|ing)) )
    (?:\s+the\s+odds\s+of)? \s+(?:(?:the|his|her|an?)\s+)?(?:(?P<owner>white|black)['’]s\s+)? {_PIECE}
    (?P<moves>\s+and\s+(?:the\s+)?(?:\w+\s+)?moves?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_ODDS_AFTER = re.compile(
    rf"{_PIECE}(?P<moves>\s+and\s+(?:\w+\s+)?moves?)?(?:\s+odds|(?<=move)|(?<=moves))", re.IGNORECASE
)
_SPEAKS_OF_ODDS = re.compile(
    r"(?i)\bodds\b|\bremov|\bwithout (?:his|her|the) (?:q|k)|\bpawn and (?:\w+ )?move|\b(?:white|black) gives"
)
_QUEENSIDE_SQUARES = {"r": chess.A1, "k": chess.B1, "n": chess.B1, "b": chess.C1, "q": chess.D1}
_KINGSIDE_SQUARES = {"r": chess.H1, "k": chess.G1, "n": chess.G1, "b": chess.F1, "q": chess.D1}


def odds_in(heading: str) -> dict[str, str]:
    """Return the tags that set up the odds which a heading names.

    By custom a piece is given by White, from the queen's side, and a pawn by Black, from the f-file.
    """
    heading = " ".join(heading[-_NEAREST_LETTERS:].split())
    if not _SPEAKS_OF_ODDS.search(heading):
        return {}
    found = _ODDS.search(heading) or _ODDS_AFTER.search(heading)
    if not found:
        return {}
    piece = found["piece"].lower()
    is_pawn = piece[0] == "p" or (piece[-1] == "p" and piece != "bishop")
    is_kingside = (found["wing"] or "").lower().startswith("k")
    squares = _KINGSIDE_SQUARES if is_kingside else _QUEENSIDE_SQUARES
    square = chess.F2 if is_pawn else squares[piece[0]]
    board = chess.Board()
    board.remove_piece_at(square if _white_gives(found, is_pawn) else chess.square_mirror(square))
    board.castling_rights = board.clean_castling_rights()
    return {"SetUp": "1", "FEN": board.fen()}


def _white_gives(odds: re.Match[str], is_pawn: bool) -> bool:
    """Return whether it is White who plays without the piece."""
    stated = odds.groupdict()
    if stated.get("owner"):
        return odds["owner"].lower() == "white"
    if stated.get("giver"):
        return odds["giver"].lower() == ("black" if odds["receiver"] else "white")
    return not is_pawn
