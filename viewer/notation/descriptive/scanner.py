"""Reads English descriptive notation in its spellings from 1850 to 1980, abbreviated or in words."""

from __future__ import annotations

import re
from functools import cache

import chess

from viewer.notation.core.definition import RegexScanner, Scanner
from viewer.notation.core.pattern import Check, MovePattern
from viewer.notation.core.regex_parts import (
    CASTLING,
    CHECK,
    DASH,
    EN_PASSANT,
    END,
    GAP,
    castling_from,
    check_from,
)
from viewer.notation.descriptive.meaning import NamedPiece, files_named, move_pattern, piece_named

ORDINALS = ("square", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

_OF = "['’][sS]"
_SIDE_LETTER = r"(?:K(?![tT])|Q)"
_FLANK_LETTER = r"(?:K[tT]|[RBN])"
_SIDE_WORD = "(?i:king|queen)"
_FLANK_WORD = "(?i:rook|bishop|knight)"
# A whole word qualifies the next only as a possessive, so "takes Queen Bishop to ..." stays two moves.
_SIDE = rf"(?:{_SIDE_WORD}{_OF}|{_SIDE_LETTER}\.?(?:{_OF})?)"
_FLANK = rf"(?:{_FLANK_WORD}{_OF}|{_FLANK_LETTER}\.?(?:{_OF})?)"
_LAST = rf"(?:{_SIDE_WORD}|{_FLANK_WORD}|{_FLANK_LETTER}|{_SIDE_LETTER})"
_PIECE = rf"""(?: (?:{_SIDE}{GAP}?)?(?:{_FLANK}{GAP}?)?(?:(?i:pawn)|P)
              | {_SIDE}{GAP}?(?:{_FLANK_WORD}|{_FLANK_LETTER}) | {_LAST} )"""
_TIGHT_PIECE = rf"(?:{_SIDE_LETTER}?{_FLANK_LETTER}?P|{_SIDE_LETTER}?{_FLANK_LETTER}|{_SIDE_LETTER})"
_FILE = rf"(?:{_SIDE}{GAP}?(?:{_FLANK_WORD}|{_FLANK_LETTER})|{_LAST})(?:\.?{_OF})?"
_RANK = rf"""(?: [1-8](?:st|nd|rd|th|d)?(?!\d)(?:[ ](?:square|sq\b))?
               | (?i:(?:first|{"|".join(ORDINALS[1:])})(?:[ ]square)?|(?:own[ ])?(?:square|sq)) )"""
_NEXT_MOVE_NUMBER = r"\d+[.)][ \t]*(?:[.…]|[KQRBNPO]t?(?![a-w])|Castles)"
SQUARE = rf"{_FILE}\.?(?:[ \xa0]?|[ ]?\n[ \t]*(?!{_NEXT_MOVE_NUMBER})){_RANK}"
_PLACE = rf"""(?: [ ]?{DASH}?\((?:{SQUARE}|{_FILE}|{_RANK})\.?\) | /(?:{SQUARE}|[1-8])
                | \.?{GAP}(?:on|at|from){GAP}(?:{SQUARE}|the{GAP}{_RANK}{GAP}rank) )"""
_VICTIM_PLACE = rf"(?![ ]?\({_LAST}\.?\)){_PLACE}"  # (Q) after a capture is a promotion
_NOT_A_MOVER = rf"(?!{_OF}|\.?{GAP}?(?:{DASH}[ ]?[KQRBN(]|[x×][ ]?[KQRBNP]|to\b|takes\b))"
_PROMOTED = rf"(?:{_SIDE_WORD}|{_FLANK_WORD}|{_FLANK_LETTER}|[QK])"
_TAKES = rf"(?:[xX×:]|(?i:takes|tks\.?|captures)(?:{GAP}(?:the|doubled|adverse))*)"

_MOVE = rf"""(?: {CASTLING}
  | (?P<mover>{_PIECE})(?P<origin>{_PLACE})?\.?
    (?: {GAP}?(?:{DASH}{{1,2}}|(?i:to)\.?){GAP}?
        (?P<adverse>(?:adverse|adv\.){GAP})?(?P<own>(?:his|her|its){GAP})?
        (?P<target> {SQUARE} | (?(own){_RANK}|(?!))
          | {_FILE}(?![^\W_c]|\.?[ ](?:\d+(?![\d.])|{_FLANK_LETTER}\b\.?[ ]?\d)){_NOT_A_MOVER} )
      | (?: [xX×:](?P<tight_victim>{_TIGHT_PIECE})(?![KQRBNP])
          | {GAP}?{_TAKES}{GAP}?(?P<victim>{_PIECE}){_NOT_A_MOVER} )
        (?P<victim_place>{_VICTIM_PLACE})?
      | (?<=[Pn.]){GAP}(?P<advance>one|two)(?:{GAP}(?:squares?|sq|steps?))?
      | {GAP}(?P<verb>(?i:checks|mates|moves|interposes|queens|retakes|(?=becomes)))
    )
    (?: (?:[ ]?=[ ]?|/|(?<=8)|\.?,?{GAP}?(?:becom(?:ing|es)|bec\.|and{GAP}becomes|making|claiming){GAP}(?:a{GAP})?)
            (?P<promotion>{_PROMOTED})
      | \.?[ ]?\((?:2n?d[ ])?(?P<bracketed_promotion>{_PROMOTED})\.?\)
      | \.?,?[ ]\(?(?P<queens>(?i:queens|queening))\)? )?
    (?:\.?(?P<ep>{EN_PASSANT}))?
) (?P<check>{CHECK})? (?P<late_ep>{EN_PASSANT})? (?:(?<=[+\#†‡≠).])|{END}) (?:\.(?!\.))?"""

_PLAINLY_ENDED = (
    r"[KQRBNPt]{1,4}(?:[ ]?-[ ]?[KQRBNt]{1,3}[ ]?[1-8]|x[KQRBNPt]{1,4})"
    r"(?=[ \n](?:\d+\. [KQRBNPO]|[KQRBNP]{1,3}[-x])|;|[ ]{2}|,[ ][KQRBNP]t?[-x]|\n[ \n]*+\d+\.[ ]++[KQRBNPO])"
)
_NAME = re.compile(r"king|queen|rook|bishop|knight|pawn|kt|[kqrbnp]")
_NOT_A_NAME = re.compile(rf"['’]s|\b(?:on|at|from|the|rank|own)\b|\d\w*|first|{'|'.join(ORDINALS)}|sq")


def _letters(text: str) -> str:
    """Reduce "K. Kt's 3d" or "King's Knight's third" to "KN"."""
    names = _NAME.findall(_NOT_A_NAME.sub(" ", text.lower()))
    return "".join("N" if name in ("knight", "kt") else name[0].upper() for name in names)


def _rank(text: str) -> chess.Bitboard | None:
    """Return the rank that a text names by a digit or a word, in White's view."""
    text = text.lower()
    digit = re.search("[1-8]", text)
    if digit:
        return chess.BB_RANKS[int(digit[0]) - 1]
    for index, word in enumerate(ORDINALS[1:], 1):
        if word in text:
            return chess.BB_RANKS[index]
    return chess.BB_RANK_1 if "sq" in text or "first" in text else None


def squares_named(text: str, colour: chess.Color) -> chess.SquareSet:
    """Return the squares that a match of SQUARE may mean, counted from this side."""
    squares = files_named(_letters(text)) & (_rank(text) or chess.BB_RANK_1)
    return chess.SquareSet(squares if colour else chess.flip_vertical(squares))


def _named_piece(name: str, place: str | None) -> NamedPiece:
    """Return the piece that a name and an optional place describe."""
    squares = files_named(_letters(place)) & (_rank(place) or chess.BB_ALL) if place else chess.BB_ALL
    return piece_named(_letters(name), squares)


def _targets(found: re.Match[str]) -> chess.Bitboard:
    """Return the squares that a matched move's target may mean, in White's view."""
    letters = _letters(found["target"])
    if found["own"]:
        mover = _letters(found["mover"]).removesuffix("P")
        if not letters:
            letters = mover
        elif len(letters) == 1 and letters in "RNB" and mover[:1] in ("K", "Q"):
            letters = mover[0] + letters
    squares = files_named(letters) & (_rank(found["target"]) or chess.BB_RANK_1)
    return chess.flip_vertical(squares) if found["adverse"] else squares


def _pattern(found: re.Match[str]) -> MovePattern | None:
    """Return all that a matched move states, or None if it has a piece advance like a pawn."""
    check = check_from(found["check"])
    if found["castling"]:
        return MovePattern(castling=castling_from(found), check=check)
    verb = (found["verb"] or "").lower()
    promoted = (
        found["promotion"] or found["bracketed_promotion"] or ("Q" if found["queens"] or verb == "queens" else "")
    )
    victim = found["tight_victim"] or found["victim"]
    goal: NamedPiece | chess.Bitboard | None = None
    if found["target"]:
        goal = _targets(found)
    elif victim:
        goal = _named_piece(victim, found["victim_place"])
    pattern = move_pattern(
        _named_piece(found["mover"], found["origin"]),
        goal,
        _letters(promoted),
        en_passant=bool(found["ep"] or found["late_ep"]),
        check={"checks": Check.PLAIN, "mates": Check.MATE}.get(verb, check),
    )
    if found["advance"]:
        steps = 1 if found["advance"].lower() == "one" else 2
        return pattern._replace(advance=steps) if pattern.piece == chess.PAWN else None
    return pattern._replace(capture=True) if verb == "retakes" else pattern


@cache
def descriptive_scanner(_language: str, ignore_case: bool) -> Scanner:
    """Return the scanner of English descriptive moves."""
    return RegexScanner(_MOVE, _pattern, ignore_case, plainly_ended=_PLAINLY_ENDED)
