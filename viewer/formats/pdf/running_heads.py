"""Drops page numbers, and the heads and feet that run through the pages."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from viewer.formats.pdf.lines import TextLine
from viewer.formats.plain_text import has_a_word

_EDGE = 0.2  # of the page's height
_SET_APART = 1.5  # times the font's size, from baseline to baseline
_LARGEST = 1.15  # times the body's size; a larger line is a heading
_SAME_HEIGHT = 0.012  # of the page's
_MOST_ROWS = 2
_A_SHORT_DOCUMENT = 6  # pages
_LINES_OF_A_HEADING = 3
_MOST_WORDS_OF_A_TITLE = 10
_NUMBER = r"\d{1,4}|[ivxl]{1,6}"
_is_a_page_number = re.compile(
    rf"(?i)\W*(?:page|seite|p\.)?\s*(?:{_NUMBER})(?:\s*(?:of|von|/)\s*\d+)?[^\w.]*"
).fullmatch
_begins_with_a_move = re.compile(r"\d+\.*\s*(?:\.\.|…|\S{0,3}[a-h][1-8]|[KQRBNPOt0]{1,3} ?[-x–—]|Castles)").match
_is_a_caption = re.compile(
    r"(?i)\b(?:to (?:move|play)|am zug|mate in)\b"
    r"|^(?:game|problem|puzzle|exercise|diagram|partie|aufgabe|no)\D{1,6}\d+\W*$"
).search
_opens_a_game = re.compile(r"1\.? ?(?:[a-h][234]|\S{1,2}[a-h][13]|P ?[-–—]|Kt|N-)").match


def without_running_heads(pages: list[list[TextLine]], body_size: float) -> list[list[TextLine]]:
    candidates = {
        line: _belongs_to_a_game(line, lines)
        for lines in pages
        for direction in (1, -1)
        for line in _at_the_edge(lines, direction)
        if line.size <= _LARGEST * body_size or line.page.is_a_scan
    }
    found = [line for line, is_a_games in candidates.items() if not is_a_games]
    worded = [line for line in found if has_a_word(line.text) and not _begins_with_a_move(line.text)]
    wordings = Counter((_height(line) + shift, _wording(line)) for line in worded for shift in (-1, 0, 1))
    offsets = Counter(offset for line in found for offset in _offsets(line))
    fewest = 2 if len(pages) < _A_SHORT_DOCUMENT else 3

    def runs(line: TextLine) -> bool:
        """Tell whether a line's wording or page numbering recurs on enough pages."""
        return wordings[_height(line), _wording(line)] >= fewest or any(
            offsets[offset] >= fewest for offset in _offsets(line)
        )

    heads = set(filter(runs, worded)) | {line for line in found if _is_a_page_number(line.text)}
    # Heads that change with every section are known by standing apart at one height on most pages.
    titles = [line for line in worded if not _is_prose(line)]
    heights = Counter(_height(line) for line in titles)
    heads |= {line for line in titles if 2 * heights[_height(line)] > len(pages) >= _A_SHORT_DOCUMENT}
    known = {(_height(line), line.text) for line in heads}
    heads |= {line for line in candidates if (_height(line), line.text) in known}
    return [[line for line in lines if line not in heads] for lines in pages]


def _belongs_to_a_game(line: TextLine, lines: list[TextLine]) -> bool:
    """Return whether the line is a game's caption. With a game or a puzzle to each page, their captions repeat too."""
    following = lines[lines.index(line) + 1 :][:_LINES_OF_A_HEADING]
    heads_a_game = line.baseline < line.page.height / 2 and any(_opens_a_game(other.text) for other in following)
    is_in_one_piece = max(line.gaps, default=0) <= _SET_APART and not _is_a_page_number(line.text)
    return is_in_one_piece and bool(_is_a_caption(line.text) or heads_a_game)


def _is_prose(line: TextLine) -> bool:
    """Return whether the line is part of a sentence. A short paragraph stands apart just as a head does."""
    return line.text[0].islower() or len(line.text.split()) > _MOST_WORDS_OF_A_TITLE


def _height(line: TextLine) -> int:
    """Return the number of the horizontal band of the page that a line stands in."""
    return round(line.baseline / line.page.height / _SAME_HEIGHT)


def _wording(line: TextLine) -> str:
    """Return the line's text without a number that is set apart or follows "Page". That of "Game 12" stays."""
    if line.gaps and max(line.gaps) > _SET_APART:
        return re.sub(r"^\d+|\d+$", "", line.text).strip()
    return re.sub(r"(?i)(?<=page )\d+", "", line.text)


def _offsets(line: TextLine) -> set[int]:
    """Return by how much a number at either end differs from the page's. In "Game 12" it may be in step by chance."""
    numbers = (
        re.findall(r"^\d{1,4}\b(?!\.)|\b\d{1,4}$", line.text)
        if _wording(line) != line.text or len(line.text.split()) > 2
        else []
    )
    return {int(number) - line.page.number for number in numbers}


def _at_the_edge(lines: list[TextLine], direction: int) -> Iterator[TextLine]:
    """Yield the lines of the outermost row or two, if a gap parts them from the rest."""
    lines = sorted(lines, key=lambda line: direction * line.baseline)
    rows = 1
    for count, line in enumerate(lines, 1):
        if _EDGE < line.baseline / line.page.height < 1 - _EDGE and not _is_a_page_number(line.text):
            return
        following = lines[count] if count < len(lines) else None
        is_a_lone_number = count == 1 and direction < 0 and line.text.isdecimal()
        if not following or is_a_lone_number or abs(following.baseline - line.baseline) > _SET_APART * line.size:
            yield from lines[:count]
            return
        if not line.is_level_with(following):
            rows += 1
        if rows > _MOST_ROWS:
            return
