"""Comments with the moves that they mention in the reader's notation."""

import re

from viewer.game.record import Game, Node, walk
from viewer.notation.algebraic.scanner import CHESSBASE_LETTERS
from viewer.reading.prose.comments import quotes_in
from viewer.writing.style import Speller, Style

_FONT_LETTER = re.compile(f"[{''.join(CHESSBASE_LETTERS)}](?=[a-h]?[1-8]?x?[a-h][1-8])")


def with_figurines(text: str) -> str:
    """Return the text with Unicode figurines for the letters of ChessBase's font."""
    return text if text.isascii() else _FONT_LETTER.sub(lambda found: CHESSBASE_LETTERS[found[0]], text)


def stretches_of(comment: str, game: Game, anchor: Node, speller: Speller) -> list[str | Node]:
    """Return a comment cut into its words and, between them, each move that can be placed."""
    stretches, done = list[str | Node](), 0
    for quote in quotes_in(comment, game, anchor, speller.cursor):
        stretches += [with_figurines(comment[done : quote.start]), quote.node]
        done = quote.end
    return list(filter(None, [*stretches, with_figurines(comment[done:])]))


def with_translated_notes(game: Game, style: Style) -> Game:
    """Return a copy of the game in whose comments the moves are written in this style."""
    game = game.copy()
    speller = Speller(game, style.in_a_sentence)

    def translated(comments: tuple[str, ...], anchor: Node) -> tuple[str, ...]:
        """Return the comments with their moves rewritten in the chosen notation."""
        return tuple(
            "".join(
                each if isinstance(each, str) else speller.move(each)
                for each in stretches_of(text, game, anchor, speller)
            )
            for text in comments
        )

    for node in walk(game.root):
        node.comments, node.comments_before = translated(node.comments, node), translated(node.comments_before, node)
        node.comment_places = tuple((translated((text,), node)[0], place) for text, place in node.comment_places)
    return game
