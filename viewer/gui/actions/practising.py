"""The Study menu's commands that begin and end a practice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from viewer.base.translation import tr
from viewer.gui.actions.commands import Commands
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.practice.slot import PracticeSlot

if TYPE_CHECKING:
    from viewer.gui.practice.starting import PracticeStarter


def add_practice_commands(commands: Commands, menu: QMenu, analysis: LiveAnalysis, slot: PracticeSlot) -> None:
    """Add Guess the Move, the dialog of the other kinds of practice, and play against the engine."""
    workspace = commands.workspace

    def starter() -> PracticeStarter:
        from viewer.gui.practice.starting import PracticeStarter  # spares the start all of practice, and the engine

        return PracticeStarter(commands, slot)

    def toggle_guessing() -> None:
        if workspace.practice:
            slot.end()
        else:
            starter().guess_the_moves()

    def play_the_engine() -> None:
        command = analysis.command()
        if command:
            starter().play_the_engine(command)

    commands.define("study.stop_practice", slot.end)
    commands.define("study.practise_due", lambda: starter().practise_due())
    commands.add(
        "study.guess",
        menu,
        tr("G&uess the Move"),
        toggle_guessing,
        "G",
        when=lambda: workspace.practice or workspace.document.game.root.children,
        checked=lambda: workspace.practice,
        in_practice=True,
    )
    commands.add("study.practise", menu, tr("&Practise…"), lambda: starter().choose(), "Shift+G", always=True)
    commands.add(
        "study.play_engine",
        menu,
        tr("Pla&y the Engine from Here"),
        play_the_engine,
        "Shift+E",
        when=lambda: workspace.has_game,
        in_practice=True,
    )
