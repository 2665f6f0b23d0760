"""Conversion to other notations, beside pgn-extract in the same run.

python -m tests.benchmarks.translation GAMES.pgn [ROUNDS]
"""

import sys
from functools import partial

from tests.benchmarks.timing import SCORESHEET, interleaved, peer, private_folders, row, seconds

# pgn-extract has no descriptive notation and no words, so those stand beside its long algebraic.
FLAGS = {"san": "-Wsan", "long": "-Wxlalg", "uci": "-Wuci", "descriptive": "-Wxlalg", "plain": "-Wxlalg"}


def main(games, rounds=5):
    with private_folders():
        flags = list(dict.fromkeys(FLAGS.values()))
        commands = [[peer("pgn-extract"), "--quiet", flag, games] for flag in flags]
        commands += ([*SCORESHEET, "convert", games, "--to", notation, "--format", "pgn"] for notation in FLAGS)
        times = interleaved([partial(seconds, command, 2) for command in commands], int(rounds))
        for (notation, flag), ours in zip(FLAGS.items(), times[len(flags) :], strict=True):
            row(f"to {notation}", ours, f"pgn-extract {flag}", times[flags.index(flag)])


if __name__ == "__main__":
    main(*sys.argv[1:])
