"""A game that was read from the coach's words keeps, as comments, those that the coach would not say again."""

import re

from viewer.analysis.coach.coach import Coach
from viewer.game.record import Game, walk
from viewer.notation.commentary.coach import remarks_in

_A_MOVE = r"\S+(?: (?:[KQ]R|e\.p\.?|dis|dbl|ch|mate))*"  # in any notation


def keep_added_remarks(game: Game) -> None:
    coach = Coach(game)
    for node in walk(game.root):
        if sentences := remarks_in(node.printed or ""):
            own = [
                "".join(re.escape(each) if isinstance(each, str) else _A_MOVE for each in remark.sentence)
                for remark in coach.remarks(node)
            ]
            if added := [text for text in sentences if not any(re.fullmatch(each, text) for each in own)]:
                node.comments = (" ".join(added), *node.comments)
