"""Finds each run of numbered moves in a text, and how prominently it is printed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from viewer.notation.core.marks import MARK
from viewer.notation.core.regex_parts import DASH
from viewer.notation.dialect import Dialect
from viewer.reading.prose.run import Printed, Prominence, Run

_SPACE = r"(?:[ \t\xa0]*+\n)?[ \t\xa0]*+"
_NO_MOVE = rf"(?:[.…](?:[ \t]*+[.…])++|…|{DASH}{{1,4}}(?=[ \t]{{2}}))"  # stands in White's column
_NUMBER = re.compile(
    rf"([1-9]\d{{0,2}})(?![\d,:])(?:{_SPACE}(?P<black>\.?{_SPACE}{_NO_MOVE}(?:{_SPACE}\.)*+),?|[ ]?[.)])?{_SPACE}"
)
_RUN_START = re.compile(
    rf"(?<![^\s(\[—:;,_-])(?<![KQRBNt][ -])(?=[1-9])|(?<![^\n])(?:[ \t]*+(?={_NO_MOVE})|[ \t]{{12,}}+(?=\w))"
)
_MARKS = re.compile(rf"(?:[ ]?(?:[!?]{{1,3}}|\([!?]{{1,2}}\))|[ ]?(?![N=~])(?:{MARK})(?!\S))*+")
_ASIDE = r"\((?:[^()]|\([^()]{0,300}\)){0,600}+\)|best\b"
_BETWEEN = re.compile(rf"(?:[ \t\xa0,;._|]++|{_ASIDE}|\n(?![ \t]*+(?:\n|$)))*+")
_MISPRINT = re.compile(r"(?:[KQRBNPO0]|[a-h]\w\b|[a-h]x)(?:[^\s,;]|[ ](?![ ]|\d+\.)){1,28}")
_PROSE_WORD = re.compile(
    r"\b(?!(?:Castles|Resigns|mate|check|square|side|King|Queen|Rook|Bishop|Knight|Pawn|"
    r"takes|sq|his|her|dis|Kt\w*|[KQRBN]+Kt\w*|[KQRBNP]x\w*|\w*ch)\b)[A-Za-z][a-z]{2,}\b"
)
_DOUBT = re.compile(
    r"(?i)\b(?:if|not|instead|better|or|after|because|since|threat\w*|than|would|could|should|e\.g\.|as|with|of|by|then|intending)\b[^.]{0,25}$"
)
_BLACKS_COLUMN = 12  # a lone move indented this far needs neither number nor dots


def find_runs(text: str, dialects: Sequence[Dialect]) -> Iterator[Run]:
    position, next_ply = 0, 0
    while start := _RUN_START.search(text, position):
        run = next(filter(None, (_Reader(text, start.end(), dialect, next_ply).run() for dialect in dialects)), None)
        position = run.end if run else start.end() + 1
        if run:
            yield run
            next_ply = run.next_ply if run.prominence is Prominence.DISPLAYED else next_ply
            for one, other in zip(run.moves, run.moves[1:], strict=False):
                if other.start - one.marks_end > 8:  # a variation in brackets
                    yield from _within(text, one.marks_end, other.start, dialects)


def _within(text: str, start: int, end: int, dialects: Sequence[Dialect]) -> Iterator[Run]:
    for run in find_runs(text[start:end], dialects) if "(" in text[start:end] else ():
        run.moves = [move.shifted(start) for move in run.moves]
        run.prominence = Prominence.ASIDE
        yield run


def _words_outside_brackets(line: str) -> int:
    return len(_PROSE_WORD.findall(re.sub(r"\([^()]*\)", "", line)))


class _Reader:
    def __init__(self, text: str, start: int, dialect: Dialect, next_displayed_ply: int) -> None:
        self._text, self._start, self._dialect, self._ply = text, start, dialect, next_displayed_ply
        self._moves: list[Printed] = []
        self._lines = 0
        line_start = text.rfind("\n", max(0, start - 200), start) + 1 or max(0, start - 200)
        self._opens_line = not text[line_start:start].strip(" \t\xa0_|")
        self._indent = len(text[line_start:start].expandtabs())
        above = text[max(0, line_start - 200) : max(0, line_start - 1)].rpartition("\n")[2]
        self._opens_paragraph = self._opens_line and not above.strip()
        indent_above = len(above.expandtabs()) - len(above.expandtabs().lstrip())
        # Under prose that simply wraps here, the line is no row.
        self._may_be_row = self._opens_line and (
            not above.strip()
            or self._indent > indent_above + 1
            or above.rstrip()[-1] in ".:)!?"
            or len(above.strip()) < 45
            or indent_above > 3
        )

    def run(self) -> Run | None:
        text, position, drift = self._text, self._start, 0
        while True:
            move = self._move_at(position)
            if not move:
                break
            stated = move.ply
            if self._moves and stated != self._ply:
                new_row = self._may_be_row and "\n" in text[self._moves[-1].marks_end : position] and stated > 1
                if not new_row and not (stated == self._ply + 1 and self._may_be_row):
                    break
                first = self._moves[0].ply
                if len(self._moves) == 1 and stated == self._ply + 1 and first and first % 2 == 0:
                    self._moves[0] = self._moves[0]._replace(ply=self._ply)  # Black's move, printed without dots
                elif stated - self._ply not in (1, drift):  # one wrong number is a misprint; two that agree are meant
                    drift, move = stated - self._ply, move._replace(ply=self._ply)
            self._moves.append(move)
            self._ply = move.ply + 1
            between = _BETWEEN.match(text, move.marks_end)
            assert between
            position = between.end()
            self._lines += "\n" in text[move.start : position]
        while self._moves and not self._moves[-1].pattern and not self._may_be_row:
            self._moves.pop()
        is_misprinted_row = self._moves and self._indent > 3 and self._may_be_row
        return self._judged() if is_misprinted_row or any(move.pattern for move in self._moves) else None

    def _move_at(self, start: int) -> Printed | None:
        text, ply, offset = self._text, self._ply, start
        number = _NUMBER.match(text, start)
        if self._moves and self._is_note_under_rows(start):
            return None
        found = self._dialect.match(text, start) if self._moves else None
        if number and not found:
            offset, stated = number.end(), 2 * int(number[1]) - 2
            ply = stated + 1 if number["black"] or (self._moves and stated + 1 == ply) else stated
            found = self._dialect.match(text, offset)
        elif not self._moves and (dots := re.compile(_NO_MOVE + _SPACE).match(text, start)) and ply % 2:
            offset = dots.end()
            found = self._dialect.match(text, offset)
        elif not self._moves and ply % 2 and self._indent >= _BLACKS_COLUMN and self._is_whole_line(start):
            if not (found := self._dialect.match(text, start)):
                return None
        elif not self._moves or (ply % 2 == 0 and not (found and self._is_whole_line(start))):
            return None
        end, pattern = found or (self._misprint_end(offset, bool(number)), None)
        if not end or (pattern and pattern.exact is not None and not pattern.exact):
            return None
        marks = _MARKS.match(text, end)
        assert marks
        return Printed(ply, start, offset, end, marks.end(), pattern)

    def _is_whole_line(self, start: int) -> bool:
        return self._may_be_row and not _PROSE_WORD.search(self._text[start : start + 80].partition("\n")[0])

    def _opens_line_under_rows(self, start: int) -> bool:
        on_new_line = "\n" in self._text[self._moves[-1].marks_end : start]
        return on_new_line and self._may_be_row and len(self._moves) <= 2 * self._lines

    def _is_note_under_rows(self, start: int) -> bool:
        """Under a row, a line that begins with a move and goes on in words is a note. A last row may say a little."""
        if not self._opens_line_under_rows(start):
            return False
        line = self._text[start : start + 100].partition("\n")[0]
        outdented = start - self._text.rfind("\n", 0, start) - 1 < self._indent - 1 < _BLACKS_COLUMN
        allowed = 0 if not line[:1].isdigit() else 1 if outdented else 4 if self._indent < 2 else 99
        return _words_outside_brackets(line) > allowed

    def _misprint_end(self, offset: int, numbered: bool) -> int:
        """Where a cell ends that stands in a move's place and looks like one."""
        found = _MISPRINT.match(self._text, offset)
        if not found or not (self._may_be_row or self._moves):
            return 0
        cell = found[0]
        for space in re.finditer(" (?=[A-Za-h])", cell):  # Black's move may follow after a single space
            if len(cell[: space.start()]) > 2 and self._dialect.match(self._text, offset + space.end()):
                cell = cell[: space.start()]
                break
        same_line = numbered or "\n" not in self._text[self._moves[-1].marks_end : offset] if self._moves else numbered
        return offset + len(cell.rstrip("!? ")) if same_line and len(cell) > 2 and not _PROSE_WORD.search(cell) else 0

    def _judged(self) -> Run:
        text, run = self._text, Run(self._moves, self._dialect)
        rest = text[run.end : run.end + 200].split("\n")
        lines = text.count("\n", run.start, run.end) + 1
        in_columns = any(
            re.search(r"[ ]{2}|\t", text[a.marks_end : b.start].partition("\n")[0])
            for a, b in zip(run.moves[:4], run.moves[1:5], strict=False)
        )
        words_after = _words_outside_brackets(rest[0])
        ends_line = words_after <= (0 if self._indent < 2 and lines == 1 and not in_columns else 9)
        wraps_on = lines == 1 and self._indent < 2 and len(rest) > 1 and rest[1][:1].islower()
        run.tabular = self._may_be_row and len(run.moves) <= 2 * lines and (lines > 1 or in_columns or self._indent > 3)
        long_prose = self._indent < 7 and len(rest[0].strip()) > 30 and not in_columns
        if (
            self._may_be_row
            and ((run.tabular and lines > 1) or (ends_line and not wraps_on and not long_prose))
            and (self._opens_paragraph or run.tabular or not rest[0].strip(" .;,"))
        ):
            run.prominence = Prominence.DISPLAYED
        elif self._opens_paragraph:
            run.prominence = Prominence.OPENS_PARAGRAPH
        else:
            before = text[max(0, run.start - 300) : run.start].rpartition("\n\n")[2]
            if before.count("(") > before.count(")") or _DOUBT.search(before[-45:]):
                run.prominence = Prominence.ASIDE
        return run
