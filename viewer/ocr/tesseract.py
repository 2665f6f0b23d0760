"""Reads lines of text with Tesseract, where the models of PP-OCR are missing or the page is in Cyrillic."""

from __future__ import annotations

import math
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import lxml.html
import numpy as np
from PIL import Image, ImageFilter

from viewer.base.programs import run_program
from viewer.ocr.preparing import INK, StraightPage
from viewer.ocr.regions import long_runs
from viewer.ocr.strips import STRIP_HEIGHT, Letter, LineCores
from viewer.pictures.decoding import as_png

SECONDS_A_RUN = 300  # for a few dozen lines; only a program that hangs comes near it
_LETTER_HEIGHT = 10  # pixels, at which the lines are looked for
_MOST_PIXELS = 8_000_000
_RULE = 5  # letters; a longer stroke is a rule or an underlining
_RIDGE = 1.08  # how much darker the middle of a line is than its surroundings
_FAINTEST = 14
_GROWTH = 2.35
_ROW = STRIP_HEIGHT + 24  # pixels for each strip, on the sheet that Tesseract is given
_ROWS_A_RUN = 32
_RUNS_AT_ONCE = 2
_LOST_SPACE = 3.0  # a cost; it often joins short words
_MODESTY = 0.2  # by which its confidence in a word that is in no dictionary falls short
_UNLISTED = 0.01  # the probability of a rival that it lists with none


class TesseractRecogniser:
    """The program Tesseract, reading in one language. It raises OSError or TimeoutExpired if the program fails."""

    def __init__(self, program: str, language: str = "eng") -> None:
        self.name = f"tesseract-{language}"
        self._program = program
        self._language = language

    @cached_property
    def languages(self) -> list[str]:
        """The codes of the languages that are installed."""
        return run_program(self._program, "--list-langs", timeout=SECONDS_A_RUN).stdout.decode("latin-1").split()

    def in_language(self, language: str) -> TesseractRecogniser | None:
        """Return the recogniser for another language beside English, if that is installed."""
        return TesseractRecogniser(self._program, f"{language}+eng") if language in self.languages else None

    def line_cores(self, page: StraightPage) -> LineCores:
        """Return the ridges of the page's ink, smeared along the lines. Tesseract's own layout drops short cells."""
        width, height = page.picture.size
        scale = min(_LETTER_HEIGHT / page.letter_height, math.sqrt(_MOST_PIXELS / (width * height)))
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        pixels = np.asarray(page.picture.resize(size, Image.Resampling.LANCZOS))
        ink = pixels < INK
        rules = long_runs(ink, _RULE * _LETTER_HEIGHT) | long_runs(ink.T, _RULE * _LETTER_HEIGHT).T
        darkness = Image.fromarray(np.where(rules, 0, 255 - pixels).astype(np.uint8))
        near = np.asarray(darkness.filter(ImageFilter.GaussianBlur((0.9 * _LETTER_HEIGHT, 0.25 * _LETTER_HEIGHT))))
        wide = np.asarray(darkness.filter(ImageFilter.GaussianBlur((0.9 * _LETTER_HEIGHT, 0.8 * _LETTER_HEIGHT))))
        return LineCores((near > _RIDGE * wide) & (near > _FAINTEST), _GROWTH)

    def read(self, strips: list[Image.Image]) -> list[list[Letter]]:
        """Return the letters and spaces of each strip."""
        batches = [strips[start : start + _ROWS_A_RUN] for start in range(0, len(strips), _ROWS_A_RUN)]
        with ThreadPoolExecutor(_RUNS_AT_ONCE) as pool:
            return [letters for batch in pool.map(self._read_together, batches) for letters in batch]

    def _read_together(self, strips: list[Image.Image]) -> list[list[Letter]]:
        """Return the letters of strips that are set one under another for one run of the program."""
        sheet = Image.new("L", (max(strip.width for strip in strips), _ROW * len(strips)), 255)
        for row, strip in enumerate(strips):
            sheet.paste(strip, (0, row * _ROW + (_ROW - STRIP_HEIGHT) // 2))
        settings = ("lstm_choice_mode=2", "hocr_char_boxes=1", "tessedit_create_hocr=1", "tessedit_do_invert=0")
        arguments = ["-l", self._language, "--psm", "6", "--dpi", "300"]
        arguments += (word for setting in settings for word in ("-c", setting))
        command = (self._program, "stdin", "stdout", *arguments)
        done = run_program(*command, input=as_png(sheet), timeout=SECONDS_A_RUN, OMP_THREAD_LIMIT="1")
        try:
            done.check_returncode()
        except subprocess.CalledProcessError:
            raise OSError(0, "Tesseract failed") from None
        readings: list[list[Letter]] = [[] for _ in strips]
        for word in lxml.html.fromstring(done.stdout).find_class("ocrx_word"):
            left, top, _, bottom = map(int, word.attrib["title"].split(";")[0].split()[1:])
            letters = readings[min(len(strips) - 1, (top + bottom) // 2 // _ROW)]
            letters += [Letter(" ", left - 1, 1)] if letters else []
            letters += _letters_of(word)
        return readings


def _letters_of(word: lxml.html.HtmlElement) -> Iterator[Letter]:
    """Yield the letters of a word in hOCR, where each one's box is followed by its choices."""
    probability = float(word.attrib["title"].split()[-1]) / 100 + _MODESTY
    for element in word:
        title = element.get("title", "").replace(";", "").split()
        if title[:1] != ["x_bboxes"] or not element.text:
            continue
        following = element.getnext()
        listed = [] if following is None else [(each.text, each.attrib["title"].split()[1]) for each in following]
        choices = {text: max(_UNLISTED, float(confidence) / 100) for text, confidence in listed if text}
        best = max(choices.values(), default=1)
        # Its confidences are no probabilities, and do not add up to one. Their third power comes nearer.
        rivals = tuple((text, 3 * math.log(best / share)) for text, share in choices.items() if text != element.text)
        rivals += ((element.text + " ", _LOST_SPACE),)
        yield Letter(element.text, (int(title[1]) + int(title[3])) / 2, min(1, probability), rivals)
