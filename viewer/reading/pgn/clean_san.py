"""The fast path: movetext as programs write it. Anything else is left to the search."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

import chess

from viewer import limits
from viewer.game.comments import UNREAD_MARKER, as_read
from viewer.game.provenance import set_spellings
from viewer.game.record import Node, depth_of
from viewer.notation.algebraic.san import san_and_push, sign_on
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.marks import MARKS, MOVE_MARKS
from viewer.notation.core.pattern import square_named, squares_at
from viewer.notation.core.position import Position, in_check
from viewer.notation.core.regex_parts import piece_from
from viewer.notation.core.results import PGN_RESULTS
from viewer.notation.registry import NOTATIONS

_tokens = re.compile(r"[^\s.(){}!?$]+\.*|\{[^{}]*\}|[!?]+|\$\d{1,3}(?!\d)|\S").findall
_SAN = re.compile(r"([KQRBN])?([a-h])?([1-8])?(x)?([a-h][1-8])(?:=([QRBN]))?([+#]?)")
_SUFFIXES = {MARKS[nag][0]: nag for nag in MOVE_MARKS}


class _Spelling(NamedTuple):
    piece: chess.PieceType
    origins: chess.Bitboard
    target: chess.Bitboard
    promotion: chess.PieceType | None
    takes: bool
    check: str
    qualified: bool  # a piece's file or rank is given, perhaps needlessly


@lru_cache(maxsize=50_000)
def _spelling(token: str) -> _Spelling | None:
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


def read_clean_san(text: str, board: chess.Board, root: Node, spelt_as: tuple[str, str] | None) -> str | None:
    """Add the moves under `root` and return the result ("" if none), or None if the text needs the full reader."""
    node, result, position = root, "", Position(board)
    outer: list[Node] = []
    number_shifts: dict[int, int] = {}
    pending: tuple[str, ...] | None = None  # comments before a variation's first move; None outside that place
    for token in _tokens(text):
        if token[-1] == ".":
            if not (number := token.rstrip(".")).isdecimal() or len(number) > 9:
                return None
            if not outer and number_shifts.setdefault(int(number) - board.fullmove_number, len(number_shifts)):
                return None  # the numbers skip
        elif (spelling := _spelling(token)) or token[0] == "O":
            move = _only_move(board, spelling) if spelling else _castling(board, token)
            if result or move is None or depth_of(node) >= limits.PLIES:
                return None
            node, spelt = Node(node, move), None
            if spelt_as:
                facts = MoveFacts(position, move, quiet=token[-1] not in "+#")
                spelt = NOTATIONS[spelt_as[0]].write(facts, spelt_as[1])
            san = _play(position, move, token, spelling)
            if in_check(board, not board.turn):
                return None
            set_spellings(node, san, spelt if san == token else None)  # else the check mark was wrong
            if pending is not None:
                node.comments_before, pending = pending, None
        elif token[0] == "{" and len(token) > 1:
            comment = as_read(token[1:-1])
            if comment.startswith(UNREAD_MARKER) or len(node.comments) + len(pending or ()) > 50:
                return None
            if comment and pending is not None:
                pending += (comment,)
            elif comment:
                node.comments += (comment,)
        elif pending is not None or result:
            return None
        elif token == "(" and node.parent and len(outer) < limits.VARIATION_DEPTH:
            if len(node.parent.children) > limits.VARIATIONS_OF_A_MOVE:
                return None
            outer.append(node)
            position.pop()
            node, pending = node.parent, ()
        elif token == ")" and outer:
            for _ in range(depth_of(node) - depth_of(outer[-1]) + 1):
                position.pop()
            node = outer.pop()
            position.push(node.move)
        elif node.parent and len(node.nags) < 50 and (token in _SUFFIXES or (token[0] == "$" and len(token) > 1)):
            node.nags += (_SUFFIXES.get(token) or int(token[1:]),)
        elif token in PGN_RESULTS and not outer:
            result = token
        else:
            return None
    return None if outer else result


def _only_move(board: chess.Board, spelling: _Spelling) -> chess.Move | None:
    """It may still leave the king in check, which is quicker to see once it is played."""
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
