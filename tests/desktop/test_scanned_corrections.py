"""Corrections outlast a change of the recogniser, and never come down on another move."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest

from tests.programs import program
from tests.scanned_texts import scanned
from viewer.base.folders import corrections_folder
from viewer.desktop.corrections import correct, corrections_of, forget_unplaced, unplaced_corrections, with_corrections
from viewer.formats.faults import PartFault
from viewer.reading.options import Correction, Options
from viewer.reading.source import Source

STORED = Path(__file__).parents[1] / "stored" / "2.0-scan"  # release 2.0 wrote these, on Tesseract's text
OPERA = """The game was played in Paris, in a box at the opera.
1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3
5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6
9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7
12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6
15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0"""


@pytest.fixture
def identity():
    shutil.copytree(STORED / "corrections", corrections_folder())
    return next(corrections_folder().iterdir()).stem


def placed(text):
    return [(text.string[start:end], move) for start, end, move in corrections_of(text)]


@pytest.mark.parametrize("recogniser", ["tesseract", "ocr_models"])
def test_those_of_the_last_release_apply_to_either_recogniser(identity, recogniser, request):
    program(recogniser) if recogniser == "tesseract" else request.getfixturevalue(recogniser)
    with (STORED / "opera.png").open("rb") as stream:
        source = Source("opera.png", stream, with_corrections(Options()))
        (game,) = source.games()
    corrected = [(each.node.depth, each.node.move.uci()) for each in source.book.mentions if each.corrected]
    assert corrected == [(10, "d6e5"), (11, "f1c4"), (23, "e1c1"), (30, "f6d7")]
    assert len(game.moves()) == 33


def test_the_word_and_its_neighbours_may_be_spelt_otherwise(identity):
    page = OPERA.replace("5. Qxf3 dxe5 6. Bc4", "5.♕xf3 dxeS 6.c4").replace("Nbd7\n12. O-O-O", "Nhd7\n12 O-O- O")
    page = "MORPHY 17\n" + page.replace("Bxd7+ Nxd7", "Bxd7t 4Dxd7")
    expected = [("dxeS", "d6e5"), ("c4", "f1c4"), ("O-O- O", "e1c1"), ("4Dxd7", "f6d7")]
    assert placed(scanned(page, identity=identity)) == expected


@pytest.mark.parametrize(("lost", "move"), [("6. Bc4", "f1c4"), ("+ Nxd7", "f6d7"), ("12. O-O-O", "e1c1")])
def test_one_whose_move_is_lost_is_kept_and_not_put_on_the_next(identity, lost, move):
    text = scanned(OPERA.replace(lost, lost.split()[0]), identity=identity)
    assert move not in [move for _, move in placed(text)]
    assert move in [stored["text"] for stored in unplaced_corrections(text)]
    assert len(placed(scanned(OPERA, identity=identity))) == 4


def test_they_wait_while_pages_are_missing(identity):
    text = scanned(OPERA, None, identity=identity)._replace(faults=[(0, PartFault.PAGES_NOT_READ())])
    assert (placed(text), len(unplaced_corrections(text))) == ([], 4)


def test_the_same_moves_on_another_page_do_not_get_the_correction():
    text = scanned(OPERA, OPERA, identity="book")
    start = text.string.rindex("Qe7")
    correct(text, Correction(start, start + 3, "d8e7"))
    assert placed(scanned(OPERA, None, identity="book")) == []
    later = scanned(None, OPERA.replace("Qe7", "We7"), identity="book")
    assert placed(later) == [("We7", "d8e7")]


def test_a_position_stays_before_its_moves():
    text = scanned(OPERA, identity="book")
    start = text.string.index("1. e4")
    correct(text, Correction(start, start, "\n\nFEN\n\n"))
    later = scanned("A heading\n" + OPERA.replace("opera", "opcra"), identity="book")
    assert [found[:2] for found in corrections_of(later)] == [(later.string.index("1. e4"),) * 2]


@pytest.mark.parametrize("fields", [("before",), ("before", "printed", "after")])
def test_under_random_misreading_most_are_found_and_none_is_misplaced(fields):
    dice = random.Random(28)
    words = OPERA.split()
    moves = [index for index, word in enumerate(words) if re.search(r"[a-h]\d", word)]
    first = scanned(" ".join(words), identity="book")
    found = present = 0
    for _ in range(60):
        index = dice.choice(moves)
        start = first.origins[index][0]
        end = start + len(words[index])
        sides = {"before": first.string[max(0, start - 24) : start], "printed": words[index]}
        sides["after"] = first.string[end : end + 80]
        stored = {"start": start, "end": end, "text": "x"} | {name: sides[name] for name in fields}
        corrections_folder().mkdir(parents=True, exist_ok=True)
        (corrections_folder() / "book.json").write_text(json.dumps({"version": 1, "corrections": [stored]}))
        misread = ["".join(dice.choice("ec8SlW") if dice.random() < 0.05 else sign for sign in word) for word in words]
        is_lost = "after" in fields and dice.random() < 0.25
        if is_lost:
            del misread[index]
        second = scanned(" ".join(misread), identity="book")
        starts = [correction.start for correction in corrections_of(second)]
        assert starts in ([[]] if is_lost else [[], [second.origins[index][0]]])
        found += len(starts)
        present += not is_lost
    assert found > 0.8 * present


def test_a_correction_that_is_forgotten_in_a_similar_book_stays_in_its_own():
    prose = "\n".join(f"Both books have sentence {number} of the introduction." for number in range(30))
    book = scanned(prose, OPERA, identity="whole")
    excerpt = scanned(prose, identity="excerpt")
    start = book.string.index("Nxb5")
    correction = Correction(start, start + len("Nxb5"), "c3b5")
    correct(book, correction)
    assert len(unplaced_corrections(excerpt)) == 1
    forget_unplaced(excerpt)
    assert (unplaced_corrections(excerpt), corrections_of(book)) == ([], (correction,))
