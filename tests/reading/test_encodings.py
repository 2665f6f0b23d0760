"""An encoding is guessed once for a file, the guess is named, and nothing is overwritten on a guess."""

import chardet
import pytest

import viewer
from tests.games import pgn
from tests.library import helpers
from viewer.cli.main import main
from viewer.library.index import stored_games
from viewer.reading.faults import MoveFault


@pytest.fixture
def guesses(monkeypatch):
    """The answers that chardet has given."""
    answers, detect = [], chardet.detect

    def noted(data, **arguments):
        answers.append(detect(data, **arguments))
        return answers[-1]

    monkeypatch.setattr(chardet, "detect", noted)
    return answers


@pytest.mark.parametrize(
    ("encoding", "name", "comment"),
    [
        ("cp1250", "Ljubojević", "Fine."),
        ("cp1252", "Sämisch", "Better was ¤d2, then ¥g5."),
        ("iso8859-2", "Soćko", "Białe mają przewagę, gdyż czarny goniec śpi."),
        ("cp850", "Sämisch", "Weiß hätte früher rochieren müssen."),
        ("gb18030", "侯逸凡", "这一步以后白方的子力更加活跃。"),
        # The second bytes of 本, 倍 and 表 are a brace, a brace and a backslash.
        ("cp932", "日本代表", "本当に白の駒がよく働きます。二倍の力です。"),
    ],
)
def test_names_and_comments_come_out_as_they_were_written(tmp_path, encoding, name, comment):
    path = tmp_path / "a.pgn"
    path.write_bytes((pgn(f"1. e4 {{{comment}}} e5 *", White=name) * 2).encode(encoding))
    read = [(game.tags["White"], game.root.children[0].comments, game.problems) for game in viewer.read_path(path)]
    assert read == [(name, (comment,), [])] * 2


@pytest.fixture
def long_file(tmp_path, monkeypatch):
    """Its first letter that is not UTF-8 stands far down, and its last game alone would be taken for Western."""
    monkeypatch.setattr(stored_games, "IN_MEMORY_BYTES", 1000)
    path = tmp_path / "long.pgn"
    padding = pgn("1. e4 {" + "word " * 400 + "} *", White="Müller").encode() * 400
    polish = pgn("1. d4 {Białe mają przewagę.} *", White="Świercz").encode("cp1250")
    path.write_bytes(padding + polish + padding + pgn("1. c4 *", White="Peńa").encode("cp1250"))
    return path


def test_one_guess_serves_the_whole_file_and_utf8_stays(long_file, guesses):
    assert {game.tags["White"] for game in viewer.read_path(long_file)} == {"Müller", "Świercz", "Peńa"}
    assert len(guesses) == 1


def test_the_guess_is_kept_with_the_index(long_file, guesses):
    for _ in range(2):
        stored = helpers.opened(long_file).stored
        assert (stored.tags(len(stored) - 1)["White"], stored.source.code_page) == ("Peńa", "cp1250")
    assert len(guesses) == 1


@pytest.mark.parametrize("command", ["convert", "list", "fen", "tree"])
def test_the_guess_is_named_in_one_line(long_file, capsys, command):
    assert main([command, str(long_file)]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "cp1250" in line
    assert "--encoding" in line
    assert main([command, str(long_file), "--encoding", "cp1250"]) == 0
    assert not capsys.readouterr().err


@pytest.mark.parametrize(("head", "is_guessed"), [("", True), ("<meta charset=windows-1250>", False)])
def test_a_web_page_is_guessed_only_if_it_does_not_say(tmp_path, capsys, head, is_guessed):
    path = tmp_path / "a.html"
    path.write_bytes(f"<html>{head}<p>Białe mają przewagę.<p>1. e4 e5 2. Nf3 Nc6".encode("cp1250"))
    assert main(["book", str(path)]) == 0
    output = capsys.readouterr()
    assert ("przewagę" in output.out, "cp1250" in output.err) == (True, is_guessed)


def test_a_file_is_not_converted_in_place_on_a_guess(long_file, capsys):
    before = long_file.read_bytes()
    assert main(["convert", str(long_file), "-o", str(long_file)]) == 2
    assert "--encoding" in capsys.readouterr().err
    assert long_file.read_bytes() == before


def test_an_unread_move_names_the_guess(tmp_path):
    path = tmp_path / "a.pgn"
    path.write_bytes(pgn("1. e4 e5 2. Üf3 Üc6 3. Äb5 *", White="Müller, Jürgen").encode("cp1252"))
    assert next(viewer.read_path(path)).problems[0].kind is MoveFault.WRONG_ENCODING
    assert next(viewer.read_path(path, encoding="cp1252")).problems[0].kind is MoveFault.UNREADABLE


def test_saving_keeps_the_bytes_of_the_other_games(tmp_path):
    path = tmp_path / "a.pgn"
    others = pgn("1. d4 {这一步以后白方的子力更加活跃。} *").encode("gb18030") + pgn("1. c4 *", White="Réti").encode()
    path.write_bytes(pgn("1. e4 *").encode() + others)
    collection = helpers.opened(path)
    helpers.comment(collection, 0, "好棋")
    helpers.save(collection, path)
    assert path.read_bytes().endswith(others)
    assert "好棋".encode("gb18030") in path.read_bytes()
