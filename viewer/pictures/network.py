"""The small convolutional network that tells what stands on a square. `packaging/training` makes its weights."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from viewer.base.resources import data_file

Numbers = NDArray[np.float32]
PIECES = "PNBRQKpnbrqk"
EMPTY = len(PIECES)
_CERTAIN = 0.04  # a cost below which no second look is taken
_MOST_SECOND_LOOKS = 8  # squares
_SECOND_LOOKS = ((0, 0, True), (1, 1, False), (-1, -1, False), (1, -1, True), (-1, 1, True))  # down, across, mirrored


@cache
def _weights() -> dict[str, Numbers]:
    """Load the weights of the network that classifies squares."""
    with np.load(data_file("resources/squares.npz"), allow_pickle=False) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def _scores(patches: NDArray[np.uint8]) -> Numbers:
    """Return the network's raw output for each square."""
    weights = _weights()
    layer = 0
    values = patches[..., None] / np.float32(255) - np.float32(0.5)
    while (kernel := weights.get(f"kernel{layer}")) is not None:
        size = len(kernel)
        step = int(weights[f"step{layer}"])
        padded = np.pad(values, ((0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)))
        windows = sliding_window_view(padded, (size, size), axis=(1, 2))[:, ::step, ::step].transpose(0, 1, 2, 4, 5, 3)
        values = np.maximum(np.tensordot(windows, kernel, 3) + weights[f"bias{layer}"], 0)
        layer += 1
    hidden = np.maximum(values.reshape(len(values), -1) @ weights["hidden"] + weights["hidden_bias"], 0)
    return np.asarray(hidden @ weights["last"] + weights["last_bias"], np.float32)


def as_costs(scores: Numbers) -> Numbers:
    """Return the negative logarithms of the chances."""
    scores = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(np.log(np.exp(scores).sum(axis=-1, keepdims=True)) - scores, np.float32)


def first_costs(patches: NDArray[np.uint8]) -> Numbers:
    """Return the cost of each piece on each square from a single pass of the network."""
    return as_costs(_scores(patches))


def costs_of(patches: NDArray[np.uint8]) -> Numbers:
    """Return the cost of each piece, and of none, on each square. The least clear squares get a second look."""
    scores = _scores(patches)
    unsure = np.argsort(-as_costs(scores).min(axis=1))[:_MOST_SECOND_LOOKS]
    unsure = unsure[as_costs(scores[unsure]).min(axis=1) > _CERTAIN]
    if len(unsure):
        looks = [
            np.roll(patches[unsure], (down, across), (1, 2))[..., :: -1 if is_mirrored else 1]
            for down, across, is_mirrored in _SECOND_LOOKS
        ]
        others = _scores(np.concatenate(looks)).reshape(len(looks), len(unsure), -1)
        scores[unsure] = (scores[unsure] + others.sum(axis=0)) / (len(looks) + 1)
    return as_costs(scores)
