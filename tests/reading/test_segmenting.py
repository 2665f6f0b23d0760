"""Finding all that may be a move, with its number, before any board is asked."""

import chess
import pytest

from viewer.notation.dialect import Dialect
from viewer.reading.kind_of_text import is_movetext
from viewer.reading.moves.movetext import Movetext
from viewer.reading.prose.columns import in_playing_order
from viewer.reading.prose.piece_lists import listed_positions
from viewer.reading.prose.printed_moves import printed_moves


def shown(move, spelling):
    number = f"{move.number}{'...' if move.after_dots else '.'}" if move.number else ""
    return number + (spelling if move.pattern else f"<{spelling}>")


def in_list(text, tagged=False):
    return " ".join(shown(move, move.text) for move in Movetext(text, 0, Dialect(), tagged).main.moves)


def in_prose(text):
    return " ".join(shown(move, text[move.offset : move.end]) for move in printed_moves(text, [Dialect()]))


@pytest.mark.parametrize("find", [in_list, in_prose])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6.d3 Nf67.0-0Bg48.h3 0-09.Re1", "6.d3 Nf6 7.0-0 Bg4 8.h3 0-0 9.Re1"),
        ("1.d4d52.c4e63.Nc3Nf6", "1.d4 d5 2.c4 e6 3.Nc3 Nf6"),
        ("1.e4e5 2.Nf3Nc6", "1.e4 e5 2.Nf3 Nc6"),
        ("1.e2e4 2.d2d4", "1.e2e4 2.d2d4"),
        ("4.c4*d5 N*d5", "4.c4*d5 N*d5"),
        ("4. BxN Nxe 5. NxPe5 Sf7# 6. Rel b5", "4.<BxN> <Nxe> 5.<NxPe5> <Sf7#> 6.<Rel> b5"),
        ("1 d4 Nxe 2 BxN d5", "1.d4 <Nxe> 2.<BxN> d5"),
        ("1. d4 ? 2. c4 e6 3. ?? Nf6 4. ___ ___ 5. e3", "1.d4 <?> 2.c4 e6 3.<??> Nf6 4.<___> <___> 5.e3"),
        ("1. d4 ? d5 ? 2. c4? 3. e3 ? 3... e6", "1.d4 d5 2.c4 3.e3 3...e6"),
    ],
)
def test_lists_and_prose_are_cut_alike(find, text, expected):
    assert find(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He replied with21... ♖fd8", "21...♖fd8"),
        ("the quiet9 h3 or the idea8 g3", "9.h3 8.g3"),
        ("with a pawn on b531... Kf7 loses", "b5 31...Kf7"),
        ("then Sxe4 d5", "d5"),
        ("the code a1b2c3d4", ""),
    ],
)
def test_a_number_may_be_joined_to_the_word_before_it(text, expected):
    assert in_prose(text) == expected


@pytest.mark.parametrize(
    ("move", "marks"), [("♘g6+", "+−"), ("♕b5+", "−+"), ("h6", "=/∞"), ("Rd8", "="), ("Kd7", "=+"), ("a4", "!=")]
)
def test_a_move_keeps_its_check_and_its_marks(move, marks):
    text = f"[30 {move}{marks}]"
    (found,) = printed_moves(text, [Dialect()])
    assert (text[found.offset : found.end], text[found.end : found.marks_end]) == (move, marks)


def test_a_novelty_on_the_last_rank_is_no_promotion():
    assert in_prose("16 Qd1N Rb8N 17 e8N") == "16.Qd1 Rb8 17.e8N"


def test_misread_numbers_count_in_lists():
    assert in_list("l0. a3 a6 ll. b3 b6 I2. c3 l2... c6") == "10.a3 a6 11.b3 b6 12.c3 12...c6"


def test_underscores_after_a_repeated_number_are_dots():
    assert in_list("1. d4 1. ___ d5") == "1.d4 1...d5"


def test_words_without_braces_are_one_stretch():
    words = "a sound reply, which has been played for centuries\nand will be played for as many more"
    assert in_list(f"1. d4 d5 {words} 2. c4", tagged=True) == f"1.d4 d5 <{words}> 2.c4"


def test_a_list_of_unread_moves_is_movetext():
    assert is_movetext("1. e4 e5\n2. Nf3 ?\n3. Nxe Rel\n4. ___ Nfl\n5. BxN NxPe5\n")


def test_a_table_of_openings_becomes_a_line_with_variations():
    table = "     7      8      9\n3    Nc3    ...    Nf3\n     Nf6    c6     Be7\n4    Bg5           g3\n"
    pieces = in_playing_order(table)
    assert "".join(text for text, _ in pieces).split("\n\n")[:3] == [
        "3. Nc3 Nf6 4. Bg5",
        "(3... c6)",
        "(3. Nf3 Be7 4. g3)",
    ]
    assert ("Be7", table.index("Be7")) in pieces


def test_a_solvers_list_of_pieces_is_a_position():
    (diagram,) = listed_positions("Pieces White Kg1 Sc1d1 Pf2g2\n       Black Kh8 Ra8\nEndProblem\n")
    assert diagram.board.board_fen() == chess.Board("r6k/8/8/8/8/8/5PP1/2NN2K1").board_fen()
