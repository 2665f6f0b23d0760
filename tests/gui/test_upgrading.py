"""What version 2.0 stored opens whole on games that are read differently now. Add to these tests; never change one.

`tests/stored/2.0` has four files, and what that version kept of a sitting with them, with FOLDER for their folder.
"""

import json
import shutil
from pathlib import Path

import pytest

import viewer
from tests.games import pgn
from viewer.base.folders import FOLDERS
from viewer.game.record import path_to, walk

STORED = Path(__file__).parents[1] / "stored" / "2.0"


@pytest.fixture
def upgrade(user):
    def start(*left_out):
        for file in STORED.glob("*.*"):
            shutil.copyfile(file, user.folder / file.name)
        assert user.window.close()
        for kind, top in (("state", FOLDERS.user_state_path), ("data", FOLDERS.user_data_path)):
            for file in (STORED / kind).rglob("*.json"):
                if file.parent.name not in left_out:
                    copy = top / file.relative_to(STORED / kind)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.write_text(file.read_text().replace("FOLDER/", json.dumps(f"{user.folder}/")[1:-1]))
        user.start()

    return start


def tab(user, name):
    user.workspace.activate(next(each for each in user.workspace.documents if each.title == name))
    user.settle()
    return user.document


def line_to(node):
    return " ".join(step.move.uci() for step in path_to(node))


def movetext(game):
    return " ".join(viewer.write_game(game).partition("\n\n")[2].split())


def test_unsaved_edits_stay_on_their_moves_and_what_is_read_now_is_not_lost(user, upgrade):
    upgrade()
    collection = tab(user, "games.pgn").collection
    assert [movetext(collection.game(id)) for id in collection.order] == [
        "1. Kb2 (1. a8=Q+ Kg7) (1. Kb1 Kg7 {Too slow.} 2. Kc2 Kf6) (1. Ka2) 1... Kg7 2. Kb3 *",
        movetext(next(iter(viewer.read_text(pgn("1. f3 e5 2. g4 --+ {The worst move.} Qh4# 0-1"))))),
        "1. e4 (1. d4) {Between.} (1. c4 {English.}) 1... e5 $1 (1... c5) {After.} 2. Nf3 *",
        "1. e4 {0:05} 1... e5 {Open game.} {[%unread] (0:07)} 2. Nf3 $201 Nc6 (2... d6 3. d4) 3. Bb5 *",
    ]
    assert user.window.isWindowModified()


def test_an_unsaved_game_takes_the_encoding_that_is_guessed_now(user, upgrade):
    upgrade()
    game = tab(user, "names.pgn").game
    assert (game.tags["White"], movetext(game)) == (
        "Gligorić, Svetozar",
        "1. d4 $1 {Gligorić igra damin gambit, kao i obično.} 1... d5 2. c4 *",
    )
    user.press("Ctrl+S")
    assert '[Black "Matanović, Aleksandar"]'.encode("cp1250") in (user.folder / "names.pgn").read_bytes()


def test_an_unsaved_edit_in_a_book_stays_on_its_move(user, upgrade):
    upgrade()
    document = tab(user, "book.txt")
    edited = [line_to(node) for node in walk(document.game.root) if "Mine." in node.comments]
    assert (edited, document.book is not None) == (["e2e4 e7e5 g1f3 d7d6 f1c4 f8e7 d2d4"], True)


def test_reading_places_are_the_same_moves(user, upgrade):
    upgrade("unsaved")
    assert {name: line_to(tab(user, name).node) for name in ("games.pgn", "place.pgn", "book.txt")} == {
        "games.pgn": "e2e4 e7e5",
        "place.pgn": "a1b1 h8g7",
        "book.txt": "e2e4 e7e5 g1f3 d7d6 f1c4 f8e7 d2d4",
    }
    assert user.document.book.text.string[user.document.reading_at :].startswith("GAME 4")


def test_a_correction_holds_in_a_book_whose_letters_are_read_differently(user, upgrade):
    upgrade("unsaved")
    book = tab(user, "book.txt").book
    (corrected,) = (each for each in book.mentions if each.corrected)
    assert book.text.string.startswith("Gligorić")
    assert (book.text.string[corrected.start : corrected.end], line_to(corrected.node)) == (
        "B - K 7",
        "e2e4 e7e5 g1f3 d7d6 f1c4 f8e7",
    )
