import subprocess
import sys
import textwrap

import pypdfium2
import pytest

import viewer
from tests import programs
from tests.formats.makers import OPERA, column, moves_in, numbered, opened, pdf, text_of
from viewer.base import limits
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.pdf import process
from viewer.formats.pdf.process import drawn_pages_of
from viewer.reading.faults import MoveFault

PROSE = "The player who has the better development should open the lines before his opponent can catch up with him. "


def paragraphs(data):
    text = text_of(data)
    return [text.string[block.start : block.end] for block in text.blocks]


def test_words_and_paragraphs_are_joined_across_lines_and_pages_without_the_running_heads():
    pages = [
        [
            "A well-known rule says that the knights de-",
            "velop before the bishops, and this well-",
            "known rule is worth keeping in mind when",
        ],
        [
            "one has the choice between the two moves.",
            "   A new paragraph is set in, and it goes on",
            "to a second line.",
        ],
        ["The last page."],
    ]
    heads = [
        [(60, 50, f"{number + 6}"), (200, 50, "First Principles"), (280, 800, f"- {number} -")] for number in (1, 2, 3)
    ]
    assert paragraphs(pdf(*(head + column(lines) for head, lines in zip(heads, pages, strict=True)))) == [
        "A well-known rule says that the knights develop before the bishops, and this well-known rule is worth "
        "keeping in mind when one has the choice between the two moves.",
        "A new paragraph is set in, and it goes on to a second line.",
        "The last page.",
    ]


@pytest.mark.parametrize("line_by_line", [False, True])
def test_two_columns(line_by_line):
    lines = textwrap.wrap(PROSE * 2 + numbered(OPERA), 38)
    half = len(lines) // 2 + 2
    page = column(lines[:half]) + column(lines[half:], x=310)
    data = pdf(sorted(page, key=lambda line: line[1]) if line_by_line else page)
    assert paragraphs(data) == [PROSE * 2 + numbered(OPERA)] and moves_in(data) == [OPERA]


def test_a_table_of_moves_is_not_two_columns_and_a_late_figurine_finds_its_place():
    page = [(60, 100, "1."), (100, 100, "e4"), (310, 100, "e5"), (60, 112, "2."), (106, 112, "f3"), (316, 112, "c6")]
    page += [(100, 112, "N", "SkakNew-Figurine"), (310, 112, "N", "SkakNew-Figurine")]
    assert paragraphs(pdf(page)) == ["1.    e4    e5", "2.    ♘f3    ♘c6"]


def test_bold_tells_the_game_from_a_longer_note():
    lines = [("1.e4 e5 2.Nf3", "Courier-Bold"), ("Another way is 2.f4 exf4 3.Nf3 g5 4.h4 g4 here.", "Courier")]
    lines += [("2...d6", "Courier-Bold"), ("Or 2...Nc6 3.Bb5 a6 4.Ba4 Nf6 5.O-O Be7 instead.", "Courier")]
    assert moves_in(pdf([(60, 100 + 12 * at, *line) for at, line in enumerate(lines)])) == ["e4 e5 Nf3 d6"]


def test_the_outline_is_the_contents_and_a_problem_names_its_page():
    data = pdf(
        column(["Openings", "1. e4 e5"]),
        [*column(["Endings", "1. d4 d5 2. c4 Kh1"]), (60, 300, None)],
        outline=[("Openings", 1), ("Endings", 2)],
    )
    source, games = opened(data, "b.pdf")
    text = source.book.text
    assert [(each.title, text.string[each.start :][:4]) for each in source.book.contents] == [
        ("Openings", "Open"),
        ("Endings", "Endi"),
    ]
    assert str(games[1].problems[0]).startswith('b.pdf:2:16: page 2: "Kh1" is illegal')
    assert [text.origin_at(each.start)[1].page for each in text.pictures] == [2]


def test_the_slips_of_a_scan_are_mended_and_a_changed_move_is_marked():
    scanned = [
        "l. e4 eS 2. N f3 d6é 3, d4 8g4 4. dxe5Bxf3",
        "5. Oxf3 dxe5 6. Be4 Nf£6 7. Qb3 Qe7 and so",
        "it was all as he had said in 1858.",
    ]
    source, [game] = opened(pdf(column(scanned), hidden=True))
    book = source.book
    assert viewer.write_game(game, format="moves").split() == OPERA.split()[:14]
    marked = [book.text.string[each.start : each.end] for each in book.mentions if each.doubt]
    assert marked == ["Be4"]  # the others spell no move as they stand, and only one nearly
    assert len(game.problems) == len(marked) and MoveFault.MISREAD(text='"Be4"', move="Bc4") in [
        problem.message for problem in game.problems
    ]


def test_a_descriptive_scan():
    assert moves_in(pdf(column(["I. P-K4 P-K4 2. Kt-K83 Kl-QB3 3. B-KtS PQR3"]), hidden=True)) == [
        "e4 e5 Nf3 Nc6 Bb5 a6"
    ]


LOCK = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(column(["1. e4"]), trailer=LOCK), FileFault.PASSWORD(name="book")),
        (pdf(column(["1. e4"]), trailer="/Encrypt<</Filter/EBX_HANDLER>>"), FileFault.PDF_DRM(name="book")),
        (pdf(column(["1. e4"]))[:200], FileFault.CUT_OFF(name="book")),
        (pdf(*[[]] * (limits.PDF_PAGES + 1)), FileFault.TOO_MANY_PAGES(name="book", pages=5000)),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value.kind.name,
)
def test_what_cannot_be_read_gets_its_cause(data, cause):
    with pytest.raises(viewer.ReadError) as raised:
        opened(data)
    assert raised.value.message == cause


def test_blank_pages_are_said_to_show_nothing_once_they_are_recognised():
    programs.program("tesseract")
    with pytest.raises(viewer.ReadError) as raised:
        opened(pdf([], [], hidden=True))
    assert raised.value.kind is FileFault.NO_BOARD_OR_TEXT


@pytest.mark.parametrize("end", ["os.abort()", "time.sleep(600)"])
def test_a_page_on_which_the_library_crashes_or_hangs_costs_only_that_page(monkeypatch, end):
    program = (
        "import os, time; from viewer.formats.pdf import worker; own = worker._read_page\n"
        f"worker._read_page = lambda page, number, room: {end} if number == 2 else own(page, number, room)\n"
        "worker.main()"
    )
    monkeypatch.setattr(process, "_command", lambda: [sys.executable, "-c", program])
    monkeypatch.setattr(limits, "PDF_SECONDS_A_PAGE", 4)
    source, games = opened(pdf(column(["1. e4 e5"]), column(["Lost"]), column(["1. d4 d5"])))
    assert len(games) == 2 and [
        (problem.source, problem.line, problem.column, problem.part, problem.kind) for problem in source.problems
    ] == [("book", 1, 1, "page 2", PartFault.PAGE_CRASHED)]


def test_a_second_opening_needs_no_worker(monkeypatch):
    first = text_of(
        data := pdf(
            [*column(["Title", "1. e4 e5"]), (60, 200, "Bold", "Courier-Bold"), (60, 300, None)], outline=[("Title", 1)]
        )
    )
    monkeypatch.setattr(process, "_command", None)
    assert text_of(data) == first


def test_pgn_loads_no_library_for_documents_and_a_pdf_leaves_pdfium_to_its_worker(tmp_path):
    (tmp_path / "a.pgn").write_text('[Event "x"]\n\n1. e4 *')
    (tmp_path / "a.pdf").write_bytes(pdf(column(["1. e4 e5"])))
    program = "import sys, viewer; [list(viewer.read_path(each)) for each in ('a.pgn', 'a.pdf')]"
    program += "; print({'lxml', 'pypdfium2', 'markdown_it'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True).stdout
        == "set()\n"
    )


def test_captions_that_repeat_are_no_running_heads():
    pages = [
        [(60, 60, f"Problem No. {number}"), (60, 400, "Words."), (60, 760, "Black to move")] for number in range(1, 8)
    ]
    pages += [[(60, 60, "Tal - Fischer"), (60, 90, "1. e4 c5")]] * 3
    string = text_of(pdf(*pages)).string
    assert [string.count(words) for words in ("Problem No.", "Black to move", "Tal - Fischer")] == [7, 7, 3]


def test_a_short_paragraph_at_the_top_of_most_pages_is_kept_and_changing_heads_are_not():
    pieces = ["pawn", "knight", "bishop", "rook", "queen", "king", "clock"]

    def kept(tops):
        string = text_of(pdf(*([(60, 60, top), (60, 400, "More words follow.")] for top in tops))).string
        return [top in string for top in tops]

    assert all(kept([f"game for the side with the {piece}." for piece in pieces]))
    assert all(kept([f"It is not yet clear where the {piece} will stand best of all." for piece in pieces]))
    assert not any(kept([f"The {piece.title()} in the Ending" for piece in pieces]))


def test_a_bad_outline_entry_a_turned_page_and_one_without_size():
    data = pdf([(60, 100, "1. e4 e5"), (60, 300, None)], column(["Lost"]), outline=[("A", 1)]).replace(
        b"/Fit]", b"/XYZ]"
    )
    before, between, after = data.split(b"/MediaBox")
    source, games = opened(before + b"/Rotate 90/MediaBox" + between + b"/CropBox[900 900 999 999]/MediaBox" + after)
    assert (len(games), len(source.book.text.pictures), source.problems[0].part) == (1, 1, "page 2")


def test_two_blocks_of_a_table_side_by_side():
    moves = [*OPERA.split(), "", "", ""]
    cells = [(f"{number + 1}.", *moves[2 * number : 2 * number + 2]) for number in range(18)]
    page = [
        (60 + 48 * at, 100 + 12 * row, cell)
        for row in range(9)
        for at, cell in enumerate(cells[row] + cells[row + 9][: 3 * (row < 8)])
    ]
    assert moves_in(pdf([each for each in page if each[2]])) == [OPERA]


def test_the_pages_of_two_workers_come_in_order_and_once(tmp_path):
    document = pypdfium2.PdfDocument.new()
    for number in range(1, 14):
        document.new_page(100 + number, 200)
    document.save(tmp_path / "long.pdf")
    sheets = [drawn for drawn, _, _ in drawn_pages_of(tmp_path / "long.pdf")]
    assert [(each.number, each.width, each.fault) for each in sheets] == [(at, 100 + at, "") for at in range(1, 14)]
