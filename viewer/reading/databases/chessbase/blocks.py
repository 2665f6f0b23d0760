"""The two ways in which an archive's blocks are packed.

Both functions use only numbers and buffers, so that `compiled/chessbase_blocks.py` can compile them as they stand.
"""

from collections.abc import MutableSequence

DAMAGED = -1
LONGEST_CODE = 15  # bits
BLOCK_BYTES = 1 << 16  # a block's sizes have 16 bits


def decode_huffman(packed: bytes, lookup: MutableSequence[int], plain: bytearray) -> int:
    """Fill `plain` and return its size, or DAMAGED. `lookup` is room for an entry for each run of LONGEST_CODE bits.

    The block has its plain size, then each byte's code after its length in four bits, and then the coded bytes.
    """
    if len(packed) < 2:
        return DAMAGED
    size = packed[0] * 256 + packed[1]
    for index in range(1 << LONGEST_CODE):
        lookup[index] = 0
    place, bits, held, filled = 2, 0, 0, 0
    for step in range(256 + size):
        while held < 24:
            bits = (bits & 0xFFFFFF) * 256 + (packed[place] if place < len(packed) else 0)
            place += 1
            held += 8
        if step < 256:
            length = bits >> (held - 4) & 15
            held -= 4 + length
            if length:
                span = 1 << (LONGEST_CODE - length)
                first = (bits >> held & (1 << length) - 1) * span
                filled += span
                if filled > 1 << LONGEST_CODE:
                    return DAMAGED
                for index in range(first, first + span):
                    lookup[index] = step * 16 + length
        else:
            entry = lookup[bits >> (held - LONGEST_CODE) & (1 << LONGEST_CODE) - 1]
            if not entry:
                return DAMAGED
            plain[step - 256] = entry >> 4
            held -= entry & 15
    return size if 8 * place - held <= 8 * len(packed) else DAMAGED


def expand_repeats(packed: bytes, plain: bytearray) -> int:
    """Fill `plain` and return its size, or DAMAGED.

    Each 16 items follow a word whose bits say which are plain bytes. The others are runs, or copies of earlier bytes.
    """
    place, size, flags, items_left = 0, 0, 0, 0
    while place < len(packed):
        if not items_left:
            if place + 2 >= len(packed):
                break
            flags = packed[place] + 256 * packed[place + 1]
            place += 2
            items_left = 16
        items_left -= 1
        if not flags >> items_left & 1:
            if size == len(plain):
                return DAMAGED
            plain[size] = packed[place]
            size += 1
            place += 1
            continue
        kind, low = packed[place] // 16, packed[place] % 16
        end = place + (3 if 1 <= kind <= 2 else 2)
        if end > len(packed):
            return DAMAGED
        number = low + 16 * packed[place + 1]
        if kind < 2:
            length, distance = (number + 19 if kind == 1 else low + 3), 0
        else:
            length, distance = (packed[place + 2] + 16 if kind == 2 else kind), number + 3
        if distance > size or size + length > len(plain):
            return DAMAGED
        for index in range(size, size + length):
            plain[index] = plain[index - distance] if distance else packed[end - 1]
        size += length
        place = end
    return size
