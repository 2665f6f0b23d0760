"""The View and Help menus."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import chess
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QInputDialog, QMenu

from viewer.desktop.settings import TEXT_SIZES, THEMES, ChoiceName, choice_of, with_choice
from viewer.game.record import variation_start
from viewer.gui.actions.commands import Commands, Standard, add_choices
from viewer.gui.games.model import COLUMNS
from viewer.gui.moves.variation_chooser import MOST_CHOICES
from viewer.gui.parts.choices import board_names, commentary_names, notation_names
from viewer.gui.shell.panes import Panes
from viewer.gui.state.workspace import Notice
from viewer.notation.commentary.phrasebook import commentary_languages
from viewer.writing.words import pieces_in_words, square_in_words


def add_view_menu(commands: Commands, panes: Panes) -> None:
    workspace, window, menu = commands.workspace, commands.window, commands.menus["view"]

    def setting(title: str, name: ChoiceName, choices: Callable[[], dict[str, str]]) -> None:
        def fill(menu: QMenu) -> None:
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
        workspace.noticed.emit(Notice(text, is_answer=True))  # where it can take several lines

    def ask_square() -> None:
        asked, _ = QInputDialog.getText(window, "What stands there?", "Squares, such as e4:")
        squares = map(chess.parse_square, re.findall("[a-h][1-8]", asked.lower()))
        if asked:
            tell(
                " ".join(square_in_words(workspace.document.position.board, square) for square in squares)
                or "That is not a square."
            )

    def sorting(menu: QMenu) -> None:
        add_choices(
            menu,
            {str(index): column[0] for index, column in enumerate(COLUMNS)},
            lambda key: panes.games.pane.sort_by(int(key)),
        )

    def show_printed_page() -> None:
        was_hidden = not panes.switch.shows_book
        if was_hidden:
            panes.switch.toggle()
        button = panes.book.pane.page_button
        button.setChecked(was_hidden or not button.isChecked())

    def has_games() -> bool:
        return len(workspace.document.collection) > 1

    commands.add(
        "view.flip_board", menu, "&Flip Board", lambda: workspace.document.flip(), "F", picture="flip", in_practice=True
    )
    menu.addSeparator()
    setting("&Notation", "notation", lambda: notation_names(commentary=False))
    setting("Secon&d Notation", "second_notation", lambda: {"": "None"} | notation_names(commentary=False))
    setting("&Commentary", "commentary", lambda: commentary_names(workspace.settings))
    setting("Commentar&y Language", "commentary_language", commentary_languages)
    setting("&Board", "board", board_names)
    setting("&Theme", "theme", lambda: THEMES)
    commands.add(
        "view.larger_text", menu, "L&arger Text", lambda: resize_text(10), Standard.ZoomIn, "Ctrl+=", always=True
    )
    commands.add("view.smaller_text", menu, "S&maller Text", lambda: resize_text(-10), Standard.ZoomOut, always=True)
    menu.addSeparator()
    commands.add(
        "view.game_list",
        menu,
        "&Game List",
        panes.toggle_games,
        "Ctrl+L",
        when=lambda: workspace.documents,
        checked=lambda: not panes.games.isHidden(),
        in_practice=True,
    )
    commands.add(
        "view.find",
        menu,
        "F&ind",
        panes.begin_finding,
        Standard.Find,
        when=lambda: has_games() or workspace.document.book,
    )
    commands.add(
        "games.with_position",
        commands.menus["games"],
        "Games &with This Position",
        panes.list_games_with_position,
        "Ctrl+Shift+P",
    )
    commands.menus["study"].addSeparator()
    commands.add(
        "study.guess",
        commands.menus["study"],
        "G&uess the Move",
        panes.practice.toggle,
        "G",
        when=lambda: workspace.practice or workspace.document.game.root.children,
        checked=lambda: workspace.practice,
        in_practice=True,
    )
    for index in range(MOST_CHOICES):
        key = QShortcut(str(index + 1), panes.moves)
        key.activated.connect(partial(panes.fork.choose, index))
    commands.add(
        "view.book",
        menu,
        "Boo&k",
        panes.switch.toggle,
        "Ctrl+B",
        when=lambda: workspace.document.book,
        checked=lambda: panes.switch.shows_book,
    )
    commands.add(
        "view.printed_page", menu, "Printed Pag&e", show_printed_page, "P", when=lambda: workspace.document.printed_file
    )
    commands.lazy_menu("view.sort_games", "S&ort Games By", menu, sorting, has_games)
    commands.add(
        "view.problems", menu, "&Problems", panes.toggle_problems, "F8", checked=lambda: not panes.problems.isHidden()
    )
    pages = {
        "move": "T&his Move in Words",
        "game": "&Whole Game in Words",
        "notations": "This Move in E&very Notation",
        "explorer": "E&xplorer",
    }
    for index, (page, text) in enumerate(pages.items()):
        commands.add(
            f"view.commentary.{page}", menu, text, partial(panes.commentary.setCurrentIndex, index), f"Ctrl+{index + 1}"
        )
    menu.addSeparator()
    commands.add(
        "view.fold",
        menu,
        "Fold or &Unfold Variation",
        panes.moves.toggle_fold,
        "Z",
        when=lambda: variation_start(workspace.document.node),
    )
    commands.add("view.fold_all", menu, "Fold All Va&riations", lambda: panes.moves.fold_all(True), "Shift+Z")
    commands.add("view.unfold_all", menu, "Unfol&d All Variations", lambda: panes.moves.fold_all(False), "Shift+X")
    menu.addSeparator()
    commands.add("view.ask_square", menu, "What Stands on a S&quare…", ask_square, "S", in_practice=True)
    commands.add(
        "view.list_pieces",
        menu,
        "&List the Pieces",
        lambda: tell(pieces_in_words(workspace.document.position.board)),
        "L",
        in_practice=True,
    )


def add_help_menu(commands: Commands) -> None:
    def show_shortcuts() -> None:
        from viewer.gui.dialogs.help import ShortcutsSheet

        ShortcutsSheet(commands).exec()

    def show_about() -> None:
        from viewer.gui.dialogs.help import About

        About(commands).exec()

    menu = commands.menus["help"]
    commands.add("help.keyboard_shortcuts", menu, "&Keyboard Shortcuts", show_shortcuts, "F1", "?", always=True)
    commands.add("help.about", menu, "&About Scoresheet", show_about, always=True)
