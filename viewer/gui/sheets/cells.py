"""The cells of a book's score sheets: where they are, what there is to ask of each, and how an answer is worded."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

import chess

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.formats.page_places import Box, upright
from viewer.formats.text import Text
from viewer.game.record import Game, end_of_line
from viewer.gui.checking.doubts import Doubt, is_doubtful, is_where_a_sheet_stops
from viewer.notation.core.position import Position
from viewer.notation.dialect import Dialect, Ranks
from viewer.notation.typed_move import MoveError, find_move
from viewer.reading.options import Correction
from viewer.reading.prose.book import Book

NO_MOVE = "-"
_WORD = re.compile(r"\S*")
_FIGURINES = str.maketrans("KQRBN", "♔♕♖♗♘")


class CellState(MessageKind):
    """What is said of a cell that is in no doubt."""

    SURE = tr_noop("this cell is in no doubt")
    ANSWERED = tr_noop("you have settled this cell")
    NOT_PLAYED = tr_noop("no move of the game comes from this cell")


class ShownCell(NamedTuple):
    """A cell's word in the text, and its box on the upright page."""

    start: int
    end: int
    page: int
    turns: int
    box: Box
    ply: int


def cells_of(text: Text) -> list[ShownCell]:
    """Return the cells of all sheets in a text."""
    cells = []
    for start, origin in text.origins:
        word = _WORD.match(text.string, start)
        if origin.cell and word:
            box = upright(origin.box, origin.turns)
            cells.append(ShownCell(start, word.end(), origin.page, origin.turns, box, origin.cell.ply))
    return cells


def first_page_of(book: Book, game: Game) -> int:
    """Return the first of the pages that a game is read from."""
    start = next((mention.start for mention in book.mentions if mention.game is game), book.first_moves.get(game, 0))
    found = book.text.origin_at(start)
    return found[1].page if found else 1


def question_about(book: Book, game: Game, cell: ShownCell, answers: Sequence[Correction]) -> Doubt:
    """Return what to ask about any cell. Of the cells of one move, it is the one that holds the answer."""
    mention = next((each for each in book.mentions_in(cell.start, cell.end) if each.end == cell.end), None)
    answered = {answer[:2] for answer in answers}
    if mention and mention.node:
        witnesses = [each for each in book.mentions if each.node is mention.node]
        first = book.mention_of(mention.node) or mention
        chosen = next((each for each in witnesses if each[:2] in answered), first)
        state = CellState.ANSWERED() if mention.corrected else CellState.SURE()
        reason = first.doubt if first.doubt and is_doubtful(first) else state
        return Doubt(chosen.start, chosen.end, mention.game, mention.node, reason)
    reason = CellState.ANSWERED() if cell[:2] in answered else CellState.NOT_PLAYED()
    reached = end_of_line(game.root)
    if not (mention and is_where_a_sheet_stops(mention)):
        on_the_page = {each.start for each in cells_of(book.text) if each.page == cell.page}
        played = [(each.start, each.node) for each in book.mentions if each.node and each.start in on_the_page]
        earlier = [node for start, node in played if start < cell.start]
        if played:
            reached = earlier[-1] if earlier else played[0][1].parent or reached
    return Doubt(cell.start, cell.end, game, None, (mention and mention.doubt) or reason, reached)


def in_figurines(board: chess.Board, move: chess.Move) -> str:
    """Return a move as it reads on a sheet of any language."""
    return board.san(move).rstrip("+#").translate(_FIGURINES)


def typed_answer(typed: str, position: Position, language: str, ranks: Ranks) -> str:
    """Return the answer that typed moves mean, in the sheet's language or the user's. Raises MoveError.

    A move that is not legal here stays as it is typed, since an earlier cell may be the one that is misread.
    """
    own = Dialect("san", language)
    board = position.board.copy()
    words = []
    for word in re.sub(r"\b\d+\.+", " ", typed).split():
        try:
            move = _move_of(word, Position(board.copy()), own, ranks)
        except MoveError:
            found = own.match(word) or Dialect().match(word)
            if not found or word[found[0] :].strip("+#!?"):
                raise
            words.append(word)
        else:
            words.append(in_figurines(board, move))
            board.push(move)
    return " ".join(words)


def _move_of(word: str, position: Position, own: Dialect, ranks: Ranks) -> chess.Move:
    try:
        return find_move(word, position, ((own,),))
    except MoveError:
        return find_move(word, position, ranks)


def with_other_answers(book: Book, doubt: Doubt, answer: str, answers: Sequence[Correction]) -> str:
    """Return all that is to stand at a doubt's place, where the user may have put other moves before."""
    earlier = next((each.text.split() for each in answers if each[:2] == doubt[:2]), [])
    nodes = [each.node for each in book.mentions if each[:2] == doubt[:2] and each.node]
    words = {node.depth: word for node, word in zip(nodes, earlier, strict=False)}
    before = doubt.node.parent if doubt.node else doubt.reached
    words[before.depth + 1 if before else 0] = answer
    return " ".join(words[depth] for depth in sorted(words))
