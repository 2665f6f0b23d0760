"""Joins the lines of all pages into headings, paragraphs and rows."""

from __future__ import annotations

import re
from base64 import b64decode
from collections import Counter
from itertools import pairwise
from statistics import median

from viewer.formats.faults import PartFault
from viewer.formats.images import Image, image_of
from viewer.formats.passages import CELL, RAISED, SUBORDINATE, Passage, Phrase, PhraseStyle
from viewer.formats.pdf.drawn_page import SPACE, DrawnFigure, DrawnPage, OutlineEntry, TextRun
from viewer.formats.pdf.lines import GUTTER, TextLine
from viewer.formats.pdf.running_heads import without_running_heads
from viewer.formats.plain_text import has_a_word
from viewer.formats.scans.sheet_passages import sheet_passages
from viewer.formats.text import Origin
from viewer.ocr.engines import OcrAdvice

# Lengths are multiples of the font's size.
_CELL_GAP, _INDENT, _FIRST_LINES_INDENT = 1.1, 0.6, 2.2
_STRETCHED = 2.2  # times a line's usual space: as far as justifying parts two words
_TWO_TYPED_SPACES, _GAPS_OF_PROSE = 2.6, 3  # times the usual space, in a line with so many
_GAP = 1.22  # times the usual leading
_LARGER, _LARGER_IN_A_SCAN, _SMALLER = 1.15, 1.45, 0.92
_NEIGHBOURS, _FAR = 4, 30
_SHARE_OF_THE_MEASURE = 0.7
_LETTERS_OF_A_FULL_LINE = 22
_ends_a_sentence = re.compile(r"[.!?:][\"'”’)\]]*$").search
_ends_in_a_leader = re.compile(r"\. ?\. ?\. ?\.? ?\d+$").search
_ends_in_a_hyphen = re.compile(r"[^\W\d]-$").search
_SPACED_DOTS = re.compile(r"(?<!\. )\. \. \.(?! \.)")  # TeX's, before Black's move
_ends_a_clause = re.compile(r"[^\W\d]{2}[.,;:!?] ?$").search
_is_a_move_row = re.compile(r"\d{1,3}\.?(?: \S{2,9}| ?\.\.\.){1,2}").fullmatch


def passages_of(
    drawn_pages: list[DrawnPage], pages: list[list[TextLine]], bookmarks: list[OutlineEntry]
) -> list[Passage]:
    """Return the headings, paragraphs, rows and pictures that the lines of all pages make."""
    sizes = Counter[float]()
    for line in (line for lines in pages for line in lines):
        sizes[round(2 * line.size) / 2] += line.text.count(" ")  # a diagram has hardly any
    body_size = max(sizes, key=sizes.__getitem__, default=10)
    pages = without_running_heads(pages, body_size)
    joiner = _Joiner(pages, body_size)
    marks = dict[int, list[OutlineEntry]]()
    for mark in bookmarks:
        marks.setdefault(mark.page, []).append(mark)
    for drawn, lines in zip(drawn_pages, pages, strict=True):
        joiner.add_page(drawn, lines, marks.get(drawn.number, []))
    return joiner.finish()


def _is_below(line: TextLine, above: TextLine) -> bool:
    return (
        line.page is above.page
        and line.baseline > above.baseline
        and line.left < above.right
        and above.left < line.right
    )


def _row_by_row(figures: list[DrawnFigure]) -> list[DrawnFigure]:
    """Sort figures from top to bottom, and from left to right within a row."""

    def top_of_row(figure: DrawnFigure) -> float:
        middle = (figure.top + figure.bottom) / 2
        return min(figure.top for figure in figures if figure.top <= middle <= figure.bottom)

    return sorted(figures, key=lambda figure: (top_of_row(figure), figure.left))


def _origin(drawn: DrawnPage, number: int, left: float, top: float, right: float, bottom: float) -> Origin:
    """Return the origin of a box on a page, measured in shares of the page."""
    box = (left / drawn.width, top / drawn.height, right / drawn.width, bottom / drawn.height)
    return Origin(
        f"page {drawn.number}",
        number,
        drawn.number,
        (round(box[0], 3), round(box[1], 3), round(box[2], 3), round(box[3], 3)),
    )


def _bare(text: str) -> str:
    """Return only the letters of a text, in lower case, for comparing titles."""
    return re.sub(r"[\W\d]+", "", text.lower())


class _Joiner:
    """A builder of passages that takes a PDF's lines page by page."""

    def __init__(self, pages: list[list[TextLine]], body_size: float) -> None:
        long = [[line for line in lines if len(line.text) >= _LETTERS_OF_A_FULL_LINE] for lines in pages]
        steps = sorted(
            (line.baseline - above.baseline) / line.size
            for lines in pages
            for above, line in pairwise(lines)
            if len(above.text) >= _LETTERS_OF_A_FULL_LINE and _is_below(line, above)
        )
        widths = sorted(line.right - line.left for lines in long for line in lines)
        self._leading = max(1.1, steps[len(steps) // 3]) if steps else 1.2
        self._measure = widths[len(widths) * 2 // 3] if widths else 0
        self._compounds = {
            word for lines in long for line in lines if "-" in line.text for word in re.findall(r"\w+-\w+", line.text)
        }
        self._body_size = body_size
        self._passages: list[Passage] = []
        self._later: list[Passage] = []  # footnotes wait until the paragraph that they interrupt has ended
        self._titles: list[str] = []
        self._last: TextLine | None = None
        self._room = 0.0  # that the last line left; negative if nothing may go on from it
        self._last_is_first = False

    def finish(self) -> list[Passage]:
        """Return all the passages, those held back coming last."""
        return self._passages + self._later

    def add_page(self, drawn: DrawnPage, lines: list[TextLine], marks: list[OutlineEntry]) -> None:
        origin = _origin(drawn, 1, 0, 0, 0, 0)
        if drawn.fault == PartFault.PAGE_NEEDS_OCR.name:
            is_a_cover = drawn.number == 1 and not drawn.figures
            fault = None if is_a_cover else PartFault.PAGE_NEEDS_OCR(advice=OcrAdvice.FETCH_MODELS())
            self._begin(Passage(fault=fault))
        elif drawn.fault:
            self._begin(Passage([Phrase("[A page is missing]", origin=origin)], fault=PartFault[drawn.fault]()))
        elif drawn.is_pending and not drawn.runs:
            self._begin(Passage([Phrase(f"[Page {drawn.number}]", origin=origin)]))
        for passage in sheet_passages(drawn):
            self._begin(passage)
        targets = [(self._target(mark, lines), mark) for mark in marks]
        figures = [(self._place_of(figure, lines), figure) for figure in _row_by_row(drawn.figures)]
        notes = self._footnotes_from(lines)
        for index in range(notes + 1):
            self._titles += (SUBORDINATE * mark.level + mark.title for at, mark in targets if min(at, notes) == index)
            for figure in (figure for at, figure in figures if min(at, notes) == index):
                self._add_figure(drawn, figure, index + 1)
            if index < notes:
                is_titled = any(at == index and self._is_title(mark, lines[index]) for at, mark in targets)
                self._add_line(lines, index, is_titled)
        for number, line in enumerate(lines[notes:], notes + 1):
            phrases = self._phrases(line, number, is_full=True)
            if phrases[0].text[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
                self._later.append(Passage())
            self._later[-1].phrases += (*phrases, Phrase(" "))

    def _footnotes_from(self, lines: list[TextLine]) -> int:
        """Return the index of the line at which the page's footnotes begin."""
        first = len(lines)
        for index in reversed(range(len(lines))):
            if lines[index].size > _SMALLER * self._body_size:
                break
            first = index if _is_raised(lines[index].runs[0], lines[index]) else first
        return first

    def _is_title(self, mark: OutlineEntry, line: TextLine) -> bool:
        title = _bare(mark.title)
        words = _bare(line.text)
        return bool(words) and words in title and 2 * len(words) > len(title)

    def _target(self, mark: OutlineEntry, lines: list[TextLine]) -> int:
        """Return the index of the line at which a bookmark points."""
        below = [index for index, line in enumerate(lines) if line.baseline >= (mark.top or 0)]
        named = (index for index in below if self._is_title(mark, lines[index]))
        return next(named, below[0] if below else len(lines))

    def _place_of(self, figure: DrawnFigure, lines: list[TextLine]) -> int:
        """Return a figure's place: before the nearest line below it, or else after the nearest above."""
        column = [
            index
            for index, line in enumerate(lines)
            if (line.left < figure.right and figure.left < line.right + 8 * line.size)
            or abs(figure.left + figure.right - line.page.width) < line.size  # it is centred on the page
        ]
        overlapping = [
            index for index in column if lines[index].left < figure.right and figure.left < lines[index].right
        ]
        if overlapping and lines[0].page.is_a_scan:
            column = overlapping
        below = [index for index in column if lines[index].baseline > figure.top]
        if below:
            return min(below, key=lambda index: (round(lines[index].baseline), lines[index].right < figure.left))
        return max(column, default=len(lines) - 1) + 1

    def _add_figure(self, drawn: DrawnPage, figure: DrawnFigure, number: int) -> None:
        size = (round(figure.right - figure.left), round(figure.bottom - figure.top))
        image = image_of(b64decode(figure.png)) if figure.png else Image(b"", "", *size, PartFault.PICTURE_LEFT_OUT())
        origin = _origin(drawn, number, *figure[:4])
        if figure.box:
            origin = origin._replace(box=figure.box, turns=figure.turns)
        self._begin(Passage([Phrase(" ", origin=origin)], picture=image))

    def _begin(self, passage: Passage) -> None:
        """Start a new passage, after any footnotes that were waiting."""
        passage.titles = self._titles
        passage.after_gap = passage.after_gap or bool(self._later)
        self._passages += (*self._later, passage)
        self._later = []
        self._titles = []
        self._last = None

    def _add_line(self, lines: list[TextLine], index: int, is_titled: bool) -> None:
        line = lines[index]
        last = self._last
        column = self._column(lines, index)
        room = max(other.right for other in column) - line.right
        prose = (
            other for other in lines[max(0, index - _FAR) : index + _FAR] if len(other.text) >= _LETTERS_OF_A_FULL_LINE
        )
        flush = [other.left for other in prose if abs(other.right - line.right) < 1] if room < 1 else []
        is_justified = len(flush) > 2 and line.left - median(flush) < _FIRST_LINES_INDENT * line.size
        is_tabular = any(line.has_the_cells_of(other) for other in column[1:])
        is_wide = line.right + room - line.left >= _SHARE_OF_THE_MEASURE * self._measure or is_justified
        is_full = is_justified or (is_wide and room < line.size and len(line.text) >= _LETTERS_OF_A_FULL_LINE)
        phrases = self._phrases(line, index + 1, is_full and not is_tabular, GUTTER if is_tabular else _CELL_GAP)
        is_row = any(phrase.text == CELL for phrase in phrases)
        larger = _LARGER_IN_A_SCAN if line.page.is_a_scan else _LARGER
        is_large = line.size >= larger * self._body_size and bool(has_a_word(line.text))
        is_heading = is_titled or (is_large and not _is_in_a_diagram_font(line) and not _is_a_move_row(line.text))
        step = (line.baseline - last.baseline) / max(line.size, last.size) if last and _is_below(line, last) else None
        if step is None:  # at the top of a column there is no gap to see
            after_gap = not last or (not is_wide and not is_row and _ends_a_sentence(last.text) is not None)
        else:
            after_gap = step > _GAP * self._leading
        if last and not after_gap and not self._titles and self._goes_on(line, last, column, is_heading, is_row):
            self._join(phrases)
            self._last_is_first = False
        else:
            follows_prose = not self._last_is_first or (self._room >= 0 and self._room < self._body_size)
            if is_row:
                phrases = [Phrase(CELL), *phrases]
            self._begin(Passage(phrases, after_gap=after_gap or follows_prose, is_heading=is_heading))
            self._last_is_first = True
        is_an_item = is_row or _is_in_a_diagram_font(line) or _ends_in_a_leader(line.text)
        can_wrap = is_wide and not is_an_item and (is_justified or len(line.text) >= _LETTERS_OF_A_FULL_LINE)
        is_broken = not is_an_item and _ends_in_a_hyphen(line.text)  # as beside a figure, where lines are shorter
        self._last = line
        if is_broken:
            self._room = 0
        else:
            self._room = room if can_wrap else -1

    def _column(self, lines: list[TextLine], index: int) -> list[TextLine]:
        """Return the line, and those near it that have its margins."""
        line = lines[index]
        column = [line]
        for direction in (-1, 1):
            at = index
            while 0 <= at + direction < len(lines) and abs(at - index) < _NEIGHBOURS:
                above, below = sorted((at, at + direction))
                at += direction
                if not _is_below(lines[below], lines[above]) or lines[at].size > _LARGER_IN_A_SCAN * line.size:
                    break
                column.append(lines[at])
        spans_columns = line.right - line.left >= _SHARE_OF_THE_MEASURE * self._measure
        return [
            other
            for other in column
            if not (spans_columns and other.right - other.left > 1.8 * (line.right - line.left))
        ]

    def _goes_on(self, line: TextLine, last: TextLine, column: list[TextLine], is_heading: bool, is_row: bool) -> bool:
        """Return whether the line continues the last passage."""
        if is_heading or self._passages[-1].is_heading:
            return (
                is_heading
                and self._passages[-1].is_heading
                and abs(line.size - last.size) < 0.5
                and _is_below(line, last)
            )
        first_word = (line.right - line.left) * (len(line.text.split(" ")[0]) + 2) / max(1, len(line.text))
        if is_row or self._room < 0 or self._room > first_word + line.size or _is_in_a_diagram_font(line):
            return False
        margin = last.left if _is_below(line, last) else min(other.left for other in column)
        is_indented = line.left - margin > _INDENT * line.size
        return not (
            is_indented and (_ends_a_sentence(last.text) or not self._last_is_first) and not line.text[0].islower()
        )

    def _join(self, phrases: list[Phrase]) -> None:
        """Add a line's phrases to the last passage, and mend a word that was hyphenated."""
        own = self._passages[-1].phrases
        end = "".join(phrase.text for phrase in own[-4:]).rstrip()
        start = "".join(phrase.text for phrase in phrases[:3])
        halves = re.search(r"(\w*[^\W\d_A-Z]{2}|[A-Z][a-su-z])-\n([^\W\d_A-Z]{2}\w*)", f"{end[-30:]}\n{start[:30]}")
        if halves and f"{halves[1]}-{halves[2]}" not in self._compounds:
            own[-1] = own[-1]._replace(text=own[-1].text.rstrip().removesuffix("-"))
        elif not re.search(r"(?<![\s+/])[-–—]$", end):
            own.append(Phrase(" ", own[-1].style))
        own += phrases

    def _phrases(self, line: TextLine, number: int, is_full: bool, cell_gap: float = _CELL_GAP) -> list[Phrase]:
        """Return a line as phrases, with a cell mark at each wide gap."""
        origin = _origin(
            line.page, number, line.left, line.baseline - line.size, line.right, line.baseline + line.size / 3
        )
        spaces = [gap for gap in line.gaps if gap > _CELL_GAP / 2] + [_CELL_GAP / 2] * sum(
            run.text.count(" ") for run in line.runs
        )
        cell_gap = max(cell_gap, _STRETCHED * median(spaces)) if spaces and is_full else cell_gap
        if line.runs[0].recognised and len(line.gaps) >= _GAPS_OF_PROSE:  # each word is a run of its own
            cell_gap = max(cell_gap, _TWO_TYPED_SPACES * median(line.gaps))
        phrases: list[Phrase] = []
        for run, gap in zip(line.runs, [0, *line.gaps], strict=True):
            style = PhraseStyle(run.bold, run.italic, run.font)
            if gap > cell_gap and not (is_full and _ends_a_clause(phrases[-1].text)):  # TeX stretches those most
                phrases.append(Phrase(CELL))
            elif phrases and (gap > SPACE or run.recognised) and not phrases[-1].text.endswith(" "):
                phrases.append(Phrase(" ", phrases[-1].style))
            text = run.text.translate(RAISED) if _is_raised(run, line) else _SPACED_DOTS.sub("...", run.text)
            word = run.recognised
            own = origin._replace(box=word.box, turns=word.turns, rivals=word.rivals) if word else origin
            phrases.append(Phrase(text, style, own))
        return phrases


def _is_raised(run: TextRun, line: TextLine) -> bool:
    """Tell whether a run is a superscript number."""
    is_above = run.size < _SMALLER * line.size and line.baseline - run.baseline > line.size / 5
    return is_above and run.text.strip().isdecimal() and not line.page.is_a_scan and not _is_in_a_diagram_font(line)


def _is_in_a_diagram_font(line: TextLine) -> bool:
    """Return whether the line has square letters, as a diagram font has."""
    return not line.page.is_a_scan and any(
        len(run.text) >= 3 and abs((run.right - run.left) / len(run.text) / run.size - 1) < 0.12 for run in line.runs
    )
