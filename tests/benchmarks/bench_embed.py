"""t-SNE beside openTSNE and UMAP beside umap-learn, on the digits at 2,000 and 50,000 points."""

# Peers: numpy scipy scikit-learn openTSNE umap-learn
import tempfile
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.io import loadmat, savemat
from scipy.ndimage import affine_transform
from sklearn.decomposition import PCA
from sklearn.metrics import pairwise_distances

from harness import chosen, data_folder, report, time_cli, time_in_window, time_peer

NEIGHBOURS = 10


def digits(count: int) -> Any:
    """USPS and MNIST, each drawn at random and slightly warped, in 50 principal components."""
    file = loadmat(data_folder() / "features/digits/USPS_vs_MNIST.mat")
    pictures = np.hstack([file["X_src"], file["X_tar"]]).T.reshape(-1, 16, 16)
    random = np.random.default_rng(0)
    rows = []
    for index in np.resize(random.permutation(len(pictures)), count):
        warp = np.eye(2) + random.normal(0, 0.08, (2, 2))
        offset = 7.5 - warp @ [7.5, 7.5] + random.normal(0, 0.4, 2)
        rows.append(affine_transform(pictures[index], warp, offset, order=1).ravel())
    return PCA(50, random_state=0).fit_transform(np.array(rows))


def trustworthiness(rows: Any, points: Any) -> float:
    """Venna and Kaski's measure, over up to 2,000 points whose ranks are taken among all."""
    n, k = len(rows), NEIGHBOURS
    chosen = np.random.default_rng(0).permutation(n)[:2000]
    excess = 0
    for block in np.array_split(chosen, 20):
        shown = np.argpartition(pairwise_distances(points[block], points), k, axis=1)[:, : k + 1]
        for true, near in zip(pairwise_distances(rows[block], rows), shown, strict=True):
            ranks = (true[None, :] < true[near, None]).sum(axis=1)
            excess += int(np.maximum(ranks - k, 0).sum())
    return 1 - 2 * excess / (len(chosen) * k * (2 * n - 3 * k - 1))


def open_tsne() -> Callable[[Any], Any]:
    from openTSNE import TSNE

    return lambda rows: np.asarray(TSNE(n_jobs=-1, random_state=0).fit(rows))


def warm_umap(rows: Any) -> Callable[[Any], Any]:
    """Unseeded, since a seed would hold it to one thread. 5,000 rows compile its search too."""
    from umap import UMAP

    warnings.simplefilter("ignore", FutureWarning)
    UMAP().fit(rows[:5000])
    return lambda rows: UMAP().fit_transform(rows)


def compare(projection: str, count: int, folder: Path) -> None:
    rows = digits(count)
    repeats = 3 if count < 10000 else 1
    savemat(folder / "rows.mat", {"X": rows})
    arguments = [folder / "rows.mat", "--projection", projection, "--out", folder / "points.csv"]
    ours = time_cli("embed", *arguments, repeats=repeats)
    points = np.loadtxt(folder / "points.csv", delimiter=",", skiprows=1, usecols=(3, 4))
    name, fit = (
        ("openTSNE", open_tsne()) if projection == "tsne" else ("umap-learn", warm_umap(rows))
    )
    peer = time_peer(partial(fit, rows), repeats)
    scores = [trustworthiness(rows, each) for each in (points, peer.result)]
    agreement = f"trustworthiness {scores[0]:.4f} and {scores[1]:.4f}"
    choice = ("embedding", "projection", "t-SNE" if projection == "tsne" else "UMAP")
    source, target = np.split(rows, 2)  # The view needs a task.
    labels = np.arange(len(source)) % 10
    savemat(folder / "pair.mat", {"Xs": source, "Ys": labels, "Xt": target, "Yt": labels})
    window = time_in_window("import", folder / "pair.mat", *choice, repeats=repeats)
    report(f"{projection}, {count} points", ours, name, peer, agreement, window)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for case in chosen(["tsne:2000", "umap:2000", "tsne:50000", "umap:50000"]):
            kind, size = case.split(":")
            compare(kind, int(size), Path(scratch))
