"""The perceptron, in one file of plain Python for CPython 3.8+, PyPy and MicroPython 1.19+.

>>> X, y = [[3, 3], [4, 3], [1, 1]], [+1, +1, -1]
>>> primal(X, y)
PrimalFit(w=[1, 1], b=-3, epochs=6, converged=True)
>>> model = Perceptron(random_seed=0).fit(X, ["big", "big", "small"])
>>> model.predict([[5, 4], [0, 1]])
['big', 'small']
"""

# Copyright (c) 2026 The perceptron-reference authors. MIT licence (SPDX-License-Identifier: MIT).
#
# A perceptron learns a hyperplane between two classes by correcting one mistake at a time.
# Sections 1 to 5 are the lesson, in the symbols of Li Hang's Statistical Learning Methods, ch. 2.
#
#   1. Vector math       4. The dual algorithm    7. Text plots
#   2. The model         5. Loss and margin       8. Input checks
#   3. The primal rule   6. The classifier        9. Random numbers
#
# It gives no probabilities, takes no more than two classes, and does not seek the widest margin.
# Docstrings are brief because they cost a board memory; comments are free, so they do the teaching.

import math
import os
import random
import sys
import time
from array import array

__version__ = "1.0.0"
__all__ = ["dot", "norm", "add_scaled", "step", "primal", "PrimalFit", "dual", "DualFit", "loss"]
__all__ += ["margin", "Perceptron", "standardized", "plot_regions", "plot_curve", "shuffled"]

TYPE_CHECKING = False  # Boards have no typing module, so only a type checker enters this block.
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable, Iterator, Sequence

    Vector = Sequence[float]
    Data = Any  # a list, a tuple, an array, a data frame or a sparse matrix
    Kernel = Callable[[Vector, Vector], float]
    Hook = Callable[[int, list[float], float], object]
    State = dict[str, Any]


# ---- 1. Vector math ------------------------------------------------------------------------------


def dot(u: "Vector", v: "Vector") -> float:
    """Return the inner product u.v."""
    if len(u) != len(v):
        raise ValueError("the vectors have unequal lengths, %d and %d" % (len(u), len(v)))
    total: float = 0
    for a, b in zip(u, v):  # Not sum(), which rounds differently from one Python to the next.
        total += a * b
    return total


def norm(u: "Vector") -> float:
    """Return the Euclidean length |u|."""
    return math.sqrt(dot(u, u))


def add_scaled(u: "Vector", k: float, v: "Vector") -> "list[float]":
    """Return u + k*v as a new list."""
    if len(u) != len(v):
        raise ValueError("the vectors have unequal lengths, %d and %d" % (len(u), len(v)))
    return [a + k * b for a, b in zip(u, v)]


# ---- 2. The model --------------------------------------------------------------------------------
# Rosenblatt's neuron (1957) weighs its inputs x by w, and fires when w.x reaches a threshold theta.
# With the bias b = -theta, it fires when the score z = w.x + b reaches zero. The points where z = 0
# form a hyperplane (a line, for two features), and w points to the side that fires. The bias is
# just one more weight, on an input that is always 1: in this augmented form, z = [w, b].[x, 1].
#
# So far this is a linear model. The step is the simplest function that turns its score into a
# decision; a sigmoid in its place leads to logistic regression.


def step(z: float) -> int:
    """Return +1 where z >= 0, else -1."""
    return 1 if z >= 0 else -1


# ---- 3. The primal rule --------------------------------------------------------------------------
# With labels y of -1 and +1, y * (w.x + b) is positive exactly when a row is on its own side.
# Counting the other rows would not say how to improve: a count stays flat as w moves, then jumps.
# Their distances from the hyperplane, -y * (w.x + b) / |w|, do shrink gradually. The 1/|w| can go,
# since it changes no sign: the same rows are wrong, and a solution still has no loss. That leaves
#
#     loss(w, b) = the sum of -y * (w.x + b) over the mistakes.
#
# One row's term has the gradient -y*x in w and -y in b. A step of size eta against that gradient
# is the whole algorithm: w += eta*y*x and b += eta*y. An epoch offers every row its turn.


def primal(
    X: "Data",
    y: "Data",
    eta: float = 1,
    epochs: int = 1000,
    *,
    w: "Data" = None,
    b: float = 0,
    tolerance: int = 0,
    shuffle_seed: "int | None" = None,
    on_update: "Hook | None" = None,
) -> "PrimalFit":
    """Learn w and b, from zero unless given, for the rows X and their labels y of -1 and +1.

    Stop after an epoch of at most `tolerance` updates. A `shuffle_seed` reorders the rows each
    epoch. on_update(i, w, b) follows each update, made on row i.
    """
    X, y, eta, tolerance = _problem(X, y, eta, tolerance, on_update)
    w = [0] * len(X[0]) if w is None else list(_vector(w, "w", len(X[0])))
    b = _number(b, "b")
    updates = []
    for order in _orders(len(X), epochs, shuffle_seed):
        updates.append(0)
        for i in order:
            # Zero counts as a mistake, or w = 0 and b = 0, with no loss, would pass for a solution.
            if y[i] * _finite(dot(w, X[i]) + b) <= 0:
                w = add_scaled(w, eta * y[i], X[i])
                b += eta * y[i]
                updates[-1] += 1
                if on_update:
                    on_update(i, list(w), b)
        if updates[-1] <= tolerance:
            break
    _finite(sum(w, b))  # Raises if the last update overflowed.
    return PrimalFit(w, b, updates)


# Why does it stop? Novikoff's theorem (1962) uses the augmented form: here x means [x, 1], and w
# means [w, b]. Say that no x is longer than R, and that some unit vector u separates the rows with
# room to spare: y * u.x >= gamma > 0 for every row. From w = 0, after k updates,
#
#     u.w >= k * eta * gamma      as each adds eta * y * u.x, which is at least eta * gamma;
#     |w|^2 <= k * (eta * R)^2    as each adds 2 * eta * y * w.x + (eta * |x|)^2, and on a
#                                 mistake the first of these terms is not positive.
#
# But u.w <= |w|. So k * eta * gamma <= sqrt(k) * eta * R, which gives k <= (R / gamma)^2.
#
# Without such a u, no epoch is ever clean and w never settles. A tiny gamma looks just the same
# for a long time, so running out of epochs proves nothing. Which of the many solutions is found
# depends on the start and on the order of the rows. From a zero start, rounding aside, it does not
# depend on eta, which scales w, b and every score alike, and so changes no sign.


class PrimalFit:
    """What primal found: w, b, updates (a count per epoch), converged (the last count is 0)."""

    def __init__(self, w: "list[float]", b: float, updates: "list[int]") -> None:
        self.w, self.b, self.updates = w, b, updates
        self.converged = updates[-1] == 0

    def decision_function(self, X: "Data") -> "list[float]":
        """Return the score w.x + b of each row."""
        return _scores(X, self.w, self.b)

    def predict(self, X: "Data") -> "list[int]":
        """Return -1 or +1 for each row."""
        return [step(z) for z in self.decision_function(X)]

    def __repr__(self) -> str:
        fields = (self.w, self.b, len(self.updates), self.converged)
        return "PrimalFit(w=%r, b=%r, epochs=%d, converged=%r)" % fields


# ---- 4. The dual algorithm -----------------------------------------------------------------------
# From a zero start, w is nothing but a pile of updates: w = the sum of alpha[j] * y[j] * X[j],
# where alpha[j] is eta times the number of mistakes made on row j. Put that into the score:
#
#     w.x + b = (the sum of alpha[j] * y[j] * X[j].x) + b.
#
# Now w is gone, and rows meet only in inner products, which can be worked out once and kept in the
# Gram matrix, gram[j][i] = X[j].X[i]. A kernel is the inner product that two rows would have after
# more features were added to them, and can take the place of dot. No line separates XOR. But the
# kernel (u.v + 1)^2 acts as if each row also held x1*x2, and with that feature a plane does.


def dual(
    X: "Data",
    y: "Data",
    eta: float = 1,
    epochs: int = 1000,
    *,
    kernel: "Kernel" = dot,
    tolerance: int = 0,
    shuffle_seed: "int | None" = None,
    on_update: "Hook | None" = None,
) -> "DualFit":
    """Learn as primal does, with one alpha per row in place of w, in on_update too.

    Memory is rows times rows ever mistaken: on a board, use primal.
    """
    X, y, eta, tolerance = _problem(X, y, eta, tolerance, on_update)
    _require(len(X) <= 10_000, "len(X)", len(X), "at most 10,000 for dual; use primal")
    _require(callable(kernel), "kernel", kernel, "a function of two rows")
    alpha: "list[float]" = [0] * len(X)
    b: float = 0
    support: "list[int]" = []  # The rows ever mistaken. The rest have alpha = 0, and add nothing.
    gram: "list[Vector]" = [()] * len(X)
    updates = []
    for order in _orders(len(X), epochs, shuffle_seed):
        updates.append(0)
        for i in order:
            total: float = 0
            for j in support:
                total += alpha[j] * y[j] * gram[j][i]
            if y[i] * _finite(total + b) <= 0:
                if alpha[i] == 0:
                    gram[i] = [kernel(X[i], x) for x in X]
                    support.append(i)
                alpha[i] += eta
                b += eta * y[i]
                updates[-1] += 1
                if on_update:
                    on_update(i, list(alpha), b)
        if updates[-1] <= tolerance:
            break
    _finite(sum(alpha, b))  # Raises if the last update overflowed.
    # Predicting needs only these terms of the sum. In the same order, they round the same way.
    factors, rows = [alpha[j] * y[j] for j in support], [list(X[j]) for j in support]
    return DualFit(alpha, b, updates, (kernel, factors, rows))


class DualFit:
    """What dual found: alpha, and b, updates and converged as in PrimalFit."""

    def __init__(self, alpha: "list[float]", b: float, updates: "list[int]", terms: "Any") -> None:
        self.alpha, self.b, self.updates = alpha, b, updates
        self.converged = updates[-1] == 0
        self._terms = terms

    def decision_function(self, X: "Data") -> "list[float]":
        """Return the score of each row x: b plus the sum of alpha[j] * y[j] * kernel(X[j], x)."""
        kernel, factors, rows = self._terms
        products = ([kernel(row, x) for row in rows] for x in _rows(X, len(rows[0])))
        return [_finite(dot(factors, column) + self.b) for column in products]

    def predict(self, X: "Data") -> "list[int]":
        """Return -1 or +1 for each row."""
        return [step(z) for z in self.decision_function(X)]

    def __repr__(self) -> str:
        fields = (self.alpha, self.b, len(self.updates), self.converged)
        return "DualFit(alpha=%r, b=%r, epochs=%d, converged=%r)" % fields


# ---- 5. Loss and margin --------------------------------------------------------------------------
# Both judge a given hyperplane. For Novikoff's gamma, give margin the augmented form, with b = 0.


def loss(X: "Data", y: "Data", w: "Data", b: float) -> float:
    """Return the sum of -y * (w.x + b) over the misclassified rows."""
    scores = _scores(X, _vector(w, "w"), _number(b, "b"))
    total: float = 0
    for sign, z in zip(_signs(_labels(y, len(scores))), scores):
        total += max(0, -sign * z)
    return _finite(total)


def margin(X: "Data", y: "Data", w: "Data", b: float) -> float:
    """Return the least y * (w.x + b) / |w|: a distance to the hyperplane, negative if wrong."""
    w = _vector(w, "w")
    scores, length = _scores(X, w, _number(b, "b")), _finite(norm(w))
    _require(length > 0, "w", w, "other than zero, to define a hyperplane")
    y = _signs(_labels(y, len(scores)))
    return _finite(min(sign * z for sign, z in zip(y, scores)) / length)


def _scores(X: "Data", w: "Vector", b: float) -> "list[float]":
    return [_finite(dot(w, x) + b) for x in _rows(X, len(w))]


# ---- 6. The classifier ---------------------------------------------------------------------------
# This is the rule as Rosenblatt put it and mlxtend runs it: move by eta * (target - output) * x,
# which is 2*eta*y*x on a mistake. It judges a row by the output, and step(0) is +1, so it lets a
# positive row pass at z = 0 where primal corrects it. It can afford to, as it starts from small
# random weights. They do not scale with eta, so here eta does change the predictions.
#
# Where no hyperplane fits, the last weights reflect the last few mistakes. Their mean over every
# row seen (Freund and Schapire, 1999) favours the weights that lasted, and is far steadier. Only
# mistakes need recording: an update made after t rows is absent from the first t weights in the
# mean. So mean = [w, b] - lag / seen, where seen counts the rows and lag sums t * update.
#
# All that a model knows is in one dict, the state, which is also the saved format. Training takes a
# new one from _start or a copy from _resume. _adopt comes last, so a failure changes nothing.

# A new option needs its rule in _option, and in from_dict a default for the models saved before it.
_OPTIONS = ("eta", "epochs", "random_seed", "print_progress", "average", "standardize")


def _learn(state: "State", X: "Data", y: "Sequence[int]", order: "Iterable[int]") -> int:
    # One pass over the rows. It puts new lists into the state, and returns the count of updates.
    eta, w, b, updates = float(state["eta"]), state["w"], state["b"], 0
    for t, i in enumerate(order, state["seen"]):
        output = step(_finite(dot(w, X[i]) + b))
        if output != y[i]:
            change = eta * (y[i] - output)
            w = add_scaled(w, change, X[i])
            b += change
            updates += 1
            if state["average"]:
                state["lag"] = add_scaled(state["lag"], t * change, list(X[i]) + [1])
    state["w"], state["b"] = w, b
    state["seen"] += len(X)
    return updates


class Perceptron:
    """A classifier of any two labels, with mlxtend's interface and results.

    For real data, set average=True and standardize=True. Training sets w_ and b_ (for raw rows),
    classes_ (the second is positive), cost_ (updates made during each epoch) and converged_ (the
    last epoch made none; averaged weights may still miss a row).
    """

    def __init__(
        self,
        eta: float = 0.1,
        epochs: int = 50,
        random_seed: "int | None" = None,
        print_progress: int = 0,
        *,
        average: bool = False,
        standardize: bool = False,
    ) -> None:
        self.eta = eta
        self.epochs = epochs
        self.random_seed = random_seed
        self.print_progress = print_progress
        self.average = average
        self.standardize = standardize

    def fit(self, X: "Data", y: "Data", init_params: bool = True) -> "Perceptron":
        """Train for `epochs` shuffled passes: anew, or onward if init_params is False."""
        state, X, y = self._prepare(X, y, init_params)
        epochs, words, started = state["epochs"], _words(state["random_seed"]), time.time()
        cost: "list[int]" = []
        while len(cost) < epochs:
            cost.append(_learn(state, X, y, _shuffle(range(len(X)), words)))
            if cost[-1] == 0:  # Every later epoch would be clean too, so count them as done.
                state["seen"] += (epochs - len(cost)) * len(X)
                cost += [0] * (epochs - len(cost))
            if state["print_progress"]:
                _report(state["print_progress"], cost, epochs, time.time() - started)
        state["cost"], state["converged"] = state["cost"] + cost, cost[-1] == 0
        return self._adopt(state)

    def partial_fit(self, X: "Data", y: "Data", classes: "Data" = None) -> "Perceptron":
        """Train on one pass in the given order. Give both classes if the first batch lacks one."""
        fresh = not hasattr(self, "_state")
        if fresh and self.standardize:
            raise ValueError("standardize=True takes its statistics from fit; call fit first")
        classes = None if classes is None else _two_classes(_labels(classes, None, "classes"))
        state, X, y = self._prepare(X, y, fresh, classes)
        _require(classes in (None, state["classes"]), "classes", classes, "the same as classes_")
        _learn(state, X, y, range(len(X)))
        state["converged"] = False
        return self._adopt(state)

    def decision_function(self, X: "Data") -> "list[float]":
        """Return dot(w_, x) + b_ for each row: a score, not a probability."""
        self._fitted()
        return _scores(X, self.w_, self.b_)

    def predict(self, X: "Data") -> "list[Any]":
        """Return the label of each row."""
        negative, positive = self._fitted()["classes"]
        return [positive if z >= 0 else negative for z in self.decision_function(X)]

    def score(self, X: "Data", y: "Data") -> float:
        """Return the share of the rows that predict gets right."""
        scores = self.decision_function(X)
        y = _signs(_labels(y, len(scores)), self._state["classes"])
        return sum(step(z) == sign for z, sign in zip(scores, y)) / len(y)

    def to_dict(self) -> "State":
        """Return the whole model as plain data for JSON."""
        state: "State" = dict(self._resume(), format=1, eta=float(self.eta))
        for label in state["classes"]:
            fits = type(label) in (str, int, bool) or type(label) is float and math.isfinite(label)
            _require(fits, "a label", label, "text, a finite number or a bool, for JSON")
        return {key: list(v) if isinstance(v, list) else v for key, v in state.items()}

    @classmethod
    def from_dict(cls, saved: "State") -> "Perceptron":
        """Rebuild a model from the result of to_dict."""
        _require(isinstance(saved, dict), "saved", saved, "a dict from to_dict")
        _require(saved.get("format") == 1, "the saved format", saved.get("format"), "1")
        model = cls(**{key: saved.get(key, "missing") for key in _OPTIONS})
        classes = _labels(saved.get("classes"), None, "classes")
        _require(classes == _two_classes(classes), "classes", classes, "two labels, in order")
        # A blank model of the same width shows how long each list must be.
        state = model._start(_rows([_vector(saved.get("w"), "w")]), classes)
        for key in ("w", "lag", "means", "deviations"):
            state[key] = list(_vector(saved.get(key), key, len(state[key])))
        _require(all(d > 0 for d in state["deviations"]), "deviations", saved["deviations"], "> 0")
        state["b"] = float(_number(saved.get("b"), "b"))
        state["cost"] = [_option(n, "a cost") for n in _sequence(saved.get("cost"), "cost")]
        state.update({key: _option(saved.get(key), key) for key in ("seen", "converged")})
        return model._adopt(state)

    def _fitted(self) -> "State":
        if not hasattr(self, "_state"):
            raise ValueError("this Perceptron is not fitted yet; call fit first")
        return self._state

    def _start(self, X: "Sequence[Vector]", classes: "list[Any]") -> "State":
        state = {key: _option(getattr(self, key), key) for key in _OPTIONS}
        state.update(classes=classes, b=0.0, seen=0, cost=[])
        state["w"] = [0.01 * z for z in _normals(len(X[0]), _words(state["random_seed"]))]
        state["lag"] = [0.0] * (len(X[0]) + 1) if state["average"] else []
        state["means"], state["deviations"] = _moments(X) if state["standardize"] else ([], [])
        return state

    def _resume(self) -> "State":
        state = self._fitted().copy()
        for key in _OPTIONS:
            if getattr(self, key) != state[key]:
                state[key] = _option(getattr(self, key), key)
                if key in ("average", "standardize"):
                    raise ValueError("%s is %r now; that takes a new fit" % (key, state[key]))
        if not (state["average"] or state["standardize"]):  # Then users may set w_ and b_.
            state["w"] = list(_vector(self.w_, "w_", len(state["w"])))
            state["b"] = _number(self.b_, "b_")
        return state

    def _prepare(self, X: "Data", y: "Data", fresh: bool, classes: "Data" = None) -> "Any":
        X = _rows(X, None if fresh else len(self._fitted()["w"]))
        y = _labels(y, len(X))
        state = self._start(X, classes or _two_classes(y)) if fresh else self._resume()
        X = _scaled(X, state["means"], state["deviations"]) if state["standardize"] else X
        return state, X, _signs(y, state["classes"])

    def _adopt(self, state: "State") -> "Perceptron":
        w, b = list(state["w"]), state["b"]
        if state["average"]:
            w = add_scaled(w + [b], -1 / state["seen"], state["lag"])
            b = w.pop()
        if state["standardize"]:  # Multiply out w * (x - mean) / deviation, to take raw rows.
            w = [weight / deviation for weight, deviation in zip(w, state["deviations"])]
            b -= dot(w, state["means"])
        _finite(sum(w, b))  # Raises if any weight overflowed.
        self.w_, self.b_, self.classes_ = w, float(b), list(state["classes"])
        self.cost_, self.converged_ = state["cost"], state["converged"]
        self._state: "State" = state
        return self


def _report(level: int, cost: "list[int]", epochs: int, elapsed: float) -> None:
    left = elapsed / len(cost) * (epochs - len(cost))
    parts = ["Epoch %d/%d | cost %d" % (len(cost), epochs, cost[-1])]
    parts += ["elapsed %.1f s" % elapsed, "left %.1f s" % left]
    # The padding wipes out the end of a longer line before it.
    sys.stderr.write("\r%-70s%s" % (" | ".join(parts[:level]), "" if len(cost) < epochs else "\n"))


# An update moves w by a whole row, but b by a constant. So with rows far from the origin, w swings
# while b creeps towards the large value that it needs; and a column of large numbers drowns out the
# rest. Both inflate Novikoff's R / gamma. Centring removes the first cause, and scaling the second.


def standardized(X: "Data", like: "Data" = None) -> "list[list[float]]":
    """Return (x - mean) / deviation for each column, by the statistics of `like` if given.

    >>> standardized([[180, 7], [220, 7]])
    [[-1.0, 0.0], [1.0, 0.0]]
    """
    X = _rows(X)
    means, deviations = _moments(X if like is None else _rows(like, len(X[0]), "like"))
    return _scaled(X, means, deviations)


def _moments(X: "Sequence[Vector]") -> "tuple[list[float], list[float]]":
    means, deviations, ones = [], [], [1.0] * len(X)
    for j in range(len(X[0])):
        column = [float(x[j]) for x in X]
        # Rounding must not pass for signal: six 0.1s average to under 0.1, and 0.1 + 0.2 != 0.3.
        means.append(column[0] if min(column) == max(column) else dot(column, ones) / len(X))
        centred = add_scaled(column, -means[-1], ones)
        deviation = _finite(math.sqrt(dot(centred, centred) / len(X)))
        deviations.append(deviation if deviation > 1e-13 * abs(means[-1]) else 1.0)
    return means, deviations


def _scaled(X: "Sequence[Vector]", means: "Vector", deviations: "Vector") -> "list[list[float]]":
    return [[_finite((v - m) / d) for v, m, d in zip(x, means, deviations)] for x in X]


# ---- 7. Text plots -------------------------------------------------------------------------------

_MARKS, _SHADES = "OX#@ABCDEF", ".-:~'/,\\`_"


def plot_regions(
    X: "Data", y: "Data", predict: "Any" = None, *, width: int = 60, height: int = 20
) -> str:
    """Draw two-feature rows as marks, over the regions that predict(rows) gives to each label."""
    width, height = _option(width, "width"), _option(height, "height")
    _require(predict is None or callable(predict), "predict", predict, "a function of rows")
    X = _rows(X, 2)
    y = _labels(y, len(X))
    across, up = [x[0] for x in X], [x[1] for x in X]
    (columns, us), (lines, vs) = _axis(across, width), _axis(up, height)
    regions = [_labels(predict([[u, v] for u in us]), width, "predict()") for v in vs if predict]
    classes = sorted({label for labels in regions + [y] for label in labels})
    _require(len(classes) <= len(_MARKS), "the number of classes", len(classes), "at most 10")
    cells = [[_SHADES[classes.index(label)] for label in labels] for labels in regions]
    cells = cells or [[" "] * width for _ in vs]
    for line, column, label in zip(lines, columns, y):
        cells[line][column] = _MARKS[classes.index(label)]
    keys = [mark + " on " + shade if predict else mark for mark, shade in zip(_MARKS, _SHADES)]
    return _frame(cells, across, up) + "\n" + "   ".join("%s = %s" % k for k in zip(keys, classes))


def plot_curve(values: "Data", *, width: int = 60, height: int = 10) -> str:
    """Draw a series such as cost_. Values that share a column all show, so no peak is lost."""
    width, height = _option(width, "width"), _option(height, "height")
    values = _vector(values, "values")
    _require(len(values) > 0, "values", values, "one number or more")
    lines, steps = _axis(values, height)[0], max(len(values), width)
    cells = [[" "] * width for _ in range(height)]
    for k in range(steps):
        cells[lines[k * len(values) // steps]][k * width // steps] = "*"
    return _frame(cells, [1, len(values)], values)


def _axis(values: "Vector", count: int) -> "tuple[list[int], list[float]]":
    # Cuts the values' range into cells. Returns the cell of each value and the middle of each cell.
    low, high = min(values) / 2, max(values) / 2  # Halved, or high - low could overflow.
    shares = [(value / 2 - low) / (high - low) if low < high else 0.5 for value in values]
    middles = [2 * (low + (i + 0.5) / count * (high - low)) for i in range(count)]
    return [min(int(share * count), count - 1) for share in shares], middles


def _frame(cells: "list[list[str]]", across: "Vector", up: "Vector") -> str:
    left, right, bottom, top = ["%g" % v for v in (min(across), max(across), min(up), max(up))]
    rule, pad = "+" + "-" * len(cells[0]) + "+", max(len(bottom), len(top))
    lines = [(top, rule)] + [("", "|" + "".join(line) + "|") for line in reversed(cells)]
    lines += [(bottom, rule), ("", left + " " * max(1, len(rule) - len(left + right)) + right)]
    return "\n".join("%*s %s" % (pad, label, line) for label, line in lines)


# ---- 8. Input checks -----------------------------------------------------------------------------
# Each returns its input as plain Python, or raises an error that names the place and the cause.

_COUNTS = {"epochs": (1, 10**7), "print_progress": (0, 3), "seen": (1, 2**63)}
_COUNTS["width"] = _COUNTS["height"] = (1, 1000)
_PLAIN = {list, tuple, array, float, int, bool, str, type(None)}


def _require(ok: bool, name: str, value: object, wanted: str) -> None:
    if not ok:
        raise ValueError("%s is %.60r; it must be %s" % (name, value, wanted))


def _plain(data: "Data") -> "Any":
    # SciPy, polars, pandas and NumPy objects are known by their methods, so none is imported.
    if type(data) not in _PLAIN:
        cells = data.shape[0] * data.shape[-1] if hasattr(type(data), "toarray") else 0
        _require(cells <= 10**7, "the sparse matrix's size", cells, "at most 10,000,000 cells")
        for method in ("toarray", "rows", "to_list", "to_numpy", "tolist"):
            if hasattr(type(data), method):
                data = getattr(data, method)()
    return data


def _sequence(data: "Data", name: str) -> "Sequence[Any]":
    items = _plain(data)
    if not isinstance(items, (list, tuple, array, range)):
        hint = ", as X is a list of rows: [[x1, x2], ...]" if name.startswith("X") else ""
        raise TypeError("%s is %.60r; it must be a list or an array%s" % (name, items, hint))
    return items


def _number(value: "Any", name: str) -> "Any":
    value = _plain(value)
    try:
        finite = math.isfinite(value)
    except (TypeError, OverflowError):
        finite = False
    advice = ", so drop that row or fill in the value" if name.startswith("X") else ""
    _require(finite, name, value, "a finite number" + advice)
    return value if isinstance(value, int) or hasattr(value, "denominator") else float(value)


def _vector(data: "Data", name: str, width: "int | None" = None) -> "Vector":
    values = _sequence(data, name)
    if width is not None and len(values) != width:
        raise ValueError("%s has %d values; it must have %d" % (name, len(values), width))
    try:  # One quick sum vouches for them all: anything amiss spoils its value or its type.
        total = sum(values, 0.0)
        if type(total) is float and math.isfinite(total):
            return values
    except (TypeError, OverflowError):
        pass
    return [_number(value, "%s[%d]" % (name, j)) for j, value in enumerate(values)]


def _rows(X: "Data", width: "int | None" = None, name: str = "X") -> "list[Vector]":
    X = _sequence(X, name)
    if not len(X):
        raise ValueError("%s has no rows" % name)
    if width is None:
        width = len(_sequence(X[0], name + "[0]"))
        _require(width > 0, name + "[0]", X[0], "one number or more")
    return [_vector(x, "%s[%d]" % (name, i), width) for i, x in enumerate(X)]


def _labels(y: "Data", count: "int | None", name: str = "y") -> "list[Any]":
    labels = list(map(_plain, _sequence(y, name)))
    if count is not None and len(labels) != count:
        raise ValueError("%s has %d labels for %d rows" % (name, len(labels), count))
    for i, label in enumerate(labels):
        nested = isinstance(label, (list, dict, set)) or type(label) is tuple and len(label) == 1
        if nested or label is None or (label == label) is not True:  # NaN and NA fail the last.
            raise ValueError("%s[%d] is %.60r; each row needs one label" % (name, i, label))
        if isinstance(label, str) != isinstance(labels[0], str):
            raise TypeError("%s[%d] is %.60r; labels mix text and other types" % (name, i, label))
    return labels


def _two_classes(labels: "list[Any]") -> "list[Any]":
    classes = sorted(set(labels))
    if len(classes) == 2:
        return classes
    advice = "train one per class (examples/multiclass.py)"
    if len(classes) < 2:
        advice = "give rows of both, or name both in partial_fit's classes"
    elif any(isinstance(label, float) and label % 1 for label in classes):
        advice = "the target looks continuous, which calls for regression"
    count = "1 class" if len(classes) == 1 else "%d classes" % len(classes)
    raise ValueError("the labels hold %s and a perceptron separates 2; %s" % (count, advice))


def _signs(labels: "list[Any]", classes: "Sequence[Any]" = ()) -> "list[int]":
    negative, positive = classes or (-1, +1)
    signs = [+1 if label == positive else -1 if label == negative else 0 for label in labels]
    if 0 in signs:
        wanted = "one of %r" % (classes,) if classes else "-1 or +1 (Perceptron takes any two)"
        _require(False, "y[%d]" % signs.index(0), labels[signs.index(0)], wanted)
    return signs


def _option(value: "Any", name: str) -> "Any":
    value = _plain(value)
    if name == "eta":
        value = _number(value, name)
        _require(value > 0, name, value, "above 0")
    elif name in ("average", "standardize", "converged"):
        _require(type(value) is bool, name, value, "True or False")
    elif value is not None or not name.endswith("seed"):
        low, high = _COUNTS.get(name, (0, 2**32 - 1))
        wanted = "an int from %d to %d" % (low, high)
        _require(type(value) is int and low <= value <= high, name, value, wanted)
    return value


def _problem(X: "Data", y: "Data", eta: float, tolerance: int, hook: object) -> "tuple[Any, ...]":
    _require(hook is None or callable(hook), "on_update", hook, "a function of (i, values, b)")
    X = _rows(X)
    return X, _signs(_labels(y, len(X))), _option(eta, "eta"), _option(tolerance, "tolerance")


def _finite(value: float) -> float:
    if value - value:  # Zero for a number of any size, but NaN for infinity and for NaN.
        raise ValueError("a weight or score overflowed to %r; scale X or eta down" % value)
    return value


# ---- 9. Random numbers ---------------------------------------------------------------------------
# A seed should mean the same model everywhere. Python's shuffle is not NumPy's, which mlxtend uses,
# and MicroPython has none. So here is NumPy's RandomState: Matsumoto and Nishimura's Mersenne
# Twister (MT19937), a Fisher-Yates shuffle and Marsaglia's polar method for normal draws.


def shuffled(items: "Iterable[Any]", random_seed: "int | None" = None) -> "list[Any]":
    """Return a new list, in the order of NumPy's RandomState(random_seed).permutation.

    >>> shuffled("abcde", 0)
    ['c', 'a', 'b', 'd', 'e']
    """
    return _shuffle(items, _words(_option(random_seed, "random_seed")))


def _orders(count: int, epochs: int, seed: "int | None") -> "Iterator[Iterable[int]]":
    words = _words(_option(seed, "shuffle_seed"))
    for _ in range(_option(epochs, "epochs")):
        yield range(count) if seed is None else _shuffle(range(count), words)


def _shuffle(items: "Iterable[Any]", words: "Iterator[int]") -> "list[Any]":
    order, mask = list(items), 0xFFFFFFFF
    for i in range(len(order) - 1, 0, -1):
        while mask >> 1 >= i:
            mask >>= 1
        j = next(words) & mask
        while j > i:  # Drawing again is fair to every j, where a remainder would favour small ones.
            j = next(words) & mask
        order[i], order[j] = order[j], order[i]
    return order


def _normals(count: int, words: "Iterator[int]") -> "list[float]":
    normals: "list[float]" = []
    while len(normals) < count:
        # A point in the square from -1 to 1, at 53 bits a side, is kept if it is inside the circle.
        u, v = [(next(words) >> 5 << 26 | next(words) >> 6) / 2**52 - 1 for _ in range(2)]
        square = u * u + v * v
        if 0 < square < 1:
            factor = math.sqrt(-2 * math.log(square) / square)
            normals += [factor * v, factor * u]
    return normals[:count]


def _words(seed: "int | None") -> "Iterator[int]":
    # An endless stream of random 32-bit integers.
    state = array("I", range(624))
    x = state[0] = int.from_bytes(os.urandom(4), "big") if seed is None else seed
    for i in range(1, 624):
        x = state[i] = (1812433253 * (x ^ x >> 30) + i) & 0xFFFFFFFF
    if hasattr(random, "Random"):  # The twister below, but compiled: fit is a third quicker.
        compiled = random.Random(0)
        compiled.setstate((3, tuple(state) + (624,), None))
        while True:
            yield compiled.getrandbits(32)
    while True:
        for i in range(624):
            x = state[i] & 0x80000000 | state[(i + 1) % 624] & 0x7FFFFFFF
            x = state[i] = state[(i + 397) % 624] ^ x >> 1 ^ (x & 1) * 0x9908B0DF
            x ^= x >> 11
            x ^= x << 7 & 0x9D2C5680
            x ^= x << 15 & 0xEFC60000
            yield x ^ x >> 18


if __name__ == "__main__":
    _X, _y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
    print("Rows %r with labels %r give\n%r\n%r" % (_X, _y, primal(_X, _y), dual(_X, _y)))
    print(plot_regions(_X, _y, primal(_X, _y).predict, width=30, height=6))
