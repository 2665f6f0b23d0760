"""A commentary style in the user's own words. A template only fills in fields; nothing in it is ever run.

>>> from viewer.notation.core.position import Position
>>> style = template_notation("{side}: {piece} [takes the {victim} on|to] {to}")
>>> style.write(MoveFacts(Position(chess.Board()), chess.Move.from_uci("g1f3")))
'White: knight to f3'
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import chess

from viewer.base.messages import Message, MessageError, MessageKind
from viewer.base.translation import tr, tr_noop
from viewer.notation.commentary.phrasebook import Phrasebook, phrasebook
from viewer.notation.commentary.translation import translated_style
from viewer.notation.core.definition import Letters, Notation, irregular_scanner
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.position import castling_paths
from viewer.notation.registry import NOTATIONS

LONGEST = 1000  # letters
_WORDS: dict[str, Callable[[MoveFacts, Phrasebook], str]] = {
    "side": lambda facts, book: book.side_name(facts.board.turn),
    "piece": lambda facts, book: book.piece_name(facts.piece),
    "from": lambda facts, _: "" if facts.move.drop else chess.SQUARE_NAMES[facts.origin],
    "to": lambda facts, _: chess.SQUARE_NAMES[
        castling_paths(facts.board, facts.move)[0] if facts.castling else facts.target
    ],
    "victim": lambda facts, book: book.piece_name(facts.victim) if facts.victim else "",
    "check": lambda facts, book: book.check_name(facts.check) if facts.check else "",
    "promotion": lambda facts, book: book.piece_name(facts.move.promotion) if facts.move.promotion else "",
    "castling": lambda facts, book: book.castling_name(facts.castling) if facts.castling else "",
    "number": lambda facts, _: str(facts.board.fullmove_number),
}
WORD_FIELDS = tuple(_WORDS)
STARTING_POINTS = {
    tr_noop("Short"): "[{Castling}|{Piece} [takes the {victim} on|to] {to}][, becoming a {promotion}][, {check}]",
    tr_noop("Full"): "{side}[: {castling}| moves the {piece} from {from} to {to}][, taking a {victim}]"
    "[, promoting to a {promotion}][, with {check}].",
    tr_noop("Notation and words"): "{san} ({plain})",
}
_TOKEN = re.compile(r"\\(?P<escaped>[][{}|\\])|\{(?P<field>[^{}]*)\}|(?P<sign>[][{}|])|(?P<text>[^][{}|\\]+|\\)")
_DEEPEST = 10
_LONGEST_QUOTED_NAME = 30


class TemplateFault(MessageKind):
    """What is wrong with a template."""

    MISSPELT_FIELD = tr_noop("{field} is not a field; perhaps {suggestion}")
    UNKNOWN_FIELD = tr_noop("{field} is not a field; there are {fields}, and each notation's id, such as san")
    TOO_LONG = tr_noop("a template may have {limit:,} letters at most")
    TOO_DEEP = tr_noop("brackets may be nested {limit} deep at most")
    NEVER_CLOSED = tr_noop("this {sign} is never closed")
    CLOSES_NOTHING = tr_noop("this {sign} closes nothing; write {escaped} for the sign itself")
    NO_FIELD = tr_noop("it has no field, such as {piece} or {to}, so every move would read the same")


class TemplateError(MessageError, ValueError):
    """A mistake in a template, with its offset in the template's text."""

    def __init__(self, offset: int, message: Message) -> None:
        super().__init__(message)
        self.offset = offset

    def __str__(self) -> str:
        return tr("column {column}: {cause}", column=self.offset + 1, cause=self.message)


class _TemplateField(NamedTuple):
    """A field of a template, such as {piece}, which is filled in for each move."""

    name: str
    is_capitalised: bool


class _TemplateChoice(NamedTuple):
    """A bracketed part of a template. It gives the first branch whose fields all have a value, or nothing."""

    offset: int
    branches: list[list[_Part]]


_Part = str | _TemplateField | _TemplateChoice


def _field(name: str, offset: int) -> _TemplateField:
    """Return the field with this name, or raise TemplateError if there is none."""
    key = name.strip().lower()
    if key not in _WORDS and key not in NOTATIONS:
        from difflib import get_close_matches  # slow to import, and only a mistake needs it

        near = get_close_matches(key, [*_WORDS, *NOTATIONS], 1)
        field = "{" + name[:_LONGEST_QUOTED_NAME] + "}"
        if near:
            raise TemplateError(offset, TemplateFault.MISSPELT_FIELD(field=field, suggestion="{" + near[0] + "}"))
        raise TemplateError(offset, TemplateFault.UNKNOWN_FIELD(field=field, fields=", ".join(_WORDS)))
    return _TemplateField(key, name.strip()[0].isupper() and key in _WORDS)


def _parse(text: str) -> list[_Part]:
    """Split a template into text, fields and choices, or raise TemplateError at its first mistake."""
    if len(text) > LONGEST:
        raise TemplateError(LONGEST, TemplateFault.TOO_LONG(limit=LONGEST))
    opened = [_TemplateChoice(0, [[]])]
    has_field = False
    for token in _TOKEN.finditer(text):
        parts = opened[-1].branches[-1]
        sign = token["sign"]
        if token["field"] is not None:
            parts.append(_field(token["field"], token.start()))
            has_field = True
        elif not sign or (sign == "|" and len(opened) == 1):
            parts.append(re.sub(r"[\x00-\x1f\x7f]", " ", token["escaped"] or token[0]))
        elif sign == "[" and len(opened) <= _DEEPEST:
            opened.append(_TemplateChoice(token.start(), [[]]))
            parts.append(opened[-1])
        elif sign == "|":
            opened[-1].branches.append([])
        elif sign == "]" and len(opened) > 1:
            opened.pop()
        elif sign == "[":
            raise TemplateError(token.start(), TemplateFault.TOO_DEEP(limit=_DEEPEST))
        elif sign == "{":
            raise TemplateError(token.start(), TemplateFault.NEVER_CLOSED(sign=sign))
        else:
            raise TemplateError(token.start(), TemplateFault.CLOSES_NOTHING(sign=sign, escaped="\\" + sign))
    if len(opened) > 1:
        raise TemplateError(opened[-1].offset, TemplateFault.NEVER_CLOSED(sign="["))
    if not has_field:
        raise TemplateError(0, TemplateFault.NO_FIELD(piece="{piece}", to="{to}"))
    return opened[0].branches[0]


def _filled(parts: list[_Part], value: Callable[[str], str], may_lack: bool) -> str | None:
    """Fill in the parts of a template. Return None if a field is empty, unless `may_lack` allows that."""
    texts = []
    for part in parts:
        if isinstance(part, _TemplateChoice):
            branches = (_filled(branch, value, may_lack=False) for branch in part.branches)
            texts.append(next((text for text in branches if text is not None), ""))
        elif isinstance(part, _TemplateField):
            text = value(part.name)
            if not text and not may_lack:
                return None
            texts.append(text[:1].upper() + text[1:] if part.is_capitalised else text)
        else:
            texts.append(part)
    return "".join(texts)


@lru_cache(maxsize=64)
def template_notation(text: str, words: str = ENGLISH, letters: str = ENGLISH) -> Notation:
    """Return the style that a template defines, in the language `words` with the piece letters of `letters`.

    A mistake in the template raises TemplateError.
    """
    parts = _parse(text)
    book = phrasebook(words)

    def format(facts: MoveFacts, _: Letters) -> str:
        """Fill in the template for one move."""

        def value(name: str) -> str:
            """Return the text for one of the template's placeholders."""
            return (
                _WORDS[name](facts, book)
                if name in _WORDS
                else translated_style(NOTATIONS[name], words).write(facts, letters)
            )

        return " ".join((_filled(parts, value, may_lack=True) or "").split()) if facts.move else "--"

    return Notation(
        "template",
        tr_noop("your own format"),
        format,
        lambda *_: irregular_scanner(),
        commentary=True,
        formats_irregular=True,
    )
