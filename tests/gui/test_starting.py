"""Each test is a process of its own, since a start in a used one inherits its fonts and its modules."""

import json
import subprocess
import sys

import pytest

from tests.games import ANNOTATED
from viewer.base.folders import FOLDERS
from viewer.desktop.settings import Settings, SettingsFile

START = """
import json, os, sys
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from viewer.cli.main import main
from viewer.gui.board.view import BoardView
from viewer.gui.shell.window import MainWindow
from viewer.gui.state import loader
loader._AT_ONCE = 20  # however busy the machine is
def end(*results):
    print(json.dumps(results), flush=True), os._exit(0)
{}
main(sys.argv[1:])
"""
FIRST_BOARD = """
begin, paint, seen = MainWindow.begin, BoardView.paintEvent, []
place = lambda board: [board.mapTo(board.window(), QPoint()).toTuple(), board.width(), board.board.fen()]
BoardView.paintEvent = lambda board, event: (paint(board, event), seen.append(place(board)))[0]
def step(window):
    last = place(window.panes.board.board)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Right)
    end(seen[0], last, window.workspace.document.node.depth)
def begin_and_look(window, paths):
    window.resize{}
    begin(window, paths)
    QTest.qWaitForWindowActive(window)
    QTimer.singleShot(200, lambda: step(window))
MainWindow.begin = begin_and_look
"""


def started(script, *files):
    done = subprocess.run([sys.executable, "-c", START.format(script), *files], capture_output=True, timeout=90)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("size", "games", "tabs", "settings"),
    [
        ((1280, 800), 1, 1, {}),
        ((1280, 800), 3, 2, {"text_size": 150}),
        ((1900, 1060), 3, 1, {"second_notation": "long"}),
        ((800, 600), 3, 2, {}),
        ((700, 600), 3, 1, {}),
    ],
)
def test_the_first_board_does_not_move_and_takes_keys(tmp_path, size, games, tabs, settings):
    SettingsFile().save(Settings(**settings))
    files = [tmp_path / f"{number}.pgn" for number in range(tabs)]
    for file in files:
        file.write_text(ANNOTATED * games)
    first, last, plies = started(FIRST_BOARD.format(size), *files)
    assert (first, plies) == (last, 1)


@pytest.mark.parametrize("method", ["_arrange", "begin"])
def test_a_start_that_fails_says_so(method):
    look = "QTimer.singleShot(0, lambda: end(QApplication.activeModalWidget().text()))"
    fault = f"MainWindow.{method} = lambda *_: ({look}, 1 / 0)"
    assert started(fault)[0].startswith("Scoresheet could not start.")
    assert "ZeroDivisionError" in (FOLDERS.user_log_path / "scoresheet.log").read_text()
