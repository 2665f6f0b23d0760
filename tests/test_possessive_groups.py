"""Python before 3.11.5, which Debian 12 has, loses its place after a failed turn of `(?:...)*+`.

`(?>...)*+` means the same and works there, so every group that is repeated possessively must be atomic.
"""

import re
from pathlib import Path

import viewer

ESCAPES_AND_CLASSES = re.compile(r"\\.|\[\^?(?:\\.|[^\]\\\n])*\]")
POSSESSIVE_END = re.compile(r"\)(?:[*+?]|\{+[\d,]+\}+)\+")


def unsafe_groups(source):
    masked = ESCAPES_AND_CLASSES.sub(lambda found: "_" * len(found[0]), source)
    for end in POSSESSIVE_END.finditer(masked):
        start, depth = end.start(), 1
        while depth:
            start -= 1
            depth += {")": 1, "(": -1}.get(masked[start], 0)
        if not source.startswith("(?>", start):
            yield source[start : end.end()]


def test_a_group_that_is_not_atomic_is_found():
    assert list(unsafe_groups(r"(?>a[(]|\))*+ (?:b(?>c)++){1,3}+")) == ["(?:b(?>c)++){1,3}+"]


def test_every_possessive_group_is_atomic():
    sources = Path(viewer.__file__).parent.rglob("*.py")
    assert [(path.name, group) for path in sources for group in unsafe_groups(path.read_text("utf-8"))] == []
