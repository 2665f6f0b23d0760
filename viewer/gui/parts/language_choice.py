"""The choice of the user's language, and the restart that a new language of the window needs."""

from __future__ import annotations

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QComboBox

from viewer.base.catalogues import SOURCE_LANGUAGE, catalogue_files
from viewer.base.translation import current_language, tr, tr_in
from viewer.desktop.settings import window_language
from viewer.gui.parts.choices import choice
from viewer.gui.state.workspace import Notice, Workspace
from viewer.notation.commentary.phrasebook import commentary_languages


def window_languages() -> dict[str, str]:
    """Return each language of the window by its code, under its own name, English first."""
    known = commentary_languages()
    return {
        code: known.get(code) or QLocale(code).nativeLanguageName().capitalize() or code
        for code in (SOURCE_LANGUAGE, *sorted(catalogue_files()))
    }


def language_choice() -> QComboBox:
    """Return the drop-down list that sets the window's language, the piece letters and the commentary at once."""
    combo = choice(tr("Language"), window_languages())
    combo.setToolTip(tr("Sets the language of the menus, the piece letters and the commentary."))
    return combo


def offer_restart(workspace: Workspace) -> None:
    """Offer a restart, in the chosen language, if the window is not in that language yet."""
    chosen = window_language(workspace.settings)
    if chosen != current_language():
        text = tr_in(chosen, "The menus change their language at the next start. Your tabs will open again.")
        workspace.noticed.emit(Notice(text, tr_in(chosen, "Restart Now"), command="file.restart", is_answer=True))
