"""Asks what to export or print, and in which notation."""

from __future__ import annotations

from typing import Literal

from PySide6.QtWidgets import QFormLayout, QWidget

from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.choices import choice, choose, commentary_names, notation_names
from viewer.gui.parts.theme import WARNING
from viewer.gui.parts.widgets import label
from viewer.gui.state.workspace import Workspace
from viewer.writing.style import Style

Scope = Literal["one", "selected", "list"]
KINDS = {
    "pdf": ("PDF", ".pdf"),
    "html": ("Web page", ".html"),
    "text": ("Text", ".txt"),
    "csv": ("CSV table", ".csv"),
    "pgn": ("PGN", ".pgn"),
}


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace, printing: bool, scope: Scope = "one") -> None:
        super().__init__(parent, "Print" if printing else "Export")
        self._workspace, listed = workspace, len(workspace.document.listing.ids)
        several = {"list": f"The {listed:,} games in the list"} if listed > 1 else {}
        selected = len(workspace.document.chosen_ids)
        several |= {"selected": f"The {selected:,} selected games"} if selected > 1 else {}
        self.games = choice("Games", {"one": "This game"} | several)
        choose(self.games, scope)
        self.format = choice("Format", {key: name for key, (name, _) in KINDS.items()})
        self.notation = choice("Notation", notation_names(commentary=False) | notation_names(commentary=True))
        self.commentary = choice("Commentary", {"": "None"} | commentary_names())
        self.warning = label(role=WARNING, wrap=True)
        choose(self.notation, workspace.settings.notation)
        form = QFormLayout(verticalSpacing=8)
        for combo in (
            (self.games, self.notation, self.commentary)
            if printing
            else (self.games, self.format, self.notation, self.commentary)
        ):
            form.addRow(combo.accessibleName(), combo)
        self.buttons.button(Button.Ok).setText("Print…" if printing else "Export…")
        self.arrange(form, self.warning)
        self.warning.setHidden(printing)
        self.format.currentIndexChanged.connect(
            lambda: choose(self.notation, "san") if self.format.currentData() == "pgn" else None
        )
        for combo in (self.format, self.notation):
            combo.currentIndexChanged.connect(self._warn)

    def scope(self) -> Scope:
        scope: Scope = self.games.currentData()
        return scope

    def chosen_style(self) -> Style:
        notation = self.notation.currentData()
        standard_pgn = self.format.currentData() == "pgn" and notation == "san"
        return Style(
            notation, "en" if standard_pgn else self._workspace.settings.language, self.commentary.currentData() or None
        )

    def _warn(self) -> None:
        unusual = self.format.currentData() == "pgn" and self.notation.currentData() != "san"
        self.warning.setText("Other programs may not read PGN in this notation." if unusual else "")
