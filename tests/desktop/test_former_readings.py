import pytest

import viewer
from tests.games import pgn
from viewer.desktop.former_readings import FormerPatches, mend_letters
from viewer.game.record import end_of_line


@pytest.mark.parametrize(
    ("words", "encoding", "former"),
    [
        ("Gligorić, obično", "cp1250", "cp1252"),
        ("白方优势, 好棋", "gb18030", "cp1251"),
        ("白方優勢, 功", "big5", "cp866"),
    ],
)
def test_misread_words_are_respelt_and_the_users_own_stay(words, encoding, former):
    data = pgn(f"1. e4 {{{words}}} *").encode(encoding)
    (game,) = viewer.read_text(pgn("1. e4 *"))
    node, misread = end_of_line(game.root), words.encode(encoding).decode(former)
    node.comments, node.unread = (f"{misread} Schön!",), (misread,)
    mend_letters(game, data, encoding)
    assert (node.comments, node.unread) == ((f"{words} Schön!",), (words,))


def patched(movetext, address, uci):
    """Return the game after another version's comment on the move `uci`, which that version counted at `address`."""
    (game,) = viewer.read_text(pgn(movetext))
    move = {"uci": uci, "nags": [], "comments": ["Mine."], "before": [], "unread": []}
    patches = FormerPatches(game)
    patches.apply({"tags": game.tags, "moves": [{"at": address, "move": move, "children": [0]}]})
    return patches.finish(), viewer.write_game(game).split("\n\n")[1].strip()


def test_an_edit_follows_its_move_to_another_address():
    assert patched("1. e4 (1. c4 c5) (1. d4 d5) *", [1], "d2d4") == (True, "1. e4 (1. c4 c5) (1. d4 {Mine.} 1... d5) *")


def test_an_edit_whose_move_is_gone_becomes_a_comment():
    assert patched("1. e4 (1. c4 c5) *", [1], "d2d4") == (
        False,
        "{Unsaved edit at half-move 1: d2d4 Mine.} 1. e4 (1. c4 c5) *",
    )
