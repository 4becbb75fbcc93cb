"""Whole runs on many rows, from reading the files to the score. These have no peer."""

# Peers: numpy
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from harness import chosen, time_cli

WIDTH = 128
CASES = {"source-only": 200_000, "ils": 200_000, "auto": 1_000_000}


def write_domains(folder: Path, rows: int) -> list[Path]:
    """Ten overlapping classes, with variances that fall as one over their rank."""
    random = np.random.default_rng(0)
    depth, block = 256, 50_000

    def normal(*size: int) -> Any:
        return random.standard_normal(size, dtype=np.float32)

    spread = np.arange(1, depth + 1, dtype=np.float32)[:, None] ** -0.5
    centres, mixing = 0.25 * normal(10, depth), spread * normal(depth, WIDTH)
    files = [folder / f"{name}{rows}.npz" for name in ("source", "target")]
    for file in files:
        labels = np.arange(rows) % 10
        offset, own_mixing = 0.3 * normal(depth), mixing + 0.4 * spread * normal(depth, WIDTH)
        parts = [
            (centres[part] + normal(block, depth) + offset) @ own_mixing + normal(block, WIDTH)
            for part in np.split(labels, rows // block)
        ]
        np.savez(file, features=np.maximum(np.concatenate(parts), 0), labels=labels)
    return files


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for method in chosen(CASES):
            rows = CASES[method]
            source, target = write_domains(Path(scratch), rows)
            ours = time_cli(
                "run", "--source", source, "--target", target, "--method", method, repeats=1
            )
            memory = (ours.megabytes or 0) / (2 * 8e-6 * rows * WIDTH)
            accuracy = ours.result["summary"][method]["accuracy"]
            print(
                f"{method}, {rows} + {rows} rows of {WIDTH}: {ours.seconds:.3g} s, "
                f"{memory:.1f} times the data's memory; accuracy {accuracy:.1f}",
                flush=True,
            )
