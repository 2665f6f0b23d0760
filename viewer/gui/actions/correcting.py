"""Puts the right move in the place of a misread one, in a game or in the book that the game comes from."""

from __future__ import annotations

from typing import TYPE_CHECKING

import chess

from viewer.base.translation import tr_noop
from viewer.gui.actions.commands import Commands
from viewer.library.collection import Place

if TYPE_CHECKING:
    from viewer.gui.actions.book_corrections import BookCorrector


def correct_move(commands: Commands, place: Place, move: chess.Move, follows: bool) -> None:
    """Put `move` in the place of the move there or, if it `follows`, of the unread move after it."""
    from viewer.library.rereading import correct_unread, replace_move  # spares the start the search reader

    document = commands.workspace.document
    if document.book and book_corrector(commands).correct_node(place.game, place.node, move, follows):
        return
    correct = correct_unread if follows else replace_move
    document.edit(tr_noop("Correction"), place, lambda change, node: correct(change, node, move))


def book_corrector(commands: Commands) -> BookCorrector:
    """Return the object that corrects the text of the active book."""
    from viewer.gui.actions.book_corrections import BookCorrector  # spares the start the prose reader

    return BookCorrector(commands.window, commands.workspace)
