"""Figurines and evaluation signs that are set in a chess font, as Unicode, by `resources/figurine_fonts.tsv`.

The figurines of any other font become stand-ins, and the reader finds which piece each one is.
"""

from __future__ import annotations

import re
from collections import Counter
from functools import cache

from viewer.base.resources import data_text
from viewer.formats.font_diagrams import UNSHIFTED
from viewer.formats.passages import Passage, Phrase

PICTURES = "pictures"  # the font of figurines that are small pictures; each has a letter of its own
_STAND_INS = 0xF0000  # a private plane, with room for every letter
STAND_IN = "[\U000f0000-\U000ffffd]"
_is_a_square = re.compile(r"[a-h1-8]?[xX×:-]?[a-h][1-8]").match
_is_a_glyph = re.compile(r"\s*([^\s♔-♟.…(\[])[xX×]?").fullmatch


def stand_in_for(letter: str) -> str:
    """Return the character that stands for an unknown figurine until its piece is found."""
    return chr(_STAND_INS + ord(letter) % 0xFFFE)


def letter_of(stand_in: str) -> str:
    """Return the font's own letter behind the stand-in for an unknown figurine."""
    return chr(ord(stand_in) - _STAND_INS)


@cache
def _meanings(font: str) -> dict[int, str] | None:
    """Return the translation table of a known chess font, or None."""
    for row in data_text("resources/figurine_fonts.tsv").splitlines()[1:] if font else ():
        _, names, glyphs = row.split("\t")
        if re.search(names, font, re.IGNORECASE):
            return {ord(glyph[0]): glyph[1:] for glyph in glyphs.split()}
    return None


def _unknown_figurines(passages: list[Passage]) -> dict[str, set[str]]:
    """Return the fonts that mostly set one glyph before a square, and those glyphs."""
    uses = Counter[str]()
    before_squares = Counter[str]()
    glyphs = dict[str, set[str]]()
    for passage in passages:
        for index, (text, style, _) in enumerate(passage.phrases):
            if text.strip():
                uses[style.font] += 1
            glyph = _is_a_glyph(text)
            if glyph and style.font and not _meanings(style.font):
                rest = passage.phrases[index + 1 : index + 4]
                if rest and rest[0].style.font != style.font and _is_a_square("".join(phrase.text for phrase in rest)):
                    before_squares[style.font] += 1
                    glyphs.setdefault(style.font, set()).add(glyph[1])
    return {font: letters - set("xX×") for font, letters in glyphs.items() if 3 * before_squares[font] >= uses[font]}


def decode_figurines(passages: list[Passage]) -> None:
    """Replace, in place, the letters that are set in a chess font by figurines or stand-ins."""
    unknown = {
        font: {ord(glyph): stand_in_for(glyph) for glyph in glyphs} | {ord("X"): "x"}
        for font, glyphs in _unknown_figurines(passages).items()
    }
    for passage in passages:
        for index, (text, style, origin) in enumerate(passage.phrases):
            meanings = _meanings(style.font)
            if meanings:
                text = text.translate(UNSHIFTED).translate(meanings)
            elif style.font in unknown:
                text = text.translate(unknown[style.font])
            elif not "♔" <= text[-1:] <= "♟":
                continue
            following = passage.phrases[index + 1 : index + 2]
            if following and not text[-1:].isspace():  # few such fonts have a bold face
                style = style._replace(bold=style.bold or following[0].style.bold)
            passage.phrases[index] = Phrase(text, style, origin)
