import chess
import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.formats.makers import MATE_IN_TWO, png
from tests.pictures.drawing import ITALIAN, blotted, board, encoded, page, photographed
from viewer.base import limits
from viewer.cli.main import main
from viewer.game.problems import Unreadable
from viewer.pictures.decoding import PictureFault, pages_of
from viewer.pictures.detected_board import board_of, detect_boards, warnings_about

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def fen(tmp_path, capsys):
    def run(picture, *flags):
        (tmp_path / "picture").write_bytes(picture if isinstance(picture, bytes) else encoded(picture))
        status = main(["fen", str(tmp_path / "picture"), *flags])
        out, err = capsys.readouterr()
        return status, out.split("\n")[:-1], err

    return run


@pytest.mark.parametrize("hatched", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda picture: picture,
        lambda picture: picture.crop((30, 30, 414, 414)),
        lambda picture: picture.resize((230, 230), Image.Resampling.BOX),
        lambda picture: picture.rotate(4, Image.Resampling.BICUBIC, expand=True, fillcolor="white"),
        lambda picture: picture.rotate(90),
        lambda picture: encoded(photographed(picture), "JPEG", quality=60),
    ],
    ids=["as drawn", "cut close", "small", "tilted", "on its side", "photographed"],
)
def test_a_board_is_found_and_read(fen, hatched, change):
    assert fen(change(board(hatched=hatched))) == (0, [f"{ITALIAN} w KQkq - 0 1"], "")


def test_several_boards_come_in_the_order_of_reading(fen):
    sheet = page("Two exercises", board(hatched=True), "and some words between them", board("k7/8/1K6/8/8/8/8/6Q1"))
    sheet.paste(board(MATE_IN_TWO, hatched=True), (800, 165))
    assert fen(sheet, "--board") == (0, [ITALIAN, MATE_IN_TWO, "k7/8/1K6/8/8/8/8/6Q1"], "")


def test_the_side_comes_from_the_coordinates_or_is_said_to_be_a_guess(fen):
    assert fen(board(MATE_IN_TWO, turned=True, numbers=True), "--board") == (0, [MATE_IN_TWO], "")
    status, lines, message = fen(board(turned=True), "--board")
    assert (status, lines) == (1, [ITALIAN]) and "read as from Black's" in message


def test_a_doubtful_square_is_named(fen):
    status, _, message = fen(blotted(board(), chess.C4, board(ITALIAN.replace("2B1P3", "2N1P3"))))
    assert status == 1 and message.endswith("board 1: the picture is unclear at c4\n")


@pytest.mark.parametrize(
    "picture",
    [
        lambda: page(*["Only words, line upon line of them."] * 25),
        lambda: board(size=10),
        lambda: Image.new("L", (1, 1)),
    ],
)
def test_no_board_gives_none(fen, picture):
    status, lines, message = fen(picture())
    assert (status, lines) == (1, []) and "no chessboard was found" in message


@pytest.mark.parametrize(
    ("data", "cause"),
    [(png()[:50], "cut off or damaged"), (png(stated=(9000, 9000)), "limit of 70 million")],
    ids=["cut", "huge"],
)
def test_a_bad_picture_gets_its_cause(fen, data, cause):
    status, _, message = fen(data)
    assert status == 2 and cause in message


def causes(picture):
    [detected] = detect_boards(picture)
    return " ".join(map(str, warnings_about(board_of(detected.placement()), [], detected)))


@pytest.mark.parametrize("degrees", [-8, -4, 4, 5, 6, 12])
def test_a_faintly_shaded_board_is_found_at_a_tilt(degrees):
    faint = board().convert("L").point(lambda grey: grey if grey < 100 else 225 + (grey - 130) * 30 // 105)
    [detected] = detect_boards(faint.rotate(degrees, Image.Resampling.BICUBIC, True, fillcolor=255))
    assert board_of(detected.placement()).board_fen() == ITALIAN


def test_a_negative_is_warned_about():
    assert "negative" in causes(ImageOps.invert(board()))


def test_pawns_that_have_passed_each_other_put_the_side_in_doubt():
    passed = "r5k1/r7/1P6/8/8/6p1/R7/R5K1"
    assert "from which side" in causes(board(passed))
    assert "from which side" not in causes(board(passed, numbers=True))
    assert "from which side" not in causes(board("r5k1/r7/1p6/8/8/6P1/R7/R5K1"))


def test_a_side_that_is_merely_unlikely_is_warned_about():
    assert "from which side" in causes(board("8/1R6/4pk2/3p4/3P1K2/4P3/r7/8", turned=True))


def test_a_chequered_page_is_no_board():
    pattern = np.add.outer(np.arange(2000) // 25, np.arange(1500) // 25) % 2 * 255
    assert detect_boards(Image.fromarray(pattern.astype(np.uint8))) == []


def test_a_tiff_of_sixteen_bits_is_read_in_either_byte_order():
    for mode, order in (("I;16", "<"), ("I;16B", ">")):
        picture = Image.frombytes(mode, (2, 1), np.array([0x1000, 0xF000], f"{order}u2").tobytes())
        assert next(pages_of(encoded(picture, "TIFF"))).tobytes() == b"\x10\xf0"


def test_a_tiff_of_too_many_pages_is_refused_before_any_is_read(monkeypatch):
    dot = Image.new("L", (8, 8))
    data = encoded(dot, "TIFF", save_all=True, append_images=[dot] * 2)
    assert len(list(pages_of(data))) == 3
    monkeypatch.setattr(limits, "PDF_PAGES", 2)
    with pytest.raises(Unreadable) as raised:
        next(pages_of(data))
    assert raised.value.message == PictureFault.TOO_MANY_PAGES(pages=2)
