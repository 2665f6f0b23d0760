"""Searches a file for a command, with progress on the terminal."""

from __future__ import annotations

import sys
from argparse import Namespace
from array import array
from pathlib import Path
from typing import TypeVar

from viewer.base.translation import tr
from viewer.base.work import Work, finish
from viewer.cli.inputs import STANDARD_INPUT, offer_password_prompt, reading_options
from viewer.cli.messages import Reporter
from viewer.library.collection import Collection
from viewer.library.index.stored_games import games_of_stream, open_games
from viewer.library.search.filters import Filter
from viewer.library.search.tag_index import TagIndex

T = TypeVar("T")


class Search:
    """A file that is indexed for a command to filter and sort. Each game's id is its position in the file."""

    def __init__(self, name: str, arguments: Namespace, reporter: Reporter) -> None:
        self._reporter = reporter
        options = reading_options(arguments)
        is_piped = name == "-"
        self.stored = (
            games_of_stream(STANDARD_INPUT, sys.stdin.buffer, options)
            if is_piped
            else open_games(Path(name), options, name)
        )
        offer_password_prompt(self.stored.source)
        self.run_with_progress(self.stored.fill(), tr("Finding games"))
        collection = Collection(self.stored)
        collection.catch_up()
        self.contents = collection.contents
        self.tag_index = TagIndex(self.stored)

    def run_with_progress(self, work: Work[T], doing: str) -> T:
        result = finish(work, lambda share: self._reporter.progress(tr("{task}: {share:.0%}", task=doing, share=share)))
        self._reporter.clear()
        return result

    def select(self, wanted: Filter, sort: str | None = None, descending: bool = False) -> array[int]:
        """Returns the ids of the games that fit the filter, in the order asked for."""
        return self.run_with_progress(
            self.tag_index.select(self.contents, wanted, sort, descending), tr("Choosing games")
        )

    def end(self) -> int:
        """Report what is wrong with the file as a whole, and return the exit status."""
        self._reporter.guessed_encoding(self.stored.source.name, self.stored.source.code_page)
        self._reporter.problems(self.stored.problems)
        if self.stored.failure:
            raise self.stored.failure
        return self._reporter.status
