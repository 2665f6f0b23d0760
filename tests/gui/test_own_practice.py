"""The user's mistakes, repertoires, what is due, and play against the engine, in the real window."""

from datetime import date, timedelta

import chess
import pytest

from tests.fetching.server import PLAYER
from tests.games import pgn
from tests.gui.test_own_games import fetch, wait_for_all
from tests.programs import program
from viewer.desktop import practice_progress
from viewer.desktop.practice_progress import PracticeProgress
from viewer.game.record import path_to
from viewer.gui.practice.departures import DepartureList
from viewer.gui.state import play_out, practice

TODAY = date(2027, 3, 1)
MATED = pgn("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6?? (3... g6 4. Qf3) 4. Qxf7# 1-0", White="North", Black="me", Result="1-0")
WON = pgn("1. e4 e5 2. Nf3 Qh4?? (2... Nc6) 3. Nxh4 1-0", White="me", Black="South", Result="1-0")
BARE = pgn("1. e4 e5 2. Nf3 Qh4?? 3. Nxh4 1-0", White="West", Black="me", Result="1-0")
REPERTOIRE = pgn(
    "1. e4 e5 (1... c5 2. Nf3 d6 (2... Nc6 3. Bb5) (2... e6 3. c3) 3. d4) (1... e6 2. d4) (1... c6 2. Nc3) "
    "2. Nf3 Nc6 (2... d6 3. d4) (2... Nf6 3. Nxe5) 3. Bc4 *"
)
UNREVIEWED = pgn("1. e4 e5 2. Nf3 Qh4 3. Nxh4 d5 1-0", White="West", Black="me", Result="1-0")
ROOK_ENDING = pgn("{Win this game.} *", FEN="7k/8/5K2/8/8/8/8/R7 w - - 0 1")


@pytest.fixture(autouse=True)
def quick_and_on_one_day(monkeypatch):
    monkeypatch.setattr(practice, "_REPLY_MILLISECONDS", 1)
    monkeypatch.setattr(play_out, "_SECONDS_A_MOVE", 0.05)
    monkeypatch.setattr(practice_progress, "today", lambda: TODAY)


@pytest.fixture
def without_engine(user):
    user.prefer(engine="no-such-engine", my_names=["me"])


@pytest.fixture
def with_engine(user):
    user.prefer(engine=program("stockfish"), engine_hash_mb=16, my_names=["me"])


def wait(user):
    run = user.workspace.practice
    user.qtbot.waitUntil(lambda: run.is_asking or run.is_done, timeout=20_000)
    user.settle()


def play(user, move):
    wait(user)
    user.click_squares(*map(chess.parse_square, (move[:2], move[2:])))
    wait(user)
    return user.panes.practice.pane.verdict.text()


def practise(user, kind):
    def choose(dialog):
        getattr(dialog, kind).click()
        dialog.accept()

    user.in_dialog(choose)
    user.window.commands["study.practise"].trigger()
    user.settle()
    user.activate()
    return user.panes.practice.pane


def play_a_line(user):
    """Answer with the file's first move until the line ends, and return all its moves."""
    wait(user)
    while not user.workspace.practice.is_done:
        play(user, user.document.node.children[0].move.uci())
    return tuple(node.move for node in path_to(user.document.node))


def test_only_my_mistakes_are_asked_and_the_files_better_move_is_right(user, without_engine):
    user.open(WON + MATED + BARE)
    pane = practise(user, "mistakes")
    assert (user.move, user.document.flipped, pane.score.text()[:15]) == ("Qh5", True, "Exercise 1 of 1")
    assert user.notice.startswith("1 mistake is left out")
    assert play(user, "g8f6") == "3... Nf6?? was played in the game. Find a better move."
    assert "g6" not in pane.reasons.text()
    play(user, "d8e7")
    assert pane.reasons.text().startswith("Without an engine")
    assert play(user, "g7g6") == "3... g6 is a good move."
    assert (pane.task.text(), pane.next.isEnabled(), user.window.isWindowModified()) == ("Solved", False, False)


def test_the_engine_accepts_any_good_move_and_refutes_a_bad_one(user, with_engine):
    user.open(MATED + BARE)
    pane = practise(user, "mistakes")
    assert play(user, "a7a6") == "3... a6 is not it. Try again."
    assert "4. Qxf7#" in pane.reasons.text()
    assert play(user, "d8e7") == "3... Qe7 is a good move."
    user.press("N")
    assert user.move == "Nf3"
    user.press("Space")
    wait(user)
    assert (user.move in ("Nc6", "Nf6", "d6"), user.window.isWindowModified()) == (True, False)


def test_an_engine_that_cannot_start_leaves_the_file_to_judge(user):
    user.prefer(engine=str(user.folder / "missing"), my_names=["me"])
    user.open(MATED)
    practise(user, "mistakes")
    assert play(user, "g7g6") == "3... g6 is a good move."
    assert "cannot be started" in user.notice


def test_without_a_name_the_player_of_all_games_is_taken_or_else_both_sides(user):
    user.prefer(engine="no-such-engine")
    user.open(WON + MATED)
    practise(user, "mistakes")
    assert (len(user.workspace.practice.questions), user.notice[:23]) == (1, "You are taken to be me,")
    user.press("Esc")
    user.open(WON, "one.pgn")
    practise(user, "mistakes")
    assert (user.move, "both sides" in user.notice) == ("Nf3", True)


def test_guess_the_move_wants_the_better_move_and_then_goes_on_with_the_game(user, without_engine):
    user.open(pgn("1. f3? (1. e4) e5 2. Kf2? d5 1-0", White="me", Black="South", Result="1-0"))
    user.press("G")
    assert play(user, "e2e4") == "1. e4 is a good move."
    assert user.move == "e5"
    assert play(user, "e1f2") == "2. Kf2? was played, but it is a mistake."


def test_guess_the_move_charges_nothing_for_a_move_that_the_engine_likes(user, with_engine):
    user.open(pgn("1. e4 e5 1-0", White="me", Black="South", Result="1-0"))
    user.press("G")
    assert play(user, "d2d4") == "1. d4 is good too. Find the move of the game."
    assert not user.workspace.practice.outcomes


def test_guess_the_move_does_not_praise_a_blunder_of_an_unreviewed_game(user, with_engine):
    user.open(UNREVIEWED)
    user.press("G")
    assert play(user, "e7e5") == "1... e5 is right."
    assert play(user, "d8h4") == "2... Qh4 was played in the game. Find a better move."
    assert not user.workspace.practice.missed
    assert play(user, "b8c6") == "2... Nc6 is a good move."
    assert (user.move, user.window.isWindowModified()) == ("Nxh4", False)


def test_a_move_is_checked_while_the_user_thinks_so_the_verdict_comes_at_once(user, with_engine):
    user.open(UNREVIEWED)
    user.press("Right", "G")
    run = user.workspace.practice
    assert run.is_asking
    user.qtbot.waitUntil(lambda: bool(run._judge._checked), timeout=20_000)
    user.click_squares(chess.E7, chess.E5)
    assert run.verdict == "1... e5 is right."


def test_a_move_that_is_typed_while_the_engine_judges_stays_in_the_field(user, with_engine):
    user.open(UNREVIEWED)
    user.press("Right", "G", "M")
    user.type("c5 Nc6\r")
    assert user.panes.practice.pane.entry.line.text() == "Nc6"


def test_a_hint_does_not_teach_a_blunder_of_an_unreviewed_game(user, with_engine):
    user.open(UNREVIEWED)
    user.press("Right", "Right", "Right", "G", "H")
    wait(user)
    assert user.panes.practice.pane.verdict.text() in {f"Move the piece on {each}." for each in ("b8", "g8", "d7")}
    assert [question.kind.name for question in user.workspace.practice.missed] == ["BETTER"]


def test_from_a_first_fetch_to_the_missed_mistakes_of_the_next_day(user, services, monkeypatch):
    user.prefer(engine=program("stockfish"), review_milliseconds=10, engine_hash_mb=1)
    services.play(200)
    fetch(user, PLAYER)
    user.settle()
    assert user.document.game_count == 200
    user.click_game(199)
    user.press(*["Shift+Up"] * 9, "Ctrl+R")
    wait_for_all(user)
    assert user.notice.startswith("10 games were reviewed")
    user.in_dialog(lambda dialog: dialog.accept())
    user.window.notice.button.click()
    user.settle()
    user.activate()
    run = user.workspace.practice
    for is_missed in (True, False, True):
        wait(user)
        assert user.document.game.tags[chess.COLOR_NAMES[run.solver].title()] == PLAYER
        played, better = user.document.node.children[:2]
        if is_missed:
            play(user, played.move.uci())
        assert play(user, better.move.uci()).endswith("is a good move.")
        user.press("N")
    missed = sorted(card.pgn for card in PracticeProgress().cards.values())
    user.press("Esc", "Ctrl+S")
    assert (len(missed), PracticeProgress().due()) == (2, [])

    monkeypatch.setattr(practice_progress, "today", lambda: TODAY + timedelta(days=1))
    user.restart()
    user.qtbot.waitUntil(lambda: user.window.due.isVisible() and user.window.due.text() == "2 due today")
    user.window.due.click()
    for _ in missed:
        wait(user)
        assert play(user, user.document.node.children[1].move.uci()).endswith("is a good move.")
        user.press("N")
    assert not PracticeProgress().due()


def test_a_repertoire_is_solved_only_after_all_its_lines_also_across_a_restart(user, without_engine):
    user.open(REPERTOIRE)
    user.press("G")
    lines = set()
    for number in range(1, 9):
        if number == 4:
            user.restart()
            user.press("Home", "G")
        pane = user.panes.practice.pane
        lines.add(play_a_line(user))
        assert pane.score.text().startswith(f"Lines done: {number} of 8")
        assert (pane.task.text() == "Solved") == (number == 8)
        user.press("N")
    assert (len(lines), pane.next.isEnabled()) == (8, False)
    user.press("Esc", "Home", "G")
    assert pane.score.text().startswith("Lines done: 0 of 8")


def test_each_of_my_own_alternatives_is_drilled_and_a_transposition_costs_nothing(user, without_engine):
    user.open(pgn("1. d4 (1. c4 Nf6 2. Nf3) (1. Nf3 Nf6 2. d4) (1. g4?) Nf6 2. c4 *", Orientation="white"))
    pane = practise(user, "lines")
    assert play(user, "c2c4") == "1. c4 is right."
    assert "transposes" in play(user, "d2d4")
    play(user, "g1f3")
    user.press("N")
    assert play(user, "c2c4") == "The lines after 1. c4 are done. Find another move."
    assert pane.score.text() == "Lines done: 1 of 3\nRight without help: 1 of 1"


def test_what_was_missed_is_due_the_next_day_without_its_file(user, without_engine, monkeypatch):
    paths = [user.open(MATED)]
    practise(user, "mistakes")
    play(user, "g8f6")
    play(user, "g7g6")
    user.press("A")
    play(user, "g7g6")
    paths.append(user.open(REPERTOIRE, "repertoire.pgn"))
    user.press("G")
    play(user, "d2d4")
    line = play_a_line(user)
    user.press("Esc", "Ctrl+W", "Ctrl+W")
    for path in paths:
        path.unlink()
    assert not PracticeProgress().due()
    monkeypatch.setattr(practice_progress, "today", lambda: TODAY + timedelta(days=1))
    user.restart()
    due = user.window.welcome.due
    user.qtbot.waitUntil(due.isVisible)
    assert due.text() == "2 due today"
    due.click()
    assert play(user, "g7g6") == "3... g6 is a good move."
    user.press("N")
    assert play_a_line(user) == line
    user.press("Esc")
    user.qtbot.waitUntil(lambda: not user.workspace.documents)
    cards = PracticeProgress().cards.values()
    assert [card.due > TODAY + timedelta(days=1) for card in cards] == [True, True]


def test_a_start_with_tabs_offers_what_is_due_and_keeps_no_tab_of_it(user, without_engine, monkeypatch):
    user.open(pgn("1. Ra8# *", FEN="6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"))
    user.press("G", "H")
    monkeypatch.setattr(practice_progress, "today", lambda: TODAY + timedelta(days=1))
    user.restart()
    user.workspace.notify("Another notice does not hide it.")
    due = user.window.due
    user.qtbot.waitUntil(due.isVisible)
    assert due.text() == "1 due today"
    due.click()
    user.qtbot.waitUntil(due.isHidden)
    assert (user.document.title, play(user, "a1a8")) == ("Due today", "1. Ra8# is right.")
    user.restart()
    assert [document.title for document in user.workspace.documents] == ["games.pgn"]


def test_the_list_says_who_left_the_repertoire_and_shows_the_place(user, without_engine):
    user.open(REPERTOIRE, "repertoire.pgn")
    games = ("1. Nf3 c5 2. e4 d6 3. Bc4", "1. e4 d5", "1. e4 e6 2. d4 d5", "1. e4 c5")
    user.open("".join(pgn(f"{moves} 1-0", White="me", Black="North", Result="1-0") for moves in games) + MATED)
    practise(user, "departures")
    table = user.window.findChild(DepartureList).table
    rows = [table.topLevelItem(row) for row in range(table.topLevelItemCount())]
    assert [[row.text(column) for column in (2, 3, 4)] for row in rows] == [
        ["You", "3. Bc4", "3. d4"],
        ["Opponent", "1... d5", "1... e5, 1... c5, 1... e6, 1... c6"],
        ["The line ends", "2... d5", ""],
        ["The game ends", "", "2. Nf3"],
    ]
    table.setCurrentItem(rows[0])
    user.settle()
    assert user.move == "d6"


def test_a_study_is_played_out_to_mate_and_changes_only_when_the_line_is_kept(user, with_engine):
    user.open(ROOK_ENDING)
    user.press("Shift+E")
    pane = user.panes.practice.pane
    play(user, "a1a2")
    user.press("T")
    assert (user.move, pane.take_back.isEnabled()) == ("", False)
    play(user, "f6g6")
    assert play(user, "a1a8") == "Checkmate. You have won."
    assert (user.window.isWindowModified(), user.document.scratch.has_lines) == (False, False)
    user.press("K", "Esc")
    assert (len(user.document.game.moves()), user.window.isWindowModified()) == (3, True)


def test_a_game_against_the_engine_can_end_in_a_draw(user, with_engine):
    user.open(pgn("*", FEN="7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"))
    user.press("Shift+E")
    assert play(user, "f1f7") == "It is a draw by stalemate."
    user.open(pgn("*", FEN="7k/8/5K2/8/8/8/8/R7 w - - 99 80"), "late.pgn")
    user.press("Shift+E")
    assert play(user, "a1a2") == "It is a draw by the fifty-move rule."


def test_flipping_gives_the_engine_the_move_and_the_strength_is_remembered(user, with_engine):
    user.open(pgn("*"))
    user.press("Shift+E")
    strength = user.panes.practice.pane.strength
    strength.setCurrentIndex(0)
    strength.activated.emit(0)
    user.press("F")
    wait(user)
    assert (user.document.node.depth, user.workspace.settings.engine_strength) == (1, "beginner")


def test_showing_the_same_game_at_another_move_keeps_the_question(user, without_engine):
    user.open(MATED + WON)
    practise(user, "mistakes")
    user.document.show(user.document.here()._replace(node=user.document.game.root))
    assert play(user, "g7g6") == "3... g6 is a good move."


def test_the_coach_does_not_name_the_better_move_before_it_is_found(user, without_engine):
    moves = "1. e4 e5 2. Nf3 {[%eval 0.2]} Qh4?? {[%eval 9]} (2... Nc6 {[%eval 0.3]}) 3. Nxh4 {[%eval 9]} 1-0"
    user.open(pgn(moves, White="West", Black="me", Result="1-0"))
    pane = practise(user, "mistakes")
    play(user, "d8h4")
    speller = user.workspace.speller("coach")
    assert "Nc6" in speller.move(user.document.node.children[0])
    assert pane.reasons.text() and "Nc6" not in pane.reasons.text()


def test_mistakes_are_found_in_a_tab_that_has_not_been_shown_since_the_start(user, without_engine):
    user.open(WON + MATED)
    user.open(REPERTOIRE, "repertoire.pgn")
    user.restart()
    practise(user, "mistakes")
    assert (user.document.title, play(user, "g7g6")) == ("games.pgn", "3... g6 is a good move.")
