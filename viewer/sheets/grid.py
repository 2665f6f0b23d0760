"""Finds the evenly ruled rows in a picture, under perspective and a fold, and lays them flat."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from viewer.ocr.regions import Mask, runs_of

ROW = 32  # pixels from one rule to the next, once the grid is flat
FEWEST_ROWS = 10
SPARE_ROWS = 3  # are added above and below, for a rule that a dark heading hides, and for the printed results
_RIDGE = 14  # grey levels by which a rule is darker than the paper on both sides
_RIDGE_REACH = 4  # pixels
_MOST_POINTS = 14_000
_STEEPEST = 30  # degrees
_STRONGEST_PERSPECTIVE = 0.4  # by which one side of the picture may be magnified
_SLABS = 24  # across the picture; a rule is followed from each to the next
_RULED = 0.62  # the share of a slab's width that a rule must cover
_SHORTEST_RULE = 3  # slabs
_LONGEST_GAP = 3
_UNEVEN = 0.2  # of a row's height
_LOWEST_ROW = 12  # pixels
_ROWS_A_SLAB = 3  # in which upright rules are followed
_MOST_ROWS = 80
_BETWEEN_DOTS = 4  # pixels
_UNRULED_MARGIN = 1.5 * ROW  # shading may hide the rules in a column of numbers
_SAME_PLACE = 0.45 * ROW
_STRAIGHT = 27  # pixels to each side for which a rule runs on, as the strokes of letters do not
_LEAST_RULED = 0.2  # of the picture's width, in each of the fewest rows
_LEAST_STRAIGHT = 0.15  # of all crests; in small print some letters line up
_SHORTEST_UNDERLINE = 40  # pixels


class GridEdge(NamedTuple):
    """An upright rule of a flat grid, or the place where its rows begin or end."""

    middle: float
    slope: float = 0  # pixels for each row


class Grid(NamedTuple):
    """Ruled rows laid flat. Row `n` lies between `n * ROW` and `(n + 1) * ROW` of the picture."""

    picture: Image.Image
    edges: list[GridEdge]  # from the left
    to_original: Callable[[float, float], tuple[float, float]]  # a point, as shares of the original's sides

    @property
    def rows(self) -> int:
        return self.picture.height // ROW

    def x_of(self, edge: GridEdge, row: float) -> float:
        """Return where an edge crosses this row."""
        return edge.middle + edge.slope * (row - self.rows / 2)

    def has_edge_at(self, x: float) -> bool:
        """Return whether an edge lies about here."""
        return any(abs(edge.middle - x) < _SAME_PLACE for edge in self.edges)

    def nearest_shift(self, roughly: float) -> float:
        """Return the shift, within a row's height of this one, that lays most edges on others."""
        middles = np.array([edge.middle for edge in self.edges])
        distances = np.subtract.outer(middles, middles).flatten()
        shifts = roughly + np.arange(-ROW, ROW + 1)
        matches = (_SAME_PLACE - np.abs(np.subtract.outer(shifts, distances))).clip(0).sum(axis=1)
        return float(shifts[matches.argmax()])


def find_grid(even: Image.Image) -> Grid | None:
    """Return the grid of an evenly lit picture whose rules are roughly level, or None if it has none."""
    ridges = _ridges(np.asarray(even))
    crests = _crests(ridges)
    points = _on_rules(crests, ridges)
    if len(points) < max(FEWEST_ROWS * _LEAST_RULED * even.width, _LEAST_STRAIGHT * len(crests)):
        return None
    matrix = _levelling(points, even.size)
    level = np.asarray(_mapped(even, matrix, Image.Resampling.BILINEAR)[0])
    level_ridges = _ridges(level)
    if len(_rules(level_ridges, level.shape[1] // _SLABS)) < FEWEST_ROWS:
        return None
    points = np.vstack([_crests(_ridges(level.T)), _ends_of_rules(level_ridges)[:, ::-1]])
    upright = _levelling(points, level.shape, may_turn=False) if len(points) else np.eye(3)
    swap = np.eye(3)[[1, 0, 2]]
    flat, to_even = _mapped(even, swap @ upright @ swap @ matrix, Image.Resampling.BICUBIC)
    rules = _even_rules(_rules(_ridges(np.asarray(flat)), flat.width // _SLABS))
    if rules is None:
        return None
    scale = float(np.median(np.diff(rules, axis=0))) / ROW
    centres = (np.arange(rules.shape[1]) + 0.5) * (flat.width // _SLABS)

    def on_the_flat(x: float, y: float) -> tuple[float, float]:
        row = int(np.clip(y // ROW, 0, len(rules) - 2))
        upper, lower = (np.interp(x * scale, centres, rule) for rule in rules[row : row + 2])
        return x * scale, float(upper + (lower - upper) * (y / ROW - row))

    def to_original(x: float, y: float) -> tuple[float, float]:
        point = to_even @ [*on_the_flat(x, y), 1]
        return float(point[0] / point[2] / even.width), float(point[1] / point[2] / even.height)

    picture = _unfolded(flat, on_the_flat, (round(flat.width / scale), (len(rules) - 1) * ROW), scale)
    edges = _edges(np.asarray(picture))
    return Grid(picture, edges, to_original) if edges else None


def _ridges(grey: np.ndarray) -> np.ndarray:
    """Return by how much each pixel, with its neighbours in the row, is darker than those above and below."""
    dark = 255 - _with_dots_joined(grey).astype(np.int16)
    along = (dark + np.roll(dark, 2, axis=1) + np.roll(dark, -2, axis=1)) // 3
    beside = np.maximum(np.roll(along, _RIDGE_REACH, axis=0), np.roll(along, -_RIDGE_REACH, axis=0))
    return np.asarray(np.minimum(along, 2 * dark) - beside)


def _with_dots_joined(grey: np.ndarray) -> np.ndarray:
    """Return a picture in which short gaps in a row are closed, so that a dotted rule is a solid one."""
    shifts = range(-_BETWEEN_DOTS // 2, _BETWEEN_DOTS // 2 + 1)
    widened = reduce(np.minimum, (np.roll(grey, shift, axis=1) for shift in shifts))
    return reduce(np.maximum, (np.roll(widened, shift, axis=1) for shift in shifts))


def _crests(ridges: np.ndarray) -> np.ndarray:
    """Return the x and y of each pixel at which a ridge is darkest."""
    is_crest = (ridges > 2 * _RIDGE) & (ridges >= np.roll(ridges, 1, 0)) & (ridges > np.roll(ridges, -1, 0))
    return np.argwhere(is_crest)[:, ::-1]


def _thickened(mask: Mask) -> Mask:
    return mask | np.roll(mask, 1, axis=0) | np.roll(mask, -1, axis=0)


def _on_rules(points: np.ndarray, ridges: np.ndarray) -> np.ndarray:
    """Return the crests from which a ridge runs straight on to both sides. A page of print has few."""
    is_ridge = np.pad(_thickened(ridges > _RIDGE), _STRAIGHT)
    places = (points + _STRAIGHT) @ [1, is_ridge.shape[1]]
    is_straight = np.zeros(len(points), bool)
    for slope in np.tan(np.radians(np.arange(-_STEEPEST, _STEEPEST + 1, 3))):
        kept = np.flatnonzero(~is_straight)
        for step in sorted(range(-_STRAIGHT, _STRAIGHT + 1, 3), key=abs, reverse=True):
            kept = kept[is_ridge.take(places[kept] + round(step * slope) * is_ridge.shape[1] + step)]
        is_straight[kept] = True
    return np.asarray(points[is_straight])


def _ends_of_rules(ridges: np.ndarray) -> np.ndarray:
    """Return the x and y of short upright strokes at the ends of level rules, for a form that has only underlines."""
    rows, starts, ends = runs_of(_thickened(ridges > _RIDGE))
    is_long = ends - starts > _SHORTEST_UNDERLINE
    strokes = [np.stack([x[is_long], rows[is_long] + shift], axis=1) for x in (starts, ends) for shift in (-5, 0, 5)]
    return np.vstack(strokes)


def _levelling(places: np.ndarray, size: tuple[int, ...], may_turn: bool = True) -> np.ndarray:
    """Return the matrix, about the picture's centre, under which these points fall into the sharpest level lines."""
    columns, rows = np.random.default_rng(0).permutation(places)[:_MOST_POINTS].T
    jitter = np.random.default_rng(1).random(len(rows))  # or the pixels' own rows would be the sharpest
    points = np.stack([columns - size[0] / 2, rows + jitter - size[1] / 2, np.ones(len(rows))])

    def matrix_of(angle: float, perspective: float) -> np.ndarray:
        sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
        turn = [[cosine, sine], [-sine, cosine]] if may_turn else [[1.0, 0.0], [-sine / cosine, 1.0]]
        tilt = [each * perspective / size[0] for each in turn[0]]
        return np.array([[*turn[0], 0], [*turn[1], 0], [*tilt, 1]])

    def sharpness(trial: tuple[float, float], band: float, count: int) -> float:
        _, y, weight = matrix_of(*trial) @ points[:, :count]
        counts = np.bincount(((y / weight + 2 * max(size)) / band).astype(np.intp).clip(0))
        return float(((counts[2:] - counts[:-2]) ** 2).sum())

    perspectives = np.linspace(-_STRONGEST_PERSPECTIVE, _STRONGEST_PERSPECTIVE, 21)
    angles = np.arange(-_STEEPEST, _STEEPEST + 0.1, 0.75)
    trials = [(float(angle), float(each)) for angle in angles for each in perspectives]
    for band, count, step, kept in ((7, _MOST_POINTS // 4, 0.3, 4), (3, _MOST_POINTS, 0.1, 1), (2, _MOST_POINTS, 0, 1)):
        order = np.argsort([sharpness(trial, band, count) for trial in trials])
        best = [trials[index] for index in order[-kept:]]
        steps = np.arange(-2, 3) * step
        trials = [(angle + one, each + other / 25) for angle, each in best for one in steps for other in steps]
    return matrix_of(*best[0])


def _mapped(picture: Image.Image, matrix: np.ndarray, resampling: Image.Resampling) -> tuple[Image.Image, np.ndarray]:
    """Return a picture mapped about its centre, and the matrix that takes the new one's pixels back."""
    centre = np.array([[1, 0, picture.width / 2], [0, 1, picture.height / 2], [0, 0, 1]])
    corners = matrix @ np.linalg.inv(centre) @ [[0, 0, picture.width, picture.width], [0, picture.height] * 2, [1] * 4]
    reach = np.minimum(np.abs(corners[:2] / corners[2]).max(axis=1), max(picture.size) * 0.7)
    back = centre @ np.linalg.inv(matrix) @ [[1, 0, -reach[0]], [0, 1, -reach[1]], [0, 0, 1]]
    size = (round(2 * reach[0]), round(2 * reach[1]))
    coefficients = (back / back[2, 2]).flatten()[:8].tolist()
    return picture.transform(size, Image.Transform.PERSPECTIVE, coefficients, resampling, fillcolor=255), back


def _rules(ridges: np.ndarray, slab: int) -> np.ndarray:
    """Return each rule's height in every slab of this width, or NaN where it does not run."""
    count = ridges.shape[1] // max(1, slab)
    slabs = ridges[:, : count * slab].reshape(len(ridges), count, slab)
    near = _thickened(slabs > _RIDGE)
    strength = np.where(near.mean(axis=2) > _RULED, slabs.clip(0).mean(axis=2), 0)
    around = np.max([np.roll(strength, shift, axis=0) for shift in range(-5, 6)], axis=0)
    is_peak = (strength > 0) & (strength == around) & (strength > np.roll(strength, 1, axis=0))
    rules: list[dict[int, int]] = []
    for index in range(count):
        ends = [(rule, rule[max(rule)]) for rule in rules if index - max(rule) <= _LONGEST_GAP]
        for height in np.flatnonzero(is_peak[:, index]).tolist():
            rule, end = min(ends, key=lambda each: abs(each[1] - height), default=({}, -math.inf))
            if abs(end - height) <= _LOWEST_ROW / 2 and index not in rule:
                rule[index] = height
            else:
                rules.append({index: height})
    found = [[rule.get(index, np.nan) for index in range(count)] for rule in rules if len(rule) >= _SHORTEST_RULE]
    return np.array(sorted(found, key=np.nanmean)).reshape(-1, count)


def _even_rules(rules: np.ndarray) -> np.ndarray | None:
    """Return the longest series of evenly spaced rules, with those that are missing filled in, and spare ones."""
    merged: list[np.ndarray] = []
    for rule in rules:
        if merged and np.nanmean(rule) - np.nanmean(merged[-1]) < _LOWEST_ROW * 0.75:  # pieces of one, or a double rule
            merged[-1] = np.where(np.isnan(merged[-1]), rule, merged[-1])
        else:
            merged.append(rule)
    lengths = np.array([np.isfinite(rule).sum() for rule in merged])
    if len(merged) < FEWEST_ROWS:
        return None
    slabs = np.arange(rules.shape[1])
    long = [rule for rule, length in zip(merged, lengths, strict=True) if length >= 0.5 * np.percentile(lengths, 75)]
    long = [np.interp(slabs, slabs[np.isfinite(rule)], rule[np.isfinite(rule)]) for rule in long]
    if len(long) < FEWEST_ROWS:
        return None
    pitch = float(np.median(np.diff(long, axis=0)))
    series: list[list[np.ndarray]] = []
    for rule in long:
        for earlier in series:
            rows = float(np.median(rule - earlier[-1])) / pitch
            if 1 <= round(rows) <= 3 and abs(rows - round(rows)) < _UNEVEN:
                earlier += list(np.linspace(earlier[-1], rule, round(rows) + 1)[1:])
                break
        else:
            series.append([rule])
    best = np.array(max(series, key=len))
    if not FEWEST_ROWS <= len(best) <= _MOST_ROWS or pitch < _LOWEST_ROW:
        return None
    # A rule that strayed into the writing, or ended early, bends as its neighbours do.
    heights = np.median(best, axis=1, keepdims=True)
    bends = np.pad(best - heights, ((2, 2), (0, 0)), mode="reflect")
    best = heights + np.median([bends[shift : shift + len(best)] for shift in range(5)], axis=0)
    spare = pitch * np.arange(1, SPARE_ROWS + 1)[:, None]
    return np.vstack([best[0] - spare[::-1], best, best[-1] + spare])


def _unfolded(
    flat: Image.Image, on_the_flat: Callable[[float, float], tuple[float, float]], size: tuple[int, int], scale: float
) -> Image.Image:
    """Return the picture of this size in which the rules are straight and evenly spaced."""
    fineness = 2 if scale > 1.2 else 1
    facets = []
    for top in range(0, size[1], ROW):
        for left, right in pairwise(range(0, size[0] + 2 * ROW, 2 * ROW)):
            corners = ((left, top), (left, top + ROW), (right, top + ROW), (right, top))
            box = (left * fineness, top * fineness, right * fineness, (top + ROW) * fineness)
            facets.append((box, [value for corner in corners for value in on_the_flat(*corner)]))
    fine = (size[0] * fineness, size[1] * fineness)
    return flat.transform(fine, Image.Transform.MESH, facets, Image.Resampling.BILINEAR, fillcolor=255).reduce(fineness)


def _edges(grey: np.ndarray) -> list[GridEdge]:
    """Return the upright rules of a flat grid, and the places where its level rules begin and end."""
    table = grey[SPARE_ROWS * ROW : -SPARE_ROWS * ROW]
    ridges = _ridges(table.T)
    rules = _rules(ridges, _ROWS_A_SLAB * ROW)
    rows = (np.arange(rules.shape[1]) + 0.5) * _ROWS_A_SLAB - len(table) / ROW / 2
    edges = []
    for rule in rules[np.isfinite(rules).mean(axis=1) >= 0.5]:
        seen = np.flatnonzero(np.isfinite(rule))
        slope, middle = np.polyfit(rows[seen], rule[seen], 1)
        edges.append(GridEdge(float(middle), float(slope)))
    level = _ridges(grey)
    end = len(grey) - SPARE_ROWS * ROW
    at_the_rules = [level[top - 2 : top + 3].max(axis=0) for top in range(SPARE_ROWS * ROW, end + 1, ROW)]
    is_ruled = np.convolve((np.array(at_the_rules) > _RIDGE).mean(axis=0), np.ones(5) / 5, "same") > 0.5
    _, starts, ends = runs_of(is_ruled[None])
    is_long = ends - starts > ROW
    if not is_long.any():
        return []
    for x in sorted([*starts[is_long], *ends[is_long]]):
        if all(abs(edge.middle - x) > ROW / 2 for edge in edges):
            edges.append(GridEdge(float(x)))
    # The paper's own edge, and the table beside it, lie beyond the rules.
    left, right = starts[is_long][0] - _UNRULED_MARGIN, ends[is_long][-1] + _UNRULED_MARGIN
    return sorted(edge for edge in edges if left < edge.middle < right)
