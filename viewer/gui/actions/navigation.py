"""The Go menu: through the moves, the variations, the games and the tabs."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from viewer.base.translation import tr
from viewer.game.comments import prose
from viewer.game.mistakes import next_mistake, previous_mistake
from viewer.game.navigation import next_variation, out_of_variation
from viewer.game.record import Node, variation_start
from viewer.gui.actions.commands import Commands, Standard
from viewer.gui.commentary.speaker import Speaker
from viewer.gui.state.workspace import Workspace

_MOVE_MILLISECONDS = 1200
_AFTER_THE_VOICE = 700
_MILLISECONDS_A_LETTER = 35
_LONGEST_PAUSE = 8000


class Autoplay(QTimer):
    """A timer that plays through the game, and waits at each move until its comment can be read or has been spoken."""

    def __init__(self, workspace: Workspace, speaker: Speaker) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._speaker = speaker
        self.timeout.connect(self._step_unless_held)
        speaker.finished.connect(lambda: self.start(_AFTER_THE_VOICE) if self.isActive() else None)
        workspace.game_changed.connect(self.stop)

    def toggle(self) -> None:
        """Start to play, from the beginning if the game is at its end, or stop."""
        document = self._workspace.document
        if self.isActive():
            self.stop()
            return
        if not document.node.children:
            document.go_to(document.game.root)
        self._step()

    def _step_unless_held(self) -> None:
        """Plays the next move, unless a menu is open or the voice is speaking."""
        # An open menu is about the move that was shown when it opened.
        if not QApplication.activePopupWidget() and not self._speaker.is_speaking:
            self._step()

    def _step(self) -> None:
        """Play the next move, and set the pause before the one after it."""
        document = self._workspace.document
        if self._workspace.practice:
            self.stop()
            return
        coming = document.node.children[0] if document.node.children else document.node
        if coming.children:
            speller = self._workspace.narrator()
            letters = len(prose(coming.comments)) + sum(
                len(speller.text_of(remark.sentence)) for remark in speller.remarks(coming)
            )
            self.start(min(_LONGEST_PAUSE, _MOVE_MILLISECONDS + _MILLISECONDS_A_LETTER * letters))
        else:
            self.stop()
        document.go_to(coming)


def add_go_menu(commands: Commands, speaker: Speaker) -> None:
    """Add the commands that step through moves, variations, games and tabs."""
    workspace = commands.workspace
    menu = commands.menus["go"]
    autoplay = Autoplay(workspace, speaker)
    commands.define("go.stop_autoplay", autoplay.stop)

    def step_tab(step: int) -> None:
        """Activates the tab this many places away, wrapping around at the ends."""
        documents = workspace.documents
        workspace.activate(documents[(documents.index(workspace.document) + step) % len(documents)])

    def can_go_back() -> object:
        return workspace.may_step and workspace.document.node.parent

    def can_go_on() -> object:
        document = workspace.document
        return workspace.may_step and (document.node.children or document.scratch.tree.after(document.node))

    def way_into_variation() -> Node | None:
        """Return the next variation here, or else a scratch line that replaces this move or the next."""
        node = workspace.document.node
        scratch = workspace.document.scratch.tree
        instead = scratch.after(node.parent) if node.parent else []
        later = instead[instead.index(node) + 1 :] if node in instead else instead
        return next_variation(node) or next(iter(later + scratch.after(node)), None)

    def toggle_running_text() -> None:
        """Change between the table of moves and running text, and remember the choice."""
        layout = "table" if workspace.settings.move_layout == "text" else "text"
        workspace.preferences.change(replace(workspace.settings, move_layout=layout))

    def has_games() -> bool:
        """Tells whether the document has more than one game."""
        return workspace.document.game_count > 1

    commands.add(
        "go.start",
        None,
        tr("&Start"),
        lambda: workspace.document.go_to(workspace.document.game.root),
        "Home",
        picture="start",
        when=can_go_back,
        in_practice=True,
    )
    commands.add(
        "go.back",
        None,
        tr("&Back"),
        lambda: workspace.document.back(),
        "Left",
        picture="back",
        when=can_go_back,
        in_practice=True,
    )
    commands.add(
        "go.forward",
        None,
        tr("&Forward"),
        lambda: workspace.document.forward(),
        "Right",
        picture="forward",
        when=can_go_on,
        in_practice=True,
    )
    commands.add(
        "go.end",
        None,
        tr("&End"),
        lambda: workspace.document.to_end(),
        "End",
        picture="end",
        when=can_go_on,
        in_practice=True,
    )
    commands.add(
        "go.autoplay",
        menu,
        tr("&Autoplay"),
        autoplay.toggle,
        "Space",
        picture="play",
        checked=autoplay.isActive,
        when=lambda: workspace.document.game.root.children,
    )
    commands.add(
        "go.read_aloud",
        menu,
        tr("&Read Aloud"),
        speaker.toggle,
        "R",
        checked=lambda: workspace.settings.read_aloud,
        always=True,
    )
    menu.addSeparator()
    commands.add(
        "go.next_mistake",
        menu,
        tr("Next &Mistake"),
        lambda: workspace.document.go_to(next_mistake(workspace.document.node)),
        "N",
        when=lambda: workspace.document.game.root.children,
    )
    commands.add(
        "go.previous_mistake",
        menu,
        tr("Previous Mista&ke"),
        lambda: workspace.document.go_to(previous_mistake(workspace.document.node)),
        "Shift+N",
        when=lambda: workspace.document.node.parent,
    )
    commands.add(
        "view.running_text",
        None,
        tr("Running Text"),
        toggle_running_text,
        "T",
        checked=lambda: workspace.settings.move_layout == "text",
    )
    commands.add(
        "go.into_variation",
        menu,
        tr("&Into Variation"),
        lambda: workspace.document.go_to(way_into_variation()),
        "Down",
        picture="enter",
        when=way_into_variation,
    )
    commands.add(
        "go.out_of_variation",
        menu,
        tr("&Out of Variation"),
        lambda: workspace.document.go_to(out_of_variation(workspace.document.node)),
        "Up",
        picture="leave",
        when=lambda: variation_start(workspace.document.node),
    )
    commands.add(
        "go.back_to_game",
        None,
        tr("Back to the &Game"),
        lambda: workspace.document.go_to(workspace.document.way_back),
        "Esc",
        when=lambda: workspace.document.way_back,
    )
    menu.addSeparator()
    commands.add(
        "go.previous_game",
        menu,
        tr("&Previous Game"),
        lambda: workspace.document.step_game(-1),
        "PgUp",
        picture="previous",
        when=has_games,
        in_practice=True,
    )
    commands.add(
        "go.next_game",
        menu,
        tr("&Next Game"),
        lambda: workspace.document.step_game(1),
        "PgDown",
        picture="next",
        when=has_games,
        in_practice=True,
    )
    commands.add(
        "go.next_tab",
        None,
        tr("Next &Tab"),
        lambda: step_tab(1),
        Standard.NextChild,
        when=lambda: len(workspace.documents) > 1,
        in_practice=True,
    )
    commands.add(
        "go.previous_tab",
        None,
        tr("Pre&vious Tab"),
        lambda: step_tab(-1),
        "Ctrl+Shift+Tab",  # Qt's standard key for it calls itself "Backtab"
        when=lambda: len(workspace.documents) > 1,
        in_practice=True,
    )
