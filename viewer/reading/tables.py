"""Turns a table, such as a CSV file, into PGN or movetext, row by row.

The heads of its columns tell which of four layouts it has: a puzzle in each row, a game in each row, a ply in each
row (our own CSV), or White's and Black's move in each row. A title may stand above the heads.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import chess

from viewer.base.messages import Message, MessageError, MessageKind
from viewer.base.translation import tr_noop
from viewer.game.comments import UNREAD_MARKER, hide_braces
from viewer.game.dates import date_in_cell, is_ambiguous, is_day_first
from viewer.reading.moves.movetext import looks_like_moves
from viewer.reading.pgn.tags import has_tags, read_header, tag_pairs, tagged_game, with_last_comment_closed
from viewer.reading.puzzles import puzzles_in
from viewer.reading.table_heads import column_name

Row = dict[str, str]
_DELIMITERS = ",;\t"
_LINES_ABOVE_THE_HEADS = 20
_LONGEST_HEAD = 40
_SAMPLED_ROWS = 60
_WORDS_IN_A_MOVE = 4
_TAGS_OF_A_PLY = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
_TAGS_OF_THE_START = ("FEN", "SetUp", "Variant")
_RESULT_OF_WINNER = {"white": "1-0", "black": "0-1", "draw": "1/2-1/2"}


class TableFault(MessageKind):
    """What is wrong or doubtful in a table."""

    AMBIGUOUS_DATE = tr_noop('"{date}" may begin with the day or with the month; such dates are kept as typed')
    UNREADABLE = tr_noop("this table cannot be read from line {line} on: {reason}")


class TableError(MessageError):
    """A table cannot be read any further."""


class _Heads(NamedTuple):
    """The row that names a table's columns."""

    line: int  # counted from 0
    delimiter: str
    names: list[str]
    write_rows: Callable[[Iterator[Row]], Iterator[str]]


class _DateSpeller:
    """Spells a table's dates as PGN does, and reports the first one that has two meanings."""

    def __init__(self, day_first: bool | None, report: Callable[[int, Message], None]) -> None:
        self._day_first = day_first
        self._report = report
        self._has_reported = False

    def spell(self, text: str, line: int) -> str:
        """Return a cell's date as PGN writes it, or unchanged; report the first ambiguous one."""
        spelt = date_in_cell(text, self._day_first)
        if not spelt and not self._has_reported and is_ambiguous(text):
            self._has_reported = True
            self._report(line, TableFault.AMBIGUOUS_DATE(date=text))
        return spelt or text


def is_table(sample: str) -> bool:
    """Return whether a text that begins so is a table of moves, games or puzzles."""
    return _puzzles((), sample) is not None or _find_heads(sample.split("\n")) is not None


def _puzzles(lines: Iterable[str], sample: str) -> Iterator[str] | None:
    """Return the puzzles in a table as text, or None if it is no table of puzzles."""
    return None if has_tags(sample.encode()) else puzzles_in(lines, sample)


def table_as_text(lines: Iterable[str], sample: str, report: Callable[[int, Message], None]) -> Iterator[str]:
    """Return the pieces of PGN or movetext that a table makes. `sample` is the beginning of its `lines`.

    `report` is given the line and the message of a doubt. Iterating may raise TableError.
    """
    puzzles = _puzzles(lines, sample)
    if puzzles:
        return puzzles
    heads = _find_heads(sample.split("\n"))
    assert heads
    words = re.findall(r"[\d/-]{8,10}", sample)
    return _as_text(iter(lines), heads, _DateSpeller(is_day_first(words), report))


def _find_heads(sample: list[str]) -> _Heads | None:
    """Find the line of column heads, with its delimiter and the table's layout."""
    for number, line in enumerate(sample[:_LINES_ABOVE_THE_HEADS]):
        for delimiter in _DELIMITERS:
            cells = line.split(delimiter)
            if len(cells) < 2 or max(map(len, cells)) > _LONGEST_HEAD:
                continue
            names = [column_name(cell) for cell in cells]
            below = [
                row.split(delimiter) for row in sample[number + 1 :][:_SAMPLED_ROWS] if row.strip(' "' + delimiter)
            ]
            write_rows = _layout(names, below, delimiter)
            if write_rows and not has_tags("\n".join(sample[:number]).encode()):
                return _Heads(number, delimiter, names, write_rows)
    return None


def _layout(
    names: list[str], below: list[list[str]], delimiter: str
) -> Callable[[Iterator[Row]], Iterator[str]] | None:
    """Return the function that reads rows with these columns, or None if they are no table of moves."""
    if not below or len(below[0]) < 2:
        return None
    if "Moves" in names:
        return _game_rows
    if "Move" in names and {"Game", "Side", "Number"} & set(names) and not _holds_move_pairs(names, below):
        return _ply_rows
    # A book, too, may set its moves under "White" and "Black" with tabs. That is left to the reader of books.
    is_as_printed = delimiter == "\t" and names[-2:] == ["White", "Black"] and len(names) <= 3
    return _move_pair_rows if _holds_move_pairs(names, below) and not is_as_printed else None


def _holds_move_pairs(names: list[str], below: list[list[str]]) -> bool:
    if not {"White", "Black"} <= set(names) or "Side" in names:
        return False
    column = names.index("White")
    cells = [row[column].strip(' "') for row in below if column < len(row)]
    moves = [cell for cell in cells if len(cell.split()) <= _WORDS_IN_A_MOVE and looks_like_moves(cell)]
    return 2 * len(moves) >= len(below)


def _as_text(lines: Iterator[str], heads: _Heads, dates: _DateSpeller) -> Iterator[str]:
    """Yield a table's titles and rows as the text of games."""
    for line in islice(lines, heads.line):
        title = " ".join(line.replace(heads.delimiter, " ").strip(' "').split())
        if title.lower() in ("", "sep=") or title.startswith("```"):
            yield "\n"
        else:
            yield f"{title}\n" if heads.write_rows is _move_pair_rows else f"% {title}\n"
    yield "\n"
    yield from heads.write_rows(_rows(islice(lines, 1, None), heads, dates))


def _rows(lines: Iterator[str], heads: _Heads, dates: _DateSpeller) -> Iterator[Row]:
    """Yield the filled cells of each row. Heads that come again, where tables were joined, are an empty row."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=heads.delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            row: Row = {}
            surplus = (f"Column{number}" for number in range(len(heads.names) + 1, len(cells) + 1))
            for number, (name, cell) in enumerate(zip(chain(heads.names, surplus), cells, strict=False), 1):
                if cell.strip():
                    row[name if name and name not in row else f"Column{number}"] = _as_typed(cell).strip()
            are_heads = all(len(cell) <= _LONGEST_HEAD and column_name(cell) == name for name, cell in row.items())
            if "Date" in row:
                row["Date"] = dates.spell(row["Date"], heads.line + 1 + reader.line_num)
            is_a_rule = not any(cell.strip("-=`_ ") for cell in row.values()) and row.get("Move") != "--"
            yield {} if is_a_rule or (are_heads and len(row) > 1) else row
    except csv.Error as error:
        line = heads.line + 1 + reader.line_num
        raise TableError(TableFault.UNREADABLE(line=line, reason=str(error))) from None


def _as_typed(cell: str) -> str:
    """Return the cell without the apostrophe that keeps a spreadsheet from running it."""
    return cell[1:] if re.match(r"' *[-=+@\t\r]", cell) else cell


def _comment(text: str) -> str:
    """Return text as a PGN comment, or nothing if it is empty."""
    return "{" + hide_braces(text.replace("\n", "\n\n")) + "}" if text else ""


def _game_rows(rows: Iterator[Row]) -> Iterator[str]:
    """Yield a line for each row, so that a problem has its row's number. Each other column becomes a tag."""
    for row in rows:
        if "Moves" not in row and not {"White", "Black"} <= row.keys():
            yield f"% {' '.join(' '.join(row.values()).split())}\n" if row else "\n"  # such as a total
            continue
        moves = row.pop("Moves", "")
        comment = _comment(row.pop("Comment", ""))
        if row.get("Winner", "").lower() in _RESULT_OF_WINNER:
            row.setdefault("Result", _RESULT_OF_WINNER[row.pop("Winner").lower()])
        yield _game_with_columns(moves, row, comment) + "\n"


def _game_with_columns(moves: str, columns: Row, comment: str) -> str:
    """Return the game of a row. A cell that holds whole PGN keeps its own tags, and gains those that it lacks."""
    header = read_header(moves)
    if not header.tags:
        return tagged_game(columns, f"{comment} {moves}", separator=" ")
    own_names = {name for name, _ in header.tags}
    # Beside whole PGN, a FEN is often the last position, so it must not set up the game.
    added = {
        f"Table{name}" if name in _TAGS_OF_THE_START else name: value
        for name, value in columns.items()
        if name not in own_names
    }
    return f"{moves[: header.end]} {tag_pairs(added, ' ')}{comment}{moves[header.end :]}"


def _ply_rows(rows: Iterator[Row]) -> Iterator[str]:
    """Yield the games of a table that has one ply in each row."""
    game: list[Row] = []
    for row in filter(None, rows):
        if game and _starts_another_game(row, game[-1]):
            yield _game_of_plies(game)
            game = []
        game.append(row)
    if game:
        yield _game_of_plies(game)


def _starts_another_game(row: Row, above: Row) -> bool:
    if any(row[name] != above[name] for name in ("Game", *_TAGS_OF_A_PLY) if name in row and name in above):
        return True
    is_first_ply = row.get("Number") == "1" and row.get("Side", "").lower().startswith("w")
    return is_first_ply and "Move" in above


def _game_of_plies(rows: list[Row]) -> str:
    first = rows[0]
    tags = {name: first.get(name, "") for name in _TAGS_OF_A_PLY}
    if "Move" not in first and first.get("FEN") != chess.STARTING_FEN:
        tags["FEN"] = first.get("FEN", "")
    tags["Variant"] = _variant_of(first.get("FEN", ""), is_set_up="FEN" in tags)
    lines = []
    for row in rows:
        number = ""
        if "Move" in row and "Number" in row and "Side" in row:
            number = _number(row["Number"]) + ("..." if row["Side"].lower().startswith("b") else ".")
        unread = UNREAD_MARKER + row["Unread"] if "Unread" in row else ""
        move = with_last_comment_closed(row.get("Move", ""))
        words = (number, move, row.get("Marks"), _comment(row.get("Comment", "")), _comment(unread))
        lines.append(" ".join(filter(None, words)))
    return tagged_game(tags, "\n".join(lines), separator=" ") + "\n"


def _number(cell: str) -> str:
    """Return a move's number without the dot or the decimals that a spreadsheet may have given it."""
    return re.sub(r"[.,]0*$", "", cell)


def _variant_of(first_fen: str, is_set_up: bool) -> str:
    """Return the variant that a FEN shows, since the table does not name it."""
    if "[" in first_fen:
        return "Crazyhouse"
    if "+" in first_fen:
        return "Three-check"
    has_no_castling = first_fen.split()[2:3] == ["-"]
    return "Antichess" if has_no_castling and not is_set_up else ""


def _move_pair_rows(rows: Iterator[Row]) -> Iterator[str]:
    """Yield a line of movetext for each row. What the other columns hold becomes a comment."""
    for row in rows:
        number = row.pop("Number", "") or row.pop("Move", "")
        white = with_last_comment_closed(row.pop("White", ""))
        black = with_last_comment_closed(row.pop("Black", ""))
        result = row.pop("Result", "")
        if number:
            number = _number(number) + ("..." if black and not white else ".")
        words = (number if white or black else "", white, black, _comment(" ".join(row.values())), result)
        yield " ".join(filter(None, words)) + "\n"
