"""The unpacking of a ChessBase archive's blocks, compiled for large archives."""

from viewer.reading.compiled.jit import entry
from viewer.reading.databases.chessbase import blocks

decode_huffman = entry(blocks.decode_huffman)
expand_repeats = entry(blocks.expand_repeats)
