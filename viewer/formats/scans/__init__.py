"""Turns the pictures of printed pages into the pages of a document. The main module is `reader.py`.

A PDF's hidden text serves for each page on which all its moves decode. The other pages are recognised, and the hidden
text is then a second witness. Each letter keeps its rivals: `Rfbl` becomes `Rfb1` without a report, since it can be
nothing else, while a `Be4` that must be `Bc4` is marked. Nothing that is read from a locked PDF is cached.
"""
