"""The boundary finder's shortcut must never find other games than its full scan."""

import io
import random
from itertools import pairwise

import pytest

from tests.games import OPERA, pgn
from tests.reading.fuzzing import PIECES
from tests.reading.test_files import LAYOUTS
from viewer.reading.pgn import boundaries, tags
from viewer.reading.pgn.bulk_boundaries import UsualGames

USUAL = [
    pgn(f"1. {OPERA} 1-0"),
    pgn("1. e4 e5\n12. Nf3\n1-0", EventDate="2020.01.01"),
    pgn("1. e4 { [%eval 0.2]\n[%clk 0:03:00] } 1... e5 {a; b} 1/2-1/2"),
    pgn("24... Ra1+ 0-1", FEN="8/8"),
]
SPLICES = [
    *PIECES,
    "\n1. d4",
    "*\n",
    "\n 1.e4",
    "\n1e4",
    "\n1234",
    "\n[",
    "\n[%",
    '\n[Event "x"]\n',
    "[Event",
    "\r1. d4",
]


def starts(data, monkeypatch, shortcut_from):
    monkeypatch.setattr(boundaries, "SHORTCUT_FROM", shortcut_from)
    return [block.offset + end for block in boundaries.find_games(io.BytesIO(data).read) for end in block.starts[1:]]


def damaged_file(seed):
    pick = random.Random(seed)
    text = "\n".join(pick.choice(USUAL if pick.random() < 0.8 else list(LAYOUTS.values())) for _ in range(12))
    for _ in range(pick.randrange(12)):
        at = pick.randrange(len(text))
        at = pick.choice((at, text.find("\n", at), text.find("\n", at) + 1, text.find("\n\n[", at)))
        text = text[:at] + pick.choice(SPLICES) + text[at + pick.choice((0, 0, 1, 2)) :]
    return text.replace("\n", pick.choice(("\n", "\n", "\r\n"))).encode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_games_as_programs_write_them_take_the_shortcut(line_end):
    games = [(game + "\n").replace("\n", line_end).encode() for game in USUAL * 2]
    assert UsualGames(b"".join(games)).ends_from(0) == [len(b"".join(games[:count])) for count in range(1, 8)]


def test_the_shortcut_and_the_full_scan_agree(monkeypatch):
    monkeypatch.setattr(boundaries, "LOOKAHEAD", 3000)
    for seed in range(1500):
        data = damaged_file(seed)
        monkeypatch.setattr(boundaries, "BLOCK_BYTES", random.Random(seed).randrange(1000, 6000))
        assert starts(data, monkeypatch, 0) == starts(data, monkeypatch, len(data)), seed


def test_the_shortcut_for_a_plain_tag_changes_nothing(monkeypatch):
    def read(data):
        ends = starts(data, monkeypatch, len(data))
        return [tags.read_header(data[a:b].decode("utf-8", "replace")).tags for a, b in pairwise([0, *ends])]

    files = list(map(damaged_file, range(500)))
    quick = list(map(read, files))
    monkeypatch.setattr(tags, "_clean", lambda *_: None)
    for seed, data in enumerate(files):
        assert read(data) == quick[seed], seed
