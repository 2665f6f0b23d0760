"""A Word document (.docx) as passages.

Styles, tables, footnotes, text boxes, automatic numbers and pictures carry over. Tracked changes count as accepted.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from viewer.formats.assembly import check_length
from viewer.formats.embedded import has_a_tag, position_in
from viewer.formats.faults import FileFault
from viewer.formats.passages import CELL, RAISED, Passage, Phrase, table
from viewer.formats.resource_loaders import ArchiveLoader
from viewer.formats.text import Origin
from viewer.formats.trees import Element, attribute, letters_in, parse_xml
from viewer.formats.word_pictures import presentation_of
from viewer.formats.word_styles import WordStyles, is_on, value
from viewer.game.problems import Unreadable

RELATIONS = "_rels/.rels"
_SIGNS = {"tab": CELL, "ptab": CELL, "noBreakHyphen": "-"}
_NOT_SHOWN = ("del", "moveFrom", "Fallback", "pPr", "sdtPr")
_EMPTY_SHARE = 0.15  # of paragraphs: such an author parts them by empty lines, and the others are mere line ends


def word_passages(archive: ArchiveLoader) -> list[Passage]:
    names = _related(archive, "")
    name = next((name for kind, name in names.values() if kind == "officeDocument"), "")
    body = parse_xml(archive.markup(name)).find("body")
    if body is None:
        raise Unreadable(FileFault.NOT_WORD())
    check_length(letters_in(body))
    passages = _Reader(archive, name).blocks(body)
    if sum(passage.is_empty for passage in passages) > _EMPTY_SHARE * len(passages):
        for passage in passages:
            passage.after_gap = False
    return passages


def _related(archive: ArchiveLoader, name: str) -> dict[str | None, tuple[str, str]]:
    """Return by id, the kind and the name of each file that this one uses."""
    folder, file = posixpath.split(name)
    data = archive.markup(posixpath.join(folder, "_rels", f"{file}.rels"))
    return {
        node.get("Id"): (
            node.get("Type", "").rpartition("/")[2],
            archive.resolve(node.get("Target", ""), name).lstrip("/"),
        )
        for node in (parse_xml(data) if data else ())
        if node.get("TargetMode") != "External"
    }


class _Reader:
    """A reader that turns the paragraphs and tables of a Word file into passages."""

    def __init__(self, archive: ArchiveLoader, name: str) -> None:
        self._archive = archive
        self._files = _related(archive, name)
        wanted = ("styles", "numbering", "footnotes", "endnotes")
        data = {kind: archive.markup(name) for kind, name in self._files.values() if kind in wanted}
        parts = {kind: parse_xml(markup) for kind, markup in data.items() if markup}
        self._styles = WordStyles(parts.get("styles"), parts.get("numbering"))
        self._notes = {(node.tag, attribute(node, "id")): node for kind in wanted[2:] for node in parts.get(kind, ())}
        self._paragraphs = self._marks = 0

    def blocks(self, parent: Element) -> list[Passage]:
        """Return the passages of the paragraphs and tables within an element."""
        passages: list[Passage] = []
        runs = list[Element]()
        elements = list(_within(parent, "p", "tbl"))
        for element, following in zip(elements, [*elements[1:], None], strict=False):
            if element.tag == "tbl":
                rows = (row for row in _within(element, "tr") if row.find("trPr/del") is None)
                passages += table([list(map(self.blocks, _within(row, "tc"))) for row in rows])
                continue
            self._paragraphs += 1
            runs += _within(element, "r")
            if _has_lost_its_end(element) and (not runs or (following is not None and following.tag == "p")):
                continue  # what is left of it begins the next paragraph
            lines = self._paragraph(element, runs)
            runs = []
            if passages and CELL in passages[-1].text.strip() and CELL in lines[0].text.strip():
                lines[0].after_gap = False
            passages += lines
        return passages

    def _paragraph(self, paragraph: Element, runs: list[Element]) -> list[Passage]:
        """Return a paragraph's lines and pictures, and then its text boxes and footnotes."""
        origin = Origin(f"paragraph {self._paragraphs}", self._paragraphs)
        own_style = value(paragraph, "pPr/pStyle")
        is_heading = self._styles.is_heading(paragraph)
        number = self._styles.number(paragraph)
        lines = [Passage([Phrase(number, origin=origin)], is_heading=is_heading)]
        later = list[Passage]()
        for run in runs:
            properties = run.find("rPr")
            style = self._styles.of_run(own_style, properties)
            is_raised = value(properties, "vertAlign") == "superscript"
            for part in () if is_on(properties, "vanish") else run:
                tag = str(part.tag)
                text = part.text or ""
                if tag == "t" or tag in _SIGNS:
                    text = _SIGNS.get(tag) or (text.translate(RAISED) if is_raised and text.isdecimal() else text)
                    lines[-1].phrases.append(Phrase(text, style, origin))
                elif tag == "sym":
                    lines[-1].phrases.append(Phrase(_symbol(part), style._replace(font=attribute(part, "font") or "")))
                elif tag in ("br", "cr"):
                    lines.append(Passage(after_gap=False, is_heading=is_heading))
                elif _note_key(part) in self._notes:
                    note = self._notes.pop(_note_key(part))
                    self._marks += 1
                    mark = Phrase(f"[{self._marks % 1000}]")
                    lines[-1].phrases.append(mark)
                    others, self._notes = self._notes, {}  # a note has no notes of its own
                    words = [phrase for passage in self.blocks(note) for phrase in (Phrase(" "), *passage.phrases)]
                    self._notes = others
                    later.append(Passage([mark, *words]))
                elif tag in ("drawing", "pict", "object", "AlternateContent"):
                    later += (passage for box in _within(part, "txbxContent") for passage in self.blocks(box))
                    pictures = list(self._pictures(part, origin))
                    if pictures:
                        lines += (*pictures, Passage())
        return lines + later

    def _pictures(self, drawing: Element, origin: Origin) -> Iterator[Passage]:
        """Yield a drawing's pictures, or the position or game that its description states."""
        about = drawing.find(".//docPr")
        words = " ".join(filter(None, (attribute(about, "descr"), attribute(about, "title"))))
        for picture in _within(drawing, "blip", "imagedata", "txbxContent"):
            if picture.tag == "txbxContent":
                continue
            stated = words if has_a_tag(words) else position_in(words)
            if stated:
                yield Passage([Phrase(stated, origin=origin)])
            else:
                _, name = self._files.get(attribute(picture, "embed") or attribute(picture, "id"), ("", ""))
                image = self._archive.presented_image(name, presentation_of(picture))
                yield Passage([Phrase(words, origin=origin)], picture=image)


def _has_lost_its_end(paragraph: Element) -> bool:
    """Tell whether a paragraph's mark is deleted, moved away or hidden. It then has no number and no line."""
    mark = paragraph.find("pPr/rPr")
    return any(is_on(mark, change) for change in ("del", "moveFrom", "vanish")) and not is_on(mark, "specVanish")


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """Yield the outermost elements with these tags, looking through links, fields and tracked changes."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN:
            yield from _within(child, *tags)


def _note_key(reference: Element) -> tuple[str, str | None]:
    """Return the tag and the id of the footnote or endnote to which an element would refer."""
    return str(reference.tag).removesuffix("Reference"), attribute(reference, "id")


def _symbol(element: Element) -> str:
    """Return the character of a symbol element, or nothing if its code is bad."""
    try:
        return chr(int((attribute(element, "char") or "")[:4], 16)).encode("utf-8", "replace").decode()
    except ValueError:
        return ""
