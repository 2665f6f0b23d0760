"""Text without tags: lists of moves, pasted games and books.

A format yields a `Text` and knows no rules of chess; `reading/prose/` knows no format. The `Page` is the text in
playing order, with corrections made and footnotes last, and maps every offset back. `opening_tables.py` rewrites a
table with a column for each variation as a line with brackets. `habits.py` learns the look of main lines,
`main_line.py` searches the chains of runs from every start that `starts.py` offers, and `notes.py` places the rest. A
move that a note only mentions is a loose node: it knows its parent, which does not hold it until an edit names it.

`annotating.py` then cuts the prose at the placed moves: words before a variation open it, words after a move follow
it, and marks become NAGs. A mentioned move stays among the words, and `Node.quotes` keeps the way to it, so a book's
comments are not parsed again. `writing/edition.py` turns a `Book` into the pieces that the pane, the text and the web
page show. The pane sets only the pages around the view.
"""
