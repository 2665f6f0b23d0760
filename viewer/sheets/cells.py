"""Cuts the picture of one cell out of a flat grid, as the network takes it, and names the letters that it knows."""

import numpy as np
from PIL import Image

from viewer.sheets.grid import ROW

# The first is the blank of CTC. O is the zero too, x any sign of capture, and 1/2 is also ½.
ALPHABET = "_KQRBNPDTLSFCAabcdefghO123456789x-+#=/"
CELL_HEIGHT, CELL_WIDTH = 48, 128  # pixels; writing runs over the rules, so a quarter row is added above and below
OVERRUN = 4  # pixels that are added at each end of a move's cell


def cell_picture(grid: Image.Image, row: float, left: float, right: float, width: int = CELL_WIDTH) -> np.ndarray:
    """Return the darkness of a cell, squeezed to this width if it is wider, and else filled up on the right."""
    top = round(row * ROW - (CELL_HEIGHT - ROW) / 2)
    extent = (round(left), top, max(round(left) + 1, round(right)), top + CELL_HEIGHT)
    cell = grid.transform((extent[2] - extent[0], CELL_HEIGHT), Image.Transform.EXTENT, extent, fillcolor=255)
    return fitted(cell, width)


def fitted(cell: Image.Image, width: int = CELL_WIDTH) -> np.ndarray:
    """Return the darkness of a picture of a cell's height, at this width."""
    if cell.width > width:
        cell = cell.resize((width, CELL_HEIGHT), Image.Resampling.BILINEAR)
    return np.pad(255 - np.asarray(cell), ((0, 0), (0, width - cell.width)))
