"""What a notation consists of: a writer of facts and a scanner of text."""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import NamedTuple, Protocol

import chess

from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.core.pattern import Check, MovePattern

Letters = dict[chess.PieceType, str]
Scanned = tuple[int, MovePattern]
_REMEMBERED_SPELLINGS = 50_000


class Scanner(Protocol):
    """A reader of single moves in one notation, which needs no board."""

    def match(self, text: str, start: int) -> Scanned | None:
        """Read one move at `start` and return where it ends and what it says."""


class RegexScanner:
    """A scanner made of one regular expression and a function from its match to a pattern.

    `plainly_ended` is a quicker expression for a spelling that nothing after it can prolong.
    """

    def __init__(
        self,
        regex: str,
        build: Callable[[re.Match[str]], MovePattern | None],
        ignore_case: bool,
        plainly_ended: str = "",
    ) -> None:
        self._match = re.compile(regex, re.VERBOSE | (re.IGNORECASE if ignore_case else 0)).match
        self._match_plain = re.compile(plainly_ended).match if plainly_ended else None
        self._build = build
        self._known: dict[str, MovePattern] = {}

    def match(self, text: str, start: int) -> Scanned | None:
        """Return the end and the pattern of the move at `start`, or None if there is none."""
        if self._match_plain:
            plain = self._match_plain(text, start)
            if plain and plain[0] in self._known:
                return plain.end(), self._known[plain[0]]
        found = self._match(text, start)
        if not found:
            return None
        pattern = self._known.get(found[0])
        if pattern is None:
            pattern = self._build(found)
            if pattern is None:
                return None
            if len(self._known) < _REMEMBERED_SPELLINGS:
                self._known[found[0]] = pattern
        return found.end(), pattern


class Needs(Enum):
    """What a notation must know to spell a move. A large conversion asks it once for all moves that agree in that."""

    TARGET = auto()  # what SAN says: no side, no kind of victim, and a piece's origin only if `origin_needed`
    MOVE = auto()  # side, piece, squares, victim, promotion, check, and `origin_needed`
    RIVALS = auto()  # also the like captures and the moves to the mirrored square, with the wings of their pieces
    POSITION = auto()  # anything else


class Notation(NamedTuple):
    """A way to write moves down. A commentary style is a notation whose words are longer."""

    id: str
    name: str
    format: Callable[[MoveFacts, Letters], str]
    scanner: Callable[[str, bool], Scanner]  # for a language, and whether letter case is ignored
    commentary: bool = False
    localised: bool = False  # takes piece letters in other languages
    lossy: bool = False
    formats_irregular: bool = False  # has its own forms for null moves and drops
    translated: bool = False  # has its words in each language of resources/commentary/
    needs: Needs = Needs.POSITION

    def write(self, facts: MoveFacts, language: str = ENGLISH) -> str:
        """Write a move, with a language's piece letters if the notation takes them."""
        if facts.origin == facts.target and not self.formats_irregular:
            return _irregular_as_in_pgn(facts)
        return self.format(facts, languages()[language if self.localised else ENGLISH].written)


def check_sign(facts: MoveFacts) -> str:
    """Return "+" for a check, "#" for a mate and "" for any other move."""
    check = facts.check
    if check is None:
        return ""
    return "#" if check is Check.MATE else "+"


def _irregular_as_in_pgn(facts: MoveFacts) -> str:
    """Write a null move or a drop as PGN does."""
    return facts.move.uci() + check_sign(facts) if facts.move else "--"


@cache
def irregular_scanner() -> Scanner:
    """Return the scanner of null moves and drops as PGN writes them; they may stand in any notation."""

    def build(found: re.Match[str]) -> MovePattern:
        """Return the pattern of a null move or a piece drop."""
        if not found["square"]:
            return MovePattern(exact=chess.Move.null())
        return MovePattern(exact=chess.Move.from_uci(f"{found['piece'] or 'P'}@{found['square']}"))

    return RegexScanner(
        # "--+" is no null move with check, but Scid's sign that Black is winning.
        r"(?: --(?!\+) | (?:Z0|0000|@@@@|<>)\+? | (?P<piece>[PNBRQ])?@(?P<square>[a-h][1-8])[+\#]? ) (?![\w-])",
        build,
        ignore_case=False,
    )
