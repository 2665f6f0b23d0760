"""Finds the two files of the text recogniser PP-OCRv6."""

import os
from pathlib import Path
from typing import NamedTuple


class OcrModels(NamedTuple):
    """The model that finds lines of text, and the one that reads them."""

    detection: Path
    recognition: Path


def installed_models() -> OcrModels | None:
    """Return the models in the user's folder, or else those that were fetched, or None."""
    folder = os.environ.get("SCORESHEET_OCR_MODELS")
    if not folder:
        return None
    return OcrModels(next(Path(folder).rglob("*det*.onnx")), next(Path(folder).rglob("*rec*.onnx")))
