"""Gives the moves that a message names in the user's piece letters, since an English B is a German pawn."""

from __future__ import annotations

from dataclasses import replace

from viewer.base.messages import Alternatives, Message
from viewer.game.problems import Problem
from viewer.notation.core.languages import ENGLISH, languages

_FIELDS_WITH_MOVES = ("move", "moves", "fault")  # what the file itself says is in `text`, and stays


def message_in_letters(message: Message, language: str) -> Message:
    """Return a message whose moves, which are in SAN, have a language's piece letters."""
    own = languages()[language].written
    letters = {ord(letter): own[piece] for piece, letter in languages()[ENGLISH].written.items() if letter}

    def respelt(value: object) -> object:
        if isinstance(value, Message):
            return message_in_letters(value, language)
        if isinstance(value, Alternatives):
            return Alternatives(tuple(map(respelt, value.choices)))
        return value.translate(letters) if isinstance(value, str) else value

    changed = {name: respelt(value) for name, value in message.arguments.items() if name in _FIELDS_WITH_MOVES}
    return Message(message.kind, message.arguments | changed)


def problem_in_letters(problem: Problem, language: str) -> Problem:
    """Return a problem whose message names its moves with a language's piece letters."""
    return replace(problem, message=message_in_letters(problem.message, language))
