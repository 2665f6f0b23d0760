"""`scoresheet book`"""

from argparse import Namespace
from pathlib import Path

from viewer.base.work import finish
from viewer.cli.inputs import opened
from viewer.cli.messages import Reporter, UsageError
from viewer.cli.output import output_path, output_stream
from viewer.cli.overwriting import is_input
from viewer.cli.styles import wanted_style
from viewer.cli.suffixes import names_a_format, suffix_of
from viewer.rendering.book_files import write_book
from viewer.writing.edition import Edition

_KINDS = {".txt": "text", ".html": "html", ".htm": "html", ".epub": "epub", ".pdf": "pdf"}


def run(arguments: Namespace) -> int:
    output, style = output_path(arguments), wanted_style(arguments, has_commentary=False)
    suffix, reporter = suffix_of(output), Reporter()
    if output and is_input(output, arguments.file):
        raise UsageError(f"{output} is the book itself, which is never overwritten; name another output.")
    if suffix not in _KINDS and names_a_format(suffix):
        raise UsageError(f"a book is written as text, .html, .epub or .pdf, not as {suffix}.")
    if suffix == ".pdf":
        from viewer.desktop.system_libraries import advice, missing_packages

        if missing := missing_packages(for_x11=False):
            raise UsageError(advice(missing))
    with opened(arguments.file, arguments) as source:
        if source.tagged:
            raise UsageError(f"{source.name} is PGN, not a book; use convert --translate-notes.")
        book = source.open_book()
        for number, game in enumerate(source.games(), 1):
            reporter.problems(game.problems)
            reporter.progress(f"{number:,} games")
        reporter.guessed_encoding(source.name, source.code_page)
        if source.games_found or not book.placed or book.placed < len(book.mentions):  # else it only says "no game"
            reporter.problems(source.problems)
    reporter.clear()
    edition = Edition(book, style)
    with output_stream(output) as stream:
        finish(write_book(stream, edition, _KINDS.get(suffix, "text"), Path(source.name).stem))
    return reporter.status
