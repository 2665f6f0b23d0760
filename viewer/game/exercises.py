"""Finds the positions of a game that make exercises, and the side that is to solve them."""

from __future__ import annotations

from enum import Enum

import chess

from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, known_tag, line_from, walk
from viewer.notation.core.marks import DIAGRAM_IN_A_COMMENT, DIAGRAM_MARKS, PRAISE_MARKS

_FINAL_PLIES = 3
KIND_TAG = "Exercise"  # names the kind of an exercise that was copied out of its game


class ExerciseKind(Enum):
    """What the user is asked to find. The values are stored with the user's progress."""

    MOVE = "move"  # the move of a game
    BETTER = "better"  # any good move, in the place of a bad one that was played
    LINE = "line"  # every move of a puzzle, or of one line of a repertoire


def position_key(board: chess.Board) -> str:
    """Return the text under which progress in this position is stored, whichever game or move number it has."""
    return board.epd() if type(board) is chess.Board else f"{board.epd()} {board.uci_variant}"


def asks_for_a_diagram(node: Node) -> bool:
    """Return whether the annotator wants a diagram after this move."""
    return bool(DIAGRAM_MARKS.intersection(node.nags)) or any(DIAGRAM_IN_A_COMMENT in text for text in node.comments)


def is_a_puzzle(game: Game) -> bool:
    """Return whether the game starts from a position of its own, and not merely from shuffled pieces."""
    return bool(known_tag(game, "FEN")) and game.board().occupied != chess.Board().occupied


def stated_orientation(game: Game) -> chess.Color | None:
    """Return the side that the Orientation tag puts at the bottom, or None if it names none."""
    return {"white": chess.WHITE, "black": chess.BLACK}.get(game.tags.get("Orientation", "").lower())


def solver_of(game: Game) -> chess.Color:
    """Return the side that solves: the one that the Orientation tag names, a puzzle's first mover, or the winner."""
    side = stated_orientation(game)
    if side is not None:
        return side
    return game.board().turn if is_a_puzzle(game) else game.tags.get("Result") != "0-1"


def faces_black(game: Game) -> bool:
    """Return whether the game's diagrams have Black at the bottom."""
    return (is_a_puzzle(game) or "Orientation" in game.tags) and solver_of(game) == chess.BLACK


def exercises_in(game: Game) -> list[Node]:
    """Return the positions to be solved: a puzzle's start and the marked ones, or else those before a fine move or a
    mate.
    """
    line = [game.root, *line_from(game.root)]
    found = [node for node in walk(game.root) if node.children and asks_for_a_diagram(node)]
    if is_a_puzzle(game):
        start = line[:1] if game.board().turn == solver_of(game) else line[1:2]
        return [node for node in dict.fromkeys([*start, *found]) if node.children]
    found = found or [node for node in line[:-1] if PRAISE_MARKS.intersection(node.children[0].nags)]
    if found:
        return found
    ends_in_mate = len(line) > _FINAL_PLIES and Cursor(game).at(line[-1]).board.is_checkmate()
    return [line[-1 - _FINAL_PLIES]] if ends_in_mate else []
