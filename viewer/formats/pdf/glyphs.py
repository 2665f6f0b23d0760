"""Gathers the letters of a page into runs. It runs in the worker."""

from __future__ import annotations

import ctypes
import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from viewer.formats.pdf.drawn_page import SAME_LINE, SPACE, TextRun

Box = tuple[float, float, float, float]
_WIDE_SPACE, _OTHER_BASELINE, _THINNEST_SPACE = 0.75, 0.2, 0.03  # of the font's size
_SMALLEST_SIZE, _USUAL_SIZE = 2, 10  # points; a bitmap font states less
_FORCE_BOLD, _ITALIC = 1 << 18, 1 << 6  # a font's flags
# Qt on Windows names a font by its slant and its weight, as in Cambria-0-700.
_is_bold = re.compile(
    r"-\d-[6-9]00$|(?i:bold|black|heavy|demi|-medi(?:ital)?$|[-,]bd?i?$)|^(?:CM|SF|EC)(?:SS)?(?:BX|B\d|SX|BI|RB)"
).search
_is_italic = re.compile(r"-[12]-\d00$|(?i:ital|obli|slant|-it$)|^(?:CM|SF|EC)(?:BX)?(?:TI|SL|BI)").search
# TeX's bitmap fonts give no Unicode, but only their own codes.
_TEX_CODES = {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—", 0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl"}
_SQUARES = {3: "□", 4: "■"}  # in the AMS font, before the players' names


class _Face(NamedTuple):
    """The font, size and direction in which a letter is drawn."""

    font: str
    bold: bool
    italic: bool
    size: float
    turns: int  # quarters by which its text is turned
    is_hidden: bool


class _Glyph(NamedTuple):
    """One drawn letter with its place on the upright page."""

    letter: str
    face: _Face
    after_space: bool
    left: float
    right: float
    baseline: float


def _address(pointer: Any) -> int:
    """Return the memory address that a pointer holds, or 0 for a null one."""
    return ctypes.addressof(pointer.contents) if pointer else 0


class _Faces:
    """A cache of the faces of a page's letters, since some programs make an object of every letter."""

    def __init__(self, text: Any) -> None:
        self._text = text
        self._matrix = pdfium.FS_MATRIX()
        self._known: dict[tuple[float, ...], _Face] = {}
        self._last: tuple[int, _Face] | None = None

    def at(self, index: int) -> _Face:
        """Return the typeface of the character at an index."""
        owner = pdfium.FPDFText_GetTextObject(self._text, index)
        matrix = self._matrix
        if self._last and self._last[0] == _address(owner):
            return self._last[1]
        pdfium.FPDFText_GetMatrix(self._text, index, matrix)
        font = _address(pdfium.FPDFTextObj_GetFont(owner))
        mode = pdfium.FPDFTextObj_GetTextRenderMode(owner)
        size = abs(pdfium.FPDFText_GetFontSize(self._text, index)) * math.hypot(matrix.c, matrix.d)
        turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
        key = (font, mode, size, turns)
        if key not in self._known:
            buffer = ctypes.create_string_buffer(200)
            flags = ctypes.c_int()
            pdfium.FPDFText_GetFontInfo(self._text, index, buffer, len(buffer), flags)
            name = buffer.value.decode("latin-1").rpartition("+")[2]
            bold = bool(_is_bold(name) or flags.value & _FORCE_BOLD or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE)
            italic = bool(_is_italic(name) or flags.value & _ITALIC)
            is_hidden = mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE
            size = size if size >= _SMALLEST_SIZE else _USUAL_SIZE
            self._known[key] = _Face(name or f"#{font}", bold, italic, size, turns, is_hidden)
        self._last = (_address(owner), self._known[key])
        return self._known[key]


def _letter(code: int, face: _Face) -> str:
    """Return the character that a code stands for in a typeface."""
    if face.font.startswith("MSAM") and code in _SQUARES:
        return _SQUARES[code]
    if code < 32 or 0x7F <= code < 0xA0:
        return (face.font.startswith("#") and _TEX_CODES.get(code)) or chr(0xF000 + code)
    return chr(code) if code < 0x110000 else "\ufffd"


def text_runs_of(text: Any, crop: Box) -> tuple[list[TextRun], bool]:
    """Return the text runs of PDFium's text page, and whether most of it is invisible, as over a scan."""
    lines: list[list[_Glyph]] = []
    glyphs = list(_glyphs(text, crop))
    for glyph in glyphs:
        last = lines[-1][-1] if lines else None
        step = SAME_LINE if last and glyph.left >= last.left - last.face.size else _OTHER_BASELINE / 2
        if last and abs(glyph.baseline - last.baseline) <= step * max(glyph.face.size, last.face.size):
            lines[-1].append(glyph)
        else:
            lines.append([glyph])
    # Letters from a second font, figurines among them, are often drawn after the rest of their line.
    runs = [run for line in lines for run in _text_runs(sorted(line, key=lambda glyph: glyph.left))]
    return runs, 3 * sum(glyph.face.is_hidden for glyph in glyphs) > len(glyphs)


def _glyphs(text: Any, crop: Box) -> Iterator[_Glyph]:
    """Yield the characters of a page, spaces apart, with their typefaces and places."""
    faces = _Faces(text)
    box = pdfium.FS_RECTF()
    x = ctypes.c_double()
    y = ctypes.c_double()
    after_space = False
    for index in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, index)
        if code in (9, 10, 13, 32, 160):
            is_made_up = pdfium.FPDFText_IsGenerated(text, index)
            if is_made_up or code in (9, 32, 160):
                after_space = after_space or not is_made_up
                continue
        pdfium.FPDFText_GetLooseCharBox(text, index, box)
        pdfium.FPDFText_GetCharOrigin(text, index, x, y)
        if box.right < crop[0] or box.top < crop[1] or box.left > crop[2] or box.bottom > crop[3]:
            continue  # cropped away, as is the other half of a spread
        face = faces.at(index)
        is_hyphen = code == 0xAD or (code in (2, 0xFFFE) and pdfium.FPDFText_IsHyphen(text, index))
        letter = "-" if is_hyphen else _letter(code, face)
        yield _Glyph(letter, face, after_space, *_upright(face.turns, box, x.value, y.value, crop))
        after_space = False


def _text_runs(line: list[_Glyph]) -> Iterator[TextRun]:
    """Join a line's glyphs into runs, split at wide gaps and changes of typeface or baseline."""
    first = line[0]
    letters = list[str]()
    for glyph, following in zip(line, [*line[1:], None], strict=True):
        letters.append(glyph.letter)
        gap = (following.left - glyph.right) / glyph.face.size if following else _WIDE_SPACE
        if following and (SPACE if not following.after_space else _THINNEST_SPACE) < gap < _WIDE_SPACE:
            letters.append(" ")
        is_level = following and abs(following.baseline - glyph.baseline) <= _OTHER_BASELINE * glyph.face.size
        if not following or following.face != glyph.face or gap >= _WIDE_SPACE or not is_level:
            words = "".join(letters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            lengths = (glyph.face.size, first.left, glyph.right, first.baseline)
            size, left, right, baseline = (round(length, 1) for length in lengths)
            yield TextRun(words, *glyph.face[:3], size, left, right, baseline)
            first = following or first
            letters = []


def _upright(turns: int, box: Any, x: float, y: float, crop: Box) -> tuple[float, float, float]:
    """Return a letter's left edge, right edge and baseline once its text is turned upright."""
    left, bottom, right, top = crop
    if turns == 0:
        return x - left, box.right - left, top - y
    if turns == 1:
        return y - bottom, box.top - bottom, x - left
    return (right - x, right - box.left, y - bottom) if turns == 2 else (top - y, top - box.bottom, right - x)
