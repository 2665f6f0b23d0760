"""What went wrong while reading, as values: a `Problem` leaves the rest readable, and a `ReadError` does not."""

from dataclasses import dataclass

from viewer.base.messages import Message, MessageError, MessageKind
from viewer.base.translation import tr


@dataclass(frozen=True, slots=True)
class Problem:
    """Something in the input that could not be read for certain. `str()` gives `source:line:column: cause`."""

    source: str
    line: int
    column: int
    message: Message
    text: str = ""  # the words that it is about
    candidates: tuple[str, ...] = ()  # the moves, in SAN, that the text might mean
    before: str = ""  # the source line on either side of `text`
    after: str = ""
    part: str = ""  # of a document, such as "page 12"; the line is counted within it
    is_notice: bool = False  # nothing is wrong: it only names what is left out, such as a database's deleted games

    @property
    def kind(self) -> MessageKind:
        """The kind of the message, by which a program tells problems apart in any language."""
        return self.message.kind

    @property
    def cause(self) -> str:
        """The message as a sentence, without a capital or a full stop."""
        return str(self.message)

    def __str__(self) -> str:
        part = f"{self.part}: " if self.part else ""
        return printable(f"{self.source}:{self.line}:{self.column}: {part}{self.cause}")


class ReadError(MessageError):
    """A file cannot be read at all, or not any further. The message is one sentence that names it."""


class Unreadable(MessageError):
    """A document or a picture gives nothing. It is raised where the file's name is not known."""

    def naming(self, name: str) -> ReadError:
        """Return the error for users, whose message has the file's name in its field `name`."""
        return ReadError(self.kind(**self.message.arguments, name=name))

    def __str__(self) -> str:
        return str(self.naming(tr("The file")))


def printable(text: str) -> str:
    """Return the text without control characters, with which a file could steer a terminal."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else "�"
