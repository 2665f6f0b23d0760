"""The form in which one correction of a book is stored."""

from typing import NotRequired, TypedDict


class StoredCorrection(TypedDict):
    """A correction as it is stored in JSON, with the words around it."""

    start: int
    end: int
    text: str
    before: NotRequired[str]
    printed: NotRequired[str]  # version 2.0 stored neither this nor `after`, and 24 letters of `before`
    after: NotRequired[str]
    picture: NotRequired[str]  # the checksum of the picture whose position it gives
    page: NotRequired[int]  # these two say where on a scan its first word stands
    box: NotRequired[list[float]]
