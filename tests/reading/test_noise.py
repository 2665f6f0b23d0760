"""Faulty moves cost one move, and what is in doubt is marked.

python -m tests.reading.test_noise 200
"""

import random
import sys
from collections import Counter
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

import chess
import pytest

import viewer
from tests.games import OPERA, clean, one, pgn, san
from viewer.game.record import line_from

SAMPLES = Path(__file__).parents[2] / "resources" / "samples.pgn"
FAULTY_SHARE = 1 / 40
LOST_SHARE = 1 / 3  # of the faults
ALPHABETS = ("abcdefgh", "12345678", "KQRBN")
SEEDS = range(10)


@cache
def sample_games():
    return [game for game in viewer.read_path(SAMPLES) if "FEN" not in game.tags]


def numbered(words):
    return " ".join(f"{ply // 2 + 1}. {word}" if ply % 2 == 0 else word for ply, word in enumerate(words))


def with_a_fault(word, pick):
    letters = [(place, alphabet) for place, letter in enumerate(word) for alphabet in ALPHABETS if letter in alphabet]
    if not letters or pick.random() < LOST_SHARE:
        return ""
    place, alphabet = pick.choice(letters)
    return word[:place] + pick.choice(alphabet.replace(word[place], "")) + word[place + 1 :]


def is_legal(words):
    board = chess.Board()
    try:
        for word in words:
            board.push_san(word)
    except ValueError:
        return False
    return True


def is_marked(node):
    return bool(node.candidates or node.is_repaired or node.problems)


def measure(seed):
    """Count the moves that come out of one noisy game, by whether they are right and whether they are marked."""
    pick = random.Random(seed)
    game = sample_games()[seed % len(sample_games())]
    words = san(game).split()
    faults = {ply: with_a_fault(word, pick) for ply, word in enumerate(words) if pick.random() < FAULTY_SHARE}
    # A fault that leaves the whole game legal, by python-chess, shows no reader that anything is wrong.
    hidden = {ply for ply, word in faults.items() if word and is_legal([*words[:ply], word, *words[ply + 1 :]])}
    text = numbered(faults.get(ply, word) for ply, word in enumerate(words))
    nodes = [node for found in viewer.read_text(text) for node in line_from(found.root)]
    matcher = SequenceMatcher(None, [node.move for node in nodes], game.moves(), autojunk=False)
    right = {block.a + step for block in matcher.get_matching_blocks() for step in range(block.size)}
    counts = Counter(played=len(words), faults=len(faults))
    for index, node in enumerate(nodes):
        kind = "right" if index in right else "hidden" if index in hidden else "wrong"
        counts[kind] += 1
        counts[f"{kind} marked"] += is_marked(node)
    first_wrong = next((index for index in range(len(nodes)) if index not in right | hidden), None)
    if first_wrong is not None:
        counts["first wrong"] += 1
        counts["first wrong marked"] += is_marked(nodes[first_wrong])
    return counts


@cache
def totals(seeds=SEEDS):
    return sum(map(measure, seeds), Counter())


def test_the_move_at_which_a_game_goes_wrong_is_marked():
    counts = totals()
    assert counts["first wrong marked"] == counts["first wrong"] > 0


def test_nearly_all_wrong_moves_are_marked():
    counts = totals()
    assert counts["wrong marked"] >= 0.95 * counts["wrong"] > 0


def test_few_right_moves_are_marked():
    counts = totals()
    assert counts["faults"] >= len(SEEDS)
    assert counts["right"] >= 0.8 * counts["played"]
    assert counts["right marked"] <= 0.05 * counts["right"]


@pytest.mark.parametrize("notation", ["san", "long", "descriptive"])
def test_clean_text_has_no_doubts(notation):
    for game in sample_games():
        found = one(viewer.write_game(one(san(game)), notation, format="text"))
        assert (found.moves(), found.problems) == (game.moves(), [])
        assert not any(map(is_marked, line_from(found.root)))


def opera_with(old, new):
    text = numbered(OPERA.split())
    assert text.count(old) == 1
    return text.replace(old, new)


@pytest.mark.parametrize(("old", "new"), [("Bxf3", "BxN"), ("Nxb5", "Nxb"), ("4. dxe5", "4. de"), ("O-O-O", "Kc1")])
def test_a_habit_of_players_is_no_fault(old, new):
    assert clean(opera_with(old, new)) == [OPERA]


def test_a_capture_by_its_file_and_castling_as_a_kings_move():
    assert clean("1. e4 e5 2. Nf3 Nf6 3. Nxe d6 4. Nf3 Nxe 5. Be2 Be7 6. Kg1 Kg8 7. Re1 Re8") == [
        "e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 Be2 Be7 O-O O-O Re1 Re8"
    ]


def test_a_mirrored_rank_is_repaired_and_marked():
    game = one(opera_with("Nf6", "Nf3"))
    assert (san(game), len(game.problems)) == (OPERA, 1)
    assert [node.move.uci() for node in line_from(game.root) if node.is_repaired] == ["g8f6"]


def test_a_doubled_move_is_skipped_and_reported():
    game = one(opera_with("Qe7", "Qe7 Qe7"))
    assert (san(game), len(game.problems)) == (OPERA, 1)


def test_a_lost_row_is_supplied_and_marked():
    game = one(opera_with("9. Bg5 b5 ", ""))
    assert san(game) == OPERA
    assert [node.depth for node in line_from(game.root) if node.is_repaired] == [17, 18]


@pytest.mark.parametrize("with_tags", [False, True])
def test_overlooked_castling_is_reported_and_the_game_goes_on(with_tags):
    text = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Ke2 Nf6 5. Ke1 d6 6. O-O Bg4 7. Re1 Qd7 8. Kh1 a6 9. d3 h6"
    game = one(pgn(text + " *") if with_tags else text)
    assert [move.uci() for move in game.moves()[10:13]] == ["e1g1", "c8g4", "f1e1"]
    assert (len(game.moves()), [problem.text for problem in game.problems]) == (18, ["O-O"])


def test_words_without_braces_do_not_end_a_pgn_game():
    game = one(pgn(opera_with("Qe7", "Qe7 the only way") + " 1-0"))
    assert san(game) == OPERA
    assert "the only way" in " ".join(viewer.write_game(game).split())


if __name__ == "__main__":
    print(sorted(totals(range(int(sys.argv[1]))).items()))
