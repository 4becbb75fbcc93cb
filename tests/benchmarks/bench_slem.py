"""SLEM beside liblinear's exemplar SVM and the formulas in NumPy, with one core a side.

Then SLEM alone at 100,000 images, on all cores.
"""

# Peers: numpy scipy scikit-learn threadpoolctl
import tempfile
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.linalg import cho_factor, cho_solve, solve_triangular
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from harness import Timing, data_folder, report, time_cli, time_peer, time_window

DATABASE = data_folder() / "holidays-805/colour-histograms.npz"
NEGATIVES = data_folder() / "holidays-805/negatives-colour-histograms.npy"
LAMBDA = 0.01
STAGES = ("offline-ms", "encoding-ms", "search-ms")


def time_stages(stages: tuple[str, ...], method: str, **settings: object) -> Timing:
    """The fastest of five runs, each in a process of its own, by the times that it reports."""
    sets = [
        part for key, value in settings.items() for part in ("--set", f"{method}.{key}={value}")
    ]
    files = ("--database", DATABASE, "--negatives", NEGATIVES)
    arguments = ("retrieve", *files, "--threads", 1, "--method", method, *sets)
    runs = [time_cli(*arguments, repeats=1).result["runs"][0] for _ in range(5)]
    return Timing(min(sum(run[stage] for stage in stages) for run in runs) / 1000, runs[0])


def exemplar_svms(images: Any, pool: Any, bias_scale: float) -> None:
    """liblinear penalises the bias, which the objective does not; a larger scale lessens that."""
    weights = {1: 1, 0: 1 / len(pool)}
    labels = np.r_[1, np.zeros(len(pool))]
    for image in images:
        svm = LinearSVC(
            loss="hinge", C=1 / (2 * LAMBDA), class_weight=weights, intercept_scaling=bias_scale
        )
        svm.fit(np.vstack([image, pool]), labels)


def gaussian(a: Any, b: Any) -> Any:
    return np.exp(-((a * a).sum(1)[:, None] + (b * b).sum(1) - 2 * a @ b.T))


def numpy_slem(images: Any, queries: Any, pool: Any, pseudo_inverse: bool) -> Any:
    factor = np.linalg.cholesky(gaussian(pool, pool) + 1e-12 * np.eye(len(pool)))
    mean = factor.mean(0)
    g = factor.T @ factor / len(pool) - np.outer(mean, mean) + LAMBDA * np.eye(len(pool))
    if pseudo_inverse:
        v = (np.linalg.pinv(factor) @ gaussian(pool, images)).T
        b = (v - mean) @ np.linalg.inv(g)
    else:
        v = solve_triangular(factor, gaussian(pool, images), lower=True).T
        b = cho_solve(cho_factor(g), (v - mean).T).T
    s = b[queries] @ b.T + (gaussian(images[queries], images) - v[queries] @ v.T) / LAMBDA**2
    lengths = np.sqrt((b * b).sum(1) + (1 - (v * v).sum(1)) / LAMBDA**2)
    return np.argsort(-(s / lengths[queries, None] / lengths).round(10), axis=1, kind="stable")


def mean_average_precision(rankings: Any, queries: Any, labels: Any) -> float:
    total = 0.0
    for ranking, query in zip(rankings, queries, strict=True):
        places = np.flatnonzero(labels[ranking[ranking != query]] == labels[query])
        found = np.arange(len(places))
        before = np.where(places == 0, 1, found / np.maximum(places, 1))
        total += np.mean(before + (found + 1) / (places + 1)) / 2
    return 100 * total / len(queries)


def compare_on_holidays() -> None:
    data = np.load(DATABASE)
    images, pool = data["features"].astype(float), np.load(NEGATIVES).astype(float)
    queries = np.flatnonzero(data["is_query"])
    sample = images[::20]
    warnings.simplefilter("ignore")
    scaled = f"liblinear timed on {len(sample)} of {len(images)} images"
    settings = {"lambda": LAMBDA}
    linear = time_stages(("encoding-ms",), "slem", kernel="linear", **settings)
    hinge = time_stages(("encoding-ms",), "esvm", **settings)
    for bias_scale in (1, 3):
        peer = time_peer(partial(exemplar_svms, sample, pool, bias_scale))
        peer.seconds *= len(images) / len(sample)
        name = f"liblinear (bias scale {bias_scale})"
        report("linear SLEM encoding", linear, name, peer, scaled)
        report("exemplar SVM encoding", hinge, name, peer, scaled)

    ours = time_stages(STAGES, "slem", kernel="gaussian", gamma=1, rank=0, **settings)
    for name, pseudo_inverse in (("NumPy as written", True), ("SciPy solves", False)):
        peer = time_peer(partial(numpy_slem, images, queries, pool, pseudo_inverse))
        peer_map = mean_average_precision(peer.result, queries, data["labels"])
        report("kernel SLEM", ours, name, peer, f"mAP {ours.result['map']:.2f} and {peer_map:.2f}")


def measure_at_scale(folder: Path) -> None:
    random = np.random.default_rng(0)
    for name, rows in (("database", 100_000), ("negatives", 10_000), ("queries", 1)):
        np.save(folder / name, random.random((rows, 512), dtype=np.float32) ** 3)
    files = [
        p for n in ("database", "negatives", "queries") for p in (f"--{n}", folder / f"{n}.npy")
    ]
    session = folder / "index.shiftlab"
    arguments = ("retrieve", *files, "--method", "slem", "--set", "slem.rank=512")
    ours = time_cli(*arguments, repeats=1)
    window = time_window(*arguments, repeats=1)
    time_cli(*arguments, "--save", session, repeats=1)
    search = ("search", session, "--run", 1, folder / "queries.npy")
    query = min(time_cli(*search, repeats=1).result["seconds"] for _ in range(3))
    print(
        f"100,000 x 512, 10,000 negatives, rank 512: {ours.seconds:.3g} s with reading, "
        f"{ours.megabytes:.0f} MB; in the window {window.seconds:.3g} s; "
        f"a new query {1000 * query:.0f} ms"
    )


if __name__ == "__main__":
    with threadpool_limits(1):
        compare_on_holidays()
    with tempfile.TemporaryDirectory() as scratch:
        measure_at_scale(Path(scratch))
