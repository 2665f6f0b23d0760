"""Names the opening that a game has reached, for use in a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator

from viewer.analysis.coach.remark import Remark, Topic
from viewer.analysis.coach.wording import Wording, frame, sentence
from viewer.analysis.openings import Opening

_is_a_catch_all = re.compile(r"(?:King|Queen)'s (?:Pawn|Knight)|Indian Defense").match
_is_a_mere_label = re.compile(
    r"(?:Main|Normal|Traditional|Classical|Modern|Old|Standard)(?: Line| Variation)s?|Normal Defense|with .*"
    r"|(?:Rare|Other) .*"
).fullmatch


def _lines_of(opening: Opening) -> list[str]:
    """Return the variation names in an opening's name, without a full stop that would end the sentence."""
    lines = opening.name.replace(". ", " ").partition(": ")[2].split(", ")
    return [line for line in lines if line and not _is_a_mere_label(line)]


def opening_name(opening: Opening) -> Wording:
    """Name an opening, as in "the Sicilian Defense (Najdorf Variation)"."""
    family = Wording("openings", opening.family.replace(". ", " "))
    lines = _lines_of(opening)
    return frame("opening_and_line", opening=family, line=lines[0]) if lines else family


def new_opening(was: Opening | None, now: Opening | None) -> Iterator[Remark]:
    """Yield a remark if a move enters an opening or a variation that has not been named yet."""
    if not now or (was and was.name.startswith(now.name)):
        return
    lines = _lines_of(now)
    if was and was.family == now.family:
        if lines and lines[-1] not in was.name:
            yield Remark(Topic.OPENING, sentence("new_variation", line=lines[-1]))
    elif not _is_a_catch_all(now.name) or (lines and "Variation" not in lines[0]):
        yield Remark(Topic.OPENING, sentence("new_opening", opening=opening_name(now)))
