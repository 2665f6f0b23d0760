import os
import subprocess
import sys
import time

import pytest

import viewer
import viewer.base.cache
from tests.games import OPERA, one, pgn, san
from tests.library import helpers
from tests.library.helpers import search
from viewer.base.work import finish
from viewer.game.changes import Change
from viewer.game.record import line_from
from viewer.library import saving
from viewer.library.index import cache as index_cache
from viewer.library.index import stored_games as libraries
from viewer.library.index.file_version import FileChanged
from viewer.library.index.stored_games import open_games
from viewer.library.rereading import correct_unread, replace_move
from viewer.library.search.filters import Filter
from viewer.library.splicing import EncodingTooNarrow
from viewer.reading.options import Options


def opened(path):
    return helpers.opened(path).stored


@pytest.fixture
def large(tmp_path, monkeypatch):
    """A file that is read in place and cached, as one of many megabytes is."""
    monkeypatch.setattr(libraries, "IN_MEMORY_BYTES", 1000)
    path = tmp_path / "large.pgn"
    path.write_text(
        "\n".join(pgn("1. e4 e5 *" if number != 8000 else "1. Ke2 *", Round=number) for number in range(9000))
    )
    return path


def scanned_blocks(path):
    library = open_games(path, Options())
    return len(list(library.fill())) - 1, library


def test_a_second_opening_uses_the_cache(large):
    first, _ = scanned_blocks(large)
    second, library = scanned_blocks(large)
    assert (first > 2, second, len(library), library.tags(8999)["Round"]) == (True, 1, 9000, "8999")
    assert library.game(8000).problems[0].line == 8000 * 8 + 7


@pytest.mark.parametrize(
    "damage", [lambda data: data[:-9], lambda data: data[:-500] + b"x" + data[-499:], lambda data: b""]
)
def test_a_damaged_cache_is_rebuilt(large, damage):
    opened(large)
    cache = viewer.base.cache._file(index_cache._name(large))
    whole = cache.read_bytes()
    cache.write_bytes(damage(whole))
    assert len(opened(large)) == 9000
    assert cache.read_bytes() == whole


def test_a_change_is_noticed_even_if_size_and_time_are_put_back(large):
    library, before = opened(large), large.stat()
    time.sleep(0.02)
    large.write_text(large.read_text().replace('"Club match"', '"Club"', 1) + " " * 6)
    os.utime(large, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(FileChanged):
        library.game(5)
    assert opened(large).tags(5)["Event"] == "Club match"


def test_the_cache_has_a_cap(large, tmp_path, monkeypatch):
    monkeypatch.setattr(viewer.base.cache, "CACHE_BYTES", 100_000)
    for name in "abc":
        (tmp_path / name).write_bytes(large.read_bytes())
        opened(tmp_path / name)
    assert list(viewer.base.cache._file(index_cache._name(large)).parent.iterdir()) == [
        viewer.base.cache._file(index_cache._name(tmp_path / "c"))
    ]


def test_columns_agree_with_the_reader_on_odd_tags(tmp_path):
    path = tmp_path / "odd.pgn"
    whites = ['[White "b"]', '[white  "A"]', "[White “É”]", '[White "c \\"x\\""]', '[Site "none"]', '[White "?"]']
    path.write_text("".join(f'[Event "e"]\n{white}\n\n1. e4 {{\n[White "0"]}} *\n\n' for white in whites), "utf-8")
    collection = helpers.opened(path)
    assert search(collection, Filter(), "White") == [1, 0, 3, 2, 4, 5]
    assert search(collection, Filter(), "White", descending=True) == [2, 3, 0, 1, 4, 5]
    assert search(collection, Filter(player="e")) == [2]


def test_numbers_sort_as_numbers_and_names_match_in_either_order(tmp_path):
    (tmp_path / "a.pgn").write_text(
        "".join(pgn("*", WhiteElo=elo, White=name) for elo, name in ((2100, "Løken, Per"), (950, "Per"))), "utf-8"
    )
    collection = helpers.opened(tmp_path / "a.pgn")
    assert search(collection, Filter(), "WhiteElo") == [1, 0]
    assert search(collection, Filter(player="per loken")) == [0]


def commented(collection, id, text):
    helpers.comment(collection, id, text)
    return collection.contents


def test_editing_one_game_of_100_000_changes_no_other_byte(tmp_path):
    path = tmp_path / "many.pgn"
    games = [
        pgn("1.e4   e5 2.Nf3 *", Round=number, Site="Köln").replace("\n", "\r\n").encode("cp1252") + b"\r\n"
        for number in range(100_000)
    ]
    path.write_bytes(b"".join(games))
    path.chmod(0o640)
    library = helpers.opened(path)
    finish(saving.save(commented(library, 60_000, "Très bien"), path))
    data, before, after = path.read_bytes(), b"".join(games[:60_000]), b"".join(games[60_001:])
    assert (data.startswith(before), data.endswith(after), path.stat().st_mode & 0o777) == (
        True,
        True,
        0o640 if os.name == "posix" else 0o666,
    )
    assert data[len(before) : -len(after)].endswith("\r\n1. e4 {Très bien} 1... e5 2. Nf3 *\r\n\r\n".encode("cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1251"])
def test_the_file_keeps_its_encoding(tmp_path, encoding):
    path, second = tmp_path / "a.pgn", pgn("1.d4 *", White="Чигорин")
    path.write_bytes((pgn("1. e4 *") + "\n" + second).encode(encoding))
    library = helpers.opened(path)
    edits = commented(library, 0, "Лучше")
    finish(saving.save(edits, path))
    assert path.read_bytes() == (viewer.write_game(edits.game(0)) + "\n" + second).encode(encoding)


def test_an_encoding_that_is_too_narrow_is_changed_only_on_request(tmp_path):
    path, original = tmp_path / "a.pgn", (pgn("1. e4 *") + pgn("1. d4 *", White="Réti")).encode("cp1252")
    path.write_bytes(original)
    library = helpers.opened(path)
    with pytest.raises(EncodingTooNarrow):
        finish(saving.save(commented(library, 0, "Лучше"), path))
    assert (path.read_bytes(), [each.name for each in tmp_path.iterdir()]) == (original, ["a.pgn"])
    finish(saving.save(commented(library, 0, "Лучше"), path, as_utf8=True))
    assert all(word in path.read_text("utf-8") for word in ("Лучше", "Réti"))


@pytest.mark.parametrize("text", ["1. e4 e5", pgn("1. P-K4 *"), pgn("1. e4 e5 2. Lc4 *"), pgn("e2e4 *")])
def test_another_notation_is_never_overwritten(tmp_path, text):
    path = tmp_path / "a.pgn"
    path.write_text(text)
    library = helpers.opened(path)
    with pytest.raises(saving.SaveError):
        finish(saving.save(commented(library, 0, "x"), path))
    finish(saving.save(commented(library, 0, "x"), tmp_path / "b.pgn"))
    assert (path.read_text(), "1. e4 {x}" in (tmp_path / "b.pgn").read_text()) == (text, True)


def test_a_changed_file_and_a_full_disk_leave_the_original_whole(tmp_path, monkeypatch):
    path = tmp_path / "a.pgn"
    path.write_text(pgn("1. e4 *"))
    library = helpers.opened(path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: (_ for _ in ()).throw(OSError(28, "No space left on device")))
        with pytest.raises(OSError, match="No space"):
            finish(saving.save(commented(library, 0, "x"), path))
    assert (path.read_text(), [each.name for each in tmp_path.iterdir()]) == (pgn("1. e4 *"), ["a.pgn"])
    path.write_text(pgn("1. d4 d5 *"))
    with pytest.raises(FileChanged):
        finish(saving.save(commented(library, 0, "x"), path))
    assert path.read_text() == pgn("1. d4 d5 *")


SAVER = """
import sys, time
from pathlib import Path
from tests.library.test_library import commented, helpers, saving
library = helpers.opened(Path(sys.argv[1]))
steps = saving.save(commented(library, 9, "new"), Path(sys.argv[1]))
for step, _ in enumerate(_ for _ in steps if list(Path(sys.argv[1]).parent.glob(".*.tmp"))):
    if step == int(sys.argv[2]):
        print("halfway", flush=True)
        time.sleep(60)
print("done", flush=True)
time.sleep(60)
"""


@pytest.mark.parametrize(("step", "saved"), [(0, False), (2, False), (999, True)])
def test_a_kill_during_a_save_leaves_the_old_or_the_new_file_whole(tmp_path, step, saved):
    path = tmp_path / "a.pgn"
    old = pgn(OPERA + " *") * 10_000
    path.write_text(old)
    with subprocess.Popen([sys.executable, "-c", SAVER, path, str(step)], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == ("done\n" if saved else "halfway\n")
        process.kill()
    assert (path.read_text() == old, "{new}" in path.read_text(), len(opened(path))) == (not saved, saved, 10_000)
    assert len(list(tmp_path.iterdir())) == (1 if saved else 2)
    helpers.save(helpers.opened(path), path)
    assert list(tmp_path.iterdir()) == [path]


def test_switching_a_reading_reads_the_rest_again():
    game = one("1. P-K4 P-K4 2. Kt-B3 {which?} Kt-QB3 (2... P-Q3) 3. Kt-B3 $1 Kt-B3")
    node = list(line_from(game.root))[2]
    replace_move(Change(game), node, node.candidates[1])
    assert "2. Nc3 {which?} 2... Nc6 (2... d6) 3. Nf3 $1 Nf6" in viewer.write_game(game)
    assert game.problems == []


def test_correcting_an_unread_move_reads_the_kept_text_even_after_a_save():
    game = one(viewer.write_game(one(pgn("1. e4 e5 2. Qh8! {note} (2. d4) Nc6 3. Bc4 *"))))
    correct_unread(Change(game), list(line_from(game.root))[-1], viewer.read_text("e4 e5 Qh5")[0].moves()[2])
    assert "2. Qh5 $1 {Printed as Qh8} {note} (2. d4) 2... Nc6 3. Bc4" in " ".join(viewer.write_game(game).split())


def test_moves_that_a_correction_makes_illegal_are_kept_as_text():
    game = one("e4 e5 Bc4 Nc6 Qh5")
    replace_move(Change(game), game.root.children[0], one("a3").moves()[0])
    assert (san(game), list(line_from(game.root))[-1].unread) == ("a3 e5", ("2. Bc4 2... Nc6 3. Qh5",))
