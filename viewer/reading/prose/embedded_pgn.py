"""Finds PGN within a document, hands it to the PGN reader, and finds its moves again so that they become links."""

from __future__ import annotations

import re
from collections.abc import Iterator

from viewer.formats.markup import blanked
from viewer.formats.text import Span
from viewer.game.record import Game, Node, line_from
from viewer.notation.dialect import Dialect
from viewer.reading.excerpt import Excerpt, MappedText
from viewer.reading.options import Options
from viewer.reading.pgn.game_reader import read_tagged_game
from viewer.reading.pgn.syntax import TAG_START
from viewer.reading.prose.printed_moves import PROSE_WORD, Printed, printed_moves

_TAG = rf"(?=\[[A-Z]\w* +[\"“”]){TAG_START}[^\n]{{0,300}}?[\"“”]\]"  # a whole one, since prose has brackets too
_TAGS = re.compile(rf"(?:{_TAG}\s*)+")
_COMMENT = r"\{[^{}]*+\}"
_STOPS = re.compile(
    rf"{_COMMENT}|(?P<result>(?<![\w/-])(?:1-0|0-1|1/2-1/2|½-½|\*)(?![\w/-]))|(?P<tag>{_TAG})|(?P<gap>\n\n)"
)
_OPENING_LETTERS = 12


def pgn_spans(text: str) -> Iterator[Span]:
    """Yield each game's span: from its tags to its result or, without one, to the next paragraph of words."""
    end = 0
    while tags := _TAGS.search(text, end):
        end = len(text)
        for stop in _STOPS.finditer(text, tags.end()):
            opening = text[stop.end() : stop.end() + _OPENING_LETTERS].lstrip()
            if stop.lastgroup and (not stop["gap"] or _is_prose(opening)):
                end = stop.end() if stop["result"] else stop.start()
                break
        if _is_prose(text[tags.end() : tags.end() + _OPENING_LETTERS]):
            end = tags.end()  # the tags only head a game that is told in prose
        else:
            yield tags.start(), end


def _is_prose(opening: str) -> bool:
    """Return whether a paragraph that opens so is words, and not moves."""
    return opening[:1].isalpha() and bool(PROSE_WORD.search(opening))


def read_embedded(source: Excerpt, span: Span, options: Options) -> tuple[Game, list[tuple[Printed, Node | None]]]:
    """Return the game in a span, and its printed moves with their nodes. Offsets count from the span's start."""
    text = source.text[span[0] : span[1]]
    game = read_tagged_game(MappedText(source, [(text, span[0])]), options)
    movetext = blanked(text, [found.span() for found in re.finditer(f"{_TAG}|{_COMMENT}", text)])
    printed = [move for move in printed_moves(movetext, [Dialect(*game.read_in)]) if move.pattern]
    nodes = list(_as_written(game.root))
    if len(nodes) != len(printed):  # reading stopped somewhere, so only the main line is sure
        printed = list(_outside_brackets(printed, movetext))
        nodes = list(line_from(game.root))
    return game, [(move, nodes[index] if index < len(nodes) else None) for index, move in enumerate(printed)]


def _outside_brackets(moves: list[Printed], movetext: str) -> Iterator[Printed]:
    """Yield the moves of the main line."""
    depth = done = 0
    for move in moves:
        depth += movetext.count("(", done, move.offset) - movetext.count(")", done, move.offset)
        done = move.offset
        if depth <= 0:
            yield move


def _as_written(root: Node) -> Iterator[Node]:
    """Yield a game's moves in the order in which PGN writes them."""
    pending = [(root, False)]  # each with whether it is still to be written itself
    while pending:
        node, is_due = pending.pop()
        if is_due:
            yield node
        if node.children:
            yield node.children[0]
            pending += [(node.children[0], False), *((child, True) for child in reversed(node.children[1:]))]
