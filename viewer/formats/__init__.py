"""Turns the bytes of a file into text: archives, encodings, web pages, EPUB, Word and PDF.

`containers.py` opens any file as plain bytes. `document.py` reads a document into a `Text`, which `text.py` defines.

>>> from viewer.formats.plain_text import plain_text
>>> [block.kind.name for block in plain_text("OPENINGS\\n\\n1. e4 is best by test.").blocks]
['HEADING', 'PARAGRAPH']
"""
