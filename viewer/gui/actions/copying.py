"""The Edit menu: undo, copy and paste."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from viewer.base.translation import tr
from viewer.gui.actions.clipboard import PGN, CopyChoices, Scope, likeliest_scope, moves_data, moves_in, position_data
from viewer.gui.actions.commands import Commands, Standard
from viewer.gui.state.workspace import Workspace


def copy_moves(workspace: Workspace, choices: CopyChoices) -> None:
    """Put the chosen moves on the clipboard, and say so in the status bar."""
    QApplication.clipboard().setMimeData(moves_data(workspace, choices))
    notation = "PGN" if choices.notation == PGN else tr(workspace.style(choices.notation or None).writer.name)
    if choices.scope is Scope.GAME:
        workspace.show_status(tr("Copied the game in {notation}", notation=notation))
        return
    moves = moves_in(choices.scope, workspace.document)
    first, last = (workspace.speller().number(node).rstrip(".") for node in (moves[0], moves[-1]))
    if first == last:
        workspace.show_status(tr("Copied move {number} in {notation}", number=first, notation=notation))
    else:
        status = tr("Copied moves {first} to {last} in {notation}", first=first, last=last, notation=notation)
        workspace.show_status(status)


def copy_position(workspace: Workspace, form: str = "") -> None:
    """Put the current position on the clipboard, and say so in the status bar."""
    QApplication.clipboard().setMimeData(position_data(workspace, form))
    if form:
        workspace.show_status(tr("Copied the position as {form}", form=form.upper()))
    else:
        workspace.show_status(tr("Copied the position, as FEN and as a picture"))


def add_edit_menu(commands: Commands, paste: Callable[[], None]) -> None:
    """Add the commands that undo, copy, paste and select, and Preferences."""
    workspace = commands.workspace
    menu = commands.menus["edit"]

    def undo() -> None:
        step = workspace.document.undo()
        workspace.show_status(tr("Undone: {change}", change=tr(step.name)))

    def redo() -> None:
        step = workspace.document.redo()
        workspace.show_status(tr("Redone: {change}", change=tr(step.name)))

    def preferences() -> None:
        from viewer.gui.dialogs.preferences import PreferencesDialog  # spares the start its Qt classes

        PreferencesDialog(commands.window, workspace).exec()

    commands.add("edit.undo", menu, tr("&Undo"), undo, Standard.Undo, when=lambda: workspace.document.can_undo)
    commands.add("edit.redo", menu, tr("&Redo"), redo, Standard.Redo, when=lambda: workspace.document.can_redo)
    menu.addSeparator()
    _add_copying(commands)
    commands.add("edit.paste", menu, tr("&Paste"), paste, Standard.Paste, picture="paste", always=True)
    _add_selecting(commands)
    menu.addSeparator()
    action = commands.add("edit.preferences", menu, tr("Pr&eferences…"), preferences, "Ctrl+,", always=True)
    action.setMenuRole(QAction.MenuRole.PreferencesRole)


def _add_copying(commands: Commands) -> None:
    """Add the three entries that copy, and two keys for choices of Copy As that are often wanted."""
    workspace = commands.workspace
    menu = commands.menus["edit"]

    def copy() -> None:
        copy_moves(workspace, CopyChoices(likeliest_scope(workspace.document)))

    def copy_as() -> None:
        from viewer.gui.dialogs.copy_as import CopyAsDialog  # spares the start its Qt classes

        dialog = CopyAsDialog(commands.window, workspace)
        if not dialog.exec():
            return
        workspace.preferences.change(dialog.settings())
        if dialog.choices().scope is Scope.POSITION:
            copy_position(workspace, workspace.settings.copy_position_as)
        else:
            copy_moves(workspace, dialog.choices())

    commands.add("edit.copy", menu, tr("&Copy"), copy, Standard.Copy, picture="copy")
    commands.add("edit.copy_as", menu, tr("Copy &As…"), copy_as, "Ctrl+Shift+A")
    commands.add(
        "edit.copy_position",
        menu,
        tr("Copy P&osition"),
        lambda: copy_position(workspace),
        "Ctrl+Shift+F",
        in_practice=True,
    )
    commands.add(
        "edit.copy_line",
        None,
        tr("Copy the Moves up to Here"),
        lambda: copy_moves(workspace, CopyChoices(Scope.UP_TO_HERE, with_notes=False, with_players=False)),
        "Ctrl+Shift+C",
        when=lambda: workspace.document.node.parent is not None,
    )
    commands.add(
        "edit.copy_pgn",
        None,
        tr("Copy the Game as PGN"),
        lambda: copy_moves(workspace, CopyChoices(Scope.GAME, notation=PGN)),
        "Ctrl+Shift+G",
    )


def _add_selecting(commands: Commands) -> None:
    """Add the keys that select moves."""
    workspace = commands.workspace

    def select_all() -> None:
        document = workspace.document
        document.go_to(document.game.root)
        document.to_end(extend=True)

    def select_forward() -> None:
        workspace.document.forward(extend=True)

    def select_back() -> None:
        workspace.document.back(extend=True)

    def select_to_end() -> None:
        workspace.document.to_end(extend=True)

    commands.add("edit.select_all_moves", None, tr("Select All Moves"), select_all, Standard.SelectAll)
    commands.add("edit.select_forward", None, tr("Select Forward"), select_forward, "Shift+Right")
    commands.add("edit.select_back", None, tr("Select Back"), select_back, "Shift+Left")
    commands.add("edit.select_to_end", None, tr("Select to the End of the Line"), select_to_end, "Shift+End")
