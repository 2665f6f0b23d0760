"""The start of a game in Scid's game file: the tags that the index lacks, and a set-up position."""

from __future__ import annotations

from typing import NamedTuple

from viewer.reading.databases.scid.move_codes import HAS_FEN, LONGEST_TAG_NAME, PACKED_DATE

_USUAL_NAMES = b"WhiteCountry BlackCountry Annotator PlyCount EventDate Opening Variation Setup Source SetUp"
_NAME_OF_CODE = dict(enumerate(_USUAL_NAMES.split(), LONGEST_TAG_NAME + 1))


class ScidGameHeader(NamedTuple):
    """A game's own tags, with its FEN among them, and the offset of its moves, which is None if it is cut off."""

    tags: dict[bytes, bytes]
    moves_start: int | None


def spellings_of_tag(tag: bytes) -> list[bytes]:
    """Return the ways in which a game can name this tag: in full, or by a code if it is a usual one."""
    return [tag, *(bytes([code]) for code, name in _NAME_OF_CODE.items() if name == tag)]


def read_game_header(data: bytes) -> ScidGameHeader:
    """Return the header of a game's bytes, with the tags that come before any damage."""
    tags: dict[bytes, bytes] = {}
    at = 0
    try:
        while data[at]:
            code = data[at]
            at += 1
            if code == PACKED_DATE:
                at += 3
                continue
            name = _NAME_OF_CODE.get(code)
            if code <= LONGEST_TAG_NAME:
                name = data[at : at + code]
                at += code
            end = at + 1 + data[at]
            if name and end <= len(data):
                tags[name] = data[at + 1 : end]
            at = end
        at += 2
        if data[at - 1] & HAS_FEN:
            end = data.index(0, at)
            tags |= {b"SetUp": b"1", b"FEN": data[at:end]}
            at = end + 1
    except (IndexError, ValueError):
        return ScidGameHeader(tags, None)
    return ScidGameHeader(tags, at)
