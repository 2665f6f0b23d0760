"""Commentary that says a move as its algebraic spelling does, in plain words.

>>> from viewer import write_move
>>> write_move("c4", "plain")
'Pawn to c4'
"""

from viewer.base.translation import tr_noop
from viewer.notation.commentary.phrasebook import Phrasebook, brief_kind_of_move, phrasebook
from viewer.notation.commentary.sentence_scanner import sentence_scanner
from viewer.notation.core.definition import Letters, Needs, Notation
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.pattern import Check


def check_clause(check: Check | None) -> str:
    """Return the English ending for a check, as in ", checkmate", or "" for none."""
    return f", {check.value}" if check else ""


def say_plain(facts: MoveFacts, book: Phrasebook) -> str:
    """Say a move briefly in the phrasebook's language."""
    return book.say("plain", brief_kind_of_move(facts), facts)


def _format(facts: MoveFacts, _: Letters) -> str:
    """Say a move in plain English."""
    return say_plain(facts, phrasebook(ENGLISH))


PLAIN = Notation(
    "plain",
    tr_noop("Plain words"),
    _format,
    sentence_scanner,
    commentary=True,
    formats_irregular=True,
    translated=True,
    needs=Needs.MOVE,
)
