"""Cuts the paper out of a photograph, since the grain of a table or the checks of a cloth look like rules."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from viewer.ocr.preparing import evenly_lit
from viewer.ocr.regions import Mask, regions_of

_LONGEST_SIDE = 1800  # pixels, to which the paper is brought
_SIDE_OF_A_SMALL_ONE = 1400
_SEARCHED_SIDE = 900  # pixels, at which it is looked for
_PATCH = 10  # pixels of that picture
_CLEAR = 0.88  # of the lightness nearby; a darker pixel is ink or grain
_MOSTLY_CLEAR = 0.5
_DEEPEST_SHADOW = 0.35  # of the lightness of the lightest paper
_SMALLEST_PIECE = 0.2  # of the largest; a dark column or a fold may part the paper
_ALL_PAPER = 0.8  # of the picture; the rest is then more likely a shaded column at its edge than a table
_DIMMEST = 100  # to which dim paper is raised, or it would be taken for a dark ground with light letters


class Paper(NamedTuple):
    """The paper in a picture, evenly lit, with all around it white."""

    picture: Image.Image
    box: tuple[float, float, float, float]  # as shares of the whole picture's sides


def find_paper(picture: Image.Image) -> Paper | None:
    """Return the light and mostly clear part of a picture, or None if it has none."""
    grey = picture.convert("L")
    patches = _scaled(grey.size, _SEARCHED_SIDE / _PATCH)
    small = grey.resize((patches[0] * _PATCH, patches[1] * _PATCH), Image.Resampling.BOX)
    is_paper = _paper_patches(np.asarray(small))
    inside = Image.fromarray(is_paper).convert("L")
    bounds = inside.getbbox()
    if not bounds:
        return None
    left, top, right, bottom = (np.array(bounds) / (patches * 2)).tolist()
    box = (left * grey.width, top * grey.height, right * grey.width, bottom * grey.height)
    sides = (box[2] - box[0], box[3] - box[1])
    size = _scaled(sides, min(max(*sides, _SIDE_OF_A_SMALL_ONE), _LONGEST_SIDE))
    outside = inside.crop(bounds).point(lambda value: 255 - value).resize(size, Image.Resampling.BILINEAR)
    lightness = max(1, int(np.median(np.asarray(small.reduce(_PATCH))[is_paper])))
    paper = grey.resize(size, box=box)
    paper.paste(lightness, mask=outside)
    if lightness < _DIMMEST:
        paper = paper.point(lambda value: value * _DIMMEST / lightness)
    even = evenly_lit(paper)
    even.paste(255, mask=outside)
    return Paper(even, (left, top, right, bottom))


def _scaled(size: tuple[float, float], longest: float) -> tuple[int, int]:
    scale = longest / max(size)
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _paper_patches(grey: np.ndarray) -> Mask:
    """Return for each patch of a picture whether it lies on the paper."""
    patches = grey.reshape(len(grey) // _PATCH, _PATCH, -1, _PATCH)
    lightest = Image.fromarray(patches.max(axis=(1, 3)))
    nearby = np.asarray(lightest.filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5)))
    clear = (patches > _CLEAR * nearby[:, None, :, None]).mean(axis=(1, 3))
    clear[nearby < _DEEPEST_SHADOW * np.percentile(nearby, 95)] = 0
    around = np.asarray(Image.fromarray((255 * clear).astype(np.uint8)).filter(ImageFilter.BoxBlur(2)))
    pieces = regions_of(around > 255 * _MOSTLY_CLEAR).pixels()
    largest = max((len(rows) for _, rows in pieces), default=0)
    found = np.zeros(clear.shape, bool)
    for columns, rows in pieces:
        found[rows, columns] = len(rows) >= _SMALLEST_PIECE * largest
    found = _filled(_filled(found).T).T
    if found.mean() > _ALL_PAPER:
        return np.ones_like(found)
    return np.asarray(Image.fromarray(found).filter(ImageFilter.MaxFilter(3)))


def _filled(mask: Mask) -> Mask:
    """Return a mask with each row set from its first pixel to its last."""
    from_the_left = np.logical_or.accumulate(mask, axis=1)
    from_the_right = np.logical_or.accumulate(mask[:, ::-1], axis=1)[:, ::-1]
    return np.asarray(from_the_left & from_the_right)
