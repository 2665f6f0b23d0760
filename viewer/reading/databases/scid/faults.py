"""The kinds of things that can be wrong with a Scid database, and with one of its games."""

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop


class ScidFault(MessageKind):
    """What is wrong with a Scid database or with one of its games."""

    NOT_SCID = tr_noop("{name} is not a file of a Scid database, or its beginning is damaged.")
    OTHER_VERSION = tr_noop(
        "{name} is in a version of Scid's format that is not known here. Export it from Scid as PGN."
    )
    INDEX_CUT_OFF = tr_noop("{name} is cut off, so the last games are missing")
    NAMES_DAMAGED = tr_noop("{name} is cut off or damaged, so some names are missing")
    GAME_CUT_OFF = tr_noop("game {number:,} is cut off or damaged; what can be read of it is shown")
    BAD_START = tr_noop("game {number:,} starts from a position that cannot be played, so its moves are not shown")
    BAD_MOVE = tr_noop("game {number:,} is damaged at move {move}; the rest of that line is left out")
    PAST_THE_LIMITS = tr_noop("game {number:,} is past the limits at move {move}; the rest of that line is left out")
