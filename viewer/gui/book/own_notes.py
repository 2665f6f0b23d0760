"""Finds what the user has written in a book's games, as against the book's own words, which are comments too."""

from __future__ import annotations

from difflib import SequenceMatcher

from viewer.game.comments import prose
from viewer.game.record import Node
from viewer.library.contents import Contents
from viewer.reading.prose.book import Book


def own_notes(book: Book, contents: Contents) -> dict[int, str]:
    """Return the user's notes, by the offset of the printed move that each belongs to.

    A note on a move that the book does not print stands at the last move before it that it does.
    """
    notes: dict[int, list[str]] = {}
    for id, game in contents.edited.items():
        position = contents.stored_ids.place_of(id)
        if position is None:
            continue
        printed_game = contents.stored.game(position)  # the edited game itself, unless that was recovered
        if printed_game not in book.first_moves:
            continue
        pending: list[tuple[Node, Node | None, int]] = [(game.root, printed_game.root, book.first_moves[printed_game])]
        while pending:
            node, printed, offset = pending.pop()
            mention = book.mention_of(printed) if printed else None
            offset = mention.start if mention else offset
            printed_words = prose(book.printed_comments.get(printed, ())) if printed else ""
            note = _added_words(printed_words, prose([*node.comments_before, *node.comments]))
            if note:
                notes.setdefault(offset, []).append(note)
            printed_children = {child.move: child for child in printed.children} if printed else {}
            for child in node.children:
                counterpart = child if node is printed else printed_children.get(child.move)
                pending.append((child, counterpart, offset))
    return {offset: " ".join(parts) for offset, parts in notes.items()}


def _added_words(old: str, new: str) -> str:
    """Return the words of `new` that are not in `old`."""
    if old == new:
        return ""
    words = new.split()
    changes = SequenceMatcher(None, old.split(), words).get_opcodes()
    added = (words[start:end] for kind, _, _, start, end in changes if kind in ("insert", "replace"))
    return " … ".join(" ".join(run) for run in added)
