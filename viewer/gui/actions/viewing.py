"""The View and Help menus."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import chess
from PySide6.QtWidgets import QInputDialog, QMenu

from viewer.base.translation import tr
from viewer.desktop.settings import TEXT_SIZES, THEMES, ChoiceName, choice_of, with_choice
from viewer.game.record import variation_start
from viewer.gui.actions.commands import Commands, Standard, add_choices
from viewer.gui.games.model import COLUMNS
from viewer.gui.parts.choices import board_names, commentary_names, notation_names, translated
from viewer.gui.shell.pane_description import Area, PaneDescription
from viewer.gui.shell.pane_list import PANES
from viewer.gui.shell.panes import Panes
from viewer.gui.state.workspace import Notice
from viewer.notation.commentary.phrasebook import commentary_languages
from viewer.writing.words import pieces_in_words, square_in_words

_TEXT_SIZE_STEP = 10  # per cent


def add_view_menu(commands: Commands, panes: Panes) -> None:
    """Add the commands that choose notations and themes, show panes, fold variations and describe the board."""
    workspace = commands.workspace
    window = commands.window
    menu = commands.menus["view"]

    def setting(title: str, name: ChoiceName, choices: Callable[[], dict[str, str]]) -> None:
        """Add a submenu that offers the choices of one setting."""

        def fill(menu: QMenu) -> None:
            """Lists the setting's choices, with the current one checked."""
            add_choices(
                menu,
                choices(),
                lambda key: workspace.preferences.change(with_choice(workspace.settings, name, key)),
                choice_of(workspace.settings, name),
            )

        commands.lazy_menu(f"view.{name}", title, menu, fill)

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
                " ".join(square_in_words(workspace.document.position.board, square) for square in squares)
                or tr("That is not a square.")
            )

    def sorting(menu: QMenu) -> None:
        """Fill a menu with the columns that the game list can be sorted by."""
        add_choices(
            menu,
            {str(index): tr(column.heading) for index, column in enumerate(COLUMNS)},
            lambda key: panes.games.pane.sort_by(int(key)),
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
        field = panes.reveal_games().filters.player if panes.book.isHidden() else panes.book.pane.wanted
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
    setting(tr("&Notation"), "notation", lambda: notation_names(commentary=False))
    setting(tr("Secon&d Notation"), "second_notation", lambda: {"": tr("None")} | notation_names(commentary=False))
    setting(tr("&Commentary"), "commentary", lambda: commentary_names(workspace.settings))
    setting(tr("Commentar&y Language"), "commentary_language", commentary_languages)
    setting(tr("&Board"), "board", board_names)
    setting(tr("&Theme"), "theme", lambda: translated(THEMES))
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
        tr("S&maller Text"),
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
        menu,
        tr("Printed Pag&e"),
        show_printed_page,
        "P",
        when=lambda: workspace.document.printed_file,
    )
    commands.lazy_menu("view.sort_games", tr("S&ort Games By"), menu, sorting, has_games)
    for description in PANES:
        if description.menu_text:
            _add_pane_entry(commands, panes, description)
    menu.addSeparator()
    commands.add(
        "view.fold",
        menu,
        tr("Fold or &Unfold Variation"),
        panes.moves.toggle_fold,
        "Z",
        when=lambda: variation_start(workspace.document.node),
    )
    commands.add("view.fold_all", menu, tr("Fold All Va&riations"), lambda: panes.moves.fold_all(fold=True), "Shift+Z")
    commands.add(
        "view.unfold_all", menu, tr("Unfol&d All Variations"), lambda: panes.moves.fold_all(fold=False), "Shift+X"
    )
    menu.addSeparator()
    commands.add("view.ask_square", menu, tr("What Stands on a S&quare…"), ask_square, "S", in_practice=True)
    commands.add(
        "view.list_pieces",
        menu,
        tr("&List the Pieces"),
        lambda: tell(pieces_in_words(workspace.document.position.board)),
        "L",
        in_practice=True,
    )


def _add_pane_entry(commands: Commands, panes: Panes, description: PaneDescription) -> None:
    """Add the entry of the View menu that calls up a pane. Unless the pane is a tab, a tick says that it is shown."""
    keys = [description.key] if description.key else []
    is_shown = None if description.area is Area.TABS else partial(panes.is_shown, description)
    call_up = partial(panes.call_up, description)
    commands.add(
        f"view.{description.name}", commands.menus["view"], tr(description.menu_text), call_up, *keys, checked=is_shown
    )


def add_help_menu(commands: Commands) -> None:
    def show_shortcuts() -> None:
        from viewer.gui.dialogs.help import ShortcutsDialog  # spares the start its Qt classes

        ShortcutsDialog(commands).exec()

    def show_about() -> None:
        from viewer.gui.dialogs.help import AboutDialog  # spares the start its Qt classes

        AboutDialog(commands).exec()

    menu = commands.menus["help"]
    commands.add("help.keyboard_shortcuts", menu, tr("&Keyboard Shortcuts"), show_shortcuts, "F1", "?", always=True)
    commands.add("help.about", menu, tr("&About Scoresheet"), show_about, always=True)
