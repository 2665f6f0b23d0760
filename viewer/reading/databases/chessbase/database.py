"""A ChessBase database as a `Database`: tags from its index and names, and games from its moves and notes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from viewer.formats.decoding import is_utf8
from viewer.game.record import Game, Node, end_of_line, report
from viewer.reading.databases.chessbase import notes
from viewer.reading.databases.chessbase.codes import ENCODINGS
from viewer.reading.databases.chessbase.entities import EntityFile
from viewer.reading.databases.chessbase.faults import ChessBaseFault
from viewer.reading.databases.chessbase.index import ChessBaseIndex
from viewer.reading.databases.chessbase.moves import ChessBaseMoves
from viewer.reading.databases.chessbase.notes import NoteKind, StoredNote
from viewer.reading.databases.chessbase.parts import DatabaseParts
from viewer.reading.databases.chessbase.start import LONGEST_START, GameStart, read_start
from viewer.reading.databases.chessbase.tags import ENTITY_SUFFIXES, player_name, tag_spellings
from viewer.reading.databases.chessbase.text import FONT_ENCODING, comment_text, name_text, without_signs
from viewer.reading.databases.definition import Database, MainLines, TagColumn
from viewer.reading.databases.notices import DatabaseNotice

_LARGE_FILE = 1 << 32  # past it, the offsets of the .cbh file do not reach
_IS_SET_UP = 0x1 | 0x8000000  # among the flags; the second is Chess960
_UNFINISHED = 3  # the result that comes with a verdict
_TAGS_OF_A_START = ("FEN", "SetUp", "Variant")
_MAIN_LINE_BYTES = 2048  # a longer main line is left to `game`
_FIRST_PROMOTION = 1 << 12  # among the moves of `MainLines`
_SAMPLE_PLAYERS, _SAMPLE_GAMES, _SAMPLE_BYTES = 20_000, 200, 1 << 20  # from which the encoding is guessed
_DENSE_NUMBERS = 1 << 24  # below it, distinct numbers are found without sorting


class ChessBaseDatabase(Database):
    """A database of the `.cbh` family, wherever its files lie."""

    def __init__(self, name: str, parts: DatabaseParts, encoding: str | None) -> None:
        super().__init__(name, parts.on_disk, encoding)
        files = parts.by_suffix
        self._move_file, self._note_file = files[".cbg"], files.get(".cba")
        is_large = any(file.size >= _LARGE_FILE for file in files.values())
        self._index = index = ChessBaseIndex(f"{parts.stem}.cbh", files[".cbh"], files.get(".cbj"), is_large)
        entities = {suffix: EntityFile(files.get(suffix)) for suffix in ENTITY_SUFFIXES}
        self._players = entities[".cbp"]
        self._spellings = tag_spellings(entities, self._name)
        faults = parts.faults + parts.missing()
        damaged = [suffix for suffix, file in entities.items() if file.is_damaged] + [".cbh"] * index.is_damaged
        if len(index) and index.field("moves").max() >= self._move_file.size:
            damaged.append(".cbg")
        if not any(fault.kind is ChessBaseFault.ARCHIVE_DAMAGED for fault in faults):
            faults += (ChessBaseFault.PART_DAMAGED(name=parts.stem + suffix) for suffix in damaged)
        with_more = int(np.count_nonzero(index.field("flags") & sum(notes.FLAGS_OF_UNSHOWN_KINDS.values())))
        counts = {
            DatabaseNotice.GAMES_DELETED: index.deleted,
            DatabaseNotice.GUIDING_TEXTS: index.guiding_texts,
            DatabaseNotice.GAMES_WITH_MORE: with_more,
        }
        faults += (kind(count=count, program="ChessBase") for kind, count in counts.items() if count)
        self.problems += map(self.problem, faults)

    def __len__(self) -> int:
        return len(self._index)

    def tags(self, position: int) -> dict[str, str]:
        record = self._index.record(position)
        return self._tags(record, self._start(record), self._notes(record["notes"])[0])

    def game(self, position: int) -> Game:
        record = self._index.record(position)
        start = self._start(record)
        stored_notes, has_all_notes = self._notes(record["notes"])
        game = Game()
        game.tags = self._tags(record, start, stored_notes)

        def fault(kind: ChessBaseFault | DatabaseNotice, node: Node = game.root, **fields: int) -> None:
            report(game, node, self.problem(kind(number=position + 1, **fields), position))

        nodes: list[Node] = []
        if not start:
            fault(ChessBaseFault.MOVES_CUT_OFF)
        elif start.mode not in ENCODINGS:
            fault(ChessBaseFault.UNKNOWN_ENCODING)
        elif not start.is_playable:
            fault(ChessBaseFault.UNPLAYABLE_START)
        else:
            moves = ChessBaseMoves(game.root, game.board(), ENCODINGS[start.mode])
            data = self._move_file.read(record["moves"] + start.moves_start, record["moves"] + start.size)
            damage = moves.read(data)
            if damage or start.moves_start + len(data) < start.size:
                fault(damage or ChessBaseFault.MOVES_CUT_OFF, moves.last, move=moves.board.fullmove_number)
            nodes = moves.nodes
        placed = [note for note in stored_notes if notes.WHOLE_GAME <= note.move < len(nodes)]
        if not has_all_notes or (len(placed) < len(stored_notes) and not game.problems):
            fault(ChessBaseFault.NOTES_DAMAGED)
        unshown = self._place_notes([*nodes, game.root], placed, record["flags"])
        if unshown:
            fault(DatabaseNotice.NOTES_NOT_SHOWN, count=unshown)
        hints = sum(map(notes.count_hints, placed))
        if hints:
            fault(DatabaseNotice.HINTS_NOT_SHOWN, count=hints)
        if record["medals"] and not any(note.kind == NoteKind.MEDALS for note in placed):
            game.root.comments += (notes.medals_command(record["medals"]),)
        last = end_of_line(game.root)
        if record["result"] == _UNFINISHED and record["verdict"] not in (0, *last.nags):
            last.nags += (record["verdict"],)
        return game

    def column(self, name: str) -> TagColumn:
        if name in self._spellings:
            field, spell = self._spellings[name]
            numbers, codes = _distinct(self._index.field(field))
            return TagColumn(list(map(spell, numbers.tolist())), codes)
        # Few games can have one of the other tags, and only those are read.
        positions: list[int] = []
        if name in _TAGS_OF_A_START:
            positions = np.flatnonzero(self._index.field("flags") & _IS_SET_UP).tolist()
        elif any(name == tag for tag, _ in notes.TAGS_OF_NOTES.values()):
            positions = np.flatnonzero(self._index.field("notes")).tolist()
        texts = {"": 0}
        codes = np.zeros(len(self), np.int64)
        for position in positions:
            codes[position] = texts.setdefault(self.tags(position).get(name, ""), len(texts))
        return TagColumn(list(texts), codes)

    def main_lines(self, positions: range) -> MainLines:
        from viewer.reading.compiled.chessbase_moves import chessbase_main_lines  # loads Numba

        offsets, codes = np.unique(self._index.field("moves", positions), return_inverse=True)
        # Games that lie close together are read in one piece. One that was edited may lie anywhere.
        gaps = np.flatnonzero(np.diff(offsets) > _MAIN_LINE_BYTES) + 1
        pieces, bounds = [], [np.zeros((2, 0), np.int64)]
        length = 0
        for run in np.split(offsets, gaps) if len(offsets) else ():
            pieces.append(self._move_file.read(int(run[0]), int(run[-1]) + _MAIN_LINE_BYTES))
            starts = run - run[0] + length
            length += len(pieces[-1])
            bounds.append(np.stack((starts, np.minimum(starts + _MAIN_LINE_BYTES, length))))
        return chessbase_main_lines(b"".join(pieces), np.hstack(bounds)[:, codes])

    def has_only_moves(self, position: int, main_line: Sequence[int]) -> bool:
        record = self._index.record(position)
        if record["notes"] or record["medals"] or record["verdict"]:
            return False
        start = self._start(record)
        promotions = sum(move >= _FIRST_PROMOTION for move in main_line)
        # A move takes a byte, a promotion two more, and the end of the line one. Then nothing else has room.
        return start is not None and start.size - start.moves_start == len(main_line) + 2 * promotions + 1

    def comments(self, positions: range) -> Iterator[tuple[int, Sequence[str]]]:
        offsets = self._index.field("notes", positions)
        for row in np.flatnonzero(offsets).tolist():
            stored_notes, _ = self._notes(int(offsets[row]))
            yield positions[row], list(filter(None, (notes.comment_of(note, self._comment) for note in stored_notes)))

    def _start(self, record: dict[str, int]) -> GameStart | None:
        offset = record["moves"]
        return read_start(self._move_file.read(offset, offset + LONGEST_START)) if offset else None

    def _notes(self, offset: int) -> tuple[list[StoredNote], bool]:
        return notes.read_notes(self._note_file, offset) if offset and self._note_file else ([], True)

    def _tags(self, record: dict[str, int], start: GameStart | None, stored_notes: list[StoredNote]) -> dict[str, str]:
        tags = {name: spell(record[field]) for name, (field, spell) in self._spellings.items()}
        for note in stored_notes:
            if note.kind in notes.TAGS_OF_NOTES:
                name, spell_note = notes.TAGS_OF_NOTES[note.kind]
                tags[name] = spell_note(note.data)
        return {name: value for name, value in tags.items() if value} | (start.tags if start else {})

    def _place_notes(self, nodes: list[Node], stored_notes: list[StoredNote], flags: int) -> int:
        """Put the notes on their moves, with the root last. Return how many are neither shown nor counted yet."""
        # Each is a set that keeps its order, since one text is often stored for several languages.
        comments: defaultdict[tuple[Node, bool], dict[str, None]] = defaultdict(dict)
        unshown = 0
        for note in stored_notes:
            node = nodes[note.move]
            if note.kind == NoteKind.MARKS:
                node.nags = tuple(dict.fromkeys((*node.nags, *filter(None, note.data))))
            elif note.kind not in notes.TAGS_OF_NOTES:
                comment = notes.comment_of(note, self._comment, node.move)
                if comment:
                    is_before = note.kind in (NoteKind.TEXT_BEFORE, NoteKind.TRAINING) and node.parent is not None
                    comments[node, is_before][comment] = None
                unshown += comment is None and not flags & notes.FLAGS_OF_UNSHOWN_KINDS.get(note.kind, 0)
        for (node, is_before), texts in comments.items():
            if is_before:
                node.comments_before = tuple(texts)
            else:
                node.comments = tuple(texts)
        return unshown

    def _name(self, field: bytes) -> str:
        data = field.partition(b"\0")[0]  # what follows is left over from earlier names
        return name_text(data, self.encoding_of(data, lambda: self._sample_with(data)))

    def _comment(self, data: bytes) -> str:
        words = without_signs(data)
        if words.isascii() and not self._given_encoding:  # signs alone say nothing of the language
            return comment_text(data, FONT_ENCODING)
        return comment_text(data, self.encoding_of(data, lambda: self._sample_with(words)))

    def _sample_with(self, text: bytes) -> bytes:
        """Return this text with the first players and comments, since one name says little of its encoding."""
        sample = bytearray(b"\n".join([text, *(player_name(self._players[each]) for each in range(_SAMPLE_PLAYERS))]))
        offsets = self._index.field("notes")
        for offset in offsets[offsets != 0][:_SAMPLE_GAMES].tolist():
            for note in self._notes(offset)[0] if len(sample) < _SAMPLE_BYTES else ():
                if note.kind in (NoteKind.TEXT_AFTER, NoteKind.TEXT_BEFORE) and not is_utf8(note.data[2:] + b" "):
                    sample += b"\n" + without_signs(note.data[2:])
        return bytes(sample)


def _distinct(numbers: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the distinct numbers in their order, and each number's place among them."""
    if numbers.max(initial=0) >= _DENSE_NUMBERS:
        return np.unique(numbers, return_inverse=True)
    is_used = np.zeros(numbers.max(initial=0) + 1, bool)
    is_used[numbers] = True
    return np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[numbers]
