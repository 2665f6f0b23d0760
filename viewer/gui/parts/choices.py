"""Drop-down lists, and the names that they offer."""

from __future__ import annotations

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox

from viewer.notation.core.languages import languages
from viewer.notation.registry import NOTATIONS
from viewer.writing.diagram import BOARD_THEMES


def choice(name: str, choices: Mapping[str, str]) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.setMaxVisibleItems(30)
    for key, text in choices.items():
        combo.addItem(text, key)
    return combo


def choose(combo: QComboBox, key: str) -> None:
    combo.setCurrentIndex(max(0, combo.findData(key)))


def notation_names(commentary: bool) -> dict[str, str]:
    return {id: notation.name for id, notation in NOTATIONS.items() if notation.commentary == commentary}


def commentary_names() -> dict[str, str]:
    return notation_names(commentary=True) | notation_names(commentary=False)


def language_names() -> dict[str, str]:
    first, *others = languages().values()
    ordered = (first, *sorted(others, key=lambda language: language.name))
    return {each.code: f"{each.name} ({' '.join(filter(None, each.written.values()))})" for each in ordered}


def board_names() -> dict[str, str]:
    return {key: theme.name for key, theme in BOARD_THEMES.items()}
