"""Tell two species of iris apart by sepal length and petal width.

iris.csv is R. A. Fisher's data (1936) from the UCI Machine Learning Repository, as mlxtend has it.
"""

import csv
import sys
from pathlib import Path

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import Perceptron, plot_curve, plot_regions, standardized


def load() -> "tuple[list[list[float]], list[str]]":
    """Return the four measurements and the species of 150 flowers, 50 of a species at a time."""
    _, *rows = csv.reader(Path(__file__).with_name("iris.csv").read_text().splitlines())
    flowers = [[float(cell) for cell in row[:4]] for row in rows]
    species = [row[4] for row in rows]
    return flowers, species


if __name__ == "__main__":
    flowers, species = load()
    X = standardized([[x[0], x[3]] for x in flowers[:100]])
    y = species[:100]
    model = Perceptron(epochs=5, eta=0.05, random_seed=0, print_progress=3).fit(X, y)

    print("weights: %.8f %.8f" % tuple(model.w_))
    print("bias: %g\naccuracy: %.3f" % (model.b_, model.score(X, y)))
    print("\nPetal width (up) against sepal length (across), both standardised")
    print(plot_regions(X, y, model.predict))
    print("\nUpdates in each epoch:", model.cost_)
    print(plot_curve(model.cost_, height=5))
