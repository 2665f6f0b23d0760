"""Mends what OCR makes of moves: l for 1, 8 for B, a space too many or too few.

The text gets the likeliest spelling only so that its moves are found. The decoder is given each word as it was scanned.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from viewer.reading.decoding.guesses import look_alikes
from viewer.reading.options import Correction

_AS_DIGIT = str.maketrans("lI|OoSBA", "11100584")
_NUMBER = r"(?P<number>[\dlI|SBA][\dlIOoS]{0,2}?|\d[ ]\d(?=\.))(?P<stops>[.,…]++|(?<=A)[a-z.]{1,3}\.)"
_WORD = re.compile(rf"(?<![^\s(\[])(?:{_NUMBER}|(?P<bare>\d{{1,3}})(?=\s))?(?P<gap>[ .…]*+)(?P<word>[^\s()\[,;]*+)")
_MARKS = re.compile(r"(?:[+#]|ch)?[!?]{0,2}[.:]?$")
_NEXT_NUMBER = re.compile(r"\d{1,3}\.")
_is_firm = re.compile(r"[KQRBNPO][^\W\d]*[-x\d]|[a-h]x?[a-h]?\d").match
_has_a_piece = re.compile(r"[KQRBNP]|[O8@]x?[a-h]\d").match
_SECOND_HALF = re.compile(r" (?!\d+\.)([^\s(),;]{1,5})(?!\S)")
_LONGEST_MOVE, _LONGEST_JOIN = 8, 24
_PIECE = r"[KQ]?(?:Kt|[RBN])?P|[KQ]?(?:Kt|[RBN])|[KQ]"
_has_the_shape_of_a_move = re.compile(
    rf"""O-O(?:-O)? | 0-0(?:-0)? | [KQRBN][a-h1-8]?x?[a-h][1-8] | (?:[a-h]x)?[a-h](?:[2-7]|[18]=?[QRBN])
    | [KQRBN]?[a-h][1-8][-x][a-h][1-8](?:=?[QRBN])?
    | (?:{_PIECE})(?:[-–—](?:[KQ]?(?:Kt|[RBN])|[KQ])[1-8]|x(?:{_PIECE}))""",
    re.VERBOSE,
).fullmatch


class _Word(NamedTuple):
    found: re.Match[str]
    start: int
    end: int  # without its marks
    spelling: str  # empty if it can be no move
    is_firm: bool  # it can hardly be anything else
    is_numbered: bool


def _bare(word: str) -> str:
    return _MARKS.sub("", word, 1)


def _is_clean(word: str) -> bool:
    return bool(_has_the_shape_of_a_move(word))


def _spelling(word: str) -> str:
    """Of one move, or of several that have lost the spaces between them."""
    for _, spelling in look_alikes(word):
        if _has_the_shape_of_a_move(spelling):
            return spelling
    for cut in range(min(len(word) - 2, _LONGEST_MOVE), 1, -1):
        number = next_number[0] if (next_number := _NEXT_NUMBER.match(word, cut)) else ""
        rest = word[cut + len(number) :]
        if _is_clean(_bare(word[:cut])) and (not rest or (_is_firm(rest) and (rest := _spelling(rest)))):
            return f"{word[:cut]} {number}{rest}"
    return ""


def _words(text: str) -> Iterator[_Word]:
    position = 0
    while position < len(text) and (found := _WORD.search(text, position)):
        start, position, word = found.start("word"), max(found.end(), position + 1), _bare(found["word"])
        spelling = _spelling(word) if 1 < len(word) <= _LONGEST_JOIN else ""
        rest = None if spelling or word != found["word"] else _SECOND_HALF.match(text, position)
        is_numbered = bool(found["number"] or found["bare"])
        if rest and _is_clean(word + _bare(rest[1])) and (is_numbered or (word.istitle() and len(word) > 1)):
            word, spelling, position = f"{word} {_bare(rest[1])}", word + _bare(rest[1]), rest.end()
        is_like_a_word = word.isalpha() and word.istitle() and word[-1] != "l"
        is_near = spelling.replace(" ", "") == word or (_has_a_piece(word) and not is_like_a_word)
        is_firm = bool(_is_firm(spelling) and is_near)
        if found[0].strip():
            yield _Word(found, start, start + len(word), spelling, is_firm, is_numbered)


def slips_in(text: str) -> Iterator[Correction]:
    words = [None, *_words(text), None]
    for before, word, after in zip(words, words[1:], words[2:], strict=False):
        if word and word.spelling and (word.is_firm or _stands_for_a_move(text, before, word, after)):
            yield from _of_the_number(word.found)
            if word.spelling != text[word.start : word.end]:
                yield Correction(word.start, word.end, word.spelling)


def _stands_for_a_move(text: str, before: _Word | None, word: _Word, after: _Word | None) -> bool:
    """Words and figures such as "as" and "26" are mended only where nothing but a move would stand."""
    ends_a_line = text[word.found.end() : word.found.end() + 1] in "\n"
    if word.is_numbered:
        is_among_moves = any(each and each.is_firm for each in (before, after))
        return is_among_moves or "  " in word.found["gap"] or (bool(word.found["number"]) and ends_a_line)
    is_a_reply = before and before.is_numbered and before.spelling and "\n" not in text[before.end : word.start]
    return bool(is_a_reply and (ends_a_line or (after and after.is_numbered and after.spelling)))


def _of_the_number(found: re.Match[str]) -> Iterator[Correction]:
    if found["number"]:
        stops = "..." if found["stops"][0].isalpha() else found["stops"].replace(",", ".")
        number = found["number"].translate(_AS_DIGIT).replace(" ", "") + stops
        if number != found["number"] + found["stops"]:
            yield Correction(found.start(), found.end("stops"), number)
