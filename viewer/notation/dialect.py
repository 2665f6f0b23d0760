"""Lists the ways in which a text might be read, in the order in which they are tried."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from viewer.notation.commentary.language_files import translations
from viewer.notation.core.definition import Scanned, Scanner, irregular_scanner
from viewer.notation.core.languages import ENGLISH, distinct_languages
from viewer.notation.descriptive.vocabulary import VOCABULARIES
from viewer.notation.registry import NOTATIONS


class Dialect(NamedTuple):
    """One way to read moves: a notation, a language, and whether letter case is ignored."""

    notation: str = "san"
    language: str = ENGLISH
    ignore_case: bool = False

    @property
    def is_translation(self) -> bool:
        """Whether `language` is that of a commentary's words, and not of piece letters."""
        return self.language != ENGLISH and NOTATIONS[self.notation].translated

    def scanner(self) -> Scanner:
        return NOTATIONS[self.notation].scanner(self.language, self.ignore_case)

    def match(self, text: str, start: int = 0) -> Scanned | None:
        """Read one move, null move or drop at `start`, and return where it ends and what it says."""
        return self.scanner().match(text, start) or irregular_scanner().match(text, start)

    def match_whole(self, text: str) -> Scanned | None:
        """Read a move only if it is the whole text."""
        found = self.match(text)
        return found if found and found[0] == len(text) else None


Ranks = tuple[tuple[Dialect, ...], ...]


@cache
def dialect_ranks(notation: str | None = None, language: str | None = None, favoured: tuple[str, ...] = ()) -> Ranks:
    """Return the dialects to try, in groups of equal priority, the best first.

    The order is English as written, translated commentary, other languages' letters and their descriptive notation,
    then all but the commentary with letter case ignored.

    `notation` and `language` fix those choices. `favoured` languages, learnt from the rest of a file, go first.
    """
    by_scanner: dict[object, str] = {}
    for candidate in [NOTATIONS[notation]] if notation else NOTATIONS.values():
        by_scanner.setdefault(candidate.scanner, candidate.id)
    # These come after English and not beside it, since RxP is a rook's move in the one and a king's in the others.
    rank_first = [id for id in by_scanner.values() if id in VOCABULARIES]
    ids = [id for id in by_scanner.values() if id not in rank_first]
    localised = [id for id in ids if NOTATIONS[id].localised]
    translated = [id for id in ids if NOTATIONS[id].translated]

    def ranks(ignore_case: bool) -> Iterator[tuple[Dialect, ...]]:
        """Yield the groups of dialects to try, the preferred ones first."""
        yield tuple(Dialect(id, code, ignore_case) for id in localised for code in favoured if not language)
        yield tuple(Dialect(id, language if language and id in localised else ENGLISH, ignore_case) for id in ids)
        if not ignore_case:  # words are read in any case at once
            yield tuple(Dialect(id, code) for code in translations() if language in (None, code) for id in translated)
        others = [] if language else [code for code in distinct_languages()[1:] if code not in favoured]
        yield tuple(Dialect(id, code, ignore_case) for id in localised for code in others)
        yield tuple(Dialect(id, ENGLISH, ignore_case) for id in rank_first)

    return tuple(rank for ignore_case in (False, True) for rank in ranks(ignore_case) if rank)


@cache
def translated_dialects(language: str) -> tuple[Dialect, ...]:
    """Return the dialects of the commentary styles in one language other than English."""
    return tuple(dialect for rank in dialect_ranks(language=language) for dialect in rank if dialect.is_translation)


def typing_ranks(language: str, notation: str) -> Ranks:
    """Return the dialects to try on a typed move, with the language and notation that are shown first."""
    ranks = dialect_ranks(favoured=() if language == ENGLISH else (language,))
    return ((Dialect(notation),), *ranks) if notation in VOCABULARIES else ranks
