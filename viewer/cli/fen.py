"""The `scoresheet fen` command, which prints a position of each game, or the boards in a picture."""

from argparse import Namespace

from viewer.base import limits
from viewer.base.translation import tr, trn
from viewer.cli.inputs import opened
from viewer.cli.messages import Reporter
from viewer.game.problems import Unreadable
from viewer.game.record import Game
from viewer.reading.inputs.picture import PICTURE
from viewer.reading.source import Source


def run(arguments: Namespace) -> int:
    """Prints the FEN of each game's last or chosen position, and returns the exit status."""
    reporter = Reporter()
    with opened(arguments.file, arguments) as source:
        if source.format is PICTURE:
            return _print_boards(source, arguments.board, reporter)
        # No moves at all are a game that has not begun.
        for number, game in enumerate([Game()] if source.is_blank else source.games(), 1):
            board = game.board()
            moves = game.moves()
            for move in moves[: arguments.ply]:
                board.push(move)
            print(board.board_fen() if arguments.board else board.fen())
            reporter.problems(game.problems)
            if arguments.ply is not None and arguments.ply > len(moves):
                message = trn(
                    "{name}: game {number} has only {count} ply; this is its last position",
                    "{name}: game {number} has only {count} plies; this is its last position",
                    len(moves),
                    name=source.name,
                    number=number,
                )
                reporter.fail(message, 1)
        reporter.guessed_encoding(source.name, source.code_page)
        reporter.problems(source.problems)
    return reporter.status


def _print_boards(source: Source, board_only: bool, reporter: Reporter) -> int:
    """Print the positions in a picture, without reading any words around them, which would take seconds."""
    # These load Pillow and NumPy, which only a picture needs.
    from viewer.pictures.decoding import pages_of
    from viewer.pictures.detected_board import board_of, detect_boards, warnings_about

    try:
        found = [
            detected for page in pages_of(source.content.read(limits.MARKUP_BYTES)) for detected in detect_boards(page)
        ]
    except Unreadable as error:
        raise error.naming(source.name) from None
    if not found:
        reporter.fail(tr("{name}: no chessboard was found in this picture", name=source.name), 1)
    for number, detected in enumerate(found, 1):
        placement = detected.placement()
        board = board_of(placement, blacks_turn=detected.is_turned)
        print(board.board_fen() if board_only else board.fen())
        for warning in warnings_about(board, detected.doubts(placement), detected):
            reporter.fail(tr("{name}: board {number}: {warning}", name=source.name, number=number, warning=warning), 1)
    return reporter.status
