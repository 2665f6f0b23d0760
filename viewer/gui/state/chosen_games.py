"""The games that an export or a printout is about."""

from collections.abc import Iterator
from typing import Literal

from viewer.game.record import Game
from viewer.gui.state.document import Document
from viewer.writing.notes import with_translated_notes
from viewer.writing.style import Style

Scope = Literal["one", "selected", "list", "book"]


class ChosenGames:
    """The games to be exported or printed, which are read one by one as they are iterated, in any thread."""

    def __init__(self, document: Document, scope: Scope, style: Style) -> None:
        self._ids = document.listing.ids if scope == "list" else document.chosen_ids
        is_one = scope not in ("list", "selected")
        self._games = iter([document.game]) if is_one else map(document.collection.contents.game, self._ids)
        self._style = style
        self.share_done = 0.0

    def __iter__(self) -> Iterator[Game]:
        for done, game in enumerate(self._games):
            self.share_done = done / max(1, len(self._ids))
            yield with_translated_notes(game, self._style)
