"""Sort messages by their words: the perceptron for many classes (Collins, 2002), in one file."""

from __future__ import annotations

import random
from typing import Any, Collection, Iterable

# ---- The rule
# Each class has weights and a bias, from zero, and the class that scores highest is the answer. So
# a row's class need only beat its rival, the best of the others. There is no eta: from a zero
# start, it would only scale the scores.
#
# Two classes are each other's rival. An update then moves the difference of their weights by 2*y*x,
# and comes when y times the difference of their scores is 0 or less: that is primal, with eta=2.
#
# The mean of the weights after every row is far steadier than the last of them. An update made
# after t rows is absent from the first t weights in that mean. So mean = w - lag / seen, where the
# lag sums t * update, and no row needs a pass over the vocabulary.


def _learn(
    classes: dict[Any, _Weights], row: Any, label: Any, seen: int, min_margin: float
) -> None:
    """Apply the rule to one row, which comes after `seen` others."""
    classes.setdefault(label, _Weights({}))  # A class exists from its first row.
    scores = {name: weights.score(row) for name, weights in classes.items()}
    own_score = scores.pop(label)
    rival = max(scores, key=scores.__getitem__, default=None)  # A tie goes to the first met.
    if rival is not None and own_score - scores[rival] <= min_margin:
        classes[label].add(row, +1, seen)
        classes[rival].add(row, -1, seen)


class _Weights:
    """One class's weights and bias. A word that is absent has the weight 0."""

    def __init__(
        self, words: dict[str, tuple[float, float]], b: float = 0, b_lag: float = 0
    ) -> None:
        self.words = words  # the weight and the lag of each
        self.b = b
        self.b_lag = b_lag

    def add(self, row: Any, sign: int, seen: int) -> None:
        """Add a row, or with a sign of -1, take it away."""
        pairs = row.items() if isinstance(row, dict) else [(word, 1) for word in row]
        for name, value in pairs:
            w, lag = self.words.get(name, (0, 0))
            self.words[name] = (w + sign * value, lag + seen * sign * value)
        self.b += sign
        self.b_lag += seen * sign

    def score(self, row: Any, seen: int = 0) -> float:
        """Return w.x + b: for the live weights, or for their mean over `seen` rows."""
        total: float = 0  # Not sum(), which rounds differently from one Python to the next.
        total_lag = self.b_lag
        if isinstance(row, dict):
            for name, value in row.items():
                w, lag = self.words.get(name, (0, 0))
                total += w * value
                total_lag += lag * value
        else:  # A word that comes twice is added twice, which is quicker than counting it first.
            for word in row:
                if word in self.words:
                    w, lag = self.words[word]
                    total += w
                    total_lag += lag
        # Dividing last leaves one rounding, so that equal means of whole numbers still tie.
        return ((total + self.b) * seen - total_lag) / seen if seen else total + self.b


# ---- The classifier


class WordPerceptron:
    """A classifier into any number of classes. A row is words, or a dict of name to number.

    epochs       the passes that fit makes over the rows
    random_seed  an int makes fit repeatable
    average      predict with the mean of all the weights so far
    min_margin   update on a right row too, if its class leads by no more than this

    Training sets classes_, the labels in sorted order.
    """

    def __init__(
        self,
        epochs: int = 10,
        random_seed: int | None = None,
        *,
        average: bool = True,
        min_margin: float = 0,
    ) -> None:
        self.epochs = epochs
        self.random_seed = random_seed
        self.average = average
        self.min_margin = min_margin
        self._classes: dict[Any, _Weights] = {}  # in the order in which they were met
        self._seen = 0

    def fit(self, X: Any, y: Any) -> WordPerceptron:
        """Train anew, for `epochs` shuffled passes."""
        self._check_options()
        rows = _rows(X)
        labels = _labels(y, "y", len(rows), known=())
        self._classes = {label: _Weights({}) for label in labels}
        self._seen = 0
        generator = random.Random(self.random_seed)
        for _ in range(self.epochs):
            self._train(generator.sample(list(zip(rows, labels)), len(rows)))
        return self

    def partial_fit(self, X: Any, y: Any, classes: Any = None) -> WordPerceptron:
        """Train on one pass in order. A class exists from its first row, or from `classes`."""
        self._check_options()
        rows = _rows(X)
        named = (
            [] if classes is None else _labels(_ordered(classes), "classes", None, self._classes)
        )
        labels = _labels(y, "y", len(rows), known=self._classes or named)
        self._classes.update({label: _Weights({}) for label in named if label not in self._classes})
        self._train(zip(rows, labels))
        return self

    def decision_function(self, X: Any) -> list[dict[Any, float]]:
        """Return a dict of label to score for each row. A score is no probability."""
        _require(self._seen > 0, "this WordPerceptron is not fitted yet; call fit first")
        return [
            {
                label: weights.score(row, self._seen if self.average else 0)
                for label, weights in self._classes.items()
            }
            for row in _rows(X)
        ]

    def predict(self, X: Any) -> list[Any]:
        """Return the label of each row. A tie goes to the class that was met first."""
        return [max(scores, key=scores.__getitem__) for scores in self.decision_function(X)]

    def score(self, X: Any, y: Any) -> float:
        """Return the share of the rows that predict gets right."""
        labels = _labels(y, "y", len(X), known=self._classes)
        return sum(1 for guess, label in zip(self.predict(X), labels) if guess == label) / len(X)

    def to_dict(self) -> dict[str, Any]:
        """Return the whole model as plain data for JSON."""
        _require(self._seen > 0, "this WordPerceptron is not fitted yet; call fit first")
        self._check_options()
        return {
            "format": 1,
            "epochs": self.epochs,
            "random_seed": self.random_seed,
            "average": self.average,
            "min_margin": self.min_margin,
            "seen": self._seen,
            "classes": list(self._classes),  # in the order in which they were met
            "weights": [  # for each of those, the fields of _Weights
                {
                    "words": {word: list(pair) for word, pair in weights.words.items()},
                    "b": weights.b,
                    "b_lag": weights.b_lag,
                }
                for weights in self._classes.values()
            ],
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> WordPerceptron:
        """Rebuild a model from the result of to_dict."""
        try:
            _require(
                saved["format"] == 1
                and saved["seen"] >= 1
                and len(set(saved["classes"])) == len(saved["weights"]) >= 1,
                "it must be format 1, with a row seen, and with weights for each distinct class",
            )
            model = cls(
                saved["epochs"],
                saved["random_seed"],
                average=saved["average"],
                min_margin=saved["min_margin"],
            )
            model._check_options()
            model._seen = saved["seen"]
            model.classes_ = sorted(_labels(saved["classes"], "classes", len(saved["weights"]), ()))
            for label, part in zip(saved["classes"], saved["weights"]):
                words = {word: (w, lag) for word, (w, lag) in part["words"].items()}
                model._classes[label] = _Weights(words, part["b"], part["b_lag"])
                # One score of all the words vouches for every number: text raises, and NaN spreads.
                _require(
                    abs(model._classes[label].score(list(words), model._seen)) < 1e300,
                    "the weights of %r are not all finite",
                    label,
                )
        except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise ValueError("saved is not a whole model from to_dict: %r" % error) from None
        return model

    def _train(self, examples: Iterable[tuple[Any, Any]]) -> None:
        for row, label in examples:
            _learn(self._classes, row, label, self._seen, self.min_margin)
            self._seen += 1
        self.classes_ = sorted(self._classes)

    def _check_options(self) -> None:
        _require(
            type(self.epochs) is int and self.epochs >= 1,
            "epochs is %r; it must be an int, 1 or more",
            self.epochs,
        )
        _require(
            self.random_seed is None or (type(self.random_seed) is int and self.random_seed >= 0),
            "random_seed is %r; it must be None or an int, 0 or more",
            self.random_seed,
        )
        _require(type(self.average) is bool, "average is %r; it must be a bool", self.average)
        _require(
            isinstance(self.min_margin, (int, float)) and 0 <= self.min_margin <= 1e100,
            "min_margin is %r; it must be an int or a float, from 0 to 1e100",
            self.min_margin,
        )


# ---- Input checks
# A check returns its input as plain Python, or raises an error that names the place and the cause.


def _require(ok: bool, message: str, *values: object) -> None:
    if not ok:
        raise ValueError(message % values)


def _plain(value: Any) -> Any:
    """Turn NumPy's array or number into Python's own, which never wraps, and which JSON takes."""
    return value.tolist() if hasattr(value, "tolist") else value


def _ordered(items: Any) -> Any:
    """Sort a set, as its order changes from run to run. That would move a tie, or a rounding."""
    return sorted(items, key=str) if isinstance(items, (set, frozenset)) else items


def _rows(X: Any) -> list[Any]:
    _require(
        hasattr(X, "__getitem__") and not hasattr(X, "columns") and len(X) > 0,
        "X has no rows, or is no list, array or Series of them: %.60r",
        X,
    )
    return [  # The usual row, a list of text, passes at once.
        row if type(row) is list and {str}.issuperset(map(type, row)) else _row(_plain(row), i)
        for i, row in enumerate(X)
    ]


def _row(row: Any, i: int) -> Any:
    _require(
        isinstance(row, (list, tuple, dict, set, frozenset)),
        "X[%d] is %.60r; it must be a list of words or a dict: split text, and pass a row as [row]",
        i,
        row,
    )
    _require(
        all(isinstance(name, str) for name in row),
        "X[%d] holds %.60r; each word or name must be text, or JSON would change it",
        i,
        [name for name in row if not isinstance(name, str)],
    )
    if isinstance(row, dict):
        return {name: _number(_plain(value), i, name) for name, value in row.items()}
    return _ordered(row)


def _number(value: Any, i: int, name: str) -> float:
    _require(
        # Only real numbers have that method, and only NaN is unequal to itself.
        hasattr(value, "as_integer_ratio") and value == value and abs(value) <= 1e100,
        "X[%d][%r] is %.60r; it must be a finite number, no larger than 1e100",
        i,
        name,
        value,
    )
    return value if isinstance(value, int) else float(value)


def _labels(y: Any, name: str, count: int | None, known: Collection[Any]) -> list[Any]:
    """Return labels that JSON can hold, and that sort with each other and with the known ones."""
    _require(
        hasattr(y, "__getitem__") and not isinstance(y, (str, dict)) and not hasattr(y, "columns"),
        "%s is %.60r; it must be a list, an array or a Series",
        name,
        y,
    )
    labels = list(map(_plain, y))
    _require(count in (None, len(labels)), "%s has %d labels for %s rows", name, len(labels), count)
    for i, label in enumerate(labels):
        _require(
            type(label) in (str, int, bool) or (type(label) is float and abs(label) < float("inf")),
            "%s[%d] is %.60r; each row needs one label: text, a finite number or a bool",
            name,
            i,
            label,
        )
        _require(
            isinstance(label, str) == isinstance(next(iter(known), labels[0]), str),
            "%s[%d] is %.60r; labels mix text and other types",
            name,
            i,
            label,
        )
    return labels


if __name__ == "__main__":
    # An inbox that knows one message guesses each new one, and is then told what it was. It meets
    # spam and bills only as they come. The messages are made up, and are model-labelled.
    model = WordPerceptron(average=False).partial_fit([["hello"]], ["friend"])
    for text, label in [
        ("win a free prize now", "spam"),
        ("lunch at noon today", "friend"),
        ("claim your free prize", "spam"),
        ("your invoice is due", "bill"),
        ("see you at lunch", "friend"),
        ("invoice due next week", "bill"),
        ("act now to win", "spam"),
    ]:
        print("%-22s  guessed %-6s  was %s" % (text, model.predict([text.split()])[0], label))
        model.partial_fit([text.split()], [label])
