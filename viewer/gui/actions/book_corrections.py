"""Corrects a book's text where it stands. The correction is kept apart from the book, which is then read again."""

from __future__ import annotations

import re

import chess
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from viewer.base.translation import tr
from viewer.base.work import Work
from viewer.desktop.corrections import CorrectionsError, correct, corrections_of, with_correction, with_corrections
from viewer.game.cursor import Cursor
from viewer.game.problems import ReadError
from viewer.game.record import Game, Node
from viewer.gui.dialogs.base import ask
from viewer.gui.dialogs.correction import CorrectionDialog
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.dialogs.setup import SetupDialog
from viewer.gui.parts.widgets import build, tooltip
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.carrying import EditsDoNotFit, with_edits_carried
from viewer.library.collection import Collection
from viewer.library.index.stored_games import StoredGames
from viewer.reading.options import Correction
from viewer.reading.prose.book import Book, Diagram, Mention

Button = QMessageBox.StandardButton


class BookCorrector:
    """The commands that correct a move or a diagram in the active book's text, and then read the book again."""

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window = window
        self._workspace = workspace

    @property
    def _book(self) -> Book | None:
        return self._workspace.document.book

    def correct(self, mention: Mention) -> None:
        """Ask which move should stand in the place of a printed one, and store the answer."""

        book = self._book
        if not book:
            return
        self._workspace.document.stay()
        printed = " ".join(book.text.string[mention.start : mention.end].split())
        if mention.game and mention.node and mention.node.parent:
            position = Cursor(mention.game).at(mention.node.parent)
            likely = mention.node.candidates or (mention.node.move,)
            dialog = CorrectionDialog(self._window, printed, position, likely, self._workspace.settings)
            if dialog.exec():
                self.put(dialog.chosen, mention.start, mention.end)
            return
        asking = build(QInputDialog, self._window, windowTitle=tr("Correct a move"), textValue=printed)
        asking.setLabelText(
            tooltip(
                tr("{doubt}.\nWhat should stand here, in the book's notation or in algebraic?", doubt=mention.doubt)
            )
        )
        is_accepted = asking.exec()
        asking.deleteLater()
        if is_accepted and asking.textValue().strip() not in ("", printed):
            self.keep(mention.start, mention.end, asking.textValue().strip())

    def put(self, move: chess.Move, start: int, end: int) -> None:
        """Store a move in the place of a printed one, whose marks it keeps, or at a place where one is missing."""
        book = self._book
        assert book
        if start == end:
            self.keep(start, end, f" {_in_any_language(move)} ")
            return
        is_marked = any(mention.node and mention.node.nags for mention in book.mentions_in(start, end))
        marks = re.search(r"[!?]+$", book.text.string[start:end])
        self.keep(start, end, _in_any_language(move) + (marks[0] if marks and is_marked else ""))

    def take_back(self, mention: Mention) -> None:
        """Remove the user's correction of a printed move."""
        self.keep(mention.start, mention.end, "")

    def correct_node(self, game: Game, node: Node, move: chess.Move, follows: bool) -> bool:
        """Correct the printed move behind a move of the table to `move`, and return whether there is one."""
        book = self._book
        if book and follows:
            reached = book.mention_of(node)
            later = book.mentions_in(reached.end if reached else 0, len(book.text.string))  # not one that was skipped
            mention = next((mention for mention in later if mention.game is game and not mention.node), None)
        else:
            mention = book.mention_of(node) if book else None
        if mention:
            self.put(move, mention.start, mention.end)
        return mention is not None

    def give_position(self, game: Game, fen: str) -> bool:
        """Store a game's starting position as a correction before its moves, and return whether that could be done."""
        book = self._book
        start = book.first_moves.get(game) if book else None
        if not book or start is None:
            return False
        after = max((place for place in book.first_moves.values() if place < start), default=0)
        near = [diagram for diagram in book.diagrams if after <= diagram.start and diagram.end <= start][-1:]
        place = next((diagram.end for diagram in near if not diagram.board), start)
        self.keep(place, place, f"\n\n{fen}\n\n")
        return True

    def check_picture(self, diagram: Diagram) -> None:
        """Show a diagram's picture beside the set-up board, and store the position that the user confirms."""

        assert diagram.picture
        self._workspace.document.stay()
        board = Cursor(diagram.game).at(diagram.node).board if diagram.game and diagram.node else diagram.board
        dialog = SetupDialog(self._window, self._workspace, board or chess.Board(None), for_fragment=False)
        dialog.show_beside(diagram.picture, diagram.doubts, diagram.is_turned)
        if dialog.exec():
            self.keep(diagram.picture.end, diagram.picture.end, f"\n\n{dialog.fen()}\n\n")

    def keep(self, start: int, end: int, text: str) -> None:
        """Store `text` as the correction of this stretch of the book, and read the book again."""
        workspace = self._workspace
        document = self._workspace.document
        correction = Correction(start, end, text)
        assert document.book
        try:
            edited = self._with_the_edits(document, correction)
            correct(document.book.text, correction)
        except Cancelled:
            return
        except (CorrectionsError, ReadError) as error:
            workspace.notify(str(error))
            return
        if edited is not None:
            workspace.replace(document, edited)
        elif document.is_scan:
            workspace.replace(document, Collection(document.read_again(with_corrections(document.source.options))))
            _return_to(document, start)
        else:
            workspace.reload()

    def _with_the_edits(self, document: Document, correction: Correction) -> Collection | None:
        """Return the corrected book with the user's edits, or None if there are none to keep.

        It may raise Cancelled.
        """
        contents = document.contents
        if not contents.edited and contents.order == contents.stored_ids:
            return None
        try:
            edited = run_with_progress(
                self._window, tr("Reading {title}…", title=document.title), _corrected(document, correction)
            )
        except EditsDoNotFit:
            question = tr("Your changes to {title} do not fit this correction. Discard them?", title=document.title)
            detail = tr("Cancel leaves everything as it is.")
            if ask(self._window, question, detail, Button.Discard | Button.Cancel) != Button.Discard:
                raise Cancelled from None
            return None
        return edited


def _return_to(document: Document, offset: int) -> None:
    """Put the move that is printed at an offset on the board once the book is read, unless the user has gone on."""
    source = document.source

    def show() -> None:
        if document.source is source and document.book and not document.is_users_place:
            for mention in document.book.mentions_in(offset, offset + 1):
                if mention.game and mention.node:
                    document.show_printed(mention.game, mention.node)

    if document.is_loading:
        document.loaded.connect(show, Qt.ConnectionType.SingleShotConnection)
    else:
        show()


def _corrected(document: Document, correction: Correction) -> Work[Collection]:
    """Read the book without the correction and with it, and carry the edits from the one to the other."""
    assert document.book
    contents = document.contents
    text = document.book.text
    known = corrections_of(text)
    readings: list[StoredGames] = []
    for corrections in (known, with_correction(known, correction)):
        options = contents.stored.source.options._replace(corrections=lambda _, chosen=corrections: chosen)  # type: ignore[misc]
        stored = document.read_again(options)
        for share in stored.fill():
            yield (len(readings) + share) / 2
        if not stored.source.book or stored.source.book.text.string != text.string:
            raise EditsDoNotFit
        readings.append(stored)
    return with_edits_carried(contents, plain=readings[0], corrected=readings[1])


def _in_any_language(move: chess.Move) -> str:
    """Return a move as coordinates and a figurine, which read the same in a book of any language."""
    promotion = chess.Piece(move.promotion, chess.WHITE).unicode_symbol() if move.promotion else ""
    return f"{move.uci()[:4]}{promotion}"
