"""Makes words of the letters of a strip, and measures in its ink what no recogniser tells: gaps, weight, figurines."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

import numpy as np
from PIL import Image

from viewer.ocr.preparing import INK
from viewer.ocr.regions import Mask, long_runs, regions_of, runs_of
from viewer.ocr.strips import STRIP_HEIGHT, Letter, Strip

Box = tuple[int, int, int, int]
SHAPE_SIDE = 14  # pixels of the picture that is kept of a sign before a square
_EM = 0.8  # of a strip's height
# Lengths are in a strip's pixels.
_UNDERLINING = 1.2 * STRIP_HEIGHT
_FAINT_INK = 215  # a grey level
_LIKELY_SPACE, _SURE_SPACE = 7, 19
_SHARE_OF_A_SPACE = 0.75  # of those that were read in the line
_HALF_A_LETTER = 8
_CUT_OFF = 10  # a letter so near a strip's end is part of the next word
_WIDEST_LETTER = 48
_LIKELY = 4.0  # the cost of a space, as a rival, up to which a gap in the ink makes it one
_IN_THE_DOTS = 0.85  # of the ink of a row of dots; the rest may be specks
_SURE = 0.8  # a probability
# Of a figurine, for the height of the digits beside it.
_NARROWEST_SIGN, _WIDEST_SIGN, _LOWEST_SIGN = 0.62, 1.75, 0.92
_WIDEST_SMALL_LETTER = 0.95
_RULES = ("|", "_")  # what is made of rules and underlining
_SQUARE = re.compile(r"[x×:]?[a-h](?:[1-8]|[lI](?![^\W\d]))")


@dataclass
class ScannedWord:
    """A word on a straight page. Lengths are in its pixels."""

    text: str
    left: float
    right: float
    middle: float
    size: float  # of its type
    rivals: tuple[tuple[int, str, float], ...] = ()  # a letter's place, what else may stand there, and the cost
    stroke: float = 0  # the width of its strokes, for its size
    underlining: float = 0  # the share of its length
    is_bold: bool = False
    sign: tuple[int, int, bytes] | None = None  # the span and the picture of what stands before a square in it


def words_in(strip: Strip, letters: list[Letter]) -> list[ScannedWord]:
    """Return the words of a strip whose letters have been read."""
    grey = np.asarray(strip.picture)
    ink, underlining = _without_underlining(grey)
    letters = [letter for letter in letters if _CUT_OFF < letter.middle < strip.picture.width - _CUT_OFF]
    letters = [letter for letter in letters if letter.text not in _RULES]
    letters, signs = _with_signs(strip.picture, ink, letters)
    words = []
    for own, left, right in _spaced(ink, letters):
        box = strip.on_the_page(left, right)
        word = ScannedWord("", box[0], box[2], (box[1] + box[3]) / 2, _EM * (box[3] - box[1]))
        for letter in own:
            place = len(word.text)
            word.rivals += tuple((place, text, round(cost, 1)) for text, cost in letter.rivals)
            word.text += letter.text
            if letter in signs:
                word.sign = (place, len(word.text), signs[letter])
        if _is_a_row_of_dots(ink[:, left:right]):  # which stands for a move, and is read as all sorts of things
            word.text = "...," if word.text.endswith(",") else "..."
            word.rivals = ()
            word.sign = None
        word.stroke = _stroke(np.where(ink, 255 - grey, 0)[:, left:right])
        word.underlining = float(underlining[left:right].sum() / max(1, right - left))
        words.append(word)
    return [word for word in words if word.text]


def _is_a_row_of_dots(ink: Mask) -> bool:
    """Return whether a patch has only several small marks on the baseline."""
    in_bands = np.convolve(ink.sum(axis=1), np.ones(STRIP_HEIGHT // 5))
    is_in_one_band = in_bands.max() >= _IN_THE_DOTS * ink.sum() and in_bands.argmax() > 0.6 * STRIP_HEIGHT
    return bool(is_in_one_band and ink.shape[1] > STRIP_HEIGHT / 2)


def _without_underlining(grey: np.ndarray) -> tuple[Mask, Mask]:
    """Return the ink of the strip's own line without any underlining, and the columns that are underlined."""
    ink = grey < INK
    in_rows = ink.sum(axis=1)
    middle = STRIP_HEIGHT // 2
    lower = middle + 4 + int(np.diff(in_rows[middle : middle + STRIP_HEIGHT // 3]).argmin())  # under the baseline
    faint = grey[lower - 1 :] < _FAINT_INK
    wavering = faint[1:] | faint[:-1] & np.roll(faint[1:], 1, axis=1) | np.roll(faint[1:], -1, axis=0)
    rule = long_runs(wavering | np.roll(wavering, 2, axis=1), _UNDERLINING)
    ink[lower:] &= ~rule
    rows, starts, ends, labels = regions = regions_of(ink)
    boxes = regions.boxes()
    is_foreign = (boxes[:, 3] < 0.22 * STRIP_HEIGHT) | (boxes[:, 1] > 0.8 * STRIP_HEIGHT)  # of the next line
    is_foreign |= (boxes[:, 3] - boxes[:, 1] >= STRIP_HEIGHT) & (boxes[:, 2] - boxes[:, 0] < _HALF_A_LETTER)  # a rule
    for run in np.flatnonzero(is_foreign[labels]):
        ink[rows[run], starts[run] : ends[run]] = False
    return ink, np.asarray(rule.any(axis=0))


def _stroke(darkness: np.ndarray) -> float:
    """Return the width of the strokes in a patch: twice its ink for its outline."""
    pixels = darkness.astype(np.float32)
    outline = np.abs(np.diff(pixels, axis=1, prepend=0, append=0)).sum()
    return float(2 * pixels.sum() / outline / STRIP_HEIGHT) if outline else 0


def _spaced(ink: Mask, letters: list[Letter]) -> Iterator[tuple[list[Letter], int, int]]:
    """Yield the letters of each word with the edges of its ink. A wide gap is a space even if none was read."""
    _, starts, ends = runs_of(np.asarray(~ink.any(axis=0, keepdims=True)))
    visible = [(index, letter) for index, letter in enumerate(letters) if letter.text != " "]
    if not visible:
        return

    def widest_gap(left: float, right: float) -> tuple[int, int]:
        lengths = np.minimum(ends, right + _HALF_A_LETTER / 2) - np.maximum(starts, left - _HALF_A_LETTER / 2)
        lengths = np.where(((starts + ends) / 2 > left) & ((starts + ends) / 2 < right) | (lengths > 12), lengths, 0)
        if not (lengths > 0).any():
            return round((left + right) / 2), round((left + right) / 2)
        return int(starts[lengths.argmax()]), int(ends[lengths.argmax()])

    gaps = [widest_gap(letter.middle, following.middle) for (_, letter), (_, following) in pairwise(visible)]
    spaces = [
        end - start for (start, end), (one, two) in zip(gaps, pairwise(visible), strict=True) if two[0] > one[0] + 1
    ]
    likely = max(_LIKELY_SPACE, _SHARE_OF_A_SPACE * float(np.median(spaces))) if spaces else _LIKELY_SPACE
    first, last = visible[0][1], visible[-1][1]
    left = max(0, widest_gap(first.middle - _WIDEST_LETTER, first.middle)[1])
    word = [first]
    for (start, end), ((index, letter), (next_index, following)) in zip(gaps, pairwise(visible), strict=True):
        may_be_a_space = dict(letter.rivals).get(letter.text + " ", _LIKELY) < _LIKELY
        is_wide = end - start >= (min(likely, _SURE_SPACE) if may_be_a_space else _SURE_SPACE)
        if next_index > index + 1 or (is_wide and following.text not in ".,;"):
            yield word, min(left, start - 1), start
            word = []
            left = end
        word.append(following)
    yield word, left, max(left + 1, widest_gap(last.middle, last.middle + _WIDEST_LETTER)[0])


def _with_signs(picture: Image.Image, ink: Mask, letters: list[Letter]) -> tuple[list[Letter], dict[Letter, bytes]]:
    """Return the letters with one for each large sign before a square, and the pictures of those signs.

    Such a sign is a capital or a figurine. A figurine is mostly not read at all, and its letter is then empty.
    """
    text = "".join(letter.text[0] for letter in letters)
    signs = {}
    letters = list(letters)
    done = len(letters)
    for square in reversed(list(_SQUARE.finditer(text))):
        height = _height_at(ink, letters[square.end() - 1].middle) if square.end() <= done else 0
        first = square.start()
        found = _sign_at(ink, letters, first, height)
        if not found and first and re.fullmatch("[a-h1-8]", text[first - 1]):  # as in Nbd7
            first -= 1
            found = _sign_at(ink, letters, first, height)
        if not found:
            continue
        box, done = found
        inside = [letter for letter in letters[done:first] if letter.text != " "]
        read = "".join(letter.text for letter in inside)
        sign = inside[0] if len(inside) == 1 else Letter(read, (box[0] + box[2]) / 2, 0)
        has_a_space = done > 0 and letters[done - 1].text not in " .([…" and (len(inside) < first - done or not read)
        letters[done:first] = [Letter(" ", box[0], 1), sign] if has_a_space else [sign]
        signs[sign] = picture.resize((SHAPE_SIDE, SHAPE_SIDE), Image.Resampling.BOX, box).tobytes()
    return letters, signs


def _sign_at(ink: Mask, letters: list[Letter], first: int, height: int) -> tuple[Box, int] | None:
    """Return the box of a sign before the letter with index `first`, and the index of the first letter read in it."""
    box = _sign_before(ink, letters[first].middle, height)
    if not box:
        return None
    start = next(index for index in range(first + 1) if index == first or letters[index].middle > box[0] + 1)
    inside = [letter for letter in letters[start:first] if letter.text != " "]
    if inside and all(letter.probability > _SURE for letter in inside):
        is_narrow = box[2] - box[0] < _WIDEST_SMALL_LETTER * height
        if len(inside) > 1 or inside[0].text.islower() or (is_narrow and not inside[0].text.isupper()):
            return None
    return box, start


def _height_at(ink: Mask, middle: float) -> int:
    """Return the height of the ink around a letter, or that of a digit if the letter is a small one."""
    rows = np.flatnonzero(ink[:, max(0, round(middle) - _HALF_A_LETTER) : round(middle) + _HALF_A_LETTER].any(axis=1))
    return int(np.clip(rows[-1] - rows[0] + 1, 0.42 * STRIP_HEIGHT, 0.58 * STRIP_HEIGHT)) if len(rows) else 0


def _sign_before(ink: Mask, middle: float, height: int) -> Box | None:
    """Return the box of the ink right before the letter with this middle, if it has the size of a figurine."""
    counts = ink.sum(axis=0)
    near = range(max(1, round(middle - 0.7 * height)), min(len(counts), round(middle - 0.12 * height)))
    if not near:
        return None
    right = min(near, key=lambda column: (counts[column], abs(middle - 0.35 * height - column)))
    start = max(0, round(right - (_WIDEST_SIGN + 0.4) * height))
    filled = [(key, len(list(group))) for key, group in groupby(counts[start:right][::-1] > 0)]
    if not filled[0][0]:
        gap = filled.pop(0)[1]
        right -= gap
        if gap > 0.3 * height or not filled:
            return None
    left = right - filled[0][1]
    if len(filled) > 2 and filled[1][1] == 1 and right - left < height:  # a hairline is broken
        left -= 1 + filled[2][1]
    if right - left > _WIDEST_SIGN * height:  # it touches what stands before it
        left = min(range(left, round(right - 0.8 * height)), key=lambda column: (counts[column], column))
    rows = np.flatnonzero(ink[:, left:right].any(axis=1))
    if right - left < _NARROWEST_SIGN * height or rows[-1] - rows[0] + 1 < _LOWEST_SIGN * height:
        return None
    return left, int(rows[0]), right, int(rows[-1]) + 1
