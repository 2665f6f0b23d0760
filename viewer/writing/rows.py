"""Lays a game out as a score sheet: rows of main-line moves, with notes and variations between them.

The move table, the HTML page and the printed page all show these rows.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from viewer.game.comments import prose
from viewer.game.provenance import problems_at
from viewer.game.record import Node
from viewer.notation.core.marks import DRAW_OFFER
from viewer.writing.order import Bracket, in_written_order
from viewer.writing.style import Speller


class Kind(Enum):
    MOVE = auto()
    NUMBERED_MOVE = auto()
    COMMENT = auto()
    UNREAD = auto()


class Part(NamedTuple):
    kind: Kind
    node: Node
    text: str = ""  # a move is spelt only when it is shown

    def spelt(self, speller: Speller) -> str:
        if self.kind not in (Kind.MOVE, Kind.NUMBERED_MOVE):
            return self.text
        number = speller.number(self.node) + "\xa0" if self.kind is Kind.NUMBERED_MOVE else ""
        return number + move_text(speller, self.node)


class MoveRow(NamedTuple):
    number: int
    white: Node | None
    black: Node | None


class NoteRow(NamedTuple):
    depth: int  # 0 for a comment on the main line, else how deep the variation is
    parts: list[Part]


def move_text(speller: Speller, node: Node) -> str:
    return " ".join(filter(None, (speller.marked(node), speller.offer(node))))


def _notes(node: Node) -> list[Part]:
    text = prose(comment for comment in node.comments if comment != DRAW_OFFER) if node.comments else ""
    return [Part(Kind.COMMENT, node, text)] * bool(text) + [Part(Kind.UNREAD, node, kept) for kept in node.unread]


def score_rows(root: Node, speller: Speller) -> Iterator[MoveRow | NoteRow]:
    yield from (NoteRow(0, [part]) for part in _notes(root))
    depth, parts, waiting = 0, list[Part](), None
    for item in in_written_order(root):
        if isinstance(item, Bracket):
            if waiting:
                yield waiting
            if parts:
                yield NoteRow(depth, parts)
            depth, parts, waiting = depth + (1 if item is Bracket.OPEN else -1), [], None
            continue
        before = (
            [Part(Kind.COMMENT, item, text)] if item.comments_before and (text := prose(item.comments_before)) else []
        )
        ply, notes = speller.cursor.ply(item), _notes(item)
        if depth:
            parts += before
            numbered = ply % 2 == 0 or not parts or parts[-1].kind not in (Kind.MOVE, Kind.NUMBERED_MOVE)
            parts += [Part(Kind.NUMBERED_MOVE if numbered else Kind.MOVE, item), *notes]
            continue
        if before:
            yield from filter(None, (waiting, NoteRow(0, before)))
            waiting = None
        row = (
            MoveRow(ply // 2 + 1, waiting.white if waiting else None, item)
            if ply % 2
            else MoveRow(ply // 2 + 1, item, None)
        )
        waiting = row if ply % 2 == 0 and not (notes or item.candidates or problems_at(item)) else None
        if not waiting:
            yield row
            yield from (NoteRow(0, [part]) for part in notes)
    if waiting:
        yield waiting
