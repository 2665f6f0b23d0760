"""Reads part of a game again after the user has settled a move or given the missing position."""

from __future__ import annotations

import chess

from viewer.game.changes import Change
from viewer.game.comments import PRINTED_AS, hide_braces
from viewer.game.cursor import Cursor
from viewer.game.record import (
    Game,
    Node,
    comments_by_place,
    gather_problems,
    move_under,
    replace_played_move,
    unread_line,
)
from viewer.game.variants import variant_name
from viewer.reading.excerpt import Excerpt
from viewer.reading.moves.movetext import Movetext
from viewer.reading.options import Options
from viewer.reading.pgn.game_reader import read_moves
from viewer.writing.order import Bracket, LateComments, in_written_order
from viewer.writing.style import Speller, Style

KEPT_TEXT = "the kept text"


def replace_move(change: Change, node: Node, move: chess.Move) -> Node:
    """Put `move` in the place of `node`'s, and read what followed it again from there."""
    game = change.game
    following = _text_after(game, change.touch(node))
    replace_played_move(node, move)
    _continue(game, node, following)
    return node


def correct_unread(change: Change, last: Node, move: chess.Move) -> Node:
    """Take `move` for the unread one after `last`, and read the rest of the kept text."""
    game = change.game
    text = unread_line(change.touch(last))
    last.unread = tuple(kept for kept in last.unread if kept is not text)
    last.problems = ()
    last.suggestions = ()
    scans = (Movetext(text, 0, dialect, tagged=True) for dialect in Options().dialects())
    moves = max(scans, key=lambda scan: scan.moves_read).main.moves
    node = Node(last, move)
    if moves:
        wrong = moves[0]
        node.nags = tuple(wrong.nags)
        node.comments = (PRINTED_AS + wrong.text, *wrong.comments)
        for line in wrong.variations:
            _add_variation(game, node, text[line.start : line.end])
        text = text[moves[1].start :] if len(moves) > 1 else ""
    _continue(game, node, text)
    return node


def _add_variation(game: Game, node: Node, text: str) -> None:
    assert node.parent
    rest = _read_from(game, node.parent, text)
    node.unread += tuple(f"({kept})" for kept in rest.root.unread)
    node.comments += rest.root.comments


def set_start(change: Change, fen: str) -> Node:
    """Start the game from `fen`, and read all of its text from there."""
    game = change.game
    following = _text_after(game, change.touch(game.root))
    game.tags |= {"SetUp": "1", "FEN": fen}
    game.needs_position = False
    game.root.problems = ()
    game.root.suggestions = ()
    _continue(game, game.root, following)
    return game.root


def _text_after(game: Game, start: Node) -> str:
    """Take all that follows `start` off the tree, and return it as it was printed."""
    notation, language = game.read_in
    speller = Speller(game, Style(notation, language, commentary_language=language))
    words: list[str] = []
    for item in in_written_order(start):
        if isinstance(item, LateComments):
            words += map(_comment, item.comments)
            continue
        if isinstance(item, Bracket):
            words.append(item.value)
            continue
        words += map(_comment, item.comments_before)
        words += [speller.number(item), item.printed or speller.bare(item), *(f"${nag}" for nag in item.nags)]
        words += [*map(_comment, comments_by_place(item)[0]), *item.unread]
    rest = unread_line(start)
    start.children = []
    start.unread = tuple(text for text in start.unread if text is not rest)
    return " ".join([*words, rest])


def _comment(text: str) -> str:
    """Return text as a PGN comment in braces."""
    return "{" + hide_braces(text) + "}"


def _read_from(game: Game, node: Node, text: str) -> Game:
    """Read `text` from the position after `node`, and hang its moves under `node`."""
    board = Cursor(game).at(node).board
    language = game.read_in[1]
    rest = Game()
    rest.tags = {"Variant": variant_name(board), "FEN": board.fen(shredder=board.chess960)}
    options = Options(favoured_languages=(language,) if language != "en" else ())
    read_moves(rest, Excerpt(KEPT_TEXT, text), 0, options, tagged=False)
    move_under(node, rest.root.children)
    return rest


def _continue(game: Game, node: Node, text: str) -> None:
    """Read `text` as what follows `node`, with its annotations, problems and result."""
    rest = _read_from(game, node, text)
    node.nags += rest.root.nags
    node.comments += rest.root.comments
    node.unread += rest.root.unread
    node.suggestions = rest.root.suggestions
    node.problems += rest.root.problems
    if rest.root.children:
        game.read_in = rest.read_in
    if game.tags.get("Result", "*") == "*":
        game.tags["Result"] = rest.tags.get("Result", "*")
    gather_problems(game)
