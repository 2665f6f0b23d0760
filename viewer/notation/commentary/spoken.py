"""Moves as they are called out in blind chess.

>>> from viewer import write_move
>>> write_move("Nf3", "spoken")
'Knight Felix 3'
"""

import re
from functools import cache

import chess

from viewer.notation.commentary.plain import check_clause
from viewer.notation.core.definition import Letters, Notation, RegexScanner, Scanner
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import MovePattern, Wing, squares_at
from viewer.notation.core.regex_parts import CASTLING, CHECK, END, PIECE_WORD, castling_from, check_from, piece_from

_FILES = ("Anna", "Bella", "Cesar", "David", "Eva", "Felix", "Gustav", "Hector")
_FILE = f"(?:{'|'.join(_FILES)}|Caesar)"


def _format(facts: MoveFacts, _: Letters) -> str:
    if facts.castling:
        return f"Castles {'short' if facts.castling is Wing.KING else 'long'}{check_clause(facts.check)}"
    file, rank = facts.origin_needed()
    words = [
        chess.piece_name(facts.piece).capitalize() if facts.piece != chess.PAWN else "",
        _FILES[facts.origin & 7] if file else "",
        chess.RANK_NAMES[facts.origin >> 3] if rank else "",
        "takes" if facts.victim else "to" if file or rank else "",
        _FILES[facts.target & 7],
        chess.RANK_NAMES[facts.target >> 3],
        "en passant" if facts.en_passant else "",
        f"promotes to {chess.piece_name(facts.move.promotion).capitalize()}" if facts.move.promotion else "",
    ]
    return " ".join(filter(None, words)) + check_clause(facts.check)


def _pattern(found: re.Match[str]) -> MovePattern:
    check = check_from(found["check"])
    if found["castling"]:
        return MovePattern(castling=castling_from(found), check=check)
    piece = piece_from(found["piece"]) or chess.PAWN
    takes = (found["verb"] or "").lower() == "takes"
    return MovePattern(
        piece=piece,
        origins=squares_at(found["file"] and found["file"][0], found["rank"]),
        targets=squares_at(found["to_file"][0], found["to_rank"]),
        capture=True if takes else False if piece == chess.PAWN else None,
        en_passant=bool(found["ep"]),
        promotion=piece_from(found["promotion"]),
        check=check,
    )


@cache
def _spoken_scanner() -> Scanner:
    return RegexScanner(
        rf"""(?: {CASTLING}
          | (?:(?P<piece>{PIECE_WORD})\s+)? (?:(?:(?P<file>{_FILE})\s+)?(?:(?P<rank>[1-8])\s+)?(?P<verb>takes|to)\s+)?
            (?P<to_file>{_FILE})\s+(?P<to_rank>[1-8])
            (?P<ep>\s+en\s+passant)? (?:\s+promotes\s+to\s+(?P<promotion>{PIECE_WORD}))?
        ) (?P<check>{CHECK})? (?:(?<=\.)|{END})""",
        _pattern,
        ignore_case=True,
    )


SPOKEN = Notation("spoken", "Spoken", _format, lambda _language, _ignore_case: _spoken_scanner(), commentary=True)
