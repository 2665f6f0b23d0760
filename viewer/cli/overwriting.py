"""Guards an input that is also the output."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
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


class OverwriteFault(MessageKind):
    """The reasons why an input is not overwritten."""

    CHANGED = tr_noop("another program changed {path} during the conversion, so it was left as it is.")
    TEMPLATE = tr_noop("games in a template's words cannot be read again, so {path} is kept; name another output.")
    MORE_THAN_GAMES = tr_noop("{path} is a book or an archive, and would lose all but its games; name another output.")
    GUESSED_ENCODING = tr_noop(
        "{path} is not UTF-8, and {encoding} is only a guess, so the file was left as it is; "
        "give its encoding with --encoding, or name another output."
    )
    LOST_LETTER = tr_noop(
        "{path}:{line}:{column}: this letter is not {encoding} and would be lost, so the file "
        "was left as it is; give its real encoding, or name another output."
    )
    LOSSY_FORMAT = tr_noop(
        "{path} is the input, and the format {format} would not keep all of it; "
        "name another output, or give --format pgn."
    )


def is_input(output: Path, name: str) -> bool:
    """Return whether the output is the same file as the input `name`."""
    try:
        return os.path.samestat(output.stat(), os.fstat(sys.stdin.fileno()) if name == "-" else Path(name).stat())
    except (OSError, ValueError):
        return False


def check_for_changes(path: Path) -> Callable[[], None]:
    """Return a check that raises UsageError if the file is no longer as it is now."""
    before = _state(path)

    def check() -> None:
        """Raises a usage error if the file has changed in the meantime."""
        if _state(path) != before:
            raise UsageError(OverwriteFault.CHANGED(path=path))

    return check


def _state(path: Path) -> tuple[int, ...] | None:
    """Returns a file's inode, size and times of change, or None if they cannot be read."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def refuse_loss(path: Path, arguments: Namespace, format: str) -> None:
    """Raise UsageError if writing the games back over `path` would lose more than the user asked to."""
    if arguments.template is not None and not arguments.to:
        raise UsageError(OverwriteFault.TEMPLATE(path=path))
    with opened(str(path), arguments) as source:
        if (
            source.content.packing
            or source.document
            or (source.is_book and next(source.games(), None))
            or source.is_wrapped
            or source.database is not None
        ):
            raise UsageError(OverwriteFault.MORE_THAN_GAMES(path=path))
        place = _first_lost_letter(source)
        if source.code_page:
            raise UsageError(OverwriteFault.GUESSED_ENCODING(path=path, encoding=source.code_page))
        if place:
            raise UsageError(
                OverwriteFault.LOST_LETTER(path=path, line=place[0], column=place[1], encoding=source.encoding)
            )
    if format != "pgn" and not _keeps_all(path, arguments, format):
        raise UsageError(OverwriteFault.LOSSY_FORMAT(path=path, format=format))


def _keeps_all(path: Path, arguments: Namespace, format: str) -> bool:
    """Return whether the file is so bare that `format` can hold everything in it."""
    with opened(str(path), arguments) as source:
        if source.tagged or format not in ("text", "moves"):
            return False
        return all(_reads_back(game, format) for game in source.games())


def _reads_back(game: Game, format: str) -> bool:
    """Tells whether a game is the same after being written in this format and read again."""
    written = FORMATS[format].game(game, Style(), 1)
    read_back = Source.of_text("", written, Options()).games()
    return [write_pgn(copy) for copy in read_back] == [write_pgn(game)]


def _first_lost_letter(source: Source) -> tuple[int, int] | None:
    """Return the line and the column of the first letter that cannot be decoded, if there is one."""
    number = 1
    rest = b""
    while True:
        more = source.content.read(max(_BLOCK_BYTES, len(rest)))
        data = rest + more
        if not data:
            return None
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1 if more else len(data)
        text = source.reader.text(data[:end])
        rest = data[end:]
        # Transcoding has already put the replacement character into the bytes.
        if loses_letters(b"" if source.content.transcoded_from else data[:end], text):
            at = text.index("\ufffd")
            return number + text.count("\n", 0, at), at - text.rfind("\n", 0, at)
        number += text.count("\n")
