import pytest

import viewer
from tests.games import ANNOTATED, clean, one, pgn, san
from viewer.base import limits
from viewer.game.record import walk
from viewer.reading.faults import TextFault


def described(game):
    return [(node.move, node.nags, node.comments, node.comments_before, node.unread) for node in walk(game.root)]


def test_the_fast_path_and_the_search_agree():
    assert described(one(ANNOTATED)) == described(one(ANNOTATED, notation="fide"))
    assert len(list(walk(one(ANNOTATED).root))) == 15


@pytest.mark.parametrize("id", ["san", "descriptive", "iccf", "figurine", "detailed", "victorian"])
def test_everything_survives_pgn_in_any_notation(id):
    game = one(ANNOTATED)
    back = one(viewer.write_game(game, id))
    assert (back.tags, described(back), back.problems) == (game.tags, described(game), [])


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ('[Site "The "Old" Hall"]', "Site", 'The "Old" Hall'),
        ('[Site "a \\"b\\" \\\\"]', "Site", 'a "b" \\'),
        ("[Site “Köln”]", "Site", "Köln"),
        ("[Site 'Bath']", "Site", "Bath"),
        ('[ site  "Bath" ]', "Site", "Bath"),
        ("[Round 3]", "Round", "3"),
        ('[Site "a [b] c"]', "Site", "a [b] c"),
        ('[White ACPL "25"]', "White ACPL", "25"),
    ],
)
def test_sloppy_tags(line, name, value):
    game = one(f'[Event "x"]\n{line}\n[Black "South"]\n\n1. e4 *')
    assert (game.tags[name], game.tags["Black"], san(game), game.problems) == (value, "South", "e4", [])
    assert value in one(viewer.write_game(game)).tags.values()


def test_a_repeated_tag_is_kept():
    assert viewer.write_game(one('[Event "x"]\n[Annotator "a"]\n[Annotator "b"]\n1. e4 *')).count("[Annotator") == 2


def test_nested_braces_read_back():
    game = one(pgn("1. e4 {a {b} c} e5 ; d } e\n*"))
    assert described(one(viewer.write_game(game))) == described(game)
    assert [node.comments for node in walk(game.root)] == [(), ("a {b} c",), ("d } e",)]


@pytest.mark.parametrize(
    ("movetext", "moves", "kept", "where"),
    [
        ("1. e4 e5 2. Qh8 {my note} Kb1 *", "e4 e5", "2. Qh8 {my note} Kb1", (6, 13)),
        ("1. e4 (1. Ke5 d5) e5 *", "e4 e5", "(1. Ke5 d5)", (6, 11)),
        ("1. e4 (1. d4 Ke5 c4) e5 *", "e4 e5", "Ke5 c4", (6, 14)),
        ("1. e4 {oops e5 *", "e4", "{oops e5 *", (6, 7)),
        ("1. e4 e5 1-0 2. Nf3 Nc6", "e4 e5", "2. Nf3 Nc6", (6, 14)),
        ("1. e4 e5 2. N", "e4 e5", "2. N", (6, 13)),
    ],
)
def test_damage_stays_local_and_loses_nothing(movetext, moves, kept, where):
    game, following = viewer.read_text(pgn(movetext) + "\n" + pgn("1. d4 {fine} d5 *"))
    assert (san(game), san(following), following.problems) == (moves, "d4 d5", [])
    assert (game.problems[0].line, game.problems[0].column) == where
    for version in (game, one(viewer.write_game(game)), one(viewer.write_game(game, format="text"))):
        assert [text for node in walk(version.root) for text in node.unread] == [kept]


def test_an_unclosed_variation_is_reported():
    assert one(pgn("1. e4 (1. d4 d5 2. c4")).problems[0].kind is TextFault.OPEN_VARIATION


def test_a_result_that_contradicts_its_tag_is_reported():
    game = one(pgn("1. e4 0-1", Result="1-0"))
    assert (game.tags["Result"], len(game.problems)) == ("1-0", 1)


@pytest.mark.parametrize(
    "name", ["Chess960", "chess 960", "Fischerandom", "Fischer Random", "FRC", "Chess9LX", "Freestyle"]
)
def test_chess960_by_any_name(name):
    assert clean(pgn("1. O-O *", Variant=name, FEN="bqnnrbkr/pppppppp/8/8/8/8/PPPPPPPP/BQNNRKRB w GEhe - 0 1")) == [
        "O-O"
    ]


def test_variants():
    assert clean(pgn("1. e3 b5 2. Bxb5 *", Variant="Antichess")) == ["e3 b5 Bxb5"]
    assert clean(pgn("1. e4 *", Variant="King of the Hill")) == ["e4"]
    game = one(pgn("1. e4 Zh9 {odd} *", Variant="Capablanca"))
    assert "Capablanca" in game.problems[0].message.arguments["variant"]
    assert one(viewer.write_game(game)).root.unread == ("1. e4 Zh9 {odd}",)


def test_a_bad_fen_keeps_the_moves():
    game = one(pgn("1. e4 *", FEN="8/8/9"))
    assert (game.problems[0].line, game.root.unread) == (5, ("1. e4",))


def nested(depth):
    return pgn("1. e4 " + "(1. d4 " * depth + ")" * depth + " *")


def test_depth_and_length_up_to_the_limits():
    shuffle = "Nf3 Nf6 Ng1 Ng8 "
    for text in (
        nested(limits.VARIATION_DEPTH),
        "1. e4 e5 " + "(1... c5 2. Nf3 " + "(2. c3 d5 (2... e6 3. d4 ) ) )",
        pgn(shuffle * (limits.PLIES // 4)),
    ):
        for notation in (None, "fide"):
            game = one(text, notation=notation)
            assert not game.problems
            assert len(list(walk(one(viewer.write_game(game.copy())).root))) == len(list(walk(game.root)))
    for text, kind in (
        (nested(limits.VARIATION_DEPTH + 1), TextFault.NESTED_TOO_DEEPLY),
        (pgn(shuffle * (limits.PLIES // 4 + 1)), TextFault.TOO_MANY_PLIES),
    ):
        game = one(text)
        assert game.problems[0].kind is kind
        assert game.root.unread


def test_a_game_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "GAME_BYTES", 1 << 20)
    with pytest.raises(viewer.ReadError) as raised:
        viewer.read_text(pgn("1. e4 {" + "a " * (1 << 20) + "} *"))
    assert raised.value.message.arguments["cause"].kind is TextFault.GAME_TOO_LARGE_AT_LINE


@pytest.mark.parametrize("ending", ["4. Nd5", "4. Kd2 Bg4 5. Ke2", "4. a3 Bxc3+ 5. h3"])
def test_a_move_that_leaves_the_king_in_check_is_not_played(ending):
    game = one(pgn(f"1. e4 e5 2. Nc3 Bb4 3. d3 d6 {ending} *"))
    assert f'"{ending.split()[-1]}" is illegal' in game.problems[0].cause
