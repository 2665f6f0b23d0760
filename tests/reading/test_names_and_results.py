"""The tags, titles and results that a book prints around its games, and the lines of moves that are no games."""

import chess
import pytest

from viewer.reading.moves.headings import read_heading
from viewer.reading.options import Options
from viewer.reading.source import Source

ROWS = "1. e4    e5\n2. Nf3    Nc6\n3. Bb5    a6\n4. Ba4    Nf6\n"
OTHER_ROWS = "1. d4    d5\n2. c4    e6\n3. Nc3    Nf6\n4. Bg5    Be7\n"
NOTE = "The pin is the whole idea of this opening, and both sides have known that for a very long time."


def read(text):
    source = Source.of_text("book", text, Options())
    book = source.open_book()
    return book, list(source.games())


def tags_of(pairs):
    return dict(pair.split("=") for pair in pairs.split("|"))


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        (
            "(7) North,A (2410) - South,B (2385) [C78]\nSpring Open (4.2), 20.01.1999\n[West,C]",
            "WhiteElo=2410|BlackElo=2385|ECO=C78|Event=Spring Open|Round=4.2|Date=1999.01.20|Annotator=West, C",
        ),
        (
            "12.    C78\n□ North(2010)\n■ South(0)\nClub ch.    2014.07.18",
            "WhiteElo=2010|ECO=C78|Event=Club ch|Date=2014.07.18",
        ),
        ("□ North    March 9, 1924\n■ South ★    City Cup", "Result=0-1|Event=City Cup|Date=1924.03.09"),
        (
            "North – South\nWorld Championship (game 6), Buenos Aires 1927\nNotes by C. West",
            "Event=World Championship|Site=Buenos Aires|Round=6|Date=1927.??.??|Annotator=C. West",
        ),
        ("(Hastings, 1895)\nWhite: North. Black: South.", "Event=Hastings|Site=Hastings|Date=1895.??.??"),
        ("White: North (1850) Black: South (1910)\nRound 3", "WhiteElo=1850|BlackElo=1910|Round=3"),
        ("North - South (1858)", "Date=1858.??.??"),
        ("North - South\nTeam League 2003/04", "Event=Team League|Date=2003.??.??"),
        ("North - South\nTeam League, 3/9/1924", "Event=Team League|Date=1924.??.??"),
        ("North - South\nThis line was new in 1972.", "Date=1972.??.??"),
        ("White:      Black:\nNorth  South\nDate: 9 March 1924", "Date=1924.03.09"),
    ],
)
def test_a_heading_gives_the_tags_that_it_prints_and_no_others(heading, expected):
    tags, _ = read_heading(heading)
    assert (tags.pop("White")[:5], tags.pop("Black")[:5]) == ("North", "South")
    assert tags == tags_of(expected)


def test_an_opening_with_its_code_is_no_pairing():
    assert read_heading("C78 - Spanish: Morphy Defence")[0] == {"ECO": "C78"}


def test_every_label_above_a_later_game_is_read():
    labels = "Event: Cup\nSite: Bath\nWhite: North\nBlack: South\nRound: 2\nECO: D53\nDate: 1990\n"
    _, games = read(f"{ROWS}\n{NOTE} {NOTE}\n\n{labels}\n{OTHER_ROWS}\n{NOTE}")
    assert (games[1].tags["Event"], games[1].tags["White"]) == ("Cup", "North")


def test_a_lesson_has_its_own_title_as_the_event():
    _, games = read(f"Example 3.—{NOTE}\n\n{ROWS}\nExample 4.—{NOTE}\n\n{OTHER_ROWS}\n{NOTE}")
    assert [game.tags["Event"] for game in games] == ["Example 3", "Example 4"]


@pytest.mark.parametrize(
    ("closing", "result"),
    [
        (f"{NOTE}\n\nDrawn.", "1/2-1/2"),
        (f"{NOTE} Drawn.", "1/2-1/2"),
        (f"{NOTE}\n\nResigns.", "0-1"),
        (f"{NOTE} {NOTE} 1-0", "1-0"),
        ("White lost on time.", "0-1"),
        ("Here Black overstepped the time limit.", "1-0"),
        (f"{NOTE} Black won on time.", "0-1"),
        (f"{NOTE} With best play the ending is drawn.", "*"),
        (f"{NOTE} So went a game at Bath in 1990, 1-0", "*"),
    ],
)
def test_a_result_after_the_last_move(closing, result):
    _, games = read(f"GAME 1\n\n{ROWS}\n{closing}\n\nGAME 2\n\n{OTHER_ROWS}\n{NOTE}")
    assert [game.tags["Result"] for game in games] == [result, "*"]


@pytest.mark.parametrize(
    "after",
    [
        "C60 - Spanish\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5",
        "INDEX OF OPENINGS\n\n1. d4 d5 2. c4 c6 3. Nf3    45\n1. c4 e5 2. Nc3 Nf6 3. g3    61, 70",
        "1. d4 d5 2. c4 c6 3. Nf3 Slav . . . . . . . . 45",
        "NEW BOOKS\n\nAll that you need to know about 1. d4 d5 2. c4 c6 3. Nf3, in 200 pages. Paperback, $19.95.",
    ],
)
def test_moves_that_are_no_game_are_placed_and_not_listed(after):
    book, games = read(f"GAME 1\n\nNorth - South\n\n{ROWS}\n{NOTE}\n\n1-0\n\n{after}\n")
    assert len(games) == 1
    assert book.placed == len(book.mentions) >= 13


def test_a_shorter_game_with_the_same_opening_is_a_game():
    _, games = read(f"North - South\n\n{ROWS}\n{NOTE}\n\n1-0\n\nEast - West\n\n1. e4    e5\n2. Nf3    Nc6\n\n{NOTE}")
    assert [game.tags["White"] for game in games] == ["North", "East"]


def test_captions_that_repeat_the_game_are_no_second_game():
    board = chess.Board()
    captions = ""
    for number, pair in enumerate(("e4 e5", "Nf3 Nc6", "Bb5 a6", "Ba4 Nf6"), 1):
        for move in pair.split():
            board.push_san(move)
        captions += f"{board}\n\n{number}. {pair}\n\n"
    book, games = read(f"North - South\n\n{ROWS}\n{NOTE}\n\n1-0\n\n{captions}")
    assert (len(games), book.placed) == (1, 16)
