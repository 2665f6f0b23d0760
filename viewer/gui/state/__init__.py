"""Holds what is open and where the user is in it; nothing here draws.

The main module is `workspace.py`. Its `Workspace` has a `Document` for each tab, and panes follow its signals.
"""
