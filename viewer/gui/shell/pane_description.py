"""What the window must know about a pane to build it, place it and offer it in the View menu."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from viewer.gui.actions.collecting import GameListActions
from viewer.gui.actions.commands import Commands
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.state.workspace import Workspace


class Area(Enum):
    """A part of the window that holds panes, in the order of their descriptions."""

    ACROSS = auto()  # side by side, to the left of the moves
    MOVES = auto()  # one below the other, in the column of the move table
    TABS = auto()  # as tabs below that column
    INSTEAD_OF_MOVES = auto()  # in the place of that column and its tabs
    BOTTOM = auto()  # across the foot of the window


class PaneContext(NamedTuple):
    """The objects that a pane may use. A pane never uses another pane."""

    workspace: Workspace
    commands: Commands
    analysis: LiveAnalysis
    list_actions: GameListActions


class PaneDescription(NamedTuple):
    """One pane of the window: how it is built, where it stands, and how the user calls it up."""

    name: str  # its attribute of `Panes`; its command is "view." and this name
    area: Area
    build: Callable[[PaneContext], QWidget]
    is_deferred: bool = False  # it is built only when it is first shown, and stands in a `Deferred`
    starts_hidden: bool = False
    is_tall: bool = False  # as a tab it gets half of the height, and among the moves all that is left
    is_compact: bool = False  # it never gets more height than it asks for
    title: str = ""  # of its tab, marked with `tr_noop`
    menu_text: str = ""  # of its entry in the View menu, marked with `tr_noop`; without one it has no entry
    key: str = ""  # of that entry
