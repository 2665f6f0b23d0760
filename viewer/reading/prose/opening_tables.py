"""Rewrites a table of openings, which has a column for each variation, as a line with its variations in brackets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_is_a_head = re.compile(r"[ \t]*+\d{1,3}(?:[ \t]++\d{1,3}){1,11}\s*+").fullmatch
_row_number = re.compile(r"[ \t]*+([1-9]\d{0,2})\.?(?=[ \t])").match
_CELL = re.compile(r"\S+(?:[ ]\S+)*")
_is_a_move = re.compile(r"(?=.*(?:[a-h][1-8]|[O0]-[O0]|[KQRBNPt] ?[-x] ?[KQRBNP]|Castles))(?!\d+[. ]).{2,16}").fullmatch
_is_a_ditto = re.compile(r"""[.…"„”—–\- ]+""").fullmatch
_FEWEST_ROWS = 2


class _Cell(NamedTuple):
    """A move in a table, with its ply and its offset in the source."""

    ply: int
    text: str
    offset: int


def with_columns_as_lines(lines: list[tuple[str, int]]) -> Iterator[tuple[str, int]]:
    """Yield the lines with their offsets, and in place of each table of openings its columns, one after another."""
    index = 0
    while index < len(lines):
        columns, end = _table_at(lines, index) if _is_a_head(lines[index][0]) else ([], index)
        if not columns:
            yield lines[index]
            index += 1
            continue
        yield from _written_out(columns[0], opening="", closing="\n\n")
        for column in columns[1:]:
            yield from _written_out(column, opening="(", closing=")\n\n")
        index = end


def _table_at(lines: list[tuple[str, int]], head: int) -> tuple[list[list[_Cell]], int]:
    """Return the columns under a row of consecutive column numbers, if there are any, and the line after them."""
    heads = list(re.finditer(r"\d+", lines[head][0]))
    if any(int(found[0]) != int(heads[0][0]) + index for index, found in enumerate(heads)):
        return [], head
    columns: list[list[_Cell]] = [[] for _ in heads]
    ply: int | None = None
    end = head + 1
    for index in range(head + 1, len(lines)):
        line, offset = lines[index]
        if not line.strip() and index == end:
            continue
        number = _row_number(line)
        if number and (ply is None or 2 * int(number[1]) - 2 == ply + 1):
            ply = 2 * int(number[1]) - 2
        elif not number and ply is not None and ply % 2 == 0:
            ply += 1
        else:
            break
        cells = _cells_under(heads, line, number.end() if number else 0)
        if not cells:
            break
        for column, cell in cells.items():
            if not _is_a_ditto(cell[0]):
                columns[column].append(_Cell(ply, cell[0], offset + cell.start()))
        end = index + 1
    if len(columns[0]) < _FEWEST_ROWS or not all(columns):
        return [], head
    return columns, end


def _cells_under(heads: list[re.Match[str]], line: str, start: int) -> dict[int, re.Match[str]]:
    """Return a row's cells by their columns, or nothing if it is no row of moves."""
    cells = list(_CELL.finditer(line, start))
    if not all(_is_a_move(cell[0]) or _is_a_ditto(cell[0]) for cell in cells):
        return {}
    if len(cells) == len(heads):
        return dict(enumerate(cells))
    placed = {}
    for cell in cells:
        distances = [abs(head.start() - cell.start()) for head in heads]
        placed[distances.index(min(distances))] = cell
    return placed if len(placed) == len(cells) else {}


def _written_out(column: list[_Cell], opening: str, closing: str) -> Iterator[tuple[str, int]]:
    """Yield a column's moves as one numbered line."""
    for cell in column:
        is_first = cell is column[0]
        lead = opening if is_first else " "
        if cell.ply % 2 == 0:
            lead += f"{cell.ply // 2 + 1}. "
        elif is_first:
            lead += f"{cell.ply // 2 + 1}... "
        yield lead, cell.offset
        yield cell.text, cell.offset
    yield closing, column[-1].offset + len(column[-1].text)
