"""Sums up a game in three sentences: how it began, where it turned, and how it ended."""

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
_TACTICAL_TOPICS = (Topic.SACRIFICE, Topic.TACTIC)


def summary(coach: Coach) -> Words:
    """Return a game's summary, or no words for a game that has hardly begun."""
    line = list(line_from(coach.game.root))
    if len(line) < _FEWEST_PLIES or not coach.knows_the_rules:
        return ()
    found = list(swings(coach.game))
    if len(line) - len(found) > _PLIES_UNJUDGED:
        found = []
    middle = _turn(coach, found) if found else _decisive_tactic(coach, line)
    return (_beginning(coach, line, found), " ", *middle, " ", _end(coach))


def _number(coach: Coach, node: Node) -> int:
    """Return the move number of a move."""
    return coach.cursor.ply(node) // 2 + 1


def _beginning(coach: Coach, line: list[Node], found: list[EvaluationChange]) -> str:
    """Return the sentence on the opening, and on how long the game stayed level."""
    opening = coach.opening(line[-1])
    start = (
        f"The game opens with {opening_in_words(opening)}"
        if opening
        else f"The game starts at move {_number(coach, line[0])}"
    )
    first_advantage = next((swing for swing in found if abs(winning_chances(swing.after)) >= DECISIVE), None)
    if first_advantage and first_advantage is not found[0]:
        return f"{start}, and neither side is clearly better until move {_number(coach, first_advantage.node)}."
    return f"{start}."


def _turn(coach: Coach, found: list[EvaluationChange]) -> Words:
    """Return the sentence on the turning point of a game that has evaluations."""
    swing = turning_point(coach.game)
    if swing:
        place = f"It turns at move {_number(coach, swing.node)}, where {side_name(swing.mover)}'s "
        change = change_in_words(swing)
        return (place, swing.node, f" takes it {change}." if change else " gives most away.")
    if standing(found[-1].after) == "level":
        return ("Neither side makes a serious mistake.",)
    return (f"No single move decides it, and it ends {standing(found[-1].after)}.",)


def _decisive_tactic(coach: Coach, line: list[Node]) -> Words:
    """Return the sentence on the deciding tactic or blunder, or else on the final material."""
    winner = {"1-0": chess.WHITE, "0-1": chess.BLACK}.get(game_result(coach.game).pgn)
    firsts = [(node, remark) for node in line for remark in coach.remarks(node)[:1] if remark.is_clause]
    tactics = [
        (node, remark)
        for node, remark in firsts
        if remark.topic in _TACTICAL_TOPICS and winner in (None, coach.cursor.ply(node) % 2 == 0)
    ]
    tactics = tactics or [(node, remark) for node, remark in firsts if remark.topic is Topic.BLUNDER]
    if tactics:
        node, remark = max(reversed(tactics), key=lambda tactic: (_BRILLIANT in tactic[0].nags, -tactic[1].topic))
        mover = side_name(coach.cursor.ply(node) % 2 == 0)
        return (f"At move {_number(coach, node)} {mover} plays ", node, ", which ", *remark.words, ".")
    lead = balance(coach.cursor.at(line[-1]).board, chess.WHITE)
    if not lead:
        return ("At the end material is level.",)
    points = "1 point" if abs(lead) == 1 else f"{abs(lead)} points"
    return (f"At the end {side_name(lead > 0)} is ahead in material, by {points}.",)


def _end(coach: Coach) -> str:
    """Return the sentence on the result, with the accuracy if it is known."""
    last = end_of_line(coach.game.root)
    result = game_result(coach.game)
    figures = accuracy(coach.game)
    board = coach.cursor.at(last).board
    number = _number(coach, last)
    if board.is_checkmate():
        text = f"{side_name(not board.turn)} gives mate on move {number}"
    elif result.pgn in ("1-0", "0-1"):
        text = f"{side_name(result.pgn == '1-0')} wins after {number} moves"
    else:
        text = f"It is drawn after {number} moves" if result.pgn == DRAW.pgn else f"The record stops at move {number}"
    if figures:
        return f"{text} (accuracy: White {figures[chess.WHITE]:.0f}%, Black {figures[chess.BLACK]:.0f}%)."
    return f"{text}."
