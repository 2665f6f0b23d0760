"""Makes games of the score sheets in a book, with a mention for each cell and a problem for each doubt."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import chess

from viewer.base.messages import Alternatives, Message, MessageKind
from viewer.base.translation import tr_noop
from viewer.game.cursor import move_number, result_of_position
from viewer.game.record import Game, Node, report
from viewer.reading.decoding import costs
from viewer.reading.decoding.tokens import StepKind
from viewer.reading.excerpt import excerpt_of, quoted
from viewer.reading.faults import MoveFault
from viewer.reading.moves.tree import NOT_PRINTED
from viewer.reading.options import Options
from viewer.reading.prose.book import Book, Mention
from viewer.reading.sheets.records import Place, Sheet, record_of, sheets_in
from viewer.reading.sheets.search import SheetStep, best_reading

_MOST_RIVALS = 4


class SheetFault(MessageKind):
    """What is wrong or doubtful about a score sheet. The argument `text` is a cell as it was read, in quotes."""

    UNSURE = tr_noop("{text} is read as {move}, but that is not sure")
    DIFFERS = tr_noop("the cell looks like {text}, but the game needs {move}")
    NO_MOVE = tr_noop("{text} is taken for no move of the game")
    NOT_FOLLOWED = tr_noop("from {text} on, the sheet cannot be followed; the rest is kept as text")
    ANSWER_DOES_NOT_FIT = tr_noop("the answer {text} fits no reading of the moves before it; the rest is kept as text")
    EMPTY = tr_noop("no move is written on this score sheet")
    RESULTS_DIFFER = tr_noop("the result is marked in different ways, and is left open")


def sheet_games(name: str, book: Book, options: Options) -> Iterator[Game]:
    """Yield a game for each score sheet of a book, or one for all if the options say that they are the same game."""
    corrections = options.corrections(book.text) if options.corrections else ()
    sheets = sheets_in(book.text, corrections, options.language)
    for group in [sheets] if options.same_game else [[sheet] for sheet in sheets]:
        yield _SheetGame(name, book, group).game


class _SheetGame:
    """The game of some sheets, which is entered in their book as it is built."""

    def __init__(self, name: str, book: Book, sheets: Sequence[Sheet]) -> None:
        self.game = Game()
        self.game.read_in = ("san", sheets[0].language)
        self._book = book
        self._excerpt = excerpt_of(name, book.text)
        self._board = chess.Board()
        self._node = self.game.root
        places, slots = record_of(sheets)
        reading = best_reading(slots)
        book.first_moves[self.game] = places[0][0].start if places else 0
        for step in reading.steps:
            self._take(step, places[step.slot])
        if not places:
            self._report(0, "", SheetFault.EMPTY())
        elif reading.slots_read < len(places):
            self._stop(places[reading.slots_read :])
        self._add_result({sheet.result for sheet in sheets if sheet.result})
        book.keep_comments_of(self.game)

    def _report(self, offset: int, text: str, cause: Message, candidates: tuple[str, ...] = ()) -> None:
        report(self.game, self._node, self._excerpt.problem(offset, text, cause, candidates))

    def _take(self, step: SheetStep, place: Place) -> None:
        """Play one step of the reading, and enter its cells in the book."""
        cell = max(place, key=lambda cell: cell.answer is not None)
        is_answered = cell.answer is not None and step.kind is not StepKind.SUPPLIED
        if step.kind is StepKind.SKIPPED:
            self._pass_over(place, is_answered or not cell.text.strip("_"))
            return
        board = self._board
        rivals = [move for move in step.rivals if board.is_legal(move)][:_MOST_RIVALS]
        names = tuple(map(board.san, (step.move, *rivals)))
        self._node = node = Node(self._node, step.move)
        board.push(step.move)
        doubt = None if is_answered else _doubt(step, quoted(cell.text), names)
        if doubt:
            node.candidates = (step.move, *rivals) if rivals else ()
            node.is_repaired = step.kind is not StepKind.AS_WRITTEN
            self._report(cell.start, "" if step.kind is StepKind.SUPPLIED else cell.text, doubt, names)
        self._book.margins[node] = step.margin
        if step.kind is StepKind.SUPPLIED:
            node.comments = (NOT_PRINTED,)
            return
        for each in place:
            self._book.add(
                Mention(each.start, each.end, self.game, node, doubt if each is place[0] else None, is_answered)
            )

    def _pass_over(self, place: Place, is_plain: bool) -> None:
        """Enter cells that hold no move of the game. Those that are written in are reported."""
        cell = place[0]
        if not is_plain:
            doubt = SheetFault.NO_MOVE(text=quoted(cell.text))
            self._report(cell.start, cell.text, doubt)
            self._book.add(Mention(cell.start, cell.end, self.game, None, doubt))

    def _stop(self, rest: Sequence[Place]) -> None:
        """Keep the cells that cannot be followed as text, and say so."""
        first = rest[0][0]
        fault = SheetFault.NOT_FOLLOWED if first.answer is None else SheetFault.ANSWER_DOES_NOT_FIT
        cause = fault(text=quoted(first.answer or first.text))
        self._report(first.start, first.text, cause)
        cells = [place[0] for place in rest]
        numbers = (f"{move_number(cell.ply)} " if cell.ply >= 0 else "" for cell in cells)
        words = (number + (cell.answer or cell.text) for number, cell in zip(numbers, cells, strict=True))
        self._node.unread += (" ".join(words),)
        for cell in cells:
            self._book.add(Mention(cell.start, cell.end, self.game, None, cause, cell.answer is not None))

    def _add_result(self, marked: set[str]) -> None:
        """Give the game the result that is marked, or that its last position shows."""
        results = marked | {result_of_position(self._board)} - {"*"}
        if len(results) > 1:
            self._report(self._book.first_moves[self.game], "", SheetFault.RESULTS_DIFFER())
        self.game.tags["Result"] = results.pop() if len(results) == 1 else "*"


def _doubt(step: SheetStep, text: str, names: tuple[str, ...]) -> Message | None:
    """Return what is doubtful about a move, whose name and those of its rivals are given, or None."""
    rivals = Alternatives(names[1:])
    if step.kind is StepKind.AS_WRITTEN:
        if step.margin >= costs.DOUBTFUL_IN_HANDWRITING:
            return None
        if names[1:]:
            return MoveFault.DOUBTFUL(text=text, move=names[0], moves=rivals)
        return SheetFault.UNSURE(text=text, move=names[0])
    if step.kind is StepKind.SUPPLIED:
        fault = MoveFault.SUPPLIED(move=names[0])
    else:
        fault = SheetFault.DIFFERS(text=text, move=names[0])
    return MoveFault.WITH_HINTS(fault=fault, moves=rivals) if names[1:] else fault
