"""Puts moves that are printed side by side, or as fractions, into the order in which they were played."""

import re
from collections.abc import Iterator
from itertools import accumulate, takewhile

from viewer.reading.moves.rank_first import telltale_moves
from viewer.reading.prose.opening_tables import with_columns_as_lines

Piece = tuple[str, int]  # a text, and where it stands in the source

_ROW = re.compile(r"[ \t|]*\(?(\d{1,3})[.)]?[ \t|]+\S")
_ENDS_IN_A_FILE = re.compile(r"(?:[-–—]|\bto)[ ]?(?:(?:Kt|[KQRBN])(?:\.|['’]s)?[ ]?){1,2}$")  # so a digit is its rank
_RULE = re.compile(r"(?:\(?(\d{1,3})[.)]?[ ]{0,3})?([-_=–—─]{3,})")
_IS_RULES = re.compile(rf"(?>\s*+{_RULE.pattern}[,;.]?)++\s*")
_has_a_rule = re.compile(r"---|___|===|[–—─]{3}").search
_LATER_NUMBER = re.compile(r"(?<=[\s|])\(?(\d{1,3})(?=(?:[.)][ \t]*|[ \t]+)[^\s\d!?+(])")
_CELL = re.compile(r"\S+(?:[ ]\S+)*")
_LONGEST_ROW = 200
_MOST_COLUMNS = 4


def in_playing_order(text: str) -> list[Piece]:
    """Return the text in pieces, ordered so that its moves follow one another as they were played."""
    texts = [line + "\n" for line in text.split("\n")]
    lines = list(zip(texts, accumulate(map(len, texts), initial=0), strict=False))
    lines = list(with_columns_as_lines(lines))
    if _has_a_rule(text):
        lines = list(_without_fractions(lines))
    return list(_unfolded(lines, _MOST_COLUMNS))


def is_rearranged(text: str) -> bool:
    """Return whether the text has moves that are printed out of their order."""
    return "".join(piece for piece, _ in in_playing_order(text)) != text + "\n"


def _unfolded(lines: list[Piece], columns: int) -> Iterator[Piece]:
    """Yield the lines, with each column of numbered rows put under the one to its left."""
    index = 0
    while index < len(lines):
        if not _ROW.match(lines[index][0]):
            yield lines[index]
            index += 1
            continue
        rows, end = _rows_from(lines, index)
        cuts = _cuts(rows) if len(rows) > 1 and columns > 1 else []
        if not cuts:
            yield from lines[index:end]
        else:
            indent = re.match(r"[ \t]*", rows[0][0])
            assert indent
            yield from ((line[:cut].rstrip() + "\n", start) for (line, start), cut in zip(rows, cuts, strict=False))
            yield from rows[len(cuts) :]
            right = [
                (indent[0] + line[cut:], start + cut - indent.end())
                for (line, start), cut in zip(rows, cuts, strict=False)
            ]
            yield from _unfolded(right, columns - 1)
        index = end


def _rows_from(lines: list[Piece], first: int) -> tuple[list[Piece], int]:
    """Return the lines whose numbers count up from this one's, and where they end."""
    rows, end, number = [], first + 1, None
    for index in range(first, len(lines)):
        row = _ROW.match(lines[index][0]) if len(lines[index][0]) < _LONGEST_ROW else None
        if row and number in (None, int(row[1]) - 1):
            rows.append(lines[index])
            end, number = index + 1, int(row[1])
        elif not rows or lines[index][0].strip() or index > end:
            break
    return rows, end


def _cuts(rows: list[Piece]) -> list[int]:
    """Return where the next column begins in each row. It counts on from the last row of this one."""
    first = _ROW.match(rows[0][0])
    assert first

    def cut(index: int) -> int:
        line, own = rows[index][0], int(first[1]) + index
        numbers = (found for found in _LATER_NUMBER.finditer(line) if not _is_a_rank(line, found.start()))
        later = next((found for found in numbers if int(found[1]) != own), None)
        return later.start() if later and int(later[1]) == own + len(rows) else 0

    cuts = list(takewhile(bool, map(cut, range(len(rows)))))
    # One row proves nothing without a gutter: its number may be the rank of a misprinted move.
    return cuts if len(cuts) != 1 or rows[0][0][: cuts[0]].endswith(("  ", "| ", "\t")) else []


def _is_a_rank(line: str, offset: int) -> bool:
    """Return whether the digit here is a rank, as in "P - K 4" and "P 4 R"."""
    return bool(_ENDS_IN_A_FILE.search(line, 0, offset)) or any(
        move.start() < offset < move.end() for move in telltale_moves(line)
    )


def _without_fractions(lines: list[Piece]) -> Iterator[Piece]:
    """Yield the lines, with a row in place of each fraction: White's move above a rule and Black's below it."""
    index, group = 0, list[tuple[int, list[Piece]]]()
    while index < len(lines):
        is_above_a_rule = index + 1 < len(lines) and "|" not in lines[index + 1][0] and _has_a_rule(lines[index + 1][0])
        if is_above_a_rule and (fractions := _fractions(lines[index : index + 3])):
            group += fractions
            index += 3 if len(fractions[0][1]) > 3 else 2
            continue
        if not group or lines[index][0].strip():
            yield from _in_order(group, lines[index][1]) if group else ()
            yield lines[index]
            group = []
        index += 1
    yield from _in_order(group, lines[-1][1])


def _in_order(group: list[tuple[int, list[Piece]]], end: int) -> Iterator[Piece]:
    for _, pieces in sorted(group, key=lambda fraction: fraction[0]):
        yield from pieces
    if group:
        yield "\n", end


def _fractions(lines: list[Piece]) -> list[tuple[int, list[Piece]]]:
    if len(lines) < 2 or len(lines[1][0]) > _LONGEST_ROW or not _IS_RULES.fullmatch(lines[1][0]):
        return []
    rules, fractions = list(_RULE.finditer(lines[1][0])), []
    above, below = (_cells_by_rule(line, rules) for line in (lines[0], lines[2] if len(lines) > 2 else ("", 0)))
    for rule, white, black in zip(rules, above, below, strict=True):
        own_number = re.match(r"\(?(\d{1,3})[.)]?\s*", white[0]) if white else None
        if not white or not (rule[1] or own_number):
            return []
        number = int(own_number[1] if own_number and not rule[1] else rule[1])
        skipped = own_number.end() if own_number and not rule[1] else 0
        pieces = [(f"{number:4}. ", white[1]), (white[0][skipped:], white[1] + skipped)]
        if black:
            pieces += [("    ", black[1]), black]
        fractions.append((number, [*pieces, ("\n", (black or white)[1])]))
    return fractions


def _cells_by_rule(line: Piece, rules: list[re.Match[str]]) -> list[Piece | None]:
    cells: list[Piece | None] = [None] * len(rules)
    for cell in _CELL.finditer(line[0]):
        overlaps = [min(cell.end(), rule.end()) - max(cell.start(), rule.start()) for rule in rules]
        nearest = overlaps.index(max(overlaps))
        if cells[nearest] or overlaps[nearest] <= 0 or len(cell[0]) > 3 * len(rules[nearest][0]) + 10:
            return [None] * len(rules)
        cells[nearest] = (cell[0], line[1] + cell.start())
    return cells
