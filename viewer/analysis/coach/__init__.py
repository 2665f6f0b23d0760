"""Finds what a teacher would say about each move of a game.

The main module is `coach`. It gathers remarks from the modules that are named after their subjects, and `choice`
keeps the most important. A remark holds a `Wording`, which `wording.say` puts into any language.
"""
