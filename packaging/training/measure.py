"""Reads seeded pictures of real positions, in the sets that were left out of training and in the others.

python -m training.measure FOLDER
"""

import sys
import time
from collections import Counter
from pathlib import Path

import chess
import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

import viewer
from training.boards import Painter
from training.piece_sets import LEFT_OUT, Sprites, fetch, is_left_out, piece_sets
from viewer.base.resources import data_text
from viewer.pictures.detected_board import board_of, detect_boards, placement_of, warnings_about

BOARDS = 100
_FIRST_SEED = 1_000_000  # past those of training
_TILT = 0.04  # of its side, by which each corner of a picture is moved


def _positions() -> list[chess.Board]:
    positions = []
    for game in viewer.read_text(data_text("resources/samples.pgn")):
        board = game.board()
        for move in game.moves():
            board.push(move)
            positions.append(board.copy(stack=False))
    return positions


def _tilted(image: NDArray[np.uint8], random: np.random.Generator) -> Image.Image:
    side = len(image)
    corners = np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32)
    moved = corners + side * (0.1 + random.uniform(-_TILT, _TILT, (4, 2)).astype(np.float32))
    matrix = cv2.getPerspectiveTransform(corners, moved)
    size = round(1.2 * side)
    return Image.fromarray(cv2.warpPerspective(image, matrix, (size, size), flags=cv2.INTER_CUBIC, borderValue=(230,)))


def measure(sets: list[Sprites], boards: int) -> Counter[str]:
    """Return how many generated boards are read exactly, wrongly or not at all, and the time taken."""
    counts = Counter[str]()
    positions = _positions()
    for seed in range(_FIRST_SEED, _FIRST_SEED + boards):
        painter = Painter(seed, sets, is_new_design=False)
        wanted = placement_of(positions[painter.random.integers(len(positions))])
        picture = _tilted(painter.board(wanted.reshape(8, 8)[::-1])[0], painter.random)
        began = time.process_time()
        found = detect_boards(picture)
        counts["milliseconds"] += round(1000 * (time.process_time() - began))
        if len(found) != 1:
            counts["not found"] += 1
            continue
        placement = found[0].placement()
        is_marked = bool(warnings_about(board_of(placement), found[0].doubts(placement), found[0]))
        outcome = "exact" if (placement == wanted).all() else "wrong"
        counts[f"{outcome}, with a warning" if is_marked else outcome] += 1
        counts["wrong squares"] += int((placement != wanted).sum())
    return counts


if __name__ == "__main__":
    fetch(Path(sys.argv[1]))
    named = piece_sets(Path(sys.argv[1]))
    for design in (*LEFT_OUT, ""):
        chosen = [
            sprites for name, sprites in named.items() if (design in name.lower() if design else not is_left_out(name))
        ]
        print(f"{design or 'trained on'}, {len(chosen)} sets:", dict(sorted(measure(chosen, BOARDS).items())))
