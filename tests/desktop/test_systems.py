"""Where the systems differ. These run on Linux, and as Windows programs under Wine."""

import ctypes
import json
import os
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent

from tests.games import pgn
from tests.programs import SCORESHEET
from viewer.analysis.engine import find_engine
from viewer.base.atomic import write_atomically
from viewer.gui.shell.finder_files import files_from_the_finder
from viewer.library.index.file_version import Stamp

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows does this")
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell or terminal")


def test_a_file_is_saved_while_it_is_being_read(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(b"the old text")
    with path.open("rb"):
        write_atomically(path, b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"new", [path])


@on_windows
def test_a_locked_file_says_so_and_stays_whole(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(b"old")
    reading, shared_with_readers, existing = ctypes.c_uint32(0x80000000), 1, 3
    handle = ctypes.windll.kernel32.CreateFileW(str(path), reading, shared_with_readers, None, existing, 0, None)
    with pytest.raises(PermissionError, match="Another program has the file locked"):
        write_atomically(path, b"new")
    ctypes.windll.kernel32.CloseHandle(handle)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


def test_a_change_that_keeps_the_size_and_the_time_is_seen(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes(b"1. e4")
    with path.open("rb") as stream:
        before, status = Stamp.of(stream), path.stat()
    assert Stamp.at(path) == before
    time.sleep(0.05)  # past a tick of the file system's clock
    path.write_bytes(b"1. d4")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert Stamp.at(path) != before


def test_no_engine_is_taken_from_the_folder_of_the_game(tmp_path, monkeypatch):
    for name in ("lookalike", "lookalike.bat", "lookalike.exe"):
        (tmp_path / name).touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f".{os.pathsep}")
    assert find_engine("lookalike") is None
    monkeypatch.setenv("PATH", str(tmp_path))
    assert find_engine("lookalike") == str(tmp_path / ("lookalike.exe" if os.name == "nt" else "lookalike"))


@on_windows
def test_wildcards(tmp_path):
    folder = tmp_path / "club [2024]"
    folder.mkdir()
    for name, move in (("b", "d4"), ("a", "e4")):
        (folder / f"{name}.pgn").write_text(pgn(f"1. {move} *"))
    assert subprocess.check_output([*SCORESHEET, "convert", folder / "*.pgn", "--format", "moves"]) == b"e4\nd4\n"


WINDOW = """
import json, sys
from PySide6.QtCore import QCoreApplication, QTimer
from viewer.gui.shell.single_instance import SingleInstance
print(flush=True), sys.stdin.readline()
files, instance = sys.argv[1:], SingleInstance(sys.argv[1:])
if not instance.hand_over():
    application = QCoreApplication()
    instance.serve(lambda more: (files.extend(more), len(files) == 3 and QTimer.singleShot(200, application.quit)))
    QTimer.singleShot(20_000, application.quit)
    application.exec()
    print(json.dumps(sorted(files)))
"""


def test_three_files_opened_at_once_share_a_window(tmp_path):
    files = [str(tmp_path / name) for name in "abc"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    starts = [subprocess.Popen([sys.executable, "-c", WINDOW, file], **pipes) for file in files]
    for start in starts:
        start.stdout.readline()
    for start in starts:
        start.stdin.write(b"\n")
    assert [json.loads(said) for start in starts if (said := start.communicate()[0])] == [files]


def test_a_start_that_hands_over_waits_for_the_finders_files(qapp):
    QTimer.singleShot(50, lambda: [qapp.sendEvent(qapp, QFileOpenEvent(name)) for name in ("a.pgn", "b.pgn")])
    assert files_from_the_finder() == ["a.pgn", "b.pgn"]


KEYS = """
import json
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication
from viewer.gui.shell.window import MainWindow
window = MainWindow(QApplication([]))
window.begin()
keys = {id: [key.toString() for key in action.shortcuts()] for id, action in window.commands.actions.items()}
print(json.dumps([keys, [key.toString() for key in QKeySequence.keyBindings(QKeySequence.StandardKey.NextChild)]]))
"""


@pytest.mark.parametrize("desktop", ["KDE", "GNOME", "none"])
def test_no_two_commands_share_a_key_on_any_desktop(display, monkeypatch, desktop):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    monkeypatch.setenv("KDE_SESSION_VERSION", "6")
    keys, next_tab = json.loads(subprocess.check_output([sys.executable, "-c", KEYS]))
    assert ("Ctrl+," in next_tab) == (desktop == "KDE")  # so the scheme is in force
    assert [keys[id][0] for id in ("file.save_as", "file.quit")] == ["Ctrl+Shift+S", "Ctrl+Q"]
    taken = [key for own in keys.values() for key in own]
    assert (len(taken), keys["edit.preferences"], "Ctrl+Tab" in keys["go.next_tab"]) == (
        len(set(taken)),
        ["Ctrl+,"],
        True,
    )


@on_posix
@pytest.mark.parametrize("command", ["convert", "book"])
def test_a_file_cannot_steer_the_terminal(command):
    screen, terminal = os.openpty()
    text = "1. e4 {Look \x1b]0;title\x07 \x9b2J here} e5"
    subprocess.run([*SCORESHEET, command], input=text.encode(), stdout=terminal, stderr=terminal)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    assert "here" in shown and not set(shown) & set("\x1b\x07\x9b")


@on_posix
@pytest.mark.parametrize(
    ("line", "status"), [("fen a.pgn >&-", 2), ("--version >&-", 2), ("convert <&-", 2), ("convert a.pgn -o b >&-", 0)]
)
def test_a_closed_stream_is_no_crash(tmp_path, line, status):
    (tmp_path / "a.pgn").write_text(pgn("1. e4 *"))
    done = subprocess.run(f"'{sys.executable}' -m viewer {line}", shell=True, cwd=tmp_path, capture_output=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1 if status else 0)
