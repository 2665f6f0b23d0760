"""Draws a random board as a book prints it or a screen shows it, and wears it as time, scanners and cameras do."""

import cv2
import numpy as np
from numpy.typing import NDArray

from training.piece_sets import SIDE, Sprites

Plane = NDArray[np.float32]
SQUARE, MARGIN = 64, 32
SIZE = 8 * SQUARE + 2 * MARGIN
EMPTY = 12
_Y, _X = np.mgrid[:SIZE, :SIZE].astype(np.float32)
_INSIDE = (np.minimum(_X, _Y) >= MARGIN) & (np.maximum(_X, _Y) < SIZE - MARGIN)
_DARK = _INSIDE & (((_X - MARGIN) // SQUARE + (_Y - MARGIN) // SQUARE) % 2 == 1)


class Painter:
    """A seeded generator of pictures of boards for training."""

    def __init__(self, seed: int, sets: list[Sprites], is_new_design: bool) -> None:
        """With `is_new_design`, the pieces are bent and mixed, as if each board had a set of its own."""
        self.random = np.random.default_rng(seed)
        self._sets = sets
        self._is_new_design = is_new_design

    def _between(self, low: float, high: float) -> float:
        return float(self.random.uniform(low, high))

    def _chance(self, share: float) -> bool:
        return self._between(0, 1) < share

    def _field(self, cells: int, size: int = SIZE) -> Plane:
        """Return smooth noise."""
        coarse = self.random.standard_normal((cells, cells), np.float32)
        return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), np.float32)

    def board(self, pieces: NDArray[np.int64]) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        """Return the picture, and the corners of its squares."""
        is_printed = self._chance(0.7)
        image = self._printed_squares() if is_printed else self._screen_squares()
        self._put_pieces(image, pieces, is_printed)
        self._add_marks(image, pieces)
        image = self._inked(image) if is_printed and self._chance(0.75) else image
        return self._photographed(image, is_printed)

    def _printed_squares(self) -> Plane:
        angle = self.random.choice([0.79, 0.79, 0.79, 2.36, 1.0, 0.0, 1.57]) + self._between(-0.12, 0.12)
        spacing = self._between(3, 9)
        ink = self._between(0.15, 0.42)
        wave = np.cos((_X * np.cos(angle) + _Y * np.sin(angle)).astype(np.float32) * np.float32(6.283 / spacing))
        if self._chance(0.15):
            wave = wave * np.cos(
                (_Y * np.cos(angle) - _X * np.sin(angle)).astype(np.float32) * np.float32(6.283 / spacing)
            )
        shade = np.clip((np.float32(np.cos(np.pi * ink)) - wave) * 2 + 0.5, 0, 1)
        image = np.where(_DARK, np.float32(self._between(0.45, 0.88)) if self._chance(0.15) else shade, np.float32(1))
        for line in range(MARGIN, SIZE, SQUARE) if self._chance(0.25) else ():
            image[line, MARGIN:-MARGIN] = image[MARGIN:-MARGIN, line] = self._between(0, 0.6)
        for _ in range(self.random.integers(0, 3)):
            edge = MARGIN - int(self.random.integers(0, 12))
            cv2.rectangle(image, (edge, edge), (SIZE - edge, SIZE - edge), (0,), int(self.random.integers(1, 6)))
        return np.asarray(image, np.float32)

    def _screen_squares(self) -> Plane:
        light = self._between(0.55, 1)
        dark = light - self._between(0.1, min(0.5, light - 0.32))
        image = np.where(_DARK, dark, np.where(_INSIDE, light, self._between(0, 1))).astype(np.float32)
        if self._chance(0.35):
            grain = self.random.standard_normal(tuple(self.random.integers(8, 160, 2)), np.float32)
            image += cv2.resize(grain, (SIZE, SIZE)) * self._between(0.01, 0.06)
        for x, y in self.random.integers(0, 8, (self.random.integers(0, 5), 2)) * SQUARE + MARGIN:
            image[y : y + SQUARE, x : x + SQUARE] = self._between(0.35, 0.95)
        return image

    def _piece_sprites(self, is_printed: bool) -> list[Plane]:
        own = self._sets[self.random.integers(len(self._sets))]
        scale = self._between(0.82, 1.1)
        bend = self._between(0, 3.2) * self._is_new_design
        stretch = self._between(0, 0.16) * self._is_new_design
        is_mixed = self._is_new_design and self._chance(0.3)
        weight = self.random.choice([0, 0, 0, 1, -1])
        shading = self._between(0.3, 1) if is_printed and self._is_new_design and self._chance(0.35) else 0
        y, x = np.mgrid[:SIDE, :SIDE].astype(np.float32) - SIDE / 2
        black, white = (0, 1) if is_printed else (self._between(0, 0.3) * self._chance(0.6), self._between(0.8, 1))
        pieces = list[Plane]()
        for index in range(EMPTY):
            sprite = (self._sets[self.random.integers(len(self._sets))] if is_mixed else own)[index]
            across, down = (scale * min(1.1, 1 + stretch * self._between(-1.4, 0.8)) for _ in range(2))
            across *= -1 if self._is_new_design and self._chance(0.1) else 1
            maps = [axis / size + SIDE / 2 + bend * self._field(4, SIDE) for axis, size in ((x, across), (y, down))]
            bright, cover = cv2.split(cv2.remap(sprite, maps[0], maps[1], cv2.INTER_LINEAR))
            if is_printed:
                bright = np.clip((bright - 0.5 * cover) * 2.5 + 0.5 * cover, 0, cover)
            if weight and self._is_new_design:
                bright = (cv2.erode if weight > 0 else cv2.dilate)(bright, np.ones((2, 2), np.uint8))
            if shading:  # an engraver's lines: light on the black pieces, dark on one side of the white
                lines = np.cos((y if self._chance(0.7) else x) * self._between(0.5, 1.3)) > 0.55
                inner = (
                    cv2.erode(cover, np.ones((7, 7), np.uint8))
                    * lines
                    * (self._field(5, SIDE) > self._between(-0.3, 0.8))
                )
                bright = np.maximum(bright, inner * shading) if index >= EMPTY // 2 else bright * (1 - inner * shading)
            both = np.dstack([black * cover + (white - black) * np.minimum(bright, cover), cover]).astype(np.float32)
            pieces.append(np.asarray(cv2.resize(both, (SQUARE, SQUARE), interpolation=cv2.INTER_AREA), np.float32))
        return pieces

    def _put_pieces(self, image: Plane, pieces: NDArray[np.int64], is_printed: bool) -> None:
        sprites = self._piece_sprites(is_printed)
        halo = int(self.random.choice([1, 1, 3, 5, 7])) if is_printed else 1
        halos = [
            cv2.dilate(sprite[..., 1], cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (halo, halo))) for sprite in sprites
        ]
        shift = self.random.integers(-2, 3, 2)
        wobble = int(self.random.choice([0, 0, 1, 2]))
        for (row, column), piece in np.ndenumerate(pieces):
            if piece != EMPTY:
                y, x = np.array([row, column]) * SQUARE + MARGIN + shift + self.random.integers(-wobble, wobble + 1, 2)
                square = image[y : y + SQUARE, x : x + SQUARE]
                if halo > 1:
                    np.maximum(square, halos[piece], out=square)
                square[:] = square * (1 - sprites[piece][..., 1]) + sprites[piece][..., 0]

    def _add_marks(self, image: Plane, pieces: NDArray[np.int64]) -> None:
        """Draw coordinates, arrows, circles, crosses and dots."""
        font = cv2.FONT_HERSHEY_SIMPLEX
        tone = (self._between(0, 1),)
        is_inside = self._chance(0.5)
        marked = (image.clip(0, 1) * 255).astype(np.uint8)
        for index in range(8) if self._chance(0.5) else ():
            along = MARGIN + index * SQUARE
            grey = (tone[0] * 255,)
            cv2.putText(
                marked, "87654321"[index], (MARGIN + 2, along + 14) if is_inside else (12, along + 40), font, 0.5, grey
            )
            cv2.putText(
                marked,
                "abcdefgh"[index],
                (along + 52 * is_inside + 2, SIZE - MARGIN + 20 - 24 * is_inside),
                font,
                0.5,
                grey,
            )
        image[:] = marked / np.float32(255)
        for _ in range(self.random.integers(1, 5) if self._chance(0.25) else 0):
            (x, y), other = (self.random.integers(0, 8, (2, 2)) * SQUARE + MARGIN + SQUARE // 2).tolist()
            over = image.copy()
            kind = self.random.integers(4)
            tone = (self._between(0, 0.7),)
            is_free = pieces[(y - MARGIN) // SQUARE, (x - MARGIN) // SQUARE] == EMPTY
            if kind == 0:
                tip = 22 / max(SQUARE, float(np.hypot(other[0] - x, other[1] - y)))
                cv2.arrowedLine(over, (x, y), other, tone, int(self.random.integers(2, 12)), tipLength=tip)
            elif kind == 1 or not is_free:
                cv2.circle(over, (x, y), 29, tone, 3)
            elif kind == 2:
                cv2.circle(over, (x, y), int(self.random.integers(5, 12)), tone, -1)
            else:
                cv2.drawMarker(
                    over, (x, y), tone, int(self.random.choice([1, 2])), int(self.random.integers(16, 36)), 3
                )
            image += (over - image) * self._between(0.5, 0.8 if kind == 0 else 1)

    def _inked(self, image: Plane) -> Plane:
        """Return the image as if printed. Ink spreads here and fails there, and paper has specks."""
        image = np.asarray(cv2.GaussianBlur(image, (0, 0), self._between(0.4, 1.0)), np.float32)
        level = (
            self._between(0.46, 0.68)
            + self._field(7) * self._between(0, 0.07)
            + self._field(45) * self._between(0, 0.08)
        )
        level += self._field(200) * self._between(0, 0.13)
        image = np.clip((image - level) * self._between(1.5, 7) + 0.5, 0, 1)
        for x, y in self.random.integers(0, SIZE, (self.random.choice([0, 20, 150]), 2)).tolist():
            cv2.circle(image, (x, y), int(self.random.choice([0, 1, 1, 2, 3])), (float(self._chance(0.4)),), -1)
        if self._chance(0.3):
            image *= 1 - np.clip(self._field(30) - 1.2, 0, 1) * self._between(0.1, 0.7)
        return np.asarray(image, np.float32)

    def _photographed(self, image: Plane, is_printed: bool) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        """Return the image blurred, shrunk and compressed as by a camera, and the corners of its squares."""
        if self._chance(0.6 if is_printed else 0.3):
            low = self._between(0, 0.35)
            image = (low + image * (self._between(0.7, 1) - low)) * (1 + self._field(3) * self._between(0, 0.09))
            image = np.asarray(cv2.GaussianBlur(image, (0, 0), self._between(0.3, 1.3)), np.float32)
            image = image + self._field(SIZE // 2) * self._between(0, 0.04)
        if not is_printed and self._chance(0.15):
            image = image + np.cos(_X * self._between(-0.5, 0.5) + _Y * self._between(0, 0.5)) * self._between(0, 0.06)
        size = round(SIZE * self._between(0.4, 1))
        way = cv2.INTER_AREA if self._chance(0.8) else cv2.INTER_LINEAR
        small = cv2.resize((image.clip(0, 1) * 255).astype(np.uint8), (size, size), interpolation=way)
        if self._chance(0.4):
            packed = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(self.random.integers(25, 90))])[1]
            small = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
        corners = (MARGIN + np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * 8 * SQUARE) * size / SIZE
        return np.asarray(small, np.uint8), corners.astype(np.float32)
