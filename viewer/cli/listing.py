"""Runs `scoresheet list`, which prints one line a game."""

from __future__ import annotations

import sys
from argparse import Namespace

from viewer.base.translation import tr
from viewer.cli.inputs import wanted_games
from viewer.cli.messages import Reporter
from viewer.cli.searching import Search
from viewer.game.dates import shown_tag, standard_date
from viewer.game.problems import printable
from viewer.game.record import known_part

_SHOWN = ("White", "Black", "Result", "Date", "Event")
_TAGS = {name.lower(): name for name in (*_SHOWN, "Site", "Round", "WhiteElo", "BlackElo", "ECO")}
_ROWS_READ_ONE_BY_ONE = 20_000  # past this, reading whole columns is quicker


def run(arguments: Namespace) -> int:
    """Print the wanted games' tags, and return the exit status."""
    wanted = wanted_games(arguments)
    search = Search(arguments.file, arguments, Reporter())
    stored = search.stored
    ids = search.select(wanted, _TAGS.get(arguments.sort), arguments.reverse)
    is_long = len(ids) > _ROWS_READ_ONE_BY_ONE or stored.source.database is not None
    columns = search.run_with_progress(search.tag_index.columns(_SHOWN), tr("Reading tags")) if is_long else []
    texts = [(column.codes, [_cell(column.name, value) for value in column.values.texts]) for column in columns]
    for id in ids:
        cells = [values[codes[id]] for codes, values in texts] or [
            _cell(name, shown_tag(stored.tags(id), name)) for name in _SHOWN
        ]
        sys.stdout.write(f"{id + 1}\t" + "\t".join(cells) + "\n")
    return search.end()


def _cell(name: str, value: str) -> str:
    """Returns a tag's value as the list prints it, with ? or * for an unknown one."""
    if name == "Date":
        value = standard_date(value)
    if known_part(value):
        return printable(value)
    return "*" if name == "Result" else "?"
