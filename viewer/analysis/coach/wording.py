"""Holds what the coach says apart from any language, and puts it into the words of `resources/commentary/coach/`.

>>> trade = clause("trades", trade=frame("like_pieces", pieces=word("queens")))
>>> say(frame("clause", clause=trade), "en"), say(frame("clause", clause=trade), "de")
(('It trades queens.',), ('Das tauscht die Damen.',))
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from string import Formatter
from typing import NamedTuple

from viewer.game.record import Node
from viewer.notation.commentary.language_files import entries

Words = tuple[str | Node, ...]  # a node is a move, to be spelt in the reader's notation


class Wording(NamedTuple):
    """A phrase by its table and its key in a language's file, with the values of its fields."""

    table: str
    key: str
    fields: tuple[tuple[str, Value], ...] = ()


Value = Wording | Node | str | int


def clause(key: str, /, **fields: Value) -> Wording:
    """Return what a move does, in words that can follow "It" or "which"."""
    return Wording("clauses", key, tuple(fields.items()))


def sentence(key: str, /, **fields: Value) -> Wording:
    """Return a whole sentence, still without its full stop."""
    return Wording("sentences", key, tuple(fields.items()))


def frame(key: str, /, **fields: Value) -> Wording:
    """Return a phrase that joins others."""
    return Wording("frames", key, tuple(fields.items()))


def word(key: str) -> Wording:
    """Return a word, which may have several grammatical forms."""
    return Wording("words", key)


def listed(values: Sequence[Value]) -> Value:
    """Join values as in "a, b and c"."""
    *firsts, last = values
    if not firsts:
        return last
    return frame("and", first=reduce(lambda one, other: frame("comma", first=one, last=other), firsts), last=last)


def in_a_row(values: Sequence[Value]) -> Value:
    """Join values with spaces."""
    return reduce(lambda one, other: frame("row", first=one, last=other), values)


def say(wording: Value, language: str) -> Words:
    """Return a wording in one language, as stretches of text with the moves between them."""
    words: list[str | Node] = []
    for piece in _pieces(wording, language, form=""):
        if isinstance(piece, str) and words and isinstance(words[-1], str):
            words[-1] += piece
        else:
            words.append(piece)
    return tuple(words)


def _pieces(value: Value, language: str, form: str) -> Iterator[str | Node]:
    """Yield a value's words in a grammatical form. A field that asks for none takes that of its phrase."""
    if not isinstance(value, Wording):
        yield value if isinstance(value, Node) else str(value)
        return
    phrase = entries(f"coach/{language}")[value.table].get(value.key)
    if phrase is None:  # only an opening may lack a name of its own
        yield from _pieces(frame("opening", family=value.key), language, form)
        return
    if isinstance(phrase, dict):
        phrase = phrase[form or "the"]
    fields = dict(value.fields)
    for text, name, own_form, _ in Formatter().parse(phrase):
        if text:
            yield text
        if name:
            yield from _pieces(fields[name], language, own_form or form)
