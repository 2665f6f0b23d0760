"""Reads the day on which a game was played, as tags and tables give it, and spells it as PGN does.

>>> pgn_date("9 March 1924"), pgn_date("09.03.1924"), pgn_date("21/3/1924"), pgn_date("3/9/1924")
('1924.03.09', '1924.03.09', '1924.03.21', None)
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date, timedelta

# How the months' names begin in English, German, French, Spanish, Dutch and Italian, without accents.
_MONTHS = (
    "jan ene gen", "feb fev", "mar maa", "apr avr abr", "may mai mei mag", "jun juin giu",
    "jul juil lug", "aug aou ago", "sep set", "oct okt ott", "nov", "dec dez dic",
)  # fmt: skip
_YEAR = r"(?P<year>1[4-9]\d\d|20\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_MONTH_NAME = r"(?P<name>[^\W\d_]{3,10})"
_GAP = r"(?:[-., ]+(?:(?:of|de) )?)"
_MIDNIGHT = r"(?:[ T]00?:00(?::00)?)?"
_SPELLINGS = [
    re.compile(spelling + _MIDNIGHT)
    for spelling in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)(?:[-/.](?:{_DAY}|\?\?))?",
        rf"{_DAY}\. ?(?P<month>\d\d?)\. ?{_YEAR}",
        rf"(?:{_DAY}{_GAP})?{_MONTH_NAME}{_GAP}{_YEAR}",
        rf"{_MONTH_NAME}{_GAP}{_DAY}{_GAP}{_YEAR}",
    )
]
_EITHER_ORDER = re.compile(rf"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]{_YEAR}{_MIDNIGHT}")
_PGN_FORM = re.compile(r"[\d?]{4}\.[\d?]{2}\.[\d?]{2}")
_SPREADSHEET_EPOCH = date(1899, 12, 30)  # a cell without a date format shows the days since then


def is_day_first(dates: Iterable[str]) -> bool | None:
    """Return whether dates such as 3/9/1924 begin with the day, or None if these do not show it."""
    matches = list(filter(None, map(_EITHER_ORDER.fullmatch, dates)))
    has_a_day_first = any(int(found["first"]) > len(_MONTHS) for found in matches)
    has_a_day_second = any(int(found["second"]) > len(_MONTHS) for found in matches)
    return None if has_a_day_first == has_a_day_second else has_a_day_first


def is_ambiguous(text: str) -> bool:
    """Return whether this date has two meanings, as 3/9/1924 has."""
    return pgn_date(text) is None and pgn_date(text, day_first=True) is not None


def pgn_date(text: str, day_first: bool | None = None) -> str | None:
    """Return the date as `1924.03.09`, or None if the text is no date or has two meanings."""
    either = _EITHER_ORDER.fullmatch(text)
    if either:
        first, second = int(either["first"]), int(either["second"])
        readings = {True: _checked(either["year"], second, first), False: _checked(either["year"], first, second)}
        possible = set(filter(None, readings.values()))
        if len(possible) == 1:
            return possible.pop()
        return None if day_first is None else readings[day_first]
    for spelling in _SPELLINGS:
        found = spelling.fullmatch(text)
        if found:
            month = _month_named(found["name"]) if "name" in spelling.groupindex else int(found["month"])
            return _checked(found["year"], month, int(found["day"]) if found["day"] else None)
    return None


def date_in_cell(text: str, day_first: bool | None) -> str | None:
    """Return what `pgn_date` does for a table's cell, which may also hold a spreadsheet's count of days."""
    if re.fullmatch(r"[1-5]\d{4}", text):
        return f"{_SPREADSHEET_EPOCH + timedelta(int(text)):%Y.%m.%d}"
    return pgn_date(text, day_first)


def year_in(text: str) -> int:
    """Return the year, or 0 if it is unknown."""
    found = re.search(r"[0-9]{4}", text)
    return int(found[0]) if found else 0


def standard_date(text: str) -> str:
    """Return the date in PGN's form, 2018.06.05, or as it is if its form leaves a doubt."""
    if not text or _PGN_FORM.fullmatch(text):
        return text
    return pgn_date(text.strip()) or text


def date_for_sorting(text: str) -> str:
    """Return a text that begins with the year, if the date has one."""
    text = standard_date(text)
    year = str(year_in(text))
    return text if year == "0" or text.startswith(year) else f"{year} {text}"


def date_of(tags: Mapping[str, str]) -> str:
    """Return the `Date`, or the `UTCDate` if only that has a year, as in Lichess's database."""
    text = tags.get("Date", "")
    if not year_in(text) and year_in(tags.get("UTCDate", "")):
        text = tags["UTCDate"]
    return standard_date(text)


def shown_tag(tags: Mapping[str, str], name: str) -> str:
    """Return a tag's value as lists and headings show it."""
    return date_of(tags) if name == "Date" else tags.get(name, "")


def _month_named(name: str) -> int:
    """Return the month's number, or 0 for a word that names none."""
    letters = unicodedata.normalize("NFKD", name.lower()).encode("ascii", "ignore").decode()
    numbers = (number for number, starts in enumerate(_MONTHS, 1) if letters.startswith(tuple(starts.split())))
    return next(numbers, 0)


def _checked(year: str, month: int, day: int | None) -> str | None:
    """Return a date as PGN writes it, or None if there is no such date."""
    try:
        date(int(year), month, 1 if day is None else day)
    except ValueError:
        return None
    return f"{year}.{month:02}.{'??' if day is None else f'{day:02}'}"
