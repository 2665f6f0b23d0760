"""Moves as they are called out in blind chess.

>>> from viewer import write_move
>>> write_move("Nf3", "spoken")
'Knight Felix 3'
"""

import re
from functools import cache
from itertools import compress

import chess

from viewer.base.translation import tr_noop
from viewer.notation.commentary.phrase_scanner import PhraseScanner
from viewer.notation.commentary.phrasebook import Phrasebook, brief_kind_of_move, phrasebook
from viewer.notation.core.definition import Letters, Needs, Notation, RegexScanner, Scanner
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.pattern import MovePattern, squares_at, stated_capture
from viewer.notation.core.regex_parts import CASTLING, CHECK, END, PIECE_WORD, castling_from, check_from, piece_from

_FILE = "(?:Anna|Bella|Cesar|Caesar|David|Eva|Felix|Gustav|Hector)"


def say_spoken(facts: MoveFacts, book: Phrasebook) -> str:
    """Say a move with the phrasebook's spelling alphabet for the files, as in "Knight Felix 3"."""
    file = book.files[facts.origin & 7]
    rank = book.ranks[facts.origin >> 3]
    origin = " ".join(compress((file, rank), facts.origin_needed()))
    target = f"{book.files[facts.target & 7]} {book.ranks[facts.target >> 3]}"
    return book.say("spoken", brief_kind_of_move(facts), facts, origin=origin, origin_file=file, target=target)


def _format(facts: MoveFacts, _: Letters) -> str:
    """Say a move in English as it is called aloud."""
    return say_spoken(facts, phrasebook(ENGLISH))


def _pattern(found: re.Match[str]) -> MovePattern:
    """Return what a matched English call states about its move."""
    check = check_from(found["check"])
    if found["castling"]:
        return MovePattern(castling=castling_from(found), check=check)
    piece = piece_from(found["piece"]) or chess.PAWN
    takes = (found["verb"] or "").lower() == "takes"
    return MovePattern(
        piece=piece,
        origins=squares_at(found["file"] and found["file"][0], found["rank"]),
        targets=squares_at(found["to_file"][0], found["to_rank"]),
        capture=stated_capture(piece, says_takes=takes),
        en_passant=bool(found["ep"]),
        promotion=piece_from(found["promotion"]),
        check=check,
    )


@cache
def _scanner(language: str) -> Scanner:
    """Return a scanner for moves as they are called aloud in a language."""
    if language != ENGLISH:
        return PhraseScanner(language, ("spoken",), calls_squares=True)
    return RegexScanner(
        rf"""(?: {CASTLING}
          | (?:(?P<piece>{PIECE_WORD})\s+)? (?:(?:(?P<file>{_FILE})\s+)?(?:(?P<rank>[1-8])\s+)?(?P<verb>takes|to)\s+)?
            (?P<to_file>{_FILE})\s+(?P<to_rank>[1-8])
            (?P<ep>\s+en\s+passant)? (?:\s+promotes\s+to\s+(?P<promotion>{PIECE_WORD}))?
        ) (?P<check>{CHECK})? (?:(?<=\.)|{END})""",
        _pattern,
        ignore_case=True,
    )


SPOKEN = Notation(
    "spoken",
    tr_noop("Spoken"),
    _format,
    lambda language, _ignore_case: _scanner(language),
    commentary=True,
    translated=True,
    needs=Needs.MOVE,
)
