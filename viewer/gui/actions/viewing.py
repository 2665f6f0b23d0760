"""The View and Help menus."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial

import chess
from PySide6.QtWidgets import QInputDialog

from viewer.base.translation import current_language, tr
from viewer.desktop.settings import TEXT_SIZES
from viewer.game.record import variation_start
from viewer.gui.actions.commands import Commands, Standard
from viewer.gui.shell.pane_description import Area, PaneDescription
from viewer.gui.shell.pane_list import PANES
from viewer.gui.shell.panes import Panes
from viewer.gui.state.workspace import Notice
from viewer.writing.words import pieces_in_words, square_in_words

_TEXT_SIZE_STEP = 10  # per cent


def add_view_menu(commands: Commands, panes: Panes) -> None:
    """Add the commands that size the text, show panes, fold variations and describe the board."""
    workspace = commands.workspace
    window = commands.window
    menu = commands.menus["view"]

    def resize_text(step: int) -> None:
        size = min(TEXT_SIZES[-1], max(TEXT_SIZES[0], workspace.settings.text_size + step))
        workspace.preferences.change(replace(workspace.settings, text_size=size))

    def tell(text: str) -> None:
        """Show an answer as a notice."""
        workspace.noticed.emit(Notice(text, is_answer=True))  # where it can take several lines

    def ask_square() -> None:
        """Asks for squares, and says what stands on each."""
        asked, _ = QInputDialog.getText(window, tr("What stands there?"), tr("Squares, such as e4:"))
        squares = map(chess.parse_square, re.findall("[a-h][1-8]", asked.lower()))
        if asked:
            tell(
                " ".join(
                    square_in_words(workspace.document.position.board, square, current_language()) for square in squares
                )
                or tr("That is not a square.")
            )

    def show_printed_page() -> None:
        """Toggles the printed page, or shows it with the book if that was hidden."""
        was_hidden = not panes.switch.shows_book
        if was_hidden:
            panes.switch.toggle()
        button = panes.book.pane.page_button
        button.setChecked(was_hidden or not button.isChecked())

    def begin_finding() -> None:
        """Put the focus in the Find field of the book that is shown, or else in the game list's filter."""
        field = panes.reveal_games().reveal_filters() if panes.book.isHidden() else panes.book.pane.wanted
        field.setFocus()
        field.selectAll()

    def has_games() -> bool:
        """Tells whether the document has more than one game."""
        return workspace.document.game_count > 1

    commands.add(
        "view.flip_board",
        menu,
        tr("&Flip Board"),
        lambda: workspace.document.flip(),
        "F",
        picture="flip",
        in_practice=True,
    )
    menu.addSeparator()
    commands.add(
        "view.larger_text",
        menu,
        tr("L&arger Text"),
        lambda: resize_text(_TEXT_SIZE_STEP),
        Standard.ZoomIn,
        "Ctrl+=",
        always=True,
    )
    commands.add(
        "view.smaller_text",
        menu,
        tr("&Smaller Text"),
        lambda: resize_text(-_TEXT_SIZE_STEP),
        Standard.ZoomOut,
        always=True,
    )
    menu.addSeparator()
    commands.add(
        "view.game_list",
        menu,
        tr("&Game List"),
        panes.toggle_games,
        "Ctrl+L",
        when=lambda: workspace.documents,
        checked=lambda: not panes.games.isHidden(),
        in_practice=True,
    )
    commands.add(
        "view.find",
        menu,
        tr("F&ind"),
        begin_finding,
        Standard.Find,
        when=lambda: has_games() or workspace.document.book,
    )
    commands.add(
        "view.book",
        menu,
        tr("Boo&k"),
        panes.switch.toggle,
        "Ctrl+B",
        when=lambda: workspace.document.book,
        checked=lambda: panes.switch.shows_book,
    )
    commands.add(
        "view.printed_page",
        None,
        tr("Printed Pag&e"),
        show_printed_page,
        "P",
        when=lambda: workspace.document.printed_file and not workspace.document.is_score_sheet,
    )
    for id, text, run, key in (
        ("go.next_doubt", tr("Next Doubt in the Scan"), lambda: panes.checking.go_to_next(), "J"),
        ("go.previous_doubt", tr("Previous Doubt in the Scan"), lambda: panes.checking.go_to_previous(), "Shift+J"),
    ):
        commands.add(id, None, text, run, key, when=lambda: workspace.document.is_scan)
    commands.add(
        "view.bookmark",
        menu,
        tr("Add or Remove Book&mark"),
        lambda: panes.book.pane.toggle_bookmark(),
        "Ctrl+Shift+B",
        when=lambda: panes.switch.shows_book and not workspace.document.is_score_sheet,
    )
    for description in PANES:
        if description.menu_text:
            _add_pane_entry(commands, panes, description)
    commands.add(
        "view.fold",
        None,
        tr("Fold or &Unfold Variation"),
        panes.moves.toggle_fold,
        "Z",
        when=lambda: variation_start(workspace.document.node),
    )
    commands.add("view.fold_all", None, tr("Fold All Va&riations"), lambda: panes.moves.fold_all(fold=True), "Shift+Z")
    commands.add(
        "view.unfold_all", None, tr("Unfol&d All Variations"), lambda: panes.moves.fold_all(fold=False), "Shift+X"
    )
    commands.add("view.ask_square", None, tr("What Stands on a S&quare…"), ask_square, "S", in_practice=True)
    commands.add(
        "view.list_pieces",
        None,
        tr("&List the Pieces"),
        lambda: tell(pieces_in_words(workspace.document.position.board, current_language())),
        "L",
        in_practice=True,
    )


def _add_pane_entry(commands: Commands, panes: Panes, description: PaneDescription) -> None:
    """Add the command that calls up a pane. A tab is in sight anyway, so only other panes get a menu entry."""
    keys = [description.key] if description.key else []
    is_shown = None if description.area is Area.TABS else partial(panes.is_shown, description)
    call_up = partial(panes.call_up, description)
    menu = None if description.area is Area.TABS else commands.menus["view"]
    commands.add(f"view.{description.name}", menu, tr(description.menu_text), call_up, *keys, checked=is_shown)


def add_help_menu(commands: Commands) -> None:
    """Add the commands that show the manual, the list of all commands and the About box."""

    def choose_command() -> None:
        """List all commands, and run the one that is chosen."""
        from viewer.gui.dialogs.help import CommandsDialog  # spares the start its Qt classes

        dialog = CommandsDialog(commands)
        if dialog.exec():
            dialog.run_chosen()

    def show_manual() -> None:
        """Open the manual in a window of its own."""
        from viewer.gui.dialogs.manual import ManualDialog  # spares the start the Markdown parser

        ManualDialog(commands.window).show()

    def show_about() -> None:
        from viewer.gui.dialogs.help import AboutDialog  # spares the start its Qt classes

        AboutDialog(commands).exec()

    menu = commands.menus["help"]
    commands.add("help.manual", menu, tr("&Manual"), show_manual, "Shift+F1", always=True)
    commands.add("help.commands", menu, tr("All &Commands and Keys…"), choose_command, "F1", "?", always=True)
    commands.add("help.about", menu, tr("&About Scoresheet"), show_about, always=True)
