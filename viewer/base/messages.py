"""Problems and errors as values: a kind with arguments, which becomes a sentence only when it is shown.

>>> from viewer.base.translation import tr_noop, trn_noop
>>> class Fault(MessageKind):
...     MISSING = tr_noop("{name} does not exist.")
...     LEFT_OUT = trn_noop("{count} game was left out.", "{count} games were left out.")
>>> message = Fault.MISSING(name="club.pgn")
>>> message.kind, message.arguments, str(message)
(<Fault.MISSING: '{name} does not exist.'>, {'name': 'club.pgn'}, 'club.pgn does not exist.')
>>> str(Fault.LEFT_OUT(count=2))
'2 games were left out.'
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import Any

from viewer.base.translation import tr, trn


class MessageKind(Enum):
    """The base of each list of kinds. A kind's value is its English text, or the singular and the plural of it."""

    def __call__(self, **arguments: object) -> Message:
        """Return a message of this kind. One with a plural needs the argument `count`."""
        return Message(self, arguments)


@dataclass(frozen=True, slots=True)
class Message:
    """A kind of message with its arguments. `str()` gives the sentence in the user's language."""

    kind: MessageKind
    arguments: dict[str, Any] = field(hash=False)

    def __str__(self) -> str:
        text = self.kind.value
        if isinstance(text, str):
            return tr(text, **self.arguments)
        singular, plural = text
        return trn(singular, plural, self.arguments["count"], **self.arguments)


@dataclass(frozen=True, slots=True)
class Alternatives:
    """An argument that lists choices, and is shown as "Nf3 or Nh3"."""

    choices: tuple[object, ...]

    def __str__(self) -> str:
        text = str(self.choices[0])
        for choice in self.choices[1:]:
            text = tr("{one} or {other}", one=text, other=choice)
        return text


@dataclass(frozen=True, slots=True)
class Term:
    """An argument that is a marked constant, such as a language's name, and is translated when it is shown."""

    text: str

    def __str__(self) -> str:
        return tr(self.text)


class MessageError(Exception):
    """The base of the errors that are meant for users. `str()` gives the sentence."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message

    @property
    def kind(self) -> MessageKind:
        """The kind of the message, by which a program tells errors apart in any language."""
        return self.message.kind
