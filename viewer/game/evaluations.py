"""The evaluations that a game carries: each move's own `%eval`, and ChessBase's `%evp` for the whole main line."""

from __future__ import annotations

from collections.abc import Mapping

import chess

from viewer.game.changes import Change
from viewer.game.comments import Evaluation, evaluation, evaluations_by_ply, with_evaluation, without_command
from viewer.game.record import Game, Node, line_from

Profile = Mapping[Node, Evaluation]


def profile_of(game: Game) -> Profile:
    """Return the values of the game's `%evp`, by the moves that they follow."""
    first_moves = game.root.children[:1]
    comments = (*game.root.comments, *(text for node in first_moves for text in node.comments_before))
    values = evaluations_by_ply(comments)
    nodes = (game.root, *line_from(game.root)) if values else ()
    return {node: values[ply] for ply, node in enumerate(nodes) if ply in values}


def evaluation_after(node: Node, mover: chess.Color, profile: Profile) -> Evaluation | None:
    """Return the evaluation of the position that `mover` has reached with this move."""
    value = (evaluation(node.comments) if node.comments else None) or profile.get(node)
    if value and value.mate == 0:  # programs disagree about its sign, but only the mover can have mated
        return None if node.children else Evaluation.checkmated(not mover)
    return value


def main_line_evaluations(game: Game) -> list[Evaluation | None]:
    """Return the evaluation at the start and after each move."""
    profile = profile_of(game)
    first_mover = game.board().turn
    return [
        evaluation_after(node, first_mover if node.depth % 2 else not first_mover, profile)
        for node in (game.root, *line_from(game.root))
    ]


def spread_profile(change: Change) -> None:
    """Give each move its value of `%evp` as its own, since that list fits only the main line as it is now."""
    root = change.game.root
    profile = profile_of(change.game)
    if not profile:
        return
    for node, value in profile.items():
        if not evaluation(node.comments):
            change.touch(node).comments = with_evaluation(node.comments, value)
    change.touch(root).comments = without_command(root.comments, "evp")
    for first in root.children[:1]:
        change.touch(first).comments_before = without_command(first.comments_before, "evp")
