"""Makes a commentary style write in another language."""

from functools import cache

from viewer.notation.commentary.coach import COACH, say_coach
from viewer.notation.commentary.detailed import DETAILED, say_detailed
from viewer.notation.commentary.language_files import translations
from viewer.notation.commentary.phrasebook import phrasebook
from viewer.notation.commentary.plain import PLAIN, say_plain
from viewer.notation.commentary.spoken import SPOKEN, say_spoken
from viewer.notation.core.definition import Notation

_WRITERS = {PLAIN.id: say_plain, DETAILED.id: say_detailed, SPOKEN.id: say_spoken, COACH.id: say_coach}


@cache
def translated_style(notation: Notation, code: str) -> Notation:
    """Return a style that writes in the language `code`, or the notation itself if it has no such translation."""
    if not notation.translated or code not in translations():
        return notation
    say = _WRITERS[notation.id]
    return notation._replace(format=lambda facts, _: say(facts, phrasebook(code)))
