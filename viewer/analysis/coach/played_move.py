"""Holds one move with the boards around it, and the search results that several kinds of remark need."""

from __future__ import annotations

from functools import cached_property

import chess
from chess import BB_SQUARES, Board, Move

from viewer.analysis import forcing
from viewer.analysis.forcing import Gain, board_after
from viewer.game.cursor import Cursor
from viewer.game.record import Node, follow

_RECENT_PLIES = 12
_PRAISE = {1, 3, 5}  # !, !! and !?
_BLAME = {2, 4}  # ? and ??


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
        self.is_praised = not _PRAISE.isdisjoint(node.nags)
        self.is_blamed = not _BLAME.isdisjoint(node.nags)
        self.reach = self.after.attacks_mask(self.landing)
        self.new_reach = self.reach & ~self.before.attacks_mask(self.origin) & ~BB_SQUARES[self.origin]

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
    def is_safe(self) -> bool:
        """Whether the opponent gains nothing by taking the piece that has moved."""
        return not self.loss_on(self.landing)

    @cached_property
    def forcing_run(self) -> tuple[Board, list[Move]]:
        """The unbroken run of captures, checks and answers to checks that led up to the move, with its first board."""
        board = self.before.copy()
        moves: list[Move] = []
        while board.move_stack:
            gave_check = board.is_check()
            move = board.pop()
            if not (gave_check or board.is_check() or board.is_capture(move)):
                board.push(move)
                break
            moves.insert(0, move)
        return board, moves

    @cached_property
    def debt(self) -> int:
        """The material that the mover has lost in that run, and has still to take back."""
        board, moves = self.forcing_run
        board = board.copy(stack=False)
        lost = 0
        for move in moves:
            lost += forcing.material_taken(board, move) * (-1 if board.turn == self.mover else 1)
            board.push(move)
        return max(0, lost)

    @cached_property
    def is_recapture(self) -> bool:
        """Whether the move takes a piece that captured in that run."""
        board, moves = self.forcing_run
        board = board.copy(stack=False)
        capturers = 0
        for move in moves:
            if board.turn != self.mover and (board.is_capture(move) or capturers & BB_SQUARES[move.from_square]):
                capturers |= BB_SQUARES[move.to_square]
            board.push(move)
        return bool(self.victim and capturers & BB_SQUARES[self.move.to_square])

    def next_move(self, move: Move) -> Node:
        """Return the node of a move that the mover could make if the opponent passed."""
        return follow(self.node, Move.null(), move)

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
