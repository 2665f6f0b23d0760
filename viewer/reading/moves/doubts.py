"""Puts into words what is in doubt about a step of a reading."""

from viewer.base.messages import Alternatives, Message
from viewer.notation.core.illegal import why_illegal
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve
from viewer.reading.decoding.guesses import plain_guesses
from viewer.reading.decoding.tokens import Step, StepKind, Token, TokenSource
from viewer.reading.excerpt import quoted
from viewer.reading.faults import MoveFault


def is_in_doubt(step: Step) -> bool:
    """Return whether a step must be marked and reported."""
    return bool(step.rivals) or step.depends_on_a_doubt or step.kind is not StepKind.AS_WRITTEN


def doubt_about(step: Step, token: Token, before: Position) -> tuple[Message, tuple[str, ...]]:
    """Return the message about a move that is in doubt, and in SAN the moves that it might be, the chosen one first."""
    text = quoted(token.text)
    names = tuple(map(before.board.san, (step.move, *step.rivals)))
    if step.kind is StepKind.AS_WRITTEN and not step.rivals:
        return MoveFault.AFTER_A_DOUBT(text=text, move=names[0]), names
    if step.kind is StepKind.AS_WRITTEN:
        as_written = {move for guess in plain_guesses(token) for move in resolve(guess.pattern, before)}
        if as_written.issuperset(step.rivals):
            return MoveFault.AMBIGUOUS(text=text, moves=Alternatives(names), move=names[0]), names
        return MoveFault.DOUBTFUL(text=text, move=names[0], moves=Alternatives(names[1:])), names
    if step.kind is StepKind.OVERLOOKED and token.pattern:
        fault = MoveFault.OVERLOOKED(text=text, reason=why_illegal(token.pattern, before))
    elif step.kind is StepKind.SUPPLIED:
        fault = MoveFault.SUPPLIED(move=names[0])
    elif step.kind is StepKind.MISREAD and token.source is TokenSource.SCANNED:
        fault = MoveFault.MISREAD(text=text, move=names[0])
    else:
        fault = MoveFault.REPAIRED(text=text, move=names[0])
    return (MoveFault.WITH_HINTS(fault=fault, moves=Alternatives(names[1:])) if step.rivals else fault), names
