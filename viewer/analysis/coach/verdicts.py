"""Remarks on mistakes, from a game's evaluations and the better lines that stand beside them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from viewer.analysis.chances import winning_chances
from viewer.analysis.coach.remark import Remark, Topic, Words, arrow, side_name, spoils
from viewer.analysis.coach.turn import PlayedMove, line_words, played, taken_in
from viewer.analysis.forcing import best_gain
from viewer.analysis.judgement import DECISIVE, INACCURACY, WINNING, EvaluationChange, swing_of
from viewer.game.comments import Evaluation, Shape
from viewer.game.evaluations import Profile, evaluation_after
from viewer.game.record import Node, follow, line_from
from viewer.notation.core.position import VALUES

Point = Callable[[Node], Remark | None]  # what a move achieves, as a clause
_STANDINGS = ((WINNING, "winning"), (DECISIVE, "clearly better"), (0.1, "slightly better"))
_named_as_best = re.compile(r"(\S{2,8}) was best\b").search  # as Lichess's analysis has it
_PLIES_TO_SHOW_A_LOSS = 3


def standing(value: Evaluation) -> str:
    chances = winning_chances(value)
    word = next((word for least, word in _STANDINGS if abs(chances) >= least), None)
    return f"{word} for {side_name(chances > 0)}" if word else "level"


def change_in_words(swing: EvaluationChange) -> str:
    was, now = standing(swing.before), standing(swing.after)
    side = now.partition(" for ")[2]
    return f"from {was.removesuffix(f' for {side}')} to {now}" if was != now else ""


def _better_move(turn: PlayedMove, swing: EvaluationChange) -> Node | None:
    """A variation is not taken for better unless it is said to be."""
    if named := _named_as_best(" ".join(turn.node.comments)):
        with suppress(ValueError):
            if (move := turn.before.parse_san(named[1])) and move != turn.move:
                return follow(turn.parent, move)
    for other in turn.parent.children:
        value = evaluation_after(other, turn.mover, {})
        if value and other.move and swing.chances(value) - swing.chances(swing.after) >= INACCURACY.least:
            return other
    return None


def punishment_of(turn: PlayedMove, turn_of: Callable[[Node], PlayedMove], profile: Profile) -> list[Node]:
    """The game itself, for as long as it was played well; else the line that was missed."""
    line: list[Node] = []
    node, mover = turn.node, not turn.mover
    while node.children and node.children[0].move and len(line) < _PLIES_TO_SHOW_A_LOSS:
        node = node.children[0]
        swing = swing_of(node, mover, profile)
        if swing and swing.fault:
            better = _better_move(turn_of(node), swing)
            return [*line, better, *line_from(better)][:_PLIES_TO_SHOW_A_LOSS] if better else line
        if not swing and (
            node.children or not played(turn.after, *(each.move for each in (*line, node))).is_checkmate()
        ):
            break
        line.append(node)
        mover = not mover
    return line


def _cost(turn: PlayedMove, line: list[Node]) -> Words:
    """The shortest part of the line that leaves the mover down, with nothing to take back."""
    moves = [node.move for node in line]
    for length in range(1, len(moves) + 1, 2):
        lost, won = taken_in(turn.before, (turn.move, *moves[:length]))
        down = sum(VALUES[kind] * (won[kind] - lost[kind]) for kind in won | lost)
        back = best_gain(played(turn.after, *moves[:length]))
        ends_in_a_capture = played(turn.after, *moves[: length - 1]).is_capture(moves[length - 1])
        if down > 0 and ends_in_a_capture and back and back.pawns <= 0 and not turn.run[1]:
            return (*line_words(turn.node, moves[:length]), f" wins {spoils(won, lost)}")
    return ()


def _why(
    turn: PlayedMove, swing: EvaluationChange, line: list[Node], seen: list[Remark], point: Point
) -> Remark | None:
    """The plainest reason that there is, as a clause."""

    def reason(*words: str | Node, also: Sequence[Shape] = ()) -> Remark:
        return Remark(Topic.VERDICT, words, [*(arrow("R", node.move) for node in line[:1]), *also])

    gist = point(line[0]) if line else None
    if swing.after.mate and swing.chances(swing.after) < 0:
        if swing.after.mate == 1 and line:
            return reason("it allows mate with ", line[0])
        return reason(f"it allows mate in {swing.after.mate}", *((", beginning with ", line[0]) if line else ()))
    if gist and gist.topic <= Topic.PIN:
        return reason("it allows ", line[0], ", which ", *gist.words, also=gist.shapes)
    if loss := next((each for each in seen if each.topic in (Topic.BLUNDER, Topic.HANGING)), None):
        return loss._replace(words=("it ", *loss.words))
    if cost := _cost(turn, line):
        return reason(*cost)
    if swing.before.mate and swing.chances(swing.before) > 0:
        return reason(f"it lets a mate in {swing.before.mate} go")
    if swing.fault is not INACCURACY and (change := change_in_words(swing)):
        return reason(*(("after ", line[0], " ") if line else ()), f"the game goes {change}")
    return None


def verdicts(
    turn: PlayedMove,
    swing: EvaluationChange,
    is_turning_point: bool,
    seen: list[Remark],
    point: Point,
    punishment: list[Node],
) -> Iterator[Remark]:
    """`seen` is what the board alone shows."""
    if not swing.fault:
        return
    loses_at_once = swing.after.mate and swing.fault is INACCURACY  # in a game that was lost already
    verdict = (
        "This hastens the end" if loses_at_once and swing.chances(swing.after) < 0 else f"This is {swing.fault.name}"
    )
    verdict += ", and the turning point" * is_turning_point
    why, said = (
        _why(turn, swing, punishment, seen, point),
        (Topic.BLUNDER, Topic.SACRIFICE, Topic.HANGING),
    )
    yield Remark(Topic.VERDICT, (verdict, ": ", *why.words) if why else (verdict,), why.shapes if why else (), said)
    if better := _better_move(turn, swing):
        gist = point(better)
        words = ("Better was ", better, *((", which ", *gist.words) if gist else ()))
        yield Remark(Topic.BETTER, words, [arrow("B", better.move), *(gist.shapes if gist else ())])
