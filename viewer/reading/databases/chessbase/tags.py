"""How each tag is spelt from one field of a game's record, so that a game and a column of the list always agree."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from viewer.game.record import WRITTEN_RESULT
from viewer.reading.databases.chessbase.entities import EntityFile

ENTITY_SUFFIXES = (".cbp", ".cbt", ".cbc", ".cbs", ".cbe", ".cbl")
_RESULTS = dict(enumerate(("0-1", "1/2-1/2", "1-0", "*", "0-1", "1/2-1/2", "1-0")))
_DEFAULTS = {4: "-/+", 5: "=/=", 6: "+/-", 7: "0-0"}
_EVENT_KINDS = dict(enumerate(("game", "match", "tourn", "swiss", "team", "k.o.", "simul", "schev"), 1))
_PACES = {0x20: "(blitz)", 0x40: "(rapid)", 0x80: "(corr)"}
_ECO_CODES = 500
_TITLE_BYTES, _TITLE_LANGUAGES = 200, 8


class TagSpelling(NamedTuple):
    """A field of the index, and the tag's value for each of its numbers; "" if the game then lacks the tag."""

    field: str
    spell: Callable[[int], str]


def _date(number: int) -> str:
    year, month, day = number >> 9 & 0xFFF, number >> 5 & 15, number & 31
    return f"{year:04}.{month:02}.{day:02}".replace("0000.", "????.").replace(".00", ".??")


def _stated_date(field: bytes) -> str:
    return _date(int.from_bytes(field, "little")) if any(field) else ""


def _round(number: int) -> str:
    round_, subround = divmod(number, 256)
    return f"{round_ or '?'}.{subround}" if subround else str(round_ or "?")


def _eco(number: int) -> str:
    code = number // 128 - 1  # the greatest numbers are the starts of Chess960
    return f"{'ABCDE'[code // 100]}{code % 100:02}" if 0 <= code < _ECO_CODES else ""


def _unless_zero(number: int) -> str:
    return str(number) if number else ""


def _event_kind(byte: int) -> str:
    words = [_EVENT_KINDS.get(byte & 31, ""), *(pace for bit, pace in _PACES.items() if byte & bit)]
    return " ".join(filter(None, words))


def player_name(record: bytes) -> bytes:
    """Return the last and the first name in a player's record, as PGN joins them."""
    names = (record[:30].partition(b"\0")[0].strip(), record[30:50].partition(b"\0")[0].strip())
    return b", ".join(filter(None, names))


def tag_spellings(entities: Mapping[str, EntityFile], text: Callable[[bytes], str]) -> dict[str, TagSpelling]:
    """Return the tags of the index in their order, under the names that ChessBase gives them in PGN."""
    players, events, annotators, sources, teams, titles = (entities[suffix] for suffix in ENTITY_SUFFIXES)

    def player(number: int) -> str:
        return text(player_name(players[number])) or "?"

    def team(number: int) -> str:
        record = teams[number]
        return f"{text(record[:45])} {_unless_zero(int.from_bytes(record[45:49], 'little'))}".strip()

    def title(number: int) -> str:
        starts = range(0, _TITLE_BYTES * _TITLE_LANGUAGES, _TITLE_BYTES)
        record = titles[number]
        return next(filter(None, (text(record[at : at + _TITLE_BYTES]) for at in starts)), "") if record else ""

    return {
        "Event": TagSpelling("tournament", lambda number: text(events[number][:40]) or "?"),
        "Site": TagSpelling("tournament", lambda number: text(events[number][40:70]) or "?"),
        "Date": TagSpelling("date", _date),
        "Round": TagSpelling("round", _round),
        "White": TagSpelling("white", player),
        "Black": TagSpelling("black", player),
        "Result": TagSpelling("result", lambda number: _RESULTS.get(number, "*")),
        WRITTEN_RESULT: TagSpelling("result", lambda number: _DEFAULTS.get(number, "")),
        "ECO": TagSpelling("eco", _eco),
        "WhiteElo": TagSpelling("white_elo", _unless_zero),
        "BlackElo": TagSpelling("black_elo", _unless_zero),
        "Annotator": TagSpelling("annotator", lambda number: text(annotators[number][:45])),
        "EventDate": TagSpelling("tournament", lambda number: _stated_date(events[number][70:74])),
        "EventType": TagSpelling("tournament", lambda number: _event_kind(int.from_bytes(events[number][74:75]))),
        "EventRounds": TagSpelling("tournament", lambda number: _unless_zero(int.from_bytes(events[number][80:81]))),
        "EventCategory": TagSpelling("tournament", lambda number: _unless_zero(int.from_bytes(events[number][78:79]))),
        "SourceTitle": TagSpelling("source", lambda number: text(sources[number][:25])),
        "Source": TagSpelling("source", lambda number: text(sources[number][25:41])),
        "SourceDate": TagSpelling("source", lambda number: _stated_date(sources[number][45:49])),
        "SourceVersionDate": TagSpelling("source", lambda number: _stated_date(sources[number][41:45])),
        "WhiteTeam": TagSpelling("white_team", team),
        "BlackTeam": TagSpelling("black_team", team),
        "GameTitle": TagSpelling("title", title),
    }
