"""The window runs in a pseudo-language that puts each text in brackets, so any word outside them has escaped."""

import gettext
import html
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
    QTreeWidget,
    QWidget,
)

from tests.analysis.test_engine import fake_engine, talking_engine
from tests.formats import makers
from viewer.base.folders import recovery_folder
from viewer.gui.games.model import OPENING, GameModel
from viewer.gui.parts.style_choice import OWN_FORMAT
from viewer.notation.commentary.phrasebook import commentary_languages
from viewer.notation.commentary.template import WORD_FIELDS

# The files have no words of their own, so that every word in the window is the program's.
GAMES = '[White "1"]\n[Black "2"]\n\n1. e4 e5 (1... c5) 2. Nf3 Nc6 3. Nxe5 Nxe5 *\n\n[White "3"]\n\n1. e4 e5 2. Ke3 *\n'
BOOK = "<!DOCTYPE html><h1>1</h1><p><b>1. e4 e5 2. Nf3 Nc6</b></p>" + "<p>§ § § § § § § §</p>" * 60
MOVE = r"\b[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8]\b"
FILE = r"\S*\.(?:pgn|html|pdf)\b"
NEVER_TRANSLATED = {"Scoresheet", "Stockfish", "WhiteElo", *WORD_FIELDS}  # programs, a tag, and the fields of formats
PROPERTIES = (
    "text",
    "title",
    "windowTitle",
    "toolTip",
    "placeholderText",
    "accessibleName",
    "accessibleDescription",
    "prefix",
    "suffix",
    "specialValueText",
)
DIALOGS = (
    "edit.preferences",
    "file.export",
    "file.print",
    "study.tags",
    "study.set_up",
    "study.correct_move",
    "help.commands",
    "help.about",
    "view.ask_square",
)


class PseudoLanguage(gettext.NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


class Texts:
    """Collects every text that the window shows or tells a screen reader."""

    def __init__(self, user):
        self.user = user
        self.seen = set()
        user.workspace.noticed.connect(lambda notice: self.seen.update([notice.text, notice.button]))
        user.workspace.status_shown.connect(self.seen.add)

    def collect(self, top=None):
        top = top or self.user.window
        for menu in top.findChildren(QMenu):
            menu.aboutToShow.emit()
        for part in [top, *top.findChildren(QWidget), *top.findChildren(QAction)]:
            if not self._is_qts_own(part):
                self.seen.update(self._texts_of(part))

    def run(self, *ids):
        for id in ids:
            assert self.user.window.commands[id].isEnabled(), id
            self.user.window.commands[id].trigger()
            self.user.settle()
            self.collect()

    def run_dialog(self, id):
        def read(dialog):
            if hasattr(dialog, "review"):
                self.user.in_dialog(read)
                dialog.choices["commentary"].chosen.emit(OWN_FORMAT)
            samples = [getattr(dialog, name, None) for name in ("words", "previews")]
            for label in filter(None, [samples[0], *(samples[1] or [])]):
                label.clear()  # commentary, which has language files of its own
            self.collect(dialog)
            dialog.reject()

        self.user.in_dialog(read)
        self.run(id)
        self.user.activate()

    def escaped(self):
        return sorted(text for text in self.seen if words_outside_brackets(text))

    @staticmethod
    def _is_qts_own(part):
        """Qt translates its standard buttons and scroll arrows itself."""
        parent = part.parent()
        is_standard = isinstance(parent, QDialogButtonBox) and "⟦" not in part.text()
        return is_standard or isinstance(parent, QTabBar)

    def _texts_of(self, part):
        for name in PROPERTIES:
            is_typed = name == "text" and isinstance(part, QLineEdit)
            is_position = name == "accessibleDescription" and part is self.user.panes.board.board  # commentary
            is_opening = part is self.user.panes.heading.opening
            if not (is_typed or is_position or is_opening):
                yield str(part.property(name) or "")
        if isinstance(part, QComboBox):
            yield from map(part.itemText, range(part.count()))
        if isinstance(part, QTabBar):
            yield from map(part.tabText, range(part.count()))
        if isinstance(part, QAbstractItemView) and not part.inherits("QListView") and not part.inherits("QHeaderView"):
            yield from self._cells_of(part)

    def _cells_of(self, view):
        model = view.model()
        for column in range(model.columnCount()):
            yield str(model.headerData(column, Qt.Orientation.Horizontal) or "")
            is_commentary = column and view.parent() is self.user.panes.notations
            is_opening = column == OPENING and isinstance(model, GameModel)  # the catalogue is in English
            for row in range(0 if is_commentary or is_opening else model.rowCount()):
                yield str(model.index(row, column).data() or "")
                if isinstance(view, QTreeWidget):
                    item = view.topLevelItem(row)
                    yield item.toolTip(column)
                    yield from (item.child(index).text(0) for index in range(item.childCount()))


def words_outside_brackets(text):
    text = html.unescape(re.sub("</?qt>|<br>", " ", text))
    while re.search("⟦[^⟦⟧]*⟧", text):
        text = re.sub("⟦[^⟦⟧]*⟧", " ", text)
    if text in commentary_languages().values():  # each is named in its own language
        return []
    text = re.sub(rf"\(\*.*|{MOVE}|{FILE}", " ", text)
    words = re.findall(r"[A-Za-z][\w+]{2,}", text)
    return [word for word in words if word not in NEVER_TRANSLATED and not is_a_key(word)]


def is_a_key(word):
    return word.startswith(("Ctrl+", "Alt+", "Shift+")) or word in {
        QKeySequence(key).toString()
        for key in ("Left", "Right", "Home", "End", "Down", "Space", "Esc", "PgUp", "PgDown", "Del")
    }


@pytest.fixture
def pseudo_language(monkeypatch):
    monkeypatch.setattr("viewer.base.translation.catalogue_of", lambda _: PseudoLanguage())


@pytest.fixture
def texts(pseudo_language, user):
    return Texts(user)


def test_a_text_that_is_not_translated_is_found(texts):
    texts.user.window.tools.setToolTip("Left alone")
    texts.collect()
    assert "Left alone" in texts.escaped()


def test_no_text_of_the_menus_panes_or_notices_escapes(texts, monkeypatch):
    user = texts.user
    for link in user.window.welcome.links:
        link.setText("")  # the names of the famous games are their tags
    texts.collect()
    user.open(GAMES)
    texts.run("view.problems", "view.prose", "view.notations", "view.explorer")
    user.qtbot.waitUntil(lambda: not user.panes.explorer.pane.busy, timeout=60_000)
    texts.run("go.forward", "games.with_position", "go.end", "study.comment")
    user.press("Esc")
    texts.run("edit.copy", "edit.copy_line", "edit.copy_pgn", "edit.copy_position")
    texts.run("study.mark.1", "edit.undo", "edit.redo", "study.delete_from", "edit.undo", "go.next_game", "go.end")
    texts.seen.add(user.panes.problems.pane.toPlainText().partition("\n")[0].partition("\u2028")[0])
    texts.run(
        "games.up",
        "edit.undo",
        "games.copy",
        "games.paste",
        "games.delete",
        "edit.undo",
        "games.cut",
        "edit.undo",
        "games.new",
    )
    user.type("Ke5")
    user.press("Return")
    texts.collect()
    texts.run("file.save")
    user.open(None, "missing.pgn")
    user.open(GAMES, "other.pgn")
    texts.run("study.guess")
    for button in (user.panes.practice.pane.hint, user.panes.practice.pane.hint, user.panes.practice.pane.show_move):
        button.click()
        texts.collect()
    texts.run("study.guess")
    QApplication.clipboard().clear()
    texts.run("edit.paste")
    user.open(BOOK, "book.html")
    texts.collect()
    assert user.panes.book.isVisible()
    monkeypatch.setattr(
        QFileDialog,
        "getOpenFileNames",
        lambda _, title, folder, kinds: (texts.seen.update([title, *kinds.split(";;")]), ""),
    )
    texts.run("file.open")
    assert len(texts.seen) > 300
    assert texts.escaped() == []


def test_no_text_of_the_dialogs_escapes(texts):
    texts.user.open(GAMES)
    texts.run("go.forward", "study.mark.1")
    for id in (*DIALOGS, "file.close"):
        texts.run_dialog(id)
    assert {"⟦Preferences⟧", "⟦Your own commentary formats⟧", "⟦Export⟧", "⟦Tags⟧"} <= texts.seen
    assert texts.escaped() == []


def test_no_text_of_the_engine_or_its_review_escapes(texts, tmp_path):
    user = texts.user
    command, _ = talking_engine(tmp_path)
    user.workspace.preferences.change(replace(user.workspace.settings, engine=command))
    user.open("1. e4 *")
    texts.run("study.engine")
    lines = user.panes.engine.list
    user.qtbot.waitUntil(lambda: lines.count() > 0, timeout=20_000)
    texts.seen.add(lines.item(0).text())
    texts.collect()
    texts.run("study.engine", "study.review_game")
    assert user.document.is_modified
    user.open("1. e4 {[%eval 0.3]} c5 {[%eval 0.4]} 2. a4 {[%eval -0.5]} h5 {[%eval 0.6]} *", "reviewed.pgn")
    assert user.panes.graph.isVisible()
    texts.collect()
    fake_engine(tmp_path, "go", "os._exit(1)")
    texts.run("study.engine")
    user.qtbot.waitUntil(lambda: "has quit" in user.notice, timeout=20_000)
    texts.collect()
    assert any("depth 9" in text for text in texts.seen)
    assert texts.escaped() == []


def test_no_text_of_a_pdf_or_its_printed_page_escapes(texts):
    user = texts.user
    pages = [makers.column(["1. e4 e5"]), makers.column(["2. f4 exf4"], y=400)]
    user.open(makers.pdf(*pages), "book.pdf")
    texts.run("go.end", "view.printed_page")
    user.qtbot.waitUntil(lambda: not user.panes.book.pane.page.paper.mark.isEmpty(), timeout=20_000)
    texts.collect()
    user.open(b"%PDF-1.4", "damaged.pdf")
    user.qtbot.waitUntil(lambda: "damaged.pdf" in user.notice, timeout=20_000)
    texts.collect()
    assert "⟦Page 2 of 2⟧" in texts.seen
    assert texts.escaped() == []


def test_no_text_of_crash_recovery_escapes(texts):
    user = texts.user

    def crash_and_expect(words):
        user.crash()
        assert words in user.notice
        texts.collect()

    path = user.open(GAMES)
    texts.run("go.forward", "study.mark.1")
    crash_and_expect("are back")
    path.write_text("1. h4 *")
    crash_and_expect("stand on their own")
    (recovery_folder() / "z.json").write_text("{")
    crash_and_expect("is damaged")
    assert texts.escaped() == []
