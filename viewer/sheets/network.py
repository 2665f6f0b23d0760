"""Runs the network that reads handwriting. `packaging/training/handwriting.py` trains it."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import onnxruntime

from viewer.base.resources import data_file

_CELLS_A_RUN = 32


@cache
def _session() -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    model = data_file("resources/handwriting.onnx")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def letter_probabilities(cells: Sequence[np.ndarray]) -> np.ndarray:
    """Return for each cell, and each narrow frame of it from the left, the probability of each letter or of none."""
    batches = (np.array(cells[start : start + _CELLS_A_RUN]) for start in range(0, len(cells), _CELLS_A_RUN))
    outputs = [_session().run(None, {"cells": batch[:, None].astype(np.float32) / 255})[0] for batch in batches]
    return np.asarray(np.exp(np.concatenate(outputs)))
