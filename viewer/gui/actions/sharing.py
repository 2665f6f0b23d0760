"""Export, print, and the position as a picture. Each loads what it needs, so that a start does not wait."""

from __future__ import annotations

from collections.abc import Generator
from typing import TYPE_CHECKING, BinaryIO

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFont, QImage
from PySide6.QtWidgets import QWidget

from viewer.base.atomic import write_atomically
from viewer.base.work import Work
from viewer.formats.packing import writing
from viewer.game.comments import shapes
from viewer.game.problems import ReadError
from viewer.gui.actions.saving import choose_target, file_stem, is_open_elsewhere
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.rendering.boards import svg_image
from viewer.writing.diagram import BOARD_THEMES, position_svg
from viewer.writing.style import Style

if TYPE_CHECKING:
    from viewer.gui.state.chosen_games import Scope

PICTURE_PIXELS = 960


def _write_book(stream: BinaryIO, document: Document, kind: str, style: Style, font: QFont) -> Work[None]:
    from viewer.rendering.book_files import write_book
    from viewer.writing.edition import Edition

    yield from document.collection.stored.fill()
    assert document.book
    yield from write_book(stream, Edition(document.book, style), kind, file_stem(document), font)


def export(window: QWidget, workspace: Workspace, scope: Scope = "one") -> None:
    from viewer.gui.dialogs.export import KINDS, ExportDialog
    from viewer.gui.state.chosen_games import ChosenGames
    from viewer.rendering.pages import paper_font, write_pdf
    from viewer.writing.formats import FORMATS
    from viewer.writing.printout import printed_games

    workspace.document.loader.stay()
    dialog = ExportDialog(window, workspace, printing=False, scope=scope)
    if not dialog.exec():
        return
    kind, style = dialog.format.currentData(), dialog.chosen_style()
    name, suffix = KINDS[kind]
    path = choose_target(window, "Export", workspace.document, suffix, f"{name} (*{suffix})")
    if not path or is_open_elsewhere(workspace, path):
        return
    games, font = ChosenGames(workspace.document, dialog.scope(), style), paper_font()
    is_book, document = dialog.scope() == "book", workspace.document

    def write() -> Generator[float, None, None]:
        with writing(path) as stream:
            if is_book:
                yield from _write_book(stream, document, kind, style, font)
            elif kind == "pdf":
                yield from (games.share_done for _ in write_pdf(stream, printed_games(games, style), style.page, font))
            else:
                stream.write(FORMATS[kind].file_mark)
                for text in FORMATS[kind].document(games, style):
                    stream.write(text.encode("utf-8", "replace"))
                    yield games.share_done

    _carry_out(window, workspace, f"Exporting to {path.name}…", write(), f"Exported {path.name}")


def print_games(window: QWidget, workspace: Workspace) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    from viewer.gui.dialogs.export import ExportDialog
    from viewer.gui.state.chosen_games import ChosenGames
    from viewer.rendering.pages import page_size, paint_pages, paper_font
    from viewer.writing.printout import printed_games

    workspace.document.loader.stay()
    dialog = ExportDialog(window, workspace, printing=True)
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(file_stem(workspace.document))
    if not dialog.exec():
        return
    style = dialog.chosen_style()
    printer.setPageSize(page_size(style.page))
    if QPrintDialog(printer, window).exec():
        games = ChosenGames(workspace.document, dialog.scope(), style)
        pages = (games.share_done for _ in paint_pages(printer, printed_games(games, style), paper_font()))
        done = f"Printed to {printer.outputFileName()}" if printer.outputFileName() else "Sent to the printer"
        _carry_out(window, workspace, "Printing…", pages, done)


def _carry_out(
    window: QWidget, workspace: Workspace, doing: str, work: Generator[float, None, None], done: str
) -> None:
    try:
        run_with_progress(window, doing, work)
        workspace.said.emit(done)
    except ReadError as error:
        workspace.notify(str(error))
    except OSError as error:
        workspace.notify(f"{doing.rstrip('…')} failed: {error.strerror}.")
    except Cancelled:
        pass


def current_svg(workspace: Workspace) -> str:
    document, theme = workspace.document, BOARD_THEMES[workspace.settings.board]
    return position_svg(
        document.position.board, document.node.move or None, shapes(document.node.comments), theme, document.flipped
    )


def current_image(workspace: Workspace) -> QImage:
    return svg_image(current_svg(workspace), PICTURE_PIXELS)


def save_picture(window: QWidget, workspace: Workspace) -> None:
    path = choose_target(
        window, "Save the position as PNG or SVG", workspace.document, ".png", "Pictures (*.png *.svg)"
    )
    if not path or is_open_elsewhere(workspace, path):
        return
    if path.suffix.lower() == ".svg":
        data = current_svg(workspace).encode()
    else:
        buffer = QBuffer()
        current_image(workspace).save(buffer, "PNG")  # type: ignore[call-overload]
        data = bytes(buffer.data().data())
    try:
        write_atomically(path, data)
        workspace.said.emit(f"Saved {path.name}")
    except OSError as error:
        workspace.notify(f"{path} could not be saved: {error.strerror}.")
