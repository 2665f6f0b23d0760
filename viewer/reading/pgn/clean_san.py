"""The fast path: movetext as programs write it. Anything else is left to the search."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import chess

from viewer.base import limits
from viewer.game.comments import UNREAD_MARKER, as_read
from viewer.game.record import Node, alternatives_of
from viewer.notation.algebraic.san import san_and_push, sign_on
from viewer.notation.core.marks import MARKS, MOVE_MARKS
from viewer.notation.core.pattern import square_named, squares_at
from viewer.notation.core.position import Position, in_check
from viewer.notation.core.regex_parts import piece_from
from viewer.notation.core.results import PGN_RESULTS

SpeltMoves = Iterator[tuple[chess.Move, str]]  # in the order of the text
_tokens = re.compile(r"[^\s.(){}!?$]+\.*|\{[^{}]*\}|[!?]+|\$\d{1,3}(?!\d)|\S").findall
_SAN = re.compile(r"([KQRBN])?([a-h])?([1-8])?(x)?([a-h][1-8])(?:=([QRBN]))?([+#]?)")
_MOST_COMMENTS = 50  # on one move; a game with more is left to the full reader
_MOST_NAGS = 50
_SUFFIXES = {MARKS[nag][0]: nag for nag in MOVE_MARKS}


class _Spelling(NamedTuple):
    """What a SAN token says about its move."""

    piece: chess.PieceType
    origins: chess.Bitboard
    target: chess.Bitboard
    promotion: chess.PieceType | None
    takes: bool
    check: str
    qualified: bool  # a piece's file or rank is given, perhaps needlessly


@lru_cache(maxsize=50_000)
def _spelling(token: str) -> _Spelling | None:
    """Split a SAN token into its parts, or return None if it is not well formed."""
    found = _SAN.fullmatch(token)
    if not found:
        return None
    letter, file, rank, takes, target, promotion, check = found.groups()
    if not letter and (rank or bool(file) != bool(takes)):
        return None
    origins = squares_at(file if file or letter else target[0], rank)
    return _Spelling(
        piece_from(letter) or chess.PAWN, origins, square_named(target), piece_from(promotion), bool(takes), check,
        qualified=bool(letter and (file or rank)),
    )  # fmt: skip


class Player:
    """Plays the moves of a text as it is read."""

    def __init__(self, board: chess.Board) -> None:
        self._position = Position(board)
        self._shift: int | None = None

    def fits_number(self, number: int) -> bool:
        """Return whether a move number is in step with the earlier ones."""
        shift = number - self._position.board.fullmove_number
        self._shift = shift if self._shift is None else self._shift
        return shift == self._shift

    def play(self, parent: Node, token: str) -> Node | None:
        """Play a SAN token and return its node, or None if it is not exactly one legal move."""
        position = self._position
        spelling = _spelling(token)
        board = position.board
        if spelling:
            move = _only_move(board, spelling)
        elif token[0] == "O":
            move = _castling(board, token)
        else:
            return None
        if move is None or parent.depth >= limits.PLIES:
            return None
        node = Node(parent, move)
        node.san = _play(position, move, token, spelling)
        return None if in_check(board, not board.turn) else node

    def go_back(self, plies: int, then: chess.Move | None = None) -> None:
        """Take back some plies, and then play a move if one is given."""
        for _ in range(plies):
            self._position.pop()
        if then is not None:
            self._position.push(then)


class ReplayedMoves:
    """Stands in for a Player where compiled code has played the game. It hands out those moves, ready spelt."""

    def __init__(self, moves: SpeltMoves) -> None:
        self._moves = moves

    def fits_number(self, number: int) -> bool:
        return True

    def play(self, parent: Node, token: str) -> Node | None:
        """Add the next move, which the token has been found to be."""
        move, spelling = next(self._moves)
        node = Node(parent, move)
        node.spelt = spelling
        return node

    def go_back(self, plies: int, then: chess.Move | None = None) -> None:
        pass


def read_clean_san(text: str, root: Node, player: Player | ReplayedMoves) -> str | None:
    """Add the moves under `root` and return the result ("" if none), or None if the text needs the full reader."""
    node = root
    result = ""
    play = player.play
    outer: list[Node] = []
    pending: tuple[str, ...] | None = None  # comments before a variation's first move; None outside that place
    has_closed_a_variation = False  # since the last move
    for token in _tokens(text):
        if token[-1] == ".":
            number = token.rstrip(".")
            if not number.isdecimal() or len(number) > 9:
                return None
            is_checked = not outer or pending is not None  # a variation's first number may name another place
            if is_checked and not player.fits_number(int(number)):
                return None
        elif token[0].isalpha():
            played = None if result else play(node, token)
            if not played:
                return None
            node = played
            has_closed_a_variation = False
            if pending is not None:
                node.comments_before = pending
                pending = None
        elif token[0] == "{" and len(token) > 1:
            comment = as_read(token[1:-1])
            if comment.startswith(UNREAD_MARKER) or len(node.comments) + len(pending or ()) > _MOST_COMMENTS:
                return None
            if comment and pending is not None:
                pending += (comment,)
            elif comment:
                node.comments += (comment,)
                if has_closed_a_variation:
                    node.comment_places += ((comment, len(alternatives_of(node))),)
        elif pending is not None or result:
            return None
        elif token == "(" and node.parent and len(outer) < limits.VARIATION_DEPTH:
            if len(node.parent.children) > limits.VARIATIONS_OF_A_MOVE:
                return None
            outer.append(node)
            player.go_back(1)
            node = node.parent
            pending = ()
        elif token == ")" and outer:
            player.go_back(node.depth - outer[-1].depth + 1, outer[-1].move)
            node = outer.pop()
            has_closed_a_variation = bool(alternatives_of(node))
        elif (
            node.parent and len(node.nags) < _MOST_NAGS and (token in _SUFFIXES or (token[0] == "$" and len(token) > 1))
        ):
            node.nags += (_SUFFIXES.get(token) or int(token[1:]),)
        elif token in PGN_RESULTS and not outer:
            result = token
        else:
            return None
    return None if outer else result


def _only_move(board: chess.Board, spelling: _Spelling) -> chess.Move | None:
    """Return the one move that fits, or None.

    It may still leave the king in check, which is quicker to see once it is played.
    """
    piece, origins, target, promotion, takes, _, _ = spelling
    turn = board.turn
    origins &= board.pieces_mask(piece, turn)
    moves = list(board.generate_pseudo_legal_moves(origins, target & ~board.occupied_co[turn]))
    if len(moves) > 1:
        moves = [move for move in moves if move.promotion == promotion and not board.is_into_check(move)]
    elif promotion:
        return None
    return moves[0] if len(moves) == 1 and (not takes or board.is_capture(moves[0])) else None


def _castling(board: chess.Board, token: str) -> chess.Move | None:
    """Return the move that a castling token stands for, or None if it is illegal."""
    try:
        return board.parse_san(token)
    except ValueError:
        return None


def _play(position: Position, move: chess.Move, token: str, spelling: _Spelling | None) -> str | None:
    """Play the move and return its SAN: `token`, if that is how SAN spells it."""
    board = position.board
    if not spelling or spelling.qualified or (spelling.target & board.occupied and not spelling.takes):
        return san_and_push(position, move)
    position.push(move)
    return token if sign_on(board) == spelling.check else None
