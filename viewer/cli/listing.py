"""`scoresheet list`"""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path
from typing import TypeVar

from viewer.cli.inputs import STANDARD_INPUT, reading_options, wanted_games
from viewer.cli.messages import Reporter
from viewer.game.problems import printable
from viewer.game.record import known_part
from viewer.library.collection import Collection
from viewer.library.index.stored_games import games_of_stream, open_games
from viewer.library.search.catalogue import Catalogue
from viewer.work import Work, finish

T = TypeVar("T")
_SHOWN = ("White", "Black", "Result", "Date", "Event")
_TAGS = {name.lower(): name for name in (*_SHOWN, "Site", "Round", "WhiteElo", "BlackElo", "ECO")}
_ROWS_READ_ONE_BY_ONE = 20_000  # past this, reading whole columns is quicker


def run(arguments: Namespace) -> int:
    reporter, wanted, options = Reporter(), wanted_games(arguments), reading_options(arguments)

    def carry_out(work: Work[T], doing: str) -> T:
        result = finish(work, lambda share: reporter.progress(f"{doing}: {share:.0%}"))
        reporter.clear()
        return result

    if arguments.file == "-":
        stored = games_of_stream(STANDARD_INPUT, sys.stdin.buffer, options)
    else:
        stored = open_games(Path(arguments.file), options, arguments.file)
    carry_out(stored.fill(), "Finding games")
    collection, catalogue = Collection(stored), Catalogue(stored)
    collection.catch_up()  # so each id is the game's position
    search = catalogue.select(collection.contents, wanted, _TAGS.get(arguments.sort), arguments.reverse)
    ids = carry_out(search, "Choosing games")
    columns = carry_out(catalogue.columns(_SHOWN), "Reading tags") if len(ids) > _ROWS_READ_ONE_BY_ONE else []
    texts = [(column.codes, [_cell(column.name, value) for value in column.values.texts]) for column in columns]
    for id in ids:
        cells = [values[codes[id]] for codes, values in texts] or [
            _cell(name, stored.tags(id).get(name, "")) for name in _SHOWN
        ]
        sys.stdout.write(f"{id + 1}\t" + "\t".join(cells) + "\n")
    reporter.problems(stored.problems)
    if stored.failure:
        raise stored.failure
    return reporter.status


def _cell(name: str, value: str) -> str:
    return printable(value) if known_part(value) else "*" if name == "Result" else "?"
