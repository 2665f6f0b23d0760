"""Mends what OCR makes of moves and their numbers: l for 1, 8 for B, a space too many or too few.

The text gets the likeliest spelling only so that its moves are found. The decoder is given each word as it was scanned.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from viewer.formats.text import Text
from viewer.notation.dialect import Dialect
from viewer.reading.decoding.guesses import Rivals, look_alikes
from viewer.reading.options import Correction

ILLEGIBLE = "___"  # for a word in a move's place that looks like none
_DESCRIPTIVE = Dialect("descriptive")
_AS_DIGIT = str.maketrans("lI|iOoSsBAZzGóT", "111100558422667")
_DOTS = r"[.,…](?>[ ]?[.…])*+,?"
_NUMBER = rf"(?P<number>\d[ ]\d(?=[ ]?\.)|[\dlI|iSBAZzG][\dlIOoSó]{{0,2}}?)(?P<stops>[ ]?{_DOTS}|(?<=A)[a-z.]{{1,3}}\.)"
_WORD = re.compile(
    rf"""(?<![^\s(\[)\]])(?![ ])(?: {_NUMBER}(?!\d[\sx]) |
      (?P<bare>\d{{1,3}})(?=\s(?![ ]*\d{{1,3}}[.\s])|[KQRBNP♔-♘ʔ]|(?<!\b[089])[a-h][x1-8]) )?
    (?P<gap>[ .…]*+)(?P<word>[^\s()\[\],;]*+)""",
    re.VERBOSE,
)
_MARKS = re.compile(r"(?:[+#]|ch)?[!?]{0,2}[.:]?$")
_CHECK = re.compile(r"(?:[+#]|[ ]?ch\b)?[!?]{0,2}\.?")
_NEXT_NUMBER = re.compile(r"\d{1,3}\.?(?=[KQRBNPO♔-♘ʔa-h]|$)")
_is_firm = re.compile(r"[KQRBNPO♔-♘ʔ][^\W\d]*[-x\d]|[a-h]x?[a-h]?\d|0-0").match
_has_a_piece = re.compile(r"[KQRBNP♔-♘ʔ]|[O8@]x?[a-h]\d|.-[KQRB]|[0oO]-").match
_names_a_square = re.compile(r"[KQ]?(?:Kt|[RBN])[1-8]|[KQ][1-8]").fullmatch  # in descriptive notation
_SECOND_HALF = re.compile(r" (?!\d+\.)([^\s(),;]{1,5})(?!\S)")
_only_marks = re.compile(r"(?:[\s,;:!?+#.]|ch\b|[-+]?\d\.\d[x*]?)*").fullmatch
_CELLS = re.compile(r"[^\s()]+(?P<check>[ ]ch\b\.?)?(?P<between>[^\n]{0,24}?)[ ]{4}(?P<black>\S+(?:[ ]\S+){0,3})\n+\Z")
_MISREAD_DOTS = re.compile(r"(?m)^\d{1,3}(\.{2,}[ ]*[a-z\d]{3,8})(?=[ ]{4}\S)(?<![a-h]\d)")  # in White's column
_has_letters = re.compile(r"[^\W\d_x]").search
_is_two_words = re.compile(r"[A-Za-z][a-z]+(?<!x) [a-z]{2,}").fullmatch
_MOST_RAISED_SIGNS = 2  # of a footnote's mark, which are read as part of the move before it
_LONGEST_MOVE, _LONGEST_JOIN = 8, 24
_PIECE = r"[KQ]?(?:Kt|[RBN])?P|[KQ]?(?:Kt|[RBN])|[KQ]"
_has_the_shape_of_a_move = re.compile(
    rf"""O-O(?:-O)? | 0-0(?:-0)? | [KQRBN♔-♘ʔ][a-h1-8]?x?[a-h][1-8] | (?:[a-h]x)?[a-h](?:[2-7]|[18]=?[QRBN♔-♘ʔ])
    | [KQRBN♔-♘ʔ]?[a-h][1-8][-x][a-h][1-8](?:=?[QRBN])?
    | (?:{_PIECE})(?:[-–—](?:[KQ]?(?:Kt|[RBN])|[KQ])[1-8]|x(?:{_PIECE}))""",
    re.VERBOSE,
).fullmatch
# Moves that are written without a piece's English letter are left to the decoder, which knows the language.
_may_be_another_spelling = re.compile(
    r"[^\W\d_a-z][^\W\d_]?[x:]?[a-hасе][1-8]|(?:ab|b[ac]|c[bd]|d[ce]|e[df]|f[eg]|g[fh]|hg)[1-8]?$|Castles|[KQRBNP]t?$"
).match


@dataclass(slots=True)
class _Word:
    """A word of a scan, with any number before it."""

    found: re.Match[str]
    start: int
    end: int  # without its marks
    spelling: str  # empty if it can be no move
    is_firm: bool  # it can hardly be anything else
    number: int | None
    is_joined: bool = False  # nothing but marks and spaces stand between it and the word before
    is_in_a_line: bool = False  # the numbers around it show that it is a move


def slips_in(source: Text) -> Iterator[Correction]:
    """Yield the corrections by which the moves of a scanned text are found."""
    text = source.string
    words = list(_words(source))
    for word, following in pairwise(words):
        following.is_joined = bool(_only_marks(text, word.end, following.found.start()))
    _follow_the_numbers(words)
    yield from _around_the_cells(source, words)
    yield from (Correction(*dots.span(1), "...") for dots in _MISREAD_DOTS.finditer(text))
    words = [word for word in words if not _MISREAD_DOTS.match(text, word.found.start())]
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        read = text[word.start : word.end]
        if word.is_in_a_line or (word.spelling and (word.is_firm or _stands_for_a_move(text, before, word, after))):
            yield from _of_the_number(word)
            is_another_spelling = _may_be_another_spelling(read) and not (word.spelling and _has_a_piece(read))
            spelling = read if is_another_spelling and not word.is_firm else word.spelling or ILLEGIBLE
            check = _CHECK.match(text, word.end) if spelling == ILLEGIBLE else None
            if spelling != read and read:
                yield Correction(word.start, check.end() if check else word.end, spelling)


def _bare(word: str) -> str:
    """Return a word without the marks and stops at its end."""
    return _MARKS.sub("", word, 1)


def _spelling(word: str, rivals: Rivals = ()) -> str:
    """Return the likeliest spelling of one move, or of several that have lost the spaces between them, or none."""
    for _, spelling in look_alikes(word, rivals):
        if _has_the_shape_of_a_move(spelling.replace(" ", "")):
            return spelling.replace(" ", "")
    for cut in range(min(len(word) - 1, _LONGEST_MOVE), 1, -1):
        if not _has_the_shape_of_a_move(_bare(word[:cut])):
            continue
        next_number = _NEXT_NUMBER.match(word, cut)
        number = next_number[0] if next_number else ""
        rest = word[cut + len(number) :]
        spelling = _spelling(rest) if _is_firm(rest) else ""
        if spelling or (len(number) > 1 and not rest):
            return f"{word[:cut]} {number}{spelling}"
    return ""


def _words(source: Text) -> Iterator[_Word]:
    """Yield the words of a text, each with the move that it may be."""
    text = source.string
    position = 0
    while position < len(text) and (found := _WORD.search(text, position)):
        start = found.start("word")
        position = max(found.end(), position + 1)
        word = _bare(found["word"])
        digits = found["number"] or found["bare"]
        if not word and not (digits and found["number"]):
            continue
        number = int(digits.translate(_AS_DIGIT).replace(" ", "")) if digits else None
        spaced = _DESCRIPTIVE.match(text, start) if word[:1] in "KQRBNP" else None
        if spaced and spaced[0] > found.end() and not text[spaced[0] : spaced[0] + 1].isalnum():  # as in "P to K 4"
            position = spaced[0]
            yield _Word(found, start, position, text[start:position], True, number)
            continue
        is_short = 1 < len(word) <= _LONGEST_JOIN
        spelling = _spelling(word, source.rivals_in(start, start + len(word))) if is_short else ""
        rest = None if spelling or word != found["word"] else _SECOND_HALF.match(text, position)
        if rest and (digits or (word[:1].isupper() and len(word) < 3 and word != "I") or word[-1:] in "-x"):
            joined = f"{word} {_bare(rest[1])}"
            is_plain = _has_the_shape_of_a_move(joined.replace(" ", ""))
            may_be_a_move = _has_a_piece(word) and not _is_firm(rest[1]) and not _is_two_words(joined)
            if is_plain or (may_be_a_move and _spelling(joined)[:1] == word[0]):
                word = joined
                spelling = _spelling(joined)
                position = rest.end()
        is_like_a_word = word.isalpha() and word.istitle() and word[-1] != "l"
        is_like_a_word = is_like_a_word or bool(_names_a_square(word))
        is_near = spelling.replace(" ", "") == word or (_has_a_piece(word) and not is_like_a_word)
        yield _Word(found, start, start + len(word), spelling, bool(_is_firm(spelling) and is_near), number)


def _follow_the_numbers(words: list[_Word]) -> None:
    """Note the words that stand between two numbers in sequence, and mend a number that breaks such a sequence."""
    numbered = [index for index, word in enumerate(words) if word.number is not None]

    def is_one_row(first: int, second: int) -> bool:
        """Tell whether a number is followed by two short words, one of them a move, and then by the next number."""
        row = words[first:second]
        are_short = all(0 < word.end - word.start <= _LONGEST_MOVE for word in row)
        is_unbroken = all(word.is_joined for word in words[first + 1 : second + 1])
        has_a_move = any(word.is_firm for word in words[first : second + 1])
        return len(row) == 2 and are_short and is_unbroken and has_a_move and not _are_plain_words(*row)

    for white, black, following in zip(numbered, numbered[1:], numbered[2:], strict=False):
        row = words[white : following + 1]  # each side's move has the number, and Black's is misread
        is_a_row = len(row) == 3 and all(word.is_firm for word in row) and "\n" not in _between(row[0], row[1])
        if is_a_row and "\n" in _between(row[1], row[2]) and row[2].number == (row[0].number or 0) + 1:
            words[black].number = row[0].number
    for first, second, third in zip(numbered, numbered[1:], numbered[2:], strict=False):
        number = words[first].number or 0
        if words[third].number == number + 2 and is_one_row(first, second) and is_one_row(second, third):
            words[second].number = number + 1
    for first, second in pairwise(numbered):
        if words[second].number == (words[first].number or 0) + 1 and is_one_row(first, second):
            for word in words[first : second + 1]:
                word.is_in_a_line = word is not words[second] or bool(word.spelling)


def _between(word: _Word, following: _Word) -> str:
    return word.found.string[word.end : following.found.start()]


def _are_plain_words(first: _Word, second: _Word) -> bool:
    """Return whether two words after a number are rather prose, as in a list, than two misread moves."""
    both = first.found.string[first.start : second.end]
    return bool(_is_two_words(both)) and not (first.is_firm or second.is_firm)


def _around_the_cells(source: Text, words: list[_Word]) -> Iterator[Correction]:
    """Take the two moves out of each row of a table that has marks or figures between them, and blank those."""
    text = source.string
    rows = [index for index, word in enumerate(words) if word.number and _opens_a_line(text, word.found.start())]
    for before, first, after in zip(rows, rows[1:], rows[2:], strict=False):
        white = words[first]
        is_in_sequence = (words[before].number or 0) + 1 == white.number == (words[after].number or 0) - 1
        row = _CELLS.match(text, white.start, words[after].found.start())
        if white.is_in_a_line or not row or not is_in_sequence or not re.search(r"\d", row["between"]):
            continue
        black = next((word for word in words[first:after] if word.start == row.start("black")), None)
        if black and not black.number and not _has_letters(text, row.start("between"), row.end("between")):
            for cut in range(white.end, max(white.start + 2, white.end - _MOST_RAISED_SIGNS - 1), -1):
                spelling = _spelling(text[white.start : cut], source.rivals_in(white.start, cut))
                if spelling and " " not in spelling:
                    white.end = cut
                    white.spelling = spelling
                    break
            white.is_in_a_line = black.is_in_a_line = True
            yield Correction(max(white.end, row.start("between")) if row["check"] else white.end, black.start, "    ")


def _opens_a_line(text: str, offset: int) -> bool:
    return offset == 0 or text[offset - 1] == "\n"


def _stands_for_a_move(text: str, before: _Word | None, word: _Word, after: _Word | None) -> bool:
    """Return whether nothing but a move would stand here. Only there are words such as "as" and "26" mended."""
    ends_a_line = text[word.found.end() : word.found.end() + 1] in "\n"
    if word.number is not None:
        is_among_moves = any(each and each.is_firm for each in (before, after))
        return is_among_moves or "  " in word.found["gap"] or (bool(word.found["number"]) and ends_a_line)
    if not before or before.number is None or not before.spelling or "\n" in text[before.end : word.start]:
        return False
    return bool(word.is_joined and (ends_a_line or (after and after.number and after.spelling)))


def _of_the_number(word: _Word) -> Iterator[Correction]:
    """Yield the correction of a word's number and of the dots before it, if they need one."""
    found = word.found
    read = found.string[found.start() : word.start]
    stops = read[len(found["number"] or found["bare"] or "") :]
    is_after_dots = len(re.findall("[.…]", stops)) > 1 or "…" in stops or stops[:1].isalpha()
    number = "" if word.number is None else str(word.number)
    dots = "..." if is_after_dots else "." * bool(found["number"])
    spaces = re.search(" *$", stops)
    assert spaces
    meant = number + dots + (spaces[0] or " " * bool(found["bare"]))
    if meant != read and (number or is_after_dots):
        yield Correction(found.start(), word.start, meant)
