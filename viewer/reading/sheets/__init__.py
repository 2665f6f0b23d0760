"""Reads the game of a handwritten score sheet from the letter probabilities of its cells.

    cells ── spellings.py ──▶ how well each move explains each cell ── search.py ──▶ steps ── reader.py ──▶ the game

The main module is `reader.py`. The search takes the same steps as the one in `decoding/`, and its costs stand in the
same table. But in handwriting any legal move may be meant, so it tries them all, in compiled code.

A move is scored in all the ways in which players write it (`Nxe5`, `Ne5`, `NxP`, `Ng4-e5`), and by how sensible it is.
The piece letters are those of the language that makes the opening legal. A move is in doubt if another reading is
nearly as likely, or if it differs from what its cell looks like. After each of the user's answers the game is decoded
again from the same probabilities. A sheet with the same moves is a second witness, and one with other moves is a
further page.
"""
