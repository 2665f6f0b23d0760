"""Annotation marks and their numeric annotation glyphs (NAGs)."""

import re

from viewer.base.translation import tr_noop
from viewer.notation.core.regex_parts import DASH, DASHES

DRAW_OFFER = "(=)"  # kept as a comment with exactly this text

# NAG: the symbol that is shown, and its meaning.
MARKS = {
    1: ("!", tr_noop("good move")),
    2: ("?", tr_noop("mistake")),
    3: ("!!", tr_noop("brilliant move")),
    4: ("??", tr_noop("blunder")),
    5: ("!?", tr_noop("interesting move")),
    6: ("?!", tr_noop("dubious move")),
    7: ("□", tr_noop("only move")),
    10: ("=", tr_noop("equal position")),
    13: ("∞", tr_noop("unclear position")),
    14: ("⩲", tr_noop("White is slightly better")),
    15: ("⩱", tr_noop("Black is slightly better")),
    16: ("±", tr_noop("White is better")),
    17: ("∓", tr_noop("Black is better")),
    18: ("+−", tr_noop("White is winning")),
    19: ("−+", tr_noop("Black is winning")),
    22: ("⨀", tr_noop("zugzwang")),
    32: ("⟳", tr_noop("lead in development")),
    36: ("↑", tr_noop("initiative")),
    40: ("→", tr_noop("attack")),
    44: ("=/∞", tr_noop("compensation")),
    132: ("⇆", tr_noop("counterplay")),
    138: ("⊕", tr_noop("time trouble")),
    140: ("∆", tr_noop("with the idea")),
    141: ("∇", tr_noop("aimed against")),
    142: ("⌓", tr_noop("better is")),
    143: ("≤", tr_noop("worse is")),
    145: ("RR", tr_noop("editor's remark")),
    146: ("N", tr_noop("novelty")),
}
DIAGRAM_IN_A_COMMENT = "[#]"  # ChessBase's way
DIAGRAM = 201  # as Scid has it
DIAGRAM_MARKS = frozenset((DIAGRAM, 220, 221))  # with ChessBase's two
MOVE_MARKS = range(1, 7)
PRAISE_MARKS = frozenset((1, 3))  # ! and !!
BLAME_MARKS = frozenset((2, 4, 6))  # ?, ?? and ?!
STRONG_MARKS = frozenset((3, 4))  # !! and ??
POSITION_MARKS = range(10, 20)
_SAME_SYMBOL = {8: 7, 11: 10, 12: 10, 20: 18, 21: 19, 23: 22, 33: 32, 37: 36, 41: 40, 45: 44, 133: 132, 139: 138}
_LIKE_PIECE_LETTERS = (145, 146)
_PLAIN_DASH = str.maketrans(dict.fromkeys(DASHES, "-"))
_SPELLINGS = {symbol.translate(_PLAIN_DASH): nag for nag, (symbol, _) in MARKS.items()} | {
    "‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "!!!": 3, "???": 4, "~": 13, "+=": 14, "+/=": 14, "=+": 15, "=/+": 15, "+/-": 16,
    "-/+": 17, "+--": 18, "--+": 19, "TN": 146, "Δ": 140, "=∞": 44,
}  # fmt: skip
_ANY_SPELLING = "|".join(
    re.escape(text).replace(r"\-", DASH) + (r"\b" if text.isalpha() else "")
    for text in sorted(_SPELLINGS, key=len, reverse=True)
)
MARK = rf"\$\d{{1,3}}(?!\d)|{_ANY_SPELLING}|\([!?]{{1,2}}\)"


def nag_of(text: str) -> int:
    """Return the NAG of a mark that is written as a sign or as in "$14"."""
    return int(text[1:]) if text[0] == "$" else _SPELLINGS[text.strip("()").translate(_PLAIN_DASH)]


def sign_of(nag: int, reads_back: bool = False) -> str | None:
    """Return the NAG's sign, if it has one. A shared sign does not read back, nor always does one in letters."""
    if reads_back and nag in _LIKE_PIECE_LETTERS:
        return None
    known = MARKS.get(nag if reads_back else _SAME_SYMBOL.get(nag, nag))
    return known[0] if known else None


def marks_in(text: str) -> list[int]:
    """Return the NAGs of all the marks in a text."""
    return list(map(nag_of, re.findall(MARK, text))) if text else []
