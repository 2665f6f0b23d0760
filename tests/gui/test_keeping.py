"""The window loses nothing of the user's, and keeps nothing that it no longer needs."""

import gc
import os
import stat
import subprocess
import sys
import weakref
from pathlib import Path

import chess
import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QImage, QTextDocument, QTextLayout
from PySide6.QtWidgets import QApplication, QFileDialog

import viewer
from tests.games import pgn, san
from tests.gui.test_reading_books import BOOK, FILLER, click, pane
from tests.pictures.drawing import ITALIAN, board, encoded
from tests.reading import pages
from viewer.base.cache import keep
from viewer.base.folders import FOLDERS, corrections_folder, pasted_folder, recovery_folder
from viewer.desktop.corrections import unplaced_corrections
from viewer.desktop.pasted_pictures import keep_picture
from viewer.game import edits
from viewer.game.record import walk
from viewer.gui.state.tasks import Task
from viewer.library.index import stored_games

MISPRINTED = FILLER[:900] + "\n\n" + pages.COLUMNS.replace("3...B - K 2", "3...B - K 7")


def comment(user, text):
    user.document.edit("Comment", user.document.here(), edits.set_comment(text))


def correct_the_misprint(user):
    user.in_dialog(lambda dialog: (dialog.setTextValue("B-K2"), dialog.accept()))
    click(user, "B - K 7")
    user.activate()


def paste_a_picture(user):
    QApplication.clipboard().setImage(QImage.fromData(encoded(board())))
    user.press("Ctrl+V")
    QApplication.clipboard().clear()
    return user.document.path


@pytest.mark.parametrize("key", ["Ctrl+Tab", "Ctrl+W"])
def test_leaving_a_tab_ends_the_guessing_before_any_pane_sees_the_other(user, key):
    workspace, seen = user.workspace, []

    def look():
        is_own_practice = not workspace.practice or workspace.practice.document is workspace.document
        seen.append(is_own_practice and workspace.document.node in set(walk(workspace.document.game.root)))

    for signal in (workspace.game_changed, workspace.node_changed, workspace.documents_changed):
        signal.connect(look)
    user.open(pgn("1. d4 d5 2. c4 *"), "other.pgn")
    user.press("End")
    for name in ("first.pgn", "second.pgn"):
        user.open(pgn("1. e4 *"), name)
        user.press("End")
        user.click_squares(chess.E7, chess.E5, chess.G1, chess.F3)
        user.press("Left", "Ctrl+S", "G")
        assert workspace.practice
        user.press(key)
        assert (workspace.practice, user.document.title != name, user.panes.moves.isVisible()) == (None, True, True)
    assert set(seen) == {True}


def test_the_book_pane_keeps_no_page_that_it_has_left(user):
    user.open(BOOK, "book.txt")

    def texts():
        return sum(isinstance(each, QTextDocument) for each in gc.get_objects())

    before = texts()
    for offset in [0, len(BOOK) // 2, len(BOOK)] * 5:
        pane(user).view.scroll_to(offset)
    assert ("The rook decides" in pane(user).view.toPlainText(), texts() <= before) == (True, True)


@pytest.mark.parametrize(
    ("text", "name"), [(BOOK, "book.txt"), (pgn("1. e4 {Or 1. d4.} e5 *"), "a.pgn")], ids=["book", "pgn"]
)
def test_closing_a_tab_frees_its_games(user, text, name):
    os.utime(user.open(text, name), (0, 0))
    user.window.watcher.look()
    user.qtbot.waitUntil(lambda: not user.window.watcher.busy)
    user.panes.tabs.setCurrentIndex(1)
    user.press("Right", "G", "Esc")
    user.qtbot.waitUntil(lambda: not Task._running, timeout=20_000)  # the engine that checks the move ends
    held = [weakref.ref(each) for each in (user.document.collection, user.document.game)]
    user.press("Ctrl+W")
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert [each() for each in held] == [None, None]


def test_of_a_comment_full_of_moves_only_what_is_in_view_is_drawn(user, monkeypatch):
    user.open(pgn(f"1. e4 e5 2. Nf3 {{{'1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 ' * 3400}}} Nc6 3. Bb5 a6 *"))
    marks = []
    monkeypatch.setattr(QTextLayout, "draw", lambda _, painter, corner, marked, *clip: marks.append(len(marked)))
    user.press("Right")
    user.panes.moves.viewport().repaint()
    assert 0 < max(marks) < 100  # of more than 600


def test_a_comment_full_of_moves_is_laid_out_once_in_the_commentary(user):
    user.open(pgn(f"1. e4 {{{'1. e4 e5 2. Nf3 Nc6 ' * 100}}} e5 2. Nf3 Nc6 *"))
    user.panes.tabs.setCurrentIndex(1)
    prose, changes = user.panes.prose.pane, []
    prose.document().contentsChanged.connect(lambda: changes.append(1))
    user.workspace.settings_changed.emit()
    user.qtbot.waitUntil(lambda: prose.toPlainText().count("Nc6") >= 100)
    assert len(changes) < 50  # for 400 moves


def test_a_large_file_that_was_renamed_is_not_saved_in_part_under_its_old_name(user, monkeypatch):
    monkeypatch.setattr(stored_games, "IN_MEMORY_BYTES", 0)
    path = user.open("\n".join(pgn("1. e4 *", Event=name) for name in "ABC"))
    comment(user, "Mine.")
    renamed = path.rename(path.with_name("renamed.pgn"))
    user.press("Ctrl+S")
    assert (path.exists(), "was renamed" in user.notice, user.window.isWindowModified()) == (False, True, True)
    renamed.rename(path)
    user.press("Ctrl+S")
    assert [game.root.comments for game in viewer.read_path(path)] == [("Mine.",), (), ()]


def test_save_for_a_pasted_picture_proposes_the_home_folder(user, monkeypatch):
    paste_a_picture(user)
    proposed = []
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _, title, name, kinds: (proposed.append(name), ""))
    user.press("Ctrl+S")
    assert [Path(name).parent for name in proposed] == [Path.home()]


def test_a_pasted_picture_lasts_as_long_as_its_tab(user):
    paste_a_picture(user)
    user.restart()
    user.settle()
    assert user.document.position.board.board_fen() == ITALIAN
    user.press("Ctrl+W")
    assert (list(pasted_folder().iterdir()), user.workspace.settings.recent_files) == ([], [])


def test_a_pasted_picture_does_not_replace_one_whose_hash_begins_alike(user):
    contents = [b"4163", b"8864"]  # SHA-256 gives both the same first six digits
    files = [keep_picture(content) for content in contents]
    assert [file.read_bytes() for file in files] == contents


def test_pictures_that_an_earlier_version_left_in_the_cache_are_deleted(user):
    FOLDERS.user_cache_path.mkdir(parents=True, exist_ok=True)
    left = FOLDERS.user_cache_path / "Pasted picture 0a1b2c.png"
    left.write_bytes(encoded(board()))
    user.restart()
    assert not left.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
def test_our_folders_are_closed_to_other_users_whether_new_or_old(user):
    user.open(MISPRINTED, "book.txt")
    correct_the_misprint(user)
    comment(user, "Private.")
    paste_a_picture(user)
    keep("pages.text", b"The text of a private PDF.")
    user.window.saved_session.keep()
    tops = [FOLDERS.user_config_path, FOLDERS.user_cache_path, FOLDERS.user_state_path, FOLDERS.user_data_path]
    folders = [*tops, recovery_folder(), pasted_folder(), corrections_folder()]
    assert {stat.S_IMODE(folder.stat().st_mode) for folder in folders} == {0o700}
    for folder in folders:
        folder.chmod(0o755)
    user.crash()
    assert {stat.S_IMODE(folder.stat().st_mode) for folder in folders} == {0o700}


def test_a_correction_keeps_an_unsaved_edit_and_both_are_saved(user):
    user.open(MISPRINTED, "book.txt")
    user.press("Right")
    comment(user, "Mine.")
    correct_the_misprint(user)
    assert user.window.isWindowModified()
    path = user.will_save_as("games.pgn")
    user.press("Ctrl+S")
    saved = " ".join(path.read_text("utf-8").split())
    assert ("e4 {Mine.}" in saved, "Better is} 3... Be7" in saved) == (True, True)


def test_cancel_leaves_a_correction_unmade_that_the_edits_do_not_fit(user):
    user.open(MISPRINTED, "book.txt")
    user.press("Right")
    first = user.document.book.mention_of(user.document.node)
    user.click_squares(chess.D7, chess.D5, chess.E4, chess.D5)
    user.press("K")
    user.will_answer("Cancel")
    pane(user)._corrector.keep(first.start, first.end, "P-K3")
    user.settle()
    assert (san(user.document.game), user.move) == (pages.MOVES, "exd5")
    assert not list(corrections_folder().glob("*"))


def test_save_as_leaves_the_book_in_its_tab_at_its_place(user):
    book = user.open(BOOK, "book.txt")
    user.press("Right")
    comment(user, "First.")
    place = user.document.place_text
    path = user.will_save_as("games.pgn")
    user.press("Ctrl+Shift+S")
    assert (user.document.path, user.document.place_text, user.window.isWindowModified()) == (book, place, False)
    assert pane(user).isVisible()
    comment(user, "Second.")
    user.will_save_as("not asked for.pgn")
    user.press("Ctrl+S")
    assert ("{Second.}" in path.read_text("utf-8"), book.read_text()) == (True, BOOK)


def test_a_correction_that_has_lost_its_place_is_named_and_can_be_forgotten(user):
    user.open(MISPRINTED, "book.txt")
    correct_the_misprint(user)
    user.press("Ctrl+W")
    user.open(MISPRINTED.replace("B - K 7", "Kt - B 3"), "book.txt")
    user.qtbot.waitUntil(lambda: 'not found in book.txt: "B-K2" after' in user.notice)
    user.window.notice.button.click()
    assert not unplaced_corrections(user.document.book.text)


@pytest.mark.skipif(sys.platform != "linux", reason="reads its memory from /proc")
def test_random_actions_end_with_no_traceback_and_no_closed_tab_alive():
    command = [sys.executable, "-m", "tests.benchmarks.random_actions", "120", "1"]
    root, environment = Path(__file__).parents[2], os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True, timeout=300, check=False)
    assert ("\n0 tracebacks" in done.stdout, " 0 closed tabs alive\n" in done.stdout.rpartition(" MB ")[2]) == (
        True,
        True,
    ), done.stdout + done.stderr


def test_the_status_bar_names_the_encoding_of_a_text_without_moves(user, tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes(("Bílý má převahu, černý může hrát lépe. Příliš těžké řešení.\n\n" * 40).encode("cp1250"))
    user.workspace.open_path(path)
    user.settle()
    found = user.window.status.found
    assert (found.isVisible(), "cp1250" in found.text()) == (True, True)
    paste_a_picture(user)
    user.settle()
    assert not found.isVisible()
