"""Reads the operations of an EPD line, which follow its position."""

import re
from typing import NamedTuple

from viewer.game.comments import hide_braces

_OPERATION = re.compile(r"""\s*+([A-Za-z]\w{0,14})(?![^\s;])((?>"[^"]*+"|[^;"])*+)(?:;|$)""")
_is_comment = re.compile(r"c\d").fullmatch


class Operations(NamedTuple):
    """What the operations of one line say, in the terms of PGN."""

    title: str
    counters: str  # the last two fields of a FEN, or empty
    movetext: str


def read_operations(text: str) -> Operations:
    """Return the best moves as a line and its variations. Operations with no place in PGN stay as a comment.

    >>> read_operations('bm Nf3 e4; am g4; id "First"; fmvn 7; acd 20;')
    Operations(title='First', counters='0 7', movetext='{acd 20;} Nf3 (e4) (g4?)')
    """
    operands: dict[str, str] = {}
    notes, position = [], 0
    while found := _OPERATION.match(text, position):
        if found[1] in operands:
            break
        operands[found[1]] = found[2].strip()
        position = found.end()
    if not any(name in operands for name in ("bm", "am", "pv", "sm")) and ";" not in text:
        operands, position = {}, 0  # only words after a FEN

    title = operands.pop("id", "").strip('"')
    counters = ""
    halfmoves, number = operands.get("hmvc", "0"), operands.get("fmvn", "1")
    if operands.keys() & {"hmvc", "fmvn"} and re.fullmatch(r"\d{1,5} \d{1,5}", f"{halfmoves} {number}"):
        counters = f"{operands.pop('hmvc', 0)} {operands.pop('fmvn', 1)}"
    moves = _movetext(operands)
    for name, operand in operands.items():
        notes.append(operand.strip('"') if _is_comment(name) else f"{name} {operand}".strip() + ";")
    comment = " ".join([*notes, text[position:].strip()]).strip()
    return Operations(title, counters, f"{{{hide_braces(comment)}}} {moves}" if comment else moves)


def _movetext(operands: dict[str, str]) -> str:
    """Take the operations that name moves out of `operands`, and return them as movetext."""
    line = operands.pop("pv", "").strip('"').split()
    best = operands.pop("bm", "").replace(",", " ").split()
    firsts = [*line[:1], *best, *operands.pop("sm", "").split()]
    if not firsts:
        return ""  # a move to avoid needs a better one to stand beside
    distinct = list({move.rstrip("+#"): move for move in firsts}.values())
    avoided = [f"{move.rstrip('?')}?" for move in operands.pop("am", "").replace(",", " ").split()]
    return " ".join([distinct[0], *(f"({move})" for move in distinct[1:] + avoided), *line[1:]])
