"""Guards an input that is also the output."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from viewer.cli.inputs import opened
from viewer.cli.messages import UsageError
from viewer.formats.decoding import loses_letters
from viewer.game.record import Game
from viewer.reading.options import Options
from viewer.reading.source import Source
from viewer.writing.formats import FORMATS
from viewer.writing.pgn import write_pgn
from viewer.writing.style import Style

_BLOCK_BYTES = 1 << 20


def is_input(output: Path, name: str) -> bool:
    try:
        return os.path.samestat(output.stat(), os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat())
    except (OSError, ValueError):
        return False


def check_for_changes(path: Path) -> Callable[[], None]:
    """Return a check that raises UsageError if the file is no longer as it is now."""
    before = _state(path)

    def check() -> None:
        if _state(path) != before:
            raise UsageError(f"another program changed {path} during the conversion, so it was left as it is.")

    return check


def _state(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def refuse_loss(path: Path, arguments: Namespace, format: str) -> None:
    """Raises UsageError if writing the games back would lose more than the user asked to."""
    if arguments.template is not None and not arguments.to:
        raise UsageError(f"games in a template's words cannot be read again, so {path} is kept; name another output.")
    with opened(str(path), arguments) as source:
        if (
            source.content.packing
            or source.document
            or (source.is_book and next(source.games(), None))
            or source.is_wrapped
        ):
            raise UsageError(f"{path} is a book or an archive, and would lose all but its games; name another output.")
        place = _first_lost_letter(source)
        if source.code_page:
            raise UsageError(
                f"{path} is not UTF-8, and {source.code_page} is only a guess, so the file was left as it is; "
                f"give its encoding with --encoding, or name another output."
            )
        if place:
            raise UsageError(
                f"{path}:{place[0]}:{place[1]}: this letter is not {source.encoding} and would be lost, so the file "
                f"was left as it is; give its real encoding, or name another output."
            )
    if format != "pgn" and not _keeps_all(path, arguments, format):
        raise UsageError(
            f"{path} is the input, and the format {format} would not keep all of it; "
            f"name another output, or give --format pgn."
        )


def _keeps_all(path: Path, arguments: Namespace, format: str) -> bool:
    """Return whether the file is so bare that `format` can hold everything in it."""
    with opened(str(path), arguments) as source:
        if source.tagged or format not in ("text", "moves"):
            return False
        return all(_reads_back(game, format) for game in source.games())


def _reads_back(game: Game, format: str) -> bool:
    written = FORMATS[format].game(game, Style(), 1)
    read_back = Source.of_text("", written, Options()).games()
    return [write_pgn(each) for each in read_back] == [write_pgn(game)]


def _first_lost_letter(source: Source) -> tuple[int, int] | None:
    number, rest = 1, b""
    while data := rest + (more := source.content.read(max(_BLOCK_BYTES, len(rest)))):
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1 if more else len(data)
        text, rest = source.reader.text(data[:end]), data[end:]
        # Transcoding has already put the replacement character into the bytes.
        if loses_letters(b"" if source.content.transcoded_from else data[:end], text):
            at = text.index("\ufffd")
            return number + text.count("\n", 0, at), at - text.rfind("\n", 0, at)
        number += text.count("\n")
    return None
