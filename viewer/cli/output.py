"""Where a command writes: a file that is replaced in one step, or standard output."""

import io
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

from viewer.base.atomic import replacing_after_long_work
from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.cli.messages import UsageError
from viewer.formats.packing import writing
from viewer.reading.inputs.registry import names_a_database

_CONTROLS = re.compile(rb"[\x00-\x08\x0b-\x1f\x7f]|\xc2[\x80-\x9f]")


class OutputFault(MessageKind):
    """The reasons why an output cannot be written."""

    NOT_WRITTEN = tr_noop("{path} cannot be written: {cause}.")
    DATABASE = tr_noop("{path} is the name of a database, which is never written to; name another output.")
    MISSING_LIBRARIES = tr_noop("{advice}")


class _Terminal(io.RawIOBase):
    """A stream to the terminal that replaces control characters. Each write must be whole letters of UTF-8."""

    def write(self, data: bytes) -> int:  # type: ignore[override]
        """Writes to standard output with control characters replaced."""
        sys.stdout.buffer.write(_CONTROLS.sub("\ufffd".encode(), data))
        return len(data)


def output_path(arguments: Namespace) -> Path | None:
    """Return the file to write, or None for standard output. Raise UsageError for a file of a database."""
    if arguments.output in (None, "-"):
        return None
    if names_a_database(Path(arguments.output)):
        raise UsageError(OutputFault.DATABASE(path=arguments.output))
    return Path(arguments.output)


@contextmanager
def output_stream(output: Path | None, last_check: Callable[[], None] = lambda: None) -> Iterator[BinaryIO]:
    """Yield the stream to write to. `last_check` can save the old file by raising an error."""
    replace = partial(replacing_after_long_work, last_check=last_check)
    standard = cast(BinaryIO, _Terminal()) if sys.stdout.isatty() else sys.stdout.buffer
    try:
        with writing(output, replace) if output else nullcontext(standard) as stream:
            yield stream
    except OSError as error:
        if not output or isinstance(error, BrokenPipeError):
            raise
        raise UsageError(OutputFault.NOT_WRITTEN(path=output, cause=error.strerror)) from None


def require_pdf_libraries() -> None:
    """Raise UsageError if Qt, which writes PDF, lacks system libraries."""
    from viewer.desktop.system_libraries import advice, missing_packages  # loads ctypes

    missing = missing_packages(for_x11=False)
    if missing:
        raise UsageError(OutputFault.MISSING_LIBRARIES(advice=advice(missing)))
