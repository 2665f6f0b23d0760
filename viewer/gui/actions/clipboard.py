"""What a copy puts on the clipboard: plain text for a mail, rich text for a word processor, and PGN for Scoresheet."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QMimeData

from viewer.desktop.settings import board_theme
from viewer.game.comments import shapes
from viewer.game.cursor import Cursor
from viewer.game.excerpts import excerpt_of
from viewer.game.record import Game, Node, end_of_line, known_tag, line_from, path_to, variation_start, walk
from viewer.gui.actions.sharing import current_image, current_svg
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace
from viewer.rendering.boards import svg_image
from viewer.writing.diagram import position_svg
from viewer.writing.notes import with_translated_notes
from viewer.writing.page_setup import PageSetup
from viewer.writing.pgn import write_pgn
from viewer.writing.words import title_of

PGN_TYPE = "application/x-chess-pgn"
PGN = "pgn"  # stands in the place of a notation
_TAGS_OF_THE_MOVES = ("FEN", "SetUp", "Variant", "Result")
_DIAGRAM_PIXELS = 512


class Scope(Enum):
    """How much of the game is copied. The values are stored in the settings."""

    SELECTION = "selection"
    VARIATION = "variation"
    UP_TO_HERE = "up-to-here"
    GAME = "game"
    POSITION = "position"


class CopyChoices(NamedTuple):
    """What is copied, and how it is written. An empty notation or language is the one that the window shows."""

    scope: Scope
    notation: str = ""
    language: str = ""
    with_notes: bool = True
    with_players: bool = True


def moves_in(scope: Scope, document: Document) -> list[Node]:
    """Return the moves that this scope covers, which are none if it does not apply at the current move."""
    if scope is Scope.SELECTION:
        return document.selection()
    if scope is Scope.UP_TO_HERE:
        return path_to(document.node)
    if scope is Scope.GAME:
        return list(line_from(document.game.root))
    first = variation_start(document.node) if scope is Scope.VARIATION else None
    return path_to(end_of_line(document.node))[first.depth - 1 :] if first else []


def likeliest_scope(document: Document) -> Scope:
    """Return what a plain Copy takes: the selection, or else the variation that the user is in, or else the game."""
    return next((scope for scope in (Scope.SELECTION, Scope.VARIATION) if moves_in(scope, document)), Scope.GAME)


def copied_game(document: Document, choices: CopyChoices) -> Game:
    """Return the chosen part of the current game as a game of its own."""
    game = document.game
    moves = moves_in(choices.scope, document)
    if not moves or (choices.scope is Scope.GAME and choices.with_notes):
        part = game.copy()
    else:
        before = moves[0].parent
        assert before
        start = Cursor(game).at(before).board if before.parent else None
        part, _ = excerpt_of(game, moves, choices.with_notes, start)
        if not before.parent and not variation_start(moves[0]):
            part.root.comments = before.comments
        if not moves[-1].children and not variation_start(moves[-1]):
            part.tags["Result"] = game.tags.get("Result", "*")
    if not choices.with_notes:
        for node in walk(part.root):
            node.nags = node.comments = ()
    if not choices.with_players:
        part.tags = {name: value for name, value in part.tags.items() if name in _TAGS_OF_THE_MOVES}
        part.repeated_tags = ()
    return part


def moves_data(workspace: Workspace, choices: CopyChoices) -> QMimeData:
    """Return the chosen moves in all the forms that the clipboard gets."""
    # These spare the start the page layout.
    from viewer.writing.game_blocks import GameLayout, heading_blocks
    from viewer.writing.mail import write_mail
    from viewer.writing.rich_text import rich_diagram, rich_text

    game = copied_game(workspace.document, choices)
    pgn = write_pgn(game)
    data = QMimeData()
    data.setData(PGN_TYPE, pgn.encode("utf-8", "replace"))
    if choices.notation == PGN:
        data.setText(pgn)
        return data
    style = workspace.style(choices.notation or None)
    style = style._replace(language=choices.language or style.language, page=PageSetup(diagrams="none"))
    game = with_translated_notes(game, style)
    heading = heading_blocks(game, style.page_language) if title_of(game) else ()
    diagram = rich_diagram(_diagram_png(workspace, game), game.board().fen()) if known_tag(game, "FEN") else ""
    data.setText(write_mail(game, style))
    data.setHtml(rich_text(heading, diagram, GameLayout(game, style).blocks(game.root)))
    return data


def _diagram_png(workspace: Workspace, game: Game) -> bytes:
    """Return a picture of the game's start, as the window would show it."""
    theme = board_theme(workspace.settings)
    svg = position_svg(game.board(), None, shapes(game.root.comments), theme, workspace.document.flipped)
    buffer = QBuffer()
    svg_image(svg, _DIAGRAM_PIXELS).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def position_data(workspace: Workspace, form: str = "") -> QMimeData:
    """Return the current position as `fen`, `png` or `svg` or, without a form, as both its FEN and its picture."""
    data = QMimeData()
    if form in ("", "fen"):
        data.setText(workspace.document.position.board.fen())
    if form in ("", "png"):
        data.setImageData(current_image(workspace))
    if form == "svg":
        data.setText(current_svg(workspace))
        data.setData("image/svg+xml", data.text().encode())
    return data
