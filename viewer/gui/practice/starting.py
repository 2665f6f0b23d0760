"""Gathers the questions of each kind of practice, and begins it."""

from __future__ import annotations

from typing import TypeVar

import chess

from viewer.analysis.engine import find_engine
from viewer.base.translation import tr, trn
from viewer.base.work import Work, finish
from viewer.desktop.practice_progress import PracticeProgress
from viewer.game.exercises import KIND_TAG, ExerciseKind, solver_of
from viewer.game.problems import ReadError
from viewer.game.record import Game
from viewer.gui.actions.commands import Commands
from viewer.gui.dialogs.progress import Cancelled, run_with_progress
from viewer.gui.practice.chooser import PracticeChooser
from viewer.gui.practice.departures import DepartureList
from viewer.gui.practice.slot import PracticeSlot
from viewer.gui.state.document import Document
from viewer.gui.state.play_out import PlayOut
from viewer.gui.state.practice import Practice, Question
from viewer.gui.state.workspace import Notice
from viewer.library.collection import Collection
from viewer.library.index.stored_games import games_of_text
from viewer.library.order import Order
from viewer.library.own_practice import Owner, find_departures, find_mistakes, owner_of, read_repertoire
from viewer.reading.options import Options

T = TypeVar("T")
_MOST_DUE_AT_ONCE = 200


class PracticeStarter:
    """The ways to begin a practice."""

    def __init__(self, commands: Commands, slot: PracticeSlot) -> None:
        self._window = commands.window
        self._workspace = commands.workspace
        self._slot = slot

    def guess_the_moves(self) -> None:
        """Ask the moves of the current game, or all its lines if it is a repertoire."""
        self._slot.begin(lambda: Practice(self._workspace))

    def play_the_engine(self, command: str) -> None:
        """Have this engine answer the user's moves, from the position on the board."""
        self._slot.begin(lambda: PlayOut(self._workspace, command))

    def choose(self) -> None:
        """Let the user choose a kind of practice, and begin it."""
        dialog = PracticeChooser(self._window, self._workspace, len(PracticeProgress().due()))
        if not dialog.exec():
            return
        if dialog.due.isChecked():
            self.practise_due()
            return
        is_lines, is_mistakes = dialog.lines.isChecked(), dialog.mistakes.isChecked()
        games, repertoire, side, is_selection = (
            dialog.games,
            dialog.repertoire,
            dialog.colour,
            dialog.is_about_selection,
        )
        try:
            if is_lines:
                self._drill(repertoire, side)
            elif is_mistakes:
                self._practise_mistakes(games, self._ids_in(games, is_selection))
            else:
                self._list_departures(games, self._ids_in(games, is_selection), repertoire, side)
        except Cancelled:
            pass
        except ReadError as error:
            self._workspace.notify(str(error))

    def practise_due(self) -> None:
        """Ask the exercises that are due, in a tab of their own that closes with the practice."""
        workspace = self._workspace
        progress = PracticeProgress()
        text = "\n".join(card.pgn for card in progress.due()[:_MOST_DUE_AT_ONCE])
        if not text:
            self._tell(progress.notice or tr("Nothing is due today."))
            return
        stored = games_of_text(tr("Due today"), text, Options())
        finish(stored.fill())
        document = Document(Collection(stored), text)
        document.take_found_games()
        contents = document.contents
        workspace.activate(workspace.add(document))
        questions = [_question_of(id, contents.game(id)) for id in contents.order]
        self._slot.begin(lambda: Practice(workspace, questions), closes_its_tab=True)

    def _drill(self, repertoire: Document, side: chess.Color) -> None:
        self._workspace.activate(repertoire)
        self._slot.begin(lambda: Practice(self._workspace, drill_as=side))

    def _practise_mistakes(self, games: Document, ids: Order) -> None:
        """Ask for a good move in the place of each mistake of the user's in these games."""
        workspace = self._workspace
        owner = self._owner_of(games, ids)
        mistakes = self._wait_for(find_mistakes(games.contents, ids, owner))
        has_engine = find_engine(workspace.settings.engine) is not None
        questions = [
            Question(mistake.id, mistake.address, mistake.side, ExerciseKind.BETTER)
            for mistake in mistakes
            if has_engine or mistake.has_better_line
        ]
        remarks = []
        if questions:
            workspace.activate(games)
            self._slot.begin(lambda: Practice(workspace, questions))
        if not mistakes:
            remarks.append(tr("No move of yours in these games is marked ? or ??. A review of the games marks them."))
        elif len(questions) < len(mistakes):
            remarks.append(
                trn(
                    "{count} mistake is left out, since there is no engine and the file gives no better move.",
                    "{count} mistakes are left out, since there is no engine and the file gives no better moves.",
                    len(mistakes) - len(questions),
                )
            )
        if owner.is_guessed:
            remarks.append(tr("You are taken to be {name}, who plays in most of these games.", name=owner.names[0]))
        elif questions and not owner.names:
            remarks.append(tr("No game has your name, so the mistakes of both sides are asked."))
        if remarks and not (questions and workspace.notice.text):
            self._tell(" ".join(remarks))

    def _list_departures(self, games: Document, ids: Order, repertoire: Document, side: chess.Color) -> None:
        """Show where each of the user's games with this side left the repertoire."""
        if games is repertoire:
            self._tell(tr("Choose one tab for your games and another for the repertoire."))
            return
        self._ids_in(repertoire, is_selection=False)
        owner = self._owner_of(games, ids)
        known = self._wait_for(read_repertoire(repertoire.contents, side))
        style = self._workspace.style()
        style = style._replace(notation=style.quoted)
        departures = self._wait_for(find_departures(games.contents, ids, owner, side, known, style))
        if departures:
            self._slot.end()
            DepartureList(self._window, self._workspace, games, departures, owner, side).show()
        elif side == chess.WHITE:
            self._tell(tr("You played White in none of these games."))
        else:
            self._tell(tr("You played Black in none of these games."))

    def _ids_in(self, document: Document, is_selection: bool) -> Order:
        """Return the selected games, or else all games of the file, which is read to its end first."""
        if is_selection:
            return document.chosen_ids
        self._wait_for(document.read_to_end())
        document.take_found_games()
        return document.contents.order

    def _owner_of(self, games: Document, ids: Order) -> Owner:
        return self._wait_for(owner_of(games.contents, ids, self._workspace.settings.my_names))

    def _wait_for(self, work: Work[T]) -> T:
        return run_with_progress(self._window, tr("Looking through the games…"), work)

    def _tell(self, text: str) -> None:
        self._workspace.noticed.emit(Notice(text, is_answer=True))


def _question_of(id: int, exercise: Game) -> Question:
    """Return the question that a stored exercise asks. Its first move may be the opponent's."""
    solver = solver_of(exercise)
    kinds = {kind.value: kind for kind in ExerciseKind}
    kind = kinds.get(exercise.tags.get(KIND_TAG, ""), ExerciseKind.LINE)
    return Question(id, () if exercise.board().turn == solver else (0,), solver, kind)
