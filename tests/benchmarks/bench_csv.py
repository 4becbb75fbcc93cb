"""Loading CSV files, beside pandas with its C parser and with PyArrow."""

# Peers: numpy pandas pyarrow
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from harness import report, time_cli, time_peer


def write_table(path: Path, rows: int, columns: int) -> None:
    """Rectified activations with six decimals, and a text label. A block of rows repeats."""
    block = np.maximum(np.random.default_rng(0).normal(1, 1, (1000, columns)), 0)
    lines = (",".join(f"{x:.6f}" for x in row) + f",class{i % 31}\n" for i, row in enumerate(block))
    text = "".join(lines)
    with path.open("w") as file:
        file.write(",".join(f"f{column}" for column in range(columns)) + ",label\n")
        for _ in range(rows // len(block)):
            file.write(text)


def read_with_pandas(path: Path, engine: Any) -> tuple[int, int]:
    rows, columns = pd.read_csv(path, engine=engine).shape
    return rows, columns - 1


def compare(folder: Path, rows: int, columns: int) -> None:
    path = folder / "table.csv"
    write_table(path, rows, columns)
    ours = time_cli("inspect", path)
    shape = (ours.result["samples"], ours.result["features"])
    memory = f"{(ours.megabytes or 0) / (8e-6 * rows * columns):.2f} times the matrix's memory"
    for engine in ("c", "pyarrow"):
        peer = time_peer(partial(read_with_pandas, path, engine), repeats=2)
        agreement = f"{'the same' if peer.result == shape else 'ANOTHER'} shape, {memory}"
        report(f"{rows} x {columns} CSV", ours, f"pandas ({engine})", peer, agreement)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in ((100_000, 512), (2_000_000, 10), (2_000, 4096)):
            compare(Path(scratch), *size)
