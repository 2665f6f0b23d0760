"""Shows annotation marks by their signs, or in words where they have none.

>>> marks_text((1, 14, 27))
'! ⩲ (Black has more space)'
"""

import re
from functools import cache

from viewer.notation.commentary.language_files import translations
from viewer.notation.commentary.phrasebook import phrasebook
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.marks import DIAGRAM_MARKS, MOVE_MARKS, sign_of

_words_in_brackets = re.compile(r"(?P<described>\([^\W\d][^()\d]{5,80}\))").match


def marks_text(nags: tuple[int, ...], reads_back: bool = False, language: str = ENGLISH) -> str:
    """Return the marks as they follow a move: `!?` joined to it, the others after a space."""
    text = ""
    for nag in nags:
        if reads_back or nag not in DIAGRAM_MARKS:
            gap = "" if nag in MOVE_MARKS and not text else " "
            text += gap + (sign_of(nag, reads_back) or _description(nag, language))
    return text


def _description(nag: int, language: str) -> str:
    """Return a NAG's meaning in brackets, or its number if it has no words."""
    words = phrasebook(language).marks.get(nag)
    return f"({words})" if words else f"${nag}"


def marks_in_words(nags: tuple[int, ...], language: str = ENGLISH) -> list[str]:
    """Return the meaning of each mark that has one, beginning with a capital."""
    known = (phrasebook(language).marks.get(nag) for nag in nags)
    return [words[0].upper() + words[1:] for words in known if words]


def description_at(text: str, start: int) -> re.Match[str] | None:
    """Return the match, in a group named `described`, of a mark that `marks_text` wrote in words."""
    found = _words_in_brackets(text, start)
    return found if found and _folded(found[0]) in _nags_by_description() else None


def described_nag(description: str) -> int:
    """Return the NAG of what `description_at` found."""
    return _nags_by_description()[_folded(description)]


@cache
def _nags_by_description() -> dict[str, int]:
    """Return the NAG for each meaning in brackets, in every language."""
    return {
        _folded(_description(nag, language)): nag
        for language in (ENGLISH, *translations())
        for nag in phrasebook(language).marks
        if not sign_of(nag, reads_back=True)
    }


def _folded(description: str) -> str:
    """Return a description in lower case with single spaces."""
    return " ".join(description.casefold().split())
