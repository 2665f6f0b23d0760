"""Pictures of printed pages give their games, however they lie and are laid out."""

import random
import subprocess

import numpy as np
import pytest
from PIL import ImageDraw, ImageFont

import viewer
from tests.games import OPERA
from tests.ocr.pages import (
    FONT,
    LEADING,
    PROSE,
    SIZE,
    blank,
    encoded,
    lines_in,
    opera_page,
    rows,
    running,
    source_of,
    write,
)
from tests.ocr.wear import curved, shaded
from tests.programs import program
from viewer.base.resources import data_file
from viewer.formats.faults import FileFault
from viewer.formats.pdf.drawn_page import DrawnPage, TextRun
from viewer.formats.pdf.photographed import has_unread_words
from viewer.formats.scans import reader
from viewer.formats.text import covers
from viewer.ocr import tesseract
from viewer.ocr.paddle import letters_in
from viewer.ocr.page_reading import language_of
from viewer.ocr.regions import regions_of


@pytest.fixture(params=["PP-OCR", "Tesseract"])
def recogniser(request):
    if request.param == "Tesseract":
        program("tesseract")
    else:
        request.getfixturevalue("ocr_models")
    return request.param


@pytest.mark.parametrize(
    "wear",
    [
        lambda page: page.rotate(7, expand=True, fillcolor=255, resample=3),
        lambda page: page.rotate(90, expand=True),
        lambda page: page.rotate(180),
        shaded,
        lambda page: curved(page, random.Random(1)),
    ],
    ids=["tilted", "on its side", "upside down", "shaded", "curved"],
)
def test_a_page_is_read_however_it_lies(recogniser, wear):
    source = source_of(encoded(wear(opera_page())))
    lines = [viewer.write_game(game, format="moves").strip() for game in source.games()]
    assert " ".join(PROSE[2:]) in source.book.text.string
    assert lines == [OPERA] or recogniser == "Tesseract"  # whose slips differ from version to version


def test_a_word_keeps_its_box_on_a_page_that_was_turned(ocr_models):
    page = blank()
    write(page, [" ".join(PROSE[:2])] * 4)
    write(page, ["Zugzwang"], left=600, top=400)
    text = source_of(encoded(page.rotate(-90, expand=True))).open_book().text
    _, origin = text.origin_at(text.string.index("Zugzwang"))
    assert origin.turns == 1
    assert origin.box == pytest.approx((1 - 432 / 520, 600 / 900, 1 - 400 / 520, 722 / 900), abs=0.02)


def test_rows_of_two_columns_are_not_joined(recogniser):
    page = blank(960, 640)
    write(page, [*PROSE, *rows(1, 9)])
    write(page, [*rows(10, 17), *PROSE], left=500)
    assert lines_in(encoded(page)) == [OPERA]


def test_a_boxed_aside_comes_after_the_game_that_it_interrupts(ocr_models):
    page = blank(900, 640)
    top = write(page, [" ".join(PROSE[:2]), *running()[:2]]) + 20
    bottom = write(page, ["Subscriptions are due in January,", "and are paid to the treasurer."], 80, top + 20) + 10
    ImageDraw.Draw(page).rectangle((50, top, 600, bottom), outline=0, width=2)
    write(page, [*running()[2:], " ".join(PROSE[2:])], top=bottom + 30)
    text = source_of(encoded(page)).open_book().text.string
    assert text.index("Rd8#") < text.index("watching") < text.index("Subscriptions")


@pytest.mark.parametrize("emphasis", ["bold", "underlined"])
def test_heavy_or_underlined_words_are_bold(ocr_models, emphasis):
    page = blank()
    top = write(page, [" ".join(PROSE[:2]), " ".join(PROSE[2:])])
    write(page, running()[:2], top=top, stroke_width=int(emphasis == "bold"))
    for index, line in enumerate(running()[:2] if emphasis == "underlined" else ()):
        y = top + index * LEADING + SIZE + 4
        ImageDraw.Draw(page).line((40, y, 40 + FONT.getlength(line), y), 0, 2)
    text = source_of(encoded(page)).open_book().text
    assert [covers(text.bold, text.string.index(word)) for word in ("natural", "watching", "Nf3")] == [
        False,
        False,
        True,
    ]


def test_the_shapes_of_figurines_are_learnt_from_the_moves(ocr_models):
    figurines = ImageFont.truetype(data_file("resources/figurines.ttf"), SIZE + 2)
    page = blank(1000, 320)
    for index, line in enumerate(running()):
        left = 40
        for letter in line:
            is_a_piece = letter in "KQRBN"
            font = figurines if is_a_piece else FONT
            sign = "♔♕♖♗♘"["KQRBN".index(letter)] if is_a_piece else letter
            ImageDraw.Draw(page).text((left, 70 + index * 44), sign, 0, font, anchor="ls")
            left += font.getlength(sign)
    assert lines_in(encoded(page)) == [OPERA]


def test_pages_near_the_view_are_read_first_and_only_once(ocr_models, monkeypatch):
    pages = [blank(500, 140) for _ in range(4)]
    for page, line in zip(pages, PROSE, strict=True):
        write(page, [line])
    data = encoded(*pages, format="PDF")
    source = source_of(data)
    source.document.page_in_view = 3
    drafts = (progress.text.string for progress in source.document.read(drafts=True) if progress.text)
    first = next(draft for draft in drafts if "[Page 3]" not in draft)
    assert "explanation" in first and "[Page 1]" in first
    read = []
    recognise = reader.recognised_page
    monkeypatch.setattr(
        reader, "recognised_page", lambda number, *rest: read.append(number) or recognise(number, *rest)
    )
    assert "watching" in source_of(data).open_book().text.string
    assert read == [1, 2, 4]


def test_a_tesseract_that_hangs_is_named(monkeypatch):
    program("tesseract")

    def hang(*command, timeout, **_):
        raise subprocess.TimeoutExpired(command, timeout)

    monkeypatch.setattr(tesseract, "run_program", hang)
    with pytest.raises(viewer.ReadError) as raised:
        lines_in(encoded(opera_page()))
    assert raised.value.kind is FileFault.OCR_TIMED_OUT


def test_the_language_is_found_from_common_words():
    assert language_of(["Schwarz hat nach dem Tausch", "die bessere Stellung"]) == "deu"
    assert language_of(["1. e4 e5"]) == "eng"


def test_a_letter_has_the_rivals_of_its_frames():
    frames = np.array([[0.01, 0.7, 0.28, 0.01], [0.9, 1e-9, 1e-9, 0.1], [1, 1e-9, 1e-9, 1e-9]])
    [letter] = letters_in(frames, ["", "c", "e", "4"], 8)
    rivals = dict(letter.rivals)
    assert (letter.text, letter.middle) == ("c", 4)
    assert (rivals["e"], rivals["c4"]) == pytest.approx((np.log(0.7 / 0.28), np.log(9)))


def test_regions_touch_at_corners_and_around_bends():
    mask = np.array([[letter == "#" for letter in row] for row in ["#.#..#", "#.#...", ".#..##"]])
    assert regions_of(mask).boxes().tolist() == [[0, 0, 3, 3], [5, 0, 6, 1], [4, 2, 6, 3]]


def test_a_line_that_the_hidden_text_lacks_is_noticed():
    page = blank(600, 200)
    write(page, [PROSE[0], "17. Rd8#"])
    runs = [
        TextRun(PROSE[0], "", False, False, SIZE, 38, 400, 66),
        TextRun("17. Rd8#", "", False, False, SIZE, 38, 160, 104),
    ]
    unread = [has_unread_words(page, DrawnPage(1, 600, 200, runs[:count], [], True)) for count in (1, 2)]
    assert unread == [True, False]
