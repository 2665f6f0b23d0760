"""Turns ChessBase's bytes into text. Its fonts put chess signs among the letters.

>>> comment_text(b"White\\x92s plan is \\xa4f3 \\xb2", "cp1252")
'White’s plan is ♘f3 ⩲'
"""

import re

from viewer.formats.decoding import keeps_ascii
from viewer.notation.core.marks import DIAGRAM_IN_A_COMMENT

_FIGURINES = dict(zip("¢£¤¥¦§", "♔♕♘♗♖♙", strict=True))
_PRIVATE_FIGURINES = dict(enumerate("♔♕♖♗♘♙", 0xE024))
_SIGNS = {ord(byte): figurine for byte, figurine in _FIGURINES.items()} | {
    0x82: "→", 0x83: "↑", 0x84: "⇆", 0x85: "∆", 0x86: "○", 0x87: "⨀", 0x91: "⇔", 0x92: "⇗", 0x93: "⊕", 0x94: "⊞",
    0x99: "□", 0x9E: DIAGRAM_IN_A_COMMENT, 0xAA: "∟", 0xAB: "⟪", 0xAC: "⊥", 0xAD: "♗♗", 0xAE: "♗≠♝", 0xAF: "♗=♝",
    0xB2: "⩲", 0xB3: "⩱", 0xB5: "∓", 0xB9: "⌓", 0xBA: "⌟", 0xBB: "⟫", 0xF7: "∞", 0xFE: "♙↑",
}  # fmt: skip
_FIRST_CYRILLIC_LETTER = 0xC0
_SIGNS_AND_PUNCTUATION = bytes((*range(0x80, _FIRST_CYRILLIC_LETTER), *_SIGNS))
FONT_ENCODING = "cp1252"  # of ChessBase's fonts
_QUOTATION = re.compile(
    rb"(?<![a-z0-9])(?:\x93[^\x93\x94]++\x94|\x84[^\x84\x93\x94]++[\x93\x94]|\x91[^\x91\x92]++\x92|\xab[^\xab\xbb]++\xbb)"
)
# Where these bytes are the punctuation and letters of Windows, and no chess signs.
_PLAIN_USE = re.compile(
    rb"""(?<=[A-Za-z\xc0-\xff])[\x92\x9e] | [\x9e\xfe](?=[a-z\xe0-\xff]{2})
    | (?<=[A-Za-z\xc0-\xff]{2})\x85 | (?<=[0-9])(?<![a-h][1-8])[\x85\xaa\xba]
    | \xa3(?=[0-9])(?![1-8]x?[a-h][1-8]) | (?<=[a-z]{2})\xad(?=[a-z])""",
    re.VERBOSE,
)
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_FIGURINE_OF_A_MOVE = re.compile(r"[¢£¤¥¦§](?=[a-h1-8]?x?[a-h][1-8])")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def without_signs(comment: bytes) -> bytes:
    """Return a comment without the bytes that may be chess signs, which would mislead a guess at its encoding."""
    return comment.translate(None, _SIGNS_AND_PUNCTUATION)


def name_text(data: bytes, encoding: str) -> str:
    """Return a name on one line."""
    text = data.decode(encoding, "replace")
    return (text if text.isprintable() else _CONTROLS.sub(" ", text)).strip()


def comment_text(data: bytes, encoding: str) -> str:
    """Return a comment with Unicode's figurines and signs."""
    if encoding != "utf-8" and keeps_ascii(encoding):
        text = _with_signs(data, encoding)
    else:
        text = data.decode(encoding, "replace")
        text = _FIGURINE_OF_A_MOVE.sub(lambda found: _FIGURINES[found[0]], text).translate(_PRIVATE_FIGURINES)
    lines = (_CONTROLS.sub(" ", line).strip() for line in text.replace("\ufeff", "").splitlines())
    return "\n\n".join(filter(None, lines))  # in PGN a single line break only wraps the text


def _with_signs(data: bytes, code_page: str) -> str:
    """Decode text in a code page, with a chess sign for each byte that is used as one."""
    plain = {found.start() for found in _PLAIN_USE.finditer(data)}
    for quotation in _QUOTATION.finditer(data):
        plain |= {quotation.start(), quotation.end() - 1}
    signs_end = 256 if code_page in ("cp1250", "cp1252") else _FIRST_CYRILLIC_LETTER
    pieces = []
    start = 0
    for found in _HIGH_BYTE.finditer(data):
        place = found.start()
        if data[place] in _SIGNS and data[place] < signs_end and place not in plain:
            pieces += [data[start:place].decode(code_page, "replace"), _SIGNS[data[place]]]
            start = place + 1
    return "".join(pieces) + data[start:].decode(code_page, "replace")
