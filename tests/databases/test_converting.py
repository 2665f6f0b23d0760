"""A large database is converted by compiled code, with the same output as the plain way gives."""

import pytest

import viewer
from tests.cli import test_commands
from tests.databases.chessbase_writer import database_files
from tests.databases.scid_writer import write_scid
from tests.databases.test_chessbase import CLUB, needs_numba, patched, promoting_game, written
from tests.games import pgn
from viewer.cli import conversion
from viewer.reading.databases.chessbase.codes import ENCODINGS, END_OF_LINE

run = test_commands.run
MARKED = viewer.read_text(pgn("1. e4 $1 e5 *") + pgn("1. d4 {Solid.} *") + pgn("1. c4 (1. Nf3) *"))
GAMES = [*CLUB, *MARKED, *map(promoting_game, range(4)), CLUB[-1]]


def chessbase(folder):
    files = database_files(GAMES)
    early_end = bytes([ENCODINGS[0].table.index(END_OF_LINE) + 10])  # in the first game
    return written(folder, files | {".cbg": patched(files[".cbg"], 40, early_end)})


def scid(folder):
    return write_scid(folder / "club.si5", "\n".join(map(viewer.write_game, GAMES)), deleted=(0,))


@needs_numba
@pytest.mark.parametrize("write", [chessbase, scid])
@pytest.mark.parametrize(
    "options",
    [
        [],
        ["--to", "descriptive", "--format", "text"],
        ["--language", "de", "--format", "moves"],
        ["--to", "uci", "--add-opening", "--result", "1-0"],
    ],
)
def test_compiled_conversion_equals_the_plain_one(tmp_path, run, monkeypatch, write, options):
    path = write(tmp_path)
    plain = run("convert", path.name, *options)
    spared = []
    without_moves = conversion._without_moves
    monkeypatch.setattr(conversion, "_without_moves", lambda *own: spared.append(without_moves(*own)) or spared[-1])
    monkeypatch.setattr(conversion, "_MANY_GAMES", 1)
    monkeypatch.setattr(conversion, "_DATABASE_BATCH_GAMES", 4)
    assert run("convert", path.name, *options) == plain
    assert plain[1] and any(spared)
