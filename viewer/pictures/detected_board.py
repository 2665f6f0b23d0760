"""What a picture shows of one board: how likely each piece is on each square, and from which side it is seen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import chess
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from viewer.base.messages import Message, MessageKind
from viewer.base.translation import tr_noop
from viewer.game.variants import allow_castling, position_faults, seems_upside_down
from viewer.pictures.coordinates import is_from_blacks_side
from viewer.pictures.finder import find_boards
from viewer.pictures.network import EMPTY, PIECES, Numbers, costs_of, first_costs
from viewer.pictures.squares import Points, squares_of

Placement = NDArray[np.int64]  # for each square from a1, a place in MEN
_DOUBT = 0.14  # the cost, a chance of 87%, from which a square is doubtful
_MOST_FOR_A_RULE = 5.5  # the cost up to which a square gives way, so that the position is a possible one
_MOST_DOUBTS = 36  # more than a set has pieces; it is then the board of another game, or a mere pattern
_SAMPLED_PIECES = 8
_UNREADABLE = 0.08  # the mean cost from which a photograph is tried turned
_PIECES_THAT_SHOW_A_SIDE, _PLAINLY_UPSIDE_DOWN = 10, 1.5  # the latter in ranks
_BY_SQUARE = np.arange(64) ^ 56
IS_LIGHT = np.array(chess.SquareSet(chess.BB_LIGHT_SQUARES).tolist())


@dataclass(eq=False)
class DetectedBoard:
    """A board in a picture, with the cost (negative log chance) of each piece on each square."""

    corners: Points
    patches: NDArray[np.uint8]  # both by square, from a1
    costs: Numbers
    is_turned: bool = False  # Black is at the bottom of the picture
    is_side_sure: bool = True

    def turn_over(self) -> None:
        """Turn the board by half a turn, as seen from the other side."""
        self.patches = self.patches[::-1]
        self.costs = self.costs[::-1]
        self.is_turned = not self.is_turned

    def turn_to(self, placement: Placement) -> None:
        """Turn the board over if it then fits this placement better."""
        if self.cost_of(placement[::-1]) < self.cost_of(placement):
            self.turn_over()

    def placement(self) -> Placement:
        """Return the likeliest placement, with no pawn on an outer rank and one king a side if the picture allows."""
        extra = self.costs - self.costs.min(axis=1, keepdims=True)
        for pawn in (PIECES.index("P"), PIECES.index("p")):
            extra[:8, pawn] += _MOST_FOR_A_RULE
            extra[56:, pawn] += _MOST_FOR_A_RULE
        for king in (PIECES.index("K"), PIECES.index("k")):
            lead = np.delete(extra, king, axis=1).min(axis=1) - extra[:, king]
            extra[:, king] += np.where(np.arange(64) == lead.argmax(), -_MOST_FOR_A_RULE, _MOST_FOR_A_RULE)
        return np.asarray(extra.argmin(axis=1), np.int64)

    def extra_costs(self, placement: Placement) -> Numbers:
        """Return for each square how much more this placement costs than the likeliest piece."""
        return np.asarray(self.costs[np.arange(64), placement] - self.costs.min(axis=1), np.float32)

    def cost_of(self, placement: Placement) -> float:
        """Return the sum of a placement's extra costs over all squares."""
        return float(self.extra_costs(placement).sum())

    def doubts(self, placement: Placement) -> list[chess.Square]:
        """Return the squares on which the picture does not clearly show this placement."""
        return [int(square) for square in np.flatnonzero(self.costs[np.arange(64), placement] > _DOUBT)]

    def changes(self, placement: Placement, most: float) -> Iterator[Placement]:
        """Yield the placements with one square read otherwise, the likeliest first, up to the extra cost `most`."""
        extra = self.costs - self.costs[np.arange(64), placement][:, None]
        for square, piece in zip(*np.unravel_index(np.argsort(extra, axis=None), extra.shape), strict=True):
            if extra[square, piece] > most:
                return
            if piece != placement[square]:
                yield np.where(np.arange(64) == square, piece, placement)


def board_of(placement: Placement, blacks_turn: bool = False) -> chess.Board:
    """Return the position, with castling wherever king and rook are at home. A side that is in check has the move."""
    board = chess.Board(None)
    board.set_piece_map(
        {at: chess.Piece.from_symbol(PIECES[piece]) for at, piece in enumerate(placement) if piece != EMPTY}
    )
    allow_castling(board)
    board.turn = not blacks_turn
    if board.was_into_check():
        board.turn = not board.turn
    return board


def placement_of(board: chess.BaseBoard) -> Placement:
    """Return a board's placement as an array of piece indexes."""
    pieces = board.piece_map()
    return np.array([PIECES.index(pieces[square].symbol()) if square in pieces else EMPTY for square in chess.SQUARES])


def detect_boards(picture: Image.Image) -> list[DetectedBoard]:
    """Return the chessboards in a picture, in reading order."""
    grey = picture.convert("L")
    found = (_read_board(grey, corners) for corners in find_boards(grey))
    return [detected for detected in found if len(detected.doubts(detected.placement())) <= _MOST_DOUBTS]


def patches_by_square(grey: Image.Image, corners: Points) -> NDArray[np.uint8]:
    return squares_of(grey, corners).take(_BY_SQUARE, axis=0)


def _read_board(grey: Image.Image, corners: Points) -> DetectedBoard:
    """Read the board within these corners, and find which way up it is."""

    def turned(quarters: int) -> DetectedBoard:
        own = np.roll(corners, quarters, axis=0)
        patches = patches_by_square(grey, own)
        return DetectedBoard(own, patches, costs_of(patches))

    detected = turned(0)
    if _unclearness(detected.costs) > _UNREADABLE or _has_a_dark_corner(detected):
        sample = detected.patches[np.argsort(-detected.costs[:, EMPTY])[:_SAMPLED_PIECES]]
        unclear = [_unclearness(first_costs(np.rot90(sample, -quarters, (1, 2)))) for quarters in range(4)]
        if min(unclear) < unclear[0] / 2:
            detected = turned(unclear.index(min(unclear)))
    is_blacks = is_from_blacks_side(grey, detected.corners)
    board = board_of(detected.placement())
    if is_blacks is None and seems_upside_down(board) and not position_faults(board):
        is_blacks = board.occupied.bit_count() >= _PIECES_THAT_SHOW_A_SIDE and seems_upside_down(
            board, _PLAINLY_UPSIDE_DOWN
        )
        detected.is_side_sure = False
    elif is_blacks is None and _pawns_have_passed(board):
        detected.is_side_sure = False
    if is_blacks:
        detected.turn_over()
    return detected


def _pawns_have_passed(board: chess.Board) -> bool:
    """Return whether the pawns would face each other better from the other side, on the whole or file by file."""
    pawns = board.copy(stack=False)
    pawns.set_piece_map(board.piece_map(mask=board.pawns))
    if not all(pawns.occupied_co):
        return False
    facing = passed = 0
    for white, black in product(board.pieces(chess.PAWN, chess.WHITE), board.pieces(chess.PAWN, chess.BLACK)):
        if chess.square_file(white) == chess.square_file(black):
            if white > black:
                passed += 1
            else:
                facing += 1
    return passed > facing or seems_upside_down(pawns)


def _unclearness(costs: Numbers) -> float:
    """Return the mean cost of the likeliest piece on a square."""
    return float(costs.min(axis=1).mean())


def _has_a_dark_corner(detected: DetectedBoard) -> bool:
    """Return whether h1 is dark, as it is in a negative and on a board that lies on its side."""
    shades = detected.patches.mean(axis=(1, 2))
    return bool(np.median(shades[IS_LIGHT]) < np.median(shades[~IS_LIGHT]))


class DiagramDoubt(MessageKind):
    """Why the position that was read from a picture should be checked."""

    UNCLEAR_SQUARES = tr_noop("the picture is unclear at {squares}")
    MAYBE_FROM_BLACK = tr_noop("the picture does not say from which side it is seen; it is read as from White's")
    MAYBE_FROM_WHITE = tr_noop("the picture does not say from which side it is seen; it is read as from Black's")
    MAYBE_A_NEGATIVE = tr_noop(
        "the picture has h1 dark; if it is a negative, as in a night mode, White and Black are swapped"
    )
    IMPOSSIBLE = tr_noop("the picture is read as an impossible position: {fault}")
    SEVERAL_BOARDS = tr_noop("the picture has {boards} boards, and only the largest is read")


def warnings_about(board: chess.Board, doubts: list[chess.Square], detected: DetectedBoard) -> list[Message]:
    """Return all reasons to check `board`, which was read from `detected` with these doubtful squares."""
    warnings = []
    if doubts:
        warnings.append(DiagramDoubt.UNCLEAR_SQUARES(squares=", ".join(map(chess.square_name, doubts))))
    if not detected.is_side_sure:
        warnings.append(DiagramDoubt.MAYBE_FROM_WHITE() if detected.is_turned else DiagramDoubt.MAYBE_FROM_BLACK())
    if _has_a_dark_corner(detected):
        warnings.append(DiagramDoubt.MAYBE_A_NEGATIVE())
    faults = position_faults(board)
    if faults:
        warnings.append(DiagramDoubt.IMPOSSIBLE(fault=faults[0]))
    return warnings
