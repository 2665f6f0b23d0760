"""Mutates our own samples and checks that the readers neither crash nor lose text.

python -m tests.reading.fuzzing 100000
"""

import io
import random
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import viewer
from tests.games import ANNOTATED, one
from tests.reading import pages
from tests.reading.test_files import LAYOUTS
from tests.reading.typesetter import Typesetter
from viewer.game.cursor import Cursor
from viewer.game.record import walk
from viewer.library.index.stored_games import games_of_stream
from viewer.notation.registry import NOTATIONS
from viewer.reading.options import Options
from viewer.reading.source import Source
from viewer.writing.book_html import book_as_html
from viewer.writing.edition import Edition
from viewer.writing.notes import with_translated_notes
from viewer.writing.style import Style

TRACER = "zyzzyva"  # a word that no reader knows, so it can only survive by being kept
SAMPLES = [
    *LAYOUTS.values(),
    *(viewer.write_game(one(ANNOTATED), id, format=format) for id in NOTATIONS for format in ("pgn", "text")),
    *pages.LAYOUTS.values(),
    *(Typesetter(seed).book()[:1500] for seed in range(12)),
    pages.TEXT_DIAGRAM,
    pages.MISSING_PICTURE,
    '[Variant "Crazyhouse"]\n1. e4 d5 2. exd5 Qxd5 3. P@e4 -- *',
    f"{pages.DIAGRAM_FEN}\n24... Ra1+ 25. Nd1 (=) Rxd1# 0-1\n",
    "e4;e5;Nf3,Nc6\nd4 d5 c4 e6",
]
PIECES = [
    *'{}()[]";%$!?.*+-=#/\\<>\n\r\t\0 1089KQxO',
    "\n\n",
    "1-0",
    "0-0",
    "1. ",
    "...",
    "é",
    "½",
    "♘",
    "\ufeff",
    '[Event "',
    '[FEN "8/8"]',
    "e4",
    "--",
]


def mutated(seed):
    pick = random.Random(seed)
    text = pick.choice(SAMPLES)
    for _ in range(pick.randint(1, 4)):
        at, length = pick.randrange(len(text) + 1), pick.choice((0, 0, 1, 1, 3, 20, 1000))
        other = pick.randrange(len(text) + 1)
        text = (
            text[:at]
            + pick.choice((pick.choice(PIECES), "", text[other : other + pick.randint(1, 40)]))
            + text[at + length :]
        )
    at = pick.choice([found.end() for found in re.finditer(r"\s|^", text)])
    return f"{text[:at]}{TRACER} {text[at:]}".encode(pick.choice(("utf-8", "utf-8", "utf-16", "cp1252")), "replace")


def check(seed):
    """Return the seconds that reading took."""
    data, began = mutated(seed), time.monotonic()
    try:
        source = Source("fuzz", io.BytesIO(data), Options())
    except viewer.ReadError:
        return 0
    games = list(source.games())
    seconds = time.monotonic() - began
    for game in games:
        cursor = Cursor(game)
        assert all(not node.move or cursor.at(node.parent).board.is_legal(node.move) for node in walk(game.root)), seed
    written = "\n".join(map(viewer.write_game, games))
    # A book's prose outside its games is no part of any game.
    assert TRACER in written or source.is_book or (not games and source.problems), seed
    if source.book:
        assert TRACER in "".join(Edition(source.book, Style()).as_text()), seed
        assert TRACER in "".join(book_as_html(Edition(source.book, Style()), "")), seed
    for game in games:
        assert with_translated_notes(game, Style("descriptive")).moves() == game.moves(), seed
    if games:
        assert [game.moves() for game in viewer.read_text(written)] == [game.moves() for game in games], seed
    if source.tagged:
        library = games_of_stream("fuzz", io.BytesIO(data), Options())
        list(library.fill())
        assert len(library) == len(games), seed
    return seconds


def _reported(seed):
    try:
        return check(seed), None
    except Exception as error:
        return 0, f"{seed}: {error!r}"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(_reported, range(int(sys.argv[1])), chunksize=100))
    failures = [failure for _, failure in results if failure]
    print(
        *failures[:30],
        f"{len(results)} inputs, {len(failures)} failures, slowest {max(time for time, _ in results):.2f} s",
        sep="\n",
    )
    sys.exit(bool(failures))
