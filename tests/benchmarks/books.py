"""Times the reading of books, beside another checkout: `python -m tests.benchmarks.books CHECKOUT BOOK...`."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import viewer
from viewer.reading.options import Options
from viewer.reading.source import Source

ROUNDS = 3
READ = "import sys, time, viewer; list(viewer.read_path(sys.argv[1])); print(time.process_time())"


def seconds(checkout, book):
    done = subprocess.run([sys.executable, "-c", READ, book], cwd=checkout, capture_output=True, check=True)
    return float(done.stdout)


def main(other, *books):
    ours = Path(viewer.__file__).parent.parent
    for book in (Path(name).resolve() for name in books):
        source = Source(book.name, book.open("rb"), Options())
        list(source.games())
        with tempfile.TemporaryDirectory() as folder:
            twice = Path(folder) / book.name
            twice.write_bytes(book.read_bytes() * 2)
            rounds = [(seconds(ours, book), seconds(other, book), seconds(ours, twice)) for _ in range(ROUNDS)]
        own, theirs, doubled = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{book.name}: {book.stat().st_size // 1000} KB, {source.book.placed} / {len(source.book.mentions)} placed,"
            f" {own:.2f} s, beside {theirs:.2f} s ({own / theirs:.1f} times), twice the text {doubled:.2f} s"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
