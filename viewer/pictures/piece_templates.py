"""What one book's pieces look like, learnt from those of its pictures whose position is known."""

import numpy as np
from numpy.typing import NDArray

from viewer.pictures.detected_board import IS_LIGHT, DetectedBoard, Placement
from viewer.pictures.network import EMPTY, Numbers, as_costs
from viewer.pictures.squares import MARGIN, SQUARE

_KEPT = 40  # of each piece on each colour of square
_SHIFTS = (-2, 0, 2)  # pixels by which a piece may stand elsewhere
_ALIKE, _WEIGHT = 0.6, 25.0  # the correlation from which an example speaks, and the cost for each unit above that
_UNKNOWN = 0.8  # the correlation granted to a piece of which there is no example yet
_CERTAIN = 0.03


def _shape(patches: NDArray[np.uint8], down: int = 0, across: int = 0) -> Numbers:
    """Return the squares as unit vectors to correlate, coarse enough to lose the hatching."""
    top = MARGIN + down + 2
    left = MARGIN + across + 2
    inner = patches[:, top : top + SQUARE - 4, left : left + SQUARE - 4].astype(np.float32)
    values = inner.reshape(len(patches), -1, 2, (SQUARE - 4) // 2, 2).mean(axis=(2, 4)).reshape(len(patches), -1)
    values -= values.mean(axis=1, keepdims=True)
    return np.asarray(values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-3), np.float32)


class PieceTemplates:
    """Examples of how one book draws each piece on each colour of square."""

    def __init__(self) -> None:
        self._examples: dict[tuple[bool, int], list[Numbers]] = {}

    def learn(self, detected: DetectedBoard, placement: Placement, squares: list[int]) -> None:
        """Keep the pieces on these squares as examples."""
        shapes = _shape(detected.patches)
        for square in squares:
            if placement[square] != EMPTY:
                examples = self._examples.setdefault((bool(IS_LIGHT[square]), int(placement[square])), [])
                examples[:] = [*examples[1 - _KEPT :], shapes[square]]

    def weigh_in(self, detected: DetectedBoard) -> None:
        """Lower the costs of pieces that look like known ones, on squares where the network is not certain."""
        squares = np.flatnonzero(detected.costs.min(axis=1) > _CERTAIN)
        if not self._examples or not len(squares):
            return
        shapes = np.stack([_shape(detected.patches[squares], down, across) for down in _SHIFTS for across in _SHIFTS])
        likeness = np.full((len(squares), EMPTY + 1), _UNKNOWN, np.float32)
        likeness[:, EMPTY] = 0
        on_light = IS_LIGHT[squares]
        for (is_light, piece), examples in self._examples.items():
            likeness[on_light == is_light, piece] = (shapes @ np.array(examples).T).max(axis=(0, 2))[
                on_light == is_light
            ]
        best = likeness.max(axis=1, keepdims=True, where=likeness != np.float32(_UNKNOWN), initial=0)
        behind = best - likeness
        detected.costs = detected.costs.copy()
        detected.costs[squares] = as_costs(
            -detected.costs[squares] - _WEIGHT * np.minimum(behind, best - _ALIKE).clip(0)
        )
