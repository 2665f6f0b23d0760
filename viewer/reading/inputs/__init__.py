"""The one way in: a list of formats, each of which says whether it recognises a file, and opens it.

`definition.py` says what a format is, and `registry.py` lists them. These modules are light, since every file is shown
to them: each loads its reader, and that one's libraries, only when it opens a file.
"""
