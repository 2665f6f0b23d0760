"""Sums up a game in three sentences: how it began, where it turned, and how it ended."""

from __future__ import annotations

import chess

from viewer.analysis.chances import winning_chances
from viewer.analysis.coach.coach import Coach
from viewer.analysis.coach.material import balance, lead_name
from viewer.analysis.coach.names import is_imbalance, side_name
from viewer.analysis.coach.opening_names import opening_name
from viewer.analysis.coach.remark import Topic
from viewer.analysis.coach.verdicts import LEVEL, change_name, standing
from viewer.analysis.coach.wording import Value, Wording, frame, in_a_row
from viewer.analysis.forcing import board_after, captures_on
from viewer.analysis.judgement import DECISIVE, EvaluationChange, accuracy, swings, turning_point
from viewer.game.record import Node, end_of_line, game_result, line_from
from viewer.notation.core.results import DRAW

_FEWEST_PLIES = 4
_PLIES_UNJUDGED = 2  # the first and a mate; with more gaps, the evaluations do not tell the game's story
_BRILLIANT = 3
_TACTICAL_TOPICS = (Topic.SACRIFICE, Topic.TACTIC)


def summary(coach: Coach) -> Value | None:
    """Return a game's summary, or None for a game that has hardly begun."""
    line = list(line_from(coach.game.root))
    if len(line) < _FEWEST_PLIES or not coach.knows_the_rules:
        return None
    found = list(swings(coach.game))
    if len(line) - len(found) > _PLIES_UNJUDGED:
        found = []
    middle = _turn(coach, found) if found else _decisive_tactic(coach, line) or _final_material(coach, line[-1])
    return in_a_row(
        [frame("sentence", sentence=each) for each in (_beginning(coach, line, found), middle, _end(coach))]
    )


def _sentence(key: str, /, **fields: Value) -> Wording:
    """Return a sentence of the summary, still without its full stop."""
    return Wording("summary", key, tuple(fields.items()))


def _number(coach: Coach, node: Node) -> int:
    """Return the move number of a move."""
    return coach.cursor.ply(node) // 2 + 1


def _beginning(coach: Coach, line: list[Node], found: list[EvaluationChange]) -> Wording:
    """Return the sentence on the opening, and on how long the game stayed level."""
    opening = coach.opening(line[-1])
    if opening:
        start = _sentence("opens", opening=opening_name(opening))
    else:
        start = _sentence("starts", number=_number(coach, line[0]))
    first_advantage = next((swing for swing in found if abs(winning_chances(swing.after)) >= DECISIVE), None)
    if first_advantage and first_advantage is not found[0]:
        return _sentence("level_until", start=start, number=_number(coach, first_advantage.node))
    return start


def _turn(coach: Coach, found: list[EvaluationChange]) -> Wording:
    """Return the sentence on the turning point of a game that has evaluations."""
    swing = turning_point(coach.game)
    if not swing:
        final = standing(found[-1].after)
        return _sentence("no_mistake") if final == LEVEL else _sentence("no_single_move", standing=final)
    number = _number(coach, swing.node)
    change = change_name(swing)
    if change:
        return _sentence("turns", number=number, side=side_name(swing.mover), move=swing.node, change=change)
    return _sentence("turns_a_little", number=number, side=side_name(swing.mover), move=swing.node)


def _decisive_tactic(coach: Coach, line: list[Node]) -> Wording | None:
    """Return the sentence on the deciding tactic or blunder, if the board shows one."""
    winner = {"1-0": chess.WHITE, "0-1": chess.BLACK}.get(game_result(coach.game).pgn)
    firsts = [(node, remark) for node in line for remark in coach.remarks(node)[:1] if remark.is_clause]
    tactics = [
        (node, remark)
        for node, remark in firsts
        if remark.topic in _TACTICAL_TOPICS and winner in (None, coach.cursor.ply(node) % 2 == 0)
    ]
    tactics = tactics or [(node, remark) for node, remark in firsts if remark.topic is Topic.BLUNDER]
    if not tactics:
        return None
    node, remark = max(reversed(tactics), key=lambda tactic: (_BRILLIANT in tactic[0].nags, -tactic[1].topic))
    side = side_name(coach.cursor.ply(node) % 2 == 0)
    return _sentence("key_move", number=_number(coach, node), side=side, move=node, clause=remark.wording)


def _final_material(coach: Coach, last: Node) -> Wording:
    """Return the sentence on the material at the end, once a trade that the last move began is over."""
    was_a_capture = bool(last.move and coach.cursor.facts(last).victim)
    board = coach.cursor.at(last).board
    board = board_after(board, *(captures_on(board, last.move.to_square) if was_a_capture else ()))
    lead = balance(board, chess.WHITE)
    if not lead:
        return _sentence("material_level")
    gain = lead_name(board, lead > 0)
    return _sentence(
        "material_imbalance" if is_imbalance(gain) else "material_ahead", side=side_name(lead > 0), gain=gain
    )


def _end(coach: Coach) -> Wording:
    """Return the sentence on the result, with the accuracy if it is known."""
    last = end_of_line(coach.game.root)
    result = game_result(coach.game)
    board = coach.cursor.at(last).board
    number = _number(coach, last)
    if board.is_checkmate():
        ending = _sentence("mates", side=side_name(not board.turn), number=number)
    elif result.pgn in ("1-0", "0-1"):
        ending = _sentence("wins", side=side_name(result.pgn == "1-0"), number=number)
    else:
        ending = _sentence("drawn" if result.pgn == DRAW.pgn else "stops", number=number)
    figures = accuracy(coach.game)
    if not figures:
        return ending
    return _sentence(
        "with_accuracy", ending=ending, white=round(figures[chess.WHITE]), black=round(figures[chess.BLACK])
    )
