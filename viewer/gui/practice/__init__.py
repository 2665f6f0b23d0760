"""Shows practice: guessing moves, the user's mistakes, repertoires, what is due, and play against the engine.

The main module is `pane.py`. `starting.py` begins each kind.

While `workspace.practice` holds a `PracticeRun`, it gets the user's moves. `Practice` asks every kind of `Question`,
and `PlayOut` has the engine answer. Both show their moves as loose nodes, so neither edits the game, and both reach
the engine through `EngineRequests`, which keeps it in a thread. A missed question is stored under its position as a
short PGN game (`game/exercise_copy.py`); the due ones are opened as a tab and asked like any others. `fsrs` is loaded
with the first answer that is stored.
"""
