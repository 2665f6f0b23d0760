"""One move with the boards around it, and the answers that several kinds of remark need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import chess
from chess import BB_SQUARES, Board, Move

from viewer.analysis import forcing
from viewer.analysis.coach.remark import Words, spoils
from viewer.analysis.forcing import Gain
from viewer.game.cursor import Cursor
from viewer.game.record import Node, follow
from viewer.notation.core.facts import victim_square

_RECENT_PLIES = 8
Men = Counter[chess.PieceType]


def played(board: Board, *moves: Move) -> Board:
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def line_words(node: Node, moves: Iterable[Move]) -> Words:
    words: list[str | Node] = []
    for move in moves:
        words += (" ", node := follow(node, move))
    return tuple(words[1:])


def taken_in(board: Board, moves: Iterable[Move]) -> tuple[Men, Men]:
    """What the side to move takes along a line, and what it loses."""
    board, men = board.copy(stack=False), (Men(), Men())
    for ply, move in enumerate(moves):
        if board.is_capture(move):
            men[ply % 2][board.piece_type_at(victim_square(board, move)) or chess.PAWN] += 1
        board.push(move)
    return men


def spoils_of(board: Board, moves: Iterable[Move]) -> str:
    return spoils(*taken_in(board, moves))


class PlayedMove:
    def __init__(self, node: Node, cursor: Cursor) -> None:
        assert node.parent
        facts = cursor.facts(node)
        self.node, self.parent, self.move = node, node.parent, node.move
        self.before = facts.board.copy(stack=_RECENT_PLIES)
        self.after = played(self.before, node.move)
        self.mover, self.piece, self.victim = self.before.turn, facts.piece, facts.victim
        self.origin, self.landing, self.castling = facts.origin, facts.landing, facts.castling
        self.taken = forcing.yield_of(self.before, node.move)
        self.gives_check = self.after.is_check()
        self.own, self.theirs = self.after.occupied_co[self.mover], self.after.occupied_co[not self.mover]

    @cached_property
    def again(self) -> Board:
        """With the mover to play once more."""
        return forcing.passed(self.after)

    @cached_property
    def unanswered(self) -> Board | None:
        """With the opponent to play in the mover's place."""
        return None if self.before.is_check() else forcing.passed(self.before)

    @cached_property
    def reply(self) -> Gain | None:
        """The most that the opponent can now take."""
        return forcing.best_gain(self.after)

    @cached_property
    def threat(self) -> Gain:
        return (None if self.gives_check else forcing.best_gain(self.again)) or Gain(0)

    @cached_property
    def danger(self) -> Gain:
        """What the opponent threatened to take."""
        return (self.unanswered and forcing.best_gain(self.unanswered)) or Gain(0)

    @cached_property
    def mate_threat(self) -> tuple[Move, ...]:
        return () if self.gives_check else forcing.forced_mate(self.again, 1)

    @cached_property
    def wins_more(self) -> bool:
        """Whether the opponent has no answer that loses nothing further."""
        return forcing.must_lose(self.after, 1, self.after.attacks_mask(self.landing) & self.theirs)

    @cached_property
    def run(self) -> tuple[Board, list[Move]]:
        """The captures on this square that have led up to the move, and the board before them."""
        board, moves = self.before.copy(), list[Move]()
        while self.victim and board.move_stack and board.peek().to_square == self.move.to_square:
            earlier = board.pop()
            if not board.is_capture(earlier):
                board.push(earlier)
                break
            moves.insert(0, earlier)
        return board, moves

    @cached_property
    def banked(self) -> int:
        """What the mover has won on this square so far, this move included."""
        board, net = self.run[0].copy(stack=False), 0
        for move in (*self.run[1], self.move):
            net = forcing.yield_of(board, move) - net
            board.push(move)
        return net

    def is_new(self, threat: Move) -> bool:
        """Whether this move has made the threat. One that only gets out of check makes none."""
        before = self.before
        if before.is_check():
            return threat.from_square == self.landing and self.piece != chess.KING
        earlier = Move(
            self.origin if threat.from_square == self.landing else threat.from_square,
            threat.to_square,
            threat.promotion,
        )
        return not before.is_legal(earlier) or forcing.exchange(before, earlier) <= 0

    def loss_on(self, square: chess.Square, pins: bool = True) -> int:
        """What the owner of the man on `square` loses if it is taken there."""
        after = self.after
        return forcing.loss_on(
            after, square, not after.color_at(square), forcing.worth(after, square), after.occupied, pins
        )

    def is_prey(self, attacker: chess.Square, square: chess.Square) -> bool:
        """Whether the man on `square` must fear this attacker."""
        if self.after.kings & BB_SQUARES[square]:
            return True
        is_free = self.after.pin_mask(self.mover, attacker) & BB_SQUARES[square]
        return bool(is_free) and forcing.exchange(self.again, Move(attacker, square)) > 0
