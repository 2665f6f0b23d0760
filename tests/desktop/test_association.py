import contextlib
import os
import plistlib
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.games import ANNOTATED
from tests.programs import SCORESHEET, program
from viewer.base.resources import data_file
from viewer.desktop.association import linux, macos, window_command, windows
from viewer.reading.inputs.registry import DOCUMENT_TYPES, INPUT_FORMATS

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux only")


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@on_linux
@pytest.mark.parametrize(
    "before",
    [
        None,
        "[Default Applications]\napplication/vnd.chess-pgn=other.desktop;\ntext/x=a.desktop\n\n[Added Associations]\n",
    ],
)
def test_linux_is_safe_to_repeat_and_leaves_nothing_behind(private_folders, before):
    defaults = private_folders / "CONFIG_HOME/mimeapps.list"
    if before:
        defaults.write_text(before)
    clean = contents(private_folders)
    linux.register(["/opt/my games/100% $core"])
    once = defaults.read_text()
    linux.register(["/opt/my games/100% $core"])
    assert (defaults.read_text(), "application/vnd.chess-pgn=scoresheet.desktop" in once) == (once, True)
    subprocess.run(
        [program("desktop-file-validate"), private_folders / "DATA_HOME/applications" / linux.ENTRY], check=True
    )
    linux.unregister()
    linux.unregister()
    assert contents(private_folders) == clean


def test_the_desktop_entry_names_every_type_that_is_offered():
    line = Path(data_file(f"packaging/linux/{linux.ENTRY}")).read_text("utf-8").partition("MimeType=")[2].split()[0]
    assert set(line.strip(";").split(";")) == {*linux.MIME_TYPES, *DOCUMENT_TYPES}


@on_linux
def test_a_databases_files_open_with_scoresheet_but_comic_books_do_not(private_folders, tmp_path):
    program("update-mime-database")
    clean = contents(private_folders)
    linux.register(["/bin/true"])
    types = {kind: own for each in INPUT_FORMATS if each.is_database for kind, own in each.media_types.items()}
    for kind, suffixes in types.items():
        assert "\tscoresheet.desktop" in subprocess.check_output([program("gio"), "mime", kind], text=True)
        for suffix in set(suffixes) - {".cba"}:
            (tmp_path / f"a{suffix}").write_bytes(bytes(range(64)))
            command = [program("gio"), "info", "-a", "standard::content-type", tmp_path / f"a{suffix}"]
            assert (kind in subprocess.check_output(command, text=True)) == (suffix != ".cbt")
    linux.unregister()
    assert contents(private_folders) == clean


def test_exec_arguments_are_quoted_as_the_specification_says():
    assert linux.exec_argument('/a b/$"\\%') == r'"/a b/\\$\\"\\\\%%"'


@on_linux
def test_the_appstream_data_is_valid():
    (path,) = Path(data_file("packaging/linux")).glob("*.metainfo.xml")
    done = subprocess.run([program("appstreamcli"), "validate", "--no-net", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def wait_for_window(title):
    for _ in range(150):
        if found := subprocess.run(
            [program("xdotool"), "search", "--onlyvisible", "--name", title], capture_output=True, text=True
        ).stdout.split():
            return found
        time.sleep(0.1)
    pytest.fail(f"no window called {title}")


@on_linux
def test_a_double_click_opens_the_game_and_a_second_one_joins_it(display, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "GNOME")
    (tmp_path / "my python").symlink_to(Path(sys.prefix))
    linux.register([str(tmp_path / "my python" / Path(sys.executable).relative_to(sys.prefix)), *window_command()[1:]])
    found = []
    for opener, name in (
        ([program("xdg-open")], "Partie à Genève one.pgn"),
        ([program("gio"), "open"], "Zürich two.pgn"),
    ):
        (tmp_path / name).write_text(ANNOTATED)
        subprocess.run(
            [*opener, tmp_path / name], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, timeout=30
        )
        found.append(wait_for_window(name[-7:]))
    assert found[0] == found[1]


@on_linux
def test_a_crashed_window_does_not_block_the_next_and_the_channel_is_private(display, tmp_path, qtbot):
    folder = Path(os.environ["XDG_RUNTIME_DIR"])
    for name in ("first.pgn", "second.pgn"):
        (tmp_path / name).write_text(ANNOTATED)
        with subprocess.Popen([*SCORESHEET, tmp_path / name]) as process:
            try:
                wait_for_window(name)
                qtbot.waitUntil(lambda: [each.suffix for each in folder.glob("scoresheet-*")] == [""], timeout=20_000)
            finally:
                process.kill()
    (socket,) = folder.glob("scoresheet-*")
    assert socket.stat().st_mode & 0o077 == 0


class Registry:
    """As much of winreg as we use, with its errors."""

    HKEY_CURRENT_USER, REG_SZ, KEY_SET_VALUE = "user", 1, 2

    def __init__(self):
        self.keys = {"Software": {}, r"Software\Classes": {}, r"Software\RegisteredApplications": {}}

    def CreateKey(self, root, path):
        parts = path.split("\\")
        for end in range(1, len(parts) + 1):
            self.keys.setdefault("\\".join(parts[:end]), {})
        return self.OpenKey(root, path)

    def OpenKey(self, root, path, *_):
        assert root == "user"
        if path not in self.keys:
            raise FileNotFoundError
        return contextlib.nullcontext(path)

    def SetValueEx(self, key, name, _reserved, _kind, value):
        self.keys[key][name] = value

    def QueryValueEx(self, key, name):
        if name not in self.keys[key]:
            raise FileNotFoundError
        return self.keys[key][name], 1

    def DeleteValue(self, key, name):
        self.QueryValueEx(key, name)
        del self.keys[key][name]

    def QueryInfoKey(self, key):
        return sum(path.startswith(key + "\\") for path in self.keys), len(self.keys[key]), 0

    def DeleteKey(self, _root, path):
        assert self.QueryInfoKey(path)[0] == 0
        del self.keys[path]


@pytest.mark.parametrize("previous", [None, "Other.pgn"])
def test_windows_against_a_model_of_the_registry(monkeypatch, previous):
    registry, told = Registry(), []
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(windows, "_tell_explorer", lambda: told.append(True))
    if previous:
        registry.keys[r"Software\Classes\.pgn"] = {"": previous}
    clean = {path: dict(values) for path, values in registry.keys.items()}
    for _ in range(2):
        windows.register([r"C:\My Programs\pythonw.exe", "-m", "viewer"])
    assert registry.keys[r"Software\Classes\.pgn"][""] == "Scoresheet.pgn"
    assert (
        registry.keys[r"Software\Classes\Scoresheet.pgn\shell\open\command"][""]
        == r'"C:\My Programs\pythonw.exe" "-m" "viewer" "%1"'
    )
    assert registry.keys[r"Software\Classes\.si4\OpenWithProgids"] == {"Scoresheet.pgn": ""}
    assert registry.keys[r"Software\Scoresheet\Capabilities\FileAssociations"][".si4"] == "Scoresheet.pgn"
    for _ in range(2):
        windows.unregister()
    assert (registry.keys, len(told)) == (clean, 4)


@pytest.mark.skipif(os.name != "posix", reason="runs a shell script")
def test_the_macos_bundle_declares_the_type_and_starts_the_command(private_folders, tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(macos, "_tell_launch_services", lambda flag, _: calls.append(flag))
    monkeypatch.setattr(macos, "_become_default", lambda: calls.append("default"))
    (tmp_path / "my python").symlink_to(sys.executable)
    for _ in range(2):
        macos.register([str(tmp_path / "my python"), "-c", "print('started')"])
    bundle = private_folders / "Applications/Scoresheet.app/Contents"
    info = plistlib.loads((bundle / "Info.plist").read_bytes())
    assert info["CFBundleDocumentTypes"][0]["LSItemContentTypes"] == [
        info["UTImportedTypeDeclarations"][0]["UTTypeIdentifier"]
    ]
    assert subprocess.check_output([bundle / "MacOS" / info["CFBundleExecutable"]]) == b"started\n"
    assert info["LSArchitecturePriority"] == [os.uname().machine]
    macos.unregister()
    assert (bundle.exists(), calls) == (False, [*["-u", "-f", "default"] * 2, "-u"])


@on_linux
def test_documents_are_offered_but_their_default_stays(private_folders, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    folder = tmp_path / "applications"
    folder.mkdir()
    (folder / "reader.desktop").write_text(
        "[Desktop Entry]\nType=Application\nName=R\nExec=true\nMimeType=application/pdf;"
    )
    subprocess.run([program("update-desktop-database"), folder], check=True)
    clean = contents(private_folders)
    for _ in range(2):
        linux.register(["/bin/true"])
    answer = subprocess.check_output([program("gio"), "mime", "application/pdf"], text=True).splitlines()
    assert answer[0].endswith("reader.desktop") and "\tscoresheet.desktop" in answer
    linux.unregister()
    assert contents(private_folders) == clean
