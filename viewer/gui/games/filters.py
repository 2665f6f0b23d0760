"""The fields above the game list. The rarer ones are folded away until they are wanted."""

from __future__ import annotations

from PySide6.QtCore import QRegularExpression, Qt, QTimer, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QToolButton, QWidget

from viewer.base.translation import tr, tr_noop
from viewer.game.fingerprint import Fingerprint
from viewer.gui.parts.choices import choice, choose, translated
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.opening_labels import english_query
from viewer.gui.parts.widgets import LIST_KEYS, ElidedLabel, KeepKeys, build
from viewer.gui.state.workspace import Workspace
from viewer.library.search.filters import Filter, eco_range

_RESULTS = {
    "": tr_noop("Any result"),
    "won": tr_noop("Player won"),
    "lost": tr_noop("Player lost"),
    "1-0": "1–0",
    "0-1": "0–1",
    "draw": tr_noop("Draw"),
}
_COLOURS = {"": tr_noop("Either colour"), "white": tr_noop("As White"), "black": tr_noop("As Black")}
_TYPING_MILLISECONDS = 250


class Filters(QWidget):
    """The fields above the game list in which the user says which games to list."""

    changed = Signal()
    entered = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._position: Fingerprint | None = None
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MILLISECONDS)
        self._typing.timeout.connect(self.changed)
        self.player = self._field(tr("Player"), tr("Filter by player"))
        self.event_name = self._field(tr("Event"), tr("Filter by event"))
        self.year = self._field(
            tr("Year"), tr("Filter by year"), hint=tr("A year, or a range such as 1920-1929"), is_a_range=True
        )
        self.rating = self._field(
            tr("Rating"),
            tr("Filter by rating"),
            hint=tr("2400-2600, or 2400 and up: the player's, or else both sides'"),
            is_a_range=True,
        )
        self.opening = self._field(
            tr("Opening or ECO"),
            tr("Filter by opening or eco"),
            hint=tr("Part of a name, a code such as B90, or a range such as B20-B99"),
        )
        self.words = self._field(tr("Words in comments"), tr("Filter by words in comments"))
        self.chapter = self._field(tr("Chapter"), tr("Filter by chapter"))
        self.chapter_words = self._field(tr("In comments"), tr("Filter by words in comments"))
        self._is_study = False
        self.result = choice(tr("Filter by result"), translated(_RESULTS))
        self.colour = choice(tr("Filter by the player's colour"), translated(_COLOURS))
        self.more = build(
            QToolButton, text=tr("More"), checkable=True, autoRaise=True, accessibleName=tr("More filters")
        )
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.position_name = ElidedLabel()
        self.any_position = build(
            QToolButton, text="×", autoRaise=True, accessibleName=tr("Any position"), toolTip=tr("Any position")
        )
        self._rare = QWidget()
        self._position_row = build(QWidget, autoFillBackground=True)
        self._position_row.setBackgroundRole(self.palette().ColorRole.AlternateBase)
        lines = (
            row(self.player, self.result),
            row(self.event_name, self.year, self.more),
            row(self.rating, self.colour),
            row(self.opening, self.words),
        )
        for line, stretches in zip(lines, ((1, 0), (2, 1), (1, 0), (1, 1)), strict=True):
            for index, stretch in enumerate(stretches):
                line.setStretch(index, stretch)
        self._rare.setLayout(column(*lines[2:], spacing=5))
        self._position_row.setLayout(row(self.position_name, self.any_position, margin=2))
        self._for_games = QWidget()
        self._for_games.setLayout(column(*lines[:2], self._rare, spacing=5))
        self._for_chapters = QWidget()
        self._for_chapters.setLayout(row(self.chapter, self.chapter_words))
        self.setLayout(column(self._for_games, self._for_chapters, self._position_row, spacing=5))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for combo in (self.result, self.colour):
            KeepKeys(combo, *LIST_KEYS)
            combo.activated.connect(self.changed)
        self.more.toggled.connect(self._unfold)
        self.more.clicked.connect(self._clear_folded_fields)
        self.any_position.clicked.connect(self._drop_position)
        self._unfold(False)
        self._position_row.hide()

    def offer_fields(self, is_study: bool, is_wanted: bool) -> None:
        """Show the fields that suit games or a study's chapters, or none if they are not wanted."""
        self._is_study = is_study
        self._for_games.setVisible(is_wanted and not is_study)
        self._for_chapters.setVisible(is_wanted and is_study)
        self.setVisible(is_wanted or self._position is not None)

    def wanted(self) -> Filter:
        """Return the filter that the fields describe."""
        if self._is_study:
            words = self.chapter_words.text().strip()
            return Filter(chapter=self.chapter.text().strip(), text=words, position=self._position)
        opening = self.opening.text().strip()
        is_a_code = eco_range(opening) is not None
        return Filter(
            player=self.player.text().strip(),
            event=self.event_name.text().strip(),
            year=self.year.text(),
            result=self.result.currentData(),
            colour=self.colour.currentData(),
            rating=self.rating.text().removesuffix("-"),
            eco=opening if is_a_code else "",
            opening="" if is_a_code else english_query(opening, self._workspace.settings.commentary_language),
            text=self.words.text().strip(),
            position=self._position,
        )

    def show_filter(self, wanted: Filter) -> None:
        """Fill the fields from a filter."""
        fields = (self.player, self.event_name, self.year, self.rating, self.opening, self.words)
        is_as_typed = wanted.opening and wanted.opening == self.wanted().opening  # perhaps in another language
        opening = self.opening.text() if is_as_typed else wanted.eco or wanted.opening
        texts = (wanted.player, wanted.event, wanted.year, wanted.rating, opening, wanted.text)
        for field, text in zip(fields, texts, strict=True):
            field.setText(text)
        self.chapter.setText(wanted.chapter)
        self.chapter_words.setText(wanted.text)
        choose(self.result, wanted.result)
        choose(self.colour, wanted.colour)
        self.more.setChecked(self.more.isChecked() or any(texts[3:]) or bool(wanted.colour))

    def show_position(self, position: Fingerprint | None, name: str) -> None:
        """Show the name of the position that the list is filtered by, or hide it if there is none."""
        self._position = position
        self.position_name.show_text(f" {name}")
        self._position_row.setVisible(position is not None)

    def _field(self, name: str, accessible_name: str, hint: str = "", is_a_range: bool = False) -> QLineEdit:
        """Return a text field that starts a search once the user pauses in typing."""
        field = build(QLineEdit, placeholderText=name, toolTip=hint, accessibleName=accessible_name)
        field.setClearButtonEnabled(not is_a_range)
        if is_a_range:
            field.setValidator(QRegularExpressionValidator(QRegularExpression(r"\d{0,4}(-\d{0,4})?"), self))
        field.textEdited.connect(lambda _: self._typing.start())
        field.returnPressed.connect(self.entered)
        return field

    def _unfold(self, is_open: bool) -> None:
        """Show or hide the rarer fields."""
        self._rare.setVisible(is_open)
        self.more.setArrowType(Qt.ArrowType.UpArrow if is_open else Qt.ArrowType.DownArrow)

    def _clear_folded_fields(self, is_open: bool) -> None:
        """Clear the rarer fields when they are folded away, so that no filter works unseen."""
        if not is_open:
            self.show_filter(self.wanted()._replace(colour="", rating="", eco="", opening="", text=""))
            self.changed.emit()

    def _drop_position(self) -> None:
        """Stops filtering the games by position."""
        self.show_position(None, "")
        self.changed.emit()
