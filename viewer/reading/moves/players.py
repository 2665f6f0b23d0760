"""Finds the two players, with their ratings, in the words above a game.

>>> find_players("Adams,M (2700) - Short,N (2650)").tags
{'White': 'Adams, M', 'Black': 'Short, N', 'WhiteElo': '2700', 'BlackElo': '2650'}
"""

import re
from typing import NamedTuple

from viewer.notation.core.results import BLACK, WHITE

_SIDES = ("White", "Black")
_MARKED_PLAYERS = re.compile(r"[□○]\s*([^\n■●]{2,120})\n*[ \t]*[■●]\s*([^\n]{2,160})")
_MARKED_NAME = re.compile(r"(?P<name>.*?(?:\(\d*\)|(?=\s{2}|[⋆★]|$)))\s*(?P<star>[⋆★])?[⁰¹²³⁴-⁹]*(?P<rest>.*)")
BOTH_PLAYERS = re.compile(rf"(?i)\b(?:{WHITE})\s*[:—]\s*(.{{1,80}}?)[.,;]?\s+(?:{BLACK})\s*[:—]\s*([^\n]{{1,80}})")
_COLUMN_HEADS = re.compile(r"(?im)^\s*white\.?\s*\((.{1,40}?)\)\.?\s+black\.?\s*\((.{1,40}?)\)\.?\s*$")
_SERVER_HEADS = re.compile(r"(?m)^Move {2,}(\w+) {2,}(\w+)$")  # above the move list of a chess server
_NAME = (
    r"[^\W\da-z_][\w.'’]*(?:(?:,? |-(?=[a-z]))(?:(?:de|la|van|von|der|den|di|del|of|the) )*[^\W\da-z_][\w.'’]*){0,4}"
)
_RATING = r"(?: ?\(\d{1,4}\))?"
_BLACK_NAME = _NAME.replace(",? ", " ") + r"(?:, [A-Z]\w*\.?(?=,| \(| ?\[|$))?"  # a comma may also begin the event
_PAIRING = re.compile(
    r"(?m)^[ \t]*(?:(?i:game|partie|partida|no\.)[^\n:]{0,12}?[.:]+-* *|\(?\d{1,4}(?:\.\d+)*[.)]? +)?"
    rf"(?![A-E]\d\d\b)({_NAME}{_RATING})"
    r"(?: +(?:vs?\.?|versus|gegen|contre|contra|-) +| *[–—] *|-(?=[^\n]*\d{4}))"
    rf"({_BLACK_NAME}{_RATING})(?=[,(:]| \(| *\[| *$| \d{{4}})"
)
_NAMES_IN_COLUMNS = re.compile(
    rf"(?m)^(?![A-Z]{{3}})({_NAME}{_RATING})(?: {{3,}}|\t+|(?<=\.) {{2}})({_NAME}{_RATING})$"
)
_NAMES_UNDER_SIDES = re.compile(
    rf"(?m)^[ \t]*+(?i:{WHITE})[.:]?[ \t]++(?i:{BLACK})[.:]?[ \t]*+\n\s*+"
    rf"({_NAME}{_RATING})(?: {{2,}}|[ ]*\t\s*)({_NAME}{_RATING})[ \t]*$"
)
_BETWEEN = re.compile(
    r"(?i)between\s+(.{3,60}?),?\s+and\s+(.{3,60}?)(?:,|\s+in\s|\s+at\s|\.?$|(?<=[a-z]{4})(?<!Messrs)\.\s)"
)
_AGAINST = re.compile(r"((?:Mr|M)\. [A-Z]\w+).{0,80}? against (.{3,60}?)(?:,|\s+in\s|\.?$)")
_TITLE = re.compile(r"^(?:(?:Messrs|MM|Mr|Mrs|Herr|Hon|Monsieur|Signor)\.?\s+|M\.\s+)+")
_COMMA_BEFORE_INITIAL = re.compile(r"(?<=[a-z]),(?=[A-Z])")  # "Smith,J", as ChessBase prints names
_NUMBER_AFTER_NAME = re.compile(r"(?P<name>.*?)\s*\((?P<number>\d{0,4})\)\.?\s*")
_YEARS = range(1400, 2100)
_LOWEST_RATING = 100  # printouts give an unrated player 0
_COLUMN_WORDS = {"white", "black", "event", "site", "date", "round", "result", "place", "tournament", "opening"}


class Players(NamedTuple):
    """The tags that the players' lines state, and the words that stand before and after the names."""

    tags: dict[str, str]
    before: str
    after: str


def find_players(heading: str) -> Players | None:
    """Return the players of the first layout that fits the heading."""
    heading = _COMMA_BEFORE_INITIAL.sub(", ", heading)
    layouts = (_marked, _labelled, _in_column_heads, _paired, _in_a_sentence)
    return next(filter(None, (layout(heading) for layout in layouts)), None)


def players_under_sides(heading: str) -> Players | None:
    """Return the players whose names stand in a row under "White" and "Black"."""
    found = _NAMES_UNDER_SIDES.search(heading)
    return _players(found[1], found[2], heading[: found.start()], heading[found.end() :]) if found else None


def _players(white: str, black: str, before: str, after: str) -> Players:
    """Return the players of two printed names, each of which may end in a rating in brackets."""
    rated = [_NUMBER_AFTER_NAME.fullmatch(name) for name in (white, black)]
    tags = {"White": _name(rated[0]["name"] if rated[0] else white)}
    tags["Black"] = _name(rated[1]["name"] if rated[1] else black)
    for side, found in zip(_SIDES, rated, strict=True):
        number = int(found["number"] or 0) if found else 0
        if side == "Black" and not rated[0] and number in _YEARS:  # "Morphy - Anderssen (1858)"
            after = f" {number}{after}"
        elif number >= _LOWEST_RATING:
            tags[f"{side}Elo"] = str(number)
    return Players(tags, before, after)


def _name(text: str) -> str:
    """Return a name without a title such as "Mr.", and without the full stop of its sentence."""
    text = _TITLE.sub("", text.strip(" ,_"))
    return text.removesuffix(".") if re.search(r"\w\w\.$", text) else text


def _marked(heading: str) -> Players | None:
    """Read names after a white and a black square. Details may stand to their right, and a star by the winner."""
    found = _MARKED_PLAYERS.search(heading)
    white = found and _MARKED_NAME.fullmatch(found[1])
    black = found and _MARKED_NAME.fullmatch(found[2])
    if not (found and white and black):
        return None
    after = f"{black['rest']} {white['rest']}{heading[found.end() :]}"
    players = _players(white["name"], black["name"], heading[: found.start()], after)
    if bool(white["star"]) != bool(black["star"]):
        players.tags["Result"] = "1-0" if white["star"] else "0-1"
    return players


def _labelled(heading: str) -> Players | None:
    """Read "White: A. Black: B.", which may be wrapped over lines."""
    found = BOTH_PLAYERS.search(heading) or BOTH_PLAYERS.search(" ".join(heading.split()))
    if not found:
        return None
    black = re.split(r"(?<=[a-z]{3})\. ", found[2])[0]
    after = found.string[found.start(2) + len(black) :]
    if after.startswith("\n") and re.search(r"\b[A-Z]\.$", black):  # the line broke after an initial
        surname, _, after = after[1:].partition("\n")
        black += " " + surname
    return _players(found[1], black, found.string[: found.start()], after)


def _in_column_heads(heading: str) -> Players | None:
    """Read the names that head the two columns of moves."""
    server = _SERVER_HEADS.search(heading)
    if server:
        return Players({"White": server[1], "Black": server[2]}, heading[: server.start()], heading[server.end() :])
    heads = _COLUMN_HEADS.search(heading)
    if not heads:
        return None
    above = heading[: heads.start()]
    tags = _in_full([_name(heads[1]), _name(heads[2])], " ".join(above.split()))
    return Players(tags, above, heading[heads.end() :])


def _paired(heading: str) -> Players | None:
    """Read two names on one line, with a dash, a word such as "v." or a wide space between them."""
    found = _PAIRING.search(heading) or _NAMES_IN_COLUMNS.search(heading)
    if not found or (found.re is _NAMES_IN_COLUMNS and _name(found[1]).lower() in _COLUMN_WORDS):
        return None
    return _players(found[1], found[2], heading[: found.start()], heading[found.end() :])


def _in_a_sentence(heading: str) -> Players | None:
    """Read "between A and B"."""
    found = _BETWEEN.search(" ".join(heading.split()))
    return Players({"White": _name(found[1]), "Black": _name(found[2])}, heading, "") if found else None


def _in_full(heads: list[str], heading: str) -> dict[str, str]:
    """Return the players of columns headed "Mr. M." and "Mr. H.", whom the heading names in either order."""
    pair = _BETWEEN.search(heading) or _AGAINST.search(heading)
    names = [_name(re.split(r",? of ", name)[0]) for name in pair.groups()] if pair else []
    if not all(name[:1].isupper() or name.startswith(("an", "two")) for name in names):
        names = []
    straight = sum(map(_abbreviates, heads, names))
    crossed = sum(map(_abbreviates, heads, names[::-1]))
    if straight == crossed:
        names = heads
    elif crossed > straight:
        names.reverse()
    return {side: name for side, name in zip(_SIDES, names, strict=True) if name[:1].isupper()}


def _abbreviates(head: str, name: str) -> bool:
    """Return whether a column's head, such as "Dr. B.", is short for this name."""
    initial = head.rstrip(".").rpartition(" ")[2]
    return initial[:1].isupper() and any(word.startswith(initial) for word in name.split()[-2:])
