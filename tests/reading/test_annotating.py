"""A book's words and marks come out on the moves that they are about."""

from collections import Counter
from functools import cache

import chess
import pytest

import viewer
from tests.games import one, san
from tests.reading.test_prose import read
from tests.reading.typesetter import Typesetter, paths_of
from viewer.game.cursor import Cursor
from viewer.game.record import line_from, walk
from viewer.notation.core.marks import DIAGRAM
from viewer.reading.options import Correction
from viewer.reading.prose.comments import quotes_in

SEEDS = range(12)
ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2 Bxd2+ Nbxd2 d5"


@cache
def set_and_read(seed):
    setter = Typesetter(seed, has_marks=True)
    found = viewer.read_text(setter.book())
    return setter.games, found


def letters(games):
    comments = (text for game in games for node in walk(game.root) for text in (*node.comments_before, *node.comments))
    return Counter(filter(str.isalpha, "".join(comments)))


def annotations(game):
    return {
        " ".join(move.uci() for move in path): (
            " ".join(node.comments_before).split(),
            " ".join(node.comments).split(),
            node.nags,
        )
        for node, path in paths_of(game).items()
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_every_letter_of_the_prose_is_kept_once(seed):
    printed, found = set_and_read(seed)
    assert letters(found) == letters(printed)


@pytest.mark.parametrize("seed", SEEDS)
def test_comments_and_marks_come_back_on_their_own_moves(seed):
    printed, found = set_and_read(seed)
    assert list(map(annotations, found)) == list(map(annotations, printed))


def page(note):
    """An Italian game, with a note after Black's fifth move."""
    return (
        "GAME 1\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d4 exd4\n\n"
        f"{note}\n\n6. cxd4 Bb4+ 7. Bd2 Bxd2+ 8. Nbxd2 d5\n\nThe game is level.\n"
    )


def movetext(game):
    return " ".join(viewer.write_game(game).split())


def test_a_note_may_name_its_move_in_words():
    game = one(page("The centre is given up.") + "\nOn move 5 Black could have played Bb6, 6. dxe5 Nxe4.\n")
    assert (san(game), game.problems) == (ITALIAN, [])
    fork = list(line_from(game.root))[8]
    assert [node.move.uci() for node in walk(fork.children[1])] == ["c5b6", "d4e5", "f6e4"]


def test_a_line_that_is_called_worse_is_not_the_game():
    game = one(
        "GAME 1\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d4 exd4. Worse is 6. Nxd4 Nxe4 7. O-O O-O 8. Re1 d5"
        " with a pawn more. The game went 6. cxd4 Bb4+ 7. Bd2 and was soon given up.\n"
    )
    assert san(game) == "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4 Bb4+ Bd2"
    assert "({Worse is} 6. Nxd4 Nxe4" in movetext(game)


@pytest.mark.parametrize("number", [4, 6])
def test_a_variation_whose_numbers_are_off_by_one_is_placed_and_reported(number):
    game = one(page(f"Weaker is {number}... Bb6 {number + 1}. dxe5 Nxe4 {number + 2}. Qd5 with a double attack."))
    assert san(game) == ITALIAN
    assert "5... Bb6 6. dxe5 Nxe4 7. Qd5" in movetext(game)
    assert len(game.problems) == 1


def test_a_caption_is_the_diagram_mark():
    game = one(page("Position after 5...exd4\n\nWhite must take back."))
    marked = [node for node in walk(game.root) if DIAGRAM in node.nags]
    assert [(node.depth, node.comments) for node in marked] == [(10, ("White must take back.",))]
    assert "Position after" not in movetext(game)


def test_a_threat_stays_a_comment_and_is_a_link():
    game = one(page("Black threatens dxc3, which would win a second pawn."))
    node = list(line_from(game.root))[9]
    assert node.comments == ("Black threatens dxc3, which would win a second pawn.",)
    assert len(list(walk(game.root))) == len(ITALIAN.split()) + 1
    assert [(quote.text, [move.uci() for move in quote.moves]) for quote in node.quotes] == [("dxc3", ["0000", "d4c3"])]


def test_a_books_comments_are_not_parsed_again(monkeypatch):
    game = one(page("Black threatens dxc3, which would win a second pawn."))
    node = list(line_from(game.root))[9]
    monkeypatch.setattr("viewer.reading.prose.printed_moves.printed_moves", lambda *_: pytest.fail("parsed again"))
    (quote,) = quotes_in(node.comments[0], game, node, Cursor(game))
    assert (node.comments[0][quote.start : quote.end], quote.node.move.uci()) == ("dxc3", "d4c3")


def test_a_diagram_settles_an_ambiguous_move():
    moves = "GAME 1\n\n1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. e3 Be7\n\n"
    words = "\n\nBoth sides are still behind their pawns.\n"
    assert any(node.candidates for node in walk(one(moves + words).root))
    for knight, diagram in [
        ("Nbd2", "rnbqk2r/ppp1bppp/4pn2/3p4/3P4/4PN2/PPPN1PPP/R1BQKB1R"),
        ("Nfd2", "rnbqk2r/ppp1bppp/4pn2/3p4/3P4/4P3/PPPN1PPP/RNBQKB1R"),
    ]:
        game = one(moves + str(chess.BaseBoard(diagram)) + words)
        assert (san(game), game.problems) == (f"d4 d5 Nf3 Nf6 {knight} e6 e3 Be7", [])


def test_a_users_correction_holds_where_a_repair_would_be_cheaper():
    text = page("The centre is given up.")
    start = text.index("c3")
    _, (game,), *_ = read(text, Correction(start, start + 2, "a2a3"))
    assert game.moves()[6].uci() == "a2a3"
    assert not list(line_from(game.root))[6].is_repaired
    assert game.problems  # 6. cxd4 no longer fits


@pytest.mark.parametrize("own", ["\U000f000199\U000f0002x\U000f0003", "\U000f00011900", "\U000f0000\U000f0011"])
def test_private_use_characters_of_the_book_stay_in_its_words(own):
    note = f"The opening is a very old one, as {own} shows, and White threatens Bxc6 at some time."
    (game,) = viewer.read_text(f"1. e4 e5 2. Nf3 Nc6 3. Bb5\n\n{note}\n\n3... a6 4. Ba4 Nf6 5. O-O Be7 1-0\n")
    assert [text for node in walk(game.root) for text in node.comments] == [note]


def test_a_sentence_is_not_cut_around_a_variation_on_an_earlier_move():
    note = "I had feared much worse, but expected him to play 4 Nf3 Be7 here."
    game = one(f"Game 1\n\n1 d4 Nf6 2 c4 e6 3 Nc3 d5 4 cxd5 exd5\n\n{note}\n\n5 Bg5 c6 1-0")
    assert "({I had feared much worse, but expected him to play} 4. Nf3" in " ".join(viewer.write_game(game).split())


def test_a_numbered_heading_that_says_where_a_game_was_played_gives_the_site():
    heading = "No. 31.—Played at Vienna, March, 1910.\n\nWHITE.      BLACK.\nReti.      Tartakower.\n"
    game = one(heading + "1 P to K 4      1 P to K 4\n2 P to Q 4      2 P to Q 4\n")
    assert game.tags["Site"] == "Vienna"
    assert "Played" not in game.tags.get("Event", "")
