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

from viewer.base import limits
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.pdf.drawn_page import DrawnFigure, DrawnPage, OutlineEntry, TextRun, worker_for
from viewer.game.problems import Unreadable

WORKER_FLAG = "--pdf-worker"  # for the self-contained programs, which have no Python to call
_MOST_CRASHES = 3
_IMPORT_ROOT = Path(__file__).parents[3]  # the folder that holds the package `viewer`


def _command() -> list[str]:
    """Return the command line that starts a PDF worker."""
    # -P, or a file beside the book could pose as a module.
    return [sys.executable, *([WORKER_FLAG] if hasattr(sys, "frozen") else ["-P", "-m", "viewer.formats.pdf.worker"])]


def _answers(request: dict[str, object]) -> Generator[Any, None, None]:
    """Start a worker, send it the request, and yield its answers until it ends or hangs."""
    paths = filter(None, (str(_IMPORT_ROOT), os.environ.get("PYTHONPATH")))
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
                answer = json.loads(line)
                if "refusal" in answer:
                    raise Unreadable(FileFault[answer["refusal"]](**answer.get("arguments", {})))
                yield answer
        finally:
            worker.kill()


def drawn_pages_of(path: Path, password: str = "") -> Generator[tuple[DrawnPage, int, list[OutlineEntry]], None, None]:
    """Yield each page, with the number of pages and the outline, or raise Unreadable."""
    pages = 0
    bookmarks = list[OutlineEntry]()
    crashes_left = _MOST_CRASHES
    workers: dict[int, Generator[Any, None, None]] = {}
    with contextlib.ExitStack() as stack:
        for number in count(1):
            worker = worker_for(number)
            if worker not in workers:
                workers[worker] = stack.enter_context(
                    contextlib.closing(_answers({"path": str(path), "password": password, "first": number}))
                )
                head = next(workers[worker], None)
                if head:
                    pages = head["pages"]
                    bookmarks = [OutlineEntry(*entry) for entry in head["bookmarks"]]
                elif not pages:
                    raise Unreadable(FileFault.PDF_LIBRARY_GAVE_UP())
            answer = next(workers[worker], None)
            if answer:
                drawn = DrawnPage._make(answer)
                runs = list(map(TextRun._make, drawn.runs))
                figures = list(map(DrawnFigure._make, drawn.figures))
                yield drawn._replace(runs=runs, figures=figures), pages, bookmarks
            elif pages:
                del workers[worker]
                crashes_left -= 1
                fault = PartFault.PAGE_CRASHED if crashes_left else PartFault.LAST_PAGE_CRASHED
                yield DrawnPage.missing(number, fault.name), pages, bookmarks
            if number >= pages or not crashes_left:
                return


def page_picture(path: Path, page: int, pixels: int, password: str = "") -> bytes:
    """Return a page as a PNG of that width, or raise Unreadable."""
    return _picture({"path": str(path), "password": password, "picture_of": page, "pixels": pixels}, page)


def page_scan(path: Path, page: int, password: str = "") -> bytes:
    """Return a page as a grey PNG that is fine enough for its words to be recognised, or raise Unreadable."""
    return _picture({"path": str(path), "password": password, "scan_of": page}, page)


def _picture(request: dict[str, object], page: int) -> bytes:
    with contextlib.closing(_answers(request)) as answers:
        answer = next(answers, None)
        if answer:
            return b64decode(answer["png"])
    raise Unreadable(FileFault.DAMAGED_AT_PAGE(page=page))
