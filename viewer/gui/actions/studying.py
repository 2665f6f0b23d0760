"""The Study menu: try and correct moves, annotate, and ask the engine."""

from __future__ import annotations

from functools import partial

from viewer.base.translation import tr, tr_noop
from viewer.game import edits
from viewer.game.changes import Edit
from viewer.game.comments import shapes
from viewer.game.exercises import asks_for_a_diagram
from viewer.game.record import (
    Node,
    is_all_unread,
    unread_line,
    variation_start,
)
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.correcting import book_corrector, correct_move
from viewer.gui.actions.practising import add_practice_commands
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.shell.panes import Panes
from viewer.notation.core.marks import MARKS, MOVE_MARKS

_MARK_KEYS = {1: "Alt+1", 2: "Alt+2", 3: "Alt+3", 4: "Alt+4", 5: "Alt+5", 6: "Alt+6"}


class EditingActions:
    """The commands that edit the game through a dialog. Each notes its place first, since autoplay may go on."""

    def __init__(self, commands: Commands, analysis: LiveAnalysis) -> None:
        self._window = commands.window
        self._workspace = commands.workspace
        self._analysis = analysis
        self._commands = commands

    def tags(self) -> None:
        """Let the user edit the tags of the current game."""
        from viewer.gui.dialogs.tags import TagsDialog  # spares the start its Qt classes

        document = self._workspace.document
        place = document.here_in_the_game()
        dialog = TagsDialog(self._window, place.game.tags)
        if dialog.exec() and dialog.tags() != place.game.tags:
            document.edit(tr_noop("Tags"), place, edits.set_tags(dialog.tags()))

    def correct(self) -> None:
        """Correct the unread move that follows, if there is one; else the current move."""
        from viewer.gui.dialogs.correction import CorrectionDialog  # spares the start its Qt classes

        workspace = self._workspace
        document = self._workspace.document
        place = document.here()
        node = place.node
        follows = self._stops_here()
        subject = None if follows else workspace.speller().line([node])
        likely = node.suggestions if follows else [move for move in node.candidates if move != node.move]
        position = document.cursor.at(node if follows else node.parent or node).copy()
        dialog = CorrectionDialog(self._window, subject, position, likely, workspace.settings)
        if dialog.exec():
            correct_move(self._commands, place, dialog.chosen, follows)

    def can_correct(self) -> bool:
        """Tells whether there is a move to correct, or reading stopped here."""
        return self._workspace.document.node.parent is not None or self._stops_here()

    def _stops_here(self) -> bool:
        """Return whether the game's next move could not be read."""
        document = self._workspace.document
        stops = not document.node.children and bool(unread_line(document.node))
        return stops and not document.game.needs_position

    def set_up(self) -> None:
        """Give a fragment its position, or start a new game from one."""
        from viewer.gui.dialogs.setup import SetupDialog  # spares the start its Qt classes
        from viewer.library.rereading import set_start

        document = self._workspace.document
        place = document.here()
        is_fragment = document.has_game and is_all_unread(document.game)
        dialog = SetupDialog(self._window, self._workspace, document.position.board, is_fragment)
        if not dialog.exec():
            return
        if not is_fragment:
            self._workspace.new_game(dialog.fen())
            self._commands.run("study.type")
        elif not (document.book and book_corrector(self._commands).give_position(place.game, dialog.fen())):
            document.edit(tr_noop("Position"), place, lambda change, _: set_start(change, dialog.fen()))

    def check_picture(self) -> None:
        """Let the user compare the position with the picture that it was read from."""
        diagram = self._workspace.document.source_diagram
        if diagram:
            book_corrector(self._commands).check_picture(diagram)

    def review(self) -> None:
        """Have the engine judge every move of the game, or in the background those of the selected games."""
        from viewer.analysis.engine import EngineFailure  # loads chess.engine
        from viewer.analysis.review import review, with_review

        document = self._workspace.document
        if len(self._workspace.listing.selected) > 1:
            self._commands.run("study.review_selected")
            return
        command = self._analysis.command()
        if not command:
            return
        self._analysis.stop()
        place = document.here_in_the_game()
        settings = self._workspace.settings
        seconds = settings.review_milliseconds / 1000
        work = review(command, place.game, seconds, settings.engine_threads, settings.engine_hash_mb)
        try:
            verdicts = run_with_progress(self._window, tr("Reviewing the game…"), work)
        except EngineFailure as error:
            self._workspace.notify(str(error))
        except Cancelled:
            pass
        else:
            document.edit(tr_noop("Review"), place, with_review(verdicts))


def add_study_menu(commands: Commands, analysis: LiveAnalysis, panes: Panes) -> None:
    """Add the commands that enter, correct and annotate moves, run the engine and start a practice."""
    study = EditingActions(commands, analysis)
    workspace = commands.workspace
    menu = commands.menus["study"]

    def edit_here(name: str, edit: Edit) -> None:
        """Applies a named edit at the current move."""
        workspace.document.edit(name, workspace.document.here(), edit)

    def begin_typing() -> None:
        """Stops autoplay and opens the field for typing a move."""
        commands.run("go.stop_autoplay")
        entry = panes.practice.pane.entry if workspace.practice else panes.entry
        entry.begin()

    def begin_comment(is_before: bool) -> None:
        commands.run("go.stop_autoplay")
        panes.comment.show()
        panes.comment.pane.begin(is_before)

    def delete_from(node: Node | None, edit: Edit, status: str) -> None:
        """Delete from this move on: out of its scratch line, or else by an edit that the status bar tells of."""
        scratch = workspace.document.scratch
        if node and node in scratch.tree:
            scratch.delete_from(node)
        else:
            edit_here(tr_noop("Deletion"), edit)
            workspace.show_status(status)

    def in_scratch_line() -> bool:
        return workspace.document.scratch.is_on_the_board

    def mark(nag: int) -> None:
        """Toggles an annotation glyph on the current move."""
        edit_here(tr_noop("Mark"), edits.toggle_mark(nag))

    def is_marked(nag: int) -> bool:
        """Tells whether the current move has this annotation glyph."""
        return nag in workspace.document.node.nags

    def has_moved() -> object:
        """Returns a true value if the position shown is past the start of the game."""
        return workspace.document.node.parent

    def in_variation() -> Node | None:
        return variation_start(workspace.document.node)

    commands.add("study.type", menu, tr("Type a &Move"), begin_typing, "M", in_practice=True)
    commands.add("study.correct_move", menu, tr("Co&rrect Move…"), study.correct, "F2", when=study.can_correct)
    commands.add("study.set_up", menu, tr("&Set Up Position…"), study.set_up, "Ctrl+Shift+N", always=True)
    commands.add(
        "study.check_picture",
        menu,
        tr("Chec&k Against the Picture…"),
        study.check_picture,
        when=lambda: commands.workspace.document.source_diagram,
    )
    menu.addSeparator()
    commands.add("study.comment", menu, tr("&Comment"), lambda: begin_comment(is_before=False), "C")
    commands.add(
        "study.comment_before",
        None,
        tr("Comment &Before Move"),
        lambda: begin_comment(is_before=True),
        "Shift+C",
        when=lambda: in_variation() is workspace.document.node,
    )
    marks = commands.context_menu("study.mark", tr("Mark"))
    for nag, (symbol, meaning) in MARKS.items():
        if nag == MOVE_MARKS.stop:
            marks.addSeparator()
        commands.add(
            f"study.mark.{nag}",
            marks,
            f"{symbol}   {tr(meaning)}",
            partial(mark, nag),
            *filter(None, [_MARK_KEYS.get(nag)]),
            when=has_moved,
            checked=partial(is_marked, nag),
        )
    commands.add(
        "study.diagram",
        None,
        tr("D&iagram Here"),
        lambda: edit_here(tr_noop("Diagram"), edits.toggle_diagram),
        "D",
        when=has_moved,
        checked=lambda: asks_for_a_diagram(workspace.document.node),
    )
    commands.add(
        "study.clear_arrows",
        None,
        tr("C&lear Arrows"),
        lambda: edit_here(tr_noop("Arrows"), edits.clear_shapes),
        "X",
        when=lambda: shapes(workspace.document.node.comments),
    )
    commands.add("study.tags", menu, tr("&Tags…"), study.tags, "Ctrl+I")
    commands.add(
        "study.keep_line",
        menu,
        tr("Keep Scratch &Line"),
        lambda: workspace.document.scratch.keep(),
        "K",
        when=in_scratch_line,
    )
    commands.add(
        "study.discard_line",
        None,
        tr("Discard Scratch Line"),
        lambda: workspace.document.scratch.discard(),
        "Shift+K",
        when=in_scratch_line,
    )
    commands.add(
        "study.promote_variation",
        None,
        tr("&Promote Variation"),
        lambda: edit_here(tr_noop("Promotion"), edits.promote_variation),
        "Ctrl+Up",
        when=in_variation,
    )
    commands.add(
        "study.delete_variation",
        None,
        tr("Delete &Variation"),
        lambda: delete_from(in_variation(), edits.delete_variation, tr("Deleted the variation; Undo brings it back")),
        "Shift+Del",
        when=in_variation,
    )
    commands.add(
        "study.delete_from",
        None,
        tr("&Delete from This Move"),
        lambda: delete_from(
            workspace.document.node, edits.delete_from, tr("Deleted the move, with all after it; Undo brings it back")
        ),
        "Del",
        when=has_moved,
    )
    menu.addSeparator()
    commands.add(
        "study.engine", menu, tr("&Engine"), analysis.toggle, "E", picture="engine", checked=lambda: analysis.running
    )
    commands.add(
        "study.review_game",
        menu,
        tr("Review &Game"),
        study.review,
        "Ctrl+R",
        when=lambda: workspace.document.game.root.children or len(workspace.listing.selected) > 1,
    )
    menu.addSeparator()
    add_practice_commands(commands, menu, analysis, panes.practice)
    analysis.changed.connect(commands.refresh)
