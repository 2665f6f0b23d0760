"""Large files in the real window, beside Scid. Needs a display and tkscid.

python -m tests.benchmarks.scale 100000_GAMES.pgn 1000000_GAMES.pgn
"""

import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

from tests.benchmarks.timing import peer, private_folders

SCID = """
set began [clock milliseconds]
set base [sc_base open PGN [lindex $argv 0]]
puts "[sc_base numGames $base] [expr [clock milliseconds] - $began]"
exit
"""


def in_window(path, with_searches):
    """Runs in a process of its own, so that its memory is its own."""
    from PySide6.QtCore import QEventLoop, QTimer

    from viewer.gui.shell.application import SingleInstance, start
    from viewer.library.search.filters import Filter

    _application, window = start(SingleInstance([]))
    workspace, gaps, last = window.workspace, [0.0], time.perf_counter()

    def until(done):
        nonlocal last
        loop, timer = QEventLoop(), QTimer(interval=5)

        def tick():
            nonlocal last
            gaps.append(time.perf_counter() - last)
            last = time.perf_counter()
            if done():
                loop.quit()

        timer.timeout.connect(tick)
        timer.start()
        loop.exec()
        return time.perf_counter() - began

    began = time.perf_counter()
    until(lambda: time.perf_counter() > began + 0.5)
    empty, gaps[:] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, []
    began = last = time.perf_counter()
    document = workspace.open_path(Path(path))
    figures = {"first game": until(lambda: workspace.has_game)}
    gaps[:] = []  # laying out and painting the first game is the same work for any file, and is reported above
    figures["list"] = until(lambda: not document.loader.filling)
    figures |= {
        "games": len(document.collection),
        "MB": (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - empty) >> 10,
    }
    player = document.collection.contents.tags(0).get("White", "")
    searches = {
        "player": (Filter(player=player), None),
        "result": (Filter(result="1-0"), None),
        "event": (Filter(event="1"), None),
        "year": (Filter(year="1960"), None),
        "sort": (Filter(), "WhiteElo"),
    }
    for name, (wanted, sort) in searches.items() if with_searches else ():
        for again in ("", " again"):
            began = time.perf_counter()
            document.listing.ask(wanted, sort, descending=False)
            figures[name + again] = until(lambda: not document.listing.busy)
    print(json.dumps(figures | {"longest freeze": max(gaps)}), flush=True)
    os._exit(0)


def ours(path, with_searches):
    return json.loads(
        subprocess.check_output([sys.executable, "-m", __spec__.name, "--window", path, "yes" * with_searches])
    )


def scid(path, folder):
    (script := Path(folder, "open.tcl")).write_text(SCID)
    process = subprocess.Popen([peer("tkscid"), script, path], stdout=subprocess.PIPE, text=True)
    games, milliseconds = map(int, process.stdout.read().split())
    return games, milliseconds / 1000, os.wait4(process.pid, 0)[2].ru_maxrss >> 10


def main(paths):
    for path in paths:
        with private_folders() as folder:
            games, seconds, megabytes = scid(path, folder)  # first, so that both find the file in the system's cache
            first, second = ours(path, with_searches=True), ours(path, with_searches=False)
        assert first["games"] == second["games"] == games
        print(
            f"{games:,} games: Scid {seconds:.1f} s and {megabytes} MB; "
            f"ours {first['list']:.2f} s and {first['MB']} MB above the empty window"
        )
        print(f"  {seconds / first['list']:.1f} times sooner; second opening {second['list']:.2f} s")
        print(
            "  "
            + ", ".join(f"{name} {value:.2f} s" for name, value in first.items() if name not in ("games", "MB", "list"))
        )


if __name__ == "__main__":
    in_window(*sys.argv[2:]) if sys.argv[1] == "--window" else main(sys.argv[1:])
