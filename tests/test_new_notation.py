"""One registry line is all that the rest of the program needs to know of a notation."""

import re

import chess
import pytest

from tests.games import OPERA, clean, one
from viewer import notations, write_game
from viewer.cli.arguments import build_parser
from viewer.gui.parts.choices import notation_names
from viewer.notation import dialect
from viewer.notation.core.definition import Notation, RegexScanner
from viewer.notation.core.pattern import MovePattern, square_named
from viewer.notation.registry import NOTATIONS


def pattern(found: re.Match):
    return MovePattern(origins=square_named(found[1]), targets=square_named(found[2]))


SCANNER = RegexScanner(r"@([a-h][1-8])>([a-h][1-8])", pattern, False)
ARROWS = Notation(
    "arrows",
    "Arrows",
    lambda facts, _: f"@{chess.square_name(facts.origin)}>{chess.square_name(facts.target)}",
    lambda *_: SCANNER,
)


@pytest.fixture
def registered(monkeypatch):
    monkeypatch.setitem(NOTATIONS, "arrows", ARROWS)
    dialect.dialect_ranks.cache_clear()
    yield
    dialect.dialect_ranks.cache_clear()


def test_it_is_written_found_and_offered(registered):
    assert clean(write_game(one(OPERA), "arrows", format="text")) == [OPERA]
    assert notations()["arrows"] == notation_names(commentary=False)["arrows"] == "Arrows"
    assert build_parser().parse_args(["convert", "--to", "arrows"]).to == "arrows"
