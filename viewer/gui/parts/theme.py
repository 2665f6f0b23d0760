"""The light and dark palettes, and the text size. Every pane takes its colours from the palette."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

from viewer.base.resources import data_file
from viewer.desktop.settings import Settings
from viewer.rendering.fonts import with_figurines

Role = QPalette.ColorRole
FAINT = Role.PlaceholderText
WARNING = Role.BrightText
PRAISE = Role.LinkVisited
DARKER_THAN_GREY = 128  # a lightness
_SMALLEST_POINT_SIZE = 10
# The type scale, as multiples of the text size.
SMALL_TEXT = 0.88
LARGE_TEXT = 1.2
_COLOURS = {
    (Role.Window,): ("#f4f2ed", "#1b1e21"),
    (Role.Base, Role.ToolTipBase): ("#fffefc", "#24282c"),
    (Role.AlternateBase,): ("#f8f6f1", "#292e33"),
    (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText): ("#22262b", "#e4e6ea"),
    (Role.Button,): ("#fbfaf8", "#363a41"),
    (Role.Highlight, Role.Accent): ("#17697a", "#227a8c"),
    (Role.HighlightedText,): ("#ffffff", "#ffffff"),
    (Role.Link,): ("#12616f", "#7cc7d6"),
    (PRAISE,): ("#1d6b35", "#7fd196"),
    (FAINT,): ("#656c76", "#a0a7b2"),
    (WARNING,): ("#b3261e", "#ff9287"),
    (Role.Mid, Role.Midlight): ("#e0dcd3", "#3a4046"),
    (Role.Light,): ("#ffffff", "#4a505a"),
    (Role.Dark, Role.Shadow): ("#a9a49a", "#141518"),
}
_STYLE = """
QToolBar { border: 0; border-bottom: 1px solid palette(mid); padding: 4px 6px; spacing: 3px; }
QToolBar QLabel { color: palette(placeholder-text); padding: 0 2px 0 8px; }
QStatusBar { border-top: 1px solid palette(mid); }
QStatusBar::item { border: 0; }
QStatusBar QPushButton { padding: 2px 10px; }
QMenuBar { background: palette(window); padding: 2px 4px 0; }
QMenuBar::item { padding: 4px 8px; border-radius: 4px; background: none; }
QMenuBar::item:selected { background: palette(mid); }
QPushButton { border: 1px solid palette(mid); border-radius: 5px; padding: 4px 12px; background: palette(button); }
QPushButton:hover, QPushButton:focus { border-color: palette(highlight); }
QPushButton:pressed, QPushButton:checked { background: palette(mid); }
QPushButton:disabled { background: none; }
QPushButton:default:enabled, QPushButton[isPrimary="true"] {
    background: palette(highlight); border-color: palette(highlight); color: palette(highlighted-text); }
QPushButton:default:focus, QPushButton[isPrimary="true"]:focus { border-color: palette(text); }
QComboBox { border: 1px solid palette(mid); border-radius: 5px; padding: 3px 6px; background: palette(button); }
QComboBox:hover, QComboBox:focus { border-color: palette(highlight); }
QComboBox::drop-down { border: 0; width: 20px; }
QComboBox { combobox-popup: 0; } /* drawn as a menu, the list shows its chosen entry white on white */
QComboBox QAbstractItemView { background: palette(base); selection-background-color: palette(highlight); }
QCheckBox::indicator, QRadioButton::indicator {
    width: 12px; height: 12px; border: 1px solid palette(placeholder-text); background: palette(base); }
QCheckBox::indicator { border-radius: 3px; }
QRadioButton::indicator { border-radius: 7px; }
QCheckBox::indicator:checked { border-color: palette(highlight); background: palette(highlight); }
QRadioButton::indicator:checked {
    width: 6px; height: 6px; border: 4px solid palette(highlight); background: palette(highlighted-text); }
QCheckBox::indicator:disabled, QRadioButton::indicator:disabled { border-color: palette(mid); background: none; }
QCheckBox::indicator:checked:disabled { background: palette(dark); }
QDialogButtonBox QPushButton { min-width: 56px; }
QTreeWidget::item { padding: 3px 6px; }
QTreeWidget::item:selected { background: palette(highlight); color: palette(highlighted-text); }
#place { text-align: left; }
#practice { background: palette(base); border: 1px solid palette(mid); border-radius: 6px; }
#sofar { background: transparent; border: 0; }
QSplitter::handle { background: none; }
QTableView, QTreeWidget, QListWidget, QTextEdit, QPlainTextEdit {
    border: 1px solid palette(mid); border-radius: 6px; background: palette(base); }
QTableView:focus, QTreeWidget:focus, QListWidget:focus, QTextEdit:focus, QPlainTextEdit:focus {
    border-color: palette(dark); }
QHeaderView::section { background: palette(base); color: palette(placeholder-text); border: 0;
    border-bottom: 1px solid palette(mid); padding: 4px 7px; }
QTabWidget::pane { border: 0; }
QTabBar::tab { padding: 5px 10px; color: palette(placeholder-text); border: 0; border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: palette(text); border-bottom-color: palette(highlight); }
QTabBar::tab:selected:focus { background: palette(mid); }
QLineEdit { border: 1px solid palette(mid); border-radius: 5px; padding: 3px; background: palette(base); }
QLineEdit:focus { border-color: palette(highlight); }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }
QScrollBar { background: palette(base); border: 0; margin: 0; }
QScrollBar:vertical { width: 11px; }
QScrollBar:horizontal { height: 11px; }
QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: palette(placeholder-text); }
QScrollBar::handle:disabled { background: none; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; border: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
QHeaderView { background: palette(base); }
QAbstractScrollArea::corner { background: palette(base); border: 0; }
#fork { background: palette(window); border-top: 1px solid palette(mid); }
#fork QPushButton { padding: 3px 0; }
#notice { background: palette(base); border-bottom: 1px solid palette(mid);
    border-left: 4px solid palette(bright-text); }
#notice[isAnswer="true"] { border-left-color: palette(highlight); }
"""


class TextMeasures(NamedTuple):
    """The height of a line and the width of a digit, in pixels."""

    line: int
    letter: int


def text_measures() -> TextMeasures:
    """Return the measures of the application's font, which a widget may not have been told of yet."""
    metrics = QFontMetrics(QApplication.font())
    return TextMeasures(metrics.height(), metrics.horizontalAdvance("0"))


def _url_of(picture: str) -> str:
    """Return the address of one of the program's pictures, as a style sheet writes it."""
    path = data_file(f"resources/{picture}").replace("\\", "/").replace('"', '\\"')
    return f'url("{path}")'


class Theme(QObject):
    """The application's light or dark palette, font and style sheet, which follow the settings and the system."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._application = application
        self._font = self._wanted_font = with_figurines(application.font())
        self._settings = Settings()
        self._applied = (False, 0)
        self._system_is_dark = application.palette().window().color().lightness() < DARKER_THAN_GREY
        hints = application.styleHints()
        hints.colorSchemeChanged.connect(self._follow_scheme)
        self._note_scheme(hints.colorScheme())

    @staticmethod
    @cache
    def of(application: QApplication) -> Theme:
        """Return the one theme of this application."""
        return Theme(application)

    def _note_scheme(self, scheme: Qt.ColorScheme) -> None:
        """Remembers whether the system's colour scheme is dark, if that is known."""
        if scheme != Qt.ColorScheme.Unknown:
            self._system_is_dark = scheme == Qt.ColorScheme.Dark

    def _follow_scheme(self, scheme: Qt.ColorScheme) -> None:
        """Applies the theme again after the system's colour scheme has changed."""
        self._note_scheme(scheme)
        self.apply(self._settings)

    def apply(self, settings: Settings) -> None:
        """Set the palette and the text size that these settings ask for."""
        self._settings = settings
        dark = settings.theme == "dark" or (settings.theme == "system" and self._system_is_dark)
        if (dark, settings.text_size) == self._applied:
            return
        self._applied = (dark, settings.text_size)
        palette = QPalette()
        for roles, (light_colour, dark_colour) in _COLOURS.items():
            for role in roles:
                palette.setColor(role, QColor(dark_colour if dark else light_colour))
        for role in (Role.WindowText, Role.Text, Role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#666c75" if dark else "#a5a9af"))
        font = self._wanted_font = QFont(self._font)
        font.setPointSizeF(max(_SMALLEST_POINT_SIZE, font.pointSizeF()) * settings.text_size / 100)
        self._application.setPalette(palette)
        self._application.setFont(font)
        if self._application.styleSheet():  # again, since a style sheet fixes the colours and fonts that it met
            self.style_widgets()

    def style_widgets(self) -> None:
        """Set the style sheet. Call it once the window is built, since nesting a styled widget is slow."""
        font = self._wanted_font  # stated here too, since a first style sheet puts the system's font back
        families = ", ".join(f'"{family}"' for family in font.families())
        text = f"* {{ font-family: {families}; font-size: {font.pointSizeF()}pt; }}"
        arrow = f"QComboBox::down-arrow {{ image: {_url_of('chevron.svg')}; width: 12px; height: 12px; }}"
        tick = f"QCheckBox::indicator:checked {{ image: {_url_of('tick.svg')}; }}"
        self._application.setStyleSheet(text + _STYLE + arrow + tick)
