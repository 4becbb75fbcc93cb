"""`baseline` beside its models in scikit-learn, and `auto` beside SKADA's choice among its methods.

Each folder of real-shifts gives one task, from its first file to its second.
"""

# Peers: numpy scipy pandas scikit-learn lightgbm skada pot
import signal
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import skada
import skada.metrics
import skada.model_selection
from lightgbm import LGBMClassifier
from scipy.special import softmax
from sklearn.base import clone
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline

from harness import Timing, chosen, data_folder, report, time_cli, time_peer

SETS = (
    "activity_people",
    "adult_groups",
    "aerial_scenes",
    "eeg_people",
    "gas_drift",
    "wine_colour",
)

PATIENCE = 60  # Seconds, after which a peer is stopped.

warnings.simplefilter("ignore")


class OutOfTime(BaseException):
    """No Exception, which scikit-learn would take for one failed fit."""


def stop_peer(*_: object) -> None:
    raise OutOfTime


def time_patiently(work: Callable[[], float]) -> Timing | None:
    signal.signal(signal.SIGALRM, stop_peer)
    signal.alarm(PATIENCE)
    try:
        first = time_peer(work, repeats=1)
    except OutOfTime:
        return None
    finally:
        signal.alarm(0)
    return time_peer(work, repeats=2) if first.seconds < 3 else first


def load(files: list[Path]) -> tuple[Any, Any, Any, Any]:
    """One-hot categories, the source's medians for gaps, and its means and deviations."""
    if files[0].suffix == ".csv":
        tables = [pd.read_csv(file) for file in files]
        names = [table.pop("label").to_numpy() for table in tables]
        both = pd.get_dummies(pd.concat(tables)).astype(float)
        rows = both.fillna(both[: len(names[0])].median()).fillna(0).to_numpy()
    else:
        arrays = [np.load(file) for file in files]
        names = [array["labels"] for array in arrays]
        rows = np.concatenate([array["features"] for array in arrays]).astype(float)
    count = len(names[0])
    labels = np.unique(np.concatenate(names), return_inverse=True)[1]
    spread = rows[:count].std(0)
    rows = ((rows - rows[:count].mean(0)) / np.where(spread > 0, spread, 1)).clip(-8, 8)
    return rows[:count], labels[:count], rows[count:], labels[count:]


def logistic(width: int) -> Any:
    return LogisticRegression(C=min(1, 20 / width), max_iter=80)


def boosted_trees(width: int, classes: int) -> Any:
    """With Baseline's settings."""
    rounds = int(np.clip(600 // (classes if classes > 2 else 1), 30, 100))
    return LGBMClassifier(
        n_estimators=rounds,
        learning_rate=10 / rounds,
        num_leaves=12,
        min_child_samples=5,
        colsample_bytree=min(0.5, 2 / width**0.5),
        extra_trees=True,
        reg_lambda=1,
        max_bin=63,
        verbosity=-1,
    )


def blend(xs: Any, ys: Any, xt: Any) -> Any:
    """Linear, kernel and tree models, each weighted by its held-out error and fitted again."""
    landmarks = Nystroem(gamma=0.5 / xs.shape[1], n_components=min(600, len(xs)))
    models = [logistic(xs.shape[1]), make_pipeline(landmarks, RidgeClassifier(0.1))]
    if xs.shape[1] <= 512:
        models.append(boosted_trees(xs.shape[1], len(set(ys))))
    # Baseline adds folds only until they hold out 700 rows.
    folds = list(StratifiedKFold(3, shuffle=True, random_state=0).split(xs, ys))[
        : 1 + 2100 // len(xs)
    ]
    total = 0
    for model in models:
        held = [(clone(model).fit(xs[kept], ys[kept]), rows) for kept, rows in folds]
        error = np.mean([1 - fitted.score(xs[rows], ys[rows]) for fitted, rows in held])
        model.fit(xs, ys)
        is_trees = isinstance(model, LGBMClassifier)
        scores = model.predict(xt, raw_score=True) if is_trees else model.decision_function(xt)
        scores = np.c_[-scores, scores] if scores.ndim == 1 else scores
        total += np.exp(-error / 0.04) * softmax(4 * scores / scores.std(), 1)
    return np.unique(ys)[np.argmax(total, 1)]


def skada_choice(xs: Any, ys: Any, xt: Any) -> Any:
    """No adaptation and four methods, judged by circular validation on three splits."""
    model = logistic(xs.shape[1])
    weighted = clone(model).set_fit_request(sample_weight=True)
    candidates = [
        skada.make_da_pipeline(skada.SelectSource(model)),
        skada.CORAL(model),
        skada.SubspaceAlignment(model, n_components=min(30, xs.shape[1])),
        skada.LinearOTMapping(model, reg=1e-3),
        skada.DiscriminatorReweight(weighted),
    ]
    rows, labels = np.r_[xs, xt], np.r_[ys, np.full(len(xt), -1)]
    domains = np.r_[np.ones(len(xs), int), np.full(len(xt), -2)]

    def merit(candidate: Any) -> float:
        splits = skada.model_selection.DomainShuffleSplit(3, test_size=0.2, random_state=0)
        scorer = skada.metrics.CircularValidation()
        found = cross_validate(
            candidate, rows, labels, params={"sample_domain": domains}, cv=splits, scoring=scorer
        )
        return float(np.nan_to_num(found["test_score"]).mean())

    best = max(candidates, key=merit).fit(rows, labels, sample_domain=domains)
    return best.predict(xt, sample_domain=domains[len(xs) :])


def time_ours(method: str, files: list[Path]) -> Timing:
    """For `auto`, with saving the session and its verdict."""
    task = ["run", "--source", files[0], "--target", files[1], "--method", method]
    with tempfile.TemporaryDirectory() as scratch:
        session = Path(scratch) / "run.shiftlab"
        timing = time_cli(*task, *(["--save", session] if method == "auto" else []))
        timing.seconds += time_cli("verdict", session).seconds if session.exists() else 0
    timing.result = timing.result["summary"][method]["accuracy"]
    return timing


def compare(method: str, name: str, predict: Callable[[Any, Any, Any], Any]) -> None:
    finished = []
    for each in SETS:
        files = sorted((data_folder() / "real-shifts" / each).iterdir())[:2]

        def accuracy(files: list[Path] = files) -> float:
            xs, ys, xt, yt = load(files)
            return float(100 * np.mean(predict(xs, ys, xt) == yt))

        ours, peer = time_ours(method, files), time_patiently(accuracy)
        if not peer:
            print(f"{method}, {each}: {ours.seconds:.3g} s; {name} was stopped at {PATIENCE} s")
            continue
        report(
            f"{method}, {each}",
            ours,
            name,
            peer,
            f"accuracy {ours.result:.1f} and {peer.result:.1f}",
        )
        finished.append((ours.seconds, peer.seconds, ours.result, peer.result))
    totals = np.sum(finished, 0)
    agreement = "mean accuracy {:.1f} and {:.1f}".format(*totals[2:] / len(finished))
    report(
        f"{method}, {len(finished)} sets",
        Timing(totals[0], None),
        name,
        Timing(totals[1], None),
        agreement,
    )


if __name__ == "__main__":
    if chosen(["baseline"]):
        compare("baseline", "scikit-learn", blend)
    if chosen(["auto"]):
        compare("auto", "SKADA", skada_choice)
