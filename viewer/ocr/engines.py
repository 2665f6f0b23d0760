"""Chooses the recogniser: PP-OCR where its models are there, and else Tesseract."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from viewer.base.messages import MessageKind
from viewer.base.programs import find_program
from viewer.base.translation import tr_noop
from viewer.ocr.models import ModelsError, OcrModels, installed_models

if TYPE_CHECKING:
    from viewer.ocr.strips import Recogniser
    from viewer.ocr.tesseract import TesseractRecogniser

_WINDOWS_FOLDER = r"C:\Program Files\Tesseract-OCR"  # its installer leaves PATH alone


class OcrAdvice(MessageKind):
    """What the user can do so that scanned pages are read."""

    FETCH_MODELS = tr_noop("`scoresheet ocr-models` fetches the text recogniser that reads it")


def tesseract() -> str | None:
    """Return the path of the Tesseract program, or None if it is not installed."""
    return find_program("tesseract", _WINDOWS_FOLDER)


def recogniser_name() -> str:
    """Return the name of the best recogniser that is there, without loading it, or an empty one."""
    try:
        if installed_models():
            return "ppocr"
    except ModelsError:
        return "ppocr"  # the wrong folder is reported when a page needs it, which a typeset one does not
    return "tesseract" if tesseract() else ""


def best_recogniser() -> Recogniser | None:
    """Return the best recogniser that is there."""
    models = installed_models()
    return _paddle(models) if models else tesseract_recogniser()


def tesseract_recogniser() -> TesseractRecogniser | None:
    """Return Tesseract for English, if it is installed."""
    from viewer.ocr.tesseract import TesseractRecogniser  # loads NumPy and lxml

    program = tesseract()
    return TesseractRecogniser(program) if program else None


@lru_cache(maxsize=1)
def _paddle(models: OcrModels) -> Recogniser:
    from viewer.ocr.paddle import PaddleRecogniser  # loads ONNX Runtime

    return PaddleRecogniser(models)
