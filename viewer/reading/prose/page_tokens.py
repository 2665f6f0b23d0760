"""Makes the decoder's tokens of the moves that are printed in a text."""

from __future__ import annotations

from viewer.formats.text import RivalLetter
from viewer.reading.decoding.tokens import Token, TokenSource
from viewer.reading.prose.page import Page
from viewer.reading.prose.printed_moves import Printed
from viewer.reading.prose.runs import Run


class PageTokens:
    """The tokens of one text. With its `page`, they know what the user corrected and what a scanner read."""

    def __init__(self, text: str, page: Page | None = None) -> None:
        self.text = text
        self._page = page
        self._known: dict[int, Token] = {}  # by the offset of each move

    def of(self, run: Run) -> list[Token]:
        """Return the tokens of a run's moves."""
        return [self._known.get(move.offset) or self.of_move(move) for move in run.moves]

    def of_move(self, move: Printed) -> Token:
        """Return the token of one printed move."""
        text = self.text[move.offset : move.end]
        source = TokenSource.TYPED
        rivals: tuple[RivalLetter, ...] = ()
        if self._page and self._page.is_corrected(move.offset):
            source = TokenSource.SETTLED
        elif self._page and self._page.is_scanned:
            text, rivals = self._page.as_scanned(move.offset, move.end)
            source = TokenSource.SCANNED
        token = Token(move.pattern, text, move.dialect, move.number, move.after_dots, source, rivals=rivals)
        self._known[move.offset] = token
        return token
