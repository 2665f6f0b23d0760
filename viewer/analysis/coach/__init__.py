"""Finds what a teacher would say about each move of a game.

The main module is `coach`. It gathers remarks from the modules that are named after their subjects, and `choice`
keeps the most important. A remark holds a `Wording`, which `wording.say` puts into any language.

A wording names moves as nodes, so that each view spells and links them. The notation `coach` writes only the move,
and the `Speller` adds the remarks, since they need the game. When the coach's text is read back, a sentence that it
would not say again becomes a comment.
"""
