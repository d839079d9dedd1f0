"""Four variants of the basic rule, each shown where it helps. Labels are -1 and +1."""

from __future__ import annotations

import random
import sys
from statistics import mean
from typing import List, Tuple

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import add_scaled, dot, margin, primal, step

Vector = List[float]
Plane = Tuple[Vector, float]  # w and b
Voter = Tuple[Vector, float, int]  # w, b and the number of rows for which they lasted


def through_origin(X: list[Vector], y: list[int], epochs: int = 100) -> tuple[Vector, int]:
    """Return w and the number of mistakes, with no bias.

    The rule and its proof are then at their simplest, and a column of ones brings the bias back.
    """
    w: Vector = [0] * len(X[0])
    mistakes = 0
    for _ in range(epochs):
        for x, label in zip(X, y):
            if label * dot(w, x) <= 0:
                w = add_scaled(w, label, x)
                mistakes += 1
    return w, mistakes


def with_margin(X: list[Vector], y: list[int], wanted: float, epochs: int = 1000) -> Plane:
    """Return w and b, updating until every row scores above `wanted` on its own side.

    The basic rule may stop with the boundary grazing a row, which leaves no room for noise.
    """
    w: Vector = [0] * len(X[0])
    b = 0
    for _ in range(epochs):
        for x, label in zip(X, y):
            if label * (dot(w, x) + b) <= wanted:
                w = add_scaled(w, label, x)
                b += label
    return w, b


def pocket(X: list[Vector], y: list[int], epochs: int) -> Plane:
    """Return the first w and b that got the most rows right (Gallant).

    Where no line fits, the rule never settles, and may well have passed its best when it stops.
    """
    planes: list[Plane] = []
    primal(X, y, epochs=epochs, on_update=lambda i, w, b: planes.append((w, b)))
    return max(planes, key=lambda plane: accuracy(sides(plane, X), y))


def voted(X: list[Vector], y: list[int], epochs: int) -> list[Voter]:
    """Return every w and b, each with a vote for every row that it lasted (Freund and Schapire).

    Weights that last are likely to be good, and no single noisy row can sway their vote.
    """
    w: Vector = [0] * len(X[0])
    b = 0
    voters: list[Voter] = []
    for _ in range(epochs):
        for x, label in zip(X, y):
            if label * (dot(w, x) + b) <= 0:
                w = add_scaled(w, label, x)
                b += label
                voters.append((w, b, 1))
            else:  # The first row is always a mistake, so there is a last voter.
                _, _, votes = voters[-1]
                voters[-1] = (w, b, votes + 1)
    return voters


def vote(voters: list[Voter], x: Vector) -> int:
    """Return the label that wins the vote."""
    return step(sum(votes * step(dot(w, x) + b) for w, b, votes in voters))


def averaged(voters: list[Voter]) -> Plane:
    """Return the mean of the voters: one plane, which does nearly what they all do."""
    total = sum(votes for _, _, votes in voters)
    mean_w: Vector = [0] * len(voters[0][0])
    mean_b = 0.0
    for w, b, votes in voters:
        mean_w = add_scaled(mean_w, votes / total, w)
        mean_b += votes / total * b
    return mean_w, mean_b


def sides(plane: Plane, X: list[Vector]) -> list[int]:
    w, b = plane
    return [step(dot(w, x) + b) for x in X]


def accuracy(guesses: list[int], y: list[int]) -> float:
    return sum(guess == label for guess, label in zip(guesses, y)) / len(y)


def noisy_trial(seed: int) -> dict[str, float]:
    """Train on 150 rows, a tenth of them mislabelled. Return each accuracy on 300 clean rows."""
    rng = random.Random(seed)
    rows = [[rng.uniform(-1, 1) for _ in range(4)] for _ in range(450)]
    labels = sides(([2, -1, 1, 0], 0.5), rows)
    for i in range(0, 150, 10):
        labels[i] = -labels[i]
    X, y = rows[:150], labels[:150]
    X_test, y_test = rows[150:], labels[150:]

    voters = voted(X, y, epochs=5)
    guesses = {
        "last weights": primal(X, y, epochs=5).predict(X_test),
        "pocket": sides(pocket(X, y, epochs=5), X_test),
        "voted": [vote(voters, x) for x in X_test],
        "average": sides(averaged(voters), X_test),
    }
    return {name: accuracy(guesses[name], y_test) for name in guesses}


def main() -> None:
    print("Through the origin: the longer a row, the more mistakes it can cause")
    for last in (1.5, 10):
        X: list[Vector] = [[-1, -1], [1, 0], [-1, last]]
        w, mistakes = through_origin(X, [+1, -1, +1])
        print("  X = %s: %d mistakes, w = %s" % (X, mistakes, w))

    print("\nWith a margin, on Li Hang's three points, where the widest is 1.414")
    X, y = [[3, 3], [4, 3], [1, 1]], [+1, +1, -1]
    for wanted in (0, 5, 50):
        w, b = with_margin(X, y, wanted)
        print("  scores above %2d: margin %.3f" % (wanted, margin(X, y, w, b)))

    print("\nAccuracy after training on noisy labels, over 10 data sets")
    trials = [noisy_trial(seed) for seed in range(10)]
    for name in trials[0]:
        scores = [trial[name] for trial in trials]
        print("  %-12s mean %.3f, worst %.3f" % (name, mean(scores), min(scores)))


if __name__ == "__main__":
    main()
