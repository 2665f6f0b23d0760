"""Arranges a book's flat list of headings as parts, chapters and sections, and tells where its front matter ends."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from viewer.base.translation import tr
from viewer.formats.text import Heading

_NUMBER = r"(\d{1,3}|[IVXLC]{1,7}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b"
_PART = re.compile(rf"(?i)(?:part|book|teil|partie|parte)\s+{_NUMBER}")
_CHAPTER = re.compile(rf"(?i)(?:chapter|kapitel|chapitre|cap[ií]tulo|capitolo)\s+{_NUMBER}")
_SECTION = re.compile(r"(?:\d{1,3}|[IVXLC]{1,7})\.\s")
_FRONT_MATTER = re.compile(r"(?i)\b(?:preface|foreword|contents|copyright|dedication|acknowledge?ments?)\b")
_PART_LEVEL, _CHAPTER_LEVEL, _SECTION_LEVEL, _LOWEST_LEVEL = range(4)
_SHARE_OF_THE_FRONT = 0.1  # of a book; a first chapter that is named again within it was only a line of the contents
_NEXT_LINE = 8  # letters between a heading and one that stands directly below it


class ContentsEntry(NamedTuple):
    """A heading with its level. An entry belongs under the nearest one before it that has a smaller level."""

    start: int
    title: str
    level: int


class BookOutline:
    """The headings of a book, divided into its front matter and its body."""

    def __init__(self, headings: Sequence[Heading], length: int) -> None:
        self._length = length
        entries = _entries_of(sorted(headings))
        first = _first_of_the_body(entries, length)
        self.front_matter = entries[:first]
        self.body = entries[first:]

    def place_in_words(self, offset: int) -> str:
        """Return the chapter that an offset lies in and how far into the book it is, as in "Chapter 1, 4%"."""
        share = min(1, offset / max(1, self._length))
        passed = self.body[: bisect_right(self.body, offset, key=lambda entry: entry.start)]
        chapters = [entry for entry in passed if entry.level <= _CHAPTER_LEVEL]
        if passed:
            title = (chapters or passed)[-1].title
            chapter = _CHAPTER.match(title)
            name = tr("Chapter {number}", number=chapter[1]) if chapter else title
        else:
            name = tr("Front matter") if self.front_matter else tr("Contents")
        return tr("{chapter}, {share:.0%}", chapter=name, share=share)


def _level_of(title: str) -> int:
    """Return the level that a heading's words give it."""
    if _PART.match(title):
        return _PART_LEVEL
    if _CHAPTER.match(title):
        return _CHAPTER_LEVEL
    return _SECTION_LEVEL if _SECTION.match(title) else _LOWEST_LEVEL


def _entries_of(headings: Sequence[Heading]) -> list[ContentsEntry]:
    """Return an entry for each heading. A chapter's number and the name directly below it make one entry."""
    entries: list[ContentsEntry] = []
    for heading in headings:
        title = " ".join(heading.title.split())
        level = _level_of(title)
        last = entries[-1] if entries else None
        is_only_a_number = last and (_CHAPTER.fullmatch(last.title) or _PART.fullmatch(last.title))
        is_directly_below = last and heading.start - last.start - len(last.title) <= _NEXT_LINE
        if last and is_only_a_number and is_directly_below and level == _LOWEST_LEVEL:
            entries[-1] = last._replace(title=f"{last.title}: {title}")
        else:
            entries.append(ContentsEntry(heading.start, title, level))
    return entries


def _first_of_the_body(entries: Sequence[ContentsEntry], length: int) -> int:
    """Return the index of the first entry after the front matter."""
    early = [index for index, entry in enumerate(entries) if entry.start <= length * _SHARE_OF_THE_FRONT]
    firsts = [index for index, entry in enumerate(entries) if _is_chapter_one(entry.title)]
    if firsts:
        first = max(set(firsts).intersection(early), default=firsts[0])
        follows_a_part = first > 0 and entries[first - 1].level == _PART_LEVEL
        return first - 1 if follows_a_part else first
    return max((index + 1 for index in early if _FRONT_MATTER.search(entries[index].title)), default=0)


def _is_chapter_one(title: str) -> bool:
    """Return whether a heading is that of a first chapter."""
    chapter = _CHAPTER.match(title)
    return chapter is not None and chapter[1].lower() in ("1", "i", "one")
