"""A Word document's styles and automatic numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator

from viewer.formats.list_numbers import numeral
from viewer.formats.passages import PhraseStyle
from viewer.formats.trees import Element, attribute

_DEEPEST_INHERITANCE = 20
_BODY_LEVEL = "9"


def value(element: Element | None, path: str) -> str | None:
    """Return the `val` attribute of the element at this path."""
    return attribute(element.find(path), "val") if element is not None else None


def is_on(properties: Element | None, name: str) -> bool | None:
    """Return whether a property such as bold is switched on, or None if it is not stated."""
    found = properties.find(name) if properties is not None else None
    return None if found is None else attribute(found, "val") not in ("0", "false", "off")


def _with_properties(style: PhraseStyle, properties: Element | None) -> PhraseStyle:
    """Return the style with a run's bold, italic and font applied."""
    if properties is None:
        return style
    bold = is_on(properties, "b")
    italic = is_on(properties, "i")
    font = attribute(properties.find("rFonts"), "ascii")
    return PhraseStyle(
        style.bold if bold is None else bold, style.italic if italic is None else italic, font or style.font
    )


class WordStyles:
    """The styles and list numbering of one Word file."""

    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self._styles = {attribute(node, "styleId"): node for node in _all(styles, "style")}
        kinds = {attribute(node, "abstractNumId"): node for node in _all(numbering, "abstractNum")}
        of_styles = {value(node, "styleLink"): node for node in kinds.values() if value(node, "styleLink")}
        kinds = {id: of_styles.get(value(node, "numStyleLink"), node) for id, node in kinds.items()}
        self._lists = {
            attribute(node, "numId"): (node, kinds.get(value(node, "abstractNumId"))) for node in _all(numbering, "num")
        }
        self._counts: dict[Element, dict[str, int]] = {}  # by kind of list and level
        self._begun: set[tuple[str | None, str]] = set()  # lists, each with a level
        self._known: dict[tuple[str | None, str | None], PhraseStyle] = {}

    def _chain(self, id: str | None) -> list[Element]:
        """Return the style, and those that it is based on."""
        chain: list[Element] = []
        while id and id in self._styles and len(chain) < _DEEPEST_INHERITANCE:
            chain.append(self._styles[id])
            id = value(chain[-1], "basedOn")
        return chain

    def of_run(self, paragraph_style: str | None, properties: Element | None) -> PhraseStyle:
        """Return the style of a run of text, from its paragraph's style and its own properties."""
        key = (paragraph_style, value(properties, "rStyle"))
        if key not in self._known:
            self._known[key] = PhraseStyle()
            for node in reversed(self._chain(key[1]) + self._chain(key[0])):
                self._known[key] = _with_properties(self._known[key], node.find("rPr"))
        return _with_properties(self._known[key], properties)

    def is_heading(self, paragraph: Element) -> bool:
        chain = self._chain(value(paragraph, "pPr/pStyle"))
        level = next(filter(None, (value(node, "pPr/outlineLvl") for node in (paragraph, *chain))), _BODY_LEVEL)
        return level != _BODY_LEVEL or any(
            re.match(r"(?i)heading|title", value(node, "name") or "") for node in chain[:1]
        )

    def number(self, paragraph: Element) -> str:
        """Return the paragraph's automatic number, or "".

        Word turns a typed "1. e4 e5" into a list, whose numbers are then not in the text.
        """
        style = value(paragraph, "pPr/pStyle")
        sources = [node.find("pPr/numPr") for node in (paragraph, *self._chain(style))]
        id = next(filter(None, (value(node, "numId") for node in sources)), None)
        instance, kind = self._lists.get(id, (None, None))
        if kind is None:
            return ""
        levels = {attribute(node, "ilvl") or "0": node for node in _all(kind, "lvl")}
        overrides = {attribute(node, "ilvl") or "0": node for node in _all(instance, "lvlOverride")}
        levels |= {at: level for at, node in overrides.items() for level in _all(node, "lvl")}
        of_style = (at for at, level in levels.items() if style and value(level, "pStyle") == style)
        depth = next(filter(None, (value(node, "ilvl") for node in sources)), None) or next(of_style, "0")
        if depth not in levels:
            return ""
        # All lists of one kind count on from each other, unless one says where it starts.
        counts = self._counts[kind] = {at: count for at, count in self._counts.get(kind, {}).items() if at <= depth}
        restart = value(overrides.get(depth), "startOverride")
        if depth not in counts or (restart and (id, depth) not in self._begun):
            counts[depth] = _whole_number(restart or value(levels[depth], "start"))
        else:
            counts[depth] += 1
        self._begun.add((id, depth))

        def shown(at: str) -> str:
            count = counts.get(at, _whole_number(value(levels.get(at), "start")))
            return numeral(count, value(levels.get(at), "numFmt") or "decimal")

        shape = value(levels[depth], "lvlText") or f"%{_whole_number(depth) + 1}."
        return re.sub(r"%([1-9])", lambda found: shown(str(int(found[1]) - 1)), shape) + " " if shown(depth) else ""


def _whole_number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 1


def _all(element: Element | None, tag: str) -> Iterator[Element]:
    """Iterate over the children with a tag, of an element that may be missing."""
    return element.iterchildren(tag) if element is not None else iter(())
