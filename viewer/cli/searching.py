"""A file as a collection to be searched, with progress on the terminal."""

from __future__ import annotations

import sys
from argparse import Namespace
from array import array
from pathlib import Path
from typing import TypeVar

from viewer.base.work import Work, finish
from viewer.cli.inputs import STANDARD_INPUT, reading_options
from viewer.cli.messages import Reporter
from viewer.library.collection import Collection
from viewer.library.index.stored_games import games_of_stream, open_games
from viewer.library.search.filters import Filter
from viewer.library.search.tag_index import TagIndex

T = TypeVar("T")


class Search:
    """Each game's id is its position in the file."""

    def __init__(self, name: str, arguments: Namespace, reporter: Reporter) -> None:
        self._reporter, options = reporter, reading_options(arguments)
        is_piped = name == "-"
        self.stored = (
            games_of_stream(STANDARD_INPUT, sys.stdin.buffer, options)
            if is_piped
            else open_games(Path(name), options, name)
        )
        self.carry_out(self.stored.fill(), "Finding games")
        collection = Collection(self.stored)
        collection.catch_up()
        self.contents, self.catalogue = collection.contents, TagIndex(self.stored)

    def carry_out(self, work: Work[T], doing: str) -> T:
        result = finish(work, lambda share: self._reporter.progress(f"{doing}: {share:.0%}"))
        self._reporter.clear()
        return result

    def select(self, wanted: Filter, sort: str | None = None, descending: bool = False) -> array[int]:
        return self.carry_out(self.catalogue.select(self.contents, wanted, sort, descending), "Choosing games")

    def end(self) -> int:
        """Report what is wrong with the file as a whole, and return the exit status."""
        self._reporter.guessed_encoding(self.stored.source.name, self.stored.source.code_page)
        self._reporter.problems(self.stored.problems)
        if self.stored.failure:
            raise self.stored.failure
        return self._reporter.status
