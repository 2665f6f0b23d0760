"""Each claim where it holds, and on a near miss."""

import itertools
import random

import chess
import pytest

import viewer
from tests.games import IMMORTAL, OPERA, clean, one, random_game
from viewer.analysis import forcing
from viewer.analysis.coach import contact, pawn_play
from viewer.analysis.coach.coach import Coach
from viewer.analysis.engine import EngineLine
from viewer.analysis.judgement import accuracy, turning_point
from viewer.analysis.openings import opening_after
from viewer.analysis.review import review_with, with_review
from viewer.base.work import finish
from viewer.game.changes import Change
from viewer.game.comments import Evaluation
from viewer.game.record import end_of_line, line_from
from viewer.writing.style import Speller, Style

TWO_KNIGHTS = "r1bqkb1r/p4pp1/2p2n1p/n3N3/B3p3/8/PPPP1PPP/RNBQK2R b"
IN_BETWEEN = "1r4k1/3npp1p/p2p2p1/q7/2b1P3/2N3P1/P2Q1PBP/2RR2K1 w"
POISONED = "6k1/p4pp1/1q5p/8/8/P1N5/1PPQ1PPP/R4RK1"
BAIT = "1nr3k1/r3qpp1/p3b2p/2pp4/8/Q3PN2/PP2BPPP/2R2RK1 b"
ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5"


def said(moves):
    """On the last of the moves, which may follow a FEN and a bar."""
    fen, _, moves = moves.rpartition("|")
    game = one(f'[FEN "{fen} - - 0 30"]\n\n{moves}' if fen else f'[Event "?"]\n\n{moves}')
    assert not game.problems
    return Speller(game, Style("coach")).move(list(line_from(game.root))[-1])


def opera(plies):
    return " ".join(OPERA.split()[:plies])


CLAIMS = [
    ("forks the king and the rook on a8", "r3k3/8/8/3N4/8/8/7P/4K3 w|Nc7+", "r3k3/8/3b4/3N4/8/8/7P/4K3 w|Nc7+"),
    ("forks the rooks on c7 and g7", "7k/2r3r1/7p/8/3N4/1P6/PKP5/8 w|Ne6", "7k/2r3r1/7p/5b2/3N4/1P6/PKP5/8 w|Ne6"),
    ("double attack on the pawns on b7 and f7", opera(13), "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Qd7 Qb3"),
    ("pins the knight on f3 to the queen", opera(6), "e4 e5 Nf3 d6 Be2 Bg4"),
    ("pins the queen to the king", "4k3/8/8/4q3/8/8/8/R4K2 w|Re1", "4k3/8/8/4q3/8/8/8/R6K w|Re1"),
    (
        "uses a pin: the pawn on g7 cannot take the queen",
        "6k1/5ppp/7n/8/8/8/3Q4/6RK w|Qxh6",
        "6k1/5ppp/7n/8/8/8/3Q4/5R1K w|Qxh6",
    ),
    ("which is pinned to the king", "4k3/3p4/4n3/8/3P4/8/8/K3R3 w|d5", "5k2/3p4/4n3/8/3P4/8/8/K3R3 w|d5"),
    ("skewers the king and the rook on h7", "8/3k3r/8/8/8/8/1P6/RK6 w|Ra7+", "8/5k1r/8/8/8/8/1P6/RK6 w|Ra7+"),
    ("discovers a check from the rook on e1", "4k3/7q/8/8/4N3/8/8/K3R3 w|Ng5+", "4k3/q7/8/8/4N3/8/8/1K2R3 w|Ng3+"),
    (
        "discovers an attack by the rook on d1 on the queen",
        "6k1/5ppp/8/3q4/8/3B4/5PPP/3R2K1 w|Bxh7+",
        "6k1/5ppp/8/3q4/8/3B4/5PPP/3R2K1 w|Bf1",
    ),
    (
        "removes the defender of the bishop on d5",
        "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 w|Bxf6",
        "6k1/5ppp/4pn2/3b2B1/8/8/5PPP/3R2K1 w|Bxf6",
    ),
    ("sacrifices the queen: after Nxb8 comes Rd8#", opera(31), "4kb1r/p2n1ppp/4q3/4p3/4P3/1Q6/PPP2PPP/2KR4 w|Qb8+"),
    ("sacrifices the knight for two pawns", opera(19), "e4 e5 Nf3 Nc6 Nxe5"),
    ("back-rank mate", "6k1/5ppp/8/8/8/8/8/3R2K1 w|Rd8#", "6k1/R7/8/8/8/8/8/3R2K1 w|Rd8#"),
    ("smothered mate", "6rk/6pp/8/6N1/8/8/8/6K1 w|Nf7#", "6rk/6p1/8/6N1/8/8/2B5/6K1 w|Nf7#"),
    ("threatens mate with Qxf7#", "e4 e5 Qh5 Nc6 Bc4", "e4 e5 Qh5 Qe7 Bc4"),
    ("stops the mate on f7", "e4 e5 Qh5 Nc6 Bc4 g6", "e4 e5 Qh5 Nc6 Bc4 Nf6"),
    ("allows mate with Qxf7#", "e4 e5 Qh5 Nc6 Bc4 Nf6", "e4 e5 Qh5 Nc6 Bc4 Qe7"),
    ("misses mate with Qxf7#", "e4 e5 Qh5 Nc6 Bc4 Nf6 d3", "e4 e5 Qh5 Nc6 Bc4 g6 Qf3"),
    ("forces mate", "r5k1/5ppp/8/8/8/8/3R4/3R2K1 w|Rd8+", "r5k1/5pp1/7p/8/8/8/3R4/3R2K1 w|Rd8+"),
    ("threatens Nxe5, winning a pawn", "e4 e5 Nf3", "e4 e5 a3 d6 Nf3"),
    ("defends the pawn on e5", "e4 e5 Nf3 Nc6", "e4 e5 a3 Nc6"),
    ("leaves the pawn on e5 hanging to Nxe5", "e4 e5 Nf3 h6", "e4 e5 Nf3 Nf6"),
    ("passes up Qxg5, which wins a knight", "e4 e5 Nf3 Nc6 Ng5 a6", "e4 e5 Nf3 Nf6 Ng5 a6"),
    ("wins a pawn", "e4 e5 Nf3 h6 Nxe5", "e4 e5 Nf3 d6 Nxe5"),
    ("trades bishop for knight", "e4 e5 Nf3 Nc6 Bb5 d6 Bxc6+", "6k1/8/2n5/1B6/8/8/P7/6K1 w|Bxc6"),
    ("wins the exchange", "5rk1/5ppp/8/8/1B6/8/P7/6K1 w|Bxf8", "5r2/5ppp/7k/8/1B6/8/P7/6K1 w|Bxf8"),
    ("pawn in the centre", "e4", "e4 e5"),
    ("develops the knight and covers", "d4 d5 Nf3", "d4 d5 Nf3 Nf6"),
    ("aims it at f7", "e4 e5 Bc4", "e4 e6 Bc4"),
    ("connects the rooks", "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 d6 Nc3 Nf6 Be3 Bb6 Qd2 h6 O-O", ITALIAN + " O-O"),
    ("open d-file", "r1q3k1/pp3ppp/8/8/8/8/PP3PPP/R3Q1K1 w|Rd1", "r1q3k1/pp3ppp/8/8/3P4/8/PP3PPP/R3Q1K1 w|Rd1"),
    ("makes a passed pawn on b6", "6k1/8/p7/1P6/8/8/8/6K1 w|b6", "6k1/1p6/p7/1P6/8/8/8/6K1 w|b6"),
    ("doubled pawns on the c-file", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6", "e4 e6 d4 d5 exd5 exd5"),
    ("outpost", "r5k1/pp3ppp/3p4/4p3/4P3/2N5/PP3PPP/R5K1 w|Nd5", "r5k1/ppp2ppp/3p4/4p3/4P3/2N5/PP3PPP/R5K1 w|Nd5"),
    ("takes the opposition", "8/8/4k3/8/8/4K3/4P3/8 w|Ke4", "8/8/4k3/8/8/4K3/4P3/8 w|Kd4"),
    ("stalemate", "7k/8/6K1/8/8/8/8/5Q2 w|Qf7", "7k/8/6K1/8/8/8/8/5Q2 w|Qf5"),
    ("This is the Sicilian Defense", "e4 c5", "e4 c5 Nf3"),
    ("attacks the bishop on a4 and the knight on e5 at once", f"{TWO_KNIGHTS}|Qd4", f"{TWO_KNIGHTS}|Qc7"),
    ("and so wins a pawn", f"{IN_BETWEEN}|Nd5 Qxd2 Nxe7+", f"{IN_BETWEEN}|Nd5 Qxd2 Rxd2"),
    ("allows Rh1+, which wins a rook", "4k3/7r/8/P7/8/8/8/3RK3 w|Ra1", "4k3/7r/8/P7/8/8/4K3/3R4 w|Ra1"),
    ("as bait: after Bxa6 comes Rca8", f"{BAIT}|Nd7", f"{BAIT}|a5"),
    ("offers a pawn", "e4 e5 f4", "e4 e5 g3 d6 f4"),
    ("offers the exchange", "4r3/5pk1/8/3p4/8/2N4P/5PP1/R5K1 b|Re4", "4r3/5pk1/3p4/8/8/2N4P/5PP1/R5K1 b|Re4"),
    ("attacks the undefended pawn on b7", "8/1p3pk1/8/8/8/8/5PP1/R5K1 w|Rb1", "1r6/1p3pk1/8/8/8/8/5PP1/R5K1 w|Rb1"),
    ("drives off the bishop on g5", "d4 d5 Bg5 h6", "d4 d5 Bf4 h6"),
    ("out of reach of the pawn on h6", "d4 d5 Bg5 h6 Bh4", "d4 d5 Bg5 c6 Bh4"),
    (
        "a pawn break against the pawn on e5",
        "6k1/5ppp/4p3/3pP3/3P4/8/5PPP/6K1 b|f6",
        "6k1/5ppp/4p3/3pP3/3P4/8/5PPP/6K1 b|h6",
    ),
    ("prepares e4", "d4 Nf6 c4 g6 Nc3", "d4 d5 c4 e6 h3 Nf6 Nc3"),
    ("keeps the bishop on c8 out of g4", f"{ITALIAN} d3 d6 h3", f"{ITALIAN} d3 a6 h3"),
    ("unpins the knight on f6", "d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7", "d4 d5 c4 e6 Nc3 Nf6 Nf3 Be7"),
    ("flight square on h2", "r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w|h3", "r5k1/5ppp/8/8/8/6P1/5P1P/1R4K1 w|h3"),
    ("which suits White, who is ahead", "3rk3/4b3/8/8/8/8/PP2B3/3RK3 w|Rxd8+", "3rk3/pp2b3/8/8/8/8/PP2B3/3RK3 w|Rxd8+"),
    ("leads into a pawn ending", "3rk3/pp6/8/8/8/8/PP6/3RK3 w|Rxd8+ Kxd8", "3rk3/pp5b/8/8/8/8/PP6/3RK3 w|Rxd8+ Kxd8"),
    ("behind the passed pawn on a5", "4k3/7r/8/P7/8/8/4K3/3R4 w|Ra1", "4k3/1p5r/8/P7/8/8/4K3/3R4 w|Ra1"),
    ("closer to the passed pawn on b5", "8/7p/5k2/1p6/8/4K3/7P/8 w|Kd3", "8/7p/5k2/1p6/8/4K3/7P/8 w|Kf3"),
    ("accepts the sacrifice", opera(20), opera(19) + " Qb4+"),
    ("blocks the check from the bishop on b5", opera(22), opera(21) + " Kd8"),
    ("three times", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Nf3 Nf6 Ng1 Ng8"),
]


@pytest.mark.parametrize(("claim", "holds", "near_miss"), CLAIMS, ids=[each[0] for each in CLAIMS])
def test_a_claim(claim, holds, near_miss):
    assert claim in said(holds)
    assert claim not in said(near_miss)


@pytest.mark.parametrize(
    ("empty", "moves"),
    [
        ("forks", "4r1k1/4rppp/8/8/8/8/5PPP/2R3K1 b|Re1+"),
        ("undefended pawn", "d4 d5 Bg5 f6 Bh4 Nh6 e3 Nf5 Bd3 Nxh4"),
        ("Rare Defenses", "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3"),
    ],
)
def test_what_misses_the_point_is_not_said(empty, moves):
    assert empty not in said(moves)


@pytest.mark.parametrize(
    ("purpose", "fen", "move", "key"),
    [
        (contact.pressure, "8/7k/5R2/8/3b4/8/8/1K5Q b", "Kg7", "adds_pressure"),
        (contact.pressure, "6k1/8/8/4N3/5b2/8/7q/Q4K2 w", "Nf3", "ties_down"),
        (pawn_play.wing_advance, "q5k1/5ppp/8/8/8/8/5PPP/1Q4K1 b", "h5", "pawn_storm"),
    ],
)
def test_a_move_is_given_no_purpose_that_it_lacks(purpose, fen, move, key):
    game = one(f'[FEN "{fen} - - 0 30"]\n\n{move}')
    played = Coach(game).played_move(game.root.children[0])
    assert key not in [remark.wording.key for remark in purpose(played)]


def test_a_mate_that_is_stopped_twice_is_named_twice():
    assert "stops the mate on f7" in said("e4 e5 Qh5 Nc6 Bc4 g6 Qf3 Nf6")


def test_a_pawn_on_a_back_rank_silences_the_coach():
    assert said("P2k2r1/8/8/8/8/8/3K4/7R w|Rh6") == "Rook to h6."


def test_there_are_two_remarks_at_most_and_often_none():
    game = one(IMMORTAL)
    speller = Speller(game, Style("coach"))
    assert {len(speller.remarks(node)) for node in line_from(game.root)} == {0, 1, 2}


def test_a_queen_trade_with_a_check_in_between_wins_no_queen():
    moves = ["Nd5", "Qxd2", "Nxe7+", "Kf8", "Rxd2", "Kxe7", "Rxc4"]
    for length in range(2, len(moves) + 1):
        assert "wins the queen" not in said(f"{IN_BETWEEN}|{' '.join(moves[:length])}")


def test_a_pawn_that_is_poisoned_neither_hangs_nor_is_threatened():
    assert "hanging" not in said("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6")
    assert "threatens" not in said(POISONED.replace("1q5p", "3q3p") + " b|Qb6")


def test_nothing_is_said_twice_within_a_few_moves():
    game = one("d4 d5 Nf3 Nf6 e3 e6 Bd3 Bd6 O-O O-O b3 b6 Bb2 Bb7 Nbd2 Nbd7 Qe2 Qe7 h3 h6")
    speller = Speller(game, Style("coach"))
    keys = [speller.remarks(node)[-1].wording.key if speller.remarks(node) else None for node in line_from(game.root)]
    assert sum(map(bool, keys)) >= 12
    assert not any(key and key == following for key, following in itertools.pairwise(keys))


def test_a_remark_is_the_same_whichever_move_is_asked_about_first():
    game = one(IMMORTAL)
    nodes = list(line_from(game.root))
    forwards, backwards = Speller(game, Style("coach")), Speller(game, Style("coach"))
    assert list(map(forwards.move, nodes)) == list(map(backwards.move, reversed(nodes)))[::-1]


def test_one_move_is_coached_with_its_history():
    board = chess.Board()
    board.push_san("e4")
    assert (
        viewer.write_move("c5", "coach", board=board)
        == "Pawn to c5. This is the Sicilian Defense. It fights for d4 from the side."
    )


@pytest.mark.parametrize("quoted", ["descriptive", "fide", "iccf", "descriptive-classic"])
def test_it_reads_back_whatever_notation_it_quotes(quoted):
    from viewer.writing.text import write_text

    for moves in (IMMORTAL, "e4 a6 e5 d5 a3 h6 d4 f5 a4"):
        assert clean(write_text(one(moves), Style("coach", quoted=quoted))) == [moves]


@pytest.mark.parametrize("format", ["text", "pgn"])
@pytest.mark.parametrize(
    "moves", [IMMORTAL, "e4 c6 d4 d5 Nc3 dxe4 Bc4 Nf6 f3 exf3", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 e4 e5"]
)
def test_reading_back_drops_the_coachs_own_remarks(moves, format):
    back = one(viewer.write_game(one(moves), "coach", format=format))
    assert (back.moves(), back.problems) == (one(moves).moves(), [])
    assert not any(node.comments for node in list(line_from(back.root))[:-1])


def test_reading_back_keeps_what_a_person_has_added():
    game = one("1. Pawn to e4. It gives White a pawn in the centre. This is the move that I like.\n1... Pawn to e5.")
    assert [node.comments for node in line_from(game.root)] == [("This is the move that I like.",), ()]


def test_a_long_row_of_announced_mates_needs_no_recursion():
    assert said("6k1/8/6K1/8/8/8/8/Q7 w|" + "Qa2+ Kh8 Qa1+ Kg8 " * 300 + "Qa2+").startswith("Queen to a2, check.")


def test_the_summary_does_not_judge_from_a_few_evaluations():
    speller = Speller(
        one('[Event "?"]\n\n1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Ba6 Nxa6 3. Qh5 Nf6 0-1'), Style("coach")
    )
    assert "mistake" not in speller.text_of(speller.summary())


def test_a_queen_given_up_in_a_lost_game_is_no_sacrifice():
    words = said("r2r2k1/2p1q2p/p1p3pB/b3p3/2b5/3Q4/PP1n1PPP/RN3RK1 w|{[%eval -5]} Qxd2 {[%eval -5.5]}")
    assert "gives up the queen" in words


def test_the_searches_agree_with_trying_every_move():
    for seed in range(6):
        game = random_game(seed, 80)
        board = game.board()
        for move in game.moves():
            board.push(move)
            usual = [each for each in board.legal_moves if not (board.is_castling(each) or board.is_en_passant(each))]
            assert set(forcing.checks(board)) & set(usual) == set(filter(board.gives_check, usual))
            assert all(board.is_legal(each) and board.gives_check(each) for each in forcing.checks(board))
            line = forcing.forced_mate(board, random.Random(seed).choice((1, 2)))
            if line:
                end = board.copy()
                for step in line:
                    assert end.is_legal(step)
                    end.push(step)
                assert end.is_checkmate()


JUDGED = """1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Nf3 {[%eval 0.3]} Nc6 {[%eval 0.3]}
3. Bc4 {[%eval 0.2]} Bc5 {[%eval 0.3]}
4. Ng5 {[%eval -4.5] NOTE} VARIATION Qxg5 {[%eval -4.5]} 5. d4 {[%eval -4.6]} Qxg2 {[%eval -4.6]} 0-1"""


def verdict(note="", variation=""):
    game = one('[Event "?"]\n\n' + JUDGED.replace("NOTE", note).replace("VARIATION", variation))
    return Speller(game, Style("coach", quoted="descriptive")).move(list(line_from(game.root))[6])


def test_a_mistake_is_explained_from_the_files_own_evaluations():
    assert (
        verdict()
        == "Knight to g5. This is a blunder, and the turning point: it puts the knight where it can be taken, by QxN."
    )
    assert "Better" not in verdict(note="Ng5 was best.")
    assert "Better was P-B3" in verdict(note="Blunder. c3 was best.")
    assert "Better was O-O" in verdict(variation="(4. O-O {[%eval 0.2]})")


def test_a_variation_is_not_better_unless_it_is_said_to_be():
    assert "Better" not in verdict(variation="(4. Nxe5)") + verdict(variation="(4. Nxe5 {[%eval -4.4]})")


@pytest.mark.parametrize(("played", "reason"), [("Bb3", ""), ("a3", ", which takes the bishop out of reach")])
def test_the_reason_for_a_better_move_is_one_that_the_played_move_lacks(played, reason):
    start = "e4 e5 Bc4 c6 Nf3 b5 {[%eval 0.8]}"
    assert f"Better was Be2{reason or '.'}" in said(f"{start} {played} {{[%eval -1.2] Be2 was best.}}")


def test_a_claim_that_an_engine_has_refuted_is_not_made():
    assert "Nxe5" in said("e4 e5 Nf3")
    assert "Nxe5" not in said("e4 e5 Nf3 {[%refuted f3e5]}")


class Material:
    """An engine to which a knight on e5 is worth so many pawns, and nothing else matters."""

    def __init__(self, pawns):
        self.pawns = pawns

    def start(self):
        return ()

    def begin_game(self):
        pass

    def analyse(self, board, *_, **__):
        pawns = self.pawns if board.piece_type_at(chess.E5) == chess.KNIGHT else 0
        yield [EngineLine(Evaluation(pawns), list(board.legal_moves)[:1], 10)]


def test_a_review_checks_each_claim_and_a_later_one_may_restore_it():
    game = one("e4 e5 Nf3")
    for pawns, holds in ((-2, False), (1, True)):
        with_review(finish(review_with(Material(pawns), game, 0.1)))(Change(game), game.root)
        assert ("Nxe5" in Speller(game, Style("coach")).move(end_of_line(game.root))) is holds


def test_accuracy_the_turning_point_and_the_summary():
    game = one('[Event "?"]\n\n' + JUDGED.replace("VARIATION", ""))
    figures, speller = accuracy(game), Speller(game, Style("coach"))
    assert figures[chess.WHITE] < 70 < 95 < figures[chess.BLACK]
    assert speller.text_of(speller.summary()).split(". ") == [
        "The game opens with the Italian Game (Giuoco Piano), and neither side is clearly better until move 4",
        "It turns at move 4, where White's Ng5 takes it from level to winning for Black",
        f"Black wins after 5 moves (accuracy: White {figures[chess.WHITE]:.0f}%, Black {figures[chess.BLACK]:.0f}%).",
    ]
    assert (turning_point(one(OPERA)), accuracy(one(OPERA))) == (None, None)


@pytest.mark.parametrize(
    ("moves", "eco", "name"),
    [
        ("d4 Nf6 c4 g6 Nc3 d5", "D80", "Grünfeld Defense"),
        ("e4 c5 Nf3 e6 d4 cxd4 Nxd4 Nc6", "B44", "Sicilian Defense: Taimanov Variation"),
        ("c4 e6 Nc3 d5 d4 Nf6 cxd5 exd5", "D35", "Queen's Gambit Declined: Exchange Variation"),
    ],
)
def test_an_opening_has_its_own_code_and_its_full_name(moves, eco, name):
    assert opening_after(chess.Board(), one(moves).moves())[:2] == (eco, name)
