"""Asks the workers. If PDFium crashes or hangs, only such a process ends."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import sys
import threading
from base64 import b64decode
from collections.abc import Generator
from itertools import count
from pathlib import Path
from typing import Any

import viewer
from viewer.base import limits
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.pdf.drawn_page import DrawnFigure, DrawnPage, OutlineEntry, TextRun, worker_for
from viewer.game.problems import Unreadable

WORKER_FLAG = "--pdf-worker"  # for the self-contained programs, which have no Python to call
_MOST_CRASHES = 3


def _command() -> list[str]:
    # -P, or a file beside the book could pose as a module.
    return [sys.executable, *([WORKER_FLAG] if hasattr(sys, "frozen") else ["-P", "-m", "viewer.formats.pdf.worker"])]


def _answers(request: dict[str, object]) -> Generator[Any, None, None]:
    paths = filter(None, (str(Path(viewer.__file__).parent.parent), os.environ.get("PYTHONPATH")))
    with subprocess.Popen(
        _command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ) as worker:  # fmt: skip
        assert worker.stdin and worker.stdout
        try:
            with contextlib.suppress(OSError), worker.stdin:
                worker.stdin.write(json.dumps(request).encode() + b"\n")
            while True:
                watchdog = threading.Timer(limits.PDF_SECONDS_A_PAGE, worker.kill)
                watchdog.daemon = True
                watchdog.start()
                try:
                    line = worker.stdout.readline()
                finally:
                    watchdog.cancel()
                if not line.endswith(b"\n"):
                    return
                if "refusal" in (answer := json.loads(line)):
                    raise Unreadable(FileFault[answer["refusal"]](**answer.get("arguments", {})))
                yield answer
        finally:
            worker.kill()


def sheets_of(path: Path) -> Generator[tuple[DrawnPage, int, list[OutlineEntry]], None, None]:
    """Each page, with the number of pages and the outline. Raises Unreadable."""
    pages, bookmarks, crashes_left = 0, list[OutlineEntry](), _MOST_CRASHES
    workers: dict[int, Generator[Any, None, None]] = {}
    with contextlib.ExitStack() as stack:
        for number in count(1):
            if (worker := worker_for(number)) not in workers:
                workers[worker] = stack.enter_context(
                    contextlib.closing(_answers({"path": str(path), "first": number}))
                )
                if head := next(workers[worker], None):
                    pages, bookmarks = head["pages"], [OutlineEntry(*each) for each in head["bookmarks"]]
                elif not pages:
                    raise Unreadable(FileFault.PDF_LIBRARY_GAVE_UP())
            if answer := next(workers[worker], None):
                sheet = DrawnPage._make(answer)
                stretches, figures = (
                    list(map(TextRun._make, sheet.stretches)),
                    list(map(DrawnFigure._make, sheet.figures)),
                )
                yield sheet._replace(stretches=stretches, figures=figures), pages, bookmarks
            elif pages:
                del workers[worker]
                crashes_left -= 1
                fault = PartFault.PAGE_CRASHED if crashes_left else PartFault.LAST_PAGE_CRASHED
                yield DrawnPage.missing(number, fault.name), pages, bookmarks
            if number >= pages or not crashes_left:
                return


def page_picture(path: Path, page: int, pixels: int) -> bytes:
    """As a PNG of that width. Raises Unreadable."""
    with contextlib.closing(_answers({"path": str(path), "picture_of": page, "pixels": pixels})) as answers:
        if answer := next(answers, None):
            return b64decode(answer["png"])
    raise Unreadable(FileFault.DAMAGED_AT_PAGE(page=page))
