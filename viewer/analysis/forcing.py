"""Searches what captures and checks can force. The searches are small, so that they fit between two moves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import chess
from chess import BB_SQUARES, Board, Move

from viewer.notation.core.position import VALUES

MATE = 1000
_CAPTURES_DEEP = 7
_CHECKS_DEEP = 2  # plies in which a check is tried even if it takes nothing
_MATE_AGAINST_A_CAPTURE = 3  # moves
_POSITIONS_PER_SEARCH = 1000  # counted, not timed, so that the words never depend on the machine
_PROMOTING_RANKS = (chess.BB_RANK_2, chess.BB_RANK_7)  # by colour


class Gain(NamedTuple):
    """The material, in pawns, that the side to move wins, and the line that wins it."""

    pawns: int
    line: tuple[Move, ...] = ()


def value_on(board: Board, square: chess.Square) -> int:
    """Return the value in pawns of the piece on a square, or 0 for an empty one."""
    return VALUES[board.piece_type_at(square)]


def material_taken(board: Board, move: Move) -> int:
    """Return the material that a move gains at once, by its capture and its promotion."""
    taken = value_on(board, move.to_square) if board.occupied_co[not board.turn] & BB_SQUARES[move.to_square] else 0
    if not taken and board.is_en_passant(move):
        taken = VALUES[chess.PAWN]
    if move.promotion:
        taken += VALUES[move.promotion] - VALUES[chess.PAWN]
    return taken


def board_after(board: Board, *moves: Move) -> Board:
    """Return a copy of the board with these moves played."""
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def after_null_move(board: Board) -> Board:
    """Return a copy of the board after a null move."""
    return board_after(board, Move.null())


def loss_on(
    board: Board, square: chess.Square, taker: chess.Color, value: int, occupied: int, pins: bool = True
) -> int:
    """Return what `taker` wins if both sides take on `square` while it pays. The piece there is worth `value`."""
    attackers = board.attackers_mask(taker, square, occupied) & occupied
    if not attackers:
        return 0
    for kind in (board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings):
        for origin in chess.scan_reversed(attackers & kind):
            rest = occupied ^ BB_SQUARES[origin]
            king = square if kind == board.kings else board.king(taker)
            if king is not None and (pins or king == square):
                threats = board.attackers_mask(not taker, king, rest | BB_SQUARES[square]) & rest & ~BB_SQUARES[square]
                if threats:
                    continue
            return max(0, value - loss_on(board, square, not taker, value_on(board, origin), rest, pins))
    return 0


def exchange(board: Board, move: Move) -> int:
    """Return the static exchange evaluation of a move: what it wins or loses on its target square."""
    value = VALUES[move.promotion] if move.promotion else value_on(board, move.from_square)
    rest = board.occupied ^ BB_SQUARES[move.from_square] | BB_SQUARES[move.to_square]
    return material_taken(board, move) - loss_on(board, move.to_square, not board.turn, value, rest)


def captures_on(board: Board, square: chess.Square) -> list[Move]:
    """Return the captures that pay on a square, each by the least valuable piece, from the side to move on."""
    board = board.copy(stack=False)
    moves = []
    while loss_on(board, square, board.turn, value_on(board, square), board.occupied):
        takers = board.generate_legal_moves(chess.BB_ALL, BB_SQUARES[square])
        move = min(takers, key=lambda move: value_on(board, move.from_square), default=None)
        if not move:
            break
        moves.append(move)
        board.push(move)
    return moves


def checks(board: Board) -> Iterator[Move]:
    """Yield the legal moves that give check, castling aside."""
    king = board.king(not board.turn)
    own = board.occupied_co[board.turn]
    if king is None:
        return
    occupied = board.occupied
    diagonal = chess.BB_DIAG_ATTACKS[king][chess.BB_DIAG_MASKS[king] & occupied]
    straight = (
        chess.BB_RANK_ATTACKS[king][chess.BB_RANK_MASKS[king] & occupied]
        | chess.BB_FILE_ATTACKS[king][chess.BB_FILE_MASKS[king] & occupied]
    )
    behind = board.attackers_mask(board.turn, king, occupied & ~((diagonal | straight) & own)) & ~board.knights
    screens = sum(chess.between(king, square) & own for square in chess.scan_reversed(behind))
    special = screens | board.pawns & own & _PROMOTING_RANKS[board.turn]
    for pieces, targets in (
        (board.queens, diagonal | straight),
        (board.rooks, straight),
        (board.knights, chess.BB_KNIGHT_ATTACKS[king]),
        (board.bishops, diagonal),
        (board.pawns, chess.BB_PAWN_ATTACKS[not board.turn][king]),
    ):
        origins = pieces & own & ~special
        if origins:
            for move in list(board.generate_pseudo_legal_moves(origins, targets)):
                if not board.is_into_check(move):
                    yield move
    if special:
        yield from [move for move in board.generate_legal_moves(special) if board.gives_check(move)]


class _SearchLimitReached(Exception):
    """The signal that a search has visited as many positions as it may."""


class _ForcingSearch:
    """A search of captures and checks that gives up after a fixed number of positions."""

    def __init__(self, board: Board) -> None:
        self.board = board.copy(stack=False)
        self._left = _POSITIONS_PER_SEARCH

    def push(self, move: Move) -> None:
        """Play a move, or raise if the search has used up its moves."""
        self._left -= 1
        if self._left < 0:
            raise _SearchLimitReached
        self.board.push(move)

    def gain(self, least: int, most: int, depth: int = _CAPTURES_DEEP, check_plies: int = 0) -> Gain:
        """Return what the side to move wins by captures and checks. The value is exact between `least` and `most`."""
        board = self.board
        if board.is_check():
            best, moves = (
                Gain(-MATE),
                sorted(board.generate_legal_moves(), key=lambda move: -material_taken(board, move)),
            )
            if moves and depth <= 0:
                return Gain(0)
        elif most <= 0 or depth <= 0:
            return Gain(0)
        else:
            best = Gain(0)
            moves = self._captures(least)
            if check_plies > 0:
                moves += [check for check in checks(board) if check not in moves and self._may_pay(check)]
        for move in moves:
            taken = material_taken(board, move)
            self.push(move)
            reply = self.gain(taken - most, taken - max(least, best.pawns), depth - 1, check_plies - 1)
            board.pop()
            if taken - reply.pawns > best.pawns:
                best = Gain(taken - reply.pawns, (move, *reply.line))
            if best.pawns >= most:
                break
        return best

    def _may_pay(self, check: Move) -> bool:
        """Tell whether a check is safe or takes something. Others seldom win, and there are many."""
        return self.board.is_capture(check) or exchange(self.board, check) >= 0

    def _captures(self, least: int) -> list[Move]:
        """Return the captures and promotions that lose nothing and win over `least` or check, the best first."""
        board = self.board
        moves = list(board.generate_pseudo_legal_captures())
        pawns = board.pawns & board.occupied_co[board.turn] & _PROMOTING_RANKS[board.turn]
        if pawns:
            moves += board.generate_pseudo_legal_moves(pawns, ~board.occupied & chess.BB_ALL)
        rated = [
            (exchange(board, move), material_taken(board, move), move)
            for move in moves
            if move.promotion in (None, chess.QUEEN)
            and (material_taken(board, move) > least or board.gives_check(move))
        ]
        rated.sort(key=lambda rating: rating[:2], reverse=True)
        return [move for net, _, move in rated if net >= 0 and not board.is_into_check(move)]

    def mate(self, moves: int) -> tuple[Move, ...]:
        """Return a line in which the side to move mates by checks alone within so many moves, or no moves."""
        for check in checks(self.board):
            self.push(check)
            defence = self.mated(moves - 1)
            self.board.pop()
            if defence is not None:
                return (check, *defence)
        return ()

    def mated(self, moves: int) -> tuple[Move, ...] | None:
        """Return the longest defence if the side to move is mated within so many moves, and else None."""
        board = self.board
        longest = tuple[Move, ...]()
        if not moves:
            return () if board.is_checkmate() else None
        replies = sorted(board.generate_legal_moves(), key=lambda move: -material_taken(board, move))
        for reply in replies:
            self.push(reply)
            line = next(filter(None, map(self.mate, range(1, moves + 1))), ())
            board.pop()
            if not line:
                return None
            longest = max(longest, (reply, *line), key=len)
        return longest if replies or board.is_check() else None

    def must_lose(self, pawns: int, threatened: chess.Bitboard) -> bool:
        """Tell whether every move of the side to move costs it so many pawns, or the game."""
        board = self.board
        is_checked = self.board.is_check()
        replies = sorted(
            board.generate_legal_moves(),
            key=lambda move: (-material_taken(board, move), not threatened & BB_SQUARES[move.from_square]),
        )
        for reply in replies:
            needed = pawns + material_taken(board, reply)
            is_idle = needed == pawns and not is_checked and not threatened & BB_SQUARES[reply.from_square]
            self.push(reply)
            if is_idle and board.is_check():  # such a check only puts the loss off
                loses = not board.is_checkmate()
            else:
                loses = self.gain(needed - 1, needed).pawns >= needed or bool(self.mate(1))
            board.pop()
            if not loses:
                return False
        return bool(replies)

    def winning_move(self, pawns: int) -> Move | None:
        """Return a capture, a check or a threat after which the other side must lose so many pawns in all."""
        board = self.board
        for move in sorted(board.generate_legal_moves(), key=lambda move: -material_taken(board, move)):
            taken = material_taken(board, move)
            is_safe = exchange(board, move) >= 0
            self.push(move)
            threatened = _en_prise(board) if is_safe or taken else 0
            is_forcing = taken or board.is_check() or threatened or (is_safe and self._threatens_mate())
            wins = is_forcing and (board.is_checkmate() or self.must_lose(pawns - taken, threatened))
            board.pop()
            if wins:
                return move
        return None

    def _threatens_mate(self) -> bool:
        """Tell whether the side that has just moved could mate at once if it had another move."""
        self.board.push(Move.null())
        mate = self.mate(1)
        self.board.pop()
        return bool(mate)


def _en_prise(board: Board) -> chess.Bitboard:
    """Return the men of the side to move that the other side threatens to win."""
    men = chess.scan_reversed(board.occupied_co[board.turn] & ~board.kings)
    return sum(
        BB_SQUARES[square]
        for square in men
        if loss_on(board, square, not board.turn, value_on(board, square), board.occupied)
    )


def best_gain(board: Board) -> Gain | None:
    """Return what the side to move wins by captures, checks and promotions, or None if that is too complex to tell."""
    try:
        return _ForcingSearch(board).gain(-MATE // 2, MATE // 2, check_plies=_CHECKS_DEEP)
    except _SearchLimitReached:
        return None


def forced_mate(board: Board, moves: int) -> tuple[Move, ...]:
    """Return the shortest mate by checks that the side to move has within so many moves, or no moves."""
    try:
        return next(filter(None, map(_ForcingSearch(board).mate, range(1, moves + 1))), ())
    except _SearchLimitReached:
        return ()


def longest_defence(board: Board, moves: int) -> tuple[Move, ...]:
    """Return the longest line if the side to move cannot escape mate within so many moves, or no moves."""
    try:
        return _ForcingSearch(board).mated(moves) or ()
    except _SearchLimitReached:
        return ()


def must_lose(board: Board, pawns: int = 1, threatened: chess.Bitboard = 0) -> bool:
    """Tell whether every move of the side to move costs it that much, or the game."""
    try:
        return _ForcingSearch(board).must_lose(pawns, threatened)
    except _SearchLimitReached:
        return False


def winning_move(board: Board, pawns: int) -> Move | None:
    """Return a move that wins at least so many pawns, as a fork or the trapping of a piece does."""
    try:
        return _ForcingSearch(board).winning_move(pawns)
    except _SearchLimitReached:
        return None


def is_sure_gain(board: Board, move: Move) -> bool:
    """Tell whether the search has seen every forcing answer to a capture, and none wins the material back."""
    search = _ForcingSearch(board_after(board, move))
    try:
        is_answered = search.winning_move(material_taken(board, move)) or search.mate(_MATE_AGAINST_A_CAPTURE)
        return not is_answered and not search.board.is_stalemate()
    except _SearchLimitReached:
        return False
