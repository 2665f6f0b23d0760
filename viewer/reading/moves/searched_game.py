"""Reads a game that is not clean SAN, and settles its result."""

from __future__ import annotations

import re

import chess

from viewer.game.cursor import result_on_the_board
from viewer.game.record import WRITTEN_RESULT, Game, end_of_line
from viewer.notation.commentary.coach import COACH
from viewer.notation.core.marks import DRAW_OFFER
from viewer.notation.core.regex_parts import DASH
from viewer.notation.core.results import DRAW, UNKNOWN, Result, result_of, result_of_score
from viewer.reading.excerpt import Excerpt, quoted
from viewer.reading.faults import MoveFault, TextFault
from viewer.reading.moves.detection import best_tree
from viewer.reading.moves.start_position import start_that_fits
from viewer.reading.moves.tree import Tree
from viewer.reading.options import Options

_TWO_MEANINGS = re.compile(rf"(?<!\S)(0{DASH}0|(?:\+|{DASH})[/:](?:\+|{DASH})|\+{DASH}{{1,2}}|{DASH}{{1,2}}\+)\s*$")


def read_by_search(
    game: Game, excerpt: Excerpt, start: int, board: chess.Board, options: Options, tagged: bool
) -> None:
    endings = _cut_score_with_two_meanings(game, excerpt, start)
    if type(board) is chess.Board:
        board = start_that_fits(game, excerpt, start, board, options, tagged)
    tree = best_tree(excerpt, start, board, options, tagged)
    tree.movetext.results[:0] = endings
    take_tree(game, tree, board)


def take_tree(game: Game, tree: Tree, board: chess.Board) -> None:
    stated_problems = game.root.problems
    game.root = tree.root
    game.root.problems += stated_problems
    game.read_in = (tree.movetext.dialect.notation, tree.movetext.dialect.language)
    if tree.movetext.dialect.notation == COACH.id:
        from viewer.reading.moves.coached import keep_added_remarks

        keep_added_remarks(game, tree.movetext.dialect.language)
    last = end_of_line(game.root)
    for offset, text, cause in tree.movetext.faults:
        tree.report(last, offset, text, cause)
    _report_wrong_numbers(tree, board.ply())
    _settle_result(game, tree, tree.movetext.results, board)
    game.problems += sorted(tree.problems, key=lambda problem: (problem.line, problem.column))


def _cut_score_with_two_meanings(game: Game, excerpt: Excerpt, start: int) -> list[tuple[int, str]]:
    """0-0 and +/- are results only at the end of a game whose tag says so, or as the whole of a game."""
    text = excerpt.text.rstrip()
    found = _TWO_MEANINGS.search(text, max(start, len(text) - 4))
    if not found or not (result := result_of_score(found[1])):
        return []
    whole_game = not re.sub(r"\{[^{}]*\}", "", text[start : found.start()]).strip() and "FEN" not in game.tags
    if not whole_game and result is not result_of_score(game.tags.get("Result", "")):
        return []
    excerpt.text = text[: found.start()]
    return [(found.start(), found[1])]


def _report_wrong_numbers(tree: Tree, first_ply: int) -> None:
    """A lost move or row may leave the game legal. Numbers that are all off by the same are no problem."""
    numbered = [(move, move.node, move.number) for move in tree.movetext.main.moves if move.number and move.node]
    shifts = [number - (first_ply + node.depth + 1) // 2 for _, node, number in numbered]
    for index, (move, node, number) in enumerate(numbered[1:], 1):
        if shifts[index] == shifts[index - 1] or (index > 1 and shifts[index] == shifts[index - 2]):
            continue
        expected, is_blacks = number - shifts[index] + shifts[index - 1], (first_ply + node.depth) % 2 == 0
        if is_blacks and number == expected + 1 and not move.after_dots:
            cause = MoveFault.WHITE_MOVES_TWICE(text=quoted(move.text), number=expected)
        elif number == expected + 1 and shifts[index + 1 : index + 2] != [shifts[index - 1]]:
            cause = MoveFault.NUMBER_SKIPS(expected=expected, number=number)
        else:
            cause = MoveFault.WRONG_NUMBER(expected=expected, number=number)
        tree.report(node, move.start, str(number), cause)


def _settle_result(game: Game, tree: Tree, endings: list[tuple[int, str]], board: chess.Board) -> None:
    last, stated = end_of_line(game.root), game.tags.get("Result", "*")
    plies = len(tree.movetext.main.moves) if last.unread else last.depth
    to_move = board.turn == (plies % 2 == 0)
    result = result_of(stated) or UNKNOWN
    if result is UNKNOWN and stated.strip("*? -"):
        game.tags.setdefault(WRITTEN_RESULT, stated)
    for offset, text in endings:
        ending = result_of(text, to_move) or UNKNOWN
        if result is UNKNOWN:
            result, stated = ending, text
        elif ending is not UNKNOWN and ending.pgn != result.pgn:
            last.comments += (text,)
            tree.report(last, offset, text, TextFault.TWO_RESULTS(ending=quoted(text), stated=quoted(stated)))
    if tree.movetext.ends_in_offer and not endings and not tree.failures and result in (UNKNOWN, DRAW):
        result = DRAW
        last.comments = tuple(comment for comment in last.comments if comment != DRAW_OFFER)
    if result is UNKNOWN and not endings and ("Result" not in game.tags or stated.strip("*? -")):
        result = result_of(result_on_the_board(game)) or UNKNOWN
    _set_result(game, result, stated)


def _set_result(game: Game, result: Result, as_written: str) -> None:
    game.tags["Result"] = result.pgn
    if result.score != result.pgn:
        score = re.sub(r"(?i)forfeit,?", "", as_written).strip()
        game.tags[WRITTEN_RESULT] = score if result_of_score(score) else result.score
