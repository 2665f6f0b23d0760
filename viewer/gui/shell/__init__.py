"""Starts the application and builds its window: the bars, and the areas that hold the panes.

The main module is `window.py`.
"""
