"""Gathering games, and edits that must land where they were meant whatever goes on meanwhile."""

import json
import random
import threading

import chess
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

import viewer
from tests.games import ANNOTATED, pgn
from tests.reading import pages
from viewer.base.folders import recovery_folder
from viewer.game import edits
from viewer.game.record import walk
from viewer.gui.actions import navigation
from viewer.gui.games.dragging import dragged_games
from viewer.gui.moves.outline import Outline
from viewer.library.index import stored_games
from viewer.library.index.file_version import Stamp
from viewer.reading.pgn import boundaries

CTRL, SHIFT, NONE = (
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.NoModifier,
)


def games(events):
    return "".join(pgn("1.e4   e5 *", Event=event) + "\n" for event in events)


def drop(widget, point, modifier=NONE):
    data = dragged_games()
    widget.dropEvent(QDropEvent(QPointF(point), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, modifier))


def test_three_games_from_three_files_become_a_lesson(user, monkeypatch):
    lesson = user.folder / "lesson.pgn"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(lesson), ""))
    user.open(games("AB"), "one.pgn")
    user.press("PgDown", "Ctrl+D")
    user.open(games("CD"), "two.pgn")
    user.press("Ctrl+D")
    assert lesson.read_text() == games("BC")
    user.open(games("EF"), "three.pgn")
    user.click_game(1)
    user.press("Ctrl+C")
    user.open(None, "lesson.pgn")
    user.press("Ctrl+V", "Ctrl+S")
    assert lesson.read_text() == games("BCF")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.events == ["B"]


def test_select_cut_paste_delete_and_undo(user):
    path = user.open(games("ABCDE"))
    user.click_game(0)
    user.click_game(2, CTRL)
    user.press("Ctrl+X")
    assert (user.events, user.document.game.tags["Event"]) == (list("BDE"), "B")
    user.click_game(2)
    user.press("Ctrl+V")
    assert (user.events, len(user.document.chosen_ids)) == (list("BDEAC"), 2)
    user.press("Alt+Up", "Ctrl+S")
    assert path.read_text() == games("BDACE")
    user.press("Ctrl+A", "Del")
    assert (user.events, user.workspace.has_game, user.document.path) == ([], False, path)
    user.press(*["Ctrl+Z"] * 4)
    user.press("Ctrl+S")
    assert path.read_text() == games("ABCDE")


def test_drag_to_reorder_and_onto_another_tab(user):
    user.open(games("X"), "other.pgn")
    user.open(games("ABC"))
    table, tabs = user.panes.games.pane.table, user.window.tabs
    user.click_game(1)
    user.click_game(2, SHIFT)
    drop(table, table.visualRect(table.model().index(0, 1)).topLeft())
    assert user.events == list("BCA")
    drop(tabs, tabs.tabRect(0).center(), SHIFT)
    assert (user.events, tabs.tabText(0).strip()) == (["A"], "other.pgn •")
    user.press("Ctrl+Tab")
    assert user.events == list("XBC")
    user.will_answer("Discard")
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs._cross(1).center())
    assert [each.title for each in user.workspace.documents] == ["other.pgn"]


def test_a_sorted_list_is_not_reordered_in_silence(user):
    user.open(games("BA"))
    user.choose("Sort Games By", "Event")
    user.press("Alt+Up")
    assert ("sorted" in user.notice, user.window.isWindowModified()) == (True, False)


def test_a_new_game_a_pasted_text_and_an_exported_selection(user):
    user.open(games("AB"))
    user.press("Ctrl+Alt+N")
    user.type("d4\r")
    QApplication.clipboard().setText("1. P-QB4")
    user.click_game(2)
    user.press("Ctrl+V")
    user.click_game(2, CTRL)
    path = user.will_save_as("two.pgn")
    user.in_dialog(lambda dialog: (QTest.keyClicks(dialog.format, "PG"), dialog.accept()))
    user.choose("Games", "Export Selection")
    assert [game.moves()[0].uci() for game in viewer.read_path(path)] == ["d2d4", "c2c4"]


def test_a_filter_follows_an_edit(user):
    user.open(games("AB"))
    user.panes.games.pane.filters.event_name.setFocus()
    user.type("Z")
    user.qtbot.waitUntil(lambda: user.events == [])
    user.document.edit("Tags", user.document.here(), edits.set_tags({"Event": "Z"}))
    user.settle()
    assert user.events == ["Z"]


def test_autoplay_waits_for_a_comment(user, monkeypatch):
    monkeypatch.setattr(navigation, "_MOVE_MILLISECONDS", 30)
    user.open(pgn("1. e4 e5 2. Nf3 {Old.} Nc6 *"))
    user.window.commands["go.autoplay"].trigger()
    user.window.commands["study.comment"].trigger()
    user.qtbot.wait(100)
    user.type("New.")
    user.press("Return")
    assert "1. e4 {New.} 1... e5 2. Nf3 {Old.}" in viewer.write_game(user.document.game)


@pytest.fixture
def slow_disk(monkeypatch):
    """Files give their first few games, and the rest when this is set."""
    released, find = threading.Event(), stored_games.IndexedGames._find_games
    monkeypatch.setattr(boundaries, "BLOCK_BYTES", 500)
    monkeypatch.setattr(boundaries, "LOOKAHEAD", 100)

    def find_slowly(self):
        for share in find(self):
            yield share
            released.wait(20)

    monkeypatch.setattr(stored_games.IndexedGames, "_find_games", find_slowly)
    yield released
    released.set()


def begin_loading(user, place="0 0"):
    (path := user.folder / "many.pgn").write_text(games(map(str, range(100))))
    user.workspace.settings.places[str(path)] = place
    user.workspace.open_path(path)
    user.qtbot.waitUntil(lambda: user.workspace.has_game)
    assert user.document.loader.filling
    return path


def test_tags_go_to_their_game_while_the_remembered_one_is_on_its_way(user, slow_disk):
    path = begin_loading(user, "99 0")

    def rename(dialog):
        slow_disk.set()
        user.qtbot.waitUntil(lambda: not user.document.loader.busy)
        dialog.fields["White"].setText("Renamed")
        dialog.accept()

    user.in_dialog(rename)
    user.window.commands["study.tags"].trigger()
    user.window.commands["file.save"].trigger()
    saved = [(game.tags["Event"], game.tags["White"]) for game in viewer.read_path(path)]
    assert saved == [("0", "Renamed")] + [(str(number), "North") for number in range(1, 100)]


def test_edits_during_loading_survive_a_crash(user, slow_disk):
    begin_loading(user)
    for id in ("games.delete", "games.new"):
        user.window.commands[id].trigger()
    user.document.close()
    slow_disk.set()
    user.crash()
    assert user.events == [*map(str, range(1, 100)), "?"]


def test_save_as_after_loading_was_stopped_keeps_every_game(user, slow_disk):
    begin_loading(user)
    user.document.edit("Comment", user.document.here(), edits.set_comment("Mine"))
    user.panes.games.pane.stop.click()
    slow_disk.set()
    path = user.will_save_as("copy.pgn")
    user.choose("File", "Save As")
    assert (path.read_text().count("[Event"), "{Mine}" in path.read_text()) == (100, True)


def test_edits_of_a_large_file_that_has_changed_are_saved_on_their_own(user, monkeypatch):
    monkeypatch.setattr(stored_games, "IN_MEMORY_BYTES", 0)
    path = user.open(games("ABC"))
    user.press("PgDown", "Right", "Alt+1")
    path.write_text(games("XYZ"))
    rescued = user.will_save_as("mine.pgn")
    user.choose("File", "Save As")
    assert ([game.tags["Event"] for game in viewer.read_path(rescued)], "only the games" in user.notice) == (
        ["B"],
        True,
    )


def test_recovery_and_the_next_start_remember_read_as(user):
    user.open((pgn("1. e4 *") + pgn("1. d4 *", White="Kļava")).encode("cp1257"))
    user.choose("Encoding", "Baltic (Windows-1257)")
    user.document.edit("Comment", user.document.here(), edits.set_comment("Лучше"))
    user.crash()
    user.will_answer("Yes")
    user.press("Ctrl+S")
    assert "Kļava" in user.document.path.read_text("utf-8")


def test_unsaved_work_of_the_first_release_comes_back_in_its_file(user):
    (path := user.folder / "old.pgn").write_text(games("AB"))
    recovery_folder().mkdir(parents=True)
    stored = {"title": "old.pgn", "path": str(path), "stamp": Stamp.at(path), "games": {"1": pgn("1. h4 *", Event="C")}}
    (recovery_folder() / "0123.json").write_text(json.dumps({"version": 1} | stored, indent=1))
    user.crash()
    assert (user.document.path, user.events, user.number, user.window.isWindowModified()) == (path, ["A", "C"], 1, True)


def test_damaged_unsaved_work_is_named_and_left(user):
    recovery_folder().mkdir(parents=True)
    (file := recovery_folder() / "0123.json").write_text('{"version": 3}')
    user.crash()
    assert ("0123.json" in user.notice, file.exists()) == (True, True)


def test_save_as_spares_a_file_that_another_tab_has_open(user):
    book = user.open(pages.COLUMNS, "book.txt")
    user.open()
    user.will_save_as("book.txt")
    user.choose("File", "Save As")
    assert ("open in a tab" in user.notice, book.read_text()) == (True, pages.COLUMNS)


def test_a_file_that_grows_shows_its_new_games_and_keeps_the_edits(user):
    path = user.open(games("AB"))
    user.press("Right", "Alt+3")
    with path.open("a") as stream:
        stream.write(games("C"))
    user.window.watcher.look()
    user.qtbot.waitUntil(lambda: user.events == list("ABC"))
    user.press("Ctrl+S")
    assert (user.notice, user.move, "$3" in path.read_text(), path.read_text().endswith(games("BC"))) == (
        "",
        "e4",
        True,
        True,
    )


def test_open_tabs_come_back(user):
    user.open(games("AB"), "one.pgn")
    user.press("PgDown", "Right", "F")
    user.paste("1. d4 d5")
    user.open(games("C"), "two.pgn")
    user.press("Ctrl+Tab")
    user.restart()
    user.settle()
    assert [each.title for each in user.workspace.documents] == ["one.pgn", "Pasted text", "two.pgn"]
    assert (user.number, user.move, user.document.flipped) == (1, "e4", True)
    user.press("Ctrl+Tab", "End")
    assert user.move == "d5"


def test_a_variation_folds_and_opens_again_when_it_is_entered(user):
    user.paste("1. e4 (1. d4 d5 2. c4 e6 (2... c6) 3. Nc3 Nf6) e5")
    table, whole = user.panes.moves, user.table()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=table.delegate.fold_mark(1).center().toPoint())
    assert user.table() == ["1 e4 …", "1. d4 d5 2. c4 …", "1 … e5"]
    user.press("Right", "Down", "End")
    assert (user.table(), user.move) == (whole, "Nf6")
    user.press("Shift+Z")
    assert (len(user.table()), user.move) == (3, "d4")


def test_the_table_after_any_edits_is_as_if_laid_out_anew(user):
    user.open(ANNOTATED)
    pick, document, model = random.Random(1), user.document, user.panes.moves.moves
    for _ in range(300):
        document.go_to(pick.choice(list(walk(document.game.root))))
        moves = list(document.position.board.legal_moves) or [chess.Move.null()]
        choices = [edits.add_move(pick.choice(moves))] * 6 + [edits.set_comment(pick.choice(("", "x")))]
        choices += [edits.promote_variation, edits.delete_from] * bool(document.node.parent)
        if pick.random() < 0.25 and document.collection.history.done:
            document.follow(document.collection.undo())
        else:
            document.edit("Edit", document.here(), pick.choice(choices))
        if pick.random() < 0.2:
            user.panes.moves.toggle_fold()
        fresh = Outline(document.game, user.workspace.speller(), model.rows.folded, document.scratch.tree, False)
        assert (list(model.rows), model.rowCount()) == (list(fresh), len(fresh))
        assert model.rows.row_of(document.node) == fresh.row_of(document.node)
