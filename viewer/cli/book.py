"""Runs `scoresheet book`, which writes a whole book with its moves in another notation."""

from argparse import Namespace
from pathlib import Path

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop, trn
from viewer.base.work import finish
from viewer.cli.inputs import opened
from viewer.cli.messages import Reporter, UsageError
from viewer.cli.output import output_path, output_stream, require_pdf_libraries
from viewer.cli.overwriting import is_input
from viewer.cli.styles import wanted_style
from viewer.cli.suffixes import names_a_format, suffix_of
from viewer.rendering.book_files import write_book
from viewer.writing.edition import Edition

_KINDS = {".txt": "text", ".html": "html", ".htm": "html", ".epub": "epub", ".pdf": "pdf"}


class BookCommandFault(MessageKind):
    """The reasons why `scoresheet book` refuses its arguments."""

    OUTPUT_IS_INPUT = tr_noop("{path} is the book itself, which is never overwritten; name another output.")
    WRONG_SUFFIX = tr_noop("a book is written as text, .html, .epub or .pdf, not as {suffix}.")
    DATABASE = tr_noop("{name} is a database, not a book; use convert --translate-notes.")
    NOT_A_BOOK = tr_noop("{name} is PGN, not a book; use convert --translate-notes.")


def run(arguments: Namespace) -> int:
    """Write the book, and return the exit status."""
    output = output_path(arguments)
    style = wanted_style(arguments, has_commentary=False)
    suffix = suffix_of(output)
    reporter = Reporter()
    if output and is_input(output, arguments.file):
        raise UsageError(BookCommandFault.OUTPUT_IS_INPUT(path=output))
    if suffix not in _KINDS and names_a_format(suffix):
        raise UsageError(BookCommandFault.WRONG_SUFFIX(suffix=suffix))
    if suffix == ".pdf":
        require_pdf_libraries()
    with opened(arguments.file, arguments) as source:
        if source.database is not None:
            raise UsageError(BookCommandFault.DATABASE(name=source.name))
        if source.tagged:
            raise UsageError(BookCommandFault.NOT_A_BOOK(name=source.name))
        book = source.open_book()
        for number, game in enumerate(source.games(), 1):
            reporter.problems(game.problems)
            reporter.progress(trn("{count:,} game", "{count:,} games", number))
        reporter.guessed_encoding(source.name, source.code_page)
        if source.games_found or not book.placed or book.placed < len(book.mentions):  # else it only says "no game"
            reporter.problems(source.problems)
    reporter.clear()
    edition = Edition(book, style)
    with output_stream(output) as stream:
        finish(write_book(stream, edition, _KINDS.get(suffix, "text"), Path(source.name).stem))
    return reporter.status
