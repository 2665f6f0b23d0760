"""A Word document (.docx) as passages."""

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
    if sum(each.is_empty for each in passages) > _EMPTY_SHARE * len(passages):
        for passage in passages:
            passage.after_gap = False
    return passages


def _related(archive: ArchiveLoader, name: str) -> dict[str | None, tuple[str, str]]:
    """By id, the kind and the name of each file that this one uses."""
    folder, file = posixpath.split(name)
    data = archive.markup(posixpath.join(folder, "_rels", f"{file}.rels"))
    return {
        each.get("Id"): (
            each.get("Type", "").rpartition("/")[2],
            archive.resolve(each.get("Target", ""), name).lstrip("/"),
        )
        for each in (parse_xml(data) if data else ())
        if each.get("TargetMode") != "External"
    }


class _Reader:
    def __init__(self, archive: ArchiveLoader, name: str) -> None:
        self._archive, self._files = archive, _related(archive, name)
        wanted = ("styles", "numbering", "footnotes", "endnotes")
        data = {kind: archive.markup(name) for kind, name in self._files.values() if kind in wanted}
        parts = {kind: parse_xml(each) for kind, each in data.items() if each}
        self._styles = WordStyles(parts.get("styles"), parts.get("numbering"))
        self._notes = {(each.tag, attribute(each, "id")): each for kind in wanted[2:] for each in parts.get(kind, ())}
        self._paragraphs = self._marks = 0

    def blocks(self, parent: Element) -> list[Passage]:
        passages: list[Passage] = []
        for element in _within(parent, "p", "tbl"):
            if element.tag == "tbl":
                passages += table([list(map(self.blocks, _within(row, "tc"))) for row in _within(element, "tr")])
                continue
            lines = self._paragraph(element)
            if passages and CELL in passages[-1].text.strip() and CELL in lines[0].text.strip():
                lines[0].after_gap = False
            passages += lines
        return passages

    def _paragraph(self, paragraph: Element) -> list[Passage]:
        """Its lines and pictures, and then its text boxes and footnotes."""
        self._paragraphs += 1
        origin, own_style = Origin(f"paragraph {self._paragraphs}", self._paragraphs), value(paragraph, "pPr/pStyle")
        is_heading, number = self._styles.is_heading(paragraph), self._styles.number(paragraph)
        lines, later = [Passage([Phrase(number, origin=origin)], is_heading=is_heading)], list[Passage]()
        for run in _within(paragraph, "r"):
            properties = run.find("rPr")
            style, is_raised = (
                self._styles.of_run(own_style, properties),
                value(properties, "vertAlign") == "superscript",
            )
            for part in () if is_on(properties, "vanish") else run:
                tag, text = str(part.tag), part.text or ""
                if tag == "t" or tag in _SIGNS:
                    text = _SIGNS.get(tag) or (text.translate(RAISED) if is_raised and text.isdecimal() else text)
                    lines[-1].phrases.append(Phrase(text, style, origin))
                elif tag == "sym":
                    lines[-1].phrases.append(Phrase(_symbol(part), style._replace(font=attribute(part, "font") or "")))
                elif tag in ("br", "cr"):
                    lines.append(Passage(after_gap=False, is_heading=is_heading))
                elif (
                    note := self._notes.pop((tag.removesuffix("Reference"), attribute(part, "id")), None)
                ) is not None:
                    self._marks += 1
                    lines[-1].phrases.append(mark := Phrase(f"[{self._marks % 1000}]"))
                    others, self._notes = self._notes, {}  # a note has no notes of its own
                    words = [phrase for each in self.blocks(note) for phrase in (Phrase(" "), *each.phrases)]
                    self._notes = others
                    later.append(Passage([mark, *words]))
                elif tag in ("drawing", "pict", "object", "AlternateContent"):
                    later += (each for box in _within(part, "txbxContent") for each in self.blocks(box))
                    if pictures := list(self._pictures(part, origin)):
                        lines += (*pictures, Passage())
        return lines + later

    def _pictures(self, drawing: Element, origin: Origin) -> Iterator[Passage]:
        about = drawing.find(".//docPr")
        words = " ".join(filter(None, (attribute(about, "descr"), attribute(about, "title"))))
        for picture in _within(drawing, "blip", "imagedata", "txbxContent"):
            if picture.tag == "txbxContent":
                continue
            if stated := words if has_a_tag(words) else position_in(words):
                yield Passage([Phrase(stated, origin=origin)])
            else:
                _, name = self._files.get(attribute(picture, "embed") or attribute(picture, "id"), ("", ""))
                yield Passage([Phrase(words, origin=origin)], picture=self._archive.image(name, ""))


def _within(parent: Element, *tags: str) -> Iterator[Element]:
    """The outermost of these, through links, fields and tracked changes."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN:
            yield from _within(child, *tags)


def _symbol(element: Element) -> str:
    try:
        return chr(int((attribute(element, "char") or "")[:4], 16)).encode("utf-8", "replace").decode()
    except ValueError:
        return ""
