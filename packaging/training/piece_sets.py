"""The piece sets that Debian ships, each as twelve sprites: brightness and cover, both from 0 to 1."""

import gzip
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QRawFont, QTransform
from PySide6.QtSvg import QSvgRenderer

Sprites = NDArray[np.float32]  # by piece, row, column and layer
SIDE = 96
PIECES = "PNBRQKpnbrqk"
PACKAGES = (
    "pychess", "scid-data", "xboard", "knights", "tagua-data", "texlive-games", "fonts-dejavu-core",
    "fonts-freefont-otf", "fonts-noto-core", "fonts-symbola",
)  # fmt: skip
# Whole designs, under whichever name a package has them, on which the accuracy is measured.
LEFT_OUT = ("maya", "kosal", "lucena", "chessmonk", "berlin", "notosans")
_UNLIKE_CHESSMEN = (
    "makruk", "sittuyin", "bauhaus", "blindfold", "east_west", "skulls", "freak", "eyes", "prmi", "mark", "millenia",
    "ada", "alfonso", "line", "metaltops", "spatial",
)  # fmt: skip
_NAMES = dict(zip("pnbrqk", ("Pawn", "Knight", "Bishop", "Rook", "Queen", "King"), strict=True))
_MERIDA, _ALPHA, _UNICODE = "pnbrqkomvtwl", "phbrqkojntwl", "♙♘♗♖♕♔♟♞♝♜♛♚"
_DRAWN = 192


def fetch(folder: Path) -> None:
    """Download and unpack the Debian packages with the piece sets."""
    folder.mkdir(parents=True, exist_ok=True)
    for package in (name for name in PACKAGES if not (folder / name).exists()):
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        subprocess.run(["dpkg", "-x", next(folder.glob(f"{package}_*.deb")), folder / package], check=True)


def _drawn(draw: Callable[[QPainter], object]) -> Sprites:
    image = QImage(_DRAWN, _DRAWN, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        draw(painter)
    pixels = np.array(image.constBits()).reshape(_DRAWN, _DRAWN, 4).astype(np.float32) / 255
    return np.dstack([pixels[..., :3].mean(axis=2), pixels[..., 3]])


def _from_font(file: Path, letters: str) -> Iterator[Sprites]:
    """Yield a sprite for each letter. A glyph is only ink, so whatever the ink encloses is filled with white."""
    font = QRawFont(str(file), _DRAWN * 0.8)
    for letter in letters:
        index = font.glyphIndexesForString(letter)[0] or font.glyphIndexesForString(chr(0xF000 + ord(letter)))[0]
        path = font.pathForGlyph(index)
        box = path.boundingRect()
        path = QTransform().translate(_DRAWN / 2 - box.center().x(), _DRAWN * 0.9 - box.bottom()).map(path)
        ink = _drawn(lambda painter: painter.fillPath(path, Qt.GlobalColor.black))[..., 1]  # noqa: B023
        closed = cv2.morphologyEx((ink > 0.3).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        cv2.floodFill(closed, np.zeros((_DRAWN + 2, _DRAWN + 2), np.uint8), (0, 0), 2)
        yield np.dstack([np.where(closed == 2, 0, 1 - ink), np.maximum(ink, closed != 2)]).astype(np.float32)


def _from_svg(data: bytes, element: str = "") -> Sprites:
    renderer = QSvgRenderer(data)
    if not element:
        return _drawn(lambda painter: renderer.render(painter, QRectF(0, 0, _DRAWN, _DRAWN)))
    size = (
        renderer.boundsOnElement(element).size().scaled(_DRAWN * 0.8, _DRAWN * 0.8, Qt.AspectRatioMode.KeepAspectRatio)
    )
    box = QRectF((_DRAWN - size.width()) / 2, _DRAWN * 0.9 - size.height(), size.width(), size.height())
    return _drawn(lambda painter: renderer.render(painter, element, box))


def _from_strip(file: Path) -> Iterator[Sprites]:
    strip = QImage(str(file))
    for index in range(len(PIECES)):
        part = strip.copy(index * strip.height(), 0, strip.height(), strip.height())
        yield _drawn(lambda painter: painter.drawImage(QRectF(0, 0, _DRAWN, _DRAWN), part))  # noqa: B023


def _sources(folder: Path) -> Iterator[tuple[str, Iterator[Sprites]]]:
    names = [("White" if piece.isupper() else "Black") + _NAMES[piece.lower()] for piece in PIECES]
    for file in sorted(folder.glob("pychess/**/pieces/ttf/*.ttf")):
        yield f"pychess font {file.stem}", _from_font(file, "phbrqkojntwl" if file.stem == "cheq" else _MERIDA)
    for king in sorted(folder.glob("pychess/**/pieces/*/wk.svg")):
        files = [king.with_name(f"{'bw'[piece.isupper()]}{piece.lower()}.svg") for piece in PIECES]
        yield f"pychess {king.parent.name}", (_from_svg(path.read_bytes()) for path in files)
    sheets = [path for path in folder.glob("pychess/**/pieces/*/*.svg") if path.stem == path.parent.name]
    for sheet in sorted([*sheets, *folder.glob("knights/**/themes/*.svgz")]):
        data = gzip.decompress(sheet.read_bytes()) if sheet.suffix == ".svgz" else sheet.read_bytes()
        yield f"{sheet.relative_to(folder).parts[0]} {sheet.stem}", (_from_svg(data, name) for name in names)
    for strips in sorted(folder.glob("scid-data/**/img/pieces/*/")):
        sizes = sorted(strips.glob("*_*.png"), key=lambda path: int(path.stem.rpartition("_")[2]))
        if sizes:
            yield f"scid {strips.name}", _from_strip(sizes[-1])
    theme = next(folder.glob("xboard/**/themes/default"))
    yield "xboard", (_from_svg((theme / f"{name}.svg").read_bytes()) for name in names)
    fonts = {"Berlin.ttf": _ALPHA} | dict.fromkeys(("SkakNew-Diagram.otf", "AlphaDia.otf"), PIECES)
    fonts |= dict.fromkeys(
        ("DejaVuSans.ttf", "FreeSerif.otf", "NotoSansSymbols2-Regular.ttf", "Symbola_hint.ttf"), _UNICODE
    )
    for name, letters in fonts.items():
        yield f"font {Path(name).stem}", _from_font(sorted(folder.rglob(name))[0], letters)


def _fitted(sprites: list[Sprites]) -> Sprites:
    """Return the whole set scaled so that its largest piece fills the square."""
    boxes = [cv2.boundingRect((sprite[..., 1] > 0.5).astype(np.uint8)) for sprite in sprites]
    scale = 0.88 * SIDE / max(max(box[2:]) for box in boxes)
    fitted = []
    for sprite, (x, y, width, height) in zip(sprites, boxes, strict=True):
        sprite = cv2.GaussianBlur(np.dstack([sprite[..., 0] * sprite[..., 1], sprite[..., 1]]), (0, 0), 0.35 / scale)
        shift = [[scale, 0, SIDE / 2 - scale * (x + width / 2)], [0, scale, 0.94 * SIDE - scale * (y + height)]]
        fitted.append(cv2.warpAffine(sprite, np.array(shift), (SIDE, SIDE)))
    return np.array(fitted, np.float32)


def piece_sets(folder: Path) -> dict[str, Sprites]:
    """Return the sprites of each set by its name. The brightness is already multiplied by the cover."""
    QGuiApplication.instance() or QGuiApplication(["training", "-platform", "offscreen"])
    return {
        name: _fitted(list(pieces))
        for name, pieces in _sources(folder)
        if name.split()[-1].lower() not in _UNLIKE_CHESSMEN
    }


def is_left_out(name: str) -> bool:
    return any(design in name.lower() for design in LEFT_OUT)
