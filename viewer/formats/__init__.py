"""Turns the bytes of a file into text: archives, encodings, web pages, EPUB, Word and PDF.

`containers.py` opens any file as plain bytes. `document.py` reads a document into a `Text`, which `text.py` defines.

Each format only makes `Passage`s of styled phrases; chess fonts are decoded once, for all, as they are assembled. A
picture on its own is a document of one page. A `Text` keeps each piece's `Origin`, by which problems name a page and
the pane finds the printed one. Word files and EPUBs are walked with lxml itself, since libraries for them drop the
fonts or the automatic numbers that chess text depends on. `pdf/worker.py` alone loads PDFium, and sends pages to its
parent as lines of JSON. A correction is stored with the words around it, or the checksum of its picture, so that it
finds its place if a document's text is later set otherwise. Its file is named by the book's hash, and holds a few
phrases by which a changed book is known again.

>>> from viewer.formats.plain_text import plain_text
>>> [block.kind.name for block in plain_text("OPENINGS\\n\\n1. e4 is best by test.").blocks]
['HEADING', 'PARAGRAPH']
"""
