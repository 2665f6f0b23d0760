"""A web page, or a chapter of an EPUB, as passages.

Headings, bold, italics, tables, lists, folded sections and saved pictures carry over, as do Wikipedia's boards.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lxml import etree

from viewer.formats.assembly import check_length
from viewer.formats.css import Rules, StyleSheet, restyled
from viewer.formats.embedded import games_in_script, has_a_tag, position_in, position_of_pieces
from viewer.formats.figurine_fonts import PICTURES
from viewer.formats.html_lists import OpenList
from viewer.formats.html_pictures import is_loaded_lazily, picture_beside, picture_links
from viewer.formats.images import Image
from viewer.formats.passages import RAISED, Passage, Phrase, PhraseStyle, table
from viewer.formats.resource_loaders import ResourceLoader
from viewer.formats.text import Origin
from viewer.formats.trees import Element, letters_in, parse_html

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = _HEADINGS | {
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "header", "hr", "li", "main", "ol", "p", "pre", "section",
    "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_INLINE = {
    "a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font", "i", "img", "ins", "kbd",
    "mark", "nobr", "q", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "tt", "u", "var", "wbr",
}  # fmt: skip
# The head is not among these, since the parser leaves <main> or <article> in it when a page omits <body>.
_UNSEEN = {"script", "style", "template", "nav", "select", "textarea", "svg", "iframe", "object", "title", "rt"}
_BOLD, _ITALIC = {"b", "strong", "th"}, {"i", "em", "cite"}
_SMALLEST_PICTURE = 64  # pixels; a smaller one is a figurine or an ornament
_ends_a_move = re.compile(r"(?:[a-h][1-8]|O-O)[+#!?]*$").search
_begins_a_move = re.compile(r"[KQRBNOa-h♔-♟]|\d+\.").match
_is_a_square = re.compile(r"[a-h1-8]?[x×:-]?[a-h][1-8]").match
_is_page_marker = re.compile(r"pagenum|mw-editsection").search
_lists_pieces = re.compile(r"White: .*Black: ").match


@dataclass
class _Context:
    """How the text inside one open element is set."""

    style: PhraseStyle = field(default_factory=PhraseStyle)
    is_heading: bool = False
    is_preformatted: bool = False
    is_raised: bool = False
    is_block: bool = False


class PageReader:
    """A reader that turns HTML into passages. One serves all the pages of a document, which share their figurines."""

    def __init__(self, loader: ResourceLoader, line_attribute: str = "") -> None:
        """`line_attribute` holds an element's line, where the page was made from another file."""
        self._loader = loader
        self._line_attribute = line_attribute
        self._figurines: dict[str, str] = {}
        self._seen_games: set[str] = set()
        self._sheets: dict[str, str] = {}

    def read(self, text: str, name: str = "", titles: Mapping[str, list[str]] | None = None) -> list[Passage]:
        """Return the passages of one page.

        `titles` are those by which the contents point at an id, or with "" at the page.
        """
        self._name = name
        self._titles = dict(titles or {})
        self._line = 1
        self._passages = list[Passage]()
        self._open = Passage(titles=self._titles.pop("", []))
        self._tables: list[tuple[list[Passage], list[list[list[Passage]]]]] = []  # what is before each, and its rows
        self._lists: list[OpenList] = []
        self._marker = ""  # of the list item that was opened last
        self._contexts = [_Context()]
        root = parse_html(text)
        if root is None:
            return []
        check_length(letters_in(root))
        self._sheet = self._style_sheet(root)
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                self._leave(element)
            elif not self._enter(element):
                walk.skip_subtree()
        self._break()
        return self._passages

    def _style_sheet(self, root: Element) -> StyleSheet:
        sheet = StyleSheet()
        for element in root.iter("style", "link"):
            if element.get("media") == "print":
                continue
            if "stylesheet" in element.get("rel", "").lower():
                name = self._loader.resolve(element.get("href", ""), self._name)
                if name not in self._sheets:
                    self._sheets[name] = self._loader.read(name).decode("utf-8", "replace")
                sheet.add(self._sheets[name])
            sheet.add(element.text or "")
        return sheet

    def _enter(self, element: Element) -> bool:
        """Handle an element's start tag, and return whether its content is to be read."""
        tag = str(element.tag)
        get = element.get
        line = get(self._line_attribute, "") if self._line_attribute else str(element.sourceline)
        self._line = max(self._line, int(line)) if line.isdecimal() and len(line) < 10 else self._line
        rules = self._sheet.of(tag, get("class", ""), get("id", ""), get("style", ""))
        context = self._context(element, rules)
        self._contexts.append(context)
        if context.is_block:
            self._break(after_gap=not self._contexts[-2].is_preformatted)  # an editor copies each line as a block
        self._open.titles += self._titles.pop(get("id") or get("name") or "#", [])
        is_page_marker = _is_page_marker(get("class", "")) or "pagebreak" in get("epub:type", "") + get("role", "")
        is_marked_hidden = get("hidden", "until-found").lower() != "until-found"  # that one is only folded away
        is_hidden = tag != "body" and (rules.get("display") == "none" or is_marked_hidden or is_page_marker)
        is_hidden = is_hidden or (tag == "noscript" and picture_beside(element) is not None)
        if self._take_attributes(element) or tag in _UNSEEN or is_hidden:
            self._take_unseen(element)
            self._contexts[-1] = replace(context, is_block=False)
            return False
        if tag == "br":
            self._break(after_gap=not self._open.text.strip())
        elif tag == "table":
            self._tables.append((self._passages, []))
            self._passages = []
        elif tag == "tr" and self._tables:
            self._tables[-1][1].append([])
        elif tag in ("ol", "ul") and context.is_block:
            self._lists.append(OpenList.of(element, self._sheet))
        elif tag == "li" and self._lists:
            self._begin_item(element, context)
        elif tag not in _INLINE:
            self._add(" ")
        self._add(get("data-figurine", "") + (element.text or ""), opens_element=True)
        return True

    def _begin_item(self, item: Element, context: _Context) -> None:
        """Add the number of a list's item. The items of a numbered list are lines of one paragraph."""
        self._marker = self._lists[-1].marker(item, self._sheet)
        parent = item.getparent()
        if context.is_block and (self._marker or (parent is not None and parent.tag == "ol")):
            self._open.after_gap = item.getprevious() is None
        self._add(f" {self._marker}")

    def _context(self, element: Element, rules: Rules) -> _Context:
        """Return the style and layout that hold inside an element."""
        tag = str(element.tag)
        outer = self._contexts[-1]
        style = PhraseStyle(outer.style.bold or tag in _BOLD, outer.style.italic or tag in _ITALIC, outer.style.font)
        style = restyled(style, {"font-family": element.get("face", "")} | rules)
        is_block = tag in _BLOCKS and (tag in ("table", "td", "th", "tr") or "inline" not in rules.get("display", ""))
        is_preformatted = tag == "pre" or (is_block and rules.get("white-space") == "pre")
        return _Context(
            style=style,
            is_heading=outer.is_heading or tag in _HEADINGS,
            is_preformatted=outer.is_preformatted or is_preformatted,
            is_raised=outer.is_raised or tag == "sup",
            is_block=is_block,
        )

    def _leave(self, element: Element) -> None:
        """Close an element's block, cell, table or list, and add the text after it."""
        tag = element.tag
        is_block = self._contexts[-1].is_block
        if is_block:
            self._break(after_gap=not self._contexts[-2].is_preformatted)
        self._contexts.pop()
        if is_block and tag in ("td", "th", "caption") and self._tables:
            rows = self._tables[-1][1]
            if tag == "caption" or not rows:
                rows.append([])
            rows[-1].append(self._passages)
            self._passages = []
        elif is_block and tag == "table":
            before, rows = self._tables.pop()
            before += table(rows) + self._passages
            self._passages = before
        elif is_block and tag in ("ol", "ul"):
            self._lists.pop()
        elif tag not in _INLINE:
            self._add(" ")
        self._add(element.tail or "")

    def _add(self, text: str, opens_element: bool = False) -> None:
        """Add text to the open passage in the current style."""
        context = self._contexts[-1]
        phrases = self._open.phrases
        if opens_element and phrases and _begins_a_move(text) and _ends_a_move(phrases[-1].text[-9:]):
            text = " " + text  # move lists leave the space between moves to their style sheet
        text = text.translate(RAISED) if context.is_raised and text.strip().isdecimal() else text
        for index, line in enumerate(text.split("\n") if text else ()):
            if index:
                self._line += 1
            if context.is_preformatted:
                if index:
                    self._break(after_gap=not self._open.text.strip())
                line = line.expandtabs()
            else:
                line = re.sub(r"[ \t\r\f]+", " ", f" {line}" if index else line)
                line = line.lstrip(" ") if not self._open.phrases or self._open.phrases[-1].text[-1] == " " else line
            if line:
                self._open.phrases.append(Phrase(line, context.style, Origin(self._name, self._line)))
                self._open.is_heading |= context.is_heading
                self._open.keeps_spaces |= context.is_preformatted

    def _break(self, after_gap: bool = True) -> None:
        """End the open passage and begin another."""
        passage = self._open
        if passage.is_empty:
            self._open = Passage([], after_gap or passage.after_gap, titles=passage.titles)
        elif not (len(passage.phrases) == 1 and self._lists and passage.text == self._marker):
            self._passages.append(passage)
            self._open = Passage([], after_gap)

    # What is not text

    def _add_apart(self, text: str, picture: Image | None = None) -> None:
        """Add a position, a game or a picture in passages of its own."""
        self._break()
        for index, line in enumerate(text.strip().split("\n") if not picture else [text]):
            phrase = Phrase(line.strip(), origin=Origin(self._name, self._line))
            self._passages.append(Passage([phrase], not index, picture=picture, titles=self._open.titles))
            self._open.titles = []

    def _add_game(self, pgn: str) -> None:
        """Add an embedded game unless it has been seen already."""
        key = "".join(pgn.split())
        if key not in self._seen_games:
            self._seen_games.add(key)
            self._add_apart(pgn)

    def _take_attributes(self, element: Element) -> bool:
        """Add the game, position or picture in an element's attributes; return whether that is all it shows."""
        tag = element.tag
        get = element.get
        is_picture = tag in ("img", "image", "svg", "iframe", "object")
        words = [get(name, "") for name in ("alt", "aria-label", "title")] if is_picture else []
        links = picture_links(element) if is_picture else []
        stated = [get(name, "") for name in ("data-fen", "fen", "data-position")]
        pgn = get("data-pgn") or get("pgn") or next(filter(has_a_tag, words), "")
        if pgn:
            fen = next(filter(None, map(position_in, stated)), "") if not has_a_tag(pgn) else ""
            self._add_game(f"{fen}\n\n{pgn}" if "1" in pgn and " " in pgn else fen)
            return is_picture
        is_a_link = any(stated) and not is_picture and tag not in _BLOCKS and "".join(element.itertext()).strip()
        fen = next(filter(None, map(position_in, [*stated, *words, *links])), "")
        position = "" if is_a_link else fen or next(filter(_lists_pieces, words), "")
        if position:
            self._add_apart(position)
            return is_picture
        if tag == "table" and element.find(".//table") is None:
            fen = position_of_pieces(node.get("alt", "") for node in element.iter("img"))
            if fen:
                self._add_apart(fen)
                return True
        elif tag in ("img", "image"):
            self._take_picture(element, links, words[0])
        return False

    def _best_picture(self, links: list[str]) -> tuple[str, Image]:
        """Return the first of a picture's addresses that gives more than a placeholder, with its image."""
        small = list[tuple[str, Image]]()
        for link in links:
            image = self._loader.image(link, self._name)
            if image.fault or image.kind == "svg" or max(image.width, image.height) >= _SMALLEST_PICTURE:
                return link, image
            if image.data and (len(links) == 1 or min(image.width, image.height) > 1):
                small.append((link, image))
        return small[0] if small else (next(iter(links), ""), Image())

    def _take_picture(self, element: Element, links: list[str], description: str) -> None:
        """Add an image as a figurine, as its short description, or as a picture of its own."""
        link, image = self._best_picture(links)
        sizes = (element.get(name, "")[:9] for name in ("width", "height"))
        stated = [int(size) for size in sizes if size.isdecimal()]
        if is_loaded_lazily(element) and max(stated, default=0) <= 1:  # the placeholder's size
            stated = []
        if not image.data and len(stated) == 2:
            image = image._replace(width=stated[0], height=stated[1])
        if _is_a_square(element.tail or "") and max(stated, default=0) < _SMALLEST_PICTURE:
            is_named = len(description) == 1 and description not in self._figurines.values()
            letter = self._figurines.setdefault(
                link, description if is_named else chr(0xE000 + len(self._figurines) % 999)
            )
            self._open.phrases.append(Phrase(letter, self._contexts[-1].style._replace(font=PICTURES)))
        elif 0 < max(stated or (image.width, image.height)) < _SMALLEST_PICTURE:
            self._add(description if len(description) < 4 else "")
        elif image.data or image.fault or image.may_be_a_board:
            self._add_apart(description, image)

    def _take_unseen(self, element: Element) -> None:
        """Add the games and pictures that a script or a hidden element holds."""
        for image in element.iter("image") if element.tag == "svg" and not element.get("data-fen") else ():
            self._take_attributes(image)
        scripts = [node.text or "" for node in element.iter("script")]
        texts = scripts or ["".join(map(str, element.itertext()))]
        for text in texts:
            if text.lstrip().startswith("[") and has_a_tag(text.lstrip()[:400]) and '\\"' not in text[:400]:
                self._add_game(text)
            for pgn in games_in_script(text) if scripts else ():
                self._add_game(pgn)
