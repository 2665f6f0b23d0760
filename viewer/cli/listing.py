"""`scoresheet list`"""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from viewer.cli.inputs import STANDARD_INPUT, reading_options, wanted_games
from viewer.cli.messages import Reporter
from viewer.game.problems import printable
from viewer.game.record import known_part
from viewer.library.index.stored_games import games_of_stream, open_games
from viewer.library.search.catalogue import Catalogue

T = TypeVar("T")
_SHOWN = ("White", "Black", "Result", "Date", "Event")
_TAGS = {name.lower(): name for name in (*_SHOWN, "Site", "Round", "WhiteElo", "BlackElo", "ECO")}
_ROWS_READ_ONE_BY_ONE = 20_000  # past this, reading whole columns is quicker


def _finish(work: Generator[float, None, T], reporter: Reporter, doing: str) -> T:
    try:
        while True:
            reporter.progress(f"{doing}: {next(work):.0%}")
    except StopIteration as stop:
        reporter.clear()
        result: T = stop.value
        return result


def run(arguments: Namespace) -> int:
    reporter, wanted, options = Reporter(), wanted_games(arguments), reading_options(arguments)
    if arguments.file == "-":
        library = games_of_stream(STANDARD_INPUT, sys.stdin.buffer, options)
    else:
        library = open_games(Path(arguments.file), options, arguments.file)
    with closing(library):
        _finish(library.fill(), reporter, "Finding games")
        catalogue = Catalogue(library)
        numbers = _finish(
            catalogue.select(wanted, _TAGS.get(arguments.sort), arguments.reverse), reporter, "Choosing games"
        )
        columns = (
            _finish(catalogue.columns(_SHOWN), reporter, "Reading tags")
            if len(numbers) > _ROWS_READ_ONE_BY_ONE
            else None
        )
        texts = [
            (column.codes, [_cell(column.name, value) for value in column.values.texts]) for column in columns or ()
        ]
        for number in numbers:
            cells = [values[codes[number]] for codes, values in texts] or [
                _cell(name, library.tags(number).get(name, "")) for name in _SHOWN
            ]
            sys.stdout.write(f"{number + 1}\t" + "\t".join(cells) + "\n")
        reporter.problems(library.problems)
    return reporter.status


def _cell(name: str, value: str) -> str:
    return printable(value) if known_part(value) else "*" if name == "Result" else "?"
