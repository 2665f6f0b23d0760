"""The Edit menu: undo, copy and paste."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu

from viewer.base.translation import tr
from viewer.game.excerpts import excerpt_of
from viewer.game.record import Game, Node, address_of, node_at, path_to
from viewer.gui.actions.commands import Commands, Standard, add_choices
from viewer.gui.actions.sharing import current_image, current_svg
from viewer.gui.parts.choices import language_names, notation_names, style_names
from viewer.gui.state.workspace import Workspace
from viewer.notation.registry import NOTATIONS
from viewer.writing.notes import with_translated_notes
from viewer.writing.page_setup import PageSetup
from viewer.writing.pgn import write_pgn
from viewer.writing.style import Style
from viewer.writing.text import write_excerpt, write_text
from viewer.writing.words import title_of


class Copier:
    """The commands that put the current game, some of its moves or its position on the clipboard."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def selection_or_game(self, notation: str | None = None, language: str | None = None) -> None:
        """Copy the selected moves, or else the whole game, as plain and rich text."""

        style = self._style(notation, language)
        document = self._workspace.document
        selected = document.selection()
        if selected:
            self._moves(selected, style, with_notes=True)
            return
        game = with_translated_notes(document.game, style)
        html = _rich_text_of(game, game.root, style, is_whole=True)
        status = tr("Copied the game in {notation}", notation=tr(style.writer.name))
        self._put(write_text(game, style, heading=False).strip(), status, html)

    def line_so_far(self, notation: str | None = None, language: str | None = None) -> None:
        """Copy the moves that lead to the current position, without notes."""
        self._moves(path_to(self._workspace.document.node), self._style(notation, language), with_notes=False)

    def _style(self, notation: str | None, language: str | None) -> Style:
        """Return the user's style without diagrams, perhaps in another notation or language."""
        style = self._workspace.style(notation)
        return style._replace(language=language or style.language, page=PageSetup(diagrams="none"))

    def _moves(self, nodes: list[Node], style: Style, with_notes: bool) -> None:
        """Copy these moves of the current game."""

        game, start = excerpt_of(self._workspace.document.game, nodes, with_notes)
        game = with_translated_notes(game, style)
        start = node_at(game.root, address_of(start))
        first, last = (self._workspace.speller().number(node).rstrip(".") for node in (nodes[0], nodes[-1]))
        notation = tr(style.writer.name)
        if first == last:
            status = tr("Copied move {number} in {notation}", number=first, notation=notation)
        else:
            status = tr("Copied moves {first} to {last} in {notation}", first=first, last=last, notation=notation)
        self._put(
            write_excerpt(game, start, style),
            status,
            _rich_text_of(game, start, style, is_whole=False),
        )

    def pgn(self) -> None:
        """Copy the current game as PGN."""
        self._put(write_pgn(self._workspace.document.game), tr("Copied the game as PGN"))

    def fen(self) -> None:
        """Copy the current position as FEN."""
        self._put(self._workspace.document.position.board.fen(), tr("Copied the position as FEN"))

    def picture(self, as_svg: bool) -> None:
        """Copy the board as an SVG or PNG picture."""
        data = QMimeData()
        if as_svg:
            data.setText(current_svg(self._workspace))
            data.setData("image/svg+xml", data.text().encode())
        else:
            data.setImageData(current_image(self._workspace))
        QApplication.clipboard().setMimeData(data)
        self._workspace.show_status(tr("Copied the position as SVG") if as_svg else tr("Copied the position as PNG"))

    def _put(self, text: str, status: str, html: str = "") -> None:
        """Put a text on the clipboard, perhaps with its HTML form, and show `status` in the status bar."""
        data = QMimeData()
        data.setText(text)
        if html:
            data.setHtml(html)
        QApplication.clipboard().setMimeData(data)
        self._workspace.show_status(status)


def _rich_text_of(game: Game, start: Node, style: Style, is_whole: bool) -> str:
    """Return the moves from `start` on as HTML for a word processor, with heading and result if the game is whole."""

    # These spare the start the page layout.
    from viewer.writing.game_blocks import GameLayout, heading_blocks
    from viewer.writing.rich_text import rich_text

    heading = heading_blocks(game) if is_whole and title_of(game) else ()
    return rich_text([*heading, *GameLayout(game, style).blocks(start, has_an_ending=is_whole)])


def add_edit_menu(commands: Commands, paste: Callable[[], None]) -> None:
    """Add the commands that undo, copy, paste and select, and Preferences."""
    workspace = commands.workspace
    copier = Copier(commands.workspace)
    menu = commands.menus["edit"]

    def styles(copy: Callable[[str, str | None], None]) -> Callable[[QMenu], None]:
        """Returns a function that fills a menu with the styles to copy in."""

        def fill(menu: QMenu) -> None:
            """Adds the notations, piece letters and commentary styles to the menu."""
            add_choices(menu, notation_names(commentary=False), lambda notation: copy(notation, None))
            own = workspace.settings.notation
            lettered = own if NOTATIONS[own].localised else "san"
            add_choices(
                menu.addMenu(tr("Piece Letters in")), language_names(), lambda language: copy(lettered, language)
            )
            menu.addSeparator()
            add_choices(menu, style_names(workspace.settings), lambda style: copy(style, None))

        return fill

    def undo() -> None:
        step = workspace.document.undo()
        workspace.show_status(tr("Undone: {change}", change=tr(step.name)))

    def redo() -> None:
        step = workspace.document.redo()
        workspace.show_status(tr("Redone: {change}", change=tr(step.name)))

    def preferences() -> None:
        """Opens the Preferences dialog."""
        from viewer.gui.dialogs.preferences import PreferencesDialog  # spares the start its Qt classes

        PreferencesDialog(commands.window, workspace).exec()

    def select_all() -> None:
        """Selects the moves from the start of the game to its end."""
        document = workspace.document
        document.go_to(document.game.root)
        document.to_end(extend=True)

    def has_moved() -> bool:
        """Tells whether the position shown is past the start of the game."""
        return workspace.document.node.parent is not None

    commands.add("edit.undo", menu, tr("&Undo"), undo, Standard.Undo, when=lambda: workspace.document.can_undo)
    commands.add("edit.redo", menu, tr("&Redo"), redo, Standard.Redo, when=lambda: workspace.document.can_redo)
    menu.addSeparator()
    commands.add("edit.copy", menu, tr("&Copy"), copier.selection_or_game, Standard.Copy, picture="copy")
    commands.lazy_menu(
        "edit.copy_as", tr("Copy &As"), menu, styles(copier.selection_or_game), lambda: workspace.has_game
    )
    commands.add("edit.copy_line", menu, tr("Copy &Line So Far"), copier.line_so_far, "Ctrl+Shift+C", when=has_moved)
    commands.lazy_menu("edit.copy_line_as", tr("Copy Line &So Far As"), menu, styles(copier.line_so_far), has_moved)
    commands.add("edit.copy_pgn", menu, tr("Copy Game as P&GN"), copier.pgn, "Ctrl+Shift+G")
    commands.add("edit.copy_fen", menu, tr("Copy Position as &FEN"), copier.fen, "Ctrl+Shift+F", in_practice=True)
    commands.add("edit.copy_png", menu, tr("Copy Position as P&NG"), lambda: copier.picture(as_svg=False))
    commands.add("edit.copy_svg", menu, tr("Copy Position as S&VG"), lambda: copier.picture(as_svg=True))
    commands.add("edit.paste", menu, tr("&Paste"), paste, Standard.Paste, picture="paste", always=True)
    menu.addSeparator()
    commands.add("edit.select_all_moves", menu, tr("Select All &Moves"), select_all, Standard.SelectAll)
    commands.add(
        "edit.select_forward",
        menu,
        tr("Select For&ward"),
        lambda: workspace.document.forward(extend=True),
        "Shift+Right",
    )
    commands.add(
        "edit.select_back", menu, tr("Select &Back"), lambda: workspace.document.back(extend=True), "Shift+Left"
    )
    menu.addSeparator()
    commands.add("edit.preferences", menu, tr("Pr&eferences…"), preferences, "Ctrl+,", always=True).setMenuRole(
        QAction.MenuRole.PreferencesRole
    )
