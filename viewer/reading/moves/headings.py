r"""Takes a game's tags from the words above it. What is not stated stays unknown.

>>> read_heading("Round: 3\nAdams - Short, 1991")[0]
{'White': 'Adams', 'Black': 'Short', 'Date': '1991.??.??', 'Round': '3'}
"""

import re

from viewer.game.dates import standard_date
from viewer.reading.moves.occasions import read_occasion
from viewer.reading.moves.odds import odds_in
from viewer.reading.moves.players import BOTH_PLAYERS, find_players, players_under_sides
from viewer.reading.pgn.tags import USUAL_NAMES

_OTHER_LABELS = {
    "Site": ("place",),
    "Event": ("tournament", "turnier", "tournoi", "torneo"),
    "White": ("weiß", "weiss", "blancs", "blancas"),
    "Black": ("schwarz", "noirs", "negras"),
}
_LABELS = USUAL_NAMES | {label: tag for tag, labels in _OTHER_LABELS.items() for label in labels}
_LABEL_LINE = re.compile(rf"(?i)\s*\[?({'|'.join(_LABELS)})(?:\s*:|\])\s*(.*)")
_BARE_COLUMN_HEADS = re.compile(r"(?im)^[ \t]*+(?:#|no\.?|move)?[ \t,;]*+white[.:]?[ \t,;]+black[.:]?[ \t]*$")
_FIRST_NUMBER = ("1", "1.")  # on a line of its own, as a copy of a web page's move table has it
_NEAREST_LETTERS = 1000  # what stands further above a game is about something else


def read_heading(text: str) -> tuple[dict[str, str], str]:
    """Return the tags that a heading states, and its text less the lines that were nothing but tags."""
    labelled, rest = _take_labels(text)
    nearest = rest[-_NEAREST_LETTERS:]
    players = find_players(nearest) or players_under_sides(text[-_NEAREST_LETTERS:])
    tags = players.tags | read_occasion(players.before, players.after) if players else read_occasion(nearest, "")
    return tags | odds_in(nearest) | labelled, rest


def is_label(line: str) -> bool:
    """Return whether a line is a tag's name and its value, such as "Event: Hastings"."""
    return bool(_LABEL_LINE.fullmatch(line))


def _take_labels(text: str) -> tuple[dict[str, str], str]:
    """Return the tags of the lines that are labels, and the other lines that say anything."""
    tags: dict[str, str] = {}
    kept = []
    for line in _BARE_COLUMN_HEADS.sub("", text).split("\n"):
        label = _LABEL_LINE.fullmatch(line)
        if label and not BOTH_PLAYERS.search(line) and _LABELS[label[1].lower()] not in tags:
            tags[_LABELS[label[1].lower()]] = label[2].strip().strip('"')
        elif any(character.isalnum() for character in line) and line.strip() not in _FIRST_NUMBER:
            kept.append(line.strip())
    if "Date" in tags:
        is_a_year = re.fullmatch(r"\d{4}", tags["Date"])
        tags["Date"] = f"{tags['Date']}.??.??" if is_a_year else standard_date(tags["Date"])
    return tags, "\n".join(kept)
