"""The day on which a game was played, however its tags give it."""

import re
from collections.abc import Mapping

_YEAR_FIRST = re.compile(r"([0-9]{4})[-./]([0-9]{1,2}|\?\?)(?:[-./]([0-9]{1,2}|\?\?))?")
_DAY_FIRST = re.compile(r"([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})")  # with slashes, the month may come first


def year_in(date: str) -> int:
    """Return the year, or 0 if it is unknown."""
    found = re.search(r"[0-9]{4}", date)
    return int(found[0]) if found else 0


def standard_date(date: str) -> str:
    """Return the date in PGN's form, 2018.06.05, or as it is if its form leaves a doubt."""
    if found := _YEAR_FIRST.fullmatch(date.strip()):
        year, month, day = found.groups("??")
    elif found := _DAY_FIRST.fullmatch(date.strip()):
        day, month, year = found.groups()
    else:
        return date
    return f"{year}.{month:0>2}.{day:0>2}"


def date_for_sorting(date: str) -> str:
    """Return a text that begins with the year, if the date has one."""
    date = standard_date(date)
    year = str(year_in(date))
    return date if year == "0" or date.startswith(year) else f"{year} {date}"


def date_of(tags: Mapping[str, str]) -> str:
    """Return the `Date`, or the `UTCDate` if only that has a year, as in Lichess's database."""
    date = tags.get("Date", "")
    if not year_in(date) and year_in(tags.get("UTCDate", "")):
        date = tags["UTCDate"]
    return standard_date(date)


def shown_tag(tags: Mapping[str, str], name: str) -> str:
    """Return a tag's value as lists and headings show it."""
    return date_of(tags) if name == "Date" else tags.get(name, "")
