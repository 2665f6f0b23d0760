"""What users stored with a release opens in every later one. Add to these tests; never change or remove one."""

import json
from dataclasses import asdict
from pathlib import Path

import viewer
from viewer.base.work import finish
from viewer.desktop.corrections import read_corrections
from viewer.desktop.marked_passages import marked_passages, passages_file
from viewer.desktop.open_tabs import read_tabs
from viewer.desktop.recovery import read_unsaved, recover
from viewer.desktop.settings import SettingsFile, parse_place, parse_reading_place
from viewer.notation.core.languages import languages

STORED = Path(__file__).parent / "stored"


def test_the_ids_that_settings_store():
    assert set(viewer.notations()) >= {
        "san",
        "fide",
        "figurine",
        "long",
        "minimal",
        "descriptive",
        "descriptive-classic",
        "descriptive-simple",
        "iccf",
        "uci",
        "explicit",
        "plain",
        "detailed",
        "insight",
        "spoken",
        "victorian",
        "coach",
        "descriptive-es",
        "descriptive-fr",
        "descriptive-pt",
    }
    assert set(languages()) >= {
        "en",
        "de",
        "fr",
        "es",
        "it",
        "pt",
        "nl",
        "sv",
        "da",
        "no",
        "fi",
        "is",
        "pl",
        "cs",
        "sk",
        "hu",
        "ro",
        "tr",
        "ru",
        "uk",
        "bg",
        "ca",
        "hr",
        "sl",
        "et",
        "el",
    }


def test_settings_of_format_1():
    file = SettingsFile(STORED / "settings-1.json")
    assert (
        asdict(file.load()).items()
        >= {
            "notation": "descriptive",
            "second_notation": "long",
            "language": "de",
            "commentary": "victorian",
            "board": "green",
            "theme": "dark",
            "text_size": 120,
            "animation": False,
            "engine": "engines/stockfish",
            "geometry": "",
            "recent_files": ["games/Köln.pgn"],
            "places": {"games/Köln.pgn": "4 3 1:2"},
        }.items()
    )
    assert file.notice == ""
    assert parse_place("4 3 1:2") == (4, [0, 2, 0])


def test_the_later_keys_of_settings_of_format_1():
    file = SettingsFile(STORED / "settings-1-all-keys.json")
    stored = json.loads(file.path.read_text("utf-8"))
    assert (asdict(file.load()) | {"version": 1}).items() >= stored.items()
    assert file.notice == ""


def test_a_saved_game_and_unsaved_work_of_format_1():
    collection, _ = finish(recover(read_unsaved(STORED / "unsaved-1.json")))
    (game,) = map(collection.game, collection.order)
    last = game.root.children[0]
    assert (game.tags["WrittenResult"], last.comments, last.unread) == ("+/-", ("(=)", "a {b}"), ("Ke2 {note}",))


def test_unsaved_work_of_format_2():
    collection, _ = finish(recover(read_unsaved(STORED / "unsaved-2.json")))
    games = [viewer.write_game(collection.game(id), format="text") for id in collection.order]
    assert games == ["White: Kļava\n\n1. c4\n", "Event: B\n\n1. d4 {Solid} 1... d5 (1... f5)\n", "Event: A\n\n1. e4\n"]


def test_corrections_of_format_1():
    assert read_corrections(STORED / "corrections-1.json") == ((120, 125, "g8f6"),)
    assert (parse_place("4 3 1:2 @900"), parse_reading_place("4 3 1:2 @900")) == ((4, [0, 2, 0]), 900)


def test_open_tabs_of_format_1():
    first, second = read_tabs(STORED / "tabs-1.json")
    assert (first.path, first.options.encoding, first.place, first.flipped) == (
        "games/a.pgn",
        "cp1257",
        "4 3 1:2",
        True,
    )
    assert (second.title, second.text, second.active) == ("Pasted text", "1. e4", True)


def test_bookmarks_of_format_1():
    stored = {"path": str(Path("book.txt")), "text_hash": "0", "offset": 2, "words": "the rook"}
    passages_file().parent.mkdir(parents=True, exist_ok=True)
    passages_file().write_text(json.dumps({"version": 1, "bookmarks": [stored]}))
    assert list(marked_passages(Path("book.txt"), "Now the\nrook wins.")) == [4]
