"""A piece of a source that knows where it stands, so that a problem in it gets a line and a column."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from viewer.base.messages import Message
from viewer.formats.text import Origin, Text
from viewer.game.problems import Problem

_EXCERPT = 60


class Excerpt:
    """A piece of a source, which can say on which line and column an offset in it stands.

    `start` gives the line and column of its first character; it is asked only when there is a problem.
    """

    guessed_encoding: str | None = None

    def __init__(self, source: str, text: str, start: Callable[[], tuple[int, int]] = lambda: (1, 1)) -> None:
        self.source = source
        self.text = text
        self._start = start
        self._counted = (0, 0)

    def problem(self, offset: int, text: str, message: Message, candidates: tuple[str, ...] = ()) -> Problem:
        """Return a problem at an offset, with its line, column and surrounding text."""
        first_line, first_column = self._start()
        known, lines = self._counted
        lines += self.text.count("\n", known, offset) - self.text.count("\n", offset, known)
        self._counted = (offset, lines)
        line_start = self.text.rfind("\n", 0, offset) + 1
        column = offset - line_start + (1 if lines else first_column)
        before = self.text[max(line_start, offset - _EXCERPT) : offset]
        after = self.text[offset + len(text) : offset + len(text) + _EXCERPT].partition("\n")[0]
        return Problem(
            self.source, first_line + lines, column, message, text[: 2 * _EXCERPT], candidates, before, after
        )


class MappedText(Excerpt):
    """A text put together from pieces of another, whose problems point into the original."""

    def __init__(self, original: Excerpt, pieces: list[tuple[str, int]], joint: str = " ") -> None:
        super().__init__(original.source, joint.join(text for text, _ in pieces))
        self._original = original
        self._sources = [offset for _, offset in pieces]
        self._starts = [0]
        for text, _ in pieces[:-1]:
            self._starts.append(self._starts[-1] + len(text) + len(joint))

    def problem(self, offset: int, text: str, message: Message, candidates: tuple[str, ...] = ()) -> Problem:
        """Return a problem placed where the offset lies in the original text."""
        return self._original.problem(self.original_offset(offset), text, message, candidates)

    def original_offset(self, offset: int) -> int:
        piece = bisect_right(self._starts, offset) - 1
        return self._sources[piece] + offset - self._starts[piece] if self._sources else 0

    def own_offset(self, original: int) -> int:
        """Return where an offset of the original is in this text; if left out, the end of the piece before it."""
        index = bisect_right(self._by_source, (original, len(self.text), 0)) - 1
        source, start, end = self._by_source[max(0, index)] if self._sources else (0, 0, 0)
        return min(end, start + max(0, original - source))

    @cached_property
    def _by_source(self) -> list[tuple[int, int, int]]:
        """Return each piece's original offset, start and end, in the original's order."""
        return sorted(zip(self._sources, self._starts, [*self._starts[1:], len(self.text)], strict=False))


class _DocumentExcerpt(Excerpt):
    """A document's text, whose problems point into its file: at a page, a paragraph or a line of markup."""

    def __init__(self, source: str, text: Text) -> None:
        super().__init__(source, text.string)
        self._document = text

    def problem(self, offset: int, text: str, message: Message, candidates: tuple[str, ...] = ()) -> Problem:
        """Return a problem placed by the document's own part and line."""
        problem = super().problem(offset, text, message, candidates)
        start, origin = self._document.origin_at(offset) or (0, Origin("", 1))
        origins = self._document.origins
        index = bisect_right(origins, offset, key=lambda entry: entry[0]) - 1
        while origin.page and index > 0 and origins[index - 1][1][:3] == origin[:3]:  # a scan has one for each word
            index -= 1
            start = origins[index][0]
        return replace(problem, line=origin.line, column=max(1, offset - start + 1), part=origin.part)


def excerpt_of(source: str, text: Text) -> Excerpt:
    return _DocumentExcerpt(source, text) if text.origins else Excerpt(source, text.string)


def quoted(text: str) -> str:
    """Return the text in quotation marks for a message, on one line and shortened."""
    text = " ".join(text[:200].split())
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'
