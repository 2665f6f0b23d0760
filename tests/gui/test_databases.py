"""A database in the window: it is searched in place, and edits go to a PGN file."""

import threading

import pytest
from PySide6.QtGui import QPainter

import viewer
from tests.databases.scid_writer import write_scid
from tests.games import pgn, san
from tests.gui.test_explorer import GAMES, rows
from tests.gui.test_keeping import comment
from viewer.gui.games import openings
from viewer.gui.games.model import NUMBER, OPENING
from viewer.gui.shell.application import bring_up


def open_database(user, name="club.sg4", **options):
    write_scid(user.folder / "club.si4", GAMES, **options)
    user.open(None, name)


def files(user):
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in user.folder.glob("club.s??")}


def comments(path):
    return [game.root.children[0].comments for game in viewer.read_path(path)]


def test_all_of_its_files_are_one_tab(user):
    open_database(user)
    user.open(None, "club.sn4")
    assert [document.path.name for document in user.workspace.documents] == ["club.si4"]
    assert user.events == ["A", "B", "C"]
    assert user.workspace.document.source.name == "club.si4"


def test_deleted_games_are_a_notice_and_no_problem(user):
    open_database(user, deleted=[1])
    assert user.window.statusBar().problems.text() == "1 notice"


@pytest.mark.parametrize("times", [1, 100])
def test_the_explorer_and_the_games_with_a_position(user, times):
    open_database(user, times=times)
    user.press("Ctrl+4")
    user.qtbot.waitUntil(lambda: not user.panes.explorer.pane.busy, timeout=60_000)
    assert rows(user) == [f"e4 {2 * times} 1990", f"Nf3 {times}"]
    user.press("Right", "Right", "Right", "Ctrl+Shift+P")
    assert user.events == ["A", "B"] * times


def test_edits_are_saved_to_pgn_and_the_database_stays(user):
    open_database(user)
    before = files(user)
    user.press("Right")
    comment(user, "Mine.")
    user.will_save_as("club.si4")
    user.press("Ctrl+S")
    assert files(user) == before
    target = user.will_save_as("mine.pgn")
    user.press("Ctrl+Shift+S")
    assert comments(target) == [("Mine.",), (), ()]
    assert files(user) == before and not user.document.is_modified


@pytest.mark.parametrize(("answer", "count"), [("Yes", 1), ("No", 1002)])
def test_a_large_one_offers_to_save_only_the_edited_games(user, answer, count):
    open_database(user, times=334)
    user.press("Right")
    comment(user, "Mine.")
    target = user.will_save_as("mine.pgn")
    user.will_answer(answer)
    user.press("Ctrl+S")
    assert comments(target) == [("Mine.",), *[()] * (count - 1)]
    assert (len(user.events), user.document.is_modified) == (1002, False)


def test_its_tab_comes_back_at_the_same_move(user):
    open_database(user)
    user.click_game(1)
    user.press("Right", "Right")
    user.restart()
    user.settle()
    assert (user.document.title, user.number, user.move) == ("club.si4", 1, "c5")


def test_an_edit_outlasts_a_crash(user):
    open_database(user)
    user.press("Right")
    comment(user, "Mine.")
    user.crash()
    assert user.events == ["A", "B", "C"]
    assert user.document.collection.game(0).root.children[0].comments == ("Mine.",)


def test_an_edit_outlasts_a_crash_after_which_the_database_changed(user):
    open_database(user)
    user.press("Right")
    comment(user, "Mine.")
    write_scid(user.folder / "club.si4", pgn("1. h4 *"))
    user.crash()
    assert (san(user.document.game), user.document.game.root.children[0].comments) == ("e4 c5 Nf3 d6", ("Mine.",))


def test_an_edit_is_saved_although_the_database_changed(user):
    open_database(user)
    user.press("Right")
    comment(user, "Mine.")
    write_scid(user.folder / "club.si4", pgn("1. h4 *"))
    target = user.will_save_as("mine.pgn")
    user.press("Ctrl+S")
    assert comments(target) == [("Mine.",)]


def test_the_list_does_not_wait_for_the_catalogue_of_openings(user, monkeypatch):
    asked, loaded = threading.Event(), threading.Event()
    monkeypatch.setattr(openings, "catalogue", lambda: (asked.set(), loaded.wait(60)))
    open_database(user)
    model = user.panes.games.pane.model
    try:
        user.qtbot.waitUntil(lambda: not model.text(0, OPENING) and asked.is_set())
        user.qtbot.wait(50)
        assert (user.events, model.text(0, OPENING)) == (["A", "B", "C"], "")
    finally:
        loaded.set()
    user.qtbot.waitUntil(lambda: model.text(0, OPENING).startswith("Sicilian"), timeout=20_000)


@pytest.mark.parametrize("pixels", range(11, 18))
def test_long_game_numbers_are_shown_whole(user, monkeypatch, pixels):
    open_database(user)
    pane = user.panes.games.pane
    font = pane.table.font()
    font.setPixelSize(pixels)
    pane.table.setFont(font)
    pane.table.make_room_for(8_000_000)
    painted = []
    monkeypatch.setattr(pane.model, "text", lambda _, column: "8000000" if column == NUMBER else "")
    monkeypatch.setattr(QPainter, "drawText", lambda *arguments: painted.append(arguments[-1]))
    pane.table.grab()
    assert "8000000" in painted


def test_a_double_clicked_file_clears_the_notice_about_the_one_before(user):
    user.open(b"\0\1", "locked.cbz")
    bring_up(user.window, [])
    assert "locked.cbz" in user.notice
    write_scid(user.folder / "club.si4", GAMES)
    bring_up(user.window, [str(user.folder / "club.si4")])
    assert user.notice == ""
