"""Trains the network that reads a square: `python -m training.train FOLDER`.

It fetches the piece sets that docs/pictures.md credits, and writes FOLDER/squares.npz, which belongs in `resources`.
That takes half an hour on one core, and needs Debian, PyTorch and opencv-python-headless. The project has a network of
its own because the libraries that we found need PyTorch or TensorFlow to run, or download their model when first used.
"""

import sys
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from PIL import Image
from torch import nn

from training.boards import EMPTY, Painter
from training.piece_sets import Sprites, fetch, is_left_out, piece_sets
from viewer.pictures.squares import PATCH, squares_of

BOARDS, EPOCHS, BATCH = 7500, 2, 128
# Most books use a design like these, so each is drawn three times as often.
_COMMON = ("leipzig", "merida", "alpha", "cases", "kingdom", "skak", "companion", "symbola", "cburnett", "adventurer")
_LAYERS = ((1, 24, 5, 2), (24, 32, 3, 1), (32, 64, 3, 2), (64, 64, 3, 1), (64, 96, 3, 2), (96, 96, 3, 1))
_FEATURES = 128


def _draw(job: tuple[range, list[Sprites]]) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Return the squares of the boards with these seeds, and the piece on each."""
    cv2.setNumThreads(1)
    patches = []
    labels = []
    for seed in job[0]:
        painter = Painter(seed, job[1], is_new_design=seed % 4 > 0)
        random = painter.random
        filled = painter.random.choice([0.08, 0.4, 0.6, 0.8, 0.8])
        placement = np.where(random.random((8, 8)) < filled, random.integers(0, EMPTY, (8, 8)), EMPTY)
        image, corners = painter.board(placement)
        error = random.normal(0, random.uniform(0, 0.06) * (corners[1, 0] - corners[0, 0]) / 8, (4, 2))
        kept = (placement.flatten() != EMPTY) | (random.random(64) < 0.25)
        patches.append(squares_of(Image.fromarray(image), corners + error)[kept])
        labels.append(placement.flatten()[kept])
    return np.concatenate(patches), np.concatenate(labels)


def _network() -> nn.Sequential:
    layers: list[nn.Module] = []
    for inputs, outputs, size, step in _LAYERS:
        layers += [nn.Conv2d(inputs, outputs, size, step, size // 2, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()]
    head = [nn.Linear(_LAYERS[-1][1] * (PATCH // 8) ** 2, _FEATURES), nn.ReLU(), nn.Linear(_FEATURES, EMPTY + 1)]
    return nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.2), *head)


def _train(patches: NDArray[np.uint8], labels: NDArray[np.int64]) -> nn.Sequential:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network = _network().to(memory_format=torch.channels_last)
    inputs = torch.from_numpy(patches)
    wanted = torch.from_numpy(labels)
    steps = len(labels) // BATCH
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=EPOCHS * steps, pct_start=0.15)
    for epoch in range(EPOCHS):
        for step, chosen in enumerate(torch.randperm(len(labels))[: steps * BATCH].view(steps, BATCH)):
            batch = (inputs[chosen, None] / 255) ** torch.empty(BATCH, 1, 1, 1).uniform_(0.7, 1.4) - 0.5
            batch = (batch.flip(3) if step % 4 == 0 else batch).contiguous(memory_format=torch.channels_last)
            loss = nn.functional.cross_entropy(network(batch), wanted[chosen], label_smoothing=0.01)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
            if step % 200 == 0:
                print(f"epoch {epoch + 1}, step {step} of {steps}: loss {loss.item():.3f}", flush=True)
    return network.eval()


def _weights(network: nn.Sequential) -> dict[str, NDArray[np.float16]]:
    """Return the weights as the viewer multiplies them: by row, column and channel, with normalisation folded in."""
    tensors: dict[str, torch.Tensor] = {}
    for index, (*_, step) in enumerate(_LAYERS):
        fused = nn.utils.fuse_conv_bn_eval(network[3 * index], network[3 * index + 1])
        tensors |= {
            f"kernel{index}": fused.weight.permute(2, 3, 1, 0),
            f"bias{index}": fused.bias,
            f"step{index}": torch.tensor(step),
        }
    hidden = network[-3]
    last = network[-1]
    by_place = hidden.weight.view(_FEATURES, _LAYERS[-1][1], -1).permute(2, 1, 0).flatten(0, 1)
    tensors |= {"hidden": by_place, "hidden_bias": hidden.bias, "last": last.weight.T, "last_bias": last.bias}
    return {name: tensor.detach().numpy().astype(np.float16) for name, tensor in tensors.items()}


def main(folder: Path) -> None:
    fetch(folder)
    named = {name: sprites for name, sprites in piece_sets(folder).items() if not is_left_out(name)}
    sets = [
        sprites
        for name, sprites in named.items()
        for _ in range(3 if any(design in name.lower() for design in _COMMON) else 1)
    ]
    with Pool(2) as pool:
        drawn = pool.map(_draw, [(range(half, BOARDS, 2), sets) for half in (0, 1)])
    network = _train(*(np.concatenate(parts) for parts in zip(*drawn, strict=True)))
    np.savez_compressed(folder / "squares.npz", allow_pickle=False, **_weights(network))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
