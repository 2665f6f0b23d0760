from viewer.base.work import finish
from viewer.game import edits
from viewer.library import saving
from viewer.library.collection import Collection, Place
from viewer.library.index.stored_games import open_games
from viewer.library.search.tag_index import TagIndex
from viewer.reading.options import Options


def opened(path, **options):
    collection = Collection(open_games(path, Options(**options)))
    finish(collection.stored.fill())
    collection.catch_up()
    return collection


def comment(collection, id, text):
    """On the first move, or before it if there is none."""
    game = collection.game(id)
    node = next(iter(game.root.children), game.root)
    return collection.edit("Comment", Place(id, game, node), edits.set_comment(text))


def save(collection, path, **options):
    collection.take_saved(finish(saving.save(collection.contents, path, **options)), collection.order)


def search(collection, *arguments, **options):
    return list(finish(TagIndex(collection.stored).select(collection.contents, *arguments, **options)))
