"""Joins a document's passages into a `Text`: one line to a passage, with chess fonts decoded."""

import re
from dataclasses import replace

from viewer.base import limits
from viewer.base.messages import Message
from viewer.formats.faults import FileFault
from viewer.formats.figurine_fonts import decode_figurines
from viewer.formats.font_diagrams import with_diagrams_decoded
from viewer.formats.passages import CELL, Passage, Phrase
from viewer.formats.plain_text import is_in_columns
from viewer.formats.text import Block, BlockKind, Heading, Origin, Picture, Span, Text
from viewer.game.problems import Unreadable
from viewer.game.variants import FEN

_GUTTER = "    "  # between the cells of a row
_GAP = "\n\n"  # between passages that stand apart
_LONGEST_ROW = 130
_LONGEST_HEADING = 200
_LONGEST_DESCRIPTION = 300
_UNSEEN = dict.fromkeys(
    (*range(9), *range(14, 32), *range(0x7F, 0xA0), 0xAD, 0x200B, 0x200C, 0x2060, 0xFEFF, 0xFFFE, 0xFFFF)
)
_SPACES = dict.fromkeys(map(ord, "\n\r\v\f\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2009\u200a\u202f\u2028\u2029"), " ")
_LIGATURES = dict(zip(map(ord, "ﬀﬁﬂﬃﬄ"), ("ff", "fi", "fl", "ffi", "ffl"), strict=True))
_PLAIN: dict[int, str | None] = {**_UNSEEN, **_SPACES, **_LIGATURES}
_SPACE_OR_WORDS = re.compile(r"(\s*)(\S+(?: \S+)*)?")
stands_for_a_picture = re.compile(r"\[Illustration[^\]]*\]").fullmatch
_is_a_fen = re.compile(rf"\s*{FEN}[ \w-]{{0,30}}").fullmatch


def check_length(letters: int) -> None:
    """Raise Unreadable if a text of so many letters is past the limit."""
    if letters > limits.BOOK_BYTES:
        raise Unreadable(FileFault.TOO_MUCH_TEXT(megabytes=limits.BOOK_BYTES >> 20))


def assemble(passages: list[Passage]) -> Text:
    """Return the text that these passages make. Raises Unreadable if it is too long."""
    passages = [replace(passage, phrases=_joined(passage.phrases)) for passage in with_diagrams_decoded(passages)]
    decode_figurines(passages)
    assembly = _Assembly()
    for passage, following in zip(passages, [*passages[1:], Passage()], strict=False):
        is_given_as_fen = passage.picture is not None and _is_a_fen(following.text)
        assembly.add(Passage(titles=passage.titles) if is_given_as_fen else passage)
    return assembly.text()


def _joined(phrases: list[Phrase]) -> list[Phrase]:
    """Return the phrases with neighbours of one style merged. Word cuts a phrase wherever it was once edited."""
    joined: list[Phrase] = []
    for phrase in phrases:
        if joined and joined[-1].style == phrase.style and phrase.origin in (None, joined[-1].origin):
            joined[-1] = joined[-1]._replace(text=joined[-1].text + phrase.text)
        elif phrase.text:
            joined.append(phrase)
    return joined


class _Assembly:
    """A `Text` that is being built, passage by passage."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._blocks: list[Block] = []
        self._bold = list[Span]()
        self._italic = list[Span]()
        self._markup = list[Span]()
        self._pictures: list[Picture] = []
        self._origins: list[tuple[int, Origin]] = []
        self._contents: list[Heading] = []
        self._faults: list[tuple[int, Message]] = []
        self._titles: list[str] = []  # of passages that had no text
        self._needs_gap = False

    def text(self) -> Text:
        """Return the text assembled so far."""
        return Text(
            string="".join(self._parts) + "\n",
            blocks=self._blocks,
            bold=self._bold,
            italic=self._italic,
            markup=self._markup,
            pictures=self._pictures,
            origins=self._origins,
            contents=self._contents,
            faults=self._faults,
        )

    def add(self, passage: Passage) -> None:
        """Append a passage to the text, with its styles, picture and faults."""
        self._titles += passage.titles
        phrases = [phrase._replace(text=phrase.text.translate(_PLAIN)) for phrase in passage.phrases]
        words = "".join(phrase.text for phrase in phrases)
        picture = passage.picture
        if picture:
            words = " ".join(re.sub(r"[\[\]]", "", words).split())[:_LONGEST_DESCRIPTION]
            words = f"[Illustration: {words}]" if words else "[Illustration]"
            phrases = [Phrase(words, origin=phrases[0].origin if phrases else None)]
        fault = passage.fault or (picture and picture.fault)
        if fault:
            self._faults.append((self._length + len(_GAP) if self._blocks else self._length, fault))
        if not words.strip():
            self._needs_gap = True
            return
        is_heading = passage.is_heading and len(words) <= _LONGEST_HEADING
        stands_apart = is_heading or picture is not None
        after_gap = passage.after_gap or self._needs_gap or stands_apart
        self._needs_gap = stands_apart
        is_short = len(words) <= _LONGEST_ROW and not is_heading
        has_cells = is_short and not passage.keeps_spaces and (CELL in words.strip() or words.startswith(CELL))
        indent = len(words) - len(words.lstrip(" ")) if passage.keeps_spaces else 0
        if self._blocks:
            self._write(_GAP if after_gap else "\n")
        self._write(" " * indent)
        start = self._length
        self._write_phrases(phrases, passage.keeps_spaces or (is_short and is_in_columns(words.strip())))
        is_row = has_cells or ((is_short or passage.keeps_spaces) and is_in_columns(words.strip()))
        kind = BlockKind.ROW if is_row else BlockKind.PARAGRAPH
        if is_heading:
            kind = BlockKind.HEADING
        self._blocks.append(Block(start, self._length, kind, indent, after_gap))
        self._contents += (Heading(start, title) for title in self._titles)
        self._titles = []
        if picture and picture.data:
            self._pictures.append(Picture(start, self._length, picture.data, picture.kind))
        if picture and not picture.may_be_a_board:
            self._markup.append((start, self._length))

    def _write_phrases(self, phrases: list[Phrase], keeps_wide_spaces: bool) -> None:
        space = ""
        start = self._length
        for text, style, origin in phrases:
            for found in _SPACE_OR_WORDS.finditer(text):
                space += found[1]
                if not found[2]:
                    continue
                if space and not keeps_wide_spaces:
                    space = " "
                elif CELL in space:
                    space = _GUTTER
                before = self._length
                if self._length > start:
                    self._write(space)
                if origin and not (self._origins and self._origins[-1][1] == origin):
                    self._origins.append((self._length, origin))
                first = self._length
                space = ""
                self._write(found[2])
                for spans, is_set in ((self._bold, style.bold), (self._italic, style.italic)):
                    if is_set:
                        spans.append((spans.pop()[0] if spans and spans[-1][1] == before else first, self._length))

    def _write(self, text: str) -> None:
        """Append to the text, and refuse it if it grows too long."""
        self._parts.append(text)
        self._length += len(text)
        check_length(self._length)
