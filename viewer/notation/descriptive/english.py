"""English descriptive notation: modern, classic and simple.

>>> from viewer import write_move
>>> [write_move("Nf3", id) for id in ("descriptive", "descriptive-classic", "descriptive-simple")]
['N-KB3', 'Kt-KB3', 'Kt-KB3']
"""

from functools import cache

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.san import castling
from viewer.notation.core.definition import Letters, Needs, Notation
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import Check, MovePattern, Wing
from viewer.notation.core.regex_parts import LETTERS
from viewer.notation.core.resolver import resolve
from viewer.notation.descriptive.scanner import descriptive_scanner
from viewer.notation.descriptive.shortest_form import FILE_NAMES, DescriptiveName, rank_name, shortest_form

_CHECKS = {None: "", Check.PLAIN: " ch", Check.DISCOVERED: " ch", Check.DOUBLE: " ch", Check.MATE: " mate"}
_CLASSIC_CHECKS = _CHECKS | {Check.DISCOVERED: " dis ch", Check.DOUBLE: " dbl ch"}


@cache
def _name(name: DescriptiveName) -> str:
    """Write the name of a piece or a square, as in QBP, KB3 or R(K1)."""
    if not name.rank:
        return name.piece
    return f"{name.piece}({name.file}{name.rank})" if name.piece else name.file + name.rank


def _spell(facts: MoveFacts, mover: DescriptiveName, goal: DescriptiveName) -> str:
    """Join the names of the mover and its goal into a move, with its promotion or "e.p."."""
    text = _name(mover) + ("x" if facts.victim else "-") + _name(goal)
    if facts.move.promotion:
        return f"{text}({LETTERS[facts.move.promotion]})"
    return text + " e.p." if facts.en_passant else text


def _modern(facts: MoveFacts, _: Letters) -> str:
    """Write a move in its shortest form, with N for the knight."""
    return (castling(facts) if facts.castling else _spell(facts, *shortest_form(facts))) + _CHECKS[facts.check]


def _classic(facts: MoveFacts, _: Letters) -> str:
    """Write a move in its shortest form, with Kt, "Castles" and the kind of check."""
    if facts.castling:
        both_legal = len(resolve(MovePattern(castling=Wing.EITHER), facts.position)) > 1
        text = f"Castles {facts.castling.value}R" if both_legal else "Castles"
    else:
        text = _spell(facts, *shortest_form(facts)).replace("N", "Kt")
    return text + _CLASSIC_CHECKS[facts.check]


def _simple(facts: MoveFacts, _: Letters) -> str:
    """Write a move without telling like pieces apart, so that it may be ambiguous."""
    if facts.castling:
        return castling(facts) + _CHECKS[facts.check]
    if facts.victim:
        goal = DescriptiveName(LETTERS[facts.victim])
    else:
        goal = DescriptiveName("", FILE_NAMES[facts.target & 7], rank_name(facts.target, facts.board.turn))
    mover = DescriptiveName(LETTERS[facts.piece])
    return _spell(facts, mover, goal).replace("N", "Kt") + _CHECKS[facts.check]


DESCRIPTIVE = Notation("descriptive", tr_noop("Descriptive"), _modern, descriptive_scanner, needs=Needs.RIVALS)
DESCRIPTIVE_CLASSIC = Notation(
    "descriptive-classic", tr_noop("Classic descriptive"), _classic, descriptive_scanner, needs=Needs.RIVALS
)
DESCRIPTIVE_SIMPLE = Notation(
    "descriptive-simple", tr_noop("Simple descriptive"), _simple, descriptive_scanner, lossy=True, needs=Needs.RIVALS
)
