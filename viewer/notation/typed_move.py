"""Finds the one legal move that a typed move means, in any notation."""

from __future__ import annotations

from collections.abc import Iterator

import chess

from viewer.base.messages import Alternatives, MessageError, MessageKind
from viewer.base.translation import tr_noop
from viewer.notation.core.illegal import why_illegal
from viewer.notation.core.near_misses import near_misses
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve
from viewer.notation.dialect import Dialect, Ranks, dialect_ranks

_MOST_HINTS = 6


class TypedMoveFault(MessageKind):
    """Why a typed text is not exactly one legal move."""

    AMBIGUOUS = tr_noop('"{text}" is ambiguous: it could be {moves}')
    ILLEGAL = tr_noop('"{text}" is illegal: {reason}')
    ILLEGAL_WITH_HINTS = tr_noop('"{text}" is illegal: {reason}; perhaps {moves}')
    NO_MOVE = tr_noop('"{text}" is not a move in any notation that was tried')
    NO_MOVE_OR_RESULT = tr_noop('"{text}" is not a move or a result in any notation that was tried')


class MoveError(MessageError, ValueError):
    """A text that is no move, or not exactly one legal move."""


def patterns_of(text: str, rank: tuple[Dialect, ...]) -> Iterator[MovePattern]:
    bare = text.strip().rstrip("!? ")
    return (found[1] for dialect in rank if (found := dialect.match_whole(bare)))


def find_move(text: str, position: Position, ranks: Ranks | None = None) -> chess.Move:
    """The one legal move that `text` means, in any notation. Raises MoveError with the cause."""
    first: tuple[MovePattern, bool] | None = None
    for rank in ranks or dialect_ranks():
        patterns = list(patterns_of(text, rank))
        # Once a spelling is understood, only ignoring its letter case may give it another meaning.
        if not patterns or (first and (not rank[0].ignore_case or first[1] or not text.islower())):
            continue
        first = (first[0] if first else patterns[0], rank[0].ignore_case)
        moves = list(dict.fromkeys(move for pattern in patterns for move in resolve(pattern, position)))
        if len(moves) > 1 and patterns[0].check:
            moves = [move for move in moves if position.board.gives_check(move)] or moves
        if len(moves) == 1:
            return moves[0]
        if moves:
            choices = Alternatives(tuple(map(position.board.san, moves)))
            raise MoveError(TypedMoveFault.AMBIGUOUS(text=text, moves=choices))
    if not first:
        raise MoveError(TypedMoveFault.NO_MOVE(text=text))
    reason = why_illegal(first[0], position)
    near = near_misses(first[0], position) if first[0].exact is None else []
    if 0 < len(near) <= _MOST_HINTS:
        hints = Alternatives(tuple(map(position.board.san, near)))
        raise MoveError(TypedMoveFault.ILLEGAL_WITH_HINTS(text=text, reason=reason, moves=hints))
    raise MoveError(TypedMoveFault.ILLEGAL(text=text, reason=reason))
