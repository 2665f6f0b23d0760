"""Recognises the pages of a document that are only pictures, those near the view first, and offers drafts meanwhile."""

from __future__ import annotations

from collections.abc import Callable, Generator
from time import monotonic
from typing import TYPE_CHECKING

from viewer.base import limits
from viewer.formats.faults import PartFault
from viewer.formats.pdf.drawn_page import DrawnPage
from viewer.formats.scans.page_cache import cached_page, keep_page
from viewer.formats.scans.recognising import recognised_page
from viewer.formats.scans.witness import with_witness
from viewer.formats.text import Progress, Text
from viewer.game.problems import Unreadable

if TYPE_CHECKING:
    from PIL import Image

    from viewer.formats.document import DocumentFile

_AHEAD = 3  # pages after the one in view are three times as near as those before it
_IN_VIEW = 1  # pages from it; a draft is due as soon as one of these is read
_GROWTH = 1.5  # of the pages that are read, from one draft to the next
_SECONDS_A_DRAFT = 60  # at the longest


def recognise_pending(
    document: DocumentFile,
    pages: list[DrawnPage],
    picture_of: Callable[[int], Image.Image],
    text_of: Callable[[list[DrawnPage]], Text],
    may_be_diagrams: bool = False,
) -> Generator[Progress, None, None]:
    """Replace each pending page by what its picture shows, and yield the progress."""
    is_cached = not document.password  # or a locked file's words would lie in the open
    pending = set()
    room = limits.PICTURES_BYTES // 2  # they pass through several copies on their way

    def put(page: DrawnPage) -> None:
        nonlocal room
        page = with_witness(page, pages[page.number - 1])
        figures = [figure if room > 0 else figure._replace(png="") for figure in page.figures]
        room -= sum(len(figure.png) for figure in figures)
        pages[page.number - 1] = page._replace(figures=figures)

    for page in pages:
        known = cached_page(document.identity, page.number) if page.is_pending and is_cached else None
        if known:
            put(known)
        elif page.is_pending:
            pending.add(page.number)
    total = len(pending)
    wants_drafts = document.wants_drafts and len(pages) > 1
    if wants_drafts and pending:
        yield Progress(1 - total / len(pages), text_of(pages))
    draft_at = 1.0
    drafted = monotonic()
    while pending:
        number = min(pending, key=lambda number: _distance(number, document.page_in_view))
        try:
            work = recognised_page(number, picture_of(number), may_be_diagrams)
            while True:
                yield Progress(1 - (len(pending) - next(work)) / len(pages))
        except StopIteration as end:
            page = end.value
        except Unreadable:
            if len(pages) == 1:
                raise
            page = DrawnPage.missing(number, PartFault.PAGE_DAMAGED.name)
        if is_cached:
            keep_page(document.identity, page)
        put(page)
        pending.remove(number)
        done = total - len(pending)
        is_due = done >= draft_at or _distance(number, document.page_in_view) <= _IN_VIEW
        is_due = wants_drafts and bool(pending) and (is_due or monotonic() - drafted > _SECONDS_A_DRAFT)
        yield Progress(1 - len(pending) / len(pages), text_of(pages) if is_due else None)
        if is_due:
            draft_at = done * _GROWTH
            drafted = monotonic()


def _distance(number: int, in_view: int) -> int:
    return number - in_view if number >= in_view else (in_view - number) * _AHEAD
