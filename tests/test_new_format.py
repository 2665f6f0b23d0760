"""A new format is one module and one line, even if it is binary and lies in two files."""

import chess

import viewer
from tests.games import san
from viewer.reading.inputs import registry
from viewer.reading.inputs.definition import InputFormat

SIGNATURE = b"\0\1\2\3PAIRS"


def open_pairs(content):
    squares = [chess.square_name(byte) for byte in content.read(1000).removeprefix(SIGNATURE)]
    moves = " ".join(origin + target for origin, target in zip(squares[::2], squares[1::2], strict=True))
    white = content.path.with_suffix(".names").read_text()
    return content.converted(iter([f'[White "{white}"]\n\n{moves} *\n']))


PAIRS = InputFormat("pairs", lambda sample: sample.head.startswith(SIGNATURE), open_pairs, is_binary=True)


def test_a_binary_format_of_two_files(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "INPUT_FORMATS", [PAIRS, *registry.INPUT_FORMATS])
    (tmp_path / "club.pairs").write_bytes(SIGNATURE + bytes([chess.B1, chess.C3, chess.E7, chess.E5]))
    (tmp_path / "club.names").write_text("North")
    (game,) = viewer.read_path(tmp_path / "club.pairs")
    assert (game.tags["White"], san(game), game.problems) == ("North", "Nc3 e5", [])
