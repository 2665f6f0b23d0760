import chess
import pytest

import viewer
from tests.games import one
from viewer.analysis.judgement import BLUNDER, INACCURACY, MISTAKE, EvaluationChange, swings
from viewer.analysis.review import Verdict, with_review
from viewer.game.changes import Change
from viewer.game.comments import Evaluation, evaluation, times
from viewer.game.edits import delete_from, promote_variation
from viewer.game.evaluations import main_line_evaluations
from viewer.game.record import line_from


def values(game):
    return [value and str(value) for value in main_line_evaluations(game)]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("M3", "#3"),
        ("+M3", "#3"),
        ("-M3", "#-3"),
        ("M-3", "#-3"),
        ("#-3,40", "#-3"),
        ("32764,20", "#3"),
        ("-32765,20", "#-2"),
        ("32766", "#1"),
        ("38,25", "+0.38"),
        ("-0.18,40", "-0.18"),
        ("3", "+3.00"),
    ],
)
def test_each_programs_evaluation_is_read(written, read):
    assert str(evaluation([f"[%eval {written}]"])) == read


@pytest.mark.parametrize("zero", ["#0", "#-0", "M0", "32767,0", "-32767,0"])
@pytest.mark.parametrize(
    "moves", ["1. f3 e5 2. g4 {[%eval #-1]} Qh4#", "1. e4 g5 2. d4 f6 {[%eval #1]} 3. Qh5#"], ids=["black", "white"]
)
def test_the_mating_move_is_no_fault(moves, zero):
    (swing,) = swings(one(f"{moves} {{[%eval {zero}]}}"))
    assert (swing.fault, swing.lost) == (None, 0)


def test_a_whole_games_values_go_to_its_moves_and_a_moves_own_value_counts_first():
    game = one("{[%evp 0,4,20,-60,32767,-29999,-30000]} 1. f3 {[%eval -0.5]} e5 2. g4 Qh4#")
    assert values(game) == ["+0.20", "-0.50", None, "#-1", "#-0"]
    assert values(one("{[%evp 2,3,\n10,15]} 1. e4 e5 2. Nf3 Nc6")) == [None, None, "+0.10", "+0.15", None]
    assert values(one("{[%evp 0,1,x,15]} 1. e4")) == [None, None]


def test_a_whole_games_values_stay_with_their_moves_when_the_main_line_changes():
    game = one("{[%evp 0,2,20,30,40]} 1. e4 e5 (1... c5)")
    e5, c5 = game.root.children[0].children
    promote_variation(Change(game), c5)
    assert (values(game), evaluation(e5.comments)) == (["+0.20", "+0.30", None], Evaluation(0.4))
    game = one("{[%evp 0,2,20,30,40]} 1. e4 e5 (1... c5)")
    delete_from(Change(game), game.root.children[0].children[0])
    assert values(game) == ["+0.20", "+0.30", None]


@pytest.mark.parametrize(
    ("comment", "shown"),
    [
        ("[%emt 0:01:05]", "took 1:05"),
        ("[%emt 65.3]", "took 1:05"),
        ("[%clk 1:02:03] [%emt 0:00:07]", "1:02:03 (took 0:07)"),
        ("[%clk 0:02:03.4]", "2:03"),
    ],
)
def test_the_time_of_a_move_is_shown(comment, shown):
    assert times([comment]) == shown


@pytest.mark.parametrize("mover", chess.COLORS)
@pytest.mark.parametrize(
    ("before", "after", "fault"),
    [
        ((-7,), (-1, 3), BLUNDER),
        ((-7.01,), (-1, 3), MISTAKE),
        ((-10,), (-1, 3), INACCURACY),
        ((1, 3), (7,), BLUNDER),
        ((1, 3), (9.99,), MISTAKE),
        ((1, 3), (25,), INACCURACY),
        ((1, 3), (-1, 2), BLUNDER),
        ((1, 3), (1, 8), None),
        ((-1, 8), (-1, 1), None),
        ((2,), (1, 4), None),
    ],
)
def test_a_mate_that_is_allowed_or_missed_is_judged_as_on_lichess(mover, before, after, fault):
    before, after = (Evaluation(pawns if mover else -pawns, *mate) for pawns, *mate in (before, after))
    assert EvaluationChange(None, mover, before, after).fault == fault


def test_a_review_keeps_a_deeper_value_and_judges_by_it():
    game = one("1. e4 {[%eval 0.18,40]} e5 {[%eval 0.2,5]} 2. Nf3 {[%eval 0.3]}")
    better = [chess.Move.from_uci("a2a3")]
    verdicts = [Verdict(Evaluation(pawns), better, 18) for pawns in (0.2, -5, 0.25, 0.35)]
    with_review(verdicts)(Change(game), game.root)
    assert values(game)[1:] == ["+0.18", "+0.25", "+0.35"]
    assert "[%eval 0.18,40]" in viewer.write_game(game)
    assert not any(node.nags for node in line_from(game.root))
