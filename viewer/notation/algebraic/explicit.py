"""Scoresheet's own notation: colour, piece, origin and victim are always stated.

>>> from viewer import write_move
>>> write_move("e4", "explicit")
'WPe2-e4'
"""

import re
from functools import cache

import chess

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.san import promotion
from viewer.notation.core.definition import Letters, Needs, Notation, RegexScanner, Scanner, check_sign
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import MovePattern, Wing, square_named
from viewer.notation.core.position import castling_paths
from viewer.notation.core.regex_parts import CHECK, DASH, EN_PASSANT, END, LETTERS, check_from, piece_from


def _format(facts: MoveFacts, letters: Letters) -> str:
    """Write a move with its colour, piece, origin and victim, as in WPe2-e4."""
    names = chess.SQUARE_NAMES
    mover = ("W" if facts.board.turn else "B") + LETTERS[facts.piece] + names[facts.origin]
    if facts.castling:
        king_target, rook_origin, rook_target = castling_paths(facts.board, facts.move)
        return f"{mover}-{names[king_target]}/R{names[rook_origin]}-{names[rook_target]}{check_sign(facts)}"
    action = ("x" + LETTERS[facts.victim] if facts.victim else "-") + names[facts.target]
    return mover + action + promotion(facts, letters) + (" e.p." if facts.en_passant else "") + check_sign(facts)


def _pattern(found: re.Match[str]) -> MovePattern | None:
    """Return what a matched move states, or None for a castling that is no quiet king move."""
    pattern = MovePattern(
        colour=found["colour"].upper() == "W",
        piece=piece_from(found["piece"]),
        origins=square_named(found["origin"]),
        targets=square_named(found["target"]),
        capture=bool(found["victim"]),
        victim=piece_from(found["victim"]),
        promotion=piece_from(found["promotion"]),
        en_passant=bool(found["ep"]),
        check=check_from(found["check"]),
        strict=True,
    )
    if not found["rook_origin"]:
        return pattern
    if pattern.piece != chess.KING or pattern.capture:
        return None
    rook_path = (chess.parse_square(found["rook_origin"].lower()), chess.parse_square(found["rook_target"].lower()))
    return pattern._replace(castling=Wing.EITHER, rook_path=rook_path)


@cache
def _scanner(_language: str, ignore_case: bool) -> Scanner:
    """Return a scanner for moves that name their colour, piece and both squares."""
    return RegexScanner(
        rf"""(?P<colour>[WB])(?P<piece>[KQRBNP])(?P<origin>[a-h][1-8])
        (?:{DASH}|[x×](?P<victim>[KQRBNP]))(?P<target>[a-h][1-8])
        (?: /R(?P<rook_origin>[a-h][1-8]){DASH}(?P<rook_target>[a-h][1-8]) | =(?P<promotion>[KQRBN]) )?
        (?P<ep>{EN_PASSANT})? (?P<check>{CHECK})? {END}""",
        _pattern,
        ignore_case,
    )


EXPLICIT = Notation("explicit", tr_noop("Explicit"), _format, _scanner, needs=Needs.MOVE)
