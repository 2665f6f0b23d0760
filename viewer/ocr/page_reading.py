"""Reads the words of a page in reading order, whichever way up it lies and whatever its language.

picture ── preparing ──▶ straight page ── recogniser ──▶ strips and their letters ── words, layout ──▶ rows
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from PIL import Image

from viewer.base.work import Work
from viewer.ocr.engines import tesseract_recogniser
from viewer.ocr.layout import Row, rows_in_order
from viewer.ocr.preparing import StraightPage
from viewer.ocr.strips import STRIP_HEIGHT, Letter, Recogniser, Strip, strips_of
from viewer.ocr.weight import mark_bold
from viewer.ocr.words import words_in

_SAMPLED_STRIPS = 5
_SAMPLE_WIDTH = 12 * STRIP_HEIGHT
_SHORT_LINE = 3 * STRIP_HEIGHT  # a shorter one counts as so long, since any blot may be read as a letter or two
_STRIPS_A_STEP = 64
_SURE = 0.85  # the probability of a letter
_LEGIBLE = 0.7  # sure letters, for each length of a letter in the sampled lines
_LETTER_WIDTH = 0.42 * STRIP_HEIGHT
_CLEARLY_BETTER = 1.2
_NOISE = 0.6  # the mean probability below which a few letters are taken for a stain or part of a picture
_FEW_LETTERS = 4
# By Tesseract's code for a language, words that are common in it and rare in the others.
_COMMON_WORDS = {
    "eng": "the and with white black would this",
    "deu": "der die und das nicht mit nach schwarz ist",
    "fra": "les des blancs noirs est une pour avec",
    "spa": "las blancas negras por una con del",
    "ita": "il bianco nero che della per",
    "nld": "het een zwart niet van wit",
    "por": "brancas pretas uma com",
}


def upright(page: StraightPage, recogniser: Recogniser) -> tuple[StraightPage, Recogniser]:
    """Return a page turned so that it reads best, with the recogniser that knows its letters."""
    best = (0.0, page, recogniser)
    for quarters in (0, 1):
        lying = page.turned(quarters)
        samples = _samples(strips_of(lying, recogniser.line_cores(lying)))
        for reader in _readers(recogniser):
            for flip in (0, 2):
                pictures = [sample.rotate(90 * flip) for sample in samples]
                legibility = _legibility(pictures, reader.read(pictures))
                if legibility > _CLEARLY_BETTER * best[0]:
                    best = (legibility, lying.turned(flip), reader)
            if best[0] >= _LEGIBLE:
                return best[1:]
    return best[1:] if best[0] > _LEGIBLE / 2 else (page, recogniser)


def _readers(recogniser: Recogniser) -> Iterator[Recogniser]:
    """Yield the recogniser, and then Tesseract for Russian if that is there. PP-OCR's small model has no Cyrillic."""
    yield recogniser
    english = tesseract_recogniser()
    russian = english.in_language("rus") if english else None
    if russian:
        yield russian


def _samples(strips: list[Strip]) -> list[Image.Image]:
    """Return the beginnings of a few of the longer lines."""
    longer = sorted(strips, key=lambda strip: -strip.picture.width)[: len(strips) // 2 + 1]
    chosen = [strip.picture for strip in longer[:: len(longer) // _SAMPLED_STRIPS + 1]]
    return [picture.crop((0, 0, min(picture.width, _SAMPLE_WIDTH), STRIP_HEIGHT)) for picture in chosen]


def _legibility(pictures: list[Image.Image], readings: list[list[Letter]]) -> float:
    """Return how many letters were read with certainty, for the length of the lines."""
    sure = sum(letter.probability > _SURE and letter.text != " " for letters in readings for letter in letters)
    return sure * _LETTER_WIDTH / max(1, sum(max(picture.width - STRIP_HEIGHT, _SHORT_LINE) for picture in pictures))


def rows_on(page: StraightPage, recogniser: Recogniser) -> Work[list[Row]]:
    """Read an upright page as rows of words in reading order, and yield now and then the share that is done."""
    strips = strips_of(page, recogniser.line_cores(page))
    recogniser = _in_the_language(recogniser, strips)
    lines = []
    for start in range(0, len(strips), _STRIPS_A_STEP):
        yield start / len(strips)
        batch = strips[start : start + _STRIPS_A_STEP]
        readings = recogniser.read([strip.picture for strip in batch])
        pairs = zip(batch, readings, strict=True)
        lines += [words_in(strip, letters) for strip, letters in pairs if not _is_noise(letters)]
    rows = rows_in_order(page, lines)
    mark_bold(rows)
    return rows


def _is_noise(letters: list[Letter]) -> bool:
    probabilities = [letter.probability for letter in letters if letter.text != " "]
    return len(probabilities) < _FEW_LETTERS and sum(probabilities) <= _NOISE * len(probabilities)


def _in_the_language(recogniser: Recogniser, strips: list[Strip]) -> Recogniser:
    """Return Tesseract for the language of the longest lines, if it is the recogniser and has that language."""
    english = tesseract_recogniser()
    if not english or recogniser.name != english.name or not set(english.languages) & _COMMON_WORDS.keys() - {"eng"}:
        return recogniser
    readings = recogniser.read([strip.picture for strip in strips[: 2 * _SAMPLED_STRIPS]])
    language = language_of("".join(letter.text for letter in letters) for letters in readings)
    return recogniser if language == "eng" else english.in_language(language) or recogniser


def language_of(lines: Iterable[str]) -> str:
    """Return Tesseract's code for the language of these lines; of equal ones, English."""
    words = Counter(word for line in lines for word in re.findall(r"\w+", line.lower()))
    return max(_COMMON_WORDS, key=lambda code: sum(words[word] for word in _COMMON_WORDS[code].split()))
