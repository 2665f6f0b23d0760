"""The rows of the move table, kept line by line, so that an edit or a fold lays out only the line that it is in."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from viewer.game.record import Game, Node, loose_moves_to, variation_start, walk
from viewer.game.scratch import ScratchTree
from viewer.gui.moves.running_text import as_paragraphs
from viewer.writing.notes import stretches_of
from viewer.writing.rows import MoveRow, NotePart, NoteRow, PartKind, main_line_rows, variation_rows
from viewer.writing.style import Speller

_MOVES_WHEN_FOLDED = 3
_LONG_VARIATION = 6  # plies from which one can be folded, even if it has no variations of its own


class ChoiceRow(NamedTuple):
    """A row that says what is uncertain at a move, and offers the moves that could stand there or after it."""

    node: Node


Row = MoveRow | NoteRow | ChoiceRow


class RowChange(NamedTuple):
    """A change to the table's rows: from `row` on they differ, and there are `growth` more of them, or fewer."""

    row: int
    growth: int


class _OutlineLine:
    """The main line or one variation of an outline, with its own rows and the lines that branch from it."""

    def __init__(self, first: Node, parent: _OutlineLine | None) -> None:
        self.first = first
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.entries: list[Row | _OutlineLine] = []
        self.starts = [0]  # the row of each entry within the line, and their end
        self.index = 0  # among its parent's entries
        self.entry_of: dict[Node, int] = {}

    def count_rows(self) -> None:
        """Works out the row at which each entry starts, and the total."""
        self.starts = [
            0,
            *accumulate(entry.starts[-1] if isinstance(entry, _OutlineLine) else 1 for entry in self.entries),
        ]


class Outline:
    """The sequence of the move table's rows for one game, with its variations folded or unfolded."""

    def __init__(
        self, game: Game, speller: Speller, folded: set[Node], scratch: ScratchTree, is_running_text: bool
    ) -> None:
        self._game = game
        self.root = game.root
        self.folded = folded
        self.speller = speller
        self.scratch = scratch
        self.is_running_text = is_running_text
        self._quoted_in: dict[Node, _OutlineLine] = {}  # the moves that are shown only within a comment
        self._lines: dict[Node, _OutlineLine] = {}  # by first move; some may no longer be in the game
        self._main = _OutlineLine(game.root, None)
        self._lay_out(self._main)

    def __len__(self) -> int:
        return self._main.starts[-1]

    def __getitem__(self, row: int) -> Row:
        return self._find(row)[0]

    def __iter__(self) -> Iterator[Row]:
        return map(self.__getitem__, range(len(self)))

    def _find(self, row: int) -> tuple[Row, _OutlineLine, int]:
        """Return a row, the line that it belongs to, and its index among that line's entries."""
        line = self._main
        while True:
            index = bisect_right(line.starts, row) - 1
            entry = line.entries[index]
            if not isinstance(entry, _OutlineLine):
                return entry, line, index
            row -= line.starts[index]
            line = entry

    def foldable_at(self, row: int) -> Node | None:
        """Return the first move of the long variation that starts in this row, or None."""
        _, line, index = self._find(row)
        is_long = _is_long(line.first) or line.first in self.folded
        return line.first if line.depth and not index and is_long else None

    def row_of(self, node: Node) -> int | None:
        """Return the row that shows a move, or None for the start of the game and for a move that is folded away."""
        line = None if any(self._folds_above(node)[1:]) else self._line_of(node)
        return self._top_of(line) + line.starts[line.entry_of[node]] if line and node in line.entry_of else None

    def hiding(self, node: Node) -> list[Node]:
        """Return the first moves of the folded variations that hide `node`, the outermost first."""
        return [] if self.row_of(node) is not None else list(filter(None, reversed(self._folds_above(node))))

    def _folds_above(self, node: Node) -> list[Node | None]:
        """Return, for each variation that holds `node` from the innermost on, its first move if it is folded."""
        folds = []
        first = variation_start(node) if self.folded else None
        while first and first.parent:
            folds.append(first if first in self.folded else None)
            first = variation_start(first.parent)
        return folds

    def _line_of(self, node: Node) -> _OutlineLine | None:
        """Returns the line of the outline that shows a move, if any does."""
        first = variation_start(node)
        return self._quoted_in.get(node) or (self._lines.get(first) if first else self._main)

    def _top_of(self, line: _OutlineLine) -> int:
        """Return the row in which a line starts."""
        row = 0
        while line.parent:
            row = row + line.parent.starts[line.index]
            line = line.parent
        return row

    def refresh(self, nodes: list[Node]) -> Iterator[RowChange]:
        """Lay out again the lines that hold these moves."""
        done: set[_OutlineLine] = set()
        for node in sorted(nodes, key=lambda node: node.depth):
            line = None if any(self._folds_above(node)[1:]) else self._line_of(node)
            if line and line not in done:
                done.add(line)
                old = line.entries
                old_starts = line.starts
                self._lay_out(line)
                above = line.parent
                while above:
                    above.count_rows()
                    above = above.parent
                pairs = enumerate(zip(old, line.entries, strict=False))
                same = next((index for index, (was, now) in pairs if was != now), min(len(old), len(line.entries)))
                yield RowChange(self._top_of(line) + line.starts[same], line.starts[-1] - old_starts[-1])

    def _lay_out(self, top: _OutlineLine) -> None:
        """Compute the rows of a line and of its new variations. Those that it already has keep their rows."""
        lines = [top]
        for line in lines:
            known = {entry.first: entry for entry in line.entries if isinstance(entry, _OutlineLine)}
            for node in line.entry_of:
                if self._quoted_in.get(node) is line:
                    del self._quoted_in[node]
            items = list(map(self._with_quotes, self._with_choices(line)))
            quoted = {
                part.node
                for item in items
                if isinstance(item, NoteRow)
                for part in item.parts
                if part.kind is PartKind.QUOTED_MOVE
            }
            told = (
                {item for item in items if isinstance(item, Node) and self._is_told(item, quoted)} if quoted else set()
            )
            only_quoted = {node for node in quoted if _is_loose(node)}.union(*map(walk, told))
            self._quoted_in |= dict.fromkeys(only_quoted, line)
            line.entries = []
            line.entry_of = {}
            for item in (candidate for candidate in items if not (isinstance(candidate, Node) and candidate in told)):
                if only_quoted and isinstance(item, NoteRow):
                    line.entry_of = {
                        part.node: len(line.entries) for part in item.parts if part.node in only_quoted
                    } | line.entry_of
                if isinstance(item, Node):
                    if item not in known:
                        lines.append(known.setdefault(item, _OutlineLine(item, line)))
                    self._lines[item] = known[item]
                    known[item].index = len(line.entries)
                line.entry_of |= dict.fromkeys(_moves_in(item), len(line.entries))
                line.entries.append(known[item] if isinstance(item, Node) else item)
        for line in reversed(lines):
            line.count_rows()

    def _is_told(self, first: Node, quoted: set[Node]) -> bool:
        """Return whether a variation needs no rows: a comment names all of it, and no scratch line leaves it."""
        return _is_quoted_whole(first, quoted) and not any(map(self.scratch.after, walk(first)))

    def _with_quotes(self, item: Row | Node) -> Row | Node:
        """Return a row in which the moves that its comments name are parts of their own."""
        if not isinstance(item, NoteRow) or all(part.kind is not PartKind.COMMENT for part in item.parts):
            return item
        parts = []
        for part in item.parts:
            stretches = (
                stretches_of(part.text, self._game, part.node, self.speller) if part.kind is PartKind.COMMENT else []
            )
            parts += [
                part._replace(text=stretch, joins=index > 0)
                if isinstance(stretch, str)
                else NotePart(PartKind.QUOTED_MOVE, stretch, joins=index > 0)
                for index, stretch in enumerate(stretches)
            ] or [part]
        return item._replace(parts=parts)

    def _with_choices(self, line: _OutlineLine) -> Iterator[Row | Node]:
        """Yield a line's rows and the first moves of its variations, with choices and scratch lines among them."""
        if line.first in self.folded:
            yield self._folded_row(line)
            return
        first = line.first
        waiting: list[Row | Node] = [ChoiceRow(first)] if not line.depth and _in_doubt(first) else []
        for item in self._rows_of(line):
            is_a_note = isinstance(item, NoteRow) and not item.depth and not _moves_in(item)
            if not is_a_note:  # a move's own notes come before its choices
                yield from waiting
                waiting = []
            yield item
            for node in _moves_in(item):
                waiting += [ChoiceRow(node)] if _in_doubt(node) else []
                waiting += self._scratch_below(node)
        yield from waiting

    def _rows_of(self, line: _OutlineLine) -> Iterator[MoveRow | NoteRow | Node]:
        """Return the game's own rows of a line, in the layout that is chosen."""
        if line.depth:
            return variation_rows(line.first, line.depth, self.speller)
        rows = main_line_rows(line.first, self.speller)
        return as_paragraphs(rows, ends_with=self._has_rows_below) if self.is_running_text else rows

    def _has_rows_below(self, node: Node) -> bool:
        """Return whether choices or a scratch line stand below this move."""
        return _in_doubt(node) or bool(self._scratch_below(node))

    def _scratch_below(self, node: Node) -> list[Node]:
        """Return the first moves of the scratch lines that replace this move, or go on where its line ends."""
        parent = node.parent
        instead = self.scratch.after(parent) if parent and parent.children[:1] == [node] else []
        beyond = [] if node.children else self.scratch.after(node)
        return instead + beyond

    def _folded_row(self, line: _OutlineLine) -> NoteRow:
        """Return the one row that stands for a folded variation."""
        row = next(variation_rows(line.first, line.depth, self.speller))
        assert isinstance(row, NoteRow)
        moves = [part for part in row.parts if part.is_move][:_MOVES_WHEN_FOLDED]
        return NoteRow(line.depth, [*moves, NotePart(PartKind.COMMENT, line.first, "…")], line.first)


def long_variations(root: Node) -> set[Node]:
    """Return the first moves of all variations that are long enough to fold."""
    return {first for node in walk(root) for first in node.children[1:] if _is_long(first)}


def _is_quoted_whole(first: Node, quoted: set[Node]) -> bool:
    """Return whether a comment names every move of this variation, so that it need not stand again below."""
    return all(node in quoted and not (node.comments or node.comments_before or node.unread) for node in walk(first))


def _is_loose(node: Node) -> bool:
    """Return whether a move is only named in a comment, and is not part of the game's tree."""
    return bool(loose_moves_to(node))


def _is_long(node: Node) -> bool:
    """Return whether the variation that starts at this move is long or branches, and so can be folded."""
    for _ in range(_LONG_VARIATION - 1):
        if len(node.children) != 1:
            return bool(node.children)
        node = node.children[0]
    return True


def _moves_in(item: Row | Node) -> list[Node]:
    """Returns the moves that a row shows."""
    if isinstance(item, MoveRow):
        return list(filter(None, (item.white, item.black)))
    return [part.node for part in item.parts if part.is_move] if isinstance(item, NoteRow) else []


def _in_doubt(node: Node) -> bool:
    """Return whether a move has a problem, other readings, or suggestions for what follows it."""
    return bool(node.problems or node.candidates or node.suggestions)
