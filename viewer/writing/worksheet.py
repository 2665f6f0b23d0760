"""A game's exercises: a diagram that gives nothing away, and its solution."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.game.comments import prose
from viewer.game.cursor import Cursor
from viewer.game.excerpts import excerpt_of
from viewer.game.exercises import exercises_in, is_a_puzzle
from viewer.game.problems import ReadError
from viewer.game.record import Game, Node, line_from
from viewer.notation.core.marks import DIAGRAM_IN_A_COMMENT
from viewer.writing.blocks import Figure, Paragraph, Role, StyledText, TextStyle
from viewer.writing.game_blocks import GameLayout, to_move
from viewer.writing.page_setup import PageSetup
from viewer.writing.style import Style
from viewer.writing.words import title_of

T = TypeVar("T")
_PLIES_OF_A_SOLUTION, _PLIES_TO_THE_END = 7, 15  # a game that ends so soon is given to its end
_LONGEST_QUESTION = 80  # letters, which fit two lines on A4
_may_name_a_move = re.compile(r"[a-hRBNQKt][1-8]|\d\.|[0O]-[0O]|[KQRBNPt] ?x").search


class WorksheetFault(MessageKind):
    """Why no worksheet can be made."""

    EMPTY = tr_noop(
        "The worksheet would be empty: no game has a position to solve. Mark one with Diagram Here, or a move with !."
    )


def exercises(game: Game, style: Style) -> Iterator[tuple[Figure, list[Paragraph]]]:
    """Yield each exercise of a game as a diagram and the paragraphs of its solution.

    The comment on the position is the question, unless it may give the move away; then it opens the solution.
    """
    cursor, bare = Cursor(game), style._replace(page=PageSetup(diagrams="none"))
    language = style.page_language
    for index, node in enumerate(exercises_in(game)):
        board = cursor.at(node).board.copy(stack=False)
        note = " ".join(prose(node.comments).replace(DIAGRAM_IN_A_COMMENT, "").split())
        question = note if len(note) <= _LONGEST_QUESTION and not _may_name_a_move(note) else ""
        moves = list(line_from(node)) if index == 0 and is_a_puzzle(game) else _first_moves(node)
        part, start = excerpt_of(game, moves, start=board)
        start.comments = () if question or not note else (note,)
        *text, last = (each for each in GameLayout(part, bare).blocks(start, False) if isinstance(each, Paragraph))
        last = last._replace(runs=[*last.runs, StyledText(" …")]) if moves[-1].children else last
        caption = to_move(board, language)
        yield (
            Figure(board, caption, node.move or None, flipped=not board.turn, question=question, language=language),
            [Paragraph([StyledText(title_of(game), TextStyle.FAINT)], Role.OCCASION), *text, last],
        )


def at_least_one(parts: Iterable[T]) -> Iterator[T]:
    """Return the parts of a worksheet that are not empty. Raises ReadError if there is none."""
    rest = filter(None, parts)
    first = next(rest, None)
    if first is None:
        raise ReadError(WorksheetFault.EMPTY())
    return chain([first], rest)


def _first_moves(node: Node) -> list[Node]:
    """Return the moves to show as a solution: a short line whole, or the start of a long one."""
    moves = list(islice(line_from(node), _PLIES_TO_THE_END))
    return moves[:_PLIES_OF_A_SOLUTION] if moves[-1].children else moves
