"""Descriptive notation as Spanish, French and Portuguese have it: the rank before the file, the wing after the piece.

>>> from viewer import write_move
>>> [write_move("Nf3", id) for id in ("descriptive-es", "descriptive-fr", "descriptive-pt")]
['C3AR', 'C3FR', 'C3BR']
"""

from functools import cache

from viewer.base.translation import tr_noop
from viewer.notation.algebraic.san import castling
from viewer.notation.core.definition import Letters, Needs, Notation, Scanner
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.pattern import Check
from viewer.notation.core.regex_parts import LETTERS
from viewer.notation.descriptive.rank_first_scanner import RankFirstScanner
from viewer.notation.descriptive.shortest_form import DescriptiveName, shortest_form
from viewer.notation.descriptive.vocabulary import VOCABULARIES, Vocabulary

_CHECK_SIGNS = {None: "", Check.MATE: "++"}
_NAMES = {
    "es": tr_noop("Spanish descriptive"),
    "fr": tr_noop("French descriptive"),
    "pt": tr_noop("Portuguese descriptive"),
}


def _notation(vocabulary: Vocabulary) -> Notation:
    """Build the descriptive notation of one language from its vocabulary."""

    @cache
    def spell(name: DescriptiveName) -> str:
        """Spell a piece or square in the vocabulary's letters, rank before file."""
        piece = vocabulary.letters(name.piece[::-1])
        square = name.rank + vocabulary.letters(name.file[::-1])
        return f"{piece}({square})" if piece and square else piece + square

    def write(facts: MoveFacts, _: Letters) -> str:
        """Write a move in its shortest rank-first form."""
        check = _CHECK_SIGNS.get(facts.check, "+")
        if facts.castling:
            return castling(facts) + check
        text = ("x" if facts.victim else "").join(map(spell, shortest_form(facts)))
        if facts.move.promotion:
            text += "=" + vocabulary.letters(LETTERS[facts.move.promotion])
        return text + (" " + vocabulary.words["in_passing"][0] if facts.en_passant else "") + check

    @cache
    def scanner(_language: str, ignore_case: bool) -> Scanner:
        return RankFirstScanner(vocabulary, ignore_case)

    return Notation(vocabulary.notation_id, _NAMES[vocabulary.code], write, scanner, needs=Needs.RIVALS)


NOTATIONS = [_notation(vocabulary) for vocabulary in VOCABULARIES.values()]
