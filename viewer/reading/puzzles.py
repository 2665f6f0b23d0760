"""Lichess's table of puzzles as PGN, row by row, since it has millions."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from viewer.game.variants import FEN
from viewer.reading.pgn.tags import tagged_game
from viewer.reading.table_heads import column_name

_COLUMNS = ("PuzzleId", "FEN", "Moves", "Rating", "RatingDeviation", "Popularity", "NbPlays", "Themes", "GameUrl")
_ROW = re.compile(rf'[ "]*+[\w-]{{1,20}}[ "]*+([,;\t])[ "]*+{FEN} [wb] [^\n]*?\1[ "]*+[a-h][1-8][a-h][1-8]')
_HEADER = re.compile(r'(?i)(?=.{0,300}?\bpuzzle[ _]?id\b)(?=.{0,300}?\bFEN\b)\W*+[\w ]++"?([,;\t])[\w ",;\t]*+$')
_has_a_position = re.compile(FEN).match


def puzzles_in(lines: Iterable[str], sample: str) -> Iterator[str] | None:
    """Return the rows as PGN, or None unless the sample has the table's header or is mostly its rows."""
    filled = list(filter(str.strip, sample.split("\n")))
    headers, rows = (list(filter(None, map(pattern.match, filled))) for pattern in (_HEADER, _ROW))
    return _as_pgn(lines, (headers or rows)[0][1]) if headers or 2 * len(rows) > len(filled) else None


def _as_pgn(lines: Iterable[str], delimiter: str) -> Iterator[str]:
    """Yield a line for each row, so that a problem has its row's number. A title or a total becomes a comment."""
    names = list(_COLUMNS)
    for line in lines:
        row = _cells(line, delimiter)
        cells = dict(zip(names, row, strict=False))
        if _HEADER.match(line):
            names = [column_name(cell) for cell in row]
            yield "\n"
        elif _has_a_position(cells.get("FEN", "")) or re.search("[a-h][1-8]", cells.get("Moves", "")):
            yield puzzle_pgn(cells) + "\n"
        else:
            text = " ".join(" ".join(row).split())
            yield f"% {text}\n" if text not in ("", "sep=") else "\n"


def _cells(line: str, delimiter: str) -> list[str]:
    """Return the cells of one line, read alone so that a stray quotation mark costs no other row."""
    if '"' in line:
        with suppress(csv.Error):
            return [
                cell.strip()
                for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
            ]
    return [cell.strip(' "') for cell in line.split(delimiter)]


def puzzle_pgn(row: dict[str, str]) -> str:
    """Return a puzzle, given by Lichess's columns, as one line of PGN. Its first move is the opponent's."""
    fen = row.get("FEN", "")
    rating = row.get("Rating", "")
    name = f"Puzzle {row.get('PuzzleId', '')}"
    tags = {
        "Event": f"{name} ({rating})" if rating else name,
        "Site": row.get("GameUrl", ""),
        "Result": "*",
        "FEN": fen or "missing",
        "Orientation": "white" if " b " in fen else "black",
        "PuzzleId": row.get("PuzzleId", ""),
        "PuzzleRating": rating,
        "Themes": row.get("Themes", ""),
    }
    return tagged_game(tags, row.get("Moves", ""), separator=" ")
