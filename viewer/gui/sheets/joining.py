"""Joins a further page, or the opponent's sheet, to the score sheet that is open."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt, QTimer

from viewer.base.translation import tr
from viewer.desktop.corrections import CorrectionsError, correct, corrections_of
from viewer.desktop.pasted_pictures import joined_pictures
from viewer.desktop.sheet_tags import keep_tags, typed_tags
from viewer.formats.page_places import page_count, span_of_page
from viewer.formats.picture_sets import listed_pictures, names_a_picture, pictures_in
from viewer.formats.text import Text
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.library.collection import Collection


def pictures_of(document: Document) -> list[Path]:
    """Return the files of a document's pages, or none if they are no pictures of their own. Raises OSError."""
    path = document.path
    if not path:
        return []
    if path.is_dir():
        return pictures_in(path)
    return [path] if names_a_picture(path.name) else listed_pictures(path)


def read_as_one_game(workspace: Workspace, document: Document, same_game: bool) -> None:
    """Decode a document's sheets again, as one game or as a game each."""
    options = document.source.options._replace(same_game=same_game)
    workspace.replace(document, Collection(document.read_again(options)))


def join(workspace: Workspace, added: Sequence[Path]) -> None:
    """Open the active sheet and these pictures as one game. Its own tab goes once they are read."""
    former = workspace.document
    assert former.book
    text = former.book.text
    try:
        own = pictures_of(former)
        new = [path.absolute() for path in added if path.absolute() not in own]
        if not own or not all(names_a_picture(path.name) for path in new):
            workspace.notify(tr("Only pictures can be joined. Sheets in a PDF are joined if they are its pages."))
            return
        if not new:
            workspace.notify(tr("That sheet is part of this game already."))
            return
        listing = joined_pictures([*own, *new])
    except OSError as error:
        workspace.notify(tr("The sheets cannot be joined: {cause}.", cause=error.strerror))
        return
    joined = workspace.add_path(listing, former.source.options._replace(same_game=True))
    if not joined:
        return

    def take_over() -> None:
        """Move the answers and the tags to the joined sheets, and close the former tab."""
        book = joined.book
        if not book or book.is_draft:
            return
        new_pages = {origin.page for _, origin in book.text.origins if origin.cell and origin.page > page_count(text)}
        if not new_pages:
            workspace.close(joined)
            workspace.notify(tr("No score sheet is found in {name}.", name=", ".join(path.name for path in new)))
            return
        try:
            _carry_over(text, book.text)
        except (CorrectionsError, OSError) as error:
            workspace.notify(str(error))
            return
        if former in workspace.documents and not former.is_modified:
            workspace.close(former)
        read_as_one_game(workspace, joined, same_game=True)

    workspace.activate(joined)
    if joined.is_loading:
        joined.loaded.connect(lambda: QTimer.singleShot(0, joined, take_over), Qt.ConnectionType.SingleShotConnection)
    elif joined in workspace.documents:
        take_over()


def _carry_over(former: Text, joined: Text) -> None:
    """Store the answers and the tags of some pages for a text that begins with the same pages."""
    for page in range(1, page_count(former) + 1):
        start, end = span_of_page(former, page)
        shift = span_of_page(joined, page)[0] - start
        is_the_same = joined.string.startswith(former.string[start:end].rstrip(), start + shift)
        for answer in corrections_of(former):
            if is_the_same and start <= answer.start <= end:
                correct(joined, answer._replace(start=answer.start + shift, end=answer.end + shift))
        tags = typed_tags(former.identity, page)
        if tags:
            keep_tags(joined.identity, page, typed_tags(joined.identity, page) | tags)
