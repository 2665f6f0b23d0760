"""Cuts the prose of a game at its placed moves, so that each stretch of words stands once, on its own move.

Words before a variation open it, words after a move follow it, and marks become NAGs. A move that is only mentioned,
such as a threat, stays among the words, and the comment's node remembers what it means.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from viewer.game.comments import hide_braces
from viewer.game.record import Node, StoredQuote, end_of_line, walk
from viewer.notation.core.marks import DIAGRAM, marks_in
from viewer.reading.prose.entries import Entry
from viewer.reading.prose.page import Page, tidy_words
from viewer.reading.prose.printed_moves import Printed

# While the words are cut and tidied, a mentioned move stands between these characters, after its index.
_OPENS, _INDEX_ENDS, _CLOSES = "\U000f0001", "\U000f0002", "\U000f0003"
_MENTION = re.compile(f"{_OPENS}(\\d+){_INDEX_ENDS}([^{_OPENS}{_CLOSES}]*){_CLOSES}")
_STRAY_SIGN = re.compile(f"{_OPENS}\\d*|{_INDEX_ENDS}|{_CLOSES}")
# A book's fonts may use the same characters. Its own are escaped meanwhile, each as a pair of others.
_ESCAPE = "\U000f0000"
_ESCAPED = {sign: _ESCAPE + chr(ord(sign) + 16) for sign in (_ESCAPE, _OPENS, _INDEX_ENDS, _CLOSES)}
_ESCAPING = str.maketrans(_ESCAPED)
_CAPTION = re.compile(
    r"(?im)^[ \t]*+(?:position|diagram|stellung|posici[oó]n)[ ](?:after|nach|après|tras|después[ ]de)"
    rf"[ :]*+(?:\d+[ .…]*+)?(?P<move>{_MENTION.pattern})[!?]*\.?[ \t]*+$"
)
_BRACKET = re.compile(r"[()\[\]]")
_PARAGRAPH_BREAK = re.compile(r"\n[ \t]*+\n")
_SENTENCE_END = re.compile(r"(?<![\d.])[.!?][\"')]?\s+(?=[^\sa-z]|$)|^\.\s|\n[ \t]*+\n")
_CLAUSE_END = re.compile(r"[,;]\s")
_TURN_OF_THOUGHT = re.compile(r";\s|,\s+(?=(?:and|but|while|whereas|aber|mais|pero)\s)")
_CONTEXT_LETTERS = 12  # by which a mentioned move is found again


class _NoteMove(NamedTuple):
    """A move that a note prints. It `cuts` the words if it is where a variation gets that move."""

    printed: Printed
    node: Node
    cuts: bool


def annotate(page: Page, entry: Entry, end: int) -> None:
    """Give the moves of the entry's game the words that follow its first move, up to `end`."""
    annotator = _Annotator(page, entry)
    owner = entry.game.root
    for index, (move, node) in enumerate(zip(entry.moves, entry.nodes, strict=True)):
        if entry.stop is not None and move.start >= entry.stop:
            _keep_with_the_unread_moves(page, entry, end)
            break
        owner = node or owner
        if index + 1 < len(entry.moves):
            annotator.cut_note(owner, move.marks_end, entry.moves[index + 1].start)
        else:
            annotator.cut_note(owner, move.marks_end, end, words_start=entry.words_start)


def _keep_with_the_unread_moves(page: Page, entry: Entry, end: int) -> None:
    """Add the afterword to the text that is kept where reading stopped. The notes before it are there already."""
    in_the_score = page.words_between(entry.moves[-1].marks_end, entry.words_start, footnotes_only=True)
    words = "\n\n".join(filter(None, (in_the_score, page.words_between(entry.words_start, end))))
    last = end_of_line(entry.game.root)
    if words and last.unread:
        last.unread = (*last.unread[:-1], f"{last.unread[-1]} {{{hide_braces(words)}}}")


class _Annotator:
    """Deals the words of one game's notes out to its moves."""

    def __init__(self, page: Page, entry: Entry) -> None:
        self._page = page
        self._written = {entry.game.root, *filter(None, entry.nodes)}  # the moves whose words have begun
        self._moves: list[_NoteMove] = []
        in_the_tree = set(walk(entry.game.root))
        for node in in_the_tree:
            node.quotes = ()
        entry.game.root.quotes = None  # the foreword comes before the notes are followed
        seen = set(self._written)
        for printed, node in entry.note_moves:
            cuts = node in in_the_tree and node not in seen
            seen.add(node)
            self._moves.append(_NoteMove(printed, node, cuts))
            if cuts:
                node.nags = (*marks_in(page.text[printed.end : printed.marks_end]), *node.nags)
        self._printed = seen
        self._moves.sort(key=lambda move: move.printed.start)
        self._repeated = _repeated_moves(page, self._moves)
        self._starts = [move.printed.start for move in self._moves]

    def cut_note(self, anchor: Node, start: int, end: int, words_start: int | None = None) -> None:
        """Deal out the words that follow a move of the main line, and the footnotes whose marks stand there."""
        self._cut(anchor, start if words_start is None else words_start, end)
        for footnote in self._page.footnotes_between(start, end):
            self._cut(anchor, footnote.start, footnote.end)

    def _cut(self, anchor: Node, start: int, end: int) -> None:
        """Deal out one stretch of words, which begins as a comment on `anchor`."""
        owner = anchor
        outer: list[Node] = []  # for each open bracket, the move that the words before it were about
        for words, following in self._gaps(start, end):
            *closed, (rest, _) = self._at_brackets(words)
            for text, bracket in closed:
                owner = self._add_words(owner, anchor, text, outer, goes_on=bracket in "([")
                if bracket in "([":
                    outer.append(owner)
                else:
                    owner = outer.pop() if outer else anchor
            after_opening = bool(closed) and closed[-1][1] in "(["
            if following is None:
                self._add_words(owner, anchor, rest, outer, goes_on=False)
            else:
                self._lead_to(following, owner, anchor, rest, outer, after_opening)
                owner = following

    def _gaps(self, start: int, end: int) -> Iterator[tuple[str, Node | None]]:
        """Yield the words before each move that cuts them, with that move, and last the words after all."""
        text = self._page.text
        words = ""
        for index in range(bisect_left(self._starts, start), bisect_left(self._starts, end)):
            printed, node, cuts = self._moves[index]
            if printed.start < start:
                continue
            if cuts:
                yield words + self._escaped(start, printed.start), node
                words = ""
                start = printed.marks_end
            elif index in self._repeated:
                words += self._escaped(start, printed.start)
                start = printed.marks_end
            else:
                move_end = printed.end_in_sentence(text, may_end_it=True)
                spelling = self._escaped(printed.offset, move_end)
                words += f"{self._escaped(start, printed.offset)}{_OPENS}{index}{_INDEX_ENDS}{spelling}{_CLOSES}"
                start = move_end
        yield words + self._escaped(start, end), None

    def _escaped(self, start: int, end: int) -> str:
        """Return a stretch of the page in which no character can be taken for the sign of a mentioned move."""
        return self._page.text[start:end].translate(_ESCAPING)

    def _at_brackets(self, words: str) -> list[tuple[str, str]]:
        """Return the words cut at each bracket that has no partner among them, each piece with its bracket."""
        unpaired: list[re.Match[str]] = []
        for bracket in _BRACKET.finditer(words):
            if bracket[0] in ")]" and unpaired and unpaired[-1][0] in "([":
                unpaired.pop()
            elif not _is_a_label(words, bracket):
                unpaired.append(bracket)
        pieces = []
        done = 0
        for bracket in unpaired:
            pieces.append((words[done : bracket.start()], bracket[0]))
            done = bracket.end()
        return [*pieces, (words[done:], "")]

    def _lead_to(
        self, node: Node, owner: Node, anchor: Node, words: str, outer: list[Node], after_opening: bool
    ) -> None:
        """Deal out the words between the move `owner` and the next one that is printed, `node`."""
        first = node
        while first.parent and first.parent not in self._printed:  # the game's last move may be repeated unprinted
            first = first.parent
        assert first.parent
        opens_a_line = first is not first.parent.children[0]
        if first.parent is owner and not opens_a_line:
            self._comment(owner, words)
        else:
            # A variation on an earlier move is written before the note, so no sentence may be cut between them.
            is_earlier = owner is anchor and first.depth < anchor.depth
            if after_opening:
                cut = 0
            elif is_earlier:
                cut = _start_of_the_last_sentence(words)
            else:
                cut = _start_of_the_lead(words, ends_a_line=owner is not anchor)
            self._add_words(owner, anchor, words[:cut], outer, goes_on=False)
            if opens_a_line:
                first.comments_before += self._as_comments(first, words[cut:])
            else:
                self._comment(first.parent, words[cut:])
        self._written.update((first, node))

    def _add_words(self, owner: Node, anchor: Node, words: str, outer: list[Node], goes_on: bool) -> Node:
        """Add words that follow a move, and return the move that the last of them are about.

        A new paragraph after the end of a variation is about the game again.
        """
        parts = _PARAGRAPH_BREAK.split(words, maxsplit=1)
        if owner is anchor or outer or len(parts) == 1 or (goes_on and not parts[1].strip()):
            self._comment(owner, words)
            return owner
        self._comment(owner, parts[0])
        self._comment(anchor, parts[1])
        return anchor

    def _comment(self, node: Node, words: str) -> None:
        """Add a comment after a move, and after those of its variations that were printed before these words."""
        siblings = node.parent.children if node.parent else []
        earlier = sum(other in self._written for other in siblings[1:]) if siblings[:1] == [node] else 0
        for comment in self._as_comments(node, words):
            node.comments += (comment,)
            if earlier:
                node.comment_places += ((comment, earlier),)

    def _as_comments(self, node: Node, words: str) -> tuple[str, ...]:
        """Return the words as a comment of this move, or nothing, and let it remember the moves among them."""
        words = tidy_words(_CAPTION.sub(self._take_caption, words))
        comment = ""
        done = 0
        for found in _MENTION.finditer(words):
            comment += _as_printed(words[done : found.start()])
            before = comment[-_CONTEXT_LETTERS:].rpartition("\n")[2]
            spelling = _as_printed(found[2])
            quote = _stored_quote(before, spelling, node, self._moves[int(found[1])].node)
            node.quotes = (*(node.quotes or ()), quote)
            comment += spelling
            done = found.end()
        comment += _as_printed(words[done:])
        return (comment,) if comment else ()

    def _take_caption(self, caption: re.Match[str]) -> str:
        """Give the move that a diagram's caption names the diagram mark, in the place of the caption."""
        mention = _MENTION.fullmatch(caption["move"])
        assert mention
        node = self._moves[int(mention[1])].node
        if node not in self._written:
            return caption[0]
        if DIAGRAM not in node.nags:
            node.nags += (DIAGRAM,)
        return ""


def _as_printed(words: str) -> str:
    """Return the words without the signs of mentioned moves, and with the book's own characters restored."""
    words = _STRAY_SIGN.sub("", words)
    for sign, pair in reversed(_ESCAPED.items()):
        words = words.replace(pair, sign)
    return words


def _repeated_moves(page: Page, moves: list[_NoteMove]) -> set[int]:
    """Return the indexes of the moves that a variation only repeats on its way to where it leaves the game."""
    repeated: set[int] = set()
    for index in reversed(range(len(moves) - 1)):
        (printed, node, cuts), following = moves[index : index + 2]
        leads_on = following.node.parent is node and (following.cuts or index + 1 in repeated)
        between = page.text[printed.end : following.printed.start]
        if not cuts and leads_on and not between.strip(" \n,;"):
            repeated.add(index)
    return repeated


def _is_a_label(words: str, bracket: re.Match[str]) -> bool:
    """Return whether this bracket only ends the label of an item, as in "a)"."""
    return bracket[0] == ")" and bool(
        re.search(r"(?:^|\s)[a-eA-E]\d?$", words[max(0, bracket.start() - 3) : bracket.start()])
    )


def _start_of_the_last_sentence(words: str) -> int:
    return max((found.end() for found in _SENTENCE_END.finditer(words.rstrip() + " ")), default=0)


def _start_of_the_lead(words: str, ends_a_line: bool) -> int:
    """Return where the words begin that lead to the next variation: at the last sentence, or else the last clause."""
    start = _start_of_the_last_sentence(words)
    clause_end = _CLAUSE_END if ends_a_line and not start else _TURN_OF_THOUGHT
    return max((found.end() for found in clause_end.finditer(words, start)), default=start)


def _stored_quote(before: str, text: str, anchor: Node, node: Node) -> StoredQuote:
    """Return a mentioned move with the way to it from the move whose comment it stands in."""
    moves = [node.move]
    fork = node.parent
    steps_back = 0
    while fork and fork is not anchor:
        if fork.depth > anchor.depth:
            moves.append(fork.move)
            fork = fork.parent
        else:
            assert anchor.parent
            anchor = anchor.parent
            steps_back += 1
    return StoredQuote(before, text, steps_back, tuple(reversed(moves)))
