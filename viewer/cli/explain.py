"""`scoresheet explain`"""

from argparse import Namespace

from viewer.cli.messages import UsageError, say
from viewer.game.variants import StartError, start_board
from viewer.notation.core.position import Position
from viewer.notation.dialect import dialect_ranks
from viewer.notation.explain import explain, is_explained
from viewer.notation.typed_move import MoveError, find_move


def run(arguments: Namespace) -> int:
    try:
        position = Position(start_board({"FEN": arguments.fen})) if arguments.fen else None
    except StartError as error:
        raise UsageError(f"{error}.") from None
    ranks = dialect_ranks(arguments.notation, arguments.from_language)
    words = arguments.moves
    status = 0
    if len(words) > 1 and is_explained(" ".join(words), ranks):  # one move that was typed without quotes
        words = [" ".join(words)]
    for left, text in zip(range(len(words) - 1, -1, -1), words, strict=True):
        try:
            print(explain(text, position, ranks))
        except MoveError as error:
            say(f"scoresheet: {error}")
            status = 1
            if position:
                break
        else:
            if position and left:
                try:
                    position.push(find_move(text.strip(), position, ranks))
                except MoveError:  # it was a result
                    continue
    return status
