"""Remarks on mate: given, forced, threatened, stopped, allowed or missed."""

from __future__ import annotations

from collections.abc import Iterator

import chess

from viewer.analysis import forcing
from viewer.analysis.coach.remark import Remark, Topic, arrow, circles, topics_after
from viewer.analysis.coach.turn import PlayedMove, line_words
from viewer.game.record import follow

_MATE_AHEAD = 2  # moves after this one


def named_mate(turn: PlayedMove) -> Iterator[Remark]:
    after = turn.after
    king = after.king(not turn.mover)
    assert king is not None
    around, checkers = chess.BB_KING_ATTACKS[king], after.checkers_mask()
    home = chess.BB_RANK_8 if turn.mover else chess.BB_RANK_1
    ahead = around & ~home
    if checkers & after.knights and not around & ~turn.theirs:
        words = "This is a smothered mate: the king's own men leave it no square"
        yield Remark(Topic.ENDING, (words,), circles("R", chess.scan_forward(around)))
    elif home & chess.BB_SQUARES[king] and checkers & home and not ahead & ~turn.theirs:
        words = "This is a back-rank mate: the king is shut in behind its own men"
        yield Remark(Topic.ENDING, (words,), circles("R", chess.scan_forward(ahead)))


def mating(turn: PlayedMove) -> Iterator[Remark]:
    if missed := forcing.forced_mate(turn.before, 1):
        yield Remark(Topic.ENDING, ("misses mate with ", follow(turn.parent, *missed)), [arrow("B", missed[0])])
    if allowed := forcing.forced_mate(turn.after, _MATE_AHEAD):
        yield _walks_into(turn, allowed)
    elif turn.gives_check and (line := forcing.longest_defence(turn.after, _MATE_AHEAD)):
        words = ("forces mate: ", *line_words(turn.node, line))
        shapes = [arrow("G" if ply % 2 else "R", move) for ply, move in enumerate(line)]
        yield Remark(Topic.FORCED_MATE, words, shapes, topics_after(Topic.PIN), mates=True)
    elif (threat := turn.mate_threat) and not missed and (not turn.before.is_check() or turn.is_new(threat[0])):
        words = ("threatens mate with ", follow(turn.node, chess.Move.null(), *threat))
        yield Remark(Topic.MATE_THREAT, words, [arrow("G", threat[0])], (Topic.THREAT,))
    if (
        not allowed
        and turn.unanswered
        and not turn.gives_check
        and (stopped := forcing.forced_mate(turn.unanswered, 1))
    ):
        square = chess.SQUARE_NAMES[stopped[0].to_square]
        yield Remark(Topic.DEFENCE, (f"stops the mate on {square}",), [arrow("R", stopped[0])])


def _walks_into(turn: PlayedMove, mate: tuple[chess.Move, ...]) -> Remark:
    """Nothing else about such a move matters. If mate was coming anyway, the move before has said so."""
    rest, first = topics_after(Topic.BLUNDER), follow(turn.node, mate[0])
    if turn.before.legal_moves.count() == 1:
        return Remark(Topic.DOOMED, ("is the only legal move",), (), rest)
    if forcing.longest_defence(turn.before, _MATE_AHEAD):
        return Remark(Topic.DOOMED, (), (), rest)
    words = "allows mate with " if len(mate) == 1 else "allows mate in two, beginning with "
    return Remark(Topic.BLUNDER, (words, first), [arrow("R", mate[0])], rest)
