"""Trains the network that reads a score sheet's cells: `python -m training.handwriting SHEETS FOLDER`.

SHEETS holds each sheet as GAME_N.jpg, with its labels in GAME_N.json: `[{"cells": "e4 e5 ? Nc6"}]`, where ? is a cell
without a label. Every sixteenth game is held out. FOLDER takes the fonts. Training takes half an hour on one core, and
needs npm, PyTorch, onnx, opencv-python-headless, scikit-image, and the DejaVu and Liberation fonts.

A short first stage, on drawn cells whose letters' places are known, learns enough to read the printed numbers by which
the sheets are cut.
Both stages write `resources/handwriting.onnx`.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import nn
from torch.nn import functional

from training.hands import FONTS, fetch, hand_of, real_digits
from training.written_cells import CellWriter
from viewer.base.resources import data_file
from viewer.sheets.cells import ALPHABET, CELL_HEIGHT, CELL_WIDTH
from viewer.sheets.form import find_form

Cells = tuple[NDArray[np.uint8], list[str]]
Batch = tuple[torch.Tensor, list[str], torch.Tensor | None]
FIRST_STEPS, STEPS, BATCH, REAL_A_BATCH = 700, 13_000, 48, 24
_DRAWN_CELLS_A_STEP = 5
_STEPS_A_REPORT = 1000
_WEIGHT_OF_BLANKS = 0.15
_FRAME = 4  # pixels
_DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
_HELD_OUT = 16  # every so many games are only measured on
_LAYERS = (
    (1, 16, 5, (2, 2)),
    (16, 48, 3, (2, 2)),
    (48, 64, 3, (1, 1)),
    (64, 96, 3, (2, 1)),
    (96, 96, 3, (1, 1)),
    (96, 128, 3, (2, 1)),
)
_FEATURES = 192
_DILATIONS = (1, 2, 3)


class Reader(nn.Module):  # type: ignore[misc]
    """Convolutions that give the logarithm of each letter's probability for every four columns of a cell."""

    def __init__(self) -> None:
        super().__init__()
        self.picture = nn.Sequential(*(_layer(*layer[:2], (layer[2],) * 2, layer[3]) for layer in _LAYERS))
        self.column = _layer(_LAYERS[-1][1], _FEATURES, (CELL_HEIGHT // 16, 1), padding=(0, 0))
        self.context = nn.ModuleList(_layer(_FEATURES, _FEATURES, (1, 3), dilation=each) for each in _DILATIONS)
        self.letters = nn.Conv2d(_FEATURES, len(ALPHABET), 1)

    def forward(self, cells: torch.Tensor) -> torch.Tensor:
        features = self.column(self.picture((cells + 0.01).sqrt()))  # which brings faint pencil nearer to ink
        for layer in self.context:
            features = features + layer(features)
        scores = self.letters(functional.dropout(features, 0.1, self.training))
        return scores[:, :, 0].transpose(1, 2).float().log_softmax(2)


def _layer(
    inputs: int,
    outputs: int,
    size: tuple[int, ...],
    stride: tuple[int, int] = (1, 1),
    dilation: int = 1,
    padding: tuple[int, int] | None = None,
) -> nn.Sequential:
    padding = padding or (size[0] // 2, size[1] // 2 * dilation)
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, (1, dilation), bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _cut(sheet: Path) -> list[tuple[NDArray[np.uint8], str]]:
    """Return the labelled cells of a sheet, and some empty ones that follow well after them."""
    labels = json.loads(sheet.with_suffix(".json").read_text("utf-8"))[0]["cells"].split()
    form = find_form(Image.open(sheet))
    if not form or form.cells[0].ply:
        return []
    written = [(cell.picture, label) for cell, label in zip(form.cells, labels, strict=False) if "?" not in label]
    return written + [(cell.picture, "") for cell in form.cells[len(labels) + 14 :: 9]]


def _gathered(parts: list[list[tuple[NDArray[np.uint8], str]]]) -> Cells:
    pictures = np.array([picture for part in parts for picture, _ in part], np.uint8)
    return pictures.reshape(-1, CELL_HEIGHT, CELL_WIDTH), [label for part in parts for _, label in part]


def _distorted(cells: torch.Tensor) -> torch.Tensor:
    """Return cells that are stretched, slanted, bent, and written with another pen."""
    count = len(cells)
    matrix = torch.eye(2, 3) + torch.randn(count, 2, 3) * torch.tensor([[0.1, 0.05, 0.0], [0.06, 0.08, 0.06]])
    matrix[:, 0, 0] = matrix[:, 0, 0].clamp(0.8)
    matrix[:, 0, 2] = matrix[:, 0, 0] - 1 - torch.rand(count) * 0.12  # the left end stays in view
    matrix[:, 0, 2] += (1 - matrix[:, 0, 0]).clamp(0) * (cells[:, 0, 14:34, -30:-6].amax((1, 2)) > 0.15) * 0.5
    coarse = functional.affine_grid(matrix, [count, 1, 5, 17], align_corners=True).permute(0, 3, 1, 2)
    coarse = coarse + torch.randn(count, 2, 5, 17) * torch.tensor([0.014, 0.04])[:, None, None]
    places = functional.interpolate(coarse, cells.shape[2:], mode="bilinear", align_corners=True)
    cells = functional.grid_sample(cells, places.permute(0, 2, 3, 1), align_corners=True)
    thicker = torch.maximum(cells, torch.maximum(cells.roll(1, 2), cells.roll(1, 3)))
    cells = cells + (thicker - cells) * torch.empty(count, 1, 1, 1).uniform_(-1.5, 1).clamp(0)
    cells = (cells + 1e-4) ** torch.empty(count, 1, 1, 1).uniform_(0.75, 1.4)
    return (cells * torch.empty(count, 1, 1, 1).uniform_(0.55, 1.4)).clamp(0, 1)


def _batches(real: Cells, drawn: Cells) -> Iterator[Batch]:
    random = np.random.default_rng(0)
    while True:
        ours = random.integers(len(drawn[1]), size=BATCH - REAL_A_BATCH)
        theirs = random.integers(len(real[1]), size=REAL_A_BATCH)
        cells = torch.from_numpy(np.concatenate([real[0][theirs], drawn[0][ours]]))[:, None] / 255
        yield _distorted(cells), [real[1][index] for index in theirs] + [drawn[1][index] for index in ours], None


def _share_read(network: Reader, cells: Cells) -> float:
    network.eval()
    with torch.no_grad():
        best = network(torch.from_numpy(cells[0])[:, None] / 255).argmax(2)
    network.train()
    read = ("".join(ALPHABET[index] for index in row.unique_consecutive() if index) for row in best)
    return float(np.mean([text == label for text, label in zip(read, cells[1], strict=True) if label]))


def _export(network: Reader, file: Path) -> None:
    axes = {"cells": {0: "cells", 3: "width"}}
    example = (torch.zeros(1, 1, CELL_HEIGHT, CELL_WIDTH),)
    torch.onnx.export(network.eval(), example, file, input_names=["cells"], dynamic_axes=axes, dynamo=False)
    network.train()


def _losses(network: Reader, cells: torch.Tensor, labels: list[str], places: torch.Tensor | None) -> torch.Tensor:
    """Return the loss of a batch: by CTC or, where each letter's frame is known, frame by frame."""
    is_quick_in_half = _DEVICE == "cuda" or torch.ops.mkldnn._is_mkldnn_bf16_supported()  # noqa: SLF001
    with torch.autocast(_DEVICE, torch.bfloat16, enabled=is_quick_in_half):
        frames = network(cells.to(_DEVICE).contiguous(memory_format=torch.channels_last)).cpu()
    if places is not None:
        weights = torch.tensor([_WEIGHT_OF_BLANKS] + [1] * (len(ALPHABET) - 1))
        return functional.nll_loss(frames.transpose(1, 2), places, weights)
    letters = torch.tensor([ALPHABET.index(letter) for label in labels for letter in label])
    lengths = ([frames.shape[1]] * len(labels), list(map(len, labels)))
    return functional.ctc_loss(frames.transpose(0, 1), letters, *lengths, reduction="none", zero_infinity=True).mean()


def _placed_batches(writer: CellWriter) -> Iterator[Batch]:
    """Yield drawn cells with the letter that each frame should give."""
    while True:
        cells, labels, middles = zip(*(writer.placed_cell() for _ in range(BATCH)), strict=True)
        places = torch.zeros(BATCH, CELL_WIDTH // _FRAME, dtype=torch.long)
        for row, label in enumerate(labels):
            for letter, middle in zip(label, middles[row], strict=False):
                places[row, int(np.clip(middle / _FRAME + 0.5, 0, places.shape[1] - 1))] = ALPHABET.index(letter)
        yield torch.from_numpy(np.array(cells))[:, None] / 255, list(labels), places


def _train(network: Reader, batches: Iterator[Batch], steps: int, held_out: Cells | None = None) -> None:
    optimiser = torch.optim.AdamW(network.to(_DEVICE).parameters(), weight_decay=0.06, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.05)
    start = time.monotonic()
    for step, batch in enumerate(islice(batches, steps), 1):
        loss = _losses(network, *batch)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        if step % _STEPS_A_REPORT == 0 or step == steps:
            share = _share_read(network.cpu(), held_out) if held_out else 0
            print(f"step {step}, {time.monotonic() - start:.0f} s: loss {loss:.2f}, held out {share:.1%}", flush=True)
            _export(network.cpu(), Path(data_file("resources/handwriting.onnx")))
            network.to(_DEVICE)


def main() -> None:
    """Learn the printed numbers, cut the sheets, and train on their cells and on drawn ones."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheets", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    fetch(arguments.folder)
    cv2.setNumThreads(1)
    torch.set_num_threads(1)  # which leaves a core for other work
    torch.manual_seed(0)
    hands = [hand_of(arguments.folder / "fonts" / f"{name}.woff") for name in FONTS.split()]
    digits = real_digits(arguments.folder)
    network = Reader().to(memory_format=torch.channels_last)
    _train(network, _placed_batches(CellWriter(0, hands, digits, np.zeros(0, np.uint8))), FIRST_STEPS)
    sheets = sorted(arguments.sheets.glob("*.jpg"))
    games = sorted({sheet.name.partition("_")[0] for sheet in sheets})[::_HELD_OUT]
    cut = {sheet: _cut(sheet) for sheet in sheets}
    print("Not cut:", *(sheet.name for sheet in sheets if not cut[sheet]), flush=True)
    real = _gathered([cells for sheet, cells in cut.items() if sheet.name.partition("_")[0] not in games])
    held_out = _gathered([cells for sheet, cells in cut.items() if sheet.name.partition("_")[0] in games])
    writer = CellWriter(1, hands, digits, real[0][np.array([not label for label in real[1]])])
    drawn = _gathered([[writer.cell() for _ in range(arguments.steps * _DRAWN_CELLS_A_STEP)]])
    _train(network, _batches(real, drawn), arguments.steps, held_out)


if __name__ == "__main__":
    main()
