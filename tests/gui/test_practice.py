import chess
import pytest

import viewer
from tests.games import pgn, san
from viewer.base import limits
from viewer.gui.state import practice, try_judge

TWO_ROOKS = "6k1/5ppp/8/8/8/8/8/R3R1K1 w - - 0 1"
PUZZLES = (
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
    "aaaaa,r5k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1,d1d7 a8a1 d7d1 a1d1,900,75,90,10,mate,,\n"
    "bbbbb,r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1,a8a2 d1d8,600,75,90,10,mate,,\n"
)


@pytest.fixture(autouse=True)
def quick_replies(monkeypatch):
    monkeypatch.setattr(try_judge, "find_engine", lambda _: None)  # so that the file alone judges, and at once
    monkeypatch.setattr(practice, "_REPLY_MILLISECONDS", 1)


def guess(user, move):
    pane = user.panes.practice.pane
    user.qtbot.waitUntil(lambda: user.workspace.practice.is_asking)
    user.click_squares(*map(chess.parse_square, (move[:2], move[2:])))
    return pane.verdict.text()


def test_a_try_is_right_wrong_or_a_known_line(user):
    user.open(pgn("1. e4 (1. d4 {Also sound.}) (1. g4 $2 {Loose.}) e5 2. Nf3 {A secret.} *"))
    user.press("G")
    pane = user.panes.practice.pane
    assert not (user.panes.moves.isVisible() or user.panes.tabs.isVisible())
    assert guess(user, "d2d4") == "1. d4 is a line that this file knows. Find the main one."
    assert pane.score.text().endswith("0 of 0")
    assert guess(user, "g2g4").endswith("is not it. Try again. Loose.")
    assert guess(user, "e2e4") == "1. e4 is right."
    user.qtbot.waitUntil(lambda: user.move == "e5")
    user.press("Right", "End", "Ctrl+C", "Del")
    assert (user.move, user.copied, "secret" in pane.moves.toPlainText()) == ("e5", "", False)
    guess(user, "g1f3")
    assert (pane.task.text(), pane.score.text()) == ("Solved", "Right without help: 1 of 2 · 1 to ask again")
    assert "A secret." in pane.moves.toPlainText()
    user.press("Esc")
    assert (user.panes.moves.isVisible(), user.window.isWindowModified()) == (True, False)


def test_the_pane_says_how_to_answer_and_numbers_the_move_after_a_note(user):
    user.open(pgn("1. e4 {Central.} e5 2. Nf3 Nc6 3. Bb5 *"))
    user.press("Right", "Right", "Right", "Right", "G")
    pane = user.panes.practice.pane
    assert pane.verdict.text() == "Play it on the board, or press M to type."
    assert pane.moves.toPlainText().split() == ["1.", "e4", "Central.", "1...", "e5", "2.", "Nf3", "Nc6"]
    weights = [pane.moves.document().find(word).charFormat().font().bold() for word in ("e4", "Central")]
    assert weights == [True, False]


def test_any_mate_solves_a_mate(user):
    user.open(pgn("1. Ra8# *", FEN=TWO_ROOKS))
    user.press("G")
    assert guess(user, "e1e8") == "1. Re8# is mate too."
    assert user.panes.practice.pane.score.text().endswith("1 of 1")
    assert (len(user.document.game.root.children), user.window.isWindowModified()) == (1, False)


def test_puzzles_with_hint_show_next_and_the_missed_again(user):
    user.open(PUZZLES, "puzzles.csv")
    assert user.events == ["Puzzle aaaaa (900)", "Puzzle bbbbb (600)"]
    user.window.notice.button.click()
    pane = user.panes.practice.pane
    user.qtbot.waitUntil(lambda: user.move == "Rd7")
    assert user.document.flipped
    user.press("H")
    assert pane.verdict.text() == "Move the piece on a8."
    user.press("Space")
    guess(user, "a1d1")
    user.press("N")
    assert not user.document.flipped
    guess(user, "d1d8")
    assert (pane.score.text(), pane.next.isEnabled()) == ("Right without help: 1 of 2 · 1 to ask again", False)
    user.press("A")
    guess(user, "a8a1")
    guess(user, "a1d1")
    assert (pane.score.text()[-6:], pane.again.isEnabled()) == ("1 of 2", False)
    assert not pane.next.isEnabled()
    user.press("Esc")
    assert user.document.flipped  # as the puzzle's Orientation tag says
    assert not user.window.isWindowModified()


def test_a_books_diagram_is_a_puzzle(user):
    user.open(f"Mate in one\n\n{TWO_ROOKS}\n\nHere White wins by 1. R-R8 mate, as any pupil sees.\n", "book.txt")
    user.press("G")
    assert not user.panes.book.isVisible()
    assert guess(user, "a1a8") == "1. Ra8# is right."


def test_another_tab_ends_it(user):
    user.open()
    user.press("G")
    user.paste("1. d4 d5")
    user.press("Right")
    assert (user.workspace.practice, user.move) == (None, "d4")


def test_a_quick_typist_does_not_wait_and_can_step_through_the_solution(user, monkeypatch):
    monkeypatch.setattr(practice, "_REPLY_MILLISECONDS", 60_000)
    user.open(pgn("{Develop.} 1. e4 e5 2. Nf3 *") + pgn("1. d4 *"))
    user.press("G", "M")
    pane = user.panes.practice.pane
    assert (pane.moves.toPlainText(), user.window.commands["file.export"].isEnabled()) == ("Develop.\n", False)
    user.type("e4 Nf3")
    user.press("Return", "Left")
    assert (pane.task.text(), user.move) == ("Solved", "e5")
    user.press("N")
    assert user.number == 1


def test_a_table_of_puzzles_may_be_larger_than_a_book(user, monkeypatch):
    monkeypatch.setattr(limits, "BOOK_BYTES", 100)
    user.open(PUZZLES.partition("\n")[2].replace(",", ";").replace("\n", "\r\n\r\n").encode("utf-16"), "puzzles.csv")
    assert len(user.events) == 2


def test_a_table_of_puzzles_with_a_title_spaces_and_a_bad_row():
    first, second = viewer.read_text("Week 3\n" + PUZZLES.replace(",", ", ").replace("a8a2", "a8b2"))
    assert (len(first.moves()), first.root.comments, first.tags["PuzzleRating"]) == (4, ("Week 3",), "900")
    assert [problem.line for problem in second.problems] == [4]


def test_odd_rows_of_a_table_cost_only_themselves():
    rows = [
        "Puzzles,2024/25",
        "PuzzleId,FEN,Moves",
        f'1,{TWO_ROOKS},"Ra8#',
        "2,,a1a8",
        f"3,{TWO_ROOKS},Re8#",
        "Total,1/3",
    ]
    found = [(len(game.moves()), [each.line for each in game.problems]) for game in viewer.read_text("\n".join(rows))]
    assert found == [(1, []), (0, [4]), (1, [])]


def test_a_text_that_quotes_a_row_is_no_table():
    text = f"Our puzzle of the week was\n\n{PUZZLES.splitlines()[1]}\n\nThen we played.\n\n1. f3 e5 2. g4 Qh4# 0-1\n"
    assert "f3 e5 g4 Qh4#" in map(san, viewer.read_text(text))
