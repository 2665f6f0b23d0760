"""`scoresheet fen`"""

from argparse import Namespace

from viewer.base import limits
from viewer.cli.inputs import opened
from viewer.cli.messages import Reporter
from viewer.game.problems import Unreadable
from viewer.game.record import Game
from viewer.reading.inputs.picture import PICTURE
from viewer.reading.source import Source


def run(arguments: Namespace) -> int:
    reporter = Reporter()
    with opened(arguments.file, arguments) as source:
        if source.format is PICTURE:
            return _print_boards(source, arguments.board, reporter)
        # No moves at all are a game that has not begun.
        for number, game in enumerate([Game()] if source.is_blank else source.games(), 1):
            board, moves = game.board(), game.moves()
            for move in moves[: arguments.ply]:
                board.push(move)
            print(board.board_fen() if arguments.board else board.fen())
            reporter.problems(game.problems)
            if arguments.ply is not None and arguments.ply > len(moves):
                reporter.fail(f"{source.name}: game {number} has only {len(moves)} plies; this is its last position", 1)
        reporter.guessed_encoding(source.name, source.code_page)
        reporter.problems(source.problems)
    return reporter.status


def _print_boards(source: Source, men_only: bool, reporter: Reporter) -> int:
    """Without reading any words around them, which would take seconds."""
    from viewer.pictures.decoding import pages_of
    from viewer.pictures.detected_board import board_of, sightings, warnings_about

    try:
        found = [each for page in pages_of(source.content.read(limits.MARKUP_BYTES)) for each in sightings(page)]
    except Unreadable as error:
        raise error.naming(source.name) from None
    if not found:
        reporter.fail(f"{source.name}: no chessboard was found in this picture", 1)
    for number, sighting in enumerate(found, 1):
        board = board_of(men := sighting.men(), blacks_turn=sighting.is_turned)
        print(board.board_fen() if men_only else board.fen())
        for warning in warnings_about(board, sighting.doubts(men), sighting):
            reporter.fail(f"{source.name}: board {number}: {warning}", 1)
    return reporter.status
