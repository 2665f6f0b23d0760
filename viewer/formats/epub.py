"""An EPUB: its chapters in their order, and its own contents."""

from collections.abc import Iterator
from urllib.parse import unquote

from viewer.base import limits
from viewer.formats.assembly import check_length
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.html import PageReader
from viewer.formats.passages import SUBORDINATE, Passage
from viewer.formats.resource_loaders import ArchiveLoader
from viewer.formats.trees import Element, attribute, letters_in, page_text, parse_html, parse_xml
from viewer.game.problems import Unreadable

CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"


def epub_passages(archive: ArchiveLoader) -> Iterator[tuple[float, list[Passage]]]:
    """Yield the passages of each chapter, with the share of the book that is done."""
    package_name = attribute(parse_xml(archive.markup(CONTAINER)).find(".//rootfile"), "full-path") or ""
    package = parse_xml(archive.markup(package_name))
    items = {item.get("id"): item for item in package.iter("item")}

    def file_of(item: Element) -> str:
        return archive.resolve(item.get("href", ""), package_name)

    spine = [items[reference.get("idref")] for reference in package.iter("itemref") if reference.get("idref") in items]
    chapters = list(dict.fromkeys(file_of(item) for item in spine if "nav" not in item.get("properties", "").split()))
    if _ENCRYPTION in archive:  # fonts alone may be scrambled in any book
        locked = parse_xml(archive.markup(_ENCRYPTION)).iter("CipherReference")
        if {unquote(node.get("URI", "")) for node in locked} & set(chapters):
            raise Unreadable(FileFault.DRM())
    titles: dict[str, dict[str, list[str]]] = {}
    lists = [item for item in items.values() if "nav" in item.get("properties", "").split()]
    for name in map(file_of, (lists or [item for item in items.values() if "ncx" in item.get("media-type", "")])[:1]):
        for link, title in _contents(archive.markup(name)):
            target = titles.setdefault(archive.resolve(link, name), {})
            target.setdefault(unquote(link.partition("#")[2]), []).append(title)
    reader = PageReader(archive)
    pages = [archive.markup(name) for name in chapters]
    if sum(map(len, pages)) > limits.BOOK_BYTES:
        roots = (parse_html(page_text(data)) for data in pages)
        check_length(sum(letters_in(root) for root in roots if root is not None))
    for done, (name, data) in enumerate(zip(chapters, pages, strict=True), 1):
        missing = [Passage(fault=PartFault.CHAPTER_MISSING(chapter=name))]
        yield done / len(chapters), reader.read(page_text(data), name, titles.get(name)) if data else missing


def _contents(data: bytes) -> Iterator[tuple[str, str]]:
    """Yield the link and title of each entry in EPUB 3's contents page or EPUB 2's NCX.

    HTML's parser takes both, and forgives their faults.
    """
    root = parse_html(page_text(data))
    if root is None:
        return
    for point in root.iter("navpoint"):
        target = point.find(".//content")
        if target is not None:
            level = len(list(point.iterancestors("navpoint")))
            yield target.get("src", ""), SUBORDINATE * level + " ".join((point.findtext(".//text") or "").split())
    for link in next(root.iter("nav"), root).iter("a"):
        level = len(list(link.iterancestors("li"))) - 1
        yield link.get("href", ""), SUBORDINATE * level + " ".join("".join(map(str, link.itertext())).split())
