"""Which games are wanted, by their tags, their moves and their comments."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from viewer.game.dates import date_of, year_in
from viewer.game.fingerprint import Fingerprint
from viewer.notation.core.results import UNKNOWN, result_of

_HIGHEST_RATING = 9999
_OPENING_WORDS = {
    "defence": "defense",
    "centre": "center",
    "petroff": "petrov",
    "spanish": "ruy lopez",
    "gruenfeld": "grunfeld",
    "volga": "benko",
}
# Letters with a stroke have no decomposition in Unicode.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def folded(text: str) -> str:
    """Return the text in small letters and without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=4)
def _parsed_query(query: str) -> tuple[str, list[str]]:
    """Return a folded query both whole and split into words."""
    return folded(query).strip(), folded(query).replace(",", " ").split()


def _matches(query: str, value: str) -> bool:
    """Return whether the query is part of the value, or each of its words begins one of the value's."""
    query, parts = _parsed_query(query)
    value = folded(value)
    if query in value:
        return True
    if len(parts) < 2 or parts[0] not in value or parts[-1] not in value:
        return False
    words = re.split(r"[\s,-]+", value)
    return all(any(word.startswith(part) for word in words) for part in parts)


def _usual_spelling(opening: str) -> str:
    """Return an opening's name folded and spelt one way, for comparing."""
    words = re.sub(r"['’:]", "", folded(opening)).replace("-", " ").split()
    return " ".join(_OPENING_WORDS.get(word, word) for word in words)


def rating_in(value: str) -> int:
    """Return the rating in a tag's value, or 0 if it is unknown."""
    return int(value) if value.isascii() and value.isdecimal() and len(value) <= 4 else 0


def eco_range(text: str) -> tuple[str, str] | None:
    """Return the first and the last code of a range such as B90, B20-B99, B20-99, B2 or B."""
    found = re.fullmatch(r"([A-E])([0-9]{0,2})(?: ?[-–] ?(?=.)([A-E]?)([0-9]{0,2}))?", text.strip().upper())
    if not found:
        return None
    letter, digits, last_letter, last_digits = found.groups()
    if last_digits is None:
        last_digits = digits
    return letter + digits.ljust(2, "0"), (last_letter or letter) + last_digits.ljust(2, "9")


def is_an_eco(value: str) -> bool:
    return bool(re.match(r"[A-E][0-9]{2}", value))


class Filter(NamedTuple):
    """The conditions that wanted games meet. An empty field asks nothing.

    `result` is a PGN result, "draw", or "won" or "lost" for `player`. `colour` and `rating` are the player's too.
    Without a player, both sides must have the rating.
    """

    player: str = ""
    event: str = ""
    year: str = ""  # or a range, 1920-1929
    result: str = ""
    colour: str = ""  # white or black
    rating: str = ""  # 2400-2600, -2000, or 2400 for at least that
    eco: str = ""  # by the tag or, without one, by the moves
    opening: str = ""  # part of the name that the tag or the moves give
    text: str = ""  # words in comments
    position: Fingerprint | None = None
    chapter: str = ""  # part of a study's ChapterName or Event

    @property
    def beyond_tags(self) -> Filter:
        """The part of the filter that needs moves or comments, which `fits` does not check."""
        return Filter(eco=self.eco, opening=self.opening, text=self.text, position=self.position)

    @property
    def sides(self) -> list[str]:
        """Return the sides on which the wanted player may have played."""
        return [side for side in ("White", "Black") if not self.player or self.colour in ("", side.lower())]

    def fits_rating(self, value: str) -> bool:
        least, _, most = self.rating.partition("-")
        return not self.rating or max(1, int(least or 0)) <= rating_in(value) <= int(most or _HIGHEST_RATING)

    def fits_eco(self, code: str) -> bool:
        codes = eco_range(self.eco)
        return codes is not None and is_an_eco(code) and codes[0] <= code[:3] <= codes[1]

    def fits_opening(self, name: str) -> bool:
        return _matches(_usual_spelling(self.opening), _usual_spelling(name))

    def fits_player(self, name: str) -> bool:
        return _matches(self.player, name)

    def fits_event(self, event: str) -> bool:
        return _matches(self.event, event)

    def fits_chapter(self, name: str) -> bool:
        """Return whether a chapter's name or event has the wanted words."""
        return _matches(self.chapter, name)

    def fits_date(self, date: str) -> bool:
        first, dash, last = self.year.partition("-")
        year = year_in(date)
        # A year that is still being typed, 19, stands for all that begin so.
        return year > 0 and first.ljust(4, "0") <= f"{year:04}" <= (last if dash else first).ljust(4, "9")

    def fits_result(self, result: str, as_white: bool) -> bool:
        wanted = {"draw": "1/2-1/2", "won": "1-0" if as_white else "0-1", "lost": "0-1" if as_white else "1-0"}
        return not self.result or (result_of(result) or UNKNOWN).pgn == wanted.get(self.result, self.result)

    def fits(self, tags: Mapping[str, str]) -> bool:
        """Return whether a game with these tags meets the conditions on tags."""
        rated = [side for side in ("White", "Black") if self.fits_rating(tags.get(f"{side}Elo", ""))]
        return (
            self.fits_event(tags.get("Event", ""))
            and any(self.fits_chapter(tags.get(name, "")) for name in ("ChapterName", "Event"))
            and (not self.year or self.fits_date(date_of(tags)))
            and bool(self.player or len(rated) == 2)
            and any(
                side in rated
                and self.fits_player(tags.get(side, ""))
                and self.fits_result(tags.get("Result", ""), side == "White")
                for side in self.sides
            )
        )
