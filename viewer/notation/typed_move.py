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
    """Yield what a text states in each of these dialects that reads all of it."""
    bare = text.strip().rstrip("!? ")
    for dialect in rank:
        found = dialect.match_whole(bare)
        if found:
            yield found[1]


def find_move(text: str, position: Position, ranks: Ranks | None = None) -> chess.Move:
    """Return the one legal move that `text` means in any notation, or raise MoveError with the cause."""
    first: MovePattern | None = None
    has_ignored_case = False
    for rank in ranks or dialect_ranks():
        patterns = list(patterns_of(text, rank))
        # Once a spelling is understood, only ignoring its letter case may give it another meaning.
        if not patterns or (first and (not rank[0].ignore_case or has_ignored_case or not text.islower())):
            continue
        first = first or patterns[0]
        has_ignored_case = rank[0].ignore_case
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
    reason = why_illegal(first, position)
    near = near_misses(first, position) if first.exact is None else []
    if 0 < len(near) <= _MOST_HINTS:
        hints = Alternatives(tuple(map(position.board.san, near)))
        raise MoveError(TypedMoveFault.ILLEGAL_WITH_HINTS(text=text, reason=reason, moves=hints))
    raise MoveError(TypedMoveFault.ILLEGAL(text=text, reason=reason))
