"""A game in three sentences: how it began, where it turned, and how it ended."""

from __future__ import annotations

import chess

from viewer.analysis.chances import winning_chances
from viewer.analysis.coach.coach import Coach, opening_in_words
from viewer.analysis.coach.material import balance
from viewer.analysis.coach.remark import Topic, Words, side_name
from viewer.analysis.coach.verdicts import change_in_words, standing
from viewer.analysis.judgement import DECISIVE, EvaluationChange, accuracy, swings, turning_point
from viewer.game.record import Node, end_of_line, game_result, line_from
from viewer.notation.core.results import DRAW

_FEWEST_PLIES = 4
_PLIES_UNJUDGED = 2  # the first and a mate; with more gaps, the evaluations do not tell the game's story
_BRILLIANT = 3
_BLOWS = (Topic.SACRIFICE, Topic.TACTIC)


def summary(coach: Coach) -> Words:
    """Nothing for a game that has hardly begun."""
    line = list(line_from(coach.game.root))
    if len(line) < _FEWEST_PLIES or not coach.knows_the_rules:
        return ()
    found = list(swings(coach.game))
    if len(line) - len(found) > _PLIES_UNJUDGED:
        found = []
    middle = _turn(coach, found) if found else _decisive_blow(coach, line)
    return (_beginning(coach, line, found), " ", *middle, " ", _end(coach))


def _number(coach: Coach, node: Node) -> int:
    return coach.cursor.ply(node) // 2 + 1


def _beginning(coach: Coach, line: list[Node], found: list[EvaluationChange]) -> str:
    opening = coach.opening(line[-1])
    start = (
        f"The game opens with {opening_in_words(opening)}"
        if opening
        else f"The game starts at move {_number(coach, line[0])}"
    )
    tilt = next((swing for swing in found if abs(winning_chances(swing.after)) >= DECISIVE), None)
    if tilt and tilt is not found[0]:
        return f"{start}, and neither side is clearly better until move {_number(coach, tilt.node)}."
    return f"{start}."


def _turn(coach: Coach, found: list[EvaluationChange]) -> Words:
    if swing := turning_point(coach.game):
        place = f"It turns at move {_number(coach, swing.node)}, where {side_name(swing.mover)}'s "
        change = change_in_words(swing)
        return (place, swing.node, f" takes it {change}." if change else " gives most away.")
    if standing(found[-1].after) == "level":
        return ("Neither side makes a serious mistake.",)
    return (f"No single move decides it, and it ends {standing(found[-1].after)}.",)


def _decisive_blow(coach: Coach, line: list[Node]) -> Words:
    winner = {"1-0": chess.WHITE, "0-1": chess.BLACK}.get(game_result(coach.game).pgn)
    firsts = [(node, remark) for node in line for remark in coach.remarks(node)[:1] if remark.is_clause]
    blows = [
        each for each in firsts if each[1].topic in _BLOWS and winner in (None, coach.cursor.ply(each[0]) % 2 == 0)
    ]
    blows = blows or [each for each in firsts if each[1].topic is Topic.BLUNDER]
    if blows:
        node, remark = max(reversed(blows), key=lambda blow: (_BRILLIANT in blow[0].nags, -blow[1].topic))
        mover = side_name(coach.cursor.ply(node) % 2 == 0)
        return (f"At move {_number(coach, node)} {mover} plays ", node, ", which ", *remark.words, ".")
    lead = balance(coach.cursor.at(line[-1]).board, chess.WHITE)
    if not lead:
        return ("At the end material is level.",)
    points = f"{abs(lead)} point{'s' * (abs(lead) > 1)}"
    return (f"At the end {side_name(lead > 0)} is ahead in material, by {points}.",)


def _end(coach: Coach) -> str:
    last, result, figures = end_of_line(coach.game.root), game_result(coach.game), accuracy(coach.game)
    board, number = coach.cursor.at(last).board, _number(coach, last)
    if board.is_checkmate():
        text = f"{side_name(not board.turn)} gives mate on move {number}"
    elif result.pgn in ("1-0", "0-1"):
        text = f"{side_name(result.pgn == '1-0')} wins after {number} moves"
    else:
        text = f"It is drawn after {number} moves" if result.pgn == DRAW.pgn else f"The record stops at move {number}"
    if figures:
        return f"{text} (accuracy: White {figures[chess.WHITE]:.0f}%, Black {figures[chess.BLACK]:.0f}%)."
    return f"{text}."
