"""Other people's versions of the adaptation methods, behind one signature.

A peer takes the source, its labels, the target and a classifier, and returns the predictions.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import ot
import skada
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

import reference
from harness import Timing, time_peer
from reference import Classify

SINKHORN_EPSILON = 0.05

warnings.simplefilter("ignore")


@dataclass
class Peer:
    name: str
    predict: Callable[[Any, Any, Any, Classify], Any]
    most_rows: int | None = None  # A domain's; past this, its n x n work is too large.
    searches_while_fitting: bool = False


def time_at_best(work: Callable[[], Any]) -> Timing:
    """NumPy and SciPy each have a pool of threads, and work that uses both can be faster on one."""
    with threadpool_limits(1):
        alone = time_peer(work, repeats=1)
    together = time_peer(work, repeats=3 if alone.seconds < 2 else 1)
    return min(alone, together, key=lambda timing: timing.seconds)


def sklearn_nearest(rows: Any, labels: Any, queries: Any) -> Any:
    return KNeighborsClassifier(1, algorithm="brute").fit(rows, labels).predict(queries)


def numpy_method(method: Any, xs: Any, ys: Any, xt: Any, classify: Classify, **options: int) -> Any:
    return method(reference.Task(xs, ys, xt, classify), **options)


def skada_method(make: Callable[[Any], Any], xs: Any, ys: Any, xt: Any, classify: Classify) -> Any:
    domains = np.r_[np.ones(len(xs), int), np.full(len(xt), -2)]
    labels = np.r_[ys, np.full(len(xt), -1)]
    rows = make(ys).fit_transform(np.r_[xs, xt], labels, sample_domain=domains)
    return classify(rows[: len(xs)], ys, rows[len(xs) :])


def pot_sinkhorn(xs: Any, ys: Any, xt: Any, classify: Classify) -> Any:
    """To Shiftlab's own tolerance: 0.001 of the marginals."""
    cost = ot.dist(xs - xs.mean(0), xt - xt.mean(0))
    plan = ot.sinkhorn([], [], cost, SINKHORN_EPSILON * cost.mean(), stopThr=1e-3 / len(xt) ** 0.5)
    return classify(len(xs) * plan @ xt, ys, xt)


def by_numpy(method: Any, most_rows: int | None = None, **options: Any) -> Peer:
    return Peer("NumPy", partial(numpy_method, method, **options), most_rows)


def by_skada(
    adapter: Any, most_rows: int | None = None, usual_dimensions: int = 0, **options: object
) -> Peer:
    def make(labels: Any) -> Any:
        size = {"n_components": reference.dimensions(labels, usual_dimensions)}
        return adapter(**options, **(size if usual_dimensions else {}))

    return Peer("SKADA", partial(skada_method, make), most_rows)


PEERS: dict[str, list[Peer]] = {
    "source-only": [by_numpy(reference.source_only)],
    "ils": [by_numpy(reference.ils, 20_000, lam=30.0, metric=100.0, anchor=15.0, tol=1e-3)],
    # SKADA's shrinkage of 1/2 is a ridge of 1, without its slower Ledoit-Wolf estimate.
    "coral": [by_numpy(reference.coral), by_skada(skada.CORALAdapter, reg=0.5)],
    "sa": [
        by_numpy(reference.subspace_alignment),
        by_skada(skada.SubspaceAlignmentAdapter, usual_dimensions=20),
    ],
    "gfk": [by_numpy(reference.gfk)],
    "tca": [
        by_numpy(reference.jda, iters=1),
        by_skada(
            skada.TransferComponentAnalysisAdapter, 2000, kernel="linear", usual_dimensions=30
        ),
    ],
    "jda": [
        Peer("NumPy", partial(numpy_method, reference.jda), 20_000, searches_while_fitting=True)
    ],
    "spl": [by_numpy(reference.spl)],
    "sinkhorn": [
        Peer("POT", pot_sinkhorn, 20_000),
        by_skada(skada.EntropicOTMappingAdapter, 2000, reg_e=SINKHORN_EPSILON, norm="median"),
    ],
}
