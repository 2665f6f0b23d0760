"""Which games are wanted, by player, event, year and result."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from viewer.notation.core.results import UNKNOWN, result_of

# Letters with a stroke have no decomposition in Unicode.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def folded(text: str) -> str:
    """Without letter case and accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=4)
def _asked(query: str) -> tuple[str, list[str]]:
    return folded(query).strip(), folded(query).replace(",", " ").split()


def _holds(query: str, value: str) -> bool:
    """The query is part of the value, or each of its words begins one of the value's: names come in either order."""
    (query, parts), value = _asked(query), folded(value)
    if query in value:
        return True
    if len(parts) < 2 or parts[0] not in value or parts[-1] not in value:
        return False
    words = re.split(r"[\s,-]+", value)
    return all(any(word.startswith(part) for word in words) for part in parts)


class Filter(NamedTuple):
    """An empty field asks nothing. `result` is a PGN result, "draw", or "won" or "lost" for `player`."""

    player: str = ""
    event: str = ""
    year: str = ""  # or a range, 1920-1929
    result: str = ""

    def fits_player(self, name: str) -> bool:
        return _holds(self.player, name)

    def fits_event(self, event: str) -> bool:
        return _holds(self.event, event)

    def fits_date(self, date: str) -> bool:
        first, dash, last = self.year.partition("-")
        year = re.search(r"\d{4}", date)
        # A year that is still being typed, 19, stands for all that begin so.
        return year is not None and first.ljust(4, "0") <= year[0] <= (last if dash else first).ljust(4, "9")

    def fits_result(self, result: str, as_white: bool) -> bool:
        wanted = {"draw": "1/2-1/2", "won": "1-0" if as_white else "0-1", "lost": "0-1" if as_white else "1-0"}
        return not self.result or (result_of(result) or UNKNOWN).pgn == wanted.get(self.result, self.result)

    def fits(self, tags: Mapping[str, str]) -> bool:
        sides = (("White", True), ("Black", False))
        return (
            self.fits_event(tags.get("Event", ""))
            and (not self.year or self.fits_date(tags.get("Date", "")))
            and any(
                self.fits_player(tags.get(side, "")) and self.fits_result(tags.get("Result", ""), white)
                for side, white in sides
            )
        )
