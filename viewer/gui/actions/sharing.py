"""Export, print, and the position as a picture. Each loads what it needs, so that a start does not wait."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import BinaryIO

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFont, QImage
from PySide6.QtWidgets import QWidget

from viewer.base.atomic import write_atomically
from viewer.base.translation import tr
from viewer.base.work import Work
from viewer.desktop.settings import board_theme
from viewer.formats.packing import writing
from viewer.game.comments import shapes
from viewer.game.problems import ReadError
from viewer.gui.actions.saving import choose_target, file_stem, is_open_elsewhere, name_filter
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.state.chosen_games import ChosenGames, Scope
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.rendering.boards import svg_image
from viewer.writing.diagram import position_svg
from viewer.writing.style import Style

PICTURE_PIXELS = 960


def _write_book(stream: BinaryIO, document: Document, kind: str, style: Style, font: QFont) -> Work[None]:
    """Return the work of reading a book to its end and writing it as a file of this kind."""
    # These spare the start Qt's printing classes and the prose reader.
    from viewer.rendering.book_files import write_book
    from viewer.writing.edition import Edition

    yield from document.read_to_end()
    assert document.book
    yield from write_book(stream, Edition(document.book, style), kind, file_stem(document), font)


def export(window: QWidget, workspace: Workspace, scope: Scope = "one") -> None:
    """Ask what to export, in which format and to which file, and write it."""
    # These spare the start Qt's printing classes and the prose reader.
    from viewer.gui.dialogs.export import KINDS, ExportDialog
    from viewer.rendering.pages import paper_font, write_pdf
    from viewer.writing.formats import FORMATS
    from viewer.writing.printout import printed_games

    workspace.document.stay()
    dialog = ExportDialog(window, workspace, printing=False, scope=scope)
    if not dialog.exec():
        return
    kind = dialog.format.currentData()
    style = dialog.chosen_style()
    name, suffix = KINDS[kind]
    path = choose_target(
        window, tr("Export"), workspace.document, suffix=suffix, kinds=name_filter(tr(name), f"*{suffix}")
    )
    if not path or is_open_elsewhere(workspace, path):
        return
    games = ChosenGames(workspace.document, dialog.scope(), style)
    font = paper_font()
    is_book = dialog.scope() == "book"
    document = workspace.document

    def write() -> Generator[float, None, None]:
        """Writes the export to its file, yielding the share done."""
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

    _carry_out(
        window,
        workspace,
        write(),
        doing=tr("Exporting to {name}…", name=path.name),
        done=tr("Exported {name}", name=path.name),
        failed=lambda cause: tr("Exporting to {name} failed: {cause}.", name=path.name, cause=cause),
    )


def print_games(window: QWidget, workspace: Workspace) -> None:
    """Ask what to print and on which printer, and print it."""
    # These spare the start Qt's printing classes and the prose reader.
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    from viewer.gui.dialogs.export import ExportDialog
    from viewer.rendering.pages import page_size, paint_pages, paper_font
    from viewer.writing.printout import printed_games

    workspace.document.stay()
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
        done = (
            tr("Printed to {name}", name=printer.outputFileName())
            if printer.outputFileName()
            else tr("Sent to the printer")
        )
        _carry_out(
            window,
            workspace,
            pages,
            doing=tr("Printing…"),
            done=done,
            failed=lambda cause: tr("Printing failed: {cause}.", cause=cause),
        )


def _carry_out(
    window: QWidget,
    workspace: Workspace,
    work: Work[None],
    *,
    doing: str,
    done: str,
    failed: Callable[[str | None], str],
) -> None:
    """Run an export or a print job behind a progress bar, and tell the user how it ended."""
    try:
        run_with_progress(window, doing, work)
        workspace.show_status(done)
    except ReadError as error:
        workspace.notify(str(error))
    except OSError as error:
        workspace.notify(failed(error.strerror))
    except Cancelled:
        pass


def current_svg(workspace: Workspace) -> str:
    """Return the board as it is shown, with its arrows, as SVG."""
    document = workspace.document
    theme = board_theme(workspace.settings)
    return position_svg(
        document.position.board, document.node.move or None, shapes(document.node.comments), theme, document.flipped
    )


def current_image(workspace: Workspace) -> QImage:
    """Return the board as it is shown, with its arrows, as an image."""
    return svg_image(current_svg(workspace), PICTURE_PIXELS)


def save_picture(window: QWidget, workspace: Workspace) -> None:
    """Ask for a file, and save the board in it as PNG or SVG."""
    path = choose_target(
        window,
        tr("Save the position as PNG or SVG"),
        workspace.document,
        suffix=".png",
        kinds=name_filter(tr("Pictures"), "*.png *.svg"),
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
        workspace.show_status(tr("Saved {name}", name=path.name))
    except OSError as error:
        workspace.notify(tr("{path} could not be saved: {cause}.", path=path, cause=error.strerror))
