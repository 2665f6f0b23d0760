"""Finds the paragraphs, rows and headings of plain text from the shape of its lines."""

import re
from collections.abc import Iterator

from viewer.formats.markup import find_markup
from viewer.formats.text import Block, BlockKind, Text

_NARROWEST_COLUMN = 36  # letters; shorter lines were broken on purpose
_WIDEST_COLUMN = 130  # longer lines were never wrapped
_FULL = 0.85  # of the width: a line that the next word would take past this has wrapped
_LONGEST_HEADING = 80
_has_columns = re.compile(r"[^\s.!?:;]  +[^\sa-z]|   |\t").search
_NUMBER_WORD = "One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Eleven|Twelve|[A-Z][a-z]+teen"
_NUMBER = rf"(?!1[4-9]\d\d|20\d\d)(?:\d{{1,4}}|[IVXLC]{{1,7}}|[A-H]|{_NUMBER_WORD})\b(?![-'’])"
_NUMBERED_TITLE = rf"[^\W\d_a-z][^\W\d_]{{2,12}}[ ](?:(?i:n[or°]\.?)[ ]?)?{_NUMBER}"
_is_titled = re.compile(
    rf"(?:#{{1,6}}[ ]|\\(?:sub)*section|\\chapter|(?i:no\.)[ ]?\d+\b|{_NUMBERED_TITLE}(?:[.:,—–]|[ ][-–—(]|$))"
).match
_run_in_title = re.compile(rf"(?:[A-Z]{{4,12}}[ ][\w .]{{1,24}}?|{_NUMBERED_TITLE})\.(?=--|—)").match
has_a_word = re.compile(r"[^\W\d_]{4}").search
_is_underline = re.compile(r"={3,}|-{3,}").fullmatch


def plain_text(string: str) -> Text:
    """Return the string as a `Text`, with its blocks and its markup found."""
    markup = find_markup(string)
    return Text(string, blocks_of(string), markup.bold, markup.italic, markup.signs)


def blocks_of(string: str) -> list[Block]:
    """Return the headings, paragraphs and rows of plain text."""
    blocks: list[Block] = []
    for block in _joined_lines(string):
        if blocks and not block.after_gap and _is_underline(string, block.start, block.end):
            is_title = blocks[-1].end - blocks[-1].start <= _LONGEST_HEADING and string[blocks[-1].start].isalpha()
            blocks[-1] = blocks[-1]._replace(kind=BlockKind.HEADING) if is_title else blocks[-1]
        blocks += _titled(string, block) if string[block.start] not in "|-+" else [block]
    return blocks


def is_in_columns(line: str) -> bool:
    return ("  " in line or "\t" in line) and _has_columns(line) is not None


def _width(lines: list[str]) -> float:
    """Return where the text was wrapped: the length that only a tenth of its longer lines pass."""
    lengths = sorted(
        length for length in map(len, map(str.rstrip, lines)) if _NARROWEST_COLUMN <= length <= _WIDEST_COLUMN
    )
    return lengths[len(lengths) * 9 // 10] if lengths else _WIDEST_COLUMN


def _joined_lines(string: str) -> Iterator[Block]:
    """Yield the blocks of a text, with wrapped lines joined into paragraphs."""
    lines = string.split("\n")
    full = max(_NARROWEST_COLUMN, _FULL * _width(lines))
    block = None
    above = ""
    above_indent = 0
    offset = 0
    for line in lines:
        words = line.strip()
        lead = line.find(words[0]) if words else 0
        start = offset + lead
        offset = offset + len(line) + 1
        indent = len(line[:lead].expandtabs()) if "\t" in line else lead
        is_row = "|" in words or is_in_columns(words)
        if (
            block
            and words
            and block.kind is BlockKind.PARAGRAPH
            and not is_row
            and _wraps(above, above_indent, words, indent, full)
        ):
            block = block._replace(end=start + len(words))
        else:
            if block:
                yield block
            kind = BlockKind.ROW if is_row else BlockKind.PARAGRAPH
            block = Block(start, start + len(words), kind, indent, not above) if words else None
        above = words
        above_indent = indent
    if block:
        yield block


def _wraps(above: str, above_indent: int, line: str, indent: int, full: float) -> bool:
    """Return whether the line continues the paragraph of the line above it."""
    length = above_indent + len(above)
    if line[0].islower() and line[1:2].islower() and indent <= above_indent + 1 and length >= _NARROWEST_COLUMN:
        return True
    if length + 1 + len(line.partition(" ")[0]) < full or length > _WIDEST_COLUMN or indent > above_indent + 1:
        return above[-1] == "-" and above[-2:-1].isalnum()
    is_new_item = above[-1] in ".:!?" and line[0].isdigit() and len(line) < _NARROWEST_COLUMN
    return not is_new_item and not _is_underline(line)


def _titled(string: str, block: Block) -> list[Block]:
    """Return the block marked as a heading if it is one, or split in two if it begins with a title."""
    title = block.after_gap and _run_in_title(string, block.start, block.end)
    if title:
        return [
            block._replace(end=title.end(), kind=BlockKind.HEADING),
            block._replace(start=title.end(), after_gap=False),
        ]
    words = string[block.start : block.end] if block.end - block.start <= _LONGEST_HEADING else ""
    is_heading = (words.isupper() and has_a_word(words)) or (block.after_gap and _is_titled(words))
    return [block._replace(kind=BlockKind.HEADING) if is_heading else block]
