"""Tables and JSON, as spreadsheets and servers write them."""

import csv
import io
import json

import pytest

import viewer
from tests.games import ANNOTATED, clean, one, pgn, san
from viewer.game.record import line_from


def as_csv(rows, delimiter=","):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter).writerows(rows)
    return output.getvalue()


def layouts(rows):
    for delimiter in ",;\t":
        for order in (list, reversed, lambda row: row[1::2] + row[::2]):
            for case in (str, str.upper, str.lower):
                table = [list(order(list(map(case, rows[0])))), *(list(order(row)) for row in rows[1:])]
                for above in ("", f"sep={delimiter}\n", f"Our games{delimiter * 3}\n{delimiter * 3}\n"):
                    yield above + as_csv(table, delimiter)


def test_our_own_table_reads_back_in_any_layout():
    rows = list(csv.reader(io.StringIO(viewer.write_game(one(ANNOTATED), format="csv"))))
    for text in layouts(rows):
        game = one(text)
        first = game.root.children[0]
        assert (san(game), game.problems) == (san(one(ANNOTATED)), []), text
        assert (game.tags["White"], game.tags["Result"]) == ("North", "1-0")
        assert (first.nags, first.comments) == ((1,), ("Takes the centre.",))


def test_a_game_in_each_row():
    rows = [
        ["Date", "White", "black_rating", "Winner", "Moves", "Board no"],
        ["2021-04-05", "North, N", "1700", "draw", "1. d4 d5 2. c4", "3"],
        ["", "", "", "", "", ""],
        ["2021.04.06", "East", "", "black", "g4 e6 f3 Qh4#", "4"],
    ]
    for text in layouts(rows):
        first, second = viewer.read_text(text)
        assert clean(text) == ["d4 d5 c4", "g4 e6 f3 Qh4#"], text
        tags = {name.lower(): value for name, value in first.tags.items()}
        names = ("date", "white", "blackelo", "result", "boardno")
        assert [tags[name] for name in names] == ["2021.04.05", "North, N", "1700", "1/2-1/2", "3"]
        assert second.tags["Result"] == "0-1"


def test_a_bad_row_is_reported_at_its_line():
    games = viewer.read_text("Club\nwhite,moves\nA,e4 e5\nB,e4 Ke2\nC,d4\n")
    assert [problem.line for game in games for problem in game.problems] == [4]


def test_a_column_of_whole_pgn():
    assert clean(as_csv([["url", "pgn"], ["a", pgn("1. e4 c5 *")], ["b", pgn("1. d4 *")]])) == ["e4 c5", "d4"]


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_whole_pgn_gains_the_other_columns_and_keeps_its_own_tags_and_start(gap):
    last = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    whole = gap.join(['[Event "Open"]', '[Black "South"]', "", "1. e4 e5 1-0"])
    row = ["North", "S.", last, "A short one", whole]
    games = viewer.read_text(as_csv([["White", "Black", "FEN", "Notes", "PGN"], row, row]))
    assert len(games) == 2
    for game in games:
        assert (san(game), game.problems, game.root.comments) == ("e4 e5", [], ("A short one",))
        assert [game.tags[name] for name in ("Event", "White", "Black", "TableFEN")] == ["Open", "North", "South", last]


@pytest.mark.parametrize("heads", [["Nr.", "Weiß", "Schwarz"], ["Move", "White", "Black"], ["N°", "Blancas", "Negras"]])
def test_a_move_of_each_side_in_a_row(heads):
    for text in layouts([heads, ["1", "e4", "c6"], ["2", "d4", "d5"], ["3", "e5", ""]]):
        assert clean(text) == ["e4 c6 d4 d5 e5"], text


def test_puzzles_with_their_columns_in_another_order():
    text = "Moves,Rating,FEN,PuzzleId\ng8h8 b1b8,900,6k1/5ppp/8/8/8/8/8/1R2K3 b - - 0 1,abc12\n"
    assert (clean(text), one(text).tags["PuzzleId"]) == (["Kh8 Rb8#"], "abc12")


def test_a_lucas_chess_training_file():
    games = viewer.read_text(
        "7k/8/6K1/8/8/8/8/R7 w - - 0 1|Mate<br>in one|1.Ra8#\n7k/8/6K1/8/8/8/8/R7 b - - 0 1|Bare|\n"
    )
    assert [(game.tags["Event"], san(game)) for game in games] == [("Mate in one", "Ra8#"), ("Bare", "")]


def test_a_lichess_game_keeps_its_date_clocks_and_analysis():
    blunder = {"mate": -1, "variation": "e4 Nc6", "judgment": {"name": "Blunder", "comment": "e4 was best."}}
    record = {
        "id": "abcd1234",
        "createdAt": 1_700_000_000_000,
        "status": "mate",
        "winner": "black",
        "players": {"white": {"aiLevel": 2}, "black": {"user": {"name": "South"}, "rating": 1600}},
        "clock": {"initial": 180, "increment": 2},
        "moves": "f3 e5 g4 Qh4#",
        "clocks": [18003, 18003, 17500, 6150],
        "analysis": [{"eval": -55}, {"eval": -60}, blunder],
    }
    game = one(json.dumps(record))
    first, second, third, last = line_from(game.root)
    names = ("Date", "UTCTime", "GameId", "TimeControl", "Result")
    assert [game.tags[name] for name in names] == ["2023.11.14", "22:13:20", "abcd1234", "180+2", "0-1"]
    assert (first.comments, last.comments) == (("[%eval -0.55] [%clk 0:03:00]",), ("[%clk 0:01:01]",))
    assert (third.nags, second.children[1].move.uci(), game.problems) == ((4,), "e2e4", [])


@pytest.mark.parametrize(("status", "result"), [("timeout", "1/2-1/2"), ("started", "*"), ("aborted", "*")])
def test_a_lichess_game_without_a_winner(status, result):
    assert one(json.dumps({"status": status, "moves": "e4 e5"})).tags["Result"] == result


def test_a_lichess_puzzle_has_its_solution():
    record = {"game": {"id": "g", "pgn": "f3 e5 g4"}, "puzzle": {"id": "p", "rating": 600, "solution": ["d8h4"]}}
    game = one(json.dumps(record))
    assert (san(game), game.tags["Orientation"], game.problems) == ("g4 Qh4#", "black", [])


def dated(*dates):
    rows = [("White", "Date", "Moves"), ("-", "", "-"), *(("North", date, "1. e4") for date in dates)]
    return viewer.read_text(f"```csv\n{as_csv(rows)}```\n")


@pytest.mark.parametrize("date", ["2024-03-09", "9.3.2024", "9 Mar 2024", "March 9th, 2024", "9. März 2024", "45360"])
def test_a_date_in_any_spelling_becomes_that_of_pgn(date):
    (game,) = dated(date)
    assert (game.tags["Date"], game.root.comments, game.problems) == ("2024.03.09", (), [])


@pytest.mark.parametrize(("other", "meant"), [("21/3/2024", "2024.03.09"), ("3/21/2024", "2024.09.03")])
def test_another_date_shows_whether_the_day_comes_first(other, meant):
    assert [game.tags["Date"] for game in dated("9/3/2024", other)] == [meant, "2024.03.21"]


def test_a_date_with_two_meanings_is_kept_as_typed_and_reported():
    first, last = dated("9/3/2024", "10/3/2024")
    (problem,) = last.problems
    assert (first.tags["Date"], problem.line) == ("9/3/2024", 4)


@pytest.mark.parametrize(
    ("table", "comments"),
    [
        ("White,Moves,Result\nAl,1. e4 {a; b} e5 ; good,1-0\n", [("a; b",), ("good",)]),
        ("No,White,Black,Result\n1,e4 ; bold,e5 ; good,1-0\n", [("bold",), ("good",)]),
        ("Game,Move,Comment,Result\n1,e4 ; bold,and old,1-0\n1,e5 ; good,,1-0\n", [("bold", "and old"), ("good",)]),
    ],
)
def test_a_semicolon_comment_ends_with_its_cell(table, comments):
    game = one(table)
    first = game.root.children[0]
    assert [first.comments, first.children[0].comments] == comments
    assert viewer.write_game(game).rstrip().endswith("} 1-0")
