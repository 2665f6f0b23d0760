"""Runs `scoresheet tree`, which prints the moves that were played in a position."""

from argparse import Namespace

import chess

from viewer.base.translation import tr
from viewer.cli.inputs import wanted_games, wanted_position
from viewer.cli.messages import Reporter
from viewer.cli.searching import Search
from viewer.game.fingerprint import fingerprint
from viewer.library.search.positions.tree import branches
from viewer.library.search.tag_index import flags_of
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.position import Position
from viewer.notation.registry import NOTATIONS


def run(arguments: Namespace) -> int:
    """Print each move with its results, and return the exit status."""
    wanted = wanted_games(arguments)._replace(position=None)
    board = chess.Board() if arguments.position is None else wanted_position(arguments.position)
    search = Search(arguments.file, arguments, Reporter())
    chosen = flags_of(search.select(wanted), len(search.stored) + 1) if any(wanted) else None
    index = search.tag_index.positions
    search.run_with_progress(index.build(search.contents), tr("Indexing positions"))
    for branch in branches(index.find(search.contents, fingerprint(board), chosen), board):
        if branch.games:
            move = NOTATIONS[arguments.to].write(MoveFacts(Position(board), branch.move), arguments.language)
            print(move, branch.games, branch.white_wins, branch.draws, branch.black_wins, sep="\t")
    return search.end()
