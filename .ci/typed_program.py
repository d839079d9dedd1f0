"""A user's program. It must pass mypy --strict beside a copy of perceptron.py, and run."""

from fractions import Fraction
from typing import Sequence, assert_type

import numpy as np

from perceptron import Perceptron, add_scaled, dot, dual, norm, primal


class Doorbell(Perceptron):
    def rings(self, x: list[float]) -> bool:
        return self.decision_function([x])[0] >= 0


def squared(u: Sequence[float], v: Sequence[float]) -> float:
    return (dot(u, v) + 1) ** 2


X = np.array([[3.0, 3.0], [4.0, 3.0], [1.0, 1.0]])
y = [+1, +1, -1]

model = (
    Doorbell(eta=Fraction(1, 10), random_seed=0, standardize="mixed").fit(X, y).partial_fit(X, y)
)
assert_type(model, Doorbell)
assert_type(Doorbell.from_dict(model.to_dict()), Doorbell)
assert_type(model.cost_, list[int])
model.b_ += 0.01

row = np.ones(2, dtype=np.float64)
assert_type(dot(model.w_, row), float)
print(norm(add_scaled(row, Fraction(2), (1, 1.5))), model.rings([9, 9]))
print(primal(X, y, eta=Fraction(1, 2)).converged, dual(X, y, Fraction(1), kernel=squared).converged)
