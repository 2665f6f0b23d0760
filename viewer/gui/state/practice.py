"""Holds the state of Guess the Move: which move is asked, what came of the guess, and the score."""

from __future__ import annotations

from typing import NamedTuple

import chess
from PySide6.QtCore import QObject, QTimer, Signal

from viewer.base.translation import tr
from viewer.game.comments import Shape, prose
from viewer.game.exercises import is_a_puzzle, solver_of
from viewer.game.guesses import Guess, judged
from viewer.game.record import Node, address_of, follow, line_from, loose_moves_to
from viewer.gui.state.workspace import Workspace

_REPLY_MILLISECONDS = 450
_PLIES_OF_A_KNOWN_LINE = 6
_LONGEST_DETAIL = 600


class Question(NamedTuple):
    """A whole puzzle, or one move of a game, that the user is asked to find."""

    id: int
    address: tuple[int, ...]
    solver: chess.Color


class Practice(QObject):
    """One run of Guess the Move, which judges guesses, plays the replies and keeps the score. It never edits a game."""

    changed = Signal()
    asked = Signal()  # a new question

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.document = workspace.document
        self._was_turned = self.document.is_turned
        self.outcomes: dict[Question, bool] = {}  # whether each was answered at first with no mistake and no help
        self._missed: dict[Question, None] = {}  # and not made good since
        self._left_at: int | None = None  # the game that was shown before the missed ones
        self.again: list[Question] = []  # the missed ones that are still to be asked again
        self.verdict = self.detail = ""
        self.guess_was: Guess | None = None
        self._coming: Question | None = None
        self._hints = 0
        self._reply = QTimer(self, singleShot=True, interval=_REPLY_MILLISECONDS)
        self._reply.timeout.connect(self._go_on)
        self.document.game_changed.connect(self._take_new_game)
        self.document.state_changed.connect(self._follow_the_board)
        node = self.document.node
        node = next((loose.parent for loose in loose_moves_to(node)), None) or node
        is_under_way = node.parent is not None and bool(node.children)
        self.solver = chess.WHITE
        self.is_done = False
        workspace.practice = self
        self._begin(node if is_under_way else self.document.game.root, self._turn_at(node) if is_under_way else None)

    @property
    def missed(self) -> list[Question]:
        """The questions that were answered wrongly or with help, and not yet made good."""
        order = self.document.collection.order
        return [question for question in self._missed if question.id in order]

    @property
    def is_asking(self) -> bool:
        """Whether it is the user's turn to guess."""
        return not self.is_done and not self._reply.isActive()

    @property
    def has_next(self) -> bool:
        """Tells whether a game is left, or a question to ask again."""
        return bool(self.again) or self._next_game is not None

    @property
    def _next_game(self) -> int | None:
        """Returns the id of the next listed game to practise, or None after the last."""
        return self.document.listing.neighbour(self.document.id if self._left_at is None else self._left_at, 1)

    @property
    def _solver_is_on_top(self) -> bool:
        return self.document.flipped == (self.solver == chess.WHITE)

    def end(self) -> None:
        """Stop guessing, and turn the board back as it was."""
        self._reply.stop()
        self.document.game_changed.disconnect(self._take_new_game)
        self.document.state_changed.disconnect(self._follow_the_board)
        self._workspace.practice = None
        self.document.orient(self._was_turned)
        self.document.go_to(None)
        self.deleteLater()

    def guess(self, move: chess.Move) -> None:
        """Judge the user's move, and go on if it is right."""
        if not self.is_asking:
            return
        node = self.document.node
        speller = self._workspace.speller()
        guess, known = judged(node, self.document.position.board, move)
        played = follow(node, move)
        tried = speller.line([played])
        if guess in (Guess.RIGHT, Guess.ANOTHER_MATE):
            self._set_verdict(
                tr("{move} is right.", move=tried) if guess is Guess.RIGHT else tr("{move} is mate too.", move=tried),
                Guess.RIGHT,
            )
            self._advance(played)
            return
        line = [known, *line_from(known)][:_PLIES_OF_A_KNOWN_LINE] if known else []
        words = [speller.line(line)] if len(line) > 1 else []
        if guess is Guess.WRONG:
            self._fail()
            words += (prose(step.comments) for step in line)  # a note may name the move, so it is not for free
        detail = " ".join(filter(None, words))[:_LONGEST_DETAIL]
        if guess is Guess.WRONG:
            verdict = tr("{move} is not it. Try again.", move=tried)
        else:
            verdict = tr("{move} is a line that this file knows. Find the main one.", move=tried)
        self._set_verdict(verdict, guess, detail)
        self._workspace.pointed.emit(
            node, [Shape("R" if guess is Guess.WRONG else "Y", move.from_square, move.to_square)]
        )

    def hint(self) -> None:
        """Point out the piece to move, and on a second call where it goes."""
        if self.is_asking:
            node = self.document.node
            self._hints = self._hints + 1
            move = node.children[0].move
            self._fail()
            origin = chess.square_name(move.from_square)
            if self._hints == 1:
                self._set_verdict(tr("Move the piece on {origin}.", origin=origin))
                shape = Shape("G", move.from_square, move.from_square)
            else:
                self._set_verdict(
                    tr(
                        "Move the piece on {origin} to {target}.",
                        origin=origin,
                        target=chess.square_name(move.to_square),
                    )
                )
                shape = Shape("G", move.from_square, move.to_square)
            self._workspace.pointed.emit(node, [shape])

    def show(self) -> None:
        """Play the move that was asked for, and count the question as missed."""
        if self.is_asking:
            self._fail()
            self._set_verdict(
                tr("It was {move}.", move=self._workspace.speller().line(self.document.node.children[:1]))
            )
            self._advance(self.document.node.children[0])

    def next(self) -> None:
        """Go to the next missed question that is waiting, or else to the next game."""
        if self.again:
            self._coming = self.again.pop(0)
            self.document.loader.show_game(self._coming.id, list(self._coming.address))
        elif self._next_game is not None:
            self.document.show_game(self._next_game)

    def ask_the_missed(self) -> None:
        """Begin to ask the missed questions again."""
        self.again = self.missed
        if self.again:
            self._left_at = self.document.id if self._left_at is None else self._left_at
            self.next()

    def _turn_at(self, node: Node) -> chess.Color:
        """Returns the side to move at a node."""
        return self.document.cursor.at(node).board.turn

    def _take_new_game(self) -> None:
        """Begin to ask in the game that has just come on the board."""
        coming = self._coming
        self._coming = None
        if coming and coming.id == self.document.id:
            self._begin(self.document.node, coming.solver, is_repeated=True)
        elif self.document.game is not self._game:
            self.again = []
            self._left_at = None
            self._begin(self.document.game.root)

    def _follow_the_board(self) -> None:
        """Change the side that the user guesses for, if the board has been flipped."""
        if self._solver_is_on_top:
            self._begin(self.start if self._is_a_puzzle or self.is_done else self.document.node, not self.solver)

    def _begin(self, node: Node, solver: chess.Color | None = None, is_repeated: bool = False) -> None:
        """Begin to ask from this move on, for the side `solver` or else for the game's own solver."""
        document = self.document
        self._game = document.game
        self.start = node
        self._is_repeated = is_repeated
        self.solver = solver_of(document.game) if solver is None else solver
        self._is_a_puzzle = is_a_puzzle(document.game)
        self._hints = 0
        self._is_clean = True
        self.is_done = not node.children
        self._reply.stop()
        if self._solver_is_on_top:
            document.flip()
        if not self.is_done and self._turn_at(node) != self.solver:
            self._reply.start()
        document.go_to(node)
        self.asked.emit()
        self._set_verdict(tr("This game has no moves to guess.") if self.is_done else "")

    @property
    def _question(self) -> Question:
        """Returns the question being asked: a puzzle's start, or else the current position."""
        node = self.start if self._is_a_puzzle else self.document.node
        return Question(self.document.id, tuple(address_of(node)), self.solver)

    def _fail(self) -> None:
        """Count the current question as missed."""
        self._is_clean = False
        self._missed[self._question] = None
        self.outcomes.setdefault(self._question, False)

    def _advance(self, node: Node) -> None:
        """Score the current question, play the move `node`, and schedule the reply."""
        is_last = not (node.children and node.children[0].children) or (self._is_repeated and not self._is_a_puzzle)
        if self._is_clean and (is_last or not self._is_a_puzzle):
            self.outcomes.setdefault(self._question, True)
            if self._is_repeated:
                self._missed.pop(self._question, None)
        self._hints = 0
        self._is_clean = self._is_clean or not self._is_a_puzzle
        self.is_done = is_last
        if node.children:
            self._reply.start()
        self.document.go_to(node)
        self.changed.emit()

    def play_the_reply(self) -> None:
        """Play the other side's pending reply at once."""
        if self._reply.isActive():
            self._go_on()

    def _go_on(self) -> None:
        """Play the other side's reply."""
        self._reply.stop()
        self.document.forward()
        self.is_done = self.is_done or not self.document.node.children
        self.changed.emit()

    def _set_verdict(self, verdict: str, guess: Guess | None = None, detail: str = "") -> None:
        """Set the verdict on the last guess, and tell the pane."""
        self.verdict = verdict
        self.guess_was = guess
        self.detail = detail
        self.changed.emit()
