"""Turns the rows of the main line into paragraphs, as a book prints them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from viewer.game.record import Node
from viewer.writing.rows import MoveRow, NotePart, NoteRow, PartKind

_LONGEST_PARAGRAPH = 120  # moves; it bounds the text that one step lays out and paints


def as_paragraphs(
    items: Iterable[MoveRow | NoteRow | Node], ends_with: Callable[[Node], bool]
) -> Iterator[NoteRow | Node]:
    """Yield the main line in paragraphs, which end at a comment, a variation, or a move that `ends_with` names."""
    parts: list[NotePart] = []
    for item in items:
        if isinstance(item, MoveRow):
            parts += _moves_of(item, starts_paragraph=not parts)
            is_ended = any(ends_with(node) for node in (item.white, item.black) if node)
            if len(parts) < _LONGEST_PARAGRAPH and not is_ended:
                continue
        elif isinstance(item, NoteRow):
            parts += item.parts
        if parts:
            yield NoteRow(0, parts)
            parts = []
        if isinstance(item, Node):
            yield item
    if parts:
        yield NoteRow(0, parts)


def _moves_of(row: MoveRow, starts_paragraph: bool) -> list[NotePart]:
    """Return a row's moves as parts of a paragraph."""
    parts = [NotePart(PartKind.NUMBERED_MOVE, row.white)] if row.white else []
    if row.black:
        is_numbered = starts_paragraph and not row.white
        parts.append(NotePart(PartKind.NUMBERED_MOVE if is_numbered else PartKind.MOVE, row.black))
    return parts
