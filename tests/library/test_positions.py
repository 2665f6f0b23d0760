"""The position index and the compiled scanner, against python-chess and against our own reader."""

import io
import random
import re
from collections import Counter

import chess
import chess.pgn
import numpy as np
import pytest

import viewer
from tests.games import ANNOTATED, OPERA, one, pgn, random_game
from viewer.analysis.openings import opening_after
from viewer.base.work import finish
from viewer.cli import conversion
from viewer.cli.main import main
from viewer.game import edits
from viewer.game.fingerprint import fingerprint, move_of
from viewer.game.record import end_of_line, game_result
from viewer.library.collection import Collection, Place
from viewer.library.index.stored_games import games_of_text
from viewer.library.order import Order
from viewer.library.raw_games import RawGame
from viewer.library.search.filters import Filter
from viewer.library.search.positions import index
from viewer.library.search.positions.segment import IndexSegment
from viewer.library.search.positions.tree import branches
from viewer.library.search.tag_index import TagIndex
from viewer.notation.core.results import PGN_RESULTS
from viewer.reading.compiled import scanner
from viewer.reading.options import Options

OPENINGS = [
    "e4 e6 d4 d5",
    "d4 e6 e4 d5",  # the same position
    "e4 e6 e5 d5",  # can be taken in passing
    "e4 d6 e5 e6 Nf3 d5 Ng1",
    "e3 e6 e4 d6 e5 d5",  # the same men, but it cannot
    "e4 e5 Ke2 Ke7 Ke1 Ke8",  # no castling
    "Nf3 Nf6 Ng1 Ng8 e4 e5",
    "a4 h5 a5 h4 a6 h3 axb7 hxg2",
    "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6",
]


def seeded_game(seed):
    pick = random.Random(seed)
    if seed % 11 == 0:
        game = random_game(seed, 12).to_python_chess()
    else:
        board = chess.Board()
        for move in pick.choice(OPENINGS).split():
            board.push_san(move)
        while len(board.move_stack) < (10, 10, 160)[seed % 3] and (moves := list(board.legal_moves)):
            weights = [1 + 40 * (board.is_castling(m) or board.is_en_passant(m) or bool(m.promotion)) for m in moves]
            board.push(pick.choices(moves, weights)[0])
        game = chess.pgn.Game.from_board(board)
    if game.headers["Result"] == "*":
        game.headers["Result"] = pick.choice(PGN_RESULTS)
    game.headers.update(White=pick.choice(("North", "South")), Black="West", Date=f"{pick.randrange(1900, 2000)}.??.??")
    game.headers.update(
        {f"{side}Elo": str(pick.randrange(1000, 2900)) for side in ("White", "Black") if pick.random() < 0.7}
    )
    return game


@pytest.fixture(scope="module")
def games():
    return [seeded_game(seed) for seed in range(70)]


@pytest.fixture(scope="module")
def text(games):
    texts = [str(game) for game in games]
    texts[5] = viewer.write_game(one(texts[5]), "descriptive")
    return "\n\n".join(texts) + "\n"


@pytest.fixture(params=["compiled", "read"])
def way(request, monkeypatch):
    if request.param == "compiled":
        monkeypatch.setattr(index, "_MANY_GAMES", 1)
        monkeypatch.setattr(index, "_PART_GAMES", 16)


class Searched:
    def __init__(self, text):
        stored = games_of_text("", text, Options())
        finish(stored.fill())
        self.collection, self.catalogue = Collection(stored), TagIndex(stored)
        self.collection.catch_up()

    def ids(self, **wanted):
        return list(finish(self.catalogue.select(self.collection.contents, Filter(**wanted))))

    def after(self, moves):
        board = chess.Board()
        for move in moves.split():
            board.push_san(move)
        return self.ids(position=fingerprint(board))

    def tree(self, board):
        finish(self.catalogue.positions.build(self.collection.contents))
        return branches(self.catalogue.positions.find(self.collection.contents, fingerprint(board)), board)


def test_counts_and_trees_equal_python_chess(games, text, way):
    seen, boards = {}, {}
    for id, game in enumerate(games):
        board = game.board()
        for move in [*game.mainline_moves(), None]:
            key = (board.epd(), board.chess960 and bool(board.castling_rights))
            seen.setdefault(key, set()).add((id, move))
            boards.setdefault(key, board.copy(stack=False))
            board.push(move or chess.Move.null())
    searched = Searched(text)
    for key in [key for number, key in enumerate(seen) if len(seen[key]) > 1 or number % 23 == 0]:
        board = boards[key]
        assert searched.ids(position=fingerprint(board)) == sorted({id for id, _ in seen[key]})
        expected = {}
        for move in {move for _, move in seen[key] if move}:
            tags = [games[id].headers for id, played in seen[key] if played == move]
            results = Counter(each["Result"] for each in tags)
            ratings = [int(each[name]) for each in tags if (name := "WhiteElo" if board.turn else "BlackElo") in each]
            mean, year = round(sum(ratings) / max(1, len(ratings))), max(int(each["Date"][:4]) for each in tags)
            expected[move] = (len(tags), results["1-0"], results["1/2-1/2"], results["0-1"], mean, year)
        assert {branch.move: branch[1:] for branch in searched.tree(board)} == expected


def scanned(text):
    data = text.encode()
    facts, moves = scanner.scan(data, np.array([0, len(data)]))
    return facts[0], [move_of(code) for code in moves.tolist()]


def test_whatever_the_scanner_accepts_the_reader_reads_alike(games):
    pick, verdicts = random.Random(1), Counter()
    texts = [ANNOTATED, pgn(OPERA + " 1-0"), *(str(game) for game in games[1:40] if "FEN" not in game.headers)]
    for round in range(900):
        text = texts[round % len(texts)]
        for _ in range(round // len(texts) > 0):
            at = pick.randrange(len(text))
            text = (
                text[:at]
                + pick.choice(["", *'abe18NBQKx+#=.(){}$! "[]O-', "=Q", "\r\n"])
                + text[at + pick.randrange(2) :]
            )
        facts, moves = scanned(text)
        verdicts[facts[scanner.VERDICT]] += 1
        if facts[scanner.VERDICT] != scanner.UNUSUAL:
            reader = games_of_text("", ANNOTATED, Options()).source.reader
            game = reader.game(text.encode())
            assert (game.moves(), game_result(game).pgn) == (moves, PGN_RESULTS[facts[scanner.RESULT]]), text
    assert min(verdicts[each] for each in range(3)) > 2


def test_the_scanner_vouches_for_all_that_python_chess_writes(games):
    assert {scanned(str(game))[0][scanner.VERDICT] for game in games if "FEN" not in game.headers} == {
        scanner.CANONICAL
    }


@pytest.mark.parametrize("moves", ["e4 e5 Ngf3", "e4 d5 Bb5", "e4+", "f3 e5 g4 Qh4+", "e4 d5 Nf3 dxe4 Bc4 Bg4 Bf7+"])
def test_a_loose_spelling_is_legal_but_not_vouched_for(moves):
    assert scanned(pgn(moves + " *"))[0][scanner.VERDICT] == scanner.LEGAL


@pytest.mark.parametrize(
    "text",
    [
        pgn("a4 b5 e4 b4 c3 bxc3 Bd3 cxb2 Na3 f6 Bb1 Kf7 Ba2+ bxa1=Q *"),
        pgn("e4 e5 \0* "),
        pgn("e4 *", Event="a\u2028b"),
        pgn("e4 *", Event="a\x85b"),
        pgn("e4 *", Event="a\\\nb"),
    ],
)
def test_what_the_reader_would_doubt_is_left_to_it(text):
    assert scanned(text)[0][scanner.VERDICT] == scanner.UNUSUAL


def test_convert_writes_the_same_with_the_scanner(games, text, tmp_path, monkeypatch):
    bare = "".join(f"{game}\n\n" for game in games if "FEN" not in game.headers) + pgn("1.e4 1...e5") + pgn("0-1")
    source = tmp_path / "games.pgn"
    source.write_text(f"{bare * 2}{text}\n{ANNOTATED}\n{pgn('e4 e5 Ngf3 Ke3 *')}")
    statuses = [main(["convert", str(source), "-o", str(tmp_path / "read.pgn")])]
    monkeypatch.setattr(conversion, "_MANY_GAMES", 100)
    statuses.append(main(["convert", str(source), "-o", str(tmp_path / "scanned.pgn")]))
    assert statuses == [1, 1] and (tmp_path / "read.pgn").read_bytes() == (tmp_path / "scanned.pgn").read_bytes()


def test_edits_undo_and_added_games_are_seen(way):
    searched = Searched(pgn("e4 e5 *") + pgn("d4 d5 *") + pgn("e4 c5 *"))
    collection = searched.collection
    assert searched.after("e4") == [0, 2]
    game = collection.game(0)
    collection.edit("", Place(0, game, end_of_line(game.root)), edits.add_move(chess.Move.from_uci("g1f3")))
    collection.add("", [RawGame.of(one("Nf3 e5 e4"))])
    collection.delete("", Order.of([2]))
    assert (searched.after("e4 e5 Nf3"), searched.after("e4")) == ([0, 3], [0])
    for _ in range(3):
        collection.undo()
    assert (searched.after("e4 e5 Nf3"), searched.after("e4")) == ([], [0, 2])


def test_variations_count_in_a_repertoire_and_a_book_only(way):
    moves = "1. e4 (1. d4 d5) 1... e5"
    searched = Searched(pgn(f"{moves} 1-0", Result="1-0") + pgn(f"{moves} *"))
    assert searched.after("d4 d5") == [1]
    assert [(each.move.uci(), each.games) for each in searched.tree(chess.Board())] == [("e2e4", 2), ("d2d4", 0)]
    book = (
        "It went as follows here.\n\n1. e4 e5 2. Nf3 Nc6\n\nOr else 2... d6 3. d4, with a good game.\n\n3. Bb5 a6 1-0"
    )
    assert Searched(book).after("e4 e5 Nf3 d6") == [0]


def test_the_cache_is_used_grows_and_is_rebuilt_if_damaged(text, monkeypatch, private_folders):
    monkeypatch.setattr(index, "_MANY_GAMES", 1)
    monkeypatch.setattr(index, "_PART_GAMES", 16)
    scans, scan = [], IndexSegment.scanned
    monkeypatch.setattr(IndexSegment, "scanned", lambda *given: scans.append(1) or scan(*given))
    found = Searched(text).after("e4 e6")
    assert (Searched(text).after("e4 e6"), len(scans)) == (found, 5)
    assert (Searched(text + pgn("e4 e6 *")).after("e4 e6"), len(scans)) == ([*found, 70], 6)
    for number, file in enumerate(private_folders.rglob("*.positions")):
        data = file.read_bytes()
        file.write_bytes(data[:100] if number % 2 else data[:900] + bytes(50) + data[950:])
    assert (Searched(text).after("e4 e6"), len(scans)) == (found, 11)


def test_openings_by_the_moves_are_those_that_the_window_names(games, text, way):
    searched = Searched(text)
    openings = [opening_after(game.board(), game.mainline_moves()) for game in games]
    assert (
        searched.ids(eco="C00-C19")
        == [id for id, each in enumerate(openings) if each and "C00" <= each.eco < "C20"]
        != []
    )
    assert (
        searched.ids(opening="najdorf")
        == [id for id, each in enumerate(openings) if each and "Najdorf" in each.name]
        != []
    )
    assert Searched(pgn("e4 e5 Nf3 Nc6 Bb5 *") + pgn("d4 d5 c4 *")).ids(opening="queens gambit") == [1]
    assert Searched(pgn("e4 e6 *", ECO="A00") + pgn("e4 e6 *")).ids(eco="c") == [1]


@pytest.mark.parametrize(
    "wanted",
    [
        {"player": "north", "colour": "black"},
        {"player": "west", "colour": "black", "rating": "2000"},
        {"rating": "1500-2500"},
    ],
)
def test_the_columns_and_the_tags_agree(games, text, wanted):
    assert Searched(text).ids(**wanted) == [id for id, game in enumerate(games) if Filter(**wanted).fits(game.headers)]


def test_words_are_found_in_comments_alone():
    texts = ["e4 {A CAFÉ\ntrap} *", "e4 {cafe} e5 ({Trap} d5) *", "e4 ; cafe trap\n*", "e4 {[%trap cafe]} *"]
    searched = Searched("".join(map(pgn, texts)) + pgn("e4 {no} *", Event="Cafe trap"))
    assert searched.ids(text="trap café") == [0, 1, 2]


def test_the_commands(capsys, monkeypatch):
    text = pgn("e4 c5 1-0", Result="1-0") + pgn("e4 e5 {sharp} 0-1", Result="0-1", White="East") + pgn("d4 *")

    def run(*arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return main(list(arguments)), *capsys.readouterr()

    assert run("tree") == (0, "e4\t2\t1\t0\t1\nd4\t1\t0\t0\t0\n", "")
    assert (
        run("tree", "--position", "1. e4", "--player", "east", "--color", "white", "--to", "descriptive")[1]
        == "P-K4\t1\t0\t0\t1\n"
    )
    after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"
    assert re.findall(r"(?m)^\d", run("list", "--position", after_e4)[1]) == ["1", "2"]
    assert run("convert", "--position", after_e4, "--text", "sharp", "--format", "moves")[1] == "e4 e5\n"
    assert run("convert", "--eco", "B20-B99", "--format", "moves")[1] == "e4 c5\n"
    for wrong in (("--position", "8/8/x"), ("--position", "e5"), ("--eco", "Z9"), ("--colour", "white")):
        status, out, error = run("list", *wrong)
        assert (status, out) == (2, "") and wrong[0] in error
