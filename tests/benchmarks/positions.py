"""The position search in the real window, beside Scid. Needs a display and tkscid.

python -m tests.benchmarks.positions GAMES.pgn ...
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.timing import peer, private_folders

SCID = """
set began [clock milliseconds]
set base [sc_base open PGN [lindex $argv 0]]
puts [expr [clock milliseconds] - $began]
sc_game load 2
foreach ply {1 6 12 24 40} {
    sc_move start
    sc_move forward $ply
    set began [clock milliseconds]
    sc_search board RESET Exact false false
    puts [expr [clock milliseconds] - $began]
}
exit
"""


def in_window(path):
    from PySide6.QtCore import QEventLoop, QTimer

    from viewer.gui.shell.application import SingleInstance, start

    _application, window = start(SingleInstance([]))
    workspace, panes = window.workspace, window.panes

    def timed(action, done):
        began, loop, timer = time.perf_counter(), QEventLoop(), QTimer(interval=2)
        timer.timeout.connect(lambda: done() and loop.quit())
        action()
        timer.start()
        loop.exec()
        return time.perf_counter() - began

    def open_and_explore():
        workspace.open_path(Path(path))
        window.commands["view.explorer"].trigger()

    def is_answered():
        return not panes.explorer.pane.busy

    figures = {"first": timed(open_and_explore, is_answered), "steps": [], "lists": []}
    document = workspace.document
    for game in range(1, 7):
        timed(lambda game=game: document.loader.show_game(game), lambda: not document.loader.busy and is_answered())
        while document.node.children:
            figures["steps"].append(timed(document.forward, is_answered))
    timed(lambda: document.loader.show_game(1), lambda: not document.loader.busy)
    window.commands["view.current_move"].trigger()
    for plies in (1, 5, 6, 12, 16):
        for _ in range(plies):
            document.forward()
        figures["lists"].append(
            timed(window.commands["games.with_position"].trigger, lambda: not document.listing.busy)
        )
    print(json.dumps(figures | {"MB": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10}), flush=True)
    os._exit(0)


def spread(times):
    slow = sorted(times)[len(times) * 99 // 100]
    return f"{statistics.median(times):.3f} s at the median, {slow:.3f} s at the 99th percentile"


def main(paths):
    for path in paths:
        with private_folders() as folder:
            (script := Path(folder, "search.tcl")).write_text(SCID)
            opening, *searches = (
                int(each) / 1000 for each in subprocess.check_output([peer("tkscid"), script, path]).split()
            )
            first, again = (
                json.loads(subprocess.check_output([sys.executable, "-m", __spec__.name, "--window", path]))
                for _ in range(2)
            )
            on_disk = sum(file.stat().st_size for file in Path(folder).rglob("*.positions"))
        print(f"{path}, {Path(path).stat().st_size >> 20} MB: Scid opens it in {opening:.1f} s")
        print(f"  its searches take {spread(searches)}")
        print(f"  opening it and a first answer: {first['first']:.1f} s; from the cache {again['first']:.1f} s")
        print(f"  the Explorer after a step: {spread(first['steps'])}; listing the games: {spread(first['lists'])}")
        print(f"  the whole process: {first['MB']} MB; the index on disk: {on_disk >> 20} MB")


if __name__ == "__main__":
    in_window(sys.argv[2]) if sys.argv[1] == "--window" else main(sys.argv[1:])
