"""Writes games as the files of a ChessBase database, and files as a .cbv archive."""

import struct

import chess

from viewer.reading.databases.chessbase.codes import ENCODINGS, STEPS

_CODES = {(step.kind, step.number, step.files % 8, step.ranks % 8): code for code, step in STEPS.items()}
_BY_FILES = sorted(chess.SQUARES, key=lambda square: (square % 8, square // 8))
_PIECE_BITS = {"k": "001", "q": "010", "n": "011", "b": "100", "r": "101", "p": "110"}
_RESULTS = {"0-1": 0, "1/2-1/2": 1, "1-0": 2, "*": 3}
_FILE_HEADER = b"\0\x1a" + bytes(24)
BLOCK_BYTES = 0xF000


def _position(board):
    pieces = map(board.piece_at, _BY_FILES)
    bits = "".join(f"1{int(not each.color)}{_PIECE_BITS[each.symbol().lower()]}" if each else "0" for each in pieces)
    sides = (board.has_queenside_castling_rights, board.has_kingside_castling_rights)
    rights = sum(has(colour) << 2 * (not colour) + bit for colour in chess.COLORS for bit, has in enumerate(sides))
    state = (0 if board.ep_square is None else board.ep_square % 8 + 1) | (not board.turn) << 4
    data = bytes([1, state, rights, board.fullmove_number]) + int(bits.ljust(192, "0"), 2).to_bytes(24)
    return data + bytes([255] * 8) * board.chess960


def _numbered(board):
    """The squares of the numbered pieces, by piece."""
    lists = {chess.Piece(kind, colour): [] for kind in chess.PIECE_TYPES for colour in chess.COLORS}
    for square in _BY_FILES:
        piece = board.piece_at(square)
        if piece and len(lists[piece]) < (8 if piece.piece_type == chess.PAWN else 3):
            lists[piece].append(square)
    return lists


def _numbered_after(lists, board, move):
    if not move:
        return lists
    goes = {move.from_square: None if move.promotion else move.to_square}
    if board.is_castling(move):
        corner, is_short = move.from_square & 56, board.is_kingside_castling(move)
        rook = move.to_square if board.chess960 else corner + 7 * is_short
        goes = {move.from_square: corner + 2 + 4 * is_short, rook: corner + 3 + 2 * is_short}
    elif board.is_capture(move):
        goes[move.to_square ^ 8 if board.is_en_passant(move) else move.to_square] = None
    after = {}
    for piece, squares in lists.items():
        moved = [goes.get(square, square) for square in squares]
        after[piece] = [square for square in moved if square is not None or piece.piece_type == chess.PAWN]
    if move.promotion and len(own := after[chess.Piece(move.promotion, board.turn)]) < 3:
        own.append(move.to_square)
    return after


def _squares(board, move):
    origin, target = move.from_square, move.to_square
    if move and board.chess960 and board.is_castling(move):
        origin = target = (origin & 56) + (6 if board.is_kingside_castling(move) else 2)
    promotion = (5 - move.promotion) if move.promotion else 0
    return _BY_FILES.index(origin) | _BY_FILES.index(target) << 6 | promotion << 12


def _values(lists, board, move):
    if not move:
        return [0]
    piece, castles = board.piece_at(move.from_square), board.is_castling(move)
    if castles and not board.chess960:
        return [9 if board.is_kingside_castling(move) else 10]
    if castles or move.promotion or move.from_square not in lists[piece]:
        return [235, *_squares(board, move).to_bytes(2)]
    way = -1 if piece.symbol() == "p" else 1
    files, ranks = move.to_square % 8 - move.from_square % 8, move.to_square // 8 - move.from_square // 8
    return [_CODES[piece.piece_type, lists[piece].index(move.from_square), way * files % 8, way * ranks % 8]]


def moves_record(game, mode):
    """A game's record in the move file, and its moves in the stored order."""
    board = game.board()
    mode = 10 if board.chess960 else mode
    table, nodes = ENCODINGS[mode].table, []
    data = bytearray(_position(board) if "FEN" in game.tags else b"")

    def put(*values):
        count = len(nodes)
        data.extend((table.index(v) + count) % 256 if mode == 0 else table.index((v + count) % 256) for v in values)

    def follow(node, lists):
        if not node.children and mode != 5:
            put(255)
        for child in node.children:
            branches = child is not node.children[-1]
            if mode == 5:
                put(*(_squares(board, child.move) | branches << 15 | (not child.children) << 14).to_bytes(2))
            else:
                put(*[254] * branches, *_values(lists, board, child.move))
            nodes.append(child)
            after = _numbered_after(lists, board, child.move)
            board.push(child.move)
            follow(child, after)
            board.pop()

    follow(game.root, _numbered(board))
    return bytes([mode | 0x40 * ("FEN" in game.tags)]) + (len(data) + 4).to_bytes(3) + data, nodes


def _notes_record(game, nodes, further):
    notes = []
    for number, node in enumerate([game.root, *nodes], -1):
        notes += [(number, 0x82, b"\0\0" + text.encode()) for text in node.comments_before]
        notes += [(number, 3, bytes(node.nags))] * bool(node.nags)
        notes += [(number, 2, b"\0\0" + text.encode()) for text in node.comments]
    notes += further
    body = b"".join(
        at.to_bytes(3, signed=True) + struct.pack(">BH", kind, len(own) + 6) + own for at, kind, own in notes
    )
    return bytes(10) + (len(body) + 14).to_bytes(4) + body if notes else b""


def entity_file(records, size):
    header = struct.pack("<7i", len(records), 0, 1234567890, size, -1, len(records), 0)
    return header + b"".join(bytes(9) + record.ljust(size, b"\0") for record in records)


def _field(text, size):
    return (text.strip("? ").encode("cp1252") + b"\0left over").ljust(size, b"\0")[:size]


def _number(text):
    return int(text) if text.isdigit() else 0


def database_files(games, mode=0, notes=None):
    """The files by their suffix. `notes` gives further notes by game, each as its move, its kind and its bytes."""
    index = bytes([0, 0, 44, 0, 46, 1]) + (len(games) + 1).to_bytes(4) + bytes(36)
    moves, annotations, players, events, annotators = _FILE_HEADER, _FILE_HEADER, [], [], []
    for number, game in enumerate(games):
        tags = game.tags
        record, nodes = moves_record(game, mode)
        own_notes = _notes_record(game, nodes, (notes or {}).get(number, []))
        for side in ("White", "Black"):
            last, _, first = tags.get(side, "").partition(", ")
            players.append(_field(last, 30) + _field(first, 20))
        events.append(_field(tags.get("Event", ""), 40) + _field(tags.get("Site", ""), 30))
        annotators.append(_field(tags.get("Annotator", ""), 45))
        year, month, day = map(_number, tags.get("Date", "?.?.?").split("."))
        eco = ("ABCDE".index(tags["ECO"][0]) * 100 + int(tags["ECO"][1:]) + 1) * 128 if "ECO" in tags else 0
        index += struct.pack(">BII", 1, len(moves), len(annotations) * bool(own_notes))
        numbers = (2 * number, 2 * number + 1, number, number, 0, year << 9 | month << 5 | day)
        index += b"".join(each.to_bytes(3) for each in numbers)
        round_, white, black = (_number(tags.get(name, "")) for name in ("Round", "WhiteElo", "BlackElo"))
        result = _RESULTS[tags.get("Result", "*")]
        index += struct.pack(">BxBxHHHxxI3x", result, round_, white, black, eco, "FEN" in tags)
        moves += record
        annotations += own_notes
    return {
        ".cbh": index,
        ".cbg": moves,
        ".cba": annotations,
        ".cbp": entity_file(players, 58),
        ".cbt": entity_file(events, 90),
        ".cbc": entity_file(annotators, 53),
        ".cbs": entity_file([b""], 59),
    }


def _with_repeats(data):
    """Runs and copies, found greedily."""
    items, at = [], 0
    while at < len(data):
        run = len(data[at : at + 4000]) - len(data[at : at + 4000].lstrip(data[at : at + 1]))
        length = next((n for n in (40, 15, 4) if at + n <= len(data) and data[at : at + n] in data[:at][-4000:]), 0)
        if run >= 19:
            item, length = bytes([16 + (run - 19) % 16, (run - 19) // 16, data[at]]), run
        elif run >= 3:
            item, length = bytes([run - 3, data[at]]), run
        elif length:
            high, low = divmod(at - data.rindex(data[at : at + length], 0, at) - 3, 16)
            item = bytes([32 + low, high, length - 16] if length > 15 else [16 * length + low, high])
        else:
            item, length = data[at : at + 1], 1
        items.append(item)
        at += length
    groups = (items[start : start + 16] for start in range(0, len(items), 16))
    return b"".join(
        sum((len(item) > 1) << 15 - place for place, item in enumerate(group)).to_bytes(2, "little") + b"".join(group)
        for group in groups
    )


def _with_huffman_codes(data):
    """Zero gets one bit, and the other bytes nine."""
    codes = ["0", *(f"1{byte:08b}" for byte in range(1, 256))]
    bits = "".join(f"{len(code):04b}{code}" for code in codes) + "".join(codes[byte] for byte in data)
    bits += "0" * (-len(bits) % 8)
    return len(data).to_bytes(2) + int(bits, 2).to_bytes(len(bits) // 8)


def cbv_archive(files, packing=3):
    """An archive of these files, given by their names."""
    entries, body = b"", b""
    for name, data in files.items():
        packed = b""
        for start in range(0, len(data), BLOCK_BYTES):
            block = data[start : start + BLOCK_BYTES]
            block = _with_repeats(block) if packing & 1 else block
            block = bytes([packing]) + (_with_huffman_codes(block) if packing & 2 else block)
            checksum = sum(struct.unpack_from(f"<{len(block) // 2}H", block)) % 65536
            packed += struct.pack("<HH", len(block), checksum) + block
        entries += struct.pack("<132sII33x", name.encode(), len(packed), len(data))
        body += packed
    return struct.pack("<HHB3x", 8, len(files), 173) + entries + body
