"""Spanish, French and Portuguese descriptive notation."""

import re
import subprocess
import sys

import chess
import pytest

import viewer
from tests.games import IMMORTAL, OPERA, clean, one
from viewer.game.cursor import Cursor
from viewer.game.record import end_of_line
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.position import Position
from viewer.notation.descriptive.vocabulary import VOCABULARIES
from viewer.notation.dialect import Dialect
from viewer.notation.registry import NOTATIONS
from viewer.notation.typed_move import find_move
from viewer.reading.moves.found_notation import found_notation
from viewer.reading.prose.comments import quotes_in

RUY_LOPEZ = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 O-O Bg4"
KING_OR_ROOK_TAKES = "4k3/8/8/8/p7/8/4p3/R3K3 w - - 0 1"

SPANISH_BOOK = """\
LECCIONES DE AJEDREZ

Partida 1

Blancas: Morphy
Negras: Aliados

     1. P. 4 R.          P. 4 R.
     2. C. 3 A. R.       P. 3 D.
     3. P. 4 D.          A. 5 C.

Una jugada floja. Era mejor 3... P. t. P. 4. C. t. P., C. 3 A. R., y el enroque
llega a tiempo. A las negras les cuesta ahora su alfil.

     4. P. t. P.         A. t. C.
     5. D. t. A.         P. t. P.
     6. A. 4 A. D.       C. 3 A. R.
     7. D. 3 C. D.       D. 2 R.
     8. C. 3 A.

Las blancas desprecian el peón (si 8. D. t. P. C., D. 5 C. jaque, y se cambian las damas).

     8. ...              P. 3 A.
     9. A. 5 C. R.       P. 4 C.
    10. C. t. P.         P. t. C.
    11. A. t. P. C. jaque    C. D. 2 D.
    12. Enroque largo    T. c. D.
    13. T. t. C.         T. t. T.
    14. T. c. D.         D. 3 R.
    15. A. t. T. jaque   C. t. A.
    16. D. 8 C. jaque    C. t. D.
    17. T. 8 D. mate
"""
FRENCH_BOOK = """\
Une partie célèbre, jouée pendant un entracte.

1. P4R, P4R; 2. C3FR, P3D; 3. P4D, F5C.

Ce coup ne vaut rien. Il fallait jouer 3... PxP; 4. CxP, C3FR, et le roque suivra.

4. PxP, FxC; 5. DxF, PxP; 6. F4FD, C3FR; 7. D3CD, D2R; 8. C3F.

Les Blancs dédaignent le pion (si 8. DxPC, D5C éch. et les Dames disparaissent).

8... P3F; 9. F5CR, P4C; 10. CxP, PxC; 11. F pr. PC éch., CD2D; 12. Roq. TD, T1D;
13. TxC, TxT; 14. T1D, D3R; 15. FxT échec, CxF; 16. D8C échec, CxD; 17. T8D mat.
"""


def sans(game):
    return viewer.write_game(game, format="moves").strip()


def variations(game):
    return re.findall(r"\(\s*(\d[^()]*?)\s*\)", re.sub(r"\{[^}]*\}\s*", "", " ".join(viewer.write_game(game).split())))


@pytest.mark.parametrize(
    ("fen", "san", "spanish", "french"),
    [
        (chess.STARTING_FEN, "Nc3", "C3AD", "C3FD"),
        (KING_OR_ROOK_TAKES, "Kxe2", "RxP", "RxP"),
        ("8/4P3/8/8/8/8/k7/4K3 w - - 0 1", "e8=B", "P8R=A", "P8R=F"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6", "PxP a.p.", "PxP e.p."),
        ("7k/8/8/R7/8/8/8/R3K3 w - - 0 1", "R1a3", "T(1)3T", "T(1)3T"),
        ("7k/8/8/3p4/2P1P3/8/8/4K3 w - - 0 1", "cxd5", "PAxP", "PFxP"),
        ("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1", "Rd8", "T8D++", "T8D++"),
    ],
)
def test_what_is_written(fen, san, spanish, french):
    board = chess.Board(fen)
    facts = MoveFacts(Position(board), board.parse_san(san))
    assert [NOTATIONS[id].write(facts) for id in ("descriptive-es", "descriptive-fr")] == [spanish, french]


@pytest.mark.parametrize(
    ("code", "modern", "older"),
    [
        ("es", "C3AR", "C. 3 A. R.|C 3 A R|C-3AR|C. 3.ª A. R.|C. 3. A. R.|Caballo 3 alfil rey|C. a 3 A. del R."),
        ("es", "AxC+", "A×C+|A. t. C. jaque|A x C j.|Alfil por caballo (jaque)"),
        ("es", "T1R", "T. c. R.|T. c R.|TcR"),
        ("es", "P8R=D", "P8R(D)|P. 8 R. pide D.|P8R = D"),
        ("es", "PxP a.p.", "PxP e.p.|P. t. P. al paso|PxP (a. p.)"),
        ("es", "O-O-O", "0-0-0|Enroque largo|Enr. T. D."),
        ("fr", "FxC+", "F. pr. C. éch.|F pr C échec|FxC ech|Fou prend cavalier, échec"),
        ("fr", "CR3F", "C. R. 3e F.|C. du R. à la 3e c. du F."),
        ("fr", "D8D#", "D. 8 D. mat|D8D échec et mat"),
        ("fr", "O-O", "Petit roque|Roq. T. R.|Roquent du côté du R."),
        ("pt", "BxPBR+", "B. t. P. B. R. xeque|Bispo toma peão do bispo do rei xq."),
    ],
)
def test_older_spellings_say_the_same(code, modern, older):
    dialect = Dialect(f"descriptive-{code}")
    meant = dialect.match_whole(modern)[1]
    for spelling in older.split("|"):
        assert dialect.match_whole(spelling) == (len(spelling), meant), spelling


@pytest.mark.parametrize(
    "text",
    [
        "1. P4R, P4R; 2. C3AR, C3AD; 3. A5C, P3TD; 4. A×C, PD×A; 5. Enr., A5CR.",
        "P4R; P4R; C3FR; C3FD; F5C; P3TD; FxC; PDxF; O-O; F5CR",
        "1. P 4 R P 4 R 2. C 3 A R C 3 A D 3. A 5 C P 3 T D 4. A x C P D x A 5. Enroque A 5 C R",
        "1 P 4 R P 4 R 2 C 3 A R C 3 A D 3 A 5 C P 3 T D 4 A x C P D x A 5 0-0 A 5 C R",
        "1. P. 4 R. P. 4 R.\n2. C. 3 F. R. C. 3 F. D.\n3. F. 5 C. P. 3 T. D.\n4. F. pr. C. P. D. pr. F.\n"
        "5. Roq. F. 5 C. R.",
        "1. P-4R P-4R 2. C-3BR C-3BD 3. B-5C P-3TD 4. BxC PDxB 5. O-O B-5CR",
        "p4r p4r c3ar c3ad a5c p3td axc pdxa o-o a5cr",
        "1. p4r p4r\n2. c3fr c3fd\n3. f5c p3td\n4. fxc pdxf\n5. roq f5cr",
        '[Event "?"]\n\n1. P4R P4R 2. C3AR C3AD 3. A5C P3TD 4. AXC PDXA 5. O-O A5CR *',
        "1. P 4 R     P 4 R      4. A x C    P D x A\n2. C 3 A R   C 3 A D    5. Enroque  A 5 C R\n"
        "3. A 5 C     P 3 T D",
    ],
)
def test_it_is_found_in_any_layout(text):
    assert clean(text) == [RUY_LOPEZ]


@pytest.mark.parametrize("id", VOCABULARIES)
@pytest.mark.parametrize("case", [str, str.lower])
def test_games_that_are_spaced_out_read_back(id, case):
    for moves in (OPERA, IMMORTAL):
        text = viewer.write_game(one(moves), id, format="moves")
        spaced = [re.sub(r"(?<=\w)(?=\w)", " ", move) for move in text.split()]
        numbered = (f"{ply // 2 + 1}. {move}" if ply % 2 == 0 else move for ply, move in enumerate(spaced))
        assert clean(case(" ".join(numbered))) == [moves]


def test_a_text_that_fits_all_three_languages_is_not_ambiguous():
    assert clean("1. P4R P4R 2. R2R P4D 3. PxP DxP") == ["e4 e5 Ke2 d5 exd5 Qxd5"]


def test_a_misprint_is_repaired_in_the_right_language():
    text = viewer.write_game(one(OPERA), "descriptive-pt", format="text").replace("D3CD", "D3GD")
    game = one(text)
    assert (sans(game), len(game.problems), found_notation(game)[0]) == (OPERA, 1, "descriptive-pt")


def test_typed_moves():
    assert [find_move(text, Position(chess.Board())).uci() for text in ("C3AR", "c3fd", "P. 4 D.")] == [
        "g1f3",
        "b1c3",
        "d2d4",
    ]


def test_r_stays_the_rook_in_english():
    position = Position(chess.Board(KING_OR_ROOK_TAKES))
    assert find_move("RxP", position).uci() == "a1a4"
    assert sans(one(f"{KING_OR_ROOK_TAKES}\n1. RxP R2D")) == "Kxe2 Kd7"


@pytest.mark.parametrize("moves", ["1. e4 e5 2. Nf3 d6", "1. P4R P4R 2. C3AR P3D"])
def test_a_comment_mentions_moves(moves):
    game, comment = one(moves), "Mejor es 2... C3AD 3. A5C P3TD 4. AxC. A las negras no les importa."
    quotes = quotes_in(comment, game, end_of_line(game.root), Cursor(game))
    assert [comment[quote.start : quote.end] for quote in quotes] == ["C3AD", "A5C", "P3TD", "AxC"]


@pytest.mark.parametrize("text", [SPANISH_BOOK, FRENCH_BOOK, FRENCH_BOOK.lower()], ids=["es", "fr", "lower case"])
def test_a_book_with_notes(text):
    game = one(text)
    assert (sans(game), game.problems) == (OPERA, [])
    assert variations(game) == ["3... exd4 4. Nxd4 Nf6", "8. Qxb7 Qb4+"]


def test_a_position_is_told_as_lists_of_men():
    game = one(
        "Un final sencillo.\n\nBlancas: R1CR, T1D, peones en 2AR, 2CR.\nNegras: R1CR, P2AR, P2CR, P2TR.\n\n1. T8D mate"
    )
    assert (game.board().board_fen(), sans(game)) == ("6k1/5ppp/8/8/8/8/5PP1/3R2K1", "Rd8#")


def test_a_move_ends_before_a_mover_that_is_named_by_its_square():
    assert Dialect("descriptive-es").match("P 5 A D(8 C)7 A")[0] == len("P 5 A")


def test_a_book_in_another_notation_loses_the_stops_of_its_abbreviations(tmp_path):
    path = tmp_path / "libro.txt"
    path.write_text(SPANISH_BOOK, "utf-8")
    command = [sys.executable, "-m", "viewer", "book", str(path), "--to", "san"]
    assert b"3... exd4 4. Nxd4, Nf6, y el enroque" in subprocess.run(command, capture_output=True, check=True).stdout


def test_a_misprint_in_a_book_is_repaired():
    game = one(SPANISH_BOOK.replace("D. 3 C. D.", "D. 3 G. D."))
    assert (sans(game), len(game.problems)) == (OPERA, 1)


def test_an_english_book_compiles_nothing_for_them():
    script = """
import viewer
from viewer.notation.descriptive.rank_first import NOTATIONS
book = "A short game follows.\\n\\n1. P-K4 P-Q4 2. PxP QxP\\n\\nBetter is 2... N-KB3, as a rule.\\n\\n3. N-QB3 Q-QR4"
print(len(viewer.read_text(book)[0].moves()), sum(each.scanner.cache_info().currsize for each in NOTATIONS))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "6 0\n"
