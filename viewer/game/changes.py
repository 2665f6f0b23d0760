"""What an edit overwrote. Undoing it puts just that back, so both cost what they change and not what the game holds."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from viewer.game.record import Game, Node

Fields = dict[str, Any]


class Change:
    """The fields of a game and of its moves as they were before one edit, by which it is undone and redone.

    An edit may change the game's own fields freely, and a move's only after `touch`. New moves need none.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self._game_fields = vars(game) | {"tags": dict(game.tags), "problems": list(game.problems)}
        self._node_fields: dict[Node, Fields] = {}

    def touch(self, node: Node) -> Node:
        """Remember a move's fields before the edit changes them, and return the move."""
        self._node_fields.setdefault(node, vars(node) | {"children": list(node.children)})
        return node

    @property
    def touched(self) -> list[Node]:
        """Return the nodes whose earlier state this change has recorded."""
        return list(self._node_fields)

    @property
    def changed_tags(self) -> bool:
        """Tell whether the game's tags differ from those recorded."""
        return bool(self._game_fields["tags"] != self.game.tags)

    def former_children(self, node: Node) -> list[Node]:
        """Return the children that a touched move had before the edit."""
        children: list[Node] = self._node_fields[node]["children"]
        return children

    def swap(self) -> None:
        """Undo the change, or redo it if it is undone."""
        self._game_fields, self.game.__dict__ = self.game.__dict__, self._game_fields
        for node, fields in self._node_fields.items():
            self._node_fields[node], node.__dict__ = node.__dict__, fields


# Changes the game at the node, and returns the node to show afterwards.
Edit = Callable[[Change, Node], Node]
