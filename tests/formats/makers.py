"""Small documents, made by hand."""

import hashlib
import io
import re
import struct
import zipfile
import zlib

from viewer.reading.options import Options
from viewer.reading.source import Source

OPERA = (
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 "
    "Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8#"
)
MATE_IN_TWO = "7k/8/5K2/8/8/8/8/6R1"


def numbered(moves, first=1):
    return " ".join(f"{first + ply // 2}. " * (ply % 2 == 0) + move for ply, move in enumerate(moves.split()))


def opened(data, name="book"):
    """Its source, read to the end, and its games."""
    stream = (
        io.BytesIO(data.encode() if isinstance(data, str) else data) if not hasattr(data, "open") else data.open("rb")
    )
    with stream:
        source = Source(getattr(data, "name", name), stream, Options())
        return source, list(source.games())


def moves_in(data, name="book"):
    import viewer

    return [viewer.write_game(game, format="moves").strip() for game in opened(data, name)[1]]


def text_of(data, name="book"):
    return opened(data, name)[0].book.text


def png(width=80, height=80, stated=None):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = struct.pack(">II5B", *(stated or (width, height)), 8, 0, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\x80" * width) * height)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def epub(chapters, **more):
    items = "".join(f'<item id="c{at}" href="c{at}.xhtml"/>' for at in range(len(chapters)))
    spine = "".join(f'<itemref idref="c{at}"/>' for at in range(len(chapters)))
    points = "".join(
        f'<navPoint><navLabel><text>Part {at}</text></navLabel><content src="c{at}.xhtml"/></navPoint>'
        for at in range(len(chapters))
    )
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfiles><rootfile full-path="B/p.opf"/></rootfiles></container>',
        "B/p.opf": f'<package><manifest>{items}<item id="n" href="t.ncx" media-type="application/x-dtbncx+xml"/>'
        f"</manifest><spine>{spine}</spine></package>",
        "B/t.ncx": f"<ncx><navMap>{points}</navMap></ncx>",
    }
    pages = {
        f"B/c{at}.xhtml": f"<html><head><title/></head><body>{text}</body></html>"
        for at, text in enumerate(chapters)
        if text
    }
    return zipped(files | dict(reversed(pages.items())) | more)


def docx(body, prologue="", files=(), **parts):
    def relations(targets):
        lines = (f'<Relationship Id="{kind}" Type="x/{kind}" Target="{name}"/>' for kind, name in targets.items())
        return f"<Relationships>{''.join(lines)}</Relationships>"

    def part(content):
        return f'<w:root xmlns:w="w" xmlns:r="r">{content}</w:root>'

    return zipped(
        {
            "_rels/.rels": relations({"officeDocument": "word/document.xml"}),
            "word/document.xml": prologue + part(f"<w:body>{body}</w:body>"),
            "word/_rels/document.xml.rels": relations({kind: f"{kind}.xml" for kind in parts} | {"image": "i.png"}),
        }
        | {f"word/{kind}.xml": part(content) for kind, content in parts.items()}
        | dict(files)
    )


def pdf(*pages, hidden=False, outline=(), trailer=""):
    """A page is a list of (x, y, text) or (x, y, text, font), with y from the top. Letters are 6 points wide."""
    fonts = sorted({each[3] for page in pages for each in page if len(each) > 3} | {"Courier"})
    objects = ["", ""]

    def add(content):
        objects.append(content)
        return f"{len(objects)} 0 R"

    widths = f"/FirstChar 32/LastChar 255/Widths[{'600 ' * 224}]/Encoding/WinAnsiEncoding"
    named = "".join(f"/{font} {add(f'<</Type/Font/Subtype/Type1/BaseFont/{font}{widths}>>')}" for font in fonts)
    picture = add(
        "<</Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8/Length 1>>stream\nx\nendstream"
    )
    kids = []
    for page in pages:
        drawing = "q 595 0 0 842 0 0 cm /I Do Q 3 Tr " * hidden
        for x, y, text, *font in page:
            if text is None:
                drawing += f"q 150 0 0 150 {x} {842 - y - 150} cm /I Do Q\n"
            else:
                drawing += f"BT /{(*font, 'Courier')[0]} 10 Tf {x} {842 - y} Td <{text.encode('cp1252').hex()}> Tj ET\n"
        content = add(f"<</Length {len(drawing)}>>stream\n{drawing}\nendstream")
        resources = f"/Resources<</Font<<{named}>>/XObject<</I {picture}>>>>"
        kids.append(add(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{resources}/Contents {content}>>"))
    following = ""
    for title, page in reversed(outline):
        following = add(f"<</Title({title})/Dest[{kids[page - 1]}/Fit]{f'/Next {following}' * bool(following)}>>")
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{f'/Outlines<</First {following}>>' * bool(following)}>>"
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    data, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += f"{number} 0 obj\n{content}\nendobj\n"
    count = len(objects) + 1
    end = f"trailer<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF"
    return f"{data}xref\n0 {count}\n{table}{end}".encode()


def column(lines, x=60, y=100):
    return [(x, y + 12 * index, line) for index, line in enumerate(lines)]


def _rc4(key, data):
    state, j = list(range(256)), 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    result, j = bytearray(), 0
    for count, byte in enumerate(data, 1):
        i = count % 256
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(result)


def locked_pdf(password, *pages):
    """Encrypted by revision 2 of the standard security handler."""
    padding = bytes.fromhex("28BF4E5E4E758A4164004E56FFFA01082E2E00B6D0683E802F0CA9FE6453697A")
    owner = b"\x11" * 32
    key = hashlib.md5((password.encode("latin-1") + padding)[:32] + owner + struct.pack("<i", -4) + b"id").digest()[:5]
    lock = f"/ID[(id)(id)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{owner.hex()}>/U<{_rc4(key, padding).hex()}>>>"

    def encrypted(found):
        own_key = hashlib.md5(key + struct.pack("<I", int(found[2]))[:3] + b"\0\0").digest()[:10]
        return found[1] + _rc4(own_key, found[3])

    return re.sub(rb"(?s)((\d+) 0 obj\n[^\n]*>>stream\n)(.*?)(?=\nendstream)", encrypted, pdf(*pages, trailer=lock))
