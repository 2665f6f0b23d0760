"""Draws printed pages for the tests of scans."""

import io

from PIL import Image, ImageDraw, ImageFont

import viewer
from tests.games import OPERA
from viewer.reading.options import Options
from viewer.reading.source import Source

SIZE = 26
LEADING = 38
FONT = ImageFont.load_default(SIZE)
PROSE = [
    "A natural move, which was",
    "made at once and which hardly",
    "needs any word of explanation",
    "from those who were watching.",
]


def blank(width=900, height=520):
    return Image.new("L", (width, height), 255)


def write(page, lines, left=40, top=40, **style):
    """Draw lines, with a tab between a row's cells, and return the top of the next."""
    for line in lines:
        for offset, cell in zip((0, 60, 230), line.split("\t"), strict=False):
            ImageDraw.Draw(page).text((left + offset, top), cell, 0, FONT, **style)
        top += LEADING
    return top


def rows(first=1, last=17):
    moves = OPERA.split()
    return ["\t".join([f"{number}.", *moves[2 * number - 2 : 2 * number]]) for number in range(first, last + 1)]


def running(moves_a_line=4):
    words = [row.replace("\t", " ") for row in rows()]
    return [" ".join(words[start : start + moves_a_line]) for start in range(0, len(words), moves_a_line)]


def opera_page():
    page = blank()
    write(page, [" ".join(PROSE[:2]), " ".join(PROSE[2:]), "", *running()])
    return page


def encoded(*pages, format="PNG"):
    stream = io.BytesIO()
    pages[0].save(stream, format, **({"save_all": True, "append_images": pages[1:]} if format != "PNG" else {}))
    return stream.getvalue()


def source_of(data):
    return Source("scan", io.BytesIO(data), Options())


def lines_in(data):
    return [viewer.write_game(game, format="moves").strip() for game in source_of(data).games()]
