"""Many classes from two. For OneVsOne and OneVsRest, copy this file beside perceptron.py.

Pick OneVsOne for up to 30 classes or so: it can carve out a class that lies between two others.
But k classes cost it k(k - 1)/2 models to store and to ask, where OneVsRest has k.
"""

from __future__ import annotations

import os
import re
import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from importlib.util import find_spec
from itertools import combinations
from typing import Any, TypeVar

_is_packaged = __package__ and find_spec(".perceptron", __package__)
if not _is_packaged:
    # A clone has perceptron.py one folder above its scripts. Look there too, for this import only.
    sys.path.insert(1, os.path.join(sys.path[0], ".."))
    from perceptron import Perceptron, plot_regions  # type: ignore[import-not-found, unused-ignore]

    del sys.path[1]
else:
    from .perceptron import (  # type: ignore[import-not-found, no-redef, unused-ignore]
        Perceptron,
        plot_regions,
    )

Self = TypeVar("Self", bound="Committee")
OPTIONS = ("eta", "epochs", "random_seed", "print_progress", "average", "standardize", "min_margin")


class Committee(ABC):
    """A Perceptron for each contest between classes. It takes Perceptron's options by keyword."""

    KIND: str  # its name in a saved model

    def __init__(self, **options: Any) -> None:
        self.options = options

    @abstractmethod
    def _contests(self, classes: list[Any]) -> list[list[Any]]:
        """Return the classes in each contest. The last is its model's positive class."""

    def fit(self: Self, X: Any, y: Any) -> Self:
        y = plain_labels(y)
        check_lengths(count_rows(X), len(y))
        classes = classes_of(y)
        self.models_ = [self._fit_contest(X, y, contest) for contest in self._contests(classes)]
        self.classes_ = classes
        return self

    def predict(self, X: Any) -> list[Any]:
        return [self.classes_[self._winner(scores)] for scores in self._scores(X)]

    def score(self, X: Any, y: Any) -> float:
        guesses = self.predict(X)
        labels = plain_labels(y)
        check_lengths(len(guesses), len(labels))
        for i, label in enumerate(labels):
            if label not in self.classes_:
                raise ValueError("y[%d] is %r; it must be one of %r" % (i, label, self.classes_))
        return sum(guess == label for guess, label in zip(guesses, labels)) / len(labels)

    def to_dict(self) -> dict[str, Any]:
        models = [model.to_dict() for model in self._fitted()]
        if not all(type(label) in (str, int, float, bool) for label in self.classes_):
            raise ValueError("the labels must be text, numbers or bools, for JSON")
        return {"format": 1, "kind": self.KIND, "classes": list(self.classes_), "models": models}

    @classmethod
    def from_dict(cls: type[Self], saved: dict[str, Any]) -> Self:
        if not isinstance(saved, dict) or (saved.get("format"), saved.get("kind")) != (1, cls.KIND):
            raise ValueError("saved is not format 1 of a %s model, from to_dict" % cls.KIND)
        classes = list(saved.get("classes", []))
        models = [Perceptron.from_dict(part) for part in saved.get("models", [])]
        if len(classes) < 2 or len(models) != len(cls()._contests(classes)):
            raise ValueError("saved has %d models for %d classes" % (len(models), len(classes)))
        committee = cls(**{name: getattr(models[0], name) for name in OPTIONS})
        committee.classes_ = classes
        committee.models_ = models
        return committee

    def _scores(self, X: Any) -> Iterable[tuple[Any, ...]]:
        """Return, for each row, the score that each model gives it."""
        return zip(*[model.decision_function(X) for model in self._fitted()])

    def _winner(self, scores: tuple[Any, ...]) -> int:
        """Return the index of the class that a row belongs to, given its item of _scores."""
        return scores.index(max(scores))

    def _fit_contest(self, X: Any, y: list[Any], contest: list[Any]) -> Perceptron:
        """Return a model of the rows whose class is in the contest."""
        members = set(contest)
        rows = [i for i, label in enumerate(y) if label in members]
        is_last = [y[i] == contest[-1] for i in rows]
        try:
            return Perceptron(**self.options).fit(take(X, rows), is_last)
        except (ValueError, TypeError) as error:
            error.args = (renumbered(str(error), rows),)
            raise

    def _fitted(self) -> list[Perceptron]:
        if not hasattr(self, "models_"):
            raise ValueError("this %s is not fitted yet; call fit first" % type(self).__name__)
        return self.models_


class OneVsRest(Committee):
    """models_[k] tells classes_[k] from all the others, and the highest score wins."""

    KIND = "one-vs-rest"

    def _contests(self, classes: list[Any]) -> list[list[Any]]:
        return [classes[:k] + classes[k + 1 :] + [classes[k]] for k in range(len(classes))]


class OneVsOne(Committee):
    """A model for each pair of classes casts a vote, and their summed scores break a tie."""

    KIND = "one-vs-one"

    def _contests(self, classes: list[Any]) -> list[list[Any]]:
        if len(classes) > 100:
            raise ValueError("%d classes is over the limit of 100; use OneVsRest" % len(classes))
        return [list(pair) for pair in combinations(classes, 2)]

    def _scores(self, X: Any) -> Iterable[tuple[Any, ...]]:
        """Return, for each row, each class's votes and summed score.

        The models are counted in one by one, so memory goes with the classes and not the pairs.
        """
        models = self._fitted()
        count = len(self.classes_)
        tallies: list[tuple[list[int], list[float]]] = []
        for (first, second), model in zip(combinations(range(count), 2), models):
            scores = model.decision_function(X)
            if not tallies:  # The first model has checked X, and counted its rows.
                for _ in scores:
                    tallies.append(([0] * count, [0.0] * count))
            for (votes, totals), z in zip(tallies, scores):
                votes[second if z >= 0 else first] += 1
                totals[second] += z
                totals[first] -= z
        for votes, totals in tallies:
            yield tuple(zip(votes, totals))


def count_rows(X: Any) -> int:
    """Return the number of rows, and refuse an X that has none to take."""
    if hasattr(X, "tocsr"):
        return int(X.shape[0])
    if isinstance(X, Sequence) or hasattr(X, "tolist") or hasattr(X, "to_numpy"):
        return len(X)
    raise TypeError("X is %.60r; it must be a list of rows, an array or a DataFrame" % (X,))


def check_lengths(rows: int, labels: int) -> None:
    if labels != rows:
        raise ValueError("y has %d labels for %d rows" % (labels, rows))


def take(X: Any, rows: list[int]) -> Any:
    """Return these rows of X, so that a frame keeps its names and a sparse matrix stays sparse."""
    if hasattr(X, "iloc"):  # pandas
        return X.iloc[rows]
    if hasattr(X, "tocsr"):  # SciPy
        return X.tocsr()[rows]
    if hasattr(X, "shape"):  # NumPy and polars
        return X[rows]
    return [X[i] for i in rows]


def renumbered(message: str, rows: list[int]) -> str:
    """Given an error about take(X, rows), name the row by its place in the whole of X."""
    place = re.match(r"X\[(\d+)\]", message)
    if not place:
        return message
    row = rows[int(place[1])]
    return "X[%d]%s" % (row, message[place.end() :])


def plain(data: Any) -> Any:
    """Turn another package's array, column or number into built-in lists and numbers."""
    # to_numpy comes last, as pyarrow's can fill in its nulls.
    for method in ("to_list", "to_pylist", "tolist", "toarray", "to_numpy"):
        if hasattr(type(data), method):
            converted = getattr(data, method)()
            return converted.tolist() if hasattr(converted, "tolist") else converted
    return data


def plain_labels(y: Any) -> list[Any]:
    """Return a list of built-in values, from a sequence, an array or a column."""
    if isinstance(y, (Mapping, set, frozenset)):
        raise TypeError("y is %.60r; it must be a list or an array, in the order of the rows" % y)
    labels: list[Any] = []
    for i, item in enumerate(plain(y)):
        label = plain(item)
        if isinstance(label, (list, tuple)) and len(label) == 1:
            label = plain(label[0])
        is_missing = label is None or (label == label) is not True  # NaN does not equal itself.
        if is_missing or isinstance(label, (list, dict, set)):
            raise ValueError("y[%d] is %r; each row needs one label" % (i, label))
        if labels and isinstance(label, str) != isinstance(labels[0], str):
            raise TypeError("y[%d] is %r; labels mix text and other types" % (i, label))
        labels.append(label)
    return labels


def classes_of(labels: list[Any]) -> list[Any]:
    """Return the distinct labels in order, unless they are too few or look like measurements."""
    counts = Counter(labels)
    if len(counts) < 2:
        raise ValueError("y must hold two classes or more; it has %d" % len(counts))
    numbers = [label for label in counts if isinstance(label, (float, Fraction, Decimal))]
    has_fractions = any(float(number) % 1 for number in numbers)
    alone = list(counts.values()).count(1)
    if len(counts) > 10 and has_fractions and 2 * alone > len(counts):
        cause = "y has %d values, most of them in one row only" % len(counts)
        raise ValueError(cause + "; the target looks continuous, which calls for regression")
    return sorted(counts)


if __name__ == "__main__":
    from iris import load  # type: ignore[import-not-found, unused-ignore]

    flowers, species = load()
    petals = [x[2:] for x in flowers]
    print("Petal width (up) against petal length (across), in cm")
    for kind in (OneVsRest, OneVsOne):
        model = kind(epochs=20, random_seed=0, average=True, standardize=True, min_margin=3)
        model.fit(petals, species)
        right = round(150 * model.score(petals, species))
        print("\n%d of 150 training flowers right with %s" % (right, kind.__name__))
        print(plot_regions(petals, species, model.predict, height=15))
