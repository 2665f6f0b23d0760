"""Reads the words on the picture of a printed page. The main module is `page_reading.py`."""
