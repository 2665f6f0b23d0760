import tomllib

import chess
import pytest

from tests.games import one
from viewer.analysis.openings import opening_after
from viewer.base.resources import data_text


def opening(moves):
    return opening_after(chess.Board(), one(moves).moves())


@pytest.mark.parametrize(
    ("moves", "eco", "name"),
    [
        ("e4 c6 d4 d5 Nc3 dxe4 Nxe4 Bf5", "B18", "Classical"),
        ("e4 c6 d4 d5 Nd2 dxe4 Nxe4 Bf5", "B18", "Classical"),
        ("e4 c6 d4 d5 Nd2 dxe4 Nxe4 Nd7 a3 a6", "B17", "Karpov"),
        ("d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7 e3 O-O Nf3 h6 Bh4 b6", "D58", "Tartakower"),
        ("Nf3 d5 d4 Nf6 c4 e6 Nc3 Be7 Bg5 h6 Bh4 O-O e3 b6", "D58", "Tartakower"),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6", "B90", "Najdorf"),
    ],
)
def test_a_main_line_has_its_code_and_name_in_any_move_order(moves, eco, name):
    found = opening(moves)
    assert found.eco == eco
    assert name in found.name


def test_each_of_our_own_lines_is_legal_and_gets_its_code():
    for eco, _, moves in tomllib.loads(data_text("resources/openings.toml"))["lines"]:
        assert opening(moves).eco == eco, moves
