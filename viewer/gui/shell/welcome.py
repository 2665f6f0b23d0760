"""What the window shows while nothing is open: how to begin, and a few famous games."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from viewer.base.resources import data_file
from viewer.base.translation import tr
from viewer.base.work import finish
from viewer.desktop.samples import samples_pgn
from viewer.desktop.settings import window_language, with_language
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.files import open_sample
from viewer.gui.parts.choices import choose
from viewer.gui.parts.language_choice import language_choice, offer_restart
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import build, label, menu_text, tooltip
from viewer.gui.practice.due import DueButton
from viewer.gui.state.workspace import Workspace
from viewer.library.index.stored_games import games_of_text
from viewer.reading.options import Options

_RECENT_SHOWN = 5
_WIDEST_LINK = 300  # pixels
_STYLE = """
#link { border: 1px solid transparent; border-radius: 4px; padding: 4px 6px; text-align: left;
    color: palette(link); background: none; }
#link:hover, #link:focus { background: palette(base); border-color: palette(mid); }
#title { font-size: 26pt; font-weight: bold; }
#way { padding: 8px 18px; }
"""


def _association_box(commands: Commands) -> QCheckBox:
    """Return a tick box that does what the File menu's does, and shows the same state."""
    action = commands["file.associate"]
    commands.run("file.show_association")
    box = build(QCheckBox, tr("Open PGN files with Scoresheet"), checked=action.isChecked())
    box.clicked.connect(action.trigger)
    action.toggled.connect(box.setChecked)
    return box


def _take_language(workspace: Workspace, code: str) -> None:
    """Set the window, the piece letters and the commentary to one language."""
    workspace.preferences.change(with_language(workspace.settings, code))
    workspace.notify("")
    offer_restart(workspace)


class WelcomePage(QWidget):
    """The page that is shown while nothing is open, with ways to begin, famous games and recent files."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        self.links = list[QPushButton]()
        logo = QSvgWidget(data_file("resources/scoresheet.svg"))
        logo.setFixedSize(QSize(84, 84))
        title = label("Scoresheet")
        title.setObjectName("title")
        buttons = []
        for name, text in (
            ("file.open", tr("Open a file…")),
            ("file.fetch", tr("Fetch games…")),
            ("edit.paste", tr("Paste a game")),
            ("file.new_game", tr("Type in a game")),
        ):
            buttons.append(
                build(
                    QPushButton,
                    text,
                    objectName="way",
                    toolTip=commands[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText),
                )
            )
            buttons[-1].clicked.connect(commands[name].trigger)
        buttons[0].setProperty("isPrimary", True)
        self.association = _association_box(commands)
        samples = games_of_text("", samples_pgn(), Options())
        finish(samples.fill())
        famous = [
            self._link(f"{tags['Event']}, {tags['Date'][:4]}", partial(open_sample, workspace, position))
            for position, tags in enumerate(map(samples.tags, range(len(samples))))
        ]
        recent = [
            self._link(Path(name).name, partial(workspace.open_path, Path(name)), name)
            for name in workspace.settings.recent_files[:_RECENT_SHOWN]
        ]
        lists = [
            column(label(f"  {name}", FAINT), *links, None, spacing=2)
            for name, links in ((tr("Famous games"), famous), (tr("Recent files"), recent))
            if links
        ]
        self.due = DueButton(commands)
        self.due.setObjectName("way")
        heading = row(
            logo,
            column(None, title, label(tr("Any chess game, in any notation."), FAINT), None, spacing=0),
            None,
            self.due,
            spacing=16,
        )
        how = label(
            tr("Open or drop a PGN file or a book (PDF, EPUB, Word, a web page), or paste moves from anywhere."),
            wrap=True,
        )
        page = column(heading, how, row(*buttons, None, spacing=10), row(*lists, None, spacing=30), spacing=20)
        self.language = language_choice()
        choose(self.language, window_language(workspace.settings))
        self.language.activated.connect(lambda: _take_language(workspace, self.language.currentData()))
        page.addLayout(row(self.association, None, label(tr("Language")), self.language))
        page.addWidget(label(tr("F1 lists every command and its key."), FAINT))
        self.setLayout(column(None, row(None, page, None), None, None, margin=12))
        self.setStyleSheet(_STYLE)

    def _link(self, text: str, run: Callable[[], object], tip: str = "") -> QPushButton:
        """Return a button that looks like a link and calls `run`."""
        shown = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, _WIDEST_LINK)
        self.links.append(
            build(
                QPushButton,
                menu_text(shown),
                objectName="link",
                toolTip=tooltip(tip),
                cursor=Qt.CursorShape.PointingHandCursor,
            )
        )
        self.links[-1].clicked.connect(lambda: run())
        return self.links[-1]
