"""Sets seeded, annotated games with LaTeX, pandoc and LibreOffice, and reads them back.

    python -m tests.benchmarks.documents FOLDER [SEEDS [MAKER...]]

It needs Debian's texlive-games, texlive-latex-extra, texlive-plain-generic, texlive-fonts-recommended, lmodern, pandoc,
libreoffice-writer, poppler-utils and tesseract-ocr. The scans are simulated: a page is drawn at a low resolution, and
worn or given Tesseract's hidden text.
"""

import random
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import chess
from PIL import Image

import viewer
from tests.ocr.wear import curved, newsprint, worn
from tests.reading.typesetter import LEADS, REMARKS, TAILS, annotated_game, lines_of
from viewer.game.record import line_from
from viewer.writing.style import Speller, Style

PAPERS = ("a4paper,margin=2cm", "a5paper,margin=15mm", "letterpaper,margin=1in", "paperwidth=6in,paperheight=9in")
LATEX_FONTS = ("lmodern", "mathptmx", "mathpazo", "charter", "bookman")
OFFICE_FONTS = ("Liberation Serif", "Liberation Sans", "DejaVu Serif", "Liberation Mono")


class Manuscript:
    """Headings, main lines, notes and diagrams, in the order of the book."""

    preamble = ""

    def __init__(self, seed, spellings):
        self.pick = pick = random.Random(seed)
        self.games = [annotated_game(pick) for _ in range(5)]
        self.style, self.layout = Style(*pick.choice(spellings)), pick.choice(("rows", "paragraphs", "inline"))
        self.number = pick.choice(("{}.", "{}. ", "{} "))

    def parts(self):
        for number, game in enumerate(self.games, 1):
            speller, stretch = Speller(game, self.style), []
            yield "heading", f"Game {number}"
            yield "note", " ".join(self.pick.sample(REMARKS, 2))
            for node in line_from(game.root):
                stretch.append(node)
                lines = [[first, *line_from(first)] for first in node.parent.children[1:]]
                if lines or not node.children or self.pick.random() < 0.08:
                    yield (
                        ("rows", self._rows(speller, stretch))
                        if self.layout == "rows"
                        else ("main", self._running(speller, stretch))
                    )
                    words = [
                        f"{self.pick.choice(LEADS)} {self._running(speller, line)} {self.pick.choice(TAILS)}"
                        for line in lines
                    ]
                    yield "note", " ".join([self.pick.choice(REMARKS), *words])
                    if self.pick.random() < 0.2:
                        yield "diagram", speller.cursor.at(node).board.fen()
                    stretch = []

    def _running(self, speller, nodes):
        def lead(node):
            number = speller.cursor.ply(node) // 2 + 1
            return self.number.format(number) if speller.is_whites(node) else f"{number}..." * (node is nodes[0])

        return " ".join(lead(node) + speller.move(node) for node in nodes)

    def _rows(self, speller, nodes):
        nodes = nodes if speller.is_whites(nodes[0]) else [None, *nodes]
        return [
            (self.number.format(speller.cursor.ply(white or black) // 2 + 1).strip(),
             speller.move(white) if white else "...", speller.move(black) if black else "")
            for white, black in zip(nodes[::2], [*nodes[1::2], None], strict=False)
        ]  # fmt: skip

    def html(self):
        body, gap = [], " " if self.layout == "inline" else "</p><p>"
        for kind, content in self.parts():
            if kind == "heading":
                body.append(f"</p><h2>{content}</h2><p>")
            elif kind == "rows":
                rows = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in content)
                body.append(f'</p><table width="70%">{rows}</table><p>')
            elif kind != "diagram":
                body.append(f"<b>{content}</b>{gap}" if kind == "main" else content + gap)
        return f"<p>{''.join(body)}</p>".replace("<p></p>", "")

    def latex(self, diagrams=True):
        pick, body = self.pick, []
        columns, paper = pick.choice((",twocolumn", "")), pick.choice(PAPERS)
        for kind, content in self.parts():
            if kind == "heading":
                body.append(rf"\par\section*{{{content}}}\markright{{{content}}}")
            elif kind == "rows":
                body += (
                    rf"\par\noindent\makebox[3em][r]{{{number}}}\quad"
                    rf"\makebox[6em][l]{{{white}}}{black}\par"
                    for number, white, black in content
                )
            elif kind == "diagram":
                body.append(rf"\begin{{center}}\chessboard[smallboard,setfen={content}]\end{{center}}" * diagrams)
            else:
                body.append(
                    (rf"\textbf{{{content}}}" if kind == "main" else content)
                    + (" " if self.layout == "inline" else "\n\n")
                )
        text = "\n".join(body).replace("#", r"\#")
        for piece in chess.PIECE_TYPES:
            text = text.replace(chess.Piece(piece, chess.WHITE).unicode_symbol(), rf"\sym{chess.piece_name(piece)}{{}}")
        return (
            rf"\documentclass[{pick.choice((10, 11, 12))}pt,twoside{columns}]{{article}}"
            rf"\usepackage[{paper}]{{geometry}}"
            rf"\usepackage[T1]{{fontenc}}\usepackage{{{pick.choice(LATEX_FONTS)},chessboard}}\pagestyle{{myheadings}}"
            rf"{self.preamble}\begin{{document}}\markboth{{Selected Games}}{{}}\sloppy {text}\end{{document}}"
        )


def run(*command, folder):
    subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL)


def with_latex(book, file, diagrams=True):
    file.with_suffix(".tex").write_text(book.latex(diagrams), "utf-8")
    run("pdflatex", "-interaction=batchmode", file.with_suffix(".tex").name, folder=file.parent)
    return file.with_suffix(".pdf")


def with_pandoc(suffix, *flags):
    def make(book, file):
        file.with_suffix(".in").write_text(book.html(), "utf-8")
        output = file.with_suffix(suffix)
        run(
            "pandoc",
            "-s",
            "-M",
            "title=Selected Games",
            "-f",
            "html",
            file.with_suffix(".in"),
            "-o",
            output,
            *flags,
            folder=file.parent,
        )
        return output

    return make


def with_libreoffice(suffix):
    def make(book, file):
        pick = book.pick
        look = f"@page {{ size: {pick.choice(('21cm 29.7cm', '14.8cm 21cm'))} }}"
        look += f" p, td {{ font-family: {pick.choice(OFFICE_FONTS)};"
        look += f" font-size: {pick.choice((9, 11, 12))}pt; text-align: {pick.choice(('left', 'justify'))} }}"
        body = f"<multicol cols=2 gutter=24>{book.html()}</multicol>" if pick.random() < 0.5 else book.html()
        file.with_suffix(".html").write_text(
            f"<html><meta charset=utf-8><style>{look}</style><body>{body}</body></html>", "utf-8"
        )
        kind = {".pdf": "pdf:writer_pdf_Export", ".docx": "docx:MS Word 2007 XML"}[suffix]
        run(
            "soffice",
            "--headless",
            "--infilter=HTML (StarWriter)",
            "--convert-to",
            kind,
            file.with_suffix(".html"),
            folder=file.parent,
        )
        return file.with_suffix(suffix)

    return make


def as_a_scan(book, file):
    run("pdftoppm", "-r", 200, "-gray", with_latex(book, file, diagrams=False), file, folder=file.parent)
    file.with_suffix(".list").write_text("\n".join(map(str, sorted(file.parent.glob(f"{file.name}-*.pgm")))))
    run(
        "env",
        "OMP_THREAD_LIMIT=1",
        "tesseract",
        file.with_suffix(".list"),
        file,
        "--dpi",
        200,
        "pdf",
        folder=file.parent,
    )
    return file.with_suffix(".pdf")


def as_a_picture(dots_an_inch, wear, preamble=""):
    """Without a text layer, and packed as JPEG."""

    def make(book, file):
        book.preamble = preamble
        run("pdftoppm", "-r", dots_an_inch, "-gray", with_latex(book, file), file, folder=file.parent)
        pages = [wear(Image.open(name), book.pick) for name in sorted(file.parent.glob(f"{file.name}-*.pgm"))]
        pages[0].save(
            file.with_suffix(".pdf"), resolution=dots_an_inch, quality=60, save_all=True, append_images=pages[1:]
        )
        return file.with_suffix(".pdf")

    return make


def as_our_own(command, suffix):
    def make(book, file):
        source = file.with_suffix(".source")
        pgn = "\n".join(map(viewer.write_game, book.games))
        source.write_text(pgn if command == "convert" else f"<html>{book.html()}", "utf-8")
        arguments = [command, source, "--to", book.style.notation, "-o", file.with_suffix(suffix)]
        subprocess.run([sys.executable, "-m", "viewer", *map(str, arguments)], capture_output=True, check=False)
        return file.with_suffix(suffix)

    return make


LETTERS = (("san", "en"), ("san", "de"), ("long", "en"), ("descriptive", "en"))
ALL = (*LETTERS, ("figurine", "en"), ("figurine", "en"))
SCANNED = (("san", "en"), ("descriptive", "en"))
TYPESCRIPT = r"\usepackage{courier}\renewcommand{\familydefault}{\ttdefault}"
TYPESCRIPT += r"\def\underlined#1 #2\relax{\underline{\smash{#1}}\ifx&#2&\else\ \underlined#2\relax\fi}"
TYPESCRIPT += r"\def\textbf#1{\underlined#1 \relax}"
MAKERS = {
    "latex": (with_latex, ALL),
    "libreoffice-pdf": (with_libreoffice(".pdf"), ALL),
    "libreoffice-docx": (with_libreoffice(".docx"), ALL),
    "pandoc-docx": (with_pandoc(".docx"), ALL),
    "pandoc-epub": (with_pandoc(".epub"), ALL),
    "pandoc-html": (with_pandoc(".html"), ALL),
    "pandoc-markdown": (with_pandoc(".md"), ALL),
    "own-games-html": (as_our_own("convert", ".html"), ALL),
    "own-games-pdf": (as_our_own("convert", ".pdf"), ALL),
    "own-book-html": (as_our_own("book", ".html"), ALL),
    "own-book-epub": (as_our_own("book", ".epub"), ALL),
    "own-book-pdf": (as_our_own("book", ".pdf"), ALL),
    "scan": (as_a_scan, SCANNED),
    "worn-scan": (as_a_picture(250, worn), SCANNED),
    "typescript": (as_a_picture(200, worn, TYPESCRIPT), SCANNED),
    "newsprint": (as_a_picture(200, newsprint), SCANNED),
    "italics": (as_a_picture(200, worn, r"\renewcommand{\shapedefault}{it}"), LETTERS),
    "figurines": (as_a_picture(250, worn), (("figurine", "en"),)),
    "100-dpi": (as_a_picture(100, lambda page, _: page), SCANNED),
    "curved": (as_a_picture(200, curved), SCANNED),
}


def main(folder, seeds="0-10", *names):
    (folder := Path(folder).resolve()).mkdir(exist_ok=True)
    for name in names or MAKERS:
        (make, spellings), counts, failed = MAKERS[name], Counter(), []
        for seed in range(*map(int, re.findall(r"\d+", seeds))):
            book = Manuscript(f"{name} {seed}", spellings)
            made = [each for each in folder.glob(f"{name}-{seed}.made") if not name.startswith("own")]
            file = Path(made[0].read_text()) if made else make(book, folder / f"{name}-{seed}")
            (folder / f"{name}-{seed}.made").write_text(str(file))
            found = list(map(lines_of, viewer.read_path(file)))
            whole = sum(lines_of(game) in found for game in book.games)
            main_lines = sum(game.moves() in [moves for moves, _ in found] for game in book.games)
            counts.update(games=len(book.games), main_lines=main_lines, with_variations=whole)
            failed += [f"{seed} ({book.layout}, {book.style.notation}: {main_lines}, {whole})"] * (
                whole < len(book.games)
            )
        print(f"{name}: {dict(counts)}", *failed, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
