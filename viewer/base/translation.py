"""Passes every sentence that users read through gettext.

A text is a whole sentence or label with named fields, so that a translator can put the fields in any order.

>>> tr("Saved {name}.", name="{games}.pgn")
'Saved {games}.pgn.'
>>> trn("{count:,} game was copied.", "{count:,} games were copied.", 1200)
'1,200 games were copied.'
"""

import gettext

_translations = gettext.NullTranslations()


def use_translations(translations: gettext.NullTranslations) -> None:
    """Take all later texts from this catalogue. Until then, and in the Python API, they are English."""
    global _translations
    _translations = translations


def tr(text: str, /, **fields: object) -> str:
    """Return the translation of `text`, with its fields filled in."""
    return _filled(_translations.gettext(text), fields)


def trn(singular: str, plural: str, count: int, /, **fields: object) -> str:
    """Return the translation in the form that suits `count`, which is also the field of that name."""
    return _filled(_translations.ngettext(singular, plural, count), fields | {"count": count})


def trc(context: str, text: str, /, **fields: object) -> str:
    """Return the translation of a short text that has several meanings, in the one that `context` names."""
    return _filled(_translations.pgettext(context, text), fields)


def tr_noop(text: str) -> str:
    """Mark a constant for the catalogue and return it unchanged; `tr` translates it where it is shown."""
    return text


def trn_noop(singular: str, plural: str) -> tuple[str, str]:
    """Mark both forms of a constant for the catalogue and return them unchanged."""
    return singular, plural


def _filled(text: str, fields: dict[str, object]) -> str:
    """Return the text with its placeholders filled in."""
    return text.format_map(fields) if fields else text
