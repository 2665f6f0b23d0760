"""Finds remarks on mistakes, from a game's evaluations and the better lines that stand beside them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from viewer.analysis.chances import winning_chances
from viewer.analysis.coach.played_move import PlayedMove, board_after, line_words, taken_in
from viewer.analysis.coach.remark import Remark, Topic, Words, arrow, gain_in_words, side_name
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
    """Put an evaluation in words, as in "level" or "clearly better for White"."""
    chances = winning_chances(value)
    word = next((word for least, word in _STANDINGS if abs(chances) >= least), None)
    return f"{word} for {side_name(chances > 0)}" if word else "level"


def change_in_words(swing: EvaluationChange) -> str:
    """Describe a swing as in "from level to winning for Black", or as "" if the words stay the same."""
    was = standing(swing.before)
    now = standing(swing.after)
    side = now.partition(" for ")[2]
    return f"from {was.removesuffix(f' for {side}')} to {now}" if was != now else ""


def _better_move(played: PlayedMove, swing: EvaluationChange) -> Node | None:
    """Return the alternative that a comment names as best, or that has a clearly better evaluation."""
    named = _named_as_best(" ".join(played.node.comments))
    if named:
        with suppress(ValueError):
            move = played.before.parse_san(named[1])
            if move and move != played.move:
                return follow(played.parent, move)
    for other in played.parent.children:
        value = evaluation_after(other, played.mover, {})
        if value and other.move and swing.chances(value) - swing.chances(swing.after) >= INACCURACY.least:
            return other
    return None


def punishment_of(played: PlayedMove, played_move_of: Callable[[Node], PlayedMove], profile: Profile) -> list[Node]:
    """Return the moves that punish a mistake: the game's while they are good, and then the missed line."""
    line: list[Node] = []
    node = played.node
    mover = not played.mover
    while node.children and node.children[0].move and len(line) < _PLIES_TO_SHOW_A_LOSS:
        node = node.children[0]
        swing = swing_of(node, mover, profile)
        if swing and swing.fault:
            better = _better_move(played_move_of(node), swing)
            return [*line, better, *line_from(better)][:_PLIES_TO_SHOW_A_LOSS] if better else line
        if not swing and (
            node.children or not board_after(played.after, *(step.move for step in (*line, node))).is_checkmate()
        ):
            break
        line.append(node)
        mover = not mover
    return line


def _cost(played: PlayedMove, line: list[Node]) -> Words:
    """Describe the shortest part of the line that leaves the mover down, with nothing to take back."""
    moves = [node.move for node in line]
    for length in range(1, len(moves) + 1, 2):
        lost, won = taken_in(played.before, (played.move, *moves[:length]))
        down = sum(VALUES[kind] * (won[kind] - lost[kind]) for kind in won | lost)
        back = best_gain(board_after(played.after, *moves[:length]))
        ends_in_a_capture = board_after(played.after, *moves[: length - 1]).is_capture(moves[length - 1])
        if down > 0 and ends_in_a_capture and back and back.pawns <= 0 and not played.earlier_captures:
            return (*line_words(played.node, moves[:length]), f" wins {gain_in_words(won, lost)}")
    return ()


def _why(
    played: PlayedMove, swing: EvaluationChange, line: list[Node], seen: list[Remark], point: Point
) -> Remark | None:
    """Return the plainest reason why a move is a mistake, as a clause."""

    def reason(*words: str | Node, also: Sequence[Shape] = ()) -> Remark:
        """Return a verdict in these words, with a red arrow for the line's first move."""
        return Remark(Topic.VERDICT, words, [*(arrow("R", node.move) for node in line[:1]), *also])

    idea = point(line[0]) if line else None
    if swing.after.mate and swing.chances(swing.after) < 0:
        if swing.after.mate == 1 and line:
            return reason("it allows mate with ", line[0])
        return reason(f"it allows mate in {swing.after.mate}", *((", beginning with ", line[0]) if line else ()))
    if idea and idea.topic <= Topic.PIN:
        return reason("it allows ", line[0], ", which ", *idea.words, also=idea.shapes)
    loss = next((candidate for candidate in seen if candidate.topic in (Topic.BLUNDER, Topic.HANGING)), None)
    if loss:
        return loss._replace(words=("it ", *loss.words))
    cost = _cost(played, line)
    if cost:
        return reason(*cost)
    if swing.before.mate and swing.chances(swing.before) > 0:
        return reason(f"it lets a mate in {swing.before.mate} go")
    change = change_in_words(swing)
    if change and swing.fault is not INACCURACY:
        return reason(*(("after ", line[0], " ") if line else ()), f"the game goes {change}")
    return None


def verdicts(
    played: PlayedMove,
    swing: EvaluationChange,
    is_turning_point: bool,
    seen: list[Remark],
    point: Point,
    punishment: list[Node],
) -> Iterator[Remark]:
    """Yield the remarks that call a move a mistake and name a better one. `seen` is what the board alone shows."""
    if not swing.fault:
        return
    loses_at_once = swing.after.mate and swing.fault is INACCURACY  # in a game that was lost already
    verdict = (
        "This hastens the end" if loses_at_once and swing.chances(swing.after) < 0 else f"This is {swing.fault.name}"
    )
    if is_turning_point:
        verdict += ", and the turning point"
    why = _why(played, swing, punishment, seen, point)
    covers = (Topic.BLUNDER, Topic.SACRIFICE, Topic.HANGING)
    if why:
        yield Remark(Topic.VERDICT, (verdict, ": ", *why.words), why.shapes, covers=covers)
    else:
        yield Remark(Topic.VERDICT, (verdict,), covers=covers)
    better = _better_move(played, swing)
    if better:
        idea = point(better)
        words = ("Better was ", better, *((", which ", *idea.words) if idea else ()))
        yield Remark(Topic.BETTER, words, [arrow("B", better.move), *(idea.shapes if idea else ())])
