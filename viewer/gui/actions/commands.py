"""The window's actions by id. Each says when it applies, so none is enabled or checked by hand."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from viewer.base.translation import tr, tr_noop
from viewer.gui.parts.icons import icon
from viewer.gui.parts.widgets import menu_text
from viewer.gui.state.workspace import Workspace

Key = str | QKeySequence.StandardKey
Standard = QKeySequence.StandardKey

_MENUS = {
    "file": tr_noop("&File"),
    "edit": tr_noop("&Edit"),
    "view": tr_noop("&View"),
    "go": tr_noop("&Go"),
    "study": tr_noop("&Study"),
    "help": tr_noop("&Help"),
}


class _ActionState(NamedTuple):
    """An action, with the functions that say whether it is enabled and whether it is checked."""

    action: QAction
    when: Callable[[], object] | None
    checked: Callable[[], object] | None


class Commands:
    """The registry of the window's commands and menus by id, which keeps each enabled and checked as it should be."""

    def __init__(self, window: QMainWindow, workspace: Workspace) -> None:
        self.window = window
        self.workspace = workspace
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self.choice_menus: dict[str, QMenu] = {}  # those that are filled as they open
        self._states: list[_ActionState] = []
        self._functions: dict[str, Callable[[], object]] = {}
        self._action_of_key: dict[str, QAction] = {}  # of each key
        self._enabled: dict[QAction, bool] = {}
        for id, title in _MENUS.items():
            # What is still loading must not take the place of the game that the menu is about.
            self.menu(id, tr(title)).aboutToShow.connect(lambda: workspace.document.stay())
        for signal in (
            workspace.node_changed,
            workspace.state_changed,
            workspace.games_changed,
            workspace.settings_changed,
        ):
            signal.connect(self.refresh)

    def __getitem__(self, id: str) -> QAction:
        return self.menus[id].menuAction() if id in self.menus else self.actions[id]

    def define(self, id: str, run: Callable[[], object]) -> None:
        """Add a command that has no menu entry and no key, for other parts of the window to run."""
        self._functions[id] = run

    def run(self, id: str) -> None:
        """Carry out a command, whether or not its menu entry is enabled."""
        self._functions[id]()

    def menu(self, id: str, title: str, parent: QMenu | None = None) -> QMenu:
        """Add and return a menu, in the menu bar or within `parent`."""
        menu = self.menus[id] = (parent or self.window.menuBar()).addMenu(title)
        menu.setAccessibleName(title.replace("&", ""))
        return menu

    def context_menu(self, id: str, title: str) -> QMenu:
        """Add and return a menu that is not in the menu bar, for a pane to pop up."""
        menu = QMenu(title, self.window)
        menu.setAccessibleName(title)
        menu.aboutToShow.connect(lambda: self.workspace.document.stay())
        self.menus[id] = menu
        return menu

    def add(
        self,
        id: str,
        menu: QMenu | None,
        text: str,
        run: Callable[[], object],
        *keys: Key,
        picture: str = "",
        when: Callable[[], object] | None = None,
        checked: Callable[[], object] | None = None,
        always: bool = False,
        in_practice: bool = False,
    ) -> QAction:
        """Add an action that needs a game, unless it is `always` there or says `when`.

        Without a `menu`, it is reached by its keys, from context menus and from the list of all commands.
        While moves are being guessed it is off, unless `in_practice` says that it neither tells nor edits them.
        """
        self.define(id, run)
        action = QAction(text, self.window)
        self.actions[id] = action
        if menu:
            menu.addAction(action)
        action.triggered.connect(self.workspace.about_to_act)
        action.triggered.connect(lambda: run())
        if checked:
            action.triggered.connect(self.refresh)
        action.setCheckable(checked is not None)
        if keys:
            self._bind(action, keys)
            action.setToolTip(
                f"{action.iconText()} ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
            )
            self.window.addAction(action)
        if picture:
            action.setIcon(icon(picture))
            action.setIconVisibleInMenu(False)
        when = when or self._has_a_board
        if not in_practice:
            when = self._outside_practice(when)
        self._states.append(_ActionState(action, None if always else when, checked))
        return action

    def _bind(self, action: QAction, keys: Iterable[Key]) -> None:
        """Give an action these keys. A named key beats a desktop's standard one, as KDE's comma for Next Tab."""
        for key in keys:
            for sequence in QKeySequence.keyBindings(key) if isinstance(key, Standard) else [QKeySequence(key)]:
                owner = self._action_of_key.get(sequence.toString())
                if owner:
                    if isinstance(key, Standard):
                        continue
                    owner.setShortcuts([shortcut for shortcut in owner.shortcuts() if shortcut != sequence])
                self._action_of_key[sequence.toString()] = action
                action.setShortcuts(sorted([*action.shortcuts(), sequence], key=_needs_a_special_key))

    def _outside_practice(self, when: Callable[[], object]) -> Callable[[], object]:
        """Return the condition `when`, made false while moves are being guessed."""
        return lambda: not self.workspace.practice and when()

    def _has_a_board(self) -> bool:
        """Tells whether a game or a book is shown."""
        return self.workspace.has_game or self.workspace.document.book is not None

    def lazy_menu(
        self,
        id: str,
        title: str,
        parent: QMenu,
        fill: Callable[[QMenu], None],
        when: Callable[[], object] | None = None,
    ) -> QMenu:
        """Add and return a submenu that `fill` fills anew each time it opens."""
        menu = self.menu(id, title, parent)

        def refill() -> None:
            """Empties the menu and builds its items anew."""
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)
        self.choice_menus[id] = menu
        self._states.append(_ActionState(menu.menuAction(), when and self._outside_practice(when), checked=None))
        return menu

    def pop_up(self, ids: Iterable[str], point: QPoint) -> None:
        """Show a context menu of these commands, in which "" stands for a separator."""
        self.workspace.document.stay()
        menu = QMenu(self.window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for id in ids:
            if id:
                menu.addAction(self[id])
            else:
                menu.addSeparator()
        menu.popup(point)

    def refresh(self) -> None:
        """Enable and check each command according to its conditions."""
        for action, when, checked in self._states:
            if when:
                enabled = bool(when())
                if enabled != self._enabled.get(action):
                    self._enabled[action] = enabled
                    action.setEnabled(enabled)
            if checked:
                action.setChecked(bool(checked()))


def _needs_a_special_key(sequence: QKeySequence) -> bool:
    """Return whether a shortcut needs a key that few keyboards have, such as Save, and so should be listed last."""
    return Qt.Key.Key_Back <= sequence[0].key() < Qt.Key.Key_unknown  # type: ignore[index,no-any-return]


def add_choices(
    menu: QMenu, choices: Mapping[str, str], run: Callable[[str], object], current: str | None = None
) -> None:
    """Add a menu entry for each choice, which calls `run` with its key. With `current`, they are radio buttons."""
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for key, text in choices.items():
        action = menu.addAction(menu_text(text))
        action.triggered.connect(lambda _=False, key=key: run(key))
        if current is not None:
            action.setCheckable(True)
            action.setChecked(key == current)
            group.addAction(action)
