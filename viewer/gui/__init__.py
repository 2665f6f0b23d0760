"""The desktop window, built with Qt.

`shell/window.py` is the main module. `state/` holds what is open, `actions/` the commands, `parts/` shared widgets
and `dialogs/` the dialogs. The other folders hold the panes, which `shell/pane_list.py` lists.
"""
