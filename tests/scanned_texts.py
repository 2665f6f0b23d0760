"""Texts as a recogniser gives them, with a box for each word, for the tests of what comes after recognition."""

import re

from viewer.formats.plain_text import plain_text
from viewer.formats.text import Origin

LETTER, LINE, MARGIN = 0.012, 0.02, 0.1  # shares of a page


def scanned(*pages, turns=0, identity=""):
    """Return the text of these pages. None stands for one that has not been read yet."""
    string, origins = "", []
    for number, page in enumerate(pages, 1):
        if page is None:
            origins.append((len(string), Origin(f"page {number}", 1, number)))
            string += f"[Page {number}]\n\n"
            continue
        for index, line in enumerate(page.split("\n")):
            for word in re.finditer(r"\S+", line):
                top = MARGIN + index * LINE
                box = (MARGIN + word.start() * LETTER, top, MARGIN + word.end() * LETTER, top + 0.8 * LINE)
                for _ in range(turns):  # the page lies turned to the right
                    box = (1 - box[3], box[0], 1 - box[1], box[2])
                origins.append((len(string) + word.start(), Origin(f"page {number}", index + 1, number, box, turns)))
            string += line + "\n"
        string += "\n"
    return plain_text(string)._replace(origins=origins, is_scanned=True, identity=identity)
