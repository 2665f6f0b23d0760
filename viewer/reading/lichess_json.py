"""Turns a game or a puzzle, as Lichess's API gives it in JSON, into PGN."""

from datetime import UTC, datetime

import chess

from viewer.game.comments import hide_braces
from viewer.reading.pgn.tags import tagged_game
from viewer.reading.puzzles import puzzle_pgn

Json = dict[str, object]
_SITE = "https://lichess.org/"
# A game that ended in one of these ways and has no winner is drawn, as when a flag falls against a bare king.
_ENDINGS = {"draw", "stalemate", "outoftime", "timeout", "insufficientMaterialClaim", "variantEnd"}
_TERMINATIONS = {"outoftime": "Time forfeit", "timeout": "Abandoned", "noStart": "Abandoned", "aborted": "Abandoned"}
_NAG_OF_JUDGMENT = {"Inaccuracy": "$6", "Mistake": "$2", "Blunder": "$4"}


def _value(item: object, *path: str) -> object:
    """Return the value at a path of keys, or None if it is missing."""
    for key in path:
        item = item.get(key) if isinstance(item, dict) else None
    return item


def _text(item: object, *path: str) -> str:
    """Return the string or integer at a path of keys as text, or an empty string."""
    value = _value(item, *path)
    return str(value) if isinstance(value, str | int) else ""


def _list(item: object, *path: str) -> list[object]:
    """Return the list at a path of keys, or an empty one."""
    value = _value(item, *path)
    return value if isinstance(value, list) else []


def is_puzzle(item: Json) -> bool:
    """Return whether this is a puzzle with its solution, and with its position or the game that led there."""
    return bool(_list(item, "puzzle", "solution") and _text(item, "game", "pgn"))


def puzzle_from_json(item: Json) -> str:
    """Return the puzzle as PGN that starts one move before it, as in Lichess's table of puzzles."""
    game_moves = _text(item, "game", "pgn")
    solution = " ".join(map(str, _list(item, "puzzle", "solution")))
    board = chess.Board()
    try:
        for move in game_moves.split():
            board.push_san(move)
        last_move = board.pop()
    except (ValueError, IndexError):
        return tagged_game({"Result": "*"}, f"{game_moves} {solution}")  # the reader will say what is wrong
    game_id = _text(item, "game", "id")
    row = {
        "PuzzleId": _text(item, "puzzle", "id"),
        "FEN": board.fen(),
        "Moves": f"{last_move} {solution}",
        "Rating": _text(item, "puzzle", "rating"),
        "Themes": " ".join(map(str, _list(item, "puzzle", "themes"))),
        "GameUrl": game_id and _SITE + game_id,
    }
    return puzzle_pgn(row)


def game_from_json(game: Json) -> str:
    """Return the game as PGN, with its clocks and the server's analysis."""
    moves = _text(game, "moves")
    clocks = _list(game, "clocks")
    analysis = _list(game, "analysis")
    if clocks or analysis:
        moves = " ".join(
            _annotated(move, clocks[ply : ply + 1], analysis[ply : ply + 1]) for ply, move in enumerate(moves.split())
        )
    return tagged_game(_tags(game), moves)


def _annotated(move: str, clock: list[object], analysis: list[object]) -> str:
    """Return a move as PGN with its clock, evaluation, judgment and variation."""
    verdict = analysis[0] if analysis else None
    centipawns = _value(verdict, "eval")
    mate = _value(verdict, "mate")
    notes = []
    if isinstance(mate, int):
        notes.append(f"[%eval #{mate}]")
    elif isinstance(centipawns, int):
        notes.append(f"[%eval {centipawns / 100:.2f}]")
    if clock and isinstance(clock[0], int):
        minutes, seconds = divmod(clock[0] // 100, 60)  # it is in hundredths of a second
        notes.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{seconds:02}]")
    notes.append(_text(verdict, "judgment", "comment"))
    comment = hide_braces(" ".join(filter(None, notes)))
    variation = _text(verdict, "variation")
    nag = _NAG_OF_JUDGMENT.get(_text(verdict, "judgment", "name"))
    return " ".join(filter(None, (move, nag, comment and f"{{{comment}}}", variation and f"({variation})")))


def _tags(game: Json) -> dict[str, str]:
    """Return the PGN tags of a Lichess game."""
    status = _text(game, "status")
    game_id = _text(game, "id")
    is_from_lichess = "createdAt" in game and "players" in game
    no_winner = "1/2-1/2" if status in _ENDINGS else "*"
    tags = {
        "Event": _event(game),
        "Site": _SITE + game_id if game_id and is_from_lichess else "",
        "Result": {"white": "1-0", "black": "0-1"}.get(_text(game, "winner"), no_winner),
        "GameId": game_id,
        **_date_tags(_value(game, "createdAt")),
    }
    for side in ("White", "Black"):
        player = _value(game, "players", side.lower())
        level = _text(player, "aiLevel")
        name = _text(player, "user", "name") or _text(player, "name") or _text(game, side.lower())
        tags[side] = name or (level and f"Lichess AI level {level}")
        tags[f"{side}Elo"] = _text(player, "rating")
        tags[f"{side}Title"] = _text(player, "user", "title")
        tags[f"{side}RatingDiff"] = _text(player, "ratingDiff")
    initial = _text(game, "clock", "initial")
    return tags | {
        "Variant": _text(game, "variant"),
        "FEN": _text(game, "initialFen"),
        "TimeControl": initial and f"{initial}+{_text(game, 'clock', 'increment') or 0}",
        "ECO": _text(game, "opening", "eco"),
        "Opening": _text(game, "opening", "name"),
        "Termination": _TERMINATIONS.get(status, ""),
    }


def _event(game: Json) -> str:
    """Return an Event tag such as "Rated blitz game", or nothing if the speed is unknown."""
    speed = _text(game, "speed")
    return speed and f"{'Rated' if game.get('rated') else 'Casual'} {speed} game"


def _date_tags(milliseconds: object) -> dict[str, str]:
    if not isinstance(milliseconds, int):
        return {}
    try:
        start = datetime.fromtimestamp(milliseconds // 1000, UTC)
    except (ValueError, OverflowError, OSError):
        return {}
    return {"Date": f"{start:%Y.%m.%d}", "UTCDate": f"{start:%Y.%m.%d}", "UTCTime": f"{start:%H:%M:%S}"}
