"""Runs every method's exported model in ONNX Runtime, with the Python that `export` prints."""

# Peers: onnx onnxruntime pandas pillow scipy

import io
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import pandas as pd
from scipy.io import loadmat

from harness import PROGRAMS, chosen, data_folder, time_cli

DATA = data_folder()
METHODS = [m["id"] for m in time_cli("methods").result["methods"] if m["kind"] == "adaptation"]


def labels_from(python: str, files: list[Path]) -> list[str]:
    """Loads the model once, and runs the lines that follow on each file."""
    loading, running = re.split(r"(?<=custom_metadata_map\n)", python)
    names: dict[str, Any] = {}
    exec(loading, names)
    labels: list[str] = []
    for file in files:
        names["file"] = file
        exec(re.sub(r'"new\.\w+"', "file", running), names)
        labels += list(names["label"])
    return labels


def compare(scratch: Path, task: list[object], files: Callable[[Any], list[Path]]) -> None:
    """`files` gives the target's files, from the table that `predict` writes."""
    session, model = scratch / "s.shiftlab", scratch / "model.onnx"
    options = [word for method in METHODS for word in ("--method", method)]
    runs = time_cli("run", *task, *options, "--save", session, repeats=1).result["runs"]
    for run in runs:
        export = time_cli("export", session, "--run", run["id"], "--out", model, repeats=1)
        onnx.checker.check_model(model, full_check=True)
        command = [PROGRAMS / "shiftlab-cli", "predict", session, task[3], "--run", run["id"]]
        text = subprocess.run(list(map(str, command)), capture_output=True, check=True).stdout
        expected = pd.read_csv(io.BytesIO(text), dtype=str, keep_default_na=False)
        start = time.perf_counter()
        labels = labels_from(export.result["python"], files(expected))
        same = int((expected["predicted"] == labels).sum())
        print(
            f"  {run['method']}: {same} of {len(labels)} the same; "
            f"{export.result['bytes'] / 1e6:.1f} MB, exported in {export.seconds:.2f} s, "
            f"run in {time.perf_counter() - start:.2f} s",
            flush=True,
        )


def array(scratch: Path) -> None:
    source, target = (
        DATA / f"office-caltech10-surf/{name}_SURF_L10.mat" for name in ("amazon", "Caltech10")
    )
    np.save(scratch / "new.npy", loadmat(target)["fts"])
    task = ["--source", source, "--target", target, "--preprocess", "histogram"]
    compare(scratch, task, lambda _: [scratch / "new.npy"])


def table(scratch: Path) -> None:
    source, target = sorted((DATA / "real-shifts/bank_years").glob("*.csv"))[:2]
    compare(scratch, ["--source", source, "--target", target], lambda _: [target])


def pictures(scratch: Path) -> None:
    """The first ten pictures of each class."""
    for domain in ("webcam", "dslr"):
        for folder in {file.parent for file in (DATA / "office31" / domain).rglob("*.jpg")}:
            (scratch / domain / folder.name).mkdir(parents=True)
            for file in sorted(folder.iterdir())[:10]:
                (scratch / domain / folder.name / file.name).write_bytes(file.read_bytes())
    target = scratch / "dslr"
    task: list[object] = ["--source", scratch / "webcam", "--target", target]
    compare(scratch, task, lambda rows: [target / name for name in rows["name"]])


CASES = {"array": array, "table": table, "pictures": pictures}
for case in chosen(CASES):
    print(case, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        CASES[case](Path(folder))
