"""Asks what to export or print, and how."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from viewer.base.translation import tr, tr_noop, trn
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.dialogs.preview import Preview
from viewer.gui.parts.choices import choice, choose, commentary_names, notation_names, offer, style_names, translated
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import WARNING
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.chosen_games import ChosenGames, Scope
from viewer.gui.state.workspace import Workspace
from viewer.writing.edition import Edition
from viewer.writing.page_setup import DIAGRAMS, LAYOUTS, PAPERS, PageSetup
from viewer.writing.printout import printed_book, printed_games
from viewer.writing.style import Style

KINDS = {
    "pdf": (tr_noop("PDF"), ".pdf"),
    "html": (tr_noop("Web page"), ".html"),
    "epub": (tr_noop("E-book (EPUB)"), ".epub"),
    "text": (tr_noop("Text"), ".txt"),
    "csv": (tr_noop("CSV table"), ".csv"),
    "pgn": (tr_noop("PGN"), ".pgn"),
}
_BOOK_KINDS = ("html", "epub", "pdf", "text")
_GAME_KINDS = ("pdf", "html", "text", "csv", "pgn")


class ExportDialog(Dialog):
    """A dialog that asks which games to export or print, in what format and style, and previews the pages."""

    def __init__(self, parent: QWidget, workspace: Workspace, printing: bool, scope: Scope = "one") -> None:
        super().__init__(parent, tr("Print") if printing else tr("Export"))
        self._workspace = workspace
        listed = len(workspace.listing.ids)
        several = (
            {"list": trn("The {count:,} game in the list", "The {count:,} games in the list", listed)}
            if listed > 1
            else {}
        )
        selected = len(workspace.document.chosen_ids)
        several |= (
            {"selected": trn("The {count:,} selected game", "The {count:,} selected games", selected)}
            if selected > 1
            else {}
        )
        is_book = workspace.document.book is not None and not printing
        several = ({"one": tr("This game")} if workspace.has_game or not is_book else {}) | several
        self.games = choice(tr("Games"), ({"book": tr("The whole book")} if is_book else {}) | several)
        choose(self.games, "book" if is_book and scope == "one" else scope)
        self.format = choice(tr("Format"), {})
        self.notation = choice(tr("Notation"), notation_names(commentary=False) | style_names(workspace.settings))
        self.commentary = choice(tr("Commentary"), {"": tr("None")} | commentary_names(workspace.settings))
        self.title = build(QLineEdit, accessibleName=tr("Title"), placeholderText=tr("None"), maxLength=200)
        self.page_layout = choice(tr("Layout"), translated(LAYOUTS))
        self.diagrams = choice(tr("Diagrams"), translated(DIAGRAMS))
        self.paper = choice(tr("Paper"), translated(PAPERS))
        self.preview = Preview()
        self.warning = label(role=WARNING, wrap=True)
        choose(self.notation, workspace.settings.notation)
        is_american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        choose(self.paper, workspace.settings.paper or ("letter" if is_american else "a4"))
        form = QFormLayout(verticalSpacing=8)
        fields = (self.games, self.format, self.notation, self.commentary, self.page_layout, self.diagrams, self.paper)
        for field in (*fields, self.title):
            form.addRow(field.accessibleName(), field)
        form.setRowVisible(self.format, not printing)
        self.buttons.button(Button.Ok).setText(tr("Print…") if printing else tr("Export…"))
        self.arrange(row(column(form, self.warning, None), self.preview, spacing=18))
        self.format.currentIndexChanged.connect(
            lambda: choose(self.notation, "san") if self.format.currentData() == "pgn" else None
        )
        self.games.currentIndexChanged.connect(self._offer_formats)
        self._offer_formats()
        for combo in fields:
            combo.currentIndexChanged.connect(self._follow_choices)
        self.title.textEdited.connect(self._follow_choices)
        self._follow_choices()

    def scope(self) -> Scope:
        """Return which games the user has chosen."""
        scope: Scope = self.games.currentData()
        return scope

    def chosen_style(self) -> Style:
        """Return the notation, commentary and page set-up that the user has chosen."""
        notation = self.notation.currentData()
        standard_pgn = self.format.currentData() == "pgn" and notation == "san"
        style = self._workspace.style(notation, self.commentary.currentData())
        choices = (combo.currentData() for combo in (self.page_layout, self.diagrams, self.paper))
        style = style._replace(page=PageSetup._make([*choices, self.title.text().strip()]))
        return style._replace(language="en") if standard_pgn else style

    def done(self, result: int) -> None:
        self.preview.stop()
        if result and self.paper.isEnabled():
            self._workspace.preferences.change(replace(self._workspace.settings, paper=self.paper.currentData()))
        super().done(result)

    def _offer_formats(self) -> None:
        """Lists the formats that suit a book or games, keeping the choice if possible."""
        chosen = self.format.currentData()
        offer(self.format, {key: tr(KINDS[key][0]) for key in (_BOOK_KINDS if self.scope() == "book" else _GAME_KINDS)})
        choose(self.format, chosen)

    def _follow_choices(self) -> None:
        """Enable the fields that apply to the chosen format, and renew the preview."""
        kind = self.format.currentData()
        is_book = self.scope() == "book"
        style = self.chosen_style()
        has_pages = kind in ("pdf", "html") and not is_book
        self.commentary.setEnabled(not is_book)
        self.page_layout.setEnabled(has_pages)
        self.title.setEnabled(has_pages)
        self.diagrams.setEnabled(has_pages and style.page.layout != "worksheet")
        self.paper.setEnabled(kind == "pdf")
        unusual = kind == "pgn" and style.notation != "san"
        self.warning.setText(tr("Other programs may not read PGN in this notation.") if unusual else "")
        document = self._workspace.document
        if kind != "pdf":
            self.preview.show_nothing(tr("Only a PDF has a preview."))
        elif is_book and document.book:
            self.preview.show_pages(printed_book(Edition(document.book, style)), style.page)
        else:
            self.preview.show_pages(printed_games(ChosenGames(document, self.scope(), style), style), style.page)
