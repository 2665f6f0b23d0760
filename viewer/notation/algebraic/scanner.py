"""Reads the whole algebraic family: short, long, minimal and figurine, in any language."""

from __future__ import annotations

import re
from functools import cache

import chess

from viewer.notation.core.definition import RegexScanner, Scanned, Scanner
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.core.pattern import MovePattern, squares_at
from viewer.notation.core.regex_parts import CASTLING, CHECK, DASH, EN_PASSANT, END, castling_from, check_from

_FIGURINES = {
    symbol: chess.Piece.from_symbol(letter).piece_type for letter, symbol in chess.UNICODE_PIECE_SYMBOLS.items()
}
# ChessBase writes its comments for a font that has the pieces in these places.
CHESSBASE_LETTERS = dict(zip("¢£¦¥¤", "♔♕♖♗♘", strict=True))
_FIGURINES |= {letter: _FIGURINES[symbol] for letter, symbol in CHESSBASE_LETTERS.items()}
_LATIN = str.maketrans("асе", "ace")
_FILE = "[a-hасе]"
_TAKES = "[x×:х]"
_CHECK_BEFORE_A_MARK = rf"\+(?=(?:{DASH}|=)/?\+|=/?∞)"  # "+−+" is a check and "−+", not "+−" and a rest


@cache
def algebraic_scanner(language: str, ignore_case: bool) -> Scanner:
    """Return the scanner of algebraic moves with a language's piece letters."""
    with_pieces = _AlgebraicScanner(language, ignore_case, piece_first=True)
    if not ignore_case:
        return with_pieces
    return _PieceOrFileScanner(with_pieces, _AlgebraicScanner(language, ignore_case, piece_first=False))


class _PieceOrFileScanner:
    """A scanner that keeps both meanings of a letter whose case is ignored: the b of bc4 is a bishop or a file."""

    def __init__(self, as_piece: Scanner, as_file: Scanner) -> None:
        self._as_piece = as_piece
        self._as_file = as_file

    def match(self, text: str, start: int) -> Scanned | None:
        """Scan a move whose first letter may be a piece or a file, keeping both readings."""
        piece = self._as_piece.match(text, start)
        file = self._as_file.match(text, start)
        if piece and file and piece[0] == file[0] and piece[1] != file[1]:
            return file[0], file[1]._replace(alternative=piece[1])
        return piece or file


class _AlgebraicScanner(RegexScanner):
    """A scanner of algebraic moves. Without `piece_first`, it takes no leading letter for a piece."""

    def __init__(self, language: str, ignore_case: bool, piece_first: bool) -> None:
        letters = languages()[language].read | _FIGURINES
        if language == ENGLISH:
            letters |= {"P": chess.PAWN, "Kt": chess.KNIGHT}
        self._pieces = {letter.lower(): piece for letter, piece in letters.items()}
        piece = "|".join(sorted(letters, key=len, reverse=True))
        # "e2 - e4" is one move and "e4 - e5" is two, so the spaced dash waits for the lenient reading.
        spaced_dash = rf"|[ ]{DASH}[ ]" if ignore_case else ""
        super().__init__(
            rf"""(?: {CASTLING}
              | (?:(?P<piece>{piece if piece_first else "(?!)"}) (?:(?<=[P♙♟])|(?<![P♙♟])(?P<no_pawn>))
                  (?:[\ufe0e\ufe0f]|(?<=[♔-♟])[ ]|\.[ ]?(?=[a-h][1-8][ ]?[^\w\s,;.]|[a-h][1-8][ ]n\.))?)?
                (?: (?P<file>{_FILE})?(?P<rank>[1-8])?
                    (?:(?<=[\w♔-♟¢£¦¥¤])(?:(?P<takes>{_TAKES}|\*|[ ](?:[x×]|n\.|nimmt)[ ])
                      |{DASH}(?:[ ]?\n[ \t]*)?{spaced_dash}))? (?P<to>{_FILE}[1-8])
                  | (?P<pawn_file>{_FILE}){_TAKES}?(?P<to_file>{_FILE}) )
                (?P<colon>:)?
                (?: (?P<early_check>[+\#](?==))? (?:=|/|(?P<open>[ ]?\()|(?<![2-7])(?(no_pawn)(?!T?N\b)))
                    (?P<promotion>(?i:{piece})) (?(open)\)) )?
                (?P<ep>{EN_PASSANT})?
            ) (?P<check>{_CHECK_BEFORE_A_MARK}|{CHECK}|[xX])? (?P<late_ep>{EN_PASSANT})?
            (?:(?<=[+\#†‡≠)])|(?<=[1-8])(?=T?N\b)|{END})""",
            self._pattern,
            ignore_case,
        )

    def _piece(self, letters: str | None) -> chess.PieceType | None:
        """Return the piece that the letters stand for, if any."""
        return self._pieces.get(letters.lower()) if letters else None

    def _pattern(self, found: re.Match[str]) -> MovePattern | None:
        """Return what a matched move states, or None if no move can be written so."""
        check = check_from(found["check"] or found["early_check"])
        if found["castling"]:
            return MovePattern(castling=castling_from(found), check=check)
        piece = self._piece(found["piece"])
        rank = found["rank"]
        file = (found["file"] or found["pawn_file"] or "").lower().translate(_LATIN)
        target = (found["to"] or found["to_file"]).lower().translate(_LATIN)
        capture = True if found["takes"] or found["colon"] else None
        if piece in (None, chess.PAWN) and not (file and rank):
            if rank or (file and abs(ord(file) - ord(target[0])) != 1):
                return None
            piece = chess.PAWN
            if file:
                capture = True
            elif not capture:
                file = target[0]
        elif found["to_file"]:
            return None
        return MovePattern(
            piece=piece,
            origins=squares_at(file, rank),
            targets=squares_at(target[0], target[1:]),
            capture=capture,
            promotion=self._piece(found["promotion"]),
            en_passant=bool(found["ep"] or found["late_ep"]),
            check=check,
        )
