"""Measure speed, growth, accuracy, streams, ranking and words, beside the peers.

It needs the `peers` extra. Each round times us and then each peer, on one thread, each with input
in its own format and with its input checks included. Times are medians over the rounds, and a
ratio is that of two such medians.
"""

import argparse
import itertools
import json
import pickle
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
from typing import Any, Callable, Tuple

import numpy as np
from mlxtend.classifier import Perceptron as Mlxtend
from river.linear_model import Perceptron as River
from scipy import sparse
from scipy.special import expit
from sklearn import datasets
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.linear_model import Perceptron as Sklearn
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.multiclass import OneVsOneClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

sys.path.insert(1, sys.path[0] + "/..")
import benchmark_streams as streams
import benchmark_words as words
import iris
from multiclass import OneVsOne, OneVsRest
from perceptron import Perceptron, dot, primal

ROOT = Path(__file__).resolve().parent.parent
Job = Callable[[], object]
Race = Tuple[str, str, Job, Job]  # the task, the peer's name, our job and the peer's

# The README's options for a table.
RECIPE: "dict[str, Any]" = {
    "epochs": 20,
    "random_seed": 0,
    "average": True,
    "standardize": "mixed",
    "min_margin": 3,
}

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


def documents(count: int, width: int = 6000) -> "tuple[Any, list[int]]":
    """Return sparse counts of 25 words a row, labelled as the noisy rows are."""
    rng = random.Random(0)
    w = np.array([rng.gauss(0, 1) for _ in range(width)])
    columns = [j for _ in range(count) for j in sorted(rng.sample(range(width), 25))]
    counts = [float(rng.randint(1, 3)) for _ in columns]
    X = sparse.csr_matrix((counts, columns, range(0, len(columns) + 1, 25)), shape=(count, width))
    flipped = set(rng.sample(range(count), count // 20))
    return X, [int((z > 0) != (i in flipped)) for i, z in enumerate(X @ w)]


def shops(rows: int, rng: Any) -> "tuple[Any, Any]":
    """Return a measurement that decides the label, and 40 dummies of noise, most of them rare."""
    x = rng.normal(size=rows)
    frequencies = 1 / np.arange(1, 41)
    dummies = rng.multinomial(1, frequencies / frequencies.sum(), size=rows)
    return np.column_stack([x, dummies]), x + rng.normal(size=rows) > 0


def churn(rows: int, rng: Any) -> "tuple[Any, Any]":
    """Return spend, complaints and lateness. Each makes a rare class a little more likely."""
    X = np.column_stack([rng.lognormal(size=rows), rng.poisson(1, rows), rng.rand(rows) < 0.1])
    return X, rng.rand(rows) < expit(X @ [0.1, 0.4, 0.8] - 3)


def as_bags(counts: Any) -> "list[dict[int, float]]":
    """Return sparse rows as river takes them."""
    return [dict(zip(row.indices.tolist(), row.data.tolist())) for row in counts]


def run(python: str, code: str, stdin: str = "") -> str:
    return subprocess.check_output([python, "-c", code], input=stdin, text=True, cwd=ROOT)


def calls_in_50_ms(job: Job) -> int:
    seconds = min(timeit.repeat(job, number=1, repeat=2))
    return max(1, int(0.05 / seconds))


def timed(jobs: "list[Job]", rounds: int) -> "list[float]":
    """Return each job's median seconds per call. A round runs all the jobs in turn."""
    counts = list(map(calls_in_50_ms, jobs))
    times: "list[list[float]]" = [[] for _ in jobs]
    for _ in range(rounds):
        for job, count, seconds in zip(jobs, counts, times):
            seconds.append(timeit.timeit(job, number=count) / count)
    return list(map(median, times))


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def fit(X: Any, y: Any, epochs: int = 10) -> Perceptron:
    return Perceptron(epochs=epochs, random_seed=0).fit(X, y)


def fit_primal(X: Any, y: Any) -> object:
    return primal(X, [2 * label - 1 for label in y], epochs=10)


def fit_river(rows: "list[dict[int, float]]", y: "list[int]", epochs: int) -> Any:
    model = River()
    for _ in range(epochs):
        for x, label in zip(rows, y):
            model.learn_one(x, label)
    return model


def against_mlxtend(task: str, X: Any, y: Any, epochs: int) -> Race:
    peer = Mlxtend(epochs=epochs, random_seed=0)
    return task, "mlxtend", partial(fit, X, y, epochs), partial(peer.fit, np.array(X), np.array(y))


def fit_races() -> "list[Race]":
    X, y = noisy(2000, 20)
    ours = partial(fit, X, y)
    river = partial(fit_river, [dict(enumerate(x)) for x in X], y, 10)
    sklearn = partial(Sklearn(max_iter=10, tol=None).fit, np.array(X), np.array(y))

    counts, topics = documents(4000)
    ours_sparse = partial(fit, counts, topics, 5)
    river_sparse = partial(fit_river, as_bags(counts), topics, 5)
    sklearn_sparse = partial(Sklearn(max_iter=5, tol=None).fit, counts, np.array(topics))

    flowers, _ = iris.load()
    our_process = partial(run, sys.executable, FIT_IRIS % "perceptron")
    sklearn_process = partial(run, sys.executable, FIT_IRIS % "sklearn.linear_model")
    return [
        against_mlxtend("fit 2,000 x 20", X, y, 10),
        ("fit 2,000 x 20", "river", ours, river),
        ("fit 2,000 x 20", "scikit-learn", ours, sklearn),
        # The ninth epoch is clean on these rows, and we would skip work that the peer does.
        against_mlxtend("fit 500 x 784", *noisy(500, 784), 8),
        against_mlxtend("fit Iris", flowers[:100], [0] * 50 + [1] * 50, 50),
        ("fit sparse 4,000 x 6,000", "river", ours_sparse, river_sparse),
        ("fit sparse 4,000 x 6,000", "scikit-learn", ours_sparse, sklearn_sparse),
        ("start, import, fit Iris", "scikit-learn", our_process, sklearn_process),
    ]


def against_river(task: str, ours: Perceptron, rows: Any, dicts: Any, y: "list[int]") -> Race:
    """Each call guesses the next row and then learns it. Both have seen every row once already."""
    river = fit_river(dicts, y, 1)
    our_rows = itertools.cycle([(row, [label]) for row, label in zip(rows, y)])
    river_rows = itertools.cycle(list(zip(dicts, y)))

    def our_step() -> None:
        row, labels = next(our_rows)
        ours.predict(row)
        ours.partial_fit(row, labels)

    def river_step() -> None:
        x, label = next(river_rows)
        river.predict_one(x)
        river.learn_one(x, label)

    return task, "river", our_step, river_step


def sparse_stream_race(width: int, average: bool = False) -> Race:
    X, y = documents(4000, width)
    ours = Perceptron(epochs=1, random_seed=0, average=average).fit(X, y)
    task = f"{'averaged' if average else 'sparse'} stream, {width:,}"
    return against_river(task, ours, list(X), as_bags(X), y)


def sparse_predict_race() -> Race:
    """Each call takes the next row of 2**20 columns, and each model comes from a pickle."""
    X, y = documents(4000, 2**20)
    ours, sklearn = pickle.loads(pickle.dumps([fit(X, y, 1), Sklearn().fit(X, y)]))
    rows = itertools.cycle(list(X))
    return (
        "predict sparse, 1,048,576",
        "scikit-learn",
        lambda: ours.predict(next(rows)),
        lambda: sklearn.predict(next(rows)),
    )


def bulk_predict_race() -> Race:
    X, y = noisy(2000, 20)
    ours = partial(fit(X, y).predict, X)
    sklearn = partial(Sklearn().fit(X, y).predict, np.array(X))
    return "predict 2,000 x 20", "scikit-learn", ours, sklearn


def stream_races() -> "list[Race]":
    """Each call takes the next row of 20. Every model has been through the rows once already."""
    X, y = noisy(2000, 20)
    dicts = [dict(enumerate(x)) for x in X]
    ours = fit(X, y, 1)
    sklearn = Sklearn(max_iter=1, tol=None).fit(X, y)
    our_rows = itertools.cycle([([x], [label]) for x, label in zip(X, y)])
    sklearn_rows = itertools.cycle([(np.array([x]), np.array([label])) for x, label in zip(X, y)])
    return [
        against_river("predict, then partial_fit", ours, [[x] for x in X], dicts, y),
        (
            "predict",
            "scikit-learn",
            lambda: ours.predict(next(our_rows)[0]),
            lambda: sklearn.predict(next(sklearn_rows)[0]),
        ),
        (
            "partial_fit",
            "scikit-learn",
            lambda: ours.partial_fit(*next(our_rows)),
            lambda: sklearn.partial_fit(*next(sklearn_rows)),
        ),
    ]


def cross_validated(model: Any, X: Any, y: Any) -> float:
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=5, random_state=0)
    scores = []
    for train, test in folds.split(X, y):
        model.fit(X[train], y[train])
        scores.append(float(model.score(X[test], y[test])))
    return mean(scores)


def our_accuracy(X: Any, y: Any, kind: Any, min_margin: float) -> float:
    if len(set(y)) == 2:
        kind = Perceptron
    return cross_validated(kind(**dict(RECIPE, min_margin=min_margin)), X, y)


def peer_accuracy(X: Any, y: Any, kind: Any, peer: Any) -> float:
    """Score a peer on columns scaled as `kind` scales them: anew for each pair, or once."""
    model = make_pipeline(StandardScaler(), peer)
    return cross_validated(OneVsOneClassifier(model) if kind is OneVsOne else model, X, y)


def averaged_peer(min_margin: float) -> Any:
    """Return scikit-learn's averaged perceptron, with the hinge loss if there is a margin."""
    rule = {"loss": "perceptron", "penalty": None, "learning_rate": "constant", "eta0": 1}
    peer = SGDClassifier(**rule, average=True, max_iter=20, tol=None, random_state=0)
    if min_margin:  # The hinge's margin is 1, so shrink our step of 2 * eta to match.
        peer.set_params(loss="hinge", eta0=0.2 / min_margin)
    return peer


def accuracies(X: Any, y: Any, kind: Any) -> "dict[str, float]":
    """Return the accuracy over 5 x 5 folds of our models and of the peers."""
    return {
        "ours, margin 3": our_accuracy(X, y, kind, min_margin=3),
        "SGD, hinge": peer_accuracy(X, y, kind, averaged_peer(min_margin=3)),
        "ours, no margin": our_accuracy(X, y, kind, min_margin=0),
        "SGD": peer_accuracy(X, y, kind, averaged_peer(min_margin=0)),
        "Perceptron": peer_accuracy(X, y, kind, Sklearn()),
        "logistic": peer_accuracy(X, y, kind, LogisticRegression()),
    }


def ranking(table: Any, rows: int, seed: int) -> "list[float]":
    """Return the AUC on new rows with True, "mixed", repeats too, and of LogisticRegression."""
    rng = np.random.RandomState(seed)
    X, y = table(rows, rng)
    new_X, new_y = table(5000, rng)
    copies = np.where(y, round(sum(~y) / sum(y)), 1)  # of each row, to make the classes even

    # The peer gets the scaling of "mixed". In these tables, only the flags have two values.
    scale = [np.std(column) if len(set(column)) > 2 else 1 for column in X.T]
    peer = LogisticRegression().fit(X / scale, y)
    ours = [
        Perceptron(**dict(RECIPE, standardize=True)).fit(X, y),
        Perceptron(**RECIPE).fit(X, y),
        Perceptron(**RECIPE).fit(X.repeat(copies, axis=0), y.repeat(copies)),
    ]
    scores = [model.decision_function(new_X) for model in ours]
    scores.append(peer.decision_function(new_X / scale))
    return [roc_auc_score(new_y, column) for column in scores]


def print_speed(rounds: int) -> None:
    races = [*fit_races(), bulk_predict_race(), *stream_races()]
    races += [sparse_stream_race(6000), sparse_stream_race(2**20)]
    races += [sparse_stream_race(2**20, average=True), sparse_predict_race()]
    for task, group in itertools.groupby(races, key=lambda race: race[0]):
        _, peers, our_jobs, their_jobs = zip(*group)  # Our job is the same against each peer.
        ours, *their_times = timed([our_jobs[0], *their_jobs], rounds)
        for peer, theirs in zip(peers, their_times):
            ratio = theirs / ours
            verdict = "%.1f x faster" % ratio if ratio >= 1 else "%.1f x SLOWER" % (1 / ratio)
            print(f"{task:26} {ours * 1e3:9.4g} ms  {peer:12} {theirs * 1e3:9.4g} ms  {verdict}")
    if shutil.which("pypy3"):
        seconds = float(run("pypy3", TIME_FIT, json.dumps(noisy(2000, 20))))
        print(f"{'fit 2,000 x 20':26} {seconds * 1e3:9.4g} ms  on PyPy, warmed up")
    else:
        print("PyPy is not measured: there is no pypy3 on the path")


def print_growth(rounds: int) -> None:
    print("\nTen times the rows")
    few = noisy(2000, 20)
    many = noisy(20_000, 20)
    jobs: "list[tuple[str, Job, Job]]" = [
        ("primal", partial(fit_primal, *few), partial(fit_primal, *many)),
        ("fit", partial(fit, *few), partial(fit, *many)),
        ("fit sparse", partial(fit, *documents(4000), 5), partial(fit, *documents(40_000), 5)),
        (
            "fit words",
            partial(words.fit, words.reviews(2000)),
            partial(words.fit, words.reviews(20_000)),
        ),
    ]
    for name, small, large in jobs:
        short, long = timed([small, large], rounds)
        ratio = long / short
        before = peak_bytes(small) / 1e6
        after = peak_bytes(large) / 1e6
        print(f"{name:14} {ratio:4.1f} x the time; peak memory from {before:.2f} to {after:.2f} MB")


def print_table(title: str, headings: "list[str]", rows: "dict[str, Any]") -> None:
    print(f"\n{title:22}", *(f"{heading:>15}" for heading in headings))
    for name, figures in rows.items():
        print(f"{name:22}", *(f"{figure:15.4f}" for figure in figures))


def print_accuracy(kind: Any) -> None:
    rows = {}
    for load in (datasets.load_iris, datasets.load_wine, datasets.load_breast_cancer):
        X, y = load(return_X_y=True)
        figures = accuracies(X, y, kind)
        rows[load.__name__.replace("load_", "")] = list(figures.values())
    rows["mean"] = list(map(mean, zip(*rows.values())))
    print_table("Accuracy, " + kind.__name__, list(figures), rows)


def print_streams() -> None:
    rows = {}
    for name, make in streams.STREAMS.items():
        shares = [streams.race(make(random.Random(seed))) for seed in range(10)]
        rows[name] = np.mean(shares, axis=0)
    print_table("Streams, share right", ["ours", "ours, margin 3", "fixed scale", "river"], rows)


def print_ranking() -> None:
    rows = {}
    for name, table, count in [("rare values", shops, 400), ("a rare class", churn, 3000)]:
        rows[name] = np.mean([ranking(table, count, seed) for seed in range(10)], axis=0)
    print_table("Ranking, by AUC", ["ours, True", "ours, mixed", "and repeats", "logistic"], rows)


def print_words(rounds: int) -> None:
    steps = {}
    shares = {}
    for name, make in [("2 classes", words.reviews), ("77 classes", words.queries)]:
        messages = make(2000)
        seconds = timed(words.stream_jobs(messages), rounds)
        steps[name] = [total / len(messages) * 1e6 for total in seconds]
        shares[name] = words.accuracies(messages[:1500], messages[1500:])
    print_table("Words, us per step", ["ours, lists", "ours, dicts", "river"], steps)
    print_table("Words, accuracy", ["ours", "ours, margin 10", "logistic"], shares)
    print()
    for name, skew in [("as in text", 1), ("drawn evenly", 0)]:
        small, large = timed([words.step_job(5000, skew), words.step_job(500_000, skew)], rounds)
        print(f"A step takes {large / small:.2f} x the time with 500,000 words as 5,000, {name}")


def main(rounds: int) -> None:
    peers = ", ".join("%s %s" % (p, version(p)) for p in ("mlxtend", "river", "scikit-learn"))
    print("Python %s on %s; %s\n" % (platform.python_version(), platform.machine(), peers))
    print_speed(rounds)
    print_growth(rounds)
    print_accuracy(OneVsOne)
    print_accuracy(OneVsRest)
    print_streams()
    print_ranking()
    print_words(rounds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11, choices=range(1, 100), metavar="1..99")
    with threadpool_limits(1):
        main(parser.parse_args().rounds)
