"""A command never destroys its input, never misnames its output, and leaves nothing behind."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games import ANNOTATED, pgn
from tests.programs import SCORESHEET
from viewer.cli.conversion import Job
from viewer.cli.main import main


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "a.pgn"
    path.write_text(ANNOTATED, "utf-8")
    return path


@pytest.mark.parametrize("format", ["text", "moves", "html", "csv", "pdf"])
def test_the_input_is_not_replaced_by_a_format_that_holds_less(games, capsys, format):
    assert main(["convert", "a.pgn", "--format", format, "-o", "a.pgn"]) == 2
    assert "would not keep all" in capsys.readouterr().err
    assert games.read_text("utf-8") == ANNOTATED


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege there")
@pytest.mark.parametrize("output", ["./sub/../a.pgn", "soft.csv", "hard.html"])
def test_the_input_is_known_by_any_name(games, output):
    Path("sub").mkdir()
    Path("soft.csv").symlink_to(games)
    Path("hard.html").hardlink_to(games)
    Path("b.pgn").write_text(pgn("1. d4 *"))
    assert main(["convert", "b.pgn", "a.pgn", "--format", "moves", "-o", output]) == 2
    assert games.read_text("utf-8") == ANNOTATED
    Path("hard.html").write_text("After 1. e4 e5 the game is open.")
    assert main(["book", "a.pgn", "-o", output]) == 2
    assert games.read_text() == "After 1. e4 e5 the game is open."


@pytest.mark.parametrize(
    ("text", "format", "after"),
    [
        ("1. e4 {Good} e5 2. Nf3\n", "text", "1. e4 {Good} 1... e5 2. Sf3\n"),
        ("e4 e5 Nf3\n", "moves", "e4 e5 Sf3\n"),
        ("1. e4 {Good} e5 2. Nf3\n", "moves", None),
        ("1. e4 {[%clk 0:01:00]} e5 2. Nf3\n", "text", None),
    ],
)
def test_bare_moves_are_converted_in_place_if_nothing_is_lost(games, text, format, after):
    games.write_text(text)
    status = main(["convert", "a.pgn", "--format", format, "--language", "de", "-o", "a.pgn"])
    assert (status, games.read_text()) == ((0, after) if after else (2, text))


def test_a_change_made_during_a_conversion_in_place_is_kept(games, monkeypatch, capsys):
    converted = Job.converted

    def converted_and_changed(*arguments):
        yield from converted(*arguments)
        games.write_text(pgn("1. b3 *"))

    monkeypatch.setattr(Job, "converted", converted_and_changed)
    assert main(["convert", "a.pgn", "-o", "a.pgn"]) == 2
    assert "another program changed" in capsys.readouterr().err
    assert (games.read_text(), list(games.parent.iterdir())) == (pgn("1. b3 *"), [games])


@pytest.mark.parametrize("command", ["convert", "book"])
@pytest.mark.parametrize("name", ["x.docx", "x.XLSX", "x.png", "x.json.gz", "x.tar.gz", "x.cbh"])
def test_a_well_known_suffix_never_gets_another_format(games, command, name):
    games.write_text("1. e4 e5")
    assert (main([command, "a.pgn", "-o", name]), Path(name).exists()) == (2, False)


@pytest.mark.parametrize("flags", [["-o", "x.bak"], ["-o", "x"], ["--format", "pgn", "-o", "x.md"]])
def test_any_other_suffix_gets_pgn(games, flags):
    assert main(["convert", "a.pgn", *flags]) == 0
    assert Path(flags[-1]).read_text("utf-8").startswith("[Event")


def test_a_flag_is_written_in_full(games):
    with pytest.raises(SystemExit, match="2"):
        main(["convert", "a.pgn", "--lang", "de"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_killed_conversion_leaves_no_worker_and_no_draft(tmp_path, name):
    command = [*SCORESHEET, "convert", "--to", "long", "-o", tmp_path / "out.pgn"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        # Once the pipe has taken all this, the workers are running; it stays open, so the command cannot finish.
        process.stdin.write((pgn("1. e4 {" + "word " * 800 + "} *") + "\n").encode() * 4000)
        process.stdin.flush()
        os.kill(process.pid, getattr(signal, name))
        _, errors = process.communicate(timeout=60)  # every worker holds standard error open
    assert (b"Traceback" in errors, list(tmp_path.iterdir())) == (False, [])
