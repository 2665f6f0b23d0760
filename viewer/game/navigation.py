"""Where a step or a selection leads in a game's tree."""

from viewer.game.record import Node, path_to, variation_start


def next_variation(node: Node) -> Node | None:
    """Return the next alternative to this move or, if there is none, the first alternative to the next move."""
    siblings = node.parent.children if node.parent and node in node.parent.children else [node]
    choices = siblings[siblings.index(node) + 1 :] or node.children[1:]
    return choices[0] if choices else None


def out_of_variation(node: Node) -> Node | None:
    """Return the move that this move's variation replaces, or None on the main line."""
    start = variation_start(node)
    return next(iter(start.parent.children), start.parent) if start and start.parent else None


def moves_between(anchor: Node, node: Node) -> list[Node]:
    """Return the moves from one node to the other or, if they are on different lines, from where those part."""
    first, second = path_to(anchor), path_to(node)
    shared = sum(one is other for one, other in zip(first, second, strict=False))
    if shared == min(len(first), len(second)):
        return max(first, second, key=len)[max(0, shared - 1) :]
    return second[shared:]
