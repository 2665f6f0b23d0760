"""Draws cells of score sheets with their labels: moves in five languages, printed numbers, results, and nothing."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from training.hands import Hand, Stroke
from viewer.sheets.cells import CELL_HEIGHT, CELL_WIDTH, OVERRUN, fitted
from viewer.sheets.grid import ROW

Ink = NDArray[np.float32]
_FINE = 2  # the pen draws at so many times the cell's size
_TOP = (CELL_HEIGHT - ROW) // 2  # the upper rule
_PIECES = "KQRBN" * 2 + "DTLSFCAP" * 3
_AS_LABEL = str.maketrans({"0": "O", ":": "x", "!": "", "?": "", "(": "", ")": ""})
_PRINTED_RESULTS = {
    "1-O": ("1-0", "1 - 0", "1:0", "1 : 0", "WHITE WON", "White won", "White wins", "WHITE"),
    "O-1": ("0-1", "0 - 1", "0:1", "0 : 1", "BLACK WON", "Black won", "Black wins", "BLACK"),
    "1/2": ("½-½", "½ - ½", "½:½", "½ : ½", "1/2-1/2", "DRAW", "Draw", "Remis"),
}
_PRINT_FONTS = ("dejavu/DejaVuS[ae]*.ttf", "liberation*/Liberation*.ttf")


class CellWriter:
    """A seeded writer of cells."""

    def __init__(
        self, seed: int, hands: list[Hand], digits: dict[str, list[Stroke]], papers: NDArray[np.uint8]
    ) -> None:
        self._random = np.random.default_rng(seed)
        self.middles: list[float] = []  # of the letters of the last cell's text, in its pixels
        self._hands = hands
        self._letter_ends = np.zeros(0, int)  # in the last path
        self._digits = digits
        self._papers = papers  # empty cells of real sheets
        files = [file for pattern in _PRINT_FONTS for file in sorted(Path("/usr/share/fonts/truetype").glob(pattern))]
        self._fonts = [ImageFont.truetype(file, size) for file in files for size in (26, 32, 38, 44)]

    def _chance(self, probability: float) -> bool:
        return bool(self._random.random() < probability)

    def _one_of(self, choices: str | tuple[str, ...]) -> str:
        return choices[self._random.integers(len(choices))]

    def cell(self) -> tuple[NDArray[np.uint8], str]:
        """Return the darkness of a cell, and what is written in it."""
        kind = self._random.random()
        if kind < 0.07:
            return self._number()
        if kind < 0.09:
            return self._printed_result()
        text = "" if kind < 0.13 else self._move()
        return self._written(text), text.translate(_AS_LABEL).replace("1xO", "1-O").replace("Ox1", "O-1")

    def placed_cell(self) -> tuple[NDArray[np.uint8], str, list[float]]:
        """Return a number or a move with the middle of each of its letters, from which a network learns soonest."""
        if self._chance(0.4):
            return *self._number(), self.middles
        text = self._move().rstrip("!?(=)")
        return self._written(text, may_delete=False), text.translate(_AS_LABEL), self.middles

    def _move(self) -> str:
        """Return a move as players write one, or a result."""

        def square() -> str:
            return self._one_of("abcdefgh") + self._one_of("12345678")

        kind = self._random.random()
        if kind < 0.025:
            return self._one_of(("1-0", "0-1", "1/2", "1/2-1/2", "1:0", "0:1"))
        if kind < 0.065:
            return self._one_of(("O-O", "0-0", "0-0-0", "O-O-O", "OO", "0-0", "OOO"))
        takes = self._one_of("xxxxx:") if self._chance(0.3) else ""
        if kind < 0.27:
            move = (self._one_of("abcdefgh") + takes if takes else "") + square()
            move = move[0] + self._one_of("abcdefgh") if self._chance(0.04) else move
            move += self._one_of(("=", "")) + self._one_of("QQDDRNS") if self._chance(0.04) else ""
        else:
            origin = self._one_of("abcdefghabcdefgh12345678") if self._chance(0.1) else ""
            target = self._one_of(_PIECES) + self._one_of(("", square())) if takes and self._chance(0.06) else square()
            move = self._one_of(_PIECES) + origin + takes + target
        if self._chance(0.05):
            move = (
                self._one_of((self._one_of(_PIECES), ""))
                + square()
                + (takes or self._one_of(("-", "-", "")))
                + square()
            )
        move += self._one_of("+++++#") if self._chance(0.1) else ""
        return move + (self._one_of(("!", "?", "!?", "(=)")) if self._chance(0.015) else "")

    def _path(self, text: str, box: float) -> Stroke:
        """Return the path of a pen that writes a word, with each letter in a box of this width if that is not 0."""
        random = self._random
        hand = self._hands[random.integers(len(self._hands))]
        has_real_digits = self._chance(0.55)
        spacing = random.uniform(0.02, 0.45)
        unrest = random.uniform(0.4, 1.5)
        small = random.uniform(0.8, 1.3)
        paths = []
        left = 0.0
        for index, letter in enumerate(text):
            path = (self._hands[random.integers(len(self._hands))] if self._chance(0.3) else hand)[letter]
            if letter in self._digits and has_real_digits:
                path = self._digits[letter][random.integers(len(self._digits[letter]))]
            matrix = np.eye(2) + random.normal(0, unrest, (2, 2)) * [[0.12, 0.06], [0.1, 0.08]]
            path = path @ matrix * (small if letter.islower() else 1)
            for _ in range(2):
                wave = np.sin(path @ random.normal(0, 3.5, (2, 2)) + random.uniform(0, 6.3, 2))
                path = path + wave * random.normal(0, 0.035 * unrest, 2)
            if self._chance(0.1):  # the pen skips
                path = (
                    path[np.abs(path - path[random.integers(len(path))]).max(axis=1) > 0.08] if len(path) > 40 else path
                )
            width = float(np.ptp(path[:, 0]))
            if box:
                path = path * [min(1, box / max(width, 0.1)), 1]
                left = box * index + max(0, box - width) / 2 + random.normal(0, 0.05)
            paths.append(path + np.array([left - path[:, 0].min(), random.normal(0, 0.06 * unrest)]))
            left += width + spacing + random.normal(0, 0.08)
        self._letter_ends = np.cumsum([len(path) for path in paths])
        return np.vstack(paths).astype(np.float32)

    def _written(self, text: str, may_delete: bool = True) -> NDArray[np.uint8]:
        """Return a cell with this text, parts of the moves above and below it, and perhaps something struck out."""
        random = self._random
        is_on_real_paper = len(self._papers) > 0 and self._chance(0.45)
        width = 205 if is_on_real_paper else int(ROW * random.uniform(2.2, 6.5))
        boxes = max(len(text), int(random.integers(5, 8))) if not is_on_real_paper and self._chance(0.15) else 0
        width = int(boxes * ROW * random.uniform(0.6, 1)) + 2 * OVERRUN if boxes else width
        size = ROW * random.uniform(0.42, 0.8 if boxes else 1)
        stretch = 1 if boxes else random.uniform(0.75, 1.5)
        slant = random.normal(0.08, 0.08 if boxes else 0.2)
        pen = np.zeros((CELL_HEIGHT * _FINE, width * _FINE), np.uint8)
        for row, word in ((-1, self._move()), (1, self._move()), (0, text)):
            is_struck = may_delete and not boxes and self._chance(0.06 if text or row else 0.2)
            if (row and self._chance(0.35)) or not (word or is_struck):
                continue
            path = self._path(word, (width - 2 * OVERRUN) / boxes / size if boxes else 0) if word else np.zeros((0, 2))
            path = self._beside_a_deletion(path) if is_struck else path
            x = (path[:, 0] - slant * path[:, 1]) * size * stretch
            x = x if boxes else x - x.min()
            x *= min(1, (width - OVERRUN - 2) / max(1, x.max()))
            x += OVERRUN if boxes else 2 + (width - 2 - x.max()) * random.beta(1, 3.5)
            if not may_delete:
                self.middles = [
                    part.mean() * min(1, CELL_WIDTH / width) for part in np.split(x, self._letter_ends[:-1])
                ]
            baseline = _TOP + ROW * (row + random.normal(0.5, 0.09)) + size * 0.48
            y = path[:, 1] * size + baseline + (x - x.mean()) * random.normal(0, 0.04)
            is_inside = (y >= 0) & (y < CELL_HEIGHT - 0.5) & (x >= 0) & (x < width - 0.5)
            pen[(y[is_inside] * _FINE).astype(int), (x[is_inside] * _FINE).astype(int)] = 255
        nib = int(random.integers(2, 7))
        pen = cv2.dilate(pen, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (nib, nib))).astype(np.uint8)
        pressure = cv2.resize(random.uniform(random.uniform(0.25, 0.9), 1, (5, 22)), (width, CELL_HEIGHT))
        ink = cv2.resize(pen, (width, CELL_HEIGHT), interpolation=cv2.INTER_AREA) * pressure * random.uniform(0.25, 1.1)
        if not is_on_real_paper:
            return self._photographed(np.maximum(ink, self._rules(width, boxes)))
        paper = self._papers[random.integers(len(self._papers))]
        darkness: NDArray[np.floating] = 255 - (255.0 - paper) * (1 - self._photographed(ink) / 255)
        return darkness.astype(np.uint8)

    def _beside_a_deletion(self, path: Stroke) -> Stroke:
        """Return a word's path with another before it, or seldom after it, that is struck out."""
        struck = self._path(self._move()[: self._random.integers(1, 5)], 0)
        width = struck[:, 0].max()
        turns = self._random.integers(2, 14)
        along = (
            np.linspace(-0.1, width + 0.1, turns) if turns > 6 and self._chance(0.5) else width * (np.arange(turns) % 2)
        )
        corners = np.stack([along, -0.5 + self._random.uniform(0, 0.5, turns) * (-1) ** np.arange(turns)], axis=1)
        struck = np.vstack([struck, np.linspace(corners[:-1], corners[1:], 120).reshape(-1, 2)])
        if len(path) and self._chance(0.15):
            return np.vstack([path, struck + np.array([path[:, 0].max() + 0.3, 0])])
        return np.vstack([struck, path + np.array([width + self._random.uniform(0.2, 0.6), 0])])

    def _rules(self, width: int, boxes: int = 0, margin: int = OVERRUN) -> Ink:
        """Return the form's own lines around a cell."""
        random = self._random
        ink = np.full((CELL_HEIGHT, width), random.uniform(0, 50) * self._chance(0.2), np.float32)
        darkness = random.uniform(50, 255)
        for top in (_TOP, _TOP + ROW):
            start = top + random.integers(-2, 2)
            ink[start : start + random.integers(1, 4), :: 1 if self._chance(0.9) else 3] = darkness
        tick = _TOP + ROW - 10 if self._chance(0.3) else 0
        for left in np.linspace(margin, width - margin - 1, (boxes or 1) + 1) if boxes or self._chance(0.85) else ():
            column = max(0, int(left) + int(random.integers(-1, 2)))
            shade = darkness * random.uniform(0.5, 1)
            thickness = random.integers(1, 3)
            ink[tick : _TOP + ROW if tick else None, column : column + thickness] = shade
        return ink

    def _print(self, text: str, width: int, rows: tuple[tuple[int, str], ...] = ()) -> Ink:
        """Return printed text in a cell, and other texts so many rows below it."""
        random = self._random
        font = self._fonts[random.integers(len(self._fonts))]
        length = round(font.getlength(text))
        wide = max(length + 6, round(width * _FINE / random.uniform(0.8, 1.2)))
        picture = Image.new("L", (wide, CELL_HEIGHT * _FINE))
        place = np.array([random.uniform(3, wide - length - 2), CELL_HEIGHT + random.normal(0, 6)])
        scale = width / wide * min(1, CELL_WIDTH / width)
        self.middles = [(place[0] + length * (index + 0.5) / len(text)) * scale for index in range(len(text))]
        for row, words in ((0, text), *rows):
            ImageDraw.Draw(picture).text((place[0], place[1] + row * ROW * _FINE), words, 255, font, anchor="lm")
        return np.asarray(picture.resize((width, CELL_HEIGHT), Image.Resampling.BOX), np.float32)

    def _number(self) -> tuple[NDArray[np.uint8], str]:
        number = int(self._random.integers(1, 81 if self._chance(0.8) else 161))
        width = int(ROW * self._random.uniform(0.7, 2))
        stop = "." if self._chance(0.25) else ""
        ink = self._print(f"{number}{stop}", width, ((-1, f"{number - 1}{stop}"), (1, f"{number + 1}{stop}")))
        ink = np.maximum(ink * self._random.uniform(0.4, 1), self._rules(width, margin=0))
        return self._photographed(ink), str(number).translate(_AS_LABEL)

    def _printed_result(self) -> tuple[NDArray[np.uint8], str]:
        label = self._one_of(tuple(_PRINTED_RESULTS))
        text = self._one_of(_PRINTED_RESULTS[label])
        width = int(len(text) * self._random.uniform(10, 18)) + 20
        ink = self._print(text, width).copy()
        axes = (width // 2 - int(self._random.integers(0, 5)), int(self._random.integers(14, 24)))
        cv2.ellipse(ink, (width // 2, CELL_HEIGHT // 2), axes, self._random.normal(0, 3), 0, 360, 180, 1, cv2.LINE_AA)
        return self._photographed(np.maximum(ink, self._rules(width) * self._chance(0.4))), label

    def _photographed(self, ink: NDArray[np.floating]) -> NDArray[np.uint8]:
        blurred = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), self._random.uniform(0.3, 1))
        noisy = blurred + self._random.standard_normal(blurred.shape, np.float32) * self._random.uniform(0, 6)
        return fitted(Image.fromarray(255 - noisy.clip(0, 255).astype(np.uint8)))
