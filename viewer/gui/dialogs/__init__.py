"""The window's dialogs, one in each module. The main module, `base.py`, has what they share."""
