"""Looks for the smallest change that makes the rest of a line legal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import repeat
from typing import NamedTuple

import chess

from viewer.notation.core.near_misses import relaxed_patterns
from viewer.notation.core.pattern import ANY_MOVE, MovePattern
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve
from viewer.notation.descriptive.vocabulary import VOCABULARIES
from viewer.notation.dialect import Dialect
from viewer.reading.moves.plausibility import Judge
from viewer.reading.moves.scanned_moves import Written
from viewer.reading.moves.search import State, search
from viewer.reading.options import Budget

LOOK_BACK = 80  # plies: a wrong pawn move may stay legal for a long time
_ALWAYS_TRIED = 2  # plies before the failure, even if the budget runs out on the way
_HORIZON = 200  # plies after the failure by which changes are compared
_PROOF = 6  # plies that a change must win when the line breaks again later
_A_REAL_GAME = 20
_CLEAR_LEAD = 1.0
_LOOK_ALIKES = str.maketrans("IlOSZG", "110526")
_ALPHABET = "12345678abcdefghKQRBNP-x"

# What each kind of change costs. A finalist also pays for what the Judge finds odd in its game.
_LOOK_ALIKE, _ONE_SIGN, _MISSING, _ANYTHING = 0.0, 1.0, 2.5, 4.0


class RepairKind(Enum):
    OTHER_MOVE = "other move"
    MISSING_MOVE = "missing move"
    EXTRA_TEXT = "extra text"


class Repair(NamedTuple):
    at: int
    change: RepairKind
    move: chess.Move
    cost: float

    def applied(self, patterns: Sequence[MovePattern | None]) -> list[MovePattern | None]:
        before, old = list(patterns[: self.at]), patterns[self.at]
        if self.change is RepairKind.EXTRA_TEXT:
            return [*before, *patterns[self.at + 1 :]]
        if self.change is RepairKind.MISSING_MOVE:
            return [*before, MovePattern(exact=self.move), *patterns[self.at :]]
        return [*before, MovePattern(exact=self.move, check=old and old.check), *patterns[self.at + 1 :]]


class Verdict(NamedTuple):
    repair: Repair | None  # the clearly best one
    candidates: list[Repair]  # all that do equally well for legality, best first


def find_repair(
    start: Position, written: list[Written], patterns: list[MovePattern | None], failed: int, dialect: Dialect,
    budget: Budget, marks_checks: bool,
) -> Verdict:  # fmt: skip
    """`patterns` is legal from `start` up to the index `failed`."""
    first = failed if patterns[failed] is None else max(0, failed - LOOK_BACK)
    positions: dict[int, list[Position]] = {}

    def remember(index: int, states: list[State]) -> None:
        if index >= min(first, failed - 4):
            positions[index] = [state.position.copy() for state in sorted(states, key=lambda state: state.cost)[:4]]

    search(start.copy(), patterns[: failed + 1], budget, marks_checks, remember)
    gaps = _gaps(written, start.board.ply(), failed)
    reach: dict[Repair, int] = {}
    for index in sorted(positions, reverse=True):
        if budget.steps <= 0 and index < failed - _ALWAYS_TRIED:
            break
        for position in positions[index]:
            changes = _changes(position, written, patterns, index, failed, dialect) if index >= first else iter(())
            missing = (Repair(index, RepairKind.MISSING_MOVE, move, _MISSING) for move in position.board.legal_moves)
            for repair in (*changes, *(missing if index in gaps else ())):
                rest = repair.applied(patterns[: failed + _HORIZON])[index:]
                left = len(rest) - len(search(position.copy(), rest, budget, marks_checks).moves)
                reach[repair] = max(reach.get(repair, 0), min(len(patterns), failed + _HORIZON) - left)

    furthest = max(reach.values(), default=0)
    if furthest <= failed:
        return Verdict(None, [])
    finalists = [repair for repair, end in reach.items() if end == furthest]
    if len(finalists) > 1:
        judge = Judge(start, written, patterns, dialect, budget, marks_checks)
        finalists = sorted(finalists, key=lambda repair: repair.cost)[:40]
        finalists = [
            r._replace(cost=r.cost + judge.oddness(r.applied([*patterns[:furthest], None]))) for r in finalists
        ]
    by_game: dict[tuple[int, RepairKind, chess.Move], Repair] = {}
    for repair in sorted(finalists, key=lambda repair: repair.cost):
        by_game.setdefault(repair[:3], repair)
    best, *others = candidates = list(by_game.values())
    won = furthest - failed - 1
    misread_sign = (
        patterns[failed] is None and best.change is RepairKind.OTHER_MOVE and _is_look_alike(written[failed], dialect)
    )
    # The last moves of a game have nothing after them to prove a change; a few typed moves have nothing at all.
    needed = _PROOF if furthest < len(patterns) else 2 if failed < _A_REAL_GAME else 0
    proven = won >= needed or misread_sign
    clear = not others or others[0].cost - best.cost >= _CLEAR_LEAD
    return Verdict(best if proven and clear else None, candidates)


def _gaps(written: list[Written], first_ply: int, failed: int) -> range:
    """Where a move may be missing: where the move numbers say so or, without numbers, just before the failure."""
    numbered = [i for i in range(max(0, failed - 8), min(len(written), failed + 3)) if written[i].number]
    if not numbered:
        return range(max(0, failed - 4), failed + 1)
    agreed = max(0, numbered[0] - 2)
    for index in numbered:
        ply, number = first_ply + index, written[index].number
        if number == ply // 2 + 1 and not (written[index].after_dots and ply % 2 == 0):
            agreed = index
        elif number == (ply + 1) // 2 + 1:
            return range(agreed, min(index, failed) + 1)
    return range(0)


def _changes(
    position: Position, written: list[Written], patterns: list[MovePattern | None], index: int, failed: int,
    dialect: Dialect,
) -> Iterator[Repair]:  # fmt: skip
    pattern, text = patterns[index], written[index].text
    if pattern and pattern.exact is not None:
        return
    if pattern is None or (index and index >= failed - 2 and text == written[index - 1].text):
        yield Repair(index, RepairKind.EXTRA_TEXT, chess.Move.null(), _MISSING)
    tried = set(resolve(pattern, position)) if pattern else set()
    for cost, loosened in zip(repeat(_ONE_SIGN), relaxed_patterns(pattern)) if pattern else _respellings(text, dialect):
        for move in resolve(loosened, position):
            if move not in tried:
                tried.add(move)
                yield Repair(index, RepairKind.OTHER_MOVE, move, cost)


def _look_alikes(text: str) -> Iterator[str]:
    """What a printer or a scanner makes of a move without changing it: I for 1, a lost dash."""
    for index, character in enumerate(text):
        yield text[:index] + character.translate(_LOOK_ALIKES) + text[index + 1 :]
        yield text[:index] + "-" + text[index:]
        if character in "8i":
            yield text[:index] + ("B" if character == "8" else "1") + text[index + 1 :]


def _is_look_alike(written: Written, dialect: Dialect) -> bool:
    return len(written.text) <= 40 and any(map(dialect.match_whole, _look_alikes(written.text)))


def _respellings(text: str, dialect: Dialect) -> Iterator[tuple[float, MovePattern]]:
    """The moves that an unreadable text is one sign away from."""
    if len(text) > 40:
        return
    vocabulary = VOCABULARIES.get(dialect.notation)
    signs = ("", *_ALPHABET, *(vocabulary.letters() if vocabulary else ""))
    one_sign = (
        text[:at] + sign + text[at + skip :] for at in range(len(text) + 1) for skip in (0, 1) for sign in signs
    )
    for cost, spellings in ((_LOOK_ALIKE, _look_alikes(text)), (_ONE_SIGN, one_sign)):
        for spelling in spellings:
            if found := dialect.match_whole(spelling):
                yield cost, found[1]
    yield _ANYTHING, ANY_MOVE
