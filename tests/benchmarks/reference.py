"""The adaptation methods in NumPy, written from their equations, for those that no library has."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.io
import scipy.linalg as la
from scipy.sparse import csr_matrix
from scipy.special import expit
from sklearn.cluster import KMeans

from harness import data_folder

SURF_DOMAINS = ("amazon", "webcam", "dslr", "Caltech10")

# (labelled rows, their labels, queries) -> labels
Classify = Callable[[Any, Any, Any], Any]


@dataclass
class Task:
    xs: Any
    labels: Any
    xt: Any
    classify: Classify


def load_surf(domain: str) -> tuple[Any, Any]:
    """With the preprocessing `histogram`."""
    file = scipy.io.loadmat(data_folder() / f"office-caltech10-surf/{domain}_SURF_L10.mat")
    x = file["fts"].astype(float)
    x /= x.sum(1, keepdims=True)
    spread = x.std(0)
    return (x - x.mean(0)) / np.where(spread > 0, spread, 1), file["labels"].ravel().astype(int) - 1


def unit_rows(x: Any) -> Any:
    return x / np.maximum(np.linalg.norm(x, axis=1, keepdims=True), 1e-300)


def squared_distances(a: Any, b: Any) -> Any:
    return (a * a).sum(1)[:, None] + (b * b).sum(1)[None] - 2 * a @ b.T


def nearest(train: Any, labels: Any, test: Any) -> Any:
    return labels[squared_distances(test, train).argmin(1)]


def dimensions(labels: Any, usual: int) -> int:
    """Shiftlab's default, which follows the number of classes."""
    return int(np.clip(2 * len(np.unique(labels)), usual, 256))


def pca(x: Any, p: Any) -> Any:
    x = x - x.mean(0)
    if len(x) < x.shape[1]:
        w, u = np.linalg.eigh(x @ x.T)
        p = min(p, (w > 1e-10 * w[-1]).sum())
        return x.T @ u[:, ::-1][:, :p] / np.sqrt(w[::-1][:p])
    return np.linalg.eigh(x.T @ x)[1][:, ::-1][:, :p]


def spectral(a: Any, f: Any) -> Any:
    w, u = np.linalg.eigh(a)
    return (u * f(w)) @ u.T


def sym(a: Any) -> Any:
    return (a + a.T) / 2


def polar(w: Any) -> Any:
    return w @ spectral(w.T @ w, lambda values: values**-0.5)


def stein(p: Any, q: Any) -> Any:
    """The divergence and its gradients in p and q."""
    both, first, second = (np.linalg.slogdet(a)[1] for a in ((p + q) / 2, p, q))
    shared = np.linalg.inv(p + q)
    value = both - (first + second) / 2
    return value, shared - np.linalg.inv(p) / 2, shared - np.linalg.inv(q) / 2


def sample_pairs(labels: Any, rng: Any, most: Any) -> Any:
    """Up to `most` pairs within a class and as many across, in time linear in the rows."""
    order, sizes = np.argsort(labels, kind="stable"), np.bincount(labels)
    count = min(int((sizes * (sizes - 1) // 2).sum()), most)
    partners = sizes[labels] - 1
    i = rng.choice(len(labels), count, p=partners / partners.sum())
    first = (np.cumsum(sizes) - sizes)[labels[i]]
    j = order[
        first + (np.argsort(order)[i] - first + 1 + rng.integers(partners[i])) % sizes[labels[i]]
    ]
    a, b = rng.integers(len(labels), size=(2, 8 * count))
    across = np.flatnonzero(labels[a] != labels[b])[:count]
    return np.r_[i, a[across]], np.r_[j, b[across]], np.r_[np.ones(count), -np.ones(len(across))]


def ils(
    t: Task,
    lam: float = 1.0,
    metric: float = 300.0,
    anchor: float = 10.0,
    spread: float = 100.0,
    iters: int = 100,
    most: int = 2000,
    tol: float = 1e-5,
) -> Any:
    """The cost of docs/methods/ils.md, by Riemannian conjugate gradients."""
    xs, xt = unit_rows(t.xs), unit_rows(t.xt)
    xs, xt = xs - xs.mean(0), xt - xt.mean(0)
    labels = t.labels
    p = int(np.clip(3 * (len(np.unique(labels)) - 10), 30, dimensions(labels, 30)))
    i, j, y = sample_pairs(labels, np.random.default_rng(0), most)
    pairs = len(y)
    rows = np.arange(pairs)
    incidence = csr_matrix(
        (np.r_[np.ones(pairs), -np.ones(pairs)], (np.r_[rows, rows], np.r_[i, j])),
        (pairs, len(labels)),
    )
    start = pca(np.r_[xs / np.sqrt(len(xs)), xt / np.sqrt(len(xt))], p)
    distances = ((incidence @ (xs @ start)) ** 2).sum(1)
    scale = spread / distances.mean()
    beta = 1 / (scale * distances[y > 0].std())
    xs, xt = xs * np.sqrt(scale), xt * np.sqrt(scale)
    cs, ct = np.cov(xs.T), np.cov(xt.T)

    def cost(x: Any) -> Any:
        ws, wt, m, v = x
        slack = np.exp(v)
        d = incidence @ (xs @ ws)
        dm = d @ m
        margin = beta * y * ((dm * d).sum(1) - 1 - y * slack)
        pull = expit(margin) / pairs
        r, gm, _ = stein(m, np.eye(p))
        a, b = cs @ ws, ct @ wt
        u, gs, gt = stein(ws.T @ a, wt.T @ b)
        norm = np.linalg.norm(slack)
        drift = ((ws - start) ** 2).sum() + ((wt - start) ** 2).sum()
        value = (
            np.logaddexp(0, margin).mean() / beta
            + norm / pairs
            + (metric * r + lam * u + anchor * drift) / p
        )
        gz = incidence.T @ (2 * (pull * y)[:, None] * dm)
        gws = xs.T @ gz + 2 / p * (lam * a @ gs + anchor * (ws - start))
        gwt = 2 / p * (lam * b @ gt + anchor * (wt - start))
        gm = sym(d.T @ ((pull * y)[:, None] * d) + metric * gm / p)
        return value, tangent(x, [gws, gwt, m @ gm @ m, -pull * slack + slack**2 / norm / pairs])

    def tangent(x: Any, g: Any) -> Any:
        return [g[0] - x[0] @ sym(x[0].T @ g[0]), g[1] - x[1] @ sym(x[1].T @ g[1]), g[2], g[3]]

    def inner(x: Any, a: Any, b: Any) -> Any:
        mi = np.linalg.inv(x[2])
        return (
            np.vdot(a[0], b[0])
            + np.vdot(a[1], b[1])
            + np.trace(mi @ a[2] @ mi @ b[2])
            + a[3] @ b[3]
        )

    def retract(x: Any, e: Any, s: Any) -> Any:
        step = s * e[2]
        return [
            polar(x[0] + s * e[0]),
            polar(x[1] + s * e[1]),
            sym(x[2] + step + step @ np.linalg.solve(x[2], step) / 2),
            x[3] + s * e[3],
        ]

    x = [start, start, np.eye(p), np.full(pairs, -2.0)]
    f, g = cost(x)
    direction, length = [-a for a in g], 1.0
    for _ in range(iters):
        slope = inner(x, g, direction)
        if slope >= 0:
            direction, slope = [-a for a in g], -inner(x, g, g)
        norm = np.sqrt(inner(x, direction, direction))
        for _ in range(25):
            trial = retract(x, direction, length / norm)
            f1, g1 = cost(trial)
            if f1 <= f + 0.3 * slope * length / norm:
                break
            length /= 2
        change = [a - b for a, b in zip(g1, tangent(trial, g), strict=True)]
        ratio = max(0, inner(trial, g1, change) / inner(x, g, g))
        direction = [ratio * d - a for d, a in zip(tangent(trial, direction), g1, strict=True)]
        settled = f - f1 < tol * abs(f)
        x, f, g, length = trial, f1, g1, 2 * length
        if settled:
            break
    root = spectral(x[2], np.sqrt)
    return t.classify(unit_rows(xs @ x[0] @ root), labels, unit_rows(xt @ x[1] @ root))


def source_only(t: Task) -> Any:
    return t.classify(t.xs, t.labels, t.xt)


def subspace_alignment(t: Task) -> Any:
    p = dimensions(t.labels, 20)
    ps, pt = pca(t.xs, p), pca(t.xt, p)
    zt = t.xt @ pt
    return t.classify(t.xs @ ps @ (ps.T @ pt), t.labels, zt)


def gfk(t: Task) -> Any:
    p = dimensions(t.labels, 20)
    ps, pt = pca(t.xs, p), pca(t.xt, p)
    u, cosines, vt = np.linalg.svd(ps.T @ pt)
    theta = np.arccos(np.clip(cosines, -1, 1))
    a = ps @ u
    b = (pt @ vt.T - a * cosines) / np.sin(theta)
    s, c = np.sin(2 * theta) / (2 * theta), (1 - np.cos(2 * theta)) / (2 * theta)
    root = spectral(
        np.block([[np.diag(1 + s), np.diag(c)], [np.diag(c), np.diag(1 - s)]]),
        lambda w: np.sqrt(w.clip(0)),
    )
    basis = np.c_[a, b] @ root
    zt = t.xt @ basis
    return t.classify(t.xs @ basis, t.labels, zt)


def coral(t: Task, ridge: float = 1.0) -> Any:
    eye = ridge * np.eye(t.xs.shape[1])
    zs = (
        t.xs
        @ spectral(np.cov(t.xs.T) + eye, lambda w: w**-0.5)
        @ spectral(np.cov(t.xt.T) + eye, np.sqrt)
    )
    return t.classify(zs, t.labels, t.xt)


def mmd_vectors(ys: Any, pseudo: Any, classes: Any) -> Any:
    """Columns e with e e^T the marginal (first) and class-wise mean-difference matrices."""
    ns, nt = len(ys), len(pseudo)
    columns = [np.r_[np.full(ns, 1 / ns), np.full(nt, -1 / nt)]]
    for c in classes:
        if (pseudo == c).any():
            columns.append(
                np.r_[(ys == c) / (ys == c).sum(), -1.0 * (pseudo == c) / (pseudo == c).sum()]
            )
    return np.array(columns).T


def jda(t: Task, lam: float = 1.0, iters: int = 10) -> Any:
    ys, ns, p = t.labels, len(t.labels), dimensions(t.labels, 30)
    x = unit_rows(np.r_[t.xs, t.xt])
    scatter = (x - x.mean(0)).T @ (x - x.mean(0))
    classes, pseudo, d = np.unique(ys), np.full(len(t.xt), -1), x.shape[1]
    for _ in range(iters):
        e = mmd_vectors(ys, pseudo, classes)
        e[:, 0] *= np.sqrt(len(classes))
        gap = x.T @ e
        basis = la.eigh(
            scatter,
            gap @ gap.T / np.linalg.norm(e.T @ e) + lam * np.eye(d),
            subset_by_index=(d - p, d - 1),
        )[1]
        z = unit_rows(x @ (basis / np.linalg.norm(basis, axis=0)))
        pseudo = t.classify(z[:ns], ys, z[ns:])
    return pseudo


def spl(t: Task, iters: int = 10) -> Any:
    ys, ns, p = t.labels, len(t.labels), dimensions(t.labels, 128)
    x = unit_rows(np.r_[t.xs, t.xt])
    x = unit_rows((x - x.mean(0)) @ pca(x, min(p, x.shape[1], len(x) - 1)))
    classes, d = np.unique(ys), x.shape[1]
    kept, pseudo = np.zeros(0, int), np.zeros(len(t.xt), int)
    for step in range(1, iters + 2):
        a, member = np.r_[x[:ns], x[ns + kept]], np.r_[ys, pseudo[kept]][:, None] == classes
        degree = (a.T * (member @ member.sum(0))) @ a
        sums = member.T @ a
        basis = la.eigh(
            degree, degree - sums.T @ sums + np.eye(d), subset_by_index=(max(0, d - p), d - 1)
        )[1]
        z = x @ (basis / np.linalg.norm(basis, axis=0))
        z = unit_rows(z - z.mean(0))
        means = unit_rows((ys[:, None] == classes).T @ z[:ns])
        centres = unit_rows(KMeans(len(classes), init=means, n_init=1).fit(z[ns:]).cluster_centers_)
        near = [np.exp(-np.sqrt(squared_distances(z[ns:], m).clip(0))) for m in (means, centres)]
        chance = np.maximum(*[n / n.sum(1, keepdims=True) for n in near])
        pseudo, sure = classes[chance.argmax(1)], chance.max(1)
        ranked = [r[np.argsort(-sure[r])] for r in (np.flatnonzero(pseudo == c) for c in classes)]
        kept = np.concatenate([r[: int(np.ceil(len(r) * step / iters))] for r in ranked])
    return pseudo
