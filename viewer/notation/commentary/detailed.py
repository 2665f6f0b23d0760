"""Commentary in whole sentences that name the side, both squares and the victim.

>>> from viewer import write_move
>>> write_move("e4", "detailed")
"White's pawn moves from e2 to e4."
"""

from viewer.base.translation import tr_noop
from viewer.notation.commentary.phrasebook import Phrasebook, kind_of_move, phrasebook
from viewer.notation.commentary.sentence_scanner import sentence_scanner
from viewer.notation.core.definition import Letters, Needs, Notation
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.languages import ENGLISH


def say_detailed(facts: MoveFacts, book: Phrasebook) -> str:
    """Say a move as a whole sentence in the phrasebook's language."""
    return book.say("detailed", kind_of_move(facts), facts) + "."


def format_detailed(facts: MoveFacts, _: Letters) -> str:
    """Say a move as a whole English sentence."""
    return say_detailed(facts, phrasebook(ENGLISH))


DETAILED = Notation(
    "detailed",
    tr_noop("Detailed"),
    format_detailed,
    sentence_scanner,
    commentary=True,
    formats_irregular=True,
    translated=True,
    needs=Needs.MOVE,
)
