"""Tells apart the lines of moves that are printed like games and are none: quotations, indexes and advertisements."""

import re
from bisect import bisect_left
from itertools import pairwise

from viewer.reading.moves.headings import read_heading
from viewer.reading.prose.entries import Entry
from viewer.reading.prose.page import Page
from viewer.reading.prose.printed_moves import PROSE_WORD
from viewer.reading.prose.sections import Sections

_LIST_TITLE = re.compile(r"(?i)\b(?:index|contents|inhalt\w*|\w*verzeichnis|register|[íi]ndice|sommaire)\b")
_PAGES = r"\d{1,4}(?:[-–,][ ]?\d{1,4})*[ \t]*(?:\n|\Z)"
_LEADER_AND_PAGE = re.compile(rf"[^\n]{{0,120}}?(?:(?:[.·][ ]?){{5}}|…{{2}})[ .·…]*+{_PAGES}")
_PAGE = re.compile(rf"[^\n]{{0,120}}?[ \t](?!1[4-9]\d\d|20\d\d|[01]-[01]){_PAGES}")
_OFFER = re.compile(
    r"\bISBN\b|[$£€][ ]?\d+[.,]\d\d\b(?![,\d])|\d[.,]\d\d[ ]?€|(?i:\bprice,?:?[ ][$£€\d]|\bpost ?paid\b)"
)
_LONGEST_BLURB = 1000


def is_advertised_or_indexed(page: Page, sections: Sections, entry: Entry) -> bool:
    """Return whether the moves only name an opening, beside a page number or the price of a book."""
    if entry.start.diagram or entry.game.tags.get("Result", "*") != "*":
        return False
    run = entry.links[0].run
    is_in_a_list = _LIST_TITLE.search(sections.title_above(run.start))
    if (_PAGE if is_in_a_list else _LEADER_AND_PAGE).match(page.text, run.end):
        return True
    block = page.blocks[run.block]
    is_in_one_blurb = entry.links[-1].run.end <= block.end <= block.start + _LONGEST_BLURB
    return is_in_one_blurb and bool(_OFFER.search(page.text, block.start, block.end))


def is_a_quotation(page: Page, sections: Sections, entry: Entry, last: Entry) -> bool:
    """Return whether the entry repeats the last game, or its opening, and adds nothing: no title, names or notes."""
    moves, played = entry.game.moves(), last.game.moves()
    is_repeated = entry.game.tags.get("FEN") == last.game.tags.get("FEN") and moves == played[: len(moves)]
    if not is_repeated or entry.placed < len(entry.moves) or entry.start.earlier_moves:
        return False
    run = entry.links[0].run
    if sections.headings_between(last.words_start, run.start):
        return False
    is_only_the_opening = len(moves) < len(played) and entry.game.tags.get("Result", "*") == "*"
    if not is_only_the_opening and not _has_diagrams(page, entry):
        return False  # two games may well be the same, but the captions of diagrams are no second game
    if any(PROSE_WORD.search(page.text, one.marks_end, other.start) for one, other in pairwise(entry.moves)):
        return False
    stated, _ = read_heading(page.text[sections.foreword_start(run, last.words_start) : run.start])
    return "White" not in stated


def _has_diagrams(page: Page, entry: Entry) -> bool:
    """Return whether diagrams stand between the entry's moves."""
    places = page.diagram_places
    return bisect_left(places, entry.moves[0].start) < bisect_left(places, entry.moves[-1].start)
