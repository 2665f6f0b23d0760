"""Takes the players, the event, the date and the odds from the words above a game. What is not stated stays unknown."""

from __future__ import annotations

import re

import chess

from viewer.notation.core.results import BLACK, WHITE
from viewer.reading.pgn.tags import USUAL_NAMES

_LABELS = USUAL_NAMES | {
    "place": "Site",
    "tournament": "Event",
    "turnier": "Event",
    "tournoi": "Event",
    "torneo": "Event",
}
_LABELS |= dict.fromkeys(("weiß", "weiss", "blancs", "blancas"), "White") | dict.fromkeys(
    ("schwarz", "noirs", "negras"), "Black"
)
_LABEL_LINE = re.compile(rf"(?i)\s*\[?({'|'.join(_LABELS)})(?:\s*:|\])\s*(.*)")
_MARKED_PLAYERS = re.compile(r"[□○]\s*([^\n■●]{2,60})\n*[ \t]*[■●]\s*([^\n]{2,60})")
_BOTH_PLAYERS = re.compile(rf"(?i)\b(?:{WHITE})\s*[:—]\s*(.{{1,80}}?)[.,;]?\s+(?:{BLACK})\s*[:—]\s*([^\n]{{1,80}})")
_COLUMN_HEADS = re.compile(r"(?im)^\s*white\.?\s*\((.{1,40}?)\)\.?\s+black\.?\s*\((.{1,40}?)\)\.?\s*$")
_SERVER_HEADS = re.compile(r"(?m)^Move {2,}(\w+) {2,}(\w+)$")  # above the move list of a chess server
_BARE_COLUMN_HEADS = re.compile(r"(?im)^[ \t]*+(?:#|no\.?|move)?[ \t,;]*+white\.?[ \t,;]+black\.?[ \t]*$")
_FIRST_NUMBER = ("1", "1.")  # on a line of its own, as a copy of a web page's move table has it
_NAME = (
    r"[^\W\da-z_][\w.'’]*(?:(?:,? |-(?=[a-z]))(?:(?:de|la|van|von|der|den|di|del|of|the) )*[^\W\da-z_][\w.'’]*){0,4}"
)
_PAIRING = re.compile(
    rf"(?m)^[ \t]*(?:(?i:game|partie|partida|no\.)[^\n:]{{0,12}}?[.:]+-* *|\(?\d{{1,4}}(?:\.\d+)*[.)]? +)?"
    rf"({_NAME})(?: \(\d+\))?(?: +(?:vs?\.?"
    rf"|versus|gegen|contre|contra|-) +| *[–—] *|-(?=[^\n]*\d{{4}}))"
    rf"({_NAME.replace(',? ', ' ')}(?:, [A-Z]\w*\.?(?=,| \(|$))?)(?: \(\d+\))?(?=[,(:]| \(| ?\[| *$| \d{{4}})([^\n]*)"
)
_NAMES_IN_COLUMNS = re.compile(rf"(?m)^(?![A-Z]{{3}})({_NAME})(?: {{3,}}|\t+|(?<=\.) {{2}})({_NAME})$")
_BETWEEN = re.compile(
    r"(?i)between\s+(.{3,60}?),?\s+and\s+(.{3,60}?)(?:,|\s+in\s|\s+at\s|\.?$|(?<=[a-z]{4})(?<!Messrs)\.\s)"
)
_AGAINST = re.compile(r"((?:Mr|M)\. [A-Z]\w+).{0,80}? against (.{3,60}?)(?:,|\s+in\s|\.?$)")
_TITLE = re.compile(r"^(?:(?:Messrs|MM|Mr|Mrs|Herr|Hon|Monsieur|Signor)\.?\s+|M\.\s+)+")
_YEAR = re.compile(r"(?<![\w.-])(1[4-9]\d\d|20\d\d)(?:[.-](\d\d)[.-](\d\d))?(?!\w)")
_COMMA_BEFORE_INITIAL = re.compile(r"(?<=[a-z]),(?=[A-Z])")  # "Smith,J", as ChessBase prints names
_RATED_PAIR = re.compile(r"(\w) \(\d{3,4}\) [-–—] ([^()\n]{2,60}) \(\d{3,4}\)(?:[ ]*+\[[A-E]\d\d\])?")  # no years
_PLAYED_AT = re.compile(r"(?:[Pp]layed (?:at|in)|From) the ((?:[A-Z][\wæ.'’-]*,? ?)+)")
_IN_BRACKETS = re.compile(r"\(([A-Z][^()\d]{1,50}?),? (?:1[4-9]|20)\d\d\)")
_AT_PLACE = re.compile(r", at ([A-Z][a-z]+(?: [A-Z][a-z]+)?)\b")

_MAN = r"(?:(?P<wing>queen|king|Q|K)(?:['’]s|\.)?\s*)?(?P<man>knight|kt|rook|bishop|queen|pawn|[NRBQ]|B\.?\s?P)\b\.?"
_ODDS = re.compile(
    rf"""(?:(?P<giver>white|black)\b[^.;]{{0,30}}?)?
    (?: odds\s+of | giv(?:es|ing) | without | remov(?:e|ing) | (?P<receiver>receiv(?:es|ing)) )
    (?:\s+the\s+odds\s+of)? \s+(?:(?:the|his|her|an?)\s+)?(?:(?P<owner>white|black)['’]s\s+)? {_MAN}
    (?P<moves>\s+and\s+(?:the\s+)?(?:\w+\s+)?moves?)?""",
    re.IGNORECASE | re.VERBOSE,
)
_ODDS_AFTER = re.compile(
    rf"{_MAN}(?P<moves>\s+and\s+(?:\w+\s+)?moves?)?(?:\s+odds|(?<=move)|(?<=moves))", re.IGNORECASE
)


def read_heading(text: str) -> tuple[dict[str, str], str]:
    """The tags that a heading states, and its text less the lines that were nothing but tags."""
    tags: dict[str, str] = {}
    kept = []
    for line in _BARE_COLUMN_HEADS.sub("", text).split("\n"):
        labelled = _LABEL_LINE.fullmatch(line)
        if labelled and not _BOTH_PLAYERS.search(line) and _LABELS[labelled[1].lower()] not in tags:
            tags[_LABELS[labelled[1].lower()]] = labelled[2].strip().strip('"')
        elif any(character.isalnum() for character in line) and line.strip() not in _FIRST_NUMBER:
            kept.append(line.strip())
    if "Date" in tags and (date := _YEAR.fullmatch(tags["Date"].replace(".??", ""))):
        tags["Date"] = _date(date)
    rest = "\n".join(kept)
    nearest = rest[-1000:]
    nearest = _RATED_PAIR.sub(r"\1 - \2", _COMMA_BEFORE_INITIAL.sub(", ", nearest))
    tags = _players(nearest) | _occasion(nearest) | odds_in(nearest) | tags
    return tags, rest


def is_label(line: str) -> bool:
    return bool(_LABEL_LINE.fullmatch(line))


def _date(found: re.Match[str]) -> str:
    return f"{found[1]}.{found[2] or '??'}.{found[3] or '??'}"


def _name(text: str) -> str:
    text = _TITLE.sub("", text.strip(" ,_"))
    return text.removesuffix(".") if re.search(r"\w\w\.$", text) else text


def _players(heading: str) -> dict[str, str]:
    flat = " ".join(heading.split())
    if marked := _MARKED_PLAYERS.search(heading):
        names = (_name(re.split(r"\s{2}|\(\d*\)|[⋆★]", name)[0]) for name in marked.groups())
        return dict(zip(("White", "Black"), names, strict=True))
    if both := _BOTH_PLAYERS.search(heading) or _BOTH_PLAYERS.search(flat):
        black = re.split(r"(?<=[a-z]{3})\. ", both[2])[0]
        if heading[both.end() :].startswith("\n") and re.search(r"\b[A-Z]\.$", black):
            black += " " + heading[both.end() + 1 :].partition("\n")[0]
        return {"White": _name(both[1]), "Black": _name(black)}
    server = _SERVER_HEADS.search(heading)
    if server:
        return {"White": server[1], "Black": server[2]}
    if heads := _COLUMN_HEADS.search(heading):
        above = " ".join(heading[: heads.start()].split())
        return _in_full([_name(heads[1]), _name(heads[2])], above)
    if pairing := _PAIRING.search(heading):
        event = re.sub(r"\[\w*\]", "", _YEAR.sub("", pairing[3])).strip(" ,.():")
        return {"White": _name(pairing[1]), "Black": _name(pairing[2])} | ({"Event": event} if event else {})
    if (columns := _NAMES_IN_COLUMNS.search(heading)) and _name(columns[1]).lower() not in _LABELS:
        return {"White": _name(columns[1]), "Black": _name(columns[2])}
    if between := _BETWEEN.search(flat):
        return {"White": _name(between[1]), "Black": _name(between[2])}
    return {}


def _in_full(heads: list[str], heading: str) -> dict[str, str]:
    """The columns are headed "Mr. M." and "Mr. H."; the heading above names them, in either order."""
    pair = _BETWEEN.search(heading) or _AGAINST.search(heading)
    names = [_name(re.split(r",? of ", name)[0]) for name in pair.groups()] if pair else []
    names = names if all(name[:1].isupper() or name.startswith(("an", "two")) for name in names) else []

    def fits(head: str, name: str) -> bool:
        last = head.rstrip(".").rpartition(" ")[2]
        return last[:1].isupper() and any(word.startswith(last) for word in name.split()[-2:])

    straight, crossed = (sum(map(fits, heads, order)) for order in (names, names[::-1]))
    players = heads if straight == crossed else names if straight > crossed else names[::-1]
    return {side: name for side, name in zip(("White", "Black"), players, strict=True) if name[:1].isupper()}


def _occasion(heading: str) -> dict[str, str]:
    flat, tags = " ".join(heading.split()), {}
    if len(years := list(_YEAR.finditer(flat))) == 1:
        tags["Date"] = _date(years[0])
    if event := _PLAYED_AT.search(flat) or _IN_BRACKETS.search(flat):
        tags["Event"] = event[1].strip(" ,.")
    if place := _AT_PLACE.search(flat):
        tags["Site"] = place[1]
    return tags


def odds_in(heading: str) -> dict[str, str]:
    """By custom a piece is given by White, from the queen's side, and a pawn by Black, from the f-file."""
    heading = " ".join(heading[-1000:].split())
    if not re.search(
        r"(?i)\bodds\b|\bremov|\bwithout (?:his|her|the) (?:q|k)|\bpawn and (?:\w+ )?move|\b(?:white|black) gives",
        heading,
    ):
        return {}
    found = _ODDS.search(heading) or _ODDS_AFTER.search(heading)
    if not found:
        return {}
    stated = found.groupdict()
    man = found["man"].lower()
    is_pawn = man[0] == "p" or (man[-1] == "p" and man != "bishop")
    white_gives = not is_pawn
    if side := stated.get("owner") or stated.get("giver"):
        white_gives = (side.lower() == "white") != bool(stated.get("receiver") and not stated.get("owner"))
    file = {"k": 1, "n": 1, "r": 0, "b": 2, "q": 3}.get(man[0], 5)
    if is_pawn:
        file = 5
    elif (found["wing"] or "").lower().startswith("k") and file != 3:
        file = 7 - file
    board = chess.Board()
    rank = 1 if is_pawn else 0
    board.remove_piece_at(chess.square(file, rank if white_gives else 7 - rank))
    board.castling_rights = board.clean_castling_rights()
    return {"SetUp": "1", "FEN": board.fen()}
