"""Use Perceptron in scikit-learn's tools and mlxtend's plots. Needs scikit-learn 1.6 or later.

For SklearnPerceptron, copy this file beside perceptron.py.
"""

from __future__ import annotations

import os
import sys
from importlib.util import find_spec
from typing import Any, TypeVar

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

_is_packaged = __package__ and find_spec(".perceptron", __package__)
if not _is_packaged:
    # A clone has perceptron.py one folder above its scripts. Look there too, for this import only.
    sys.path.insert(1, os.path.join(sys.path[0], ".."))
    from perceptron import Perceptron  # type: ignore[import-not-found, unused-ignore]

    del sys.path[1]
else:
    from .perceptron import Perceptron  # type: ignore[import-not-found, no-redef, unused-ignore]

Self = TypeVar("Self", bound="SklearnPerceptron")


class SklearnPerceptron(ClassifierMixin, BaseEstimator, Perceptron):  # type: ignore[misc]
    """Perceptron, with the arrays and the declarations that those tools expect.

    coef_ and intercept_ are w_ and b_ in scikit-learn's shapes. Assign to them to move the model.
    """

    _feature_names: tuple[str, ...] = ()

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags

    def __getattribute__(self, name: str) -> Any:
        # classes_ becomes an array as it is read. Code that ran as it was set would give Ctrl-C a
        # place to stop, half way through storing the model.
        value = object.__getattribute__(self, name)
        return np.array(value) if name == "classes_" else value

    @property
    def n_features_in_(self) -> int:
        return len(self.w_)

    @property
    def feature_names_in_(self) -> Any:
        if not self._feature_names:
            raise AttributeError("only a fit on a frame with text names gives feature_names_in_")
        return np.array(self._feature_names, object)

    @property
    def coef_(self) -> Any:
        return read_only(self.w_).reshape(1, -1)

    @coef_.setter
    def coef_(self, coef: Any) -> None:
        self.w_ = np.ravel(coef).tolist()

    @property
    def intercept_(self) -> Any:
        return read_only(self.b_).reshape(1)

    @intercept_.setter
    def intercept_(self, intercept: Any) -> None:
        self.b_ = np.asarray(intercept).item()

    def fit(self, X: Any, y: Any, init_params: bool = True) -> SklearnPerceptron:
        is_first = not hasattr(self, "classes_")
        super().fit(X, y, init_params)
        if is_first or init_params:
            self._feature_names = text_names(X)
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> SklearnPerceptron:
        is_first = not hasattr(self, "classes_")
        super().partial_fit(X, y, classes)
        if is_first:
            self._feature_names = text_names(X)
        return self

    @classmethod
    def from_dict(cls: type[Self], saved: dict[str, Any]) -> Self:
        model: Self = super().from_dict(saved)
        model._feature_names = tuple(saved.get("names", ()))
        return model

    def decision_function(self, X: Any) -> Any:
        check_is_fitted(self)
        return np.array(super().decision_function(X))

    def predict(self, X: Any) -> Any:
        check_is_fitted(self)
        return np.array(super().predict(X))


def read_only(values: Any) -> Any:
    """Return a copy as an array that refuses edits, since they would never reach the model."""
    array = np.array(values, float)
    array.flags.writeable = False
    return array


def text_names(X: Any) -> tuple[str, ...]:
    """Return a frame's column names if all are text, as only those count in scikit-learn."""
    names = tuple(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else ()


if __name__ == "__main__":
    from sklearn.datasets import load_breast_cancer
    from sklearn.model_selection import GridSearchCV

    X, y = load_breast_cancer(return_X_y=True)
    grid = {"average": [False, True], "standardize": [False, True]}
    search = GridSearchCV(SklearnPerceptron(epochs=20, random_seed=0), grid)
    results = search.fit(X, y).cv_results_
    for options, accuracy in zip(results["params"], results["mean_test_score"]):
        print("accuracy %.3f with %s" % (accuracy, options))
