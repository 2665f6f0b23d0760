import os
import sys
from dataclasses import replace

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.games import OPERA, pgn
from viewer.desktop import voice
from viewer.gui.dialogs.base import Button
from viewer.gui.parts.style_choice import OWN_FORMAT


def change(user, **settings):
    user.workspace.preferences.change(replace(user.workspace.settings, **settings))


def place_of(view, words):
    cursor = view.document().find(words)
    assert not cursor.isNull(), view.toPlainText()
    cursor.setPosition(cursor.selectionStart() + 2)
    view.setTextCursor(cursor)
    return view.cursorRect(cursor).center()


def coached(user, plies, words):
    change(user, commentary="coach")
    user.open(pgn(OPERA))
    user.press(*["Right"] * plies)
    view = user.panes.current_move
    user.qtbot.waitUntil(lambda: words in view.toPlainText())
    return view


def test_the_remarks_begin_on_the_line_below_the_move(user):
    move, remarks = coached(user, 6, "pins").toPlainText().splitlines()[:2]
    assert "Bishop" in move and "pins" not in move
    assert "pins" in remarks and not remarks.startswith(" ")


def test_pointing_at_a_remark_draws_it(user):
    view, board = coached(user, 6, "pins"), user.panes.board.board
    QTest.mouseMove(view.viewport(), place_of(view, "pins the"))
    user.qtbot.waitUntil(lambda: ("G", chess.G4, chess.D1) in board.shapes)
    QTest.mouseMove(view.viewport(), place_of(view, "Bishop"))
    user.qtbot.waitUntil(lambda: not board.shapes)


def test_a_named_move_is_in_the_users_notation_and_a_click_shows_it(user):
    change(user, notation="descriptive")
    view = coached(user, 11, "QxP mate")
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place_of(view, "QxP"))
    assert user.document.position.board.is_checkmate() and not user.document.collection.is_modified
    user.qtbot.waitUntil(lambda: "Only a threat" in view.toPlainText())
    user.press("Esc")
    assert user.move == "Bc4"


def test_the_whole_game_has_paragraphs_notes_and_a_summary(user):
    change(user, commentary="coach")
    user.open(pgn(OPERA.replace("Bg4", "Bg4 {Not <b>good</b>.}") + " 1-0", Result="1-0"))
    user.press("Ctrl+2")
    view = user.panes.prose.pane
    user.qtbot.waitUntil(lambda: "In short" in view.toPlainText())
    paragraphs = view.toPlainText().split("\n")
    assert paragraphs[paragraphs.index("Not <b>good</b>.") - 1].endswith("pins the knight on f3 to the queen.")
    assert len(paragraphs) > 5 and paragraphs[-1].endswith("mate on move 17.")
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place_of(view, "Queen to b3"))
    assert user.move == "Qb3"


def test_a_format_of_ones_own_is_written_stored_and_offered(user):
    def write(dialog):
        dialog.pattern.selectAll()
        QTest.keyClicks(dialog.pattern, "{Piece} goes {too}")
        assert "perhaps {to}" in dialog.error.text() and not dialog.buttons.button(Button.Ok).isEnabled()
        QTest.keyClick(dialog.pattern, Qt.Key.Key_Return)
        assert dialog.isVisible()
        dialog.pattern.selectAll()
        QTest.keyClicks(dialog.pattern, "{Piece} goes <i>{to}")
        assert dialog.previews[0].text() == "Pawn goes <i>e4"
        QTest.keyClick(dialog.pattern, Qt.Key.Key_Return)
        assert not dialog.isVisible()

    def prefer(dialog):
        user.in_dialog(write)
        dialog.choices["commentary"].chosen.emit(OWN_FORMAT)
        dialog.accept()

    user.open(pgn(OPERA))
    user.in_dialog(prefer)
    user.press("Ctrl+,", "Right")
    user.restart()
    user.settle()
    assert user.panes.current_move.toPlainText() == "1. Pawn goes <i>e4"
    assert user.window.tools.choices["commentary"].currentText() == "My format"

    def copy(dialog):
        QTest.keyClicks(dialog.notation, "My")
        dialog.accept()

    user.in_dialog(copy)
    user.choose("Edit", "Copy As")
    assert "\n1. Pawn goes <i>e4\n" in user.copied


def test_the_commentary_in_german(user):
    change(user, commentary_language="de")
    user.open(pgn(OPERA))
    user.press("Right", "Right", "Right")
    assert "Springer" in user.panes.current_move.toPlainText()


def test_autoplay_waits_for_the_voice(user, monkeypatch, tmp_path):
    heard, go_on = tmp_path / "heard", tmp_path / "go on"
    script = (
        "import os, sys, time; print(sys.stdin.read(), file=open(sys.argv[1], 'a'), flush=True)\n"
        "while not os.path.exists(sys.argv[2]): time.sleep(0.01)"
    )
    monkeypatch.setattr(voice, "voice_command", lambda _: [sys.executable, "-c", script, str(heard), str(go_on)])
    monkeypatch.setattr("viewer.gui.actions.navigation._MOVE_MILLISECONDS", 10)
    monkeypatch.setattr("viewer.gui.actions.navigation._AFTER_THE_VOICE", 10)
    user.open(pgn("1. a4 e5"))
    user.press("R", "Space")
    user.qtbot.waitUntil(heard.exists)
    user.qtbot.wait(200)
    assert user.move == "a4"
    go_on.touch()
    user.qtbot.waitUntil(lambda: heard.read_text().split() == ["Pawn", "to", "A4.", "Pawn", "to", "E5."])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a voice")
def test_without_a_voice_the_user_is_told_how_to_get_one(user, monkeypatch):
    monkeypatch.setenv("PATH", os.devnull)
    user.open()
    user.press("R")
    assert "espeak-ng" in user.notice and not user.workspace.settings.read_aloud


@pytest.mark.skipif(sys.platform != "linux", reason="eSpeak is the voice on Linux only")
def test_espeak_takes_the_words_as_they_are_given():
    import subprocess

    from tests.programs import program

    program("espeak-ng")
    done = subprocess.run([*voice.voice_command("de"), "-q", "-x"], input="Läufer".encode(), capture_output=True)
    assert done.stdout.strip() == b"l'OYf3"
