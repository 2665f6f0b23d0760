"""Reads a PDF as text; start with `reader.py`. PDFium runs in a process of its own; the layout is worked out here."""
