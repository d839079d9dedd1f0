"""Use Perceptron in scikit-learn's tools and mlxtend's plots. Needs the `peers` extra."""

import sys
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import Perceptron


class SklearnPerceptron(ClassifierMixin, Perceptron, BaseEstimator):  # type: ignore[misc]
    """Perceptron, with arrays where those tools expect them."""

    def fit(self, X: Any, y: Any, init_params: bool = True) -> "SklearnPerceptron":
        self.classes_: Any = np.array(super().fit(X, y, init_params).classes_)
        return self

    def decision_function(self, X: Any) -> Any:
        return np.array(super().decision_function(X))

    def predict(self, X: Any) -> Any:
        return np.array(super().predict(X))


if __name__ == "__main__":
    from sklearn.datasets import load_breast_cancer
    from sklearn.model_selection import GridSearchCV

    grid = {"average": [False, True], "standardize": [False, True]}
    search = GridSearchCV(SklearnPerceptron(epochs=20, random_seed=0), grid)
    results = search.fit(*load_breast_cancer(return_X_y=True)).cv_results_
    for options, accuracy in zip(results["params"], results["mean_test_score"]):
        print("accuracy %.3f with %s" % (accuracy, options))
