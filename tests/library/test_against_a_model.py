"""Any sequence of what a user and the disk can do leaves a collection as it leaves a plain list of plain games."""

import copy
import io
import itertools
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import chess
import chess.pgn
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.library.helpers import opened, save, search
from viewer.base.work import finish
from viewer.desktop.journal import Journal
from viewer.desktop.recovery import read_unsaved, recover
from viewer.game import edits
from viewer.game.record import address_of, walk
from viewer.library.collection import Place
from viewer.library.index import stored_games
from viewer.library.index.file_version import FileChanged
from viewer.library.order import Order
from viewer.library.raw_games import RawGame
from viewer.library.search.filters import Filter
from viewer.reading.options import Options
from viewer.reading.pgn.reader import PgnReader

# Each is spelt as we would not write it, so a game that lost its bytes shows.
SPELLINGS = [
    '[Event "e"]\n[White "{}"]\n\n1.e4   e5 (1...c5 2.Nf3) 2.Nf3 *\n\n',
    '[White "{}"]\n[Black "Réti"]\n\n1.d4  {{solid}} d5 *\n',
    '[White "{}"]\n[Site "no moves"]\n\n',
    '[White "{}"]\r\n[Round "2"]\r\n\r\n1.c4  e5\r\n\r\n',
]
spellings = st.sampled_from(SPELLINGS)
picks = st.integers(0, 1000)


def plain(text):
    """A game as its White and its moves: [uci, comment, children]."""

    def tree(node):
        return [node.move.uci() if node.move else "0000", " ".join(node.comments), [tree(v) for v in node.variations]]

    game = chess.pgn.read_game(io.StringIO(text))
    return {"White": game.headers["White"], "tree": tree(game), "bytes": text.strip().encode("cp1252"), "edits": ()}


def seen(game):
    def tree(node):
        return [node.move.uci(), " ".join(node.comments), [tree(child) for child in node.children]]

    return game.tags["White"], tree(game.root)


class Machine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.path = self.folder / "games.pgn"
        self.names = (f"player{number:03}x" for number in itertools.count())
        self.games = {}  # by name; `order`, `on_disk` and the arrivals are lists of names
        self.read_in_place = mock.patch.object(stored_games, "IN_MEMORY_BYTES", 0)

    def teardown(self):
        self.read_in_place.stop()
        shutil.rmtree(self.folder)

    def new_game(self, spelling):
        name = next(self.names)
        self.games[name] = plain(spelling.format(name))
        return name, spelling.format(name).encode("cp1252")

    def write_file(self, kinds):
        # After a game without moves, only a tag that comes again shows where the next begins.
        names, data = zip(*map(self.new_game, [SPELLINGS[1], *kinds, SPELLINGS[1]]), strict=True)
        self.path.write_bytes(b"".join(data).replace(b'no moves"]\n\n[Event', b'no moves"]\n\n*\n\n[Event'))
        self.on_disk, self.disk_games = list(names), copy.deepcopy(self.games)

    def begin(self, collection):
        self.collection, self.journal = collection, Journal(self.folder / f"{next(self.names)}.json")
        self.done, self.undone = [], []
        self.journal.record(collection)

    @initialize(kinds=st.lists(spellings, max_size=4), in_place=st.booleans())
    def start(self, kinds, in_place):
        if in_place:
            self.read_in_place.start()
        self.write_file(kinds)
        self.reopen()

    @rule()
    def reopen(self):
        self.order, self.games = list(self.on_disk), copy.deepcopy(self.disk_games)
        self.begin(opened(self.path, encoding="cp1252"))

    # The user

    def state(self):
        return list(self.order), copy.deepcopy(self.games), []

    def took(self, step, before):
        self.journal.record(self.collection, step)
        if before[:2] != (self.order, self.games):
            self.done.append(before)
            self.undone.clear()

    @precondition(lambda self: self.order)
    @rule(game=picks, at=picks, move=picks, kind=st.sampled_from(["comment", "move", "delete", "promote", "rename"]))
    def edit(self, game, at, move, kind):
        place, before = game % len(self.order), self.state()
        id, model = self.collection.order[place], self.games[self.order[place]]
        real = self.collection.game(id)
        nodes = list(walk(real.root))
        node, path, board = nodes[at % len(nodes)], [model["tree"]], chess.Board()
        for index in address_of(node):
            path.append(path[-1][2][index])
            board.push_uci(path[-1][0])
        if kind == "move" and (moves := list(board.legal_moves)):
            edit = edits.add_move(moves[move % len(moves)])
            path[-1][2].append([moves[move % len(moves)].uci(), "", []])
        elif kind == "delete" and node.parent:
            edit = edits.delete_from
            del path[-2][2][address_of(node)[-1]]
        elif kind == "promote" and node.parent and (index := address_of(node)[-1]):
            edit = edits.promote_variation
            path[-2][2].insert(0, path[-2][2].pop(index))
        elif kind == "rename":
            model["White"] = next(self.names)
            edit = edits.set_tags(real.tags | {"White": model["White"]})
        else:
            path[-1][1] = f"très bien {move}"
            edit = edits.set_comment(path[-1][1])
        model["edits"] += (next(self.names),)
        self.took(self.collection.edit(kind, Place(id, real, node), edit), before)

    @rule(spelling=spellings, at=picks)
    def add(self, spelling, at):
        name, data = self.new_game(spelling)
        before, place = self.state(), at % (len(self.order) + 1)
        raw_game = RawGame(data.decode("cp1252").encode(), PgnReader("other.pgn", Options()))
        step = self.collection.add("Paste", [raw_game], [*self.collection.order, None][place])
        self.order.insert(place, name)
        self.took(step, before)

    @precondition(lambda self: self.order)
    @rule(places=st.sets(picks, min_size=1, max_size=3), to=st.none() | picks)
    def move_or_delete(self, places, to):
        places, before = sorted({place % len(self.order) for place in places}), self.state()
        ids, names = Order.of(self.collection.order[place] for place in places), [self.order[p] for p in places]
        if to is None:
            step = self.collection.delete("Delete", ids)
            self.order = [name for name in self.order if name not in names]
        else:
            to %= len(self.order) + 1
            step = self.collection.move(ids, [*self.collection.order, None][to])
            above, below = ([n for n in part if n not in names] for part in (self.order[:to], self.order[to:]))
            self.order = above + names + below
        self.took(step, before)

    def with_arrivals(self, order, names):
        place = max((place + 1 for place, name in enumerate(order) if name in self.on_disk), default=0)
        return order[:place] + names + order[place:]

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        self.step_through(self.collection.undo, self.done, self.undone)

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.step_through(self.collection.redo, self.undone, self.done)

    def step_through(self, act, source, target):
        target.append(self.state())
        order, games, arrivals = source.pop()
        if any(games[name]["edits"] != self.games[name]["edits"] for name in games):
            self.games |= games
        else:
            self.order = self.with_arrivals(order, [name for name in arrivals if name not in order])
        self.journal.record(self.collection, act())

    @rule()
    def save(self):
        save(self.collection, self.path)
        self.journal.record(self.collection)
        self.on_disk, self.disk_games = list(self.order), copy.deepcopy(self.games)
        reread, data = opened(self.path, encoding="cp1252"), self.path.read_bytes()
        assert [seen(reread.game(id)) for id in reread.order] == self.expected()
        for name in self.order:
            if self.games[name]["edits"]:
                self.games[name]["bytes"] = b""
                for _, games, _ in self.done + self.undone:
                    games.get(name, {})["bytes"] = b""
            assert self.games[name]["bytes"] in data

    # The disk

    @rule()
    def change_permissions(self):
        self.path.chmod(0o600 if self.path.stat().st_mode & 0o040 else 0o640)
        os.utime(self.path)

    @rule(kinds=st.lists(st.sampled_from(SPELLINGS[1::2]), min_size=1, max_size=2), during_a_crash=st.booleans())
    def grow(self, kinds, during_a_crash):
        names, data = zip(*map(self.new_game, kinds), strict=True)
        with self.path.open("ab") as stream:
            stream.write(b"".join(data))
        self.order = self.with_arrivals(self.order, list(names))
        self.on_disk += names
        self.disk_games |= {name: copy.deepcopy(self.games[name]) for name in names}
        if during_a_crash:
            self.crash()
        else:
            self.collection.grow(finish(self.collection.stored.up_to_date()))
            self.journal.record(self.collection)
            for _, _, arrivals in self.done + self.undone:
                arrivals += names

    @precondition(lambda self: self.on_disk)
    @rule(kinds=st.lists(spellings, max_size=2))
    def be_rewritten(self, kinds):
        """Saving is refused, and after a crash all that the user made comes back on its own."""
        made = [
            (self.games[name]["White"], self.games[name]["tree"])
            for name in self.order
            if name not in self.on_disk or self.games[name]["edits"] != self.disk_games[name]["edits"]
        ]
        self.write_file(kinds)
        theirs = self.path.read_bytes()
        with pytest.raises(FileChanged):
            save(self.collection, self.path)
        assert self.path.read_bytes() == theirs
        alone = finish(recover(read_unsaved(self.journal.file))).collection
        games = [seen(alone.game(id)) for id in alone.order]
        assert (alone.stored.path, [game for game in games if game in made]) == (None, made)
        self.reopen()

    @rule()
    def crash(self):
        self.begin(finish(recover(read_unsaved(self.journal.file))).collection)

    # What must hold

    def expected(self):
        return [(self.games[name]["White"], self.games[name]["tree"]) for name in self.order]

    @invariant()
    def the_games_agree(self):
        collection = self.collection
        assert [seen(collection.game(id)) for id in collection.order] == self.expected()
        by_name = [collection.game(id).tags["White"] for id in search(collection, Filter(player="player"), "White")]
        assert by_name == sorted(name for name, _ in self.expected())

    @invariant()
    def nothing_unsaved_passes_for_saved(self):
        on_disk = [(self.disk_games[name]["White"], self.disk_games[name]["tree"]) for name in self.on_disk]
        assert self.collection.is_modified or self.expected() == on_disk


TestMachine = Machine.TestCase
TestMachine.settings = settings(
    max_examples=int(os.environ.get("SCORESHEET_EXAMPLES", 30)),
    stateful_step_count=25,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
