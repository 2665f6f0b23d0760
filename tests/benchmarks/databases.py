"""A Scid database in the real window, beside Scid and beside the same games in PGN. Needs a display and tkscid.

python -m tests.benchmarks.databases GAMES.pgn
"""

import json
import statistics
import subprocess
import sys
from pathlib import Path

from tests.benchmarks import positions, scale
from tests.benchmarks.timing import peer, private_folders, row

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
SEARCHES = ("player", "result", "event", "year", "sort")


def scid(script, folder, *arguments):
    (file := Path(folder, "script.tcl")).write_text(script)
    return subprocess.check_output([peer("tkscid"), file, *arguments]).split()


def by_position(path):
    return json.loads(subprocess.check_output([sys.executable, "-m", positions.__name__, "--window", path]))


def main(pgn):
    with private_folders() as folder:
        stem = f"{folder}/games"
        scid(WRITE, folder, stem, pgn)
        games, milliseconds = map(int, scid(LIST, folder, stem))
        database, text = (scale.ours(path, with_searches=True) for path in (f"{stem}.si4", pgn))
        assert database["games"] == text["games"] == games
        row(f"the list of {games:,} games ({database['MB']} MB)", database["list"], "Scid", milliseconds / 1000)
        for search in SEARCHES:
            row(f"first search: {search}", database[search], "the same games in PGN", text[search])
        database, text = by_position(f"{stem}.si4"), by_position(pgn)
        row("opening, and the Explorer's first answer", database["first"], "the same games in PGN", text["first"])
        for work, key in (("the Explorer after a step", "steps"), ("listing a position's games", "lists")):
            row(work, statistics.median(database[key]), "the same games in PGN", statistics.median(text[key]))


if __name__ == "__main__":
    main(*sys.argv[1:])
