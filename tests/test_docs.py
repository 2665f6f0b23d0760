"""The manual's tables and commands, checked against the code."""

import os
import re
import subprocess
import sys
from pathlib import Path

import chess
import pytest

import viewer
from viewer.base import limits
from viewer.notation.core.languages import languages
from viewer.notation.registry import NOTATIONS

ROOT = Path(__file__).parents[1]
START = chess.STARTING_FEN
SITUATIONS = {
    "pawn move": (START, "e4"),
    "piece move": (START, "Nf3"),
    "capture": ("6k1/3n4/8/8/8/3R4/8/6K1 w - - 0 1", "Rxd7"),
    "pawn capture": ("6k1/8/8/3p4/4P3/8/8/6K1 w - - 0 1", "exd5"),
    "two candidates": ("6k1/8/8/8/8/8/7K/R4R2 w - - 0 1", "Rad1"),
    "en passant": ("6k1/8/8/3pP3/8/8/8/6K1 w - d6 0 1", "exd6"),
    "promotion": ("8/4P1k1/8/8/8/8/8/6K1 w - - 0 1", "e8=Q"),
    "castling": ("6k1/8/8/8/8/8/8/R3K2R w KQ - 0 1", "O-O-O"),
    "discovered check": ("4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1", "Ng5"),
    "double check": ("4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1", "Nf6"),
    "mate": ("6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1", "Rd8"),
    "null move": (START, "--"),
}


def written(situation, id):
    fen, move = SITUATIONS[situation]
    return viewer.write_move(move, id, board=chess.Board(fen))


def cells(page, corner):
    """Every (row, column, text) of the tables whose first heading is `corner`."""
    found = []
    for table in re.findall(rf"(?m)^\| {corner} \|.*\n(?:\|.*\n)+", (ROOT / "docs" / page).read_text("utf-8")):
        heads, _, *rows = ([cell.strip(" `") for cell in line.strip("|").split("|")] for line in table.splitlines())
        found += [(row[0], head, cell) for row in rows for head, cell in zip(heads[1:], row[1:], strict=True)]
    return found


def test_the_table_of_notations():
    table = cells("notations.md", "id")
    assert {id for id, _, _ in table} == {id for id, notation in NOTATIONS.items() if not notation.commentary}
    assert table == [(id, situation, written(situation, id)) for id, situation, _ in table]


def test_the_tables_of_commentary():
    table = cells("commentary.md", "move")
    assert {id for _, id, _ in table} == {id for id, notation in NOTATIONS.items() if notation.commentary} - {
        "insight",
        "coach",
    }
    assert table == [(situation, id, written(situation, id)) for situation, id, _ in table]


def test_the_table_of_languages():
    letters = {
        code: text
        for codes, head, text in cells("notations.md", "code")
        if head != "language"
        for code in codes.split()
    }
    assert letters == {code: " ".join(each.written.values()).strip() for code, each in languages().items()}


def test_the_table_of_results():
    table = cells("notations.md", "written")
    assert len(table) > 8
    for spellings, head, value in table:
        for spelling in re.split("`, `", spellings):
            (game,) = viewer.read_text(f'[Result "{spelling}"]')
            assert value in (game.tags["Result"] if "PGN" in head else viewer.write_game(game, "plain", format="text"))


def test_the_limits_are_stated():
    page = (ROOT / "docs/settings-and-limits.md").read_text("utf-8")
    sizes = (f"{limits.GAME_BYTES >> 20} MB", f"{limits.BOOK_BYTES >> 20} MB", f"{limits.UNPACKED_BYTES >> 30} GB")
    assert all(text in page for text in (*sizes, f"{limits.PLIES:,}", f"{limits.VARIATION_DEPTH:,}"))


COMMANDS = [
    example
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))
    for block in re.findall(r"(?s)```console\n(.*?)```", page.read_text("utf-8"))
    for example in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(("command", "output"), sorted(COMMANDS))
def test_a_command_prints_what_the_manual_shows(command, output, tmp_path):
    (tmp_path / "games.pgn").write_bytes((ROOT / "resources/samples.pgn").read_bytes())
    script = f'scoresheet() {{ "{sys.executable}" -m viewer "$@"; }}; {command}'
    done = subprocess.run(
        script, shell=True, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )
    assert sorted(done.stdout.splitlines()) == sorted(output.splitlines())


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.is_file()
        assert not anchor or anchor in anchors_of(target)
