"""Turns scanned movetext into a tree of legal moves, with a problem for everything that is not certain."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

import chess

from viewer.base import limits
from viewer.base.messages import Alternatives, Message
from viewer.game.comments import PRINTED_AS
from viewer.game.problems import Problem
from viewer.game.record import Node, line_from, path_to
from viewer.notation.core.illegal import why_illegal
from viewer.notation.core.position import Position
from viewer.reading.decoding.decoder import decode, first_change, read_as_written
from viewer.reading.decoding.evidence import check_cost
from viewer.reading.decoding.tokens import Decoding, Step, StepKind, Token, TokenSource
from viewer.reading.excerpt import Excerpt, quoted
from viewer.reading.faults import Hint, MoveFault, TextFault
from viewer.reading.moves.doubts import doubt_about, is_in_doubt
from viewer.reading.moves.movetext import Movetext
from viewer.reading.moves.scanned_moves import Written, WrittenLine, looks_unread
from viewer.reading.options import Budget

NOT_PRINTED = "This move is missing in the source."
_FURTHEST_MOVED = 12  # plies between where a variation stands and where its number puts it


class Misprints(Enum):
    """What is done about a move that does not fit."""

    IGNORE = "ignore"  # only trying whether a dialect fits
    SUGGEST = "suggest"  # the text is a program's, and is never bent into another game
    REPAIR = "repair"


class _PendingLine(NamedTuple):
    """A line that is still to be read under `parent`. `branch` is the move that it is written after."""

    line: WrittenLine
    parent: Node
    start: Position
    branch: Node


class Tree:
    """The moves of `movetext` from `board`, under a new `root`."""

    def __init__(
        self,
        movetext: Movetext,
        board: chess.Board,
        excerpt: Excerpt,
        misprints: Misprints,
        budget: Budget | None = None,
        main_line: list[chess.Move] | None = None,  # where all of it has been read already, as it is written
    ) -> None:
        self.movetext = movetext
        self.root = Node(None, chess.Move.null())
        self.problems: list[Problem] = []
        self.plies = 0
        self.failures: list[Written] = []
        self._board = board
        self._excerpt = excerpt
        self._main_line = main_line
        self._misprints = misprints
        self._budget = Budget()
        self._repair_budget = budget or Budget()
        self._marks_checks = any(move.pattern and move.pattern.check for move in movetext.main.moves)
        self._pending = [_PendingLine(movetext.main, self.root, Position(board.copy(stack=False)), self.root)]
        while self._pending:
            self._read_line(self._where_it_is_numbered(self._pending.pop()))

    def report(self, node: Node, offset: int, text: str, cause: Message, candidates: tuple[str, ...] = ()) -> None:
        """List a problem about the text at this offset, with the move that it concerns."""
        if len(self.problems) == limits.PROBLEMS_PER_GAME:
            cause = TextFault.TOO_MANY_PROBLEMS()
        if len(self.problems) <= limits.PROBLEMS_PER_GAME:
            self.problems.append(self._excerpt.problem(offset, text, cause, candidates))
            node.problems += (self.problems[-1],)

    def _tokens(self, line: WrittenLine, source: TokenSource = TokenSource.TYPED) -> list[Token]:
        dialect = self.movetext.dialect
        return [
            move.token or Token(move.pattern, move.text, dialect, move.number, move.after_dots, source)
            for move in line.moves
        ]

    def _decoding(self, line: WrittenLine, start: Position, tokens: list[Token]) -> Decoding:
        """Return the reading of a line, with such repairs as this text may have."""
        if self._main_line and line is self.movetext.main:
            steps = [Step(index, StepKind.AS_WRITTEN, move) for index, move in enumerate(self._main_line)]
            return Decoding(steps, len(steps))
        if self._misprints is Misprints.IGNORE or not looks_unread(line):
            return read_as_written(start.copy(), tokens, self._budget, self._marks_checks, spells=True)[0]
        if self._misprints is Misprints.REPAIR:
            return decode(start, tokens, self._repair_budget, self._marks_checks)
        decoding = decode(start, self._tokens(line, TokenSource.PROGRAM), self._budget, self._marks_checks)
        if decoding.tokens_read == len(tokens):
            return decoding
        repaired = decode(start, tokens, self._repair_budget, self._marks_checks)
        return decoding._replace(proposal=first_change(repaired, decoding))

    def _where_it_is_numbered(self, pending: _PendingLine) -> _PendingLine:
        """Return a variation at the place that its number names, if that is another and its moves are legal there."""
        line, _, start, branch = pending
        first = line.moves[0] if line.moves else None
        if line is self.movetext.main or first is None or first.number is None:
            return pending
        stated_ply = 2 * (first.number - self._number_shift()) - (1 if first.after_dots else 2)
        distance = stated_ply - start.board.ply()
        lacks_only_its_dots = distance == -1 and not first.after_dots
        if not 0 < abs(distance) <= _FURTHEST_MOVED or lacks_only_its_dots:
            return pending
        nodes = [self.root, *path_to(branch), *line_from(branch)]
        depth = branch.depth - 1 + distance
        if not 0 <= depth < len(nodes):
            return pending
        position = Position(self._board.copy(stack=False))
        for node in nodes[1 : depth + 1]:
            position.push(node.move)
        tokens = self._tokens(line)
        if read_as_written(position.copy(), tokens, self._budget)[0].tokens_read < len(tokens):
            return pending
        parent = nodes[depth]
        if not parent.children and parent.parent:  # what might have followed the last move is no part of the line
            parent = Node(parent.parent, parent.move)
        self.report(branch, first.start, str(first.number), MoveFault.VARIATION_MOVED())
        return _PendingLine(line, parent, position, branch)

    def _number_shift(self) -> int:
        """Return by how much the main line's written numbers are ahead of the board's."""
        first = self.movetext.main.moves[0] if self.movetext.main.moves else None
        return first.number - self._board.fullmove_number if first and first.number else 0

    def _read_line(self, pending: _PendingLine) -> None:
        """Add the moves of one line, and put its variations among the pending lines."""
        line, node, position, branch = pending
        is_main = line is self.movetext.main
        tokens = self._tokens(line)
        decoding = self._decoding(line, position, tokens)
        self._keep_skipped_words(line, decoding)
        if is_main:
            _annotate(self.root, line.lead)
            self._keep_early_brackets(line, self.root)
        steps = [step for step in decoding.steps if step.kind is not StepKind.SKIPPED]
        is_plain = not any(map(is_in_doubt, decoding.steps))
        needs_board = (
            not is_plain
            or decoding.bounded_at is not None
            or decoding.tokens_read < len(tokens)
            or any(move.variations or (move.pattern and move.pattern.strict) for move in line.moves)
        )
        variations = []
        for step in steps:
            parent = node
            node = Node(parent, step.move, step.san if is_plain else None)
            written = line.moves[step.token]
            if step.kind is not StepKind.SUPPLIED:
                node.printed = written.text
                written.node = node
                if written.nags or written.comments or written.unread:
                    _annotate(node, written)
            if step is steps[0] and not is_main:
                node.comments_before = tuple(line.lead.comments)
                node.nags = (*line.lead.nags, *node.nags)
                node.unread += tuple(line.lead.unread)
            if not needs_board:
                continue
            if is_in_doubt(step):
                self._mark_doubt(node, step, written, tokens[step.token], position)
            if step.token == decoding.bounded_at:
                self.report(node, written.offset, written.text, MoveFault.TOO_MANY_READINGS())
            if written.node is node:
                variations += [_PendingLine(each, parent, position.copy(), node) for each in written.variations]
            position.push(step.move)
            if written.pattern and written.pattern.strict and check_cost(written.pattern, position.board, False):
                self.report(node, written.offset, written.text, MoveFault.WRONG_CHECK_MARK(text=quoted(written.text)))
        self.plies += len(steps)
        if not is_main and not steps and not looks_unread(line):
            self._keep_bracket(line, branch, None)
        elif decoding.tokens_read < len(tokens):
            self._stop(line, decoding, node if steps else branch, position)
        if is_main:
            self._add_tail(node, line.moves[steps[-1].token] if steps else None)
        elif steps:
            self._keep_early_brackets(line, node)
        self._pending.extend(reversed(variations))

    def _add_tail(self, last: Node, written: Written | None) -> None:
        """Give the last move of the main line what stands after the result."""
        tail = self.movetext.tail
        last.comments += tuple(tail.comments)
        if written and written.variations:
            last.comment_places += tuple((text, len(written.variations)) for text in tail.comments)
        last.unread += tuple(tail.unread)

    def _keep_skipped_words(self, line: WrittenLine, decoding: Decoding) -> None:
        """Make each token that is no move of the game a comment on the move before it, and report it."""
        keeper = line.lead
        for step in decoding.steps:
            written = line.moves[step.token]
            if step.kind is StepKind.SKIPPED:
                self.report(self.root, written.offset, written.text, MoveFault.SKIPPED(text=quoted(written.text)))
                keeper.comments += [written.text, *written.comments]
                keeper.nags += written.nags
                keeper.unread += written.unread
                keeper.variations += written.variations
            elif step.kind is not StepKind.SUPPLIED:
                keeper = written

    def _mark_doubt(self, node: Node, step: Step, written: Written, token: Token, before: Position) -> None:
        """Mark and report a move that was repaired or has rivals. A repaired one keeps its text as a comment."""
        if step.kind is StepKind.AS_WRITTEN and not step.rivals:  # the repair that it depends on is reported already
            node.problems += (self._excerpt.problem(written.offset, written.text, *doubt_about(step, token, before)),)
            return
        if step.rivals:
            node.candidates = (step.move, *step.rivals)
        if step.kind is not StepKind.AS_WRITTEN:
            node.is_repaired = True
        if step.kind is StepKind.SUPPLIED:
            node.comments = (NOT_PRINTED,)
        elif step.kind is StepKind.CHANGED or (
            step.kind is StepKind.MISREAD and token.source is not TokenSource.SCANNED
        ):
            note = PRINTED_AS + " ".join(written.text.split())
            node.comments = (note, *(comment for comment in node.comments if comment != note))
        text = "" if step.kind is StepKind.SUPPLIED else written.text
        self.report(node, written.offset, text, *doubt_about(step, token, before))

    def _stop(self, line: WrittenLine, decoding: Decoding, node: Node, position: Position) -> None:
        """Keep the rest of a line as text, and say why."""
        written = line.moves[decoding.tokens_read]
        self.failures.append(written)
        is_on_its_line = bool(decoding.moves) or line is self.movetext.main
        if is_on_its_line:
            node.unread += (self.movetext.text[written.start : line.end].strip(),)
        else:
            node.unread += (f"({self.movetext.text[line.start : line.end].strip()})",)
        text = quoted(written.text)
        if written.pattern:
            cause = MoveFault.ILLEGAL(text=text, reason=why_illegal(written.pattern, position))
        elif self._excerpt.guessed_encoding and not written.text.isascii():
            cause = MoveFault.WRONG_ENCODING(text=text, encoding=self._excerpt.guessed_encoding)
        else:
            cause = MoveFault.UNREADABLE(text=text)
        names: tuple[str, ...] = ()
        hints: tuple[object, ...] = ()
        proposal = decoding.proposal
        if proposal and proposal.kind in (StepKind.CHANGED, StepKind.MISREAD):
            if proposal.token == decoding.tokens_read:
                moves = tuple(filter(position.board.is_legal, (proposal.move, *proposal.rivals)))
                hints = names = tuple(map(position.board.san, moves))
                if is_on_its_line:
                    node.suggestions = moves
            else:
                hints = _offer_earlier(proposal, line, node, position)
        if hints:
            cause = MoveFault.WITH_HINTS(fault=cause, moves=Alternatives(hints))
        self.report(node, written.offset, written.text, cause, names)

    def _keep_early_brackets(self, line: WrittenLine, node: Node) -> None:
        for inner in line.lead.variations:
            self._keep_bracket(inner, node, TextFault.VARIATION_BEFORE_THE_MOVES())

    def _keep_bracket(self, line: WrittenLine, node: Node, cause: Message | None) -> None:
        """Keep a bracket that is no variation: as unread text if it has moves in it, and else as a remark."""
        text = self.movetext.text[line.start : line.end].strip()
        if cause and looks_unread(line):
            node.unread += (f"({text})",)
            self.report(node, line.start - 1, "(", cause)
        elif line.moves or line.lead.variations or line.lead.nags or line.lead.unread:
            node.comments += (text,)
        else:
            node.comments += tuple(line.lead.comments)


def _annotate(node: Node, written: Written) -> None:
    """Give a move the marks, comments and kept text that are written after it."""
    node.nags = tuple(written.nags)
    node.comments = tuple(written.comments)
    node.unread = tuple(written.unread)
    if written.comment_places:
        node.comment_places = written.comment_places


def _offer_earlier(proposal: Step, line: WrittenLine, last: Node, position: Position) -> tuple[Message, ...]:
    """Make a proposed change to an earlier move that move's candidates, and return it as hints. Uses `position` up."""
    changed = line.moves[proposal.token].node
    if changed is None:
        return ()
    for _ in range(last.depth - changed.depth + 1):
        position.pop()
    board = position.board
    moves = [move for move in (proposal.move, *proposal.rivals) if move != changed.move and board.is_legal(move)]
    changed.candidates = (*(changed.candidates or (changed.move,)), *moves) if moves else changed.candidates
    return tuple(Hint.EARLIER_MOVE(move=board.san(move), number=board.fullmove_number) for move in moves)
