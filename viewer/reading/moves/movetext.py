"""Cuts movetext into written moves, comments, marks and variations. It accounts for every character."""

from __future__ import annotations

import re
from functools import cache

from viewer.base import limits
from viewer.base.messages import Message, MessageError
from viewer.game.comments import UNREAD_MARKER, as_read
from viewer.notation.commentary.endings import translated_ending
from viewer.notation.commentary.mark_words import described_nag, description_at
from viewer.notation.core.definition import irregular_scanner
from viewer.notation.core.marks import DIAGRAM, DRAW_OFFER, MARK, nag_of
from viewer.notation.core.pattern import MovePattern
from viewer.notation.core.regex_parts import DASH
from viewer.notation.core.results import RESULT
from viewer.notation.descriptive.vocabulary import RANK_FIRST_OUTLINE
from viewer.notation.dialect import Dialect
from viewer.reading.faults import TextFault
from viewer.reading.moves.scanned_moves import Written, WrittenLine
from viewer.reading.pgn.syntax import COMMENT

_SEPARATORS = r"[\s,|\x00\x1a\u200b-\u200f\ufeff\xad]*+"
NUMBER = rf"(?P<number>[1-9]\d{{0,4}})(?!\.\d[ ]?s\b)[ \xa0]?(?P<dots>[.…](?:[ \t\xa0]*[.…])*+)(?:{DASH}(?!{DASH}))?"
_TIME = r"\d{1,3}(?::\d\d){1,2}(?:\.\d{1,3})?"
# As Scid and other programs write some NAGs. In prose these are only words.
_WORDED_MARKS = {"D": DIAGRAM, "forced": 7, "inf": 13, "unclear": 13, "zz": 22}
_lead = re.compile(rf"{_SEPARATORS}(?:{NUMBER}{_SEPARATORS})?").match
_is_numbered = re.compile(_SEPARATORS + NUMBER).match
_holds_a_number = re.compile(r"\s\d+\.+ ?\S").search
_prose_word = re.compile(r"(?<![\w'’-])(?!(?:mate|takes|ch|dis|dbl)\b)[a-z]{2,}(?![\w-])").search


@cache
def _layout() -> re.Pattern[str]:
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
    return translated_ending(text, start) or description_at(text, start) or _layout().match(text, start)


_comment = re.compile(COMMENT).match


class TooLarge(MessageError):
    def __init__(self, offset: int, cause: Message) -> None:
        super().__init__(cause)
        self.offset = offset


class Movetext:
    """`text` from `start`, read in one dialect. With `give_up`, scanning stops at the first thing that is no move."""

    def __init__(
        self, text: str, start: int, dialect: Dialect, tagged: bool, give_up: bool = False,
        comment_semicolons: frozenset[int] = frozenset(),
    ) -> None:  # fmt: skip
        self.text, self.dialect = text, dialect
        self.main = WrittenLine(start)
        self.tail = Written("", start, None, start)  # holds what follows the main line's end
        self.results: list[tuple[int, str]] = []
        self.faults: list[tuple[int, str, Message]] = []  # offset, text, cause
        self.moves_read = self.unreadable = 0
        self.gave_up_at: int | None = None
        self.spellings: dict[str, MovePattern | None] = {}
        self.ends_in_offer = False
        self._tagged, self._comment_semicolons = tagged, comment_semicolons
        self._open = [self.main]
        self._semicolon: int | None = None
        self._scan(start, give_up)

    def _scan(self, position: int, give_up: bool) -> None:
        text, size = self.text, len(self.text)
        match_move, match_irregular = self.dialect.scanner().match, irregular_scanner().match
        number: tuple[int, int, bool] | None = None  # its offset, its value, and whether dots follow
        self.main.end = size
        while True:
            lead = _lead(text, position)
            assert lead
            position = lead.end()
            if lead[1]:
                number = (lead.start(1), int(lead[1]), lead[2] != ".")
            if position >= size:
                break
            if found := match_move(text, position) or match_irregular(text, position):
                self._add(position, found[0], found[1], number)
                self.moves_read += 1
                position, number = found[0], None
            elif text[position] == "{" and (comment := _comment(text, position)):
                self._add_comment(comment[0][1:-1])
                if comment[0].count("{") > comment[0].count("}") and _holds_a_number(comment[0].rpartition("{")[0]):
                    self.faults.append((position, "{", TextFault.COMMENT_SWALLOWS_MOVES()))
                position = comment.end()
            elif not lead[1] or not _is_numbered(text, position):
                token = _layout_at(text, position)
                assert token
                kind = token.lastgroup
                if token[0] == "N" and (number or not text[token.end() : token.end() + 3].strip()):
                    kind = "junk"  # the rest of a knight's move is lost; it is no novelty
                if kind == "worded_mark" and (number or not self._tagged or not self._open[-1].last.pattern):
                    kind = "junk"
                if kind == "junk" or (kind in ("bare", "dots", "mark") and self._continues_junk(position, number)):
                    if give_up:
                        self.gave_up_at = position
                        return
                    self._add_junk(position, token.end(), number)
                    position, number = token.end(), None
                elif kind == "bare":
                    position, number = token.end(), (position, int(token[0].rstrip("):")), False)
                elif kind == "dots":
                    position, number = token.end(), number and (number[0], number[1], True)
                else:
                    position = self._add_layout(token)
                    number = number if kind == "mark" else None
        for line in self._open[1:]:
            line.end = size
        if len(self._open) > 1:
            self.faults.append((self._open[1].start - 1, "(", TextFault.OPEN_VARIATION()))

    def _add(self, start: int, end: int, pattern: MovePattern | None, number: tuple[int, int, bool] | None) -> None:
        line = self._open[-1]
        written = Written(self.text[start:end], start, pattern, number[0] if number else start)
        if number:
            _, written.number, written.after_dots = number
        if self._semicolon is not None:
            written.after_semicolon, self._semicolon = self._semicolon, None
        line.moves.append(written)
        self.spellings[written.text] = pattern
        self.ends_in_offer = False
        if len(line.moves) > limits.PLIES and self.moves_read > limits.PLIES // 2:
            raise TooLarge(start, TextFault.TOO_MANY_PLIES(limit=limits.PLIES))

    def _continues_junk(self, position: int, number: object) -> bool:
        """The parts of a misprint such as "P - K 9" stay together."""
        last = self._open[-1].last
        if number or last.pattern or not last.text or len(last.text) > 60:
            return False
        return position - last.offset - len(last.text) <= 1 and self.text[position - 1] != "\n"

    def _add_junk(self, start: int, end: int, number: tuple[int, int, bool] | None) -> None:
        self.unreadable += 1
        if self._continues_junk(start, number):
            last = self._open[-1].last
            last.text = self.text[last.offset : end]
        else:
            self._add(start, end, None, number)

    def _add_comment(self, comment: str) -> None:
        comment, last = as_read(comment), self.tail if self.results else self._open[-1].last
        if comment.startswith(UNREAD_MARKER):
            last.unread.append(comment.removeprefix(UNREAD_MARKER))
        elif comment:
            last.comments.append(comment)
            if last.variations:
                last.comment_places += ((comment, len(last.variations)),)

    def _add_layout(self, token: re.Match[str]) -> int:
        """Take in one token that is no move, and return where to go on."""
        kind, start, line = token.lastgroup, token.start(), self._open[-1]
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
        self.faults.append((start, self.text[start : start + 20].partition("\n")[0], cause))
        self.tail.unread.append(self.text[start:].strip())
        for line in self._open:
            line.end = min(line.end, start) if line is self.main else start
        del self._open[1:]
        return len(self.text)

    def _add_result(self, token: re.Match[str]) -> int:
        if not self.results:
            self.main.end = token.start()
        self.results.append((token.start(), token[0]))
        position = token.end()
        while (lead := _lead(self.text, position)) and not lead[1] and (comment := _comment(self.text, lead.end())):
            self._add_comment(comment[0][1:-1])
            position = comment.end()
        assert lead
        following = _layout_at(self.text, lead.end())
        if not lead[1] and (not following or (following.lastgroup == "result" and len(self.results) < 3)):
            return position
        rest = self.text[position:].strip()
        if looks_like_moves(rest) or (lead[1] and self.dialect.match(self.text, lead.end())):
            return self._keep_rest(self.text.index(rest[0], position), TextFault.MOVES_AFTER_THE_RESULT())
        if any(character.isalnum() for character in rest):
            self._add_comment(re.sub(r"(?m)^[;%]", "", rest))
        return len(self.text)

    def _add_semicolon(self, start: int) -> int:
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
    r"(?<![^\s.,;(])(?:(?:[^\W\d]{1,2}|[♔-♟])?(?i:[a-h]?[1-8]?[x:-]?[a-h][1-8])"
    rf"|[KQRBNP]t? ?[-x] ?[KQRBNP]t?[ KQRBNPt]*\d?|[O0]-[O0]|{RANK_FIRST_OUTLINE})"
    r"(?![^\s,;.!?+#=)])"
)


def _is_lone_move(text: str, start: int) -> bool:
    """Whether a move in any language stands here, and no words follow it."""
    return bool(_MOVE_LIKE.match(text, start)) and not _prose_word(text[start : start + 80].partition("\n")[0])


def looks_like_moves(text: str) -> bool:
    """Whether a text that was not read holds moves enough that passing it off as a remark would hide a loss."""
    sample = text[:400]
    moves = len(_MOVE_LIKE.findall(sample))
    return moves > 0 and (not _prose_word(sample) or 3 * moves >= len(sample.split()) or bool(_is_numbered(sample)))
