"""No line separates XOR. Here is the failure, and three ways round it."""

import sys
from typing import Callable, List, Sequence

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import dot, dual, plot_regions, primal

Rows = Sequence[Sequence[float]]
X = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
y = [-1, +1, +1, -1]


def show(title: str, predict: Callable[[Rows], List[int]]) -> None:
    right = sum(guess == label for guess, label in zip(predict(X), y))
    print("%s: %d of 4 right" % (title, right))
    print(plot_regions(X, y, predict, width=32, height=8), end="\n\n")


def with_product(rows: Rows) -> Rows:
    return [[x1, x2, x1 * x2] for x1, x2 in rows]


alone = primal(X, y)
verdict = "converges" if alone.converged else "fails to converge"
show("One perceptron %s in %d epochs" % (verdict, len(alone.updates)), alone.predict)

lifted = primal(with_product(X), y)
show("Cure 1, the product x1*x2 as a feature", lambda rows: lifted.predict(with_product(rows)))

curved = dual(X, y, kernel=lambda u, v: (dot(u, v) + 1) ** 2)
show("Cure 2, the kernel (u.v + 1)^2 in the dual", curved.predict)

# The rule cannot find hidden targets by itself, so we choose them: XOR is OR but not AND.
either = primal(X, [-1, +1, +1, +1])
both = primal(X, [-1, -1, -1, +1])


def hidden_layer(rows: Rows) -> Rows:
    return list(zip(either.predict(rows), both.predict(rows)))


top = primal(hidden_layer(X), y)
show("Cure 3, two layers", lambda rows: top.predict(hidden_layer(rows)))
