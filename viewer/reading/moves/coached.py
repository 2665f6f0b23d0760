"""A game that was read from the coach's words keeps, as comments, those that the coach would not say again."""

import re

from viewer.analysis.coach.coach import Coach
from viewer.analysis.coach.wording import Words, say
from viewer.game.record import Game, walk
from viewer.notation.commentary.coach import remarks_in

_A_MOVE = r"\S+(?: (?:[KQ]R|e\.p\.?|dis|dbl|ch|mate))*"  # in any notation


def keep_added_remarks(game: Game, language: str) -> None:
    """Add to each move, as a comment, those sentences after it that are not the coach's own."""
    coach = Coach(game)
    for node in walk(game.root):
        sentences = remarks_in(node.printed or "", language)
        own = [_regex_of(say(remark.sentence, language)) for remark in coach.remarks(node)] if sentences else []
        added = [text for text in sentences if not any(re.fullmatch(regex, text) for regex in own)]
        if added:
            node.comments = (" ".join(added), *node.comments)


def _regex_of(words: Words) -> str:
    """Return the expression for a remark whose moves may be in any notation."""
    return "".join(re.escape(each) if isinstance(each, str) else _A_MOVE for each in words)
