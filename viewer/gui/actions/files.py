"""The File menu: the ways in, and the ways out."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from viewer.gui.actions import sharing
from viewer.gui.actions.commands import Commands, Standard, add_choices
from viewer.gui.actions.saving import Saver
from viewer.gui.parts.choices import commentary_names, language_names
from viewer.gui.state.workspace import Workspace
from viewer.resources import data_text

_FILE_KINDS = "Chess games (*.pgn *.txt *.fen *.epd *.gz *.bz2 *.zst *.xz *.zip);;All files (*)"
_ENCODINGS = {
    "": "Found automatically",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "cp850": "Western (DOS)",
    "mac-roman": "Western (Mac)",
    "shift_jis": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
SAMPLES = "resources/samples.pgn"


def open_dropped(workspace: Workspace, data: QMimeData | None) -> None:
    """Open the files or the text that were dropped or pasted."""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
    for path in paths:
        workspace.open_path(path)
    if data and not paths and data.text().strip():
        workspace.open_text("Pasted text", data.text())
    elif not paths:
        workspace.notify("There is no text to open. Copy a game or a FEN first.")


def open_sample(workspace: Workspace, number: int = 0) -> None:
    workspace.open_text("Famous games", data_text(SAMPLES), number)


def add_file_menu(commands: Commands, saver: Saver) -> None:
    workspace, window, menu = commands.workspace, commands.window, commands.menus["File"]

    def choose_files() -> None:
        folder = Path(workspace.settings.recent_files[0]).parent if workspace.settings.recent_files else Path.home()
        for name in QFileDialog.getOpenFileNames(window, "Open", str(folder), _FILE_KINDS)[0]:
            workspace.open_path(Path(name))

    def recent(menu: QMenu) -> None:
        add_choices(
            menu, {name: name for name in workspace.settings.recent_files}, lambda name: workspace.open_path(Path(name))
        )
        menu.addSeparator()
        menu.addAction("Clear the List", lambda: workspace.change_settings(recent_files=[], places={}))

    def associate(wanted: bool) -> None:
        from viewer.desktop.association import AssociationError, register, unregister

        try:
            workspace.notify(register() if wanted else unregister())
        except AssociationError as error:
            workspace.notify(str(error))

    commands.add(menu, "&New Game", workspace.new_game, Standard.New, always=True)
    commands.add(menu, "&Open…", choose_files, Standard.Open, picture="open", always=True)
    commands.lazy_menu("Open &Recent", menu, recent, lambda: workspace.settings.recent_files)
    commands.add(menu, "Open Sample &Games", lambda: open_sample(workspace), always=True)
    menu.addSeparator()
    commands.add(menu, "Re&load", saver.reload, "F5", when=lambda: workspace.document.path)
    _add_overrides(commands, commands.menu("Rea&d As", menu), saver)
    menu.addSeparator()
    commands.add(menu, "&Save", lambda: saver.save(workspace.document), Standard.Save)
    commands.add(menu, "Save &As…", lambda: saver.save_as(workspace.document), Standard.SaveAs, "Ctrl+Shift+S")
    commands.add(menu, "&Export…", lambda: sharing.export(window, workspace), "Ctrl+E")
    commands.add(menu, "Save Position as P&icture…", lambda: sharing.save_picture(window, workspace))
    commands.add(menu, "&Print…", lambda: sharing.print_games(window, workspace), Standard.Print)
    menu.addSeparator()
    commands.add(menu, "Open PGN Files &with Scoresheet", lambda: associate(True), always=True)
    commands.add(menu, "S&top Opening PGN Files with Scoresheet", lambda: associate(False), always=True)
    menu.addSeparator()
    commands.add(
        menu,
        "&Close",
        lambda: saver.close(workspace.document),
        Standard.Close,
        "Ctrl+W",
        when=lambda: workspace.documents,
    )
    commands.add(menu, "&Quit", window.close, Standard.Quit, "Ctrl+Q", always=True)


def _add_overrides(commands: Commands, menu: QMenu, saver: Saver) -> None:
    workspace, automatic = commands.workspace, {"": "Found automatically"}

    def override(title: str, field: str, choices: dict[str, str]) -> None:
        def read_as(key: str) -> None:
            change: dict[str, Any] = {field: key or None}
            saver.reload(workspace.document.options._replace(**change))

        def fill(menu: QMenu) -> None:
            add_choices(menu, choices, read_as, getattr(workspace.document.options, field) or "")

        commands.lazy_menu(
            title, menu, fill, lambda: workspace.documents and (field != "encoding" or workspace.document.path)
        )

    override(
        "Read in &Notation", "notation", automatic | dict(sorted(commentary_names().items(), key=lambda item: item[1]))
    )
    override("&Language", "language", automatic | language_names())
    override("&Encoding", "encoding", _ENCODINGS)


def paste(workspace: Workspace) -> None:
    open_dropped(workspace, QApplication.clipboard().mimeData())
