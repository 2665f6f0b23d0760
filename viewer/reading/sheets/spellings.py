"""Scores every way in which players write a move against a cell's letter probabilities, without a board."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import chess
import numpy as np

from viewer.notation.core.languages import languages
from viewer.notation.core.pattern import MovePattern, Wing
from viewer.reading.decoding import costs
from viewer.sheets.cells import ALPHABET
from viewer.sheets.frames import unpacked

_FILES = np.array([ALPHABET.index(letter) for letter in "abcdefgh"])
_RANKS = np.array([ALPHABET.index(digit) for digit in "12345678"])
_SIGNS = [ALPHABET.index(sign) for sign in "x-+#="]  # they are weighed apart from the letters
_LOOK_ALIKES = ("Cc", "Ff", "Bb", "S5")  # which a small or a large hand makes the same
_LETTERS_OF_A_LONG_MOVE = 3.3
_CACHED_CELLS = 320  # both sheets of a game of 80 moves, at 0.2 MB a cell
_USUAL_PROMOTIONS = (0.01, 0.002, 0.005, 0.5, 0)  # to each piece from the knight on, where no capital is seen
_CASTLING_STEPS = {Wing.KING: (2,), Wing.QUEEN: (-2,), Wing.EITHER: (2, -2)}  # of the king, in files
_FILE_OF, _RANK_OF = np.arange(64) % 8, np.arange(64) // 8


class Evidence(NamedTuple):
    """The probability of a cell's ink, given each move. Pieces are counted from 0 for the pawn."""

    alone: np.ndarray  # by piece, origin and target, where no like piece can go there
    told_apart: np.ndarray  # the same, where one can
    by_victim: np.ndarray  # by piece, victim and target: to be added for a capture, as in BxN and Nxe
    slips: np.ndarray  # by piece and target: that the writer put something else for it
    promotions: np.ndarray  # a factor for each piece
    signs: np.ndarray  # factors for a quiet move, a capture, no check and a check
    no_move: float  # that the cell holds none of the game's
    best: float  # of whatever it spells best
    is_settled: bool = False


class _Prefixes(NamedTuple):
    """For each frame and each of many beginnings of a word, the probability that just that much has been read."""

    in_a_letter: np.ndarray
    after_a_blank: np.ndarray
    last_letters: np.ndarray

    @property
    def whole(self) -> np.ndarray:
        """The probability that the cell holds this and nothing more."""
        return np.asarray(self.in_a_letter[-1] + self.after_a_blank[-1])

    def then(self, frames: np.ndarray, letters: np.ndarray) -> _Prefixes:
        """Return each beginning followed by each of these letters, in one more dimension, by the recursion of CTC."""
        is_new = self.last_letters[..., None] != letters
        ready = self.after_a_blank[..., None] + self.in_a_letter[..., None] * is_new
        in_a_letter = np.zeros_like(ready)
        after_a_blank = np.zeros_like(ready)
        for index, frame in enumerate(frames):
            in_a_letter[index + 1] = (in_a_letter[index] + ready[index]) * frame[letters]
            after_a_blank[index + 1] = (in_a_letter[index] + after_a_blank[index]) * frame[0]
        return _Prefixes(in_a_letter, after_a_blank, np.broadcast_to(letters, is_new.shape))


def _empty_prefix(frames: np.ndarray) -> _Prefixes:
    """Return the beginning that has no letter yet."""
    blanks = np.cumprod(np.append(np.float32(1), frames[:, 0]))
    return _Prefixes(np.zeros_like(blanks), blanks, np.array(0))


def _by_square(files_and_ranks: np.ndarray) -> np.ndarray:
    """Return an array whose last two dimensions, a file and a rank, are one square."""
    return np.swapaxes(files_and_ranks, -1, -2).reshape(*files_and_ranks.shape[:-2], 64)


def _softened(frames: np.ndarray) -> np.ndarray:
    """Return frames that are less sure than the network, in which signs count as blank."""
    soft = frames**costs.TRUST_IN_THE_NETWORK
    for pair in _LOOK_ALIKES:
        indexes = [ALPHABET.index(letter) for letter in pair]
        soft[:, indexes] += costs.SHARE_OF_A_LOOK_ALIKE * soft[:, indexes[::-1]]
    soft /= soft.sum(axis=1, keepdims=True)
    soft[:, 0] += soft[:, _SIGNS].sum(axis=1)
    return np.asarray(soft, np.float32)


def capitals_of(language: str) -> np.ndarray:
    """Return the places in the alphabet of a language's letters for the knight, bishop, rook, queen and king."""
    return np.array([ALPHABET.index(languages()[language].written[piece]) for piece in chess.PIECE_TYPES[1:]])


@lru_cache(maxsize=_CACHED_CELLS)
def evidence_of(packed_frames: str, language: str) -> Evidence:
    """Return how well each move explains a cell that is written in this language."""
    read = unpacked(packed_frames)
    frames = _softened(read)
    capitals = capitals_of(language)
    nothing = _empty_prefix(frames)
    named = nothing.then(frames, np.append(ALPHABET.index("P"), capitals))
    pawn_letter = 0 if ALPHABET.index("P") in capitals else costs.SPELT_WITH_P
    for own, bare in zip(named[:2], nothing[:2], strict=True):
        own[:, 0] = pawn_letter * own[:, 0] + bare
    file = named.then(frames, _FILES)
    square = file.then(frames, _RANKS)
    two_files = file.then(frames, _FILES)
    file_and_square = two_files.then(frames, _RANKS)
    plain = _by_square(square.whole)
    by_file = _by_square(file_and_square.whole)
    by_rank = _by_square(named.then(frames, _RANKS).then(frames, _FILES).then(frames, _RANKS).whole)
    plain[0] += _by_square(_of_pawns(square).then(frames, capitals).whole.sum(axis=-1))  # promotions
    by_file[0] += _by_square(_of_pawns(file_and_square).then(frames, capitals).whole.sum(axis=-1))
    in_full: np.ndarray | float = 0
    if (1 - frames[:, 0]).sum() > _LETTERS_OF_A_LONG_MOVE:
        both_squares = _by_square(square.then(frames, _FILES).then(frames, _RANKS).whole)
        in_full = costs.SPELT_IN_FULL * np.swapaxes(both_squares, 1, 2).reshape(6, 64, 64)
    with_file = by_file[:, _FILE_OF]
    with_rank = by_rank[:, _RANK_OF]
    alone = plain[:, None] + costs.NEEDLESS_ORIGIN * (with_file + with_rank / 4) + in_full
    told_apart = costs.ORIGIN_LEFT_OUT * plain[:, None] + with_file + with_rank / 3 + in_full
    takes = with_file[0] + costs.SPELT_BY_FILES * two_files.whole[0][np.ix_(_FILE_OF, _FILE_OF)]
    pawn_takes = takes + costs.PAWN_WITHOUT_ITS_FILE * plain[0] + (in_full[0] if isinstance(in_full, np.ndarray) else 0)
    alone[0] = told_apart[0] = np.where(_FILE_OF[:, None] == _FILE_OF, alone[0], pawn_takes)
    _add_castling(alone, frames, nothing)
    victims = named.then(frames, np.append(ALPHABET.index("P"), capitals))
    by_victim = victims.whole[..., None] + _by_square(victims.then(frames, _FILES).then(frames, _RANKS).whole)
    by_victim = costs.SPELT_BY_VICTIM * (by_victim + file.whole[:, None, _FILE_OF])
    capital_seen = frames[:, capitals].max(axis=0)
    promotions = np.append(0, capital_seen / 2 + _USUAL_PROMOTIONS)
    empty = float(nothing.whole)
    best = max(float(alone.max()), float(told_apart.max()), float(by_victim.max()))
    slips = _slips(plain + by_file.sum(axis=1) + by_rank.sum(axis=1)) + costs.LEFT_EMPTY * empty + costs.ANY_SLIP
    no_move = costs.EMPTY_AND_NO_MOVE * empty + costs.WRITTEN_AND_NO_MOVE
    return Evidence(
        alone=alone.astype(np.float32),
        told_apart=told_apart.astype(np.float32),
        by_victim=by_victim.astype(np.float32),
        slips=slips.astype(np.float32),
        promotions=promotions.astype(np.float32),
        signs=_signs(read).astype(np.float32),
        no_move=no_move,
        best=best,
    )


def _of_pawns(prefixes: _Prefixes) -> _Prefixes:
    """Return the beginnings that are a pawn's."""
    return _Prefixes(prefixes.in_a_letter[:, 0], prefixes.after_a_blank[:, 0], prefixes.last_letters[0])


def _add_castling(alone: np.ndarray, frames: np.ndarray, nothing: _Prefixes) -> None:
    """Give the king's moves of two squares the spellings of castling."""
    ring = np.array([ALPHABET.index("O")])
    short = nothing.then(frames, ring).then(frames, ring)
    kingside, queenside = short.whole.item(), short.then(frames, ring).whole.item()
    for king in (chess.E1, chess.E8):
        for target, own, other in ((king + 2, kingside, queenside), (king - 2, queenside, kingside)):
            alone[-1, king, target] = own + costs.OTHER_CASTLING * (other + alone[-1, king, target])


def _slips(by_target: np.ndarray) -> np.ndarray:
    """Return for each piece and target the probability that the cell is that move, written with one fact wrong."""
    board = by_target.reshape(6, 8, 8)
    padded = np.pad(board, ((0, 0), (1, 1), (1, 1)))
    neighbours = padded[:, :-2, 1:-1] + padded[:, 2:, 1:-1] + padded[:, 1:-1, :-2] + padded[:, 1:-1, 2:]
    mirrored = board[:, ::-1] + board[:, :, ::-1] / 2 + board[:, ::-1, ::-1] / 4
    one_fact = board.sum(axis=1, keepdims=True) + board.sum(axis=2, keepdims=True) + board.sum(axis=0) * 2
    piece_alone = board.sum(axis=(1, 2), keepdims=True)
    weighed = costs.NEAR_SLIP * (neighbours + mirrored) + costs.FAR_SLIP * (one_fact + piece_alone / 8)
    return np.asarray(weighed.reshape(6, 64))


def _signs(frames: np.ndarray) -> np.ndarray:
    """Return the factors that the signs of capture and check in a cell give."""
    capture = min(1, float(frames[:, ALPHABET.index("x")].max()))
    check = min(1, float(frames[:, [ALPHABET.index("+"), ALPHABET.index("#")]].sum(axis=1).max()))
    quiet = 1 - capture + costs.NEEDLESS_SIGN * capture
    no_check = 1 - check + costs.NEEDLESS_SIGN * check
    return np.array(
        [quiet, capture + costs.NO_CAPTURE_SIGN * (1 - capture), no_check, check + costs.NO_CHECK_SIGN * (1 - check)]
    )


def of_both(one: Evidence, other: Evidence) -> Evidence:
    """Return the evidence of two cells, on both players' sheets, for the same move. Either may be a slip."""
    if one.is_settled or other.is_settled:
        return one if one.is_settled else other
    slips = one.slips[:, None], other.slips[:, None]

    def product(own: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        return np.asarray((own + slips[0]) * (theirs + slips[1]) - slips[0] * slips[1], np.float32)

    alone, told_apart = product(one.alone, other.alone), product(one.told_apart, other.told_apart)
    # A capture that one names by its victim is taken at the best of the other's spellings for that target.
    targets = one.alone.max(axis=1)[:, None] + slips[0], other.alone.max(axis=1)[:, None] + slips[1]
    by_victim = one.by_victim * (targets[1] + other.by_victim) + other.by_victim * targets[0]
    best = max(float(alone.max()), float(told_apart.max()), float(by_victim.max()))
    factors = (one.slips * other.slips, one.promotions * other.promotions, one.signs * other.signs)
    return Evidence(alone, told_apart, by_victim, *factors, one.no_move * other.no_move, best)


def settled(pattern: MovePattern | None) -> Evidence:
    """Return the evidence of a user's answer: this move and no other, or none."""
    allowed = np.zeros((6, 64, 64), np.float32)
    promotions = np.ones(6, np.float32)
    if pattern and pattern.castling:
        for king in (chess.E1, chess.E8):
            for step in _CASTLING_STEPS[pattern.castling]:
                allowed[-1, king, king + step] = 1
    elif pattern and pattern.exact is None:  # a null move or a drop is no move of a game on a sheet
        pieces = [pattern.piece - 1] if pattern.piece else range(6)
        allowed[np.ix_(pieces, list(chess.SquareSet(pattern.origins)), list(chess.SquareSet(pattern.targets)))] = 1
        promotions = np.eye(6, dtype=np.float32)[(pattern.promotion or chess.QUEEN) - 1]
    return Evidence(
        alone=allowed,
        told_apart=allowed,
        by_victim=np.zeros((6, 6, 64), np.float32),
        slips=np.zeros((6, 64), np.float32),
        promotions=promotions,
        signs=np.ones(4, np.float32),
        no_move=0 if allowed.any() else 1,
        best=1,
        is_settled=True,
    )
