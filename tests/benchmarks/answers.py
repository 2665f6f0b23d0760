"""Measures the reading of labelled score sheets, and counts the answers that a scripted user needs.

    python -m tests.benchmarks.answers SHEET.jpg...

Beside each sheet, SHEET.json is a list whose first entry has its `cells` as they are written, with spaces between.
The game that those labels decode to is taken for the right one. The user goes to the doubt that matters most or, if
none is left, to the first wrong move, and gives that game's move there.
"""

import json
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from tests.sheets.written import read, sheets_text
from viewer.game.cursor import Cursor
from viewer.game.record import line_from
from viewer.gui.checking.doubts import most_important_doubt
from viewer.reading.options import Correction, Options
from viewer.reading.source import Source

MOST_ANSWERS = 12  # after so many the count no longer matters for the median


def bare(cell):
    return re.sub(r"[^a-hKQRBNPO1-8]", "", cell.replace("0", "O"))


def is_spelt_by(label, board, move):
    """Whether a label names this move, in any way in which players do."""
    if board.is_castling(move):
        return bare(label) == bare(board.san(move))
    piece = str(board.piece_at(move.from_square)).upper().replace("P", "P?")
    (file, rank), target = move.uci()[:2], move.uci()[2:4]
    if board.is_capture(move):
        victim = str(board.piece_at(move.to_square) or "P").upper()
        target = f"({victim}?{target}|{target[0]}|{victim})"
    return bool(re.fullmatch(f"{piece}{file}?{rank}?{target}[QRBN]?", bare(label)))


def cells_of(text):
    """The span of each ply's cell."""
    word = re.compile(r"\S+").match
    return {origin.cell.ply: word(text.string, start).span() for start, origin in text.origins if origin.cell}


def moves_by_ply(book, game):
    """The moves that each cell stands for, with any that are supplied before it."""
    moves, waiting = {}, []
    for node in line_from(game.root):
        waiting.append(node.move.uci())
        mention = book.mention_of(node)
        if mention:
            moves[book.text.origin_at(mention.start)[1].cell.ply] = " ".join(waiting)
            waiting = []
    return moves


def count_marks(book, game, labels, counts):
    cursor = Cursor(game)
    for node in line_from(game.root):
        mention = book.mention_of(node)
        ply = book.text.origin_at(mention.start)[1].cell.ply if mention else len(labels)
        if labels[ply : ply + 1] == ["?"]:  # the labellers could not read it
            continue
        is_right = ply < len(labels) and is_spelt_by(labels[ply], cursor.at(node.parent).board, node.move)
        is_marked = not mention or mention.doubt is not None
        counts.update(
            moves=1, right=is_right, right_marked=is_right and is_marked, silent=not is_right and not is_marked
        )


def answers_needed(text, labels, seconds):
    key_book, [key] = read(sheets_text(" ".join(labels)))
    right = moves_by_ply(key_book, key)
    cells = cells_of(text)
    answers = {}
    while len(answers) < MOST_ANSWERS:
        start = time.perf_counter()
        book, [game] = read(text, *(Correction(*cells[ply], words) for ply, words in answers.items()))
        seconds.append(time.perf_counter() - start)
        if game.moves() == key.moves():
            break
        doubt = most_important_doubt(book)
        own = moves_by_ply(book, game)
        ply = next((ply for ply, span in sorted(cells.items()) if doubt and span[1] > doubt.start and ply >= 0), None)
        if ply is None or ply in answers:
            ply = next((ply for ply in sorted(cells) if own.get(ply) != right.get(ply) and ply not in answers), None)
        if ply is None:
            return MOST_ANSWERS
        answers[ply] = right.get(ply, "-")
    return len(answers)


def main(paths):
    counts, needed, reading, decoding = Counter(), [], [], []
    for path in map(Path, paths):
        labels = json.loads(path.with_suffix(".json").read_text("utf-8"))[0]["cells"].split()
        start = time.perf_counter()
        with path.open("rb") as stream:
            source = Source(path.name, stream, Options())
            game = next(source.games())
        reading.append(time.perf_counter() - start)
        text = source.book.text
        read_alone = {ply: text.string[slice(*span)] for ply, span in cells_of(text).items()}
        counts.update(
            cells=len(labels),
            alone=sum(bare(read_alone.get(ply, "")) == bare(label) for ply, label in enumerate(labels)),
        )
        count_marks(source.book, game, labels, counts)
        needed.append(answers_needed(text, labels, decoding))
    print(f"cells that the network alone reads: {counts['alone'] / counts['cells']:.1%}")
    print(f"moves that differ from what is written, unmarked: {counts['silent'] / counts['moves']:.1%}")
    print(f"right moves that are marked: {counts['right_marked'] / counts['right']:.1%}")
    print(f"answers: median {median(needed)} of {sorted(needed)}")
    print(f"seconds: {median(reading):.1f} a sheet; an answer {median(decoding):.2f}, at most {max(decoding):.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
