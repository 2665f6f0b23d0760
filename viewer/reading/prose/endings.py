"""The result that a book gives after a game's last move, as a score or in words."""

from __future__ import annotations

import re

from viewer.notation.core.results import RESULT, result_of
from viewer.reading.prose.run import Printed

_ENDING = re.compile(rf"[\s,;._]*+(?:\d{{1,3}}[ .…]*+\s*+)?(?!\*)(?P<result>{RESULT})(?![ ][a-z]|\w)", re.VERBOSE)
_SAID_TO_END = re.compile(
    r"(?i)[^.]{0,80}?\b((?:white|black)\s+(?:resign(?:s|ed)|surrenders|abandon(?:s|ed)\s+the\s+game))"
)
_ANNOUNCED_MATE = re.compile(
    r"(?i)[\s,.]*+(?:and\s+)?(white|black)\s+(?:now\s+)?(?:announce[sd]\s+mate|(?:check)?mate[sd])\s+(?:in|by)\b"
)


def after_result(text: str, last: Printed, limit: int) -> int:
    """Where the author's words begin, once a result that is printed as part of the score is passed."""
    ending = _ENDING.match(text, last.marks_end, limit)
    return ending.end() if ending else last.marks_end


def stated_result(text: str, last: Printed, limit: int) -> tuple[str, int] | None:
    """The result as movetext, and where it stands."""
    if announced := _ANNOUNCED_MATE.match(text, last.marks_end, limit):
        return "1-0" if announced[1].lower() == "white" else "0-1", announced.start(1)
    said = _ENDING.match(text, last.marks_end, limit) or _SAID_TO_END.match(text, last.marks_end, limit)
    if said and (result := result_of(said[1], to_move=last.ply % 2 == 1)):
        return result.score if result.score == result.pgn else said[1], said.start(1)
    return None
