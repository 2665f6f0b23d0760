"""Lays a game out as a score sheet: rows of main-line moves, with notes and variations between them.

The move table, the HTML page and the printed page all show these rows.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from string import ascii_lowercase
from typing import NamedTuple

from viewer.game.comments import prose
from viewer.game.record import Node, alternatives_of, comments_by_place, line_from
from viewer.notation.commentary.mark_words import marks_text
from viewer.notation.core.marks import DRAW_OFFER
from viewer.writing.style import Speller


class PartKind(Enum):
    """What one part of a row of notes is."""

    MOVE = auto()
    NUMBERED_MOVE = auto()
    COMMENT = auto()
    QUOTED_MOVE = auto()  # within a comment
    UNREAD = auto()


class NotePart(NamedTuple):
    """One move or one stretch of text in a row of notes."""

    kind: PartKind
    node: Node
    text: str = ""  # a move is spelt only when it is shown
    joins: bool = False  # the part before, with no space between

    @property
    def is_move(self) -> bool:
        return self.kind in (PartKind.MOVE, PartKind.NUMBERED_MOVE)

    def spelt(self, speller: Speller) -> str:
        """Return the part's text, or its move as this speller writes it."""
        if self.kind is PartKind.QUOTED_MOVE:
            return speller.move(self.node)
        if not self.is_move:
            return self.text
        number = speller.number(self.node) + "\xa0" if self.kind is PartKind.NUMBERED_MOVE else ""
        return number + move_text(speller, self.node)


class MoveRow(NamedTuple):
    """A row of the main line: a move number, with White's move, Black's, or both."""

    number: int
    white: Node | None
    black: Node | None


class NoteRow(NamedTuple):
    """A row between the main line's moves: a comment, or a variation up to its next fork."""

    depth: int  # 0 for a comment on the main line, else how deep the variation is
    parts: list[NotePart]
    first: Node | None = None  # of the variation that it begins

    @property
    def label(self) -> str:
        """Return the label of the row's variation, or nothing if it has none."""
        return variation_label(self.first) if self.first else ""


def variation_label(first: Node) -> str:
    """Return "a)", "b)" and so on for a variation, if its move has several, and else ""."""
    siblings = first.parent.children[1:] if first.parent else []
    if len(siblings) < 2 or first not in siblings:
        return ""
    rounds, letter = divmod(siblings.index(first), len(ascii_lowercase))
    return f"{ascii_lowercase[letter]}{rounds + 1 if rounds else ''})"


def move_text(speller: Speller, node: Node) -> str:
    """Return a move with its marks and any draw offer."""
    return " ".join(filter(None, (speller.marked(node), speller.offer(node))))


def _comment_parts(node: Node, comments: tuple[str, ...]) -> list[NotePart]:
    """Return the comments' prose as one part, or no part if there is none."""
    text = prose(comment for comment in comments if comment != DRAW_OFFER) if comments else ""
    return [NotePart(PartKind.COMMENT, node, text)] if text else []


def _notes(node: Node) -> list[NotePart]:
    """Return the parts for the comments and unread text after a move."""
    comments = comments_by_place(node)[0]
    if node.nags and not node.parent:  # the marks of the start have no move to follow
        comments = (marks_text(node.nags), *comments)
    return _comment_parts(node, comments) + [NotePart(PartKind.UNREAD, node, kept) for kept in node.unread]


def _variations(node: Node, depth: int) -> Iterator[NoteRow | Node]:
    """Yield the first move of each alternative to a move, and the comments that stand after them."""
    comments = comments_by_place(node)
    for place, first in enumerate(alternatives_of(node), 1):
        yield first
        for part in _comment_parts(node, comments.get(place, ())):
            yield NoteRow(depth, [part])


def score_rows(root: Node, speller: Speller) -> Iterator[MoveRow | NoteRow]:
    """Yield all rows of the game after `root`, each variation below the move that it replaces."""
    lines = [main_line_rows(root, speller)]
    while lines:
        item = next(lines[-1], None)
        if item is None:
            lines.pop()
        elif isinstance(item, Node):
            lines.append(variation_rows(item, len(lines), speller))
        else:
            yield item


def _notes_before(node: Node) -> list[NotePart]:
    """Return the part for the comments before a move, if it has any."""
    text = prose(node.comments_before) if node.comments_before else ""
    return [NotePart(PartKind.COMMENT, node, text)] if text else []


def main_line_rows(root: Node, speller: Speller) -> Iterator[MoveRow | NoteRow | Node]:
    """Yield the rows of the main line, and in the place of each variation its first move."""
    yield from (NoteRow(0, [part]) for part in _notes(root))
    waiting = None
    for node in line_from(root):
        ply = speller.cursor.ply(node)
        notes = _notes(node)
        alternatives = alternatives_of(node)
        before = _notes_before(node)
        if before:
            yield from filter(None, (waiting, NoteRow(0, before)))
            waiting = None
        number = ply // 2 + 1
        row = MoveRow(number, waiting.white if waiting else None, node) if ply % 2 else MoveRow(number, node, None)
        waiting = row if ply % 2 == 0 and not (notes or alternatives or node.candidates or node.problems) else None
        if not waiting:
            yield row
            yield from (NoteRow(0, [part]) for part in notes)
            yield from _variations(node, 0)
    if waiting:
        yield waiting


def variation_rows(first: Node, depth: int, speller: Speller) -> Iterator[MoveRow | NoteRow | Node]:
    """Yield the rows of the variation that starts with `first`, and in the place of each inner one its first move."""
    parts: list[NotePart] = []
    opens: Node | None = first
    for node in (first, *line_from(first)):
        parts += _notes_before(node)
        numbered = speller.is_whites(node) or not parts or not parts[-1].is_move
        parts += [NotePart(PartKind.NUMBERED_MOVE if numbered else PartKind.MOVE, node), *_notes(node)]
        if alternatives_of(node):
            yield NoteRow(depth, parts, opens)
            yield from _variations(node, depth)
            parts, opens = [], None
    if parts:
        yield NoteRow(depth, parts, opens)
