"""Reads and packs a cell's letter probabilities, which have a row for each narrow frame and a column a letter."""

import zlib
from base64 import b64decode, b64encode
from itertools import groupby

import numpy as np

from viewer.sheets.cells import ALPHABET

RESULTS = {"1-O": "1-0", "O-1": "0-1", "1/2": "1/2-1/2", "1/2-1/2": "1/2-1/2"}  # as they are read, and in PGN
RESULTS |= {"7-O": "1-0", "O-7": "0-1", "1xO": "1-0", "Ox1": "0-1"}  # a 1 with an upstroke, and a colon
_SURELY_BLANK = 0.9995
_STEPS = 16  # of a byte for each unit of -ln p
_TINY = 1e-30  # keeps a logarithm finite


def likeliest_text(frames: np.ndarray) -> str:
    """Return the letters of a cell as the network alone reads them."""
    return "".join(ALPHABET[index] for index, _ in groupby(frames.argmax(axis=1)) if index)


def packed(frames: np.ndarray) -> str:
    """Return frames as a short text, with one for each run of those that are surely blank."""
    is_blank = frames[:, 0] > _SURELY_BLANK
    kept = frames[~(is_blank & np.append(False, is_blank[:-1]))]
    costs = (-np.log(kept + _TINY) * _STEPS).round().clip(0, 255).astype(np.uint8)
    return b64encode(zlib.compress(costs.tobytes())).decode()


def unpacked(text: str) -> np.ndarray:
    """Return the frames that `packed` was given, nearly."""
    costs = np.frombuffer(zlib.decompress(b64decode(text)), np.uint8).reshape(-1, len(ALPHABET))
    frames = np.exp(costs / -_STEPS)
    return np.asarray(frames / frames.sum(axis=1, keepdims=True), np.float32)
