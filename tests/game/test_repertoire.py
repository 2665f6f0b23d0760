import random

import chess
import pytest

from tests.games import one, pgn
from viewer.game.cursor import Cursor
from viewer.game.exercise_copy import copy_of_exercise
from viewer.game.exercises import ExerciseKind, position_key
from viewer.game.record import Game, Node, line_from, walk
from viewer.game.repertoire import Drill, Lines, has_lines_to_drill, side_of_repertoire
from viewer.writing.pgn import write_pgn


def random_repertoire(seed):
    pick, game = random.Random(seed), Game()
    cursor, nodes = Cursor(game), [game.root]
    for _ in range(300):
        node = pick.choice(nodes[-4:] if pick.random() < 0.8 else nodes)
        moves = [move for move in cursor.at(node).board.legal_moves if all(move != c.move for c in node.children)]
        if moves:
            nodes.append(Node(node, pick.choice(moves)))
    return game


@pytest.mark.parametrize("side", chess.COLORS)
@pytest.mark.parametrize("seed", range(3))
def test_a_drill_asks_every_own_move_exactly_once(seed, side):
    game = random_repertoire(seed)
    drill = Drill(Lines(game, side), game.root)
    asked = []
    for _ in range(drill.total):
        start, node = drill.next_line()
        drill.finish(node)
        while node is not start:
            asked.append(node)
            node = node.parent
    own = [node for node in walk(game.root) if node.parent and node.depth % 2 == side]
    assert (drill.left, sorted(map(id, own))) == (0, sorted(id(node) for node in asked if node.depth % 2 == side))


def test_the_opponent_varies():
    game = one(pgn("1. e4 e5 (1... c5 2. Nf3) (1... e6 2. d4) 2. Nf3 *"))
    assert len({Drill(Lines(game, chess.WHITE), game.root).next_line()[1] for _ in range(100)}) == 3


def test_a_repertoire_is_for_the_side_with_fewer_alternatives():
    assert side_of_repertoire(one(pgn("1. e4 c5 2. Nf3 (2. c3 d5) (2. Nc3 Nc6) d6 *"))) == chess.BLACK


def test_a_reviewed_game_without_a_result_is_no_repertoire():
    game = one(pgn("1. e4 e5 (1... c5 2. Nf3) 2. Ke2?? (2. Nf3) *"))
    assert not has_lines_to_drill(game, game.root, chess.WHITE)


@pytest.mark.parametrize(
    ("moves", "tags"),
    [
        ("1. e4 d5 2. exd5 Qxd5 3. P@e4 *", {"Variant": "Crazyhouse"}),
        ("1. a3 a6 2. b3 b6 3. O-O-O *", {"Variant": "Chess960", "FEN": "1r3kr1/pp6/8/8/8/8/PP6/1R3KR1 w GBgb - 0 1"}),
    ],
)
def test_a_copied_exercise_reads_back_with_its_rules_and_position(moves, tags):
    game = one(pgn(moves, **tags))
    last = list(line_from(game.root))[4]
    copy = one(write_pgn(copy_of_exercise(game, [last], ExerciseKind.MOVE)))
    asked = copy.root.children[0]
    assert position_key(Cursor(copy).at(asked).board) == position_key(Cursor(game).at(last.parent).board)
    assert (asked.children[0].move, copy.problems) == (last.move, [])
