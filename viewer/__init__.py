"""Scoresheet reads chess games in any notation and writes them in any other.

The names in `__all__` are the whole public API; the subpackages are private. See docs/python-api.md.

>>> import viewer
>>> game, = viewer.read_text("1. P-K4 P-K4 2. Kt-KB3")
>>> viewer.write_game(game, "san", format="moves")
'e4 e5 Nf3\\n'
"""

from typing import TYPE_CHECKING

__version__ = "3.0.0"
__all__ = ["Game", "Node", "Problem", "ReadError", "notations", "read_path", "read_text", "write_game", "write_move"]

if TYPE_CHECKING:
    from viewer.api import Game, Node, Problem, ReadError, notations, read_path, read_text, write_game, write_move
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that each command pays only for what it needs.
        if name not in __all__:
            raise AttributeError(f"module 'viewer' has no attribute {name!r}")
        from viewer import api

        return getattr(api, name)
