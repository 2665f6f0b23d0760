"""Has an engine judge every move of a game's main line."""

from __future__ import annotations

from collections.abc import Generator
from itertools import pairwise

import chess

from viewer.analysis.chances import winning_chances
from viewer.analysis.engine import Engine, EngineLine, can_analyse
from viewer.game.changes import Change, Edit
from viewer.game.comments import Evaluation, without_command
from viewer.game.record import Game, Node, line_from
from viewer.notation.core.marks import MOVE_MARKS

SECONDS_A_POSITION = 0.25
_DEPTH = 18
_MARKS = ((0.3, 4), (0.2, 2), (0.1, 6))  # winning chances lost: ??, ? and ?!
_BETTER_LINE_PLIES = 6


def review(
    command: str, game: Game, seconds: float = SECONDS_A_POSITION
) -> Generator[float, None, list[EngineLine | None]]:
    """Yield progress, and return the best line at the start and after each move. Raises EngineFailure."""
    board, moves, verdicts = game.board(), game.moves(), list[EngineLine | None]()
    with Engine(command) as engine:
        yield from (0.0 for _ in engine.start())
        for move in (*moves, None):
            best = _verdict_of_rules(board)
            for lines in engine.analyse(board, seconds, depth=_DEPTH) if can_analyse(board) else ():
                best = lines[0] if lines else best
                yield len(verdicts) / (len(moves) + 1)
            verdicts.append(best)
            if move is not None:
                board.push(move)
    return verdicts


def _verdict_of_rules(board: chess.Board) -> EngineLine | None:
    if board.is_checkmate():
        return EngineLine(Evaluation.checkmated(board.turn), [], 0)
    return EngineLine(Evaluation(0), [], 0) if board.is_stalemate() else None


def with_review(verdicts: list[EngineLine | None]) -> Edit:
    """Add evaluations, and for each mistake a mark and the better line. The author's own marks stay."""

    def edit(change: Change, shown: Node) -> Node:
        game = change.game
        change.touch(game.root)
        white_moves = game.board().turn
        for node, (before, after) in zip(list(line_from(game.root)), pairwise(verdicts), strict=True):
            change.touch(node)
            if after:
                node.comments = (
                    f"[%eval {str(after.evaluation).removeprefix('+')}]",
                    *without_command(node.comments, "eval"),
                )
            if before and after and before.moves and before.moves[0] != node.move and node.move:
                white_lost = winning_chances(before.evaluation) - winning_chances(after.evaluation)
                lost = white_lost if white_moves else -white_lost
                if mark := next((nag for least, nag in _MARKS if lost >= least), None):
                    _mark(node, mark, before.moves[:_BETTER_LINE_PLIES])
            white_moves = not white_moves
        return shown

    return edit


def _mark(node: Node, mark: int, better: list[chess.Move]) -> None:
    if not any(nag in MOVE_MARKS for nag in node.nags):
        node.nags = (mark, *node.nags)
    parent = node.parent
    if parent and all(other.move != better[0] for other in parent.children):
        for move in better:
            parent = Node(parent, move)
