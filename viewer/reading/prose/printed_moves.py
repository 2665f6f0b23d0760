"""Finds all that is spelt like a move in a text, with its number. Whether it is one, the rules of chess say later."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from viewer.notation.core.definition import Scanned
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.core.marks import MARK
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.regex_parts import DASH, starting_with
from viewer.notation.descriptive.vocabulary import PIECE_LETTER, RANK_FIRST_OUTLINE, VOCABULARIES
from viewer.notation.dialect import Dialect
from viewer.reading.decoding.guesses import UNKNOWN_FIGURINE, with_any_piece
from viewer.reading.moves.irregular_words import (
    MOVE_SHAPED_WORD,
    PLACEHOLDER,
    first_joined_move,
    is_before_number,
    white_half,
)
from viewer.reading.moves.rank_first import is_rank_first, rank_first_dialect_at
from viewer.reading.options import Options

_SPACE = r"(?:[ \t\xa0]*+\n)?[ \t\xa0]*+"
_DOTS = rf"(?:[.…](?>[ \t]*+[.…])++|…|{DASH}{{1,4}}(?=[ \t]{{2}}))"  # they stand for White's move
_NUMBER = rf"""(?P<lead>(?:\(?\d{{1,3}}[.)]?[ \t]*+)?{_DOTS}[ \t]{{2,}}+)?
    (?:\((?P<bracketed>[1-9]\d{{0,2}})\)|(?P<number>[1-9]\d{{0,2}})(?![\d,:]|\.(?!0{DASH}0)\d))
    (?:{_SPACE}(?P<dots>[.)]?{_SPACE}{_DOTS}(?>{_SPACE}\.)*+),?|(?P<stop>[ ]?[.)]{DASH}?))?{_SPACE}"""
# Most words are passed over here, which is far quicker than asking each notation.
_MAY_BE_A_MOVE = r"""(?= [^\W\d_]{0,2}(?:\.[ ]?)?[♔-♟¢£¤¥¦]?[ ]?[a-hасе]?[1-8]?(?:[x:×х*]|[-–—]\s{0,80}+)?[a-hасе][1-8]
    | [^\W\d_]{1,2}\.?[ ]?(?:[a-h][1-8][ ]?)?(?:[x×]|n\.|nimmt)[ ][a-h] | [a-h][1-8]
    | [a-h][x:×]?[a-h](?![a-z]) | [♔♚]?[0OoО][ ]?[-–—O] | (?i:castl|cas-\n|roch|roque|enroque)
    | (?:Kt|[KQRBNP])(?![a-su-wyz]) | King|Queen|Rook|Bishop|Knight|Pawn )"""
_CASTLING_IN_WORDS = "|".join(
    re.escape(word.capitalize()) for each in VOCABULARIES.values() for word in each.words["castles"]
)
_number = re.compile(rf"(?<![\w.]){_NUMBER}(?=\S)", re.VERBOSE).match
_may_start_a_number = re.compile(r"[(1-9](?<![\w.].)(?<!\(\d)").finditer
_marks = re.compile(
    rf"""(?> [ ]?(?:[!?]{{1,3}}|\([!?]{{1,2}}\)) | N\b | [ ][N=](?=[\[\])])
    | (?:[ ]?(?![N=~R])|(?==)|[ ](?==[/+∞])) (?:{MARK}) (?![^\s,;.)\[\]!?♔-♟]) )*+""",
    re.VERBOSE,
).match
_joined_number = re.compile(rf"(?=[1-9]){_NUMBER}(?=\S)", re.VERBOSE).match
# The letters before a digit are a word, unless they and the digit are spelt like a move or a square.
_ends_in_a_square = re.compile(r"(?<![^\W\d_])(?:Kt|[A-Z]{1,3})?[a-h]?[x×]?[KQRBNP]?[a-hA-Z]t?[1-8]\Z").search
_OPENS_A_MISPRINT = r"[KQRBNPO0]|[^\W\d_]{1,2}[a-h]\d|[a-h]\w\b|[a-h]x"
_has_move_signs = re.compile(rf"\d|{DASH}|[x×]|\bto\b|takes").search
_is_square = re.compile(r"[a-h][1-8](?:-[a-h][1-8])?").fullmatch
_is_word = re.compile(
    r"[a-h]{2}|(?:Castl(?:e|ing)|CASTL\w+|castl\w+|ro[cq]\w+|enro[cq]\w+)\b.*"
    r"|(?:King|Queen|Rook|Bishop|Knight|Pawn)\b.*|.*[ ]moves\.?",
    re.DOTALL,
).fullmatch
_letter_of_a_piece = re.compile(r"([^\W\d_])\S{0,7}?[ ]?[a-hасе][1-8]").match
_is_a_lone_figure = re.compile(r"000?[ \t]*+\n(?![ \t]*+\d)").match  # castling only among other moves
_goes_on_after_a_stop = re.compile(r"[,;]|[ ][a-zà-ÿ]").match  # so the stop was an abbreviation's
FIGURES_CELL = r"(?<=[ \t]{2})[-+]?\d{1,2}[.:]\d\d?[x*]?(?=[ \t]{2})"  # a time or an evaluation, in a column of its own
_reply_gap = re.compile(rf"(?>[ \t,|]|{FIGURES_CELL})++").match
_placeholder_reply = re.compile(rf"(?P<marks>[!?]{{0,2}})[ \t]++(?P<sign>{PLACEHOLDER.pattern})").match
_is_an_opening_code = re.compile(r"[A-E]\d\d").fullmatch
_the_same = re.compile(r"(?:\d{1,3}\.[ ]*+)?([Tt]he same|Same|[Dd]itto|Do)(?=\.?[ \t]*+(?:\n|\Z))").match
PROSE_WORD = re.compile(
    r"(?<![\w'’-])(?!(?:Castles|mate|check|square|side|King|Queen|Rook|Bishop|Knight|Pawn|takes|his|her|dis"
    r"|Kt\w*|[KQRBN]+Kt\w*|[KQRBNP]x\w*|[A-Z]+ch)\b)[^\W\d_][^\W\d_A-Z]{2,}\b"
)
_DEEPEST_INDENT = 80
_LONGEST_MOVE = 8
_SAMPLED_NUMBERS = 600
_MINOR_SHARE = 50  # a notation that follows fewer than one in so many numbers is not the book's


@dataclass(slots=True)
class Printed:
    """A stretch of prose that may be a move, with its number and marks."""

    start: int  # of its number, if it has one
    offset: int
    end: int
    marks_end: int
    pattern: MovePattern | None  # None for a misprint that stands in a move's place
    dialect: Dialect
    number: int | None = None
    after_dots: bool = False
    is_sure_number: bool = False  # it has a stop or brackets, so it is no rank and no word's number
    is_square: bool = False  # "e4" may only name one
    is_word: bool = False  # as may "castling" and "Rook takes Pawn" be plain words

    def end_in_sentence(self, text: str, may_end_it: bool) -> int:
        """Return where the move ends, without a full stop that belongs to the sentence."""
        spelling = text[self.offset : self.end]
        if is_rank_first(self.dialect) and _goes_on_after_a_stop(text, self.end):
            return self.end
        if spelling.endswith(".") and (may_end_it or spelling.count(".") == 1):
            return self.end - 1
        return self.end

    @property
    def stated_ply(self) -> int | None:
        """Return the ply that the number and dots state, counted from 0."""
        if self.number is None:
            return None
        return 2 * self.number - (1 if self.after_dots else 2)


Finder = Callable[[str, int], re.Match[str] | None]


@cache
def _finders(rank_first: bool) -> tuple[Finder, Finder]:
    """Return a search for the next place where a move may start, and a matcher of misprints."""
    first_letter = r"[^\si-np-z,;]"
    may_be_a_move = _MAY_BE_A_MOVE
    opens_a_misprint = _OPENS_A_MISPRINT
    if rank_first:
        first_letter = r"[^\s,;]"
        may_be_a_move += rf"| (?=(?i:{RANK_FIRST_OUTLINE})|{_CASTLING_IN_WORDS})"
        opens_a_misprint += f"|{PIECE_LETTER}"
    start = starting_with(
        rf"{first_letter}(?<![\w'’/][^.…1-9])",
        rf"""(?P<all> (?<![\w'’/]) (?: (?<!\d[.,]){_NUMBER} | (?P<bare_dots>{_DOTS},?{_SPACE}) | {may_be_a_move} )
        | (?P<late_dots>\.\.\.|…) | (?<=[^\W\d_]{{2}})(?P<after_a_word>)(?=[1-9]) )""",
    )
    misprint = rf"(?:{opens_a_misprint})(?:[^\s,;()]|[ ](?![ ]|\(?\d+[.)])){{1,28}}"
    return re.compile(start, re.VERBOSE).search, re.compile(misprint).match


def dialects_of(text: str, options: Options) -> list[Dialect]:
    """Return the dialects in which moves follow the numbers of a text, the commonest first."""
    starts = [found.start() for found in _may_start_a_number(text)]
    places = [
        found.end() for start in starts[:: len(starts) // _SAMPLED_NUMBERS + 1] if (found := _number(text, start))
    ]
    notations = (options.notation,) if options.notation else ("san", "descriptive")
    counts: Counter[Dialect] = Counter()
    dialects = (each for each in options.dialects() if not each.ignore_case and each.notation in notations)
    letters: set[str] = set()  # of pieces, where English finds no move: no language without one can do better
    unread = set(places)
    for dialect in sorted(dialects, key=lambda each: each.language != ENGLISH):
        if dialect.language == ENGLISH or Dialect() not in counts or letters & _letters_of(dialect.language):
            match = dialect.scanner().match
            missed = [place for place in places if not match(text, place)]
            counts[dialect] = len(places) - len(missed)
            if dialect.language == ENGLISH:
                unread.intersection_update(missed)
            if dialect == Dialect():
                letters = {found[1] for place in missed if (found := _letter_of_a_piece(text, place))}
    rank_first = None if options.notation else rank_first_dialect_at(text, sorted(unread))
    if rank_first:
        count = sum(bool(rank_first.scanner().match(text, place)) for place in places)
        if count * _MINOR_SHARE >= len(places):
            counts[rank_first] = count
    best: dict[str, Dialect] = {}
    for dialect, _ in counts.most_common():
        best.setdefault(dialect.notation, dialect)
    most = max(counts.values())
    return [dialect for dialect in best.values() if counts[dialect] or most < _MINOR_SHARE]


def _letters_of(language: str) -> set[str]:
    return {letter[0] for letter in languages()[language].read}


def printed_moves(text: str, dialects: Sequence[Dialect]) -> Iterator[Printed]:
    """Yield all that may be a move in a text, in the order of the text."""
    return _MoveFinder(text, dialects).moves()


class _MoveFinder:
    """A pass over one text that finds its moves in the given dialects."""

    def __init__(self, text: str, dialects: Sequence[Dialect]) -> None:
        self._text = text
        self._dialects = dialects
        self._scanners = [(dialect, dialect.scanner().match) for dialect in dialects]
        self._algebraic = next((dialect for dialect in dialects if dialect.notation == "san"), None)
        self._next_start, self._misprint = _finders(any(map(is_rank_first, dialects)))
        self._last_number: int | None = None

    def moves(self) -> Iterator[Printed]:
        text = self._text
        position = 0
        while lead := self._next_start(text, position):
            move = self._move_after(lead)
            if not move or _is_a_lone_figure(text, move.offset):
                position = max(lead.start() + 1, lead.end("number"))
                continue
            while move:
                self._last_number = move.number or self._last_number
                following = self._placeholder_after(move) or self._joined_to(move) or self._reply_to(move)
                yield move
                position = move.marks_end
                move = following

    def _move_after(self, lead: re.Match[str]) -> Printed | None:
        """Return the move at a place that the search found, with the number and dots before it."""
        start = lead.start()
        if lead["after_a_word"] is not None:
            return self._move_after_a_word(start)
        if lead["number"] or lead["bracketed"]:
            return self._numbered_move(lead, lead.end("all"))
        move = self._move_at(start, lead.end("all"))
        if not move:
            move = self._joined_move_at(start, lead.end("all"))
            if move and not _joined_number(self._text, move.end):
                return None  # without any number, "a1b2c3" may be a code
        if move:
            move.after_dots = bool(lead["bare_dots"] or lead["late_dots"])
        return move

    def _move_after_a_word(self, start: int) -> Printed | None:
        """Return the move whose number has lost the space before it, as in "with15... Rac8"."""
        lead = _joined_number(self._text, start)
        if not lead or not self._scan(lead.end()):
            return None
        if _ends_in_a_square(self._text, max(0, start - _LONGEST_MOVE), lead.end("number")):
            return None
        return self._numbered_move(lead, lead.end())

    def _numbered_move(self, lead: re.Match[str], offset: int) -> Printed | None:
        """Return the move at `offset`, under the number that `lead` has matched."""
        start = lead.start()
        number = int(lead["number"] or lead["bracketed"])
        after_dots = bool(lead["lead"] or lead["dots"])
        is_sure = bool(lead["bracketed"] or lead["dots"] or lead["stop"])
        move = self._move_at(start, offset) or self._joined_move_at(start, offset)
        if not move and (is_sure or _opens_line(self._text, start) or self._last_number == number - 1):
            move = self._move_shaped_word_at(start, offset)
            if not move and not after_dots and self._last_number == number - 1:
                placeholder = PLACEHOLDER.match(self._text, offset)
                move = self._printed(start, offset, placeholder.end()) if placeholder else None
        if not move and (is_sure or _opens_line(self._text, start)):
            move = self._misprint_at(start, offset)
        if not move:
            return None
        if move.dialect is self._algebraic and not after_dots:
            half = white_half(move.dialect.scanner().match, self._text, offset, move.end, number)
            if half:
                move = self._printed(start, offset, *half, move.dialect)
        move.number = number
        move.is_sure_number = is_sure
        move.after_dots = after_dots
        return move

    def _placeholder_after(self, white: Printed) -> Printed | None:
        """Return the "?" or "___" that stands for Black's reply, and take it out of the marks of White's move."""
        if white.number is None or white.after_dots:
            return None
        found = _placeholder_reply(self._text, white.end)
        if not found or not is_before_number(self._text, found.end(), white.number + 1):
            return None
        white.marks_end = min(white.marks_end, found.end("marks"))
        return self._printed(found.start("sign"), found.start("sign"), found.end())

    def _joined_to(self, move: Printed) -> Printed | None:
        """Return the move that follows another without a space."""
        offset = move.marks_end
        if move.dialect is not self._algebraic or not self._text[offset : offset + 1].isalnum():
            return None
        lead = _joined_number(self._text, offset)
        if lead:
            return self._numbered_move(lead, lead.end())
        return self._move_at(offset, offset) or self._joined_move_at(offset, offset)

    def _reply_to(self, white: Printed) -> Printed | None:
        """Return Black's move after White's numbered one. In that place, a misprint counts too."""
        if white.number is None or white.after_dots:
            return None
        gap = _reply_gap(self._text, white.marks_end)
        if not gap:
            return None
        offset = gap.end()
        same = _the_same(self._text, offset) if white.dialect.notation == "descriptive" else None
        if same:
            return Printed(same.start(), same.start(1), same.end(), same.end(), white.pattern, white.dialect)
        if self._text[offset : offset + 1].isdigit():
            return self._joined_move_at(offset, offset)  # castling with zeros
        return (
            self._move_at(offset, offset)
            or self._joined_move_at(offset, offset)
            or self._move_shaped_word_at(offset, offset)
            or self._misprint_at(offset, offset)
        )

    def _scan(self, offset: int) -> tuple[Dialect, Scanned] | None:
        for dialect, match in self._scanners:
            found = match(self._text, offset)
            if found:
                return dialect, found
        if self._algebraic and self._text.startswith(UNKNOWN_FIGURINE, offset):
            unknown = with_any_piece(self._text[offset : offset + _LONGEST_MOVE])
            return (self._algebraic, (offset + unknown[0], unknown[1])) if unknown else None
        return None

    def _move_at(self, start: int, offset: int) -> Printed | None:
        found = self._scan(offset)
        if not found:
            return None
        dialect, (end, pattern) = found
        return self._printed(start, offset, end, pattern, dialect)

    def _joined_move_at(self, start: int, offset: int) -> Printed | None:
        if not self._algebraic:
            return None
        found = first_joined_move(self._algebraic.scanner().match, self._text, offset)
        return self._printed(start, offset, *found, self._algebraic) if found else None

    def _move_shaped_word_at(self, start: int, offset: int) -> Printed | None:
        found = MOVE_SHAPED_WORD.match(self._text, offset) if self._dialects[0] is self._algebraic else None
        return self._printed(start, offset, found.end()) if found else None

    def _misprint_at(self, start: int, offset: int) -> Printed | None:
        """Return an unreadable move that may have spaces in it, such as "P - K 9"."""
        found = self._misprint(self._text, offset)
        if not found:
            return None
        cell = found[0]
        for space in re.finditer(" (?=[A-Za-h])", cell):  # the reply may follow after a single space
            if space.start() > 2 and self._scan(offset + space.end()):
                cell = cell[: space.start()]
                break
        cell = cell.rstrip("!?. ")
        if len(cell) <= 2 or _is_an_opening_code(cell) or not _has_move_signs(cell) or PROSE_WORD.search(cell):
            return None
        return self._printed(start, offset, offset + len(cell))

    def _printed(
        self, start: int, offset: int, end: int, pattern: MovePattern | None = None, dialect: Dialect | None = None
    ) -> Printed:
        """Return the move in this span, with the marks that follow it."""
        marks = _marks(self._text, end)
        assert marks
        move = Printed(start, offset, end, marks.end(), pattern, dialect or self._dialects[0])
        spelling = self._text[offset:end]
        move.is_square = marks.end() == end and bool(_is_square(spelling))
        move.is_word = bool(_is_word(spelling))
        return move


def _opens_line(text: str, offset: int) -> bool:
    return not text[max(0, offset - _DEEPEST_INDENT) : offset].rpartition("\n")[2].strip()
