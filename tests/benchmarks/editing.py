"""Edits in a small and in a huge game, and opening few and many tabs, in the real window. Needs a display.

python -m tests.benchmarks.editing SMALL_REPERTOIRE.pgn HUGE_REPERTOIRE.pgn
"""

import random
import statistics
import sys
import time
from pathlib import Path

from PySide6.QtTest import QTest

from tests.benchmarks.timing import interleaved, private_folders
from tests.games import ANNOTATED
from viewer.game import edits
from viewer.game.record import walk
from viewer.gui.shell.application import SingleInstance, start

ROUNDS = 100


def main(paths):
    with private_folders() as folder:
        application, window = start(SingleInstance([]))
        workspace = window.workspace
        QTest.qWaitForWindowExposed(window)

        def timed(act):
            began = time.perf_counter()
            act()
            for _ in range(2):  # the second turn paints what the first laid out
                application.processEvents()
            return 1000 * (time.perf_counter() - began)

        def edit_times(path):
            document, pick, times = workspace.open_path(Path(path)), random.Random(1), {}
            while document.loader.busy:
                QTest.qWait(20)
            nodes = [node for node in walk(document.game.root) if node.children and node.parent]
            for node in pick.sample(nodes, ROUNDS):
                move = next(iter(document.cursor.at(node).board.legal_moves))
                acts = {
                    "far jump": lambda node=node: document.go_to(node),
                    "comment": lambda: document.edit("Comment", document.here(), edits.set_comment("A new plan.")),
                    "new move": lambda move=move: document.edit("Move", document.here(), edits.add_move(move)),
                    "undo": window.commands["edit.undo"].trigger,
                    "step": window.commands["go.forward"].trigger,
                }
                for name, act in acts.items():
                    times.setdefault(name, []).append(timed(act))
            workspace.close(document)
            return times

        def tab_time(count):
            files = [Path(folder, f"game {number}.pgn") for number in range(count)]
            for file in files:
                file.write_text(ANNOTATED)
            together = timed(lambda: workspace.open_paths(files))
            close_all()
            one_by_one = sum(timed(lambda file=file: workspace.open_path(file)) for file in files)
            close_all()
            return together, one_by_one

        def close_all():
            for document in reversed(workspace.documents[1:]):
                workspace.close(document)
            QTest.qWait(50)

        workspace.new_game()  # so that the welcome page is not part of any time
        rounds = [[edit_times(path) for path in paths] for _ in range(2)]
        for name in rounds[0][0]:
            small, huge = (statistics.median(t for each in rounds for t in each[size][name]) for size in (0, 1))
            print(f"{name:12}{small:8.1f} ms {huge:8.1f} ms   {huge / small:.2f} times as long")
        for way, name in enumerate(("together", "one by one")):
            few, many = interleaved([lambda count=count, way=way: tab_time(count)[way] for count in (10, 100)], 3)
            print(f"10 and 100 tabs, {name:12}{few:8.0f} ms {many:8.0f} ms   {many / few:.1f} times as long")


if __name__ == "__main__":
    main(sys.argv[1:])
