"""Reads a PDF as text; start with `reader.py`. PDFium runs in a process of its own; the layout is worked out here.

The outline becomes the contents. Paragraphs and words are joined across lines, columns and pages. Running heads, page
numbers and all that is cropped away are left out.
"""
