"""The author's notes: their text as comments, and the lines that they quote as variations."""

from __future__ import annotations

import re
from collections.abc import Iterable

import chess

from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, depth_of, line_from
from viewer.reading.moves.search import search
from viewer.reading.options import Budget
from viewer.reading.prose.page import Page
from viewer.reading.prose.run import Run

_COLUMN_HEADS = re.compile(r"(?im)^[ \t]*white\.?[ \t]+black\.?[ \t]*$")


def note_between(page: Page, start: int, end: int) -> str:
    """The words and the footnotes between two places, as paragraphs."""
    texts = (_COLUMN_HEADS.sub("", page.text[start:end]), *(note.text for note in page.footnotes_between(start, end)))
    paragraphs: list[str] = []
    for index, text in enumerate(texts):
        for place, part in enumerate(re.split(r"\n[ \t]*+\n", text)):
            words = " ".join(re.sub(r"(?<=\w-)\n[ \t]*", "", part).replace("_", "").split()).lstrip(".,;| ")
            if not any(character.isalpha() for character in words):
                continue
            if paragraphs and place and not index and words[0].islower():  # a page break or a diagram cut the sentence
                paragraphs[-1] += " " + words
            else:
                paragraphs.append(words)
    return "\n\n".join(paragraphs)


def add_variations(game: Game, notes: Iterable[Iterable[Run]]) -> None:
    """Add each run that is legal, and certain, from the place that its numbers give. The runs come note by note."""
    cursor, main = Cursor(game), [game.root, *line_from(game.root)]
    for note in notes:
        latest: list[Node] = []  # a run may go on with the line before it, or branch from that
        for run in note:
            depth, patterns = run.first_ply - cursor.first_ply, [move.pattern for move in run.moves]
            within = [node for node in latest if depth_of(node) == depth]
            for parent in (*within, *main[depth : depth + 1]) if depth >= 0 and len(main) > 1 else ():
                reading = search(cursor.at(parent).copy(), patterns, Budget(2000), marks_checks=True)
                if len(reading.moves) == len(patterns):
                    certain = reading.moves[: min(reading.open_choices, default=len(patterns))]
                    earlier = [node for node in latest if depth_of(node) <= depth] if parent in within else []
                    latest = earlier + _graft(parent, certain, main[-1])
                    break


def _graft(parent: Node, moves: list[chess.Move], last: Node) -> list[Node]:
    line = []
    for move in moves:
        if parent is last and last.parent:  # what might have followed is no part of the game
            twins = (twin for twin in last.parent.children[1:] if twin.move == last.move)
            parent = next(twins, None) or Node(last.parent, last.move)
        parent = next((child for child in parent.children if child.move == move), None) or Node(parent, move)
        line.append(parent)
    return line
