"""Bytes to text: archives and encodings. Nothing here knows chess."""
