"""Messages follow the locale, and all else that a command writes is the same in every locale."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import viewer
from viewer.cli.main import main

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "resources/samples.pgn"
FAULTY = '[White "A"]\n[Round "3"]\n\n1. e4 $1 e5 2. Ke3 *\n\n'
BOOK = "A short game went as follows, and it is well known.\n\n1. e4 e5 2. Nf3 Nc6 3. Bc5 Bc5 4. c3 Nf6 5. d4 exd4\n"
WITH_FRESH_WORKERS = (
    "import multiprocessing, sys; multiprocessing.set_start_method('spawn');"
    "import viewer.cli.conversion as conversion; conversion.cores = lambda: 2;"
    "from viewer.cli.main import main; sys.exit(main())"
)


def run(locale, *arguments, start=("-m", "viewer")):
    variables = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": f"{locale}.UTF-8"}
    command = [sys.executable, *start, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, cwd=ROOT, env=os.environ | variables, timeout=120)


@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "convert --help",
        "explain Nf3 O-O",
        "list GAMES",
        "tree GAMES",
        "fen GAMES",
        "convert GAMES --add-opening",
        "convert GAMES --format text --to coach",
        "convert GAMES --format csv",
        "convert GAMES --format html",
        "convert GAMES --format html --layout worksheet",
    ],
)
def test_standard_output_is_the_same_in_german(command, tmp_path):
    games = tmp_path / "games.pgn"
    games.write_text(FAULTY + SAMPLES.read_text())
    arguments = [games if word == "GAMES" else word for word in command.split()]
    english, german = run("en_US", *arguments), run("de_DE", *arguments)
    assert english.stdout
    assert (german.stdout, german.returncode) == (english.stdout, english.returncode)


def test_the_doubts_in_a_books_web_page_are_the_same_in_german(tmp_path):
    (tmp_path / "book.txt").write_text(BOOK)
    for locale in ("en_US", "de_DE"):
        run(locale, "book", tmp_path / "book.txt", "-o", tmp_path / f"{locale}.html")
    assert b'class="doubt"' in (tmp_path / "en_US.html").read_bytes()
    assert (tmp_path / "de_DE.html").read_bytes() == (tmp_path / "en_US.html").read_bytes()


@pytest.mark.parametrize("start", [("-m", "viewer"), ("-c", WITH_FRESH_WORKERS)])
def test_only_the_messages_of_worker_processes_are_german(start, tmp_path):
    games = tmp_path / "games.pgn"
    games.write_text(FAULTY * 450)
    english, german = (run(locale, "convert", games, start=start) for locale in ("en_US", "de_DE"))
    assert german.stdout == english.stdout
    assert german.stdout.count(b"1. e4") == 450
    assert (english.stderr.count(b"is illegal"), german.stderr.count(b"kein wei")) == (450, 450)


@pytest.mark.parametrize(
    ("command", "words"),
    [("convert a --format x", b"Fehler: Argument --format: unbekannter Wert 'x'"), ("list a --x", b"Argumente: --x")],
)
def test_a_wrong_command_line_is_refused_in_german(command, words):
    refusal = run("de_DE", *command.split())
    assert (refusal.returncode, refusal.stdout) == (2, b"")
    assert words in refusal.stderr


def test_the_api_is_english_in_a_german_locale():
    program = f"import viewer; print(viewer.read_text({FAULTY!r})[0].problems[0])"
    assert b"is illegal" in run("de_DE", start=("-c", program)).stdout


def test_an_english_command_loads_no_catalogue():
    assert b"polib" not in run("en_US", "explain", "?x", start=("-X", "importtime", "-m", "viewer")).stderr
    assert b"polib" in run("de_DE", "explain", "?x", start=("-X", "importtime", "-m", "viewer")).stderr


def test_the_headings_of_a_web_page_are_in_the_commentarys_language(tmp_path, capfd):
    page = tmp_path / "games.html"
    assert main(["convert", str(SAMPLES), "--commentary-language", "de", "-o", str(page)]) == 0
    assert capfd.readouterr().err == ""
    text = page.read_text(encoding="utf-8")
    for words in ('<html lang="de">', "<title>Schachpartien<", "Stellung nach 17.", "Brett drehen", "Weiß: König"):
        assert words in text


@pytest.mark.parametrize("language", sorted(path.stem for path in ROOT.glob("resources/translations/*.po")))
def test_a_pdf_with_translated_captions_reads_back(language, tmp_path):
    def main_lines(path):
        return [viewer.write_game(game, format="moves") for game in viewer.read_path(path)]

    pdf = tmp_path / "games.pdf"
    assert run("en_US", "convert", SAMPLES, "--commentary-language", language, "-o", pdf).returncode == 0
    assert main_lines(pdf) == main_lines(SAMPLES)
