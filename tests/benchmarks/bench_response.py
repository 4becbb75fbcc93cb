"""How the real window answers: its start, its longest stalls, and the delay of Cancel."""

# Peers: numpy
import json
import os
import tempfile
from pathlib import Path

import numpy as np

from harness import data_folder, time_cli, time_program


def respond(title: str, *arguments: object) -> None:
    print(title)
    for line in time_program("response-speed", *arguments, repeats=1).result.splitlines():
        found = json.loads(line)
        print(
            f"    {found['what']}: {found['seconds']:.3f} s; "
            f"longest stall {1000 * found['stall']:.0f} ms",
            flush=True,
        )


def write_tables(folder: Path) -> None:
    """Two domains of 20,000 x 1,024 in 65 classes, one of them as CSV, and two wide ones."""
    random = np.random.default_rng(0)
    centres = random.normal(size=(65, 1024))
    for name, shift in (("source", 0.0), ("target", 0.5)):
        labels = random.integers(65, size=20000)
        rows = 0.2 * centres[labels] + random.normal(shift, size=(20000, 1024))
        np.savez(folder / name, features=rows, labels=labels)
        np.savez(folder / f"wide-{name}", features=rows.reshape(-1, 4096), labels=labels[::4])
    header = ",".join([*(f"x{column}" for column in range(1024)), "label"])
    table = np.column_stack([rows, labels])
    np.savetxt(folder / "large.csv", table, "%.9g", ",", header=header, comments="")


def measure(folder: Path) -> None:
    start = time_program("response-speed", "start", repeats=5)
    print(f"From the start until the window is painted, and out again: {start.seconds:.2f} s")

    write_tables(folder)
    megabytes = (folder / "large.csv").stat().st_size / 1e6
    respond(f"A CSV file of {megabytes:.0f} MB", "import", folder / "large.csv")
    pictures = data_folder() / "office31/webcam"
    respond("ResNet-18 on Office-31 webcam", "import", f"{pictures}:backbone=resnet18")
    domains = folder / "source.npz", folder / "target.npz"
    for method in ("ils", "coral", "deep-coral"):
        respond(f"{method} on 20,000 x 1,024", "train", method, *domains)
    wide = folder / "wide-source.npz", folder / "wide-target.npz"
    respond("coral on 5,000 x 4,096", "train", "coral", *wide)

    surf = sorted((data_folder() / "office-caltech10-surf").glob("*_SURF_L10.mat"))
    respond("1,008 runs on the 12 SURF tasks", "study", *surf)
    session = folder / "study.shiftlab"
    methods = [f"--method={method}" for method in ("source-only", "coral", "sa", "ils")]
    conditions = "--preprocess=histogram", "--protocol=sampled", "--trials=21"
    time_cli("benchmark", *surf, *methods, *conditions, "--save", session, repeats=1)
    respond(f"Their session of {session.stat().st_size / 1e6:.0f} MB", "open", session)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = scratch
        measure(Path(scratch))
