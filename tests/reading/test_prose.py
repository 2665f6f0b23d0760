"""Text without tags, in the layouts and wrappings that people bring."""

import json
import random
import re
from collections import Counter

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import viewer
from tests.games import ANNOTATED, clean, one, pgn, san
from tests.reading import pages
from tests.reading.typesetter import Typesetter, annotated_game, lines_of, outcomes
from viewer.game.record import walk
from viewer.reading.faults import MoveFault, StartDoubt
from viewer.reading.options import Correction, Options
from viewer.reading.source import Source
from viewer.reading.wrappings import WrappingFault
from viewer.writing.edition import Edition
from viewer.writing.notes import with_translated_notes
from viewer.writing.style import Style

ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5"
ROWS = "    1. P-K4      P-K4\n    2. Kt-KB3    Kt-QB3\n    3. B-B4      B-B4\n"
ENDING = "6k1/5ppp/8/8/8/8/5PPP/2R3K1"


def read(text, *corrections):
    source = Source.of_text("book", text, Options(corrections=lambda _: corrections))
    book = source.open_book()
    games = list(source.games())
    return book, games, [problem for game in games for problem in game.problems] + source.problems


def edition(text, *corrections):
    return "".join(Edition(read(text, *corrections)[0], Style()).as_text())


def drawn(placement, caption=""):
    return f"{chess.Board(placement + ' w')}\n\n{caption}\n\n"


def test_games_in_many_layouts_come_back_with_their_variations():
    counts = Counter(outcome for outcome, _, _ in outcomes(range(100)))
    assert (counts["whole"] >= 0.98 * counts.total(), counts["silent"]) == (True, 0)


@pytest.mark.parametrize(
    "text",
    [
        "(1) P-e4, P-e5; (2) Kt-f3, Kt-\nc6; (3) B-c4 (!), B-c5.",
        "1) e2—e4 e7—e5 2) S. g1—f3 S. b8—c6 3) L. f1—c4 L. f8—c5",
        "    P-K4      Kt-KB3       B-B4\n1. ------  2. ------  3. ------\n    P-K4      Kt-QB3       B-B4\n",
        "    P-K4         B-B4\n1. ------    3. ------\n    P-K4         B-B4\n\n    Kt-KB3\n2. ------\n    Kt-QB3\n",
        "1 P to K4    P to K4   3 B to B4   B to B4\n2 Kt to KB3  Kt to QB3\n",
        "[b]1. e4 e5[/b] [i]2. Nf3[/i] Nc6 3. Bc4 Bc5",
        "\\newgame\n\\mainline{1. e4 e5 2. Nf3 Nc6}\n"
        "Also \\variation{2... d6 3. d4} is played.\n\\mainline{3. Bc4 Bc5}",
        "1. e4 0:03 e5 2.5s 2. Nf3[12] Nc6 3. Bc4 Bc5 1:02:07",
        "1. e4 e5\n(1... c5 2. Nf3)\n2. Nf3 Nc6\n(2... d6 3. d4) 3. Bc4 Bc5",
        '"1";"e4";"e5"\n"2";"Nf3";"Nc6"\n"3";"Bc4";"Bc5"\n',
        "https://example.org/analysis?pgn=1.+e4+e5+2.+Nf3+Nc6+3.+Bc4+Bc5",
        "position startpos moves e2e4 e7e5 g1f3 b8c6 f1c4 f8c5",
        json.dumps({"id": "x", "moves": ITALIAN, "players": {"white": {"user": {"name": "North"}}}}) + "\n",
        "We began with 1. e4 e5 2. Nf3 Nc6, as we always do, and only after 3. Bc4 Bc5 did he start to think.",
    ],
)
def test_layouts_and_wrappings(text):
    assert clean(text) == [ITALIAN]


def test_a_link_without_moves_says_that_it_is_not_fetched():
    with pytest.raises(viewer.ReadError) as raised:
        viewer.read_text("https://example.org/game/abcdefgh")
    assert raised.value.message.arguments["cause"].kind is WrappingFault.LINK_WITHOUT_MOVES


def test_a_heading_resumes_the_line_that_its_variations_are_of():
    variations = "\n\nVARIATION A, on Black's 2nd move\n\n    2. ...       P-Q3\n    3. P-Q4      PxP\n"
    variations += "\n\nVARIATION B, on White's 3rd move\n\n    3. B-Kt5     P-QR3\n    4. B-R4      Kt-B3\n"
    games = viewer.read_text("THE OPEN GAME\n\n" + ROWS + variations)
    assert list(map(san, games)) == [ITALIAN, "e4 e5 Nf3 d6 d4 exd4", "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6"]
    assert games[2].tags["Heading"].startswith("VARIATION B")


@pytest.mark.parametrize(
    "text",
    [
        "The back rank decides at once.\n\n    1. R-B8 mate\n\n" + drawn(ENDING),
        drawn(ENDING, "Diagram 3")
        + drawn("7k/8/8/8/8/8/8/K1R5", "Diagram 4")
        + "In Diagram 3 it is over:\n\n    1. R-B8 mate\n",
        "White: K at K Kt 1, R at Q B 1, Ps at K B 2, K Kt 2, K R 2.\n"
        "Black: K at K Kt 1, Ps at K B 2, K Kt 2, K R 2.\n\n1. R-B8 mate",
        "Weiß: Kg1, Tc1, Bauern f2, g2, h2\nSchwarz: Kg8, Bauern f7, g7, h7\n\n1. Tc8#",
    ],
)
def test_where_a_position_may_stand(text):
    game = one(text)
    assert (game.board().board_fen(), san(game), game.problems) == (ENDING, "Rc8#", [])


def test_a_diagram_picks_a_game_up_again_after_a_gap():
    text = ROWS + "\nMany moves later:\n\n" + drawn(ENDING) + "   30. R-B8 mate\n"
    assert clean(text) == [ITALIAN, "Rc8#"]


@pytest.mark.parametrize(
    ("heading", "ending", "result"),
    [
        ("Blancs : Nord  Noirs : Sud", "Les Noirs abandonnent", "1-0"),
        ("Blancas: Nord  Negras: Sud", "Tablas", "1/2-1/2"),
        ("Nord gegen Sud", "Weiß gibt auf", "0-1"),
        ("Nord - Sud", "Black resigned.", "1-0"),
    ],
)
def test_players_and_results_in_other_languages(heading, ending, result):
    game = one(f"{heading}\n\n1. e4 e5 2. d4\n\nA bold thrust.\n\n2... exd4 {ending}")
    assert (game.tags["White"], game.tags["Black"], game.tags["Result"], game.problems) == ("Nord", "Sud", result, [])


@pytest.mark.parametrize(
    "wrap", [str, lambda moves: pgn(moves + " *"), "It went so.\n\n{}\n\nNo more is known here.".format]
)
@pytest.mark.parametrize("moves", ["1. d4 d5 2. e4 3. e5 c3", "1. d4 d5 2. c4 e6 4. Nc3"])
def test_numbers_that_skip_are_reported(wrap, moves):
    assert read_problems(wrap(moves))


def read_problems(text):
    source = Source.of_text("text", text, Options())
    return [problem for game in source.games() for problem in game.problems] + source.problems


def test_moves_that_stay_text_are_reported_even_without_a_game():
    _, games, problems = read("He then played 31. Rxf7 Kxf7, and the rest is history to all who were there.")
    assert (games, [problem.text for problem in problems]) == ([], ["31. Rxf7 Kxf7"])


def test_a_repair_keeps_its_mark():
    game = one(pages.COLUMNS.replace("1. P - K 4   ", "1. P K 4 !   "))
    assert (san(game), game.root.children[0].nags) == (pages.MOVES, (1,))


def test_a_fen_that_contradicts_its_moves_is_mended_and_reported():
    game = one(pgn("1... Kd7 2. O-O *", FEN="4k3/8/8/8/8/8/8/4K2R b - - 0 1"))
    assert (san(game), game.problems[0].kind) == ("Kd7 O-O", StartDoubt.CASTLING)


@pytest.mark.parametrize("format", ["text", "csv"])
def test_our_own_output_reads_back(format):
    games = [one(ANNOTATED), one(pgn("12... Kd7 *", FEN="4k3/8/8/8/8/8/4P3/4K3 b - - 0 12"))]
    games += [annotated_game(random.Random(seed)) for seed in range(30)]
    for game in games:
        for number, node in enumerate(walk(game.root)):
            node.comments = ("Or 2. Nf3 (with a plan), 1) now or 2) later.",) * (number % 7 == 3)
        twin = one(viewer.write_game(game, format=format))
        assert (twin.problems, twin.moves()) == ([], game.moves())
        assert format == "csv" or lines_of(twin) == lines_of(game)


def test_moves_without_numbers_are_placed_by_the_words_before_them():
    note = "\nBlack could also play P-Q3. White threatens P-Q3, followed by B-K3. Not KtxP, because of KtxKt.\n"
    assert edition(ROWS + note).endswith(
        "Black could also play d6. White threatens d3, followed by Be3. Not Nxe5, because of Nxe5.\n"
    )


def test_a_square_gets_its_name_where_the_side_is_clear():
    book, _, _ = read(ROWS + "\nBlack's K B 2 is weak, the Knight on Q B 3 is strong, and the Bishop on B 4 too.\n")
    assert [chess.square_name(each.square) for each in book.squares] == ["f7", "c6"]


def test_a_correction_is_read_in_the_place_of_the_print():
    text = ROWS + "\nBetter is 3...Kt-B8; 4. P-Q3, with a quiet game for both of them.\n"
    start = text.index("Kt-B8")
    assert "3...Kt-B8" in edition(text)
    assert read(text)[2]
    assert ("3...Nf6; 4. d3" in edition(text, fix := Correction(start, start + 5, "g8f6")), read(text, fix)[2]) == (
        True,
        [],
    )


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10_000), st.lists(st.tuples(st.integers(0, 10_000), st.text(max_size=12)), max_size=6))
def test_an_edition_keeps_every_letter_that_is_not_a_move(seed, insertions):
    text = Typesetter(seed).book()[:3000] + pages.REPEATED_NUMBERS + pages.TEXT_DIAGRAM
    for at, more in insertions:
        text = text[: at % len(text)] + more + text[at % len(text) :]
    book, _, _ = read(text)
    written, string, position, done = "".join(Edition(book, Style("iccf")).as_text()), book.text.string, 0, 0
    for mention in (each for each in book.mentions if each.node):
        assert re.fullmatch(r"(?s).{2,40}", string[mention.start : mention.end])
        between = re.compile(re.sub(r"(\\ )+", " +", re.escape(string[done : mention.start])) + r"\d{4,5}")
        found = between.match(written, position)
        assert found, string[done : mention.end]
        position, done = found.end(), mention.end
    assert written[position:].split() == string[done:].split()


@pytest.mark.parametrize(
    ("comment", "translated"),
    [
        ("Or 2. Bc4 Nf6 3. Qe2; see A4 paper.", "Or 2. Lc4 Sf6 3. De2; see A4 paper."),
        ("Threatening Nxe5 and Qh5. [%cal Gf3e5]", "Threatening Sxe5 and Dh5. [%cal Gf3e5]"),
        ("The pawn on e5 hangs, and 9. Qxh8 is far off.", "The pawn on e5 hangs, and 9. Qxh8 is far off."),
        ("Then 2...¤c6, never ¦h3.", "Then 2...Sc6, never ♖h3."),
        ("As old books say, 2. B-B4.", "As old books say, 2. Lc4."),
    ],
)
def test_the_moves_of_a_comment_are_translated_in_a_copy(comment, translated):
    game = one(pgn(f"1. e4 e5 2. Nf3 {{{comment}}} Nc6 *"))
    twin = with_translated_notes(game, Style("san", "de"))
    assert [node.comments for node in walk(twin.root) if node.comments] == [(translated,)]
    assert (comment in " ".join(viewer.write_game(game).split()), game.problems) == (True, [])


@pytest.mark.parametrize(
    "text",
    [
        "After 1.e4 e5 2.Nf3 Nc6 the game is open.\n\nNow 3.Bc4 Bc5 is usual.",
        "1. e4 e5\n2. Nf3 Nc6\n\nHere Black surrenders nothing yet.\n\n3. Bc4 Bc5",
        "1. e4 e5 2. Nf3 Nc6\n\nIf White resigns here, he is tired.\n\n3. Bc4 Bc5\n\nWhite mates in time, perhaps.",
        "1. e2—e4    e7—e5\n2. S. g1—f3    S. b8—c6\n3. L. f1—c4    L. f8—c5",
        "My game of last night began so:\n\n1. e4 e5 2. Nf3 Nc6\n\nHere I played 3. Bc4 and after 3... Bc5 I thought.",
        "1.e4 e5 2.Nf3 Nc6 [2...d6 3.d4; 2...Nf6] 3.Bc4 Bc5",
        "1. P to K 4    1. The same\n2. Kt to K B 3    2. Kt to Q B 3\n3. B to B 4    3. Ditto",
        "   II. (1) P-e4    P-e5\n\nA word on this move.\n\n       (2) Kt-f3    Kt-c6\n       (3) B-c4    B-c5",
        "It began 1 e4 e5 2 Nf3 Nc6 and I put my bishop on c4, 3 Bc4, to which he said 3...Bc5.",
        "Game One\n\n1. P-K4    P-K4\n\nSo far, so good.\n\n2. Kt-KB3    Kt-QB3\n3. B-B4 B-B4 and both stand well.",
        "1 e4 e5; 2 Nf3 Nc6 (or 2 . . . d6; 3 d4); 3 Bc4 Bc5.",
        "Rules for beginners\n\n2. Castle early.\n\nTry 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5.",
    ],
)
def test_words_among_the_moves_neither_end_nor_split_the_game(text):
    _, games, problems = read(text)
    assert ([san(game) for game in games], games[0].tags["Result"], problems) == ([ITALIAN], "*", [])


def test_a_number_that_skips_after_a_note_is_reported():
    _, games, problems = read("1. e4 e5 2. Nf3 Nc6\n\nNow the old opening.\n\n4. Bc4 Bc5")
    assert (san(games[0]), problems[0].message) == (ITALIAN, MoveFault.NUMBER_SKIPS(expected=3, number=4))


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 and the rest is known 1-0", "1-0"),
        ("1. e4 e5 2. Nf3 Nc6 [2... d6] 3. Bc4 Bc5 1 : 0", "1-0"),
        (f"    BLACK.    WHITE.\n{ROWS}\nWhite resigns.", "1-0"),
    ],
)
def test_results_in_words(text, result):
    assert read(text)[1][0].tags["Result"] == result


def test_an_alternative_is_blacks_where_the_book_gives_his_moves_no_dots():
    text = "1. P-K4    1. P-K4\n2. Kt-KB3    2. Kt-QB3\n\nHe may also play 2. P-Q3.\n\n3. B-B4    3. B-B4"
    assert "also play 2. d6." in edition(text)


def test_a_second_first_move_is_no_reply():
    assert "1 e4 or 1 d4" in edition(f"One may open with 1 P-K4 or 1 P-Q4 alike.\n\n{ROWS}")


def test_a_printed_check_must_be_one():
    book, _, _ = read(f"{ROWS}\nLater there may come Q-R5 ch, some day.")
    assert book.mentions[-1].node is None


def test_b_is_a_pawn_in_a_german_list_of_men():
    game = read("Aufgabe 1.\n\nWeiß: Kg1, Tc1, Bf2, g2, h2.\nSchwarz: Kg8, Bf7, g7, h7.\n\n1. Tc8#")[1][0]
    assert game.tags["FEN"].startswith(ENDING)


def test_a_printed_table_of_contents_is_not_listed_again():
    book, _, _ = read(f"THE OPENING\n\nTHE ENDING\n\nPREFACE\n\n{ROWS}\nTHE OPENING\n\nWords.\n\nTHE ENDING\n")
    assert [heading.title for heading in book.headings] == ["PREFACE", "THE OPENING", "THE ENDING"]


def test_the_side_that_would_answer_tells_whose_move_it_is():
    text = "1. P-K4    P-K4\n2. Kt-KB3    P-Q3\n3. P-Q4\n\n"
    text += "It is bad to guard it by Kt-QB3, as White would take.\n\n3. ...    PxP"
    book, _, _ = read(text)
    assert book.mentions[-2].node.move.uci() == "b8c6"


def test_a_mate_in_one_at_a_diagram_is_a_game_even_in_a_sentence():
    assert [san(game) for game in read(drawn(ENDING) + "Here White mates with 1. Rc8, as you see.")[1]] == ["Rc8#"]


@pytest.mark.parametrize(
    "text",
    [
        " 1  P—K 4    P—K 4\n 2  Kt—K B 3 (1)    Kt—Q B 3\n 3  B—B 4    B—B 4\n\n(1) Or 2 P—K B 4, P x P.",
        "1 P to K4, P to K4; 2 Kt to KB3 (a), Kt to QB3; 3 B to\nB4 (b), B to B4.\n\n"
        "(a) Or 2 P to KB4, P takes P.\n\n(b) The old way.",
    ],
)
def test_a_footnotes_mark_does_not_break_the_line(text):
    _, (game,), problems = read(text)
    assert (san(game), "({Or} 2. f4 exf4)" in viewer.write_game(game).replace("\n", " "), problems) == (
        ITALIAN,
        True,
        [],
    )


def test_raised_figures_mark_footnotes():
    _, (game,), problems = read("1. e4 e5 2. Sf3¹) Sc6 3. Lc4²) Lc5\n\n¹) Schärfer ist 2. f4 exf4.\n²) Der alte Zug.")
    assert (san(game), "ist} 2. f4 exf4)" in viewer.write_game(game), problems) == (ITALIAN, True, [])


def test_solutions_at_the_back_find_their_problems_by_number():
    boards = [ENDING.replace("2R3K1", rank) for rank in ("R5K1", "1R4K1", "2R3K1", "3R2K1")]
    problems = "".join(f"Problem No. {number}.\n\n{drawn(board)}" for number, board in enumerate(boards, 1))
    _, games, faults = read(f"{problems}SOLUTIONS\n\nNo. 1.--1. Ra8 mate.\n\nProblem 2. 1. Rb8 mate.\n")
    assert ([game.board().board_fen() for game in games], faults) == (boards[:2], [])


def test_a_database_printout_with_ratings_and_a_remark_after_the_result():
    text = "Tal,M (1987) - Keres,P (2000)  [C50]\n1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 1-0 Or 3...Nf6 4.d3 Be7 5.O-O O-O 6.c3 d6"
    _, (game,), _ = read(text)
    assert (san(game), game.tags["White"], game.tags["Black"]) == (ITALIAN, "Tal, M", "Keres, P")
    assert "Date" not in game.tags


@pytest.mark.parametrize(("word", "plies", "reports"), [("Cas-\ntles", 14, 0), ("Cats and\ndogs, so to say", 6, 1)])
def test_a_game_in_prose_never_stops_in_silence(word, plies, reports):
    _, (game,), problems = read(
        f"The game began 1. P-K4, P-K4; 2. Kt-KB3, Kt-QB3; 3. B-Kt5, Kt-B3; 4. {word}, KtxP; 5. P-Q4, B-K2; 6. Q-K2, "
        "Kt-Q3; 7. BxKt, KtPxB, and it was even."
    )
    assert (len(game.moves()), len(problems)) == (plies, reports)
