"""What the suffix of an output's name asks for."""

from pathlib import Path

from viewer.formats.packing import inner_name

_WELL_KNOWN = {
    "documents": "doc docm docx dot dotx odt pages rtf wpd md markdown rst tex ps eps xps djvu ppt pptx odp txt pdf",
    "e-books": "epub mobi azw azw3 fb2",
    "web and data": "html htm xhtml mht mhtml xml json jsonl ndjson yaml yml toml sql sqlite db parquet",
    "tables": "csv tsv xls xlsb xlsm xlsx ods numbers",
    "pictures": "png apng jpg jpeg gif bmp tif tiff webp avif heic ico svg svgz",
    "sound and video": "mp3 wav ogg flac m4a mp4 webm avi mov mkv",
    "archives": "7z rar tar tgz tbz2 txz lz lz4 lzma br cab",
    "chess": "pgn moves epd fen cbh cbv cbf cbz 2cbh ctg si3 si4 si5 sg4 sg5 sn4 sn5",
}


def suffix_of(output: Path | None) -> str:
    """Return the suffix in small letters, looking past one that only packs, such as .gz."""
    return inner_name(output).suffix.lower() if output else ""


def names_a_format(suffix: str) -> bool:
    """Return whether other programs expect a certain format in a file with this suffix."""
    return any(suffix.removeprefix(".") in names.split() for names in _WELL_KNOWN.values())
