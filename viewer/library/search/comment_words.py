"""Finds the games whose comments hold some words. Most games are ruled out by their bytes, without being read."""

from __future__ import annotations

import re
from itertools import chain

from viewer.base.work import Work
from viewer.game.comments import prose
from viewer.game.record import Game, walk
from viewer.library.contents import Contents
from viewer.library.index.stored_games import IndexedGames, StoredGames
from viewer.library.search.filters import folded
from viewer.reading.pgn.tags import read_header

_COMMENT = re.compile(r"\{([^{}]*)\}")
_BLOCK_GAMES = 4096
_SIGNS = (b"{", b";", b"%")


def _holds(text: str, words: list[str]) -> bool:
    """Tell whether the text contains all the words."""
    return all(word in text for word in words)


def _game_holds(game: Game, words: list[str]) -> bool:
    """Tell whether a game's comments contain all the words."""
    comments = (text for node in walk(game.root) for text in (*node.comments_before, *node.comments))
    return _holds(folded(prose(comments)), words)


def _bytes_hold(stored: IndexedGames, data: bytes, words: list[str]) -> bool:
    """Tell whether a raw game's comments contain all the words, parsing it only if needed."""
    text = stored.source.reader.text(data)
    if not _holds(folded(text), words):
        return False
    header = read_header(text)
    moves = text[header.end :]
    if header.asides or re.search(r"[{;%]", _COMMENT.sub("", moves)):  # comments of rarer kinds
        return _game_holds(stored.source.reader.game(data), words)
    return _holds(folded(prose(_COMMENT.findall(moves))), words)


def games_with_words(contents: Contents, query: str) -> Work[list[int]]:
    """Return the ids of the games whose comments hold all words of the query, in any comments."""
    stored = contents.stored
    words = folded(query).split()
    count = len(contents.stored_ids)
    if stored.pgn is not None:
        positions = yield from _positions_in_pgn(stored.pgn, count, words)
    else:
        positions = yield from _positions_by_comments(stored, count, words)
    found = [id for id in map(contents.stored_ids.__getitem__, positions) if id not in contents.edited]
    for id in list(chain(contents.added_ids, contents.edited)):
        if _game_holds(contents.game(id), words):
            found.append(id)
        yield 1
    return found


def _positions_by_comments(stored: StoredGames, count: int, words: list[str]) -> Work[list[int]]:
    """Return the positions of the games with the words, from the comments that the source gives."""
    found = []
    for first in range(0, count, _BLOCK_GAMES):
        for position, comments in stored.comments(range(first, min(count, first + _BLOCK_GAMES))):
            if _holds(folded(prose(comments)), words):
                found.append(position)
            yield position / count
        yield first / count
    return found


def _positions_in_pgn(stored: IndexedGames, count: int, words: list[str]) -> Work[list[int]]:
    """Return the positions of the games with the words, passing over the blocks of bytes that cannot hold them."""
    found = []
    plain = [word.encode() for word in words]
    for games, data in stored.blocks(range(count)):
        base = stored.offsets[games.start]
        lacks_a_word = data.isascii() and not all(map(data.lower().__contains__, plain))
        if any(sign in data for sign in _SIGNS) and not lacks_a_word:
            for game in games:
                raw = data[stored.offsets[game] - base : stored.offsets[game + 1] - base]
                if any(sign in raw for sign in _SIGNS) and _bytes_hold(stored, raw, words):
                    found.append(game)
        yield games.stop / len(stored)
    return found
