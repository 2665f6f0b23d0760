"""Sets seeded, annotated games in the layouts of old and new books.

python -m tests.reading.typesetter 1000
"""

import random
import sys
import textwrap
from collections import Counter

import chess

import viewer
from viewer.game.record import Game, Node, line_from, walk
from viewer.writing.style import Speller, Style

LEADS = ("Another plan is", "One could also try", "The alternative was", "Weaker is", "Here the books give")
TAILS = ("with an easy game for both sides.", "and the position is still far from clear to anyone.", "and so on.")
REMARKS = (
    "A natural move, which was made at once and which hardly needs a word of explanation from the annotator.",
    "Both players were already short of time.",
    "The position now calls for great care, since a single slip would undo the work of the whole opening.",
)
MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
MARKED_SHARE = 0.1
NUMBERS = ("{}.", "{}", "({})", "{})")
SPELLINGS = (
    ("san", "en"),
    ("san", "de"),
    ("long", "en"),
    ("figurine", "en"),
    ("descriptive", "en"),
    ("descriptive-classic", "en"),
)
LAYOUTS = ("rows", "repeated numbers", "side by side", "fractions", "paragraphs", "bold")


def annotated_game(pick):
    game, board = Game(), chess.Board()
    node = game.root

    def choose(board, *others):
        moves = [move for move in board.legal_moves if move not in others]
        weights = [
            3 if board.is_capture(move) else 0.2 if board.piece_type_at(move.from_square) == chess.KING else 1
            for move in moves
        ]
        return pick.choices(moves, weights)[0] if moves else None

    for ply in range(pick.randrange(24, 70)):
        if not (move := choose(board)):
            break
        parent, node = node, Node(node, move)
        if ply > 3 and pick.random() < 0.12:
            side, branch = board.copy(), parent
            for step in range(pick.randrange(1, 8)):
                other = choose(side) if step else choose(side, move)
                if not other:
                    break
                branch = Node(branch, other)
                side.push(other)
        board.push(move)
    return game


class Typesetter:
    """Sets three games. Afterwards their moves have, as comments, the words that were printed about them."""

    def __init__(self, seed, has_marks=False):
        self.pick = pick = random.Random(seed)
        self.layout, self.number, self.style = (
            pick.choice(LAYOUTS),
            pick.choice(NUMBERS),
            Style(*pick.choice(SPELLINGS)),
        )
        self.width, self.indent, self.column = pick.randrange(55, 100), pick.randrange(0, 11), pick.randrange(15, 26)
        self.notes_in_rows = self.layout in ("rows", "repeated numbers") and pick.random() < 0.4
        self.dots, self.comma = pick.choice(("...", "....", ". . .", "…")), pick.choice(("", ","))
        self.games = [annotated_game(pick) for _ in range(3)]
        if has_marks:
            for node in (node for game in self.games for node in walk(game.root)):
                if node.parent and pick.random() < MARKED_SHARE:
                    node.nags = (pick.choice(list(MARKS)),)

    def book(self):
        return (
            "\n\n".join(part for number, game in enumerate(self.games, 1) for part in self._game(number, game)) + "\n"
        )

    def _game(self, number, game):
        self.speller, stretch, running = Speller(game, self.style), [], []
        game.root.comments = (f"GAME {number}", self.pick.choice(REMARKS))
        yield from map(self._prose, game.root.comments)
        for node in line_from(game.root):
            stretch.append(node)
            variations = node.parent.children[1:]
            if node.children and not variations and self.pick.random() > 0.08:
                continue
            lines = [[first, *line_from(first)] for first in variations]
            words = [self._note(line) for line in lines]
            if self.layout == "bold":
                running += [f"**{self._running(stretch)}**", *(words or [self._remark(node)])]
            elif self.notes_in_rows and lines:
                yield self._main(stretch)
                lead = self.pick.choice(LEADS) + ":"
                lines[0][0].comments_before = (lead,)
                lines[0][-1].comments = ()
                yield from (self._prose(lead), self._rows(lines[0], self.indent + 5))
            else:
                yield from (self._main(stretch), self._prose(" ".join(words) or self._remark(node)))
            stretch = []
        if running:
            yield self._prose(" ".join(running))

    def _remark(self, node):
        node.comments = (self.pick.choice(REMARKS),)
        return node.comments[0]

    def _note(self, line):
        lead, tail = self.pick.choice(LEADS), self.pick.choice(TAILS)
        line[0].comments_before = (lead,)
        line[-1].comments = (tail,)
        return f"{lead} {self._running(line)} {tail}"

    def _move(self, node):
        return self.speller.move(node) + "".join(MARKS[nag] for nag in node.nags)

    def _prose(self, text):
        return textwrap.fill(text, self.width, break_on_hyphens=False).replace("\0", " ")

    def _numbered(self, node):
        return self.number.format(self.speller.cursor.ply(node) // 2 + 1)

    def _running(self, nodes):
        words = []
        for node in nodes:
            move, is_whites = self._move(node).replace(" ", "\0"), self.speller.is_whites(node)
            lead = (
                f"{self._numbered(node)} " if is_whites else "" if words else f"{self._numbered(node).rstrip('.')}... "
            )
            words.append(lead + move + ("" if node is nodes[-1] or not self.comma else "," if is_whites else ";"))
        return " ".join(words)

    def _pairs(self, nodes):
        nodes = nodes if self.speller.is_whites(nodes[0]) else [None, *nodes]
        for white, black in zip(nodes[::2], [*nodes[1::2], None], strict=False):
            yield (
                self._numbered(white or black),
                self._move(white) if white else self.dots,
                self._move(black) if black else "",
            )

    def _rows(self, nodes, indent):
        repeats = self.layout == "repeated numbers"
        return "\n".join(
            f"{number:>{indent + 4}} {white + '  ':{self.column}}"
            f"{(number + ' ') * bool(repeats and black)}{black}".rstrip()
            for number, white, black in self._pairs(nodes)
        )

    def _main(self, nodes):
        if self.layout == "paragraphs":
            return self._prose(self._running(nodes))
        if self.layout == "fractions":
            pairs, bands = list(self._pairs(nodes)), []
            for start in range(0, len(pairs), 3):
                cells = [
                    (f"{'':5}{white:17}", f"{number:>4} {'-' * 13:17}", f"{'':5}{black:17}")
                    for number, white, black in pairs[start : start + 3]
                ]
                bands.append("\n".join("".join(line).rstrip() for line in zip(*cells, strict=True)))
            return "\n\n".join(bands)
        rows = self._rows(nodes, self.indent).split("\n")
        if self.layout != "side by side" or len(rows) < 4:
            return "\n".join(rows)
        half = -(-len(rows) // 2)
        width = max(map(len, rows[:half])) + self.pick.choice((1, 4))
        return "\n".join(
            f"{left:{width}}{right.lstrip()}".rstrip()
            for left, right in zip(rows[:half], [*rows[half:], ""], strict=False)
        )


def paths_of(game):
    """The way to each move."""
    paths = {game.root: ()}
    for node in list(walk(game.root))[1:]:
        paths[node] = (*paths[node.parent], node.move)
    return paths


def lines_of(game):
    """Every move by the way to it."""
    return game.moves(), set(paths_of(game).values())


def outcomes(seeds):
    """For each game: whole, reported, or wrong in silence; with its seed and layout."""
    for seed in seeds:
        setter = Typesetter(seed)
        games = viewer.read_text(setter.book())
        found = list(map(lines_of, games))
        for game in setter.games:
            is_reported = any(each.problems for each in games)
            yield "whole" if lines_of(game) in found else "reported" if is_reported else "silent", seed, setter.layout


if __name__ == "__main__":
    results = list(outcomes(range(int(sys.argv[1]))))
    print(Counter(outcome for outcome, _, _ in results))
    print(sorted({result for result in results if result[0] != "whole"})[:60])
