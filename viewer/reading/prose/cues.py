"""What the words before a move say of it. They only weigh the places where it is tried."""

import re
from enum import Enum, auto
from typing import NamedTuple

import chess

from viewer.notation.core.results import BLACK, WHITE


class Relation(Enum):
    """How a move in a note relates to the move before it."""

    INSTEAD = auto()  # of the move before
    REPLY = auto()
    PLAN = auto()  # by the side that has just moved


_RELATIONS = re.compile(
    r"""(?i)(?=[abdfimnoprstvw])\b(?:
      (?P<INSTEAD>or|nor|not|instead|than|rather|better|alternative\w*|oder|statt|besser|nicht|ou|mieux|mejor)
    | (?P<REPLY>because|account|prevent\w*|stop\w*|avoid\w*|repl(?:y|ies)|answer\w*|allow\w*|met|wegen|verhinder\w+)
    | (?P<PLAN>threat\w*|intend\w*|idea|plan\w*|prepar\w+|followed|droh\w+|nebst|menac\w+|suivi|amenaz\w+|seguido)
    )\b""",
    re.VERBOSE,
)
_SIDES = re.compile(rf"(?i)(?=[wblsn])\b(?:(?P<white>{WHITE})|{BLACK})\b")
_SENTENCE_END = re.compile(r"[.!?:][\"')]?\s+(?=[^\sa-z]|$)")
_JOINS_A_PLAN = re.compile(r"\s*+(?:,|and|und|et|y|,?\s*+(?:and\s+)?then)\s*+")
_PLACES_A_MAN = re.compile(
    r"(?i)\b(?:on|at|to|from|via|onto|the|squares?|diagonal|point|pawns?|knight|bishop|rook|queen|king|weak\w*|control\w*(?:\s+of)?"
    r"|attack\w*|defend\w*|protect\w*|cover\w*|guard\w*|occup\w+|auf|nach|von|feld|bauern?|sur|en|case|casilla|[a-h][1-8],?(?:\s+(?:and|or))?)\s+$"
)
_NAMES_A_MAN = re.compile(r"(?i)[-–/]|\s(?:square|pawn|knight|bishop|rook|paper|is\s+weak)")
_ANSWERED_BY = re.compile(
    rf"(?i),?\s+(?:as|for|because|since|denn|weil|car)\s+(?:then\s+)?(?:(?P<white>{WHITE})|{BLACK})\s+(?:would|could|can|then)\b"
)
_SIDE_PLAYS = re.compile(
    rf"""(?i)(?=[wblsn])\b(?:(?P<white>{WHITE})|{BLACK})(?:['’]s\s+(?:\w+\s+)?(?:reply|answer|move)\s+(?:is|was)
    |(?:\s+(?:can|could|must|should|will|would|may|might|has|had|now|then|not|to|from|only|also)){{0,3}}
     \s+(?:play|repl|answer|threaten|spielt|droht|antwortet)\w*(?:\s+with)?)\s+$""",
    re.VERBOSE,
)
_ALTERNATIVE = re.compile(r"(?i)\b(?:or|nor|not|oder|ou|o)\s+$")
_WAS_PLAYED = re.compile(r"(?i)(?<!have\s)(?<!had\s)(?<!be\s)\b(?:played|continued|went|replied|folgte|spielte)\W+$")
_WAS_NOT_PLAYED = re.compile(
    r"""(?ix)\b(?: (?:worse|weaker|inferior|better|stronger|safer)\s+(?:is|was|would\s+(?:be|have\s+been))
    | (?:could|should|might|would)\s+(?:\w+\s+)?have\s+(?:\w+\s+)?(?:played|tried|chosen|continued)
    | (?:besser|schlechter|stärker|schwächer)\s+(?:ist|war|wäre) )\W+$"""
)
_ON_MOVE = re.compile(
    r"""(?ix)\b(?: (?:on|at)\s+move\s+(\d{1,3}) | (?:on|at|for)\s+(?:his|her|the)\s+(\d{1,3})(?:st|nd|rd|th|d)\s+move
    | im\s+(\d{1,3})\.\s+Zug | au\s+(\d{1,3})e\s+coup | en\s+la\s+jugada\s+(\d{1,3}) )"""
)
_LOOK_BACK = 200
_A_FEW_WORDS = 30  # letters


class Cue(NamedTuple):
    """What the words of its sentence say of the move that follows them."""

    side: chess.Color | None
    relation: Relation | None
    opens_sentence: bool  # no other move stands before it in its sentence
    joins: bool  # only "and" or a comma stands between it and the move before
    number: int | None  # as in "on move 5"


def cue_before(text: str, start: int, previous_end: int) -> Cue:
    """Return what the words between the previous move and the one at `start` say of the latter."""
    words = text[max(previous_end, start - _LOOK_BACK) : start]
    *earlier, words = _SENTENCE_END.split(words)
    sides = list(_SIDES.finditer(words))
    relations = list(_RELATIONS.finditer(words))
    relation = Relation[relations[-1].lastgroup or ""] if relations else None
    on_move = _ON_MOVE.search(words)
    return Cue(
        side=bool(sides[-1]["white"]) if sides else None,
        relation=relation,
        opens_sentence=bool(earlier),
        joins=bool(_JOINS_A_PLAN.fullmatch(words)),
        number=int(on_move[on_move.lastindex or 0]) if on_move else None,
    )


def side_that_plays(text: str, start: int) -> chess.Color | None:
    """Return the side that words such as "Black's reply is" or "if White plays" give this move to."""
    found = _SIDE_PLAYS.search(text, max(0, start - 2 * _A_FEW_WORDS), start)
    return bool(found["white"]) if found else None


def names_a_square(text: str, start: int, end: int) -> bool:
    """Return whether the word names a square and no move, as in "the pawn on e4" and "the e4 square"."""
    return bool(_PLACES_A_MAN.search(text[max(0, start - _A_FEW_WORDS) : start]) or _NAMES_A_MAN.match(text, end))


def is_an_alternative(text: str, start: int) -> bool:
    """Return whether a word such as "or" or "not" leads to this move."""
    return bool(_ALTERNATIVE.search(text, max(0, start - _A_FEW_WORDS), start))


def is_said_to_be_played(text: str, start: int) -> bool:
    """Return whether a word such as "played" or "continued" leads to this move."""
    return bool(_WAS_PLAYED.search(text, max(0, start - _A_FEW_WORDS), start))


def is_said_to_be_unplayed(text: str, start: int) -> bool:
    """Return whether words such as "Worse is" or "could have tried" lead to this move."""
    return bool(_WAS_NOT_PLAYED.search(text, max(0, start - 2 * _A_FEW_WORDS), start))


def side_by_its_answer(text: str, end: int) -> chess.Color | None:
    """Return the side that the words after a move imply: before ", as White would take" it is Black."""
    found = _ANSWERED_BY.match(text, end)
    return not found["white"] if found else None
