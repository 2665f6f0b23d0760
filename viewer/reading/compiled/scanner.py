"""Reads games from their bytes, as far as they are laid out as programs write them."""

from __future__ import annotations

import numpy as np
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from numpy.typing import NDArray

from viewer.base import limits
from viewer.reading.compiled import rules
from viewer.reading.compiled.jit import count, entry, inner, lowest
from viewer.reading.compiled.rules import A_FILE, FIRST_RANK, Board

Bytes = NDArray[np.uint8]
Numbers = NDArray[np.int64]
UNUSUAL, LEGAL, CANONICAL = range(3)  # the last: every move is spelt just as SAN spells it
# What is found out about a game. END and WRITTEN_END are where its main line, and all its moves, end in their arrays.
VERDICT, RESULT, WHITE_ELO, BLACK_ELO, YEAR, IS_REPERTOIRE, END, WRITTEN_END, MOVES_START, HAS_NOTES = range(10)
_WHITE, _BLACK, _VARIANT, _FEN, _UTC_YEAR = range(10, 15)
_TAGS = {"Result": RESULT, "WhiteElo": WHITE_ELO, "BlackElo": BLACK_ELO, "Date": YEAR}
_TAGS |= {"White": _WHITE, "Black": _BLACK, "Variant": _VARIANT, "FEN": _FEN, "UTCDate": _UTC_YEAR}
_DEEPEST_VARIATION, _PLIES = 100, limits.PLIES
_NO_RESULT, _LONGEST_NAG = 4, len("$255")


def _packed(text: str) -> int:
    """Return up to eight letters as one number."""
    return int.from_bytes(text.encode(), "big")


def _flags(letters: str) -> NDArray[np.bool_]:
    return np.array([chr(byte) in letters for byte in range(256)])


_NAMES = np.array([[_packed(name), _packed(name.lower()), field] for name, field in _TAGS.items()], np.int64)
_RESULTS = np.array(list(map(_packed, ("1-0", "0-1", "1/2-1/2", "*"))), np.int64)  # in the order of PGN_RESULTS
_SHORT, _LONG, _STANDARD, _UNREAD = map(_packed, ("O-O", "O-O-O", "Standard", "[%unread"))
_IS_SPACE, _ENDS_A_WORD, _IS_DIGIT = _flags(" \t\r\n"), _flags(" \t\r\n.(){}!?$"), _flags("0123456789")
_IS_IN_A_NAME = np.array([chr(byte).isalnum() or byte == ord("_") for byte in range(128)] + [False] * 128)
_IS_LETTER = _flags("abcdefghKQRBNO")
_KINDS = np.zeros(256, np.int64)
_KINDS[list(b"NBRQK")] = KNIGHT, BISHOP, ROOK, QUEEN, KING
_OPEN, _CLOSE, _QUOTE, _BACKSLASH, _SPACE, _RETURN, _FEED = b'[]"\\ \r\n'
_BRACE, _UNBRACE, _BRACKET, _UNBRACKET, _STOP, _DOLLAR, _BANG, _QUERY = b"{}().$!?"
_PLUS, _HASH, _EQUALS, _TAKES, _A, _ZERO, _ONE = b"+#=xa01"


@inner
def _word(data: Bytes, start: int, end: int) -> int:
    """Return up to eight bytes as one number, or 0 for more."""
    packed = 0
    for index in range(start, min(end, start + 9)):
        packed = packed << 8 | max(1, data[index])
    return packed if end - start <= 8 else 0


@inner
def _number(data: Bytes, start: int, end: int) -> int:
    """Return the number that these bytes spell, or -1 unless they are all digits."""
    number = 0
    for index in range(start, end):
        if not _IS_DIGIT[data[index]] or end - start > 9:
            return -1
        number = 10 * number + data[index] - _ZERO
    return number


@inner
def _result(word: int) -> int:
    for index in range(len(_RESULTS)):
        if _RESULTS[index] == word:
            return index
    return _NO_RESULT


@inner
def _take_tag(data: Bytes, field: int, start: int, end: int, facts: Numbers) -> bool:
    """Store a tag's value in `facts`; return False where it needs the reader's judgement."""
    is_known = False
    for index in range(start, end):
        is_known |= _IS_IN_A_NAME[data[index]] or data[index] > 127
    if field == RESULT:
        facts[RESULT] = _result(_word(data, start, end))
        return bool(facts[RESULT] != _NO_RESULT)
    if WHITE_ELO <= field <= BLACK_ELO:
        facts[field] = max(0, _number(data, start, end)) if end - start <= 4 else 0
    elif field == YEAR or field == _UTC_YEAR:
        year = 0
        for index in range(end - 4, start - 1, -1):
            if _number(data, index, index + 4) >= 0:
                year = _number(data, index, index + 4)
        if year and (field == YEAR or not facts[YEAR]):
            facts[YEAR] = year
    elif _WHITE <= field <= _BLACK:
        facts[IS_REPERTOIRE] &= not is_known
    return field != _FEN and (field != _VARIANT or _word(data, start, end) == _STANDARD)


@inner
def _ends_a_line(data: Bytes, at: int) -> bool:
    """Return whether a line may end here. Decoding also takes U+0085, U+2028 and U+2029 for line ends."""
    pair = data[at - 1] << 8 | data[at]
    return bool(data[at] < _SPACE or pair == 0xC285 or pair | 1 == 0x80A9)


@inner
def _header(data: Bytes, at: int, end: int, facts: Numbers) -> int:
    """Return where the moves begin, or -1."""
    seen, first = 0, at
    while at < end and data[at] == _OPEN:
        name = at = at + 1
        while at < end and _IS_IN_A_NAME[data[at]]:
            at += 1
        if at == name or at + 2 >= end or data[at] != _SPACE or data[at + 1] != _QUOTE:
            return -1
        word = _word(data, name, at)
        value = at = at + 2
        while at < end and data[at] != _QUOTE:
            at += data[at] == _BACKSLASH
            if at == end or _ends_a_line(data, at):
                return -1
            at += 1
        if at + 2 >= end or data[at] != _QUOTE or data[at + 1] != _CLOSE or not _IS_SPACE[data[at + 2]]:
            return -1
        for row in range(len(_NAMES)):
            if word | (word & 0x4040404040404040) >> 1 == _NAMES[row, 1]:  # in any letter case
                if word != _NAMES[row, 0] or seen >> row & 1 or not _take_tag(data, _NAMES[row, 2], value, at, facts):
                    return -1
                seen |= 1 << row
        at += 2
        while at < end and _IS_SPACE[data[at]]:
            at += 1
    return at if at > first else -1


@inner
def _move(data: Bytes, start: int, end: int, board: Board) -> tuple[int, bool]:
    """Return the one legal move, or 0; and whether SAN spells it so. The check sign has been cut off."""
    word = _word(data, start, end)
    if word == _SHORT or word == _LONG:
        return rules.castling_move(board, word == _LONG), True
    kind, promotion = max(PAWN, _KINDS[data[start]]), 0
    start += kind != PAWN
    if end - start >= 4 and data[end - 2] == _EQUALS:
        promotion, end = _KINDS[data[end - 1]], end - 2
        if not KNIGHT <= promotion <= QUEEN:
            return 0, False
    if end - start < 2:
        return 0, False
    file, rank, end = data[end - 2] - np.int64(_A), data[end - 1] - np.int64(_ONE), end - 2
    if not (0 <= file < 8 and 0 <= rank < 8) or (promotion != 0) != (kind == PAWN and rank % 7 == 0):
        return 0, False
    takes = end > start and data[end - 1] == _TAKES
    end -= takes
    named, has_file, has_rank = -1, False, False
    if start < end and _A <= data[start] < _A + 8:
        named, has_file, start = A_FILE << (data[start] - np.int64(_A)), True, start + 1
    if start < end and _ONE <= data[start] < _ONE + 8:
        named, has_rank, start = named & FIRST_RANK << 8 * (data[start] - np.int64(_ONE)), True, start + 1
    if start < end or (kind == PAWN and (has_rank or has_file != takes)):
        return 0, False
    if kind == PAWN:
        named &= ~(A_FILE << file) if takes else A_FILE << file
    target = 8 * rank + file
    able = rules.legal_among(board, rules.origins(board, target) & rules.of_kind(board, kind), target)
    is_occupied = (board.white | board.black) >> target & 1 != 0
    if count(able & named) != 1 or (takes and not is_occupied and kind != PAWN):
        return 0, False
    origin, rivals = lowest(able & named), able & ~named
    shares_file, shares_rank = rivals & A_FILE << (origin & 7) != 0, rivals & FIRST_RANK << (origin & 56) != 0
    is_told_apart = has_rank == shares_file and has_file == (rivals != 0 and (shares_rank or not shares_file))
    return origin | target << 6 | promotion << 12, kind == PAWN or (is_told_apart and takes == is_occupied)


@inner
def _comment_end(data: Bytes, at: int, end: int) -> int:
    """Return where the comment ends, or -1 for one that is open, nested, or holds unread text."""
    at += 1
    while at < end and _IS_SPACE[data[at]]:
        at += 1
    if _word(data, at, min(end, at + 8)) == _UNREAD:
        return -1
    while at < end and data[at] != _UNBRACE and data[at] != _BRACE:
        at += 1
    return at + 1 if at < end and data[at] == _UNBRACE else -1


@inner
def _movetext(
    data: Bytes,
    at: int,
    end: int,
    facts: Numbers,
    moves: NDArray[np.uint16],
    written: Numbers,
    outer: list[Board],
    forks: Numbers,
) -> int:
    """Add the main line to `moves`, and return the verdict. `outer` and `forks` keep where open variations began.

    Unless `written` is empty, it gets every move in the order of the text, with the index of the move before it.
    """
    last, following = -1, facts[WRITTEN_END]  # indexes into `written`
    ply = 0  # in the line that is being read
    board = before = rules.start()
    verdict, result, plies, has_moved, has_variations = CANONICAL, _NO_RESULT, 0, False, False
    while at < end:
        start, sign = at, data[at]
        at += 1
        if _IS_SPACE[sign]:
            continue
        facts[HAS_NOTES] |= _ENDS_A_WORD[sign]
        if sign == _BRACE:
            at = _comment_end(data, start, end)
            if at < 0:
                return UNUSUAL
        elif result != _NO_RESULT:
            return UNUSUAL
        elif not _ENDS_A_WORD[sign]:
            while at < end and not _ENDS_A_WORD[data[at]]:
                at += 1
            if at < end and data[at] == _STOP:
                number = _number(data, start, at)
                if number < 0 or number != ply // 2 + 1:
                    return UNUSUAL
                while at < end and data[at] == _STOP:
                    at += 1
            elif not _IS_LETTER[sign]:
                result = _result(_word(data, start, at))
                if outer or result == _NO_RESULT:
                    return UNUSUAL
            else:
                mark = data[at - 1]
                is_marked = mark == _PLUS or mark == _HASH
                move, is_canonical = _move(data, start, at - is_marked, board)
                if not move or plies >= _PLIES:
                    return UNUSUAL
                before, board, has_moved = board, rules.play(board, move), True
                if rules.is_checked(board, board.turn):
                    is_canonical &= mark == (_PLUS if rules.has_a_move(board) else _HASH)
                elif is_marked:
                    is_canonical = False
                ply += 1
                if len(written):
                    written[following, 0], written[following, 1] = move, last
                    last, following = following, following + 1
                verdict = verdict if is_canonical else LEGAL
                if not outer:
                    moves[facts[END] + plies], plies = move, plies + 1
        elif not has_moved or sign == _STOP or sign == _UNBRACE:
            return UNUSUAL
        elif sign == _BRACKET and len(outer) < 2 * _DEEPEST_VARIATION:
            forks[len(outer) // 2, 0], forks[len(outer) // 2, 1] = ply, last
            last = written[last, 1] if len(written) else last
            ply -= 1
            outer.append(before)
            outer.append(board)
            board, has_moved, has_variations = before, False, True
        elif sign == _UNBRACKET and outer:
            board = outer.pop()
            before = outer.pop()
            ply, last = forks[len(outer) // 2, 0], forks[len(outer) // 2, 1]
        elif sign == _DOLLAR and at < end and _IS_DIGIT[data[at]]:
            while at < min(end, start + _LONGEST_NAG) and _IS_DIGIT[data[at]]:
                at += 1
        elif sign != _BANG and sign != _QUERY:
            return UNUSUAL
    stated, unknown = facts[RESULT], len(_RESULTS) - 1
    if outer or min(stated, result) == _NO_RESULT or (max(stated, result) < unknown and stated != result):
        return UNUSUAL
    facts[RESULT] = min(stated, result)
    facts[IS_REPERTOIRE] = has_variations and (facts[IS_REPERTOIRE] or facts[RESULT] == unknown)
    facts[END] += plies
    facts[WRITTEN_END] = following
    return verdict


@entry
def _scan(data: Bytes, starts: Numbers, facts: Numbers, moves: NDArray[np.uint16], written: Numbers) -> None:
    outer = [rules.start()]
    forks = np.zeros((_DEEPEST_VARIATION, 2), np.int64)
    for game in range(len(starts) - 1):
        own = facts[game]
        own[RESULT], own[IS_REPERTOIRE] = _NO_RESULT, 1
        if game:
            own[END], own[WRITTEN_END] = facts[game - 1, END], facts[game - 1, WRITTEN_END]
        outer.clear()
        end = starts[game + 1]
        at = own[MOVES_START] = _header(data, starts[game], end, own)
        own[VERDICT] = UNUSUAL if at < 0 else _movetext(data, at, end, own, moves, written, outer, forks)


def scan(data: bytes, starts: Numbers) -> tuple[Numbers, NDArray[np.uint16]]:
    """Return a row of facts for each game, and all their main lines in a row; a game's moves stop at its END."""
    facts, moves, _ = _scanned(data, starts, room=0)
    return facts, moves


def scan_with_variations(data: bytes, starts: Numbers) -> tuple[Numbers, Numbers]:
    """Return a row of facts for each game, and one for every move: the move, and the index of the one before or -1."""
    facts, _, written = _scanned(data, starts, room=len(data) // 2 + 1)
    return facts, written


def _scanned(data: bytes, starts: Numbers, room: int) -> tuple[Numbers, NDArray[np.uint16], Numbers]:
    facts = np.zeros((len(starts) - 1, HAS_NOTES + 1), np.int64)
    moves = np.empty(len(data) // 2 + 1, np.uint16)
    written = np.empty((room, 2), np.int64)
    _scan(np.frombuffer(data, np.uint8), starts, facts, moves, written)
    return facts, moves[: facts[-1, END]], written[: facts[-1, WRITTEN_END]]
