import chess

import viewer
from tests.games import IMMORTAL, OPERA, clean, one, pgn, random_game, san
from viewer.game.record import line_from
from viewer.notation.core.position import VALUES, Position
from viewer.reading.decoding import decoder
from viewer.reading.decoding.evidence import material_on_offer
from viewer.reading.decoding.tokens import Token
from viewer.reading.faults import MoveFault
from viewer.reading.options import Budget


def test_later_moves_settle_an_earlier_one():
    assert clean("1. P-K4 P-K4 2. Kt-B3 Kt-QB3 3. KtxP") == ["e4 e5 Nf3 Nc6 Nxe5"]
    assert clean(pgn("1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Ne5")) == ["d4 d5 Nf3 Nf6 Nbd2 e6 Ne5"]


def test_a_check_mark_may_tell_moves_apart():
    assert clean("P-K4 P-K4 B-QB4 P-Q4 B-N5 ch") == ["e4 e5 Bc4 d5 Bb5+"]


def test_readings_that_transpose_stay_ambiguous():
    game = one("P-K4 P-K4 Kt-B3 Kt-QB3 Kt-B3 Kt-B3")
    (problem,) = game.problems
    assert set(problem.candidates) == {"Nf3", "Nc3"}
    assert [bool(node.candidates) for node in line_from(game.root)] == [False, False, True, False, False, False]


def test_english_as_written_outranks_other_readings():
    assert clean("1. e4 e5 2. Ne2") == ["e4 e5 Ne2"]
    assert clean("1. e4 e5 2. Ne2", language="ro") == ["e4 e5 Be2"]


def test_languages_that_tie_are_reported():
    game = one("1. e4 e5 2. Se2")
    assert set(game.problems[0].candidates) == {"Ne2", "Be2"}
    assert game.problems[0].kind is MoveFault.AMBIGUOUS
    assert "German" in str(game.problems[0].message.arguments["moves"])


def test_other_games_settle_the_language():
    czech = viewer.write_game(one(OPERA), language="cs")
    assert clean(pgn("1. e4 e5 2. Se2 *") + "\n" + czech) == ["e4 e5 Be2", OPERA]


def test_letter_case_ties_are_reported():
    game = one("e4 e5 nf3 nc6 b3 nd4 h3 c5 h4 c4 bc4")
    assert set(game.problems[0].candidates) == {"bxc4", "Bxc4"}


def test_the_search_says_when_it_hits_its_bound(monkeypatch):
    monkeypatch.setattr(decoder, "WIDTH", 2)
    assert any(problem.kind is MoveFault.TOO_MANY_READINGS for problem in one("P-R3 P-R3 P-N3 P-N3").problems)


def test_the_immortal_games_misprint_is_repaired():
    printed = viewer.write_game(one(IMMORTAL), "descriptive-simple", format="moves").replace(
        "P-KKt4 Kt-KB3", "P-KKt4 Kt-KB4"
    )
    game = one(printed)
    assert san(game) == IMMORTAL
    assert [problem.candidates for problem in game.problems] == [("Nf6",)]
    assert "Printed as Kt-KB4" in viewer.write_game(game)


def test_kinds_of_misprint():
    printed = viewer.write_game(one(OPERA), "descriptive", format="text")
    for old, new in [
        ("R-Q1 13", "R-QI 13"),
        ("B-QB4", "BQB4"),
        ("Q-QN3", "Q-QN6"),
        ("QxB", "KxB"),
        ("B-QB4 N-KB3", "N-KB3"),
        ("PxN", "PxN PxN"),
    ]:
        game = one(" ".join(printed.split()).replace(old, new))
        assert (san(game), len(game.problems)) == (OPERA, 1), new


def test_without_a_clear_repair_reading_stops_and_offers_candidates():
    game = one("1. e4 e6 2. Nf4 a6 3. a3 h6")
    assert san(game) == "e4 e6"
    assert "Nf3" in game.problems[0].candidates


def test_machine_written_pgn_gets_suggestions_only():
    game = one(pgn(OPERA.replace("Qb3", "Qb6")))
    assert len(game.moves()) == 12
    assert game.problems[0].candidates[0] == "Qb3"


def test_a_capture_of_nothing_is_read_on_but_reported():
    game = one(pgn("1. Nxf3 e5 *"))
    assert (game.moves()[0], len(game.moves()), len(game.problems)) == (chess.Move.from_uci("g1f3"), 2, 1)


def test_explicit_checks_every_fact():
    for text in ("WPe2-e4 WPd2-d4", "WPe2-e4 BPd7-d5 WPe4xNd5", "WPe2-e4 BPd7-d5 WPe4-d5", "WNe2-e4", "WPe2-e4+"):
        assert one(text).problems, text


def test_a_legal_king_move_in_chess960_is_not_taken_for_castling():
    game = one('[Variant "Chess960"]\n[FEN "4k3/p7/8/8/8/8/8/5K1R w K - 0 1"]\n\n1. Kg1 a6 2. Rf2 a5 *')
    assert [move.uci() for move in game.moves()] == ["f1g1", "a7a6"]
    assert [problem.text for problem in game.problems] == ["Rf2"]


def test_a_row_that_is_printed_but_illegal_is_not_searched_for_as_a_lost_one():
    ending = ["Kd6", "Kb8", "Kc6", "Ka8", "Kb6", "Kb8", "Rh7", "Kc8", "Rd7", "Kb8", "Rd8#"]
    tokens = [Token.of(text)._replace(number=None if ply % 2 else ply // 2 + 1) for ply, text in enumerate(ending)]
    budget = Budget(0)
    assert decoder.decode(Position(chess.Board()), tokens, budget).tokens_read == 0
    assert -budget.steps < 2000  # every pair of moves, followed further, costs five times that


def best_capture(board):
    gains = [0]
    for square, victim in board.piece_map().items():
        attackers = [VALUES[board.piece_type_at(origin)] for origin in board.attackers(board.turn, square)]
        if attackers and victim.color != board.turn:
            loss = min(attackers) if board.is_attacked_by(victim.color, square) else 0
            gains.append(VALUES[victim.piece_type] - loss)
    return max(gains)


def test_the_material_on_offer_is_that_of_the_best_capture():
    for seed in range(2, 14, 3):
        game = random_game(seed)
        board = game.board()
        for move in game.moves():
            board.push(move)
            assert material_on_offer(board) == best_capture(board)
