"""Says what a token may mean, as patterns with their costs. The board is asked later."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

import chess

from viewer.formats.text import RivalLetter
from viewer.notation.core.languages import ENGLISH, languages
from viewer.notation.core.near_misses import Fact, relaxed_patterns
from viewer.notation.core.pattern import ANY_MOVE, MovePattern, Wing, only_square, squares_at
from viewer.notation.descriptive.vocabulary import VOCABULARIES
from viewer.notation.dialect import Dialect
from viewer.reading.decoding import costs
from viewer.reading.decoding.tokens import StepKind, Token, TokenSource

Rivals = tuple[RivalLetter, ...]
UNKNOWN_FIGURINE = "ʔ"  # a letter, or the rest would read as a pawn's move
_MOST_SPELLINGS = 120
_LONGEST_WORD = 40  # letters; a longer one is not respelt
_LONGEST_SCANNED_WORD = 24
_ALPHABET = "12345678abcdefghKQRBNP-x"
_CHECK_SIGNS = "+#†‡"
_CAPTURE_BY_NAMES = re.compile(
    r"(?P<mover>[A-Z]?)(?P<origin>[a-h]?)[x×:*](?P<victim>[A-Z]?)(?P<file>[a-h]?)(?P<rank>[1-8]?)"
)
_CASTLING_BY_TARGET = {chess.G1: Wing.KING, chess.G8: Wing.KING, chess.C1: Wing.QUEEN, chess.C8: Wing.QUEEN}
_is_of_no_move = re.compile(r"[^\w+#:×.–— -]|[_\u0100-\u03ff]").search
_is_blank = re.compile(r"[?_.…*–—-]*").fullmatch
_has_signs_of_a_move = re.compile(r"\d|^[A-Za-h]{1,2}[-x]|^[O0o]-?[O0o]|^[KQRBNP][KQRBNPt]").search


class Meaning(NamedTuple):
    """One meaning of a token."""

    cost: float
    pattern: MovePattern
    kind: StepKind


def is_words(token: Token) -> bool:
    """Return whether a token is only words or an ornament, which were never meant as a move."""
    is_a_move = token.pattern is not None or token.number is not None or token.source is TokenSource.SCANNED
    return not is_a_move and not _is_blank(token.text) and not _has_signs_of_a_move(token.text)


def plain_guesses(token: Token) -> tuple[Meaning, ...]:
    """Return the meanings that need no fault of the writer's, the cheapest first."""
    return _plain_guesses(token.pattern, token.text, token.dialect, token.source is TokenSource.SCANNED, token.rivals)


def repairs(token: Token) -> tuple[Meaning, ...]:
    """Return the meanings that need a fault of the writer's or the printer's, the cheapest first."""
    is_strict = token.pattern is not None and (token.pattern.strict or token.pattern.exact is not None)
    if token.source is TokenSource.SETTLED or is_strict:
        return ()
    if token.source is not TokenSource.PROGRAM:
        return _repairs(token.pattern, token.text, token.dialect, token.rivals)
    # Other programs read Nxf3 as Nf3 where there is nothing to take. So do we, but not in silence.
    if token.pattern and token.pattern.capture and not token.pattern.victim:
        return (Meaning(costs.WRONG_FACT[Fact.CAPTURE], token.pattern._replace(capture=None), StepKind.CHANGED),)
    if token.pattern and token.pattern.castling:
        return (Meaning(costs.OVERLOOKED_CASTLING, token.pattern, StepKind.OVERLOOKED),)
    return ()


@lru_cache(maxsize=20_000)
def _plain_guesses(
    pattern: MovePattern | None, text: str, dialect: Dialect, is_scanned: bool, rivals: Rivals
) -> tuple[Meaning, ...]:
    guesses = [Meaning(costs.HABIT, habit, StepKind.AS_WRITTEN) for habit in _habits(pattern, text, dialect)]
    if is_scanned:
        check = pattern.check if pattern else None
        found = list(_look_alike_patterns(text, dialect, rivals, costs.MOST_FOR_LOOK_ALIKES))
        # Where the letters as read spell no move, as in "Ngl", the nearest that do are what was printed.
        least = found[0][0] if found and found[0][0] <= costs.MOST_FOR_A_SURE_SPELLING else 0
        for cost, meant in found:
            kind = StepKind.MISREAD if cost > least else StepKind.AS_WRITTEN
            guesses.append(Meaning(cost - least, meant._replace(check=meant.check or check), kind))
    if pattern and not any(guess.pattern == pattern for guess in guesses):
        guesses.append(Meaning(0, pattern, StepKind.AS_WRITTEN))
    return tuple(sorted(guesses, key=lambda guess: guess.cost))


def with_any_piece(text: str) -> tuple[int, MovePattern] | None:
    """Return the end and the pattern of the move that a text begins with, whose figurine is not known."""
    found = Dialect().match("♕" + text[1:])
    if not found:
        return None
    pattern = found[1]
    for piece in (chess.KING, chess.ROOK, chess.BISHOP, chess.KNIGHT):
        pattern = found[1]._replace(piece=piece, alternative=pattern)
    return found[0], pattern


def _habits(pattern: MovePattern | None, text: str, dialect: Dialect) -> Iterator[MovePattern]:
    """Yield what players mean by spellings that no notation has: Kg1 for castling, BxN, Nxe, S for the knight."""
    if dialect.notation != "san":
        return
    if pattern:
        target = only_square(pattern.targets)
        if pattern.piece == chess.KING and not pattern.capture and target in _CASTLING_BY_TARGET:
            colour = chess.square_rank(target) == 0
            yield MovePattern(castling=_CASTLING_BY_TARGET[target], colour=colour, check=pattern.check)
        return
    if dialect.language == ENGLISH and text.startswith("S"):
        found = dialect.match_whole("N" + text[1:])
        if found:
            yield found[1]
    named = _CAPTURE_BY_NAMES.fullmatch(text.rstrip(_CHECK_SIGNS))
    pieces = {"": None, "P": chess.PAWN} | languages()[dialect.language].read
    if named and (named["victim"] or named["file"]) and {named["mover"], named["victim"]} <= pieces.keys():
        yield MovePattern(
            piece=pieces[named["mover"]] or chess.PAWN,
            origins=squares_at(named["origin"], None),
            targets=squares_at(named["file"], named["rank"]),
            capture=True,
            victim=pieces[named["victim"]],
        )


@lru_cache(maxsize=5_000)
def _repairs(pattern: MovePattern | None, text: str, dialect: Dialect, rivals: Rivals) -> tuple[Meaning, ...]:
    if not pattern and _is_blank(text):
        return (Meaning(costs.BLANK, ANY_MOVE, StepKind.CHANGED),)
    if rivals:
        added_cost, highest_cost = 0.0, costs.ONE_LETTER
    elif pattern:  # with more than one look-alike, a wrong fact explains it more cheaply
        added_cost, highest_cost = costs.TYPED_LOOK_ALIKE, costs.LOOK_ALIKE
    else:
        added_cost, highest_cost = 0.0, costs.MOST_FOR_LOOK_ALIKES
    kind = StepKind.CHANGED if pattern else StepKind.MISREAD
    alike = _look_alike_patterns(text, dialect, rivals, highest_cost)
    guesses = [Meaning(cost + added_cost, meant, kind) for cost, meant in alike if cost]
    stated = [pattern] if pattern else list(_habits(None, text, dialect))
    changes = [change for meant in stated for change in _changes(meant)]
    if not stated:
        changes = [(costs.ONE_LETTER, meant) for meant in _one_letter_away(text, dialect)]
    changes.append((costs.OTHER_MOVE if stated else costs.ILLEGIBLE, ANY_MOVE))
    guesses += (Meaning(cost, meant, StepKind.CHANGED) for cost, meant in changes)
    if pattern and pattern.castling:
        guesses.append(Meaning(costs.OVERLOOKED_CASTLING, pattern, StepKind.OVERLOOKED))
    return tuple(sorted(guesses, key=lambda guess: guess.cost))


def _changes(pattern: MovePattern) -> Iterator[tuple[float, MovePattern]]:
    """Yield what the writer of a pattern may have meant instead, with the cost."""
    for fact, relaxed in relaxed_patterns(pattern):
        yield costs.WRONG_FACT[fact], relaxed
    if pattern.castling:
        return
    mirrored = chess.flip_vertical(pattern.targets)
    if mirrored != pattern.targets and not pattern.relative:
        yield costs.MIRRORED_RANK, pattern._replace(targets=mirrored, alternative=None)
    if pattern.piece:
        yield costs.OTHER_SQUARE, MovePattern(piece=pattern.piece, capture=pattern.capture or None)


@lru_cache(maxsize=20_000)
def look_alikes(word: str, rivals: Rivals = (), most: float = costs.MOST_FOR_LOOK_ALIKES) -> list[tuple[float, str]]:
    """Return the words that may have been printed where this one was read, with their costs, the cheapest first.

    A letter may be one that commonly looks like it, or one of the `rivals` that a recogniser saw in its place.
    """
    spellings: dict[str, float] = {"": 0} if len(word) <= _LONGEST_SCANNED_WORD else {}
    for place, letter in enumerate(word):
        common, rare = costs.LOOK_ALIKES.get(letter, ("", ""))
        meanings = dict.fromkeys(rare, costs.RARE_LOOK_ALIKE) | dict.fromkeys(common, costs.LOOK_ALIKE)
        for _, letters, cost in (rival for rival in rivals if rival.place == place):
            weighed = costs.LEAST_FOR_A_RIVAL_LETTER + costs.TRUST_IN_THE_RECOGNISER * cost
            if not _is_of_no_move(letters):
                meanings[letters] = min(meanings.get(letters, most), weighed)
        meanings[letter] = 0
        longer: dict[str, float] = {}
        for start, cost in spellings.items():
            steps = [(start + meaning, cost + more) for meaning, more in meanings.items()]
            if start.isupper() and letter in "KQRBN":  # a dash is thin, and often lost
                steps.append((f"{start}-{letter}", cost + costs.LOOK_ALIKE))
            if start[-1:] in meanings and start:  # OCR gives both of its guesses for one letter, as in "Nf£3"
                steps.append((start, max(cost, costs.LOOK_ALIKE)))
            for text, total in steps:
                if total <= longer.get(text, most):
                    longer[text] = total
        spellings = dict(nsmallest(_MOST_SPELLINGS, longer.items(), key=lambda spelling: spelling[1]))
    return sorted((cost, text) for text, cost in spellings.items())


def _look_alike_patterns(
    text: str, dialect: Dialect, rivals: Rivals, most: float
) -> Iterator[tuple[float, MovePattern]]:
    """Yield the moves that look like this word, which may be set with spaces, as "Kt - K B 3" is."""
    seen = set()
    for cost, spelling in look_alikes(text.rstrip("."), rivals, most):
        found = dialect.match_whole("".join(spelling.split())) or (" " in text and dialect.match_whole(spelling))
        if spelling.startswith(UNKNOWN_FIGURINE):
            found = with_any_piece(spelling)
            found = found if found and found[0] == len(spelling) else None
        is_two_files = spelling.isalpha() and spelling.islower() and not text.isalpha()  # "ce" is too little to go by
        if found and found[1] not in seen and not (cost and is_two_files):
            seen.add(found[1])
            yield cost, found[1]


def _one_letter_away(text: str, dialect: Dialect) -> list[MovePattern]:
    """Return the moves that a word spells once one letter is changed, added or dropped."""
    if len(text) > _LONGEST_WORD:
        return []
    vocabulary = VOCABULARIES.get(dialect.notation)
    letters = ("", *_ALPHABET, *(vocabulary.letters() if vocabulary else ""))
    spellings = (
        text[:place] + letter + text[place + dropped :]
        for place in range(len(text) + 1)
        for dropped in (0, 1)
        for letter in letters
    )
    return list(dict.fromkeys(found[1] for found in map(dialect.match_whole, spellings) if found))
