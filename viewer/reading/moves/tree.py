"""Turns scanned movetext into a tree of legal moves, with a problem for everything that is not certain."""

from __future__ import annotations

from enum import Enum

import chess

from viewer.base import limits
from viewer.base.messages import Alternatives, Message
from viewer.game.comments import PRINTED_AS
from viewer.game.problems import Problem
from viewer.game.record import Node
from viewer.notation.core.illegal import why_illegal
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.position import Position
from viewer.notation.core.resolver import resolve
from viewer.reading.excerpt import Excerpt, quoted
from viewer.reading.faults import Hint, MoveFault, TextFault
from viewer.reading.moves.misprints import Repair, RepairKind, find_repair
from viewer.reading.moves.movetext import Movetext
from viewer.reading.moves.scanned_moves import Written, WrittenLine, looks_unread
from viewer.reading.moves.search import Reading, check_cost, search
from viewer.reading.options import Budget

NOT_PRINTED = "This move is missing in the source."
_MOST_REPAIRS = 12
_MOST_SUGGESTIONS = 6


class Misprints(Enum):
    IGNORE = "ignore"  # only trying whether a dialect fits
    SUGGEST = "suggest"
    REPAIR = "repair"


class Tree:
    """The moves of `movetext` from `board`, under a new `root`."""

    def __init__(
        self,
        movetext: Movetext,
        board: chess.Board,
        excerpt: Excerpt,
        misprints: Misprints,
        budget: Budget | None = None,
        main_line: list[chess.Move] | None = None,  # where a search has already found all of it
    ) -> None:
        self.movetext = movetext
        self.root = Node(None, chess.Move.null())
        self.problems: list[Problem] = []
        self.plies = 0
        self.failures: list[Written] = []
        self._excerpt, self._main_line = excerpt, main_line
        self._misprints = misprints
        self._budget = Budget()
        self._repair_budget = budget or Budget()
        self._marks_checks = any(move.pattern and move.pattern.check for move in movetext.main.moves)
        self._pending = [(movetext.main, self.root, Position(board.copy(stack=False)), self.root)]
        while self._pending:
            self._read_line(*self._pending.pop())

    def report(self, node: Node, offset: int, text: str, cause: Message, candidates: tuple[str, ...] = ()) -> None:
        if len(self.problems) == limits.PROBLEMS_PER_GAME:
            cause = TextFault.TOO_MANY_PROBLEMS()
        if len(self.problems) <= limits.PROBLEMS_PER_GAME:
            self.problems.append(self._excerpt.problem(offset, text, cause, candidates))
            node.problems += (self.problems[-1],)

    def _read_line(self, line: WrittenLine, parent: Node, start: Position, branch: Node) -> None:
        """Read `line` under `parent`. `branch` is the move that it is a variation of."""
        written = list(line.moves)
        patterns = [move.pattern for move in written]
        spelt: dict[int, str] = {}
        if self._main_line and line is self.movetext.main:
            reading = Reading(self._main_line, {}, None)
        else:
            reading = search(start.copy(), patterns, self._budget, self._marks_checks, spelt=spelt)
        repairs: set[Written] = set()
        suggestions: list[Repair] = []
        while len(reading.moves) < len(written) and self._misprints is not Misprints.IGNORE:
            repair, suggestions = self._repair(line, start, written, patterns, reading, len(repairs))
            if not repair:
                break
            repairs.add(self._mend(line, written, repair))
            patterns = repair.applied(patterns)
            reading = search(start.copy(), patterns, self._budget, self._marks_checks)
            suggestions = []

        if line is self.movetext.main:
            self._annotate(self.root, line.lead)
            self._keep_early_brackets(line, self.root)
        needs_board = (
            repairs or reading.open_choices or reading.bounded_at is not None or len(reading.moves) < len(written)
            or any(move.variations or (move.pattern and move.pattern.strict) for move in written)
        )  # fmt: skip
        node, variations = parent, []
        for index, (text, move) in enumerate(zip(written, reading.moves, strict=False)):
            node = Node(node, move, None if repairs or reading.open_choices else spelt.get(index))
            node.printed = text.text
            text.node = node
            if text.nags or text.comments or text.unread:
                self._annotate(node, text)
            if index == 0 and line is not self.movetext.main:
                node.comments_before = tuple(line.lead.comments)
                node.nags = (*line.lead.nags, *node.nags)
                node.unread += tuple(line.lead.unread)
            if needs_board:
                self._remark_on(node, text, index, reading, start.board, text in repairs)
                if text.variations:
                    assert node.parent
                    variations += [(each, node.parent, start.copy(), node) for each in text.variations]
                start.push(move)
                if text.pattern and text.pattern.strict and check_cost(text.pattern, start.board, False):
                    self.report(node, text.offset, text.text, MoveFault.WRONG_CHECK_MARK(text=quoted(text.text)))
        self.plies += len(reading.moves)
        if line is not self.movetext.main and not reading.moves and not looks_unread(line):
            self._keep_bracket(line, branch, None)
        elif len(reading.moves) < len(written):
            self._stop(
                line,
                written[len(reading.moves)],
                node if reading.moves else branch,
                start,
                len(reading.moves),
                suggestions,
            )
        if line is self.movetext.main:
            node.comments += tuple(self.movetext.tail.comments)
            if node is not self.root and written[len(reading.moves) - 1].variations:
                variations_before = len(written[len(reading.moves) - 1].variations)
                node.comment_places += tuple((text, variations_before) for text in self.movetext.tail.comments)
            node.unread += tuple(self.movetext.tail.unread)
        elif reading.moves:
            self._keep_early_brackets(line, node)
        self._pending.extend(reversed(variations))

    def _annotate(self, node: Node, text: Written) -> None:
        node.nags = tuple(text.nags)
        node.comments = tuple(text.comments)
        node.unread = tuple(text.unread)
        if text.comment_places:
            node.comment_places = text.comment_places

    def _repair(
        self, line: WrittenLine, start: Position, written: list[Written], patterns: list[MovePattern | None],
        reading: Reading, done: int,
    ) -> tuple[Repair | None, list[Repair]]:  # fmt: skip
        failed, pattern = len(reading.moves), patterns[len(reading.moves)]
        if done >= _MOST_REPAIRS or self._repair_budget.steps <= 0 or (pattern is None and not looks_unread(line)):
            return None, []
        may_repair = self._misprints is Misprints.REPAIR and not (pattern and pattern.strict)
        if not may_repair and pattern and pattern.capture and not pattern.victim:
            # Other programs read Nxf3 as Nf3 where there is nothing to take. So do we, but not in silence.
            position = start.copy()
            for move in reading.moves:
                position.push(move)
            if len(moves := resolve(pattern._replace(capture=None), position)) == 1:
                return Repair(failed, RepairKind.OTHER_MOVE, moves[0], 0), []
        verdict = find_repair(
            start, written, patterns, failed, self.movetext.dialect, self._repair_budget, self._marks_checks
        )
        return verdict.repair if may_repair else None, verdict.candidates

    def _mend(self, line: WrittenLine, written: list[Written], repair: Repair) -> Written:
        """Bring `written` into step with a repair, and return the move that carries its mark."""
        text = written[repair.at]
        if repair.change is RepairKind.MISSING_MOVE:
            text = Written("", text.offset, None, text.start)
            written.insert(repair.at, text)
        elif repair.change is RepairKind.EXTRA_TEXT:
            del written[repair.at]
            self.report(
                self.root,
                text.offset,
                text.text,
                MoveFault.SKIPPED(text=quoted(text.text)),
            )
            keeper = written[repair.at - 1] if repair.at else line.lead
            keeper.comments += [text.text, *text.comments]
            keeper.nags += text.nags
            keeper.unread += text.unread
            keeper.variations += text.variations
        return text

    def _remark_on(
        self, node: Node, text: Written, index: int, reading: Reading, board: chess.Board, repaired: bool
    ) -> None:
        if repaired:
            node.is_repaired = True
            note = PRINTED_AS + " ".join(text.text.split()) if text.text else NOT_PRINTED
            node.comments = (note, *(comment for comment in node.comments if comment != note))
            fault = MoveFault.REPAIRED if text.text else MoveFault.SUPPLIED
            san = board.san(node.move)
            self.report(node, text.offset, text.text, fault(text=quoted(text.text), move=san), (san,))
        if choices := reading.open_choices.get(index):
            node.candidates = choices
            names = tuple(map(board.san, choices))
            cause = MoveFault.AMBIGUOUS(text=quoted(text.text), moves=Alternatives(names), move=names[0])
            self.report(node, text.offset, text.text, cause, names)
        if index == reading.bounded_at:
            self.report(node, text.offset, text.text, MoveFault.TOO_MANY_READINGS())

    def _stop(
        self, line: WrittenLine, text: Written, node: Node, position: Position, index: int, suggestions: list[Repair]
    ) -> None:
        """Keep the rest of a line as text, and say why."""
        self.failures.append(text)
        if index == 0 and line is not self.movetext.main:
            node.unread += (f"({self.movetext.text[line.start : line.end].strip()})",)
        else:
            node.unread += (self.movetext.text[text.start : line.end].strip(),)
        here = [r.move for r in suggestions if r.at == index and r.move and position.board.is_legal(r.move)]
        names = tuple(map(position.board.san, here[:_MOST_SUGGESTIONS]))
        if index or line is self.movetext.main:
            node.suggestions = tuple(here[:_MOST_SUGGESTIONS])
        if text.pattern:
            cause = MoveFault.ILLEGAL(text=quoted(text.text), reason=why_illegal(text.pattern, position))
        elif self._excerpt.guessed_encoding and not text.text.isascii():
            cause = MoveFault.WRONG_ENCODING(text=quoted(text.text), encoding=self._excerpt.guessed_encoding)
        else:
            cause = MoveFault.UNREADABLE(text=quoted(text.text))
        hints = (*names, *self._earlier_hints(node, position, index, suggestions))
        if hints and len(suggestions) <= 3 * _MOST_SUGGESTIONS:
            cause = MoveFault.WITH_HINTS(fault=cause, moves=Alternatives(hints[:_MOST_SUGGESTIONS]))
        self.report(node, text.offset, text.text, cause, names)

    def _earlier_hints(self, node: Node, position: Position, index: int, suggestions: list[Repair]) -> list[Message]:
        """Offer the changes to earlier moves as those moves' candidates."""
        hints = []
        earlier = [r for r in suggestions[:_MOST_SUGGESTIONS] if r.at < index and r.change is RepairKind.OTHER_MOVE]
        for repair in sorted(earlier, key=lambda repair: -repair.at):
            while index > repair.at:
                position.pop()
                changed, node, index = node, node.parent or node, index - 1
            if position.board.is_legal(repair.move):
                changed.candidates = (*(changed.candidates or (changed.move,)), repair.move)
                hints.append(
                    Hint.EARLIER_MOVE(move=position.board.san(repair.move), number=position.board.fullmove_number)
                )
        return hints

    def _keep_early_brackets(self, line: WrittenLine, node: Node) -> None:
        for inner in line.lead.variations:
            self._keep_bracket(inner, node, TextFault.VARIATION_BEFORE_THE_MOVES())

    def _keep_bracket(self, line: WrittenLine, node: Node, cause: Message | None) -> None:
        """A bracket with no moves in it is a remark."""
        text = self.movetext.text[line.start : line.end].strip()
        if cause and looks_unread(line):
            node.unread += (f"({text})",)
            self.report(node, line.start - 1, "(", cause)
        elif line.moves or line.lead.variations or line.lead.nags or line.lead.unread:
            node.comments += (text,)
        else:
            node.comments += tuple(line.lead.comments)
