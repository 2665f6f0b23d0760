import viewer
from tests.games import pgn
from viewer.desktop.bookmarks import bookmark_at, bookmark_text, nearest_node, parse_bookmark
from viewer.game.record import node_at, path_to


def found_again(before, address, now):
    """Return the line to where a place that was stored in one reading of a game leads in another."""
    (old,), (new,) = viewer.read_text(before), viewer.read_text(now)
    stored = bookmark_text(bookmark_at(0, old, node_at(old.root, address)), reading_at=900)
    return " ".join(node.move.uci() for node in path_to(nearest_node(new, parse_bookmark(stored))))


def test_a_place_is_its_moves_however_the_variations_are_counted():
    assert found_again("1. e4 (1. d4 d5) e5", [1, 0], "1. e4 (1. c4 c5) (1. d4 d5) e5") == "d2d4 d7d5"


def test_a_place_that_is_gone_does_not_become_another_move():
    assert found_again("1. e4 (1. d4 d5) e5", [1, 0], "1. e4 (1. c4 c5) e5") == ""


def test_a_place_without_moves_stops_at_a_fork_that_another_encoding_counts_differently():
    (game,) = viewer.read_text(pgn("1. e4 e5 (1... c5) 2. d4 (2. ¤f3) (2. f4) *"))
    found = [nearest_node(game, parse_bookmark(text), is_encoding_guessed=True) for text in ("0 2 1:1", "0 3 2:1")]
    assert [node.move.uci() for node in found] == ["c7c5", "e7e5"]
