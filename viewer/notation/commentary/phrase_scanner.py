"""Reads a translation's moves, by an expression made of the phrases that write them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import chess

from viewer.notation.commentary.language_files import Phrase, entries, languages_at, spellings, words_regex
from viewer.notation.commentary.phrasebook import CASTLINGS, CHECKS, PIECES, SIDES
from viewer.notation.core.definition import RegexScanner, Scanned
from viewer.notation.core.pattern import MovePattern, only_square, squares_at, stated_capture
from viewer.notation.core.regex_parts import CHECK, END, check_from

Stated = dict[str, Any]  # the facts that some words state, by the names of the slots
_CLOSINGS = ("promotion", "check", "promotion_and_check")
_TABLES: dict[str, tuple[str, dict[str, Any]]] = {
    "side": ("sides", SIDES),
    "piece": ("pieces", PIECES),
    "victim": ("pieces", PIECES),
    "promotion": ("pieces", PIECES),
    "castling": ("castlings", CASTLINGS),
    "check": ("checks", CHECKS),
}


class PhraseScanner:
    """A scanner of commentary `styles` in one language, whose file is parsed only once a text has its words."""

    def __init__(self, code: str, styles: tuple[str, ...], calls_squares: bool = False) -> None:
        self._code = code
        self._styles = styles
        self._calls_squares = calls_squares

    def match(self, text: str, start: int) -> Scanned | None:
        """Scan a move in words, if the text there may be in this language."""
        return self._scanner.match(text, start) if self._code in languages_at(text, start) else None

    @cached_property
    def _scanner(self) -> RegexScanner:
        """Build the scanner from the language's phrases."""
        grammar = _Grammar(entries(self._code), self._calls_squares)
        return RegexScanner(grammar.regex(self._styles), grammar.pattern, ignore_case=True)


class _Grammar:
    """A builder of the regular expression for a language's phrases, which also interprets its matches.

    Each slot and each phrase gets a numbered group, which holds one of the words that may stand there.
    """

    def __init__(self, file: dict[str, Any], calls_squares: bool) -> None:
        self._file = file
        self._calls_squares = calls_squares
        self._groups: dict[str, dict[str, Stated]] = {}

    def regex(self, styles: tuple[str, ...]) -> str:
        """Return the regular expression for a move in any of these styles."""
        phrases = [
            (words, kind)
            for style in styles
            for kind, phrase in self._file[style].items()
            for words in spellings(phrase)
        ]
        phrases = sorted(dict.fromkeys(phrases), key=lambda pair: -len(pair[0]))  # one may begin with another
        moves = [
            self._phrase(words) + self._group([("", {"kind": kind})])
            for words, kind in phrases
            if kind not in _CLOSINGS
        ]
        closings = [self._phrase(words) for words, kind in phrases if kind in _CLOSINGS]
        return rf"(?:{'|'.join(moves)}) (?:{'|'.join(closings)})? (?P<sign>{CHECK})? (?:(?<=\.)|{END}\.?)"

    def pattern(self, found: re.Match[str]) -> MovePattern:
        """Return what the words of a match state about the move."""
        stated: Stated = {"check": check_from(found["sign"])}
        for name, meanings in self._groups.items():
            words = found[name]
            if words is not None:
                stated |= next(facts for regex, facts in meanings.items() if re.fullmatch(regex, words, re.IGNORECASE))
        return _pattern(stated)

    def _phrase(self, phrase: str) -> str:
        """Return the regular expression for one phrase with its slots."""
        parts = re.split(r"\{(.*?)\}", phrase)
        return "".join(self._slot(part) if index % 2 else words_regex(part) for index, part in enumerate(parts))

    def _slot(self, slot: str) -> str:
        """Return the regular expression for the words that may fill a slot, such as `piece[name]`."""
        name, _, form = slot.removesuffix("]").partition("[")
        if name == "mover":
            return self._group(
                (self._file["pieces"][key][colour], {"piece": piece, "side": side})
                for key, piece in PIECES.items()
                for colour, side in SIDES.items()
            )
        if name in _TABLES:
            table, meanings = _TABLES[name]
            return self._group((self._file[table][key][form], {name: meaning}) for key, meaning in meanings.items())
        if name == "origin_file":
            return self._files("origin")
        if not self._calls_squares:
            return self._files(name) + self._ranks(name)
        if name == "origin":  # as much of it as is needed
            return rf"(?:{self._files(name)}(?:\s+{self._ranks(name)})?|{self._ranks(name)})"
        return rf"{self._files(name)}\s+{self._ranks(name)}"

    def _files(self, square: str) -> str:
        """Return a group that matches the file of the origin or the target."""
        names = self._file["files"] if self._calls_squares else chess.FILE_NAMES
        return self._group((name, {f"{square}_file": file}) for name, file in zip(names, chess.FILE_NAMES, strict=True))

    def _ranks(self, square: str) -> str:
        """Return a group that matches the rank of the origin or the target."""
        return self._group(
            ([*spellings(name), rank] if self._calls_squares else rank, {f"{square}_rank": rank})
            for name, rank in zip(self._file["ranks"], chess.RANK_NAMES, strict=True)
        )

    def _group(self, choices: Iterable[tuple[Phrase, Stated]]) -> str:
        """Return a new named group that matches any of these phrases, and note what each states."""
        meanings = {words: facts for phrase, facts in choices for words in spellings(phrase)}
        name = f"group{len(self._groups)}"
        self._groups[name] = {words_regex(words): meanings[words] for words in sorted(meanings, key=len, reverse=True)}
        return f"(?P<{name}>{'|'.join(self._groups[name])})"


def _pattern(stated: Stated) -> MovePattern:
    """Turn the facts that a sentence states into a move pattern."""
    kind = stated["kind"]
    piece = stated.get("piece", chess.PAWN)
    pattern = MovePattern(colour=stated.get("side"), check=stated["check"])
    if kind == "castling":
        return pattern._replace(castling=stated["castling"])
    if kind == "null":
        return pattern._replace(exact=chess.Move.null())
    targets = squares_at(stated["target_file"], stated["target_rank"])
    square = only_square(targets)
    if kind == "drop" and square is not None:
        return pattern._replace(exact=chess.Move(square, square, drop=piece))
    return pattern._replace(
        piece=piece,
        origins=squares_at(stated.get("origin_file"), stated.get("origin_rank")),
        targets=targets,
        capture=stated_capture(piece, says_takes="move" not in kind),
        victim=stated.get("victim"),
        en_passant=kind.startswith("en_passant"),
        promotion=stated.get("promotion"),
    )
