"""Checking a handwritten score sheet: its photograph, the cell in question, its tags, and where its game goes."""
