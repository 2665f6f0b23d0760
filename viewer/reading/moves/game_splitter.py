"""Cuts movetext without tags into games: typed lists, our own text, FEN and EPD lines, each perhaps under a title."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

import chess

from viewer.base import limits
from viewer.game.comments import hide_braces
from viewer.game.problems import ReadError
from viewer.game.record import Game
from viewer.notation.commentary.endings import closing_translated_ending, translated_ending
from viewer.notation.core.position import Position
from viewer.notation.core.results import RESULT
from viewer.notation.registry import NOTATIONS
from viewer.reading.decoding.costs import PLIES_THAT_PROVE_A_LOST_START
from viewer.reading.decoding.decoder import read_as_written
from viewer.reading.decoding.tokens import Token
from viewer.reading.excerpt import Excerpt, MappedText
from viewer.reading.faults import TextFault
from viewer.reading.moves.detection import whole_readings
from viewer.reading.moves.epd import read_operations
from viewer.reading.moves.headings import is_label, read_heading
from viewer.reading.moves.line_kinds import (
    FEN_LINE,
    first_dialect,
    is_move_line,
    move_number_of,
    with_whole_sentences,
)
from viewer.reading.moves.movetext import Movetext, TooLarge, looks_like_moves
from viewer.reading.options import Budget, Options
from viewer.reading.pgn.game_reader import fragment, read_moves
from viewer.reading.pgn.syntax import OPENING

_ONLY_RESULT = re.compile(
    rf"\s*(?:{RESULT}|\(=\)|[+−–-]/[+−–-]|0[–-]0|(?:White|Black)\ offers\ a\ draw\.?)\s*$", re.VERBOSE
)
_ENDS_IN_RESULT = re.compile(rf"(?<!\S){RESULT}\s*$", re.VERBOSE)
_NEXT_GAME = re.compile(rf"(?:1-0|0-1|1/2-1/2|½[-–]½|\*)\s+(?={OPENING})")
_is_a_note_in_brackets = re.compile(r"\((?=.*?\b[a-z]{2,}\b)[^{}]*\)\s*").fullmatch  # a paragraph with words
_SURE_OPENING = 8  # plies that, legal from the start, are no continuation of another game
_WRAPPED_WIDTH = 40
_EPD_FIELDS = 4


def _is_only_an_ending(text: str) -> bool:
    translated = translated_ending(text, 0)
    return bool(_ONLY_RESULT.match(text) or (translated and translated[0] == text))


class _Draft:
    """The lines of one game, as they are gathered."""

    def __init__(self, first_line: int) -> None:
        self.first_line = first_line
        self.lines: list[str] = []
        self.pieces: list[tuple[str, int]] = []  # its movetext, with offsets into the lines
        self._tail = ""  # of the movetext
        self.heading: list[str] = []
        self.tags: dict[str, str] = {}
        self.size = self.braces = self.brackets = 0
        self.ended = self.has_moves = self.numbered = False

    def keep(self, line: str) -> int:
        """Take in a source line, and return its offset."""
        self.lines.append(line)
        self.size += len(line) + 1
        return self.size - len(line) - 1

    def add_moves(self, text: str, offset: int) -> None:
        self.pieces.append((text + "\n", offset))
        self._tail = f"{self._tail}\n{text}"[-120:]
        for sign in re.findall(r"[{}()]", text):
            if sign in "{}":
                self.braces = max(0, self.braces + (1 if sign == "{" else -1))
            elif not self.braces:
                self.brackets = max(0, self.brackets + (1 if sign == "(" else -1))
        self.ended = not self.braces and (self.ended or (self._ends_in_result(text) and not self.brackets))

    def _ends_in_result(self, line: str) -> bool:
        """An offer may end in a result's word, as "Las blancas ofrecen tablas" does, and may be wrapped before it."""
        translated = closing_translated_ending(self._tail)
        return bool(translated["result"] if translated else _ENDS_IN_RESULT.search(line[-60:]))

    def add_remark(self, text: str, offset: int) -> None:
        self.pieces.append(("{" + hide_braces(text) + "}", offset))


class _Splitter:
    def __init__(self, source: str, options: Options) -> None:
        self._source, self._options = source, options
        self._draft = _Draft(1)
        self._prose: list[str] = []  # lines since the last move: a remark if the game goes on, else the next heading
        self._number = 1  # of the line in hand

    def games(self, lines: Iterable[str]) -> Iterator[Game]:
        for line in with_whole_sentences(lines):
            start = 0
            for found in _NEXT_GAME.finditer(line) if "{" not in line and len(line) > 20 else ():
                yield from self._take(" " * min(start, 200) + line[start : found.end()])
                start = found.end()
            yield from self._take(" " * min(start, 200) + line[start:])
            self._number += line.count("\n") + 1
            if self._draft.size > limits.GAME_BYTES or len(self._prose) > limits.GAME_BYTES // 40:
                line_number, megabytes = self._draft.first_line, limits.GAME_BYTES >> 20
                raise ReadError(TextFault.MOVETEXT_TOO_LARGE(name=self._source, line=line_number, megabytes=megabytes))
        labelled = any(map(is_label, self._prose)) and {"White", "FEN"} & read_heading("\n".join(self._prose))[0].keys()
        if labelled:
            yield from self._begin()
        elif self._draft.pieces or self._draft.tags:
            self._keep_prose()
        yield from self._finish()

    def _take(self, line: str) -> Iterator[Game]:
        draft, after_gap = self._draft, bool(self._prose)
        number, black, _ = move_number_of(line)
        from_one = number == 1 and not black
        if (draft.braces or draft.brackets) and not (
            after_gap and (re.match(OPENING, line.lstrip()) or is_label(line))
        ):
            if line.strip():
                draft.pieces += [("\n", draft.size)] * len(self._prose)
                for blank in self._prose:
                    draft.keep(blank)
                self._prose = []
                draft.add_moves(line, draft.keep(line))
            else:
                self._prose.append(line)
            return
        draft.braces = draft.brackets = 0  # one that was never closed spares the next game
        if fen := FEN_LINE.match(line):
            if "FEN" in draft.tags or draft.pieces or self._prose or not draft.lines:
                yield from self._begin()
            self._take_position(line, fen)
            return
        if after_gap and _is_a_note_in_brackets(line):
            self._prose.append(line)
            return
        moves = is_move_line(line)
        if not moves and not self._belongs_to_moves(line):
            if is_label(line) and not self._prose and not draft.ended and not draft.pieces and draft.tags:
                draft.heading.append(line)
                draft.keep(line)
            else:
                self._prose.append(line)
            return
        headed = any(map(is_label, self._prose)) and ("FEN" not in draft.tags or draft.pieces)
        if (
            not draft.lines
            or headed
            or (moves and self._starts_game(line, number, from_one))
            or (draft.ended and line.lstrip()[0] == "{" and after_gap)
        ):
            yield from self._begin()
        else:
            self._keep_prose()
        draft = self._draft
        draft.add_moves(line, draft.keep(line))
        draft.has_moves = draft.has_moves or moves or looks_like_moves(line)
        draft.numbered = draft.numbered or number is not None

    def _belongs_to_moves(self, line: str) -> bool:
        """A line that does not start with a move may still be movetext."""
        text, draft = line.strip(), self._draft
        if not text or is_label(line):
            return False
        if text[0] == "{" or (
            _is_only_an_ending(text)
            and (draft.pieces or not text[0].isalpha() or "default" in text or any(map(is_label, self._prose)))
        ):
            return True
        if not draft.pieces or draft.ended:
            return False
        if text[0] in "(;$!?)" or looks_like_moves(text) or re.fullmatch(r"[\d.…\s]+", text):
            return True
        # Wrapped right under the moves: the end of a sentence of commentary, or something to report.
        return not self._prose and (len(text.split()) < 3 or self._in_commentary())

    def _in_commentary(self) -> bool:
        first = self._draft.pieces[0][0]
        dialect = first_dialect(first, move_number_of(first)[2])
        return bool(dialect and NOTATIONS[dialect.notation].commentary)

    def _starts_game(self, line: str, number: int | None, from_one: bool) -> bool:
        draft = self._draft
        if draft.ended:
            return True
        if not draft.has_moves:
            return False
        if number is not None:
            # "1." may also stand again before Black's first move.
            return (
                from_one
                and (len(draft.pieces) > 1 or bool(self._prose) or len(draft.pieces[0][0].split()) > 2)
                and self._opening_plies(line) > 0
            )
        plies = 0 if draft.numbered and not self._prose else self._opening_plies(line)
        if plies < 2 or (plies == 2 and len(draft.pieces[0][0].split()) <= 2 and not self._prose):
            return False
        # A wrapped game fills its lines, so after a short line of several moves a legal opening is a new game.
        if plies == _SURE_OPENING or (plies > 2 and len(draft.pieces) == 1 and 8 < draft.size < _WRAPPED_WIDTH):
            return True
        together = Excerpt(self._source, " ".join(text for text, _ in draft.pieces) + " " + line)
        return draft.size < 5000 and not whole_readings(together, 0, chess.Board(), self._options, tagged=False)

    def _opening_plies(self, line: str) -> int:
        """How many moves the line has, up to a number that settles it, if they are all legal from the start."""
        for dialect in self._options.dialects():
            try:
                scanned = Movetext(line[:1500], 0, dialect, tagged=False, give_up=True)
            except TooLarge:
                return 0
            patterns = [move.pattern for move in scanned.main.moves[:_SURE_OPENING]]
            if patterns and (scanned.gave_up_at is None or len(patterns) == _SURE_OPENING or move_number_of(line)[0]):
                legal = read_as_written(Position(chess.Board()), list(map(Token, patterns)), Budget())[0].tokens_read
                if legal == len(patterns) or move_number_of(line)[0]:
                    return legal
                if scanned.gave_up_at is None and legal < 2:
                    return 0
        return 0

    def _take_position(self, line: str, fen: re.Match[str]) -> None:
        draft, rest = self._draft, line[fen.end() :]
        offset = draft.keep(line) + fen.end()
        draft.tags |= {"SetUp": "1", "FEN": " ".join(fen[1].split())}
        if is_move_line(rest):
            draft.add_moves(rest, offset)
            draft.has_moves = True
        elif rest.strip():
            operations = read_operations(rest)
            if operations.counters and len(fen[1].split()) == _EPD_FIELDS:
                draft.tags["FEN"] += " " + operations.counters
            if operations.title:
                draft.tags["Event"] = operations.title
            draft.pieces.append((operations.movetext, offset))

    def _keep_prose(self) -> None:
        offsets = [self._draft.keep(line) for line in self._prose]
        text = "\n".join(self._prose).strip()
        if any(character.isalnum() for character in text):
            self._draft.add_remark(text, offsets[0])
        self._prose = []

    def _begin(self) -> Iterator[Game]:
        yield from self._finish()
        self._draft = _Draft(self._number - len(self._prose))
        self._draft.heading = self._prose
        for line in self._prose:
            self._draft.keep(line)
        self._prose = []

    def _finish(self) -> Iterator[Game]:
        draft, game = self._draft, Game()
        game.tags, title = read_heading("\n".join(draft.heading))
        game.tags |= draft.tags
        if not draft.pieces and not game.tags:
            return
        excerpt = MappedText(Excerpt(self._source, "\n".join(draft.lines), lambda: (draft.first_line, 1)), draft.pieces)
        read_moves(game, excerpt, 0, self._options, tagged=False)
        number = move_number_of(excerpt.text)[0] or 1
        has_lost_its_first_row = number == 2 and len(game.moves()) >= PLIES_THAT_PROVE_A_LOST_START
        if number > 1 and "FEN" not in game.tags and not (has_lost_its_first_row and game.root.children[0].is_repaired):
            game = fragment(game.tags, excerpt, number)
        if title:
            game.root.comments = (title, *game.root.comments)
        yield game


def read_movetext(source: str, lines: Iterable[str], options: Options) -> Iterator[Game]:
    return _Splitter(source, options).games(lines)
