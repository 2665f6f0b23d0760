"""Commentary in the words of a nineteenth-century book.

>>> from viewer import write_move
>>> write_move("Nf3", "victorian")
"Knight to King's Bishop's third"
"""

import chess

from viewer.base.translation import tr_noop
from viewer.notation.commentary.plain import check_clause
from viewer.notation.core.definition import Letters, Needs, Notation
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.regex_parts import LETTERS
from viewer.notation.descriptive.scanner import ORDINALS, descriptive_scanner
from viewer.notation.descriptive.shortest_form import DescriptiveName, shortest_form

_WORDS = {letter: chess.piece_name(piece).capitalize() for piece, letter in LETTERS.items()}


def in_words(letters: str) -> str:
    """Spell out descriptive letters, so that "KB" becomes "King's Bishop"."""
    return "'s ".join(_WORDS[letter] for letter in letters)


def _name(name: DescriptiveName) -> str:
    """Spell out the descriptive name of a piece or a square."""
    if not name.rank:
        return in_words(name.piece)
    ordinal = ORDINALS[int(name.rank) - 1]
    place = f"{in_words(name.file)}'s {ordinal}" if name.file else f"the {ordinal.replace('square', 'first')} rank"
    return f"{in_words(name.piece)} on {place}" if name.piece else place


def _format(facts: MoveFacts, _: Letters) -> str:
    """Say a move as descriptive notation in full words."""
    if facts.castling:
        text = f"Castles on the {in_words(facts.castling.value)}'s side"
    else:
        mover, goal = shortest_form(facts, full_file=True)
        text = f"{_name(mover)} {'takes' if facts.victim else 'to'} {_name(goal)}"
    if facts.move.promotion:
        text += f", becoming a {chess.piece_name(facts.move.promotion).capitalize()}"
    return text + (" in passing" if facts.en_passant else "") + check_clause(facts.check)


VICTORIAN = Notation(
    "victorian", tr_noop("Victorian"), _format, descriptive_scanner, commentary=True, needs=Needs.RIVALS
)
