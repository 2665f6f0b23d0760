"""Finds the squares that prose names in descriptive notation, where it is clear from whose side they are counted."""

import re
from collections.abc import Iterator

import chess

from viewer.notation.core.regex_parts import PIECE_WORD, piece_from
from viewer.notation.descriptive.scanner import SQUARE, squares_named

_NAMED = re.compile(
    rf"""(?=[WBKQRNPkqrbp])\b(?:(?P<side>White|Black)(?P<owns>['’]s)?\s)?
    (?:(?P<man>(?i:{PIECE_WORD})|Kt|[KQRBNP])\s(?:on|at)\s(?:his\s|her\s)?|(?(owns)|(?!)))
    (?P<square>(?=[KQRBN](?![a-su-z])){SQUARE})\b""",
    re.VERBOSE,
)


def square_phrases(text: str) -> Iterator[re.Match[str]]:
    """Yield the phrases that name a square, such as "White's K 4" and "the Bishop on Kt 2"."""
    return _NAMED.finditer(text)


def square_meant(phrase: re.Match[str], board: chess.Board | None) -> chess.Square | None:
    """Return the square that a phrase names, if only one fits its side or the piece that stands there."""
    colours = [phrase["side"] == "White"] if phrase["side"] else list(chess.COLORS)
    kind = chess.KNIGHT if phrase["man"] == "Kt" else piece_from(phrase["man"])
    squares = [(square, colour) for colour in colours for square in squares_named(phrase["square"], colour)]
    if len(squares) > 1 and kind and board:
        squares = [
            (square, colour) for square, colour in squares if board.piece_at(square) == chess.Piece(kind, colour)
        ]
    return squares[0][0] if len(squares) == 1 else None
