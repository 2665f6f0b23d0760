"""Draws seeded photographs of score sheets on many forms, in hands that the network has not seen, and reads them.

python -m tests.benchmarks.sheets COUNT

It needs Debian's fonts-dkg-handwriting, fonts-breip, fonts-rufscript, fonts-femkeklaver and fonts-sjfonts.
A form is found if every cell lies where it was drawn. A move is right if it is the game's, at the game's ply.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import chess.pgn

import viewer
from tests.sheets.forms import PIECES, misplaced, moves_in, photograph
from viewer.base.resources import data_file
from viewer.game.record import line_from
from viewer.sheets.form import find_form
from viewer.sheets.frames import likeliest_text
from viewer.sheets.network import letter_probabilities

FONTS = [
    f"/usr/share/fonts/truetype/{name}.ttf"
    for name in (
        "fifthhorseman/dkg",
        "breip/Breip",
        "rufscript/Rufscript010",
        "femkeklaver/femkeklaver",
        "sjfonts/Delphine",
        "sjfonts/SteveHand",
    )
]
TURNS = (0, 0, 0, 0, 1, 2, 3)


def sample_games():
    with Path(data_file("resources/samples.pgn")).open(encoding="utf-8") as stream:
        games = iter(lambda: chess.pgn.read_game(stream), None)
        return [game for game in games if "FEN" not in game.headers]


def trial(seed, game, language, path):
    """The counts for one sheet."""
    photo = photograph(
        moves_in(game, language),
        seed,
        font=FONTS[seed % len(FONTS)],
        language=language,
        result=game.headers["Result"].strip("*"),
        turns=TURNS[seed % len(TURNS)],
        slips=seed % 4 == 3,
    )
    counts = Counter(sheets=1, moves=len(photo.written))
    form = find_form(photo.picture)
    if not form:
        return counts
    counts["found"] = int(not misplaced(form, photo))
    cells = [cell for cell in form.cells if cell.ply in photo.written]
    all_frames = letter_probabilities([cell.picture for cell in cells]) if cells else []
    for cell, frames in zip(cells, all_frames, strict=True):
        counts["read"] += int(likeliest_text(frames) == photo.written[cell.ply])
    photo.picture.save(path, quality=95)
    first = next(viewer.read_path(path), None)
    moves = [node.move for node in line_from(first.root)] if first else []
    played = list(game.mainline_moves())[: len(photo.written)]
    counts["right"] = sum(one == other for one, other in zip(moves, played, strict=False))
    return counts


def main(count):
    games, languages = sample_games(), list(PIECES)
    totals = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(count):
            turn, index = divmod(seed, len(languages))
            game = games[(turn + index) % len(games)]
            totals[languages[index]] += trial(seed, game, languages[index], Path(folder, f"{seed}.jpg"))
    totals["all"] = sum(totals.values(), Counter())
    print("language  sheets  forms found  cells read  moves right")
    for language, each in totals.items():
        found, read, right = each["found"] / each["sheets"], each["read"] / each["moves"], each["right"] / each["moves"]
        print(f"{language:8}  {each['sheets']:6}  {found:11.0%}  {read:10.1%}  {right:11.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
