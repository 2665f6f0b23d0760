"""Runs `scoresheet explain`, which says moves in plain English."""

from argparse import Namespace

from viewer.base.messages import MessageKind
from viewer.base.translation import tr_noop
from viewer.cli.messages import UsageError, say
from viewer.game.variants import StartError, start_board
from viewer.notation.core.position import Position
from viewer.notation.dialect import dialect_ranks
from viewer.notation.explain import explain, is_explained
from viewer.notation.typed_move import MoveError, find_move


class ExplainCommandFault(MessageKind):
    """The reasons why `scoresheet explain` refuses its arguments."""

    WRONG_FEN = tr_noop("{cause}.")


def run(arguments: Namespace) -> int:
    """Print an explanation of each move, and return the exit status."""
    try:
        position = Position(start_board({"FEN": arguments.fen})) if arguments.fen else None
    except StartError as error:
        raise UsageError(ExplainCommandFault.WRONG_FEN(cause=error)) from None
    ranks = dialect_ranks(arguments.notation, arguments.from_language)
    words = arguments.moves
    status = 0
    if len(words) > 1 and is_explained(" ".join(words), ranks):  # one move that was typed without quotes
        words = [" ".join(words)]
    for number, text in enumerate(words, 1):
        try:
            print(explain(text, position, ranks))
        except MoveError as error:
            say(f"scoresheet: {error}")
            status = 1
            if position:
                break
        else:
            if position and number < len(words):
                try:
                    position.push(find_move(text.strip(), position, ranks))
                except MoveError:  # it was a result
                    continue
    return status
