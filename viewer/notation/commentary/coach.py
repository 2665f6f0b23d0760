"""Writes and reads a move in the coach's style. The remarks need the whole game, and are in analysis/coach/."""

import re
from functools import cache

import chess

from viewer.base.translation import tr_noop
from viewer.notation.commentary.sentence_scanner import sentence_scanner
from viewer.notation.core.definition import Letters, Notation, Scanned, Scanner
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.pattern import Check, Wing

# A remark begins with one of these words, as no move and no result does, and ends at its first full stop.
_REMARK = r"\s+(?:It|This|The|Better)\s(?:e\.\s?p\.(?=,|\.|\s+[^\dA-Z])|[^.{}]|\.(?![\s)]|\Z))++\."
_CHECKS = {None: "", Check.DOUBLE: ", double check", Check.MATE: ", checkmate"}


def _format(facts: MoveFacts, _: Letters) -> str:
    """Say a move in one short sentence, as in "Knight to f3"."""
    if not facts.move:
        return "Pass."
    text = chess.piece_name(facts.piece).capitalize()
    target = chess.SQUARE_NAMES[facts.target]
    if facts.castling:
        text = f"Castles {'kingside' if facts.castling is Wing.KING else 'queenside'}"
    elif facts.move.drop:
        text += f" dropped on {target}"
    else:
        if len({move.from_square for move in facts.moves_of_kind(1 << facts.target)}) > 1:
            text += f" from {chess.SQUARE_NAMES[facts.origin]}"
        victim = f" the {chess.piece_name(facts.victim)}" if facts.victim and not facts.en_passant else ""
        text += f" takes{victim} on {target}" if facts.victim else f" to {target}"
    if facts.en_passant:
        text += " en passant"
    if facts.move.promotion:
        text += f", promoting to a {chess.piece_name(facts.move.promotion)}"
    return f"{text}{_CHECKS.get(facts.check, ', check')}."


class _CoachScanner:
    """A scanner that reads a move in words together with the coach's remarks after it."""

    def __init__(self) -> None:
        self._move = sentence_scanner(ENGLISH, _ignore_case=True)
        self._remark = re.compile(_REMARK)

    def match(self, text: str, start: int) -> Scanned | None:
        """Scan a move together with the coach's remarks after it."""
        found = self._move.match(text, start)
        if not found:
            return None
        end = found[0]
        while remark := self._remark.match(text, end):
            end = remark.end()
        return end, found[1]


def remarks_in(printed: str) -> list[str]:
    """Return the coach's sentences in the text that was read as one move."""
    return [" ".join(remark.split()) for remark in re.findall(_REMARK, printed)]


@cache
def _scanner(_language: str, _ignore_case: bool) -> Scanner:
    """Return a scanner for moves followed by the coach's remarks."""
    return _CoachScanner()


COACH = Notation("coach", tr_noop("Coach"), _format, _scanner, commentary=True, formats_irregular=True)
