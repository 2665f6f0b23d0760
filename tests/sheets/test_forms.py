import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.sheets.forms import DESIGNS, PAPER, misplaced, on_a_table, photograph
from viewer.formats.scans.score_sheet import cells_on
from viewer.sheets.form import find_form
from viewer.sheets.rings import RINGED, ringed_cells

MOVES = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Bxc6", "dxc6", "O-O", "Qd6"] * 7
PROSE = "White keeps the better pawns, but the two bishops give Black enough play for them in the ending"


@pytest.mark.parametrize("name", DESIGNS)
def test_each_cell_is_found_where_it_was_drawn(name):
    photo = photograph(MOVES, seed=100 + list(DESIGNS).index(name), design=DESIGNS[name], slips=True)
    assert misplaced(find_form(photo.picture), photo) == []


@pytest.mark.parametrize(("turns", "first"), [(1, 41), (2, 61)])
def test_a_second_page_is_numbered_on_whichever_way_up_it_lies(turns, first):
    photo = photograph(MOVES * 2, seed=turns, design=DESIGNS["fide"], first=first, turns=turns)
    form = find_form(photo.picture)
    assert form.cells[0].ply == 2 * (first - 1)
    assert misplaced(form, photo) == []


def test_a_block_whose_numbers_are_hidden_is_counted_from_its_neighbour():
    page = ruled_page(rows=30, numbered=[1])
    assert [cell.ply for cell in find_form(page).cells] == list(range(120))


def test_a_dim_photograph_is_not_taken_for_light_letters_on_a_dark_ground():
    photo = photograph(MOVES, seed=5, design=DESIGNS["us"])
    assert misplaced(find_form(photo.picture.point(lambda value: value * 0.3)), photo) == []


def test_the_ringed_result_is_cut_out_and_the_others_are_not():
    photo = photograph(MOVES, seed=3, design=DESIGNS["us"], result="0-1")
    form = find_form(photo.picture)
    (ring,) = ringed_cells(form)
    assert ring.ply == RINGED
    assert ring.corners[0][0] > form.cells[-2].corners[0][0] - 0.05  # the last of the three, under the second block
    assert ringed_cells(find_form(photograph(MOVES, seed=3, design=DESIGNS["us"]).picture)) == []


def ruled_page(rows, numbered=(), moves=(), top=200):
    """A page with two ruled blocks, of which those in `numbered` have their numbers."""
    page = Image.new("RGB", PAPER, "white")
    draw, font = ImageDraw.Draw(page), ImageFont.load_default(22)
    for row in range(rows + 1):
        draw.line((120, top + 40 * row, 1120, top + 40 * row), "black", 2)
    for x in (120, 170, 395, 620, 670, 895, 1120):
        draw.line((x, top, x, top + 40 * rows), "black", 2)
    for index in range(2 * rows):
        block, row = divmod(index, rows)
        x, y = 145 + 500 * block, top + 20 + 40 * row
        if block in numbered:
            draw.text((x, y), str(index + 1), "black", font, "mm")
        for side, move in enumerate(moves[2 * index : 2 * index + 2]):
            draw.text((x + 50 + 225 * side, y), move, "black", font, "lm")
    return page


def with_prose(page, heights):
    for y in heights:
        ImageDraw.Draw(page).text((120, y), PROSE, "black", ImageFont.load_default(23))
    return page


@pytest.mark.parametrize(("moves", "cells"), [(60, 0), (54, 54)])
def test_among_prose_a_full_table_is_print_and_one_with_empty_rows_is_a_sheet(moves, cells):
    table = ruled_page(rows=15, numbered=[0, 1], moves=MOVES[:moves], top=560)
    assert len(cells_on(table)) == moves
    page = with_prose(table, range(100, 520, 30))
    assert find_form(page)
    assert len(cells_on(page)) == cells


def test_lined_paper_without_numbers_is_no_sheet():
    picture, _ = on_a_table(ruled_page(rows=30, moves=MOVES), random.Random(1))
    assert cells_on(picture) == []


def test_prose_is_no_sheet():
    assert cells_on(with_prose(Image.new("RGB", PAPER, "white"), range(100, 1650, 30))) == []


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000), (600, 800)])
def test_odd_pictures_are_no_sheets(size):
    noise = np.random.default_rng(0).integers(0, 256, size[::-1], np.uint8)
    for picture in (Image.new("L", size), Image.new("RGBA", size, "white"), Image.fromarray(noise)):
        assert cells_on(picture) == []
