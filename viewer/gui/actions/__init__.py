"""Defines the window's commands and puts them in the menus, with about one module for each menu.

The main module is `commands.py`.
"""
