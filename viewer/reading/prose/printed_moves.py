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
from viewer.reading.moves.rank_first import is_rank_first, rank_first_dialect_at
from viewer.reading.options import Options

_SPACE = r"(?:[ \t\xa0]*+\n)?[ \t\xa0]*+"
_DOTS = rf"(?:[.…](?:[ \t]*+[.…])++|…|{DASH}{{1,4}}(?=[ \t]{{2}}))"  # they stand for White's move
_NUMBER = rf"""(?P<lead>(?:\(?\d{{1,3}}[.)]?[ \t]*+)?{_DOTS}[ \t]{{2,}}+)?
    (?:\((?P<bracketed>[1-9]\d{{0,2}})\)|(?P<number>[1-9]\d{{0,2}})(?![\d,:]|\.\d))
    (?:{_SPACE}(?P<dots>[.)]?{_SPACE}{_DOTS}(?:{_SPACE}\.)*+),?|(?P<stop>[ ]?[.)]{DASH}?))?{_SPACE}"""
# Most words are passed over here, which is far quicker than asking each notation.
_MAY_BE_A_MOVE = r"""(?= [^\W\d_]{0,2}(?:\.[ ]?)?[♔-♟¢£¤¥¦]?[ ]?[a-hасе]?[1-8]?(?:[x:×х]|[-–—]\s{0,80}+)?[a-hасе][1-8]
    | [^\W\d_]{1,2}\.?[ ]?(?:[a-h][1-8][ ]?)?(?:[x×]|n\.|nimmt)[ ][a-h] | [a-h][1-8]
    | [a-h][x:×]?[a-h](?![a-z]) | [♔♚]?[0OoО][ ]?[-–—O] | (?i:castl|cas-\n|roch|roque|enroque)
    | (?:Kt|[KQRBNP])(?![a-su-wyz]) | King|Queen|Rook|Bishop|Knight|Pawn )"""
_CASTLING_IN_WORDS = "|".join(
    re.escape(word.capitalize()) for each in VOCABULARIES.values() for word in each.words["castles"]
)
_number = re.compile(rf"(?<![\w.]){_NUMBER}(?=\S)", re.VERBOSE).match
_may_start_a_number = re.compile(r"[(1-9](?<![\w.].)(?<!\(\d)").finditer
_marks = re.compile(rf"(?:[ ]?(?:[!?]{{1,3}}|\([!?]{{1,2}}\))|N\b|[ ]?(?![N=~R])(?:{MARK})(?![^\s,;.)\[\]!?]))*+").match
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
_reply_gap = re.compile(r"[ \t,|]++").match
_the_same = re.compile(r"(?:\d{1,3}\.[ ]*+)?([Tt]he same|Same|[Dd]itto|Do)(?=\.?[ \t]*+(?:\n|\Z))").match
PROSE_WORD = re.compile(
    r"(?<![\w'’-])(?!(?:Castles|mate|check|square|side|King|Queen|Rook|Bishop|Knight|Pawn|takes|his|her|dis"
    r"|Kt\w*|[KQRBN]+Kt\w*|[KQRBNP]x\w*|[A-Z]+ch)\b)[^\W\d_][^\W\d_A-Z]{2,}\b"
)
_DEEPEST_INDENT = 80
_SAMPLED_NUMBERS = 600
_MINOR_SHARE = 50  # a notation that follows fewer than one in so many numbers is not the book's


@dataclass(slots=True)
class Printed:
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
        """Without a full stop that is the sentence's."""
        spelling = text[self.offset : self.end]
        if is_rank_first(self.dialect) and _goes_on_after_a_stop(text, self.end):
            return self.end
        return self.end - (spelling.endswith(".") and (may_end_it or spelling.count(".") == 1))

    @property
    def stated_ply(self) -> int | None:
        return None if self.number is None else 2 * self.number - 2 + self.after_dots


Finder = Callable[[str, int], re.Match[str] | None]


@cache
def _finders(rank_first: bool) -> tuple[Finder, Finder]:
    """One searches for the next place where a move may start, and one matches a misprint."""
    first_letter, may_be_a_move, opens_a_misprint = r"[^\si-np-z,;]", _MAY_BE_A_MOVE, _OPENS_A_MISPRINT
    if rank_first:
        first_letter = r"[^\s,;]"
        may_be_a_move += rf"| (?=(?i:{RANK_FIRST_OUTLINE})|{_CASTLING_IN_WORDS})"
        opens_a_misprint += f"|{PIECE_LETTER}"
    start = starting_with(
        rf"{first_letter}(?<![\w'’/][^.…])",
        rf"""(?P<all> (?<![\w'’/]) (?: (?<!\d[.,]){_NUMBER} | (?P<bare_dots>{_DOTS},?{_SPACE}) | {may_be_a_move} )
        | (?P<late_dots>\.\.\.|…) )""",
    )
    misprint = rf"(?:{opens_a_misprint})(?:[^\s,;()]|[ ](?![ ]|\(?\d+[.)])){{1,28}}"
    return re.compile(start, re.VERBOSE).search, re.compile(misprint).match


def dialects_of(text: str, options: Options) -> list[Dialect]:
    """The dialects in which moves follow the numbers of a text, the commonest first."""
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
    if not options.notation and (rank_first := rank_first_dialect_at(text, sorted(unread))):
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
    scanners = [(dialect, dialect.scanner().match) for dialect in dialects]
    next_start, misprint = _finders(any(map(is_rank_first, dialects)))

    def scan(offset: int) -> tuple[Dialect, Scanned] | None:
        for dialect, match in scanners:
            if found := match(text, offset):
                return dialect, found
        return None

    def misprint_end(offset: int) -> int:
        found = misprint(text, offset)
        cell = found[0] if found else ""
        for space in re.finditer(" (?=[A-Za-h])", cell):  # the reply may follow after a single space
            if space.start() > 2 and scan(offset + space.end()):
                cell = cell[: space.start()]
                break
        cell = cell.rstrip("!?. ")
        return offset + len(cell) if len(cell) > 2 and _has_move_signs(cell) and not PROSE_WORD.search(cell) else 0

    def printed(start: int, offset: int, may_be_misprinted: bool) -> Printed | None:
        found = scan(offset)
        dialect, (end, pattern) = found or (dialects[0], (misprint_end(offset) if may_be_misprinted else 0, None))
        if not end or not (marks := _marks(text, end)):
            return None
        move, spelling = Printed(start, offset, end, marks.end(), pattern, dialect), text[offset:end]
        move.is_square, move.is_word = bool(_is_square(spelling)) and marks.end() == end, bool(_is_word(spelling))
        return move

    position = 0
    while position < len(text) and (lead := next_start(text, position)):
        number = lead["number"] or lead["bracketed"]
        is_sure = bool(lead["bracketed"] or lead["dots"] or lead["stop"])
        move = printed(lead.start(), lead.end("all"), is_sure or (bool(number) and _opens_line(text, lead.start())))
        if not move or _is_a_lone_figure(text, move.offset):
            position = max(lead.start() + 1, lead.end("number") if number and not lead["bracketed"] else 0)
            continue
        move.number, move.is_sure_number = int(number) if number else None, is_sure
        move.after_dots = bool(lead["lead"] or lead["dots"] or lead["bare_dots"] or lead["late_dots"])
        yield move
        position = move.marks_end
        gap = _reply_gap(text, position) if number and not move.after_dots else None
        if gap and move.dialect.notation == "descriptive" and (same := _the_same(text, gap.end())):
            yield Printed(same.start(), same.start(1), same.end(), same.end(), move.pattern, move.dialect)
            position = same.end()
            continue
        if gap and not text[gap.end() : gap.end() + 1].isdigit() and (reply := printed(gap.end(), gap.end(), True)):
            yield reply
            position = reply.marks_end


def _opens_line(text: str, offset: int) -> bool:
    return not text[max(0, offset - _DEEPEST_INDENT) : offset].rpartition("\n")[2].strip()
