"""Holds one move with the boards around it, and the search results that several kinds of remark need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import chess
from chess import BB_SQUARES, Board, Move

from viewer.analysis import forcing
from viewer.analysis.coach.remark import Words, gain_in_words
from viewer.analysis.forcing import Gain
from viewer.game.cursor import Cursor
from viewer.game.record import Node, follow
from viewer.notation.core.facts import victim_square

_RECENT_PLIES = 8
PieceCounts = Counter[chess.PieceType]


def board_after(board: Board, *moves: Move) -> Board:
    """Return a copy of the board with these moves played."""
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def line_words(node: Node, moves: Iterable[Move]) -> Words:
    """Return a line of moves after `node` as words of a remark."""
    words: list[str | Node] = []
    for move in moves:
        node = follow(node, move)
        words += (" ", node)
    return tuple(words[1:])


def taken_in(board: Board, moves: Iterable[Move]) -> tuple[PieceCounts, PieceCounts]:
    """Return the pieces that the side to move captures along a line, and those that it loses."""
    board = board.copy(stack=False)
    won = PieceCounts()
    lost = PieceCounts()
    for ply, move in enumerate(moves):
        if board.is_capture(move):
            taken = lost if ply % 2 else won
            taken[board.piece_type_at(victim_square(board, move)) or chess.PAWN] += 1
        board.push(move)
    return won, lost


def line_gain_in_words(board: Board, moves: Iterable[Move]) -> str:
    """Describe what the side to move wins along a line, as in "a pawn"."""
    return gain_in_words(*taken_in(board, moves))


class PlayedMove:
    """A move of a game, with the boards before and after it and the threats on them, searched on demand."""

    def __init__(self, node: Node, cursor: Cursor) -> None:
        assert node.parent
        facts = cursor.facts(node)
        self.node = node
        self.parent = node.parent
        self.move = node.move
        self.before = facts.board.copy(stack=_RECENT_PLIES)
        self.after = board_after(self.before, node.move)
        self.mover = self.before.turn
        self.piece = facts.piece
        self.victim = facts.victim
        self.origin = facts.origin
        self.landing = facts.landing
        self.castling = facts.castling
        self.taken = forcing.material_taken(self.before, node.move)
        self.gives_check = self.after.is_check()
        self.own = self.after.occupied_co[self.mover]
        self.theirs = self.after.occupied_co[not self.mover]

    @cached_property
    def after_with_pass(self) -> Board:
        """The board after the move, with the mover to play once more."""
        return forcing.after_null_move(self.after)

    @cached_property
    def before_with_pass(self) -> Board | None:
        """The board before the move with the opponent to play, or None if the mover was in check."""
        return None if self.before.is_check() else forcing.after_null_move(self.before)

    @cached_property
    def reply(self) -> Gain | None:
        """The most that the opponent can now take."""
        return forcing.best_gain(self.after)

    @cached_property
    def threat(self) -> Gain:
        """The most that the mover threatens to take next."""
        return (None if self.gives_check else forcing.best_gain(self.after_with_pass)) or Gain(0)

    @cached_property
    def danger(self) -> Gain:
        """What the opponent threatened to take."""
        return (self.before_with_pass and forcing.best_gain(self.before_with_pass)) or Gain(0)

    @cached_property
    def mate_threat(self) -> tuple[Move, ...]:
        """The mate in one that the move threatens, or no moves."""
        return () if self.gives_check else forcing.forced_mate(self.after_with_pass, 1)

    @cached_property
    def wins_more(self) -> bool:
        """Whether the opponent has no answer that loses nothing further."""
        return forcing.must_lose(self.after, 1, self.after.attacks_mask(self.landing) & self.theirs)

    @cached_property
    def earlier_captures(self) -> list[Move]:
        """The unbroken series of captures on the target square that led up to the move."""
        board = self.before.copy()
        moves: list[Move] = []
        while self.victim and board.move_stack and board.peek().to_square == self.move.to_square:
            earlier = board.pop()
            if not board.is_capture(earlier):
                break
            moves.insert(0, earlier)
        return moves

    @cached_property
    def net_gain_on_square(self) -> int:
        """The material that the mover has won on the target square so far, this move included."""
        board = self.before.copy()
        for _ in self.earlier_captures:
            board.pop()
        net = 0
        for move in (*self.earlier_captures, self.move):
            net = forcing.material_taken(board, move) - net
            board.push(move)
        return net

    def is_new(self, threat: Move) -> bool:
        """Tell whether this move has made the threat. One that only gets out of check makes none."""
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
        """Return what the owner of the piece on `square` loses if it is taken there."""
        after = self.after
        return forcing.loss_on(
            after, square, not after.color_at(square), forcing.value_on(after, square), after.occupied, pins=pins
        )

    def is_threatened_by(self, attacker: chess.Square, square: chess.Square) -> bool:
        """Tell whether the piece on `square` is a king, or one that `attacker` can take at a profit."""
        if self.after.kings & BB_SQUARES[square]:
            return True
        is_free = self.after.pin_mask(self.mover, attacker) & BB_SQUARES[square]
        return bool(is_free) and forcing.exchange(self.after_with_pass, Move(attacker, square)) > 0
