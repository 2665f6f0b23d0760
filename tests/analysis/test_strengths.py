from pathlib import Path

import chess
import pytest

from tests.analysis.test_engine import fake_engine
from viewer.analysis.engine import Engine, EngineFailure, EngineFault
from viewer.analysis.strengths import STRENGTHS
from viewer.base.work import finish

RATED = """option name UCI_LimitStrength type check default false
option name UCI_Elo type spin default 1350 min 1350 max 2300"""


def commands_for(folder, options, *strengths, move="e2e4"):
    """Return what an engine with these options is sent for a move at each strength."""
    answers = {"uci": options, "go": f"bestmove {move}"}
    log = f"open(__file__ + '.log', 'a').write(line); print({answers!r}.get(line.split()[0], ''), flush=True)"
    with Engine(fake_engine(folder, "", log)) as engine:
        finish(engine.start())
        for strength in strengths:
            assert finish(engine.play(chess.Board(), 0.1, STRENGTHS[strength])).uci() == move
    return Path(folder, "fake engine.log").read_text()


def test_a_rating_is_set_within_the_engines_limits_and_taken_away_again(tmp_path):
    master, full = commands_for(tmp_path, RATED, "master", "full").split("\ngo ")[:2]
    assert "UCI_LimitStrength value true" in master and "UCI_Elo value 2300" in master
    assert "UCI_LimitStrength value false" in full and "depth" not in full


@pytest.mark.parametrize(("options", "strength", "depth"), [("", "club", 4), (RATED, "beginner", 1)])
def test_an_engine_that_cannot_play_so_weakly_searches_less_deep(tmp_path, options, strength, depth):
    assert f"go depth {depth} " in commands_for(tmp_path, options, strength)


@pytest.mark.parametrize("move", ["e2e5", "(none)"])
def test_an_answer_that_is_no_legal_move_is_a_failure(tmp_path, move):
    with pytest.raises(EngineFailure) as failure:
        commands_for(tmp_path, "", "full", move=move)
    assert failure.value.kind in (EngineFault.NO_MOVE, EngineFault.CANNOT_ANALYSE)
