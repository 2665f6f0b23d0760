"""Gathers all that could be said about a move, and keeps what the evaluations and an engine have not refuted."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import chess

from viewer.analysis.coach.captures import captures
from viewer.analysis.coach.choice import REMEMBERED_PLIES, chosen_after, most_important
from viewer.analysis.coach.losses import losses
from viewer.analysis.coach.mates import mating, named_mate
from viewer.analysis.coach.opening_names import new_opening
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, circles, positional
from viewer.analysis.coach.sacrifices import sacrifices
from viewer.analysis.coach.strategy import strategy
from viewer.analysis.coach.tactics import pinned_defender, tactics
from viewer.analysis.coach.threats import threats
from viewer.analysis.coach.verdicts import punishment_of, verdicts
from viewer.analysis.coach.wording import clause, sentence
from viewer.analysis.judgement import swing_of, turning_point
from viewer.analysis.openings import DEEPEST_PLY, Opening, known_positions, opening_at
from viewer.game.comments import refuted_moves
from viewer.game.cursor import Cursor
from viewer.game.evaluations import profile_of
from viewer.game.record import Game, Node, path_to

_PLIES_FOR_A_REPETITION = 4
_ACHIEVEMENTS = set(Topic) - {Topic.DOOMED, Topic.BLUNDER, Topic.HANGING, Topic.MISSED, Topic.OPENING}


def _is_playable(board: chess.Board) -> bool:
    """Tell whether each side has one king, no pawn is on a back rank, and the side that has moved is not in check."""
    has_both_kings = all(len(board.pieces(chess.KING, side)) == 1 for side in chess.COLORS)
    return has_both_kings and not board.pawns & chess.BB_BACKRANKS and not board.was_into_check()


class Coach:
    """The source of remarks on one game's moves. It caches them, so it is valid only until the game is edited."""

    def __init__(self, game: Game, cursor: Cursor | None = None) -> None:
        self.game = game
        self.cursor = cursor or Cursor(game)
        start = self.cursor.at(game.root).board
        self.knows_the_rules = type(start) is chess.Board and _is_playable(start)
        self._names_openings = self.knows_the_rules and start == chess.Board() and not start.chess960
        self._openings: dict[Node, Opening | None] = {game.root: None}
        self._profile = profile_of(game)
        self._found: dict[Node, list[Remark]] = {}
        self._remarks: dict[Node, list[Remark]] = {}

    def remarks(self, node: Node) -> list[Remark]:
        """Return the most important remark on a move, and at times a second that belongs to it."""
        if node not in self._remarks:
            recent = [node]
            while len(recent) <= REMEMBERED_PLIES and recent[0].parent and recent[0].parent.parent:
                recent.insert(0, recent[0].parent)
            self._remarks[node] = chosen_after(list(map(self._news, recent)))
        return self._remarks[node]

    def has_considered(self, node: Node) -> bool:
        """Tell whether the remarks on a move are already cached."""
        return node in self._remarks

    def claims(self, node: Node) -> list[Node]:
        """Return the moves that the remarks on this one may call good, for an engine to check."""
        if not self._can_judge(node):
            return []
        played = self.played_move(node)
        found = [*self._from_the_board(played, is_sound=False), *sacrifices(played, is_sound=True)]
        played.is_blamed = True  # as the review may find
        found += losses(played)
        return list({remark.claim.move: remark.claim for remark in found if remark.claim}.values())

    def points(self, node: Node) -> list[Remark]:
        """Return what a move achieves, the most important first, in words that can follow "which"."""
        if not self._can_judge(node):
            return []
        found = list(self._from_the_board(self.played_move(node), is_sound=True))
        first = most_important(found)
        ranked = [*first, *sorted((remark for remark in found if remark not in first), key=lambda remark: remark.topic)]
        return [remark for remark in ranked if remark.is_clause and remark.topic in _ACHIEVEMENTS]

    def played_move(self, node: Node) -> PlayedMove:
        """Return a move together with the boards before and after it."""
        return PlayedMove(node, self.cursor)

    def opening(self, node: Node) -> Opening | None:
        """Return the named opening that the game has reached at a move."""
        if not self._names_openings:
            return None
        found = None
        for step in path_to(node)[:DEEPEST_PLY]:
            if step not in self._openings:
                self._openings[step] = opening_at(self.cursor.at(step).board, found)
            found = self._openings[step]
        return found

    @cached_property
    def turning_point(self) -> Node | None:
        """The move on which the game turned, if its evaluations show one."""
        swing = turning_point(self.game)
        return swing.node if swing else None

    def _can_judge(self, node: Node) -> bool:
        """Tell whether a node is a real move to a position of standard chess."""
        return self.knows_the_rules and bool(node.move) and _is_playable(self.cursor.at(node).board)

    def _news(self, node: Node) -> list[Remark]:
        """Return all remarks on a move, less what an announced mate or sacrifice has said already."""
        remarks = self._candidates(node)
        last = node.parent
        if last and last.parent and any(earlier.mates for earlier in self._candidates(last.parent)):
            remarks = [
                remark._replace(is_silent=remark.topic is Topic.FORCED_MATE or remark.is_silent) for remark in remarks
            ]
        offer = next((each for each in self._candidates(last) if each.topic is Topic.SACRIFICE), None) if last else None
        if offer and node.move:
            remarks = [remark for remark in remarks if remark.topic not in (Topic.CAPTURE, Topic.MISSED)]
            if node.move.to_square == offer.shapes[0].head:
                remarks.append(Remark(Topic.CAPTURE, clause("accepts"), circles("G", [node.move.to_square])))
        return remarks

    def _candidates(self, node: Node) -> list[Remark]:
        """Return all remarks that apply to a move, from the cache if they are there."""
        if node not in self._found:
            self._found[node] = list(self._all_remarks(node)) if self._can_judge(node) else []
        return self._found[node]

    def _all_remarks(self, node: Node) -> Iterator[Remark]:
        """Yield every remark on a move, from the evaluations, the board and the opening."""
        played = self.played_move(node)
        is_early = self._names_openings and node.depth <= DEEPEST_PLY
        swing = swing_of(node, played.mover, self._profile)
        played.is_blamed |= bool(swing and swing.fault)
        is_small = bool(played.reply and played.reply.pawns - played.taken <= 1)
        is_theory = is_early and is_small and played.after.epd() in known_positions()
        refuted = refuted_moves(node.comments)
        seen = [
            remark
            for remark in self._from_the_board(played, swing.is_sound if swing else is_theory)
            if not (remark.claim and remark.claim.move.uci() in refuted)
        ]
        if swing and swing.fault:
            punishment = punishment_of(played, self.played_move, self._profile)
            is_turning_point = node is self.turning_point
            yield from verdicts(played, swing, is_turning_point, seen=seen, points=self.points, punishment=punishment)
            return
        yield from self._repetitions(played)
        yield from seen
        if is_early:
            yield from new_opening(self.opening(played.parent), self.opening(node))

    def _repetitions(self, played: PlayedMove) -> Iterator[Remark]:
        """Yield a remark if the position has stood before."""
        if played.after.halfmove_clock < _PLIES_FOR_A_REPETITION:
            return
        was_threefold = self.cursor.at(played.parent).board.is_repetition(3)
        board = self.cursor.at(played.node).board
        if board.is_repetition(3) and not was_threefold:
            yield Remark(Topic.ENDING, sentence("threefold"))
        elif board.is_repetition(2):
            yield positional("repeats", [])

    def _from_the_board(self, played: PlayedMove, is_sound: bool) -> Iterator[Remark]:
        """Yield the remarks that need no evaluation. A move `is_sound` if it is theory or an evaluation approves."""
        if played.after.is_checkmate():
            yield from named_mate(played)
            yield from pinned_defender(played)
            return
        if played.after.is_stalemate():
            yield Remark(Topic.ENDING, clause("stalemates"))
            return
        yield from mating(played)
        yield from tactics(played)
        offers = list(sacrifices(played, is_sound))
        yield from offers or (() if is_sound else losses(played))
        yield from captures(played)
        yield from strategy(played)
        yield from threats(played)
