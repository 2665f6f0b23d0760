"""A Scid database as a `Database`: tags from its index and names, and games from its game file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from viewer.base import limits
from viewer.game.comments import as_read
from viewer.game.record import Game, Node, portable_tag_name, report
from viewer.game.variants import StartError, start_board
from viewer.reading.databases.definition import Database, MainLines, TagColumn
from viewer.reading.databases.files import DatabaseFile, companion
from viewer.reading.databases.notices import DatabaseNotice
from viewer.reading.databases.scid.drawings import with_usual_drawings
from viewer.reading.databases.scid.faults import ScidFault
from viewer.reading.databases.scid.header import ScidGameHeader, read_game_header, spellings_of_tag
from viewer.reading.databases.scid.index import ScidIndex
from viewer.reading.databases.scid.move_codes import START_LISTS
from viewer.reading.databases.scid.moves import MoveDecoder, PieceLists, comments_after_moves, has_no_notes, piece_lists
from viewer.reading.databases.scid.names import KIND_OF_TAG, UNKNOWN, read_names

_RESULTS = ("*", "1-0", "0-1", "1/2-1/2")
_RATING_KINDS = ("Elo", "Rating", "Rapid", "ICCF", "USCF", "DWZ", "ECF", "Rating")
_FLAG_LETTERS = dict(enumerate("WBMENPTKQ!?U123456", 4))  # by bit; the flags that a user sets
_ECO_CODES, _ECO_SUBCODES = 500, 131
_ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
_PLAYABLE_VARIANTS = ("chess", "3check", "kingofthehill", "crazyhouse")  # whose pieces move as usual
_BLOCK_GAMES = 8192
_LONGEST_GAP = 4096  # bytes between two games that are read in one piece
_GUESSED_FROM_BYTES = 1 << 22


def _date(number: int) -> str:
    """Return a date whose year, month and day are packed into one number, in which 0 is unknown."""
    parts = ((number >> 9, 4), (number >> 5 & 15, 2), (number & 31, 2))
    return ".".join(f"{part:0{digits}}" if part else "?" * digits for part, digits in parts)


def _eco(number: int) -> str:
    """Return an ECO code with Scid's further letter and digit, such as B90 or B90a1."""
    code, subcode = divmod(number - 1, _ECO_SUBCODES)
    if not 0 <= code < _ECO_CODES:
        return ""
    letter, digit = divmod(subcode - 1, 5)
    further = f"{chr(ord('a') + letter)}{digit or ''}" if subcode else ""
    return f"{'ABCDE'[code // 100]}{code % 100:02}{further}"


def _rating(number: int) -> str:
    return str(number) if number else ""


_SPELLINGS: dict[str, Callable[[int], str]] = {"Date": _date, "Result": _RESULTS.__getitem__, "ECO": _eco}


class _GameBytes(NamedTuple):
    """The bytes of a run of games: game i has `data[starts[i] : ends[i]]`."""

    data: bytes
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]


class ScidDatabase(Database):
    """A database of Scid 4 or 5, opened by any of its three files."""

    def __init__(self, name: str, path: Path, encoding: str | None) -> None:
        version = 5 if path.suffix.endswith("5") else 4
        super().__init__(name, [companion(path, f".{kind}{version}") for kind in ("si", "sn", "sg")], encoding)
        index_file, name_file, self._game_file = map(DatabaseFile, self.files)
        self._index = ScidIndex(index_file, version)
        self._names, has_all_names = read_names(name_file, version)
        all_names = b"\n".join(b"\n".join(names) for names in self._names) + b"\n"
        self.encoding_of(all_names, lambda: all_names[:_GUESSED_FROM_BYTES])  # all names make the best guess
        if self._index.is_cut_off:
            self.problems.append(self.problem(ScidFault.INDEX_CUT_OFF(name=index_file.path.name)))
        if not has_all_names:
            self.problems.append(self.problem(ScidFault.NAMES_DAMAGED(name=name_file.path.name)))
        if self._index.deleted:
            self.problems.append(self.problem(DatabaseNotice.GAMES_DELETED(count=self._index.deleted, program="Scid")))

    def __len__(self) -> int:
        return len(self._index)

    def tags(self, position: int) -> dict[str, str]:
        record = self._index.record(position)
        return self._tags(record, read_game_header(self._bytes_of(record)))

    def game(self, position: int) -> Game:
        record = self._index.record(position)
        data = self._bytes_of(record)
        header = read_game_header(data)
        game = Game()
        game.tags = self._tags(record, header)

        def fault(node: Node, kind: ScidFault, move: int = 0) -> None:
            if len(game.problems) < limits.PROBLEMS_PER_GAME:
                report(game, node, self.problem(kind(number=position + 1, move=move), position))

        if header.moves_start is None:
            fault(game.root, ScidFault.GAME_CUT_OFF)
            return game
        board = game.board()
        lists = _start_lists(board, game.tags.get("FEN"))
        if not lists:
            fault(game.root, ScidFault.BAD_START)
            return game
        decoder = MoveDecoder(game.root, board, lists, fault)
        has_all_moves = decoder.read_moves(data, header.moves_start)
        has_all_comments = decoder.place_comments(self._comments(data, header.moves_start))
        if not has_all_moves or not has_all_comments:
            fault(game.root, ScidFault.GAME_CUT_OFF)
        return game

    def column(self, name: str) -> TagColumn | None:
        if name in KIND_OF_TAG:
            names = [*self._names[KIND_OF_TAG[name]], UNKNOWN]
            return TagColumn(list(map(self._line, names)), np.minimum(self._index.field(name), len(names) - 1))
        if name in _SPELLINGS:
            return _column_of_numbers(self._index.field(name), _SPELLINGS[name])
        if name in ("WhiteElo", "BlackElo"):
            side = name.removesuffix("Elo")
            is_elo = self._index.field(f"{side}RatingKind") == 0
            return _column_of_numbers(np.where(is_elo, self._index.field(f"{side}Rating"), 0), _rating)
        is_partly_in_the_index = name in ("EventDate", "ScidFlags", "FEN", "SetUp", "Variant")
        return None if is_partly_in_the_index or name.endswith(_RATING_KINDS) else self._column_of_own_tag(name)

    def main_lines(self, positions: range) -> MainLines:
        from viewer.reading.compiled.scid_moves import scid_main_lines  # loads Numba

        return scid_main_lines(*self._bytes_of_run(positions))

    def has_only_moves(self, position: int, main_line: Sequence[int]) -> bool:
        data = self._bytes_of(self._index.record(position))
        moves_start = read_game_header(data).moves_start
        return moves_start is not None and has_no_notes(data, moves_start)

    def comments(self, positions: range) -> Iterator[tuple[int, Sequence[str]]]:
        data, starts, ends = self._bytes_of_run(positions)
        last_bytes = np.frombuffer(b"\1" + data, np.uint8)[ends]
        for row in np.flatnonzero(last_bytes == 0).tolist():  # a comment ends so, and the moves do not
            own = data[starts[row] : ends[row]]
            moves_start = read_game_header(own).moves_start
            if moves_start is not None:
                yield positions[row], self._comments(own, moves_start)

    def _tags(self, record: dict[str, int], header: ScidGameHeader) -> dict[str, str]:
        """Return a game's tags, from its record in the index and from its own bytes."""
        tags = {}
        for name in _ROSTER:
            if name in KIND_OF_TAG:
                names = self._names[KIND_OF_TAG[name]]
                tags[name] = self._line(names[record[name]] if record[name] < len(names) else UNKNOWN)
            else:
                tags[name] = _SPELLINGS[name](record[name])
        further = {
            f"{side}{_RATING_KINDS[record[f'{side}RatingKind']]}": _rating(record[f"{side}Rating"])
            for side in ("White", "Black")
        }
        further["ECO"] = _eco(record["ECO"])
        further["EventDate"] = _date(record["EventDate"]) if record["EventDate"] else ""
        further["ScidFlags"] = "".join(letter for bit, letter in _FLAG_LETTERS.items() if record["flags"] >> bit & 1)
        tags |= {name: value for name, value in further.items() if value}
        for own_name, value in header.tags.items():
            tags.setdefault(portable_tag_name(self._line(own_name)) or "_", self._line(value))
        if record["is_chess960"]:
            tags.setdefault("Variant", "Chess960")
        return tags

    def _column_of_own_tag(self, name: str) -> TagColumn:
        """Return a tag that is not in the index. Only the games that hold its name are parsed."""
        wanted = name.encode()
        numbers = {b"": 0}
        codes = np.zeros(len(self), np.int64)
        for first in range(0, len(self), _BLOCK_GAMES):
            data, starts, ends = self._bytes_of_run(range(first, min(len(self), first + _BLOCK_GAMES)))
            signs = [sign for sign in spellings_of_tag(wanted) if sign in data]
            if not signs:
                continue
            for position, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True), first):
                if start < end and data[start] and any(data.find(sign, start, end) >= 0 for sign in signs):
                    value = read_game_header(data[start:end]).tags.get(wanted, b"")
                    codes[position] = numbers.setdefault(value, len(numbers))
        return TagColumn(list(map(self._line, numbers)), codes)

    def _bytes_of(self, record: dict[str, int]) -> bytes:
        return self._game_file.read(record["offset"], record["offset"] + record["length"])

    def _bytes_of_run(self, positions: range) -> _GameBytes:
        """Read these games in as few pieces as may be. A game that was edited in Scid lies at the end of the file."""
        size = self._game_file.size
        offsets = np.minimum(self._index.field("offset", positions), size)
        lengths = np.minimum(self._index.field("length", positions), size - offsets)
        order = np.argsort(offsets, kind="stable")
        reach = np.maximum.accumulate((offsets + lengths)[order])
        gaps = np.flatnonzero(offsets[order][1:] > reach[:-1] + _LONGEST_GAP) + 1
        starts = np.zeros_like(offsets)
        pieces = []
        length = 0
        for rows in np.split(order, gaps) if len(order) else ():
            first = int(offsets[rows[0]])
            pieces.append(self._game_file.read(first, int((offsets[rows] + lengths[rows]).max())))
            starts[rows] = offsets[rows] - first + length
            length += len(pieces[-1])
        return _GameBytes(b"".join(pieces), starts, starts + lengths)

    def _comments(self, data: bytes, moves_start: int) -> list[str]:
        texts = comments_after_moves(data, moves_start)
        decoded = (text.decode(self.encoding_of(text, lambda: b"\n".join(texts)), "replace") for text in texts)
        return [with_usual_drawings(as_read(text.replace("\r\n", "\n"))) for text in decoded]

    def _line(self, data: bytes) -> str:
        """Return a tag's name or value, which has no line breaks."""
        text = data.decode(self.encoding_of(data, lambda: data), "replace")
        return text if text.isprintable() else " ".join(text.split())


def _start_lists(board: chess.Board, fen: str | None) -> PieceLists | None:
    """Return the piece lists at a game's start, or None unless Scid, which knows no variants, can play from there."""
    if board.uci_variant not in _PLAYABLE_VARIANTS:
        return None
    if fen is None:
        return START_LISTS
    try:
        start_board({"FEN": fen})
    except StartError:
        return None
    return piece_lists(board)


def _column_of_numbers(numbers: NDArray[np.int64], spelling: Callable[[int], str]) -> TagColumn:
    """Return the column of a field of at most 20 bits, spelling each distinct number once."""
    is_used = np.bincount(numbers) > 0
    return TagColumn(list(map(spelling, np.flatnonzero(is_used).tolist())), (np.cumsum(is_used) - 1)[numbers])
