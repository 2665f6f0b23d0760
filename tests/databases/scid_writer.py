"""Writes small Scid databases of version 4 or 5, so that tests need no Scid.

`test_scid.py` holds its version 4 against Scid itself.
"""

import struct

import chess

import viewer

NAME_KINDS = {"White": 0, "Black": 0, "Event": 1, "Site": 2, "Round": 3}
IN_THE_INDEX = {*NAME_KINDS, "Date", "Result", "WhiteElo", "BlackElo", "ECO", "FEN", "SetUp"}
KING_STEPS = (-9, -8, -7, -1, 1, 7, 8, 9)
KNIGHT_STEPS = (-17, -15, -10, -6, 6, 10, 15, 17)
NAG, COMMENT, VARIATION_START, VARIATION_END, GAME_END = (bytes([code]) for code in range(11, 16))
DELETED = 8


def start_lists(game):
    if "FEN" not in game.tags:
        white = [4, 0, 1, 2, 3, 5, 6, 7, *range(8, 16)]
        return {chess.WHITE: white, chess.BLACK: [square ^ 56 for square in white]}
    board, lists = game.board(), {chess.WHITE: [], chess.BLACK: []}
    for square in map(chess.square_mirror, chess.SQUARES):
        if piece := board.piece_at(square):
            own = lists[piece.color]
            own.append(square)
            if piece.piece_type == chess.KING:
                own[0], own[-1] = own[-1], own[0]
    return lists


def move_bytes(board, move, own):
    if not move:
        return b"\0"
    if board.is_castling(move):
        return bytes([10 if board.is_kingside_castling(move) else 9])
    piece, place = board.piece_type_at(move.from_square), own.index(move.from_square) << 4
    step = move.to_square - move.from_square
    rank, file = divmod(move.to_square, 8)
    ranks, files = rank - move.from_square // 8, file - move.from_square % 8
    if piece in (chess.KING, chess.KNIGHT):
        code = 1 + (KING_STEPS if piece == chess.KING else KNIGHT_STEPS).index(step)
    elif piece == chess.PAWN:
        code = 15 if abs(step) == 16 else abs(step) - 7 + 3 * (6 - move.promotion if move.promotion else 0)
    elif piece == chess.BISHOP:
        code = file + 8 * (ranks != files)
    elif ranks and files:
        return bytes([place | move.from_square % 8, 64 + move.to_square])
    else:
        code = file if files else 8 + rank
    return bytes([place | code])


def lists_after(board, move, lists):
    own, others = list(lists[board.turn]), list(lists[not board.turn])
    if move and board.is_castling(move):
        row, is_short = move.from_square & 56, board.is_kingside_castling(move)
        rook = move.to_square if board.chess960 else row + 7 * is_short
        own[own.index(rook)], own[0] = (row + 5, row + 6) if is_short else (row + 3, row + 2)
    elif move:
        own[own.index(move.from_square)] = move.to_square
        if board.is_capture(move):
            others[others.index(move.to_square ^ 8 * board.is_en_passant(move))] = others[-1]
            others.pop()
    return {board.turn: own, not board.turn: others}


def game_bytes(game, encoding):
    comments = []

    def mark(texts):
        text = " ".join(texts)
        comments.extend([text.encode(encoding) + b"\0"] * bool(text))
        return COMMENT * bool(text)

    def line(node, board, lists):
        data = b""
        while node:
            data += move_bytes(board, node.move, lists[board.turn])
            data += b"".join(NAG + bytes([nag]) for nag in node.nags) + mark(node.comments)
            for other in node.parent.children[1:] if node is node.parent.children[0] else ():
                data += VARIATION_START + mark(other.comments_before)
                data += line(other, board.copy(), lists) + VARIATION_END
            lists = lists_after(board, node.move, lists)
            board.push(node.move)
            node = next(iter(node.children), None)
        return data

    texts = [text.encode(encoding) for tag in game.tags.items() if tag[0] not in IN_THE_INDEX for text in tag]
    data = b"".join(bytes([len(text)]) + text for text in texts) + b"\0"
    data += b"\1" + game.tags["FEN"].encode() + b"\0" if "FEN" in game.tags else b"\0"
    data += mark(game.root.comments) + line(next(iter(game.root.children), None), game.board(), start_lists(game))
    return data + GAME_END + b"".join(comments)


def record(version, tags, ids, offset, length, flags):
    year, month, day = (int(part) if part.isdigit() else 0 for part in tags.get("Date", "..").split("."))
    date = year << 9 | month << 5 | day
    result = ("*", "1-0", "0-1", "1/2-1/2").index(tags["Result"])
    eco = 1 + 131 * ("ABCDE".index(tags["ECO"][0]) * 100 + int(tags["ECO"][1:])) if "ECO" in tags else 0
    white, black = (int(tags.get(name, 0)) for name in ("WhiteElo", "BlackElo"))
    if version == 4:
        return struct.pack(">IHxHx2Hx3H2HI2H14x", offset, length, flags, *ids, result << 12, eco, date, white, black)
    is_chess960 = tags.get("Variant") == "Chess960"
    words = (*ids[:4], is_chess960 << 31 | ids[4], white << 20 | date, black << 20, flags, length << 15, offset)
    return struct.pack("<10I4xI8x", *words, result << 16 | eco)


def name_file(version, names):
    if version == 5:
        data = b""
        for kind, own in [(4, [b"descriptionClub games"]), *enumerate(names)]:
            for name in own:
                high, low = divmod(len(name) * 8 + kind, 128)
                data += bytes([low | 128, high] if high else [low]) + name
        return data
    data = b"Scid.sn\0" + bytes(4) + b"".join(len(own).to_bytes(3) for own in names) + b"\0\0\1" * 4
    for own in names:
        for row, name in enumerate(sorted(own)):
            data += struct.pack(">HBB", own[name], 1, len(name)) + b"\0" * bool(row) + name
    return data


def write_scid(index, text, deleted=(), encoding="utf-8", times=1):
    """Write the games of a PGN text beside `index`, which ends in .si4 or .si5, and return that path."""
    version = int(index.suffix[-1])
    names, records, games = [{} for _ in range(4)], [], b""
    for number, game in enumerate(viewer.read_text(text) if text else ()):
        assert not game.problems
        own = [(names[kind], game.tags.get(tag, "?").encode(encoding)) for tag, kind in NAME_KINDS.items()]
        ids = [known.setdefault(name, len(known)) for known, name in own]
        data = game_bytes(game, encoding)
        records.append(record(version, game.tags, ids, len(games), len(data), DELETED * (number in deleted)))
        games += data
    header = b"Scid.si\0" + (400).to_bytes(2) + bytes(4) + (len(records) * times).to_bytes(3)
    index.write_bytes((header.ljust(182, b"\0") if version == 4 else b"") + b"".join(records) * times)
    index.with_suffix(f".sn{version}").write_bytes(name_file(version, names))
    index.with_suffix(f".sg{version}").write_bytes(games)
    return index
