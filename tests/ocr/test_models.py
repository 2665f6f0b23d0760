import threading
from dataclasses import replace

import pytest

from tests.ocr.hub import local_hub
from viewer.base.folders import models_folder, settings_file
from viewer.base.work import finish
from viewer.cli.main import main
from viewer.desktop.settings import Settings, SettingsFile
from viewer.ocr.fetching import description, fetch_models
from viewer.ocr.models import ModelsError, ModelsFault, installed_models


@pytest.fixture
def hub(monkeypatch):
    with local_hub(monkeypatch) as server:
        yield server


def folder_with(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    return folder


@pytest.mark.parametrize(
    "names",
    [
        ("v6_det_small.onnx", "v6_rec_small.onnx"),
        ("small_det_onnx/inference.onnx", "small_rec_onnx/inference.onnx"),
        ("directory/DET.onnx", "detail/Recognition.onnx"),
    ],
)
def test_a_folder_is_searched_by_the_paths_below_it(tmp_path, monkeypatch, names):
    folder = folder_with(tmp_path / "det and rec", *names, "cls.onnx")
    monkeypatch.setenv("SCORESHEET_OCR_MODELS", str(folder))
    assert installed_models() == tuple(folder / name for name in names)


@pytest.mark.parametrize(
    ("names", "kind"),
    [
        ((), ModelsFault.NO_FOLDER),
        (("det.onnx",), ModelsFault.NO_MODEL),
        (("det.onnx", "rec1.onnx", "rec2.onnx"), ModelsFault.SEVERAL_MODELS),
    ],
)
def test_a_wrong_folder_is_named(tmp_path, monkeypatch, names, kind):
    monkeypatch.setenv("SCORESHEET_OCR_MODELS", str(folder_with(tmp_path / "mine", *names)))
    with pytest.raises(ModelsError, match="mine") as raised:
        installed_models()
    assert raised.value.kind is kind


def test_the_variable_goes_before_the_setting_which_reaches_the_command_line(tmp_path, monkeypatch, capsys):
    chosen, named = (folder_with(tmp_path / name, "det.onnx", "rec.onnx") for name in ("chosen", "named"))
    SettingsFile().save(replace(Settings(), ocr_models=str(chosen)))
    assert main(["ocr-models"]) == 0
    assert capsys.readouterr().out.splitlines() == [str(chosen / "det.onnx"), str(chosen / "rec.onnx")]
    monkeypatch.setenv("SCORESHEET_OCR_MODELS", str(named))
    assert installed_models().detection.parent == named


@pytest.mark.parametrize("stored", ["{", "[]", '{"ocr_models": 3}'])
def test_damaged_settings_name_no_folder(stored):
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text(stored)
    assert installed_models() is None


def test_the_offer_says_how_large_and_from_whom(monkeypatch):
    monkeypatch.delenv("HF_ENDPOINT", raising=False)
    assert all(words in description() for words in ("31 MB", "PaddlePaddle", "huggingface.co"))


def test_the_command_fetches_pinned_files_once_and_sends_no_token(hub, monkeypatch, capsys):
    monkeypatch.setenv("HF_TOKEN", "made-up")
    assert (main(["ocr-models", "--dry-run"]), hub.requests) == (1, [])
    assert main(["ocr-models"]) == main(["ocr-models"]) == 0
    assert capsys.readouterr().err.count("Fetching") == 1
    models = installed_models()
    assert models.detection.read_bytes().startswith(b"det/inference.onnx")
    assert models.recognition.with_suffix(".yml").read_bytes().startswith(b"rec/inference.yml")
    assert sorted(path for path, _ in hub.requests) == sorted([*hub.files] * 2)
    assert "made-up" not in str(hub.requests) and "agent/" not in str(hub.requests)
    assert list(models_folder().parent.iterdir()) == [models_folder()]


@pytest.mark.parametrize("kind", [ModelsFault.NOT_FETCHED, ModelsFault.WRONG_FILE])
def test_a_refused_or_altered_file_leaves_nothing(hub, kind):
    last = list(hub.files)[-1]
    hub.files[last] = None if kind is ModelsFault.NOT_FETCHED else b"something else"
    with pytest.raises(ModelsError) as raised:
        finish(fetch_models())
    assert (raised.value.kind, "\n" in str(raised.value)) == (kind, False)
    assert list(models_folder().parent.iterdir()) == []


def test_progress_is_shown_within_a_file_and_cancel_ends_the_download(hub):
    hub.may_finish.clear()
    threads = set(threading.enumerate())
    work = fetch_models()
    assert next(share for share in work if share) < 1 / 3
    work.close()
    hub.may_finish.set()
    for thread in set(threading.enumerate()) - threads:
        if thread.name.endswith("(_run)"):
            thread.join(20)
    assert (installed_models(), list(models_folder().parent.iterdir()), len(hub.requests)) == (None, [], 2)
