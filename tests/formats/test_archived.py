"""EPUB and Word."""

import pytest

import viewer
from tests.formats.makers import MATE_IN_TWO, docx, epub, moves_in, opened, png, text_of, zipped
from viewer.base import limits
from viewer.formats.faults import FileFault, PartFault


def paragraph(*runs, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>" + "".join(each if "<" in each else run(each) for each in runs) + "</w:p>"


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def test_an_epub_has_its_chapters_in_order_with_contents_and_pictures():
    data = epub(["<p>1. e4 e5<a id='x'/></p>", "<p>2. Nf3 Nc6</p><img src='../p.png'/>"], **{"p.png": png()})
    text = text_of(data)
    assert moves_in(data) == ["e4 e5 Nf3 Nc6"] and len(text.pictures) == 1
    assert [(text.string[each.start :][:2], each.title) for each in text.contents] == [
        ("1.", "Part 0"),
        ("2.", "Part 1"),
    ]


def test_a_missing_chapter_is_reported_and_the_others_are_read():
    source, games = opened(epub(["", "<p>1. e4 e5</p>"]))
    assert len(games) == 1 and source.problems[0].message == PartFault.CHAPTER_MISSING(chapter="B/c0.xhtml")


def test_a_scrambled_font_is_no_drm():
    lock = '<encryption><CipherReference URI="{}"/></encryption>'
    assert moves_in(epub(["<p>1. e4 e5</p>"], **{"META-INF/encryption.xml": lock.format("B/font.otf")})) == ["e4 e5"]
    with pytest.raises(viewer.ReadError) as raised:
        opened(epub(["<p>1. e4 e5</p>"], **{"META-INF/encryption.xml": lock.format("B/c0.xhtml")}))
    assert raised.value.message == FileFault.DRM(name="book")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (epub(["<p>1. e4</p>"])[:-30], FileFault.CUT_OFF),
        (epub(["<img src='none.png'/>"]), FileFault.ONLY_MISSING_PICTURES),
        (docx("<w:p>"), FileFault.DAMAGED),
        (docx(""), FileFault.NO_TEXT),
        (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), FileFault.OPEN_DOCUMENT),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), FileFault.PASSWORD),
        (b"\xd0\xcf\x11\xe0" + bytes(99), FileFault.OLD_OFFICE),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value.name,
)
def test_what_cannot_be_read_gets_its_cause(data, cause):
    with pytest.raises(viewer.ReadError) as raised:
        opened(data)
    assert raised.value.kind is cause


def test_markup_past_the_limit_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MARKUP_BYTES", 5000)
    with pytest.raises(viewer.ReadError) as raised:
        opened(epub([" " * 3000, " " * 3000]))
    assert raised.value.kind is FileFault.TOO_MUCH_MARKUP


def test_word_styles_lists_tables_footnotes_and_tracked_changes():
    listed = '<w:numPr><w:numId w:val="1"/></w:numPr>'
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("3.", "Bb5", "a6"))
    data = docx(
        paragraph("Spanish", style='<w:pStyle w:val="U1"/>')
        + paragraph("e4 e", "5", '<w:r><w:footnoteReference w:id="2"/></w:r>', style=listed)
        + paragraph(
            run("Nf3", '<w:rStyle w:val="S"/>'),
            f"<w:del>{run(' d6')}</w:del><w:ins>{run(' Nc6')}</w:ins>",
            style=listed,
        )
        + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        styles='<w:style w:styleId="U1"><w:name w:val="heading 1"/></w:style>'
        '<w:style w:styleId="B"><w:rPr><w:b/></w:rPr></w:style>'
        '<w:style w:styleId="S"><w:basedOn w:val="B"/></w:style>',
        numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl>'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
        footnotes=f'<w:footnote w:id="2">{paragraph("Or 1... c5.")}</w:footnote>',
    )
    source, [game] = opened(data)
    text = source.book.text
    assert (
        viewer.write_game(game, format="moves").strip() == "e4 e5 Nf3 Nc6 Bb5 a6" and game.tags["Heading"] == "Spanish"
    )
    assert [node.move.uci() for node in game.root.children[0].children] == ["e7e5", "c7c5"]
    assert [text.string[start:end] for start, end in text.bold] == ["Nf3"]


def test_word_pictures_and_their_descriptions():
    drawing = '<w:r><w:drawing><docPr descr="{}"/><blip r:embed="image"/></w:drawing></w:r>'
    body = paragraph(drawing.format(MATE_IN_TWO)) + paragraph("1. Kf7 Kh7 2. Rh1#") + paragraph(drawing.format("Paris"))
    data = docx(body, files={"word/i.png": png()})
    assert moves_in(data) == ["Kf7 Kh7 Rh1#"] and [each.data for each in text_of(data).pictures] == [png()]


def test_an_entity_reads_no_file(tmp_path):
    (secret := tmp_path / "secret").write_text("private")
    prologue = f'<!DOCTYPE w:root [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    assert text_of(docx(paragraph("Words &x;"), prologue)).string == "Words\n"
