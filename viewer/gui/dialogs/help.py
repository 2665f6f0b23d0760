"""The list of all commands, and the About box."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem

from viewer import __version__
from viewer.base.translation import tr
from viewer.gui.actions.commands import Commands
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import build, label

_ID = Qt.ItemDataRole.UserRole
_NAME, _GROUP, _KEY = range(3)
_KEYS_OF_THE_LIST = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


def _key_in_words(action: QAction) -> str:
    """Return a command's key as it is printed on the keyboard, or "" if it has none."""
    list_key = action.text().partition("\t")[2]
    if list_key and action.shortcut().isEmpty():
        return tr("{key}, in the list", key=list_key)
    keys = (action.shortcut(), QKeySequence("Backtab"), QKeySequence("Tab"))
    name, backtab, tab = (key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys)
    return name.replace(backtab, tab)


class CommandsDialog(Dialog):
    """A dialog that lists every command with its key, narrows the list as the user types, and runs the chosen one."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands.window, tr("All commands"))
        self._commands = commands
        self.buttons.button(Button.Ok).setText(tr("Run"))
        self.wanted = build(QLineEdit, placeholderText=tr("Type a command or a key"), accessibleName=tr("Find"))
        self.tree = build(
            QTreeWidget, columnCount=3, headerHidden=True, rootIsDecorated=False, accessibleName=tr("All commands")
        )
        self.tree.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        header = self.tree.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        groups = list(commands.menus)
        ids = [*commands.actions, *commands.choice_menus]
        ids.sort(key=lambda id: (not commands[id].isEnabled(), groups.index(self._group_of(id))))
        self._rows = [self._add_row(id) for id in ids]
        self.arrange(self.wanted, self.tree)
        self.resize(600, 540)
        self.wanted.textChanged.connect(self._narrow)
        self.tree.itemDoubleClicked.connect(self.accept)
        self._narrow("")

    def _group_of(self, id: str) -> str:
        """Return the id of the menu that a command belongs with."""
        group = id.partition(".")[0]
        return group if group in self._commands.menus else "view"

    def _add_row(self, id: str) -> QTreeWidgetItem:
        """Add and return the row of a command, greyed if the command does not apply now."""
        action = self._commands[id]
        name = action.iconText().partition("\t")[0]
        submenu = id.rpartition(".")[0]
        if "." in submenu and submenu in self._commands.menus:
            name = f"{self._commands[submenu].iconText()} › {name}"
        group = self._commands[self._group_of(id)].iconText()
        row = QTreeWidgetItem(self.tree, [name, group, _key_in_words(action)])
        row.setData(_NAME, _ID, id)
        row.setForeground(_GROUP, self.palette().brush(FAINT))
        row.setDisabled(not action.isEnabled())
        return row

    def _narrow(self, wanted: str) -> None:
        """Show only the rows that have all the wanted words, and choose the first that can be run."""
        words = wanted.casefold().split()
        for row in self._rows:
            text = " ".join(map(row.text, (_NAME, _GROUP, _KEY))).casefold()
            row.setHidden(not all(word in text for word in words))
        usable = [row for row in self._rows if not row.isHidden() and not row.isDisabled()]
        self.buttons.button(Button.Ok).setEnabled(bool(usable))
        if usable:
            self.tree.setCurrentItem(usable[0])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Let the arrow keys choose a row while the user goes on typing."""
        if event.key() in _KEYS_OF_THE_LIST:
            self.tree.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def run_chosen(self) -> None:
        """Run the chosen command, or open its menu if it has choices."""
        row = self.tree.currentItem()
        if row is None:
            return
        id = row.data(_NAME, _ID)
        window = self._commands.window
        if id in self._commands.choice_menus:
            self._commands.menus[id].popup(window.mapToGlobal(window.rect().center()))
        else:
            self._commands[id].trigger()


class AboutDialog(Dialog):
    """A dialog with the program's version, licence and credits."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands.window, tr("About Scoresheet"), Button.Close)
        title = label(f"Scoresheet {__version__}")
        title.setStyleSheet("font-weight: bold;")
        credits = tr(
            "Free software under the GNU General Public License, version 3 or later.\n"
            "Rules of chess: python-chess. Window: Qt. Classic pieces: Colin M. L. Burnett.\n"
            "Opening names: Open Chess Naming, Club d'Escacs Figueres, CC BY 4.0."
        )
        self.arrange(title, label(tr("Any game, in any notation.")), label(credits, FAINT))
