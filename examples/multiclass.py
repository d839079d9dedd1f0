"""Many classes from two: one perceptron per class, and the highest score wins. Copy OneVsRest."""

import sys
from typing import Any

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import Perceptron, plot_regions


class OneVsRest:
    """Takes Perceptron's options by keyword. models_[k] tells classes_[k] from all the others."""

    def __init__(self, **options: Any) -> None:
        self.options = options

    def fit(self, X: Any, y: Any) -> "OneVsRest":
        classes = sorted(set(y))
        models = [Perceptron(**self.options).fit(X, [label == c for label in y]) for c in classes]
        self.classes_, self.models_ = classes, models
        return self

    def predict(self, X: Any) -> "list[Any]":
        scores = zip(*(model.decision_function(X) for model in self.models_))
        return [self.classes_[row.index(max(row))] for row in scores]


if __name__ == "__main__":
    from iris import load

    flowers, y = load()
    X = [x[2:] for x in flowers]
    model = OneVsRest(epochs=20, random_seed=0, average=True, standardize=True).fit(X, y)
    right = sum(guess == label for guess, label in zip(model.predict(X), y))
    print("%d of %d training flowers right" % (right, len(y)))
    print("\nPetal width (up) against petal length (across), in cm")
    print(plot_regions(X, y, model.predict))
