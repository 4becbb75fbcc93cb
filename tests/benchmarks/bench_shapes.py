"""Fitting time on shapes unlike the SURF tasks', and its growth with ten times the rows.

Fitting includes mapping both domains into the latent space. The search for neighbours that follows
is the same for every method, so it is timed once, as source-only.
"""

# Peers: numpy scipy scikit-learn skada pot
import json
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from harness import Timing, chosen, report, time_program
from peers import PEERS, Peer, sklearn_nearest

SCORED_ROWS = 2000
LINEAR_METHODS = ("ils", "coral", "sa", "gfk", "tca", "jda")


@dataclass(frozen=True)
class Shape:
    rows: int
    width: int
    classes: int

    def __str__(self) -> str:
        return f"{self.rows} x {self.width}, {self.classes} classes"


SHAPES = [
    Shape(200, 4096, 10),
    Shape(20_000, 2048, 65),
    Shape(200_000, 512, 10),
    Shape(20_000, 512, 1000),
]


def make_domains(shape: Shape) -> list[tuple[Any, Any]]:
    """Like a network's features, with variances that fall as one over their rank.

    They are standardised, as the NumPy reference expects.
    """
    random = np.random.default_rng(0)
    depth = 256

    def normal(*size: int) -> Any:
        return random.standard_normal(size, dtype=np.float32)

    spread = np.arange(1, depth + 1, dtype=np.float32)[:, None] ** -0.5
    centres, mixing = 0.7 * normal(shape.classes, depth), spread * normal(depth, shape.width)
    domains = []
    for _ in range(2):
        labels = np.arange(shape.rows) % shape.classes
        latent = centres[labels] + normal(shape.rows, depth) + 0.5 * normal(depth)
        own_mixing = mixing + 0.4 * spread * normal(depth, shape.width)
        rows = np.maximum(latent @ own_mixing + normal(shape.rows, shape.width), 0)
        rows = (rows - rows.mean(0, dtype=float)) / (rows.std(0, dtype=float) + 1e-9)
        domains.append((rows, labels))
    return domains


def time_ours(method: str, files: list[Path], repeats: int) -> Timing:
    timing = time_program("fit-speed", method, *files, SCORED_ROWS, repeats, repeats=1)
    found = json.loads(timing.result)
    seconds = found["classifying" if method == "source-only" else "fitting"]
    return Timing(seconds, np.array(found["predictions"], int), timing.megabytes)


def time_fit(method: str, peer: Peer, domains: list[tuple[Any, Any]]) -> Timing:
    """Up to the peer's last search, or for source-only that search alone."""
    searches = []

    def classify(rows: Any, labels: Any, queries: Any) -> Any:
        searches.append(time.perf_counter())
        wanted = queries if peer.searches_while_fitting else queries[:SCORED_ROWS]
        return sklearn_nearest(rows, labels, wanted)

    start = time.perf_counter()
    predictions = peer.predict(*domains[0], domains[1][0], classify)[:SCORED_ROWS]
    end = time.perf_counter()
    fitted = searches[-1] if searches else end
    return Timing(end - fitted if method == "source-only" else fitted - start, predictions)


def compare(method: str, shape: Shape, domains: list[tuple[Any, Any]], files: list[Path]) -> None:
    repeats = 3 if shape.rows < 1000 else 1
    ours = time_ours(method, files, max(repeats, 2))
    truth = domains[1][1][:SCORED_ROWS]
    able = [peer for peer in PEERS[method] if shape.rows <= (peer.most_rows or shape.rows)]
    if not able:
        print(f"{shape}, {method}: {ours.seconds:.3g} s, {ours.megabytes:.0f} MB; no peer can")
    for peer in able:
        runs = [time_fit(method, peer, domains)]
        runs += [time_fit(method, peer, domains) for _ in range(2 * (runs[0].seconds < 2))]
        theirs = min(runs, key=lambda timing: timing.seconds)
        accuracies = [100 * np.mean(side.result == truth) for side in (ours, theirs)]
        agreement = "accuracy {:.1f} and {:.1f}".format(*accuracies)
        report(f"{shape}, {method}", ours, peer.name, theirs, agreement)


def save(domains: list[tuple[Any, Any]], folder: Path) -> list[Path]:
    files = [folder / "source.npz", folder / "target.npz"]
    for file, (rows, labels) in zip(files, domains, strict=True):
        np.savez(file, features=rows, labels=labels)
    return files


def measure_growth(folder: Path, methods: list[str]) -> None:
    timings = []
    for shape in (replace(SHAPES[2], rows=20_000), SHAPES[2]):
        files = save(make_domains(shape), folder)
        timings.append([time_ours(method, files, 2) for method in methods])
    for method, small, large in zip(methods, *timings, strict=True):
        print(
            f"{method}, ten times the rows: {large.seconds / small.seconds:.1f} times the time, "
            f"{(large.megabytes or 0) / (small.megabytes or 1):.1f} times the memory",
            flush=True,
        )


if __name__ == "__main__":
    methods = chosen(PEERS)
    with tempfile.TemporaryDirectory() as scratch:
        for shape in SHAPES:
            domains = make_domains(shape)
            files = save(domains, Path(scratch))
            for method in methods:
                compare(method, shape, domains, files)
        measure_growth(Path(scratch), [method for method in methods if method in LINEAR_METHODS])
