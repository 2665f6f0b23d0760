"""A first look at a text without tags: is it a list of moves or a book, and in which notation?"""

from __future__ import annotations

import re

from viewer.notation.dialect import Dialect
from viewer.notation.registry import NOTATIONS
from viewer.reading.excerpt import Excerpt
from viewer.reading.moves.movetext import Movetext
from viewer.reading.options import Options
from viewer.reading.prose.columns import unfolded
from viewer.reading.prose.diagrams import text_diagrams
from viewer.reading.prose.headings import is_label
from viewer.reading.prose.line_kinds import FEN_LINE, first_dialect, is_move_line, move_number_of
from viewer.reading.prose.page import PICTURE

_NUMBER = re.compile(r"(?<![\w.])\d{1,3}(?:[ ]?[.…)][.…\s]{0,30}|[ ]+)(?=\S)")
_WORD = re.compile(r"(?<![\w'-])[^\W\d_A-Z]{3,}\b")
_NOTES = re.compile(r"\[Footnote|^[ \t]*(?:\[\w{1,3}\]|\([a-z]\))[ ]+\w|\{\d+\}|\[Pg ", re.MULTILINE)
_TWO_LINES_OF_PROSE = re.compile(r"(?m)^[A-Za-z ,.;'-]{50,}+\n[a-z][A-Za-z ,.;'-]{30,}+$")
_PARAGRAPHS = 8
_LINES = 400
_SAMPLED_MOVES = 1500


def is_book(text: str) -> bool:
    """Whether prose, diagrams or footnotes stand among the moves. A title above a game is not enough."""
    if _NOTES.search(text):
        return True
    text = re.sub(r"\{[^{}]*+(?:\}|$)", " ", text)
    if len(_TWO_LINES_OF_PROSE.findall(text)) > _PARAGRAPHS:
        return True
    top = "\n".join(text[:30_000].split("\n")[:_LINES])
    if PICTURE.search(top) or any(text_diagrams(top)) or unfolded(sample := Excerpt("", top)) is not sample:
        return True
    prose_above = moves_seen = listed = False
    for line in filter(str.strip, top.split("\n")):
        line = line[:2000]
        number, black, start = move_number_of(line)
        if is_label(line) or FEN_LINE.match(line):  # a new game of a list starts here
            prose_above, moves_seen, listed = False, False, True
            continue
        if not is_move_line(line):
            prose_above = prose_above or len(_WORD.findall(line)) > 1
            if any(
                first_dialect(line, found.end())
                for found in _NUMBER.finditer(line)
                if "." in found[0] or len(_WORD.findall(line)) > 3
            ):
                return True
            continue
        dialect = first_dialect(line, start) or Dialect()
        if NOTATIONS[dialect.notation].commentary:
            return False
        unread = " ".join(
            move.text
            for move in Movetext(line.replace("(", " (", 1)[:1000], 0, dialect, tagged=False).main.moves
            if not move.pattern
        )
        if (moves_seen and prose_above and (black or (number or 0) > 1)) or (
            len(_WORD.findall(unread)) > 1 and _NUMBER.search(line)
        ):
            return True
        moves_seen, prose_above, listed = True, False, True
    return not listed and len(text) > len(top) + 1  # a long preface


def book_dialects(text: str, options: Options) -> list[Dialect]:
    """The dialects in which moves follow the numbers of a text, the commonest first."""
    places = [found.end() for found in _NUMBER.finditer(text)]
    places = places[:: len(places) // _SAMPLED_MOVES + 1]
    candidates = [
        d
        for d in options.dialects()
        if not d.ignore_case and (options.notation or d.notation in ("san", "descriptive"))
    ]
    counts: dict[Dialect, int] = {}
    for dialect in candidates:
        match = dialect.scanner().match
        counts[dialect] = sum(match(text, place) is not None for place in places)
        if dialect.language != "en" and counts[dialect] * 10 < max(counts.values()):
            break  # there are hardly any algebraic moves, so no language will do better
    best: dict[str, Dialect] = {}
    for dialect in sorted(counts, key=lambda dialect: -counts[dialect]):
        best.setdefault(dialect.notation, dialect)
    return [dialect for dialect in best.values() if counts[dialect]]
