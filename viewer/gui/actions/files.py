"""The File menu, and the opening of what is dropped or pasted."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QMenu

from viewer.base.translation import tr, tr_noop
from viewer.desktop.pasted_pictures import keep_picture
from viewer.desktop.samples import samples_pgn
from viewer.game.problems import ReadError
from viewer.gui.actions import sharing
from viewer.gui.actions.association import add_association_box
from viewer.gui.actions.clipboard import PGN_TYPE
from viewer.gui.actions.commands import Commands, Standard, add_choices
from viewer.gui.actions.saving import Saver, name_filter
from viewer.gui.own_games.actions import fetch_games
from viewer.gui.parts.choices import language_names, translated
from viewer.gui.state.workspace import Workspace
from viewer.notation.registry import NOTATIONS
from viewer.reading.inputs.registry import DATABASE_SUFFIXES, DOCUMENT_SUFFIXES, PICTURE_SUFFIXES
from viewer.reading.options import Options
from viewer.reading.source import Source

_GAMES = "*.pgn *.txt *.fen *.epd *.csv *.gz *.bz2 *.zst *.xz *.zip"
_DOCUMENTS = " ".join(f"*{suffix}" for suffix in (*DOCUMENT_SUFFIXES, *PICTURE_SUFFIXES))
_SAYS_MORE = r"(?i)<(?:b|strong|h[1-6]|table|img|ol)\b|font-weight:\s*(?:bold|[6-9]00)|data-(?:fen|pgn|figurine)"
_ENCODINGS = {
    "": tr_noop("Found automatically"),
    "utf-8": tr_noop("Unicode (UTF-8)"),
    "utf-16": tr_noop("Unicode (UTF-16)"),
    "cp1252": tr_noop("Western (Windows-1252)"),
    "cp1250": tr_noop("Central European (Windows-1250)"),
    "cp1251": tr_noop("Cyrillic (Windows-1251)"),
    "iso8859-2": tr_noop("Central European (ISO 8859-2)"),
    "koi8-r": tr_noop("Cyrillic (KOI8-R)"),
    "cp866": tr_noop("Cyrillic (DOS)"),
    "cp1253": tr_noop("Greek (Windows-1253)"),
    "cp1254": tr_noop("Turkish (Windows-1254)"),
    "cp1257": tr_noop("Baltic (Windows-1257)"),
    "cp850": tr_noop("Western (DOS)"),
    "mac-roman": tr_noop("Western (Mac)"),
    "shift_jis": tr_noop("Japanese (Shift JIS)"),
    "gb18030": tr_noop("Chinese (GB 18030)"),
    "big5hkscs": tr_noop("Chinese (Big5)"),
    "cp949": tr_noop("Korean (Windows-949)"),
}


def _name_filters() -> str:
    """Return the kinds of file that the Open dialog offers."""
    kinds = (
        name_filter(tr("Games, books and pictures"), f"{_GAMES} {_DOCUMENTS}"),
        name_filter(tr("Chess games"), _GAMES),
        name_filter(tr("Databases"), " ".join(f"*{suffix}" for suffix in DATABASE_SUFFIXES)),
        name_filter(tr("All files"), "*"),
    )
    return ";;".join(kinds)


def open_dropped(workspace: Workspace, data: QMimeData | None) -> None:
    """Open the files or the text that were dropped or pasted."""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
    is_a_picture = data and not paths and data.hasImage() and len(data.text().split()) <= 1
    workspace.notify("")
    if data and is_a_picture:
        _open_picture(workspace, data.imageData())
        return
    workspace.open_paths(paths)
    text = _richest_text(data) if data and not paths else ""
    if text.strip():
        workspace.open_text(tr("Pasted text"), text)
    elif not paths:
        workspace.notify(tr("There is nothing to open. Copy a game, a FEN or a picture of a board first."))


def _open_picture(workspace: Workspace, image: QImage) -> None:
    """Store a pasted image as a file, and open that."""
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    try:
        file = keep_picture(bytes(buffer.data().data()))
    except OSError as error:
        workspace.notify(
            tr("The picture cannot be kept in {folder}: {cause}.", folder=error.filename, cause=error.strerror)
        )
    else:
        workspace.open_path(file)


def _richest_text(data: QMimeData) -> str:
    """Return the PGN that a copy of ours carries, or HTML whose bold, tables or pictures help, or the plain text."""
    if data.hasFormat(PGN_TYPE):
        return bytes(data.data(PGN_TYPE).data()).decode("utf-8", "replace")
    text = data.text()
    html = data.html()
    if not re.search(_SAYS_MORE, html):
        return text
    try:
        is_prose = not text.strip() or Source.of_text("", text, Options()).is_book
    except ReadError:
        is_prose = False
    return f"<!DOCTYPE html>{html}" if is_prose or re.search("data-(?:fen|pgn|figurine)", html) else text


def open_sample(workspace: Workspace, number: int = 0) -> None:
    """Open the famous games that come with the program, at the one with this index."""
    workspace.open_text(tr("Famous games"), samples_pgn(), number)


def add_file_menu(commands: Commands, saver: Saver) -> None:
    """Add the commands that open, save, export, print and close files."""
    workspace = commands.workspace
    window = commands.window
    menu = commands.menus["file"]

    def last_folder() -> Path:
        return Path(workspace.settings.recent_files[0]).parent if workspace.settings.recent_files else Path.home()

    def choose_files() -> None:
        """Asks for files and opens them."""
        names = QFileDialog.getOpenFileNames(window, tr("Open"), str(last_folder()), _name_filters())[0]
        if names:
            workspace.notify("")
            workspace.open_paths(map(Path, names))

    def choose_folder() -> None:
        """Asks for a folder of pictures and opens it as one book."""
        name = QFileDialog.getExistingDirectory(window, tr("Open a Folder of Pictures"), str(last_folder()))
        if name:
            workspace.open_path(Path(name))

    def new_game() -> None:
        workspace.new_game()
        commands.run("study.type")

    def recent(menu: QMenu) -> None:
        """Fills the menu with the recent files and an item that clears them."""
        add_choices(
            menu, {name: name for name in workspace.settings.recent_files}, lambda name: workspace.open_path(Path(name))
        )
        menu.addSeparator()
        menu.addAction(
            tr("Clear the List"),
            lambda: workspace.preferences.change(replace(workspace.settings, recent_files=[], places={})),
        )

    commands.add("file.new_game", menu, tr("&New Game"), new_game, Standard.New, always=True)
    commands.add("file.open", menu, tr("&Open…"), choose_files, Standard.Open, picture="open", always=True)
    commands.add("file.open_folder", menu, tr("Open &Folder of Pictures…"), choose_folder, always=True)
    commands.lazy_menu("file.open_recent", tr("Open &Recent"), menu, recent, lambda: workspace.settings.recent_files)
    commands.add("file.fetch", menu, tr("Fe&tch Games…"), lambda: fetch_games(commands), always=True)
    commands.add("file.samples", menu, tr("Open Sample &Games"), lambda: open_sample(workspace), always=True)
    menu.addSeparator()
    commands.add("file.reload", menu, tr("Re&load"), saver.reload, "F5", when=lambda: workspace.document.path)
    _add_overrides(commands, commands.menu("file.read_as", tr("Rea&d As"), menu), saver)
    menu.addSeparator()
    commands.add(
        "file.save",
        menu,
        tr("&Save"),
        lambda: saver.save(workspace.document),
        Standard.Save,
        when=lambda: workspace.documents,
        in_practice=True,
    )
    commands.add(
        "file.save_as",
        menu,
        tr("Save &As…"),
        lambda: saver.save_as(workspace.document),
        Standard.SaveAs,
        "Ctrl+Shift+S",
        when=lambda: workspace.documents,
        in_practice=True,
    )
    commands.add("file.export", menu, tr("&Export…"), lambda: sharing.export(window, workspace), "Ctrl+E")
    commands.add(
        "file.save_picture", menu, tr("Save Position as P&icture…"), lambda: sharing.save_picture(window, workspace)
    )
    commands.add("file.print", menu, tr("&Print…"), lambda: sharing.print_games(window, workspace), Standard.Print)
    menu.addSeparator()
    add_association_box(commands, menu)
    menu.addSeparator()
    commands.add(
        "file.close",
        menu,
        tr("&Close"),
        lambda: saver.close(workspace.document),
        Standard.Close,
        "Ctrl+W",
        when=lambda: workspace.documents,
        in_practice=True,
    )
    commands.add("file.quit", menu, tr("&Quit"), window.close, Standard.Quit, "Ctrl+Q", always=True)


def _add_overrides(commands: Commands, menu: QMenu, saver: Saver) -> None:
    """Add the submenus of Read As, which reread the file in a chosen notation, language or encoding."""
    workspace = commands.workspace
    automatic = {"": tr("Found automatically")}

    def override(title: str, field: str, choices: dict[str, str]) -> None:
        """Adds a submenu that overrides one reading option."""

        def read_as(key: str) -> None:
            """Reloads the document with this value for the reading option."""
            change: dict[str, Any] = {field: key or None}
            saver.reload(workspace.document.source.options._replace(**change))

        def fill(menu: QMenu) -> None:
            """Lists the option's choices, with the current one checked."""
            add_choices(menu, choices, read_as, getattr(workspace.document.source.options, field) or "")

        commands.lazy_menu(
            f"file.read_as.{field}",
            title,
            menu,
            fill,
            lambda: workspace.documents and (field != "encoding" or workspace.document.path),
        )

    override(
        tr("Read in &Notation"),
        "notation",
        automatic
        | dict(sorted(((id, tr(notation.name)) for id, notation in NOTATIONS.items()), key=lambda item: item[1])),
    )
    override(tr("&Language"), "language", automatic | language_names())
    override(tr("&Encoding"), "encoding", translated(_ENCODINGS))
