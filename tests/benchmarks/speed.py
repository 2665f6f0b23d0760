"""Start-up and one step, beside a bare window. Needs a display.

python -m tests.benchmarks.speed
"""

import statistics
import sys
import time
from pathlib import Path

from tests.benchmarks.timing import SCORESHEET, medians, private_folders, row
from tests.games import ANNOTATED, random_game

ON_FIRST_PAINT = """
import glob, os
def end():
    print(flush=True)
    for left in glob.glob(os.environ["XDG_RUNTIME_DIR"] + "/scoresheet-*"):  # as a window that closes does
        os.remove(left)
    os._exit(0)
def watch(kind):
    from PySide6.QtCore import QTimer
    paint = kind.paintEvent
    def painted(self, event):
        paint(self, event)
        if ready(self):
            QTimer.singleShot(0, end)
    kind.paintEvent = painted
"""
BARE_WINDOW = """
import chess, chess.svg
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QApplication
class Board(QSvgWidget): pass
ready = lambda _: True
watch(Board)
application, board = QApplication([]), Board()
board.load(chess.svg.board(chess.Board()).encode())
board.resize(800, 800)
board.show()
application.exec()
"""
# It presses the key from the first paint on, until the game has moved, and ends once that is painted too.
OUR_WINDOW = """
import sys
from importlib.machinery import SourceFileLoader
from viewer.cli.main import main
load = SourceFileLoader.exec_module
def load_and_watch(loader, module):  # so that everything is imported in the order of a real start
    load(loader, module)
    if module.__name__ == "viewer.gui.board.view":
        watch(module.BoardView)
SourceFileLoader.exec_module = load_and_watch
def press(window):
    from PySide6.QtCore import QEvent, Qt, QTimer
    from PySide6.QtGui import QKeyEvent
    from PySide6.QtWidgets import QApplication
    if not window.isActiveWindow():  # Xvfb has no window manager that would see to it
        window.activateWindow()
    if not window.workspace.document.node.parent:
        key = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Right, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(window.focusWidget() or window, key)
        QTimer.singleShot(1, lambda: press(window))
def ready(board):
    from PySide6.QtCore import QTimer
    QTimer.singleShot(0, lambda: press(board.window()))
    return board.last_move is not None
main(sys.argv[1:])
"""


def first_paint(script, path):
    return [sys.executable, "-c", ON_FIRST_PAINT + script, path]


def steps(folder):
    """Milliseconds from the key to the repainted window, for each step through a 300-ply annotated game."""
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from viewer import write_game
    from viewer.game.record import Node, line_from
    from viewer.gui.shell.application import SingleInstance, start

    game = next(game for seed in range(2, 99, 3) if len((game := random_game(seed, 300)).moves()) == 300)
    board = game.board()
    for ply, node in enumerate(list(line_from(game.root))):
        node.comments = ("[%clk 0:05:00] [%cal Ge2e4] " + "A remark that is long enough to wrap. " * (ply % 3),)
        if ply % 5 == 0:
            Node(node.parent, next(iter(board.legal_moves)))
        board.push(node.move)
    (folder / "long.pgn").write_text(write_game(game))
    application, window = start(SingleInstance([str(folder / "long.pgn")]))
    QTest.qWaitForWindowExposed(window)
    window.activateWindow()
    QTest.qWait(500)
    times = []
    for _ in range(300):
        began = time.perf_counter()
        QTest.keyClick(window.panes.moves, Qt.Key.Key_Right)
        application.processEvents()
        times.append(1000 * (time.perf_counter() - began))
    assert not window.workspace.document.node.children
    return sorted(times)


def main():
    with private_folders() as name:
        folder = Path(name)
        (folder / "one.pgn").write_text(ANNOTATED)
        starts = (first_paint(script, folder / "one.pgn") for script in (OUR_WINDOW, BARE_WINDOW))
        ours, bare = medians(*starts, runs=21, until_output=True)
        row("start to the first key that works", ours, "a bare window with one board", bare)
        ours, bare = medians([*SCORESHEET, "explain", "e4"], [sys.executable, "-c", "import chess"], runs=21)
        row("explain e4", ours, "import chess", bare)
        times = steps(folder)
        print(
            f"a step: median {statistics.median(times):.1f} ms, "
            f"99th percentile {times[296]:.1f} ms, slowest {times[-1]:.1f} ms"
        )


if __name__ == "__main__":
    main()
