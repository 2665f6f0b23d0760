"""Turns bytes into text: as UTF-8 where they are valid, and otherwise in the encoding that chardet guesses."""

import codecs
import re

_UTF8_MARK = codecs.BOM_UTF8
_CHARSET = re.compile(rb"""(?i)(?:charset|encoding)\s*=\s*["']?([\w-]{2,20})""")
_PAGE_HEAD_BYTES = 4000
# Chosen with tests/benchmarks/encodings.py. Mac Roman is left out, since ChessBase's piece letters are taken for it.
_CANDIDATES = (
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1257", "koi8-r", "iso8859-2", "cp850", "cp866"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)


def wide_encoding(head: bytes) -> str | None:
    """Return uTF-16 or UTF-32, by the mark or by the zero bytes beside Latin letters."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if head.startswith("\ufeff".encode(encoding)):
            return encoding
    sample = head[:2000]
    even = sample[0::2].count(0)
    odd = sample[1::2].count(0)
    if len(sample) >= 4 and max(even, odd) > len(sample) / 4 and min(even, odd) <= len(sample) / 100:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def stated_encoding(page: bytes) -> str | None:
    """Return the encoding other than Unicode that a web page declares, as browsers understand the name."""
    stated = _CHARSET.search(page[:_PAGE_HEAD_BYTES])
    try:
        name = codecs.lookup(stated[1].decode()).name if stated else "utf-8"
        b"\xe9".decode(name, "replace")  # some codecs are not for text
    except (LookupError, UnicodeError):
        return None
    if name.startswith("utf"):
        return None
    return "cp1252" if name in ("iso8859-1", "ascii") else name


def keeps_ascii(encoding: str) -> bool:
    """Return whether a byte that looks like a bracket or a brace always is one."""
    name = codecs.lookup(encoding).name
    return name.startswith(("utf-8", "ascii", "iso8859", "cp125", "koi8", "mac", "cp437", "cp85", "cp86", "euc"))


def is_utf8(data: bytes) -> bool:
    """Return whether the bytes are valid UTF-8, allowing for a download that was cut off inside a character."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(data)
    except UnicodeDecodeError:
        return False
    return True


def guess_encoding(data: bytes) -> str:
    """Return the likeliest encoding of the lines that are not UTF-8. The other lines would only dilute the evidence."""
    import chardet  # slow to load, and UTF-8 never needs it

    lines = b"\n".join(line for line in data.splitlines() if not is_utf8(line + b" "))
    return chardet.detect(lines, include_encodings=_CANDIDATES, compat_names=False)["encoding"] or "cp1252"


def decode(data: bytes, encoding: str | None = None, code_page: str | None = None) -> str:
    """Return text with plain line ends.

    Without `encoding`: UTF-8, and `code_page` (or a guess) for lines that are not.
    """
    if data.isascii():
        text = data.decode("ascii")
    elif encoding:
        text = data.replace(_UTF8_MARK, b"").decode(encoding, "replace")
    elif is_utf8(data):
        text = data.replace(_UTF8_MARK, b"").decode("utf-8", "replace")
    else:
        page = code_page or guess_encoding(data)
        lines = data.replace(_UTF8_MARK, b"").splitlines(keepends=True)
        text = "".join(line.decode("utf-8" if is_utf8(line + b" ") else page, "replace") for line in lines)
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text) if "\r\r\n" in text and "\r" * 9 not in text else text
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text if text.isascii() else re.sub("[\x85\u2028\u2029]", "\n", text)


def loses_letters(data: bytes, text: str) -> bool:
    """Return whether decoding `data` as `text` met bytes that the encoding has no letter for."""
    return "\ufffd" in text and text.count("\ufffd") > data.count("\ufffd".encode())
