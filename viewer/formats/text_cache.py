"""Keeps a document's `Text` for its next opening: a line of JSON, and then the pictures."""

import json
import zlib
from typing import Any

from viewer import __version__
from viewer.base.cache import cached, keep
from viewer.formats.text import Block, BlockKind, Heading, Origin, Picture, RivalLetter, Text, WrittenCell

_LAYOUT = 3  # raise it when a document would come out otherwise


def _name(identity: str, recogniser: str) -> str:
    """Return the name of a document's entry in the cache."""
    return f"{identity}-{__version__}-{_LAYOUT}{recogniser}.text"


def keep_text(text: Text, recogniser: str = "") -> None:
    """Store the text, unless it has faults: the machine may only have been busy, or have lacked a recogniser."""
    if text.faults:
        return
    fields = text._asdict() | {
        "blocks": [(*block[:2], block.kind.name, *block[3:]) for block in text.blocks],
        "pictures": [(picture.start, picture.end, len(picture.data), picture.kind) for picture in text.pictures],
    }
    data = b"".join([json.dumps(fields).encode(), b"\n", *(picture.data for picture in text.pictures)])
    keep(_name(text.identity, recogniser), zlib.compress(data, 1))


def cached_text(identity: str, recogniser: str = "") -> Text | None:
    """Return the stored text of a document; that of a scan is stored for the recogniser that was there."""
    try:
        line, _, data = zlib.decompress(cached(_name(identity, recogniser))).partition(b"\n")  # which checks it too
    except zlib.error:
        return None
    fields = json.loads(line)
    pictures = []
    done = 0
    for start, end, length, kind in fields["pictures"]:
        pictures.append(Picture(start, end, data[done : done + length], kind))
        done += length
    return Text(**fields)._replace(
        **{name: list(map(tuple, fields[name])) for name in ("bold", "italic", "markup")},  # type: ignore[arg-type]
        blocks=[Block(start, end, BlockKind[kind], *rest) for start, end, kind, *rest in fields["blocks"]],
        pictures=pictures,
        origins=[(start, _origin(*origin)) for start, origin in fields["origins"]],
        contents=list(map(Heading._make, fields["contents"])),
    )


def _origin(part: str, line: int, page: int, box: Any, turns: int, rivals: list[Any], cell: Any) -> Origin:
    return Origin(
        part, line, page, tuple(box), turns, tuple(map(RivalLetter._make, rivals)), cell and WrittenCell(*cell)
    )
