"""The desktop window, built with Qt.

`shell/window.py` is the main module. `state/` holds what is open, `actions/` the commands, `parts/` shared widgets
and `dialogs/` the dialogs. The other folders hold the panes, which `shell/pane_list.py` lists.

A `Document` is a collection and a place in it; its `Loader` finds the games and its `Listing` filters them. The
`Workspace` passes on the active document's signals, and panes listen to it. Commands are found by id, such as
`file.save`. The move table keeps its rows line by line (`moves/outline.py`) and measures only those near the view.
Slow work is a generator that a `Task` runs off the GUI thread and cancels by no longer asking.

A scratch line is a list of moves beside the game (`game/scratch.py`). It is hung on the game as loose nodes, which
the first edit on them takes in. A stored tab has its lines under `scratch`, a key that may be missing.

The start is mostly imports, so a module that needs a heavy library or many of Qt's classes is imported where it is
first used.
"""
