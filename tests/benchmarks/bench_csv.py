"""Loading CSV and Parquet files, beside pandas with its C parser and with PyArrow."""

# Peers: numpy pandas pyarrow
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv, parquet

from harness import report, time_cli, time_in_window, time_peer


def write_table(path: Path, rows: int, columns: int) -> None:
    """Rectified activations in full precision, and a text label."""
    random = np.random.default_rng(0)
    values = np.maximum(random.normal(1, 1, (rows, columns)), 0)
    table = pa.table({f"f{column}": values[:, column] for column in range(columns)})
    labels = pa.array(np.char.add("class", random.integers(31, size=rows).astype(str)))
    options = csv.WriteOptions(quoting_style="none")
    csv.write_csv(table.append_column("label", labels), path, options)


def mixed_table(rows: int) -> Any:
    """As a business has it: measurements in full precision, counts, categories, dates and gaps."""
    random = np.random.default_rng(0)

    def words(stem: str, count: int) -> Any:
        return np.char.add(stem, random.integers(count, size=rows).astype(str))

    columns = {
        f"x{i}": pa.array(random.lognormal(i, 1, rows), mask=random.random(rows) < 0.02)
        for i in range(12)
    }
    columns |= {f"count{i}": random.poisson(10**i, rows) for i in range(4)}
    columns |= {f"kind{i}": words("kind ", 3**i) for i in range(1, 5)}
    columns["seen"] = np.datetime64("2020-01-01") + random.integers(1500, size=rows)
    return pa.table({**columns, "label": words("class", 5)})


def compare_mixed(folder: Path, rows: int) -> None:
    table = mixed_table(rows)
    for suffix, write, read in (
        ("csv", csv.write_csv, pd.read_csv),
        ("parquet", parquet.write_table, pd.read_parquet),
    ):
        path = folder / f"mixed.{suffix}"
        write(table, path)
        ours = time_cli("inspect", path, "--no-check")
        peer = time_peer(partial(read, path, engine="pyarrow"))
        agreement = f"{ours.result['samples']} and {len(peer.result)} rows"
        work = f"{rows} x {table.num_columns} mixed, {suffix}"
        report(work, ours, "pandas (pyarrow)", peer, agreement, time_in_window("import", path))


def read_with_pandas(path: Path, engine: Any) -> tuple[int, int]:
    rows, columns = pd.read_csv(path, engine=engine).shape
    return rows, columns - 1


def compare(folder: Path, rows: int, columns: int) -> None:
    path = folder / "table.csv"
    write_table(path, rows, columns)
    checked = time_cli("inspect", path, repeats=1)
    print(f"with the data check: {checked.seconds:.3g} s, {checked.megabytes:.0f} MB")
    ours = time_cli("inspect", path, "--no-check")
    window = time_in_window("import", path)
    shape = (ours.result["samples"], ours.result["features"])
    memory = f"{(ours.megabytes or 0) / (8e-6 * rows * columns):.2f} times the matrix's memory"
    for engine in ("c", "pyarrow"):
        peer = time_peer(partial(read_with_pandas, path, engine), repeats=2)
        agreement = f"{'the same' if peer.result == shape else 'ANOTHER'} shape, {memory}"
        report(f"{rows} x {columns} CSV", ours, f"pandas ({engine})", peer, agreement, window)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for size in ((100_000, 512), (2_000_000, 10), (2_000, 4096)):
            compare(Path(scratch), *size)
        compare_mixed(Path(scratch), 1_000_000)
