"""Measure speed, growth and accuracy beside mlxtend, river and scikit-learn (the `peers` extra).

Each round times us and then the peer, on one thread, each with input in its own format and with
its input checks included. Times are medians over the rounds, and so are the ratios of the pairs.
"""

import argparse
import itertools
import json
import platform
import random
import shutil
import subprocess
import sys
import timeit
import tracemalloc
from functools import partial
from importlib.metadata import version
from pathlib import Path
from statistics import mean, median
from typing import Any, Callable

import numpy as np
from mlxtend.classifier import Perceptron as Mlxtend
from river.linear_model import Perceptron as River
from sklearn import datasets
from sklearn.linear_model import LogisticRegression
from sklearn.linear_model import Perceptron as Sklearn
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

sys.path.insert(1, sys.path[0] + "/..")
import iris
from multiclass import OneVsRest
from perceptron import Perceptron, dot, primal

ROOT = Path(__file__).resolve().parent.parent
Job = Callable[[], object]

FIT_IRIS = """
import csv
from %s import Perceptron
rows = list(csv.reader(open("examples/iris.csv")))[1:101]
Perceptron().fit([[float(cell) for cell in row[:4]] for row in rows], [row[4] for row in rows])
"""
TIME_FIT = """
import json, statistics, sys, timeit
from perceptron import Perceptron
X, y = json.load(sys.stdin)
times = timeit.repeat(lambda: Perceptron(epochs=10, random_seed=0).fit(X, y), number=1, repeat=21)
print(statistics.median(times))
"""


def noisy(rows: int, width: int) -> "tuple[list[list[float]], list[int]]":
    """Return normal rows, labelled 0 or 1 by a hidden hyperplane, with 5% of the labels flipped."""
    rng = random.Random(0)
    w, *X = ([rng.gauss(0, 1) for _ in range(width)] for _ in range(rows + 1))
    flipped = set(rng.sample(range(rows), rows // 20))
    return X, [int((dot(w, x) > 0) != (i in flipped)) for i, x in enumerate(X)]


def run(python: str, code: str, stdin: str = "") -> str:
    return subprocess.check_output([python, "-c", code], input=stdin, text=True, cwd=ROOT)


def paired(first: Job, second: Job, rounds: int) -> "tuple[float, float, float]":
    """Return the seconds per call of each job, and how many times longer the second takes."""
    counts = [
        max(1, int(0.05 / min(timeit.repeat(f, number=1, repeat=2)))) for f in (first, second)
    ]
    pairs = [
        [timeit.timeit(job, number=n) / n for job, n in zip((first, second), counts)]
        for _ in range(rounds)
    ]
    ratio = median(b / a for a, b in pairs)
    return median(a for a, _ in pairs), median(b for _, b in pairs), ratio


def fits(X: Any, y: Any, **options: Any) -> "tuple[Job, Job]":
    """Return our fit and mlxtend's, with the same options."""
    A, a = np.array(X), np.array(y)
    return lambda: Perceptron(**options).fit(X, y), lambda: Mlxtend(**options).fit(A, a)


def races() -> "list[tuple[str, str, Job, Job]]":
    X, y = noisy(2000, 20)
    A, a = np.array(X), np.array(y)
    samples = [(dict(enumerate(x)), bool(label)) for x, label in zip(X, y)]
    bulk, mlxtend_bulk = fits(X, y, epochs=10, random_seed=0)
    small = fits(iris.load()[0][:100], [0] * 50 + [1] * 50)
    wide = fits(*noisy(500, 784), epochs=10, random_seed=0)
    ours, theirs = Perceptron(random_seed=0).fit(X, y), Sklearn().fit(A, a)
    x1, A1 = X[:1], A[:1]
    our_rows = itertools.cycle([(X[i : i + 1], y[i : i + 1]) for i in range(len(X))])
    their_rows = itertools.cycle([(A[i : i + 1], a[i : i + 1]) for i in range(len(X))])

    def river_bulk() -> None:
        model = River()
        for x, label in samples * 10:
            model.learn_one(x, label)

    return [
        ("fit 2,000 x 20", "mlxtend", bulk, mlxtend_bulk),
        ("fit 2,000 x 20", "river", bulk, river_bulk),
        ("fit 2,000 x 20", "scikit-learn", bulk, lambda: Sklearn(max_iter=10, tol=None).fit(A, a)),
        ("fit 500 x 784", "mlxtend", *wide),
        ("fit Iris", "mlxtend", *small),
        ("predict one row", "scikit-learn", lambda: ours.predict(x1), lambda: theirs.predict(A1)),
        (
            "partial_fit one row",
            "scikit-learn",
            lambda: ours.partial_fit(*next(our_rows)),
            lambda: theirs.partial_fit(*next(their_rows)),
        ),
        (
            "start, import, fit Iris",
            "scikit-learn",
            lambda: run(sys.executable, FIT_IRIS % "perceptron"),
            lambda: run(sys.executable, FIT_IRIS % "sklearn.linear_model"),
        ),
    ]


def growth(train: Callable[[Any, Any], object], rounds: int) -> "list[float]":
    """Return the time of 2,000 rows ten times over, then the time and peak memory of 20,000 rows.

    Each is a multiple of what 2,000 rows take. The repeated rows stay in the processor's cache.
    """
    few, many = noisy(2000, 20), noisy(20_000, 20)
    peaks = []
    for data in (few, many):
        tracemalloc.start()
        train(*data)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    larger = [partial(train, few[0] * 10, few[1] * 10), partial(train, *many)]
    return [paired(partial(train, *few), job, rounds)[2] for job in larger] + [peaks[1] / peaks[0]]


def accuracies(X: Any, y: Any) -> "list[float]":
    """Return accuracy over 5 x 5 folds: ours, scikit-learn's Perceptron, LogisticRegression."""
    kind = Perceptron if len(set(y)) == 2 else OneVsRest
    models = [kind(epochs=20, random_seed=0, average=True, standardize=True)]
    models += [make_pipeline(StandardScaler(), peer) for peer in (Sklearn(), LogisticRegression())]
    folds = list(RepeatedStratifiedKFold(n_splits=5, n_repeats=5, random_state=0).split(X, y))
    return [
        mean(float(np.mean(model.fit(X[i], y[i]).predict(X[k]) == y[k])) for i, k in folds)
        for model in models
    ]


def main(rounds: int) -> None:
    peers = ", ".join("%s %s" % (p, version(p)) for p in ("mlxtend", "river", "scikit-learn"))
    print("Python %s on %s; %s\n" % (platform.python_version(), platform.machine(), peers))
    for job, peer, first, second in races():
        ours, theirs, ratio = paired(first, second, rounds)
        verdict = "%.1f x faster" % ratio if ratio >= 1 else "%.1f x SLOWER" % (1 / ratio)
        print("%-24s %9.4g ms  %-12s %9.4g ms  %s" % (job, ours * 1e3, peer, theirs * 1e3, verdict))
    if shutil.which("pypy3"):
        seconds = float(run("pypy3", TIME_FIT, json.dumps(noisy(2000, 20))))
        print("%-24s %9.4g ms  on PyPy, warmed up" % ("fit 2,000 x 20", seconds * 1e3))
    else:
        print("PyPy is not measured: there is no pypy3 on the path")

    print("\nTen times the rows")
    trainers: "dict[str, Callable[[Any, Any], object]]" = {
        "primal": lambda X, y: primal(X, [2 * label - 1 for label in y], epochs=10),
        "Perceptron": lambda X, y: Perceptron(epochs=10, random_seed=0).fit(X, y),
    }
    for name, train in trainers.items():
        line = "{0:14} {2:.1f} x the time ({1:.1f} x if rows repeat), {3:.1f} x the memory"
        print(line.format(name, *growth(train, rounds)))

    print("\nAccuracy        ours  Perceptron  LogisticRegression")
    for name in ("iris", "wine", "breast_cancer"):
        X, y = getattr(datasets, "load_" + name)(return_X_y=True)
        print("{:14} {:.3f}  {:10.3f}  {:18.3f}".format(name, *accuracies(X, y)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11, choices=range(1, 100), metavar="1..99")
    with threadpool_limits(1):
        main(parser.parse_args().rounds)
