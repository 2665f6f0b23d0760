"""Commentary in each language of resources/commentary: its grammar, and that it reads back unaided."""

import shutil
import subprocess
import sys
import textwrap
import tomllib
import unicodedata
from pathlib import Path

import chess
import pytest

import viewer
from tests.games import IMMORTAL, OPERA, clean, one, pgn, random_game
from viewer.game.cursor import Cursor
from viewer.game.record import game_result, line_from
from viewer.game.variants import start_board
from viewer.notation.commentary.endings import translated_ending
from viewer.notation.commentary.language_files import translations
from viewer.notation.commentary.phrasebook import commentary_languages, phrasebook
from viewer.notation.commentary.translation import translated_style
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import languages
from viewer.notation.core.marks import DRAW_OFFER
from viewer.notation.core.pattern import Check, Wing
from viewer.notation.core.position import Position
from viewer.notation.core.results import result_of
from viewer.notation.registry import NOTATIONS
from viewer.notation.typed_move import MoveError, find_move
from viewer.reading.moves.found_notation import found_notation

ROOT = Path(__file__).parents[2]
STYLES = ("plain", "detailed", "spoken")
SCORES = ("1-0", "0-1", "1/2-1/2", "*", "0-0", "1/2-0", "0-1/2", "+/-", "-/+", "-/-")
GAMES = [random_game(seed) for seed in range(4)]
EXAMPLES = {
    "pawn move": ({}, "e4"),
    "piece move": ({"FEN": "r3k3/8/8/8/8/8/8/4K3 b - - 0 1"}, "Ra5"),
    "capture": ({"FEN": "7k/3p4/8/8/8/3Q4/8/4K3 w - - 0 1"}, "Qxd7"),
    "pawn capture": ({"FEN": "7k/8/8/3r4/4P3/8/8/4K3 w - - 0 1"}, "exd5"),
    "two candidates": ({"FEN": "7k/8/8/8/8/8/8/R4RK1 w - - 0 1"}, "Rad1"),
    "en passant": ({"FEN": "7k/8/8/3pP3/8/8/8/4K3 w - d6 0 1"}, "exd6"),
    "promotion with check": ({"FEN": "7k/4P3/8/8/8/8/8/4K3 w - - 0 1"}, "e8=Q"),
    "castling": ({"FEN": "7k/8/8/8/8/8/8/R3K3 w Q - 0 1"}, "O-O-O"),
    "discovered check": ({"FEN": "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1"}, "Ng5"),
    "double check": ({"FEN": "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1"}, "Nf6"),
    "mate": ({"FEN": "6k1/5ppp/8/8/8/8/8/K2R4 w - - 0 1"}, "Rd8"),
    "null move": ({}, "--"),
    "drop": ({"Variant": "Crazyhouse", "FEN": "7k/8/8/8/8/8/8/4K3[R] w - - 0 1"}, "R@f3"),
}

each_language = pytest.mark.parametrize("code", translations())
each_style = pytest.mark.parametrize("style", STYLES)


def sentences(game, style, code):
    cursor, notation = Cursor(game), translated_style(NOTATIONS[style], code)
    return [notation.write(cursor.facts(node)) for node in line_from(game.root)]


def numbered(moves):
    return [f"{ply // 2 + 1}{'...' if ply % 2 else '.'} {move}" for ply, move in enumerate(moves)]


def example_in_each_style(kind, code):
    tags, san = EXAMPLES[kind]
    position = Position(start_board(tags))
    move = position.board.parse_san(san)
    return (
        position,
        move,
        [translated_style(NOTATIONS[style], code).write(MoveFacts(position, move)) for style in STYLES],
    )


@each_language
@pytest.mark.parametrize("kind", EXAMPLES)
def test_each_kind_of_move_reads_back(kind, code):
    position, move, texts = example_in_each_style(kind, code)
    assert [find_move(text, position) for text in texts] == [move] * 3


@each_language
def test_the_exact_wording_of_each_kind_of_move(code):
    wording = tomllib.loads(Path(__file__).with_name("commentary_wording.toml").read_text("utf-8"))[code]
    expected = {kind: [wording[style][kind] for style in STYLES] for kind in EXAMPLES}
    assert {kind: example_in_each_style(kind, code)[2] for kind in EXAMPLES} == expected


@each_language
def test_the_manual_shows_what_is_written(code):
    *_, texts = example_in_each_style("pawn move", code)
    assert f"| {' | '.join([languages()[code].name, *texts])} |" in (ROOT / "docs/languages.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("code", "ply", "expected"),
    [
        ("de", 8, "Die weiße Dame schlägt von d1 aus den Läufer auf f3."),
        ("de", 18, "Der weiße Springer schlägt von c3 aus den Bauern auf b5."),
        ("de", 31, "Der schwarze Springer schlägt von d7 aus die Dame auf b8."),
        ("fr", 24, "La tour blanche en d1 prend le cavalier en d7."),
        ("fr", 28, "Le fou blanc en b5 prend la tour en d7, en donnant échec."),
        ("fr", 13, "La dame noire va de d8 à e7."),
        ("es", 24, "La torre blanca de d1 captura al caballo en d7."),
        ("es", 28, "El alfil blanco de b5 captura a la torre en d7, dando jaque."),
    ],
)
def test_articles_and_adjectives_agree(code, ply, expected):
    assert sentences(one(OPERA), "detailed", code)[ply] == expected


@each_language
@each_style
def test_every_legal_move_is_found_when_typed(style, code):
    notation = translated_style(NOTATIONS[style], code)
    for game in GAMES:
        cursor = Cursor(game)
        for node in list(line_from(game.root))[::11]:
            position = cursor.at(node)
            for move in list(position.board.legal_moves):
                assert find_move(notation.write(MoveFacts(position, move)), position) == move


@each_language
@each_style
def test_random_games_read_back_from_pgn(style, code):
    for game in GAMES:
        back = one(pgn(textwrap.fill(" ".join(numbered(sentences(game, style, code))), 79), **game.tags))
        assert (back.moves(), back.problems) == (game.moves(), [])


@each_language
@each_style
def test_the_style_and_the_language_are_named(style, code):
    text = "\n".join(sentences(one(OPERA), style, code))
    assert one(text).read_in == ("spoken" if style == "spoken" else "plain", code)
    assert found_notation(one(text)) == (style, code)
    assert clean(text, notation=style, language=code) == [OPERA]


def without_accents(text):
    return unicodedata.normalize("NFD", text.replace("ß", "ss")).encode("ascii", "ignore").decode()


@each_language
@each_style
@pytest.mark.parametrize("respell", [str.upper, str.lower, without_accents, lambda t: unicodedata.normalize("NFD", t)])
def test_letter_case_and_accents_do_not_count(style, code, respell):
    assert clean(respell("\n".join(sentences(one(IMMORTAL), style, code)))) == [IMMORTAL]


@each_language
@each_style
@pytest.mark.parametrize("width", [1, 12, 23, 40, 72, 9999])
def test_a_paste_may_be_wrapped_anywhere(style, code, width):
    moves = sentences(one(OPERA), style, code)
    for words in (moves, numbered(moves)):
        assert clean(textwrap.fill(" ".join(words), width, break_long_words=False)) == [OPERA]


@pytest.mark.parametrize(
    "text",
    [
        "Eva vier\nEva fünf\nSpringer Felix drei\nSpringer Cesar sechs\nLäufer Cesar vier\n"
        "König Eva sieben\nKurze Rochade",
        "Bauer Eva vier, Eva fuenf, Springer Felix 3, Springer Bella Cäsar sechs, Laeufer Cesar vier, "
        "Koenig Eva sieben, kleine Rochade",
    ],
)
def test_the_words_of_blind_players(text):
    assert clean(text) == ["e4 e5 Nf3 Nc6 Bc4 Ke7 O-O"]


def test_a_wrong_victim_or_side_is_refused():
    position = Position(chess.Board(EXAMPLES["capture"][0]["FEN"]))
    for text in ("Die weiße Dame schlägt von d3 aus den Turm auf d7.", "La dame noire va de d3 à d4."):
        with pytest.raises(MoveError, match="illegal"):
            find_move(text, position)


def test_a_problem_after_a_wrapped_move_has_its_line():
    text = "1. Der weiße\nBauer zieht von e2\nnach e4.\n1-0\n\n1. Bauer nach\nd4\n1... Dame nach h1\n"
    assert [problem.line for problem in viewer.read_text(text)[1].problems] == [8]


def test_a_title_that_begins_like_a_move_stays_a_title():
    assert clean(f"Lange Rochade im Opernhaus\n\n{OPERA}") == [OPERA]


@each_language
def test_results_and_offers_read_back(code):
    book = phrasebook(code)
    for result in map(result_of, SCORES):
        text = book.result_words(result) + (f" {result.score}" if result.words == "Forfeit" else "")
        assert result_of(text) is result_of(text.upper() + ".") is result
    for offer in map(book.draw_offer, chess.COLORS):
        assert translated_ending(offer, 0)["offer"] == offer.removesuffix(".")


@each_language
@each_style
def test_games_keep_their_offers_and_results(style, code):
    book, (first, *rest) = phrasebook(code), numbered(sentences(one("e4 e5 Nf3"), style, code))
    for result in map(result_of, SCORES):
        words = book.result_words(result) + (f" {result.score}" if result.words == "Forfeit" else "")
        text = "\n".join([f"{first} {book.draw_offer(chess.WHITE)}", *rest, words, ""])
        games = viewer.read_text(f"{text}\n{text}White: North\nBlack: South\n\n{words}\n")
        assert [(game_result(game), game.problems) for game in games] == [(result, [])] * 3
        assert [node.comments for node in line_from(games[1].root)] == [(DRAW_OFFER,), (), ()]


def test_english_results_are_those_that_explain_says():
    assert all(phrasebook("en").result_words(result) == result.words for result in map(result_of, SCORES))


def test_single_words():
    book = phrasebook("de")
    assert list(commentary_languages().items())[:2] == [("en", "English"), ("de", "Deutsch")]
    assert (book.piece_name(chess.KNIGHT), book.side_name(chess.WHITE)) == ("Springer", "Weiß")
    assert (book.check_name(Check.MATE), book.castling_name(Wing.QUEEN)) == ("Schachmatt", "lange Rochade")
    assert phrasebook("fr").to_move(chess.BLACK) == "Trait aux Noirs."


def test_piece_letters_do_not_translate_commentary():
    assert viewer.write_move("Nf3", "plain", language="de") == "Knight to f3"
    assert clean("Pawn to e4", notation="plain", language="de") == ["e4"]
    assert translated_style(NOTATIONS["victorian"], "de") is NOTATIONS["victorian"]


def run_python(program, folder):
    return subprocess.run([sys.executable, "-c", program], cwd=folder, capture_output=True, text=True).stdout


def test_reading_english_parses_no_language_file():
    text = "David Bronstein - Anna Smith\n\n1. Pawn to e4 Pawn to e5 2. Knight to f9\nWhite won\n\n1. P-K4 P-K4"
    program = f"import sys, viewer; print(len(viewer.read_text({text!r})), 'tomllib' in sys.modules)"
    assert run_python(program, ROOT) == "2 False\n"


def test_a_further_language_is_only_a_file(tmp_path):
    for folder in ("viewer", "resources"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    german = (ROOT / "resources/commentary/de.toml").read_text("utf-8")
    dutch = german.replace("Springer", "paard").replace(" nach ", " naar ")
    (tmp_path / "resources/commentary/nl.toml").write_text(dutch, "utf-8")
    program = "import viewer; print(viewer.write_game(viewer.read_text('Paard naar f3')[0], format='moves'), end='')"
    assert run_python(program, tmp_path) == "Nf3\n"
