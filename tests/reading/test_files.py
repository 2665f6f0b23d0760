"""Files as people save them: every layout in every encoding, and archives."""

import bz2
import gzip
import io
import lzma
import sys
import zipfile

import pytest

import viewer
from tests.games import OPERA, pgn, san
from viewer.base import limits
from viewer.formats.faults import FileFault, PartFault
from viewer.library.index.stored_games import open_games
from viewer.pictures.decoding import PictureFault
from viewer.reading.options import Options
from viewer.reading.pgn import boundaries

FIRST, SECOND = pgn("1. e4 e5 2. Nf3 1-0", White="Müller", Result="1-0"), pgn("1. d4 d5 *", Event="Second")
BOTH = FIRST + "\n" + SECOND
LAYOUTS = {
    "usual": BOTH,
    "no blank lines": BOTH.replace("\n\n", "\n"),
    "blank lines everywhere": BOTH.replace("\n", "\n\n\n"),
    "one line": BOTH.replace("\n", " "),
    "no results": BOTH.replace(" 1-0\n", "\n").replace(" *\n", "\n"),
    "indented": "".join("   " + line for line in BOTH.splitlines(True)),
    "quoted mail": "Have a look:\n\n" + "".join("> " + line for line in BOTH.splitlines(True)),
    "prose around": f"My games [2024]\n=====\n\n{FIRST}\nThe next was longer; enjoy it.\n\n{SECOND}\nThat is all.\n",
    "escape lines": f'% [Event "x"] {{\n{FIRST}% another {{\n{SECOND}',
    "tags in a comment": BOTH.replace("e5", '{see\n\n[Event "Other"]\n[Site "There"]\n\n1. c4} e5'),
    "nested braces": BOTH.replace("e5", "{a {b} c} e5"),
    "a brace in a tag": BOTH.replace("Club match", "Club { match"),
    "a brace after a semicolon": BOTH.replace("e5", "; {\ne5"),
    "typographic quotes": BOTH.replace(' "', " “").replace('"]', "”]"),
    "joined files": f"\ufeff{FIRST}\ufeff{SECOND}",
    "second without tags": f"{FIRST}\n1. d4 d5 *\n",
    "first without tags": f"1. e4 e5 2. Nf3 1-0\n\n{SECOND}",
    "Event not first": BOTH.replace("[Event", '[Site "x"]\n[Event'),
    "end-of-file mark": BOTH + "\x1a",
}


def library_games(path):
    library = open_games(path, Options())
    list(library.fill())
    return [library.game(number) for number in range(len(library))]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_index_and_the_reader_find_the_same_games(layout, tmp_path):
    path = tmp_path / "games.pgn"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"):
        for line_end in ("\n", "\r\n", "\r"):
            path.write_bytes(LAYOUTS[layout].replace("\n", line_end).encode(encoding, "ignore"))
            read = list(viewer.read_path(path))
            assert [(san(game), game.problems) for game in read] == [("e4 e5 Nf3", []), ("d4 d5", [])], (
                encoding,
                line_end,
            )
            assert list(map(viewer.write_game, library_games(path))) == list(map(viewer.write_game, read))
            assert read[0].tags.get("White", "Müller") == "Müller"


def test_games_are_the_same_wherever_the_blocks_end(tmp_path, monkeypatch):
    path = tmp_path / "games.pgn"
    chosen = ("usual", "tags in a comment", "no blank lines", "second without tags", "nested braces")
    path.write_text("\n".join(LAYOUTS[name] * 150 for name in chosen) + pgn("1. Ke2 *"), "utf-8")
    monkeypatch.setattr(boundaries, "LOOKAHEAD", 500)
    for size in (1009, 4096, 1 << 20):
        monkeypatch.setattr(boundaries, "BLOCK_BYTES", size)
        *games, last = viewer.read_path(path)
        assert [san(game) for game in games] == ["e4 e5 Nf3", "d4 d5"] * 750
        assert last.problems[0].line == path.read_text("utf-8").count("\n")


def test_games_without_moves_stay_apart():
    assert len(viewer.read_text('[Event "a"]\n[White "b"]\n\n[Event "c"]\n[White "d"]\n[Event "e"]\n')) == 3


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Réti"),
        ("cp1252", "Sämisch, Jürgen"),
        ("cp1252", "Ólafsson, Friðrik"),
        ("cp1252", "Peña"),
        ("cp1251", "Чигорин, Михаил"),
        ("cp1251", "Таль"),
        ("koi8-r", "Алехин, Александр"),
        ("cp866", "Ботвинник, Михаил"),
        ("cp1250", "Wojtaszek, Radosław"),
        ("cp1250", "Opočenský, Jiří"),
        ("cp1253", "Κοτρωνιάς, Βασίλειος"),
    ],
)
def test_the_code_page_is_found(encoding, name, tmp_path):
    path = tmp_path / "game.pgn"
    path.write_bytes(pgn("1. e4 *", White=name).encode(encoding))
    assert next(viewer.read_path(path)).tags["White"] == name


def test_russian_piece_letters_in_a_code_page(tmp_path):
    (tmp_path / "game.txt").write_bytes("1. e4 e5 2. Кf3 Кc6 3. Сb5".encode("cp1251"))
    assert san(next(viewer.read_path(tmp_path / "game.txt"))) == "e4 e5 Nf3 Nc6 Bb5"


@pytest.mark.parametrize(("encoding", "name"), [("shift_jis", "ソ表"), ("cp1257", "Tāls"), ("utf-16", "Tāls")])
def test_the_encoding_can_be_given(encoding, name, tmp_path):
    (tmp_path / "game.pgn").write_bytes(pgn("1. e4 *", White=name).encode(encoding))
    assert next(viewer.read_path(tmp_path / "game.pgn", encoding=encoding)).tags["White"] == name


def test_joined_files_in_two_encodings(tmp_path):
    (tmp_path / "games.pgn").write_bytes(FIRST.encode() + FIRST.encode("cp1252"))
    assert [game.tags["White"] for game in viewer.read_path(tmp_path / "games.pgn")] == ["Müller"] * 2


def zipped(data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("readme.txt", "Hello")
        archive.writestr("a/games.PGN", data)
    return buffer.getvalue()


def zstd(data):
    return __import__("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd").zstd.compress(data)


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, zstd, zipped])
def test_archives(pack, tmp_path):
    path = tmp_path / "games"
    path.write_bytes(pack(BOTH.encode("utf-16")))
    assert (
        [san(game) for game in viewer.read_path(path)]
        == [san(game) for game in library_games(path)]
        == ["e4 e5 Nf3", "d4 d5"]
    )


def test_a_cut_off_archive_opens_and_says_so(tmp_path):
    packed = gzip.compress("".join(pgn(OPERA + " *", Round=number) for number in range(400)).encode())
    (tmp_path / "games.gz").write_bytes(packed[: len(packed) // 2])
    games = list(viewer.read_path(tmp_path / "games.gz"))
    assert len(games) > 100
    assert games[-1].problems[-1].kind is PartFault.ARCHIVE_CUT_OFF


def test_an_archive_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACK_RATIO_FROM", 1 << 20)
    (tmp_path / "games.bz2").write_bytes(bz2.compress(BOTH.encode() + b" " * (4 << 20)))
    with pytest.raises(viewer.ReadError) as raised:
        list(viewer.read_path(tmp_path / "games.bz2"))
    assert raised.value.kind is FileFault.UNPACKS_TOO_MUCH


def test_what_is_no_game_file_gets_one_sentence(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(50))
    (tmp_path / "a.bin").write_bytes(bytes(range(256)))
    (tmp_path / "empty").mkdir()
    for name, kind in (
        ("missing", FileFault.MISSING),
        ("empty", FileFault.IS_A_FOLDER),
        ("a.png", PictureFault.DAMAGED),
        ("a.bin", FileFault.NOT_TEXT),
    ):
        with pytest.raises(viewer.ReadError) as raised:
            list(viewer.read_path(tmp_path / name))
        assert raised.value.kind is kind
