"""Finds the two files of the text recogniser PP-OCRv6: in a folder that the user names, or where they were fetched."""

import json
import os
from pathlib import Path
from typing import NamedTuple

from viewer.base.folders import models_folder, settings_file
from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.game.problems import ReadError

VARIABLE = "SCORESHEET_OCR_MODELS"
_SETTING = "ocr_models"
_DEPTH = 4  # of the paths below a folder, which is enough for the hub's own cache


class OcrModels(NamedTuple):
    """The model that finds lines of text, and the one that reads them."""

    detection: Path
    recognition: Path


class ModelsFault(MessageKind):
    """The reasons why the models cannot be used or fetched."""

    NO_FOLDER = tr_noop("{folder} is named as the folder of the text recogniser, but is no folder.")
    NO_MODEL = tr_noop(
        '{folder} is named as the folder of the text recogniser, but has no .onnx file with "{role}" in its path.'
    )
    SEVERAL_MODELS = tr_noop(
        '{folder} is named as the folder of the text recogniser, but has several .onnx files with "{role}" in their '
        "paths: {files}."
    )
    NOT_THE_MODEL = tr_noop("{file} is damaged, or is not the part of the text recogniser PP-OCRv6 that its name says.")
    NO_LETTERS = tr_noop("{file} should list the letters of the text recogniser, but is missing or does not.")
    NOT_FETCHED = tr_noop("The text recogniser cannot be fetched from {host}: {cause}.")
    WRONG_FILE = tr_noop("{file} from {host} is not the file that its publisher released, and is not kept.")
    NOT_KEPT = tr_noop("The text recogniser cannot be kept in {folder}: {cause}.")


class ModelsError(ReadError):
    """The models cannot be used or fetched."""


def installed_models() -> OcrModels | None:
    """Return the models in the user's folder, or else those that were fetched, or None.

    A folder that is named but does not hold them raises ModelsError.
    """
    folder = named_folder()
    return models_in(folder) if folder else fetched_models()


def named_folder() -> Path | None:
    """Return the folder that the environment names, or else the settings, or None."""
    name = os.environ.get(VARIABLE) or _setting()
    return Path(name) if name else None


def fetched_models() -> OcrModels | None:
    """Return the models that were fetched into our data folder, or None."""
    folder = models_folder()
    models = OcrModels(folder / "det" / "inference.onnx", folder / "rec" / "inference.onnx")
    return models if all(map(os.path.isfile, models)) else None


def models_in(folder: Path) -> OcrModels:
    """Return the .onnx files whose paths below the folder hold "det" and "rec", or raise ModelsError."""
    if not folder.is_dir():
        raise ModelsError(ModelsFault.NO_FOLDER(folder=folder))
    patterns = ("*/" * depth + "*.onnx" for depth in range(_DEPTH))
    files = sorted(file.relative_to(folder) for pattern in patterns for file in folder.glob(pattern))
    return OcrModels(_only("det", files, folder), _only("rec", files, folder))


def _only(role: str, files: list[Path], folder: Path) -> Path:
    """Return the one file that has this role, or raise ModelsError."""
    fitting = [file for file in files if _role_of(file) == role]
    if not fitting:
        raise ModelsError(ModelsFault.NO_MODEL(folder=folder, role=role))
    if len(fitting) > 1:
        raise ModelsError(ModelsFault.SEVERAL_MODELS(folder=folder, role=role, files=", ".join(map(str, fitting))))
    return folder / fitting[0]


def _role_of(file: Path) -> str | None:
    """Return whichever of "det" and "rec" stands later in a path, since "directory/det.onnx" holds both."""
    path = str(file).lower()
    role = max(("det", "rec"), key=path.rfind)
    return role if role in path else None


def _setting() -> str:
    """Return the setting as it is stored, so that the window, the commands and their workers all see the same."""
    try:
        name = json.loads(settings_file().read_bytes())[_SETTING]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return ""  # the window reports a damaged file
    return name if isinstance(name, str) else ""
