"""Use Perceptron in scikit-learn's tools and mlxtend's plots. Needs the `peers` extra."""

import sys
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import Perceptron


class SklearnPerceptron(ClassifierMixin, BaseEstimator, Perceptron):  # type: ignore[misc]
    """Perceptron, with the arrays and the declarations that those tools expect."""

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags

    def __setattr__(self, name: str, value: Any) -> None:
        # fit, partial_fit and from_dict all set classes_, so this is the one place to convert it.
        super().__setattr__(name, np.array(value) if name == "classes_" else value)

    @property
    def n_features_in_(self) -> int:
        return len(self.w_)

    def decision_function(self, X: Any) -> Any:
        check_is_fitted(self)
        return np.array(super().decision_function(X))

    def predict(self, X: Any) -> Any:
        check_is_fitted(self)
        return np.array(super().predict(X))


if __name__ == "__main__":
    from sklearn.datasets import load_breast_cancer
    from sklearn.model_selection import GridSearchCV

    X, y = load_breast_cancer(return_X_y=True)
    grid = {"average": [False, True], "standardize": [False, True]}
    search = GridSearchCV(SklearnPerceptron(epochs=20, random_seed=0), grid)
    results = search.fit(X, y).cv_results_
    for options, accuracy in zip(results["params"], results["mean_test_score"]):
        print("accuracy %.3f with %s" % (accuracy, options))
