import os
import shutil
import subprocess
import sys
import zipfile
from importlib.util import find_spec
from pathlib import Path

PROGRAM = """
from viewer.gui.actions.files import open_sample
from viewer.gui.shell.application import SingleInstance, start
from viewer.base.resources import data_file, data_text
application, window = start(SingleInstance([]))
open_sample(window.workspace)
from viewer.gui.dialogs.manual import ManualDialog
assert ManualDialog(window).text.toPlainText().startswith("Open a game")
while not window.workspace.has_game:
    application.processEvents()
print(data_text("packaging/linux/scoresheet.desktop")[:8], len(window.workspace.document.game.moves()),
      window.windowIcon().pixmap(32).width(), data_file("resources"))
"""


def test_the_wheel_opens_a_sample_with_its_icon_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, Path(__file__).parents[2]],
        check=True,
        capture_output=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        cwd=tmp_path,
        # A real window would take the keyboard from the window's tests, which may run meanwhile.
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site"), "QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.stdout == f"[Desktop 33 32 {tmp_path / 'site/viewer/_data/resources'}\n", done.stderr


def test_openings_are_named_with_only_the_catalogues_data_as_the_packages_have_it(tmp_path):
    shutil.copytree(Path(find_spec("ocn").origin).parent / "data", tmp_path / "ocn/data")
    program = (
        "import sys, chess; from viewer.analysis.openings import opening_after; "
        "sys.path = [each for each in sys.path if 'site-packages' not in each] + ['.']; "
        "print(opening_after(chess.Board(), [chess.Move.from_uci('c2c4')]).name)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True) == "English Opening\n"
