"""Reads a line of tokens: as written if that is legal, and else with the cheapest repairs that later moves bear out."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from viewer.notation.algebraic.san import san_and_push
from viewer.notation.core.near_misses import Fact
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve
from viewer.reading.decoding import costs
from viewer.reading.decoding.beam import Beam, State
from viewer.reading.decoding.tokens import Decoding, Step, StepKind, Token, TokenSource
from viewer.reading.decoding.tracing import best_steps
from viewer.reading.options import Budget

WIDTH = 500  # readings as written that are followed side by side
REPAIR_WIDTH = 200
_SCANNED_WIDTH = 24  # there every token has several readings, most of them far dearer than the best
_NARROW_WIDTH = 3  # once the budget is spent
_FIRST_TRY_WIDTH = 8  # for a first repair, whose cost then bounds the wide search
_LOOK_BACK = 80  # tokens: a wrong pawn move may stay legal for a long time
_FIRST_TRY_LOOK_BACK = 6
_WORK_A_STATE = 6  # expansions, roughly
_HOPELESS = 18.0  # how much dearer than stopping the last few tokens may be before the rest is given up
_HOPELESS_TOKENS = 12
_OVERDRAFT = 30_000  # of a spent budget, so that a plain misprint is still repaired
_TOKENS_FOR_A_PROPOSAL = 12


def read_as_written(
    start: Position, tokens: Sequence[Token], budget: Budget, marks_checks: bool = True, spells: bool = False
) -> tuple[Decoding, list[Position]]:
    """Return the reading that changes nothing, as far as it is legal, and the positions that it may end in.

    `start` is used up. With `spells`, a move that was certain at once gets its SAN, which spares a second board.
    """
    steps: list[Step] = []
    for index, token in enumerate(tokens):
        moves = resolve(token.pattern, start) if token.pattern and token.source is not TokenSource.SCANNED else []
        if len(moves) != 1:
            break
        if spells:
            steps.append(Step(index, StepKind.AS_WRITTEN, moves[0], (), san_and_push(start, moves[0])))
        else:
            steps.append(Step(index, StepKind.AS_WRITTEN, moves[0]))
            start.push(moves[0])
    certain = len(steps)
    budget.steps -= certain
    if certain == len(tokens):
        return Decoding(steps, certain), [start]
    beam = Beam(State(start), tokens[certain:], marks_checks)
    bounded_at = None
    for index in range(certain, len(tokens)):
        width = _SCANNED_WIDTH if tokens[index].source is TokenSource.SCANNED else WIDTH
        if not beam.advance(width if budget.steps > beam.expansions else _NARROW_WIDTH):
            break
        if beam.is_crowded and bounded_at is None:
            bounded_at = index
    budget.steps -= beam.expansions
    steps += best_steps(beam.layers, certain)
    return Decoding(steps, len(steps), bounded_at=bounded_at), [state.position for state in beam.layers[-1]]


def decode(
    start: Position, tokens: Sequence[Token], budget: Budget | None = None, marks_checks: bool = True
) -> Decoding:
    """Return the best reading of the tokens from `start`, with any repairs that it needs."""
    budget = budget or Budget()
    plain, _ = read_as_written(start.copy(), tokens, Budget(), marks_checks, spells=True)
    if plain.tokens_read == len(tokens) or budget.steps <= -_OVERDRAFT:
        return plain
    best = _Attempt(start, tokens, plain, marks_checks)
    best.repair_near_failures(budget)
    affordable = budget.steps // (_WORK_A_STATE * (len(tokens) - best.first_token))
    if affordable > _FIRST_TRY_WIDTH:
        thorough = _Attempt(start, tokens, plain, marks_checks)
        thorough.repair_everywhere(min(REPAIR_WIDTH, affordable), best.bound(), budget)
        best = min(thorough, best, key=lambda attempt: attempt.total)
    return _borne_out(best, plain, len(tokens))


class _Attempt:
    """One search for the repairs of a line whose reading as written, `plain`, stops too soon."""

    def __init__(self, start: Position, tokens: Sequence[Token], plain: Decoding, marks_checks: bool) -> None:
        self.first_token = min(max(0, plain.tokens_read - _LOOK_BACK), plain.certain_steps)
        self.total = inf  # the cost of the best reading, with the tokens that it leaves unread
        self._earlier = plain.steps[: self.first_token]
        self._token_count = len(tokens)
        self._failed = plain.tokens_read
        position = start.copy()
        shift = 0
        for token, step in zip(tokens, self._earlier, strict=False):
            shift = token.number - position.board.fullmove_number if token.number else shift
            position.push(step.move)
        self._beam = Beam(
            State(position.copy(), shift=shift), tokens[self.first_token :], marks_checks, weighs_sense=True
        )
        self._best_layer = 0

    @property
    def _tokens_read(self) -> int:
        return self.first_token + len(self._beam.layers) - 1

    def repair_near_failures(self, budget: Budget) -> None:
        """Read as written, and wherever that fails go back a few tokens and read them again with repairs."""
        beam = self._beam
        repairs_until = -1
        while self._is_worth_going_on() and budget.steps - beam.expansions > -_OVERDRAFT:
            index = self._tokens_read
            limit = inf if index <= repairs_until else beam.layers[-1][0].cost + costs.SUPPLIED_MOVE
            if beam.advance(_FIRST_TRY_WIDTH, may_repair=index <= repairs_until, limit=limit):
                continue
            if index <= repairs_until:
                break
            del beam.layers[
                max(index - _FIRST_TRY_LOOK_BACK, repairs_until + 1, self.first_token) - self.first_token + 1 :
            ]
            repairs_until = index
        self._find_the_best_stop(budget)

    def repair_everywhere(self, width: int, bound: float, budget: Budget) -> None:
        """Follow all readings that cost at most `bound`, with repairs at any token that is not too far back."""
        beam = self._beam
        while self._is_worth_going_on() and budget.steps - beam.expansions > -_OVERDRAFT:
            if not beam.advance(width, may_repair=self._tokens_read >= self._failed - _LOOK_BACK, limit=bound):
                break
        self._find_the_best_stop(budget)

    def _total_at(self, layer: int) -> float:
        """Return the cost of the best reading that stops at this layer of the beam."""
        return self._beam.layers[layer][0].cost + self._cost_of_stopping(self.first_token + layer)

    def _is_worth_going_on(self) -> bool:
        """Return whether tokens are left, and the last ones were not so dear that the text must be something else."""
        last = len(self._beam.layers) - 1
        has_got_dearer = self._total_at(last) - self._total_at(max(0, last - _HOPELESS_TOKENS))
        return self._tokens_read < self._token_count and has_got_dearer < _HOPELESS

    def _find_the_best_stop(self, budget: Budget) -> None:
        """Note after how many tokens it is best to stop, and pay for the search."""
        budget.steps -= self._beam.expansions
        for layer in range(self._failed - self.first_token, len(self._beam.layers)):
            if self._total_at(layer) <= self.total:
                self.total = self._total_at(layer)
                self._best_layer = layer

    def bound(self) -> float:
        """Return the most that a better reading, a rival of it, or the one repair that it proposes may cost."""
        return max(self.total, costs.WRONG_FACT[Fact.RANK]) + costs.DOUBTFUL_WITHIN

    def _cost_of_stopping(self, index: int) -> float:
        """Return what it costs to leave the tokens from this one on unread."""
        unread = self._token_count - index
        is_a_game = unread and self._failed >= costs.PLIES_OF_A_GAME
        return costs.UNREAD_TOKEN * unread + (costs.STOPPING_A_GAME if is_a_game else 0)

    def steps(self, more_tokens: int = 0) -> list[Step]:
        """Return the steps of the best reading, or of the best one that goes on for up to so many more tokens."""
        layers = self._beam.layers[: self._best_layer + 1 + more_tokens]
        return self._earlier + best_steps(layers, self.first_token)


def _is_a_repair(step: Step) -> bool:
    return step.kind is not StepKind.AS_WRITTEN


def _borne_out(attempt: _Attempt, plain: Decoding, token_count: int) -> Decoding:
    """Return the attempt's reading up to the first repair that has a close rival and too little after it."""
    steps = attempt.steps()
    end = len(steps)
    later = 0  # steps as written, between the one in hand and the end
    stops = not steps or steps[-1].token + 1 < token_count
    for index in reversed(range(len(steps))):
        if not _is_a_repair(steps[index]):
            later += 1
        elif later < _tokens_needed_after(steps[index], stops):
            end = index
            later = 0
    tokens_read = steps[end - 1].token + 1 if end else 0
    if end and steps[end - 1].kind is StepKind.SUPPLIED:  # the move that needed it is not read
        while end and steps[end - 1].kind is StepKind.SUPPLIED:
            end -= 1
        tokens_read -= 1
    if tokens_read == token_count:
        return Decoding(steps, tokens_read)
    if tokens_read <= plain.tokens_read:
        tried = Decoding(attempt.steps(_TOKENS_FOR_A_PROPOSAL), tokens_read)
        return plain._replace(proposal=first_change(tried, plain))
    return Decoding(steps[:end], tokens_read, proposal=steps[end] if end < len(steps) else None)


def _tokens_needed_after(repair: Step, stops: bool) -> int:
    """Return how many tokens must be legal as written after a repair, in a reading that `stops` short or does not."""
    if repair.rivals:
        return costs.TOKENS_THAT_BEAR_OUT
    return costs.TOKENS_BEFORE_A_STOP if stops and repair.kind is StepKind.CHANGED else 0


def first_change(repaired: Decoding, kept: Decoding) -> Step | None:
    """Return the first repair by which one reading leaves another or, if there is none, the one that it proposes."""
    for step, own in zip(repaired.steps, [*kept.steps, None], strict=False):
        if _is_a_repair(step) and (own is None or own.move != step.move):
            return step
    return repaired.proposal
