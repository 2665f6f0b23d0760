"""The current line in paragraphs, with the author's notes in place and the current move marked."""

from __future__ import annotations

import time
from collections.abc import Iterator

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from viewer.analysis.judgement import MISTAKE, swing_of, turning_point
from viewer.analysis.openings import opening_after
from viewer.base.translation import tr
from viewer.game.comments import prose
from viewer.game.evaluations import Profile, profile_of
from viewer.game.record import Node, end_of_line, loose_moves_to, path_to, variation_start
from viewer.gui.commentary.linked_text import LinkedText
from viewer.gui.parts.theme import WARNING
from viewer.gui.state.workspace import Workspace
from viewer.notation.core.marks import DRAW_OFFER
from viewer.writing.notes import stretches_of
from viewer.writing.style import Speller
from viewer.writing.words import as_sentence, remarks_on

_A_PARAGRAPH = 160  # letters, after which it ends with Black's next move
_SECONDS_AT_A_TIME = 0.008  # a long game is written bit by bit, between the user's steps
_GAP = 8
_INDENT = 14
_TINT_ALPHA = 34
_MISTAKE_MARKS = frozenset((2, 4))  # ? and ??


class ProseView(LinkedText):
    """The pane that tells the current line as paragraphs, with the author's notes and the current move marked."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, tr("Commentary on the whole game"))
        self._last: Node | None = None
        self._spans: dict[Node, tuple[int, int]] = {}
        self._writing: Iterator[None] = iter(())
        self._more = QTimer(self, interval=0, singleShot=True)
        self._more.timeout.connect(self._write_on)
        workspace.game_changed.connect(self._forget)
        workspace.node_changed.connect(self._follow)
        workspace.settings_changed.connect(self._forget)
        workspace.settings_changed.connect(self._follow)

    def showEvent(self, _: QEvent) -> None:
        self._follow()

    def _forget(self) -> None:
        """Drop the written text, so that it is written anew."""
        self._last = None
        self._spans = {}
        self._writing = iter(())
        self._more.stop()
        if not self.isVisible():  # or its links would keep a closed tab's game
            self.start_anew()

    def _follow(self) -> None:
        """Mark the current move, after writing its line if another one is shown."""
        if not self.isVisible():
            return
        node = self.workspace.document.node
        loose = loose_moves_to(node)
        if loose:  # a move that is only named leaves the text as it is
            node = loose[0].parent or node
        if self._last is end_of_line(node):
            self._mark()
        else:
            self._last = end_of_line(node)
            self._spans = {}
            self._writing = self._write(self._last)
            self._write_on()

    def _write_on(self) -> None:
        """Write more of the text, for no longer than a step can wait."""
        deadline = time.monotonic() + _SECONDS_AT_A_TIME
        was_marked = self.workspace.document.node in self._spans
        for _ in self._writing:
            if time.monotonic() > deadline:
                self._more.start()
                break
        if not was_marked:
            self._mark()

    def _mark(self) -> None:
        """Highlight the current move, and scroll to it."""
        mark = QTextEdit.ExtraSelection()
        cursor = QTextCursor(self.document())
        node = self.workspace.document.node
        start, end = self._spans.get(node, (0, 0))
        cursor.setPosition(start)
        if end or not node.parent:
            self.setTextCursor(cursor)
            self._keep_in_the_upper_part()
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        cursor.setKeepPositionOnInsert(True)
        mark.cursor = cursor
        mark.format.setBackground(self.palette().highlight())
        mark.format.setForeground(self.palette().highlightedText())
        self.setExtraSelections([mark])

    def _keep_in_the_upper_part(self) -> None:
        """Scroll if the current move stands so low that what is said about it would be cut off."""
        height = self.viewport().height()
        top = self.cursorRect().top()
        if top > height // 2:
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + top - height // 5)

    def _write(self, last: Node) -> Iterator[None]:
        """Write the line that ends at `last`, and yield after each move."""
        game = self.workspace.document.game
        speller = self.workspace.speller(self.workspace.settings.commentary)
        cursor = self.start_anew()
        plain = self.look()
        faint = self.look(faint=True)
        turn = turning_point(game)
        profile = profile_of(game)
        self._write_opening(cursor, last)
        self._write_note(cursor, game.root, game.root.comments)
        is_opened = False  # a paragraph of moves, which the next move may join
        for node in path_to(last):
            if self._write_note(cursor, node, node.comments_before):
                is_opened = False
            is_the_turn = turn is not None and turn.node is node
            is_set_off = is_the_turn or _is_a_mistake(node, speller, profile)
            is_new = (
                is_set_off or not is_opened or (speller.is_whites(node) and cursor.positionInBlock() > _A_PARAGRAPH)
            )
            if is_the_turn:
                self._write_heading(cursor, tr("The turning point"))
            if is_new:
                _begin_paragraph(cursor, tint=self._tint() if is_set_off else None)
            else:
                cursor.insertText(" ", plain)
            start = cursor.position()
            if is_new or speller.is_whites(node) or speller.in_words:
                cursor.insertText(speller.number(node) + "\xa0", self.linked(self.look(bold=True), node))
            cursor.insertText(
                as_sentence(speller.bare(node)) if speller.in_words else speller.bare(node), self.linked(plain, node)
            )
            self._spans[node] = (start, cursor.position())
            self.write_remarks(cursor, node, speller, plain)
            marks = remarks_on(game, node, speller)
            if marks:
                cursor.insertText(" " + marks, faint)
            is_opened = not self._write_note(cursor, node, node.comments) and not is_set_off
            yield
        if not variation_start(last):
            self._write_summary(cursor, speller)

    def _write_heading(self, cursor: QTextCursor, title: str) -> None:
        """Write the title of a part of the game, as a paragraph of its own."""
        look = self.look(bold=True)
        look.setForeground(self.palette().link())
        _begin_paragraph(cursor, is_a_heading=True)
        cursor.insertText(title, look)

    def _write_opening(self, cursor: QTextCursor, last: Node) -> None:
        """Head the line with its opening, if that has a name."""
        opening = opening_after(self.workspace.document.game.board(), (node.move for node in path_to(last)))
        if opening:
            self._write_heading(cursor, f"{opening.name} ({opening.eco})")

    def _tint(self) -> QColor:
        """Return the background of a mistake's paragraph."""
        colour = self.palette().color(WARNING)
        colour.setAlpha(_TINT_ALPHA)
        return colour

    def _write_note(self, cursor: QTextCursor, node: Node, comments: tuple[str, ...]) -> bool:
        """Write the author's comments as an indented paragraph, and return whether there were any."""
        text = prose(comment for comment in comments if comment != DRAW_OFFER) if comments else ""
        if text:
            speller = self.workspace.speller()
            _begin_paragraph(cursor, _INDENT)
            self.write_words(
                cursor,
                tuple(stretches_of(text, self.workspace.document.game, node, speller)),
                speller,
                self.look(italic=True),
            )
        return bool(text)

    def _write_summary(self, cursor: QTextCursor, speller: Speller) -> None:
        summary = speller.summary()
        if summary:
            self._write_heading(cursor, tr("In short"))
            _begin_paragraph(cursor)
            self.write_words(cursor, speller.words_of(summary), speller, self.look())


def _is_a_mistake(node: Node, speller: Speller, profile: Profile) -> bool:
    """Return whether the annotator or the evaluations call this move a mistake or a blunder."""
    change = swing_of(node, speller.is_whites(node), profile)
    fault = change.fault if change else None
    return bool(_MISTAKE_MARKS.intersection(node.nags)) or (fault is not None and fault.least >= MISTAKE.least)


def _begin_paragraph(
    cursor: QTextCursor, indent: int = 0, tint: QColor | None = None, is_a_heading: bool = False
) -> None:
    """Start a paragraph at the cursor, or use the first one if nothing is written yet."""
    format = QTextBlockFormat()
    format.setBottomMargin(_GAP // 2 if is_a_heading else _GAP)
    format.setLeftMargin(indent)
    if is_a_heading and cursor.position():
        format.setTopMargin(2 * _GAP)
    if tint:
        format.setBackground(tint)
    if cursor.position():
        cursor.insertBlock(format)
    else:
        cursor.setBlockFormat(format)
