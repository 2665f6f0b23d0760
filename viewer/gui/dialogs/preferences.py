"""Preferences. Each change shows at once, in the previews and in the window; Cancel takes them all back."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QLineEdit, QPushButton, QSpinBox, QWidget

from viewer.desktop.settings import ENGINE_HASH_MB, ENGINE_THREADS, REMEMBERED, TEXT_SIZES, THEMES, Settings, style_of
from viewer.game.record import line_from
from viewer.gui.board.squares import Squares
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.choices import (
    board_names,
    choice,
    choose,
    commentary_names,
    language_names,
    notation_names,
    offer,
)
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.workspace import Workspace
from viewer.notation.commentary.phrasebook import commentary_languages
from viewer.notation.registry import NOTATIONS
from viewer.reading.options import Options
from viewer.reading.source import Source
from viewer.writing.diagram import BOARD_THEMES
from viewer.writing.style import Speller

_PREVIEW = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+"
_REVIEW_TIMES = {
    "100": "Quick, 0.1 s a move",
    "250": "Normal, 0.25 s a move",
    "1000": "Thorough, 1 s a move",
    "4000": "Deep, 4 s a move",
}


def _number_box(name: str, allowed: range, suffix: str = "", step: int = 1) -> QSpinBox:
    box = build(QSpinBox, minimum=allowed[0], maximum=allowed[-1], singleStep=step, suffix=suffix, accessibleName=name)
    box.setKeyboardTracking(False)
    return box


class PreferencesDialog(Dialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, "Preferences", Button.Ok | Button.Cancel | Button.RestoreDefaults)
        self._workspace = workspace
        self._original = workspace.settings
        (self._game,) = Source.of_text("", _PREVIEW, Options()).games()
        notations = notation_names(commentary=False)
        self.choices = {
            "notation": choice("Notation", notations),
            "second_notation": choice("Second notation", {"": "None"} | notations),
            "language": choice("Piece letters", language_names()),
            "commentary": choice("Commentary", {}),
            "commentary_language": choice("Commentary language", commentary_languages()),
            "board": choice("Board", board_names()),
            "theme": choice("Theme", THEMES),
        }
        self.text_size = _number_box("Text size", TEXT_SIZES, suffix=" %", step=10)
        self.animation = QCheckBox("Slide the pieces")
        self.engine = build(QLineEdit, placeholderText="Stockfish", accessibleName="Engine")
        browse = build(QPushButton, "Choose…", accessibleName="Choose an engine", autoDefault=False)
        self.threads = _number_box("Engine threads", ENGINE_THREADS)
        self.threads.setSpecialValueText("Automatic")
        self.hash = _number_box("Engine memory", ENGINE_HASH_MB, suffix=" MB", step=64)
        time = workspace.settings.review_milliseconds
        by_hand = {} if str(time) in _REVIEW_TIMES else {str(time): f"{time / 1000:g} s a move"}
        self.review = choice("Review", _REVIEW_TIMES | by_hand)
        self.own = build(QPushButton, "Your own…", accessibleName="Write your own commentary format", autoDefault=False)
        self.board = Squares()
        self.moves = label(wrap=True)
        self.words = label(role=FAINT, wrap=True)
        self.warning = label(role=WARNING, wrap=True)
        self.board.setFixedSize(232, 232)
        self.board.setAccessibleName("Preview of the board")
        for text in (self.moves, self.words):
            text.setFixedWidth(232)

        form = QFormLayout(verticalSpacing=8)
        for combo in self.choices.values():
            is_commentary = combo is self.choices["commentary"]
            form.addRow(combo.accessibleName(), row(combo, self.own) if is_commentary else row(combo))
            combo.activated.connect(self._take)
        form.addRow("Text size", self.text_size)
        form.addRow("", self.animation)
        form.addRow("Engine", row(self.engine, browse))
        form.addRow("Threads", row(self.threads, label("Memory"), self.hash))
        form.addRow("Review", self.review)
        self.arrange(
            row(column(form, self.warning, None), column(self.board, self.moves, self.words, None), spacing=22)
        )
        self._show(workspace.settings)
        for box in (self.text_size, self.threads, self.hash):
            box.valueChanged.connect(self._take)
        self.animation.clicked.connect(self._take)
        self.engine.editingFinished.connect(self._take)
        browse.clicked.connect(self._browse)
        self.review.activated.connect(self._take)
        self.own.clicked.connect(self._write_templates)
        self.buttons.button(Button.RestoreDefaults).clicked.connect(
            lambda: self._show(Settings(templates=workspace.settings.templates))
        )

    def _browse(self) -> None:
        self.engine.setText(QFileDialog.getOpenFileName(self, "Choose a UCI engine")[0] or self.engine.text())
        self._take()

    def _write_templates(self) -> None:
        from viewer.gui.dialogs.templates import TemplatesDialog

        dialog = TemplatesDialog(self, self._workspace.settings)
        if dialog.exec():
            self._show(dialog.settings())

    def _take(self) -> None:
        chosen = {name: combo.currentData() for name, combo in self.choices.items()}
        self._show(
            replace(
                self._workspace.settings,
                **chosen,
                review_milliseconds=int(self.review.currentData()),
                text_size=self.text_size.value(),
                animation=self.animation.isChecked(),
                engine=self.engine.text().strip(),
                engine_threads=self.threads.value(),
                engine_hash_mb=self.hash.value(),
            )
        )

    def _show(self, settings: Settings) -> None:
        offer(self.choices["commentary"], commentary_names(settings))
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
        self.engine.setText(settings.engine)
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
            f"{lossy[0]} loses information: it does not say which of two pieces moves or is taken." if lossy else ""
        )
        if (
            not lossy
            and Speller(self._game, style_of(settings, settings.commentary)).tongue != settings.commentary_language
        ):
            self.warning.setText("The commentary language applies to Plain, Detailed, Spoken and your own formats.")
        self.board.board = speller.cursor.at(nodes[-1]).board.copy()
        self.board.last_move = nodes[-1].move
        self.board.theme = BOARD_THEMES[settings.board]
        self.board.update()
        self._apply(settings)

    def _apply(self, settings: Settings) -> None:
        current = self._workspace.settings
        self._workspace.preferences.preview(replace(settings, **{name: getattr(current, name) for name in REMEMBERED}))

    def done(self, result: int) -> None:
        self.engine.blockSignals(True)
        if result:
            self._take()
        else:
            self._apply(self._original)
        self._workspace.preferences.save()
        super().done(result)
