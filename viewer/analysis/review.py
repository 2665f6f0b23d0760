"""Has an engine judge every move of a game's main line."""

from __future__ import annotations

from collections.abc import Generator

import chess

from viewer.analysis.engine import HASH_MB, Engine, EngineLine, can_analyse
from viewer.analysis.judgement import EvaluationChange
from viewer.game.changes import Change, Edit
from viewer.game.comments import Evaluation, evaluation_depth, with_evaluation
from viewer.game.evaluations import evaluation_after
from viewer.game.record import Game, Node, line_from
from viewer.notation.core.marks import MOVE_MARKS

SECONDS_A_POSITION = 0.25
_DEPTH_FOR_A_QUICK_LOOK = 18  # which ends the search early in simple positions
_BETTER_LINE_PLIES = 6


def review(
    command: str, game: Game, seconds: float = SECONDS_A_POSITION, threads: int = 0, hash_mb: int = HASH_MB
) -> Generator[float, None, list[EngineLine | None]]:
    """Review one game with an engine of its own, as `review_with` does."""
    with Engine(command, threads, hash_mb) as engine:
        return (yield from review_with(engine, game, seconds))


def review_with(engine: Engine, game: Game, seconds: float) -> Generator[float, None, list[EngineLine | None]]:
    """Analyse a game's main line, yielding progress, and return the best line at the start and after each move."""
    board = game.board()
    moves = game.moves()
    verdicts: list[EngineLine | None] = []
    depth = _DEPTH_FOR_A_QUICK_LOOK if seconds <= SECONDS_A_POSITION else None
    yield from (0.0 for _ in engine.start())
    engine.begin_game()
    for move in (*moves, None):
        best = _verdict_of_rules(board)
        for lines in engine.analyse(board, seconds, depth=depth) if can_analyse(board) else ():
            best = lines[0] if lines else best
            yield len(verdicts) / (len(moves) + 1)
        verdicts.append(best)
        if move is not None:
            board.push(move)
    return verdicts


def _verdict_of_rules(board: chess.Board) -> EngineLine | None:
    """Return the evaluation of a checkmate or a stalemate, which needs no engine."""
    if board.is_checkmate():
        return EngineLine(Evaluation.checkmated(board.turn), [], 0)
    return EngineLine(Evaluation(0), [], 0) if board.is_stalemate() else None


def with_review(verdicts: list[EngineLine | None]) -> Edit:
    """Return an edit that adds evaluations, and for each mistake a mark and the better line.

    The author's marks and deeper evaluations stay.
    """

    def edit(change: Change, shown: Node) -> Node:
        """Add the evaluations to the main line and mark its faulty moves."""
        game = change.game
        change.touch(game.root)
        white_moves = game.board().turn
        before = verdicts[0]
        for node, verdict in zip(list(line_from(game.root)), verdicts[1:], strict=True):
            change.touch(node)
            after = _evaluate(node, white_moves, verdict) if verdict else None
            fault = before and after and EvaluationChange(node, white_moves, before.evaluation, after.evaluation).fault
            if fault and before and before.moves and before.moves[0] != node.move and node.move:
                _mark(change, node, mover=white_moves, mark=fault.mark, better=before)
            before = after
            white_moves = not white_moves
        return shown

    return edit


def _evaluate(node: Node, mover: chess.Color, verdict: EngineLine) -> EngineLine:
    """Store the engine's value unless the move has one from as deep a search. Return the verdict that holds."""
    own = evaluation_after(node, mover, {})
    depth = evaluation_depth(node.comments)
    if own and depth is not None and depth >= verdict.depth:
        return verdict._replace(evaluation=own, depth=depth)
    node.comments = with_evaluation(node.comments, verdict.evaluation)
    return verdict


def _mark(change: Change, node: Node, mover: chess.Color, mark: int, better: EngineLine) -> None:
    """Give a mistake its mark unless it has one, and add the better line as a variation."""
    if not any(nag in MOVE_MARKS for nag in node.nags):
        node.nags = (mark, *node.nags)
    assert node.parent
    first = next((other for other in node.parent.children if other.move == better.moves[0]), None)
    if not first:
        last = first = Node(node.parent, better.moves[0])
        for move in better.moves[1:_BETTER_LINE_PLIES]:
            last = Node(last, move)
    _evaluate(change.touch(first), mover, better)  # by which the coach knows it for better
