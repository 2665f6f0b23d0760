"""The headings that divide a page, and where the words about a game begin and end."""

import re
from bisect import bisect_left, bisect_right

from viewer.formats.text import Block, BlockKind, Heading
from viewer.reading.prose.page import Page
from viewer.reading.prose.runs import Run

_LONGEST_FOREWORD = 2000  # letters, as are the next
_LONGEST_AFTERWORD = 4000
_SHORT_LINE = 150
_LONGEST_TITLE = 80
_LINES_ABOVE = 4
_LONGEST_NAME = 45
_is_a_score = re.compile(r"(1[-–:]0|0[-–:]1|½[-–:]½|1/2[-–:]1/2)(?:[ ][^\w\s]{1,4})?\.?").fullmatch


def _has_its_number(page: Page, run: Run) -> bool:
    """A sentence that begins "After 1. e4" only looks like the heading "Chapter 1."."""
    block = page.blocks[run.block]
    is_candidate = block.kind is BlockKind.HEADING and run.moves[0].is_sure_number and run.moves[0].pattern is not None
    return is_candidate and len(page.text[block.start : run.start].split()) == 1


class Sections:
    def __init__(self, page: Page, runs: list[Run]) -> None:
        self._page = page
        rows = {run.block for run in runs if run.is_set_off or _has_its_number(page, run)}
        self.headings = [
            each for index, each in enumerate(page.blocks) if each.kind is BlockKind.HEADING and index not in rows
        ]
        self._starts = [heading.start for heading in self.headings]
        scores = (_is_a_score(page.text, each.start, each.end) for each in page.blocks if each.start < page.body_end)
        self._scores = [(found.start(), found[1]) for found in scores if found]

    def score_between(self, start: int, end: int) -> str | None:
        """One that has a line to itself, and so ends a game whatever notes came after its last move."""
        index = bisect_left(self._scores, (start,))
        return self._scores[index][1] if index < len(self._scores) and self._scores[index][0] < end else None

    def contents(self, first_move: int) -> list[Heading]:
        """Without the lines of a printed table of contents, which come again after the first move."""
        titled = [
            (each.start, self._page.printed_span(each.start, each.end)[0], self.title_of(each))
            for each in self.headings
        ]
        later = {title.lower() for start, _, title in titled if start > first_move}
        return [
            Heading(place, title) for start, place, title in titled if start > first_move or title.lower() not in later
        ]

    def headings_between(self, start: int, end: int) -> int:
        return max(0, bisect_left(self._starts, end) - bisect_left(self._starts, start))

    def title_of(self, heading: Block) -> str:
        words = " ".join(self._page.text[heading.start : heading.end].split())
        return re.split(r"\.?--|\.—", words)[0].strip(" .,")[:_LONGEST_TITLE]

    def _size(self, start: int, end: int) -> int:
        """Without the room that diagrams took."""
        return sum(map(len, self._page.text[max(start, end - 10 * _LONGEST_FOREWORD) : end].split()))

    def foreword_start(self, run: Run, after: int) -> int:
        """At the headings just above, or else at the short lines that lead in to the run's paragraph."""
        near = self.headings[bisect_left(self._starts, after) : bisect_right(self._starts, run.start)]
        if near and self._size(near[-1].start, run.start) < _LONGEST_FOREWORD:
            first = len(near) - 1
            while (
                first
                and len(near) - first < _LINES_ABOVE
                and self._size(near[first - 1].end, near[first].start) < _SHORT_LINE
            ):
                first -= 1
            return near[first].start
        if not after and self._size(0, run.start) < _LONGEST_FOREWORD:
            return 0
        blocks, index = self._page.blocks, run.block
        while index and run.block - index < _LINES_ABOVE and blocks[index - 1].start >= after:
            is_short = blocks[index - 1].end - blocks[index - 1].start < _SHORT_LINE
            if not is_short and not (index == run.block and run.is_set_off):
                break
            index -= 1
        return max(after, blocks[index].start)

    def afterword_end(self, start: int, limit: int) -> int:
        following = bisect_left(self._starts, start)
        end = min([limit, self._page.body_end, *self._starts[following : following + 1]])
        if end - start > _LONGEST_AFTERWORD:
            end = max(start, self._page.text.rfind("\n\n", start, start + _LONGEST_AFTERWORD))
        return end

    def name(self, foreword_start: int, start: int) -> tuple[str, bool]:
        """From the headings of the foreword, or else the section's; and whether they are the game's own."""
        last = bisect_right(self._starts, start)
        own = self.headings[bisect_left(self._starts, foreword_start) : last][-2:]
        titles = list(dict.fromkeys(map(self.title_of, own or self.headings[max(0, last - 1) : last])))
        return titles[-1] if len(". ".join(titles)) > _LONGEST_NAME else ". ".join(titles), bool(own)
