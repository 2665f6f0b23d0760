"""The headings that divide a page, and where the words about a game begin and end."""

import re
from bisect import bisect_left, bisect_right

from viewer.formats.text import Block, BlockKind, Heading
from viewer.reading.moves.headings import is_label
from viewer.reading.prose.endings import lone_result
from viewer.reading.prose.page import Page
from viewer.reading.prose.runs import Run

_LONGEST_FOREWORD = 2000  # letters, as are the next
_LONGEST_AFTERWORD = 4000
_SHORT_LINE = 150
_LONGEST_TITLE = 80
_LINES_ABOVE = 4
_LONGEST_NAME = 45


def _has_its_number(page: Page, run: Run) -> bool:
    """Return whether the number in a heading is a move's: "After 1. e4" only looks like "Chapter 1."."""
    block = page.blocks[run.block]
    is_candidate = block.kind is BlockKind.HEADING and run.moves[0].is_sure_number and run.moves[0].pattern is not None
    return is_candidate and len(page.text[block.start : run.start].split()) == 1


class Sections:
    """The headings of a page and the lines that state a result, which together part one game from the next."""

    def __init__(self, page: Page, runs: list[Run]) -> None:
        self._page = page
        rows = {run.block for run in runs if run.is_set_off or _has_its_number(page, run)}
        self.headings = [
            each for index, each in enumerate(page.blocks) if each.kind is BlockKind.HEADING and index not in rows
        ]
        self._starts = [heading.start for heading in self.headings]
        lines = (block for block in page.blocks if block.start < page.body_end)
        results = ((line.start, lone_result(page.text, line.start, line.end)) for line in lines)
        self._results = [(start, result) for start, result in results if result]

    def score_between(self, start: int, end: int) -> str | None:
        """Return the first result that has a line to itself, and so ends a game whatever notes came before it."""
        index = bisect_left(self._results, (start,))
        return self._results[index][1] if index < len(self._results) and self._results[index][0] < end else None

    def contents(self, first_move: int) -> list[Heading]:
        """Return the headings, less the lines of a printed table of contents, which come again after the first move."""
        titled = [
            (each.start, self._page.printed_span(each.start, each.end)[0], self.title_of(each))
            for each in self.headings
        ]
        later = {title.lower() for start, _, title in titled if start > first_move}
        return [
            Heading(place, title) for start, place, title in titled if start > first_move or title.lower() not in later
        ]

    def headings_between(self, start: int, end: int) -> int:
        """Return the number of headings that begin in this stretch."""
        return max(0, bisect_left(self._starts, end) - bisect_left(self._starts, start))

    def title_of(self, heading: Block) -> str:
        """Return a heading's words, up to a dash that begins its first sentence."""
        words = " ".join(self._page.text[heading.start : heading.end].split())
        return re.split(r"\.?--|\.—", words)[0].strip(" .,")[:_LONGEST_TITLE]

    def _size(self, start: int, end: int) -> int:
        """Return the number of letters in a stretch, without the room that diagrams took."""
        return sum(map(len, self._page.text[max(start, end - 10 * _LONGEST_FOREWORD) : end].split()))

    def foreword_start(self, run: Run, after: int) -> int:
        """Return where the words that introduce a run begin: at the headings just above, or else at short lines."""
        near = self.headings[bisect_left(self._starts, after) : bisect_right(self._starts, run.start)]
        if near and self._size(near[-1].start, run.start) < _LONGEST_FOREWORD:
            near = near[-_LINES_ABOVE:]
            first = near.pop()
            while near and self._size(near[-1].end, first.start) < _SHORT_LINE:
                first = near.pop()
            return first.start
        if not after and self._size(0, run.start) < _LONGEST_FOREWORD:
            return 0
        return max(after, self._first_line_above(run, after).start)

    def _first_line_above(self, run: Run, after: int) -> Block:
        """Return the first of the few short lines that lead in to a run. Labels such as "Date:" may be any number."""
        blocks, text = self._page.blocks, self._page.text
        index = run.block
        while index and blocks[index - 1].start >= after:
            above = blocks[index - 1]
            is_next_to_the_run = index == run.block
            is_short = above.end - above.start < _SHORT_LINE
            leads_in = run.block - index < _LINES_ABOVE and (is_short or (is_next_to_the_run and run.is_set_off))
            if not leads_in and not (is_short and is_label(text[above.start : above.end].partition("\n")[0])):
                break
            if not is_next_to_the_run and lone_result(text, above.start, above.end):
                break  # it ends the game before
            index -= 1
        return blocks[index]

    def afterword_end(self, start: int, limit: int) -> int:
        """Return where the words after a game end: at the next heading, at `limit`, or after some paragraphs."""
        following = bisect_left(self._starts, start)
        end = min([limit, self._page.body_end, *self._starts[following : following + 1]])
        if end - start > _LONGEST_AFTERWORD:
            end = max(start, self._page.text.rfind("\n\n", start, start + _LONGEST_AFTERWORD))
        return end

    def title_above(self, place: int) -> str:
        """Return the title of the section in which this place lies, or "" before the first heading."""
        count = bisect_right(self._starts, place)
        return self.title_of(self.headings[count - 1]) if count else ""

    def name(self, foreword_start: int, start: int) -> tuple[str, bool]:
        """Return a game's title, and whether it is from the headings of its own foreword and not the section's."""
        own = self.headings[bisect_left(self._starts, foreword_start) : bisect_right(self._starts, start)][-2:]
        if not own:
            return self.title_above(start), False
        titles = list(dict.fromkeys(map(self.title_of, own)))
        joined = ". ".join(titles)
        return titles[-1] if len(joined) > _LONGEST_NAME else joined, True
