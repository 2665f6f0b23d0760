"""Turns ChessBase's bytes into text. Nothing states their encoding, and its fonts put chess signs among the letters.

>>> comment_text(b"White\\x92s plan is \\xa4f3 \\xb2")
'White’s plan is ♘f3 ⩲'
"""

import re

from viewer.notation.core.marks import DIAGRAM_IN_A_COMMENT

_FIGURINES = dict(zip("¢£¤¥¦§", "♔♕♘♗♖♙", strict=True))
_PRIVATE_FIGURINES = dict(enumerate("♔♕♖♗♘♙", 0xE024))
_SIGNS = {ord(byte): figurine for byte, figurine in _FIGURINES.items()} | {
    0x82: "→", 0x83: "↑", 0x84: "⇆", 0x85: "∆", 0x86: "○", 0x87: "⨀", 0x91: "⇔", 0x92: "⇗", 0x93: "⊕", 0x94: "⊞",
    0x99: "□", 0x9E: DIAGRAM_IN_A_COMMENT, 0xAA: "∟", 0xAB: "⟪", 0xAC: "⊥", 0xAD: "♗♗", 0xAE: "♗≠♝", 0xAF: "♗=♝",
    0xB2: "⩲", 0xB3: "⩱", 0xB5: "∓", 0xB9: "⌓", 0xBA: "⌟", 0xBB: "⟫", 0xF7: "∞", 0xFE: "♙↑",
}  # fmt: skip
_FIRST_CYRILLIC_LETTER = 0xC0
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{4}")  # no Western word has so many accents in a row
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


def _as_utf8(data: bytes) -> str | None:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return None


def _code_page(data: bytes) -> str:
    return "cp1251" if _CYRILLIC_WORD.search(data) else "cp1252"


def guessed_code_page(data: bytes) -> str | None:
    """Return the code page in which these bytes are read, or None if they are UTF-8."""
    return _code_page(data) if _as_utf8(data) is None else None


def name_text(field: bytes, encoding: str | None = None) -> str:
    """Return the name in a field of fixed size. What follows its first zero is left over from earlier names."""
    data = field.partition(b"\0")[0]
    text = _as_utf8(data)
    if text is None:
        text = data.decode(encoding or _code_page(data), "replace")
    return (text if text.isprintable() else _CONTROLS.sub(" ", text)).strip()


def comment_text(data: bytes, encoding: str | None = None) -> str:
    """Return a comment with Unicode's figurines and signs. `encoding` is for one that is not UTF-8."""
    text = _as_utf8(data)
    if text is None:
        text = _with_signs(data, encoding or _code_page(data))
    elif not text.isascii():
        text = _FIGURINE_OF_A_MOVE.sub(lambda found: _FIGURINES[found[0]], text).translate(_PRIVATE_FIGURINES)
    lines = (_CONTROLS.sub(" ", line).strip() for line in text.replace("\ufeff", "").splitlines())
    return "\n\n".join(filter(None, lines))  # in PGN a single line break only wraps the text


def _with_signs(data: bytes, code_page: str) -> str:
    """Decode text in a code page, with a chess sign for each byte that is used as one."""
    plain = {found.start() for found in _PLAIN_USE.finditer(data)}
    for quotation in _QUOTATION.finditer(data):
        plain |= {quotation.start(), quotation.end() - 1}
    signs_end = 256 if code_page == "cp1252" else _FIRST_CYRILLIC_LETTER
    pieces = []
    start = 0
    for found in _HIGH_BYTE.finditer(data):
        place = found.start()
        if data[place] in _SIGNS and data[place] < signs_end and place not in plain:
            pieces += [data[start:place].decode(code_page, "replace"), _SIGNS[data[place]]]
            start = place + 1
    return "".join(pieces) + data[start:].decode(code_page, "replace")
