"""A text as the reader takes it: corrected, in playing order, without page numbers and diagrams, footnotes last."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

from viewer.formats.markup import blanked
from viewer.formats.page_places import span_of_page
from viewer.formats.plain_text import blocks_of
from viewer.formats.text import Block, BlockKind, RivalLetter, Span, Text, covers
from viewer.notation.core.results import BLACK, WHITE
from viewer.reading.excerpt import MappedText, excerpt_of
from viewer.reading.options import Correction
from viewer.reading.prose.book import Diagram
from viewer.reading.prose.columns import Piece, in_playing_order
from viewer.reading.prose.diagrams import find_diagrams
from viewer.reading.prose.embedded_pgn import pgn_spans
from viewer.reading.prose.footnotes import Footnote, find_footnotes
from viewer.reading.prose.runs import Look, Setting
from viewer.reading.prose.scan_slips import slips_in

_PAGE_FURNITURE = re.compile(
    r"""(?:(?=[{\[/*\f])|^)(?:\{[A-Za-z.]{0,5}[ ]?(?:\d+|[ivxl]+)\} | \[(?i:pg|page|p\.)[ ]?\w{1,5}\] | /\* | \*/ | \f
    | (?:(?<=\n\n)|^(?=[ \t]{3}|[-—\[]|\d\d))[ \t]*+[-—\[]?[ ]?\d{1,4}[ ]?[-—\]]?[ \t]*+$
    | ^[ \t]*+(?:\d{1,3}[ \t]{2,}+[A-Z][A-Z .,'-]{7,60}(?<=[A-Z.]{4})
        | (?!GAME|EXAMPLE|NO\b)[A-Z][A-Z.,'-]{2,20}(?:[ ][A-Z.,'-]{1,20}){1,8}[ \t]{2,}+\d{1,3}
      )[ \t]*+$)""",
    re.VERBOSE | re.MULTILINE,
)
_ROOM_OF_A_MARK = re.compile(r"[ ]{1,4}(?=[ ]?[^\sA-Z])")
COLUMN_HEADS = re.compile(rf"(?im)^[ \t]*+(?:{WHITE})\.?[ \t]++(?:{BLACK})\.?[ \t]*+$")
_EMPTY_LINE = re.compile(r"\n[ \t]*+\n")
_BREAK_AFTER_A_DASH = re.compile(r"\n(?<=\w-\n)[ \t]*")
_has_a_letter = re.compile(r"[^\W\d_]").search
_NAMES_SIDES = re.compile(rf"(?i)(?:{WHITE})\b.*\b(?:{BLACK})\b|(?:{WHITE}|{BLACK})\W*$")


class Page:
    """A source prepared for reading. Offsets are into `text`, until `printed_span` takes them back to the source."""

    def __init__(self, name: str, source: Text, corrections: tuple[Correction, ...] = ()) -> None:
        self._source = source
        self._corrections: list[tuple[int, int, Correction]] = []
        self.is_scanned = source.is_scanned
        self._users = corrections
        slips = _slips(source, corrections) if source.is_scanned else []
        self.corrected = MappedText(excerpt_of(name, source), self._correct((*corrections, *slips)), joint="")
        text = self.corrected.text
        self.pgn_spans = list(pgn_spans(text)) if source.origins else []
        text = blanked(text, self.pgn_spans)
        drawn, spans = find_diagrams(text)
        text = blanked(text, spans)
        text = blanked(text, [found.span() for found in _PAGE_FURNITURE.finditer(text)])
        notes, spans = find_footnotes(text)
        pieces = in_playing_order(blanked(text, spans))
        self.body_end = end = sum(len(piece) for piece, _ in pieces)
        placed = []
        for mark, start, stop in notes:
            pieces += [("\n\n", start), (text[start:stop], start)]
            note_start = end + 2
            end = note_start + stop - start
            placed.append((mark, note_start, end))
        self.excerpt = MappedText(self.corrected, pieces, joint="")
        self.text = self.excerpt.text
        self.footnotes = [Footnote(self.excerpt.own_offset(mark), start, end) for mark, start, end in placed]
        self._marks = [note.mark for note in self.footnotes]
        self.diagram_places = [self.excerpt.own_offset(each.start) for each in drawn]
        self.diagrams: list[Diagram] = []
        for diagram in drawn:
            start, end = self.uncorrected(diagram.start, diagram.end)
            self.diagrams.append(replace(diagram, start=start, end=end))
        pictures = {picture.start: picture for picture in source.pictures}
        for diagram in self.diagrams:
            if diagram.placeholder is not None:
                diagram.picture = pictures.get(self.corrected.original_offset(diagram.placeholder))
        self.blocks = blocks_of(self._with_marks_filled())
        marked = {self._own_offset(each.start) for each in source.blocks if each.kind is BlockKind.HEADING}
        self.blocks = [self._judged(each, marked) for each in self.blocks]

    def _with_marks_filled(self) -> str:
        """Return the text with the room of each footnote's mark filled, lest it pass for a gap between columns."""
        parts: list[str] = []
        done = 0
        for note in self.footnotes:
            room = _ROOM_OF_A_MARK.match(self.text, note.mark)
            if room and note.mark >= done:
                parts += (self.text[done : note.mark], "," * len(room[0]))
                done = room.end()
        return "".join(parts) + self.text[done:]

    def _correct(self, corrections: tuple[Correction, ...]) -> list[Piece]:
        """Return the pieces of the source with the corrections applied and the markup left out."""
        string = self._source.string
        pieces: list[Piece] = []
        done = length = 0
        sheets = {origin.page for _, origin in self._source.origins if origin.cell}  # they have their own reader
        left_out = (*self._source.markup, *(span_of_page(self._source, page) for page in sheets))
        markup = (Correction(start, end, "") for start, end in left_out)
        for change in sorted([*corrections, *markup]):
            if change.start >= done:
                pieces += [(string[done : change.start], done), (change.text, change.start)]
                length += change.start - done + len(change.text)
                done = change.end
                if change.text:
                    self._corrections.append((length - len(change.text), length, change))
        return [*(piece for piece in pieces if piece[0]), (string[done:], done)]

    def _own_offset(self, printed: int) -> int:
        return self.excerpt.own_offset(self.corrected.own_offset(printed))

    def _judged(self, block: Block, marked: set[int]) -> Block:
        """Return the block as a heading if the source marks it as one, but "WHITE. BLACK." as a row."""
        if block.kind is BlockKind.HEADING or block.start in marked:
            is_title = block.start < self.body_end and not _NAMES_SIDES.match(self.text, block.start, block.end)
            return block._replace(kind=BlockKind.HEADING if is_title else BlockKind.ROW)
        return block

    def _correction_at(self, offset: int) -> Correction | None:
        index = bisect_right(self._corrections, offset, key=lambda each: each[0])
        return self._corrections[index - 1][2] if index and offset < self._corrections[index - 1][1] else None

    def uncorrected(self, start: int, end: int) -> Span:
        """Return where a stretch of the corrected text stands in the source."""
        original = self.corrected.original_offset
        if not self._corrections:
            return original(start), original(end - 1) + 1
        first, last = self._correction_at(start), self._correction_at(end - 1)
        return first.start if first else original(start), last.end if last else original(end - 1) + 1

    def printed_span(self, start: int, end: int) -> Span:
        """Return where a stretch of `text` stands in the source."""
        first = self.excerpt.original_offset(start)
        last = self.excerpt.original_offset(end - 1)
        return self.uncorrected(first, last + 1 if last >= first else first + end - start)

    def is_corrected(self, offset: int) -> bool:
        """Return whether the letter at this offset is part of a correction by the user."""
        return bool(self._users) and self._correction_at(self.excerpt.original_offset(offset)) in self._users

    def as_scanned(self, start: int, end: int) -> tuple[str, tuple[RivalLetter, ...]]:
        """Return a stretch as the source has it, without corrections, and the rivals of its letters."""
        span = self.printed_span(start, end)
        return self._source.string[slice(*span)], self._source.rivals_in(*span)

    def look_at(self, setting: Setting, offset: int) -> Look:
        """Return how the text at this offset is set: in bold, in a table, or neither."""
        source = self._source
        if not (source.bold or source.origins):
            return Look(setting)
        printed = self.printed_span(offset, offset + 1)[0]
        block = source.blocks[bisect_right(source.blocks, printed, key=lambda block: block.start) - 1]
        in_table = bool(source.origins) and setting is Setting.SET_OFF and block.kind is BlockKind.ROW
        return Look(setting, covers(source.bold, printed), in_table)

    def place_of(self, offset: int) -> int:
        """Return where this offset comes in reading order: a footnote's text comes at its mark."""
        if offset < self.body_end:
            return offset
        return self.footnotes[bisect_right(self.footnotes, offset, key=lambda note: note.start) - 1].mark

    def diagram_between(self, start: int, end: int) -> Diagram | None:
        """Return the first diagram that stands in this stretch."""
        index = bisect_left(self.diagram_places, start)
        return self.diagrams[index] if index < len(self.diagrams) and self.diagram_places[index] < end else None

    def footnotes_between(self, start: int, end: int) -> list[Footnote]:
        """Return the footnotes whose marks stand in this stretch."""
        return self.footnotes[bisect_left(self._marks, start) : bisect_left(self._marks, end)]

    def words_between(self, start: int, end: int, footnotes_only: bool = False) -> str:
        """Return a stretch as paragraphs, with the footnotes whose marks stand there."""
        texts = [self.text[note.start : note.end] for note in self.footnotes_between(start, end)]
        if not footnotes_only:
            texts.insert(0, self.text[start:end])
        return "\n\n".join(filter(None, map(tidy_words, texts)))


def tidy_words(text: str) -> str:
    """Return printed words as paragraphs: without their line breaks, column heads and leading punctuation."""
    if not _has_a_letter(text):
        return ""
    paragraphs: list[str] = []
    for part in _EMPTY_LINE.split(COLUMN_HEADS.sub("", text)):
        words = " ".join(_BREAK_AFTER_A_DASH.sub("", part).split()).lstrip(".,;| ")
        if not _has_a_letter(words):
            continue
        if paragraphs and words[0].islower():  # a page break cut the sentence
            paragraphs[-1] += " " + words
        else:
            paragraphs.append(words)
    return "\n\n".join(paragraphs)


def _slips(source: Text, corrections: tuple[Correction, ...]) -> list[Correction]:
    """Return the scanner's slips that overlap none of the user's corrections."""
    return [
        slip
        for slip in slips_in(source)
        if not any(each.start < slip.end and slip.start < each.end for each in corrections)
    ]
