"""Text without tags."""

import pytest

import viewer
from tests.games import OPERA, clean, one, pgn, san
from viewer.reading.faults import MoveFault, StartDoubt

RUY = "e4 e5 Nf3 Nc6 Bb5 a6"


@pytest.mark.parametrize(
    "text",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6",
        "1 e4 e5 2 Nf3 Nc6 3 Bb5 a6",
        "1) e4 e5 2) Nf3 Nc6 3) Bb5 a6",
        "1.- e4 e5 2.- Nf3 Nc6 3.- Bb5 a6",
        "1. e4 1... e5 2. Nf3 2… Nc6 3. Bb5 3. ... a6",
        "1. e4 1. e5\n2. Nf3 2. Nc6\n3. Bb5 3. a6",
        "1. e4\n1. e5\n2. Nf3\n2. Nc6\n3. Bb5\n3. a6",
        "1.\ne4\ne5\n2.\nNf3\nNc6\n3.\nBb5\na6\n",
        "1\ne4\ne5\n2\nNf3\nNc6\n3\nBb5\na6\n",
        "e4, e5, Nf3, Nc6, Bb5, a6.",
        "e4;e5;Nf3;Nc6;Bb5;a6",
        "1. e4, e5; 2. Nf3, Nc6; 3. Bb5, a6;",
        "e4 e5 ; the open game\nNf3 Nc6 Bb5 a6",
        "e4 e5 ; Qh8 would be odd\nNf3 Nc6 Bb5 a6",
        "1.\xa0e4\xa0e5 2.\xa0Nf3 Nc6 3. Bb5 a6",
        "e4\ne5\nNf3\nNc6\nBb5\na6",
        "e4 e5\nNf3 Nc6\nBb5 a6",
        "e4 e5 Nf3\nNc6 Bb5 a6",
        "Club night\n\n#\tWhite\tBlack\n1\te4\te5\n\n2\tNf3\tNc6\n3\tBb5\ta6\n",
        "| 1 | e4 | e5 |\n| 2 | Nf3 | Nc6 |\n| 3 | Bb5 | a6 |",
        "Move,White,Black\n1,e4,e5\n2,Nf3,Nc6\n3,Bb5,a6",
        "1;e4;e5\n2;Nf3;Nc6\n3;Bb5;a6",
        "e4;e5;Sf3;Sc6;Lb5;a6",
        "1;e4;e5\n2;Sf3;Sc6\n3;Lb5;a6",
        "1. e4 e5 2.;Cf3 Cc6 3. Fb5 a6",
        "North vs South, 1858: 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6",
        "{Two points:\n\n1) The centre} 1. e4 e5 2. Nf3 Nc6 3. Bb5 a6",
        "1. e4 - e5\n2. Nf3 - Nc6\n3. Bb5 - a6",
        "1. e2 - e4 e7 - e5 2. Ng1 - f3 Nb8 - c6 3. Bf1 - b5 a7 - a6",
        "E4 E5 NF3 NC6 BB5 A6",
        "e4 e5 nf3 nc6 bb5 a6",
        "e4 e5 sf3 sc6 lb5 a6",
        "p-k4 p-k4 n-kb3 n-qb3 b-n5 p-qr3",
        "1. е4 е5 2. Кf3 Кс6 3. Сb5 а6",
        "> 1. e4 e5 2. Nf3 Nc6\n> 3. Bb5 a6\n",
        "Ed Lasker - De Vere\n1858\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6\n\nThanks for the game.",
        "1. e4 e5 2. Nf3 Nc6 (the usual reply) 3. Bb5 (3. Bc4) a6!? ±",
        "1. P-K4 P-K4 2. N-KB3 N-QB3 3. B-N5 P-\nQR3",
        "Pawn to e4. Pawn to e5. Knight to\nf3. Knight to c6. Bishop\nto b5. Pawn to a6.",
    ],
)
def test_layouts(text):
    assert clean(text) == [RUY]


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3 1-0\n1. d4 d5 2. c4 0-1",
        "1. e4 e5 2. Nf3 1-0 1. d4 d5 2. c4 0-1",
        "1. e4 e5 2. Nf3\n\n1. d4 d5 2. c4",
        "1. e4 (1. a4 $11) e5 2. Nf3 *\n\nWhite: C\n\n{Second} 1. d4 d5 2. c4",
        "e4 e5 Nf3 *\nd4 d5 c4 *",
        "First\n1. e4 e5\n2. Nf3\n\nSecond\n1. d4 d5\n2. c4",
        "White: A\nBlack: B\n\ne4 e5 Nf3\n\nWhite: C\nBlack: D\n\nd4 d5 c4",
    ],
)
def test_several_games(text):
    assert clean(text) == ["e4 e5 Nf3", "d4 d5 c4"]


def test_a_game_a_line():
    assert clean(f"{OPERA}\n{RUY}\nd4 d5 c4\n{OPERA}\n") == [OPERA, RUY, "d4 d5 c4", OPERA]


@pytest.mark.parametrize(
    ("ending", "result", "written"),
    [
        ("1–0", "1-0", None), ("White resigns", "0-1", None), ("Resigns", "1-0", None), ("and wins.", "1-0", None),
        ("½–½", "1/2-1/2", None), ("0.5-0.5", "1/2-1/2", None), ("(=)", "1/2-1/2", None), ("Drawn", "1/2-1/2", None),
        ("½–0", "*", "½–0"), ("0–½", "*", "0–½"), ("+/-", "*", None), ("(=) 0-1", "0-1", None), ("", "*", None),
        ("Black resigns 1-0", "1-0", None), ("White won by default", "1-0", "+/-"),
    ],
)  # fmt: skip
def test_results(ending, result, written):
    game = one(f"1. e4 e5 2. Qh5 {ending}")
    for id, format in [("san", "pgn"), ("san", "text"), ("plain", "text"), ("descriptive", "text")]:
        assert (game.tags["Result"], game.problems, san(game)) == (result, [], "e4 e5 Qh5")
        assert bool(game.tags.get("WrittenResult")) == bool(written)
        game = one(viewer.write_game(game, id, format=format))
    assert one(f"1. e4 e5 2. Qh5 {ending}").tags.get("WrittenResult") == written


@pytest.mark.parametrize(("score", "result"), [("0-0", "*"), ("+/−", "1-0"), ("−/+", "0-1"), ("-/-", "*")])
def test_a_score_that_is_the_whole_game_or_is_in_the_tag(score, result):
    for text in (score, f'[Result "{score}"]\n\n1. e4 e5 {score}'):
        game = one(text)
        assert (game.tags["Result"], game.tags["WrittenResult"], game.problems) == (result, score, [])


def test_a_draw_offer_is_kept_and_said():
    game = one(viewer.write_game(one("1. e4 (=) e5 2. Nf3")))
    assert "White offers a draw." in viewer.write_game(game, "plain", format="text")
    assert game.tags["Result"] == "*"


def test_positions():
    games = viewer.read_text(
        '4k3/8/8/8/8/8/4P3/4K3 b - - 0 12\n12... Kd7 13. e4\n7k/8/8/8/8/8/8/KQ6 w - - bm Qb7; id "Box";\n'
    )
    assert [san(game) for game in games] == ["Kd7 e4", "Qb7"]
    assert games[1].tags["Event"] == "Box"
    assert games[1].board().board_fen() == "7k/8/8/8/8/8/8/KQ6"


def test_moves_from_the_middle_of_a_game_are_not_forced_onto_the_start():
    game = one("10. e4 e5 11. Nf3")
    assert game.moves() == []
    assert game.problems[0].message == StartDoubt.NO_POSITION_AT_MOVE(number=10)
    assert "Nf3" in game.root.unread[0]


def test_a_lost_row_is_reported_even_if_the_game_stays_legal():
    assert one("1. e4 e5 3. Nf3 Nc6 4. Bb5").problems[0].message == MoveFault.NUMBER_SKIPS(expected=2, number=3)


def test_problems_point_into_the_source():
    (problem,) = one("A title\n\n1. e4 e5\n2. Qh8 Kb1").problems
    assert (problem.line, problem.column, problem.text, problem.before) == (4, 4, "Qh8", "2. ")


@pytest.mark.parametrize(
    "text",
    ["", "Dear all, the club is closed on Friday.", "1. Open the door.\n2. Be happy.", "Draw your own conclusions"],
)
def test_prose_is_no_game(text):
    assert viewer.read_text(text) == []


def test_a_long_file_of_positions_is_no_book():
    assert len(viewer.read_text('7k/8/8/8/8/8/8/KQ6 w - - bm Qb7; id "one of many";\n' * 500)) == 500


def test_text_reads_back_with_games_from_set_up_positions():
    games = [
        one(OPERA),
        one(pgn("12... Kd7 *", Event="A study of the ending", FEN="4k3/8/8/8/8/8/4P3/4K3 b - - 0 12")),
    ] * 2
    assert clean("\n".join(viewer.write_game(game, format="text") for game in games)) == [OPERA, "Kd7"] * 2


def test_a_heading_keeps_all_its_words():
    assert (
        "Mr. J. B."
        in one("Between Mr. Lee and Mr. Brie\nWHITE. (Mr. L.)  BLACK. (Mr. J. B.)\n1. e4 e5").root.comments[0]
    )


def test_two_moves_with_a_remark_are_a_game():
    game = one("1. e4 e5 ; Nf3 is the usual move")
    assert (san(game), game.root.children[0].children[0].comments) == ("e4 e5", ("Nf3 is the usual move",))


@pytest.mark.parametrize(
    "text", ["1. P-K4 (x1 (1. P-Q4 kept) 1. P-QB4 P-K4 2. N-QB3 N-KB3) P-K4", "1. x1 (1. P-Q4 kept) P-K4 P-K4 2. N-KB3"]
)
def test_the_variations_of_a_stray_first_word_are_kept(text):
    assert "P-Q4 kept" in viewer.write_game(one(pgn(text + " *")))
