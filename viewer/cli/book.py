"""`scoresheet book`"""

from argparse import Namespace
from pathlib import Path

from viewer.cli.inputs import opened
from viewer.cli.messages import Reporter, UsageError
from viewer.cli.output import output_path, output_stream
from viewer.cli.overwriting import is_input
from viewer.formats.packing import inner_name
from viewer.writing.book_html import book_as_html
from viewer.writing.edition import Edition
from viewer.writing.style import Style

_WEB_PAGES = (".html", ".htm")
_NOT_WRITTEN = (".pdf", ".epub", ".docx")


def run(arguments: Namespace) -> int:
    output = output_path(arguments)
    suffix, reporter = inner_name(output).suffix.lower() if output else "", Reporter()
    if output and is_input(output, arguments.file):
        raise UsageError(f"{output} is the book itself, which is never overwritten; name another output.")
    if suffix in _NOT_WRITTEN:
        raise UsageError(f"a book is written as text or as .html, not as {suffix}.")
    with opened(arguments.file, arguments) as source:
        if source.tagged:
            raise UsageError(f"{source.name} is PGN, not a book; use convert --translate-notes.")
        book = source.open_book()
        for number, game in enumerate(source.games(), 1):
            reporter.problems(game.problems)
            reporter.progress(f"{number:,} games")
        if source.games_found or not book.placed or book.placed < len(book.mentions):  # else it only says "no game"
            reporter.problems(source.problems)
    reporter.clear()
    edition = Edition(book, Style(arguments.to, arguments.language))
    with output_stream(output) as stream:
        for text in book_as_html(edition, Path(source.name).stem) if suffix in _WEB_PAGES else edition.as_text():
            stream.write(text.encode("utf-8", "replace"))
    return reporter.status
