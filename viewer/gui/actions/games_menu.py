"""The game list's context menu."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from viewer.base.translation import tr
from viewer.gui.actions import sharing
from viewer.gui.actions.collecting import LIST_COMMANDS, GameListActions
from viewer.gui.actions.commands import Commands, add_choices
from viewer.gui.games.model import COLUMNS
from viewer.gui.shell.panes import Panes


def add_games_menu(commands: Commands, list_actions: GameListActions, panes: Panes) -> None:
    """Add the commands that act on whole games of the list."""
    workspace = commands.workspace
    menu = commands.context_menu("games", tr("Games"))

    def is_open() -> bool:
        """Tells whether any document is open."""
        return bool(workspace.documents)

    def has_game() -> bool:
        return workspace.has_game

    def has_several_games() -> bool:
        return workspace.document.game_count > 1

    def select_all() -> None:
        """Shows the game list, selects all its games and gives it the focus."""
        table = panes.reveal_games().table
        table.selectAll()
        table.setFocus()

    def list_games_with_position() -> None:
        """List the games that reach the position, in the file that the Explorer looks in if it is shown."""
        source = panes.explorer.pane.source if panes.explorer.isVisible() else workspace.document
        workspace.list_games_with_position(source)
        panes.reveal_games()

    def sorting(menu: QMenu) -> None:
        """Fill a menu with the columns that the game list can be sorted by."""
        headings = {str(index): tr(column.heading) for index, column in enumerate(COLUMNS)}
        add_choices(menu, headings, lambda key: panes.reveal_games().sort_by(int(key)))

    def add_list_command(id: str, text: str, run: Callable[[], object], when: Callable[[], bool] = has_game) -> None:
        """Add a command whose key is shown in the menu, but works only while the game list has the focus."""
        key = QKeySequence(LIST_COMMANDS[id]).toString(QKeySequence.SequenceFormat.NativeText)
        commands.add(id, menu, f"{text}\t{key}", run, when=when)

    commands.add("games.new", menu, tr("&New Game in This File"), list_actions.new_game, "Ctrl+Alt+N", when=is_open)
    menu.addSeparator()
    add_list_command("games.cut", tr("Cu&t Games"), lambda: list_actions.copy(cut=True))
    add_list_command("games.copy", tr("&Copy Games"), list_actions.copy)
    add_list_command("games.paste", tr("&Paste Games"), list_actions.paste_games, when=is_open)
    add_list_command("games.delete", tr("&Delete Games"), list_actions.delete)
    add_list_command("games.select_all", tr("&Select All Games"), select_all, when=has_several_games)
    menu.addSeparator()
    commands.add(
        "games.up", menu, tr("Move &Up"), lambda: list_actions.move_by_one(up=True), "Alt+Up", when=has_several_games
    )
    commands.add(
        "games.down",
        menu,
        tr("&Move Down"),
        lambda: list_actions.move_by_one(up=False),
        "Alt+Down",
        when=has_several_games,
    )
    menu.addSeparator()
    commands.add("games.add_to_file", menu, tr("&Add to File…"), list_actions.add_to_file, "Ctrl+D", when=has_game)
    commands.add(
        "games.export", menu, tr("&Export Selection…"), lambda: sharing.export(commands.window, workspace, "selected")
    )
    commands.add("games.with_position", menu, tr("Games &with This Position"), list_games_with_position, "Ctrl+Shift+P")
    commands.lazy_menu("games.sort", tr("S&ort Games By"), menu, sorting, has_several_games)
