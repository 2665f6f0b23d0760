"""Decodes the moves, variations and marks of one game of a Scid database, and places its comments."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

import chess

from viewer.base import limits
from viewer.game.record import Node
from viewer.reading.databases.scid import move_codes as codes
from viewer.reading.databases.scid.faults import ScidFault

PieceLists = tuple[bytes, ...]  # the squares of Black's pieces and of White's
_LONGEST_LIST = 16
_IN_FEN_ORDER = tuple(map(chess.square_mirror, chess.SQUARES))
_up_to_the_comments = re.compile(rb"(?s)(?>[^\x0b\x0f]++|\x0b.)*+\x0f").match
_moves_and_their_end = re.compile(rb"[^\x0b-\x0f]*+\x0f").fullmatch


def has_no_notes(data: bytes, moves_start: int) -> bool:
    """Return whether a game's moves come to their end without a mark, a comment or a variation."""
    return _moves_and_their_end(data, moves_start) is not None


def comments_after_moves(data: bytes, moves_start: int) -> list[bytes]:
    """Return a game's comments in the order of its text, without playing the moves."""
    moves = _up_to_the_comments(data, moves_start)
    return data[moves.end() :].split(b"\0")[:-1] if moves else []


def piece_lists(board: chess.Board) -> PieceLists | None:
    """Return the lists of a set-up position, or None if Scid cannot hold it.

    The pieces come in the order of the FEN, and the king changes places with the first.
    """
    lists = []
    for colour in (chess.BLACK, chess.WHITE):
        squares = [square for square in _IN_FEN_ORDER if board.color_at(square) == colour]
        kings = list(board.pieces(chess.KING, colour))
        if len(kings) != 1 or len(squares) > _LONGEST_LIST:
            return None
        squares[squares.index(kings[0])] = squares[0]
        squares[0] = kings[0]
        lists.append(bytes(squares))
    return None if board.was_into_check() else tuple(lists)


@dataclass
class _CommentPlace:
    """A move that a comment may follow, or the first move of a variation, which it may precede."""

    node: Node | None  # None in a line that is left out
    is_before: bool = False


@dataclass
class _DecodedLine:
    """The main line or a variation, as far as it has been decoded."""

    node: Node  # its last move, or the one that it starts after
    lists: PieceLists
    opening: _CommentPlace
    earlier_lists: PieceLists | None = None  # before its last move; None while it has none
    plies: int = 0
    is_broken: bool = False


class MoveDecoder:
    """A decoder that hangs one game's moves under `root`. Damage costs the rest of its own line, and is reported."""

    def __init__(
        self, root: Node, board: chess.Board, lists: PieceLists, report: Callable[[Node, ScidFault, int], None]
    ) -> None:
        self._board = board
        self._report = report
        self._places = [_CommentPlace(root)]
        self._marked: list[int] = []  # indexes into the places
        self._lines = [_DecodedLine(root, lists, self._places[0])]
        self._skipped_depth = 0  # of the open variations that are left out

    def read_moves(self, data: bytes, at: int) -> bool:
        """Decode the moves that start at this offset, and return whether they come to their end."""
        rest = iter(data[at:])
        for byte in rest:
            line = self._lines[-1]
            is_skipping = line.is_broken or self._skipped_depth > 0
            if byte == codes.GAME_END:
                return len(self._lines) == 1 and not self._skipped_depth
            if byte == codes.COMMENT:
                self._marked.append(len(self._places) - 1)
            elif byte == codes.NAG:
                nag = next(rest, 0)
                if nag and not is_skipping and nag not in line.node.nags:
                    line.node.nags += (nag,)
            elif byte == codes.VARIATION_START:
                self._open_variation(is_skipping)
            elif byte == codes.VARIATION_END:
                self._close_variation()
            else:
                node = None if is_skipping else self._play(byte, lambda: next(rest, 0))
                self._places.append(_CommentPlace(node))
        return False

    def place_comments(self, comments: list[str]) -> bool:
        """Put the comments at their marks, and any more on the moves that follow. Return whether none is missing."""
        unmarked = range(self._marked[-1] + 1 if self._marked else 0, len(self._places))
        for index, comment in zip(chain(self._marked, unmarked), comments, strict=False):
            place = self._places[index]
            if comment and place.node and place.is_before:
                place.node.comments_before += (comment,)
            elif comment and place.node:
                place.node.comments += (comment,)
        return len(comments) >= len(self._marked)

    def _open_variation(self, is_skipping: bool) -> None:
        """Take back the last move, to which the variation is an alternative."""
        line = self._lines[-1]
        parent = line.node.parent
        self._places.append(_CommentPlace(None))
        if is_skipping:
            self._skipped_depth += 1
        elif not parent or not line.earlier_lists:
            self._fault(ScidFault.BAD_MOVE)
            self._skipped_depth += 1
        elif len(self._lines) > limits.VARIATION_DEPTH or len(parent.children) > limits.VARIATIONS_OF_A_MOVE:
            self._fault(ScidFault.PAST_THE_LIMITS)
            self._skipped_depth += 1
        else:
            self._board.pop()
            self._places[-1].node = line.node  # which keeps the comment of a variation without moves
            self._lines.append(_DecodedLine(parent, line.earlier_lists, self._places[-1]))

    def _close_variation(self) -> None:
        """Go back to the line that the variation branched from."""
        if self._skipped_depth:
            self._skipped_depth -= 1
        elif len(self._lines) == 1:
            self._break_line(ScidFault.BAD_MOVE)
        else:
            for _ in range(self._lines.pop().plies):
                self._board.pop()
            self._board.push(self._lines[-1].node.move)

    def _play(self, byte: int, next_byte: Callable[[], int]) -> Node | None:
        """Add a move to the open line and return it, or end the line if the move is not legal."""
        line = self._lines[-1]
        move = self._move_of(byte, line.lists[self._board.turn], next_byte)
        if move is None or line.node.depth >= limits.PLIES:
            self._break_line(ScidFault.BAD_MOVE if move is None else ScidFault.PAST_THE_LIMITS)
            return None
        line.earlier_lists = line.lists
        line.lists = _lists_after(self._board, move, line.lists) if move else line.lists
        line.node = Node(line.node, move)
        line.plies += 1
        if line.plies == 1 and len(self._lines) > 1:
            line.opening.node = line.node
            line.opening.is_before = True
        self._board.push(move)
        return line.node

    def _move_of(self, byte: int, own: bytes, next_byte: Callable[[], int]) -> chess.Move | None:
        """Return the legal move or the null move that a byte stands for, or None."""
        board = self._board
        place, code = divmod(byte, 16)
        if byte == codes.NULL_MOVE:
            return None if board.is_check() else chess.Move.null()
        if byte in (codes.LONG_CASTLING, codes.SHORT_CASTLING):
            is_short = byte == codes.SHORT_CASTLING
            castlings = board.generate_castling_moves()
            return next((move for move in castlings if board.is_kingside_castling(move) == is_short), None)
        if place >= len(own):
            return None
        piece = board.piece_type_at(own[place]) or 0
        target = codes.TARGETS.item(int(board.turn), piece, own[place], code)
        if target == codes.IN_NEXT_BYTE:
            target = next_byte() - 64
        if not 0 <= target < 64 or board.color_at(target) == board.turn:
            return None
        move = chess.Move(own[place], target, (piece == chess.PAWN and codes.PROMOTIONS[code]) or None)
        lacks_promotion = piece == chess.PAWN and chess.BB_SQUARES[target] & chess.BB_BACKRANKS and not move.promotion
        return move if board.is_legal(move) and not lacks_promotion else None

    def _break_line(self, fault: ScidFault) -> None:
        if not self._lines[-1].is_broken:
            self._fault(fault)
        self._lines[-1].is_broken = True

    def _fault(self, fault: ScidFault) -> None:
        self._report(self._lines[-1].node, fault, self._board.fullmove_number)


def _lists_after(board: chess.Board, move: chess.Move, lists: PieceLists) -> PieceLists:
    """Return the piece lists after a legal move that has not been played yet."""
    own = bytearray(lists[board.turn])
    others = bytearray(lists[not board.turn])
    if move.from_square == own[0] and board.is_castling(move):
        corner = move.from_square & 56
        is_short = board.is_kingside_castling(move)
        usual_rook = corner + 7 if is_short else corner
        own[own.index(move.to_square if board.chess960 else usual_rook)] = corner + (5 if is_short else 3)
        own[0] = corner + (6 if is_short else 2)
    else:
        own[own.index(move.from_square)] = move.to_square
        taken = others.find(move.to_square ^ 8 if board.is_en_passant(move) else move.to_square)
        if taken >= 0:
            others[taken] = others[-1]
            others.pop()
    return (bytes(others), bytes(own)) if board.turn else (bytes(own), bytes(others))
