"""The File menu: the ways in, and the ways out."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QMenu

from viewer.base.resources import data_text
from viewer.desktop.pasted_pictures import keep_picture
from viewer.formats.kinds import DOCUMENT_SUFFIXES, PICTURE_SUFFIXES
from viewer.game.problems import ReadError
from viewer.gui.actions import sharing
from viewer.gui.actions.commands import Commands, Standard, add_choices
from viewer.gui.actions.saving import Saver
from viewer.gui.parts.choices import language_names
from viewer.gui.state.workspace import Workspace
from viewer.notation.registry import NOTATIONS
from viewer.reading.options import Options
from viewer.reading.source import Source

_GAMES = "*.pgn *.txt *.fen *.epd *.csv *.gz *.bz2 *.zst *.xz *.zip"
_DOCUMENTS = " ".join(f"*{suffix}" for suffix in (*DOCUMENT_SUFFIXES, *PICTURE_SUFFIXES))
_FILE_KINDS = f"Games, books and pictures ({_GAMES} {_DOCUMENTS});;Chess games ({_GAMES});;All files (*)"
_SAYS_MORE = r"(?i)<(?:b|strong|h[1-6]|table|img|ol)\b|font-weight:\s*(?:bold|[6-9]00)|data-(?:fen|pgn|figurine)"
_ENCODINGS = {
    "": "Found automatically",
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1257": "Baltic (Windows-1257)",
    "cp850": "Western (DOS)",
    "mac-roman": "Western (Mac)",
    "shift_jis": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
    "big5hkscs": "Chinese (Big5)",
    "cp949": "Korean (Windows-949)",
}
SAMPLES = "resources/samples.pgn"


def open_dropped(workspace: Workspace, data: QMimeData | None) -> None:
    """Open the files or the text that were dropped or pasted."""
    paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
    is_a_picture = data and not paths and data.hasImage() and not len(data.text().split()) > 1
    workspace.notify("")
    if data and is_a_picture:
        _open_picture(workspace, data.imageData())
        return
    workspace.open_paths(paths)
    if data and not paths and (text := _richest_text(data)).strip():
        workspace.open_text("Pasted text", text)
    elif not paths:
        workspace.notify("There is nothing to open. Copy a game, a FEN or a picture of a board first.")


def _open_picture(workspace: Workspace, image: QImage) -> None:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    try:
        file = keep_picture(bytes(buffer.data().data()))
    except OSError as error:
        workspace.notify(f"The picture cannot be kept in {error.filename}: {error.strerror}.")
    else:
        workspace.open_path(file)


def _richest_text(data: QMimeData) -> str:
    """Rich text, where its bold, tables or pictures can help: PGN and plain moves are surest as they are."""
    text, html = data.text(), data.html()
    if not re.search(_SAYS_MORE, html):
        return text
    try:
        is_prose = not text.strip() or Source.of_text("", text, Options()).is_book
    except ReadError:
        is_prose = False
    return f"<!DOCTYPE html>{html}" if is_prose or re.search("data-(?:fen|pgn|figurine)", html) else text


def open_sample(workspace: Workspace, number: int = 0) -> None:
    workspace.open_text("Famous games", data_text(SAMPLES), number)


def add_file_menu(commands: Commands, saver: Saver) -> None:
    workspace, window, menu = commands.workspace, commands.window, commands.menus["file"]

    def choose_files() -> None:
        folder = Path(workspace.settings.recent_files[0]).parent if workspace.settings.recent_files else Path.home()
        if names := QFileDialog.getOpenFileNames(window, "Open", str(folder), _FILE_KINDS)[0]:
            workspace.notify("")
            workspace.open_paths(map(Path, names))

    def recent(menu: QMenu) -> None:
        add_choices(
            menu, {name: name for name in workspace.settings.recent_files}, lambda name: workspace.open_path(Path(name))
        )
        menu.addSeparator()
        menu.addAction(
            "Clear the List",
            lambda: workspace.preferences.change(replace(workspace.settings, recent_files=[], places={})),
        )

    def associate(wanted: bool) -> None:
        from viewer.desktop.association import AssociationError, register, unregister

        try:
            workspace.notify(register() if wanted else unregister())
        except AssociationError as error:
            workspace.notify(str(error))

    commands.add("file.new_game", menu, "&New Game", workspace.new_game, Standard.New, always=True)
    commands.add("file.open", menu, "&Open…", choose_files, Standard.Open, picture="open", always=True)
    commands.lazy_menu("file.open_recent", "Open &Recent", menu, recent, lambda: workspace.settings.recent_files)
    commands.add("file.samples", menu, "Open Sample &Games", lambda: open_sample(workspace), always=True)
    menu.addSeparator()
    commands.add("file.reload", menu, "Re&load", saver.reload, "F5", when=lambda: workspace.document.path)
    _add_overrides(commands, commands.menu("file.read_as", "Rea&d As", menu), saver)
    menu.addSeparator()
    commands.add(
        "file.save",
        menu,
        "&Save",
        lambda: saver.save(workspace.document),
        Standard.Save,
        when=lambda: workspace.documents,
        in_practice=True,
    )
    commands.add(
        "file.save_as",
        menu,
        "Save &As…",
        lambda: saver.save_as(workspace.document),
        Standard.SaveAs,
        "Ctrl+Shift+S",
        when=lambda: workspace.documents,
        in_practice=True,
    )
    commands.add("file.export", menu, "&Export…", lambda: sharing.export(window, workspace), "Ctrl+E")
    commands.add(
        "file.save_picture", menu, "Save Position as P&icture…", lambda: sharing.save_picture(window, workspace)
    )
    commands.add("file.print", menu, "&Print…", lambda: sharing.print_games(window, workspace), Standard.Print)
    menu.addSeparator()
    commands.add("file.register", menu, "Open PGN Files &with Scoresheet", lambda: associate(True), always=True)
    commands.add(
        "file.unregister", menu, "S&top Opening PGN Files with Scoresheet", lambda: associate(False), always=True
    )
    menu.addSeparator()
    commands.add(
        "file.close",
        menu,
        "&Close",
        lambda: saver.close(workspace.document),
        Standard.Close,
        "Ctrl+W",
        when=lambda: workspace.documents,
        in_practice=True,
    )
    commands.add("file.quit", menu, "&Quit", window.close, Standard.Quit, "Ctrl+Q", always=True)


def _add_overrides(commands: Commands, menu: QMenu, saver: Saver) -> None:
    workspace, automatic = commands.workspace, {"": "Found automatically"}

    def override(title: str, field: str, choices: dict[str, str]) -> None:
        def read_as(key: str) -> None:
            change: dict[str, Any] = {field: key or None}
            saver.reload(workspace.document.collection.stored.source.options._replace(**change))

        def fill(menu: QMenu) -> None:
            add_choices(
                menu, choices, read_as, getattr(workspace.document.collection.stored.source.options, field) or ""
            )

        commands.lazy_menu(
            f"file.read_as.{field}",
            title,
            menu,
            fill,
            lambda: workspace.documents and (field != "encoding" or workspace.document.path),
        )

    override(
        "Read in &Notation",
        "notation",
        automatic | dict(sorted(((id, each.name) for id, each in NOTATIONS.items()), key=lambda item: item[1])),
    )
    override("&Language", "language", automatic | language_names())
    override("&Encoding", "encoding", _ENCODINGS)
