"""Use Perceptron in scikit-learn's tools and mlxtend's plots. Needs scikit-learn 1.6 or later.

For SklearnPerceptron, copy this file beside perceptron.py.
"""

from __future__ import annotations

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

if not __package__ or not find_spec(".perceptron", __package__):
    sys.path.insert(1, str(Path(__file__).parent / ".."))  # where a clone has perceptron.py
    from perceptron import Perceptron

    del sys.path[1]
else:
    from .perceptron import Perceptron  # type: ignore[import-not-found, no-redef]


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

    @property
    def coef_(self) -> Any:
        """A copy of w_, of shape (1, n). To change the model, assign a whole array."""
        return np.reshape(np.array(self.w_, float), (1, -1))

    @coef_.setter
    def coef_(self, coef: Any) -> None:
        self.w_ = np.ravel(coef).tolist()

    @property
    def intercept_(self) -> Any:
        """A copy of b_, of shape (1,). To change the model, assign a whole array."""
        return np.reshape(np.array(self.b_, float), 1)

    @intercept_.setter
    def intercept_(self, intercept: Any) -> None:
        self.b_ = np.asarray(intercept).item()

    def fit(self, X: Any, y: Any, init_params: bool = True) -> SklearnPerceptron:
        is_first = not hasattr(self, "classes_")
        super().fit(X, y, init_params)
        if is_first or init_params:
            self._note_names(X)
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> SklearnPerceptron:
        is_first = not hasattr(self, "classes_")
        super().partial_fit(X, y, classes)
        if is_first:
            self._note_names(X)
        return self

    def _note_names(self, X: Any) -> None:
        """As in scikit-learn, only a frame whose names are all text gives feature_names_in_."""
        names = list(getattr(X, "columns", []))
        if names and all(isinstance(name, str) for name in names):
            self.feature_names_in_ = np.array(names, object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_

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
