"""Decides whether a tried move answers a question, and puts the reasons into words."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

import chess

from viewer.analysis.engine import EngineLine, can_analyse, find_engine
from viewer.analysis.judgement import INACCURACY, Judgement
from viewer.analysis.tries import Weighing, better_moves, fault_of, is_grave, weigh
from viewer.base.translation import tr
from viewer.game.comments import evaluation, prose, with_evaluation
from viewer.game.evaluations import evaluation_after, profile_of
from viewer.game.exercises import ExerciseKind
from viewer.game.guesses import Guess, judged
from viewer.game.record import Node, follow, line_from, loose_move
from viewer.gui.state.engine_requests import EngineRequests
from viewer.gui.state.workspace import Workspace
from viewer.notation.core.marks import MOVE_MARKS

_PLIES_OF_A_LINE = 6
_LONGEST_DETAIL = 600


class Ruling(NamedTuple):
    """The verdict on a tried move, in one sentence and with its reasons."""

    guess: Guess
    tried: Node
    verdict: str
    reasons: str = ""


class TryJudge:
    """The judge of tries in the game on the board. It asks an engine, if there is one, where the file cannot tell."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._document = workspace.document
        self._again: Callable[[], None] = lambda: None  # the work that waits for the engine
        self._checked: dict[Node, Judgement | None] = {}  # the engine's word on moves that the file does not judge
        self._ahead: Node | None = None  # the move that is being checked before anybody waits for it
        self._engine: EngineRequests | None = None
        command = find_engine(workspace.settings.engine)
        if command:
            self._engine = EngineRequests(command, workspace.settings)
            self._engine.failed.connect(self._do_without_engine)

    @property
    def is_busy(self) -> bool:
        """Whether the engine's answer is awaited."""
        return self._engine is not None and self._engine.is_busy and self._ahead is None

    def cancel(self) -> None:
        """Give up the answer that is awaited."""
        self._again = lambda: None
        self._ahead = None
        if self._engine:
            self._engine.cancel()

    def close(self) -> None:
        if self._engine:
            self._engine.close()

    def kind_of(self, played: Node) -> ExerciseKind:
        """Return what to ask at a game's move: a better one if it is bad, and if a better one can be told."""
        can_tell = self._fault_of(played) and (self._has_engine_for(played) or self._better_moves(played))
        return ExerciseKind.BETTER if can_tell else ExerciseKind.MOVE

    def _is_unchecked(self, played: Node) -> bool:
        """Return whether only the engine can tell if a game's move is a mistake, and has not been asked yet."""
        if played in self._checked or not played.move or any(nag in MOVE_MARKS for nag in played.nags):
            return False
        if evaluation_after(played, self._board_before(played).turn, profile_of(self._document.game)):
            return False
        return self._has_engine_for(played) and not self._document.cursor.at(played).board.is_checkmate()

    def check(self, played: Node, done: Callable[[], None]) -> None:
        """Have the engine look for a mistake in a game's move if need be, and call `done` now or later."""
        if not self._is_unchecked(played):
            done()
            return
        self._again = done
        if played is self._ahead:
            self._ahead = None
        else:
            self._weigh(played, [played.move], lambda _: self._again())

    def check_ahead(self, played: Node) -> None:
        """Begin to check a game's move while the user is thinking, so that the verdict need not wait."""
        if self._is_unchecked(played):
            self.check(played, lambda: None)
            self._ahead = played

    def rule(self, expected: Node, kind: ExerciseKind, move: chess.Move, done: Callable[[Ruling], None]) -> None:
        """Judge a move that is tried in the place of the game's `expected`, and call `done` now or later."""
        assert expected.parent
        tried = follow(expected.parent, move)
        guess = judged(expected, self._board_before(expected), tried)
        if kind is ExerciseKind.BETTER:
            is_open = tried is not expected and guess is not Guess.ANOTHER_MATE and tried not in self._proven(expected)
        else:
            is_open = kind is ExerciseKind.MOVE and tried not in expected.parent.children and guess is Guess.WRONG
        if is_open and self._has_engine_for(expected):
            self._again = partial(self.rule, expected, kind, move, done)
            moves = [move] if kind is ExerciseKind.BETTER else [move, expected.move]
            self._weigh(expected, moves, lambda weighing: done(self._by_engine(expected, kind, tried, weighing)))
        elif kind is ExerciseKind.BETTER:
            done(self._by_better_lines(expected, tried, guess))
        else:
            done(self._by_the_game(expected, tried, guess))

    def find_answer(self, expected: Node, kind: ExerciseKind, done: Callable[[Node | None], None]) -> None:
        """Call `done`, now or later, with a move that answers the question, or with None if none is known."""
        if kind is not ExerciseKind.BETTER:
            done(expected)
        elif self._has_engine_for(expected) and not self._proven(expected):
            self._again = partial(self.find_answer, expected, kind, done)
            self._weigh(expected, [], lambda weighing: done(self._best_other(expected, weighing)))
        else:
            done(next(iter(self._proven(expected) or self._better_moves(expected)), None))

    def comparison(self, better: Node, played: Node) -> str:
        """Return what the coach says of a better move, and of the one that was played."""
        assert better.parent
        # Without its evaluation, which the coach would compare with the file's, from a search of another depth.
        bare = loose_move(better.parent, better.move)
        on_better = " ".join([*self._remarks(bare, with_verdict=False), self._how_it_goes_on(better)]).strip()
        on_played = tr("In the game, {move} was played.", move=self._spelt(played))
        return f"{on_better}\n\n{on_played} {self._what_is_wrong_with(played)}".strip()

    def _by_the_game(self, expected: Node, tried: Node, guess: Guess) -> Ruling:
        """Judge a try where the game's own move is asked for."""
        move = self._spelt(tried)
        if guess is Guess.ANOTHER_MATE:
            return Ruling(guess, tried, tr("{move} is mate too.", move=move))
        if guess is Guess.RIGHT:
            if is_grave(self._fault_of(expected)):
                return Ruling(guess, tried, tr("{move} was played, but it is a mistake.", move=move))
            return Ruling(guess, tried, tr("{move} is right.", move=move))
        line = [tried, *islice(line_from(tried), _PLIES_OF_A_LINE - 1)]
        words = [self._workspace.speller().line(line)] if len(line) > 1 else []
        if guess is Guess.WRONG:
            verdict = tr("{move} is not it. Try again.", move=move)
            words += (prose(step.comments) for step in line)  # a note may name the move, so it is not for free
        else:
            verdict = tr("{move} is a line that this file knows. Find the main one.", move=move)
        detail = " ".join(filter(None, words))[:_LONGEST_DETAIL]
        return Ruling(guess, tried, f"{verdict} {detail}".rstrip())

    def _by_better_lines(self, played: Node, tried: Node, guess: Guess) -> Ruling:
        """Judge a try at a better move by the file's variations, marks and evaluations."""
        assert played.parent
        move = self._spelt(tried)
        if tried is played:
            is_slight = self._fault_of(played) is INACCURACY
            verdict = tr("{move} was played in the game. Find a better move.", move=move)
            return Ruling(Guess.KNOWN if is_slight else Guess.WRONG, tried, verdict, self._what_is_wrong_with(tried))
        if guess is Guess.ANOTHER_MATE or tried in self._better_moves(played):
            return self._praise(tried, played)
        if tried in played.parent.children:
            reasons = self._what_is_wrong_with(tried)
        else:
            reasons = tr("Without an engine, only the better moves that the file gives can count.")
        return Ruling(Guess.WRONG, tried, tr("{move} is not it. Try again.", move=move), reasons)

    def _by_engine(self, expected: Node, kind: ExerciseKind, tried: Node, weighing: Weighing) -> Ruling:
        """Judge a try by how much worse it is than the engine's best move."""
        fault = weighing.fault(tried)
        tried = self._with_line(tried, weighing.lines[tried.move])
        move = self._spelt(tried)
        if not fault and (kind is ExerciseKind.BETTER or is_grave(weighing.fault(expected))):
            return self._praise(tried, expected)
        if not fault:
            return Ruling(Guess.KNOWN, tried, tr("{move} is good too. Find the move of the game.", move=move))
        if fault is INACCURACY and kind is ExerciseKind.BETTER:
            return Ruling(Guess.KNOWN, tried, tr("{move} is playable, but there is a better move.", move=move))
        reasons = " ".join(filter(None, (self._what_is_wrong_with(tried), self._how_it_goes_on(tried))))
        return Ruling(Guess.WRONG, tried, tr("{move} is not it. Try again.", move=move), reasons)

    def _praise(self, tried: Node, played: Node) -> Ruling:
        """Return the verdict on a good move that the game did not have."""
        verdict = tr("{move} is a good move.", move=self._spelt(tried))
        return Ruling(Guess.RIGHT, tried, verdict, self.comparison(tried, played))

    def _remarks(self, node: Node, with_verdict: bool = True) -> list[str]:
        """Return the coach's sentences on a move."""
        speller = self._workspace.speller("coach")
        remarks = speller.remarks(node)
        return [speller.text_of(remark.sentence) for remark in remarks if with_verdict or not remark.is_verdict]

    def _what_is_wrong_with(self, tried: Node) -> str:
        """Return the coach's remarks on a bad move, less any that gives the answer away by naming another."""
        parent = tried.parent
        assert parent
        board = self._board_before(tried)
        # A pawn's step reads like a square, so it counts only if the file has it.
        moves = {move for move in board.legal_moves if board.is_capture(move) or not board.is_zeroing(move)}
        moves |= {other.move for other in parent.children}
        speller = self._workspace.speller(self._workspace.style().quoted)
        others = [re.escape(speller.move(follow(parent, move))) for move in moves - {tried.move}]
        names_another = re.compile(rf"(?<!\w)({'|'.join(others)})(?!\w)").search
        return " ".join(sentence for sentence in self._remarks(tried) if not (others and names_another(sentence)))

    def _how_it_goes_on(self, node: Node) -> str:
        """Return the moves that follow a try, with its evaluation, or "" if none do."""
        line = self._workspace.speller().line(islice(line_from(node), _PLIES_OF_A_LINE - 1))
        value = evaluation(node.comments)
        if line and value:
            return tr("Play may go on {moves} ({evaluation}).", moves=line, evaluation=value)
        return tr("Play may go on {moves}.", moves=line) if line else ""

    def _spelt(self, node: Node) -> str:
        return self._workspace.speller().line([node])

    def _board_before(self, node: Node) -> chess.Board:
        assert node.parent
        return self._document.cursor.at(node.parent).board

    def _fault_of(self, played: Node) -> Judgement | None:
        game = self._document.game
        return fault_of(game, played, self._board_before(played).turn, profile_of(game)) or self._checked.get(played)

    def _better_moves(self, played: Node) -> list[Node]:
        return better_moves(played, self._board_before(played).turn, profile_of(self._document.game))

    def _proven(self, played: Node) -> list[Node]:
        """Return the better moves that carry an evaluation, as those of a review do, and so need no engine now."""
        return [node for node in self._better_moves(played) if evaluation(node.comments)]

    def _has_engine_for(self, node: Node) -> bool:
        """Return whether there is an engine, and the position before this move is one of ordinary chess."""
        board = self._board_before(node)
        return self._engine is not None and type(board) is chess.Board and can_analyse(board)

    def _weigh(self, expected: Node, moves: list[chess.Move], done: Callable[[Weighing], None]) -> None:
        """Have the engine weigh these moves in the position before `expected`."""

        def take(weighing: Weighing) -> None:
            if expected.move in weighing.lines and self._is_unchecked(expected):
                fault = weighing.fault(expected)
                self._checked[expected] = fault if is_grave(fault) else None
            done(weighing)

        assert self._engine
        self._ahead = None
        self._engine.ask(partial(weigh, self._board_before(expected).copy(), moves), take)

    def _best_other(self, played: Node, weighing: Weighing) -> Node | None:
        """Return the engine's best move or, if that is the one that was played, the file's better one."""
        assert played.parent
        if weighing.best.moves[0] == played.move:
            return next(iter(self._better_moves(played)), None)
        return self._with_line(follow(played.parent, weighing.best.moves[0]), weighing.best)

    @staticmethod
    def _with_line(tried: Node, line: EngineLine) -> Node:
        """Return a try with the engine's evaluation and line, unless it is a move of the file, which stays as it is."""
        assert tried.parent
        if tried in tried.parent.children:
            return tried
        first = last = loose_move(tried.parent, tried.move)
        first.comments = with_evaluation((), line.evaluation)
        for move in line.moves[1:_PLIES_OF_A_LINE]:
            last = Node(last, move)
        return first

    def _do_without_engine(self, cause: str) -> None:
        """Tell why the engine failed, and let the file judge from now on."""
        self._engine = None
        self._workspace.notify(cause)
        self._again()
