"""A pane is added by its description alone, and gets what it needs from the workspace."""

import ast
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLabel

import viewer.gui
from viewer.gui.shell.pane_description import Area, PaneDescription
from viewer.gui.shell.pane_list import PANES


class PlyCounter(QLabel):
    """All that the module of a new pane has to hold."""

    def __init__(self, context):
        super().__init__()
        self._workspace = context.workspace
        self._workspace.node_changed.connect(self._count)
        self._count()

    def _count(self):
        self.setText(f"{self._workspace.document.node.depth} plies")


@pytest.fixture
def panes():
    former = list(PANES)
    yield PANES
    PANES[:] = former


@pytest.mark.parametrize("area", list(Area))
def test_a_new_pane_is_one_class_and_one_line(user, panes, area):
    is_hidden = area is not Area.TABS
    line = PaneDescription(
        "plies",
        area,
        PlyCounter,
        is_deferred=True,
        starts_hidden=is_hidden,
        title="Plies",
        menu_text="Plies",
        key="Ctrl+9",
    )
    panes.insert(0 if area is Area.MOVES else -2, line)
    user.restart()
    user.open()
    assert not user.window.findChildren(PlyCounter)
    user.press("Ctrl+9", "Right", "Right")
    counter = user.panes.plies.pane
    assert (counter.isVisible(), counter.width() > 0, counter.text()) == (True, True, "2 plies")
    user.press("Ctrl+4")  # the keys of the other tabs do not go by position
    assert user.panes.explorer.isVisible()
    user.window.commands["view.plies"].trigger()
    assert counter.isVisible() == (area is Area.TABS)


def test_only_the_state_reaches_into_a_document():
    folder = Path(viewer.gui.__file__).parent
    reaching = [
        f"{path.name}: {ast.unparse(node)}"
        for path in folder.glob("*/*.py")
        if path.parent.name != "state"
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("collection", "loader", "listing")
        if not ast.unparse(node).endswith("workspace.listing")
    ]
    assert reaching == []
