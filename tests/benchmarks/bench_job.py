"""Each step of a job on a table without target labels, and its growth. These have no peer."""

# Peers: numpy pandas
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from harness import chosen, time_cli, time_in_window, time_program

TABS = ("verdict", "review", "results", "embedding")


def seconds_for(*arguments: object) -> float:
    return time_program("shiftlab-cli", *arguments, repeats=1).seconds


def write_table(file: Path, rows: int, shift: float) -> None:
    """Four classes, told by 20 numbers with gaps and three categories. A target has no labels."""
    random = np.random.default_rng(int(10 * shift))
    labels = random.integers(4, size=rows)
    centres = np.random.default_rng(0).normal(size=(4, 20))
    numbers = 0.6 * centres[labels] + random.normal(shift, 1 + shift, (rows, 20))
    table = pd.DataFrame(np.where(random.random(numbers.shape) < 0.02, np.nan, numbers))
    table = table.add_prefix("x")
    for count in (3, 10, 30):
        codes = (labels + random.poisson(count / 4, rows)) % count
        table[f"kind{count}"] = np.char.add("kind ", codes.astype(str))
    table["label"] = np.array(list("abcd"))[labels]
    answers = table["label"].rename_axis("row")
    answers[:30].to_csv(file.with_suffix(".labels.csv"))
    answers.rename("predicted").to_csv(file.with_suffix(".predictions.csv"))
    table.drop(columns=["label"] if shift else []).to_csv(file, index=False, float_format="%.6g")


def time_job(folder: Path, rows: int) -> dict[str, float]:
    source, target, session = (folder / name for name in ("old.csv", "new.csv", "job.shiftlab"))
    write_table(source, rows, 0)
    write_table(target, rows, 0.5)
    task: list[object] = ["--source", source, "--target", target]
    steps: dict[str, list[object]] = {
        "inspect": ["inspect", source, target],
        "run auto": ["run", *task, "--method", "auto", "--save", session],
        "verdict": ["verdict", session],
        "suggest": ["suggest", session, "--out", folder / "ask.csv"],
        "predict": ["predict", session, target, "--run", 1, "--predictions", folder / "out.csv"],
        "export ONNX": ["export", session, "--out", folder / "model.onnx"],
        "export Parquet": ["export", session, "--out", folder / "features.parquet"],
        "report": ["report", session, "--out", folder / "report.html"],
        "pack": ["pack", session, "--out", folder / "packed.shiftlab"],
    }
    times = {name: seconds_for(*step) for name, step in steps.items()}
    shown = time_program("window-speed", "open", session, *TABS, repeats=1).result.split()
    in_window = dict(zip(("open", *TABS), map(float, shown), strict=True))
    in_window["import"] = time_in_window("import", source, repeats=1).seconds
    (folder / "set-up.shiftlab").write_bytes(session.read_bytes())
    in_window["run auto"] = time_in_window("run", folder / "set-up.shiftlab", repeats=1).seconds

    outside = target.with_suffix(".predictions.csv")
    edits: dict[str, list[object]] = {
        "labels --refit": ["labels", "--import", target.with_suffix(".labels.csv"), "--refit"],
        "add-run": ["add-run", "--name", "Other", "--predictions", outside],
        "rename": ["rename", "--class", "a=first"],
    }
    for name, (command, *options) in edits.items():
        times[name] = seconds_for(command, session, *options)
    return times | {f"window, {name}": seconds for name, seconds in in_window.items()}


def write_domains(folder: Path, count: int) -> list[Path]:
    random = np.random.default_rng(0)
    files = [folder / f"domain{number}.npz" for number in range(count)]
    labels = np.arange(40) % 2
    for file in files:
        np.savez(file, features=random.normal(labels[:, None], size=(40, 4)), labels=labels)
    return files


def time_sweep(folder: Path, points: int) -> dict[str, float]:
    (source, target), session = write_domains(folder, 2), folder / "sweep.shiftlab"
    sweep = ["--method", "sinkhorn", "--set", f"sinkhorn.epsilon=[0.1 to 10 in {points // 100}]"]
    sweep += ["--set", "sinkhorn.landmarks=[41 to 140 in 100]"]
    time_cli("run", "--source", source, "--target", target, *sweep, "--save", session, repeats=1)
    return {"report": seconds_for("report", session, "--out", folder / "sweep.html")}


def time_domains(folder: Path, count: int) -> dict[str, float]:
    files, session = write_domains(folder, count), folder / "domains.shiftlab"
    time_cli("benchmark", *files, "--method", "source-only", "--save", session, repeats=1)
    return {"window, open": time_in_window("open", session).seconds}


CASES = {
    "rows": (time_job, (2_000, 20_000, 200_000)),
    "points": (time_sweep, (5_000, 50_000)),
    "domains": (time_domains, (10, 100)),
}

if __name__ == "__main__":
    for unit in chosen(CASES):
        measure, sizes = CASES[unit]
        columns = []
        for size in sizes:
            with tempfile.TemporaryDirectory() as scratch:
                columns.append(measure(Path(scratch), size))
        print(", ".join(map(str, sizes)), unit)
        for step in columns[0]:
            print(f"    {step}:", ", ".join(f"{each[step]:.2f} s" for each in columns), flush=True)
