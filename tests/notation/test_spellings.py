import chess
import pytest

import viewer
from viewer.notation.core.position import Position
from viewer.notation.explain import explain
from viewer.notation.typed_move import MoveError

QUIET = "r3k3/1P6/8/3pP3/8/2B5/1r4P1/R3K2R w KQq d6 0 1"


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("Bxb2", "Bxb2|B×b2|B:b2|Bb2:|Bb2|Bc3xb2|c3b2|♗xb2|♝b2|BxR|B x R|B. takes R.|Bishop takes Rook|bxb2|Lxb2|С:b2"),
        (
            "exd6",
            "exd|ed|ed6|e:d|exd6 e.p.|exd6ep|exd6 e. p.|exd6 en passant|е:d6|PxP e.p.|PxP en pas|P. "
            "takes P. in passing|KPxP",
        ),
        (
            "b8=Q+",
            "b8Q|b8=Q|b8/Q|b8(Q)|b8q|b7b8q|27281|P-N8(Q)|P-Kt8=Q|P - Kt 8 (Q) ch|P. to Kt's 8th, becoming a Queen",
        ),
        ("O-O", "O-O|0-0|o-o|OO|0–0|O - O|Castles KR|Castles (K side)|Castles on K's side.|e1g1|e1h1|5171|О-О"),
        (
            "Rh8+",
            "Rh8+|Rh8†|Rh8 ch|Rh8 ch.|Rh8 (ch)|Rh8 dis ch|Rh8++|Rh8#|Rh8‡|Rh8≠|Rh8X|Rh1–h8|Rhh8|R-R8ch"
            "|R. to K. R's 8th. (ch.)",
        ),
        (
            "g4",
            "Pg4|g2g4|g2-g4|G4|P-N4|P - K Kt 4|p-kn4|P. to K. Kt's 4th.|K. Kt. P. two|Pawn to King's Knight's fourth",
        ),
        ("Rd1", "R-Q1|R-Q sq|R/1-Q1|QR-Q1|Q R - Q 1|R(R1)-Q1|R to Q|Q. R. to Q's square|R-Qsq|R. to Q. sq."),
        ("Kd1", "K to Q square|K. to Q's sq.|Крd1"),
        ("Ra3", "Q. R. to his 3d|R-QR3"),
    ],
)
def test_spellings(expected, spellings):
    for text in spellings.split("|"):
        assert viewer.write_move(text, board=chess.Board(QUIET)) == expected, text


@pytest.mark.parametrize(
    ("fen", "move", "descriptive", "classic"),
    [
        ("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rad1", "QR-Q1", "QR-Q1"),
        ("4k3/8/8/R7/8/8/4K3/R7 w - - 0 1", "R1a3", "R(1)-R3", "R(1)-R3"),
        ("4k3/8/8/8/8/8/4K3/R1R5 w - - 0 1", "Rcb1", "R(B1)-QN1", "R(B1)-QKt1"),
        ("k7/1p5p/8/8/4B3/8/8/4K3 w - - 0 1", "Bxh7", "BxRP", "BxRP"),
        ("4k3/1p6/6p1/8/4B3/8/8/4K3 w - - 0 1", "Bxb7", "BxQNP", "BxQKtP"),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "O-O-O", "O-O-O", "Castles QR"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q - 0 1", "O-O-O", "O-O-O", "Castles"),
        ("4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1", "Nf6+", "N-B6 ch", "Kt-B6 dbl ch"),
        ("4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1", "Nc3+", "N-B3 ch", "Kt-B3 dis ch"),
        ("4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1", "Nc5+", "N-B5 ch", "Kt-B5 dis ch"),
    ],
)
def test_descriptive_is_as_short_as_it_can_be(fen, move, descriptive, classic):
    board = chess.Board(fen)
    assert viewer.write_move(move, "descriptive", board=board) == descriptive
    assert viewer.write_move(move, "descriptive-classic", board=board) == classic


def test_rooks_that_changed_sides_are_named_by_square():
    board = chess.Board("4k3/8/8/8/8/8/7K/R6R w - - 0 1")
    for move in ["Ra3", "Kd8", "Rb1", "Ke8", "Rf3", "Kd8", "Rff1", "Ke8"]:
        board.push_san(move)
    assert viewer.write_move("Rfe1", "descriptive", board=board) == "R(B1)-K1 ch"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Nbd7", "Knight on the b-file to d7"),
        ("N6g4", "Knight on the 6th rank to g4"),
        ("Rdf8", "Rook from d8 to f8"),
        ("exd", "Pawn on the e-file captures the piece on the d-file"),
        ("g1f3", "Knight moves from g1 to f3"),
        ("a1a8", "Piece moves from a1 to a8"),
        ("Sf3", "Knight to f3, or, in another language, Bishop to f3"),
        ("P-K4", "Pawn to e4 (e5 if Black moves)"),
        ("QRxP ch", "Queen's rook captures a pawn, check"),
        ("Nf6++", "Knight to f6, double check or checkmate"),
        ("WKe1-c1/Ra1-d1", "Queenside castling"),
        ("N@f3", "Knight dropped on f3"),
        ("0.5-0.5", "Game ended in a draw"),
        ("White resigns", "Black won"),
        ("0-0", "Kingside castling"),
        ("0—0", "Kingside castling, or, as a result, forfeit by both players"),
    ],
)
def test_explain_says_only_what_the_spelling_says(text, words):
    assert explain(text) == words


@pytest.mark.parametrize(
    ("text", "cause"), [("Ke3", "illegal"), ("Re2", "illegal"), ("Kt-B3", "Nf3 or Nc3"), ("hello", "not a move")]
)
def test_explain_gives_the_cause(text, cause):
    with pytest.raises(MoveError, match=cause):
        explain(text, Position(chess.Board("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")))
