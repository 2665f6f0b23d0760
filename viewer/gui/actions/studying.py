"""The Study menu: try and correct moves, annotate, and ask the engine."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import chess

from viewer.game import edits
from viewer.game.changes import Edit
from viewer.game.comments import shapes
from viewer.game.exercises import asks_for_a_diagram
from viewer.game.record import (
    is_all_unread,
    unread_line,
    variation_start,
)
from viewer.gui.actions.commands import Commands
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.library.collection import Place
from viewer.notation.core.marks import MARKS, MOVE_MARKS

if TYPE_CHECKING:
    from viewer.gui.actions.book_corrections import BookCorrector

_MARK_KEYS = {1: "Alt+1", 2: "Alt+2", 3: "Alt+3", 4: "Alt+4", 5: "Alt+5", 6: "Alt+6"}


def settle(commands: Commands, place: Place, move: chess.Move, follows: bool) -> None:
    """Put `move` in the place of the move there or, if it `follows`, of the unread move after it."""
    from viewer.library.rereading import correct_unread, replace_move

    document, correct = commands.workspace.document, correct_unread if follows else replace_move
    if not (document.book and _book_corrector(commands).settle(place.game, place.node, move, follows)):
        document.edit("Correction", place, lambda change, node: correct(change, node, move))


def _book_corrector(commands: Commands) -> BookCorrector:
    from viewer.gui.actions.book_corrections import BookCorrector

    return BookCorrector(commands.window, commands.workspace)


class EditingActions:
    """Each takes its place before it opens a dialog, since loading and autoplay go on behind that."""

    def __init__(self, commands: Commands, analyst: LiveAnalysis) -> None:
        self._window, self._workspace, self._analyst = commands.window, commands.workspace, analyst
        self._commands = commands

    def tags(self) -> None:
        from viewer.gui.dialogs.tags import TagsDialog

        document = self._workspace.document
        place = document.here()
        dialog = TagsDialog(self._window, place.game.tags)
        if dialog.exec() and dialog.tags() != place.game.tags:
            document.edit("Tags", place, edits.set_tags(dialog.tags()))

    def correct(self) -> None:
        """Correct the unread move that follows, if there is one; else the current move."""
        from viewer.gui.dialogs.correction import CorrectionDialog

        workspace, document = self._workspace, self._workspace.document
        node, follows = (place := document.here()).node, self._stops_here()
        subject = "The move that could not be read" if follows else workspace.speller().line([node])
        likely = node.suggestions if follows else [move for move in node.candidates if move != node.move]
        position = document.cursor.at(node if follows else node.parent or node).copy()
        dialog = CorrectionDialog(self._window, subject, position, likely, workspace.settings)
        if dialog.exec():
            settle(self._commands, place, dialog.chosen, follows)

    def can_correct(self) -> bool:
        return self._workspace.document.node.parent is not None or self._stops_here()

    def _stops_here(self) -> bool:
        document = self._workspace.document
        stops = not document.node.children and bool(unread_line(document.node))
        return stops and not document.game.needs_position

    def set_up(self) -> None:
        """Give a fragment its position, or start a new game from one."""
        from viewer.gui.dialogs.setup import SetupDialog
        from viewer.library.rereading import set_start

        document = self._workspace.document
        place, is_fragment = document.here(), document.has_game and is_all_unread(document.game)
        dialog = SetupDialog(self._window, self._workspace, document.position.board, is_fragment)
        if not dialog.exec():
            return
        if not is_fragment:
            self._workspace.new_game(dialog.fen())
        elif not (document.book and _book_corrector(self._commands).give_position(place.game, dialog.fen())):
            document.edit("Position", place, lambda change, _: set_start(change, dialog.fen()))

    def check_picture(self) -> None:
        if diagram := self._workspace.document.pictured:
            _book_corrector(self._commands).check_picture(diagram)

    def toggle_engine(self) -> None:
        (self._analyst.stop if self._analyst.running else self._analyst.start)()

    def review(self) -> None:
        from viewer.analysis.engine import EngineFailure
        from viewer.analysis.review import review, with_review

        document = self._workspace.document
        if not (command := self._analyst.command()):
            return
        self._analyst.stop()
        place, settings = document.here(), self._workspace.settings
        seconds = settings.review_milliseconds / 1000
        work = review(command, place.game, seconds, settings.engine_threads, settings.engine_hash_mb)
        try:
            verdicts = run_with_progress(self._window, "Reviewing the game…", work)
        except EngineFailure as error:
            self._workspace.notify(str(error))
        except Cancelled:
            pass
        else:
            document.edit("Review", place, with_review(verdicts))


def add_study_menu(commands: Commands, study: EditingActions, analyst: LiveAnalysis) -> None:
    workspace, menu = commands.workspace, commands.menus["study"]

    def edit_here(name: str, edit: Edit) -> None:
        workspace.document.edit(name, workspace.document.here(), edit)

    def delete(edit: Edit, what: str) -> None:
        edit_here("Deletion", edit)
        workspace.said.emit(f"Deleted {what}; Undo brings it back")

    def mark(nag: int) -> None:
        edit_here("Mark", edits.toggle_mark(nag))

    def is_marked(nag: int) -> bool:
        return nag in workspace.document.node.nags

    def has_moved() -> object:
        return workspace.document.node.parent

    def in_variation() -> object:
        return variation_start(workspace.document.node)

    commands.add("study.type", menu, "Type a &Move", workspace.typing_wanted.emit, "M", in_practice=True)
    commands.add("study.correct_move", menu, "Co&rrect Move…", study.correct, "F2", when=study.can_correct)
    commands.add("study.set_up", menu, "&Set Up Position…", study.set_up, "Ctrl+Shift+N", always=True)
    commands.add(
        "study.check_picture",
        menu,
        "Chec&k Against the Picture…",
        study.check_picture,
        when=lambda: commands.workspace.document.pictured,
    )
    menu.addSeparator()
    commands.add("study.comment", menu, "&Comment", lambda: workspace.comment_wanted.emit(False), "C")
    commands.add(
        "study.comment_before",
        menu,
        "Comment &Before Move",
        lambda: workspace.comment_wanted.emit(True),
        "Shift+C",
        when=lambda: in_variation() is workspace.document.node,
    )
    marks = commands.menu("study.mark", "M&ark", menu)
    for nag, (symbol, meaning) in MARKS.items():
        if nag == MOVE_MARKS.stop:
            marks.addSeparator()
        commands.add(
            f"study.mark.{nag}",
            marks,
            f"{symbol}   {meaning}",
            partial(mark, nag),
            *filter(None, [_MARK_KEYS.get(nag)]),
            when=has_moved,
            checked=partial(is_marked, nag),
        )
    commands.add(
        "study.diagram",
        menu,
        "D&iagram Here",
        lambda: edit_here("Diagram", edits.toggle_diagram),
        "D",
        when=has_moved,
        checked=lambda: asks_for_a_diagram(workspace.document.node),
    )
    commands.add(
        "study.clear_arrows",
        menu,
        "C&lear Arrows",
        lambda: edit_here("Arrows", edits.clear_shapes),
        "X",
        when=lambda: shapes(workspace.document.node.comments),
    )
    commands.add("study.tags", menu, "&Tags…", study.tags, "Ctrl+I")
    menu.addSeparator()
    commands.add(
        "study.promote_variation",
        menu,
        "&Promote Variation",
        lambda: edit_here("Promotion", edits.promote_variation),
        "Ctrl+Up",
        when=in_variation,
    )
    commands.add(
        "study.delete_variation",
        menu,
        "Delete &Variation",
        lambda: delete(edits.delete_variation, "the variation"),
        "Shift+Del",
        when=in_variation,
    )
    commands.add(
        "study.delete_from",
        menu,
        "&Delete from This Move",
        lambda: delete(edits.delete_from, "the move, with all after it"),
        "Del",
        when=has_moved,
    )
    menu.addSeparator()
    commands.add(
        "study.engine", menu, "&Engine", study.toggle_engine, "E", picture="engine", checked=lambda: analyst.running
    )
    commands.add(
        "study.review_game",
        menu,
        "Review &Game",
        study.review,
        "Ctrl+R",
        when=lambda: workspace.document.game.root.children,
    )
    analyst.changed.connect(commands.refresh)
