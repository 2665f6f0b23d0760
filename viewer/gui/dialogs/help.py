"""The shortcuts sheet, made from the menus themselves, and the About box."""

from __future__ import annotations

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from viewer import __version__
from viewer.base.translation import tr
from viewer.gui.actions.commands import Commands
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import build, label, styled


class ShortcutsDialog(Dialog):
    """A dialog that lists the keyboard shortcuts of all menus."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands.window, tr("Keyboard shortcuts"), Button.Close)
        self.tree = build(
            QTreeWidget,
            columnCount=2,
            headerHidden=True,
            rootIsDecorated=False,
            accessibleName=tr("Keyboard shortcuts"),
        )
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        for id in ("go", "edit", "view", "games", "study", "study.mark", "file", "help"):
            group = QTreeWidgetItem(self.tree, [commands[id].iconText()])
            group.setFont(0, styled(self.font(), bold=True))
            for action in commands.menus[id].actions():
                name, _, list_key = action.iconText().partition("\t")
                key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                if key:
                    QTreeWidgetItem(group, [name + "    ", key.replace("Backtab", "Tab")])
                elif list_key:
                    QTreeWidgetItem(group, [name + "    ", tr("{key}, in the list", key=list_key)])
        self.tree.expandAll()
        self.arrange(self.tree)
        self.resize(460, 540)


class AboutDialog(Dialog):
    """A dialog with the program's version, licence and credits."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(commands.window, tr("About Scoresheet"), Button.Close)
        title = label(f"Scoresheet {__version__}")
        title.setStyleSheet("font-weight: bold;")
        credits = tr(
            "Free software under the GNU General Public License, version 3 or later.\n"
            "Rules of chess: python-chess. Window: Qt. Pieces: Colin M. L. Burnett.\n"
            "Opening names: Open Chess Naming, Club d'Escacs Figueres, CC BY 4.0."
        )
        self.arrange(title, label(tr("Any game, in any notation.")), label(credits, FAINT))
