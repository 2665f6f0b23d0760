import chess
import pytest

import viewer
from tests.games import clean, one, san
from tests.reading import pages
from viewer.game.changes import Change
from viewer.game.record import line_from, walk
from viewer.library.rereading import set_start
from viewer.reading.faults import StartDoubt


def notes(game):
    return [" ".join(node.comments) for node in line_from(game.root)]


@pytest.mark.parametrize("layout", pages.LAYOUTS)
def test_the_main_line_and_its_note(layout):
    game = one(pages.LAYOUTS[layout])
    assert (san(game), game.problems, game.tags["Result"]) == (pages.MOVES, [], "1-0")
    assert notes(game)[5].startswith(pages.NOTE)
    assert clean(viewer.write_game(game)) == [pages.MOVES]


def test_a_whole_book():
    names = [name for name in pages.LAYOUTS if name != "GERMAN"]
    book = "PREFACE\n\nThe move 1. P-K4 is the oldest.\n\n" + "".join(
        f"\n\nGAME {n}\n\n{pages.LAYOUTS[name]}" for n, name in enumerate(names, 1)
    )
    assert clean(book) == [pages.MOVES] * len(names)


def test_legal_quoted_lines_become_variations_and_the_rest_stays_text():
    game = one(pages.COLUMNS.replace("the Queen cannot come out", "3...Q - Q 5 is not possible"))
    assert [problem.text for problem in game.problems] == ["3...Q - Q 5"]
    text = " ".join(viewer.write_game(game).split())
    assert "{The pin is only apparent.} ({Better is} 3... Be7 4. d4 exd4 {with a sound game, while 3...Q - Q 5" in text
    assert "(4... Nf6 {was needed.})" in text
    assert "Qd4" not in text
    assert notes(game)[6] == "P - K R 3 would put the question at once."
    assert notes(game)[7].endswith("Or any other developing move.")
    assert notes(game)[-1].startswith("A lesson")


def test_a_footnotes_line_is_a_variation():
    text = " ".join(viewer.write_game(one(pages.REPEATED_NUMBERS)).split())
    assert "({He should have been content with} 5... dxe5 6. Qxg4 {and White has but a Pawn more.})" in text


@pytest.mark.parametrize(
    ("page", "tags"),
    [
        (pages.COLUMNS, {"White": "Legal", "Black": "Saint Brie", "Date": "1750.??.??", "Event": "Paris"}),
        (pages.REPEATED_NUMBERS, {"White": "Legal", "Black": "Brie", "Site": "Paris", "Date": None}),
        (pages.SIDE_BY_SIDE, {"White": "Legal", "Black": "Saint Brie", "Date": "1750.??.??"}),
        (pages.RUNNING, {"White": None, "Black": None, "Date": None, "Event": None}),
    ],
)
def test_headings(page, tags):
    assert {name: one(page).tags.get(name) for name in tags} == tags


@pytest.mark.parametrize(
    ("ending", "result"),
    [
        ("Resigns.", "1-0"),
        ("and wins.", "1-0"),
        ("\nAnd White resigns.", "0-1"),
        ("\nDrawn game.", "1/2-1/2"),
        ("", "*"),
    ],
)
def test_results(ending, result):
    page = pages.COLUMNS.partition("B x Q")[0] + ending
    assert one(page).tags["Result"] == result


def test_a_text_diagram_gives_the_position():
    plain = (
        "r . . . . . k .\n. . . . . p p p\n"
        + ". . . . . . . .\n" * 3
        + ". . N . . . . .\n. . . . . P P P\n. . . . . . K .\n\n24... Ra1+ 25. Nd1 Rxd1#"
    )
    for page in (pages.TEXT_DIAGRAM, plain):
        game = one(page)
        assert (game.tags["FEN"], san(game), game.problems) == (pages.DIAGRAM_FEN, "Ra1+ Nd1 Rxd1#", [])


def test_a_missing_picture_is_listed_as_such_and_read_once_it_has_a_fen():
    game = one(pages.MISSING_PICTURE)
    assert game.moves() == []
    assert game.problems[0].kind in (StartDoubt.NO_POSITION, StartDoubt.NO_POSITION_AT_MOVE)
    game = one(viewer.write_game(game))
    set_start(Change(game), pages.DIAGRAM_FEN)
    assert (san(game), game.problems, notes(game)[0]) == ("Ra1+ Nd1 Rxd1#", [], "Only the knight can come between.")


@pytest.mark.parametrize(
    ("heading", "square"),
    [
        ("White gives the odds of Queen's Knight.", chess.B1),
        ("(Remove White's King's Rook.)", chess.H1),
        ("At the odds of Pawn and move.", chess.F7),
        ("Played at rook odds", chess.A1),
        ("Black receives the odds of the Queen", chess.D1),
    ],
)
def test_odds(heading, square):
    game = one(f"{heading}\n\n1. P-K4 P-K3\n2. P-Q4 P-Q4\n")
    assert (game.board().occupied, len(game.moves())) == (chess.Board().occupied ^ 1 << square, 4)


def test_a_misprint_in_a_book_is_repaired_where_it_stands():
    game = one(pages.COLUMNS.replace("Kt - K B 3             P", "Kt - K B 8             P"))
    assert (san(game), game.problems[0].line, game.problems[0].column) == (pages.MOVES, 8, 12)
    assert [node.comments[0] for node in walk(game.root) if node.is_repaired] == ["Printed as Kt - K B 8"]


def test_prose_alone_yields_no_game():
    assert (
        viewer.read_text(
            "In 1851, 16 players met.\n\n1. P-K4 is the oldest move, and 1... P-K4 the oldest "
            "reply.\n\nSee p. 3 b4 you go."
        )
        == []
    )
