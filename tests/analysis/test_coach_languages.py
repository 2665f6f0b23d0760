"""The coach says the same in every language, and reads it back."""

import re
from pathlib import Path
from string import Formatter

import pytest

from tests.games import IMMORTAL, OPERA, one, random_game
from viewer.analysis import coach
from viewer.game.record import line_from
from viewer.notation.commentary.coach import remarks_in
from viewer.notation.commentary.language_files import entries, translations
from viewer.writing.style import Speller, Style
from viewer.writing.text import write_moves, write_text

ENGLISH = entries("coach/en")
TABLES = [table for table in ENGLISH if table != "openings"]


def fields(phrase):
    return [(name, form) for _, name, form, _ in Formatter().parse(phrase) if name] if isinstance(phrase, str) else []


@pytest.mark.parametrize("language", translations())
@pytest.mark.parametrize("table", TABLES)
def test_a_language_has_every_phrase_with_the_same_fields(language, table):
    def shape(file):
        return {key: {name for name, _ in fields(phrase)} for key, phrase in file[table].items()}

    assert shape(entries(f"coach/{language}")) == shape(ENGLISH)


@pytest.mark.parametrize("language", ["en", *translations()])
def test_each_form_that_a_phrase_asks_of_a_piece_exists(language):
    file = entries(f"coach/{language}")
    asked = {form for table in TABLES for phrase in file[table].values() for name, form in fields(phrase) if form}
    for piece in ("pawn", "knight", "bishop", "rook", "queen", "king"):
        assert asked <= set(file["words"][piece])


def test_every_phrase_is_used():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(coach.__file__).parent.glob("*.py"))
    named = set(re.findall(r'"(\w+)"', source))
    assert [key for table in TABLES if table != "words" for key in ENGLISH[table] if key not in named] == []


@pytest.mark.parametrize("language", ["en", *translations()])
def test_every_remark_is_found_again_as_one_sentence(language):
    for game in (one(IMMORTAL), random_game(1, 80)):
        speller = Speller(game, Style("coach", commentary_language=language))
        for node in line_from(game.root):
            sentences = [speller.text_of(remark.sentence) for remark in speller.remarks(node)]
            assert remarks_in(speller.move(node), language) == sentences


@pytest.mark.parametrize("language", translations())
@pytest.mark.parametrize("moves", [OPERA, "e4 a6 e5 d5 exd6 e5 dxc7 Nf6 cxb8=Q Be7 Nf3 O-O Nc3 h6 Ne4 Kh8 Neg5"])
def test_it_reads_back_without_its_remarks(language, moves):
    back = one(write_text(one(moves), Style("coach", commentary_language=language)))
    assert (back.moves(), back.problems) == (one(moves).moves(), [])
    assert not any(node.comments for node in list(line_from(back.root))[:-1])


def test_german_has_its_cases_and_its_own_names_for_openings():
    text = write_moves(one("e4 e5 Nf3 d6 d4 Bg4 h3 Bh5"), Style("coach", commentary_language="de"))
    assert "Das ist die Philidor-Verteidigung." in text
    assert "Das fesselt den Springer auf f3 an die Dame." in text
    assert "vor dem Bauern auf h3" in text


def test_german_declines_the_evaluation_that_a_mistake_starts_from():
    game = one('[Event "?"]\n\n1. e4 {[%eval 0.9]} a6 {[%eval 0.9]} 2. a3 {[%eval -2.0]} *')
    assert "von leichtem Vorteil für Weiß auf klaren Vorteil" in write_moves(
        game, Style("coach", commentary_language="de")
    )
