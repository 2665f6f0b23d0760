"""Scratch lines between two runs: when the file has changed, and when what is stored is damaged."""

import json

import chess
import pytest

from tests.games import pgn
from viewer.desktop.open_tabs import tabs_file
from viewer.gui.actions import saving
from viewer.library.raw_games import RawGame


def games(events):
    return "".join(pgn("1. e4 e5 1-0", Event=event, Result="1-0") + "\n" for event in events)


def try_a_move_in_the_first_game(user):
    path = user.open(games("AB"))
    user.document.play(user.document.here(), chess.Move.from_uci("d2d4"))
    assert user.document.scratch.is_on_the_board
    return path


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize(("events", "with_the_line"), [("AB", "A"), ("XAB", "A"), ("B", "")])
def test_a_line_is_saved_in_no_other_game_of_a_changed_file(user, events, with_the_line, reload):
    path = try_a_move_in_the_first_game(user)
    if reload:
        path.write_text(games(events))
        user.workspace.reload(None)
    else:
        assert user.window.close()
        path.write_text(games(events))
        user.start()
    user.settle()
    user.press("Ctrl+S")
    saved = path.read_text().split('[Event "')[1:]
    assert "".join(game[0] for game in saved if "d4" in game) == with_the_line


def test_a_damaged_line_costs_neither_the_tab_nor_the_other_lines(user):
    path = try_a_move_in_the_first_game(user)
    assert user.window.close()
    stored = json.loads(tabs_file().read_text())
    stored["tabs"][0]["scratch"] += [{"moves": "nonsense"}, None]
    tabs_file().write_text(json.dumps(stored))
    user.start()
    user.settle()
    assert user.document.path == path
    assert len(user.document.scratch.stored()) == 1


def test_a_line_follows_its_game_through_a_reordering_and_a_crash(user):
    path = try_a_move_in_the_first_game(user)
    user.document.move_games(user.document.chosen_ids, before=None)
    user.settle()
    user.qtbot.waitUntil(lambda: tabs_file().exists() and "d2d4" in tabs_file().read_text())
    assert "d4" not in path.read_text()
    user.crash()
    user.press("Ctrl+S")
    saved = path.read_text().split('[Event "')[1:]
    assert [(game[0], "d4" in game) for game in saved] == [("B", False), ("A", True)]


def test_saving_and_the_closing_question_count_the_lines_of_all_games(user, monkeypatch):
    path = try_a_move_in_the_first_game(user)
    user.document.step_game(1)
    user.settle()
    user.document.play(user.document.here(), chess.Move.from_uci("c2c4"))
    user.document.move_games(user.document.chosen_ids, before=user.document.contents.order[0])
    said = []
    monkeypatch.setattr(saving, "ask", lambda _, question, detail, buttons: said.append(detail) or saving.Button.Save)
    user.workspace.status_shown.connect(said.append)
    assert saving.Saver(user.window, user.workspace).may_drop_edits(user.document)
    assert "also writes 2 scratch lines" in said[0]
    assert f"Saved {path.name}, with 2 scratch lines" in said
    assert path.read_text().count("d4") == path.read_text().count("c4") == 1
    assert not user.document.is_modified and not user.document.scratch.has_lines


@pytest.mark.parametrize("error", [OSError(28, "No space left"), saving.Cancelled()])
def test_a_save_that_does_not_happen_leaves_a_scratch_line_as_it_was(user, monkeypatch, error):
    def fail(*_):
        raise error

    try_a_move_in_the_first_game(user)
    monkeypatch.setattr(saving, "save", fail)
    user.press("Ctrl+S")
    assert user.document.scratch.is_on_the_board
    assert not user.document.is_modified and not user.document.can_undo
    assert len(user.document.game.root.children) == 1


def test_a_line_in_a_pasted_game_that_is_not_saved_comes_back_after_a_crash(user):
    path = user.open(games("A"))
    user.document.add_games("Paste", [RawGame.of(user.document.game)])
    user.settle()
    user.document.play(user.document.here(), chess.Move.from_uci("d2d4"))
    user.qtbot.waitUntil(lambda: tabs_file().exists() and "d2d4" in tabs_file().read_text())
    user.crash()
    user.press("Ctrl+S")
    assert ["d4" in game for game in path.read_text().split('[Event "')[1:]] == [False, True]


def test_a_line_in_a_pasted_text_comes_back(user):
    user.paste(games("A"))
    user.settle()
    user.document.play(user.document.here(), chess.Move.from_uci("d2d4"))
    user.restart()
    user.settle()
    assert user.document.scratch.count() == 1


def test_a_browsed_move_is_not_saved_with_the_scratch_line_that_it_follows(user):
    path = try_a_move_in_the_first_game(user)
    user.document.browse_move(chess.Move.from_uci("g8f6"))
    user.press("Ctrl+S")
    assert "d4" in path.read_text() and "Nf6" not in path.read_text()
