"""Reads a position that is told as two lists of pieces.

Books write "White: Kg1, Rc1, pawns f2, g2" or "White.--K at K Kt sq, Ps at Q R 2", and solvers "White Kg1 Sc1 Pf2g2".
"""

import re
from collections.abc import Iterator

import chess

from viewer.notation.core.languages import distinct_languages, languages
from viewer.notation.core.pattern import only_square
from viewer.notation.core.results import BLACK, WHITE
from viewer.notation.descriptive.scanner import SQUARE, squares_named
from viewer.reading.moves.rank_first import rank_first_dialect_at
from viewer.reading.prose.book import Diagram

_MEN = r"(?:[^\n]|\n(?![ \t]*\n))"
_LEAD = r"(?:[ ]?(?:\(\d+[ \w]{0,8}\))?[.]?[ ]?(?::|--?|[–—])\s*|[ \t]++(?=K[a-h][1-8]\s))"
_LISTS = re.compile(
    rf"(?=[WBLw])\b(?i:{WHITE}){_LEAD}(?P<white>[KR♔К]{_MEN}{{2,400}}?)\s*\b(?i:{BLACK}){_LEAD}(?P<black>[KR♔♚К]{_MEN}{{2,400}})"
)
_FILLER = re.compile(r"(?>[\s,;.&]|\b(?:and|at|on|und|auf|et|en|à|y)\b|\(\d+\))*+")
_ALGEBRAIC_SQUARE = re.compile(r"[a-h][1-8](?=\b|[a-h][1-8])")
_DESCRIPTIVE_SQUARE = re.compile(SQUARE, re.VERBOSE)
_WORDS = {chess.piece_name(piece): piece for piece in chess.PIECE_TYPES} | {"kt": chess.KNIGHT, "s": chess.KNIGHT}
_WORDS |= dict.fromkeys(("p", "bauer", "bauern", "pion", "peón", "peone"), chess.PAWN)
_MAN = re.compile(r"([^\W\d_]+?|[♔-♟])(?:['’]?s)?\.?(?=(?:[a-h][1-8])+\b|[1-8][A-Z]|[ \n:-])[ :-]?")
_LONGEST_SQUARE = 30  # letters, with what shows where it ends


def listed_positions(text: str) -> Iterator[Diagram]:
    """Yield the positions that a text gives as lists, each in the language that reads the most of it."""
    for found in _LISTS.finditer(text):
        readings = []
        is_german = found[0][:3].lower() == "wei"
        for code in sorted(distinct_languages(), key=lambda code: is_german and code != "de"):
            board = chess.Board(None)
            ends = [_put_men(board, found[side], side == "white", code) for side in ("white", "black")]
            if (
                ends[0] == len(found["white"])
                and board.king(chess.WHITE) is not None
                and board.king(chess.BLACK) is not None
            ):
                readings.append((found.start("black") + ends[1], board))
        if readings:
            end, board = max(readings, key=lambda reading: reading[0])
            yield Diagram(found.start(), end, board, is_drawn=False)


def _put_men(board: chess.Board, text: str, colour: chess.Color, language: str) -> int:
    """Put one side's pieces on the board, and return how far the list could be read."""
    letters = {letter.lower(): piece for letter, piece in languages()[language].read.items()}
    letters |= {"b": chess.PAWN} if language == "de" else {}
    figurines = {
        sign: chess.Piece.from_symbol(letter).piece_type for letter, sign in chess.UNICODE_PIECE_SYMBOLS.items()
    }
    position = 0
    kind = chess.PAWN
    is_word = False
    while True:
        start = _skip(text, position)
        square, end = _square(text, start, colour) if position else (None, 0)
        if square is not None:  # a bare square is one more of the men just named in a word, or else a pawn
            kind = kind if is_word or start == position else chess.PAWN
        elif (man := _MAN.match(text, start)) and (named := (_WORDS | letters | figurines).get(man[1].lower())):
            kind, is_word = named, man[0].rstrip(". :").endswith("s")
            square, end = _square(text, _skip(text, man.end()), colour)
        if square is None:
            return len(text) if start == len(text) else position
        board.set_piece_at(square, chess.Piece(kind, colour))
        position = end


def _skip(text: str, start: int) -> int:
    found = _FILLER.match(text, start)
    return found.end() if found else start


def _square(text: str, start: int, colour: chess.Color) -> tuple[chess.Square | None, int]:
    if found := _ALGEBRAIC_SQUARE.match(text, start):
        return chess.parse_square(found[0]), found.end()
    if (found := _DESCRIPTIVE_SQUARE.match(text, start)) and len(squares := squares_named(found[0], colour)) == 1:
        return squares.pop(), found.end()
    return _rank_first_square(text, start, colour)


def _rank_first_square(text: str, start: int, colour: chess.Color) -> tuple[chess.Square | None, int]:
    """Return a square such as 1CR and its end. It is spelt as in a pawn's move to it."""
    move = "P" + text[start : start + _LONGEST_SQUARE]
    dialect = rank_first_dialect_at(move, [0]) if move[1:2].isdigit() else None
    found = dialect.match(move) if dialect else None
    if not found or (square := only_square(found[1].targets)) is None:
        return None, 0
    return square if colour else chess.square_mirror(square), start + found[0] - 1
