"""Finds what stands in a move's place although no scanner reads it: joined moves, odd spellings and placeholders."""

import re
from collections.abc import Callable

from viewer.notation.core.definition import Scanned

MatchMove = Callable[[str, int], Scanned | None]

# A word that is built like an algebraic move, such as "BxN", "Nxe", "NxPe5", "Sf7#" or "Rel".
MOVE_SHAPE = r"""(?:(?:[A-Z♔-♟][a-h1-8]?|[a-h])[x×*](?:[KQRBNP](?:[a-h][1-8]?)?|[a-h][\dlI]?)
    | [A-Z♔-♟][a-h1-8]?-?[a-h]\d | (?!Real)[KQRBN♔-♟][a-h1-8]?[a-h][lI] | [a-h][09]
    )(?:=?[QRBN])?[+\#]{0,2}(?![\w+\#'’-])"""
MOVE_SHAPED_WORD = re.compile(rf"(?<![\w'’-]){MOVE_SHAPE}", re.VERBOSE)
PLACEHOLDER = re.compile(r"(?<![^\s.])(?:\?{1,3}|_++)(?!\S)")

_MOVE_START = r"(?:[A-Z♔-♟]?[a-h]?[1-8]?[x×:*-]?[a-h][1-8]|[0O]-[0O])"
_NUMBERED_MOVE = rf"[1-9]\d{{0,2}}[.…][ .]{{0,5}}{_MOVE_START}"
_may_be_joined = re.compile(rf"\S{{0,6}}?(?:[a-h][1-8]|-[0O])(?:=?[QRBN])?(?:{_MOVE_START}|{_NUMBERED_MOVE})").match
_starts_a_move = re.compile(rf"(?![x×:*-]|\d[^\d.…])(?:{_MOVE_START}|{_NUMBERED_MOVE})").match
_has_joined_moves = re.compile(rf"[a-h][1-8](?:{_NUMBERED_MOVE}|[KQRBN][a-h]?x?[a-h][1-8]|[0O]-[0O])").search
_origin_or_first_move = re.compile(r"[A-Z♔-♟]?[a-h][1-8](?=[a-h][1-8])").match
_next_number = re.compile(r"[\s,|]*+([1-9]\d{0,2})(?:[.)](?![ ]?[.…])|[ \t](?![ \t]*[.…]))").match
_misread_number = re.compile(
    rf"(?=\d{{0,2}}[lIOS])(?!II+\.)([1-9lI][\dlIOS]{{0,2}})(\.(?>[ ]?\.)*+)[ \t]*+(?={_MOVE_START}|{MOVE_SHAPE})",
    re.VERBOSE,
).match
_AS_DIGITS = str.maketrans("lIOS", "1105")
_SHORTEST_MOVE = 2
_LONGEST_MOVE = 9
_NEARBY_LETTERS = 200


def first_joined_move(match_move: MatchMove, text: str, start: int) -> Scanned | None:
    """Return the move at `start` if the next move or its number follows without a space, as in "Nf67.0-0Bg4"."""
    if not _may_be_joined(text, start):
        return None
    for end in range(start + _SHORTEST_MOVE, start + _LONGEST_MOVE + 1):
        if _starts_a_move(text, end):
            found = _whole_move(match_move, text, start, end)
            if found:
                return found
    return None


def white_half(match_move: MatchMove, text: str, start: int, end: int, number: int) -> Scanned | None:
    """Return White's move out of a numbered word such as "e4e5", where that is two moves and not one in long notation.

    It is two if the next number follows at once, and other moves nearby are joined as well.
    """
    first = _origin_or_first_move(text, start, end)
    if not first or not is_before_number(text, end, number + 1):
        return None
    if not _has_joined_moves(text, max(0, start - _NEARBY_LETTERS), end + _NEARBY_LETTERS):
        return None
    return _whole_move(match_move, text, start, first.end())


def _whole_move(match_move: MatchMove, text: str, start: int, end: int) -> Scanned | None:
    """Return the move that takes up exactly this span, whatever follows it."""
    found = match_move(text[start:end], 0)
    return (end, found[1]) if found and found[0] == end - start else None


def is_before_number(text: str, offset: int, number: int) -> bool:
    """Return whether the next thing after `offset` is this number, for a move of White's."""
    found = _next_number(text, offset)
    return found is not None and int(found[1]) == number


def misread_number(text: str, start: int) -> tuple[int, bool, int] | None:
    """Read a move number with letters for digits, such as "l0.": its value, whether it is Black's, and its end."""
    found = _misread_number(text, start)
    if not found:
        return None
    return int(found[1].translate(_AS_DIGITS)), found[2] != ".", found.end()
