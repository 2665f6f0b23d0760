"""Chooses what to say of all that is true of a move: the most important thing, unless it has just been said."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from viewer.analysis.coach.remark import Remark, Topic

REMEMBERED_PLIES = 10  # within which a remark is not made twice
_PLIES_FOR_VARIETY = 3  # within which a purpose is not named twice, even for another piece
_MOST_REMARKS = 2


def chosen_after(candidates: Sequence[Sequence[Remark]]) -> list[Remark]:
    """Return the remarks on the last of some consecutive moves, given all that is true of each."""
    said: list[list[Remark]] = []
    for own in candidates:
        said.append(most_important(remark for remark in own if not _is_stale(remark, said)))
    return said[-1]


def _is_stale(remark: Remark, said: list[list[Remark]]) -> bool:
    """Tell whether a lesser remark would repeat an earlier one. To stop a mate is never a lesser matter."""
    if remark.topic < Topic.CAPTURE or remark.wording.key == "stops_mate":
        return False
    if any(remark.wording == earlier.wording for remarks in said for earlier in remarks):
        return True
    recent = (earlier for remarks in said[-_PLIES_FOR_VARIETY:] for earlier in remarks)
    return remark.topic is Topic.POSITION and any(remark.wording.key == earlier.wording.key for earlier in recent)


def most_important(remarks: Iterable[Remark]) -> list[Remark]:
    """Return the weightiest remark, with a second only if that belongs to it."""
    by_topic: dict[Topic, Remark] = {}
    covered: set[Topic] = set()
    for remark in sorted(remarks, key=lambda remark: remark.topic):
        if remark.topic not in by_topic and remark.topic not in covered:
            by_topic[remark.topic] = remark
            covered.update(remark.covers)
    kept = [remark for topic, remark in by_topic.items() if topic not in covered and not remark.is_silent]
    return [remark for remark in kept if remark is kept[0] or _go_together(kept[0], remark)][:_MOST_REMARKS]


def _go_together(first: Remark, second: Remark) -> bool:
    """Tell whether both are parts of one verdict or one combination, or one only names the opening."""
    return second.topic <= Topic.PIN or Topic.OPENING in (first.topic, second.topic)
