import base64

import chess
import pytest
from PIL import Image

import viewer
from tests.formats.makers import MATE_IN_TWO, moves_in, opened
from tests.pictures.drawing import ITALIAN, blotted, board, encoded, page
from tests.programs import program
from viewer.base import limits
from viewer.desktop.corrections import correct, corrections_of
from viewer.formats.faults import FileFault, PartFault
from viewer.ocr.engines import OcrAdvice, tesseract
from viewer.pictures import diagram_cache
from viewer.pictures.detected_board import DiagramDoubt, detect_boards
from viewer.pictures.network import PIECES
from viewer.pictures.piece_templates import PieceTemplates
from viewer.reading.options import Correction

pytestmark = pytest.mark.usefixtures("qapp")
OPENING = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3"


def book(*parts):
    def shown(part):
        return (
            part
            if isinstance(part, str)
            else f"<img src='data:image/png;base64,{base64.b64encode(encoded(part)).decode()}'>"
        )

    return "<html><p>" + "<p>".join(map(shown, parts))


def unclear():
    return blotted(board(), chess.C4, board(ITALIAN.replace("2B1P3", "2N1P3")))


def test_a_picture_starts_the_moves_after_it_which_tell_the_side_and_the_castling():
    source, [game] = opened(book(board(hatched=True), "5... O-O 6. O-O d6"))
    assert (game.tags["FEN"], len(game.moves()), game.problems + source.problems) == (f"{ITALIAN} b KQkq - 0 5", 3, [])


def test_the_moves_tell_that_a_board_is_seen_from_blacks_side():
    assert moves_in(book(board(MATE_IN_TWO, turned=True), "1. Kf7 Kh7 2. Rh1#")) == ["Kf7 Kh7 Rh1#"]


@pytest.mark.parametrize(("move", "man"), [("Bb3", "B"), ("Ne3", "N")])
def test_the_moves_settle_a_doubtful_square(move, man):
    _, [game] = opened(book(unclear(), f"5... d6 6. {move} O-O 7. O-O"))
    assert (game.board().piece_at(chess.C4).symbol(), len(game.moves())) == (man, 4)
    assert not any(problem.kind is DiagramDoubt.UNCLEAR_SQUARES for problem in game.problems)


def test_a_doubt_that_no_move_settles_is_reported():
    _, [game] = opened(book(unclear(), "5... d6 6. h3 O-O 7. O-O"))
    assert [problem.message for problem in game.problems] == [DiagramDoubt.UNCLEAR_SQUARES(squares="c4")]


def test_a_picture_within_a_game_is_that_games_position():
    source, [game] = opened(book(OPENING, unclear(), "5... d6"))
    [diagram] = source.book.diagrams
    assert (diagram.game, diagram.board.board_fen(), game.problems + source.problems) == (game, ITALIAN, [])


def test_a_known_position_teaches_what_the_books_men_look_like():
    [first], [second], case = detect_boards(unclear()), detect_boards(unclear()), PieceTemplates()
    [clear] = detect_boards(board())
    case.learn(clear, clear.placement(), list(chess.SQUARES))
    men = clear.placement()
    men[chess.C4] = PIECES.index("N")
    case.learn(first, men, [chess.C4])
    case.weigh_in(second)
    assert (
        first.doubts(first.placement()),
        second.doubts(second.placement()),
        PIECES[second.placement()[chess.C4]],
    ) == (
        [chess.C4],
        [],
        "N",
    )


def test_a_picture_alone_is_a_position_and_its_caption_says_whose_move():
    [game] = opened(book(board(), "Black to play."))[1]
    assert game.tags["FEN"] == f"{ITALIAN} b KQkq - 0 1"


@pytest.mark.parametrize("format", ["PNG", "PDF"])
def test_a_scanned_page_is_read_with_tesseract(format):
    program("tesseract")
    scan = page(
        "The rook mates as follows.", board(MATE_IN_TWO, hatched=True), "1. Kf7 Kh7 2. Rh1#", "And that is all."
    )
    source, games = opened(encoded(scan.rotate(0.7, 2, fillcolor="white"), format))
    assert [viewer.write_game(game, format="moves").strip() for game in games] == ["Kf7 Kh7 Rh1#"]
    assert source.book.text.string.startswith("The rook mates as follows.")


def test_without_tesseract_the_way_to_get_it_is_told(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert not tesseract()
    for format in ("PNG", "PDF"):
        with pytest.raises(viewer.ReadError) as raised:
            opened(encoded(page("1. e4 e5"), format))
        assert (raised.value.kind, raised.value.message.arguments["advice"]) == (
            FileFault.NEEDS_OCR,
            OcrAdvice.FETCH_MODELS(),
        )


def test_a_second_reading_comes_from_the_cache(monkeypatch):
    data = book(board(turned=True, numbers=True), "5... d6 6. h3 O-O 7. O-O")
    first = moves_in(data)
    monkeypatch.setattr(diagram_cache, "detect_boards", None)
    assert moves_in(data) == first == ["d6 h3 O-O O-O"]


@pytest.mark.parametrize("between", ["<h2>A new problem</h2>", "Without the bishop it goes otherwise."])
def test_a_clear_picture_that_differs_by_one_man_is_not_the_games_position(between):
    other = ITALIAN.replace("r1bqk", "r2qk")
    source, _ = opened(book(f"{OPENING} 1-0", between, board(other), "1. O-O O-O 2. h3 h6"))
    assert source.book.diagrams[0].board.board_fen() == other


def test_a_misprint_soon_after_a_picture_is_named_and_the_picture_stays_the_position():
    _, [game] = opened(book(board(MATE_IN_TWO), "1. Kf7 Qh7 2. Qh1#"))
    assert (game.board().board_fen(), len(game.moves()) >= 1) == (chess.Board(MATE_IN_TWO).board_fen(), True)
    assert any("Qh7" in problem.text for problem in game.problems)


def test_one_move_turns_the_diagram_as_well_as_its_game():
    fen = "8/1R6/4pk2/3p4/3P1K2/4P3/r7/8"
    source, _ = opened(book(board(fen, turned=True), "1. Rb6"))
    [diagram] = source.book.diagrams
    assert (diagram.board.board_fen(), diagram.is_turned) == (fen, True)


def test_a_second_board_in_a_picture_is_reported_though_moves_follow():
    both = Image.new("RGB", (900, 800), "white")
    both.paste(board(), (0, 0))
    both.paste(board(MATE_IN_TWO).resize((300, 300)), (550, 450))
    _, [game] = opened(book(both, "5... O-O 6. O-O d6"))
    assert [problem.message for problem in game.problems] == [DiagramDoubt.SEVERAL_BOARDS(boards=2)]


def test_boards_side_by_side_are_listed_from_the_left():
    both = Image.new("RGB", (920, 470), "white")
    both.paste(board(), (0, 12))
    both.paste(board(MATE_IN_TWO), (460, 0))
    assert opened(encoded(both))[1][0].board().board_fen() == ITALIAN


@pytest.mark.parametrize("format", ["PNG", "PDF"])
@pytest.mark.parametrize(
    ("variable", "cause"), [("PATH", PartFault.PAGE_NEEDS_OCR), ("TESSDATA_PREFIX", PartFault.OCR_FAILED)]
)
def test_a_page_whose_words_cannot_be_read_keeps_its_board_and_says_so(monkeypatch, tmp_path, format, variable, cause):
    program("tesseract")
    monkeypatch.setenv(variable, str(tmp_path))
    source, [game] = opened(encoded(page(board(), "5... O-O 6. O-O d6"), format))
    assert game.board().board_fen() == ITALIAN
    assert any(problem.kind is cause for problem in source.problems + game.problems)


@pytest.mark.parametrize("format", ["PNG", "PDF"])
def test_a_corrected_picture_stays_so_once_tesseract_is_installed(monkeypatch, format):
    program("tesseract")
    data = encoded(page("The first one.", board(), "And here is the second.", board(MATE_IN_TWO)), format)
    with monkeypatch.context() as without:
        without.setenv("PATH", "")
        text = opened(data)[0].book.text
    correct(text, Correction(text.pictures[1].end, text.pictures[1].end, chess.STARTING_FEN))
    text = opened(data)[0].book.text
    assert "second" in text.string
    assert [each.start for each in corrections_of(text)] == [text.pictures[1].end]


def test_he_who_tried_a_line_and_won_need_not_have_moved_last():
    _, [game] = opened(book(board(), "White tried 1.O-O d6 2.h3 O-O 3.Re1 a6 and won."))
    assert game.tags["Result"] == "1-0"


def test_a_scan_past_the_limit_for_pictures_keeps_its_words(monkeypatch):
    program("tesseract")
    monkeypatch.setattr(limits, "PICTURES_BYTES", 0)
    text = opened(encoded(page("The rook mates as follows.", board()), "PDF"))[0].book.text
    assert (list(text.pictures), text.string.split()[1]) == ([], "rook")
    assert [fault.kind for _, fault in text.faults] == [PartFault.PICTURE_LEFT_OUT]


def test_a_line_in_prose_that_stops_fitting_still_starts_at_its_picture():
    _, [game] = opened(book(board(), "Here a good plan for White is 1. h3 d6 2. Ra5 O-O 3. Rh5 Be6 and so on."))
    assert [move.uci() for move in game.moves()[:2]] == ["h2h3", "d7d6"]
    assert any("Ra5" in problem.text for problem in game.problems)
