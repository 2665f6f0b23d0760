"""What reading found out about a move or a game. The other folders reach it here; the public API does not."""

import chess

from viewer.game.problems import Problem
from viewer.game.record import Game, Node, walk

Spelling = tuple[str, str]  # a notation and a language


# How a move is spelt


def printed_text(node: Node) -> str | None:
    """As the source spelt it, unless that was clean SAN."""
    return node._printed


def set_printed_text(node: Node, text: str) -> None:
    node._printed = text


def known_san(node: Node) -> str | None:
    """Known only where reading gave it for free."""
    return node._san


def spelt_ahead(node: Node) -> str | None:
    """The move in the game's `spelling_ahead`."""
    return node._spelt


def set_spellings(node: Node, san: str | None, ahead: str | None) -> None:
    node._san = san
    if ahead:
        node._spelt = ahead


def spelling_ahead(game: Game) -> Spelling | None:
    """What the moves were spelt in while they were read; see Options.spelt_as."""
    return game._spelt_as


def set_spelling_ahead(game: Game, spelling: Spelling | None) -> None:
    game._spelt_as = spelling


def replace_played_move(node: Node, move: chess.Move) -> None:
    """Nothing that was found out about the old move holds for the new one."""
    node.move, node._san, node._printed, node._spelt = move, None, None, None
    node.candidates = node.candidates if move in node.candidates else ()
    node._repaired, node._problems = False, ()


# What is in doubt


def problems_at(node: Node) -> tuple[Problem, ...]:
    return node._problems


def add_problems(node: Node, *problems: Problem) -> None:
    node._problems += problems


def report(game: Game, node: Node, problem: Problem) -> None:
    game.problems.append(problem)
    add_problems(node, problem)


def gather_problems(game: Game) -> None:
    """List only the problems whose moves are still in the game."""
    game.problems = [problem for node in walk(game.root) for problem in node._problems]


def suggestions_after(node: Node) -> tuple[chess.Move, ...]:
    """What the first unread move might be."""
    return node._suggestions


def suggest_after(node: Node, moves: tuple[chess.Move, ...]) -> None:
    node._suggestions = moves


def settle_doubts(node: Node) -> None:
    node._problems, node._suggestions = (), ()


def is_repaired(node: Node) -> bool:
    return node._repaired


def mark_repaired(node: Node) -> None:
    node._repaired = True


# The game as a whole


def read_in(game: Game) -> Spelling:
    """A notation whose scanner read the game, and the language."""
    return game._dialect


def set_read_in(game: Game, spelling: Spelling) -> None:
    game._dialect = spelling


def repeated_tags(game: Game) -> tuple[tuple[str, str], ...]:
    return game._repeated_tags


def set_repeated_tags(game: Game, tags: tuple[tuple[str, str], ...]) -> None:
    game._repeated_tags = tags


def needs_position(game: Game) -> bool:
    """Whether it is a fragment whose diagram is missing."""
    return game._needs_position


def set_needs_position(game: Game, needed: bool) -> None:
    game._needs_position = needed
