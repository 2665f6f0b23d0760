"""Scans in the window. The recogniser's part is played by texts that the tests hand over, one draft at a time."""

import queue

import pytest
from PIL import Image, ImageDraw
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from tests.games import san
from tests.ocr.hub import local_hub
from tests.pictures.drawing import encoded
from tests.scanned_texts import scanned
from viewer.desktop.settings import SettingsFile
from viewer.formats.document import DocumentFile
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.text import Progress
from viewer.game.problems import ReadError
from viewer.ocr.models import installed_models
from viewer.reading.faults import MoveFault

PROSE = "\n\n".join(f"These are the words of line {number}, which fill the page." for number in range(20))
GAME = f"A first game.\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 b5 1-0\n\n{PROSE}"
DOUBTS = f"A game.\n\n1. e4 e5 2. Nf3 d6 3. Be4 Bg4 4. d3 Nf6 5. Nd2 Be7 6. h3 Bh5 7. a3 a6 1-0\n\n{PROSE}"
OTHER = "Another game.\n\n1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 5. e3 O-O 0-1"


class Recogniser:
    def __init__(self, user):
        self.user = user
        self.steps = queue.Queue()
        self.whole = None
        self.readings = 0
        self.black_box = (0, 0, 0, 0)

    def read(self, file):
        self.readings += 1
        file.as_bytes()
        while self.whole is None:
            try:
                yield self.steps.get(timeout=0.05)
            except queue.Empty:
                yield Progress(0.3)
        if isinstance(self.whole, Exception):
            raise self.whole
        yield Progress(1, self.whole._replace(identity=file.identity), is_whole=True)

    def picture(self):
        picture = Image.new("L", (1000, 1000), "white")
        ImageDraw.Draw(picture).rectangle([1000 * share for share in self.black_box], "black")
        return encoded(picture)

    def open(self, whole=None):
        self.whole = whole
        path = self.user.folder / "scan.png"
        path.write_bytes(encoded(Image.new("L", (200, 200), "white")))
        self.user.workspace.open_path(path)
        if whole:
            self.user.settle()

    def draft(self, *pages):
        text = scanned(*pages)
        self.steps.put(Progress(0.3, text))
        self.wait(lambda: self.user.panes.book.pane.view.book.text.string == text.string)

    def wait(self, condition):
        view = self.user.panes.book.pane.view
        self.user.qtbot.waitUntil(lambda: view.book is not None and bool(condition()), timeout=20_000)


@pytest.fixture
def scan(user, monkeypatch):
    recogniser = Recogniser(user)
    monkeypatch.setattr(DocumentFile, "read", lambda file, _: recogniser.read(file))
    monkeypatch.setattr(DocumentFile, "page_picture", lambda *_: recogniser.picture())
    return recogniser


def test_doubts_are_visited_settled_with_one_key_and_remembered(user, scan):
    scan.open(scanned(DOUBTS))
    pane = user.panes.doubt
    assert pane.isHidden() and user.window.status.doubts.isVisible()
    user.press("J")
    first = user.move
    assert (user.document.node.depth, pane.confirm.text()) == (5, f"Confirm {first} (Enter)")
    user.press("Return")
    assert (user.move, user.document.node.problems, pane.isHidden()) == (first, (), True)
    user.press("J")
    rival = pane.rivals[0].text().removeprefix("1: ")
    assert {user.move, rival} == {"Nbd2", "Nfd2"}
    user.press("1")
    assert (user.move, scan.readings) == (rival, 1)
    moves = san(user.document.game)
    user.restart()
    scan.open(scanned(DOUBTS))
    assert (san(user.document.game), user.document.problems) == (moves, [])
    assert user.window.status.doubts.isHidden()


def test_the_keys_work_in_the_move_table_but_not_in_a_field(user, scan):
    scan.open(scanned(DOUBTS))
    user.press("J", "Ctrl+F")
    user.type("line 1")
    user.press("Return")
    assert not any(mention.corrected for mention in user.document.book.mentions)
    user.press("Esc", "Ctrl+B", "Return")
    assert [mention.node.depth for mention in user.document.book.mentions if mention.corrected] == [5]


@pytest.mark.parametrize(("printed", "lost"), [("4. Ba4 ", "4. "), ("Bb5 a6 4. Ba4 Nf6", "Bb5 a6 4. Ba4")])
def test_a_supplied_move_can_be_confirmed(user, scan, printed, lost):
    scan.open(scanned(GAME.replace(printed, lost).replace("b5 1-0", "b5 7. Bb3 O-O 1-0")))
    moves = san(user.document.game)
    user.press("J")
    assert user.document.book.mention_of(user.document.node) is None and user.panes.doubt.isVisible()
    user.press("Return")
    assert (san(user.document.game), len(moves.split()), user.document.problems) == (moves, 14, [])


@pytest.mark.parametrize("turns", range(4))
def test_the_patch_and_the_page_show_the_move_upright(user, scan, turns):
    text = scanned(DOUBTS, turns=turns)
    scan.black_box = text.origin_at(text.string.index("Be4"))[1].box
    scan.open(text)
    user.press("J", "P")
    patch, paper = user.panes.doubt.patch, user.panes.book.pane.page.paper
    scan.wait(lambda: paper.moves and not patch.image.isNull())
    (area,) = patch.areas
    assert area.width() > area.height() and patch.grab().toImage().pixelColor(patch.rect().center()).value() == 0
    (marked,) = (move.area for move in paper.moves if move.mention is paper.current)
    assert paper.scaled.pixelColor(marked.center().toPoint()).value() == 0


def test_a_move_on_the_page_is_clicked_and_the_page_stays_through_a_correction(user, scan):
    scan.open(scanned(OTHER, DOUBTS.replace("2. Nf3", "2.Nf3")))
    user.press("P")
    page = user.panes.book.pane.page
    page.on.click()
    scan.wait(lambda: len(page.paper.moves) == 14)
    knight = page.paper.moves[2].area
    assert page.paper.mention_at(knight.center() - QPointF(0.9 * knight.width(), 0)) is None
    QTest.mouseClick(page.paper, Qt.MouseButton.LeftButton, pos=knight.center().toPoint())
    assert user.move == "Nf3"
    user.press("J", "Return")
    assert (page.isVisible(), page.number, page.paper.current.corrected) == (True, 2, True)


def test_a_second_mention_of_a_move_has_its_own_doubt(user, scan):
    scan.open(scanned(f"A game.\n\n1. e4 d6 2. d4 Nf6 3. Nc3 Nbd7 and the pinned Black Nd7 stays.\n\n{PROSE}"))
    user.press("P", "J")
    paper = user.panes.book.pane.page.paper
    scan.wait(lambda: paper.moves)
    assert (paper.current is user.document.book.mentions[-1], user.panes.doubt.isVisible()) == (True, True)
    for move, is_shown in ((paper.moves[-2], False), (paper.moves[-1], True)):
        QTest.mouseClick(paper, Qt.MouseButton.LeftButton, pos=move.area.center().toPoint())
        assert (user.move, user.panes.doubt.isVisible()) == ("Nbd7", is_shown)


def test_a_skipped_word_is_not_offered_the_moves_at_which_the_game_stops(user, scan):
    stop = "b5 7. Kh8 Ka1 8. Qh8 Qh1 9. Rh8 Rh1 10. Bh8 Ba1 1-0"
    scan.open(scanned(GAME.replace("Nc6 3.", "Nc6 Nc6 3.").replace("b5 1-0", stop)))
    pane = user.panes.doubt
    user.press("J")
    assert (pane.doubt.reason.kind, pane.doubt.node, user.document.node.depth) == (MoveFault.SKIPPED, None, 4)
    assert not any(button.isVisible() for button in (pane.confirm, *pane.rivals))


def test_the_page_in_view_comes_first_and_stays_where_it_is(user, scan):
    scan.open()
    scan.draft(GAME, None, None, PROSE, PROSE, None)
    assert user.window.status.place.text().strip().endswith("of 6")
    view = user.panes.book.pane.view
    view.scroll_to(view.book.text.string.rindex("These are the words of line 3,", 0, -1200), -5)
    assert user.document.source.document.page_in_view == 4

    def in_view():
        return view.book.text.string[view.top : view.top + 40], view._y_of(view.top)

    before = in_view()
    scan.draft(GAME, PROSE, OTHER, PROSE, PROSE, None)
    assert (in_view(), user.document.source.document.page_in_view) == (before, 4)
    user.workspace.close(user.document)
    scan.open()
    assert user.document.source.document.page_in_view == 4


def test_a_short_first_draft_opens_on_its_pages(user, scan):
    scan.open()
    scan.steps.put(Progress(0, scanned(None, None, None)))
    user.qtbot.waitUntil(lambda: user.document.book is not None)
    scan.wait(user.panes.book.pane.isVisible)


def test_a_page_is_not_shown_under_the_number_of_the_next(user, scan):
    scan.open(scanned(OTHER, DOUBTS))
    user.press("P")
    page = user.panes.book.pane.page
    scan.wait(lambda: page.paper.moves)
    page.on.click()
    assert (page.caption.text(), page.paper.scaled.isNull()) == ("Page 2 of 2", True)
    scan.wait(lambda: not page.paper.scaled.isNull())


def test_cancel_leaves_the_games_so_far_and_the_rest_can_be_read_later(user, scan):
    scan.open()
    scan.draft(DOUBTS, None)
    status = user.window.status
    status.stop.click()
    user.settle()
    assert (user.document.game_count, user.document.problems[-1].kind) == (1, PartFault.PAGES_NOT_READ)
    user.press("J", "Return")
    assert (scan.readings, status.go_on.isVisible()) == (1, True)
    scan.whole = scanned(DOUBTS, OTHER)
    status.go_on.click()
    user.settle()
    assert (user.document.game_count, status.go_on.isHidden()) == (2, True)
    assert [mention.node.depth for mention in user.document.book.mentions if mention.corrected] == [5]


def test_edits_after_cancel_never_replace_another_game_after_a_crash(user, scan):
    scan.open()
    scan.draft(None, GAME)
    user.window.status.stop.click()
    user.settle()
    user.press("End", "Delete")
    edited = san(user.document.game)
    assert user.document.is_modified
    scan.whole = scanned(OTHER, GAME)
    user.crash()
    assert (user.document.title, san(user.document.game)) == ("scan.png (recovered)", edited)


def test_one_click_fetches_the_models_and_reads_the_scan_again(user, scan, monkeypatch):
    with local_hub(monkeypatch) as hub:
        scan.open(scanned(GAME))
        assert "2 MB" in user.notice and "PaddlePaddle" in user.notice and hub.requests == []
        user.window.notice.button.click()
        user.settle()
    assert (installed_models() is not None, scan.readings, user.notice) == (True, 2, "")


def test_a_scan_that_gave_nothing_is_opened_again_with_a_folder(user, scan, monkeypatch):
    scan.open(ReadError(FileFault.NEEDS_OCR(name="scan.png", advice="")))
    user.qtbot.waitUntil(lambda: "can fetch" in user.notice)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(user.folder))
    user.window.notice.other_button.click()
    assert 'no .onnx file with "det"' in user.notice
    for name in ("det.onnx", "rec.onnx"):
        (user.folder / name).touch()
    scan.whole = scanned(GAME)
    user.window.notice.other_button.click()
    user.settle()
    assert (user.document.game_count, user.notice, SettingsFile().load().ocr_models) == (1, "", str(user.folder))
