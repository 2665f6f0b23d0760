"""Writes and reads a move in the coach's style. The remarks need the whole game, and are in analysis/coach/."""

import re
from functools import cache

from viewer.base.translation import tr_noop
from viewer.notation.commentary.language_files import entries
from viewer.notation.commentary.phrase_scanner import PhraseScanner
from viewer.notation.commentary.phrasebook import Phrasebook, kind_of_move, phrasebook
from viewer.notation.commentary.sentence_scanner import sentence_scanner
from viewer.notation.core.definition import Letters, Notation, Scanned, Scanner
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import ENGLISH

_ENGLISH_OPENERS = ("It", "This", "The", "Better")
# A remark ends at its first full stop, but for that of "e.p.".
_REST_OF_A_REMARK = r"(?>e\.\s?p\.(?=,|\.|\s+[^\dA-Z])|[^.{}]|\.(?![\s)]|\Z))++\."


def say_coach(facts: MoveFacts, book: Phrasebook) -> str:
    """Say a move in one short sentence of the phrasebook's language, as in "Knight to f3"."""
    kind = kind_of_move(facts)
    if kind in ("move", "capture", "en_passant"):
        origins = {move.from_square for move in facts.moves_of_kind(1 << facts.target)}
        kind += "_from" if len(origins) > 1 else ""
    return book.say("coach", kind, facts) + "."


def _format(facts: MoveFacts, _: Letters) -> str:
    """Say a move in English."""
    return say_coach(facts, phrasebook(ENGLISH))


@cache
def _remark_regex(language: str) -> re.Pattern[str]:
    """Return the expression for a remark, which begins with a word that no move and no result begins with."""
    # English is tried on every text, so it must not cost the parsing of a file.
    words = _ENGLISH_OPENERS if language == ENGLISH else entries(language)["remark_openers"]
    openers = "|".join(map(re.escape, words))
    return re.compile(rf"\s+(?:{openers})\s{_REST_OF_A_REMARK}")


class _CoachScanner:
    """A scanner that reads a move in words together with the coach's remarks after it."""

    def __init__(self, language: str) -> None:
        self._language = language
        is_english = language == ENGLISH
        self._move = sentence_scanner(ENGLISH, _ignore_case=True) if is_english else PhraseScanner(language, ("coach",))

    def match(self, text: str, start: int) -> Scanned | None:
        """Scan a move together with the coach's remarks after it."""
        found = self._move.match(text, start)
        if not found:
            return None
        end = found[0]
        while remark := _remark_regex(self._language).match(text, end):
            end = remark.end()
        return end, found[1]


def remarks_in(printed: str, language: str) -> list[str]:
    """Return the coach's sentences in the text that was read as one move."""
    return [" ".join(remark.split()) for remark in _remark_regex(language).findall(printed)]


@cache
def _scanner(language: str, _ignore_case: bool) -> Scanner:
    """Return a scanner for moves followed by the coach's remarks."""
    return _CoachScanner(language)


COACH = Notation("coach", tr_noop("Coach"), _format, _scanner, commentary=True, formats_irregular=True, translated=True)
