import io

import pytest
from PIL import Image

import viewer
from tests.formats.makers import opened, zipped
from tests.pictures.drawing import ITALIAN, board, encoded
from viewer.cli.main import main
from viewer.formats.containers import open_file
from viewer.formats.faults import FileFault
from viewer.formats.picture_sets import listing_of
from viewer.reading.options import Options
from viewer.reading.source import Source

ENDING = "6k1/5ppp/8/8/8/8/5PPP/3R2K1"


def pages():
    return {"p10.png": encoded(board(ENDING)), "P9.JPG": encoded(board(), "JPEG"), "._p1.png": b"attributes"}


def written(folder, files):
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    return folder


def boards(games):
    return [game.board().board_fen() for game in games]


def test_a_folder_and_a_zip_of_the_same_pictures_are_the_same_book(tmp_path):
    folder = Source("scans", open_file(written(tmp_path / "scans", pages() | {"notes.txt": b"x"})), Options())
    assert boards(folder.games()) == [ITALIAN, ENDING]
    archive, games = opened(written(tmp_path, {"book.cbz": zipped(pages() | {"notes.txt": "x"})}) / "book.cbz")
    assert (boards(games), archive.book.text.identity) == ([ITALIAN, ENDING], folder.book.text.identity)
    for source in (folder, archive):
        assert Image.open(io.BytesIO(source.document.page_picture(2, 300))).size == (300, 300)


def test_every_page_of_a_tiff_in_a_folder_is_read(tmp_path):
    both = encoded(board(ENDING), "TIFF", save_all=True, append_images=[board()])
    folder = written(tmp_path, {"1.tif": both, "2.png": encoded(board(ENDING))})
    assert boards(viewer.read_path(folder)) == [ENDING, ITALIAN, ENDING]


def test_the_command_line_takes_a_folder(tmp_path, capsys):
    main(["convert", str(written(tmp_path, pages()))])
    output = capsys.readouterr().out
    assert 0 < output.index(ITALIAN) < output.index(ENDING)


def test_a_listing_from_elsewhere_opens_no_files(tmp_path):
    written(tmp_path, pages() | {"list": listing_of([tmp_path / "p10.png"])})
    with pytest.raises(viewer.ReadError) as raised:
        opened(tmp_path / "list")
    assert raised.value.kind is FileFault.DAMAGED
