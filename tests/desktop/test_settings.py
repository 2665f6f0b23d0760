import json

import pytest

from viewer.desktop.settings import Settings, SettingsFile


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


def test_settings_read_back_and_unknown_keys_stay(path):
    path.write_text('{"version": 1, "from_a_later_release": 5}')
    file, settings = SettingsFile(path), Settings(notation="iccf", recent_files=["é\udcff"])
    file.load()
    assert file.save(settings) == ""
    assert (SettingsFile(path).load(), json.loads(path.read_bytes())["from_a_later_release"]) == (settings, 5)


@pytest.mark.parametrize(
    "damaged",
    [b"{", b"", b"[1]", b"\xff\xfe\x00", b'{"notation": []}', b'{"board": "no"}', b"[" * 100_000, b'{"version": "x"}'],
    ids=range(8),
)
def test_a_damaged_file_gives_the_defaults_and_is_kept(path, damaged):
    path.write_bytes(damaged)
    file = SettingsFile(path)
    assert (file.load(), bool(file.notice), path.read_bytes()) == (Settings(), True, damaged)
    file.save(Settings(theme="dark"))
    assert (path.with_name("settings.damaged-1.json").read_bytes(), SettingsFile(path).load().theme) == (
        damaged,
        "dark",
    )


def test_a_newer_file_is_used_and_never_written(path):
    newer = '{"version": 2, "notation": "long", "board": {"name": "new"}}'
    path.write_text(newer)
    file = SettingsFile(path)
    assert file.load() == Settings(notation="long")
    file.save(Settings())
    assert ("newer" in file.notice, path.read_text()) == (True, newer)


def test_a_read_only_file_is_left_alone_and_said_so_once(path):
    path.write_text("{}")
    path.chmod(0o444)
    file = SettingsFile(path)
    file.load()
    assert ("read-only" in file.save(Settings(theme="dark")), file.save(Settings()), path.read_text()) == (
        True,
        "",
        "{}",
    )
