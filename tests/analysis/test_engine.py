import ctypes
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import chess
import pytest

import viewer
from tests.games import one
from tests.library.test_library import finish
from tests.programs import SCORESHEET, program
from viewer.analysis import engine
from viewer.analysis.review import review, with_review
from viewer.game.changes import Change
from viewer.game.comments import evaluation
from viewer.game.record import line_from

FAKE = """#!{python}
import os, sys, time
open(__file__ + ".pid", "w").write(str(os.getpid()))
for line in sys.stdin:
    if line.startswith("{word}"):
        {fault}
    print({{"uci": "uciok", "isready": "readyok"}}.get(line.strip(), ""), flush=True)
"""


def fake_engine(folder, word, fault):
    path = folder / "fake engine"
    path.write_text(FAKE.format(python=sys.executable, word=word, fault=fault))
    path.chmod(0o755)
    if sys.platform == "win32":  # as pip makes a program of a script
        from pip._vendor.distlib.scripts import ScriptMaker

        maker = ScriptMaker(None, None)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("__main__.py", f"import runpy; runpy.run_path({str(path)!r})")
        program = maker._get_launcher("t") + f'#!"{sys.executable}"\n'.encode() + packed.getvalue()
        path = path.with_suffix(".exe")
        path.write_bytes(program)
    return str(path)


def is_running(command):
    pid = int(Path(command).with_suffix(".pid").read_text())
    if sys.platform == "win32":  # where os.kill would do just that
        synchronize, milliseconds = 0x100000, 2000
        handle = ctypes.windll.kernel32.OpenProcess(synchronize, False, pid)
        return bool(handle and ctypes.windll.kernel32.WaitForSingleObject(handle, milliseconds))
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def test_a_review_marks_the_blunder_and_gives_the_better_line():
    game = one("1. e4 e5 2. Bc4 {mine} Nc6 3. Qh5 Nf6 4. Qxf7#")
    with_review(finish(review(program("stockfish"), game, seconds=0.05)))(Change(game), game.root)
    nodes = list(line_from(game.root))
    assert (nodes[5].nags, len(nodes[4].children), nodes[0].nags) == ((4,), 2, ())
    assert [str(evaluation(node.comments)) for node in nodes[-2:]] == ["#1", "#0"]
    assert "{mine}" in viewer.write_game(game)


@pytest.mark.parametrize(
    ("word", "fault", "kind"),
    [
        ("uci", "time.sleep(99)", engine.EngineFault.NO_ANSWER),
        ("go", "time.sleep(99)", engine.EngineFault.NO_ANSWER),
        ("go", "os._exit(1)", engine.EngineFault.QUIT),
        ("uci", "os._exit(0)", engine.EngineFault.QUIT),
    ],
)
def test_an_engine_that_hangs_or_dies_is_reported_and_ended(tmp_path, monkeypatch, word, fault, kind):
    monkeypatch.setattr(engine, "PATIENCE", 1.5)
    monkeypatch.setattr(engine, "LOADING_PATIENCE", 1.5)
    command = fake_engine(tmp_path, word, fault)
    with pytest.raises(engine.EngineFailure) as caught:
        finish(review(command, one("e4")))
    assert caught.value.kind is kind
    assert not is_running(command)


def test_a_missing_engine(tmp_path):
    with pytest.raises(engine.EngineFailure) as caught:
        finish(review(str(tmp_path / "none"), one("e4")))
    assert caught.value.kind is engine.EngineFault.CANNOT_START


def test_an_impossible_position_is_not_sent_to_the_engine():
    assert engine.can_analyse(chess.Board())
    assert not engine.can_analyse(chess.Board("8/8/8/8/8/8/8/K7 w - - 0 1"))


def talking_engine(folder, on_go="", on_uci=""):
    """Return an engine that answers, and the file in which it notes what it is told."""
    log = folder / "log"
    script = f"""open({str(log)!r}, "a").write(line)
        if line == "uci\\n":
            {on_uci or "pass"}
            print("option name Threads type spin default 1 min 1 max 4")
            print("option name Hash type spin default 16 min 1 max 1024")
        if line.startswith("go"):
            move = "e7e5" if "moves" in position else "e2e4"
            print("info depth 9 score cp 30 pv", move)
            {on_go or "pass"}
            print("bestmove", move)
        position = line"""
    return fake_engine(folder, "", script), log


def test_a_bound_is_no_score(tmp_path):
    command, _ = talking_engine(tmp_path, on_go='print("info depth 10 score cp 900 lowerbound pv", move)')
    first, _ = finish(review(command, one("e4")))
    assert (str(first.evaluation), first.depth) == ("+0.30", 9)


@pytest.mark.parametrize("step", ["on_uci", "on_go"])
def test_an_engine_may_be_slow_to_load(tmp_path, monkeypatch, step):
    monkeypatch.setattr(engine, "PATIENCE", 0.5)
    command, _ = talking_engine(tmp_path, **{step: 'time.sleep(0 if "loaded" in dir() else 1.5); loaded = True'})
    assert all(finish(review(command, one("e4"))))


def test_threads_and_memory_are_set_within_the_engines_limits(tmp_path):
    command, log = talking_engine(tmp_path)
    finish(review(command, one("e4"), threads=99, hash_mb=512))
    assert {"setoption name Threads value 4", "setoption name Hash value 512"} <= set(log.read_text().splitlines())


def test_one_engine_reviews_all_games_and_ends_in_silence(tmp_path):
    command, log = talking_engine(tmp_path)
    games = '[Event "a"]\n\n1. e4 *\n\n' * 3
    done = subprocess.run([*SCORESHEET, "convert", "--engine", command], input=games, capture_output=True, text=True)
    told = log.read_text().splitlines()
    assert (done.stdout.count("%eval"), done.stderr) == (3, "")
    assert (told.count("uci"), told.count("ucinewgame")) == (1, 3)
    assert "setoption name Hash value 256" in told
    assert not is_running(command)


def test_ending_an_engine_logs_nothing(tmp_path, caplog):
    command, _ = talking_engine(tmp_path)
    for _ in range(20):
        finish(review(command, one("e4")))
    assert not [record for record in caplog.records if record.name == "asyncio"]
