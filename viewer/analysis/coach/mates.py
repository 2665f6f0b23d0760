"""Finds remarks on a mate that is given, forced, threatened, stopped, allowed or missed."""

from __future__ import annotations

from collections.abc import Iterator

import chess

from viewer.analysis import forcing
from viewer.analysis.coach.names import line_name, number_name, square_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrow, circles, topics_after
from viewer.analysis.coach.wording import clause, frame, sentence
from viewer.game.record import follow

_MATE_AHEAD = 2  # moves after this one


def named_mate(played: PlayedMove) -> Iterator[Remark]:
    """Yield a remark if the checkmate is a smothered mate or a back-rank mate."""
    after = played.after
    king = after.king(not played.mover)
    assert king is not None
    around = chess.BB_KING_ATTACKS[king]
    checkers = after.checkers_mask()
    home = chess.BB_RANK_8 if played.mover else chess.BB_RANK_1
    ahead = around & ~home
    if checkers & after.knights and not around & ~played.theirs:
        yield Remark(Topic.ENDING, sentence("smothered_mate"), circles("R", chess.scan_forward(around)))
    elif home & chess.BB_SQUARES[king] and checkers & home and not ahead & ~played.theirs:
        yield Remark(Topic.ENDING, sentence("back_rank_mate"), circles("R", chess.scan_forward(ahead)))


def mating(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move misses, allows, forces, threatens or stops a mate."""
    missed = forcing.forced_mate(played.before, 1)
    if missed:
        yield Remark(Topic.ENDING, clause("misses_mate", move=follow(played.parent, *missed)), [arrow("B", missed[0])])
    allowed = forcing.forced_mate(played.after, _MATE_AHEAD)
    if allowed:
        yield _allowed_mate(played, allowed)
        return
    line = forcing.longest_defence(played.after, _MATE_AHEAD) if played.gives_check else ()
    threat = played.mate_threat
    if line:
        shapes = [arrow("G" if ply % 2 else "R", move) for ply, move in enumerate(line)]
        proof = frame("moves", line=line_name(played.node, line))
        yield Remark(Topic.FORCED_MATE, clause("forces_mate"), shapes, topics_after(Topic.PIN), proof, mates=True)
    elif threat and not missed and (not played.before.is_check() or played.is_new(threat[0])):
        wording = clause("threatens_mate", move=played.next_move(threat[0]))
        yield Remark(Topic.MATE_THREAT, wording, [arrow("G", threat[0])])
    if not played.before_with_pass or played.gives_check:
        return
    stopped = forcing.forced_mate(played.before_with_pass, 1)
    if stopped:
        wording = clause("stops_mate", square=square_name(stopped[0].to_square))
        yield Remark(Topic.DEFENCE, wording, [arrow("R", stopped[0])], covers=(Topic.THREAT,))


def _allowed_mate(played: PlayedMove, mate: tuple[chess.Move, ...]) -> Remark:
    """Return the remark on a move that allows mate. It is silent if the mate was already announced."""
    rest = topics_after(Topic.BLUNDER)
    first = follow(played.node, mate[0])
    if played.before.legal_moves.count() == 1:
        return Remark(Topic.DOOMED, sentence("only_move"), covers=rest)
    if len(mate) == 1:
        wording = clause("allows_mate", move=first)
    else:
        wording = clause("allows_mate_from", number=number_name(_MATE_AHEAD), move=first)
    if forcing.longest_defence(played.before, _MATE_AHEAD):
        return Remark(Topic.DOOMED, wording, covers=rest, is_silent=True)
    return Remark(Topic.BLUNDER, wording, [arrow("R", mate[0])], covers=rest)
