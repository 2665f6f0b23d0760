"""What users stored with a release opens in every later one. Add to these tests; never change or remove one."""

import json
from dataclasses import asdict
from pathlib import Path

import viewer
from viewer.base.work import finish
from viewer.desktop.corrections import read_corrections
from viewer.desktop.marked_passages import marked_passages, passages_file
from viewer.desktop.open_tabs import read_tabs
from viewer.desktop.practice_progress import PracticeProgress
from viewer.desktop.recovery import read_unsaved, recover
from viewer.desktop.settings import SettingsFile, parse_place, parse_reading_place
from viewer.desktop.waiting_reviews import find_games, read_reviews
from viewer.library.collection import Collection
from viewer.library.fetching.resume_points import read_points
from viewer.library.index.stored_games import games_of_text
from viewer.notation.core.languages import languages
from viewer.reading.options import Options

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


def test_practice_of_format_1():
    progress = PracticeProgress(STORED / "practice-1.json")
    card = progress.cards["better r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -"]
    (game,) = viewer.read_text(card.pgn)
    assert ([move.uci() for move in game.moves()], game.tags["Exercise"]) == (["d1h5", "g8f6"], "better")
    assert (card.due.isoformat(), card.stability, progress.notice) == ("2027-03-02", 0.212, "")
    assert progress.lines_done == {"rnbqkbnr/pppp1ppp/4p3/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq -"}


def test_my_names_and_the_last_fetch_in_settings_of_format_1():
    file = SettingsFile(STORED / "settings-1-own-games.json")
    assert (asdict(file.load()) | {"version": 1}).items() >= json.loads(file.path.read_bytes()).items()
    assert file.notice == ""


def test_resume_points_of_format_1():
    assert read_points(STORED / "fetched-1.json").within({"lichess.org/game0001"}, since=0).start == 1735732800000


def test_waiting_reviews_of_format_1():
    collection = Collection(games_of_text("", '[Event "A"]\n\n*\n\n[Event "B"]\n[White "Kļava"]\n\n*\n', Options()))
    finish(collection.stored.fill())
    collection.catch_up()
    assert finish(find_games(collection.contents, read_reviews(STORED / "reviews-1.json")["games/a.pgn"])) == [1]


def test_bookmarks_of_format_1():
    stored = {"path": str(Path("book.txt")), "text_hash": "0", "offset": 2, "words": "the rook"}
    passages_file().parent.mkdir(parents=True, exist_ok=True)
    passages_file().write_text(json.dumps({"version": 1, "bookmarks": [stored]}))
    assert list(marked_passages(Path("book.txt"), "Now the\nrook wins.")) == [4]
