"""The cells of a score sheet become the game that was played, and what is unsure is marked."""

import random

import chess
import numpy as np
import pytest

import viewer
from tests.games import OPERA, one, san
from tests.sheets.written import frames_of, read, sheets_text
from viewer.game.record import line_from
from viewer.notation.core.pattern import ANY_MOVE
from viewer.reading.compiled.sheet_moves import play_moves
from viewer.reading.options import Correction
from viewer.reading.sheets import search
from viewer.reading.sheets.reader import SheetFault
from viewer.reading.sheets.spellings import settled
from viewer.sheets.frames import packed, unpacked

MOVES = OPERA.split()


def game_of(words, *corrections):
    return read(sheets_text(words), *corrections)[1][0]


def marked(game):
    return [node.depth for node in line_from(game.root) if node.problems]


def test_a_clear_sheet_has_no_doubts_and_its_mate_is_the_result():
    game = game_of(OPERA)
    assert (san(game), game.problems, game.tags["Result"]) == (OPERA, [], "1-0")


@pytest.mark.parametrize("language", ["de", "fr", "es", "nl"])
def test_the_language_is_found_from_the_capitals(language):
    game = game_of(viewer.write_game(one(OPERA), language=language, format="moves"))
    assert (san(game), game.read_in, game.problems) == (OPERA, ("san", language), [])


@pytest.mark.parametrize(
    ("old", "new"),
    [("Bxf3", "BxN"), ("Nxb5", "Nxb"), ("Bg4 dxe5", "Bg4 de"), ("O-O-O", "000"), ("Nf3", "Ng1-f3"), ("Bxb5+", "Bb5")],
)
def test_players_habits_are_no_doubts(old, new):
    game = game_of(OPERA.replace(old, new, 1))
    assert (san(game), game.problems) == (OPERA, [])


def test_later_moves_decide_between_two_letters():
    game = game_of(OPERA.replace("Nf3", "N[h|f]3"))
    assert (san(game), game.problems) == (OPERA, [])


def test_two_letters_that_nothing_decides_are_a_doubt_with_its_rival():
    game = game_of("e4 e5 Nf3 Nc6 [a|h]3")
    assert [problem.candidates[:2] for problem in game.problems] == [("a3", "h3")]


@pytest.mark.parametrize(("old", "new", "ply"), [("Nf6", "Nf3", 12), ("Qe7", "_", 14), ("Qe7 ", "", 14)])
def test_a_slip_costs_one_marked_move(old, new, ply):
    game = game_of(OPERA.replace(old, new))
    assert (san(game), marked(game)) == (OPERA, [ply])


def test_a_row_that_is_left_empty_is_passed_over():
    assert san(game_of(OPERA.replace("Qb3", "_ _ Qb3"))) == OPERA


def test_a_sheet_that_cannot_be_followed_stops_and_keeps_the_rest():
    pick = random.Random(0)
    noise = [pick.choice("KQRBN") + pick.choice("abcdefgh") + pick.choice("12345678") for _ in range(30)]
    game = game_of(" ".join(MOVES[:16] + noise))
    assert san(game).split()[:14] == MOVES[:14] and len(game.moves()) <= 18
    assert game.problems[-1].kind is SheetFault.NOT_FOLLOWED
    assert noise[-1] in viewer.write_game(game)


def test_a_written_result_is_no_move():
    game = game_of("e4 e5 Nf3 Nc6 0-1")
    assert (san(game), game.tags["Result"], game.problems) == ("e4 e5 Nf3 Nc6", "0-1", [])


def test_an_answer_holds_and_the_rest_is_read_again():
    text = sheets_text("e4 e5 N[c|f]3 d6 Nd5")
    start = text.string.index("Nc3")
    assert san(read(text)[1][0]) == "e4 e5 Nc3 d6 Nd5"
    _, [game] = read(text, Correction(start, start + 3, "g1f3"))
    assert san(game).startswith("e4 e5 Nf3 d6") and 3 not in marked(game) and game.problems


def test_an_answer_may_say_that_a_cell_holds_no_move():
    text = sheets_text("e4 e5 a3 Nf3 Nc6")
    start = text.string.index("a3")
    _, [game] = read(text, Correction(start, start + 2, "-"))
    assert (san(game), game.problems) == ("e4 e5 Nf3 Nc6", [])


@pytest.mark.parametrize("answer", ["--", "Z0", "N@f3"])
def test_a_null_move_or_a_drop_as_an_answer_invents_no_move(answer):
    text = sheets_text("e4 e5 a3")
    start = text.string.index("a3")
    assert san(read(text, Correction(start, start + 2, answer))[1][0]) == "e4 e5"


@pytest.mark.parametrize("answer", ["g2h1n", "gxh1=N", "gxh1N", "gxh1=♞"])
def test_an_answer_keeps_its_promotion(answer):
    text = sheets_text("a3 h5 a4 h4 a5 h3 b3 hxg2 b4 gxh1Q")
    start = text.string.index("gxh1Q")
    assert san(read(text, Correction(start, start + 5, answer))[1][0]).endswith("b4 gxh1=N")


def test_an_answer_may_have_a_black_figurine():
    text = sheets_text("e4 e5 Nf3 a6")
    start = text.string.index("a6")
    assert san(read(text, Correction(start, start + 2, "♞c6"))[1][0]) == "e4 e5 Nf3 Nc6"


def test_a_move_put_before_the_second_page_leaves_it_the_second():
    text = sheets_text(" ".join(MOVES[21:]), " ".join(MOVES[:20]), first_plies=(21, 0))
    start = text.string.index(MOVES[21])
    _, [game] = read(text, Correction(start, start, MOVES[20]), same_game=True)
    assert san(game) == OPERA


def test_an_empty_sheet_is_reported():
    assert [problem.kind for problem in game_of("_").problems] == [SheetFault.EMPTY]


def test_the_sheet_of_another_game_is_not_joined_in_silence():
    other = "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6 Bh4 b6"
    _, [game] = read(sheets_text(" ".join(MOVES[:14]), other), same_game=True)
    assert san(game).split()[:14] == MOVES[:14] and game.problems


def test_an_answer_that_fits_nowhere_is_reported():
    text = sheets_text("e4 e5 Nf3 Nc6")
    start = text.string.index("e5")
    _, [game] = read(text, Correction(start, start + 2, "Qh1"))
    assert game.problems[-1].kind is SheetFault.ANSWER_DOES_NOT_FIT


def test_the_opponents_sheet_settles_a_doubt_though_it_lacks_a_move():
    own, other = "e4 e5 Nf3 Nc6 Bb5 Nf6 d3 d6 [a|h]3", "e4 e5 Nf3 Bb5 Nf6 d3 d6 h3 Be7"
    _, [game] = read(sheets_text(own, other), same_game=True)
    assert (san(game), game.problems) == ("e4 e5 Nf3 Nc6 Bb5 Nf6 d3 d6 h3 Be7", [])
    assert len(read(sheets_text(own, other))[1]) == 2


def test_a_second_page_goes_on_from_the_first():
    first, second = " ".join(MOVES[:20]), " ".join(MOVES[20:])
    for text in (sheets_text(first, second), sheets_text(second, first, first_plies=(20, 0))):
        assert [san(game) for game in read(text, same_game=True)[1]] == [OPERA]


def test_the_compiled_moves_are_those_of_python_chess():
    pick = random.Random(3)
    any_move = settled(ANY_MOVE)._replace(promotions=np.ones(6, np.float32))
    for _ in range(8):
        board = chess.Board()
        layer = search._start()
        while board.ply() < 200 and any(board.legal_moves):
            twice = layer._replace(positions=layer.positions.repeat(2, 0), costs=np.zeros(2))  # room for many moves
            codes = {search.move_of(code): code for code in search._ways(twice, 2, any_move)[0][:, 1].tolist()}
            assert set(codes) == set(board.legal_moves)
            move = pick.choice(list(codes))
            board.push(move)
            play_moves(layer.positions, np.array([codes[move]]), np.zeros(1, np.int64))


def test_packed_frames_keep_their_probabilities():
    frames = frames_of("N[f|h]3")
    assert unpacked(packed(frames)) == pytest.approx(frames, abs=0.02)
