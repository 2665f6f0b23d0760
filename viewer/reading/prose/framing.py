"""Gives an entry what is printed around its moves: its name, its tags, and the words before and after."""

import re
from collections import Counter

from viewer.game.comments import as_read
from viewer.game.record import Game
from viewer.notation.core.results import UNKNOWN, result_of
from viewer.reading.moves.headings import read_heading
from viewer.reading.prose.endings import closing_result
from viewer.reading.prose.entries import Entry
from viewer.reading.prose.page import Page
from viewer.reading.prose.sections import Sections

# Until about 1880 either colour might begin. On our board the first to move is White, so the winner's colour changes.
_BLACK_MOVES_FIRST = re.compile(r"(?im)^[ \t]*+black\.?(?:[ \t]*+\([^()\n]*\)\.?)?[ \t]+white\.?[ \t]*+(?:\(|$)")
_OTHER_WAY = {"1-0": "0-1", "0-1": "1-0"}


class Framing:
    """Gives the entries of one book, in their order, their tags, titles and forewords."""

    def __init__(self, page: Page, sections: Sections) -> None:
        self._page = page
        self._sections = sections
        self._titles: Counter[str] = Counter()
        self._last_game: Game | None = None

    def introduce(self, entry: Entry, start: int, end: int) -> None:
        """Give the entry what its foreword, from `start` to `end`, says."""
        game = entry.game
        self._add_stated_tags(game, self._page.text[start:end])
        self._add_title(entry, start, end)
        game.root.comments = (*filter(None, [as_read(self._page.words_between(start, end))]), *game.root.comments)
        self._last_game = game

    def afterword_end(self, entry: Entry, limit: int) -> int:
        """Return where the words after the entry's last move end, and take a result that stands among them."""
        start = entry.words_start
        end = max(start, self._sections.afterword_end(start, limit))
        if entry.game.tags.get("Result") == "*":
            last = entry.links[-1]
            whites_turn = (last.ply + len(last.run.moves)) % 2 == 0
            line = self._sections.score_between(start, end)
            result = result_of(line, whites_turn) if line else closing_result(self._page.text[start:end], whites_turn)
            entry.game.tags["Result"] = (result or UNKNOWN).pgn
        return end

    def _add_stated_tags(self, game: Game, foreword: str) -> None:
        """Add the tags that the foreword states. A game that is printed a second time has those of the first."""
        stated, _ = read_heading(foreword)
        last = self._last_game
        if last and "White" in last.tags and "White" not in stated and _have_the_same_moves(game, last):
            stated |= {name: value for name, value in last.tags.items() if name != "Heading"}
        game.tags = {name: value for name, value in stated.items() if name not in ("FEN", "SetUp")} | game.tags
        if stated.get("Result") and game.tags.get("Result") == "*":
            game.tags["Result"] = (result_of(stated["Result"]) or UNKNOWN).pgn
        if _BLACK_MOVES_FIRST.search(foreword.rstrip()):
            result = game.tags.get("Result", "*")
            game.tags["Result"] = _OTHER_WAY.get(result, result)

    def _add_title(self, entry: Entry, start: int, end: int) -> None:
        """Add the title that the book gives the entry, with a number if an earlier entry has it too."""
        tags = entry.game.tags
        diagram = entry.start.diagram
        title, is_own = self._sections.name(start, end)
        if diagram and diagram.label and not is_own:
            title = ", ".join(filter(None, (title, f"Diagram {diagram.label}")))
        if not title:
            return
        self._titles[title] += 1
        if self._titles[title] > 1:
            title = f"{title} ({self._titles[title]})"
        tags["Heading"] = title
        if "White" not in tags and "Black" not in tags:
            # Other programs show the event. Lichess also reads ChapterName, which serves where an event is printed.
            tags["ChapterName" if "Event" in tags else "Event"] = title


def _have_the_same_moves(one: Game, other: Game) -> bool:
    moves = one.moves()
    return bool(moves) and one.tags.get("FEN") == other.tags.get("FEN") and moves == other.moves()
