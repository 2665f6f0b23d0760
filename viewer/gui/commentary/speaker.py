"""Reads each move aloud as it is shown."""

from __future__ import annotations

import re
from dataclasses import replace

from PySide6.QtCore import QObject, QProcess, Signal

from viewer.base.translation import tr
from viewer.game.record import Node
from viewer.gui.state.workspace import Workspace
from viewer.writing.words import as_sentence, remarks_on


class Speaker(QObject):
    """A reader of each move that comes on the board, which runs the system's text-to-speech program."""

    finished = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._process: QProcess | None = None
        self._spoken_of: Node | None = None
        workspace.node_changed.connect(self._follow)

    @property
    def is_speaking(self) -> bool:
        return self._process is not None

    def toggle(self) -> None:
        """Turn reading aloud on or off."""
        self._switch(not self._workspace.settings.read_aloud)
        self._spoken_of = None
        self._workspace.show_status(
            tr("Read Aloud is on") if self._workspace.settings.read_aloud else tr("Read Aloud is off")
        )
        if self._workspace.settings.read_aloud and self._command():
            self._follow()

    def stop(self) -> None:
        """Cut off the move that is being spoken."""
        process = self._process
        if process:
            self._process = None
            process.blockSignals(True)
            process.kill()
            process.waitForFinished(1000)
            process.deleteLater()

    def _switch(self, on: bool) -> None:
        """Turn reading aloud on or off in the settings."""
        self.stop()
        self._workspace.preferences.change(replace(self._workspace.settings, read_aloud=on))
        self.finished.emit()

    def _give_up(self, cause: str) -> None:
        """Turn reading aloud off, and tell the user why."""
        self._switch(False)
        self._workspace.notify(cause)

    def _command(self) -> list[str] | None:
        """Return the command of the text-to-speech program, or None after a notice of how to get one."""

        from viewer.desktop.voice import HOW_TO_GET_ONE, voice_command  # spares the start subprocess

        command = voice_command(self._workspace.narrator().spoken_language)
        if not command:
            self._give_up(tr(HOW_TO_GET_ONE))
        return command

    def _words(self, node: Node) -> str:
        """Return what is spoken for a move.

        Moves that the coach names are in words too, since no voice can read Nxe5.
        """
        workspace = self._workspace
        speller = workspace.narrator(quoted="plain")
        if workspace.practice:  # a remark could give the next move away
            return as_sentence(speller.bare(node))
        text = f"{as_sentence(speller.move(node))} {remarks_on(workspace.document.game, node, speller)}"
        return re.sub(r"\b[a-h](?=[1-8]\b)", lambda file: file[0].upper(), text)  # or "a4" begins with the article

    def _follow(self) -> None:
        """Begin to speak the current move, if reading aloud is on."""
        node = self._workspace.document.node
        if not self._workspace.settings.read_aloud or node is self._spoken_of:
            return
        self._spoken_of = node
        self.stop()
        command = self._command() if node.parent else None
        if not command:
            self.finished.emit()
            return
        from viewer.base.programs import outside_environment  # spares the start subprocess

        process = self._process = QProcess(self)
        process.finished.connect(self._ended)
        process.errorOccurred.connect(self._failed)
        process.setEnvironment([f"{name}={value}" for name, value in outside_environment().items()])
        process.start(command[0], command[1:])
        process.write(self._words(node).encode())
        process.closeWriteChannel()

    def _failed(self) -> None:
        """Gives up speaking, with the error of the voice's process as the cause."""
        assert self._process
        self._give_up(tr("The voice failed: {cause}.", cause=self._process.errorString()))

    def _ended(self, status: int) -> None:
        """Go on after the program has ended, or give up if it has failed."""
        assert self._process
        complaint = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip()
        failure = re.search(r"(?m)^error: .*", complaint)  # eSpeak says so, and yet ends well, without a sound device
        if status or failure:
            cause = failure[0] if failure else complaint.partition("\n")[0] or tr("exit status {status}", status=status)
            self._give_up(tr("The voice failed: {cause}.", cause=cause[:200]))
        else:
            self.stop()
            self.finished.emit()
