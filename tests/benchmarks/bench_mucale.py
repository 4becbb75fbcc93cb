"""MuCaLe-Net on the CIFAR-100 protocol, and its training beside PyTorch in bfloat16."""

# Peers: numpy pillow torch
import csv
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch import nn

from harness import Timing, asked_for, chosen, data_folder, report, time_cli, time_peer, time_window

HIERARCHY = data_folder() / "hierarchies/cifar100.csv"
BATCH = 64
SHIFT = 3
TIMED_EPOCHS = 2
NETWORKS = 3


def unpack(folder: Path) -> None:
    """The source has each group's first three classes; the other 40 are the new task."""
    groups = defaultdict(list)
    for row in csv.DictReader(HIERARCHY.read_text().splitlines()):
        groups[row["generic"]].append(row["specific"])
    source = {name for names in groups.values() for name in sorted(names)[:3]}
    with zipfile.ZipFile(data_folder() / "cifar100-subset.zip") as archive:
        for entry in map(Path, archive.namelist()):
            part, name, number = entry.parts[0], entry.parent.name, int(entry.stem)
            roles = {
                "source": part == "train" and name in source,
                "half": part == "train" and name in source and number < 100,
                "train": part == "train" and name not in source and number < 30,
                "test": part == "test" and name not in source,
                "few": part == "train" and name not in source and number < 1,
            }
            for role in filter(roles.get, roles):
                (folder / role / name).mkdir(parents=True, exist_ok=True)
                (folder / role / name / entry.name).write_bytes(archive.read(str(entry)))


def transfer(folder: Path, train: str, test: str, *more: object) -> list[object]:
    task = ["--source", folder / "source", "--train", folder / train, "--test", folder / test]
    return ["transfer", *task, "--hierarchy", HIERARCHY, *more]


def peer_network(classes: int) -> nn.Module:
    layers: list[nn.Module] = []
    channels = [3, 32, 64, 128, 128, 256]
    for i in range(1, 6):
        layers += [nn.Conv2d(channels[i - 1], channels[i], 3, padding=1, bias=False)]
        layers += [nn.BatchNorm2d(channels[i]), nn.ReLU(inplace=True)]
        layers += [nn.MaxPool2d(2)] if i in (1, 2, 4) else []
    return nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(256, classes))


def time_peer_epoch(folder: Path) -> Timing:
    """The pictures are decoded beforehand, and a whole batch shares one crop."""
    files = sorted((folder / "source").glob("*/*"))
    names, numbers = np.unique([file.parent.name for file in files], return_inverse=True)
    pixels = torch.from_numpy(np.stack([np.asarray(Image.open(file)) for file in files]))
    pictures = (pixels.permute(0, 3, 1, 2) / 255 - 0.45) / 0.225
    padded = nn.functional.pad(pictures, [SHIFT] * 4, mode="reflect").contiguous()
    labels = torch.from_numpy(numbers)
    network = peer_network(len(names)).to(memory_format=torch.channels_last)
    optimiser = torch.optim.SGD(network.parameters(), 0.05, momentum=0.9, weight_decay=5e-4)

    def train(count: int) -> None:
        for rows in torch.randperm(len(files))[:count].split(BATCH):
            x, y = torch.randint(2 * SHIFT + 1, (2,)).tolist()
            batch = padded[rows, :, y : y + 32, x : x + 32]
            optimiser.zero_grad()
            batch = (batch.flip(3) if x % 2 else batch).to(memory_format=torch.channels_last)
            with torch.autocast("cpu", torch.bfloat16):
                logits = network(batch).float()
            nn.functional.cross_entropy(logits, labels[rows]).backward()
            optimiser.step()

    train(3 * BATCH)
    return time_peer(lambda: train(len(files)), repeats=1)


def compare_training(folder: Path) -> None:
    """Our time is a whole run's, on a new task that is too small to count."""
    arguments = transfer(folder, "few", "few", "--set", f"mucale.epochs={TIMED_EPOCHS}")
    ours, window = time_cli(*arguments, repeats=1), time_window(*arguments, repeats=1)
    for timing in (ours, window):
        timing.seconds /= NETWORKS * TIMED_EPOCHS
    report("one epoch", ours, "PyTorch", time_peer_epoch(folder), "12,000 pictures", window)


def run_protocol(folder: Path, seed: int) -> None:
    ours = time_cli(*transfer(folder, "train", "test", "--seed", seed), repeats=1)
    scores = ", ".join(f"{k} {row['accuracy']:.2f}" for k, row in ours.result["summary"].items())
    print(f"seed {seed}: {ours.seconds:.0f} s, {ours.megabytes:.0f} MB; {scores}", flush=True)


def run_study(folder: Path) -> None:
    """Finer groups, a third level and longer training, on half of the source."""
    task = ["--source", folder / "half", "--train", folder / "train", "--test", folder / "test"]
    table = ["--hierarchy", HIERARCHY]
    for name, epochs, more in (
        ("30 groups", 8, ["--set=mucale.groups=30"]),
        ("three levels", 8, [*table, "--set=mucale.groups=40"]),
        ("20 epochs", 20, table),
    ):
        for seed in range(5):
            settings = [f"--set=mucale.epochs={epochs}", "--seed", seed, "--threads", 1]
            rows = time_cli("transfer", *task, *more, *settings, repeats=1).result["summary"]
            print(name, seed, {k: round(row["accuracy"], 2) for k, row in rows.items()}, flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        unpack(Path(scratch))
        if chosen(["epoch"]):
            compare_training(Path(scratch))
        for each in range(3 if asked_for("protocol") else 0):
            run_protocol(Path(scratch), each)
        if asked_for("study"):
            run_study(Path(scratch))
