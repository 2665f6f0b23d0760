"""A game's record in the `.cba` file, and how each kind of note becomes a comment, a mark or a tag.

What has no words becomes the command that ChessBase itself writes into PGN, such as `[%cal Ge2e4]`.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

import chess

from viewer.base import limits
from viewer.base.translation import content_language, tr_in, tr_noop
from viewer.reading.databases.chessbase.codes import SQUARES
from viewer.reading.databases.chessbase.unpacked import ReadableFile

Decode = Callable[[bytes], str]
WHOLE_GAME = -1  # in the place of a move's number
_RECORD_HEADER_BYTES, _NOTE_HEADER_BYTES = 14, 6
_COLOURS = {2: "G", 3: "Y", 4: "R"}
_OTHER_COLOUR = "B"
_CENTIPAWNS, _MOVES_TO_MATE = 0, 1  # the kinds of evaluation
_PROFILE_MATE, _PROFILE_GAP = 30000, 32767  # in %evp
_REST_OF_THE_GAME = 1000  # moves
_QUESTION_STARTS = range(11, 28)
_WORDS = re.compile(rb"[^\x00-\x08\x0e-\x1f]{4,}\x00?")
_OUTSIDE_A_COMMAND = str.maketrans('"[]', "'()")
_CRITICAL = {
    b"\1": tr_noop("This is a critical position of the opening."),
    b"\2": tr_noop("This is a critical position of the middlegame."),
    b"\3": tr_noop("This is a critical position of the endgame."),
}


class NoteKind(IntEnum):
    """The kinds of note that can be shown."""

    TEXT_AFTER = 0x02
    MARKS = 0x03
    SQUARES = 0x04
    ARROWS = 0x05
    TIME_TAKEN = 0x07
    TRAINING = 0x09
    QUOTED_GAME = 0x13
    WHITE_CLOCK = 0x16
    BLACK_CLOCK = 0x17
    CRITICAL_POSITION = 0x18
    WEB_LINK = 0x1C
    EVALUATION = 0x21
    MEDALS = 0x22
    TIME_CONTROL = 0x24
    EVALUATIONS = 0x26
    TEXT_BEFORE = 0x82


# The index has a flag for each of these kinds, so the games with one are counted when the database is opened.
FLAGS_OF_UNSHOWN_KINDS = {
    0x08: 0x100, 0x10: 0x10000, 0x11: 0x20000, 0x20: 0x40000, NoteKind.QUOTED_GAME: 0x80000, 0x14: 0x100000,
    0x15: 0x200000, 0x19: 0x2000000, 0x1A: 0x4000000,
}  # fmt: skip


class StoredNote(NamedTuple):
    """One note, on the move with this number in the stored order."""

    move: int
    kind: int
    data: bytes


def read_notes(file: ReadableFile, offset: int) -> tuple[list[StoredNote], bool]:
    """Return the notes of the record at this offset, and whether they are all of them."""
    size = int.from_bytes(file.read(offset, offset + _RECORD_HEADER_BYTES)[10:])
    data = file.read(offset, offset + min(size, limits.GAME_BYTES))
    notes = []
    at = _RECORD_HEADER_BYTES
    while at + _NOTE_HEADER_BYTES <= len(data):
        end = at + int.from_bytes(data[at + 4 : at + _NOTE_HEADER_BYTES])
        if not at + _NOTE_HEADER_BYTES <= end <= len(data):
            break
        move = int.from_bytes(data[at : at + 3], signed=True)
        notes.append(StoredNote(move, data[at + 3], data[at + _NOTE_HEADER_BYTES : end]))
        at = end
    return notes, at == size


def comment_of(note: StoredNote, decode: Decode, move: chess.Move | None = None) -> str | None:
    """Return a note as a comment, or None if it cannot be one. `move` is the one that it is on."""
    data = note.data
    match note.kind:
        case NoteKind.TEXT_AFTER | NoteKind.TEXT_BEFORE:
            return decode(data[2:])  # after its language
        case NoteKind.SQUARES:
            return _shapes("csl", data, 2)
        case NoteKind.ARROWS:
            return _shapes("cal", data, 3)
        case NoteKind.TIME_TAKEN if len(data) >= 3:
            return f"[%emt {data[0]}:{data[1]:02}:{data[2]:02}]"
        case NoteKind.TRAINING:
            return _training(data, decode, move)
        case NoteKind.QUOTED_GAME:
            return " - ".join(name.replace(",", ", ").strip(", ") for name in _counted_texts(data[6:], decode, 1))
        case NoteKind.CRITICAL_POSITION if data in _CRITICAL:
            return tr_in(content_language(), _CRITICAL[data])
        case NoteKind.WEB_LINK:
            return " ".join(reversed(_counted_texts(data[2:], decode, 0)))
        case NoteKind.EVALUATION if len(data) == 6:
            return _evaluation(*struct.unpack("<hhh", data))
        case NoteKind.MEDALS:
            return medals_command(int.from_bytes(data[:4]))
        case NoteKind.EVALUATIONS:
            return _profile(data[2 : 2 + 4 * int.from_bytes(data[:2])])
    return None


def medals_command(medals: int) -> str:
    """Return the command for a set of medals, or "" if it is empty."""
    return f"[%mdl {medals}]" if medals else ""


def _shapes(command: str, data: bytes, size: int) -> str:
    """Return squares or arrows. Each is a colour and its squares, which here are counted from 1."""
    items = (data[at : at + size] for at in range(0, len(data) - size + 1, size))
    shapes = [
        _COLOURS.get(colour, _OTHER_COLOUR) + "".join(chess.SQUARE_NAMES[SQUARES[square - 1]] for square in squares)
        for colour, *squares in items
        if all(1 <= square <= 64 for square in squares)
    ]
    return f"[%{command} {','.join(shapes)}]" if shapes else ""


def _counted_texts(data: bytes, decode: Decode, gap: int) -> list[str]:
    """Return those of two texts that are not empty. Each follows its length, and has `gap` bytes after it."""
    texts = []
    for _ in range(2):
        end = 1 + int.from_bytes(data[:1])
        texts.append(decode(data[1:end]))
        data = data[end + gap :]
    return list(filter(None, texts))


def count_hints(note: StoredNote) -> int:
    """Return how many texts a training question has besides the question. Each follows its own length."""
    if note.kind != NoteKind.TRAINING:
        return 0
    texts = 0
    for words in _WORDS.finditer(note.data, _QUESTION_STARTS.start):
        lengths = (int.from_bytes(note.data[words.start() - size : words.start()], "little") for size in (2, 4))
        texts += any(0 < length <= len(words[0]) for length in lengths)
    return max(0, texts - bool(_question(note.data)))


def _question(data: bytes) -> bytes:
    """Return the words of a training question, or none.

    Only the start of its layout is published, so the question is the first text there that follows its own length.
    """
    sized = ((at + size, int.from_bytes(data[at : at + size], "little")) for at in _QUESTION_STARTS for size in (2, 4))
    texts = (data[start : start + length] for start, length in sized if start + length <= len(data))
    return next(filter(_WORDS.fullmatch, texts), b"")


def _training(data: bytes, decode: Decode, move: chess.Move | None) -> str:
    """Return a training question, whose answer is the move that it is on."""
    question = decode(_question(data)) or tr_in(content_language(), "Find the next move.")
    question = " ".join(question.translate(_OUTSIDE_A_COMMAND).split())
    points = int.from_bytes(data[9:11], "little")
    return f'[%tqu "En","{question}","","","{move.uci() if move else ""}","",{points}]'


def _evaluation(value: int, kind: int, depth: int) -> str | None:
    score = {_CENTIPAWNS: f"{value / 100:.2f}", _MOVES_TO_MATE: f"#{value}"}.get(kind)
    has_depth = 0 < depth < 256 and depth != abs(value)  # some files repeat the value there
    return score and (f"[%eval {score},{depth}]" if has_depth else f"[%eval {score}]")


def _profile(data: bytes) -> str:
    """Return the evaluations of the start and of each move of the main line."""
    numbers = []
    for kind, _depth, value in struct.iter_unpack(">BBh", data[: len(data) // 4 * 4]):
        if kind == _MOVES_TO_MATE and value:
            numbers.append((_PROFILE_MATE - 2 * abs(value) + 1) * (1 if value > 0 else -1))
        else:
            numbers.append(value if kind == _CENTIPAWNS else _PROFILE_GAP)
    return f"[%evp 0,{len(numbers) - 1},{','.join(map(str, numbers))}]" if numbers else ""


def _clock(data: bytes) -> str:
    minutes, seconds = divmod(int.from_bytes(data[:4]) // 100, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def _time_control(data: bytes) -> str:
    """Return up to three periods as PGN states them, such as 40/5400+30:1800+30."""
    periods = []
    for time, increment, moves in struct.iter_unpack(">IIHx", data[: min(3, len(data) // 11) * 11]):
        if time or increment:
            period = f"{moves}/{time // 100}" if 0 < moves < _REST_OF_THE_GAME else str(time // 100)
            periods.append(f"{period}+{increment // 100}" if increment else period)
    return ":".join(periods)


TAGS_OF_NOTES: dict[int, tuple[str, Callable[[bytes], str]]] = {
    NoteKind.WHITE_CLOCK: ("WhiteClock", _clock),
    NoteKind.BLACK_CLOCK: ("BlackClock", _clock),
    NoteKind.TIME_CONTROL: ("TimeControl", _time_control),
}
