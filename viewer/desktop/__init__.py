"""Keeps what outlasts a run (settings, tabs, corrections, unsaved work), and talks to the desktop system.

The main module is `settings`. `journal` writes unsaved work, and `recovery` reads it back.
"""
