"""Scratch lines between two runs: when the file has changed, and when what is stored is damaged."""

import json

import chess
import pytest

from tests.games import pgn
from viewer.desktop.open_tabs import tabs_file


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
