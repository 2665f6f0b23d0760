"""Bytes to text, without a question to the user.

General-purpose detectors need more text than a few names among the moves: charset-normalizer takes "Müller" for
Windows-1250 and Russian piece letters for Big5. So the guess here asks in which code page the words spell a language.
"""

from __future__ import annotations

import codecs
import re
from collections import Counter

_UTF8_MARK = codecs.BOM_UTF8
_WESTERN = ("äöüß", "àâçèéêëîïôùûœ", "áéíñóúü¡¿", "àáâãçéêíóôõú", "àèéìòù", "åäöæøé", "áðéíóúýþæö", "ëïéèöü", "šžäöõü")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýžľĺôä", "áéíóöőúüű", "ăâîşţ", "čćđšž", "äöüß")
_CYRILLIC = ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўјљњћђџ",)
_GREEK = ("αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋ",)
# The first of equally good code pages wins.
_CODE_PAGES = {
    "cp1252": _WESTERN,
    "cp1251": _CYRILLIC,
    "cp1250": _CENTRAL,
    "koi8-r": _CYRILLIC,
    "cp866": _CYRILLIC,
    "cp1253": _GREEK,
    "cp1254": ("çğıöşüâi̇",),
    "iso8859-2": _CENTRAL,
    "cp850": _WESTERN,
    "mac-roman": _WESTERN,
}
_COMMON_LETTERS = "оеаинтсрвлкαοιετσνηρ"
_PUNCTUATION = "“”„‘’«»–—…½±×†‡°§·\xa0©£€№"
_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*+[1-8]?")
_PIECE_MOVE = re.compile("(?:Кр|[КФЛСТ])[a-hасе]?[xх]?[a-hасе][1-8]")


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by the mark or by the zero bytes beside Latin letters."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if head.startswith("\ufeff".encode(encoding)):
            return encoding
    sample = head[:2000]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if len(sample) >= 4 and max(even, odd) > len(sample) / 4 and min(even, odd) <= len(sample) / 100:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def keeps_ascii(encoding: str) -> bool:
    """Whether a byte that looks like a bracket or a brace always is one."""
    name = codecs.lookup(encoding).name
    return name.startswith(("utf-8", "ascii", "iso8859", "cp125", "koi8", "mac", "cp437", "cp85", "cp86", "euc"))


def is_utf8(data: bytes) -> bool:
    """True also where a download was cut off inside a character."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return False
    return True


def guess_code_page(data: bytes) -> str:
    lines = b"\n".join(line for line in data.splitlines() if not is_utf8(line + b" "))
    words = Counter(_WORD.findall(lines[:100_000])).most_common(300)
    return max(_CODE_PAGES, key=lambda page: _likeness(page, [word.decode(page, "replace") for word, _ in words]))


def _likeness(page: str, words: list[str]) -> float:
    score = 0.0
    for word in words:
        if _PIECE_MOVE.fullmatch(word):
            score += 3
            continue
        letters = [c for c in word if not c.isascii() and c not in _PUNCTUATION]
        score += sum(c in _PUNCTUATION for c in word)
        bare = word.strip(_PUNCTUATION + "12345678")
        has_latin = any(c.isascii() for c in bare)
        latin_page = _CODE_PAGES[page] not in (_CYRILLIC, _GREEK)
        plausible = (
            any(all(c.lower()[0] in alphabet for c in letters) for alphabet in _CODE_PAGES[page])
            and (has_latin or len(bare) < 3 if latin_page else not has_latin)
            and (bare[1:].islower() or bare.isupper() or len(bare) < 2 or bare[2:].istitle())
        )
        score += len(letters) * (1 if plausible else -1) - (0.5 if bare.isupper() and len(bare) > 1 else 0)
        if plausible and len(bare) > 2:
            score += sum(c in _COMMON_LETTERS for c in letters) / 4
    return score


def decode(data: bytes, encoding: str | None = None, code_page: str | None = None) -> str:
    """Text with plain line ends. Without `encoding`: UTF-8, and `code_page` (or a guess) for lines that are not."""
    if data.isascii():
        text = data.decode("ascii")
    elif encoding:
        text = data.replace(_UTF8_MARK, b"").decode(encoding, "replace")
    elif is_utf8(data):
        text = data.replace(_UTF8_MARK, b"").decode("utf-8", "replace")
    else:
        page = code_page or guess_code_page(data)
        lines = data.replace(_UTF8_MARK, b"").splitlines(keepends=True)
        text = "".join(line.decode("utf-8" if is_utf8(line + b" ") else page, "replace") for line in lines)
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text) if "\r\r\n" in text and "\r" * 9 not in text else text
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else re.sub("[\x85\u2028\u2029]", "\n", text)


def loses_letters(data: bytes, text: str) -> bool:
    """Whether decoding `data` as `text` met bytes that the encoding has no letter for."""
    return "\ufffd" in text and text.count("\ufffd") > data.count("\ufffd".encode())
