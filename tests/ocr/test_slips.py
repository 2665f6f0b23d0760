"""What a recogniser misreads is mended by its own rivals, the move numbers and the rules of chess."""

import pytest

import viewer
from tests.games import OPERA
from tests.ocr.pages import running
from viewer.formats.plain_text import plain_text
from viewer.formats.text import Origin, RivalLetter
from viewer.reading.options import Options
from viewer.reading.prose.book import Book
from viewer.reading.prose.hidden_text import pages_in_doubt
from viewer.reading.prose.reader import ProseReader
from viewer.reading.prose.scan_slips import slips_in

CLEAN = "\n".join(running()) + "\n"


def scanned(string, *origins):
    return plain_text(string)._replace(is_scanned=True, origins=[(0, Origin("page 1", 1, 1)), *origins])


def read(text):
    [game] = ProseReader("scan", Book(text), Options(), []).games()
    return viewer.write_game(game, format="moves").strip(), len(game.problems)


@pytest.mark.parametrize(
    ("printed", "seen"),
    [("Qb3", "gb3"), ("Rd1", "R dl"), ("11.", "1 1."), ("12.", "72."), ("Nf6", "Nfó"), ("14. Rd1", "14, Rd1")],
)
def test_a_slip_that_has_one_reading_is_no_doubt(printed, seen):
    assert read(scanned(CLEAN.replace(printed, seen))) == (OPERA, 0)


def test_an_illegible_word_between_two_numbers_costs_one_move():
    assert read(scanned(CLEAN.replace("Qe7", "%w"))) == (OPERA, 1)


def test_a_rival_letter_that_is_as_likely_casts_doubt_where_nothing_follows():
    string = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. a3\n"
    rival = (string.index("a3"), Origin("page 1", 1, 1, rivals=(RivalLetter(0, "h", 0.1),)))
    assert (read(scanned(string))[1], read(scanned(string, rival))[1]) == (0, 1)


def test_a_rival_letter_decides_between_two_repairs():
    string = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. Bm5\n"
    for letter, move in (("b", "Bb5+"), ("g", "Bg5")):
        rival = (string.index("Bm5"), Origin("page 1", 1, 1, rivals=(RivalLetter(1, letter, 1.0),)))
        assert read(scanned(string, rival))[0].split()[-1] == move


def test_dots_that_were_read_as_letters_still_stand_for_whites_move():
    rows = "1.    e4    e5\n2.    Nf3\n\nThe usual move at this point.\n\n2.. sese    d6\n3.    d4    Bg4\n"
    assert read(scanned(rows)) == ("e4 e5 Nf3 d6 d4 Bg4", 0)


def test_a_column_of_times_stands_between_the_moves():
    [game] = viewer.read_text("The game:\n\n1.  e4    0:02    e5\n2.  Nf3    0:05    d6\n3.  d4    0:09    Bg4\n")
    assert len(game.moves()) == 6


def test_blacks_move_needs_no_number_after_a_remark_in_brackets():
    words = "He opened with 1. e4 e5 2. Nf3 (the usual move) ...d6 (or 2...Nc6) 3. d4 Bg4 4. dxe5 Bxf3 and lost."
    assert read(scanned(words))[0] == "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3"


def test_only_hidden_text_that_does_not_decode_is_read_again():
    assert pages_in_doubt(scanned(CLEAN)) == set()
    assert 1 in pages_in_doubt(scanned(CLEAN.replace("Bc4 Nf6", "~~")))


@pytest.mark.parametrize("remark", ["The rules are 2. go on 3. Ke2 last.", "Hints: 6. Is bad 7. Be as it may."])
def test_the_words_of_a_numbered_list_are_not_taken_for_misread_moves(remark):
    assert list(slips_in(scanned(remark))) == []


def test_a_square_in_descriptive_notation_stays_as_it_is_in_a_note():
    note = "White wants the QB3 square, and later Kt5, for his knight."
    [game] = ProseReader("scan", Book(scanned(f"1. P-K4 P-K4\n\n{note}\n\n2. P-Q4 PxP\n")), Options(), []).games()
    assert note in " ".join(viewer.write_game(game).split())


def test_blacks_misread_number_is_that_of_its_row():
    rows = "1 P to K 4    1 P to K 4\n2 P to Q 4    9 P to Q 3\n3 P to Q B 3    3 P to K R 3\n"
    assert read(scanned(rows)) == ("e4 e5 d4 d6 c3 h6", 0)


def test_an_illegible_word_is_kept_as_it_was_read():
    [game] = ProseReader("scan", Book(scanned(CLEAN.replace("Qe7", "%w"))), Options(), []).games()
    assert "Printed as %w" in " ".join(viewer.write_game(game).split())
