"""Drop-down lists, and the names that they offer."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox

from viewer.base.translation import tr
from viewer.desktop.settings import OWN, Settings
from viewer.notation.core.languages import languages
from viewer.notation.registry import NOTATIONS
from viewer.writing.diagram import BOARD_THEMES


def choice(name: str, choices: Mapping[str, str]) -> QComboBox:
    """Return a drop-down list with this accessible name. `choices` maps each key to its text."""
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.setMaxVisibleItems(30)
    offer(combo, choices)
    return combo


def offer(combo: QComboBox, choices: Mapping[str, str]) -> None:
    """Replace the entries of a drop-down list, unless it has these keys already."""
    if [combo.itemData(index) for index in range(combo.count())] != list(choices):
        combo.clear()
        for key, text in choices.items():
            combo.addItem(text, key)


def choose(combo: QComboBox, key: str) -> None:
    """Select the entry with this key, or else the first."""
    combo.setCurrentIndex(max(0, combo.findData(key)))


def translated(choices: Mapping[str, str]) -> dict[str, str]:
    """Return these choices with their texts, which are marked constants, in the window's language."""
    return {key: tr(text) for key, text in choices.items()}


def notation_names(commentary: bool) -> dict[str, str]:
    """Return the names, by id, of the commentary styles or else of the other notations."""
    return {id: tr(notation.name) for id, notation in NOTATIONS.items() if notation.commentary == commentary}


def style_names(settings: Settings) -> dict[str, str]:
    """Return the names of the commentary styles and of the user's own formats, by key."""
    return notation_names(commentary=True) | {OWN + name: name for name in settings.templates}


def commentary_names(settings: Settings) -> dict[str, str]:
    """Return the names of all that the commentary can be written in: the styles, then the notations."""
    return style_names(settings) | notation_names(commentary=False)


def language_names() -> dict[str, str]:
    """Return the name and the piece letters of each language, by its code."""
    first, *others = languages().values()
    ordered = (first, *sorted(others, key=lambda language: tr(language.name)))
    return {
        language.code: f"{tr(language.name)} ({' '.join(filter(None, language.written.values()))})"
        for language in ordered
    }


def board_names() -> dict[str, str]:
    """Return the name of each board theme, by its key."""
    return {key: tr(theme.name) for key, theme in BOARD_THEMES.items()}
