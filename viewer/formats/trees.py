"""Parses HTML and XML with lxml, with no entities, no DTD and no network."""

import re
from itertools import accumulate

from lxml import etree

from viewer.base import limits
from viewer.formats.decoding import decode, is_utf8, stated_encoding, wide_encoding
from viewer.formats.faults import FileFault
from viewer.game.problems import Unreadable

Element = etree._Element  # noqa: SLF001
_CLOSES_ITSELF = re.compile(r"<(?!br\b)([A-Za-z][\w:]*+)((?:\s[^<>]{0,2000}?)?)/>")  # as XHTML may, and HTML may not


def page_text(data: bytes, encoding: str | None = None, code_page: str | None = None) -> str:
    """Return the text of a web page. Valid UTF-8 is read as that, whatever the page says of itself."""
    wide = wide_encoding(data)
    if wide:
        return decode(data.decode(wide, "replace").encode())
    if not encoding and not is_utf8(data):
        encoding = stated_encoding(data)
    return decode(data, encoding, code_page)


def parse_html(text: str) -> Element | None:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(_CLOSES_ITSELF.sub(r"<\1\2></\1>", text).encode("utf-8", "replace") or b" ", parser)
    if root is None:
        return None
    # Some builds of libxml2 stop a little past our limit, and those for Windows never do.
    steps = (1 if event == "start" else -1 for event, _ in etree.iterwalk(root, ("start", "end")))
    if any(depth > limits.ELEMENT_DEPTH for depth in accumulate(steps)):
        raise Unreadable(FileFault.HTML_TOO_DEEP(depth=limits.ELEMENT_DEPTH))
    return root


def letters_in(root: Element) -> int:
    """Return about how much text a page or a Word file shows, at a small part of the cost of reading it."""
    unseen = sum(len(" ".join((node.text or "").split())) for node in root.iter("script", "style", "binData"))
    return int(float(str(root.xpath("string-length(normalize-space())")))) - unseen


def parse_xml(data: bytes) -> Element:
    """Return the root of an XML tree whose element names have lost their namespaces, or raise Unreadable."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(FileFault.XML_TOO_DEEP() if "depth" in str(error) else FileFault.DAMAGED()) from None
    for element in root.iter(etree.Element):
        element.tag = str(element.tag).rpartition("}")[2]
    return root


def attribute(element: Element | None, name: str) -> str | None:
    """Return the value of an element's attribute, in whichever namespace it is."""
    items = element.items() if element is not None else ()
    return next((value for key, value in items if key.rpartition("}")[2] == name), None)
