"""The moves that a game's comments mention. A comment is a short text whose one open line is known."""

import re
from typing import NamedTuple

from viewer.formats.markup import blanked
from viewer.formats.text import Block, BlockKind
from viewer.game.comments import PRINTED_AS, command_spans
from viewer.game.cursor import Cursor
from viewer.game.record import Game, Node, follow
from viewer.notation.core.languages import languages_with
from viewer.notation.descriptive.vocabulary import RANK_FIRST_OUTLINE
from viewer.notation.dialect import Dialect

_may_mention_a_move = re.compile(
    rf"[a-h][1-8]|[KQRBNPt]\.? ?(?:[-–—x×]|to |takes )|[O0o]-[O0o]|Castles|{RANK_FIRST_OUTLINE}"
).search
_LONGEST_COMMENT = 20_000  # letters that are looked at


class Quote(NamedTuple):
    start: int
    end: int
    node: Node  # one of the game's, or a loose one


def _stored_quotes(comment: str, anchor: Node) -> list[Quote]:
    """Return the moves that the reader of a book placed in this comment, which is not parsed again."""
    quotes: list[Quote] = []
    flat = comment.replace("\n", " ")
    for stored in anchor.quotes or ():
        done = quotes[-1].end if quotes else 0
        found = flat.find(stored.before + stored.text, max(0, done - len(stored.before)))
        if found < 0:
            continue
        fork = anchor
        for _ in range(stored.steps_back):
            fork = fork.parent or fork
        start = found + len(stored.before)
        quotes.append(Quote(start, start + len(stored.text), follow(fork, *stored.moves)))
    return quotes


def quotes_in(comment: str, game: Game, anchor: Node, cursor: Cursor) -> list[Quote]:
    """What cannot be placed for certain is left out, and is no problem."""
    if anchor.quotes is not None:
        return _stored_quotes(comment, anchor)
    if not _may_mention_a_move(comment) or comment.startswith(PRINTED_AS):
        return []
    text = blanked(comment[:_LONGEST_COMMENT], command_spans(comment))
    if not _may_mention_a_move(text):  # as with the arrows and clocks of most files
        return []
    # Loaded only for a game that needs them.
    from viewer.reading.moves.rank_first import is_rank_first, rank_first_dialect_of
    from viewer.reading.prose.notes import Notes
    from viewer.reading.prose.page_tokens import PageTokens
    from viewer.reading.prose.printed_moves import printed_moves
    from viewer.reading.prose.runs import find_runs, without_mere_words

    languages = dict.fromkeys([*languages_with(text)[:1], game.read_in[1], "en"])
    own = Dialect(*game.read_in)
    rank_first = own if is_rank_first(own) else rank_first_dialect_of(text)  # before English, for its R is the king
    dialects = [*(Dialect("san", code) for code in languages), *filter(None, [rank_first]), Dialect("descriptive")]
    block = Block(0, len(text), BlockKind.PARAGRAPH, 0, after_gap=True)
    runs = without_mere_words(find_runs(text, [block], printed_moves(text, dialects), are_notes=True))
    notes = Notes(game, PageTokens(text), adds_variations=False, cursor=cursor)
    notes.begin_note(anchor, 0)
    quotes: list[Quote] = []
    for index, run in enumerate(runs):
        while run.moves:
            fit = notes.fit(run, runs[index + 1 : index + 2])
            if not fit:
                break
            for move, node in zip(run.moves[: fit.certain_length], notes.take(run, fit), strict=False):
                quotes.append(Quote(move.offset, move.end_in_sentence(text, move is run.moves[-1]), node))
            run = run.after(fit.length)
    return quotes
