"""Reads the sentences of the plain, detailed and insight commentary back into moves.

English has an expression of its own, since it also reads the wordings of `explain`, the coach and the insights.
"""

import re
from functools import cache

import chess

from viewer.notation.commentary.phrase_scanner import PhraseScanner
from viewer.notation.core.definition import RegexScanner, Scanner
from viewer.notation.core.languages import ENGLISH
from viewer.notation.core.pattern import MovePattern, Wing, square_named, squares_at, stated_capture
from viewer.notation.core.regex_parts import CHECK, END, PIECE_WORD, check_from, piece_from

_SQUARE = "[a-h][1-8]"
_REMARK_WORDS = (
    "forks|pins|recaptures|discovers|threatens|escapes|is|brings|gives|the|an?|and|on|to|by|in|attack|mate|one|check|only"
    "|legal|move|threefold|repetition|stalemate"
)
# A tilde stands for any white space, since pasted prose is wrapped anywhere.
_SENTENCE = rf"""(?:(?P<colour>white|black)(?:['’]s)?~)?
(?: (?P<side>king|queen)side~castling | castles~(?P<castled_side>king|queen)side | (?P<passes>pass(?:es)?)
  | drops~an?~(?P<dropped>{PIECE_WORD})~on~(?P<drop_square>{_SQUARE})
  | (?P<piece>{PIECE_WORD}|piece)
    (?: ~dropped~on~(?P<dropped_on>{_SQUARE})
      | (?: ~on~the~(?:(?P<file>[a-h])-\s*file|(?P<rank>[1-8])(?:st|nd|rd|th)~rank)
          | (?:~moves)?~(?:from|on)~(?P<origin>{_SQUARE}) )?
        (?: (?P<takes>~(?:to~capture|captures|takes)(?:~the~(?P<victim>{PIECE_WORD}|piece))?(?:~on)?) | (?:~moves)?~to )
        ~(?: (?P<target>{_SQUARE}) | the~(?P<target_file>[a-h])-\s*file )
        (?P<ep>,?~en~passant)? (?:,~landing~on~(?P<landing>{_SQUARE}))?
        (?: ,?~(?:and~)?promot(?:ed|es|ing)~to~(?:an?~)?(?P<promotion>{PIECE_WORD}) )?
    )
) (?P<check>{CHECK})? (?:(?<=\.)|{END}\.?)
(?: ~It(?>,?~(?:{_REMARK_WORDS}|{PIECE_WORD}|{_SQUARE})\b)++\. )*  # the remarks of the insight style
""".replace("~", r"\s+")


def _pattern(found: re.Match[str]) -> MovePattern:
    """Return what a matched English sentence states about its move."""
    colour = found["colour"].lower() == "white" if found["colour"] else None
    pattern = MovePattern(colour=colour, check=check_from(found["check"]))
    side = found["side"] or found["castled_side"]
    if side:
        return pattern._replace(castling=Wing(side[0].upper()))
    if found["passes"]:
        return pattern._replace(exact=chess.Move.null())
    piece = piece_from(found["piece"] or found["dropped"])
    name = found["drop_square"] or found["dropped_on"]
    if name:
        square = chess.parse_square(name.lower())
        return pattern._replace(exact=chess.Move(square, square, drop=piece or chess.PAWN))
    target = found["landing"] or found["target"]
    return pattern._replace(
        piece=piece,
        origins=square_named(found["origin"]) if found["origin"] else squares_at(found["file"], found["rank"]),
        targets=square_named(target) if target else squares_at(found["target_file"], None),
        capture=stated_capture(piece, says_takes=bool(found["takes"])),
        victim=piece_from(found["victim"]),
        en_passant=bool(found["ep"]),
        promotion=piece_from(found["promotion"]),
    )


@cache
def _scanner(language: str) -> Scanner:
    """Return a scanner for moves told as sentences in a language."""
    if language != ENGLISH:
        return PhraseScanner(language, ("plain", "detailed"))
    return RegexScanner(_SENTENCE, _pattern, ignore_case=True)


def sentence_scanner(language: str, _ignore_case: bool) -> Scanner:
    """Return the scanner of commentary sentences in a language. It always ignores letter case."""
    return _scanner(language)
