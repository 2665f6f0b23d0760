from collections import Counter

import chess

from tests.fetching.server import HOUR, PLAYER, Played
from viewer.base.work import finish
from viewer.game.players import my_colour, my_outcome
from viewer.library.collection import Collection
from viewer.library.index.stored_games import games_of_text
from viewer.library.search.scores import Tally, my_scores
from viewer.reading.options import Options


def scores_of(text, names):
    collection = Collection(games_of_text("", text, Options()))
    finish(collection.stored.fill())
    collection.catch_up()
    return collection.contents, finish(my_scores(collection.contents, collection.order, names))


def test_the_counts_agree_with_each_game_and_openings_are_found_from_the_moves():
    games = [Played(number, number * 100 * HOUR, plies=2) for number in range(1, 60)]
    contents, tagged = scores_of("\n".join(game.pgn() for game in games), [PLAYER])
    tags = list(map(contents.tags, contents.order))
    counts = Counter((my_colour(each, [PLAYER]), my_outcome(each, [PLAYER])) for each in tags)
    assert tagged.by_colour == {colour: tuple(counts[colour, each] for each in range(3)) for colour in chess.COLORS}
    assert {month: tally.games for month, tally in tagged.by_month.items()} == Counter(t["Date"][:7] for t in tags)
    assert scores_of("\n".join(game.pgn(on_lichess=False) for game in games), [PLAYER])[1] == tagged


def test_games_that_are_not_mine_or_say_little():
    text = '[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1-0\n\n[White "Al"]\n[Black "?"]\n[Result "1-0"]\n\n1-0\n'
    assert scores_of(text, ["A", "B", "?"])[1].total == Tally()
    scores = scores_of(text, ["b"])[1]
    assert scores.by_month == scores.by_opening[chess.BLACK] == {"": Tally(losses=1)}
