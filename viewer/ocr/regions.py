"""Finds the connected regions of a mask, such as the letters of a page or the lines that a detector marks."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]


class Regions(NamedTuple):
    """A mask as horizontal runs of pixels. Runs that touch, also at a corner, have the same label."""

    rows: Indexes
    starts: Indexes
    ends: Indexes
    labels: Indexes  # counted from 0

    def boxes(self) -> Indexes:
        """Return each region's left, top, right and bottom, as one row of an array."""
        boxes = np.zeros((self.labels.max(initial=-1) + 1, 4), np.intp)
        boxes[:, :2] = np.iinfo(np.intp).max
        np.minimum.at(boxes[:, 0], self.labels, self.starts)
        np.minimum.at(boxes[:, 1], self.labels, self.rows)
        np.maximum.at(boxes[:, 2], self.labels, self.ends)
        np.maximum.at(boxes[:, 3], self.labels, self.rows + 1)
        return boxes

    def pixels(self) -> list[tuple[Indexes, Indexes]]:
        """Return the columns and the rows of each region's pixels."""
        order = np.argsort(self.labels, kind="stable")
        lengths = (self.ends - self.starts)[order]
        columns = _ranges(self.starts[order], lengths)
        rows = np.repeat(self.rows[order], lengths)
        cuts = np.cumsum(np.bincount(self.labels[order], lengths)).astype(np.intp)
        return list(zip(np.split(columns, cuts)[:-1], np.split(rows, cuts)[:-1], strict=True))


def runs_of(mask: Mask) -> tuple[Indexes, Indexes, Indexes]:
    """Return the row, the start and the end of each horizontal run of a mask."""
    padded = np.pad(mask, ((0, 0), (1, 1)))
    rows, edges = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return rows[::2], edges[::2], edges[1::2]


def long_runs(mask: Mask, shortest: float) -> Mask:
    """Return the part of a mask that lies in horizontal runs of at least this length."""
    rows, starts, ends = runs_of(mask)
    is_long = ends - starts >= shortest
    lengths = (ends - starts)[is_long]
    found = np.zeros_like(mask)
    found[np.repeat(rows[is_long], lengths), _ranges(starts[is_long], lengths)] = True
    return found


def regions_of(mask: Mask) -> Regions:
    """Return the connected regions of a mask."""
    rows, starts, ends = runs_of(mask)
    width = mask.shape[1] + 2
    first_below = np.searchsorted(rows * width + ends, (rows + 1) * width + starts)
    last_below = np.searchsorted(rows * width + starts, (rows + 1) * width + ends, side="right")
    counts = (last_below - first_below).clip(0)
    upper = np.repeat(np.arange(len(rows)), counts)
    lower = _ranges(first_below, counts)
    labels = np.arange(len(rows))
    while (labels[upper] != labels[lower]).any():
        smaller = np.minimum(labels[upper], labels[lower])
        np.minimum.at(labels, np.maximum(labels[upper], labels[lower]), smaller)
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return Regions(rows, starts, ends, np.unique(labels, return_inverse=True)[1])


def _ranges(starts: Indexes, lengths: Indexes) -> Indexes:
    """Return the ranges with these starts and lengths, one after another."""
    offsets = np.cumsum(lengths) - lengths
    return np.asarray(np.repeat(starts - offsets, lengths) + np.arange(lengths.sum()))
