import gzip
import os
import sys

import pytest

import viewer
from tests.games import pgn
from tests.library.helpers import comment, opened, save, search
from viewer.base import atomic, limits
from viewer.base.work import finish
from viewer.desktop.journal import Journal
from viewer.desktop.recovery import read_unsaved
from viewer.game import edits
from viewer.library.collection import Place
from viewer.library.index import stored_games
from viewer.library.index.file_version import FileChanged
from viewer.library.order import Order
from viewer.library.search.filters import Filter
from viewer.library.splicing import LettersLost, SaveError, SaveFault

THREE = [pgn(f"1.{move}   *", Event=event) + "\n" for move, event in (("e4", "A"), ("d4", "B"), ("c4", "C"))]
posix = pytest.mark.skipif(os.name != "posix", reason="owners, links and attributes as POSIX has them")


@pytest.fixture(params=["in memory", "in place"])
def path(tmp_path, monkeypatch, request):
    if request.param == "in place":
        monkeypatch.setattr(stored_games, "IN_MEMORY_BYTES", 0)
    (tmp_path / "a.pgn").write_bytes("".join(THREE).encode())
    return tmp_path / "a.pgn"


def events(path):
    return [game.tags.get("Event") for game in viewer.read_path(path)]


def test_a_moved_first_game_leaves_the_files_title_and_mark_on_top(path):
    path.write_bytes(("\ufeffMy games\n\n" + "".join(THREE).rstrip()).encode())
    collection = opened(path)
    collection.move(Order.of([0]))
    save(collection, path)
    assert path.read_text("utf-8") == "\ufeffMy games\n\n" + THREE[1] + THREE[2] + THREE[0]


def test_a_deletion_can_be_undone_after_the_save(path):
    collection = opened(path)
    collection.delete("Delete", collection.order)
    save(collection, path)
    assert path.read_bytes() == b""
    collection.undo()
    save(collection, path)
    assert path.read_text() == "".join(THREE)


@pytest.mark.parametrize("before", ['[White "a"]\n[Black "b"]\n\n', '[White "a"]\n[Result "1-0"]\n'])
def test_an_edit_after_a_game_without_moves_keeps_the_boundary(path, before):
    path.write_text(before + '[White "c"]\n\n1. e4 *\n')
    collection = opened(path)
    comment(collection, 1, "x")
    save(collection, path)
    assert [(game.tags["White"], len(game.moves())) for game in viewer.read_path(path)] == [("a", 0), ("c", 1)]
    assert path.read_text().startswith(before)


def test_a_game_without_tags_stays_a_game_wherever_it_is_moved(path):
    path.write_text(THREE[0] + "1. d4 d5 *\n\n" + pgn("1. c4", Event="no result"))
    collection = opened(path)
    collection.move(Order.of([1]))
    save(collection, path)
    assert [len(game.moves()) for game in viewer.read_path(path)] == [1, 1, 2]


@posix
@pytest.mark.parametrize("touch", ["chmod", "link", "attribute", "time"])
def test_what_leaves_the_bytes_alone_is_no_change(path, touch):
    collection = opened(path)
    comment(collection, 1, "x")
    if touch == "attribute" and sys.platform != "linux":
        pytest.skip("Python sets extended attributes only on Linux")
    {
        "chmod": lambda: path.chmod(0o600),
        "link": lambda: os.link(path, path.with_name("twin.pgn")),
        "attribute": lambda: os.setxattr(path, "user.origin", b"club"),
        "time": lambda: os.utime(path, (1, 1)),
    }[touch]()
    assert collection.game(2).tags["Event"] == "C"
    save(collection, path)
    assert all("{x}" in each.read_text() for each in path.parent.iterdir())
    assert len(list(path.parent.iterdir())) == path.stat().st_nlink
    assert touch != "attribute" or os.getxattr(path, "user.origin") == b"club"


@posix
@pytest.mark.parametrize("may_give_away", [True, False])
def test_the_owner_stays(path, monkeypatch, may_give_away):
    if os.geteuid():
        pytest.skip("only root can make another's file")
    os.chown(path, 4321, 4322)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", lambda *_: (_ for _ in ()).throw(PermissionError()))
    atomic.write_atomically(path, b"new")
    assert (path.stat().st_uid, path.stat().st_gid, path.read_bytes()) == (4321, 4322, b"new")


@posix
def test_a_linked_file_is_whole_after_a_full_disk(path, monkeypatch):
    os.link(path, path.with_name("twin.pgn"))

    def fill_disk(target, _):
        os.write(target, b"\n\n")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(atomic, "_reserve", fill_disk)
    with pytest.raises(OSError, match="No space"):
        atomic.write_atomically(path, b"x" * 9999)
    assert (path.read_text(), len(list(path.parent.iterdir()))) == ("".join(THREE), 2)


def test_a_draft_that_is_being_written_is_not_cleared_away(path):
    with atomic.replacing(path) as stream:
        atomic.remove_abandoned_drafts(path)
        stream.write(b"new")
    assert path.read_bytes() == b"new"


def test_a_change_of_the_same_size_and_time_is_not_saved_over(path):
    collection, before = opened(path), path.stat()
    comment(collection, 0, "x")
    path.write_bytes(path.read_bytes().replace(b"c4", b"c3"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(FileChanged):
        save(collection, path)


@pytest.mark.parametrize("edited", [False, True])
def test_the_last_game_of_a_download_gets_its_end(path, edited):
    path.write_text(THREE[0] + pgn("1. d4 d5").rstrip())
    collection = opened(path)
    assert len(collection.game(1).moves()) == 2
    comment(collection, int(edited), "mine")
    with path.open("a") as stream:
        stream.write(" 2. c4 *\n\n" + THREE[2])
    collection.grow(finish(collection.stored.up_to_date()))
    save(collection, path)
    games = [(len(game.moves()), game.root.children[0].comments) for game in viewer.read_path(path)]
    assert sorted(games) == sorted(
        [(1, ()), (2, ("mine",)), (3, ()), (1, ())] if edited else [(1, ("mine",)), (3, ()), (1, ())]
    )


def test_a_file_that_was_read_in_part_is_saved_elsewhere_and_never_over(path, monkeypatch):
    monkeypatch.setattr(limits, "GAME_BYTES", 1000)
    path.write_text("".join(THREE) + pgn("{" + "long " * 200_000 + "} *"))
    collection = opened(path)
    comment(collection, 0, "x")
    with pytest.raises(SaveError) as refusal:
        save(collection, path)
    assert refusal.value.kind is SaveFault.PARTLY_READ
    save(collection, path.with_name("b.pgn"))
    assert events(path.with_name("b.pgn")) == ["A", "B", "C"]


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst", "zip"])
def test_a_packed_name_gets_a_packed_file(path, suffix):
    packed = path.with_name(f"b.pgn.{suffix}")
    save(opened(path), packed)
    assert (events(packed), opened(packed).stored.source.content.packing is not None) == (["A", "B", "C"], True)
    assert suffix != "gz" or gzip.decompress(packed.read_bytes()) == path.read_bytes()


def test_letters_that_were_not_read_are_not_saved_over(path):
    path.write_bytes(pgn("1. e4 *", White="Réti").encode("cp1252"))
    collection = opened(path, encoding="utf-8")
    comment(collection, 0, "x")
    with pytest.raises(LettersLost):
        save(collection, path)


def test_filters_see_unsaved_edits_and_added_games(path):
    collection = opened(path)
    collection.add("Paste", list(collection.contents.raw_games(Order.of([0]))))
    game = collection.game(1)
    collection.edit("Tags", Place(1, game, game.root), edits.set_tags({"Event": "A"}))
    assert search(collection, Filter(event="A")) == [0, 1, 3]


def test_the_files_title_stands_once_through_any_saves(path):
    path.write_text("My games\n\n" + "".join(THREE))
    collection = opened(path)
    for id in (1, 0, 1, 2):
        comment(collection, id, f"on {id}")
        collection.move(Order.of([id]), collection.order[0])
        save(collection, path)
        assert (path.read_text().startswith("My games\n"), path.read_text().count("My games")) == (True, 1)


def test_unreadable_letters_come_back_from_a_saved_deletion(path):
    data = (THREE[0] + pgn("1. e4 *", White="Réti")).encode("cp1252")
    path.write_bytes(data)
    collection = opened(path, encoding="utf-8")
    collection.delete("Delete", Order.of([1]))
    save(collection, path)
    collection.undo()
    save(collection, path)
    assert path.read_bytes() == data


def test_a_crash_after_a_save_keeps_a_comment_that_pgn_puts_elsewhere(path, tmp_path):
    path.write_text(pgn("1. e4 e5 ({Better is} 1... c5) *"))
    collection, journal = opened(path), Journal(tmp_path / "journal.json")
    game = collection.game(0)
    collection.edit("Promotion", Place(0, game, game.root.children[0].children[1]), edits.promote_variation)
    save(collection, path)
    journal.record(collection, comment(collection, 0, "x"))
    assert viewer.write_game(read_unsaved(journal.file).edited[0]) == viewer.write_game(game)
