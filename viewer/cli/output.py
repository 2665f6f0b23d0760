"""Where a command writes: a file that is replaced in one step, or standard output."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO

from viewer.cli.messages import UsageError
from viewer.formats.packing import writing


def output_path(arguments: Namespace) -> Path | None:
    return Path(arguments.output) if arguments.output not in (None, "-") else None


@contextmanager
def output_stream(output: Path | None) -> Iterator[BinaryIO]:
    try:
        with writing(output) if output else nullcontext(sys.stdout.buffer) as stream:
            yield stream
    except OSError as error:
        if not output or isinstance(error, BrokenPipeError):
            raise
        raise UsageError(f"{output} cannot be written: {error.strerror}.") from None
