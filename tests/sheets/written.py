"""Makes the text of a score sheet from words, as if the network had read them."""

import re

import numpy as np

from viewer.formats.pdf.drawn_page import DrawnCell, DrawnPage
from viewer.formats.pdf.reader import text_of
from viewer.reading.options import Options
from viewer.reading.prose.book import Book
from viewer.reading.sheets.reader import sheet_games
from viewer.sheets.cells import ALPHABET
from viewer.sheets.frames import likeliest_text, packed


def frames_of(word):
    """A word such as "N[f|h]3" has two letters in one place, of which the first is a little likelier."""
    places = [part.split("|") for part in re.findall(r"(?<=\[)[^]]+|(?<!\|)[^][|](?![^[]*])", word)]
    frames = np.full((2 * len(places) + 1, len(ALPHABET)), 1e-7)
    frames[::2, 0] = 1
    for index, letters in enumerate(places):
        for rank, letter in enumerate(letters):
            frames[2 * index + 1, max(0, ALPHABET.find(letter.replace("0", "O")))] = 1 - rank / 5
    return frames / frames.sum(axis=1, keepdims=True)


def sheets_text(*sheets, first_plies=()):
    """Each sheet is a string of cells, with _ for an empty one."""
    pages = []
    for number, words in enumerate(sheets, 1):
        first = first_plies[number - 1] if first_plies else 0
        frames = map(frames_of, words.split())
        cells = [
            DrawnCell(likeliest_text(each), ply, packed(each), (0.1, 0.1, 0.2, 0.2), 0)
            for ply, each in enumerate(frames, first)
        ]
        pages.append(DrawnPage(number, 600, 800, [], [], True, cells=cells))
    return text_of(pages)


def read(text, *corrections, **options):
    book = Book(text)
    return book, list(sheet_games("sheet", book, Options(corrections=lambda _: corrections, **options)))
