"""Holds the state of a practice: which move is asked, what came of the try, and the score.

Games, puzzles, the user's mistakes, repertoire lines and the exercises that are due are all asked as `Question`s.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import chess
from PySide6.QtCore import QTimer

from viewer.base.translation import tr
from viewer.desktop.practice_progress import PracticeProgress
from viewer.game.comments import Shape
from viewer.game.exercise_copy import copy_of_exercise
from viewer.game.exercises import ExerciseKind, is_a_puzzle, position_key, solver_of, stated_orientation
from viewer.game.fingerprint import is_repertoire
from viewer.game.guesses import Guess
from viewer.game.players import my_colour
from viewer.game.record import Node, address_of, end_of_line, follow, line_from, loose_moves_to, node_at, path_to
from viewer.game.repertoire import Drill, Lines, has_lines_to_drill, side_of_repertoire
from viewer.gui.state.practice_run import PracticeRun
from viewer.gui.state.try_judge import Ruling, TryJudge
from viewer.gui.state.workspace import Workspace
from viewer.writing.pgn import write_pgn

_REPLY_MILLISECONDS = 450
_LONGER_LOOK = 4  # times as long, at a better move before the game goes on with its own


class Question(NamedTuple):
    """One position of a game, or a whole line from it, that the user is asked for."""

    id: int
    address: tuple[int, ...]
    solver: chess.Color
    kind: ExerciseKind
    end: tuple[int, ...] = ()  # the address of a line's last move, unless the line is the main one


class Practice(PracticeRun):
    """One run of questions, which has tries judged, plays the replies and keeps the score. It never edits a game."""

    def __init__(
        self, workspace: Workspace, questions: Sequence[Question] = (), drill_as: chess.Color | None = None
    ) -> None:
        """Ask these `questions`; or drill each game as a repertoire for the side `drill_as`; or else ask the game."""
        super().__init__(workspace)
        self.questions = list(questions)
        self.outcomes: dict[Question, bool] = {}  # whether each was answered at first with no mistake and no help
        self.again: list[Question] = []  # the missed ones that are still to be asked again
        self.drill: Drill | None = None
        self.reasons = ""
        self._waiting = list(questions)
        self._drill_as = drill_as
        self._missed: dict[Question, None] = {}  # and not made good since
        self._left_at: int | None = None  # the game that was shown before the missed ones
        self._left_a_drill = False  # with lines that are not done
        self._coming: Question | None = None  # while its game is being read
        self.question = Question(self.document.id, (), chess.WHITE, ExerciseKind.MOVE)
        self._start = self.document.node
        self._route: dict[Node, Node] = {}  # the move that follows each position of the question
        self._replies: list[Node] = []  # the moves that are about to be shown
        self._goes_on = False  # whether the game's next move is asked after this one
        self._is_repeated = False
        self._is_clean = True
        self._hints = 0
        self._judge = TryJudge(workspace)
        self._progress = PracticeProgress()
        self._reply = QTimer(self, singleShot=True)
        self._reply.timeout.connect(self._show_a_reply)
        if self._progress.notice:
            workspace.notify(self._progress.notice)
        node = self.document.node
        node = next((loose.parent for loose in loose_moves_to(node)), None) or node
        if questions:
            self.next()
        elif node.parent and node.children and drill_as is None:
            self._begin_game(node, self._turn_at(node))
        else:
            self._begin_game(self.document.game.root)

    @property
    def missed(self) -> list[Question]:
        """The questions that were answered wrongly or with help, and not yet made good."""
        order = self.document.collection.order
        return [question for question in self._missed if question.id in order]

    @property
    def is_asking(self) -> bool:
        return not (self.is_done or self._replies or self._judge.is_busy)

    @property
    def is_judging(self) -> bool:
        """Whether the engine is looking at the position."""
        return self._judge.is_busy

    @property
    def played(self) -> Node | None:
        """The bad move of the game, while a better one is asked for."""
        return self._route.get(self.document.node) if self.question.kind is ExerciseKind.BETTER else None

    @property
    def has_next(self) -> bool:
        """Whether a question, a line or a game is left."""
        return bool(self.again or self._waiting or (self.drill and self.drill.left)) or self._next_game is not None

    @property
    def _next_game(self) -> int | None:
        """The id of the next listed game to practise, or None after the last."""
        if self.questions:
            return None
        if self._left_a_drill and not self.drill:
            return self._left_at
        return self.document.listing.neighbour(self.document.id if self._left_at is None else self._left_at, 1)

    def end(self) -> None:
        self._reply.stop()
        self._judge.close()
        super().end()

    # What the user does

    def guess(self, move: chess.Move) -> None:
        """Have the user's move judged, and go on if it is right."""
        if not self.is_asking:
            return
        node = self.document.node
        ruling = self._by_the_repertoire(follow(node, move))
        if ruling:
            self._take_ruling(ruling)
            return
        expected = self._route[node]
        if move == expected.move and self._goes_on and self.question.kind is ExerciseKind.MOVE:
            self._judge.check(expected, partial(self._take_the_games_move, expected))
        else:
            self._judge.rule(expected, self.question.kind, move, self._take_ruling)
        if self._judge.is_busy:
            self._set_verdict(tr("The engine is looking at your move…"))
            self._workspace.pointed.emit(node, [Shape("B", move.from_square, move.to_square)])

    def hint(self) -> None:
        """Point out the piece to move, and on a second call where it goes."""
        self._help(self._point_at)

    def show(self) -> None:
        """Play the move that was asked for, and count the question as missed."""
        self._help(self._play_the_answer)

    def next(self) -> None:
        """Go to the next question that is waiting, or the next line of a repertoire, or else the next game."""
        if self.again:
            self._go_to_question(self.again.pop(0), is_repeated=True)
        elif self._waiting:
            self._go_to_question(self._waiting.pop(0))
        elif self.drill and self.drill.left:
            self._ask_a_line(self.drill)
        elif self._next_game is not None:
            self.document.show_game(self._next_game)

    def ask_the_missed(self) -> None:
        """Begin to ask the missed questions again."""
        self.again = self.missed
        if self.again:
            if self._left_at is None:
                self._left_at = self.document.id
                self._left_a_drill = bool(self.drill and self.drill.left)
            if self.question in self.questions and self.question not in self.outcomes:
                self._waiting.insert(0, self.question)
            self.next()

    def play_the_reply(self) -> None:
        while self._replies:
            self._show_a_reply()

    # Choosing the question

    def _go_to_question(self, question: Question, is_repeated: bool = False) -> None:
        """Ask a question, once its game is on the board."""
        self._is_repeated = is_repeated
        if question.id == self.document.id and self.document.game is self._game:
            self.document.stay()
            self._ask(question)
        else:
            self._stop_waiting()
            self._coming = question
            self.is_done = True
            self.document.loader.show_game(question.id, list(question.address))

    def _take_new_game(self) -> None:
        id = self.document.id
        if self.document.game is self._game and not (self._coming and self._coming.id == id):
            self._keep_the_place()
            return
        coming, self._coming = self._coming, None
        self.drill = None
        if coming and coming.id == id:
            self._ask(coming)
            return
        self.again = []
        self._left_at = None
        self._left_a_drill = self._is_repeated = False
        own = next((question for question in (*self._waiting, *self.questions) if question.id == id), None)
        if own:
            self._waiting = [question for question in self._waiting if question != own]
            self._ask(own)
        else:
            self._begin_game(self.document.game.root)

    def _change_sides(self) -> None:
        if self.question in self.questions:  # it has one side, so the board is only turned
            return
        if self._drill_as is not None:
            self._drill_as = not self.solver
        if self.drill:
            self._begin_game(self.drill.start, not self.solver)
        else:
            self._begin_game(self.document.node if self._goes_on and not self.is_done else self._start, not self.solver)

    def _begin_game(self, node: Node, solver: chess.Color | None = None) -> None:
        """Begin to ask the game from this move on, for the side `solver` or else for the game's own solver."""
        game = self.document.game
        self._is_repeated = False
        self.drill = None
        side = self._side_to_drill(node, solver)
        if side is not None:
            self._begin_drill(Drill(Lines(game, side), node))
            return
        if solver is None and stated_orientation(game) is None and not is_a_puzzle(game):
            solver = my_colour(game.tags, self._workspace.settings.my_names)
        kind = ExerciseKind.LINE if is_a_puzzle(game) else ExerciseKind.MOVE
        question = self._question_at(node, solver_of(game) if solver is None else solver, kind)
        self._ask(question, goes_on=kind is ExerciseKind.MOVE)

    def _side_to_drill(self, node: Node, solver: chess.Color | None) -> chess.Color | None:
        """Return the side for which the game is drilled in all its lines, or None if only its main line is asked."""
        game = self.document.game
        if solver is None and stated_orientation(game) is None:
            is_seen_as_black = self._was_turned and not is_a_puzzle(game)
            solver = chess.BLACK if is_seen_as_black and self._drill_as is None else self._drill_as
        if self._drill_as is None and not is_repertoire(game):
            return None
        side = side_of_repertoire(game) if solver is None else solver
        return side if self._drill_as is not None or has_lines_to_drill(game, node, side) else None

    def _begin_drill(self, drill: Drill) -> None:
        """Go on with a repertoire where the user stopped, or begin it anew if all its lines were done."""
        if self._progress.lines_done:
            ends = drill.end_positions()
            if self._progress.lines_done.issuperset(ends.values()):
                self._progress.lines_done.difference_update(ends.values())
            for end, key in ends.items():
                if key in self._progress.lines_done:
                    drill.finish(end)
        if drill.left:
            self.drill = drill
            self._ask_a_line(drill)
        else:
            self._ask(self._question_at(end_of_line(drill.start), drill.lines.side, ExerciseKind.LINE))

    def _ask_a_line(self, drill: Drill) -> None:
        start, end = drill.next_line()
        self._is_repeated = False
        self._ask(self._question_at(start, drill.lines.side, ExerciseKind.LINE)._replace(end=tuple(address_of(end))))

    def _question_at(self, node: Node, solver: chess.Color, kind: ExerciseKind) -> Question:
        return Question(self.document.id, tuple(address_of(node)), solver, kind)

    def _ask(self, question: Question, goes_on: bool = False) -> None:
        """Put a question of the current game on the board. With `goes_on`, the game's later moves follow it."""
        self._stop_waiting()
        self._start = node_at(self.document.game.root, list(question.address))
        self._set_question(question)
        self._goes_on = goes_on
        self._is_clean = True
        self._take_side(question.solver)
        first = self._route.get(self._start)
        if first and self._turn_at(self._start) != self.solver:
            self._replies = [first]
            self._reply.start(_REPLY_MILLISECONDS)
        self.is_done = not first or (bool(self._replies) and first not in self._route)
        self._go_to(self._start)
        self._follow_the_game()
        self.asked.emit()
        self._set_verdict(tr("This game has no moves to guess.") if self.is_done else "")

    def _set_question(self, question: Question) -> None:
        """Make this the current question, and note the moves that lead through it."""
        self.question = question
        self._hints = 0
        line = path_to(node_at(self.document.game.root, list(question.end)))[self._start.depth :]
        if not line or line[0].parent is not self._start:  # it names no end, or the file has been read anew
            line = list(line_from(self._start))
        self._route = dict(pairwise([self._start, *line]))

    def _follow_the_game(self) -> None:
        """Make the position on the board a question of its own, if a game is asked move by move."""
        node = self.document.node
        if self._goes_on and self.is_asking:
            self.question = self._question_at(node, self.solver, self._judge.kind_of(self._route[node]))
            self._is_clean = True
            self._judge.check_ahead(self._route[node])

    def _stop_waiting(self) -> None:
        """Give up the replies and the engine's answer that the last question was waiting for."""
        self._reply.stop()
        self._replies = []
        self._judge.cancel()

    # Answers

    def _by_the_repertoire(self, tried: Node) -> Ruling | None:
        """Judge a move that is not the expected one but that the repertoire has too. Return None for any other."""
        drill = self.drill
        node = self.document.node
        if not drill or self._is_repeated or tried is self._route[node]:
            return None
        move = self._workspace.speller().line([tried])
        if drill.is_open(tried):
            self._set_question(self.question._replace(end=tuple(address_of([tried, *drill.route_from(tried)][-1]))))
            return Ruling(Guess.RIGHT, tried, tr("{move} is right.", move=move))
        if tried in drill.lines.moves_after(node):
            return Ruling(Guess.KNOWN, tried, tr("The lines after {move} are done. Find another move.", move=move))
        if tried not in node.children and drill.has_position(self.document.cursor.at(tried).board.copy(stack=False)):
            return Ruling(Guess.KNOWN, tried, tr("{move} transposes to another line. Find this one's move.", move=move))
        return None

    def _take_the_games_move(self, played: Node) -> None:
        """Rule on the game's own move, which the engine has checked. A mistake is free, since it was asked for."""

        def take(ruling: Ruling) -> None:
            self._take_ruling(ruling._replace(guess=Guess.KNOWN) if ruling.guess is Guess.WRONG else ruling)

        self._judge.rule(played, self._judge.kind_of(played), played.move, take)

    def _follow_the_engine(self) -> None:
        """Ask for a better move from now on, if the engine has found the game's move to be a mistake."""
        if self._goes_on and self._is_clean:
            self.question = self.question._replace(kind=self._judge.kind_of(self._route[self.document.node]))

    def _take_ruling(self, ruling: Ruling) -> None:
        """Show the verdict on a try, and go on if it is right."""
        self._follow_the_engine()
        if ruling.guess in (Guess.RIGHT, Guess.ANOTHER_MATE):
            self._set_verdict(ruling.verdict, Guess.RIGHT, ruling.reasons)
            self._advance(ruling.tried)
            return
        if ruling.guess is Guess.WRONG:
            self._fail()
        self._set_verdict(ruling.verdict, ruling.guess, ruling.reasons)
        move = ruling.tried.move
        arrow = Shape("R" if ruling.guess is Guess.WRONG else "Y", move.from_square, move.to_square)
        self._workspace.pointed.emit(self.document.node, [arrow])

    def _help(self, use: Callable[[Node], None]) -> None:
        """Count the question as missed, and pass its answer to `use` as soon as that is known."""
        if not self.is_asking:
            return
        expected = self._route[self.document.node]

        def take(answer: Node | None) -> None:
            if answer:
                self._fail()
                use(answer)
            else:
                self._set_verdict(tr("No better move is known here."))
                self._advance(expected)

        def find_answer() -> None:
            self._follow_the_engine()
            self._judge.find_answer(expected, self.question.kind, take)

        if self._goes_on:
            self._judge.check(expected, find_answer)
        else:
            find_answer()
        if self._judge.is_busy:
            self._set_verdict(tr("The engine is looking for the best move…"))

    def _point_at(self, answer: Node) -> None:
        """Mark the piece that moves or, if that has been done, the whole move."""
        self._hints += 1
        move = answer.move
        origin = chess.square_name(move.from_square)
        target = chess.square_name(move.to_square)
        if self._hints == 1:
            self._set_verdict(tr("Move the piece on {origin}.", origin=origin))
        else:
            self._set_verdict(tr("Move the piece on {origin} to {target}.", origin=origin, target=target))
        head = move.from_square if self._hints == 1 else move.to_square
        self._workspace.pointed.emit(self.document.node, [Shape("G", move.from_square, head)])

    def _play_the_answer(self, answer: Node) -> None:
        played = self.played
        reasons = self._judge.comparison(answer, played) if played else ""
        self._set_verdict(tr("It was {move}.", move=self._workspace.speller().line([answer])), reasons=reasons)
        self._advance(answer)

    def _fail(self) -> None:
        """Count the current question as missed, and have it come back on another day."""
        if self._is_clean:
            self._is_clean = False
            self._missed[self.question] = None
            self.outcomes.setdefault(self.question, False)
            self._schedule(is_right=False)

    def _advance(self, answer: Node) -> None:
        """Score the current question, play the move `answer`, and let the replies follow."""
        expected = self._route[self.document.node]
        is_a_line = self.question.kind is ExerciseKind.LINE
        is_mate = answer is not expected and self.document.cursor.at(answer).board.is_checkmate()
        reply = self._route.get(expected)
        self.is_done = is_mate or not (is_a_line or self._goes_on) or reply not in self._route
        if self._is_clean and (self.is_done or not is_a_line):
            self.outcomes.setdefault(self.question, True)
            self._schedule(is_right=True)
            if self._is_repeated:
                self._missed.pop(self.question, None)
        if self.drill and self.is_done and self.question.end:
            self._finish_line(self.drill)
        self._hints = 0
        if answer is expected:
            self._replies = [reply] if reply else []
        elif reply and not self.is_done:
            self._replies = [expected, reply]
        if self._replies:
            self._reply.start(_REPLY_MILLISECONDS * (1 if answer is expected else _LONGER_LOOK))
        self._go_to(answer)
        self.changed.emit()

    def _show_a_reply(self) -> None:
        """Play the next of the moves that are not the user's."""
        self._reply.stop()
        node = self._replies.pop(0)
        if self._replies:
            self._reply.start(_REPLY_MILLISECONDS)
        self._go_to(node)
        self._follow_the_game()
        self.changed.emit()

    def _set_verdict(self, verdict: str, guess: Guess | None = None, reasons: str = "") -> None:
        """Set the verdict on the last try, and tell the pane."""
        self.verdict = verdict
        self.guess_was = guess
        self.reasons = reasons
        self.changed.emit()

    # Progress

    def _schedule(self, is_right: bool) -> None:
        """Store the answer to the current question under its position, with a copy of the exercise."""
        kind = self.question.kind
        asked = self.document.node
        if kind is ExerciseKind.LINE and (is_right or not self.question.end):  # a repertoire's begins at the miss
            asked = self._start if self._turn_at(self._start) == self.solver else self._route[self._start]
        key = f"{kind.value} {position_key(self.document.cursor.at(asked).board)}"
        if is_right and key not in self._progress.cards:
            return
        route = [self._route[asked]]
        while kind is ExerciseKind.LINE and route[-1] in self._route:
            route.append(self._route[route[-1]])
        self._progress.record(key, write_pgn(copy_of_exercise(self.document.game, route, kind)), is_right)
        self._save_progress()

    def _finish_line(self, drill: Drill) -> None:
        """Count the current line of a repertoire as done, also for the next time."""
        end = node_at(self.document.game.root, list(self.question.end))
        if drill.is_open(end):
            drill.finish(end)
            self._progress.lines_done.add(position_key(self.document.cursor.at(end).board))
            self._save_progress()

    def _save_progress(self) -> None:
        trouble = self._progress.save()
        if trouble:
            self._workspace.notify(trouble)
