"""Passes every sentence that users read through gettext.

A text is a whole sentence or label with named fields, so that a translator can put the fields in any order.

>>> tr("Saved {name}.", name="{games}.pgn")
'Saved {games}.pgn.'
>>> trn("{count:,} game was copied.", "{count:,} games were copied.", 1200)
'1,200 games were copied.'
>>> with in_language("de"):
...     trn("{count:,} game", "{count:,} games", 1200)
'1.200 Partien'
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from string import Formatter

from viewer.base.catalogues import SOURCE_LANGUAGE, catalogue_of

_language = SOURCE_LANGUAGE
_content_language = SOURCE_LANGUAGE
_language_for_now = ContextVar("language_for_now", default="")


def use_language(code: str, for_content: bool = False) -> None:
    """Give all later texts in this language. Until then, and in the Python API, they are English.

    Without `for_content`, what becomes part of a game or a page stays English, as the command line promises.
    """
    global _language, _content_language
    _language = code
    _content_language = code if for_content else SOURCE_LANGUAGE


def current_language() -> str:
    """Return the code of the language in which texts are given now."""
    return _language_for_now.get() or _language


def content_language() -> str:
    """Return the code of the language of our own words in games and pages."""
    return _content_language


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Give the texts of this block, and of this thread alone, in another language. The block must not yield."""
    token = _language_for_now.set(code)
    try:
        yield
    finally:
        _language_for_now.reset(token)


def tr(text: str, /, **fields: object) -> str:
    """Return the translation of `text`, with its fields filled in."""
    return _filled(_catalogue().gettext(text), text, fields)


def trn(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """Return the translation in the form that suits `count`, which is also the field of that name."""
    english = singular if count == 1 else plural
    try:
        translation = _catalogue().ngettext(singular, plural, count)
    except ArithmeticError:  # in the catalogue's formula for plurals
        translation = english
    return _filled(translation, english, fields | {"count": count})


def trc(context: str, text: str, /, **fields: object) -> str:
    """Return the translation of a short text that has several meanings, in the one that `context` names."""
    return _filled(_catalogue().pgettext(context, text), text, fields)


def tr_in(language: str, text: str, /, **fields: object) -> str:
    """Return the translation of `text` into the language of a page or of the commentary."""
    with in_language(language):
        return tr(text, **fields)


def tr_noop(text: str) -> str:
    """Mark a constant for the catalogue and return it unchanged; `tr` translates it where it is shown."""
    return text


def trn_noop(singular: str, plural: str) -> tuple[str, str]:
    """Mark both forms of a constant for the catalogue and return them unchanged."""
    return singular, plural


def number_text(number: float, spec: str = ",") -> str:
    """Return a number in the format `spec`, with the language's signs between its digits."""
    text = format(number, spec)
    if current_language() == SOURCE_LANGUAGE:
        return text
    signs = {",": trc("between groups of three digits", ","), ".": trc("decimal sign", ".")}
    return text.translate(str.maketrans(signs))


def _catalogue() -> gettext.NullTranslations:
    return catalogue_of(current_language())


class _LocalFormatter(Formatter):
    """Fills in fields as `str.format` does, but writes a number that has a format as the language does."""

    def format_field(self, value: object, spec: str) -> str:
        return number_text(value, spec) if spec and isinstance(value, int | float) else format(value, spec)


def _filled(translation: str, english: str, fields: dict[str, object]) -> str:
    """Return the translation with its fields filled in, or the English text if the translation's fields are wrong."""
    if not fields:
        return translation
    if translation != english or current_language() != SOURCE_LANGUAGE:
        try:
            return _LocalFormatter().vformat(translation, (), fields)
        except (LookupError, ValueError, AttributeError, TypeError):
            pass
    return english.format_map(fields)
