"""Finds remarks on a mate that is given, forced, threatened, stopped, allowed or missed."""

from __future__ import annotations

from collections.abc import Iterator

import chess

from viewer.analysis import forcing
from viewer.analysis.coach.played_move import PlayedMove, line_words
from viewer.analysis.coach.remark import Remark, Topic, arrow, circles, topics_after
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
        words = "This is a smothered mate: the king's own men leave it no square"
        yield Remark(Topic.ENDING, (words,), circles("R", chess.scan_forward(around)))
    elif home & chess.BB_SQUARES[king] and checkers & home and not ahead & ~played.theirs:
        words = "This is a back-rank mate: the king is shut in behind its own men"
        yield Remark(Topic.ENDING, (words,), circles("R", chess.scan_forward(ahead)))


def mating(played: PlayedMove) -> Iterator[Remark]:
    """Yield remarks if the move misses, allows, forces, threatens or stops a mate."""
    missed = forcing.forced_mate(played.before, 1)
    if missed:
        yield Remark(Topic.ENDING, ("misses mate with ", follow(played.parent, *missed)), [arrow("B", missed[0])])
    allowed = forcing.forced_mate(played.after, _MATE_AHEAD)
    if allowed:
        yield _allowed_mate(played, allowed)
        return
    line = forcing.longest_defence(played.after, _MATE_AHEAD) if played.gives_check else ()
    threat = played.mate_threat
    if line:
        words = ("forces mate: ", *line_words(played.node, line))
        shapes = [arrow("G" if ply % 2 else "R", move) for ply, move in enumerate(line)]
        yield Remark(Topic.FORCED_MATE, words, shapes, covers=topics_after(Topic.PIN), mates=True)
    elif threat and not missed and (not played.before.is_check() or played.is_new(threat[0])):
        words = ("threatens mate with ", follow(played.node, chess.Move.null(), *threat))
        yield Remark(Topic.MATE_THREAT, words, [arrow("G", threat[0])], covers=(Topic.THREAT,))
    if not played.before_with_pass or played.gives_check:
        return
    stopped = forcing.forced_mate(played.before_with_pass, 1)
    if stopped:
        square = chess.SQUARE_NAMES[stopped[0].to_square]
        yield Remark(Topic.DEFENCE, (f"stops the mate on {square}",), [arrow("R", stopped[0])])


def _allowed_mate(played: PlayedMove, mate: tuple[chess.Move, ...]) -> Remark:
    """Return the remark on a move that allows mate. It has no words if the mate was already announced."""
    rest = topics_after(Topic.BLUNDER)
    first = follow(played.node, mate[0])
    if played.before.legal_moves.count() == 1:
        return Remark(Topic.DOOMED, ("is the only legal move",), covers=rest)
    if forcing.longest_defence(played.before, _MATE_AHEAD):
        return Remark(Topic.DOOMED, words=(), covers=rest)
    words = "allows mate with " if len(mate) == 1 else "allows mate in two, beginning with "
    return Remark(Topic.BLUNDER, (words, first), [arrow("R", mate[0])], covers=rest)
