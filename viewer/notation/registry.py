"""The one list of notations. The window, the command line and the tests all take it from here."""

from viewer.notation.algebraic import explicit, fide, figurine, iccf, long, minimal, san, uci
from viewer.notation.commentary import coach, detailed, insight, plain, spoken, victorian
from viewer.notation.core.definition import Notation
from viewer.notation.descriptive import english, rank_first

NOTATIONS: dict[str, Notation] = {
    notation.id: notation
    for notation in (
        san.SAN,
        fide.FIDE,
        figurine.FIGURINE,
        long.LONG,
        minimal.MINIMAL,
        english.DESCRIPTIVE,
        english.DESCRIPTIVE_CLASSIC,
        english.DESCRIPTIVE_SIMPLE,
        *rank_first.NOTATIONS,
        iccf.ICCF,
        uci.UCI,
        explicit.EXPLICIT,
        plain.PLAIN,
        detailed.DETAILED,
        insight.INSIGHT,
        coach.COACH,
        spoken.SPOKEN,
        victorian.VICTORIAN,
    )
}


def notation_by_id(id: str) -> Notation:
    """Return the notation with this id, or raise a ValueError that lists the valid ones."""
    if id not in NOTATIONS:
        raise ValueError(f"unknown notation {id!r}; choose from {', '.join(NOTATIONS)}")
    return NOTATIONS[id]
