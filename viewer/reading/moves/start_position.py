"""Mends the start of a game where its tags contradict its moves, since the moves are more often right."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import chess

from viewer.base.messages import Message
from viewer.game.cursor import Cursor
from viewer.game.record import Game, line_from, report
from viewer.game.variants import allow_castling, start_board
from viewer.reading.excerpt import Excerpt
from viewer.reading.faults import StartDoubt
from viewer.reading.moves.detection import whole_readings
from viewer.reading.moves.tree import Tree
from viewer.reading.options import Options

_has_a_drop = re.compile(r"(?<![^\s.(])[PNBRQ]?@[a-h][1-8]").search


class _Mending(NamedTuple):
    """Another start to try, with the tags that give it and the message that reports it."""

    board: chess.Board
    tags: dict[str, str]
    cause: Message


def start_that_fits(
    game: Game, excerpt: Excerpt, start: int, board: chess.Board, options: Options, tagged: bool
) -> chess.Board:
    """Return `board`, unless only another start makes all the moves legal; then mend the tags and report that."""
    has_drops = _has_a_drop(excerpt.text, start) is not None
    if not (has_drops or "FEN" in game.tags) or whole_readings(excerpt, start, board, options, tagged):
        return board
    fen = game.tags.get("FEN", "")
    for mending in _mendings(game.tags, board, has_drops):
        if mending.board.was_into_check():
            continue
        trees = whole_readings(excerpt, start, mending.board, options, tagged)
        if trees and _is_borne_out(mending, board, trees[0]):
            game.tags = mending.tags
            report(game, game.root, excerpt.problem(max(0, excerpt.text.find(fen)), fen, mending.cause))
            return mending.board
    return board


def _mendings(tags: dict[str, str], board: chess.Board, has_drops: bool) -> Iterator[_Mending]:
    if has_drops:
        as_crazyhouse = tags | {"Variant": "Crazyhouse960" if board.chess960 else "Crazyhouse"}
        cause = StartDoubt.DROPS()
        yield _Mending(start_board(as_crazyhouse), as_crazyhouse, cause)
    if "FEN" not in tags:
        return
    for other, fault in _other_fields(board):
        if other.fen() != board.fen():
            yield _Mending(other, tags | {"FEN": other.fen()}, fault())
    from_the_usual_start = {name: value for name, value in tags.items() if name not in ("FEN", "SetUp")}
    cause = StartDoubt.LATER_POSITION()
    yield _Mending(chess.Board(), from_the_usual_start | {"CurrentPosition": tags["FEN"]}, cause)


def _other_fields(board: chess.Board) -> Iterator[tuple[chess.Board, StartDoubt]]:
    """Yield the same pieces with other rights or the other side to move, each with what the FEN had wrong."""
    castling = board.copy()
    allow_castling(castling)
    yield castling, StartDoubt.CASTLING
    for square in chess.SquareSet(chess.BB_RANK_6 if board.turn == chess.WHITE else chess.BB_RANK_3):
        en_passant = board.copy()
        en_passant.ep_square = square
        if not en_passant.status() & chess.Status.INVALID_EP_SQUARE:
            yield en_passant, StartDoubt.EN_PASSANT
    turned = board.copy()
    turned.turn, turned.ep_square = not board.turn, None
    yield turned, StartDoubt.WHITE_BEGINS if turned.turn == chess.WHITE else StartDoubt.BLACK_BEGINS


def _is_borne_out(mending: _Mending, stated: chess.Board, tree: Tree) -> bool:
    """Return whether more speaks for the mending than that the moves are legal after it."""
    if "FEN" not in mending.tags and type(mending.board) is chess.Board:
        game = Game()
        game.root = tree.root
        cursor = Cursor(game)
        return any(cursor.at(node).board.board_fen() == stated.board_fen() for node in line_from(tree.root))
    if mending.board.turn == stated.turn:
        return True
    first = tree.movetext.main.moves[0]
    numbered_side = chess.BLACK if first.after_dots else chess.WHITE
    return not first.number or numbered_side == mending.board.turn
