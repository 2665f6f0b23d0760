"""Copy, Copy As and Copy Position, and the choice of the commentary."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import viewer
from tests.games import ANNOTATED, OPERA, one, pgn, san
from viewer.gui.actions.clipboard import Scope
from viewer.gui.parts.choices import choose
from viewer.gui.parts.style_choice import MORE, OWN_FORMAT, SAMPLE
from viewer.writing.mail import write_mail
from viewer.writing.notes import with_translated_notes
from viewer.writing.style import Style

AFTER_NF3 = "FEN: rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
PLAYERS = "North – South\nClub match · Harbour Hall · 2024.03.09 · round 1"


def clipboard():
    return QApplication.clipboard().mimeData()


def copy_as(user, scope=None, notes=None, players=None, **combos):
    """Fill the dialog in, press Copy, and return what its preview showed."""
    shown = []

    def fill(dialog):
        if scope:
            dialog.scopes[scope].click()
        for box, state in ((dialog.notes, notes), (dialog.players, players)):
            box.setChecked(box.isChecked() if state is None else state)
        for name, key in combos.items():
            choose(getattr(dialog, name), key)
        shown.append(dialog.preview.toPlainText())
        dialog.accept()

    user.in_dialog(fill)
    user.choose("Edit", "Copy As")
    return shown[0]


def test_the_game_is_copied_as_a_mail_and_pasted_whole(user):
    user.open()
    user.press("Ctrl+C")
    assert user.copied.startswith(f"{PLAYERS}\n\nA quiet start.\n\n1. e4!\n\nTakes the centre.\n\n(1. d4 d5 (1... Nf6")
    assert user.copied.endswith("1... e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 1–0")
    assert "<img" not in clipboard().html()
    user.press("Ctrl+V")
    assert len(user.workspace.documents) == 2
    assert viewer.write_game(user.document.game) == viewer.write_game(one(ANNOTATED))


def test_a_selection_in_mid_game_has_its_position(user):
    user.paste(OPERA)
    user.press(*["Right"] * 4, "Shift+Right", "Shift+Right", "Ctrl+C")
    assert user.copied == f"{AFTER_NF3}\n\n2... d6 3. d4 Bg4"
    assert clipboard().html().index('<img src="data:image/png') < clipboard().html().index("<b>2...\xa0d6")
    user.press("Left", "Shift+End", "Ctrl+C")
    assert user.copied.endswith("17. Rd8# 1–0")
    assert san(one(user.copied)) == OPERA.partition("d6 ")[2]


def test_copy_inside_a_variation_takes_that_line(user):
    user.open()
    user.document.go_to(user.document.game.root.children[1].children[0])
    user.press("Ctrl+C")
    assert user.copied == f"{PLAYERS}\n\n1. d4 d5\n\n(1... Nf6 2. c4)\n\n2. c4 ⩲"


def test_keys_copy_the_moves_so_far_the_pgn_and_the_position(user):
    user.open()
    user.press("Right", "Right", "Right", "Ctrl+Shift+C")
    assert user.copied == "1. e4 e5 2. Nf3"
    user.press("Ctrl+Shift+G")
    assert user.copied == viewer.write_game(one(ANNOTATED))
    user.press("Ctrl+Shift+F")
    assert (f"FEN: {user.copied}", clipboard().hasImage()) == (AFTER_NF3, True)


def test_copy_as_previews_and_remembers_its_choices(user):
    user.open()
    user.press("Right", "Right", "Right")
    shown = copy_as(user, Scope.UP_TO_HERE, notes=False, players=False, notation="long", language="de")
    assert shown == user.copied == "1. e2-e4 e7-e5 2. Sg1-f3"
    user.restart()
    user.settle()
    user.press("Left")
    assert copy_as(user) == "1. e2-e4 e7-e5"
    assert copy_as(user, Scope.GAME, notation="pgn").endswith("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 dxc6 1-0\n")
    assert "North" not in user.copied


def test_copy_as_gives_the_position_in_one_form(user):
    user.open()
    copy_as(user, Scope.POSITION, position_form="png")
    assert (clipboard().hasText(), QApplication.clipboard().image().width()) == (False, 960)
    copy_as(user, position_form="svg")
    assert user.copied.startswith("<svg")


@pytest.mark.parametrize("notation", ["san", "figurine", "descriptive", "iccf", "plain"])
@pytest.mark.parametrize("note", ["Plain words.", "3. Bc4 Bc5 is quieter", "and wins", "NEW", "1) first (or not"])
def test_the_main_line_of_a_mail_reads_back(notation, note):
    game = one(pgn(f"{{{note}}} 1. e4 e5 2. Nf3 Nc6 {{{note}}} (2... d6 {{{note}}} 3. d4) 3. Bb5 {{{note}}} a6 *"))
    style = Style(notation)
    text = write_mail(with_translated_notes(game, style), style)
    assert ("{" in text, one(text).moves()) == (False, game.moves())


def keys_of(combo):
    return [combo.itemData(row) or combo.itemText(row) for row in range(combo.count())]


def pick(combo, key):
    combo.setCurrentIndex(combo.findData(key))
    combo.activated.emit(combo.currentIndex())


def test_the_commentary_is_chosen_from_groups_with_samples(user):
    user.paste(OPERA)
    user.press("End", "Left", "Left")
    combo = user.window.tools.choices["commentary"]
    assert keys_of(combo) == [
        *("In words", "plain", "detailed", "coach", "spoken", OWN_FORMAT),
        *("In a notation", "san", "figurine", "long", "descriptive", MORE),
    ]
    pick(combo, MORE)
    user.qtbot.waitUntil(combo.view().isVisible)
    samples = {key: combo.itemData(combo.findData(key), SAMPLE) for key in ("plain", "uci")}
    assert samples == {"plain": "16. Queen to b8, check", "uci": "16. b3b8"}
    assert user.workspace.settings.commentary == "plain"
    combo.hidePopup()
    pick(combo, "uci")
    assert user.panes.current_move.toPlainText() == "16. b3b8"


def test_an_own_format_is_written_from_the_toolbar_in_a_field_that_holds_it(user):
    user.paste(OPERA)
    user.press("Right")

    def write(dialog):
        assert dialog.pattern.verticalScrollBar().maximum() == 0
        dialog.pattern.selectAll()
        QTest.keyClicks(dialog.pattern, "{Piece} on {to}")
        dialog.accept()

    user.in_dialog(write)
    pick(user.window.tools.choices["commentary"], OWN_FORMAT)
    assert user.panes.current_move.toPlainText() == "1. Pawn on e4"


def test_the_game_tab_sets_off_the_opening_the_mistakes_and_the_turning_point(user):
    evaluations = "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Nf3 {[%eval 0.2]} f6 {[%eval 4]} 3. Nxe5 {[%eval 4]} fxe5"
    user.paste(pgn(f"{evaluations} 4. d3 $2 d6 *"))
    user.press("Ctrl+2")
    text = user.panes.prose.pane.document()
    user.qtbot.waitUntil(lambda: "d6" in text.toPlainText())
    blocks = [text.findBlockByNumber(number) for number in range(text.blockCount())]
    tinted = [block.text()[:4] for block in blocks if block.blockFormat().background().style() != Qt.BrushStyle.NoBrush]
    assert ("Damiano" in blocks[0].text(), blocks[2].text()) == (True, "The turning point")
    assert tinted == ["2...", "4.\xa0P"]
