"""The famous games that come with the program, with their titles and notes in the window's language."""

import re

from viewer.base.resources import data_text
from viewer.base.translation import tr

_FILE = "resources/samples.pgn"
# An event's name, or a comment's words after its arrows and marked squares.
_WORDS = re.compile(r'(\[Event "|\{(?:\[%[^\]]*\]\s*)*)([^"{}]+)')
_SIGNS_OF_PGN = str.maketrans('{}"\\', "()'/")


def sample_texts() -> list[str]:
    """Return the texts of the games that are to be translated."""
    return [" ".join(words.split()) for _, words in _WORDS.findall(data_text(_FILE))]


def samples_pgn() -> str:
    """Return the games as PGN."""
    return _WORDS.sub(
        lambda found: found[1] + tr(" ".join(found[2].split())).translate(_SIGNS_OF_PGN), data_text(_FILE)
    )
