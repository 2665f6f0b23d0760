"""Gives an entry what is printed around its moves: its name, its tags, and the words before and after."""

import re
from collections import Counter

from viewer.game.comments import as_read
from viewer.notation.core.results import UNKNOWN, result_of
from viewer.reading.moves.headings import read_heading
from viewer.reading.prose.entries import Entry
from viewer.reading.prose.page import Page
from viewer.reading.prose.sections import Sections

# Until about 1880 either colour might begin. On our board the first to move is White, so the winner's colour changes.
_BLACK_MOVES_FIRST = re.compile(r"(?im)^[ \t]*+black\.?(?:[ \t]*+\([^()\n]*\)\.?)?[ \t]+white\.?[ \t]*+(?:\(|$)")
_OTHER_WAY = {"1-0": "0-1", "0-1": "1-0"}


class Framing:
    def __init__(self, page: Page, sections: Sections) -> None:
        self._page, self._sections = page, sections
        self._names: Counter[str] = Counter()

    def introduce(self, entry: Entry, start: int, end: int) -> None:
        game, diagram = entry.game, entry.start.diagram
        stated, _ = read_heading(self._page.text[start:end])
        game.tags = {name: value for name, value in stated.items() if name not in ("FEN", "SetUp")} | game.tags
        if stated.get("Result") and game.tags.get("Result") == "*":
            game.tags["Result"] = (result_of(stated["Result"]) or UNKNOWN).pgn
        if _BLACK_MOVES_FIRST.search(self._page.text[start:end].rstrip()):
            game.tags["Result"] = _OTHER_WAY.get(result := game.tags.get("Result", "*"), result)
        name, is_own = self._sections.name(start, end)
        if diagram and diagram.label and not is_own:
            name = ", ".join(filter(None, (name, f"Diagram {diagram.label}")))
        self._names[name] += 1
        if name:
            game.tags["Heading"] = name if self._names[name] == 1 else f"{name} ({self._names[name]})"
        game.root.comments = (*filter(None, [as_read(self._page.words_between(start, end))]), *game.root.comments)

    def afterword_end(self, entry: Entry, limit: int) -> int:
        """Return where the words after the entry's last move end, and take a result that stands among them."""
        end = max(entry.words_start, self._sections.afterword_end(entry.words_start, limit))
        score = self._sections.score_between(entry.words_start, end)
        if score and entry.game.tags.get("Result") == "*":
            entry.game.tags["Result"] = (result_of(score) or UNKNOWN).pgn
        return end
