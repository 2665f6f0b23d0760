"""The result that a text gives after a move, as a score or in words."""

import re
from typing import NamedTuple

from viewer.notation.core.results import LOSS_ON_TIME, RESULT, Result, result_of

_ENDING = re.compile(
    rf"[\s,;.(_|]*+(?:\(?\d{{1,3}}\)?[ .…]++\s*+)?(?!\*)(?P<result>{RESULT})(?![ ][a-z]|\w)\)?", re.VERBOSE
)
_SAID_TO_END = re.compile(
    rf"""(?:(?!\b(?:if|unless|when|whether|before)\b)[^.\d]){{0,80}}?
    \b((?:white|black)\s+(?:resign(?:s|ed)|surrenders(?=\s*(?:[.,;]|\Z))|abandon(?:s|ed)\s+the\s+game
    |{LOSS_ON_TIME}|won\s+on\s+time))""",
    re.IGNORECASE | re.VERBOSE,
)
_SCORE_AFTER_WORDS = re.compile(r"[^\d\n]{0,80}?(?<=\s)(1-0|0-1|½-½|1/2-1/2)(?:[ ][!?]+)?\.?[ \t]*+(?:\n\n|\n?\Z)")
_ANNOUNCED_MATE = re.compile(
    r"(?i)[\s,.]*+(?:and\s+)?(white|black)\s+(?:now\s+)?(?:announce[sd]\s+mate|(?:check)?mate[sd])\s+"
    r"(?:by|in\s+(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve))\b"
)
_WHO_PLAYED = re.compile(r"\b(White|Black)\s+(?:played|tried|chose|continued|found):?\s+\d(?:(?![a-z]{4})[\s\S])*\Z")
_LONGEST_SENTENCE = 300
_goes_on = re.compile(r"[\s,;.]*+\(?\d{1,3}[.)]?[ .]*+[KQRBNP][ t]?[-x ]").match  # spares the searches above
_is_a_verdict = re.compile(r"(?i)(?:wins|draws|loses)(?!\s+on\s+time)").search  # which may end a variation too
_SCORE = r"1[-–:]0|0[-–:]1|½[-–:]½|1/2[-–:]1/2"
_RESULT_ALONE = re.compile(rf"(?P<result>{_SCORE}|(?=[^\W\d_]){RESULT})(?:[ ][^\w\s]{{1,4}})?\.?", re.VERBOSE)
_LAST_WORDS = re.compile(
    rf"(?:(?<=[a-z][.!)\]])\s+(?P<words>(?=[A-Z]){RESULT})|\s(?P<score>{_SCORE}))(?:[ ][!?]+)?\.?\Z", re.VERBOSE
)
_CITES_A_GAME = re.compile(r"\d{4}|[a-h][1-8]")
_LONGEST_RESULT = 60


class Ending(NamedTuple):
    """A result that is printed after a move, and where it stands."""

    text: str  # as movetext would have it
    start: int
    words_start: int  # where the author's words begin, once a result that is part of the score is passed
    is_final: bool  # a mere verdict, such as "and wins", is not


def ending_after(text: str, offset: int, whites_turn: bool) -> Ending | None:
    """Return the result that follows the move which ends at `offset`."""
    if _goes_on(text, offset):
        return None
    announced = _ANNOUNCED_MATE.match(text, offset)
    if announced:
        score = "1-0" if announced[1].lower() == "white" else "0-1"
        return Ending(score, announced.start(1), offset, is_final=False)
    in_score = _ENDING.match(text, offset)
    said = in_score or _SAID_TO_END.match(text, offset)
    if not said:
        late = _SCORE_AFTER_WORDS.match(text, offset)
        return Ending(late[1], late.start(1), offset, is_final=False) if late else None
    if said[1].lower().rstrip(".").split()[:2] == ["and", "won"]:
        subject = _WHO_PLAYED.search(text, max(0, offset - _LONGEST_SENTENCE), offset)
        if subject:
            whites_turn = subject[1] == "Black"  # whoever moved last
    result = result_of(said[1], whites_turn)
    if not result:
        return None
    written = result.score if result.score == result.pgn else said[1]
    words_start = in_score.end() if in_score else offset
    return Ending(written, said.start(1), words_start, is_final=not _is_a_verdict(said[1]))


def lone_result(text: str, start: int, end: int) -> str | None:
    """Return the result that is all that this stretch says, such as "1-0" or "Drawn."."""
    found = _RESULT_ALONE.fullmatch(text, start, end) if end - start <= _LONGEST_RESULT else None
    return found["result"] if found and not _is_a_verdict(found["result"]) else None


def closing_result(note: str, whites_turn: bool) -> Result | None:
    """Return the result with which the note after a game's last move ends."""
    paragraph = note.rstrip().rpartition("\n\n")[2]
    found = _LAST_WORDS.search(paragraph, max(0, len(paragraph) - _LONGEST_RESULT))
    if not found or _is_a_verdict(found[0]):
        return None
    last_sentence = re.split(r"(?<=[a-z]{2}[.!?])\s", paragraph[: found.start() + 1])[-1]
    if found["score"] and _CITES_A_GAME.search(last_sentence):
        return None
    return result_of(found["words"] or found["score"], whites_turn)
