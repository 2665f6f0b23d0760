import chess

from tests.games import one, pgn
from viewer.analysis.tries import better_moves, grave_mistakes

MOVES = "1. e4 {[%eval 0.3]} g5 {[%eval 2.5]} 2. Qg4MARK {[%eval 0]} *"


def plies_of_mistakes(moves):
    return [node.depth for node, _ in grave_mistakes(one(pgn(moves)))]


def test_evaluations_name_the_mistakes_only_in_a_game_without_marks():
    assert plies_of_mistakes(MOVES.replace("MARK", "")) == [2, 3]
    assert plies_of_mistakes(MOVES.replace("MARK", "??")) == [3]


def test_an_alternative_that_is_marked_or_no_better_is_not_a_better_move():
    game = one(pgn("1. g4? {[%eval -2]} (1. f3?) (1. h4 {[%eval -1.9]}) (1. e4 {[%eval 0.3]}) (1. d4) *"))
    assert [node.move.uci() for node in better_moves(game.root.children[0], chess.WHITE, {})] == ["e2e4", "d2d4"]
