"""The words of a scanned page, by Tesseract."""

import subprocess
from itertools import groupby
from statistics import median
from typing import NamedTuple

from PIL import Image

from viewer.base import limits
from viewer.base.messages import MessageKind
from viewer.base.programs import find_program, run_program
from viewer.base.translation import tr_noop
from viewer.pictures.decoding import as_png

_WINDOWS_FOLDER = r"C:\Program Files\Tesseract-OCR"  # its installer leaves PATH alone
_EM, _LARGER = 1.35, 1.4  # times the height of a usual word


class OcrAdvice(MessageKind):
    """What the user can do so that scanned pages are read."""

    INSTALL_TESSERACT = tr_noop(
        "install Tesseract to read it (on Debian and Ubuntu the package tesseract-ocr, on macOS "
        "`brew install tesseract`, on Windows `winget install UB-Mannheim.TesseractOCR`)"
    )


class _Box(NamedTuple):
    """One row of Tesseract's table: a word and its box in pixels."""

    line: list[str]  # the numbers of its block, paragraph and line
    text: str
    left: int
    top: int
    width: int
    height: int


class Word(NamedTuple):
    """A word on a scanned page, with its place in pixels."""

    text: str
    left: float
    right: float
    baseline: float  # these two are its line's
    size: float


def tesseract() -> str | None:
    """Return the path of the Tesseract program, or None if it is not installed."""
    return find_program("tesseract", _WINDOWS_FOLDER)


def words_on(page: Image.Image) -> list[Word]:
    """Return the words that Tesseract reads on a page, or raise OSError."""
    program = tesseract()
    if not program:
        raise FileNotFoundError("tesseract")
    picture = as_png(page.convert("L"))
    seconds = limits.PDF_SECONDS_A_PAGE * 0.8
    try:
        done = run_program(program, "stdin", "stdout", "tsv", input=picture, timeout=seconds, OMP_THREAD_LIMIT="1")
        done.check_returncode()
    except subprocess.SubprocessError:
        raise OSError(0, "Tesseract failed on it") from None
    rows = [line.split("\t") for line in done.stdout.decode("utf-8", "replace").splitlines()[1:]]
    boxes = [_Box(row[2:5], row[11], *map(int, row[6:10])) for row in rows if len(row) == 12 and row[11].strip()]
    usual = median(box.height for box in boxes) if boxes else 0
    words = list[Word]()
    for _, group in groupby(boxes, key=lambda box: box.line):
        line = list(group)
        baseline = median(box.top + box.height for box in line)
        height = median(box.height for box in line)
        size = _EM * (height if height > _LARGER * usual else usual)
        words += (Word(box.text, box.left, box.left + box.width, baseline, size) for box in line)
    return words
