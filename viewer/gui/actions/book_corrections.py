"""Corrects a book's text where it stands. The correction is kept apart from the book, which is then read again."""

from __future__ import annotations

import chess
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from viewer.base.work import Work
from viewer.desktop.corrections import CorrectionsError, correct, corrections_of, with_correction
from viewer.game.cursor import Cursor
from viewer.game.problems import ReadError
from viewer.game.record import Game, Node
from viewer.gui.dialogs.base import ask
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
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
    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        self._window, self._workspace = window, workspace

    @property
    def _book(self) -> Book | None:
        return self._workspace.document.book

    def correct(self, mention: Mention) -> None:
        from viewer.gui.dialogs.correction import CorrectionDialog

        if not (book := self._book):
            return
        self._workspace.document.loader.stay()
        printed = " ".join(book.text.string[mention.start : mention.end].split())
        if mention.game and mention.node and mention.node.parent:
            position, likely = (
                Cursor(mention.game).at(mention.node.parent),
                mention.node.candidates or (mention.node.move,),
            )
            dialog = CorrectionDialog(self._window, printed, position, likely, self._workspace.settings)
            if dialog.exec():
                self._keep(mention.start, mention.end, _in_any_language(dialog.chosen))
            return
        asking = build(QInputDialog, self._window, windowTitle="Correct a move", textValue=printed)
        asking.setLabelText(
            tooltip(f"{mention.doubt}.\nWhat should stand here, in the book's notation or in algebraic?")
        )
        is_accepted = asking.exec()
        asking.deleteLater()
        if is_accepted and asking.textValue().strip() not in ("", printed):
            self._keep(mention.start, mention.end, asking.textValue().strip())

    def take_back(self, mention: Mention) -> None:
        self._keep(mention.start, mention.end, "")

    def settle(self, game: Game, node: Node, move: chess.Move, follows: bool) -> bool:
        """For a choice in the move table. False if that move is not the book's."""
        book = self._book
        if book and follows:
            mention = next((each for each in book.mentions if each.game is game and not each.node), None)
        else:
            mention = book.mention_of(node) if book else None
        if mention:
            self._keep(mention.start, mention.end, _in_any_language(move))
        return mention is not None

    def give_position(self, game: Game, fen: str) -> bool:
        """In the place of the picture that the game lacks, or else before its moves."""
        book = self._book
        if not book or (start := book.first_moves.get(game)) is None:
            return False
        after = max((place for place in book.first_moves.values() if place < start), default=0)
        near = [each for each in book.diagrams if after <= each.start and each.end <= start][-1:]
        place = next((each.end for each in near if not each.board), start)
        self._keep(place, place, f"\n\n{fen}\n\n")
        return True

    def check_picture(self, diagram: Diagram) -> None:
        from viewer.gui.dialogs.setup import SetupDialog

        assert diagram.picture
        self._workspace.document.loader.stay()
        board = Cursor(diagram.game).at(diagram.node).board if diagram.game and diagram.node else diagram.board
        dialog = SetupDialog(self._window, self._workspace, board or chess.Board(None), for_fragment=False)
        dialog.show_beside(diagram.picture, diagram.doubts, diagram.is_turned)
        if dialog.exec():
            self._keep(diagram.picture.end, diagram.picture.end, f"\n\n{dialog.fen()}\n\n")

    def _keep(self, start: int, end: int, text: str) -> None:
        workspace, document, correction = self._workspace, self._workspace.document, Correction(start, end, text)
        assert document.book
        try:
            edited = self._with_the_edits(document, correction)
            correct(document.book.text, correction)
        except Cancelled:
            return
        except (CorrectionsError, ReadError) as error:
            workspace.notify(str(error))
            return
        if edited is None:
            workspace.reload()
        else:
            workspace.replace(document, edited)

    def _with_the_edits(self, document: Document, correction: Correction) -> Collection | None:
        """Return the corrected book with the user's edits, or None if there are none to keep. Raises Cancelled."""
        collection = document.collection
        if not collection.contents.edited and collection.order == collection.contents.stored_ids:
            return None
        try:
            edited = run_with_progress(self._window, f"Reading {document.title}…", _corrected(document, correction))
        except EditsDoNotFit:
            question = f"Your changes to {document.title} do not fit this correction. Discard them?"
            detail = "Cancel leaves everything as it is."
            if ask(self._window, question, detail, Button.Discard | Button.Cancel) != Button.Discard:
                raise Cancelled from None
            return None
        return edited


def _corrected(document: Document, correction: Correction) -> Work[Collection]:
    """Read the book without the correction and with it, and carry the edits from the one to the other."""
    assert document.book
    contents, text = document.collection.contents, document.book.text
    known = corrections_of(text)
    readings: list[StoredGames] = []
    for corrections in (known, with_correction(known, correction)):
        options = contents.stored.source.options._replace(corrections=lambda _, chosen=corrections: chosen)  # type: ignore[misc]
        stored = document.open_again(options)
        for share in stored.fill():
            yield (len(readings) + share) / 2
        if not stored.source.book or stored.source.book.text.string != text.string:
            raise EditsDoNotFit
        readings.append(stored)
    return with_edits_carried(contents, plain=readings[0], corrected=readings[1])


def _in_any_language(move: chess.Move) -> str:
    """Piece letters would mean other men in a foreign book; a figurine does not."""
    promotion = chess.Piece(move.promotion, chess.WHITE).unicode_symbol() if move.promotion else ""
    return f"{move.uci()[:4]}{promotion}"
