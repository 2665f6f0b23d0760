"""Pieces of regular expression that several notations share, and what they mean."""

import re

import chess

from viewer.notation.core.pattern import Check, Wing

DASHES = "-‐‑‒–—―−"
DASH = f"[{DASHES}]"
GAP = r"(?:[ \xa0]?\n[ \t]*|[ \xa0])"  # one space or one line break; more would be the next column
END = r"(?![^\W_]|@)"
EN_PASSANT = rf"(?:,?{GAP}?[(_]?(?i:e\.?[ ]?p\b\.?|en{GAP}pas(?:s(?:ant)?)?\.?|in{GAP}passing)[)_]?)"
CHECK_SIGNS = rf"\+\+(?![{DASHES}=/]) | [ ]?[†‡\#≠] | \+(?![{DASHES}=/]) | [ ]\+(?![{DASHES}=/+])(?!\S)"
CHECK = rf"""(?: {CHECK_SIGNS}
  | [.,:]?{GAP}?(?P<bracket>\()?(?i:(?:giving{GAP}|with{GAP}|and{GAP})?
        (?: (?:dis(?:c|covered|covering)?|dbl|double|dble|db)\.?{GAP}?(?:check|ch)
          | check{GAP}?mate | mate | check | ch ))
    (?![^\W_]) (?(bracket)\.?\)|(?:\.(?!\.))?)
)"""
_ZERO = "[O0oОо]"
CASTLING_SIGNS = rf"(?:{_ZERO}(?:[ ]?{DASH}{{1,2}}[ ]?{_ZERO}){{1,2}}|OOO?|ooo?)"
CASTLING_WORDS = rf"""(?i:cas(?:-\n[ \t]*)?tles?|castling|rochie?rt|rochade|roque|enroque)
    (?: [.,]?{GAP}?\(?(?:(?i:on|with|to){GAP})?(?i:the{GAP}|his{GAP})?
        (?P<castling_side>(?i:king|queen|K|Q)(?:['’]s|\.)?{GAP}?-?(?i:side|rook|R)|(?i:long|short))
        (?![^\W_]|\.?{GAP}?(?:{DASH}|[x×/]|to\b|takes\b|on\b|\([KQRBN1-8]))\.?\)? )?"""
CASTLING = rf"(?P<castling>[♔♚]?{CASTLING_SIGNS}|{CASTLING_WORDS})"

LETTERS = {piece: chess.piece_symbol(piece).upper() for piece in chess.PIECE_TYPES}
PIECE_WORD = f"(?:{'|'.join(map(chess.piece_name, chess.PIECE_TYPES))})"
_PIECES = {name(piece): piece for piece in chess.PIECE_TYPES for name in (chess.piece_name, chess.piece_symbol)}


def piece_from(text: str | None) -> chess.PieceType | None:
    """Return the piece with this English name or letter, in either case."""
    return _PIECES.get(text.lower()) if text else None


def check_from(text: str | None) -> Check | None:
    """Return the kind of check that a match of CHECK states."""
    if not text:
        return None
    text = text.lower()
    if "++" in text:
        return Check.DOUBLE_OR_MATE
    if "mate" in text or text[-1] in "‡#≠x":
        return Check.MATE
    if "dis" in text:
        return Check.DISCOVERED
    return Check.DOUBLE if "db" in text or "double" in text else Check.PLAIN


def castling_from(found: re.Match[str]) -> Wing:
    """Return the wing that a match of CASTLING states."""
    side = found["castling_side"]
    if side:
        return Wing.QUEEN if side[0] in "QqLl" else Wing.KING
    return wing_of_signs(found["castling"])


def wing_of_signs(text: str) -> Wing:
    """Return the wing of O-O or O-O-O, by counting the zeros."""
    zeros = len(re.findall(_ZERO, text))
    return {2: Wing.KING, 3: Wing.QUEEN}.get(zeros, Wing.EITHER)


def starting_with(first_letter: str, regex: str) -> str:
    """Return a faster form of `regex` for searching, given the set of its first letters.

    It matches only that letter, and the groups hold the rest: `re` skips fast only to a leading set of letters.
    """
    return rf"{first_letter}(?<=(?={regex})[\s\S])"
