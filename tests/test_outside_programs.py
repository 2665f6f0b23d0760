import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import viewer
from tests.programs import SCORESHEET
from viewer.base import programs
from viewer.ocr.engines import tesseract

SHOW = "import os; print(os.environ.get('LD_LIBRARY_PATH'))"


@pytest.mark.parametrize(
    ("frozen", "own", "seen"), [(True, "/own", "/own"), (True, "", "None"), (False, "", "/bundle")]
)
def test_a_program_gets_the_users_library_path(monkeypatch, frozen, own, seen):
    monkeypatch.setenv("LD_LIBRARY_PATH", "/bundle")
    monkeypatch.setenv("LD_LIBRARY_PATH_ORIG", own)
    if frozen:
        monkeypatch.setattr(sys, "frozen", True, raising=False)
    assert programs.run_program(sys.executable, "-c", SHOW).stdout.decode().strip() == seen


def test_outside_programs_are_started_one_way():
    package = Path(viewer.__file__).parent
    for path in package.rglob("*.py"):
        source = path.read_text("utf-8")
        is_our_own_worker = path == package / "formats/pdf/process.py"
        if re.search(r"subprocess\.(run|Popen|call|check_)|\.popen\(|QProcess\(", source) and not is_our_own_worker:
            assert re.search(r"start_options\(|outside_environment\(", source), path


def test_tesseract_is_found_in_a_package_managers_folder(tmp_path, monkeypatch):
    program = tmp_path / ("tesseract.exe" if sys.platform == "win32" else "tesseract")
    program.touch(0o755)
    monkeypatch.setenv("PATH", os.devnull)
    monkeypatch.setattr(programs, "_PACKAGE_FOLDERS", (str(tmp_path),))
    assert tesseract() == str(program)


@pytest.mark.skipif(sys.platform != "linux", reason="Wayland is Linux's")
def test_a_wayland_display_without_a_compositor_is_named(tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.setenv("WAYLAND_DISPLAY", str(tmp_path / "nothing"))
    done = subprocess.run(SCORESHEET, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "no window can be opened on the display (WAYLAND_DISPLAY=" in done.stderr
