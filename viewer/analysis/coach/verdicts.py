"""Finds remarks on mistakes, from a game's evaluations and the better lines that stand beside them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from viewer.analysis.chances import winning_chances
from viewer.analysis.coach.material import taken_in, worth
from viewer.analysis.coach.names import gain_name, line_name, number_name, side_name
from viewer.analysis.coach.played_move import PlayedMove
from viewer.analysis.coach.remark import Remark, Topic, arrow
from viewer.analysis.coach.wording import Wording, clause, frame, sentence, word
from viewer.analysis.forcing import best_gain, board_after
from viewer.analysis.judgement import BLUNDER, DECISIVE, INACCURACY, MISTAKE, WINNING, EvaluationChange, swing_of
from viewer.game.comments import Evaluation, Shape
from viewer.game.evaluations import Profile, evaluation_after
from viewer.game.record import Node, follow, line_from

Points = Callable[[Node], list[Remark]]  # what a move achieves, as clauses
LEVEL = word("level")
_STANDINGS = ((WINNING, "winning"), (DECISIVE, "clearly_better"), (0.1, "slightly_better"))
_FAULT_NAMES = {BLUNDER: "blunder", MISTAKE: "mistake", INACCURACY: "inaccuracy"}
_named_as_best = re.compile(r"(\S{2,8}) was best\b").search  # as Lichess's analysis has it
_PLIES_TO_SHOW_A_LOSS = 3
_POINTS_WORTH_NAMING = 2  # a lesser point is seldom why a move is better


def standing(value: Evaluation) -> Wording:
    """Name an evaluation, as in "level" or "clearly better for White"."""
    chances = winning_chances(value)
    key = next((key for least, key in _STANDINGS if abs(chances) >= least), None)
    return frame("standing_for", standing=word(key), side=side_name(chances > 0)) if key else LEVEL


def change_name(swing: EvaluationChange) -> Wording | None:
    """Name a swing as in "from level to winning for Black", unless the words would stay the same."""
    was = standing(swing.before)
    now = standing(swing.after)
    return frame("change", before=was, after=now) if was != now else None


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


def _cost(played: PlayedMove, line: list[Node]) -> Wording | None:
    """Name the shortest part of the line that leaves the mover down, with nothing to take back."""
    moves = [node.move for node in line]
    for length in range(1, len(moves) + 1, 2):
        lost, won = taken_in(played.before, (played.move, *moves[:length]), played.mover)
        back = best_gain(board_after(played.after, *moves[:length]))
        ends_in_a_capture = board_after(played.after, *moves[: length - 1]).is_capture(moves[length - 1])
        if worth(won) > worth(lost) and ends_in_a_capture and back and back.pawns <= 0 and not played.is_recapture:
            return frame("line_wins", line=line_name(played.node, moves[:length]), gain=gain_name(won, lost))
    return None


def _why(
    played: PlayedMove, swing: EvaluationChange, line: list[Node], seen: list[Remark], points: Points
) -> tuple[Wording | None, Sequence[Shape]]:
    """Return the plainest reason why a move is a mistake, with the shapes that show it."""
    shapes = [arrow("R", node.move) for node in line[:1]]
    if swing.after.mate and swing.chances(swing.after) < 0:
        return frame("it", clause=_allowed_mate(swing.after.mate, line)), shapes
    idea = next(iter(points(line[0])), None) if line else None
    if idea and idea.topic <= Topic.PIN:
        return frame("it_allows", move=line[0], clause=idea.wording), [*shapes, *idea.shapes]
    loss = next((remark for remark in seen if remark.topic in (Topic.BLUNDER, Topic.HANGING, Topic.MISSED)), None)
    if loss:
        return frame("it", clause=loss.wording), loss.shapes
    cost = _cost(played, line)
    if cost:
        return cost, shapes
    if swing.before.mate and swing.chances(swing.before) > 0:
        return frame("it", clause=clause("misses_mate_in", number=number_name(swing.before.mate))), []
    change = change_name(swing)
    if not change or swing.fault is INACCURACY:
        return None, []
    return frame("game_goes_after", move=line[0], change=change) if line else frame("game_goes", change=change), shapes


def _allowed_mate(moves: int, line: list[Node]) -> Wording:
    """Say that a move allows mate in so many moves, with the first of them if it is known."""
    if not line:
        return clause("allows_mate_in", number=number_name(moves))
    if moves == 1:
        return clause("allows_mate", move=line[0])
    return clause("allows_mate_from", number=number_name(moves), move=line[0])


def _tells_apart(idea: Remark, played: PlayedMove, seen: list[Remark]) -> bool:
    """Tell whether the point of a better move is one that the played move lacks."""
    if idea.topic is Topic.DEFENCE:
        threat = played.danger.line[:1]
        is_left_open = played.reply and played.reply.pawns > 0 and played.reply.line[:1] == threat
        return bool(is_left_open) or (
            idea.wording.key == "stops_mate" and any(own.topic is Topic.BLUNDER for own in seen)
        )
    if idea.topic is Topic.POSITION:
        return not played.is_recapture and all(own.wording.key != idea.wording.key for own in seen)
    targets = {shape.head for shape in idea.shapes}
    return not any(own.topic is idea.topic and targets & {shape.head for shape in own.shapes} for own in seen)


def verdicts(
    played: PlayedMove,
    swing: EvaluationChange,
    is_turning_point: bool,
    *,
    seen: list[Remark],
    points: Points,
    punishment: list[Node],
) -> Iterator[Remark]:
    """Yield the remarks that call a move a mistake and name a better one. `seen` is what the board alone shows."""
    assert swing.fault
    was_lost_anyway = swing.fault is INACCURACY and swing.after.mate and swing.chances(swing.after) < 0
    verdict = (
        sentence("hastens_the_end") if was_lost_anyway else sentence("verdict", fault=word(_FAULT_NAMES[swing.fault]))
    )
    if is_turning_point:
        verdict = sentence("turning_point", verdict=verdict)
    reason, shapes = _why(played, swing, punishment, seen, points)
    yield Remark(
        Topic.VERDICT, sentence("verdict_and_reason", verdict=verdict, reason=reason) if reason else verdict, shapes
    )
    better = _better_move(played, swing)
    if not better:
        return
    idea = next((idea for idea in points(better)[:_POINTS_WORTH_NAMING] if _tells_apart(idea, played, seen)), None)
    wording = sentence("better_because", move=better, clause=idea.wording) if idea else sentence("better", move=better)
    yield Remark(Topic.BETTER, wording, [arrow("B", better.move), *(idea.shapes if idea else ())])
