"""Holds the games of an open file with their order, edits and undo, and searches and saves them.

The main module is `collection`. `index` finds the games in a file, and `search` filters and sorts them.

A game's id lasts as long as its tab, through every move, deletion and save. An `Order` keeps ids as runs, so a
million games in their file's order take no room. `Contents` is the collection at one moment: the order, the file's
games, the edited ones, and the bytes of those that are in no file. Search, export, saving and the journal read it.

An edit names its `Place`, a game and a move, and changes the game where it lies. Its `Change` keeps the fields that
it overwrote, and undo swaps them back. Threads that read a game's moves therefore run behind a modal dialog.

Saving splices kept bytes and written games, checks each new seam, and has the boundary finder count the result before
the old file is given up.
"""
