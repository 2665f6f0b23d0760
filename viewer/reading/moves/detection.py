"""Finds the notation and the language from the whole game.

The reading that makes the whole game legal wins, in this order: English as written, another language as written, letter
case ignored, and repaired. So `RxP` is a rook's move unless the rest of the game is Spanish, French or Portuguese.
"""

from __future__ import annotations

import re

import chess

from viewer.base.messages import Alternatives, Term
from viewer.game.record import line_from
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.dialect import Dialect
from viewer.reading.excerpt import Excerpt, quoted
from viewer.reading.faults import Hint, MoveFault
from viewer.reading.moves.movetext import Movetext
from viewer.reading.moves.rank_first import is_rank_first, rank_first_dialect_of
from viewer.reading.moves.tree import Misprints, Tree
from viewer.reading.options import Options

_SAMPLE = 3000  # characters by which the dialects of a damaged game are compared
_SEMICOLON_RETRIES = 20


def best_tree(excerpt: Excerpt, start: int, board: chess.Board, options: Options, tagged: bool) -> Tree:
    """Read movetext in the best dialect that makes all of it legal or, failing that, in the one that comes nearest."""
    if whole := whole_readings(excerpt, start, board, options, tagged):
        _report_other_languages(whole, board)
        return whole[0]
    dialect = _nearest_dialect(excerpt, start, board, options, tagged)
    machine_written = tagged and dialect.notation == "san" and dialect.language == ENGLISH
    return _tree(
        excerpt,
        start,
        board,
        dialect,
        tagged,
        Misprints.SUGGEST if machine_written else Misprints.REPAIR,
    )


def whole_readings(excerpt: Excerpt, start: int, board: chess.Board, options: Options, tagged: bool) -> list[Tree]:
    """The readings of the best rank in which everything is legal."""
    failed: list[Movetext] = []
    for rank in options.ranks():
        trees = []
        for dialect in rank:
            if any(_fails_alike(dialect, earlier) for earlier in failed):
                continue
            movetext = Movetext(excerpt.text, start, dialect, tagged, give_up=True)
            if movetext.gave_up_at is not None or (tree := Tree(movetext, board, excerpt, Misprints.IGNORE)).failures:
                failed.append(movetext)
            elif rank[0].language == rank[-1].language:  # only languages give one spelling two meanings
                return [tree]
            else:
                trees.append(tree)
        if trees:  # a language that lacks a letter may have taken the moves after a semicolon for a comment
            most = max(len(tree.movetext.main.moves) for tree in trees)
            return [tree for tree in trees if len(tree.movetext.main.moves) == most]
    return []


def _fails_alike(dialect: Dialect, failed: Movetext) -> bool:
    """Spares reading a long game again in each language that makes no difference to it."""
    if dialect.notation != failed.dialect.notation or dialect.ignore_case != failed.dialect.ignore_case:
        return False
    if failed.gave_up_at is not None:
        return not dialect.match(failed.text, failed.gave_up_at)
    return all(dialect.match(text) == (len(text), pattern) for text, pattern in failed.spellings.items())


def _tree(
    excerpt: Excerpt,
    start: int,
    board: chess.Board,
    dialect: Dialect,
    tagged: bool,
    misprints: Misprints,
) -> Tree:
    """A semicolon that no legal move follows starts a comment after all."""
    text, comments = excerpt.text, frozenset[int]()
    for _ in range(0 if tagged or ";" not in text else _SEMICOLON_RETRIES):
        trial = Tree(Movetext(text, start, dialect, tagged, False, comments), board, excerpt, Misprints.IGNORE)
        semicolon = trial.failures[0].after_semicolon if trial.failures else None
        if semicolon is None or trial.failures[0].number or re.compile(r"\s*\n|[^\n]*;").match(text, semicolon + 1):
            break
        comments |= {semicolon}
    return Tree(Movetext(text, start, dialect, tagged, False, comments), board, excerpt, misprints)


def _nearest_dialect(excerpt: Excerpt, start: int, board: chess.Board, options: Options, tagged: bool) -> Dialect:
    sample = Excerpt(excerpt.source, re.sub(r"\{[^{}]*\}", " ", excerpt.text[start : start + 20 * _SAMPLE])[:_SAMPLE])
    scans: list[Movetext] = []
    # Those languages share most of their moves, so one that lacks a letter would pass for the right one with misprints.
    likeliest = None if options.notation else rank_first_dialect_of(sample.text)
    for dialect in options.dialects():
        if likeliest and is_rank_first(dialect) and dialect.notation != likeliest.notation:
            continue
        scans.append(scan := Movetext(sample.text, 0, dialect, tagged))
        if scan.moves_read > 8 * scan.unreadable:  # it is this one, with a misprint or an illegal move
            return dialect
    most = max(scan.moves_read for scan in scans)
    best, best_score = scans[0].dialect, -1
    for scan in scans:
        if scan.moves_read >= most - 1 - most // 10:
            score = 2 * scan.moves_read + Tree(scan, board, sample, Misprints.IGNORE).plies
            # A lower rank must be clearly better: one more move may be legal in it by chance.
            if best_score < 0 or score > best_score + (3 if best_score > 3 else 0):
                best, best_score = scan.dialect, score
    return best


def _report_other_languages(trees: list[Tree], board: chess.Board) -> None:
    chosen, position = trees[0], board.copy(stack=False)
    rivals = {tree.movetext.dialect.language: line_from(tree.root) for tree in trees[1:]}
    for node, written in zip(line_from(chosen.root), chosen.movetext.main.moves, strict=False):
        if not rivals:
            return
        others = {code: move for code, line in rivals.items() if (move := next(line).move) != node.move}
        if others:
            meanings = {node.move: chosen.movetext.dialect.language} | {
                move: code for code, move in reversed(others.items())
            }
            node.candidates = tuple(meanings)
            choices = (
                Hint.IN_LANGUAGE(move=position.san(move), language=Term(languages()[code].name))
                for move, code in meanings.items()
            )
            cause = MoveFault.AMBIGUOUS(
                text=quoted(written.text), moves=Alternatives(tuple(choices)), move=position.san(node.move)
            )
            chosen.report(node, written.offset, written.text, cause, tuple(map(position.san, meanings)))
            rivals = {code: line for code, line in rivals.items() if code not in others}
        position.push(node.move)
