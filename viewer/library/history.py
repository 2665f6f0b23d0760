"""The steps that can be undone and redone. Each holds the other state, and swaps it for the present one."""

from __future__ import annotations

from dataclasses import dataclass

from viewer.game.changes import Change
from viewer.game.record import Node
from viewer.library.order import Order


@dataclass
class GameStep:
    """An edit of one game that can be undone and redone."""

    name: str
    id: int
    change: Change
    other_revision: int
    other_node: Node  # to be shown in the other state
    node: Node
    starts_from_bytes: bool = False  # the other state was read from the game's present bytes


@dataclass
class OrderStep:
    """An addition, deletion or reordering of games that can be undone and redone."""

    name: str
    ids: Order  # the games that came, went or moved
    other_order: Order
    arrivals: int  # how many games had come from the disk when `other_order` held


Step = GameStep | OrderStep


class History:
    """The undo and redo stacks of a collection."""

    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, step: Step) -> None:
        """Record a step as done, and forget those that could be redone."""
        self.done.append(step)
        self.undone.clear()

    def undo(self) -> Step:
        """Move the last done step to the undone ones, and return it."""
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Step:
        """Move the last undone step back to the done ones, and return it."""
        self.done.append(self.undone.pop())
        return self.done[-1]

    def forget_game(self, id: int) -> None:
        for steps in (self.done, self.undone):
            steps[:] = [step for step in steps if not (isinstance(step, GameStep) and step.id == id)]
