"""What each format makes of a document: passages of styled phrases, which `assembly.py` joins into a `Text`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from viewer.base.messages import Message
from viewer.formats.images import Image
from viewer.formats.text import Origin

CELL = "\t"  # between the cells of a row
SUBORDINATE = "\u2003"  # before a title in the contents, once for each level below the first
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")  # or a footnote's mark would join the digits of a move
_WORDS_OF_A_CELL = 7


class PhraseStyle(NamedTuple):
    """The weight, slant and font of a phrase."""

    bold: bool = False
    italic: bool = False
    font: str = ""


class Phrase(NamedTuple):
    """A piece of text in one style, with its place in the file."""

    text: str
    style: PhraseStyle = PhraseStyle()
    origin: Origin | None = None


@dataclass(slots=True)
class Passage:
    """A paragraph, a heading, a row, a line that was broken on purpose, or a picture with its description."""

    phrases: list[Phrase] = field(default_factory=list)
    after_gap: bool = True
    is_heading: bool = False
    keeps_spaces: bool = False
    picture: Image | None = None
    titles: list[str] = field(default_factory=list)  # by which the contents point here
    fault: Message | None = None

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)

    @property
    def is_empty(self) -> bool:
        return not (self.picture or self.fault or self.text.strip())


def table(rows: list[list[list[Passage]]]) -> list[Passage]:
    """Return the passages of a table.

    Short cells stand side by side; those that only lay the page out follow one another.
    """
    rows = [[[passage for passage in cell if not passage.is_empty] for cell in row] for row in rows]
    if _is_a_board(rows):
        rows = [[cell or [Passage([Phrase("·")])] for cell in row] if _holds_only_pieces(row) else row for row in rows]
    passages: list[Passage] = []
    follows_a_row = False
    for row in rows:
        cells = list(filter(None, row))
        short = next((index for index, cell in enumerate(cells) if not _is_short(cell)), len(cells))
        is_lone_row = len(cells) == 1 and (len(row) > 1 or cells[0][0].text.lstrip()[:1].isdigit())
        short = short if short > 1 or is_lone_row else 0
        for line in range(max(map(len, cells[:short]), default=0)):
            parts = [cell[line] for cell in cells[:short] if line < len(cell)]
            phrases = [phrase for part in parts for phrase in (Phrase(CELL), *part.phrases)]
            passages.append(
                Passage(phrases, not follows_a_row, titles=[name for part in parts for name in part.titles])
            )
            follows_a_row = True
        for cell in cells[short:]:
            cell[0].after_gap, follows_a_row = True, False
            passages += cell
    return passages


def _is_short(cell: list[Passage]) -> bool:
    """Return whether a table's cell is brief enough to stand beside others in a row."""
    is_list = len(cell) > 1 and all(
        len(passage.text.split()) > 2 and passage.text.strip()[0].isdigit() for passage in cell
    )
    is_diagram = len(cell) >= 8 and len({len(passage.text) for passage in cell[1:8]}) == 1 and len(cell[1].text) >= 8
    return not (is_list or is_diagram) and all(
        not (passage.picture or passage.is_heading or passage.keeps_spaces or CELL in passage.text.strip())
        and len(passage.text.split()) <= _WORDS_OF_A_CELL
        and passage.text.count("/") < 7  # a FEN
        for passage in cell
    )


def _holds_only_pieces(row: list[list[Passage]]) -> bool:
    texts = ["".join(passage.text for passage in cell).strip("12345678 \xa0\ufe0e") for cell in row]
    return 8 <= len(row) <= 10 and all(not text or "♔" <= text <= "♟" for text in texts)


def _is_a_board(rows: list[list[list[Passage]]]) -> bool:
    return len(rows) <= 10 and sum(map(_holds_only_pieces, rows)) == 8
