"""The one boundary finder: says where the games of a PGN stream start, for the index, the reader and the saver."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from viewer.base import limits
from viewer.base.messages import MessageError
from viewer.reading.faults import TextFault
from viewer.reading.pgn.syntax import COMMENT, LOOKAHEAD, OPENING, TAG_REST, TAG_START, UNCLOSED_COMMENT

BLOCK_BYTES = 1 << 19  # small enough to stay in the processor's cache while it is scanned
SHORTCUT_FROM = 1 << 20  # a shorter file is scanned in full before the shortcut has loaded
_SPACE = r"(?:[\s>]++|\xef\xbb\xbf|\xc2?\xa0)"
_ASIDE = r"(?:\[[ \t]*\]|[;%][^\r\n]*+|\{[^{}\[]*+\})"
# A header ends where its first tag comes again: that is the next game, and this one has no moves.
_HEADER = (
    rf"(?=\[[ \t]*(\w*+))\[{TAG_REST}"
    rf"(?>(?>{_SPACE}|{_ASIDE})*+\[(?![ \t]*\1[ \t]*(?:\"|[^\x00-\x7f]))(?=[ \t]*[A-Za-z0-9_]){TAG_REST})*+"
    rf"(?>{_SPACE}|{_ASIDE})*+"
)
_BODY = (
    rf"(?>[^{{\[;%\r\n]++|[\r\n](?![ \t>]*+{OPENING})|{COMMENT}|{UNCLOSED_COMMENT}|;[^\r\n]*+"
    rf"|(?<![^\r\n\xbf])%[^\r\n]*+|%"
    rf"|(?!{TAG_START})\[)*+"
)
_header = re.compile(_HEADER.encode()).match
_body = re.compile(_BODY.encode()).match
_is_tag = re.compile(TAG_START.encode()).match
_has_opening = re.compile(rf"(?:^|[\r\n])[ \t>]*(?:{OPENING}|[a-h][34][ ,]+[a-hN])".encode()).search
_ends_in_result = re.compile(rb"(?:[012\xbd](?:-|\xe2\x80\x93|\x96)(?:[01]|1/2|\xc2?\xbd)|\*)\s*$").search
# Tag lines from an Event to an empty line are one header, even if a stray sign among them would end `_header`.
# bulk_boundaries.py asks the same of many games at once.
_usual_header = re.compile(
    rb'\[Event "[^\n]*+\n(?>\[(?!%|Event(?![A-Za-z]))[^\n]*+\n)++(?:(?<="\]\n)|(?<="\]\r\n))\r?\n(?=\d)'
).match


_REMARK_BYTES = 1 << 14  # above a game's tags
_remarks_above_tags = re.compile(rf"(?>[;%][^\r\n]*+\s*+)++(?={TAG_START})".encode()).match
_has_remark_line = re.compile(rb"[\r\n][;%]").search


class GameTooLarge(MessageError):
    """One game of a file is past the limit. Its line is 0 where lines are not counted."""

    def __init__(self, offset: int, line: int) -> None:
        fault = TextFault.GAME_TOO_LARGE_AT_LINE if line else TextFault.GAME_TOO_LARGE_AT_BYTE
        super().__init__(fault(place=line or offset, megabytes=limits.GAME_BYTES >> 20))


class GameBatch(NamedTuple):
    """Whole games: game i is `data[starts[i]:starts[i + 1]]`, and the last entry of `starts` is their end."""

    offset: int
    line: int
    column: int
    data: bytes
    starts: list[int]


def _line_ends(data: bytes, start: int, end: int) -> int:
    """Count the line ends of any kind between two offsets."""
    feeds = data.count(b"\n", start, end)
    if data.find(b"\r", start, end) < 0:
        return feeds
    return feeds + data.count(b"\r", start, end) - data.count(b"\r\n", start, end + 1)


def place_after(data: bytes, start: int, end: int, line: int, column: int) -> tuple[int, int]:
    """Return the line and column of `end`, given those of `start`."""
    lines = _line_ends(data, start, end)
    if lines:
        start = max(data.rfind(b"\n", start, end), data.rfind(b"\r", start, end)) + 1
        column = 1
    return line + lines, column + len(data[start:end].decode("utf-8-sig", "replace"))


def find_games(read: Callable[[int], bytes], count_lines: bool = True) -> Iterator[GameBatch]:
    """Cut a stream into games. Every byte belongs to one; text above the first game belongs to it.

    Counting lines is a fifth of the work; without it, every block's line is 0.
    """
    data = b""
    offset = 0
    line = 1 if count_lines else 0
    column = 1
    while True:
        more = read(max(BLOCK_BYTES, len(data) - LOOKAHEAD))
        data += more
        starts = _starts(data, offset, at_end=not more)
        end = starts[-1]
        if len(starts) > 1:
            if starts[1] > limits.GAME_BYTES:
                raise GameTooLarge(offset, line)
            yield GameBatch(offset, line, column, data, starts)
            line, column = place_after(data, 0, end, line, column) if count_lines else (0, 1)
            data = data[end:]
            offset = offset + end
        elif len(data) > limits.GAME_BYTES + LOOKAHEAD:
            raise GameTooLarge(offset, line)
        if not more:
            return


def _starts(data: bytes, offset: int, at_end: bool) -> list[int]:
    """Return where the games in a block start, and last where the final whole one ends."""
    usual_ends = _shortcut(data) if offset >= SHORTCUT_FROM and not at_end else lambda _: []
    # What follows may change the meaning of a brace near the end, so those games wait for the next block.
    certain = len(data) if at_end else len(data) - LOOKAHEAD
    starts = [0, *usual_ends(0)]
    while starts[-1] < certain:
        start = starts[-1]
        end = _end_of_game(data, start)
        if offset == start == 0 and end < len(data) and _is_preface(data[:end]):
            end = _end_of_game(data, end)
        if end > certain:
            break
        starts += [end, *usual_ends(end)]
    return starts


def _shortcut(data: bytes) -> Callable[[int], list[int]]:
    """Return a function that gives the ends of the regularly laid out games from an offset on."""
    from viewer.reading.pgn.bulk_boundaries import UsualGames  # loads NumPy

    return UsualGames(data).ends_from


def _is_preface(data: bytes) -> bool:
    """Tell whether the bytes have neither tags nor a game's opening moves."""
    has_tags = _is_tag(data) or _remarks_above_tags(data)
    return not has_tags and not _has_opening(data.removeprefix(b"\xef\xbb\xbf"))


def _end_of_game(data: bytes, start: int) -> int:
    remarks = _remarks_above_tags(data, start)
    top = remarks.end() if remarks else start
    header = _usual_header(data, top) or (_header(data, top) if _is_tag(data, top) else None)
    position = header.end() if header else start
    while True:
        body = _body(data, position)
        assert body
        position = body.end()
        if position == len(data):
            return position
        if data[position] == ord("["):
            return _start_of_remarks(data, top, position)
        position += 1  # a line that begins like a game; after a result it is one
        if _ends_in_result(data[max(start, position - 40) : position]):
            return position


def _start_of_remarks(data: bytes, start: int, end: int) -> int:
    """Return where the next game begins, whose tags are at `end`: lines with % or ; above them are its own.

    Those right under a game's moves remain that game's, unless they follow its result and touch the next tags.
    """
    start = max(start, end - _REMARK_BYTES)
    if not _has_remark_line(data, start, end):
        return end
    lines = data[start:end].splitlines(keepends=True)
    position = end
    boundary = end
    has_gap = False
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        above = lines[index - 1]
        position -= len(line)
        if not line.strip():
            has_gap = True
        elif line[:1] not in b";%" or b"}" in line:  # it may close a comment that began further up
            break
        elif not above.strip() or (not has_gap and _ends_in_result(above)):
            boundary = position
    return boundary
