"""Reads the words on the picture of a printed page. The main module is `page_reading.py`.

A `Recogniser` (`ocr/strips.py`) marks the lines of a page and reads their strips; `paddle.py` and `tesseract.py` are
the two. All else is shared. `formats/scans/` makes of the rows what the PDF worker makes of a typeset page, so
paragraphs are joined in one way. Each word's `Origin` has its box and its letters' rivals, which reach the decoder in
its `Token`. `prose/scan_slips.py` respells the text only so that the moves are found.
"""
