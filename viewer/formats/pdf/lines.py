"""The lines of a page, in reading order.

Programs nearly always draw a page in the order in which it is read, so that order is kept. It is mended where two
columns are drawn line by line across the gutter, and where a table is drawn column by column.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from viewer.formats.pdf.drawn_page import SAME_LINE, SPACE, DrawnPage, TextRun

# Lengths are multiples of the font's size.
GUTTER = 0.8
_STEP_BACK = 2  # up the page, to the next column or cell
_WIDEST_GAP_IN_A_ROW = 16
_LETTERS_OF_PROSE = 20  # on either side of a gutter
_LINES_OF_PROSE = 3
_LETTERS_OF_A_CELL = 22
_MOST_COLUMNS = 4


@dataclass(eq=False)
class TextLine:
    """The text runs that stand on one baseline in one column."""

    runs: list[TextRun]
    page: DrawnPage

    @cached_property
    def _longest(self) -> TextRun:
        """Return the run with the most characters."""
        return max(self.runs, key=lambda run: len(run.text))

    @cached_property
    def text(self) -> str:
        return "".join(
            run.text + " " if gap > SPACE else run.text for run, gap in zip(self.runs, [*self.gaps, 0], strict=True)
        ).strip()

    @cached_property
    def gaps(self) -> list[float]:
        """Return the gaps between the runs, in units of the font size."""
        return [(following.left - run.right) / self.size for run, following in pairwise(self.runs)]

    @property
    def size(self) -> float:
        """Return the font size of the longest run."""
        return self._longest.size

    @property
    def baseline(self) -> float:
        return self._longest.baseline

    @property
    def left(self) -> float:
        return self.runs[0].left

    @property
    def right(self) -> float:
        return self.runs[-1].right

    @cached_property
    def cell_starts(self) -> list[float]:
        """The left edges of the runs that follow a wide gap."""
        return [run.left for run, gap in zip(self.runs[1:], self.gaps, strict=True) if gap >= GUTTER]

    def has_the_cells_of(self, other: TextLine) -> bool:
        shared = sum(
            any(abs(start - other_start) < 1 for other_start in other.cell_starts) for start in self.cell_starts
        )
        return shared >= max(2, len(self.cell_starts) / 2)

    def is_level_with(self, other: TextLine) -> bool:
        return abs(self.baseline - other.baseline) <= SAME_LINE * self.size


def lines_of(drawn: DrawnPage) -> list[TextLine]:
    """Return the page's text runs as lines, in reading order."""
    if drawn.runs and drawn.runs[0].recognised:  # its rows were found from the picture
        rows = groupby(drawn.runs, key=lambda run: run.recognised and run.recognised.row)
        return [TextLine(list(runs), drawn) for _, runs in rows]
    groups: list[list[TextRun]] = []
    for run in drawn.runs:
        last = groups[-1][-1] if groups else run
        size = max(last.size, run.size)
        if groups and abs(run.baseline - last.baseline) <= SAME_LINE * size and run.left > last.right - size:
            groups[-1].append(run)
        else:
            groups.append([run])
    descents: list[list[TextLine]] = []
    for line in (TextLine(group, drawn) for group in groups):
        if not descents or line.baseline < descents[-1][-1].baseline - _STEP_BACK * line.size:
            descents.append([])
        descents[-1].append(line)
    return _with_tables_in_rows([line for descent in descents for line in _in_columns(descent, _MOST_COLUMNS)])


def _parted(line: TextLine, gutter: float) -> tuple[list[TextRun], list[TextRun]] | None:
    """Return the line's runs left and right of the gutter, or None if the line runs through it."""
    left = [run for run in line.runs if run.right <= gutter]
    right = [run for run in line.runs if run.left >= gutter]
    is_gap = not (left and right) or right[0].left - left[-1].right >= GUTTER * line.size
    return (left, right) if is_gap and len(left) + len(right) == len(line.runs) else None


def _gutter(lines: list[TextLine]) -> float | None:
    """Return where several lines have a gap with a run of prose on either side."""
    gaps = []
    for line in lines:
        cuts = [0, *(index for index, gap in enumerate(line.gaps, 1) if gap >= GUTTER), len(line.runs)]
        letters = [sum(len(run.text) for run in line.runs[start:end]) for start, end in pairwise(cuts)]
        gaps += [
            (line.runs[cut - 1].right, line.runs[cut].left)
            for cut, pair in zip(cuts[1:], pairwise(letters), strict=False)
            if min(pair) >= _LETTERS_OF_PROSE
        ]
    shared = [(sum(left < edge - 2 < right for left, right in gaps), edge - 2) for _, edge in gaps[:100]]
    count, gutter = max(shared, default=(0, 0))
    return gutter if count >= _LINES_OF_PROSE else None


def _in_columns(lines: list[TextLine], columns: int) -> list[TextLine]:
    """Return the lines column by column, for at most so many columns."""
    gutter = None if columns == 1 else _gutter(lines)
    if gutter is None:
        return lines
    ordered = list[TextLine]()
    band = list[TextLine]()
    for line in (*sorted(lines, key=lambda line: line.baseline), None):
        if line and _parted(line, gutter):
            band.append(line)
            continue
        # Rows of a table have gaps there too, but no prose beside them.
        parts = [_parted(other, gutter) or ([], []) for other in band]
        if any(sum(len(run.text) for run in side) >= _LETTERS_OF_PROSE for part in parts for side in part):
            for side in (0, 1):
                ordered += _in_columns(
                    [TextLine(part[side], band[0].page) for part in parts if part[side]], columns - 1
                )
        else:
            ordered += band
        ordered = ordered + ([line] if line else [])
        band = []
    return ordered


def _with_tables_in_rows(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with the cells of a scanned table joined into rows.

    A short line without a number joins the short row on its left, wherever that was drawn.
    """
    rows: list[TextLine] = []
    for line in lines:
        is_a_cell = len(line.text) <= _LETTERS_OF_A_CELL and not line.text.split(" ")[0].rstrip(".").isdecimal()
        level = (
            [
                at
                for at, row in enumerate(rows[-200:], max(0, len(rows) - 200))
                if row.is_level_with(line) and row.right < line.left
            ]
            if is_a_cell
            else []
        )
        at = max(level, key=lambda at: rows[at].right, default=None)
        if at is not None and _lacks_a_cell(rows[at]) and line.left - rows[at].right < _WIDEST_GAP_IN_A_ROW * line.size:
            rows[at] = TextLine(rows[at].runs + line.runs, line.page)
        else:
            rows.append(line)
    return rows


def _lacks_a_cell(row: TextLine) -> bool:
    """Tell whether a scanned line looks like a row of moves with a cell missing."""
    is_whole = sum(gap >= GUTTER for gap in row.gaps) > 1
    return (
        row.page.is_a_scan and len(row.text) <= _LETTERS_OF_A_CELL and row.text[:1] in "0123456789lIA" and not is_whole
    )
