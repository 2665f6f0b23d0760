"""Diagrams that are set in a chess font, as rows of Unicode figurines. The codes are in `resources/diagram_fonts.tsv`.

A font's name is often lost, so a code is known by its effect: eight lines whose light and dark squares alternate.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cache
from typing import NamedTuple

from viewer.base.resources import data_text
from viewer.formats.passages import CELL, Passage, Phrase

_FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
_LONGEST_RANK = 24  # letters, with its frame
_FIRST_RANK = ("1", "À", "à")
# Symbol fonts have their letters at U+F0xx, and Windows-1252 says what those stand for.
UNSHIFTED = {0xF000 + code: bytes([code]).decode("cp1252", "ignore") or chr(0xF000 + code) for code in range(32, 256)}
_is_frame = re.compile(
    r"""[1-8□■]|(?:[a-h][ ]?){8}|(?:[1-8][ ]?){8}|.?(.)\1{6,8}.{0,2}|.?(?i:abcdefgh|hgfedcba|èéêëìíîï|ïîíìëêéè).{0,2}
    |[xX][iI]{8}[yY]""",
    re.VERBOSE,
).fullmatch


class _Code(NamedTuple):
    """The letters with which one family of diagram fonts draws squares and pieces."""

    names: re.Pattern[str]
    ranks: tuple[re.Pattern[str], re.Pattern[str]]  # one that begins on a light square, and one that ends on one
    pieces: dict[str, str]
    ignored: dict[int, int | None]


@cache
def _codes() -> list[_Code]:
    """Load the letters that each diagram font uses for squares and pieces."""
    codes = []
    for row in data_text("resources/diagram_fonts.tsv").splitlines()[1:]:
        _, names, light, dark, ignored = row.split("\t")
        white = f"([{re.escape(light)}])"
        black = f"([{re.escape(dark)}])"
        # A space for an empty light square is lost at either end of a line.
        first, last = (f"([{re.escape(light)}]|{edge})" if " " in light else white for edge in "^$")
        middle = black + (white + black) * 3
        even, odd = (re.compile(f"(.{{0,3}}?){rank}.{{0,4}}") for rank in (first + middle, middle + last))
        pieces = dict(zip(light, _FIGURINES, strict=False)) | dict(zip(dark, _FIGURINES, strict=False))
        codes.append(_Code(re.compile(names, re.IGNORECASE), (even, odd), pieces, str.maketrans("", "", ignored)))
    return codes


def _cells(passage: Passage) -> list[str]:
    """Return the line's part of each of the diagrams that may stand side by side."""
    text = passage.text.translate(UNSHIFTED).replace("\xa0", " ") if len(passage.phrases) < 99 else ""
    cells = [cell.strip() for cell in re.split(f"{CELL}| {{3,}}", text)] if len(text) < 4 * _LONGEST_RANK else []
    return [cell for cell in cells if len(cell) > 2]


def _board(lines: list[str], code: _Code) -> list[str] | None:
    """Return eight lines as ranks of figurines from White's side, or None if they are no diagram in this code."""
    ranks = []
    label = ""
    for index, line in enumerate(lines):
        found = code.ranks[index % 2].fullmatch(line.translate(code.ignored))
        if not found:
            return None
        ranks.append([code.pieces.get(square, "·") for square in found.groups()[1:]])
        label = label if index else found[1].strip()
    is_from_blacks_side = label in _FIRST_RANK and not lines[1].startswith(label)
    return [" ".join(rank) for rank in ([rank[::-1] for rank in ranks[::-1]] if is_from_blacks_side else ranks)]


def _readings(lines: list[str]) -> dict[int, list[str]]:
    """Return the board that eight lines make in each code that fits them, by the code's index."""
    boards = (_board(lines, code) for code in _codes())
    return {index: board for index, board in enumerate(boards) if board}


def with_diagrams_decoded(passages: list[Passage]) -> list[Passage]:
    """Return the passages with each diagram in a chess font replaced by eight rows of figurines."""
    cells = list(map(_cells, passages))
    found = []
    index = 0
    while index + 8 <= len(passages):
        rows = cells[index : index + 8]
        readings = []
        if rows[0] and all(len(row) == len(rows[0]) for row in rows):
            columns = [list(column) for column in zip(*rows, strict=True)]
            readings = [_readings(column) for column in columns]
        if readings and all(readings):
            found.append((index, readings))
            index += 7
        index += 1
    # Merida and Alpha differ only in bishops and knights, so the rest of the document may have to decide.
    uses = Counter(code for _, readings in found for reading in readings for code in reading)
    result = list[Passage]()
    done = 0
    for index, readings in found:
        start = index
        end = index + 8
        while start > done and _is_only_frame(passages[start - 1]):
            start -= 1
        while end < len(passages) and _is_only_frame(passages[end]):
            end += 1
        phrases = [phrase for passage in passages[index : index + 8] for phrase in passage.phrases]
        fonts = " ".join({phrase.style.font for phrase in phrases})
        origin = next((phrase.origin for phrase in phrases), None)
        result += passages[done:start]
        titles = [title for passage in passages[start:end] for title in passage.titles]
        for reading in readings:
            code = max(reading, key=lambda at: (bool(_codes()[at].names.search(fonts)), uses[at]))
            for number, rank in enumerate(reading[code]):
                result.append(Passage([Phrase(rank, origin=origin)], not number, keeps_spaces=True, titles=titles))
                titles = []
        done = end
        if done < len(passages):
            passages[done].after_gap = True
    return result + passages[done:]


def _is_only_frame(passage: Passage) -> bool:
    text = passage.text.translate(UNSHIFTED)
    parts = ["".join(text.split())] if len(text) < _LONGEST_RANK else _cells(passage)
    return bool(parts) and not passage.is_heading and all(map(_is_frame, parts))
