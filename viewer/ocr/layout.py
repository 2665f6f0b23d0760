"""Joins the words of a page into rows, and puts those into reading order: column by column, and boxed asides last.

A gap between two words is a gutter if, followed up and down, it runs along prose. The gaps of a table of moves do not.
"""

from __future__ import annotations

import re
from itertools import combinations, pairwise

import numpy as np

from viewer.ocr.preparing import INK, StraightPage
from viewer.ocr.regions import Mask, long_runs, regions_of
from viewer.ocr.words import ScannedWord

Row = list[ScannedWord]

# Lengths are multiples of the size of the type.
_NARROWEST_GUTTER = 0.65
_WIDEST_SPACE = 1.5  # times the usual one, which is wide on a typewriter
_NEXT_ROW = 2.5
_SAME_LINE = 0.5
_BESIDE = 2.2  # between a gutter and the prose along it
_SHORTEST_RULE, _SHORTEST_SIDE = 7, 4  # letters; the second is that of a frame
_THICKEST_RULE = 0.6
_SLOPE_OF_A_RULE = 1 / 80  # at most, on a straight page
_INK_OF_A_RULE = INK + 30  # a thin line pales when the page is reduced
_LETTERS_OF_PROSE, _LETTERS_OF_RUNNING_MOVES = 17, 26
_LINES_OF_PROSE = 2
_MOST_RULES = 300  # the hatching of a picture has thousands, and each is compared with every other
_SAME_RULE = 5  # pixels
_CLEARLY_WIDER = 1.3
_SPANS_COLUMNS = 1.5  # times the width of a row
_MOVE_NUMBER = re.compile(r"\(?(\d{1,3})(?:[.,)](?!\d)|$|(?=[A-Za-h]))")
_has_a_word = re.compile(r"[^\W\d_]{4}").search


def rows_in_order(page: StraightPage, lines: list[Row]) -> list[Row]:
    """Return the rows that the words of a page's lines make, in reading order."""
    lines = _without_doubles(lines)
    gaps = [following.left - word.right for line in lines for word, following in pairwise(line)]
    widest_space = _WIDEST_SPACE * float(np.median(gaps)) if len(gaps) > 2 * len(lines) else 0
    pieces = [piece for line in lines if line for piece in _pieces(line, widest_space)]
    if not pieces:
        return []
    step = max(1, round(page.letter_height / 10))
    ink = np.asarray(page.picture.reduce(step)) < _INK_OF_A_RULE
    across = _rules(ink, page.letter_height / step, _SHORTEST_RULE) * step
    down = _rules(ink.T, page.letter_height / step, _SHORTEST_SIDE)[:, [1, 0, 3, 2]] * step
    rows = _joined(pieces)
    boxes = np.array([_box(row) for row in rows])
    across = across[[not _underlines(rule, boxes, page.letter_height) for rule in across]].reshape(-1, 4)
    order = _order(_widened(boxes), across)
    is_aside = _in_frames(rows, boxes, across, down, page.letter_height)
    return [rows[index] for index in sorted(order, key=lambda index: is_aside[index])]


def _without_doubles(lines: list[Row]) -> list[Row]:
    """Return the lines without a letter at their ends that is only the edge of the next line's word."""
    ends = [(index, word) for index, line in enumerate(lines) if line for word in (line[0], line[-1])]
    places = np.array([(index, word.left, word.right, word.middle) for index, word in ends]).reshape(-1, 4).T

    def is_double(index: int, word: ScannedWord) -> bool:
        owners, lefts, rights, middles = places
        overlaps = (owners != index) & (lefts < word.right - 1) & (rights > word.left + 1)
        is_longer = rights - lefts > word.right - word.left
        return bool((overlaps & is_longer & (np.abs(middles - word.middle) < _SAME_LINE * word.size)).any())

    doubles = {id(word) for index, word in ends if len(word.text) == 1 and is_double(index, word)}
    return [[word for word in line if id(word) not in doubles] for line in lines]


def _pieces(line: Row, widest_space: float) -> list[Row]:
    """Return a line cut at each gap that might be a gutter."""
    pieces = [[line[0]]]
    for word, following in pairwise(line):
        if following.left - word.right >= max(widest_space, _NARROWEST_GUTTER * word.size):
            pieces.append([])
        pieces[-1].append(following)
    return pieces


def _box(row: Row) -> tuple[float, float, float, float]:
    """Return the left, top, right and bottom of the middle of a row, which no other row overlaps."""
    middle = float(np.median([word.middle for word in row]))
    size = float(np.median([word.size for word in row]))
    return row[0].left, middle - size / 4, row[-1].right, middle + size / 4


def _is_prose(row: Row) -> bool:
    text = " ".join(word.text for word in row)
    return len(text) >= (_LETTERS_OF_PROSE if _has_a_word(text) else _LETTERS_OF_RUNNING_MOVES)


def _joined(pieces: list[Row]) -> list[Row]:
    """Return the rows that pieces make when each joins the next on its line, unless a gutter parts them."""
    pieces = sorted(pieces, key=lambda piece: piece[0].left)
    boxes = np.array([_box(piece) for piece in pieces])
    is_prose = np.array([_is_prose(piece) for piece in pieces])
    left_ends = np.array([piece[0].middle for piece in pieces])
    row_of: dict[int, Row] = {}
    rows = []
    for index, piece in enumerate(pieces):
        row = row_of.get(index)
        if row is None:
            row = []
            rows.append(row)
        row += piece
        last = piece[-1]
        is_level = np.abs(left_ends - last.middle) < _SAME_LINE * last.size
        to_the_right = np.flatnonzero(is_level[index + 1 :] & (boxes[index + 1 :, 0] > last.right - last.size))
        following = index + 1 + int(to_the_right[0]) if len(to_the_right) else None
        if following is None or following in row_of:
            continue
        if _is_another_row(row, pieces[following]) and _counts_on(pieces, boxes, following):
            continue
        if not _is_a_gutter(boxes, is_prose, last, pieces[following][0]):
            row_of[following] = row
    return rows


def _is_another_row(row: Row, piece: Row) -> bool:
    """Return whether a piece has the number of a move far from that of the short row before it."""
    own, other = (_MOVE_NUMBER.match(words[0].text) for words in (row, piece))
    is_a_row_of_moves = len(row) > 1 and not _is_prose(row) and piece[0].left - row[-1].right > row[-1].size
    return bool(own and other and is_a_row_of_moves and int(other[1]) - int(own[1]) not in (0, 1))


def _counts_on(pieces: list[Row], boxes: np.ndarray, index: int) -> bool:
    """Return whether a piece's number is borne out by one right above or below it, and so was not misread."""
    size = pieces[index][0].size
    near = (np.abs(boxes[:, :2] - boxes[index, :2]) < [2 * size, _NEXT_ROW * size]).all(axis=1)
    numbers = {int(other): _MOVE_NUMBER.match(pieces[other][0].text) for other in np.flatnonzero(near)}
    own = numbers[index]
    return any(own and number and abs(int(number[1]) - int(own[1])) == 1 for number in numbers.values())


def _is_a_gutter(boxes: np.ndarray, is_prose: np.ndarray, before: ScannedWord, after: ScannedWord) -> bool:
    """Return whether some white channel through the gap between two words runs along several lines of prose."""
    size = before.size
    if after.left - before.right < _NARROWEST_GUTTER * size / 2:
        return False
    lefts, tops, rights, _ = boxes.T
    half = _NARROWEST_GUTTER * size / 4
    for x in np.append(np.arange(before.right + half, after.left - half, size / 2), after.left - half):
        blocked = tops[(lefts < x + half / 2) & (rights > x - half / 2)]
        top = blocked[blocked < before.middle].max(initial=-np.inf)
        bottom = blocked[blocked > before.middle].min(initial=np.inf)
        along = is_prose & (tops > top + size / 2) & (tops < bottom - size / 2)
        on_the_left = (along & (rights < x) & (rights > x - _BESIDE * size)).sum()
        on_the_right = (along & (lefts > x) & (lefts < x + _BESIDE * size)).sum()
        has_a_column_on_the_left = (along & (rights < x)).sum() >= _LINES_OF_PROSE
        if on_the_left > _LINES_OF_PROSE + 1 or (on_the_right > _LINES_OF_PROSE and has_a_column_on_the_left):
            return True
    return False


def _rules(ink: Mask, letter_height: float, shortest: float) -> np.ndarray:
    """Return the boxes of the thin horizontal rules in a mask that are at least so many letters long."""
    thick = ink | np.roll(ink, 1, axis=0)
    boxes = regions_of(long_runs(thick, shortest * letter_height / 2)).boxes()
    length, thickness = (boxes[:, 2:] - boxes[:, :2]).T
    is_thin = thickness < _THICKEST_RULE * letter_height + length * _SLOPE_OF_A_RULE
    rules = np.flatnonzero((length > shortest * letter_height) & is_thin)
    longest = rules[np.argsort(-length[rules], kind="stable")[:_MOST_RULES]]
    return np.asarray(boxes[np.sort(longest)], float)


def _underlines(rule: np.ndarray, boxes: np.ndarray, letter_height: float) -> bool:
    """Return whether a rule lies in a row or right under it, and is no longer than that row."""
    is_near = np.abs((rule[1] + rule[3]) / 2 - boxes[:, 3]) < letter_height
    return bool((is_near & (boxes[:, 0] < rule[0] + letter_height) & (boxes[:, 2] > rule[2] - letter_height)).any())


def _widened(boxes: np.ndarray) -> np.ndarray:
    """Return the boxes with each short row as wide as its column, as the nearest wider row shows it."""
    lefts, tops, rights, bottoms = boxes.T
    slack = 2 * (bottoms - tops)
    widened = boxes.copy()
    for index in range(len(boxes)):
        covers = (lefts < lefts[index] + slack) & (rights > rights[index] - slack)
        covers &= rights - lefts > _CLEARLY_WIDER * (rights[index] - lefts[index])
        for other in sorted(np.flatnonzero(covers), key=lambda other: abs(tops[other] - tops[index]))[:1]:
            low, high = sorted((tops[index], tops[other]))
            between = (tops > low - slack) & (tops < high + slack) & (lefts < rights[other]) & (rights > lefts[other])
            heights = np.sort(tops[between])
            if not (np.diff(heights) < slack[index] / 2).any():  # else that row spans columns
                widened[index, [0, 2]] = min(lefts[index], lefts[other]), max(rights[index], rights[other])
    return widened


def _order(boxes: np.ndarray, rules: np.ndarray) -> list[int]:
    """Return the indexes of rows in reading order, by the two rules of Breuel's topological sort.

    A row comes before those below it, and before those to its right unless something wider stands between them.
    """
    count = len(boxes)
    lefts, tops, rights, _ = np.vstack([boxes, rules]).T
    slack = np.median(boxes[:, 3] - boxes[:, 1])
    overlaps = (lefts[:, None] < rights - slack) & (rights[:, None] > lefts + slack)
    is_over = overlaps & (tops[:, None] < tops)
    is_parted = (is_over.astype(np.float32) @ is_over.astype(np.float32) > 0)[:count, :count].T
    # What stands under a rule across several columns is another article, which need not come before those beside it.
    widths = rights - lefts
    closes = is_over[count:, :count] & (widths[count:, None] > _SPANS_COLUMNS * widths[:count])
    article_top = np.where(closes, tops[count:, None], -np.inf).max(axis=0, initial=-np.inf)
    page_top = tops[:count].min()
    is_left = ~overlaps[:count, :count] & (lefts[:count, None] < lefts[:count]) & ~is_parted
    is_left &= ~((article_top[:, None] > page_top) & (article_top[:, None] > _column_tops(is_over, tops, count)))
    comes_before = is_over[:count, :count] | is_left
    waiting_for = comes_before.sum(axis=0).astype(float)
    order: list[int] = []
    for _ in range(count):
        ready = np.flatnonzero(waiting_for == waiting_for.min())
        goes_on = [index for index in ready if order and is_over[order[-1], index]]
        goes_on = [index for index in goes_on if article_top[index] == article_top[order[-1]]]
        chosen = int(min(goes_on or ready, key=lambda index: tops[index]))
        order.append(chosen)
        waiting_for -= comes_before[chosen]
        waiting_for[chosen] = np.inf
    return order


def _column_tops(is_over: np.ndarray, tops: np.ndarray, count: int) -> np.ndarray:
    """Return for each row where its column begins: under the nearest rule above it, or at the top of the page."""
    rules_above = np.where(is_over[count:, :count], tops[count:, None], -np.inf)
    return np.asarray(rules_above.max(axis=0, initial=-np.inf) + _SAME_RULE)


def _in_frames(rows: list[Row], boxes: np.ndarray, across: np.ndarray, down: np.ndarray, slack: float) -> Mask:
    """Return which rows stand in a ruled frame around some prose, but not around most of the page."""
    framed = np.zeros(len(rows), bool)
    is_prose = np.array([_is_prose(row) for row in rows])
    for upper, lower in combinations(across[across[:, 1].argsort()], 2):
        if max(abs(upper[0] - lower[0]), abs(upper[2] - lower[2])) > slack:
            continue
        reaches = (np.abs(down[:, 1] - upper[1]) < slack) & (np.abs(down[:, 3] - lower[3]) < slack)
        if all((reaches & (np.abs(down[:, 0] - side) < slack)).any() for side in upper[[0, 2]]):
            inside = (boxes[:, :2] > upper[:2] - slack).all(axis=1) & (boxes[:, 2:] < lower[2:] + slack).all(axis=1)
            if (inside & is_prose).sum() >= _LINES_OF_PROSE and 2 * inside.sum() < len(rows):
                framed |= inside
    return framed
