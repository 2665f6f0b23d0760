"""The window in each language that comes with it: how the language is chosen, and that its texts fit."""

import json
import os
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLabel,
    QMenu,
    QProgressBar,
    QTabBar,
    QToolButton,
)

from tests.analysis.test_engine import talking_engine
from tests.gui.test_score_sheets import pictures, settle  # noqa: F401
from tests.gui.test_translation import BOOK, DIALOGS, GAMES
from viewer.base.catalogues import SHIPPED_FOLDER
from viewer.base.folders import make_folder, settings_file
from viewer.base.resources import data_file
from viewer.base.translation import tr
from viewer.desktop.settings import SettingsFile, window_language
from viewer.gui.actions.files import open_sample
from viewer.gui.games.model import BLACK, OPENING
from viewer.gui.moves.model import MoveModel, _problem_in_words
from viewer.gui.own_games.score_chart import ScoreBars
from viewer.gui.own_games.score_dialog import ScoreDialog
from viewer.gui.parts.opening_labels import opening_label
from viewer.gui.parts.widgets import ElidedLabel
from viewer.gui.shell.language import translate_application
from viewer.library.search.scores import Tally

LANGUAGES = ["en", *sorted(path.stem for path in Path(data_file(SHIPPED_FOLDER)).glob("*.po"))]
SMALL = (1000, 650)
REVIEWED = (
    '[White "A"]\n[Black "B"]\n[Event "C"]\n\n1. e4 {[%eval 0.3]} e5 {[%eval 0.3]} 2. Bc4 {[%eval 0.2]} '
    "Nc6 {[%eval 0.2]} 3. Qh5 {[%eval 0]} Nf6 $4 {[%eval #1]} (3... g6 4. Qf3) 4. Qxf7# 1-0\n\n"
)


@pytest.fixture
def system(qapp, monkeypatch):
    """Sets the system's language, and the window's as a start would."""

    def speak(code):
        monkeypatch.setenv("LANGUAGE", code)
        monkeypatch.setenv("LC_ALL", "C.UTF-8")
        translate_application(qapp, window_language(SettingsFile().load()))

    yield speak
    translate_application(qapp, "en")


@pytest.fixture(params=LANGUAGES)
def language(request, system):
    system(request.param)
    return request.param


@pytest.fixture
def german(system):
    system("de_DE")


def languages_of(settings):
    return window_language(settings), settings.language, settings.commentary_language


def pick(combo, key):
    combo.setCurrentIndex(combo.findData(key))
    combo.activated.emit(combo.currentIndex())


def clashes(texts):
    by_key = defaultdict(set)
    for text in texts:
        for key in re.findall("&(.)", text.replace("&&", "")):
            by_key[key.lower()].add(text)
    return [sorted(group) for group in by_key.values() if len(group) > 1]


def cut_off(top):
    """Return the texts that lack room. An ElidedLabel shows text from files, and shortens it on purpose."""
    found = []
    for part in (*top.findChildren(QLabel), *top.findChildren(QAbstractButton), *top.findChildren(QComboBox)):
        text = part.currentText() if isinstance(part, QComboBox) else part.text()
        is_an_icon = isinstance(part, QToolButton) and part.toolButtonStyle() == Qt.ToolButtonStyle.ToolButtonIconOnly
        if not text or not part.isVisible() or isinstance(part, ElidedLabel) or (is_an_icon and part.icon()):
            continue
        if isinstance(part, QLabel) and part.wordWrap():
            fits = part.heightForWidth(part.width()) <= part.height()
        elif isinstance(part, QComboBox) or part.parent().inherits("QDialogButtonBox"):  # hints count unshown icons
            fits = part.fontMetrics().horizontalAdvance(text) + part.height() <= part.width()
        else:
            fits = part.sizeHint().width() <= part.width()
        if not fits:
            found.append(text)
    for bar in top.findChildren(QTabBar):
        if bar.isVisible() and not bar.tabsClosable() and bar.sizeHint().width() > bar.width():
            found.append(" | ".join(map(bar.tabText, range(bar.count()))))
    return found


class Inspection:
    """Gathers what is wrong with the small window and its dialogs. SCREENSHOTS names a folder for pictures of them."""

    def __init__(self, user, language):
        self.user, self.language = user, language
        self.faults = []
        user.window.resize(*SMALL)

    def look(self, name, top=None):
        top = top or self.user.window
        self.user.qtbot.wait(60)
        for _ in range(3):  # a text that has just changed asks for room through each layout around it
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        labels = [part for part in top.findChildren(QLabel) if part.buddy()]
        texts = [part.text() for part in (*top.findChildren(QAbstractButton), *labels) if part.isVisible()]
        self.faults += [(name, fault) for fault in (*cut_off(top), *clashes(texts))]
        if top.width() > SMALL[0] or top.height() > SMALL[1]:
            self.faults.append((name, top.size().toTuple()))
        if os.environ.get("SCREENSHOTS"):
            top.grab().save(f"{os.environ['SCREENSHOTS']}/{self.language}-{name}.png")

    def run(self, *ids):
        for id in ids:
            self.user.window.commands.run(id)
            self.user.settle()
            self.look(id)

    def run_dialog(self, id, prepare=lambda dialog: None):
        def look(dialog):
            if any(bar.isVisible() for bar in dialog.findChildren(QProgressBar)):  # the dialog itself comes after it
                self.user.in_dialog(look)
                return
            prepare(dialog)
            self.look(id, dialog)
            dialog.reject()

        self.user.in_dialog(look)
        self.user.window.commands.run(id)
        self.user.activate()


def test_clashing_keys_and_a_cut_label_are_found(user):
    assert clashes(["&Open", "Cl&ose", "R&&D", "&Rest"]) == [["&Open", "Cl&ose"]]
    button = user.window.welcome.links[0]
    button.setFixedWidth(30)
    assert button.text() in cut_off(user.window)


def test_no_access_keys_clash_in_a_menu(language, user):
    user.open(GAMES)
    menus = user.window.findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    groups = [[action.text() for action in menu.actions()] for menu in (user.window.menuBar(), *menus)]
    assert [clash for texts in groups for clash in clashes(texts)] == []


def test_the_keys_of_the_commands_are_the_same_in_every_language(language, user, system):
    def keys():
        return {id: [key.toString() for key in each.shortcuts()] for id, each in user.window.commands.actions.items()}

    translated = keys()
    system("en")
    user.start()
    assert translated == keys()


def test_nothing_is_cut_off_in_the_panes_of_a_small_window(language, user):
    inspection = Inspection(user, language)
    inspection.look("welcome")
    user.workspace.preferences.change(replace(user.workspace.settings, my_names=["A"]))
    user.open(REVIEWED + GAMES)
    inspection.run("go.forward", "view.find", "view.problems", "view.prose", "view.notations", "view.explorer")
    user.panes.games.pane.filters.more.click()
    inspection.run("games.select_all", "study.guess", "study.stop_practice")
    user.type("a3")
    user.press("Return")
    inspection.look("scratch")
    user.open(BOOK, "book.html")
    inspection.look("book")
    assert inspection.faults == []


def test_nothing_is_cut_off_and_no_access_keys_clash_in_the_dialogs(language, user):
    inspection = Inspection(user, language)
    user.workspace.preferences.change(replace(user.workspace.settings, my_names=["A"]))
    user.open(REVIEWED + GAMES)
    inspection.run("go.forward", "study.mark.1")
    for id in (*DIALOGS, "edit.copy_as", "study.practise", "me.score", "file.close"):
        inspection.run_dialog(id)
    inspection.run_dialog("file.fetch", lambda dialog: pick(dialog.site, "chesscom"))
    assert inspection.faults == []


def test_nothing_is_cut_off_beside_a_score_sheet_or_against_the_engine(language, user, pictures, tmp_path):  # noqa: F811
    inspection = Inspection(user, language)
    user.workspace.open_path(pictures[0])
    settle(user)
    inspection.look("sheet")
    user.press("J")
    inspection.look("cell")
    user.workspace.preferences.change(replace(user.workspace.settings, engine=talking_engine(tmp_path)[0]))
    user.open(GAMES)
    inspection.run("study.play_engine", "study.stop_practice")
    assert inspection.faults == []


def test_the_coachs_remark_fits_a_small_window(language, user):
    inspection = Inspection(user, language)
    user.workspace.preferences.change(replace(user.workspace.settings, commentary="coach"))
    user.open(REVIEWED + GAMES)
    inspection.run("go.end", "go.back")
    pane = user.panes.current_move
    user.qtbot.waitUntil(lambda: "xf7#" in pane.toPlainText())
    inspection.look("coach")
    assert pane.verticalScrollBar().maximum() == 0


@pytest.mark.parametrize(
    ("code", "expected"),
    [("de_AT", ("de", "de", "de")), ("it_IT", ("en", "it", "en")), ("ja", ("en", "en", "en"))],
)
def test_a_first_start_takes_the_languages_from_the_system(system, code, expected):
    system(code)
    assert languages_of(SettingsFile().load()) == expected


def test_earlier_settings_keep_their_letters_and_commentary(german):
    make_folder(settings_file().parent)
    settings_file().write_text(json.dumps({"version": 1, "language": "fr"}))
    assert languages_of(SettingsFile().load()) == ("de", "fr", "en")


def test_a_german_start_has_german_samples_marks_openings_and_keys(german, user):
    assert user.window.welcome.links[0].text() == "Die Opernpartie, 1858"
    open_sample(user.workspace)
    user.settle()
    assert user.document.game.problems == []
    assert "Opernloge" in user.document.game.root.comments[0]
    user.open("1. e4 c5 $1 *")
    user.window.commands.run("go.end")
    assert "Guter Zug." in user.panes.current_move.toPlainText()
    user.qtbot.waitUntil(lambda: user.panes.heading.opening.text() == "B20 Sizilianische Verteidigung")
    assert "Weiß: König e1" in user.panes.board.board.accessibleDescription()
    assert QKeySequence("Ctrl+O").toString(QKeySequence.SequenceFormat.NativeText) in ("Strg+O", "⌘O")
    assert QApplication.translate("QPlatformTheme", "Cancel") == "Abbrechen"


def test_the_game_list_shows_and_finds_openings_by_their_german_names(german, user):
    user.open('[Opening "Ruy Lopez: Closed"]\n\n1. e4 e5 *\n\n[Event "B"]\n\n1. e4 c5 *\n')
    pane = user.panes.games.pane
    assert pane.model.text(0, OPENING) == "Spanische Partie: Closed"
    user.qtbot.waitUntil(lambda: pane.model.text(1, OPENING) == "Sizilianische Verteidigung", timeout=20_000)
    pane.filters.opening.setText("spanisch")
    pane.filters.changed.emit()
    user.settle()
    assert list(user.document.listing.ids) == [0]
    assert pane.filters.opening.text() == "spanisch"


def test_a_german_openings_adjective_takes_the_ending_of_its_article():
    assert opening_label("Queen's Gambit Declined", "de") == "Abgelehntes Damengambit"
    assert opening_label("King's Indian Attack", "de") == "Königsindischer Angriff"


def test_my_score_names_openings_in_german(german, user):
    won = Tally(1, 0, 0)
    scores = SimpleNamespace(by_opening={True: {"Italian Game": won}, False: {}}, by_colour={}, by_month={}, total=won)
    dialog = ScoreDialog(user.window, scores, "games", True, "de")
    assert [bars.rows for bars in dialog.findChildren(ScoreBars)] == [[("Italienische Partie", won)]]


def test_a_moves_tooltip_says_its_mark_in_german(german, user):
    user.open("1. e4! *")
    model = user.window.findChild(MoveModel)
    assert model.in_words(user.document.game.root.children[0]).endswith("\nGuter Zug")


def test_a_problem_names_its_page_in_german(german, user):
    user.open("1. e4 e5 2. Ke3 *")
    problem = replace(user.document.game.problems[0], part="page 12")
    assert _problem_in_words(problem).startswith("Seite 12, Zeile 1: ")


def test_german_buttons_call_the_enter_key_enter(german):
    assert tr("Check (Enter)") == "Prüfen (Enter)"


def test_a_narrow_game_list_has_room_for_the_heading_schwarz(german, user):
    user.open(GAMES)
    table = user.panes.games.pane.table
    table.setFixedWidth(200)
    user.settle()
    assert table.columnWidth(BLACK) >= table.fontMetrics().horizontalAdvance("Schwarz") + 8


def test_the_choice_on_the_welcome_page_sets_all_three_and_offers_a_restart(user):
    pick(user.window.welcome.language, "de")
    assert languages_of(SettingsFile().load()) == ("de", "de", "de")
    assert user.workspace.notice.button == "Jetzt neu starten"
    pick(user.window.welcome.language, "en")
    assert user.workspace.notice.text == ""


def test_each_language_can_be_set_alone_and_the_restart_asks_about_unsaved_work(user):
    def choose(dialog):
        pick(dialog.language, "de")
        pick(dialog.choices["language"], "nl")
        pick(dialog.choices["commentary_language"], "fr")
        dialog.accept()

    user.open(GAMES)
    for id in ("go.forward", "study.mark.1"):
        user.window.commands.run(id)
    user.in_dialog(choose)
    user.window.commands.run("edit.preferences")
    assert languages_of(SettingsFile().load()) == ("de", "nl", "fr")
    restart = user.workspace.notice.command
    for answer, restarts in (("Cancel", False), ("Save", True)):
        user.will_answer(answer)
        user.window.commands.run(restart)
        assert user.window.wants_restart == restarts
    user.start()
    user.settle()
    assert user.document.node.nags == (1,)
