"""A Scid database in the real window, beside Scid and beside the same games in PGN. Needs a display and tkscid.

python -m tests.benchmarks.databases GAMES.pgn
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from tests.benchmarks import positions, scale
from tests.benchmarks.timing import interleaved, peer, private_folders, row

WRITE = """
set base [sc_base create SCID4 [lindex $argv 0]]
sc_base import $base [lindex $argv 1]
sc_base close $base
exit
"""
LIST = """
set began [clock milliseconds]
set base [sc_base open SCID4 [lindex $argv 0]]
sc_base gameslist $base 0 40 dbfilter N+
puts "[sc_base numGames $base] [expr [clock milliseconds] - $began]"
exit
"""
LIST_IN_WINDOW = """
lassign $argv benchmarkDatabase benchmarkProgram
set argv {}
set argc 0
after 3000 {
    set began [clock milliseconds]
    ::file::Open $benchmarkDatabase
    update
    puts "[sc_base numGames [sc_base current]] [expr [clock milliseconds] - $began]"
    exit
}
source $benchmarkProgram
"""
RUNS = 5
SEARCHES = ("player", "result", "event", "year", "sort")


def scid(script, folder, *arguments):
    (file := Path(folder, "script.tcl")).write_text(script)
    return subprocess.check_output([peer("tkscid"), file, *arguments], env=os.environ | {"HOME": folder}).split()


def seconds_of_scid(games, script, folder, *arguments):
    found, milliseconds = map(int, scid(script, folder, *arguments))
    assert found == games
    return milliseconds / 1000


def by_position(path):
    return json.loads(subprocess.check_output([sys.executable, "-m", positions.__name__, "--window", path]))


def main(pgn):
    with private_folders() as folder:
        stem = f"{folder}/games"
        scid(WRITE, folder, stem, pgn)
        database, text = (scale.ours(path, with_searches=True) for path in (f"{stem}.si4", pgn))
        games = text["games"]
        assert database["games"] == games
        timers = [
            lambda: scale.ours(f"{stem}.si4", with_searches=False)["list"],
            lambda: seconds_of_scid(games, LIST_IN_WINDOW, folder, f"{stem}.si4", peer("scid")),
            lambda: seconds_of_scid(games, LIST, folder, stem),
        ]
        ours, in_window, without_window = interleaved(timers, RUNS)
        row(f"the list of {games:,} games ({database['MB']} MB)", ours, "Scid's window", in_window)
        row("the same", ours, "Scid without a window", without_window)
        for search in SEARCHES:
            row(f"first search: {search}", database[search], "the same games in PGN", text[search])
        database, text = by_position(f"{stem}.si4"), by_position(pgn)
        row("opening, and the Explorer's first answer", database["first"], "the same games in PGN", text["first"])
        for work, key in (("the Explorer after a step", "steps"), ("listing a position's games", "lists")):
            row(work, statistics.median(database[key]), "the same games in PGN", statistics.median(text[key]))


if __name__ == "__main__":
    main(*sys.argv[1:])
