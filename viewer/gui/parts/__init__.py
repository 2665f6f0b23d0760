"""The small widgets, layouts, icons and colours that all panes are built from. The main module is `widgets.py`."""
