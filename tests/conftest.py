import os
import subprocess
from pathlib import Path

import pytest

from tests.fetching.server import Services
from tests.programs import program

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["LANGUAGE"] = "en"  # whatever the developer's own language is
os.environ["HF_HUB_OFFLINE"] = "1"  # no test reaches the real hub
os.environ["SCORESHEET_FETCH_SERVER"] = "none"  # which is refused, so no test reaches Lichess or chess.com
# Taken out of the environment, so that only a test that asks for `ocr_models` has them.
OCR_MODELS = Path(os.environ.pop("SCORESHEET_OCR_MODELS", "") or Path(__file__).parents[1] / "build" / "ocr-models")


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    """No test touches the settings, caches or file associations of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOME", str(home))
    for name in ("CONFIG_HOME", "CACHE_HOME", "DATA_HOME", "STATE_HOME", "RUNTIME_DIR"):
        (home / name).mkdir(mode=0o700)
        monkeypatch.setenv(f"XDG_{name}", str(home / name))
    for name in ("APPDATA", "LOCAL_APPDATA"):
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{name}", str(home / name))
    return home


@pytest.fixture
def ocr_models(monkeypatch):
    """The folder of the text recogniser, which the product then uses. `.ci/ocr-models` fills it."""
    if not any(OCR_MODELS.rglob("*.onnx")):
        pytest.skip("the text recogniser is not there; run .ci/ocr-models")
    monkeypatch.setenv("SCORESHEET_OCR_MODELS", str(OCR_MODELS))
    return OCR_MODELS


@pytest.fixture
def services(monkeypatch):
    """A stand-in for Lichess and chess.com, which the product then fetches from."""
    with Services() as server:
        monkeypatch.setenv("SCORESHEET_FETCH_SERVER", server.address)
        yield server


@pytest.fixture
def display(monkeypatch):
    """A real X server for the processes that a test starts."""
    reader, writer = os.pipe()
    server = subprocess.Popen(
        [program("Xvfb"), "-displayfd", str(writer), "-screen", "0", "1280x800x24", "-noreset"],
        pass_fds=[writer],
        stderr=subprocess.DEVNULL,
    )
    os.close(writer)
    with os.fdopen(reader) as numbers:
        monkeypatch.setenv("DISPLAY", ":" + numbers.readline().strip())
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    yield
    server.terminate()  # which ends the windows on it too
    server.wait()


@pytest.fixture(scope="session")
def qapp_args():
    return ["scoresheet", "-style", "Fusion"]
