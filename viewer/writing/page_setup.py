"""The choices for a PDF, a printout or a web page, each with its name in the window."""

from typing import NamedTuple

from viewer.base.translation import tr_noop

LAYOUTS = {
    "book": tr_noop("Running text, as in a book"),
    "table": tr_noop("Table of moves"),
    "worksheet": tr_noop("Worksheet with solutions"),
}
DIAGRAMS = {
    "key": tr_noop("At the key moments"),
    "marked": tr_noop("Only where marked"),
    "end": tr_noop("Only at the end"),
    "none": tr_noop("None"),
}
PAPERS = {"a4": tr_noop("A4"), "letter": tr_noop("US Letter"), "a5": tr_noop("A5")}


class PageSetup(NamedTuple):
    """How games are laid out on pages. The first three fields are keys of the tables above."""

    layout: str = "book"
    diagrams: str = "key"
    paper: str = "a4"
    title: str = ""
