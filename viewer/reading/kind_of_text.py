"""Says whether text without tags reads cleanly as movetext. Whatever does not is prose, be it three lines or a book."""

import re

from viewer.formats.markup import without_markup
from viewer.notation.core.results import RESULT
from viewer.notation.dialect import Dialect
from viewer.notation.registry import NOTATIONS
from viewer.reading.moves.headings import is_label
from viewer.reading.moves.irregular_words import MOVE_SHAPED_WORD
from viewer.reading.moves.line_kinds import FEN_LINE, first_dialect, is_move_line, move_number_of, with_whole_sentences
from viewer.reading.moves.movetext import Movetext, TooLarge
from viewer.reading.moves.rank_first import is_rank_first
from viewer.reading.prose.columns import is_rearranged
from viewer.reading.prose.diagrams import find_diagrams
from viewer.reading.prose.piece_lists import listed_positions
from viewer.reading.prose.printed_moves import PROSE_WORD

_LINES = 400  # that are looked at
_LONGEST_LINE = 2000
_TITLE_LINES = 4
_SET_INTO = 3  # letters
_COMMENT = re.compile(r"\{(?!\d+\})[^{}]*+(?:\}[ ]*|\Z)")
_REMARK = re.compile(
    r"\((?:[^()\d]*+)\)|;(?=[^\n;]*[a-z]{3})(?![^\n]*\d+\.)[^\n]*|^%.*|(?:White|Black) offers a draw\.?", re.MULTILINE
)
_RESULT = re.compile(RESULT, re.VERBOSE)
_has_book_signs = re.compile(
    r"\[Footnote|\{\d+\}|(?:\[\s*|\((?i:or|if|not|oder|ou|si)[ ])\d{1,3}[ .]|(?<!\S)\(\d{1,3}\)\s*[\w.]"
).search
_has_stop_after_piece = re.compile(r"[^\W\d_]{1,2}\.[ ]?[a-h][1-8]").search  # "S. g1—f3" is a book's way
_number_in_words = re.compile(r"(?<![\w.])\d{1,3}[ ]?[.…)][.…\s]{0,9}").finditer


def is_movetext(sample: str) -> bool:
    """Return whether text without tags reads as a list of moves rather than as prose."""
    lines = _COMMENT.sub("", without_markup(sample)).split("\n")[:_LINES]
    if _opens_in_a_notation_of_lists(lines):
        return True
    without_fens = ["" if FEN_LINE.match(line) else line[:_LONGEST_LINE] for line in lines]
    kept = "\n".join("" if is_label(line) else line for line in without_fens)
    has_piece_lists = any(listed_positions("\n".join(without_fens)))  # "White: Kg1" is no label
    if _has_book_signs(kept) or is_rearranged(kept) or find_diagrams(kept)[0] or has_piece_lists:
        return False
    titles = 0
    has_moves = False
    is_new_game = True
    for line in filter(str.strip, (_REMARK.sub(" ", line[:_LONGEST_LINE]) for line in with_whole_sentences(lines))):
        if is_label(line) or FEN_LINE.match(line):
            titles = 0
            has_moves = True
            is_new_game = True
            continue
        line = line.lstrip(" \t()")
        number, is_blacks, start = move_number_of(line)
        if number and _has_stop_after_piece(line, start):
            return False
        dialect = first_dialect(line, start) or Dialect()
        if NOTATIONS[dialect.notation].commentary:
            return True
        if not _has_words(line, dialect):
            if titles and not is_new_game and (is_blacks or (number or 0) > 1):
                return False
            if is_move_line(line):
                titles = 0
                has_moves = True
                is_new_game = False
        elif not any(first_dialect(line, found.end()) for found in _number_in_words(line)) and number is None:
            if is_move_line(line):
                has_moves = True
            else:
                titles += 1
            if titles > _TITLE_LINES:
                return False
        else:
            return False
    return not _has_inner_rows(kept) if has_moves else not titles


def _opens_in_a_notation_of_lists(lines: list[str]) -> bool:
    """Return whether the first numbered line is moves in a notation that no book is written in, such as words."""
    for line in with_whole_sentences(lines):
        number, _, start = move_number_of(line[:_LONGEST_LINE])
        if number and not line.lstrip().startswith("("):
            dialect = first_dialect(line, start)
            if not dialect or dialect.notation in ("san", "descriptive") or is_rank_first(dialect):
                return False
            return not _has_words(line[:_LONGEST_LINE], dialect)
    return False


def _has_words(line: str, dialect: Dialect) -> bool:
    """Tell whether a line has words of prose that are neither moves nor comments."""
    line = _RESULT.sub(" ", line)
    if not PROSE_WORD.search(line):
        return False
    try:
        scanned = Movetext(line.replace("(", " ").replace(")", " "), 0, dialect, tagged=False)
    except TooLarge:
        return False
    unread = (move.text for move in scanned.main.moves if not move.pattern)
    return any(PROSE_WORD.search(MOVE_SHAPED_WORD.sub(" ", text)) for text in unread)


def _has_inner_rows(text: str) -> bool:
    """Return whether a variation is printed in rows, with an indent and no brackets."""
    depth = 0
    last = 0
    last_indent = 0
    for line in text.split("\n"):
        number = move_number_of(line)[0]
        indent = len(line) - len(line.lstrip())
        if number and not depth:
            if 1 < number <= last + 1 and last and indent - last_indent >= _SET_INTO:
                return True
            last = number
            last_indent = indent
        depth = max(0, depth + line.count("(") - line.count(")"))
    return False
