"""Names the notation that a game was written in."""

from itertools import islice

from viewer.game.cursor import Cursor
from viewer.game.record import Game, line_from
from viewer.notation.commentary.translation import translated_style
from viewer.notation.core.languages import ENGLISH
from viewer.notation.descriptive.vocabulary import VOCABULARIES
from viewer.notation.dialect import Dialect
from viewer.notation.registry import NOTATIONS

_PLIES = 120


def found_notation(game: Game) -> tuple[str, str]:
    """The notation and the language. Of those that share a scanner, the one that spells the moves most alike."""
    read_by, language = game.read_in
    printed = [node for node in islice(line_from(game.root), _PLIES) if node.printed]
    if not printed or read_by in VOCABULARIES:
        return read_by, language
    cursor, scanner = Cursor(game), NOTATIONS[read_by].scanner
    first = printed[0].printed or ""
    in_words = Dialect(read_by, language).is_translation
    rivals = {
        id: translated_style(each, language if in_words else ENGLISH)
        for id, each in NOTATIONS.items()
        if (each.translated or not in_words)
        and id not in VOCABULARIES
        and (each.scanner is scanner or each.scanner(language, False).match(first, 0))
    }
    agreement = dict.fromkeys(rivals, 0)
    for node in printed:
        text, facts = "".join((node.printed or "").split()).lower(), cursor.facts(node)
        for id, rival in rivals.items():
            agreement[id] += text == rival.write(facts, language).replace(" ", "").lower()
    return max(agreement, key=lambda id: (agreement[id], id == read_by)), language
