"""Runs the two models of PP-OCRv6: one marks the lines of a page, and one gives the letters of a line."""

from __future__ import annotations

import math
import re
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnxruntime
from PIL import Image

from viewer.ocr.models import ModelsError, ModelsFault, OcrModels
from viewer.ocr.preparing import INK, StraightPage
from viewer.ocr.strips import STRIP_HEIGHT, Letter, LineCores

_LETTER_HEIGHT = 10  # pixels, at which the lines are looked for
_MOST_PIXELS = 8_000_000  # of the page at that size
_BAND_PIXELS = 900_000  # that the detector is given at once, which bounds its memory
_OVERLAP = 32  # rows; also the unit of the sizes that the detector takes
_IS_TEXT = 0.3
_GROWTH = 2.75  # the height of a strip for that of its core
_DETECTOR_AXES, _READER_AXES = 4, 3  # of their outputs
# The model also knows Greek, Chinese and more, whose look-alikes would only steal from the Latin letters.
_is_heeded = re.compile("[ -ſȘ-ț–—‘’“”†‡•…∓∞♔-♟]?").fullmatch
_DEAREST_RIVAL = 9.0
_MOST_RIVALS = 4


class PaddleRecogniser:
    """PP-OCRv6, run by ONNX Runtime."""

    name = "ppocr"

    def __init__(self, models: OcrModels) -> None:
        self._models = models
        self._detector = _session(models.detection, _OVERLAP, _DETECTOR_AXES)
        self._reader = _session(models.recognition, STRIP_HEIGHT, _READER_AXES)
        self._last: tuple[Image.Image, LineCores] | None = None  # a page is asked about twice

    def line_cores(self, page: StraightPage) -> LineCores:
        """Return where the detector sees lines of text."""
        last = self._last
        if last and last[0] is page.picture:
            return last[1]
        width, height = page.picture.size
        scale = min(_LETTER_HEIGHT / page.letter_height, math.sqrt(_MOST_PIXELS / (width * height)))
        size = (max(1, round(width * scale)), max(1, round(height * scale)))
        pixels = np.asarray(page.picture.resize(size, Image.Resampling.LANCZOS))
        padded = np.pad(pixels, [(_OVERLAP, _OVERLAP + -side % _OVERLAP) for side in pixels.shape], constant_values=255)
        rows = max(4, _BAND_PIXELS // padded.shape[1] // _OVERLAP) * _OVERLAP
        bands = []
        for top in range(0, len(pixels), rows):
            band = padded[top : top + rows + 2 * _OVERLAP]
            marked = _run(self._detector, band)[0] > _IS_TEXT if band.min() < INK else np.zeros(band.shape, bool)
            bands.append(marked[_OVERLAP:-_OVERLAP, _OVERLAP:])
        cores = LineCores(np.concatenate(bands)[: size[1], : size[0]], _GROWTH)
        self._last = (page.picture, cores)
        return cores

    def read(self, strips: list[Image.Image]) -> list[list[Letter]]:
        """Return the letters and spaces of each strip."""
        indexes, alphabet = self._alphabet
        readings = []
        for strip in strips:
            frames = _run(self._reader, np.asarray(strip))[:, indexes] + 1e-12
            readings.append(letters_in(frames, alphabet, strip.width / len(frames)))
        return readings

    @cached_property
    def _alphabet(self) -> tuple[list[int], list[str]]:
        """The model's outputs that are heeded, and their letters. The first is the blank, which stands for none."""
        listed = self._reader.get_modelmeta().custom_metadata_map.get("character")
        settings = self._models.recognition.with_suffix(".yml")
        known = listed.splitlines() if listed else _letters_listed_in(settings)
        letters = ["", *known, " "]
        blank = np.full((STRIP_HEIGHT, STRIP_HEIGHT), 255)
        if _run(self._reader, blank).shape[1] != len(letters):  # another model's letters would give wrong words
            fault = ModelsFault.NOT_THE_MODEL(file=self._models.recognition) if listed else None
            raise ModelsError(fault or ModelsFault.NO_LETTERS(file=settings))
        indexes = [index for index, letter in enumerate(letters) if _is_heeded(letter)]
        return indexes, [letters[index] for index in indexes]


def _letters_listed_in(settings: Path) -> list[str]:
    """Return the letters in the file that stands beside the publisher's own model, or raise ModelsError."""
    import yaml  # other copies of the model hold their letters themselves

    try:
        listed = yaml.load(settings.read_bytes(), yaml.BaseLoader)["PostProcess"]["character_dict"]
    except (OSError, yaml.YAMLError, LookupError, TypeError):
        raise ModelsError(ModelsFault.NO_LETTERS(file=settings)) from None
    return list(map(str, listed))


def _session(model: Path, height: int, output_axes: int) -> onnxruntime.InferenceSession:
    """Return a model ready to run, or raise ModelsError if a blank picture of this height shows it unfit."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # each strip has another width
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # which would starve the window
    try:
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        output = _run(session, np.full((height, 2 * _OVERLAP), 255))
    except Exception:  # the library's errors share no class of their own
        raise ModelsError(ModelsFault.NOT_THE_MODEL(file=model)) from None
    if output.ndim + 1 != output_axes:
        raise ModelsError(ModelsFault.NOT_THE_MODEL(file=model))
    return session


def _run(session: onnxruntime.InferenceSession, grey: np.ndarray) -> np.ndarray:
    """Return a model's output for a grey picture."""
    pixels = np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
    return np.asarray(session.run(None, {session.get_inputs()[0].name: pixels})[0][0])


def letters_in(frames: np.ndarray, alphabet: list[str], frame_width: float) -> list[Letter]:
    """Return the likeliest letters of a CTC output, each with what else its frames and the blank ones after it hold."""
    best = frames.argmax(axis=1)
    costs = np.log(frames.max(axis=1, keepdims=True) / frames)
    changes = np.flatnonzero(np.diff(best, prepend=-1, append=-1))
    spans = [(start, end) for start, end in pairwise(changes) if best[start]]
    letters = []
    for index, (start, end) in enumerate(spans):
        own = best[start]
        text = alphabet[own]
        following = spans[index + 1][0] if index + 1 < len(spans) else len(frames)
        # Another letter takes the frames over, or takes some of them and leaves the rest blank.
        instead = np.minimum(costs[start:end], costs[start:end, :1])
        instead = instead.sum(axis=0) + (costs[start:end] - instead).min(axis=0)
        instead[own] = np.inf
        rivals = {alphabet[other]: float(instead[other]) for other in _cheapest(instead)}
        if end < following:
            after = costs[end:following].min(axis=0)
            after[[0, own, best[min(following, len(frames) - 1)]]] = np.inf
            rivals |= {text + alphabet[other]: float(after[other]) for other in _cheapest(after)[:2]}
        probability = float(frames[start:end, own].max())
        letters.append(Letter(text, (start + end) / 2 * frame_width, probability, tuple(rivals.items())))
    return letters


def _cheapest(costs: np.ndarray) -> list[int]:
    """Return the indexes of the few rivals that are worth keeping, the cheapest first."""
    near = np.flatnonzero(costs < _DEAREST_RIVAL)
    return [int(index) for index in near[costs[near].argsort()][:_MOST_RIVALS]]
