import getpass
import sys

import pytest

import viewer
from tests.formats.makers import column, locked_pdf, moves_in, opened
from viewer.base import cache
from viewer.base.folders import FOLDERS
from viewer.cli.main import main
from viewer.formats import passwords
from viewer.formats.faults import FileFault

LOCKED = locked_pdf("sésame", column(["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6"]))
MOVES = "e4 e5 Nf3 Nc6 Bb5 a6"


@pytest.fixture(autouse=True)
def no_password_yet(monkeypatch):
    monkeypatch.setattr(passwords, "_given", {})
    monkeypatch.setattr(cache, "_never_kept", set())


def test_the_password_comes_from_the_environment_and_nothing_of_the_file_is_cached(monkeypatch):
    monkeypatch.setenv(passwords.VARIABLE, "sésame")
    assert moves_in(LOCKED) == [MOVES]
    document = opened(LOCKED)[0].document
    assert document.page_picture(1, 100).startswith(b"\x89PNG")
    cache.keep(f"{document.identity}.boards", b"a diagram")
    assert not list(FOLDERS.user_cache_path.glob(f"*{document.identity}*"))


def test_a_wrong_password_is_told_from_none(monkeypatch):
    monkeypatch.setenv(passwords.VARIABLE, "barley")
    with pytest.raises(viewer.ReadError) as raised:
        opened(LOCKED)
    assert raised.value.kind is FileFault.WRONG_PASSWORD


@pytest.mark.parametrize("flags", [[], ["--position", "1. e4"]])
def test_a_terminal_is_asked_until_the_password_is_right(tmp_path, monkeypatch, capsys, flags):
    answers = ["sésame", "barley"]
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(getpass, "getpass", lambda _: answers.pop())
    (tmp_path / "book.pdf").write_bytes(LOCKED)
    assert main(["convert", str(tmp_path / "book.pdf"), "--format", "moves", *flags]) == 0
    assert (capsys.readouterr().out.strip(), answers) == (MOVES, [])
