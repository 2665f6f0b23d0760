"""Draws seeded photographs of filled-in score sheets, on forms like those that clubs use.

photo = photograph(moves_in(game, "de"), seed=3, design=DESIGNS["german"], result="1-0")
photo.picture.save("sheet.jpg")
"""

import io
import math
import random
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

PIECES = {"en": "KQRBN", "de": "KDTLS", "fr": "RDTFC", "es": "RDTAC", "nl": "KDTLP"}
_WORDS = {
    "en": ("White", "Black", "Time", "Event", "Date", "Round", "Result", "Signature"),
    "de": ("Weiss", "Schwarz", "Zeit", "Turnier", "Datum", "Runde", "Ergebnis", "Unterschrift"),
    "fr": ("Blancs", "Noirs", "Temps", "Tournoi", "Date", "Ronde", "Score", "Signature"),
    "es": ("Blancas", "Negras", "Tiempo", "Torneo", "Fecha", "Ronda", "Resultado", "Firma"),
    "nl": ("Wit", "Zwart", "Tijd", "Toernooi", "Datum", "Ronde", "Uitslag", "Handtekening"),
}
PAPER = (1240, 1754)
_MARGIN, _TOP, _BOTTOM = 60, 330, 1560
_LETTER_BOXES = 6


class Design(NamedTuple):
    """How a form is printed."""

    blocks: int = 2
    rows: int = 30
    gap: int = 0  # pixels between blocks
    times: str = ""  # a column for the time after "each" move, or after "both"
    letters: str = ""  # "boxes" or "ticks"
    numbers: str = "ruled"  # or "shaded", "dark" or "outside"
    heavy: int = 0  # rows from one heavier rule to the next
    rules: str = "solid"  # or "dotted", "light" or "underlines"
    result: str = "ring"  # or "box", in the head, or "rows", after the last move
    stop: str = ""  # after each number


DESIGNS = {
    "fide": Design(3, 20, gap=16, heavy=10, result="box"),
    "german": Design(2, 30, gap=24, times="each", numbers="shaded", heavy=5, result="box"),
    "german-small": Design(3, 20, numbers="shaded", result="rows"),
    "us": Design(2, 30),
    "us-lines": Design(2, 25, gap=40, numbers="outside", rules="underlines", stop=".", result="rows"),
    "dutch": Design(2, 40, gap=30, times="both", rules="light", heavy=10),
    "french": Design(3, 25, gap=20, numbers="outside", rules="dotted", result="rows"),
    "boxes": Design(2, 25, gap=20, letters="boxes", numbers="dark"),
    "ticks": Design(2, 30, letters="ticks", heavy=5, result="rows"),
    "long": Design(4, 40, numbers="shaded", heavy=10),
}


class Photograph(NamedTuple):
    """A picture of a sheet, and what was drawn where."""

    picture: Image.Image
    centres: dict  # of each ply's cell, as shares of the picture's sides
    widths: dict  # of each ply's cell, in pixels
    written: dict  # the move that stands in each ply's cell


def moves_in(game, language="en"):
    """The main line of a python-chess game, as it is written in a language."""
    letters = str.maketrans(PIECES["en"], PIECES[language])
    return [node.san().translate(letters) for node in game.mainline()]


def random_design(pick):
    blocks = pick.choice([2, 2, 2, 3, 3, 4])
    extra = pick.choice(["", "", "each", "both", "boxes", "ticks"]) if blocks == 2 else ""
    rules = pick.choice(["solid", "solid", "solid", "dotted", "light", "underlines"])
    return Design(
        blocks=blocks,
        rows=pick.choice({2: [20, 25, 30, 40], 3: [20, 25, 30, 40], 4: [30, 40]}[blocks]),
        gap=pick.choice([0, 12, 30]),
        times=extra if extra in ("each", "both") else "",
        letters=extra if extra in ("boxes", "ticks") and rules != "underlines" else "",
        numbers="outside" if rules == "underlines" else pick.choice(["ruled", "ruled", "shaded", "outside"]),
        heavy=pick.choice([0, 5, 10]),
        rules=rules,
        result=pick.choice(["ring", "box", "rows"]),
        stop=pick.choice(["", "", "."]),
    )


def photograph(moves, seed=0, *, design=None, font=None, language="en", result="", first=1, turns=0, slips=False):
    """A photograph of the page whose numbers begin at `first`, with those of the game's moves that belong on it.

    `font` is the path of the writer's font. `turns` are quarters to the left. With `slips`, a move is struck out
    and written again, and a row is left empty.
    """
    pick = random.Random(seed)
    page = _Page(design or random_design(pick), _WORDS[language], font, pick)
    page.print_form(first)
    written = page.fill_in(moves, result, slips)
    picture, placed = on_a_table(page.picture, pick, turns)
    centres, widths = {}, {}
    for ply, (left, top, right, bottom) in page.cells.items():
        middle = (top + bottom) / 2
        centres[ply] = tuple(placed((left + right) / 2, middle) / picture.size)
        widths[ply] = math.dist(placed(left, middle), placed(right, middle))
    return Photograph(picture, centres, widths, written)


class _Page:
    """A flat sheet of paper, on which a form is printed and then filled in."""

    def __init__(self, design, words, font, pick):
        self.design, self.words, self.pick = design, words, pick
        self.picture = Image.new("RGB", PAPER, pick.choice(["#fbfaf5", "#ffffff", "#f7efc0"]))
        self.draw = ImageDraw.Draw(self.picture)
        self.row = min(52, (_BOTTOM - _TOP) / design.rows)
        self.bottom = _TOP + design.rows * self.row
        self.colour = pick.choice(["#8fb4dc", "#8cc49c", "#dc9c9c"]) if design.rules == "light" else "#202020"
        self.ink = pick.choice(["#1c2a80", "#181820", "#55555a"])
        self.slant = pick.uniform(-12, 4)
        sample = ImageFont.truetype(font, 100) if font else ImageFont.load_default(100)
        _, top, _, bottom = sample.getbbox("Kd48")
        self.hand = sample.font_variant(size=round(100 * self.row * pick.uniform(0.52, 0.68) / (bottom - top)))
        self.cells, self.clocks, self.results = {}, {}, {}

    def print_form(self, first):
        design = self.design
        width = (PAPER[0] - 2 * _MARGIN + design.gap) / design.blocks
        for block in range(design.blocks):
            self._print_block(_MARGIN + block * width, width - design.gap, first + block * design.rows)
        for index, word in enumerate([*self.words[3:6], *self.words[:2]]):
            left, top = _MARGIN + index % 2 * 440, 110 + index // 2 * 62
            self._print(word, left, top - 14, 20, "lm")
            self.draw.line((left + 85, top, left + 400, top), self.colour, 2)
            self._write(self.pick.choice(["Open", "12.3.", "Club B", "4"]), left + 110, top - 22, 200)
        for left in (_MARGIN, 700):
            self.draw.line((left, self.bottom + 140, left + 420, self.bottom + 140), self.colour, 2)
            self._print(self.words[7], left, self.bottom + 156, 18, "lm")
        if design.result == "box":
            self.draw.rectangle((960, 120, 1170, 220), outline=self.colour, width=3)
            self._print(self.words[6], 968, 136, 18, "lm")
        if design.result == "ring":
            for index, text in enumerate(("1-0", "1/2-1/2", "0-1")):
                self.results[text] = (400 + 220 * index, self.bottom + 55)
                self._print(text, *self.results[text], 26)

    def _print_block(self, left, width, first):
        design = self.design
        start = left + min(1.3 * self.row, 0.17 * width)
        shares = {"": [1, 1], "each": [1, 0.45, 1, 0.45], "both": [1, 1, 0.5]}[design.times]
        edges = start + np.cumsum([0, *shares]) / sum(shares) * (left + width - start)
        columns = list(pairwise(edges))
        moves = [column for column, share in zip(columns, shares, strict=True) if share == 1]
        clocks = [column for column in columns if column not in moves]
        if design.numbers in ("shaded", "dark"):
            self.draw.rectangle(
                (left, _TOP, start, self.bottom), "#d0d0d0" if design.numbers == "shaded" else "#b0b0b0"
            )
        for column in columns:
            self._print(self.words[moves.index(column) if column in moves else 2], sum(column) / 2, _TOP - 18, 18)
        ruled_from = start if design.numbers == "outside" else left
        for row in range(design.rows + 1):
            y = _TOP + row * self.row
            weight = 4 if design.heavy and row % design.heavy == 0 else 2
            if design.rules != "underlines":
                self._rule((ruled_from, y), (edges[-1], y), weight)
            elif row:
                for one, other in columns:
                    self._rule((one + 7, y), (other - 7, y), 2)
        if design.rules != "underlines":
            for x in {ruled_from, *edges}:
                self._rule((x, _TOP), (x, self.bottom), 3 if design.letters else 2)
        for row in range(design.rows):
            top, bottom = _TOP + row * self.row, _TOP + (row + 1) * self.row
            size = min(0.55 * self.row, 0.48 * (start - left))
            self._print(f"{first + row}{design.stop}", start - 6, (top + bottom) / 2, size, "rm")
            for side, (one, other) in enumerate(moves):
                ply = 2 * (first + row - 1) + side
                self.cells[ply] = (one, top, other, bottom)
                if side < len(clocks):
                    self.clocks[ply] = clocks[side]
                for x in np.linspace(one, other, _LETTER_BOXES + 1)[1:-1] if design.letters else ():
                    self.draw.line((x, top if design.letters == "boxes" else bottom - 9, x, bottom), self.colour, 1)

    def _rule(self, start, end, weight):
        if self.design.rules != "dotted":
            self.draw.line((*start, *end), self.colour, weight)
            return
        for x, y in np.linspace(start, end, round(math.dist(start, end) / 6)):
            self.draw.rectangle((x, y, x + 1, y + 1), self.colour)

    def _print(self, text, x, y, size, anchor="mm"):
        self.draw.text((x, y), text, "#202020", ImageFont.load_default(round(size)), anchor)

    def fill_in(self, moves, result, slips):
        """Write the moves and mark the result, and return what stands in each ply's cell."""
        plies = [ply for ply in self.cells if ply < len(moves)]
        struck = self.pick.choice(plies) if slips and plies else -1
        slipped = self.pick.choice(plies[len(plies) // 2 :]) // 2 * 2 if slips and plies else math.inf
        written = {ply + 2 if ply >= slipped else ply: moves[ply] for ply in plies}
        written = {ply: move for ply, move in written.items() if ply in self.cells}
        for ply, move in written.items():
            left, top, right, bottom = self.cells[ply]
            middle, room = (top + bottom) / 2, right - left
            if ply == struck:
                end = self._write(self.pick.choice(moves), left + 3, middle, 0.4 * room)
                for _ in range(3):
                    heights = [middle + self.pick.uniform(-8, 8) for _ in range(2)]
                    self.draw.line((left + 2, heights[0], end, heights[1]), self.ink, 3)
                self._write(move, end + 5, middle, right - end)
            elif self.design.letters and len(move) <= _LETTER_BOXES:
                for index, letter in enumerate(move):
                    self._write(letter, left + (index + 0.2) * room / _LETTER_BOXES, middle, room)
            else:
                self._write(move, left + self.pick.uniform(0.02, 0.2) * room, middle, 0.9 * room)
            if ply in self.clocks:
                one, other = self.clocks[ply]
                self._write(str(max(1, 90 - ply * 2 // 3)), one + 8, middle, other - one - 10)
        if result:
            self._mark(result, max(written, default=0) // 2 * 2 + 2)
        return written

    def _mark(self, result, next_ply):
        if self.design.result == "ring":
            x, y = self.results[result]
            reach = 30 + 6 * len(result)
            self.draw.ellipse((x - reach, y - 27, x + reach, y + 27), outline=self.ink, width=3)
        elif self.design.result == "box":
            self._write(result, 1000, 180, 150)
        elif next_ply in self.cells:
            left, top, right, bottom = self.cells[next_ply]
            self._write(result, left + 8, (top + bottom) / 2, right - left - 10)

    def _write(self, text, x, y, room):
        """Write letter by letter from the left, squeezed into the room, and return where the writing ends."""
        pick, size = self.pick, self.hand.size
        squeeze = min(1, room / (1.05 * self.hand.getlength(text)))
        baseline = y + self.row * pick.gauss(0.28, 0.06)
        for letter in text:
            mask = Image.new("L", (2 * size, 2 * size))
            ImageDraw.Draw(mask).text((size / 2, 1.3 * size), letter, 255, self.hand, "ls")
            mask = mask.rotate(self.slant + pick.gauss(0, 4), Image.Resampling.BILINEAR)
            wide, high = squeeze * pick.uniform(0.9, 1.1), pick.uniform(0.9, 1.15)
            mask = mask.resize((max(1, round(2 * size * wide)), round(2 * size * high)))
            corner = (round(x - wide * size / 2), round(baseline - 1.3 * size * high + pick.gauss(0, 1)))
            self.picture.paste(self.ink, corner, mask)
            x += self.hand.getlength(letter) * wide * pick.uniform(1, 1.12)
        return x


def on_a_table(paper, pick, turns=0):
    """A photograph of a folded sheet of paper, and the function that says where a point of the paper lies in it."""
    size = np.array([1500, 2000])
    width, height = paper.size
    crease, lift = height * pick.uniform(0.35, 0.65), pick.choice([0, 6, 12])
    angle = math.radians(pick.uniform(-9, 9))
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)])
    shifts = [(pick.uniform(-55, 55), pick.uniform(-55, 55)) for _ in corners]
    seen = (corners - (width / 2, height / 2) + shifts) @ turn * pick.uniform(0.78, 0.98) + size / 2
    forth = _homography(corners, seen)

    # The crease runs down the page or across it, and pushes the paper beside it aside.
    if pick.random() < 0.5:
        knots = np.array([0, crease * width / height, width]).round().astype(int)
        drops = [0, lift, 0]
        facets = [
            ((a, 0, b, height), (a, -one, a, height - one, b, height - other, b, -other))
            for a, b, one, other in zip(knots, knots[1:], drops, drops[1:], strict=False)
        ]
        line, moved = (knots[1], 0, knots[1], height), lambda x, y: (x, y + np.interp(x, knots, drops))
    else:
        knots = np.array([0, crease, height]).round().astype(int)
        drops = [0, lift, 0]
        facets = [
            ((0, a, width, b), (-one, a, -other, b, width - other, b, width - one, a))
            for a, b, one, other in zip(knots, knots[1:], drops, drops[1:], strict=False)
        ]
        line, moved = (0, knots[1], width, knots[1]), lambda x, y: (x + np.interp(y, knots, drops), y)
    paper = paper.transform(paper.size, Image.Transform.MESH, facets, Image.Resampling.BILINEAR, fillcolor="white")
    ImageDraw.Draw(paper, "RGBA").line([int(each) for each in line], (0, 0, 0, 3 * lift), 3)

    back = _homography(seen, corners).flatten()[:8].tolist()
    picture = _table_top(tuple(size.tolist()), pick)
    outline = Image.new("L", picture.size)
    ImageDraw.Draw(outline).polygon(seen.flatten().tolist(), 255)
    picture.paste(paper.transform(picture.size, Image.Transform.PERSPECTIVE, back, Image.Resampling.BILINEAR), outline)
    picture.paste("black", mask=_shadow(picture.size, pick))
    picture = picture.filter(ImageFilter.GaussianBlur(pick.uniform(0.3, 0.9))).rotate(90 * turns, expand=True)
    stream = io.BytesIO()
    picture.save(stream, "JPEG", quality=pick.randrange(55, 90))

    def placed(x, y):
        point = forth @ (*moved(x, y), 1)
        x, y = point[:2] / point[2] / size
        for _ in range(turns):
            x, y = y, 1 - x
        return np.array([x, y]) * picture.size

    return Image.open(stream), placed


def _homography(points, images):
    equations = []
    for (x, y), (u, v) in zip(points, images, strict=True):
        equations += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    return np.append(np.linalg.solve(equations, np.ravel(images)), 1).reshape(3, 3)


def _table_top(size, pick):
    noise = np.random.default_rng(pick.randrange(2**32))
    kind = pick.choice(["wood", "dark wood", "cloth", "checked cloth"])
    if kind == "checked cloth":
        stripes = np.arange(300) // 6 % 2
        pattern = 90 * np.add.outer(stripes, stripes)
    else:
        pattern = noise.integers(0, 256, (500, 400) if kind == "cloth" else pick.choice([(350, 7), (7, 300)]))
    mask = Image.fromarray(pattern.astype(np.uint8)).resize(size, Image.Resampling.BILINEAR)
    light, dark = {"wood": ("#c8a070", "#8a6038"), "dark wood": ("#503420", "#20140c")}.get(
        kind, ("#b0c0b0", "#305040")
    )
    table = Image.new("RGB", size, light)
    table.paste(dark, mask=mask)
    return table


def _shadow(size, pick):
    """The darkness of uneven light, and of the hand and the phone."""
    small = Image.fromarray(np.array([[pick.randrange(10, 70) for _ in range(2)] for _ in range(2)], np.uint8))
    small = small.resize((150, 200), Image.Resampling.BILINEAR)
    x, y = pick.uniform(0, 150), pick.uniform(120, 220)
    ImageDraw.Draw(small).ellipse((x - 40, y - 70, x + 40, y + 70), pick.randrange(60, 130))
    return small.filter(ImageFilter.GaussianBlur(pick.uniform(1, 5))).resize(size, Image.Resampling.BILINEAR)


def misplaced(form, photo):
    """The plies whose cell a found form lacks, adds, or has elsewhere than it was drawn."""
    wrong = set(photo.centres) ^ {cell.ply for cell in form.cells}
    for cell in (cell for cell in form.cells if cell.ply in photo.centres):
        corners = np.array(cell.corners)
        for _ in range(form.turns):
            corners = np.stack([1 - corners[:, 1], corners[:, 0]], axis=1)
        corners *= photo.picture.size
        row = math.dist(corners[0], corners[3])
        distance = math.dist(corners.mean(axis=0), np.multiply(photo.centres[cell.ply], photo.picture.size))
        if distance > row / 2 or abs(math.dist(corners[0], corners[1]) - photo.widths[cell.ply]) > row:
            wrong.add(cell.ply)
    return sorted(wrong)
