"""Markdown, which is known by its name or by the pictures that it links."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from viewer.formats.text import Progress
from viewer.reading.inputs.definition import InputFormat, Sample, as_document

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile, TextReading

_LINKED_PICTURE = rb"!\[[^\]\n]*+\]\([^)\n]++\)"


def _recognises(sample: Sample) -> bool:
    """Tell whether a file is Markdown, by its name or a linked picture."""
    if sample.name.endswith(MARKDOWN.suffixes):
        return not sample.starts_as_pgn()
    links_a_picture = b"![" in sample.head and bool(re.search(_LINKED_PICTURE, sample.head))
    return links_a_picture and not sample.starts_as_pgn() and not sample.holds_pgn()


def _read_text(document: DocumentFile) -> TextReading:
    """Read the text of a Markdown document."""
    from viewer.formats.assembly import assemble
    from viewer.formats.markdown import markdown_passages

    yield Progress(0)
    text = document.content.decode(document.as_bytes())
    return assemble(markdown_passages(text, document.resources()))


_open = as_document(_read_text, guesses_encoding=lambda _: True)
MARKDOWN = InputFormat("markdown", _recognises, _open, media_types={"text/markdown": (".md", ".markdown")})
