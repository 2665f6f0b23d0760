"""A page that a browser has saved as a single file (MHTML)."""

import email
import email.policy
from urllib.parse import urljoin

from viewer.base import limits
from viewer.formats.faults import FileFault
from viewer.formats.html import PageReader
from viewer.formats.passages import Passage
from viewer.formats.resource_loaders import ResourceLoader
from viewer.formats.trees import page_text
from viewer.game.problems import Unreadable


class _Parts(ResourceLoader):
    """A loader of the files that an MHTML archive holds, by their addresses."""

    def __init__(self, parts: dict[str, bytes], address: str) -> None:
        super().__init__()
        self._parts = parts
        self._address = address

    def resolve(self, link: str, base: str) -> str:
        try:
            return urljoin(self._address, link)
        except ValueError:
            return ""

    def read(self, name: str, most: int = limits.BOOK_BYTES) -> bytes:
        return self._parts.get(name, b"")


def web_archive_passages(data: bytes) -> list[Passage]:
    parts = [
        part for part in email.message_from_bytes(data, policy=email.policy.compat32).walk() if not part.is_multipart()
    ]
    files = [(str(part["Content-Location"] or ""), part.get_payload(decode=True)) for part in parts]
    pages = (file for part, file in zip(parts, files, strict=True) if part.get_content_type() == "text/html")
    address, page = next(pages, ("", None))
    if not isinstance(page, bytes):
        raise Unreadable(FileFault.NO_WEB_PAGE())
    return PageReader(_Parts({name: data for name, data in files if isinstance(data, bytes)}, address)).read(
        page_text(page)
    )
