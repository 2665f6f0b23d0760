import json

import chess
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.fetching.server import PLAYER
from tests.programs import program
from viewer.base import limits
from viewer.cli.main import main
from viewer.desktop.waiting_reviews import read_reviews, reviews_file
from viewer.game.edits import delete_from
from viewer.game.players import Outcome
from viewer.gui.games.model import RESULT
from viewer.gui.own_games.score_chart import ScoreBars
from viewer.library.search.filters import Filter
from viewer.library.search.scores import Tally


def game(white, black, result, date="2025.03.01", moves="1. e4 c5 2. Nf3 d6", opening="Sicilian Defense: Modern"):
    tags = {"White": white, "Black": black, "Result": result, "Date": date, "Opening": opening}
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"


MINE = (
    game("South", "North, Ann", "0-1")
    + game("ann_n", "South", "0-1", "2025.04.02")
    + game("South", "West", "1-0")
    + game("Ann North", "West", "1/2-1/2", opening="Dutch Defense")
    + game("Ann North", "West", "*")
)


def wait(user, condition):
    user.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


def fetch(user, source=None, then=lambda dialog: None):
    def act(dialog):
        if source:
            dialog.source.setText(source)
            dialog.file.setText(str(user.folder / "mine"))
        dialog.start.click()
        then(dialog)

    user.in_dialog(act)
    user.choose("File", "Fetch Games")
    user.activate()


def test_a_first_fetch_and_a_second_into_the_open_and_edited_file(user, services):
    services.play(20)
    user.in_dialog(lambda dialog: dialog.reject())
    user.choose("File", "Fetch Games")
    assert services.requests == []
    fetch(user, PLAYER)
    assert (user.document.game_count, user.notice) == (20, "Added 20 games to mine.pgn.")
    assert (user.workspace.settings.my_names, user.number) == ([PLAYER], 19)
    user.press("Right", "Alt+1")
    services.play(3)
    fetch(user)
    wait(user, lambda: user.document.game_count == 23)
    user.press("Ctrl+S")
    user.restart()
    services.play(1)
    fetch(user)
    wait(user, lambda: user.document.game_count == 24)
    text = (user.folder / "mine.pgn").read_text("utf-8")
    assert (text.count("$1"), text.count("[Event "), user.document.is_modified) == (1, 24, False)


def test_unsaved_edits_outlast_a_fetch_by_the_command_and_a_crash(user, services):
    services.play(4)
    fetch(user, PLAYER)
    user.settle()
    user.press("Right", "Alt+1")
    user.window.watcher.stop()
    services.play(2)
    assert main(["fetch", f"lichess:{PLAYER}", "-o", str(user.folder / "mine.pgn")]) == 0
    user.crash()
    user.press("Ctrl+S")
    text = (user.folder / "mine.pgn").read_text("utf-8")
    assert (text.count("$1"), text.count("[Event ")) == (1, 6)


def test_cancel_keeps_what_came(user, services):
    services.play(20)
    services.stall_after = 8

    def cancel(dialog):
        wait(user, lambda: dialog.status.text() == "8 new games so far")
        dialog.reject()

    fetch(user, PLAYER, cancel)
    assert (user.document.game_count, user.notice) == (8, "Added 8 games to mine.pgn. Fetch again to get the rest.")
    fetch(user)
    wait(user, lambda: user.document.game_count == 20)


def test_an_unknown_player_is_told_in_the_dialog_and_not_remembered(user, services):
    def read(dialog):
        wait(user, lambda: dialog.status.text() == "Lichess has no player called nobody.")
        dialog.reject()

    fetch(user, "nobody", read)
    assert (user.workspace.settings.my_names, user.workspace.documents) == ([], [])


def test_a_click_on_a_name_says_who_i_am(user):
    user.open(MINE)
    board = user.panes.board
    board.top.repaint()
    QTest.mouseClick(board.top, Qt.MouseButton.LeftButton, pos=QPoint(30, 10))
    user.window.notice.button.click()
    assert (user.workspace.settings.my_names, board.bottom.name) == (["North, Ann"], "North, Ann")
    user.press("F")
    assert not user.document.flipped
    user.window.commands.run("me.black")
    user.window.notice.button.click()
    assert user.workspace.settings.my_names == []


def test_my_names_turn_the_board_and_mark_the_list(user):
    user.open(MINE)
    user.in_dialog(lambda dialog: (dialog.my_names.setText("Ann North; ANN_N ;"), dialog.accept()))
    next(action for action in user.window.commands.actions.values() if "Preferences" in action.iconText()).trigger()
    user.restart()
    user.settle()
    sides = []
    for row in range(3):
        user.click_game(row)
        sides.append(user.document.flipped)
    assert sides == [True, False, False]
    model = user.panes.games.pane.model
    assert [model.outcome(row) for row in range(5)] == [Outcome.WIN, Outcome.LOSS, None, Outcome.DRAW, None]
    assert model.index(1, RESULT).data(Qt.ItemDataRole.AccessibleTextRole) == "0–1 (You lost)"


def test_the_chart_counts_the_listed_games(user):
    user.open(MINE)
    user.press("Ctrl+5")
    assert "Click your name" in user.notice
    user.prefer(my_names=["Ann North", "ann_n"])
    charts = []

    def read(dialog):
        if dialog.findChildren(ScoreBars):
            dialog.grab()
            charts.append({bars.heading: dict(bars.rows) for bars in dialog.findChildren(ScoreBars)})
            dialog.reject()
        else:  # the progress bar
            user.in_dialog(read)

    for wanted in (Filter(), Filter(player="West")):
        user.document.listing.ask(wanted, None, False)
        user.settle()
        user.in_dialog(read)
        user.panes.games.pane.score.click()
    assert charts[0] == {
        "By colour": {"White": (0, 1, 1), "Black": (1, 0, 0)},
        "By month": {"2025.04": (0, 0, 1), "2025.03": (1, 1, 0)},
        "Openings with White": {"Dutch Defense": (0, 1, 0), "Sicilian Defense": (0, 0, 1)},
        "Openings with Black": {"Sicilian Defense": (1, 0, 0)},
    }
    assert charts[1]["By colour"] == {"White": Tally(draws=1)}


@pytest.fixture
def reviewing(user):
    """A user with five games open, of which all but the first are being reviewed."""
    user.prefer(engine=program("stockfish"), review_milliseconds=10, engine_hash_mb=1)
    user.open(MINE)
    user.click_game(1)
    user.click_game(4, Qt.KeyboardModifier.ShiftModifier)
    user.panes.games.pane.review.click()
    assert user.window.review_bar.text.text() == "Reviewing game 1 of 4"
    return user


def reviewed(user):
    contents = user.document.contents
    return ["%eval" in "".join(contents.game(id).root.children[0].comments) for id in contents.order]


def wait_for_all(user):
    wait(user, lambda: "reviewed" in user.notice and user.window.review_bar.isHidden())


def test_the_selected_games_are_reviewed_while_the_user_is_elsewhere(reviewing):
    user = reviewing
    user.click_game(3)
    user.document.forward()
    wait_for_all(user)
    assert (reviewed(user), user.notice[:21]) == ([False, True, True, True, True], "4 games were reviewed")
    assert (user.number, user.move, list(user.document.listing.selected)) == (3, "e4", [3])
    assert read_reviews(reviews_file()) == {}


def test_stop_keeps_the_finished_reviews_and_forgets_the_rest(reviewing):
    user = reviewing
    queue = user.window.reviews
    queue.changed.connect(lambda: queue.done == 1 and queue.waiting and user.window.review_bar.stop.click())
    wait_for_all(user)
    assert (reviewed(user), read_reviews(reviews_file())) == ([False, True, False, False, False], {})


def pause_after_one(user):
    queue = user.window.reviews
    queue.is_paused = True
    wait(user, lambda: queue.done == 1)


def test_it_goes_on_after_a_restart_even_if_the_games_have_moved(reviewing):
    user = reviewing
    pause_after_one(user)
    user.will_answer("Save")
    assert user.window.close()
    path = user.folder / "games.pgn"
    path.write_bytes(game("New", "Newer", "*").encode() + path.read_bytes())
    user.start()
    wait_for_all(user)
    assert (reviewed(user), user.notice[:21]) == ([False, False, True, True, True, True], "3 games were reviewed")


def test_it_goes_on_after_a_crash(reviewing):
    user = reviewing
    pause_after_one(user)
    user.crash()
    wait(user, lambda: all(reviewed(user)[1:]))
    assert len(user.document.collection.history.done) == 3


def test_it_goes_on_after_a_reload_and_ends_with_its_tab(reviewing):
    user = reviewing
    user.workspace.reload()
    wait_for_all(user)
    assert reviewed(user) == [False, True, True, True, True]
    user.window.commands.run("games.select_all")
    user.window.commands.run("study.review_game")
    assert json.loads(reviews_file().read_bytes())["sources"]
    user.workspace.close(user.document)
    wait(user, user.window.review_bar.isHidden)
    assert read_reviews(reviews_file()) == {}


def test_a_game_that_is_cut_short_meanwhile_is_reviewed_as_it_is_now(reviewing):
    user = reviewing
    user.document.to_end()
    user.document.edit("Deletion", user.document.here(), delete_from)
    wait_for_all(user)
    assert (len(user.document.game.moves()), reviewed(user)[1]) == (3, True)


def test_a_line_that_is_being_tried_is_not_disturbed(reviewing):
    user = reviewing
    user.document.play(user.document.here(), chess.Move.from_uci("a2a3"))
    wait(user, lambda: user.window.reviews.is_held_up)
    assert (user.move, reviewed(user)) == ("a3", [False, False, True, True, True])
    user.document.back()
    wait_for_all(user)
    assert reviewed(user)[1]


def test_a_failed_engine_pauses_the_queue_and_too_many_games_are_refused(reviewing, monkeypatch):
    user = reviewing
    user.prefer(engine=str(user.folder / "missing"))
    wait(user, lambda: user.window.reviews.is_paused)
    monkeypatch.setattr(limits, "REVIEWED_GAMES", 5)
    user.panes.games.pane.review.click()
    assert user.notice == "At most 5 games can wait for a review."
    user.prefer(engine=program("stockfish"))
    user.window.review_bar.go_on.click()
    wait_for_all(user)
    assert reviewed(user) == [False, True, True, True, True]
