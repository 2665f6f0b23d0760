"""Pictures and lists are read as Word, a browser or a PDF viewer shows them."""

import io
import unicodedata

import pytest
from PIL import Image

from tests.formats.makers import column, docx, epub, pdf, png, text_of, zipped
from tests.pictures.drawing import encoded


def quarters(format="PNG"):
    """200 by 100, and black only in its upper left quarter."""
    picture = Image.new("RGB", (200, 100), "white")
    picture.paste("black", (0, 0, 100, 50))
    return encoded(picture, format)


def shown(text):
    """The size of the only picture, and which of its corners are black."""
    (picture,) = text.pictures
    image = Image.open(io.BytesIO(picture.data), formats=[picture.kind.upper()]).convert("L")
    right, bottom = image.width - 9, image.height - 9
    corners = {"nw": (9, 9), "ne": (right, 9), "sw": (9, bottom), "se": (right, bottom)}
    return image.size, " ".join(name for name, at in corners.items() if image.getpixel(at) < 99)


def drawing(crop="", transform="", extent=""):
    fill = f'<w:blipFill><w:blip r:embed="image"/><w:srcRect {crop}/></w:blipFill>'
    shape = f"<w:spPr><w:xfrm {transform}><w:ext {extent}/></w:xfrm></w:spPr>"
    return f"<w:drawing><w:pic>{fill}{shape}</w:pic></w:drawing>"


def old_drawing(crop="", style=""):
    return f'<w:pict><w:shape style="{style}"><w:imagedata r:id="image" {crop}/></w:shape></w:pict>'


def word_with(run, data):
    return text_of(docx(f"<w:p><w:r><w:t>See</w:t>{run}</w:r></w:p>", files={"word/i.png": data}))


@pytest.mark.parametrize(
    ("run", "wanted"),
    [
        (drawing(extent='cx="20" cy="10"'), ((200, 100), "nw")),
        (drawing('r="50000"'), ((100, 100), "nw ne")),
        (drawing('l="50%" t="-9000"'), ((100, 100), "")),
        (drawing('l="70000" r="70000" t="x"'), ((200, 100), "nw")),
        (drawing(transform='rot="5400000"'), ((100, 200), "ne")),
        (drawing(transform='rot="5400000" flipH="1"'), ((100, 200), "se")),
        (drawing(transform='flipV="1"'), ((200, 100), "sw")),
        (drawing(extent='cx="10" cy="10"'), ((200, 200), "nw")),
        (old_drawing('cropright="32768f" cropbottom=".5"'), ((100, 50), "nw ne sw se")),
        (old_drawing(style="width:9pt;rotation:180"), ((200, 100), "se")),
    ],
)
def test_a_picture_in_word_is_cropped_turned_and_stretched(run, wanted):
    assert shown(word_with(run, quarters())) == wanted


@pytest.mark.parametrize("format", ["BMP", "TIFF", "AVIF"])
def test_a_picture_that_the_window_could_not_show_becomes_one_that_it_can(format):
    assert shown(word_with(drawing(), quarters(format))) == ((200, 100), "nw")


def item(words, id=1, level=0, mark=""):
    numbering = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{id}"/></w:numPr>'
    run = f"<w:r><w:t>{words}</w:t></w:r>" if words else ""
    return f"<w:p><w:pPr>{numbering}<w:rPr>{mark}</w:rPr></w:pPr>{run}</w:p>"


NUMBERING = """
<w:abstractNum w:abstractNumId="7"><w:styleLink w:val="Moves"/>
  <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
  <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>
  <w:lvl w:ilvl="2"><w:numFmt w:val="bullet"/><w:lvlText w:val="o"/></w:lvl>
</w:abstractNum>
<w:abstractNum w:abstractNumId="8"><w:numStyleLink w:val="Moves"/></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num>
<w:num w:numId="2"><w:abstractNumId w:val="7"/></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="7"/>
  <w:lvlOverride w:ilvl="0"><w:startOverride w:val="20"/></w:lvlOverride></w:num>
<w:num w:numId="4"><w:abstractNumId w:val="8"/></w:num>"""


@pytest.mark.parametrize(
    ("items", "wanted"),
    [
        ([item("x"), item("y", 2), item("z", 4)], "1. x 2. y 3. z"),
        ([item("x"), item("y", 3), item("z", 3)], "1. x 20. y 21. z"),
        ([item("x"), item("y", 1, 1), item("z", 1, 1), item("u"), item("v", 1, 1)], "1. x a) y b) z 2. u a) v"),
        ([item("x"), item("y", 1, 2), item("z", 0)], "1. x y z"),
        ([item("x"), item("", mark="<w:del/>"), item("", mark="<w:vanish/>"), item("y")], "1. x 2. y"),
        ([item("x", mark="<w:del/>"), item("y"), item("z", mark="<w:moveFrom/>")], "1. xy 2. z"),
        ([item("x"), f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{item('y')}</w:tc></w:tr></w:tbl>"], "1. x"),
    ],
)
def test_a_list_in_word_counts_as_word_does(items, wanted):
    assert text_of(docx("".join(items), numbering=NUMBERING)).string.split() == wanted.split()


@pytest.mark.parametrize(
    ("style", "opening", "wanted"),
    [
        ("", '<ol start="9">', "9. x 10. y"),
        ("", "<ol reversed>", "2. x 1. y"),
        ("", '<ol type="I" start="4">', "IV. x V. y"),
        ("", '<ol type="a">', "a. x b. y"),
        ("", "<ul>", "x y"),
        ("", '<ul style="list-style-type: decimal">', "1. x 2. y"),
        ("", '<ol style="list-style: none inside">', "x y"),
        ("main ol > li {list-style: none}", "<ol>", "x y"),
        ("aside ol, body > ol {list-style: none}", "<ol>", "1. x 2. y"),
        (".text ol {list-style: upper-alpha} ol, ul {list-style: none}", "<ol>", "A. x B. y"),
        ("ol li {display: inline}", "<ol>", "x y"),
        ("ol {list-style: none} ol li::before {content: counter(move) '. '}", "<ol>", "1. x 2. y"),
    ],
)
def test_a_list_in_a_page_is_numbered_as_a_browser_does(style, opening, wanted):
    page = f'<!DOCTYPE html><style>{style}</style><main class="text">{opening}<li>x</li><li>y</li>'
    assert text_of(page).string.split() == wanted.split()


def test_what_is_folded_away_is_read_and_what_is_hidden_is_not():
    page = "<!DOCTYPE html><p hidden=until-found>x<p hidden>no</p><details><summary>y</summary>z</details>"
    assert text_of(page).string.split() == ["x", "y", "z"]


@pytest.mark.parametrize(
    "markup",
    [
        '<img src="dot.png" data-src="real.png" width="1" height="1">',
        '<img src="blurred.png" data-lazy-src="real.png"><noscript><img src="real.png"></noscript>',
        '<noscript><img src="real.png"></noscript>',
        '<img src="real.png" data-src="https://example.invalid/gone.png">',
        '<img src="blurred.png" srcset="blurred.png 80w, real.png 200w, gone.png 900w">',
        '<img src="dot.png" data-srcset="real.png 2x,blurred.png">',
        '<picture><source srcset="gone.webp"><source srcset="real.png"><img src="gone.jpg"></picture>',
    ],
)
def test_a_page_shows_its_real_picture_once(tmp_path, markup):
    for name, data in {"real.png": quarters(), "dot.png": png(1, 1), "blurred.png": png()}.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "page.html").write_text(f"<!DOCTYPE html><p>See {markup}")
    text = text_of(tmp_path / "page.html")
    assert (shown(text), text.string.count("Illustration")) == (((200, 100), "nw"), 1)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_epub_finds_a_file_whose_name_is_utf8_without_saying_so(form):
    name = unicodedata.normalize(form, "réti.png").encode()
    book = epub(['<p>See <img src="r%C3%A9ti.png"/></p>'], **{"B/" + "#" * len(name): quarters()})
    assert shown(text_of(book.replace(b"#" * len(name), name))) == ((200, 100), "nw")


def test_a_pdf_has_only_the_words_within_its_crop_box():
    spread = pdf(column(["left"]) + column(["right"], x=360)).replace(
        b"/MediaBox[0 0 595 842]", b"/CropBox[300 0 595 792]"
    )
    assert text_of(spread).string.split() == ["right"]


def test_a_zip_with_games_or_text_is_not_a_book_of_its_pictures():
    assert "e4" in text_of(zipped({"cover.png": png(), "book.txt": "He opened the game with 1. e4, as ever."})).string
