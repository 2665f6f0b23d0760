"""Opens what the command line names."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from viewer.cli.messages import UsageError
from viewer.formats.containers import open_file
from viewer.library.search.filters import Filter
from viewer.reading.options import Options
from viewer.reading.source import Source

STANDARD_INPUT = "<stdin>"


def reading_options(arguments: Namespace) -> Options:
    return Options(arguments.notation, arguments.from_language, arguments.encoding)


@contextmanager
def opened(name: str, arguments: Namespace) -> Iterator[Source]:
    if name == "-":
        yield Source(STANDARD_INPUT, sys.stdin.buffer, reading_options(arguments))
    else:
        with open_file(Path(name)) as stream:
            yield Source(name, stream, reading_options(arguments))


def wanted_games(arguments: Namespace) -> Filter:
    if arguments.result in ("won", "lost") and not arguments.player:
        raise UsageError(f"--result {arguments.result} needs --player.")
    return Filter(arguments.player, arguments.event, arguments.year or "", arguments.result)
