"""The commentary's words in one language.

>>> phrasebook("de").to_move(chess.WHITE)
'Weiß am Zug.'
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

import chess

from viewer.notation.commentary.language_files import entries, own_name, spellings, translations
from viewer.notation.core.facts import MoveFacts, victim_square
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.pattern import Check, Wing

if TYPE_CHECKING:
    from viewer.notation.core.results import Result

Forms = dict[str, str]  # of one word, such as its cases
# What the keys of a file's tables stand for.
SIDES = {"white": chess.WHITE, "black": chess.BLACK}
PIECES = {chess.piece_name(piece): piece for piece in chess.PIECE_TYPES}
CASTLINGS = {"king": Wing.KING, "queen": Wing.QUEEN}
CHECKS = {"plain": Check.PLAIN, "discovered": Check.DISCOVERED, "double": Check.DOUBLE, "mate": Check.MATE}


def _written(table: dict[str, Any]) -> dict[str, str]:
    """Return a table with only the spelling of each phrase that is written."""
    return {key: spellings(phrase)[0] for key, phrase in table.items()}


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:]


class Phrasebook:
    """The words and phrases with which commentary is written in one language."""

    def __init__(self, code: str) -> None:
        file = entries(code)
        self._sides = {side: _written(file["sides"][key]) for key, side in SIDES.items()}
        self._pieces = {piece: _written(file["pieces"][key]) for key, piece in PIECES.items()}
        self._castlings = {wing: _written(file["castlings"][key]) for key, wing in CASTLINGS.items()}
        self._checks = {check: _written(file["checks"][key]) for key, check in CHECKS.items()}
        self._styles = {style: _written(file[style]) for style in ("plain", "detailed", "spoken", "coach")}
        self._results = _written(file["results"])
        self.marks = self._meanings(_written(file["marks"]))  # by NAG
        self._draw_offer = spellings(file["draw_offer"])[0]
        self._to_move = spellings(file["to_move"])[0]
        self.files, self.ranks = ([spellings(name)[0] for name in file[key]] for key in ("files", "ranks"))

    def _meanings(self, phrases: dict[str, str]) -> dict[int, str]:
        """Return what each NAG says. Those about a side come in pairs: White's is even, and Black's follows it."""
        by_nag = {int(key): phrase for key, phrase in phrases.items()}
        for_black = {nag + 1: phrase for nag, phrase in by_nag.items() if nag % 2 == 0 and "{side" in phrase}
        return {nag: phrase.format(side=self._sides[nag % 2 == 0]) for nag, phrase in (for_black | by_nag).items()}

    def piece_name(self, piece_type: chess.PieceType) -> str:
        return self._pieces[piece_type]["name"]

    def side_name(self, colour: chess.Color) -> str:
        return self._sides[colour]["name"]

    def check_name(self, check: Check) -> str:
        return self._checks[check]["name"]

    def castling_name(self, wing: Wing) -> str:
        return self._castlings[wing]["name"]

    def result_words(self, result: Result) -> str:
        """Return a result in words. The two forfeits share theirs, and read back only with their score."""
        return self._results[result.score]

    def draw_offer(self, colour: chess.Color) -> str:
        """Return the sentence that a side offers a draw."""
        return _capitalised(self._draw_offer.format(side=self._sides[colour]))

    def to_move(self, colour: chess.Color) -> str:
        """Return the sentence that it is a side's turn."""
        return _capitalised(self._to_move.format(side=self._sides[colour]))

    def say(self, style: str, kind: str, facts: MoveFacts, **places: str) -> str:
        """Say a move with the style's phrase for its `kind`. `places` replace the squares' usual names."""
        phrases = self._styles[style]
        piece = self._pieces[facts.piece]
        turn = facts.board.turn
        promotion = facts.move.promotion
        check = facts.check if facts.move else None
        if promotion:
            closing = phrases["promotion_and_check" if check else "promotion"]
        else:
            closing = phrases["check"] if check else ""
        slots: dict[str, str | Forms | None] = {
            "side": self._sides[turn],
            "piece": piece,
            "mover": piece[chess.COLOR_NAMES[turn]],
            "origin": chess.SQUARE_NAMES[facts.origin],
            "origin_file": chess.FILE_NAMES[facts.origin & 7],
            "target": chess.SQUARE_NAMES[facts.target],
            "victim": self._pieces[facts.victim] if facts.victim else None,
            "victim_square": chess.SQUARE_NAMES[victim_square(facts.board, facts.move)],
            "castling": self._castlings[facts.castling] if facts.castling else None,
            "promotion": self._pieces[promotion] if promotion else None,
            "check": self._checks[check] if check else None,
            **places,
        }
        return _capitalised((phrases[kind] + closing).format_map(slots))


def kind_of_move(facts: MoveFacts) -> str:
    """Return the key of a move's phrase, in a style that always names the origin."""
    if facts.origin == facts.target:
        return "drop" if facts.move else "null"
    if facts.castling:
        return "castling"
    if facts.en_passant:
        return "en_passant"
    return "capture" if facts.victim else "move"


def brief_kind_of_move(facts: MoveFacts) -> str:
    """Return the key of a move's phrase, in a style that names the origin only where SAN does."""
    kind = kind_of_move(facts)
    if kind not in ("move", "capture"):
        return kind
    if facts.piece == chess.PAWN:
        return f"pawn_{kind}"
    return f"{kind}_from" if any(facts.origin_needed()) else kind


@cache
def phrasebook(code: str) -> Phrasebook:
    return Phrasebook(code)


def commentary_languages() -> dict[str, str]:
    """Return each commentary language's own name by its code, English first."""
    return {code: own_name(code) for code in (ENGLISH, *translations())}
