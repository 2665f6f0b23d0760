"""Cuts movetext into written moves, comments, marks and variations. It accounts for every character."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from viewer.base import limits
from viewer.base.messages import Message, MessageError
from viewer.game.comments import UNREAD_MARKER, as_read
from viewer.notation.commentary.endings import translated_ending
from viewer.notation.commentary.mark_words import described_nag, description_at
from viewer.notation.core.definition import Scanned, irregular_scanner
from viewer.notation.core.marks import DIAGRAM, DRAW_OFFER, MARK, nag_of
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.regex_parts import DASH
from viewer.notation.core.results import RESULT
from viewer.notation.descriptive.vocabulary import RANK_FIRST_OUTLINE
from viewer.notation.dialect import Dialect
from viewer.reading.faults import TextFault
from viewer.reading.moves.irregular_words import (
    MOVE_SHAPED_WORD,
    PLACEHOLDER,
    first_joined_move,
    is_before_number,
    misread_number,
    white_half,
)
from viewer.reading.moves.scanned_moves import Written, WrittenLine
from viewer.reading.pgn.syntax import COMMENT

_SEPARATORS = r"[\s,|\x00\x1a\u200b-\u200f\ufeff\xad]*+"
NUMBER = rf"(?P<number>[1-9]\d{{0,4}})(?!\.\d[ ]?s\b)[ \xa0]?(?P<dots>[.…](?>[ \t\xa0]*[.…])*+)(?:{DASH}(?!{DASH}))?"
_TIME = r"\d{1,3}(?::\d\d){1,2}(?:\.\d{1,3})?"
# As Scid and other programs write some NAGs. In prose these are only words.
_WORDED_MARKS = {"D": DIAGRAM, "forced": 7, "inf": 13, "unclear": 13, "zz": 22}
_lead = re.compile(rf"{_SEPARATORS}(?:{NUMBER}{_SEPARATORS})?").match
_is_numbered = re.compile(_SEPARATORS + NUMBER).match
_holds_a_number = re.compile(r"\s\d+\.+ ?\S").search
_prose_word = re.compile(r"(?<![\w'’-])(?!(?:mate|takes|ch|dis|dbl)\b)[a-z]{2,}(?![\w-])").search


@cache
def _layout() -> re.Pattern[str]:
    """Return the expression for every token that is no move. The name of the group that matches is its kind."""
    return re.compile(
        rf"""(?P<offer>\(=\)|(?:White|Black)\s+offers\s+a\s+draw\.?) | (?P<result>{RESULT}) | (?P<mark>{MARK})
        | (?P<worded_mark>{"|".join(_WORDED_MARKS)})(?![^\s()]) | (?P<time>\(\s?{_TIME}\s?\))
        | (?P<open>\() | (?P<close>\)) | (?P<unclosed>\{{) | (?P<semicolon>;) | (?P<escape>(?<![^\n])%[^\n]*)
        | (?P<aside>\[\w{{1,3}}\] | \d{{1,3}}(?:[.,]\d)?[ ]?s\b | {_TIME}(?!\S))
        | (?P<bare>[1-9]\d{{0,2}}(?:[):]|(?!\d)))
        | (?P<dots>[.…]++|(?:{DASH}++|_++|=++)(?!\S)) | (?P<junk>[^\s(){{,;]++(?:\(\w{{1,4}}\)[^\s(){{,;]*+)?)""",
        re.VERBOSE,
    )


def _layout_at(text: str, start: int) -> re.Match[str] | None:
    """Return the token at `start`, where no move stands."""
    return translated_ending(text, start) or description_at(text, start) or _layout().match(text, start)


_comment = re.compile(COMMENT).match
_only_separators = re.compile(_SEPARATORS).fullmatch
_LONGEST_MISPRINT = 60  # letters
_LONGEST_REMARK = 4000  # letters of words without braces that are kept as one stretch
_MOST_RESULTS = 3


class _MoveNumber(NamedTuple):
    """A move number that waits for its move."""

    offset: int
    value: int
    has_dots: bool


class TooLarge(MessageError):
    """The error for movetext that passes one of the limits at `offset`."""

    def __init__(self, offset: int, cause: Message) -> None:
        super().__init__(cause)
        self.offset = offset


class Movetext:
    """The moves and variations of `text` from `start`, as scanned in one dialect.

    With `give_up`, scanning stops at the first thing that is no move.
    """

    def __init__(
        self, text: str, start: int, dialect: Dialect, tagged: bool, give_up: bool = False,
        comment_semicolons: frozenset[int] = frozenset(),
    ) -> None:  # fmt: skip
        self.text = text
        self.dialect = dialect
        self.main = WrittenLine(start)
        self.tail = Written("", start, None, start)  # holds what follows the main line's end
        self.results: list[tuple[int, str]] = []
        self.faults: list[tuple[int, str, Message]] = []  # offset, text, cause
        self.moves_read = 0
        self.unreadable = 0
        self.gave_up_at: int | None = None
        self.spellings: dict[str, MovePattern | None] = {}
        self.ends_in_offer = False
        self._tagged = tagged
        self._comment_semicolons = comment_semicolons
        self._is_algebraic = dialect.notation == "san"
        self._open = [self.main]
        self._semicolon: int | None = None
        self._scan(start, give_up)

    def _scan(self, position: int, give_up: bool) -> None:
        text = self.text
        size = len(text)
        match_move = self.dialect.scanner().match
        match_irregular = irregular_scanner().match
        number: _MoveNumber | None = None
        self.main.end = size
        while self.gave_up_at is None:
            lead = _lead(text, position)
            assert lead
            position = lead.end()
            if lead[1]:
                number = _MoveNumber(lead.start(1), int(lead[1]), lead[2] != ".")
            if position >= size:
                break
            found = match_move(text, position) or match_irregular(text, position) or self._joined_move(position)
            if found:
                if number and not number.has_dots and self._is_algebraic:
                    found = white_half(match_move, text, position, found[0], number.value) or found
                self._add(position, found[0], found[1], number)
                self.moves_read += 1
                position = found[0]
                number = None
                continue
            comment = _comment(text, position) if text[position] == "{" else None
            if comment:
                self._add_comment(comment[0][1:-1])
                if comment[0].count("{") > comment[0].count("}") and _holds_a_number(comment[0].rpartition("{")[0]):
                    self.faults.append((position, "{", TextFault.COMMENT_SWALLOWS_MOVES()))
                position = comment.end()
            elif not lead[1] or not _is_numbered(text, position):
                position, number = self._scan_other(position, number, give_up)
        if self.gave_up_at is not None:
            return
        for line in self._open[1:]:
            line.end = size
        if len(self._open) > 1:
            self.faults.append((self._open[1].start - 1, "(", TextFault.OPEN_VARIATION()))

    def _joined_move(self, position: int) -> Scanned | None:
        if not self._is_algebraic or self.dialect.ignore_case:
            return None
        return first_joined_move(self.dialect.scanner().match, self.text, position)

    def _scan_other(self, position: int, number: _MoveNumber | None, give_up: bool) -> tuple[int, _MoveNumber | None]:
        """Take in a token that is neither move nor comment. Return where to go on, and the number that still waits."""
        misread = None if number else misread_number(self.text, position)
        if misread:
            value, has_dots, end = misread
            return end, _MoveNumber(position, value, has_dots)
        placeholder = self._placeholder(position, number)
        token = placeholder or _layout_at(self.text, position)
        assert token
        kind = token.lastgroup
        if placeholder or self._is_junk(token, number):
            if give_up:
                self.gave_up_at = position
                return position, number
            self.unreadable += 1
            if not placeholder and self._continues_junk(position, number):
                last = self._open[-1].last
                last.text = self.text[last.offset : token.end()]
            else:
                self._add(position, token.end(), None, number)
            return token.end(), None
        if kind == "bare":
            return token.end(), _MoveNumber(position, int(token[0].rstrip("):")), has_dots=False)
        if kind == "dots":
            return token.end(), number._replace(has_dots=True) if number else None
        return self._add_layout(token), number if kind == "mark" else None

    def _is_junk(self, token: re.Match[str], number: _MoveNumber | None) -> bool:
        """Return whether a token is unreadable text, or a part of some."""
        kind = token.lastgroup
        if token[0] == "N" and (number or not self.text[token.end() : token.end() + 3].strip()):
            return True  # the rest of a knight's move is lost; it is no novelty
        if kind == "worded_mark":
            return bool(number or not self._tagged or not self._open[-1].last.pattern)
        if kind == "bare" and self._is_next_number(token.start()):
            return False
        return kind == "junk" or (kind in ("bare", "dots", "mark") and self._continues_junk(token.start(), number))

    def _is_next_number(self, position: int) -> bool:
        """Return whether the number of the next pair of moves stands here, in algebraic text."""
        last = self._last_number()
        return self._is_algebraic and last is not None and is_before_number(self.text, position, last + 1)

    def _last_number(self) -> int | None:
        """Return the number of the last pair of moves in the open line, if it has one."""
        return next((move.number for move in reversed(self._open[-1].moves[-2:]) if move.number), None)

    def _placeholder(self, position: int, number: _MoveNumber | None) -> re.Match[str] | None:
        """Match a "?" or "___" where the numbers show that a move is lacking."""
        found = PLACEHOLDER.match(self.text, position)
        if not found:
            return None
        line = self._open[-1]
        if not number:
            white = line.last
            if white.number is None or white.after_dots:
                return None
            return found if is_before_number(self.text, found.end(), white.number + 1) else None
        if number.has_dots:
            return found if is_before_number(self.text, found.end(), number.value + 1) else None
        is_whites_turn = self._last_number() == number.value - 1 or (not line.moves and found[0][0] == "?")
        return found if is_whites_turn else None

    def _add(self, start: int, end: int, pattern: MovePattern | None, number: _MoveNumber | None) -> None:
        line = self._open[-1]
        written = Written(self.text[start:end], start, pattern, number.offset if number else start)
        if number:
            written.number = number.value
            written.after_dots = number.has_dots
        if self._semicolon is not None:
            written.after_semicolon = self._semicolon
            self._semicolon = None
        line.moves.append(written)
        self.spellings[written.text] = pattern
        self.ends_in_offer = False
        if len(line.moves) > limits.PLIES and self.moves_read > limits.PLIES // 2:
            raise TooLarge(start, TextFault.TOO_MANY_PLIES(limit=limits.PLIES))

    def _continues_junk(self, position: int, number: _MoveNumber | None) -> bool:
        """Return whether the text here belongs to the unreadable text before it.

        The parts of a misprint such as "P - K 9" stay together, and so do the words of a remark without braces.
        """
        last = self._open[-1].last
        if number or last.pattern or not last.text or PLACEHOLDER.fullmatch(last.text):
            return False
        end = last.offset + len(last.text)
        if self._is_algebraic and position > end:
            if MOVE_SHAPED_WORD.fullmatch(last.text.rstrip("!?")) or MOVE_SHAPED_WORD.match(self.text, position):
                return False
            if self._tagged and len(last.text) <= _LONGEST_REMARK and _only_separators(self.text, end, position):
                return True
        return len(last.text) <= _LONGEST_MISPRINT and position - end <= 1 and self.text[position - 1] != "\n"

    def _add_comment(self, comment: str) -> None:
        comment = as_read(comment)
        last = self.tail if self.results else self._open[-1].last
        if comment.startswith(UNREAD_MARKER):
            last.unread.append(comment.removeprefix(UNREAD_MARKER))
        elif comment:
            last.comments.append(comment)
            if last.variations:
                last.comment_places += ((comment, len(last.variations)),)

    def _add_layout(self, token: re.Match[str]) -> int:
        """Take in one token that is no move, and return where to go on."""
        kind = token.lastgroup
        start = token.start()
        line = self._open[-1]
        if kind == "mark":
            line.last.nags.append(nag_of(token[0]))
        elif kind == "worded_mark":
            line.last.nags.append(_WORDED_MARKS[token[0]])
        elif kind == "time":
            self._add_comment(token[0].strip("( )"))
        elif kind == "described":
            line.last.nags.append(described_nag(token[0]))
        elif kind == "offer":
            line.last.comments.append(DRAW_OFFER)
            self.ends_in_offer = line is self.main and token[0] == DRAW_OFFER
        elif kind in ("escape", "aside") or (kind == "result" and line is not self.main):
            self._add_comment(token[0].removeprefix("%"))
        elif kind == "result":
            return self._add_result(token)
        elif kind == "semicolon":
            return self._add_semicolon(start)
        elif kind == "open":
            if len(self._open) > limits.VARIATION_DEPTH:
                raise TooLarge(start, TextFault.NESTED_TOO_DEEPLY(limit=limits.VARIATION_DEPTH))
            if len(line.last.variations) == limits.VARIATIONS_OF_A_MOVE:
                raise TooLarge(start, TextFault.TOO_MANY_VARIATIONS(limit=limits.VARIATIONS_OF_A_MOVE))
            line.last.variations.append(WrittenLine(token.end()))
            self._open.append(line.last.variations[-1])
        elif kind == "close" and line is not self.main:
            self._open.pop().end = start
        elif kind == "close":
            self.faults.append((start, ")", TextFault.STRAY_BRACKET()))
        else:
            return self._keep_rest(start, TextFault.OPEN_COMMENT())
        return token.end()

    def _keep_rest(self, start: int, cause: Message) -> int:
        """Report a fault, keep all from there on as unread text, and return the end of the text."""
        self.faults.append((start, self.text[start : start + 20].partition("\n")[0], cause))
        self.tail.unread.append(self.text[start:].strip())
        for line in self._open:
            line.end = min(line.end, start) if line is self.main else start
        del self._open[1:]
        return len(self.text)

    def _add_result(self, token: re.Match[str]) -> int:
        """Take in a result and the comments after it, and return where to go on."""
        if not self.results:
            self.main.end = token.start()
        self.results.append((token.start(), token[0]))
        position = token.end()
        while (lead := _lead(self.text, position)) and not lead[1] and (comment := _comment(self.text, lead.end())):
            self._add_comment(comment[0][1:-1])
            position = comment.end()
        assert lead
        following = _layout_at(self.text, lead.end())
        if not lead[1] and (not following or (following.lastgroup == "result" and len(self.results) < _MOST_RESULTS)):
            return position
        rest = self.text[position:].strip()
        if looks_like_moves(rest) or (lead[1] and self.dialect.match(self.text, lead.end())):
            return self._keep_rest(self.text.index(rest[0], position), TextFault.MOVES_AFTER_THE_RESULT())
        if any(character.isalnum() for character in rest):
            self._add_comment(re.sub(r"(?m)^[;%]", "", rest))
        return len(self.text)

    def _add_semicolon(self, start: int) -> int:
        """Take in a semicolon as a separator or as the start of a comment, and return where to go on."""
        lead = _lead(self.text, start + 1)
        assert lead
        if not self._tagged and start not in self._comment_semicolons:
            after = lead.end()
            token = _layout_at(self.text, after)
            goes_on = not token or token.lastgroup in ("bare", "result", "semicolon", "open", "unclosed")
            if lead[1] or goes_on or self.dialect.match(self.text, after) or _is_lone_move(self.text, after):
                self._semicolon = start
                return start + 1
        end = self.text.find("\n", start) % (len(self.text) + 1)
        self._add_comment(self.text[start + 1 : end])
        return end


_MOVE_LIKE = re.compile(
    r"(?<![^\s.,;(])(?:(?:[^\W\d]{1,2}|[♔-♟])?(?i:[a-h]?[1-8]?[x:*-]?[a-h][1-8])"
    rf"|[KQRBNP]t? ?[-x] ?[KQRBNP]t?[ KQRBNPt]*\d?|[O0]-[O0]|{RANK_FIRST_OUTLINE})"
    r"(?![^\s,;.!?+#=)])"
)


def _is_lone_move(text: str, start: int) -> bool:
    """Return whether a move in any language stands here, and no words follow it."""
    return bool(_MOVE_LIKE.match(text, start)) and not _prose_word(text[start : start + 80].partition("\n")[0])


def looks_like_moves(text: str) -> bool:
    """Return whether an unread text holds so many moves that passing it off as a remark would hide a loss."""
    sample = text[:400]
    moves = len(_MOVE_LIKE.findall(sample))
    return moves > 0 and (not _prose_word(sample) or 3 * moves >= len(sample.split()) or bool(_is_numbered(sample)))
