"""Reads the tags at the top of a game, however they are quoted."""

from __future__ import annotations

import re
from typing import NamedTuple

from viewer.game.comments import hide_braces
from viewer.reading.pgn.syntax import COMMENT, TAG_REST, TAG_START, plain_tag

_USUAL = (
    "Event Site Date Round White Black Result FEN SetUp Variant WhiteElo BlackElo ECO Opening Annotator TimeControl"
)
USUAL_NAMES = {name.lower(): name for name in _USUAL.split()}
_clean = re.compile(r"\s*" + plain_tag(r"([A-Za-z0-9_]\w*)") + r"(?=[ \t]*(?:\n|\[|$))").match
# In the midst of other text, only a tag that games usually have shows that this is PGN.
_is_tagged = re.compile(
    rf"(?i)(?=\[[ \t]*(?:event|site|date|round|white|black|result|fen|variant)[ \t]*[^\w\s]){TAG_START}".encode()
).search
_opens_with_tag = re.compile(rf"(?i)\W{{0,9}}(?=\[\w+ \"){TAG_START}".encode()).match
_plain_first_line = re.compile(rb"(?:\xef\xbb\xbf)?\s*" + plain_tag(r"\w+").encode() + rb"[ \t]*[\r\n]").match
_next_tag = re.compile(
    rf"((?>[\s>]++|\[[ \t]*\]|[;%][^\n]*+|\{{[^{{}}\[]*+\}})*+)(\[(?=[ \t]*[A-Za-z0-9_]){TAG_REST})"
).match
_above_tags = re.compile(
    rf"(?>[^\[{{;%]++|{COMMENT}|\{{|;[^\n]*+|(?<![^\n])%[^\n]*+|%|(?!{TAG_START})\[)*+(?=\[)"
).match
_parts = re.compile(r"""\[\s*+([^"“”„«‘'\]]{1,200}?)\s*+["“”„«‘'](.*?)(["“”»’']\s*\]|\]|)$""").match
_unquoted = re.compile(r"\[\s*(\w+)\s*+(.*?)(\]?)$").match
_comments = re.compile(rf"{COMMENT}|;[^\n]*+").finditer
_MAIL_QUOTE = re.compile(r"(?m)^[ \t]*(?>>[ \t]*)++")


def unquoted(text: str) -> str:
    """Blank out the "> " of quoted mail, keeping every column."""
    if ">" not in text:
        return text
    lines = [line for line in text[:2000].split("\n")[:-1] or [text] if line.strip()]
    if 2 * sum(line.lstrip().startswith(">") for line in lines) < len(lines) - 2:
        return text
    return _MAIL_QUOTE.sub(lambda found: " " * len(found[0]), text)


class Header(NamedTuple):
    """The tags at the top of a game, what stands among them, and where they end."""

    tags: list[tuple[str, str]]
    asides: list[str]  # prose above the tags, and comments among them
    broken: list[tuple[int, str]]  # tags that do not end, with their offsets
    end: int


def read_header(text: str) -> Header:
    """Return the tags at the top of a game's text."""
    tags: list[tuple[str, str]] = []
    asides = []
    broken = []
    position = 0
    if not _clean(text):
        above = _above_tags(text)
        if not above:
            return Header([], [], [], 0)
        position = above.end()
        asides.append(above[0])
    while True:
        found = _clean(text, position)
        if found:
            name, value = found.groups()
        elif found := _next_tag(text, position):
            asides.append(found[1])
            tag = re.sub(r"\s*\n\s*", " ", found[2])
            parts = _parts(tag) or _unquoted(tag)
            assert parts
            name = parts[1].strip()
            value = re.sub(r"\\([\\\"])", r"\1", parts[2])
            if not parts[3]:
                broken.append((found.start(2), found[2]))
                value = value.rstrip().removesuffix('"')
        else:
            break
        tags.append((USUAL_NAMES.get(name.lower(), name), value))
        position = found.end()
    kept = (re.sub(r"(?m)^[ \t>]*(?:[;%]|\[[ \t]*\])?", "", aside).strip() for aside in asides)
    return Header(tags, [re.sub(r"^\{([^{}]*)\}$", r"\1", aside) for aside in kept if aside], broken, position)


def read_tags(text: str) -> dict[str, str]:
    """Return the first value of each tag."""
    return dict(reversed(read_header(unquoted(text)).tags))


def has_tags(data: bytes) -> bool:
    return b"[" in data and bool(_opens_with_tag(data) or _is_tagged(data))


def opens_with_plain_tag(data: bytes) -> bool:
    """Return whether the first line is a tag as programs write it, with nothing after it."""
    return bool(_plain_first_line(data))


def preface_length(data: bytes) -> int:
    """Return the number of bytes above a game's first tag."""
    above = _above_tags(data.decode("latin-1"))
    return above.end() if above else 0


def tagged_game(tags: dict[str, str], moves: str, separator: str = "\n") -> str:
    """Return PGN with the tags that are not empty, for games that come in another form."""
    tags = {"Event": tags.get("Event") or "?"} | {name: value for name, value in tags.items() if value}
    return f"{tag_pairs(tags, separator)}{separator}{with_last_comment_closed(moves)} {tags.get('Result', '')}"


def with_last_comment_closed(moves: str) -> str:
    """Return the moves with a final ";" comment in braces, so that it does not swallow what is added to its line."""
    if ";" not in moves:
        return moves
    for comment in _comments(moves):
        if comment[0].startswith(";") and comment.end() == len(moves):
            words = hide_braces(comment[0][1:].strip())
            return moves[: comment.start()] + (f"{{{words}}}" if words else "")
    return moves


def tag_pairs(tags: dict[str, str], separator: str) -> str:
    """Return the tags as PGN, each followed by the separator."""
    values = (" ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"') for value in tags.values())
    return "".join(f'[{name} "{value}"]{separator}' for name, value in zip(tags, values, strict=True))
