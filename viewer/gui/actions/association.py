"""The tick box that makes PGN files open with Scoresheet."""

from __future__ import annotations

from PySide6.QtWidgets import QMenu

from viewer.base.translation import tr
from viewer.gui.actions.commands import Commands


def add_association_box(commands: Commands, menu: QMenu) -> None:
    """Add the tick box to a menu. The system is asked for its state only when it is about to be seen."""

    def show_state() -> None:
        """Tick the box if Scoresheet is registered."""
        from viewer.desktop.association import is_registered  # spares the start its imports

        action.setChecked(is_registered())

    def toggle() -> None:
        """Register Scoresheet, or undo that if it is registered, and report the outcome."""
        from viewer.desktop.association import AssociationError, is_registered, register, unregister

        try:
            outcome = unregister() if is_registered() else register()
        except AssociationError as error:
            outcome = str(error)
        commands.workspace.notify(outcome)
        show_state()

    action = commands.add("file.associate", menu, tr("Open PGN Files &with Scoresheet"), toggle, always=True)
    action.setCheckable(True)
    commands.define("file.show_association", show_state)
    menu.aboutToShow.connect(show_state)
