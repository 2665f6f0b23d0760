"""Groups printed moves into runs, which follow one another with nothing between, and says how each is set."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from itertools import groupby, islice
from typing import NamedTuple

import chess

from viewer.formats.text import Block, BlockKind
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.results import RESULT
from viewer.reading.prose.cues import names_a_square
from viewer.reading.prose.printed_moves import FIGURES_CELL, PROSE_WORD, Printed

_only_separators = re.compile(
    rf"(?>{FIGURES_CELL}|[\s,;|*]|(?<=\s):++(?=\s)|\.(?![ ]+[^\W\d])|\[\w{{1,3}}\]|(?<=\s)[-–—](?=\s))*+"
).fullmatch
_ends_sentence = re.compile(r"\.(?:\s|$)").search
_only_a_label = re.compile(r"[ |>]*+((?:[IVX]{1,4}|[A-Ha-h])[.)][ ]++)?").fullmatch  # as in "II. 1. e4"
_gives_a_verdict = re.compile(r",?[ ](?:and|with|und|mit|et|avec|y|con)[ ]").match  # as the last row of an opening does
_BRACKET = re.compile(r"[()\[\]]")
_RESULT = re.compile(RESULT, re.VERBOSE)
_DEEPER = 2  # letters by which an indent must differ to mean something
_SET_IN = 4  # an indent from which a line is no paragraph of prose
_WORDS_AFTER_A_ROW = 9
_WORDS_OF_A_RESULT = 5
_BLOCKS_OF_A_REMARK = 2
_BLACKS_COLUMN = 12  # a lone move that is indented this much further stands under Black's heading
_MOST_INNER_ROWS = 40
_MOVES_FOR_A_WORD = 4  # a paragraph with so few words is one of moves


class Setting(IntEnum):
    """Where a run stands on the page, from the most prominent place to the least."""

    SET_OFF = auto()  # in rows, or in a paragraph of moves alone
    OPENS_PARAGRAPH = auto()
    IN_PROSE = auto()
    ASIDE = auto()  # in brackets, in a footnote, or in rows that are set into other rows


class Look(NamedTuple):
    """How a run is set, by which a book tells its main line from its notes."""

    setting: Setting
    bold: bool = False
    in_table: bool = False  # known only of documents; plain text may set one row otherwise than the next


@dataclass(slots=True, eq=False)
class Run:
    """Printed moves that follow one another with no words between them."""

    moves: list[Printed]
    first_ply: int | None  # as its numbers say
    look: Look
    block: int
    indent: int = 0  # of the end of its first number, since numbers may be set flush right
    depth: int = 0  # of brackets
    last_block: int = 0

    @property
    def start(self) -> int:
        return self.moves[0].start

    @property
    def end(self) -> int:
        return self.moves[-1].marks_end

    @property
    def patterns(self) -> list[MovePattern | None]:
        return [move.pattern for move in self.moves]

    @property
    def is_set_off(self) -> bool:
        return self.look.setting is Setting.SET_OFF

    @property
    def plies(self) -> tuple[int, ...]:
        """Return the plies at which the run may begin: a lone move of Black's is often printed without dots."""
        if self.first_ply is None:
            return ()
        is_open = self.first_ply % 2 == 0 and not any(move.number for move in self.moves[1:])
        return (self.first_ply, self.first_ply + 1) if is_open and len(self.moves) == 1 else (self.first_ply,)

    def first(self, count: int) -> Run:
        """Return the run of the first `count` moves."""
        return replace(self, moves=self.moves[:count])

    def after(self, count: int) -> Run:
        """Return the run of the moves after the first `count`."""
        moves = self.moves[count:]
        stated = next(
            ((index, move.stated_ply) for index, move in enumerate(moves) if move.stated_ply is not None), None
        )
        return replace(self, moves=moves, first_ply=stated and max(0, stated[1] - stated[0]))


def find_runs(
    text: str,
    blocks: list[Block],
    moves: Iterable[Printed],
    look_at: Callable[[Setting, int], Look] = lambda setting, _: Look(setting),
    are_notes: bool = False,
) -> list[Run]:
    """Group a text's moves into runs. With `are_notes`, none counts as set off from the prose."""
    starts = [block.start for block in blocks]
    runs: list[Run] = []
    for index, group in groupby(moves, key=lambda move: max(0, bisect_right(starts, move.start) - 1)):
        block = blocks[index]
        own = list(group)
        is_under_a_row = index > 0 and blocks[index - 1].kind is BlockKind.ROW and not block.after_gap
        if is_under_a_row and block.kind is BlockKind.PARAGRAPH and _gives_a_verdict(text, own[-1].marks_end):
            block = block._replace(kind=BlockKind.ROW)
        in_block = list(_runs_in(text, block, index, own, look_at, are_notes))
        if runs and in_block and _is_next_row(text, runs[-1], in_block[0]) and _extend(runs[-1], in_block[0].moves):
            del in_block[0]
        runs += in_block
        if runs:
            runs[-1].last_block = index
    _set_aside_inner_rows(runs)
    return [run for run in runs if run.is_set_off or any(run.patterns)]


def _runs_in(
    text: str, block: Block, index: int, moves: list[Printed], look_at: Callable[[Setting, int], Look], are_notes: bool
) -> Iterator[Run]:
    """Yield the runs of one block."""
    depths, outside = _depths_and_gaps(text, block, moves)
    label = _only_a_label(text, block.start, moves[0].start)
    opens = label is not None
    is_row = block.kind is not BlockKind.PARAGRAPH or block.indent >= _SET_IN
    allowed = max(len(moves) // _MOVES_FOR_A_WORD, _WORDS_AFTER_A_ROW if is_row and len(moves) <= 2 else 0)
    if moves[0].number is None:
        allowed = 0
    is_set_off = opens and not are_notes and _has_few_words(outside, allowed)
    number_width = len(text[moves[0].start : moves[0].offset].lstrip(". \t…").partition(" ")[0].partition(".")[0])
    number_width += len(label[1] or "") if label else 0
    run = None
    for move, depth in zip(moves, depths, strict=True):
        if run:
            changes_weight = move.number is not None and look_at(run.look.setting, move.offset).bold != run.look.bold
            if run.depth == depth and not changes_weight and _goes_on(text, run, move) and _extend(run, [move]):
                continue
            yield run
        if not move.pattern and move.number is None:
            run = None
            continue
        if depth:
            setting = Setting.ASIDE
        elif is_set_off:
            setting = Setting.SET_OFF
        else:
            setting = Setting.OPENS_PARAGRAPH if opens and move is moves[0] else Setting.IN_PROSE
        run = Run([move], move.stated_ply, look_at(setting, move.offset), index, block.indent + number_width, depth)
    if run:
        yield run


def _depths_and_gaps(text: str, block: Block, moves: list[Printed]) -> tuple[list[int], list[str]]:
    """Return how deep in brackets each move stands, and the texts between the moves that stand in none."""
    edges = [block.start, *(edge for move in moves for edge in (move.start, move.marks_end)), block.end]
    if not _BRACKET.search(text, block.start, block.end):
        return [0] * len(moves), [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    depths = []
    depth = 0
    outside = []
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        for bracket in _BRACKET.finditer(text, start, end):
            outside.append("" if depth else text[start : bracket.start()])
            depth = depth + 1 if bracket[0] in "([" else max(0, depth - 1)
            start = bracket.end()
        outside.append("" if depth else text[start:end])
        depths.append(depth)
    return depths[:-1], outside


def _has_few_words(gaps: list[str], allowed: int) -> bool:
    """Return whether the gaps hold no more words than allowed. A result in words does not count."""
    text = " ".join(gaps)
    count = len(list(islice(PROSE_WORD.finditer(text), allowed + _WORDS_OF_A_RESULT + 1)))
    return count <= allowed or (
        count <= allowed + _WORDS_OF_A_RESULT and len(PROSE_WORD.findall(_RESULT.sub(" ", text))) <= allowed
    )


def _goes_on(text: str, run: Run, move: Printed) -> bool:
    """Return whether the text between a run and a move lets the move continue it."""
    last = run.moves[-1]
    if not _only_separators(text, last.marks_end, move.start):
        return False
    if run.is_set_off:
        return True
    gap = text[last.marks_end : move.start]
    if run.first_ply is None:  # "f2, g2, h2" names squares, and a number after a full stop starts something new
        is_listed = last.is_square and "," in gap and (move.is_square or names_a_square(text, last.offset, last.end))
        return not _ends_sentence(gap) and not is_listed
    is_whites_turn = (run.first_ply + len(run.moves)) % 2 == 0
    return move.number is not None or not (_ends_sentence(gap) or (move.is_square and is_whites_turn and "," in gap))


def _is_next_row(text: str, run: Run, row: Run) -> bool:
    """Return whether a row stands right under a run and is set like it."""
    if not (run.is_set_off and row.is_set_off and _only_separators(text, run.end, row.start)):
        return False
    if run.look.in_table != row.look.in_table or (run.look.bold != row.look.bold and row.moves[0].number is not None):
        return False
    is_lone_reply = text[row.start] in ".…" or row.moves[0].number is None
    return text.count("\n", run.end, row.start) <= 2 and (is_lone_reply or abs(row.indent - run.indent) < _DEEPER)


def _extend(run: Run, moves: list[Printed]) -> bool:
    """Add the moves if their numbers agree with the run's."""
    first_ply = run.first_ply
    for count, move in enumerate(moves, len(run.moves)):
        stated = move.stated_ply
        if first_ply is None and stated is not None:
            first_ply = stated - count
            if first_ply < 0 or (run.moves[0].after_dots and first_ply % 2 == 0):
                return False
        elif first_ply is not None:
            ply = first_ply + count
            if (move.after_dots and ply % 2 == 0) or move.number not in (None, ply // 2 + 1):
                return False
    run.moves += moves
    run.first_ply = first_ply
    return True


def _goes_back_into(outer: Run, row: Run) -> bool:
    """Return whether a row is indented below others and begins at one of their moves, so that it varies them."""
    if outer.first_ply is None or not row.first_ply or row.block - outer.last_block > _BLOCKS_OF_A_REMARK:
        return False
    return row.first_ply < outer.first_ply + len(outer.moves) and _DEEPER < row.indent - outer.indent < _BLACKS_COLUMN


def _set_aside_inner_rows(runs: list[Run]) -> None:
    """Mark as variations the rows that are indented further, until the outer ones go on where they stopped."""
    rows = [run for run in runs if run.is_set_off]
    outer: list[int] = []  # the rows that deeper ones may be set into
    for index, run in enumerate(rows):
        while outer and rows[outer[-1]].indent >= run.indent + _DEEPER:
            outer.pop()
        for place in reversed(outer[-2:]):
            earlier = rows[place]
            next_ply = None if earlier.first_ply is None else earlier.first_ply + len(earlier.moves)
            is_resumed = next_ply in run.plies or (run.first_ply is None and run.moves[0].after_dots)
            inner = rows[place + 1 : index] if is_resumed and index - place < _MOST_INNER_ROWS else []
            if inner and all(each.indent >= earlier.indent + _DEEPER for each in inner):
                for each in inner:
                    each.look = each.look._replace(setting=Setting.ASIDE)
                while outer[-1] != place:
                    outer.pop()
                break
        if index and _goes_back_into(rows[index - 1], run):
            run.look = run.look._replace(setting=Setting.ASIDE)
        if outer and abs(rows[outer[-1]].indent - run.indent) < _DEEPER:
            outer.pop()
        outer.append(index)


def without_mere_words(runs: list[Run]) -> list[Run]:
    """Drop "castling" and "the Rook takes the Pawn", and "e4" too if the text writes that move otherwise."""
    numbered = (move for run in runs for move in run.moves if move.number and move.pattern)
    pawns = [
        move.is_square
        for move in numbered
        if move.pattern and move.pattern.piece == chess.PAWN and not move.pattern.capture
    ]
    spells_pawns_bare = 2 * sum(pawns) >= len(pawns)

    def is_words(run: Run) -> bool:
        if run.moves[0].is_sure_number or (run.is_set_off and run.first_ply is not None):
            return False
        return all(move.is_word or (move.is_square and not spells_pawns_bare) for move in run.moves) and not (
            run.is_set_off and run.moves[0].is_word
        )

    return [run for run in runs if not is_words(run)]


def count_lone_rows_in(runs: list[Run]) -> None:
    """Give short rows the look of the book's tables: one that ends after White's move has no gap to tell it by."""
    tables = {run.look for run in runs if run.look.in_table}
    for run in runs:
        look = run.look._replace(in_table=True)
        if len(run.moves) <= 2 and look in tables:
            run.look = look
