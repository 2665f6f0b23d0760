"""Preferences. Each change shows at once, in the previews and in the window; Cancel takes them all back."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QLineEdit, QPushButton, QSpinBox, QWidget

from viewer.base.translation import tr, tr_noop
from viewer.desktop.settings import (
    ENGINE_HASH_MB,
    ENGINE_THREADS,
    MOVE_LAYOUTS,
    REMEMBERED,
    TEXT_SIZES,
    THEMES,
    Settings,
    board_theme,
    first_settings,
    style_of,
    window_language,
    with_language,
)
from viewer.game.record import line_from
from viewer.gui.board.squares import Squares
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.dialogs.colour_button import ColourButton
from viewer.gui.dialogs.templates import TemplatesDialog
from viewer.gui.parts.choices import (
    board_names,
    choice,
    choose,
    language_names,
    notation_names,
    translated,
)
from viewer.gui.parts.language_choice import language_choice, offer_restart, window_languages
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.style_choice import OWN_FORMAT, StyleChoice
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.workspace import Workspace
from viewer.notation.commentary.phrasebook import commentary_languages
from viewer.notation.registry import NOTATIONS
from viewer.ocr.models import ModelsError, models_in
from viewer.reading.options import Options
from viewer.reading.source import Source
from viewer.writing.diagram import OWN_BOARD, OWN_BOARD_NAME
from viewer.writing.piece_sets import PIECE_SETS
from viewer.writing.style import Speller

_PREVIEW = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+"
_REVIEW_TIMES = {
    "100": tr_noop("Quick, 0.1 s a move"),
    "250": tr_noop("Normal, 0.25 s a move"),
    "1000": tr_noop("Thorough, 1 s a move"),
    "4000": tr_noop("Deep, 4 s a move"),
}


def _number_box(name: str, allowed: range, suffix: str = "", step: int = 1) -> QSpinBox:
    """Return a spin box for the numbers in `allowed`."""
    box = build(QSpinBox, minimum=allowed[0], maximum=allowed[-1], singleStep=step, suffix=suffix, accessibleName=name)
    box.setKeyboardTracking(False)
    return box


class PreferencesDialog(Dialog):
    """The dialog for the settings, whose changes show in the window at once and are undone by Cancel."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Preferences"), Button.Ok | Button.Cancel | Button.RestoreDefaults)
        self._workspace = workspace
        self._original = workspace.settings
        (self._game,) = Source.of_text("", _PREVIEW, Options()).games()
        notations = notation_names(commentary=False)
        self._notation = StyleChoice(tr("Notation"), workspace, for_commentary=False)
        self._commentary = StyleChoice(tr("Commentary"), workspace, for_commentary=True)
        self.language = language_choice()
        self.choices = {
            "notation": self._notation,
            "second_notation": choice(tr("Second notation"), {"": tr("None")} | notations),
            "commentary": self._commentary,
            "window_language": choice(tr("Menus and messages"), {"": tr("As the system")} | window_languages()),
            "language": choice(tr("Piece letters"), language_names()),
            "commentary_language": choice(tr("Commentary language"), commentary_languages()),
            "board": choice(tr("Board"), board_names() | {OWN_BOARD: tr(OWN_BOARD_NAME)}),
            "pieces": choice(tr("Pieces"), translated(PIECE_SETS)),
            "move_layout": choice(tr("Moves"), translated(MOVE_LAYOUTS)),
            "theme": choice(tr("Theme"), translated(THEMES)),
        }
        self.light_squares = ColourButton(tr("Light squares"))
        self.dark_squares = ColourButton(tr("Dark squares"))
        self.text_size = _number_box(tr("Text size"), TEXT_SIZES, suffix=" %", step=10)
        self.my_names = build(
            QLineEdit, placeholderText=tr("Your names, with ; between them"), accessibleName=tr("This is me")
        )
        self.animation = QCheckBox(tr("Slide the pieces"))
        self.engine = build(QLineEdit, placeholderText="Stockfish", accessibleName=tr("Engine"))
        browse = build(QPushButton, tr("Choose…"), accessibleName=tr("Choose an engine"), autoDefault=False)
        self.ocr_models = build(
            QLineEdit, placeholderText=tr("The fetched one"), accessibleName=tr("Folder of the text recogniser")
        )
        choose_models = build(
            QPushButton, tr("Choose…"), accessibleName=tr("Choose the folder of the text recogniser"), autoDefault=False
        )
        self.threads = _number_box(tr("Engine threads"), ENGINE_THREADS)
        self.threads.setSpecialValueText(tr("Automatic"))
        self.hash = _number_box(tr("Engine memory"), ENGINE_HASH_MB, suffix=" " + tr("MB"), step=64)
        time = workspace.settings.review_milliseconds
        by_hand = {} if str(time) in _REVIEW_TIMES else {str(time): tr("{seconds:g} s a move", seconds=time / 1000)}
        self.review = choice(tr("Review"), translated(_REVIEW_TIMES) | by_hand)
        self.board = Squares()
        self.moves = label(wrap=True)
        self.words = label(role=FAINT, wrap=True)
        self.warning = label(role=WARNING, wrap=True)
        self.board.setFixedSize(232, 232)
        self.board.setAccessibleName(tr("Preview of the board"))
        for text in (self.moves, self.words):
            text.setFixedWidth(232)

        form = QFormLayout(verticalSpacing=6)
        language_form = QFormLayout(verticalSpacing=6)
        language_form.addRow(tr("Language"), self.language)
        for name, combo in self.choices.items():
            (language_form if name.endswith("language") else form).addRow(combo.accessibleName(), combo)
            if isinstance(combo, StyleChoice):
                combo.chosen.connect(self._take_style)
            else:
                combo.activated.connect(self._take)
            if combo is self.choices["board"]:
                form.addRow("", row(self.light_squares, self.dark_squares))
        form.addRow(tr("Text size"), self.text_size)
        form.addRow("", self.animation)
        form.addRow(tr("This is me"), self.my_names)
        form.addRow(tr("Engine"), row(self.engine, browse))
        form.addRow(tr("Threads"), row(self.threads, label(tr("Memory")), self.hash))
        form.addRow(tr("Review"), self.review)
        form.addRow(tr("Recogniser"), row(self.ocr_models, choose_models))
        preview = row(None, column(self.board, self.moves, self.words), None)
        self.arrange(
            row(column(form, self.warning, None), column(language_form, preview, None, spacing=14), spacing=22)
        )
        self._show(workspace.settings)
        for box in (self.text_size, self.threads, self.hash):
            box.valueChanged.connect(self._take)
        self.animation.clicked.connect(self._take)
        self.my_names.editingFinished.connect(self._take)
        self.engine.editingFinished.connect(self._take)
        self.light_squares.chosen.connect(self._take_colours)
        self.dark_squares.chosen.connect(self._take_colours)
        browse.clicked.connect(self._browse)
        self.ocr_models.editingFinished.connect(self._take)
        choose_models.clicked.connect(self._choose_models)
        self.review.activated.connect(self._take)
        self.language.activated.connect(self._take_language)
        self.buttons.button(Button.RestoreDefaults).clicked.connect(self._restore_defaults)

    def _restore_defaults(self) -> None:
        """Show the settings of a first start, but keep the user's formats and names."""
        current = self._workspace.settings
        self._show(replace(first_settings(), templates=current.templates, my_names=current.my_names))

    def _take_language(self) -> None:
        """Set the window, the piece letters and the commentary to the chosen language."""
        self._show(with_language(self._workspace.settings, self.language.currentData()))

    def _browse(self) -> None:
        """Ask for the engine's program file."""
        self.engine.setText(QFileDialog.getOpenFileName(self, tr("Choose a UCI engine"))[0] or self.engine.text())
        self._take()

    def _choose_models(self) -> None:
        """Ask for the folder that holds the text recogniser's models."""
        folder = QFileDialog.getExistingDirectory(self, tr("Choose the folder of the text recogniser"))
        self.ocr_models.setText(folder or self.ocr_models.text())
        self._take()

    def _take_style(self, key: str) -> None:
        """Take the chosen notation or commentary, or open the dialog for the user's own formats."""
        if key != OWN_FORMAT:
            self._take()
            return
        dialog = TemplatesDialog(self, self._workspace.settings)
        if dialog.exec():
            self._show(dialog.settings())

    def _take_colours(self) -> None:
        """Make the colours on the two buttons the user's own board."""
        light = self.light_squares.colour
        dark = self.dark_squares.colour
        self._show(replace(self._workspace.settings, board=OWN_BOARD, light_squares=light, dark_squares=dark))

    def _take(self) -> None:
        """Read the settings from the fields, and show them."""
        chosen = {name: combo.currentData() for name, combo in self.choices.items()}
        self._show(
            replace(
                self._workspace.settings,
                **chosen,
                review_milliseconds=int(self.review.currentData()),
                text_size=self.text_size.value(),
                animation=self.animation.isChecked(),
                my_names=[name.strip() for name in self.my_names.text().split(";") if name.strip()],
                engine=self.engine.text().strip(),
                ocr_models=self.ocr_models.text().strip(),
                engine_threads=self.threads.value(),
                engine_hash_mb=self.hash.value(),
            )
        )

    def _show(self, settings: Settings) -> None:
        """Show these settings in the fields, the previews and the window."""
        self._notation.show_settings(settings)
        self._commentary.show_settings(settings)
        choose(self.language, window_language(settings))
        choose(self.review, str(settings.review_milliseconds))
        for name, combo in self.choices.items():
            choose(combo, getattr(settings, name))
        numbers = {
            self.text_size: settings.text_size,
            self.threads: settings.engine_threads,
            self.hash: settings.engine_hash_mb,
        }
        for box, number in numbers.items():
            box.blockSignals(True)
            box.setValue(number)
            box.blockSignals(False)
        self.animation.setChecked(settings.animation)
        self.my_names.setText("; ".join(settings.my_names))
        self.engine.setText(settings.engine)
        self.ocr_models.setText(settings.ocr_models)
        nodes = list(line_from(self._game.root))
        speller = Speller(self._game, style_of(settings))
        self.moves.setText(speller.line(nodes[-5:]))
        self.words.setText(Speller(self._game, style_of(settings, settings.commentary)).move(nodes[-1]))
        lossy = [
            NOTATIONS[id].name
            for id in (settings.notation, settings.second_notation, settings.commentary)
            if id in NOTATIONS and NOTATIONS[id].lossy
        ]
        self.warning.setText(
            tr(
                "{notation} loses information: it does not say which of two pieces moves or is taken.",
                notation=tr(lossy[0]),
            )
            if lossy
            else ""
        )
        if (
            not lossy
            and Speller(self._game, style_of(settings, settings.commentary)).spoken_language
            != settings.commentary_language
        ):
            self.warning.setText(tr("The commentary language applies to Plain, Detailed, Spoken and your own formats."))
        if settings.ocr_models:
            try:
                models_in(Path(settings.ocr_models))
            except ModelsError as error:
                self.warning.setText(str(error))
        self.board.board = speller.cursor.at(nodes[-1]).board.copy()
        self.board.last_move = nodes[-1].move
        self.board.theme = board_theme(settings)
        self.light_squares.show_colour(self.board.theme.light)
        self.dark_squares.show_colour(self.board.theme.dark)
        self.board.update()
        self._apply(settings)

    def _apply(self, settings: Settings) -> None:
        """Use these settings in the window without saving them, but keep the recent files and places."""
        current = self._workspace.settings
        self._workspace.preferences.preview(replace(settings, **{name: getattr(current, name) for name in REMEMBERED}))

    def done(self, result: int) -> None:
        self.my_names.blockSignals(True)
        self.engine.blockSignals(True)
        self.ocr_models.blockSignals(True)
        if result:
            self._take()
        else:
            self._apply(self._original)
        self._workspace.preferences.save()
        if window_language(self._workspace.settings) != window_language(self._original):
            offer_restart(self._workspace)
        super().done(result)
