"""The streams of benchmark.py, and how we and river do on one.

A stream is a list of rows with their labels. Each model is fitted on its first batch, and then
guesses every later row before it learns it.
"""

import math
from functools import partial
from random import Random
from statistics import mean
from typing import Callable, Container, List, Tuple

from river import linear_model, preprocessing

from perceptron import Perceptron, standardized

Stream = List[Tuple[List[float], bool]]
FIRST = 200  # the rows in the first batch
LENGTH = 2200


def sensor(rng: Random, glitches: Container[int]) -> Stream:
    """Return readings of about 20. At these times the reading is 999, and the label stays true."""
    stream = []
    for t in range(LENGTH):
        a = rng.gauss(20, 1)
        b = rng.gauss(0, 1)
        stream.append(([999 if t in glitches else a, b], a + 0.3 * b > 20))
    return stream


def motor(rng: Random, running: int) -> Stream:
    """Return a motor that idles in the first batch, and then runs in so many rows of every 200."""
    stream = []
    for t in range(LENGTH):
        is_running = t >= FIRST and t % 200 < running
        rpm = rng.uniform(0, 3000) if is_running else rng.uniform(-0.5, 0.5)
        degrees = rng.gauss(60, 10)
        stream.append(([degrees, rpm], degrees + rpm / 100 > 65))
    return stream


def current(rng: Random) -> Stream:
    """Return a motor whose current is exactly 0 in the first batch, and then up to 0.2."""
    stream = []
    for t in range(LENGTH):
        amperes = rng.uniform(0, 0.2) if t >= FIRST else 0
        degrees = rng.gauss(60, 10)
        stream.append(([degrees, amperes], degrees + 150 * amperes > 72))
    return stream


def long_tail(rng: Random, rule: Callable[[float, float], bool]) -> Stream:
    """Return a normal column x and a log-normal column v, labelled by the rule."""
    X = [[rng.gauss(0, 1), rng.lognormvariate(0, 2)] for _ in range(LENGTH)]
    return [([x, v], rule(x, v)) for x, v in X]


STREAMS: "dict[str, Callable[[Random], Stream]]" = {
    "a sound sensor": partial(sensor, glitches=()),
    "one glitch": partial(sensor, glitches=[FIRST]),
    "a glitch in 100": partial(sensor, glitches=range(FIRST, LENGTH, 100)),
    "a motor wakes": partial(motor, running=200),
    "bursts of 10 in 200": partial(motor, running=10),
    "bursts of 3 in 200": partial(motor, running=3),
    "a small current": current,
    "x + log v > 0": partial(long_tail, rule=lambda x, v: x + math.log(v) > 0),
    "x + v > 1": partial(long_tail, rule=lambda x, v: x + v > 1),
}


def our_share(model: Perceptron, stream: Stream) -> float:
    X, y = zip(*stream[:FIRST])
    model.fit(X, y)
    hits = []
    for x, label in stream[FIRST:]:
        hits.append(model.predict([x]) == [label])
        model.partial_fit([x], [label])
    return mean(hits)


def rivers_share(stream: Stream) -> float:
    model = preprocessing.StandardScaler() | linear_model.Perceptron()
    hits = []
    for x, label in stream:
        row = dict(enumerate(x))
        hits.append(bool(model.predict_one(row) == label))
        model.learn_one(row, label)
    return mean(hits[FIRST:])


def race(stream: Stream) -> "list[float]":
    """Return the share guessed right by us, with a margin, on a fixed scale, and by river."""
    X, y = zip(*stream)
    fixed = list(zip(standardized(X, like=X[:FIRST]), y))
    return [
        our_share(Perceptron(random_seed=0, standardize=True), stream),
        our_share(Perceptron(random_seed=0, standardize=True, min_margin=3), stream),
        our_share(Perceptron(random_seed=0), fixed),
        rivers_share(stream),
    ]
