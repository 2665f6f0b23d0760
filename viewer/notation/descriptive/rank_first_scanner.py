"""Reads descriptive notation that puts the rank first, from `C3AR` to `C. du R. à la 3e c. du F.`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

import chess

from viewer.notation.core.definition import RegexScanner, Scanned, Scanner
from viewer.notation.core.pattern import Check, MovePattern, Wing
from viewer.notation.core.regex_parts import CASTLING_SIGNS, CHECK_SIGNS, DASH, END, GAP, check_from, wing_of_signs
from viewer.notation.descriptive.meaning import NamedPiece, files_named, move_pattern, piece_named
from viewer.notation.descriptive.vocabulary import Vocabulary

_WORD_END = r"(?![^\W\d_])"
_JOINT = rf"\.?{GAP}?"  # between the parts of a move
_SPACE = r"\.?[ \xa0]"  # between the parts of a name, which a line break ends


def _without_accents(text: str) -> str:
    return "".join(sign for sign in unicodedata.normalize("NFD", text) if not unicodedata.combining(sign))


def _spelt(word: str) -> str:
    """Return a regular expression for a word whose accents and stops may be left out.

    A lone letter keeps its case, by which "c." is no knight.
    """
    signs = {" ": rf"\.?(?:{GAP}|{DASH})", ".": r"\.?[ ]?"}
    regex = "".join(
        signs.get(sign) or (sign if sign.isascii() else f"[{sign}{_without_accents(sign)}]")
        for sign in word.rstrip(".")
    )
    return regex if len(word) == 1 else f"(?i:{regex})"


def _any_of(words: Iterable[str]) -> str:
    """Return a regular expression for any of these words, the longest first."""
    return f"(?:{'|'.join(map(_spelt, sorted(words, key=len, reverse=True)))})"


def _move_regex(vocabulary: Vocabulary) -> str:
    """Return the regular expression for a whole move in one language."""

    def word(*rows: str) -> str:
        """Return an expression for any whole word in these rows of the vocabulary."""
        return _any_of(spelling for row in rows for spelling in vocabulary.words[row]) + _WORD_END

    def named(english: str) -> str:
        """Return an expression for the name or letter of any of these pieces, given by their English letters."""
        names = _any_of(name for letter in english for name in vocabulary.pieces[letter][1:])
        return f"(?:{names}{_WORD_END}|[{vocabulary.letters(english)}])"

    side = named("KQ")
    flank = named("RBN")
    pawn = named("P")
    piece = named("KQRBN")
    side_letter, flank_letter, pawn_letter = (f"[{vocabulary.letters(english)}]" for english in ("KQ", "RBN", "P"))
    letter = f"[{vocabulary.letters()}]"
    of = rf"(?:{word('of')}{GAP})"
    takes = rf"(?:[xX×:]|{word('takes')})"

    # With single spaces, the D of "A 5 C D 2 R" begins the next move, and that of "C 3 A D 3 A 5 C" does not.
    rank_ahead = rf"(?:{DASH}[ ]?)?(?:[1-8](?:\.?{word('ordinal')}|(?(stop)\.?))|{word('square')}\.?)[ ]?{letter}"
    goal_ahead = rf"\.?[ ]?(?:{takes}\.?[ ]?{letter}|{rank_ahead})"
    is_no_mover = rf"""(?! (?:(?<={flank_letter})\.?[ ]?{side_letter})? \.?[ ]?
        (?: {takes}\.?[ ]?{letter} | \([1-8][\w. ]{{0,6}}\)[ ]?(?:[1-8]|{takes}) | {word("to")}[ ][1-8]
          | {rank_ahead} (?:(?!{goal_ahead}) | (?=\.?[ ][1-8][ ]{letter}{goal_ahead})) ))"""
    is_no_word = rf"(?!{letter}[ ](?!{word('check', 'mate', 'in_passing', 'of')})(?-i:[a-zà-ÿ]{{2}}))"  # "A las negras"

    def then(name: str, tight: str) -> str:
        """Return an expression for the next part of a name that may also be the end of the move."""
        return rf"(?:\.?{tight}|{_SPACE}{of}?{is_no_word}{name}(?:(?={letter}{END})|{END}){is_no_mover})"

    then_side = then(side, side_letter)
    within = rf"(?:{_SPACE}{of}?|\.?)"
    file = rf"(?:{flank}(?:{within}{side})?|{side})"
    tight_file = rf"(?:{flank_letter}{side_letter}?|{side_letter})"
    place = rf"[1-8](?:\.?[ ]?{file}\.?)?"
    return rf"""(?: (?P<signs>{CASTLING_SIGNS})
      | (?P<mover>{pawn}(?:{within}{file})?|{file}) (?:\.?[ ]?\((?P<origin>{place})\)|/(?P<origin_rank>[1-8]))?
        (?: {_JOINT}(?:{DASH}{{1,2}}{GAP}?|{word("to")}{GAP})?
            (?: (?P<rank>[1-8])(?:\.?{word("ordinal")}\.?|(?P<stop>\.)(?![ ]?{letter}{{1,3}}[1-8x×]))?
                (?:{GAP}{word("square")}\.?)??
              | {_any_of(vocabulary.words["square"])}\.? )
            {GAP}?{of}? (?P<file>{flank}{then_side}?|{side})
          | (?: [xX×:](?P<tight_victim>{pawn_letter}{tight_file}?|{tight_file}){END}
              | {_JOINT}{takes}{_JOINT}
                (?P<victim> {pawn}(?:{then(flank, flank_letter)}{then_side}?|{then_side})?
                  | {flank}{then_side}? | {side} ) )
            (?:(?:\.?[ ](?=\([1-8]\.?[ ]?{letter})|\.?)\((?P<victim_place>{place})\))? )
        (?: (?:\.?[ ]?=[ ]?|/|\.?,?{GAP}{word("becomes")}{GAP})(?P<promotion>{piece})
          | \.?[ ]?\(=?(?P<bracketed_promotion>{piece})\.?\) )?
        (?P<ep>\.?,?{GAP}?(?:{word("in_passing")}|\({word("in_passing")}\.?\)))?
      | (?:(?P<length_first>{word("short", "long")}){GAP})? (?P<castles>{word("castles")})
        (?: {_SPACE}(?P<length>{word("short", "long")})
          | {_SPACE}(?:{word("castles_with")}{GAP})?{of}?(?:{named("R")}{within})?(?P<wing>{side}){END}{is_no_mover} )?
    )
    (?: (?: \.?(?P<check_sign>{CHECK_SIGNS}) (?P<sign_detail>{GAP}?{word("discovered", "double")})?
          | \.?,?{GAP}?(?P<bracket>\()?
            (?: (?P<mate>{word("mate")})
              | (?:(?P<early_detail>{word("double")}){_JOINT})?(?P<check>{word("check")})
                (?:{_JOINT}(?P<detail>{word("discovered", "double")}))? )
            (?(bracket)\.?\)) )
        (?P<late_ep>{_JOINT}{word("in_passing")})? )?
    (?:(?<=[+\#†‡≠)])|{END}) (?:\.(?!\.))?"""


def _outline_regex(vocabulary: Vocabulary) -> str:
    """Return a regular expression for how every move begins, which compiles far sooner than the whole one."""
    words = vocabulary.words
    names = [name for spellings in vocabulary.pieces.values() for name in spellings[1:]]
    openers = {*names, *words["castles"], *words["short"], *words["long"]}
    links = {word.split()[0] for row in ("of", "to", "square", "takes") for word in words[row]}
    letter = f"[{vocabulary.letters()}]"
    return rf"""{CASTLING_SIGNS} | {_any_of(openers)}\b
        | (?:{letter}\.?\s*+){{1,3}}(?:(?:[(/]|{DASH}++\s*+)?[1-8]|[xX×:]\s*+{letter}|{_any_of(links)}(?:\b|{letter})
                                       |[xX×:]?\s*+{_any_of(names)})"""


class RankFirstScanner:
    """A scanner of Spanish, French or Portuguese descriptive moves.

    It compiles its full expression only once a text has the outline of a move.
    """

    def __init__(self, vocabulary: Vocabulary, ignore_case: bool) -> None:
        self._vocabulary = vocabulary
        self._ignore_case = ignore_case
        flags = re.VERBOSE | (re.IGNORECASE if ignore_case else 0)
        self._has_outline = re.compile(_outline_regex(vocabulary), flags).match
        self._english = {
            _without_accents(name).lower(): letter for letter, names in vocabulary.pieces.items() for name in names
        }

    def match(self, text: str, start: int) -> Scanned | None:
        return self._whole.match(text, start) if self._has_outline(text, start) else None

    @cached_property
    def _whole(self) -> Scanner:
        """Build the scanner for whole moves, which is tried once the outline fits."""
        return RegexScanner(_move_regex(self._vocabulary), self._pattern, self._ignore_case)

    def _letters(self, text: str | None) -> str:
        """Reduce "P. A. D." or "pion du fou de la dame" to "QBP"."""
        names = rf"\b{_any_of(self._vocabulary.words['of'])}\s|({_any_of(self._english)})"
        found = re.findall(names, _without_accents(text or "").lower())
        return "".join(self._english[name] for name in reversed(found) if name)

    def _squares(self, rank: str, file: str) -> chess.Bitboard:
        """Return the squares that a rank digit and a file's name may mean, in White's view."""
        return chess.BB_RANKS[int(rank) - 1] & files_named(self._letters(file))

    def _named_piece(self, name: str, place: str | None) -> NamedPiece:
        """Return the piece that a name and an optional place describe."""
        return piece_named(self._letters(name), self._squares(place[0], place[1:]) if place else chess.BB_ALL)

    def _is(self, row: str, text: str) -> bool:
        """Tell whether a text is one of the words in a row of the vocabulary."""
        return bool(re.fullmatch(_any_of(self._vocabulary.words[row]), text.strip()))

    def _check(self, found: re.Match[str]) -> Check | None:
        """Return the kind of check that a matched move states."""
        if found["mate"]:
            return Check.MATE
        detail = found["detail"] or found["early_detail"] or found["sign_detail"]
        if detail:
            return Check.DOUBLE if self._is("double", detail) else Check.DISCOVERED
        return Check.PLAIN if found["check"] else check_from(found["check_sign"])

    def _castling(self, found: re.Match[str]) -> Wing:
        """Return the wing that a matched castling states."""
        length = found["length"] or found["length_first"]
        if length:
            return Wing.QUEEN if self._is("long", length) else Wing.KING
        return wing_of_signs(found["signs"]) if found["signs"] else Wing(self._letters(found["wing"]))

    def _pattern(self, found: re.Match[str]) -> MovePattern:
        """Return all that a matched move states."""
        if not found["mover"]:
            return MovePattern(castling=self._castling(found), check=self._check(found))
        victim = found["tight_victim"] or found["victim"]
        return move_pattern(
            self._named_piece(found["mover"], found["origin"] or found["origin_rank"]),
            self._named_piece(victim, found["victim_place"])
            if victim
            else self._squares(found["rank"] or "1", found["file"]),
            self._letters(found["promotion"] or found["bracketed_promotion"]),
            en_passant=bool(found["ep"] or found["late_ep"]),
            check=self._check(found),
        )
