"""The strengths at which an engine can answer the user's moves."""

from typing import NamedTuple

from viewer.base.translation import tr_noop


class Strength(NamedTuple):
    """A name for the user, the rating asked of an engine, and the search depth for one that cannot play so weakly."""

    name: str
    rating: int | None
    depth: int | None


FULL_STRENGTH = "full"
STRENGTHS = {
    "beginner": Strength(tr_noop("Beginner"), rating=800, depth=1),
    "casual": Strength(tr_noop("Casual player"), rating=1400, depth=2),
    "club": Strength(tr_noop("Club player"), rating=1700, depth=4),
    "expert": Strength(tr_noop("Expert"), rating=2000, depth=6),
    "master": Strength(tr_noop("Master"), rating=2400, depth=9),
    FULL_STRENGTH: Strength(tr_noop("Full strength"), rating=None, depth=None),
}
