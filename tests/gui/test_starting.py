"""Each is a process of its own, since a start in a used one inherits its fonts and its modules."""

import json
import subprocess
import sys

import pytest

from tests.games import ANNOTATED
from viewer.base.folders import FOLDERS
from viewer.desktop.settings import Settings, SettingsFile

START = """
import json, os, sys
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QApplication
from viewer.cli.main import main
from viewer.gui.shell.first_sight import FirstSight
from viewer.gui.shell.window import MainWindow
from viewer.gui.state import loader
loader._AT_ONCE = 20  # however busy the machine is
def end(*results):
    print(json.dumps(results), flush=True), os._exit(0)
{}
main(sys.argv[1:])
"""
PLACES = """
begin, wait, seen = MainWindow.begin, FirstSight.wait_until_seen, []
place = lambda board: [board.mapTo(board.window(), QPoint()).toTuple(), board.width(), board.board.fen()]
FirstSight.wait_until_seen = lambda board: (wait(board), seen.append(place(board)))
def begin_and_look(window, paths):
    window.resize{}
    begin(window, paths)
    QTimer.singleShot(200, lambda: end(*seen, place(window.panes.board.board)))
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
def test_the_board_is_shown_first_and_then_does_not_move(tmp_path, size, games, tabs, settings):
    SettingsFile().save(Settings(**settings))
    files = [tmp_path / f"{number}.pgn" for number in range(tabs)]
    for file in files:
        file.write_text(ANNOTATED * games)
    first, last = started(PLACES.format(size), *files)
    assert first == last


def test_no_pane_is_loaded_before_the_first_board(tmp_path):
    (tmp_path / "a.pgn").write_text(ANNOTATED)
    loaded = started("MainWindow._fill = lambda _: end(*sys.modules)", tmp_path / "a.pgn")
    assert "viewer.reading.pgn.reader" in loaded
    assert not [name for name in loaded if name.startswith(("viewer.gui.actions", "viewer.gui.moves", "numpy"))]


def test_a_start_that_fails_says_so():
    look = "QTimer.singleShot(0, lambda: end(QApplication.activeModalWidget().text()))"
    fault = f"MainWindow._fill = lambda _: ({look}, 1 / 0)"
    assert started(fault)[0].startswith("Scoresheet could not start.")
    assert "ZeroDivisionError" in (FOLDERS.user_log_path / "scoresheet.log").read_text()
