"""The 12 Office+Caltech10 SURF tasks, beside the NumPy reference next to the data folder."""

# Peers: numpy scipy scikit-learn pyriemann
import runpy
from functools import partial

import numpy as np
from pyriemann.utils import distance

from harness import data_folder, report, time_cli, time_peer

FILES = sorted((data_folder() / "office-caltech10-surf").glob("*_SURF_L10.mat"))
REFERENCE = runpy.run_path(str(data_folder().parent / "baselines/numpy_reference.py"))


def compare_method(method: str, reference_name: str, options: dict[str, float]) -> None:
    ours = time_cli("benchmark", *FILES, "--preprocess", "histogram", "--method", method)
    work = partial(REFERENCE["run"], REFERENCE["METHODS"][reference_name], "full", 1, options)
    peer = time_peer(work, repeats=2)
    our_accuracy = ours.result["summary"][method]["accuracy"]
    peer_accuracy = np.mean(list(peer.result[0].values()))
    report(method, ours, "NumPy", peer, f"accuracy {our_accuracy:.1f} and {peer_accuracy:.1f}")


def peer_distances() -> list[float]:
    covariances = [np.cov(REFERENCE["load"](domain)[0].T) for domain in "AW"]
    a, b = (c + 0.01 * np.trace(c) / len(c) * np.eye(len(c)) for c in covariances)
    metrics = ["euclid", "logeuclid", "riemann", "wasserstein"]
    values = [distance.distance(a, b, metric=metric) for metric in metrics]
    return [*values, distance.distance_logdet(a, b, squared=True)]


def compare_distances() -> None:
    source, target = (next(f for f in FILES if f.name.startswith(n)) for n in ("amazon", "webcam"))
    ours = time_cli("distance", "--source", source, "--target", target, "--preprocess", "histogram")
    peer = time_peer(peer_distances)
    gap = np.abs(np.array(list(ours.result["distances"].values())) / peer.result - 1).max()
    report("five SPD distances", ours, "pyRiemann", peer, f"relative gap {gap:.0e}")


if __name__ == "__main__":
    compare_method("source-only", "source", {})
    compare_method("tca", "jda", {"iters": 1})
    for name in ("ils", "coral", "sa", "gfk", "jda", "spl"):
        compare_method(name, name, {})
    compare_distances()
