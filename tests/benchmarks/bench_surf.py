"""The 12 Office+Caltech10 SURF tasks, on the command line and in the window, beside each peer."""

# Peers: numpy scipy scikit-learn skada pot pyriemann
import itertools
from functools import partial

import numpy as np
from pyriemann.geometry import distance

from harness import chosen, data_folder, report, time_cli, time_window
from peers import PEERS, Peer, time_at_best
from reference import SURF_DOMAINS, load_surf, nearest

FILES = sorted((data_folder() / "office-caltech10-surf").glob("*_SURF_L10.mat"))


def peer_accuracy(peer: Peer) -> float:
    domains = [load_surf(name) for name in SURF_DOMAINS]
    shares = [
        np.mean(peer.predict(xs, ys, xt, nearest) == yt)
        for (xs, ys), (xt, yt) in itertools.permutations(domains, 2)
    ]
    return 100 * float(np.mean(shares))


def compare_method(method: str) -> None:
    arguments = ("benchmark", *FILES, "--preprocess", "histogram", "--method", method)
    ours, window = time_cli(*arguments, repeats=5), time_window(*arguments)
    accuracy = ours.result["summary"][method]["accuracy"]
    for peer in PEERS[method]:
        theirs = time_at_best(partial(peer_accuracy, peer))
        agreement = f"accuracy {accuracy:.1f} and {theirs.result:.1f}"
        report(method, ours, peer.name, theirs, agreement, window)


def peer_distances() -> list[float]:
    covariances = [np.cov(load_surf(domain)[0].T) for domain in SURF_DOMAINS[:2]]
    a, b = (c + 0.01 * np.trace(c) / len(c) * np.eye(len(c)) for c in covariances)
    metrics = ["euclid", "logeuclid", "riemann", "wasserstein"]
    values = [distance.distance(a, b, metric=metric) for metric in metrics]
    return [*values, distance.distance_logdet(a, b, squared=True)]


def compare_distances() -> None:
    source, target = (next(f for f in FILES if f.name.startswith(n)) for n in ("amazon", "webcam"))
    arguments = ("distance", "--source", source, "--target", target, "--preprocess", "histogram")
    ours = time_cli(*arguments, repeats=5)
    peer = time_at_best(peer_distances)
    gap = np.abs(np.array(list(ours.result["distances"].values())) / peer.result - 1).max()
    report("five SPD distances", ours, "pyRiemann", peer, f"relative gap {gap:.0e}")


if __name__ == "__main__":
    for name in chosen([*PEERS, "distances"]):
        if name == "distances":
            compare_distances()
        else:
            compare_method(name)
