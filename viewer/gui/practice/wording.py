"""The heading, the request and the score that the practice pane shows."""

from __future__ import annotations

import chess

from viewer.base.translation import tr, trn
from viewer.game.guesses import Guess
from viewer.gui.state.play_out import PlayOut
from viewer.gui.state.practice import Practice


def task_in(practice: Practice) -> str:
    """Return the heading that says what the user is to do now."""
    is_right = practice.guess_was is Guess.RIGHT
    is_white = practice.solver == chess.WHITE
    if practice.is_done and practice.drill:
        if practice.drill.left:
            return tr("End of the line")
        is_missed = any(question.id == practice.document.id for question in practice.missed)
        return tr("All lines done") if is_missed else tr("Solved")
    if practice.is_done:
        return tr("Solved") if is_right else tr("Done")
    if practice.played:
        return tr("Find a good move for White") if is_white else tr("Find a good move for Black")
    if is_white:
        return tr("Now find White's next move") if is_right else tr("Find White's move")
    return tr("Now find Black's next move") if is_right else tr("Find Black's move")


def task_against_the_engine(game: PlayOut) -> str:
    """Return the heading that says whose turn it is."""
    if game.is_done:
        return tr("Game over")
    if not game.is_asking:
        return tr("The engine is thinking…")
    return tr("Your move, as White") if game.solver == chess.WHITE else tr("Your move, as Black")


def score_in(practice: Practice) -> str:
    """Return how far the practice has come, and how well."""
    progress = ""
    if practice.drill:
        total = practice.drill.total
        progress = tr("Lines done: {done} of {total}", done=total - practice.drill.left, total=total)
    elif practice.question in practice.questions:
        number = practice.questions.index(practice.question) + 1
        progress = tr("Exercise {number} of {total}", number=number, total=len(practice.questions))
    right = sum(practice.outcomes.values())
    parts = [tr("Right without help: {right} of {asked}", right=right, asked=len(practice.outcomes))]
    if practice.missed:
        parts.append(trn("{count} to ask again", "{count} to ask again", len(practice.missed)))
    return f"{progress}\n{' · '.join(parts)}".lstrip()
