"""Damaged models and pictures that are no pages get a clear answer."""

import json
from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest
from PIL import Image

from tests.games import OPERA
from tests.ocr.pages import encoded, lines_in, opera_page
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.pdf.drawn_page import DrawnFigure, DrawnPage, TextRun
from viewer.formats.scans.witness import with_witness
from viewer.game.problems import ReadError
from viewer.ocr import layout
from viewer.ocr.engines import best_recogniser, recogniser_name
from viewer.ocr.models import VARIABLE, ModelsError, ModelsFault, OcrModels, installed_models
from viewer.ocr.paddle import PaddleRecogniser


def test_a_damaged_model_is_named(tmp_path, monkeypatch):
    for name in ("det.onnx", "rec.onnx"):
        (tmp_path / name).write_text("Not found")
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    with pytest.raises(ReadError, match=r"det\.onnx is damaged"):
        lines_in(encoded(opera_page()))


def test_models_in_each_others_place_are_refused(ocr_models):
    detection, recognition = installed_models()
    for models in (OcrModels(recognition, recognition), OcrModels(detection, detection)):
        with pytest.raises(ModelsError) as error:
            PaddleRecogniser(models)
        assert error.value.kind is ModelsFault.NOT_THE_MODEL


@pytest.fixture
def letters(ocr_models, tmp_path, monkeypatch):
    """Install a recogniser that does not hold its letters, as the publisher's, and return them."""
    detection, recognition = installed_models()
    known = onnxruntime.InferenceSession(recognition).get_modelmeta().custom_metadata_map.get("character")
    if not known:
        pytest.skip("these are the publisher's own models")
    (tmp_path / "det.onnx").write_bytes(detection.read_bytes())
    (tmp_path / "rec.onnx").write_bytes(recognition.read_bytes())
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    no_metadata = SimpleNamespace(custom_metadata_map={})
    monkeypatch.setattr(onnxruntime.InferenceSession, "get_modelmeta", lambda _: no_metadata)
    return known.splitlines()


def test_the_letters_may_stand_in_a_file_beside_the_model(letters, tmp_path):
    listed = "".join(f"  - {json.dumps(letter, ensure_ascii=False)}\n" for letter in letters)
    (tmp_path / "rec.yml").write_text("PostProcess:\n  character_dict:\n" + listed, "utf-8")
    assert lines_in(encoded(opera_page())) == [OPERA]


def test_a_list_of_letters_that_is_missing_or_wrong_is_named(letters, tmp_path):
    recogniser = PaddleRecogniser(installed_models())
    for settings in (None, "", "a: [", "Global: {}", "PostProcess: {character_dict: [a, b]}"):
        if settings is not None:
            (tmp_path / "rec.yml").write_text(settings)
        with pytest.raises(ModelsError, match=r"rec\.yml should list the letters"):
            recogniser.read([])


@pytest.mark.parametrize("shape", [(1, 1), (3, 9000), (9000, 3)])
def test_a_sliver_of_noise_has_no_text(shape):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, shape, np.uint8))
    with pytest.raises(ReadError) as error:
        lines_in(encoded(noise))
    assert error.value.kind is FileFault.NO_BOARD_OR_TEXT


def test_only_the_longest_strokes_of_hatching_count_as_rules():
    ink = np.zeros((2000, 1000), bool)
    ink[::4] = np.arange(1000) % 100 < 90
    ink[1000] = True
    rules = layout._rules(ink, letter_height=10, shortest=7)
    assert len(rules) == layout._MOST_RULES
    assert [0, 1000, 1000, 1002] in rules.tolist()


def test_a_wrong_folder_is_reported_only_when_a_page_needs_the_models(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "gone"))
    assert recogniser_name() == "ppocr"
    with pytest.raises(ModelsError, match="is no folder"):
        best_recogniser()


def test_a_typeset_page_with_a_large_diagram_needs_no_recogniser():
    caption = TextRun("White to play", "", False, False, 10, 100, 170, 540, None)
    own = DrawnPage(1, 600, 800, [caption], [DrawnFigure(100, 100, 500, 500, "")], False, is_pending=True)
    unread = DrawnPage(1, 600, 800, [], [], True, fault=PartFault.PAGE_NEEDS_OCR.name)
    assert not with_witness(unread, own).fault
    assert with_witness(unread, own._replace(figures=[])).fault == PartFault.PAGE_NEEDS_OCR.name  # a stamped scan
