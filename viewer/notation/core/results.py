"""Reads results, forfeits and defaults, and gives their PGN value and their words."""

from __future__ import annotations

import re
from typing import NamedTuple

import chess

from viewer.notation.commentary.endings import translated_score
from viewer.notation.core.regex_parts import DASH, DASHES


class Result(NamedTuple):
    """The outcome of a game: its exact score, the nearest value that PGN allows, and its English words."""

    score: str
    pgn: str
    words: str


WHITE_WON = Result("1-0", "1-0", "White won")
BLACK_WON = Result("0-1", "0-1", "Black won")
DRAW = Result("1/2-1/2", "1/2-1/2", "Game ended in a draw")
UNKNOWN = Result("*", "*", "Result unknown")
DOUBLE_FORFEIT = Result("0-0", "*", "Forfeit by both players")
PGN_RESULTS = tuple(result.pgn for result in (WHITE_WON, BLACK_WON, DRAW, UNKNOWN))
_BY_SCORE = {
    result.score: result
    for result in (
        WHITE_WON,
        BLACK_WON,
        DRAW,
        UNKNOWN,
        DOUBLE_FORFEIT,
        Result("1/2-0", "*", "Forfeit"),
        Result("0-1/2", "*", "Forfeit"),
        Result("+/-", "1-0", "White won by default"),
        Result("-/+", "0-1", "Black won by default"),
        Result("-/-", "*", "Both players defaulted"),
    )
} | {"1/2": DRAW, "(=)": DRAW, "=-=": DRAW}
_BY_SCORE |= {"+-": _BY_SCORE["+/-"], "-+": _BY_SCORE["-/+"]}  # ChessBase writes a default as +-- or --+
_BY_WORDS = {result.words.lower(): result for result in _BY_SCORE.values() if result.words != "Forfeit"}

_HALF = r"(?:½|1/2|1⁄2|0?[.,]5)"
_TO = rf"(?:[ ]?{DASH}{{1,2}}[ ]?|:|[ ]:[ ])"
WHITE = "white|wei(?:ß|ss)|(?:les[ ])?blancs|(?:las[ ])?blancas"
BLACK = "black|schwarz|(?:les[ ])?noirs|(?:las[ ])?negras"
_SIDE = f"(?:{WHITE}|{BLACK})"
LOSS_ON_TIME = r"""(?:(?:los(?:t|es)|forfeit(?:ed|s))~on~time | r[au]ns?~out~of~time
    | (?:overstep(?:ped|s)|exceed(?:ed|s))~the~time(?:[ -]limit|~control)? | überschritt~die~Zeit)""".replace(
    "~", r"\s+"
)
_WORDS = rf"""(?:and~)?(?:{_SIDE}~)?(?:{LOSS_ON_TIME}|(?:won|wins)~on~time)
    | {"|".join(sorted(_BY_WORDS, key=len, reverse=True)).replace(" ", "~")}
    | (?:and~)?(?:{_SIDE}~)?(?:resign(?:s|ed)|surrenders|(?:abandon(?:s|ed)|gives~up|gave~up)(?:~the~game)?)
    | (?:and~)?{_SIDE}~(?:wins|won|loses|lost) | and~(?:wins|won)
    | (?:and~)?(?:the~game~(?:is|was)~)?(?:drawn(?:~game)?|draw(?:~agreed)?|agreed~drawn) | and~draws
    | (?:(?:und|et|y)~)?(?:{_SIDE}~)?(?:g(?:ibt|iebt|ab)~auf|aufgegeben|abandonn?(?:ent|èrent|an|aron)|(?:se~)?rinden)
    | (?:und|et|y)~(?:{_SIDE}~)?(?:gewinnt|gagnent|ganan) | {_SIDE}~(?:gewinnt|gagnent|ganan)
    | remis | (?:partie~)?nulle | tablas
""".replace("~", r"\s+")
# The results that mean the same wherever they stand. 0-0, +/- and (=) depend on their place.
RESULT = rf"""(?: \* | (?:1{_TO}0|0{_TO}1(?!/)|{_HALF}{_TO}{_HALF}
        | (?i:forfeit,?\s+)?(?:{_HALF}{_TO}0|0{_TO}{_HALF})|1/2|½)(?![\w/])
    | (?i:{_WORDS})\b\.? )"""


def typeset(score: str) -> str:
    """Return a score as it is printed, with ½ and an en dash."""
    return score.replace("1/2", "½").replace("-", "–")


def result_of_score(text: str) -> Result | None:
    """Return the result that a score means when it is known to be a result, as in a Result tag."""
    score = re.sub(_HALF, "1/2", re.sub(r"(?i)\s|forfeit,?", "", text))
    score = re.sub(f"[{DASHES}]+|(?<=[0-9]):", "-", score).replace(":", "/")
    return _BY_SCORE.get(score)


def result_of(text: str, to_move: chess.Color | None = None) -> Result | None:
    """Return the result that a score or words state. A bare "Resigns" needs the side whose turn it is."""
    result = result_of_score(text)
    if result:
        return result
    words = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).lower().split()).rstrip(".")  # also "WhiteResigns"
    mated = re.fullmatch(r"(white|black) (?:is |was )?(?:check)?mated", words)
    if mated:
        return BLACK_WON if mated[1] == "white" else WHITE_WON
    if words in _BY_WORDS:
        return _BY_WORDS[words]
    score = translated_score(words)
    if score:
        return _BY_SCORE[score]
    if not re.fullmatch(RESULT, words, re.VERBOSE):
        return None
    if re.search("draw|remis|nulle|tablas", words):
        return DRAW
    side = re.search(f"({WHITE})|{BLACK}", words)
    if side:
        names_white = bool(side[1])
        names_the_winner = bool(re.search("wins|won|gewinnt|gagnent|ganan", words))
        return WHITE_WON if names_white == names_the_winner else BLACK_WON
    if to_move is None:
        return None
    return BLACK_WON if to_move else WHITE_WON
