"""Reads the results and the draw offers of the translations."""

from __future__ import annotations

import re
from functools import cache

from viewer.notation.commentary.language_files import entries, languages_at, spellings, words_regex


@cache
def _scores(code: str) -> dict[str, str]:
    """Return the score for the regular expression of each result in a language's words, the longest first."""
    phrases = [(words, score) for score, phrase in entries(code)["results"].items() for words in spellings(phrase)]
    said = [words for words, _ in phrases]
    distinct = [(words if said.count(words) == 1 else f"{words}, {score}", score) for words, score in phrases]
    return {words_regex(words): score for words, score in sorted(distinct, key=lambda pair: -len(pair[0]))}


@cache
def _ending(code: str) -> re.Pattern[str]:
    """Return the regular expression for a draw offer or a result in a language."""
    file = entries(code)
    offers = [
        words_regex(offer.removesuffix(".").format(side={form: spellings(words)[0] for form, words in side.items()}))
        for offer in spellings(file["draw_offer"])
        for side in file["sides"].values()
    ]
    offer = "|".join(sorted(offers, key=len, reverse=True))
    result = "|".join(_scores(code))
    return re.compile(rf"(?<!\w)(?:(?P<offer>{offer})|(?P<result>{result}))(?!\w)\.?", re.IGNORECASE)


def translated_ending(text: str, start: int) -> re.Match[str] | None:
    """Match a translated draw offer or result at `start`. The last group is `offer` or `result`."""
    for code in languages_at(text, start):
        found = _ending(code).match(text, start)
        if found:
            return found
    return None


def translated_score(words: str) -> str | None:
    """Return the score that `words` states, if all of it is a result in a translation."""
    for code in languages_at(words, 0):
        for regex, score in _scores(code).items():
            if re.fullmatch(regex, words, re.IGNORECASE):
                return score
    return None


def closing_translated_ending(text: str) -> re.Match[str] | None:
    """Match the translated draw offer or result that `text` ends in."""
    text = text.rstrip()
    for code in languages_at(text, max(text.rfind(" "), text.rfind("\n")) + 1):
        for found in _ending(code).finditer(text):
            if found.end() == len(text):
                return found
    return None
