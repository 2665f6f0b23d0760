"""PGN and EPD as other programs write them; nothing in it is dropped or moved."""

import io

import pytest

import viewer
from tests.games import clean, one, pgn, san
from tests.library import helpers
from viewer.game.changes import Change
from viewer.game.edits import delete_variation, promote_variation, set_comment
from viewer.game.patches import apply_patch, whole_patch
from viewer.game.record import Game
from viewer.reading.pgn import boundaries
from viewer.writing.rows import NoteRow, score_rows
from viewer.writing.style import Speller, Style

BETWEEN = "1. d4 {First.} (1. c4) {Second.} (1. Nf3 d5 (1... c5) {Inner.} 2. g3) {Third.} 1... d5"


def movetext(game, format="pgn"):
    return " ".join(viewer.write_game(game, format=format).split("\n\n", 1)[1].split()).removesuffix(" *")


@pytest.mark.parametrize("format", ["pgn", "text"])
@pytest.mark.parametrize("knight", ["N", "S"])  # the fast path, and the search
def test_comments_stay_between_and_after_variations(knight, format):
    game = one(pgn(BETWEEN.replace("N", knight) + " *"))
    assert movetext(game, format) == movetext(game.copy(), format) == BETWEEN
    assert game.root.children[0].comments == ("First.", "Second.", "Third.")


def test_the_table_shows_them_there_too():
    game = one(pgn(BETWEEN))
    rows = (row for row in score_rows(game.root, Speller(game, Style())) if isinstance(row, NoteRow))
    assert [row.parts[0].text or "move" for row in rows if not row.depth or row.first] == [
        *("First.", "move", "Second.", "move", "move", "Third.")
    ]


def test_they_outlast_edits_and_the_journal():
    game = one(pgn(BETWEEN))
    twin = Game()
    apply_patch(twin, whole_patch(game))
    assert movetext(twin) == BETWEEN
    main, english, reti = game.root.children
    set_comment("New. Second. Third.")(Change(game), main)
    assert movetext(game) == BETWEEN.replace("First", "New")
    delete_variation(Change(game), reti)
    assert movetext(game) == "1. d4 {New.} (1. c4) {Second.} {Third.} 1... d5"
    promote_variation(Change(game), english)
    assert movetext(game) == "1. c4 (1. d4 {New.} {Second.} {Third.} 1... d5)"


def test_a_nag_before_the_first_move_is_kept():
    game = one(pgn("$18 1. d4 *"))
    assert (movetext(game), game.to_python_chess().nags) == ("$18 1. d4", {18})
    assert all("+−" in viewer.write_game(game, format=format) for format in ("text", "csv", "html"))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("between", "is_the_seconds"),
    [("\n% Round two\n", True), ("\n; Round two\n\n", True), ("% Round two\n", True), ("; Round two\n\n", False)],
)
def test_a_remark_above_the_tags_is_that_games(tmp_path, line_end, between, is_the_seconds):
    path = tmp_path / "a.pgn"
    second = (between + pgn("1. d4 *")).replace("\n", line_end).encode()
    path.write_bytes(pgn("1. e4 *").replace("\n", line_end).encode() + second)
    assert ["Round two" in viewer.write_game(game) for game in viewer.read_path(path)] == [
        not is_the_seconds,
        is_the_seconds,
    ]
    collection = helpers.opened(path)
    helpers.comment(collection, 0, "Edited")
    helpers.save(collection, path)
    assert path.read_bytes().endswith(second) == is_the_seconds


def test_remarks_are_found_alike_in_a_large_file():
    game = "% Next\n" + pgn("1. e4 {" + "word " * 200 + "} *") + "\n"
    blocks = boundaries.find_games(io.BytesIO(game.encode() * 3000).read)
    assert {block.data[start : start + 1] for block in blocks for start in block.starts[:-1]} == {b"%"}


@pytest.mark.parametrize(("sign", "nag"), [("--+", 19), ("+--", 18), ("D", 201), ("inf", 13), ("forced", 7)])
def test_signs_of_scid_and_others(sign, nag):
    game = one(pgn(f"1.d4 {sign} d5 2.c4 e6 {sign} *"))
    assert (san(game), game.root.children[0].nags, game.problems) == ("d4 d5 c4 e6", (nag,), [])


def test_a_queen_that_lost_its_square_is_no_diagram():
    assert one(pgn("1. d4 d5 2. D c4 *")).problems


@pytest.mark.parametrize(
    ("stated", "moves", "result"),
    [("--+", "--+", "0-1"), ("BlackIsMated", "1. e4", "1-0"), ("WhiteResigns", "1. e4 e5", "0-1")],
)
def test_results_in_other_spellings(stated, moves, result):
    game = one(pgn(moves, Result=stated))
    assert (game.tags["Result"], game.problems) == (result, [])


@pytest.mark.parametrize(
    ("tags", "moves", "mended"),
    [
        ({"FEN": "4k3/8/8/8/1pP5/8/8/4K3 b - - 0 1"}, "bxc3 Kd1", ("FEN", " c3 ")),
        ({"FEN": "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 0 2"}, "d4 d5", ("CurrentPosition", "3P4")),
        ({}, "d4 e5 dxe5 d6 P@e6", ("Variant", "Crazyhouse")),
        ({"Variant": "Pawn race", "FEN": "8/p7/8/8/8/8/7P/8 w - - 0 1"}, "h4 a5", ("Variant", "Pawn race")),
    ],
)
def test_tags_that_contradict_the_moves_are_mended_and_reported(tags, moves, mended):
    game = one(pgn(moves + " *", **tags))
    assert (san(game), len(game.problems)) == (moves, 1)
    assert mended[1] in game.tags[mended[0]]
    assert san(one(viewer.write_game(game))) == moves


def test_a_fen_that_the_game_never_reaches_is_not_set_aside():
    game = one(pgn("1. d4 d5 *", FEN="4k3/8/8/8/8/8/8/4K3 w - - 0 1"))
    assert (game.moves(), "FEN" in game.tags) == ([], True)


@pytest.mark.parametrize(
    ("tags", "moves", "is_960"),
    [
        ({"FEN": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w HAha - 0 1"}, "e4", False),
        ({"FEN": "4k3/8/8/8/8/8/8/1R2K3 w B - 0 1"}, "O-O-O", True),
        ({"FEN": "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1,"}, "O-O-O", False),
        ({"Variant": "Orthodox Chess"}, "e4", False),
        ({"Variant": "Atomic 960", "FEN": "4k3/8/8/8/8/8/8/1R2K3 w B - 0 1"}, "O-O-O", True),
    ],
)
def test_starts_that_need_no_mending(tags, moves, is_960):
    game = one(pgn(moves + " *", **tags))
    assert (san(game), game.board().chess960, game.problems) == (moves, is_960, [])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text.replace("\n", "\\n"),
        lambda text: '"' + text.replace('"', '\\"').replace("\n", "\\r\\n") + '"',
        lambda text: text.replace("\n", "<br>"),
        lambda text: text.replace("Club match", "Club\n  match"),
    ],
)
def test_pgn_that_passed_through_a_string_a_page_or_a_mail(spoil):
    game = one(spoil(pgn("1. d4 d5\n2. c4 e6 *")))
    assert (san(game), game.tags["Event"], game.tags["Black"]) == ("d4 d5 c4 e6", "Club match", "South")
    assert not game.problems


def test_a_check_sign_before_the_promotion():
    assert clean(pgn("1... h1+=R *", FEN="4k3/8/8/8/8/8/7p/4K3 b - - 0 1")) == ["h1=R+"]


def test_the_move_list_of_a_server():
    game = one("Move  East      West\n----  ----      ----\n  1.  d4  (0:00.000)  f5  (1:02:03)\n  2.  g3  (0:04)\n")
    assert (san(game), game.tags["White"], game.problems) == ("d4 f5 g3", "East", [])


def test_the_operations_of_epd():
    game = one('7k/8/6K1/8/8/8/8/RR6 w - - bm Ra8# Rb8#; am Rh1+; id "Two; ways"; c0 "Either rook."; acd 9;')
    assert viewer.write_game(game).endswith("{Either rook. acd 9;} 1. Ra8# (1. Rb8#) (1. Rh1+ $2) 1-0\n")
    assert game.tags["Event"] == "Two; ways"


def test_a_number_in_brackets_in_the_heading_reads_back():
    games = [one(pgn("1. d4 d5 *", Event="Final (12)", Date="1990")), one(pgn("1. c4 *"))]
    read_back = viewer.read_text("\n".join(viewer.write_game(game, format="text") for game in games))
    assert [(game.tags["Event"], san(game)) for game in read_back] == [("Final (12)", "d4 d5"), ("Club match", "c4")]
