"""Gathers the cells of score sheets into the record of one game: page after page, or both players' side by side."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

import numpy as np

from viewer.formats.text import Text
from viewer.notation.dialect import Dialect
from viewer.reading.options import Correction
from viewer.reading.sheets.search import Slot, best_reading
from viewer.reading.sheets.spellings import Evidence, evidence_of, of_both, settled
from viewer.sheets.frames import RESULTS

LANGUAGES = ("en", "de", "fr", "es", "nl")  # whose piece letters the network knows
_WORD = re.compile(r"\S+")
_OTHER_LANGUAGE = 2.0  # the cost of a language other than English, which so wins on a sheet with few capitals
_TRIAL_CELLS, _TRIAL_WIDTH = 30, 80  # of the short search in each language
_REMEMBERED_SHEETS = 16
_ALIKE = 0.02  # the probability of agreement from which two cells are rather the same move than not
_GAP = 2.0  # the cost of a cell that the other sheet lacks
_AGREEMENT = 0.3  # the share of their later cells in which two sheets of the same moves agree


class SheetCell(NamedTuple):
    """A cell's word in the text, or a place between two where the user has put a move."""

    start: int
    end: int
    text: str
    ply: int
    frames: str = ""
    answer: str | None = None


Place = tuple[SheetCell, ...]  # the cells of one move, on one sheet or on several


class Sheet(NamedTuple):
    """The cells of one page, with the result that is marked on it."""

    cells: list[SheetCell]
    result: str | None
    language: str


def sheets_in(text: Text, corrections: Sequence[Correction], language: str | None) -> list[Sheet]:
    """Return the score sheets of a text with the user's answers, each in this language or else in its own."""
    sheets = []
    written = ((start, origin) for start, origin in text.origins if origin.cell)
    for _, origins in groupby(written, key=lambda entry: entry[1].page):
        cells = []
        for start, origin in origins:
            word = _WORD.match(text.string, start)
            assert word and origin.cell
            cells.append(SheetCell(start, word.end(), word[0], *origin.cell))
        cells = _with_answers(cells, corrections)
        results = {RESULTS[cell.text] for cell in cells if cell.text in RESULTS and cell.answer is None}
        while cells and cells[-1].answer is None and (cells[-1].text in RESULTS or not _is_written(cells[-1])):
            cells.pop()
        first_cells = tuple(cell.frames for cell in cells if cell.frames and cell.ply >= 0)[:_TRIAL_CELLS]
        own = language if language in LANGUAGES else _language_of(first_cells)
        sheets.append(Sheet(cells, results.pop() if len(results) == 1 else None, own or ""))
    usual = next((sheet.language for sheet in sheets if sheet.language), "en")
    return [sheet._replace(language=sheet.language or usual) for sheet in sheets]


def _is_written(cell: SheetCell) -> bool:
    return len(cell.text.strip("_")) > 1


def _with_answers(cells: list[SheetCell], corrections: Sequence[Correction]) -> list[SheetCell]:
    """Return the cells with the corrections that stand in them, and with one more for each further move."""
    answered = {(cell.start, cell.end, 0): cell for cell in cells}
    first_row = cells[0].start - len("1.    ")
    for start, end, words in (each for each in corrections if first_row <= each.start <= cells[-1].end):
        cell = next((cell for cell in cells if cell.start < end and start < cell.end), None)
        cell = cell or SheetCell(start, start, "", -1)
        for count, answer in enumerate(words.split() or [""]):
            answered[cell.start, cell.end, count] = cell._replace(answer=answer, ply=-1 if count else cell.ply)
    return [answered[key] for key in sorted(answered)]


@lru_cache(maxsize=_REMEMBERED_SHEETS)
def _language_of(first_cells: tuple[str, ...]) -> str | None:
    """Return the language in which these cells open a game best, or None if they open none, as on a second page."""
    readings = {
        code: best_reading([Slot(evidence_of(frames, code), None) for frames in first_cells], _TRIAL_WIDTH)
        for code in LANGUAGES
    }
    best = min(LANGUAGES, key=lambda code: readings[code].cost + (0 if code == "en" else _OTHER_LANGUAGE))
    return best if 2 * readings[best].slots_read >= len(first_cells) else None


def _evidence(cell: SheetCell, language: str) -> Evidence:
    """Return what a cell says, or what the user says of it. An answer that is no move says that it holds none."""
    if cell.answer is None:
        return evidence_of(cell.frames, language)
    dialects = (Dialect("san", language), Dialect(), Dialect("uci"))
    matches = filter(None, (dialect.match(cell.answer) for dialect in dialects))
    longest = max(matches, key=lambda match: match[0], default=None)  # or e7e8n could lose its last letter
    return settled(longest[1] if longest else None)


def _first_ply(sheet: Sheet) -> int:
    """Return the ply of a sheet's first printed cell. A move that the user has put before it has none."""
    return next((cell.ply for cell in sheet.cells if cell.ply >= 0), 0)


def record_of(sheets: Sequence[Sheet]) -> tuple[list[Place], list[Slot]]:
    """Return the places and slots of the game on these sheets. Pages are put in the order of their row numbers."""
    evidence = {cell: _evidence(cell, sheet.language) for sheet in sheets for cell in sheet.cells}
    pages: list[list[Place]] = []
    for sheet in sorted(sheets, key=_first_ply):
        for index, page in enumerate(pages):
            together = _side_by_side(page, sheet.cells, evidence)
            if together:
                pages[index] = together
                break
        else:
            pages.append([(cell,) for cell in sheet.cells])
    places = [place for page in pages for place in page]
    slots = []
    for place in places:
        sides = {cell.ply % 2 == 0 for cell in place if cell.ply >= 0}
        is_whites = sides.pop() if len(sides) == 1 else None
        combined = reduce(of_both, (evidence[cell] for cell in place))
        slots.append(Slot(combined, is_whites, witnesses=len(place)))
    return places, slots


def _side_by_side(page: list[Place], cells: list[SheetCell], evidence: dict[SheetCell, Evidence]) -> list[Place]:
    """Return a page with the cells of another sheet beside those of the same moves, or nothing if it has others."""
    if not page or not cells:
        return []
    own, theirs = (
        np.array([evidence[cell].alone.max(axis=1).ravel() for cell in side]).clip(0, 1)
        for side in ([place[0] for place in page], cells)
    )
    gains = np.log((own @ theirs.T).clip(_ALIKE / 4, 1) / _ALIKE)
    best = np.zeros((len(page) + 1, len(cells) + 1))  # of an alignment of the ends; where one sheet stops is free
    for row in reversed(range(len(page))):
        for column in reversed(range(len(cells))):
            gap = max(best[row + 1, column], best[row, column + 1]) - _GAP
            best[row, column] = max(gap, best[row + 1, column + 1] + gains[row, column])
    together: list[Place] = []
    agreeing = []  # for each pair of cells
    row = column = 0
    while row < len(page) and column < len(cells):
        is_pair = best[row, column] == best[row + 1, column + 1] + gains[row, column]
        takes_own = is_pair or best[row + 1, column] >= best[row, column + 1]
        takes_theirs = is_pair or not takes_own
        together.append((*(page[row] if takes_own else ()), *([cells[column]] if takes_theirs else ())))
        agreeing.append(bool(is_pair and gains[row, column] > 0))
        row += 1 if takes_own else 0
        column += 1 if takes_theirs else 0
    if np.mean(agreeing[len(agreeing) // 2 :]) < _AGREEMENT:  # other games may share the opening
        return []
    return [*together, *page[row:], *((cell,) for cell in cells[column:])]
