"""Puts one seeded misprint into each of 500 games written in descriptive notation, and counts what becomes of it.

python -m tests.benchmarks.misprints GAMES
"""

import random
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

import viewer
from viewer.game.record import line_from
from viewer.writing.style import Speller, Style

KINDS = {"wrong digit": 30, "wrong piece": 30, "I for 1": 10, "lost dash": 15, "missing move": 15}


def misprinted(move, kind, pick):
    """The move with that misprint, or None if it cannot have one."""
    if kind == "wrong digit" and (digit := re.search(r"\d", move)):
        return move.replace(digit[0], pick.choice("12345678".replace(digit[0], "")), 1)
    if kind == "wrong piece" and re.match("[KQRBNP][-x]", move):
        return pick.choice("KQRBNP".replace(move[0], "")) + move[1:]
    if kind == "I for 1" and "1" in move:
        return move.replace("1", "I", 1)
    if kind == "lost dash" and "-" in move and move[0] != "O":
        return move.replace("-", "", 1)
    return "" if kind == "missing move" else None


def trial(numbered):
    seed, game = numbered
    pick = random.Random(seed)
    moves = list(map(Speller(game, Style("descriptive")).move, line_from(game.root)))
    while True:
        (kind,), ply = pick.choices(list(KINDS), list(KINDS.values())), pick.randrange(len(moves))
        if (wrong := misprinted(moves[ply], kind, pick)) is not None:
            break
    moves[ply] = wrong
    text = " ".join(f"{index // 2 + 1}. {move}" if index % 2 == 0 else move for index, move in enumerate(moves))
    (read,) = viewer.read_text(text)
    if all("ambiguous" in problem.cause for problem in read.problems):
        return kind, "still legal"
    if read.moves() == game.moves():
        return kind, "restored"
    nodes = list(line_from(read.root))
    if not any(node.is_repaired for node in nodes):
        return kind, "only reported"
    differing = ((node, move) for node, move in zip(nodes, game.moves(), strict=False) if node.move != move)
    first_wrong, played = next(differing, (nodes[-1], None))
    return kind, "offered as rival" if played in first_wrong.candidates else "repaired wrongly"


def main(path):
    whole = (game for game in viewer.read_path(path) if game.moves() and "FEN" not in game.tags and not game.problems)
    games = islice(whole, 500)
    with ProcessPoolExecutor() as pool:
        counts = Counter(pool.map(trial, enumerate(games), chunksize=10))
    outcomes = ("restored", "offered as rival", "only reported", "repaired wrongly")
    print(f"{'':14}{'illegal':>8}", *(f"{outcome:>17}" for outcome in outcomes), f"{'still legal':>12}")
    for kinds, name in (*(([kind], kind) for kind in KINDS), (KINDS, "all")):
        *shares, legal = (sum(counts[kind, outcome] for kind in kinds) for outcome in (*outcomes, "still legal"))
        print(f"{name:14}{sum(shares):8}", *(f"{share / max(1, sum(shares)):17.1%}" for share in shares), f"{legal:12}")


if __name__ == "__main__":
    main(sys.argv[1])
