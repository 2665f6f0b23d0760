import base64

import pytest

import viewer
from tests.formats.makers import MATE_IN_TWO, OPERA, moves_in, numbered, opened, png, text_of
from viewer.formats.faults import FileFault, PartFault
from viewer.formats.text import BlockKind

TAGGED = '[Event "Club"]\n[White "Ann"]\n[Black "Ben"]\n\n1. e4 {best by test} e5 (1... c5 2. Nf3) 2. Nf3 1-0'


def page(body, head=""):
    return f"<!doctype html><html><head>{head}</head><body>{body}</body></html>"


def test_headings_bold_and_tables_carry_over_and_the_rest_is_left_out():
    text = text_of(
        page(
            "<nav>Home</nav><h2>A short\n game</h2><p>Some <span class=m>bold</span> &amp; <i>slanted</i> words."
            "<span style='display: none'>unseen</span><script>alert(1)</script>"
            "<table><tr><td><td>1.<td>e4<td>e5<tr><td><td>2.<td>Nf3<td></table>",
            "<title>Title</title><style>.m { font-weight: 700 }</style>",
        )
    )
    assert text.string == "A short game\n\nSome bold & slanted words.\n\n1.    e4    e5\n2.    Nf3\n"
    assert [block.kind for block in text.blocks] == [
        BlockKind.HEADING,
        BlockKind.PARAGRAPH,
        BlockKind.ROW,
        BlockKind.ROW,
    ]
    assert [text.string[start:end] for start, end in text.bold + text.italic] == ["bold", "slanted"]


@pytest.mark.parametrize(
    "body",
    [
        "<ol><li>e4 e5<li><p>Nf3 Nc6</p></ol><p>A quiet start.<ol start=3><li>Bb5</ol>",
        "<table><tr><td>1. e4<br>2. Nf3<br>3. Bb5<td>e5<br>Nc6</table>",
        "<table><tr><td>1. e4 e5<br>2. Nf3 Nc6<td>3. Bb5</table>",
        "<div><span>1.</span><a>e4</a><a>e5</a><span>2.</span><a>Nf3</a><a>Nc6</a><span>3.</span><a>Bb5</a></div>",
        "<div><index>1</index><move>e4</move><move>e5</move><index>2</index><move>Nf3</move><move>Nc6</move>"
        "<index>3</index><move>Bb5</move></div>",
        "<p>1. e4 e5 2. <span data-figurine=N></span>f3 Nc6<sup>1</sup> 3. Bb5<p><sup>1</sup> The usual reply.",
        "<p>1. e4 e5 2. <img src=a.gif>f3 <img src=a.gif>c6 3. <img src=b.gif>b5",
        "<p>1. e4 e5 2. <font face='Chess Merida'>n</font>f3 <font face='Chess Merida'>m</font>c6 3. Bb5",
        "<pre>1. e4     e5\n2. Nf3    Nc6\n3. Bb5</pre>",
    ],
)
def test_move_lists(body):
    assert moves_in(page(body)) == ["e4 e5 Nf3 Nc6 Bb5"]


@pytest.mark.parametrize(
    "holder",
    [
        "<pre>{}</pre>",
        "<div style='display:none'>{}</div>",
        "<textarea>{}</textarea>",
        "<div data-pgn='{}'></div>",
        "<img src=none.png alt='{}'>",
        "<script>show(`{}`)</script>",
    ],
)
def test_pgn_within_a_page_is_read_as_pgn(holder):
    source, [game] = opened(page("<h1>Our club</h1><p>Last week's game." + holder.format(TAGGED) + "<p>See you soon."))
    assert viewer.write_game(game) == viewer.write_game(viewer.read_text(TAGGED)[0])
    shown = [(source.book.text.string[each.start : each.end], each.node.move.uci()) for each in source.book.mentions]
    assert shown == [("e4", "e2e4"), ("e5", "e7e5"), ("c5", "c7c5"), ("Nf3", "g1f3"), ("Nf3", "g1f3")]


@pytest.mark.parametrize(
    "diagram",
    [
        f"<img src=none.png alt='{MATE_IN_TWO} w - - 0 1'>",
        f"<img src='https://example.invalid/board?fen={MATE_IN_TWO.replace('/', '%2F')}_w'>",
        f"<div data-fen='{MATE_IN_TWO}'></div>",
        "<table>" + "".join("<tr>" + "".join(f"<td>{man.strip('.')}" for man in rank) for rank in
            [".......♚", "." * 8, ".....♔..", *["." * 8] * 4, "......♖."]) + "</table>",
    ],
)  # fmt: skip
def test_a_position_starts_the_moves_after_it(diagram):
    assert moves_in(page(f"{diagram}<p>1. Kf7 Kh7 2. Rh1#")) == ["Kf7 Kh7 Rh1#"]


def test_a_page_reads_only_pictures_and_only_from_its_own_folder(tmp_path):
    (folder := tmp_path / "saved").mkdir()
    (folder / "a b.png").write_bytes(own := png(90, 90))
    (tmp_path / "outside.png").write_bytes(png())
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "notes.txt").write_text("private")
    (folder / "reaching.svg").write_text('<svg viewBox="0 0 90 90"><image href="../outside.png"/></svg>')
    inline = f"data:image/png;base64,{base64.b64encode(png(70, 70)).decode()}"
    links = ["a%20b.png", inline, "../outside.png", "link.png", "notes.txt", "reaching.svg", "..\\outside.png"]
    links += [tmp_path / "outside.png", (tmp_path / "outside.png").as_uri()]
    (file := folder / "page.html").write_text(page("<p>Words" + "".join(f'<img src="{link}">' for link in links)))
    assert [picture.data for picture in text_of(file).pictures] == [own, png(70, 70)]


def test_a_picture_past_the_limit_is_reported_and_not_kept():
    huge = base64.b64encode(png(stated=(30_000, 30_000))).decode()
    source, games = opened(page(f"<img src='data:image/png;base64,{huge}'><p>{numbered(OPERA)}"))
    assert len(games) == 1 and not source.book.text.pictures
    assert source.problems[0].message == PartFault.PICTURE_TOO_LARGE(millions=70)


def test_a_problem_names_the_line_of_the_file():
    _, [game] = opened(page("\n<p>Words.\n\n<p>1. e4 e5\n2. Nf3 Nc6\n3. Bb5 Kh1"), "page.html")
    assert str(game.problems[0]).startswith('page.html:6:8: "Kh1" is illegal')


@pytest.mark.parametrize(("encoding", "stated"), [("cp1251", "windows-1251"), ("utf-8", "iso-8859-1"), ("utf-16", "")])
def test_encodings(encoding, stated):
    assert text_of(page("<p>Ход", f"<meta charset={stated}>").encode(encoding)).string == "Ход\n"


def test_nesting_past_the_limit_is_refused_and_below_it_is_read():
    assert moves_in(page("<font>" * 1500 + "<p>1. e4 e5")) == ["e4 e5"]
    with pytest.raises(viewer.ReadError) as raised:
        opened(page("<div>" * 5000 + "1. e4"))
    assert raised.value.kind is FileFault.HTML_TOO_DEEP


def test_a_page_saved_as_one_file():
    parts = [
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        'Content-Location: https://example.invalid/a/\n\n<img src=3D"b.png"><p>1. e4 e5 2. N=\nf3 Nc6 3. Bb5 a6 4. Ba4',
        "Content-Type: image/png\nContent-Transfer-Encoding: base64\n"
        f"Content-Location: https://example.invalid/a/b.png\n\n{base64.b64encode(png()).decode()}",
    ]
    data = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=B\n\n--B\n" + "\n--B\n".join(parts) + "\n--B--"
    assert moves_in(data) == ["e4 e5 Nf3 Nc6 Bb5 a6 Ba4"] and len(text_of(data).pictures) == 1


def test_markdown():
    data = (
        f"Endings\n=======\n\n![{MATE_IN_TWO}](none.png)\n\n| No. | White | Black |\n|---|---|---|\n"
        f"| 1\\. | **Kf7** | Kh7 |\n"
        f"| 2\\. | Rh1# | |\n\n## A game {{#game}}\n\n7. is no list\n\n```pgn\n{TAGGED}\n```\n"
    )
    assert moves_in(data, "notes.md") == moves_in(data, "pasted") == ["Kf7 Kh7 Rh1#", "e4 e5 Nf3"]
    assert [each.title for each in opened(data)[0].book.contents] == ["Endings", "A game"]


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("a.pgn", "<p>\n"),
        ("a.md", ""),
        ("a.html", ""),
        ("a", "\ufeff; mine\n"),
        ("a", "MIME-Version: 1.0\nX: multipart/related\n\n"),
    ],
)
def test_pgn_stays_pgn_whatever_its_comments_and_its_name(name, before):
    comment = "a <b>is</b> _d4_ ![x](y) %PDF-1 object"
    source, games = opened(f'{before}[Event "Cup"]\n\n1. d4 {{{comment}}} ; a remark\nd5 1-0', name)
    assert source.tagged and len(games[-1].moves()) == 2 and games[-1].root.children[0].comments[0] == comment


def test_pgn_in_markdown_keeps_its_signs_and_line_ends():
    pgn = '[Event "Cup [A]"]\n[Result "*"]\n\n1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Be7 ; the usual move here\n5. e3 *\n'
    [game] = opened(f"# Notes\n\n{pgn}\nThe end.", "a.md")[1]
    assert viewer.write_game(game) == viewer.write_game(viewer.read_text(pgn)[0])


def test_a_game_after_embedded_pgn_has_its_own_players():
    body = f"<h2>Ann – Ben</h2><pre>{TAGGED}</pre><h2>1.2 Rotlewi – Rubinstein [D40]</h2><p>Lodz 1907<p>1. d4 d5"
    assert [(game.tags["White"], game.tags["Black"]) for game in opened(page(body))[1]] == [
        ("Ann", "Ben"),
        ("Rotlewi", "Rubinstein"),
    ]


def test_castling_may_have_its_kings_figurine():
    assert moves_in(page("<p>Then 1. g3 g6 2. ♗g2 ♝g7 3. ♘f3 ♞f6 4. ♔O-O ♚O-O"))[0].endswith("Nf6 O-O O-O")


def test_a_board_of_one_picture_for_each_man():
    men = "".join(f"<img alt='{each}'>" for each in ("h8 black king", "f6 white king", "g1 white rook"))
    assert moves_in(page(f"<table><tr><td>8<td>{men}</table><p>1. Kf7 Kh7 2. Rh1#")) == ["Kf7 Kh7 Rh1#"]


def test_solutions_find_boards_that_are_numbered_below_or_seen_from_blacks_side():
    ranks = ["· · · · · · ♖ ♔", *["· · · · · · · ·"] * 5, "♟ ♟ ♟ · · · · ·", "· ♚ · · · · · ·"]
    boards = [MATE_IN_TWO, "<br>".join(ranks), "k7/8/1K6/8/8/8/8/7Q", "8/8/8/8/8/1k6/7r/K7"]
    puzzles = "".join(f"<p>{board}<p>({number})" for number, board in enumerate(boards, 1))
    solutions = "<p>(1) Easy. <b>1. Kf7 Kh7 2. Rh1#</b><p>(2) Back rank. <b>1. Ka2 Kf8 2. Rb8+</b>"
    assert moves_in(page(f"{puzzles}<h2>Solutions</h2>{solutions}")) == ["Kf7 Kh7 Rh1#", "Ka2 Kf8 Rb8+"]


def test_a_bold_row_goes_on_from_bold_paragraphs():
    data = (
        "<html><p><b>1 e4 e5 2 Nf3 Nc6 3 Bb5 a6 4 Ba4 Nf6</b><p>So far all is well known."
        "<p><b>5 O-O Be7 6 Re1 b5 7 Bb3 d6 8 c3 O-O 9 h3 Na5</b><p>Another plan is 9...Nb8 10 d4 and so on."
        "<table><tr><td><b>10 Bc2</b></table><p>A natural move."
    )
    assert moves_in(data)[0].endswith("h3 Na5 Bc2")


@pytest.mark.parametrize("name", ["a.html", "a.md"])
def test_too_much_text_is_refused_before_it_is_walked(name, monkeypatch):
    monkeypatch.setattr("viewer.base.limits.BOOK_BYTES", 2000)
    opened(page(f"<script>{'x = 1; ' * 1000}</script><p>1. e4 e5"))  # what is not shown does not count
    monkeypatch.delattr("viewer.formats.html.PageReader._enter")
    with pytest.raises(viewer.ReadError) as raised:
        opened(page("<p>Some words." * 300), name)
    assert raised.value.kind is FileFault.TOO_MUCH_TEXT
