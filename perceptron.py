"""The perceptron, in one file of plain Python for CPython 3.8+, PyPy and MicroPython 1.19+.

>>> X, y = [[3, 3], [4, 3], [1, 1]], [+1, +1, -1]
>>> primal(X, y)
PrimalFit(w=[1, 1], b=-3, epochs=6, converged=True)
>>> model = Perceptron(random_seed=0).fit(X, ["big", "big", "small"])
>>> model.predict([[5, 4], [0, 1]])
['big', 'small']
"""

# SPDX-License-Identifier: MIT. The notice is at the end.
#
# A perceptron learns a hyperplane between two classes by correcting one mistake at a time.
# Sections 1 to 5 are the lesson, in the symbols of Li Hang's Statistical Learning Methods, ch. 2.
#
#   1. Vector math          5. Loss and margin    9. Input checks
#   2. The model            6. The classifier    10. Random numbers
#   3. The primal rule      7. Scaling           11. What a board leaves out
#   4. The dual algorithm   8. Text plots
#
# It gives no probabilities, takes no more than two classes, and does not seek the widest margin.
# Docstrings are brief because they cost a board memory; comments are free, so they do the teaching.
#
# In the annotations, Data is whatever a user passes: a list, an array or a frame. Once checked, it
# is Rows or Labels. A Vector is any sequence of numbers, Floats is a list of them, and a Plane is
# the pair (w, b). Real is a float or a Fraction, and a Hook is a function or None. Section 11
# defines them all for a type checker.

import math
import os
import sys
import time
from array import array

__version__ = "2.4.0"
__all__ = [
    "dot",
    "norm",
    "add_scaled",
    "step",
    "primal",
    "PrimalFit",
    "dual",
    "DualFit",
    "loss",
    "margin",
    "Perceptron",
    "standardized",
    "plot_regions",
    "plot_curve",
    "shuffled",
]


# ---- 1. Vector math ------------------------------------------------------------------------------
# A vector is a list of numbers. The helpers _operands and _scalar only check input.


def dot(u: "Vector", v: "Vector") -> float:
    """Return the inner product u.v."""
    u, v = _operands(u, v)
    total: float = 0
    for a, b in zip(u, v):  # Not sum(), which rounds differently from one Python to the next.
        total += a * b
    return total


def norm(u: "Vector") -> float:
    """Return the Euclidean length |u|."""
    return math.sqrt(dot(u, u))


def add_scaled(u: "Vector", k: "Real", v: "Vector") -> "Floats":
    """Return u + k*v as a new list."""
    u, v = _operands(u, v)
    k = _scalar(k, "k")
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
#
# The helpers here are no part of the rule: _orders gives each epoch's order of the rows, and
# _problem, _vector, _number, _finite and _check_overflow only check values.


def primal(
    X: "Data",
    y: "Data",
    eta: "Real" = 1,
    epochs: int = 1000,
    *,
    w: "Data" = None,
    b: float = 0,
    tolerance: int = 0,
    shuffle_seed: "int | None" = None,
    on_update: "Hook" = None,
) -> "PrimalFit":
    """Learn w and b, from zero unless given, for the rows X and their labels y of -1 and +1.

    Stop after an epoch of at most `tolerance` updates. A `shuffle_seed` reorders each epoch.
    on_update(i, w, b) follows each update, made on row i.
    """
    X, y, eta, tolerance = _problem(X, y, eta, tolerance, on_update)
    if w is None:
        w = [0] * len(X[0])
    w = list(_vector(w, "w", len(X[0])))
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
    _check_overflow(w, b)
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

    def __init__(self, w: "Floats", b: float, updates: "list[int]") -> None:
        self.w = w
        self.b = b
        self.updates = updates
        self.converged = updates[-1] == 0

    def decision_function(self, X: "Data") -> "Floats":
        """Return the score w.x + b of each row."""
        return _scores(X, self.w, self.b)

    def predict(self, X: "Data") -> "list[int]":
        """Return -1 or +1 for each row."""
        return list(map(step, self.decision_function(X)))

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
    eta: "Real" = 1,
    epochs: int = 1000,
    *,
    kernel: "Callable[[Row, Row], float]" = dot,
    tolerance: int = 0,
    shuffle_seed: "int | None" = None,
    on_update: "Hook" = None,
) -> "DualFit":
    """Learn as primal does, with one alpha per row in place of w, in on_update too.

    Memory is rows times rows ever mistaken: on a board, use primal.
    """
    X, y, eta, tolerance = _problem(X, y, eta, tolerance, on_update)
    _require(len(X) <= 10_000, "len(X)", len(X), "at most 10,000 for dual; use primal")
    _require(callable(kernel), "kernel", kernel, "a function of two rows")
    alpha: "Floats" = [0] * len(X)
    b: float = 0
    support: "list[int]" = []  # The rows ever mistaken. The rest have alpha = 0, and add nothing.
    gram: "list[Any]" = [()] * len(X)
    updates = []
    for order in _orders(len(X), epochs, shuffle_seed):
        updates.append(0)
        for i in order:
            total: float = 0
            for j in support:
                total += alpha[j] * y[j] * gram[j][i]
            if y[i] * _finite(total + b) <= 0:
                if alpha[i] == 0:
                    gram[i] = [_product(kernel(X[i], x)) for x in X]
                    support.append(i)
                alpha[i] += eta
                b += eta * y[i]
                updates[-1] += 1
                if on_update:
                    on_update(i, list(alpha), b)
        if updates[-1] <= tolerance:
            break
    _check_overflow(alpha, b)
    # Predicting needs only these terms of the sum. In the same order, they round the same way.
    factors = [alpha[j] * y[j] for j in support]
    rows = [list(X[j]) for j in support]
    return DualFit(alpha, b, updates, (kernel, factors, rows))


class DualFit:
    """What dual found: alpha, and PrimalFit's fields. w is None unless the kernel is dot."""

    def __init__(self, alpha: "Floats", b: float, updates: "list[int]", terms: "Any") -> None:
        self.alpha = alpha
        self.b = b
        self.updates = updates
        self.converged = updates[-1] == 0
        self._terms = terms

    @property
    def w(self) -> "Floats | None":
        # The book's last step: w is the sum of alpha[j] * y[j] * X[j].
        kernel, factors, rows = self._terms
        return [dot(factors, column) for column in zip(*rows)] if kernel is dot else None

    def decision_function(self, X: "Data") -> "Floats":
        """Return the score of each row, with the kernel in place of dot."""
        kernel, factors, rows = self._terms
        scores = []
        for x in _rows(X, len(rows[0])):
            products = [_product(kernel(row, x)) for row in rows]
            scores.append(_finite(dot(factors, products) + self.b))
        return scores

    def predict(self, X: "Data") -> "list[int]":
        """Return -1 or +1 for each row."""
        return list(map(step, self.decision_function(X)))

    def __repr__(self) -> str:
        fields = (self.alpha, self.b, len(self.updates), self.converged)
        return "DualFit(alpha=%r, b=%r, epochs=%d, converged=%r)" % fields


# ---- 5. Loss and margin --------------------------------------------------------------------------
# Both judge a given hyperplane. For Novikoff's gamma, give margin the augmented form, with b = 0.


def loss(X: "Data", y: "Data", w: "Data", b: float) -> float:
    """Return the sum of -y * (w.x + b) over the misclassified rows."""
    scores = _scores(X, _vector(w, "w"), _number(b, "b"))
    total: float = 0
    for label, z in zip(_signs(_labels(y, len(scores))), scores):
        total += max(0, -label * z)
    return _finite(total)


def margin(X: "Data", y: "Data", w: "Data", b: float) -> float:
    """Return the least y * (w.x + b) / |w|: a distance to the hyperplane, negative if wrong."""
    w = _vector(w, "w")
    scores = _scores(X, w, _number(b, "b"))
    length = _finite(norm(w))
    _require(length > 0, "w", w, "other than zero, to define a hyperplane")
    y = _signs(_labels(y, len(scores)))
    return _finite(min(label * z for label, z in zip(y, scores)) / length)


def _scores(X: "Data", w: "Vector", b: float) -> "Floats":
    # Checks the rows, and returns w.x + b for each.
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
# The mean cannot save weights that go nowhere. Where classes overlap, every hyperplane has some
# loss, and halving w and b halves it. So the loss is least at zero and the weights hover there; on
# a few distinct rows, their mean can point anywhere. The cure (Krauth and Mezard, 1987) is to also
# correct a row that is right but scores under min_margin, as small weights then fail every row.
# That is a score, which grows with eta, and not the distance that margin() returns.
#
# The cure fails where one class is rare and the columns tell it only weakly. There b alone gives
# the larger class its margin, and w = 0 is best again (Rifkin, Pontil and Verri, 1999). Repeat the
# rare rows until the classes are about even, and b alone will no longer do.
#
# There are three pieces. _Weights runs the rule. _Layout, in section 7, translates between the
# user's data and the rule's. Perceptron trains a copy of its weights and stores it last, so that a
# failure changes nothing.


class _Weights:
    # The live weights, and what it takes to know their mean. It makes its own copy of each list.

    def __init__(self, w: "Floats", b: float, seen: int, lag: "Floats") -> None:
        self.w = w.copy()
        self.b = b
        self.seen = seen
        self.lag = lag.copy()  # an entry for each weight and one for b, or empty without averaging

    def learn(
        self, X: "Rows", y: "list[int]", order: "Iterable[int]", eta: float, min_margin: float
    ) -> int:
        # Makes one pass of the rule, and returns the number of updates.
        updates = 0
        for i in order:
            z = _score(self.w, X[i], self.b)
            # The row is wrong, or right by too little. With no margin, skip that test for speed.
            if step(z) != y[i] or (min_margin and y[i] * z < min_margin):
                change = 2 * y[i] * eta
                _add(self.w, change, X[i])
                self.b += change
                if self.lag:
                    _add(self.lag, self.seen * change, X[i])
                    self.lag[-1] += self.seen * change
                updates += 1
            self.seen += 1
        return updates

    def mean(self) -> "Plane":
        # Returns the mean of w and b. Where there is no mean, the live weights stand in for it.
        if not self.lag or self.seen == 0:
            return self.w, self.b
        w = self.w + [self.b]
        _add(w, -1 / self.seen, self.lag)
        return w[:-1], w[-1]


def _start_at(w: "Floats", b: float, average: bool) -> _Weights:
    # Returns live weights that have seen no row yet.
    _check_overflow(w, b)
    lag = [0.0] * (len(w) + 1) if average else []
    return _Weights(w, b, 0, lag)


# These two do the work of dot and add_scaled, but leave a board less garbage, and take sparse rows
# too. A zero adds nothing to a sum, so skipping it changes no bit.


def _score(w: "Floats", x: "Row", b: float) -> float:
    # Returns w.x + b.
    total = 0.0
    if isinstance(x, _DENSE):
        for j in range(len(x)):
            total += w[j] * x[j]
    else:
        for j, value in zip(x.columns, x.values):
            total += w[j] * value
    return _finite(total + b)


def _add(w: "Floats", k: float, x: "Row") -> None:
    # Adds k*x to w, in place.
    if isinstance(x, _DENSE):
        for j in range(len(x)):
            w[j] += k * x[j]
    else:
        for j, value in zip(x.columns, x.values):
            w[j] += k * value


_OPTIONS = (
    "eta",
    "epochs",
    "random_seed",
    "print_progress",
    "average",
    "standardize",
    "min_margin",
)


class Perceptron:
    """A classifier of any two labels, with mlxtend's arguments and numbers.

    eta             the learning rate; a mistake moves w by 2 * eta * x
    epochs          the passes that fit makes over the rows
    random_seed     an int makes training repeatable
    print_progress  1 shows epoch and cost, 2 adds time taken, 3 time left
    average         predict with the mean of all the weights so far
    standardize     True centres and scales the columns;
                    "mixed" scales a column of two values by their gap
    min_margin      update on a right row too, if y * score is under this

    Training sets w_, b_, classes_, cost_ and converged_.
    """

    # w_ and b_ apply to raw rows, and you may set them. The second of classes_ is the positive one.
    # converged_ says that the last epoch made no update; averaged weights may still miss a row.

    # A model is trained if it has a _layout. It then has the live _weights too, and _stored, which
    # is w_ and b_ as training left them: a difference shows an edit by the user, unless Ctrl-C left
    # it None. Pickles hold these names, and those of _Layout, _Weights and their fields. To rename
    # one, extend _migrate.
    _layout: "_Layout | None" = None
    _checked_w: "Row" = ()  # w_, as it was when last found to be sound

    def __init__(
        self,
        eta: "Real" = 0.1,
        epochs: int = 50,
        random_seed: "int | None" = None,
        print_progress: int = 0,
        *,
        average: bool = False,
        standardize: "bool | str" = False,
        min_margin: "Real" = 0,
    ) -> None:
        self.eta = eta
        self.epochs = epochs
        self.random_seed = random_seed
        self.print_progress = print_progress
        self.average = average
        self.standardize = standardize
        self.min_margin = min_margin

    def fit(self: "Model", X: "Data", y: "Data", init_params: bool = True) -> "Model":
        """Train for `epochs` shuffled passes: anew, or onward from w_ if init_params is False."""
        eta, epochs, seed, level, average, standardize, min_margin = self._options()
        ok = _plain(init_params) in (True, False)
        _require(ok, "init_params", init_params, "True or False, not sample weights")
        ok = init_params or hasattr(self, "w_")
        _require(ok, "init_params", init_params, "True, as the model is not fitted yet")

        layout = None if init_params else self._layout
        is_onward = layout is not None
        if layout:
            X, y = layout.read(X, y)
            weights = self._live_weights(layout)
            if standardize:
                # The epochs mix the rows, so all need one scale: the one that the batch ends with.
                layout = layout.copy()
                for x in X:
                    layout.follow(x, weights.w)
                for i in range(len(X)):
                    X[i] = layout.copy().follow(X[i], weights.w)  # A copy leaves that scale alone.
        else:
            layout, X, y = _first_batch(X, y, [], standardize)
            if init_params:
                weights = _start_at(self._random_w(layout), 0.0, average)
            else:
                weights = self._restart(layout)

        words = _words(seed)
        start = time.time() if level else 0
        cost: "list[int]" = []
        while len(cost) < epochs:
            order = _shuffle(range(len(X)), words)
            cost.append(weights.learn(X, y, order, eta, min_margin))
            if cost[-1] == 0:  # Every later epoch would be clean too, so count them as done.
                skipped = epochs - len(cost)
                weights.seen += skipped * len(X)
                cost += [0] * skipped
            if level:
                _report(level, cost, epochs, time.time() - start)
        return self._store(layout, weights, cost, cost[-1] == 0, is_onward)

    def partial_fit(self: "Model", X: "Data", y: "Data", classes: "Data" = None) -> "Model":
        """Train on one pass in the given order. Give both classes if the first batch lacks one."""
        if classes is not None:
            if hasattr(classes, "issubset"):  # a set or a frozenset
                classes = list(classes)
            classes = _two_classes(_labels(classes, None, "classes"))

        layout = self._layout
        if layout is None:
            self._options()
            if self.standardize:
                raise ValueError("standardize takes its statistics from fit; call fit first")
            layout, X, y = _first_batch(X, y, classes, False)
            weights = self._restart(layout)
        else:
            if classes:
                _require(classes == layout.classes, "classes", classes, "the same as classes_")
            X, y = layout.read(X, y)
            weights = self._live_weights(layout)

        eta = float(_rate(self.eta))
        min_margin = _min_margin(self.min_margin)
        if self.standardize:
            layout = layout.copy()
            for i in range(len(X)):  # Each row is learnt before the next moves the scale.
                X[i] = layout.follow(X[i], weights.w)
                weights.learn(X, y, (i,), eta, min_margin)
        else:
            weights.learn(X, y, range(len(X)), eta, min_margin)
        return self._store(layout, weights, [], False, self._layout is not None)

    def decision_function(self, X: "Data") -> "Floats":
        """Return dot(w_, x) + b_ for each row: a score, not a probability."""
        layout = self._fitted()
        rows = _rows(X, layout.width, layout.names, sparse=True)
        scores = [] if isinstance(rows[0], _DENSE) else _sparse_scores(self.w_, self.b_, rows)
        if not scores:  # The rows are dense, or the weights need the full check.
            w, b = self._check_and_cache(self.w_, self.b_, layout.width)
            for x in rows:
                scores.append(_score(w, x, b))
        return scores

    def predict(self, X: "Data") -> "Labels":
        """Return the label of each row."""
        negative, positive = self._fitted().classes
        labels = []
        for z in self.decision_function(X):  # On a board, a comprehension would make more garbage.
            labels.append(positive if z >= 0 else negative)
        return labels

    def score(self, X: "Data", y: "Data") -> float:
        """Return the share of the rows that predict gets right."""
        guesses = self.predict(X)
        labels = _labels(y, len(guesses))
        _signs(labels, self._fitted().classes)  # This refuses a label that is neither class.
        return [a == b for a, b in zip(guesses, labels)].count(True) / len(labels)

    def __repr__(self) -> str:
        options = ["%s=%r" % (name, getattr(self, name)) for name in _OPTIONS]
        return "%s(%s)" % (type(self).__name__, ", ".join(options))

    def to_dict(self) -> "dict[str, Any]":
        """Return the whole model as plain data for JSON."""
        layout = self._fitted()
        weights = self._live_weights(layout)
        for label in layout.classes:
            ok = math.isfinite(label) if type(label) is float else type(label) in _LABEL_TYPES
            _require(ok, "a class label", label, "text, a finite number or a bool, for JSON")
        # Besides the options, classes_, cost_ and converged_, format 1 holds these:
        #
        #     w, b                the live weights, for scaled rows if standardize is on
        #     seen, lag           as in _Weights; lag is empty without average
        #     means, deviations   each column's centre and divisor, or none without standardize
        #     strain              as in _Layout, only if some column's is not 0
        #     constant            the unmeasured columns, only if there are any
        #     names               the column names, only if the model has them
        #     min_margin          an option too, but saved only if it is not 0
        saved = dict(
            zip(_OPTIONS, self._options()),
            format=1,
            classes=list(layout.classes),
            means=list(layout.means),
            deviations=list(layout.deviations),
            w=weights.w,
            b=weights.b,
            seen=weights.seen,
            lag=weights.lag,
            cost=_floats(self.cost_, "cost_"),
            converged=bool(self.converged_),
        )
        if any(layout.strain):
            saved["strain"] = list(layout.strain)
        if layout.constant:
            saved["constant"] = list(layout.constant)
        if layout.names:
            saved["names"] = list(layout.names)
        if self.min_margin == 0:
            del saved["min_margin"]
        return saved

    @classmethod
    def from_dict(cls: "type[Model]", saved: "dict[str, Any]") -> "Model":
        """Rebuild a model from the result of to_dict."""
        _require(isinstance(saved, dict), "saved", saved, "a dict from to_dict")
        get = saved.get
        _require(get("format") == 1, "the saved format", get("format"), "1")
        options = {name: get(name, "missing") for name in _OPTIONS}
        options["min_margin"] = get("min_margin", 0)  # Format 1 leaves out a margin of 0.
        model = cls(**options)
        model._options()

        w = _floats(get("w"), "w")
        width = len(w)
        _require(width > 0, "w", w, "one number or more")
        b = float(_number(get("b"), "b"))
        lag = _floats(get("lag"), "lag", width + 1 if model.average else 0)
        seen = _count(get("seen"), "seen", 1 if any(lag) else 0, 2**63)  # A lag takes a row seen.

        classes = _labels(get("classes"), None, "classes")
        _require(classes == _two_classes(classes), "classes", classes, "two labels, in order")
        names = list(map(str, _sequence(get("names", []), "names")))
        if "names" in saved:
            _require(len(set(names)) == len(names) == width, "names", names, "one for each column")
        count = width if model.standardize else 0
        means = _floats(get("means"), "means", count)
        deviations = _floats(get("deviations"), "deviations", count)
        strain = _floats(get("strain", [0] * count), "strain", count)
        for j in range(count):
            _count(strain[j], "strain")
            # A PC may have learnt from a spread that is lost in the rounding on a board.
            noise = _ROUNDING * abs(means[j]) if _SHORT_FLOATS and w[j] else 0
            if deviations[j] <= noise:
                column = names[j] if names else j
                raise ValueError("column %r varies too little for the floats here" % column)
        constant: "list[Any]" = _floats(get("constant", []), "constant")
        for j in constant:
            _count(j, "constant", 0, count - 1)
        layout = _Layout(classes, width, names, means, deviations, strain, constant)

        cost = _floats(get("cost"), "cost")
        converged = _flag(get("converged"), "converged")
        return model._store(layout, _Weights(w, b, seen, lag), cost, converged, False)

    def _options(self) -> "tuple[float, int, int | None, int, bool, bool | str, float]":
        # Checks the options, and returns them as plain values in the order of _OPTIONS.
        level = _plain(self.print_progress)
        if type(level) is bool:
            level = int(level)
        return (
            float(_rate(self.eta)),
            _count(self.epochs, "epochs", 1, _MAX_EPOCHS),
            _seed(self.random_seed, "random_seed"),
            _count(level, "print_progress", 0, 3),
            _flag(self.average, "average"),
            _scaling(self.standardize),
            _min_margin(self.min_margin),
        )

    def _fitted(self) -> "_Layout":
        # Returns the layout, which only a trained model has.
        if self._layout is None:
            raise ValueError("this Perceptron is not fitted yet; call fit first")
        return self._layout

    def _random_w(self, layout: "_Layout") -> "Floats":
        # Returns mlxtend's start. No update would correct a constant column, so that starts at 0.
        w = _normals(layout.width, 0.01, _words(_seed(self.random_seed, "random_seed")))
        for j in layout.constant:
            w[j] = 0.0
        return w

    def _check_and_cache(self, w: "Data", b: "Data", width: int) -> "Plane":
        # Checks w_ and b_, which the user may have set, and keeps the sound w in _checked_w.
        # Comparing a long w with that is far quicker than checking it again.
        if type(w) is not list or len(w) != width or w != self._checked_w:
            self._checked_w = _vector(list(map(_unwrapped, _sequence(w, "w_"))), "w_", width)
        if type(b) is not float or not math.isfinite(b):
            b = float(_number(_unwrapped(b), "b_"))
        return self._checked_w, b

    def _live_weights(self, layout: "_Layout") -> _Weights:
        # Returns a copy of a trained model's weights, to go on from.
        weights = self._weights
        scalings = (True, "mixed") if layout.means else (False,)
        if self.average != bool(weights.lag) or self.standardize not in scalings:
            raise ValueError("average or standardize has changed, which takes a new fit")
        if self._stored not in (None, self._check_and_cache(self.w_, self.b_, layout.width)):
            return self._restart(layout)
        return _Weights(weights.w, weights.b, weights.seen, weights.lag)

    def _restart(self, layout: "_Layout") -> _Weights:
        # Returns live weights that have seen no row: from the user's w_ and b_, or else mlxtend's.
        w = self.w_ if hasattr(self, "w_") else self._random_w(layout)
        w, b = self._check_and_cache(w, getattr(self, "b_", 0.0), layout.width)
        w, b = layout.from_raw(list(map(float, w)), b)
        return _start_at(w, b, self.average)

    def _store(
        self: "Model",
        layout: "_Layout",
        weights: _Weights,
        cost: "list[Any]",
        converged: bool,
        is_onward: bool,
    ) -> "Model":
        # Makes these weights the model. Training changes it here and nowhere else.
        w, b = weights.mean()
        w, b = layout.to_raw(w, b)
        _check_overflow(w, b)
        public_w = w.copy()
        classes = layout.classes.copy()

        # From here on, only assign. Ctrl-C takes effect at a call, so it finds the model whole.
        if not is_onward:
            self.cost_: "list[int]" = cost
        elif cost:
            _require(isinstance(self.cost_, list), "cost_", self.cost_, "a list")
            self.cost_ += cost
        # PyPy, and CPython before 3.10, can stop anywhere. There, a w_ that is left behind must not
        # pass for an edit, which would restart the average.
        self._stored: "Plane | None" = None
        self._layout = layout
        self._weights = weights
        self._checked_w = w
        self.w_ = public_w
        self.b_ = b
        self._stored = (w, b)
        self.classes_ = classes
        self.converged_ = converged
        return self


def _report(level: int, cost: "list[int]", epochs: int, elapsed: float) -> None:
    # Writes the progress line over the last one. The padding wipes out the end of a longer line.
    done = len(cost)
    fields = [
        "Epoch %d/%d | cost %d" % (done, epochs, cost[-1]),
        "elapsed %.1f s" % elapsed,
        "left %.1f s" % (elapsed / done * (epochs - done)),
    ]
    sys.stderr.write("\r%-70s" % " | ".join(fields[:level]))
    if done == epochs:
        sys.stderr.write("\n")


# ---- 7. Scaling ----------------------------------------------------------------------------------
# An update moves w by a whole row, but b by a constant. So with rows far from the origin, w swings
# while b creeps towards the large value that it needs; and a column of large numbers drowns out the
# rest. Both inflate Novikoff's R / gamma. Centring removes the first cause, and scaling the second.
#
# Scaling can overdo it. A flag that is 1 in one row of 400 has a deviation of 0.05, so that 1
# becomes 20, and a single update on its row outweighs every measurement. That is why "mixed"
# divides a column of two values by the gap between them: its step is 1, however rare it is.

# What counts as rounding depends on the floats: a PC's have 16 digits, and most boards' 6 or 7.
# _GAP is the distance from 1 to the next float. It is what 4/3 loses in rounding, times 3. The call
# to float() stops a PC from working this out ahead, when it compiles the file for a board.
_GAP = abs((float(4) / 3 - 1) * 3 - 1)
_SHORT_FLOATS = _GAP > 1e-13
_ROUNDING = max(1e-13, 2.5 * _GAP)  # A spread below this share of a value is only noise.


def standardized(X: "Data", like: "Data" = None) -> "list[Floats]":
    """Return (x - mean) / deviation for each column, by the statistics of `like` if given."""
    names = _names(like) if hasattr(like, "columns") else []
    rows = _rows(X, None, names)
    like = rows if like is None else _rows(like, len(rows[0]), name="like")
    means, deviations, _ = _moments(like, mixed=False)
    return [list(map(_finite, _scaled(x, means, deviations))) for x in rows]


def _moments(X: "Rows", mixed: bool) -> "tuple[Floats, Floats, list[int]]":
    # Returns each column's mean and deviation (or gap), and the columns that are constant.
    means = []
    deviations = []
    constant = []
    ones = [1.0] * len(X)  # dot(column, ones) is a sum that rounds alike on every Python.
    for j in range(len(X[0])):
        column = [float(x[j]) for x in X]
        low, high = min(column), max(column)
        # Rounding must not pass for signal: six 0.1s average to under 0.1, and with short floats
        # a long sum of large values loses its last digits. Measuring from one value avoids both.
        # Other columns are measured from 0, so that a seed keeps giving the same bits.
        origin = column[0] if _SHORT_FLOATS or low == high else 0.0
        centred = add_scaled(column, -origin, ones)
        mean = origin + dot(centred, ones) / len(X)
        centred = add_scaled(column, -mean, ones)
        deviation = _finite(math.sqrt(dot(centred, centred) / len(X)))
        if deviation <= _ROUNDING * abs(mean):
            constant.append(j)
            deviation = 1.0
        elif mixed and column.count(low) + column.count(high) == len(X):  # just two values
            deviation = high - low
        means.append(mean)
        deviations.append(deviation)
    return means, deviations, constant


def _scaled(x: "Row", means: "Floats", deviations: "Floats") -> "Floats":
    # Returns a new row, in which each value is counted in deviations from its column's mean.
    return [(value - mean) / deviation for value, mean, deviation in zip(x, means, deviations)]


# A standardized stream may bring a value far outside its first batch. It may be a sensor's glitch,
# or a motor may have started. Either way an update on it would drown out every other column, so it
# is learnt as if it lay near. It also strains its column, and the scale widens only once the strain
# has built up: a wrong widening loses a column for good, and waiting loses only the far rows. A
# measured scale never narrows, so a model saved while its motor idles can read a running one.

_FAR = 20  # A value is far if it lies over this many deviations from its column's mean.
_NEAR = 3  # It is learnt as if it lay this many out, which is where a widening puts it too.
_STRAIN_STEP = 50  # A far value adds this to the strain, and any other value takes off 1.
_STRAIN_LIMIT = 1000  # At this strain the column widens, and starts again from none.


class _Layout:
    # What the first batch sets: the two classes, the columns and their scaling. A model's layout is
    # never edited, since a copy of the model shares it. Later rows edit a copy of the layout.

    def __init__(
        self,
        classes: "Labels",
        width: int,
        names: "list[str]",
        means: "Floats",
        deviations: "Floats",
        strain: "Floats",
        constant: "list[int]",
    ) -> None:
        self.classes = classes
        self.width = width
        self.names = names  # empty unless the first batch was a frame
        self.means = means  # these four are empty without standardize
        self.deviations = deviations
        self.strain = strain  # for each column, how often far values have come of late
        self.constant = constant  # the columns that were constant, and are still unmeasured

    def read(self, X: "Data", y: "Data") -> "tuple[Rows, list[int]]":
        # Checks a later batch, and returns its rows, still unscaled, and -1 or +1 for each.
        rows = _rows(X, self.width, self.names, sparse=not self.means)
        return rows, _signs(_labels(y, len(rows)), self.classes)

    def copy(self) -> "_Layout":
        # Returns a layout that later rows may change. Only the last three lists ever do.
        return _Layout(
            self.classes,
            self.width,
            self.names,
            self.means,
            self.deviations.copy(),
            self.strain.copy(),
            self.constant.copy(),
        )

    def follow(self, x: "Row", w: "Floats") -> "Floats":
        # Lets a later row change the scale, and returns it as it is to be learnt.
        self.measure(x, w)
        row = _scaled(x, self.means, self.deviations)
        for j in range(self.width):
            if abs(row[j]) > _FAR:
                row[j] = _NEAR * step(row[j])
                self.strain[j] += _STRAIN_STEP
                if self.strain[j] >= _STRAIN_LIMIT:
                    self.deviations[j] = _finite(abs(x[j] - self.means[j]) / _NEAR)
                    self.strain[j] = 0
            elif self.strain[j]:
                self.strain[j] -= 1
        return row

    def measure(self, x: "Row", w: "Floats") -> None:
        # A constant column was divided by 1, which would hide one whose unit is small. So until it
        # has moved by 1, its largest move counts as 3 deviations.
        deviations = self.deviations
        for j in self.constant.copy():
            distance = abs(x[j] - self.means[j])
            if distance > _FAR or deviations[j] > 1:  # a glitch, or a column that has widened
                continue
            if distance >= 1:  # It is like a flag or a count, so 1 was right.
                deviations[j] = 1.0
                self.constant.remove(j)
            elif deviations[j] < 1:
                deviations[j] = max(deviations[j], distance / _NEAR)
            elif w[j] == 0 and distance / _NEAR > _ROUNDING * abs(self.means[j]):
                deviations[j] = distance / _NEAR  # It would inflate a weight other than 0.

    def to_raw(self, w: "Floats", b: float) -> "Plane":
        # Multiplies out w * (x - mean) / deviation + b, to give weights that take x as it comes.
        if self.means:
            w = w.copy()
            for j in range(self.width):
                w[j] /= self.deviations[j]
            b -= dot(w, self.means)
        return w, b

    def from_raw(self, w: "Floats", b: float) -> "Plane":
        # Undoes to_raw, in place.
        if self.means:
            b += dot(w, self.means)
            for j in range(self.width):
                w[j] *= self.deviations[j]
        return w, b


def _first_batch(
    X: "Data", y: "Data", classes: "Labels", standardize: "bool | str"
) -> "tuple[_Layout, Rows, list[int]]":
    # Returns a new model's layout, and the rows and signs that it was taken from. The labels
    # supply the classes, unless they are given.
    rows = _rows(X, sparse=not standardize)  # Centring would fill in the zeros anyway.
    labels = _labels(y, len(rows))
    names = _names(X) if hasattr(X, "columns") else []
    classes = classes or _two_classes(labels)
    signs = _signs(labels, classes)
    width = len(rows[0])
    if not standardize:
        return _Layout(classes, width, names, [], [], [], []), rows, signs

    means, deviations, constant = _moments(rows, standardize == "mixed")
    for i, x in enumerate(rows):
        rows[i] = _scaled(x, means, deviations)
        for j in constant:  # Centring left only rounding error: do not learn that.
            rows[i][j] = 0.0
    return _Layout(classes, width, names, means, deviations, [0] * width, constant), rows, signs


# ---- 8. Text plots -------------------------------------------------------------------------------

_MARKS = "oxvszunmwe"  # one for each class, in sorted order
_SHADES = " .:-'~,`/_"  # The first region is blank, so that the boundary is the edge of the ink.


def plot_regions(
    X: "Data", y: "Data", predict: "Any" = None, *, width: int = 60, height: int = 20
) -> str:
    """Draw rows of two features over the regions of predict(rows)."""
    _require(predict is None or callable(predict), "predict", predict, "a function of rows")
    X = list(map(list, _rows(X)))
    _require(len(X[0]) == 2, "the number of features", len(X[0]), "2; fit and plot two columns")
    y = _labels(y, len(X))
    width = _count(width, "width", 1, 1000)
    height = _count(height, "height", 1, 1000)
    values = list(zip(*X))
    columns, across = _axis(values[0], width)
    lines, up = _axis(values[1], height)

    guesses = y
    regions = []  # the label predicted in each cell, line after line
    if predict:
        guesses = _labels(predict(X), len(X), "predict()")
        ok = isinstance(guesses[0], str) == isinstance(y[0], str)
        _require(ok, "y[0]", y[0], "a label that predict gives, such as %r" % (guesses[0],))
        for v in up[:height]:
            regions += _labels(predict([[u, v] for u in across[:width]]), width, "predict()")
    classes = _classes(y + guesses + regions)
    _require(len(classes) <= 10, "the number of classes", len(classes), "10 or fewer")

    cells = [" "] * (width * height)
    for cell, label in enumerate(regions):
        cells[cell] = _SHADES[classes.index(label)]
    for i, label in enumerate(y):
        mark = _MARKS[classes.index(label)]
        cell = lines[i] * width + columns[i]
        if guesses[i] != label:
            cells[cell] = mark.upper()
        elif not cells[cell].isupper():  # A mistake keeps its cell.
            cells[cell] = mark

    keys = []  # the legend
    for label, mark, shade in zip(classes, _MARKS, _SHADES):
        key = mark + " " + repr(str(label))[1:-1]  # repr escapes control characters.
        if predict:
            key += " (%s)" % {" ": "blank", ".": "dots"}.get(shade, shade * 3)
        keys.append(key)
    if guesses != y:
        keys.append("capitals are mistakes")
    return _frame(cells, width, across, up) + "\n" + "   ".join(keys)


def plot_curve(values: "Data", *, width: int = 60, height: int = 10) -> str:
    """Draw a series such as cost_."""
    values = _vector(values, "values")
    _require(len(values) > 0, "values", values, "one number or more")
    width = _count(width, "width", 1, 1000)
    height = _count(height, "height", 1, 1000)
    lines, up = _axis(values, height, from_zero=min(values) >= 0)
    cells = [" "] * (width * height)
    count = max(len(values), width)  # Visit every column, and every value so that no peak is lost.
    for k in range(count):
        line = lines[k * len(values) // count]
        cells[line * width + k * width // count] = "*"
    return _frame(cells, width, [1, len(values)], up)


def _axis(values: "Vector", count: int, from_zero: bool = False) -> "tuple[list[int], Floats]":
    # Lays out `count` cells, so that the first and last stand for round numbers just clear of the
    # values. Returns the cell of each value, and the number that each cell stands for.
    low, high = min(values), max(values)
    radius = high / 2.0 - low / 2.0  # Halving comes first, or the difference could overflow.
    if radius <= _ROUNDING * abs(low):
        radius = abs(float(low)) or 1

    # From here on, count in a power of ten. The 0.7 makes it fit 3 to 30 times from low to high.
    unit = 10.0 ** round(math.log(radius) / math.log(10) - 0.7)
    unit = unit or radius  # Among the smallest floats, that power underflows to 0.
    clearance = radius / unit * 2 / count  # about one cell
    start = math.floor(low / unit - clearance)
    if from_zero:
        start = max(start, 0)
    span = math.ceil(high / unit + clearance) - start

    cells = [round((value / unit - start) / span * (count - 1)) for value in values]
    ticks = []
    gaps = max(count - 1, 1)  # Even a single cell has two ends.
    for i in range(gaps + 1):
        value = (start + span * i / gaps) * unit
        if not math.isfinite(value):  # The round number lies past the largest float.
            value = high if value > 0 else low
        ticks.append(value)
    return cells, ticks


def _frame(cells: "list[str]", width: int, across: "Floats", up: "Floats") -> str:
    # Draws the cells, which start at the bottom left, in a frame with the ends of both axes.
    low, high = _ends(up)
    start, end = _ends(across)
    indent = max(len(low), len(high))
    rule = "+" + "-" * width + "+"
    text = "%*s %s\n" % (indent, high, rule)
    for stop in range(len(cells), 0, -width):
        text += "%*s |%s|\n" % (indent, "", "".join(cells[stop - width : stop]))
    text += "%*s %s\n" % (indent, low, rule)
    return text + "%*s %-*s %s" % (indent, "", width + 1 - len(end), start, end)


def _ends(ticks: "Floats") -> "list[str]":
    # Writes out the ends of an axis. Where they lie close together, that takes more digits.
    low, high = ticks[0], ticks[-1]
    count = 6 if high - low > abs(low) / 1000 else 14
    return ["%.*g" % (count, low), "%.*g" % (count, high)]


# ---- 9. Input checks -----------------------------------------------------------------------------
# A check returns its input as plain Python, or raises an error that names the place and the cause.
# NumPy, pandas, polars and SciPy objects are known by their methods, so none of them is imported.

_MAX_EPOCHS = 10**7
_DENSE = (list, tuple, array, bytes, bytearray)  # the rows that are used as they come
_LABEL_TYPES = (int, str, bool)


def _require(ok: bool, name: str, value: object, wanted: str) -> None:
    # Unless ok, refuses the value and says what is wanted.
    if not ok:
        raise ValueError("%s is %.60r; it must be %s" % (name, value, wanted))


def _plain(data: "Data") -> "Any":
    # Turns another package's array or number into built-in lists and numbers. On a PC, section 11
    # swaps in a twin that knows frames and sparse matrices too.
    return data.tolist() if hasattr(data, "tolist") else data


def _unwrapped(value: "Data") -> "Any":
    # Takes a value out of its list of one, as found in a column of shape (n, 1).
    value = _plain(value)
    if type(value) in (list, tuple) and len(value) == 1:
        return _plain(value[0])
    return value


def _sequence(data: "Data", name: str, wanted: str = "a list or an array") -> "Sequence[Any]":
    # Checks for something with a length and an index, other than text.
    items = data if type(data) is list else _plain(data)
    if isinstance(items, _DENSE):
        return items
    # Some boards lack memoryview, so it is known by its name, as a deque is by its popleft.
    if type(items).__name__ in ("range", "memoryview") or hasattr(items, "popleft"):
        return list(items)
    raise TypeError("%s is %.60r; it must be %s" % (name, items, wanted))


# Numbers and rows


def _is_missing(value: object) -> bool:
    # Spots None, and NaN and pandas' NA, which do not equal themselves.
    return value is None or _plain(value == value) is not True


def _number(value: "Data", name: str) -> "Any":
    # Checks a finite real number. Ints and Fractions stay exact, and the rest become floats.
    value = _plain(value)
    try:
        ok = math.isfinite(value)
    except TypeError:
        ok = False
    except OverflowError:
        raise ValueError("%s is too large for a float; scale it down" % name)
    _require(ok, name, value, "a finite number")
    return value if isinstance(value, int) or hasattr(value, "denominator") else float(value)


def _feature(value: "Data", name: str) -> "Any":
    # Checks a number in a row, where text and gaps have remedies of their own.
    value = _plain(value)
    if isinstance(value, str):
        raise ValueError(
            "%s is %.60r, which is text; convert it with float(), or give each word a 0/1 column"
            % (name, value)
        )
    if _is_missing(value):
        raise ValueError("%s is %.60r; drop that row or fill in the value" % (name, value))
    return _number(value, name)


def _are_numbers(values: "Vector") -> bool:
    # Says whether these are finite numbers of Python's own, and not text, NaN or NumPy's.
    # One quick sum vouches for them all: anything amiss spoils its value or its type.
    try:
        total = sum(values, 0.0)
    except (TypeError, ValueError, OverflowError):
        return False
    return type(total) is float and math.isfinite(total)


def _vector(
    data: "Data",
    name: str,
    width: "int | None" = None,
    check: "Callable[[Data, str], Any]" = _number,
) -> "Row":
    # Checks a sequence of numbers, and its length if a width is given.
    values = _sequence(data, name)
    if width is not None and len(values) != width:
        raise ValueError("%s has %d values; it must have %d" % (name, len(values), width))
    if _are_numbers(values):
        return values
    return [check(value, "%s[%d]" % (name, j)) for j, value in enumerate(values)]


def _floats(data: "Data", name: str, width: "int | None" = None) -> "Floats":
    # Checks a vector, and copies it as the numbers that JSON has: floats, though ints stay ints.
    return [value if type(value) is int else float(value) for value in _vector(data, name, width)]


def _rows(
    X: "Data",
    width: "int | None" = None,
    names: "Sequence[str]" = (),
    sparse: bool = False,
    name: str = "X",
) -> "Rows":
    # The one way in for X. Checks rows of one width, which is the first row's unless given, and
    # picks the named columns from a frame or a pandas row. Plain rows are not copied. A sparse
    # matrix is made dense, unless the caller can take it sparse.
    if type(X) is not list:
        if hasattr(X, "columns"):
            X = _by_name(X, names)
        elif sparse and hasattr(type(X), "tocsr"):
            return _sparse_rows(X, width)
        X = _sequence(X, name, "a list of lists, an array, or a pandas or polars DataFrame")
    if not X:
        raise ValueError("%s has no rows" % name)
    rows: "Rows" = []
    for x in X:
        if not isinstance(x, _DENSE) or len(x) != width or not _are_numbers(x):
            place = "%s[%d]" % (name, len(rows))
            if hasattr(x, "iloc"):
                x = _by_name(x, names)
            remedy = (
                "try examples/words.py" if isinstance(x, dict) else "pass one such row x as [x]"
            )
            x = _sequence(x, place, "a list or an array of numbers; " + remedy)
            x = _vector(x, place, width, _feature)
            width = len(x)
            _require(width > 0, place, x, "one number or more")
        rows.append(x)
    return rows


# The operands of dot and add_scaled. NaN may pass, as these two only do arithmetic.


def _operands(u: "Vector", v: "Vector") -> "tuple[Vector, Vector]":
    # Returns two vectors in Python's own numbers. NumPy's can wrap: in a uint8, 200 * 200 is 64.
    u, v = _plain(u), _plain(v)
    if not (_are_numbers(u) and _are_numbers(v)):
        u = _vector(list(u), "u", None, _scalar)
        v = _vector(list(v), "v", None, _scalar)
    if len(u) != len(v):
        raise ValueError("the vectors have unequal lengths, %d and %d" % (len(u), len(v)))
    return u, v


def _scalar(value: "Data", name: str) -> "Any":
    # Refuses text or a row in a number's place, which + would join to another and * would repeat.
    value = _plain(value)
    _require(not isinstance(value, str), name, value, "a number, not text")
    is_row = isinstance(value, _DENSE) or hasattr(value, "__len__")  # A board's lists hide it.
    _require(not is_row, name, value, "a number, not a row")
    return value


# Labels


def _labels(y: "Data", count: "int | None", name: str = "y") -> "Labels":
    # Checks a sequence of labels, and its length if a count is given.
    labels = _sequence(y, name)
    if count is not None and len(labels) != count:
        raise ValueError("%s has %d labels for %d rows" % (name, len(labels), count))
    checked: "Labels" = []
    for label in labels:
        if type(label) not in _LABEL_TYPES:
            label = _unwrapped(label)
            if isinstance(label, (list, dict, set)) or _is_missing(label):
                raise ValueError(
                    "%s[%d] is %.60r; each row needs one label" % (name, len(checked), label)
                )
        if checked and isinstance(label, str) != isinstance(checked[0], str):
            raise TypeError(
                "%s[%d] is %.60r; labels mix text and other types" % (name, len(checked), label)
            )
        checked.append(label)
    return checked


def _classes(labels: "Labels") -> "Labels":
    # Returns the distinct labels, in order.
    try:
        return sorted(set(labels))
    except TypeError:
        raise TypeError("the labels do not sort; use numbers or text, such as an Enum's .name")


def _two_classes(labels: "Labels") -> "Labels":
    # Returns the negative label and the positive one.
    classes = _classes(labels)
    if len(classes) == 2:
        return classes
    if len(classes) < 2:
        remedy = "give rows of both, or name both in partial_fit's classes"
    elif any(isinstance(label, float) and label % 1 for label in classes):
        remedy = "the target looks continuous, which calls for regression"
    else:
        remedy = "train one per class (examples/multiclass.py)"
    count = "1 class" if len(classes) == 1 else "%d classes" % len(classes)
    raise ValueError("the labels hold %s and a perceptron separates 2; %s" % (count, remedy))


def _signs(labels: "Labels", classes: "Labels | None" = None) -> "list[int]":
    # Turns two classes into -1 and +1. Where none are given, the labels must be those already.
    negative, positive = classes or (-1, +1)
    signs: "list[int]" = []
    for label in labels:
        if label != positive and label != negative:
            wanted = "one of %r" % (classes,) if classes else "-1 or +1 (Perceptron takes any two)"
            raise ValueError("y[%d] is %.60r; it must be %s" % (len(signs), label, wanted))
        signs.append(+1 if label == positive else -1)
    return signs


# Options and results


def _count(value: "Data", name: str, low: int = 0, high: int = 2**32 - 1) -> int:
    # Checks an int within these bounds.
    count: int = _plain(value)
    ok = type(count) is int and low <= count <= high
    _require(ok, name, count, "an int from %d to %d" % (low, high))
    return count


def _seed(value: "Data", name: str) -> "int | None":
    # Checks a seed for the random numbers, or None.
    return None if value is None else _count(value, name)


def _flag(value: "Data", name: str) -> bool:
    # Checks a bool.
    _require(type(_plain(value)) is bool, name, value, "True or False")
    return bool(value)


def _scaling(value: "Data") -> "Any":
    # Checks the option standardize.
    value = _plain(value)
    ok = type(value) is bool or value == "mixed"
    _require(ok, "standardize", value, 'True, False or "mixed"')
    return value


def _rate(eta: "Data") -> "Any":
    # Checks the learning rate. A stream does so at every row, so the usual case is quick.
    if type(eta) is float and eta > 0 and math.isfinite(eta):
        return eta
    eta = _number(eta, "eta")
    _require(eta > 0, "eta", eta, "more than 0")
    return eta


def _min_margin(value: "Data") -> float:
    # Checks the least score that passes. As with eta, the usual case is quick.
    if type(value) is int and value >= 0:
        return value
    value = _number(value, "min_margin")
    _require(value >= 0, "min_margin", value, "zero or more")
    return float(value)


def _problem(
    X: "Data", y: "Data", eta: "Real", tolerance: int, on_update: "Hook"
) -> "tuple[Rows, list[int], float, int]":
    # Checks the arguments that primal and dual share.
    _require(
        on_update is None or callable(on_update), "on_update", on_update, "a function of (i, w, b)"
    )
    X = _rows(X)
    y = _signs(_labels(y, len(X)))
    return X, y, _rate(eta), _count(tolerance, "tolerance")


def _product(value: "Data") -> "Any":
    # Checks what a kernel returned. An int or a float passes, as the score is checked for overflow.
    return value if type(value) in (int, float) else _number(value, "the kernel's result")


def _finite(value: float) -> float:
    # Checks a weight or a score that has just been worked out.
    if value - value:  # Zero for a number of any size, but NaN for infinity and for NaN.
        raise ValueError("a weight or score overflowed to %r; scale X or eta down" % value)
    return value


def _check_overflow(w: "Vector", b: float) -> None:
    # Checks new weights all at once: if one of them is not finite, nor is their sum.
    _finite(sum(w, b))


# ---- 10. Random numbers --------------------------------------------------------------------------
# A seed should mean the same model everywhere. Python's shuffle is not NumPy's, which mlxtend uses,
# and MicroPython has none. So here is NumPy's RandomState: Matsumoto and Nishimura's Mersenne
# Twister (MT19937), a Fisher-Yates shuffle and Marsaglia's polar method for normal draws.


def shuffled(items: "Iterable[Any]", random_seed: "int | None" = None) -> "list[Any]":
    """Return a new list, in the order of NumPy's RandomState(random_seed).permutation."""
    if hasattr(items, "columns"):
        raise TypeError("a frame yields its columns; shuffle range(len(frame))")
    return _shuffle(items, _words(_seed(random_seed, "random_seed")))


def _orders(count: int, epochs: int, seed: "int | None") -> "Iterator[Iterable[int]]":
    # Yields the order of the rows for each epoch of primal or dual.
    words = _words(_seed(seed, "shuffle_seed"))
    for _ in range(_count(epochs, "epochs", 1, _MAX_EPOCHS)):
        yield range(count) if seed is None else _shuffle(range(count), words)


def _shuffle(items: "Iterable[Any]", words: "Words") -> "list[Any]":
    # From the end backwards, swaps each item with one drawn from those up to it.
    order = list(items)
    mask = 0xFFFFFFFF  # It shrinks to the fewest bits that can hold i.
    for i in range(len(order) - 1, 0, -1):
        while mask >> 1 >= i:
            mask >>= 1
        j = next(words) & mask
        while j > i:  # Drawing again is fair to every j, where a remainder would favour small ones.
            j = next(words) & mask
        order[i], order[j] = order[j], order[i]
    return order


def _normals(count: int, deviation: float, words: "Words") -> "Floats":
    # Returns normal draws around 0. A random point inside the unit circle gives two of them.
    values: "Floats" = []
    while len(values) < count:
        u = _uniform(words)
        v = _uniform(words)
        square = u * u + v * v
        if 0 < square < 1:
            scale = math.sqrt(-2 * math.log(square) / square)
            values += [deviation * (scale * v), deviation * (scale * u)]
    return values[:count]


def _uniform(words: "Words") -> float:
    # Returns a draw from -1 to 1, made of 53 bits from two words.
    high = next(words) >> 5
    low = next(words) >> 6
    return (high << 26 | low) / 2**52 - 1


def _seeded_state(seed: "int | None") -> "array[int]":
    # Spreads a seed, or a fresh one, over the twister's 624 words.
    state = array("I", range(624))
    x = state[0] = int.from_bytes(os.urandom(4), "little") if seed is None else seed
    for i in range(1, 624):
        x = state[i] = (1812433253 * (x ^ (x >> 30)) + i) & 0xFFFFFFFF
    return state


def _words(seed: "int | None") -> "Words":
    # An endless stream of random 32-bit integers. On a PC, section 11 swaps in a quicker twin.
    state = _seeded_state(seed)
    while True:
        for i in range(624):
            x = (state[i] & 0x80000000) | (state[(i + 1) % 624] & 0x7FFFFFFF)
            x = state[i] = state[(i + 397) % 624] ^ (x >> 1) ^ ((x & 1) * 0x9908B0DF)
            x ^= x >> 11
            x ^= (x << 7) & 0x9D2C5680
            x ^= (x << 15) & 0xEFC60000
            yield x ^ (x >> 18)


# ---- 11. What a board leaves out -----------------------------------------------------------------
# A board has no use and no room for a type checker, frames, sparse matrices, pickles or the demo.
#
# _ON_A_BOARD ends up true on MicroPython, and false on every other Python. MicroPython's compiler
# reads const(1) as 1, and so drops the block below. The others call this stand-in, which ignores
# the 1. So does a MicroPython that was built without const.


def const(value: int) -> bool:
    return sys.implementation.name == "micropython"


_ON_A_BOARD = const(1)
del const

if not _ON_A_BOARD:
    import random

    TYPE_CHECKING = False  # A type checker takes this name to be True.
    if TYPE_CHECKING:
        from fractions import Fraction
        from typing import Any, Callable, Collection, Iterable, Iterator, Sequence, TypeVar

        Data = Any  # what users pass: a list, a tuple, an array, a data frame or a sparse matrix
        Real = float | Fraction
        Vector = Collection[Any]  # A NumPy row is one, though it is no Sequence.
        Floats = list[float]
        Row = Any  # one of _DENSE, or a _SparseRow
        Rows = list[Row]
        Labels = list[Any]  # of any type that sorts
        Plane = tuple[Floats, float]
        Words = Iterator[int]  # random 32-bit integers
        Hook = Callable[[int, Floats, float], object] | None
        Model = TypeVar("Model", bound="Perceptron")

    # These two replace the versions above, which are the ones that a board keeps.

    def _plain(data: "Data") -> "Any":
        if type(data) in _DENSE or type(data) in (float, int, str, bool) or data is None:
            return data
        if hasattr(type(data), "toarray"):
            cells = math.prod(data.shape)
            wanted = "at most 10,000,000 cells; only Perceptron without standardize keeps it sparse"
            _require(cells <= 10**7, "the sparse matrix's size", cells, wanted)
        # Ways to a list come first, as pyarrow's to_numpy can fill in its nulls. Failing those,
        # toarray or to_numpy gives a NumPy array, which the second tolist finishes.
        for name in ("rows", "to_list", "to_pylist", "tolist", "toarray", "to_numpy", "tolist"):
            if hasattr(type(data), name):
                data = getattr(data, name)()
        return data

    def _words(seed: "int | None") -> "Words":
        # Python's own twister gives the same words from the same state, and takes a third off fit.
        generator = random.Random(0)
        generator.setstate((3, tuple(_seeded_state(seed)) + (624,), None))
        while True:
            yield generator.getrandbits(32)

    # One rule for names. A model reads later frames, and pandas rows, by the names that it has.

    def _headings(data: "Data") -> "Data":
        # Returns those of a frame or a pandas row. A pyarrow table's `columns` are its values.
        if hasattr(type(data), "column_names"):
            raise TypeError("a pyarrow table is not read as a frame; pass its to_pandas()")
        return data.index if hasattr(type(data), "to_list") else data.columns

    def _names(frame: "Data") -> "list[str]":
        # Returns the names to remember. There are none if some repeat, or if all are numbers,
        # which may be no more than places.
        names = list(map(str, _headings(frame)))
        has_words = any(isinstance(key, str) or not hasattr(key, "real") for key in frame.columns)
        return names if has_words and len(set(names)) == len(names) else []

    def _by_name(data: "Data", names: "Sequence[str]") -> "Data":
        # Picks the named columns from a frame or a pandas row, if the model has names.
        columns = _headings(data)
        # A frame in order is left as it is: that is quicker, and pandas would take bool names
        # for a mask.
        if not names or list(map(str, columns)) == names:
            return data
        keys = {str(key): key for key in columns}
        missing = [name for name in names if name not in keys]
        if not missing:
            return data[[keys[name] for name in names]]
        if all(type(key) is int and key == j for j, key in enumerate(columns)):
            return data  # pandas' 0, 1, 2 are places, and no names.
        raise ValueError(
            "X lacks the columns %.200r; add or rename them, or pass X.to_numpy() to go by position"
            % missing
        )

    class _SparseRow:
        # The non-zeros of one row, in column order. Its length is that of the dense row.

        def __init__(self, width: int, columns: "Vector", values: "Vector") -> None:
            self.width = width
            self.columns = columns
            self.values = values

        def __len__(self) -> int:
            return self.width

    def _sparse_rows(X: "Data", width: "int | None") -> "Rows":
        # Checks a sparse matrix as _rows would, and returns the non-zeros of each row.
        shape = X.shape
        _require(
            len(shape) == 2 and 0 not in shape,
            "X.shape",
            shape,
            "rows by columns; take one row as X[[i]]",
        )
        _require(shape[1] <= 2**24, "X.shape", shape, "at most 16,777,216 wide")
        _require(width in (None, shape[1]), "X.shape", shape, "%s columns wide" % width)

        X = X.tocsr(copy=True)
        X.sum_duplicates()  # This also puts each row in column order.
        rows = []
        edges = X.indptr.tolist()
        for i, (start, stop) in enumerate(zip(edges, edges[1:])):
            columns = X.indices[start:stop].tolist()
            values = X.data[start:stop].tolist()
            if not _are_numbers(values):
                for j, value in zip(columns, values):
                    _feature(value, "X[%d][%d]" % (i, j))
            # Arrays keep a row's numbers side by side, which makes training faster.
            rows.append(_SparseRow(shape[1], array("I", columns), array("d", values)))
        return rows

    def _sparse_scores(w: "Data", b: "Data", rows: "Rows") -> "Floats":
        # Scores sparse rows with no pass over w, since a bad weight spoils any score that uses it.
        # If anything is amiss there are no scores, and the full check must convert or refuse it.
        try:
            scores = [_score(w, x, b) for x in rows]
        except (ArithmeticError, LookupError, TypeError, ValueError):
            return []
        return scores if len(rows[0]) == len(w) and _are_numbers(scores) else []

    def _migrate(model: Perceptron, state: "Any") -> None:
        # Fills in a blank model for pickle and copy, from the state of this or any earlier release.
        fields, slots = state if isinstance(state, tuple) else (state, {})  # a pair with __slots__
        fields = fields.copy()  # With copy.copy, these are the first model's own.
        fields.setdefault("min_margin", 0)
        fields.pop("_is_cost_lent", None)
        if "_cost" in fields:
            fields["cost_"] = fields.pop("_cost")
        if "_state" in fields:  # It has the keys of to_dict.
            rebuilt = Perceptron.from_dict(dict(fields.pop("_state"), format=1))
            fields = dict(vars(rebuilt), **fields)
        if "_layout" in fields and not hasattr(fields["_layout"], "strain"):
            fields["_layout"].strain = [0] * len(fields["_layout"].means)
        if isinstance(fields.get("cost_"), list):  # It grows in place, so a copy needs its own.
            fields["cost_"] = fields["cost_"].copy()
        vars(model).update(fields)
        for name, value in slots.items():
            setattr(model, name, value)

    Perceptron.__setstate__ = _migrate  # type: ignore[attr-defined]

    if __name__ == "__main__":
        X, y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
        fit = primal(X, y)
        print("Rows %r with labels %r give\n%r\n%r" % (X, y, fit, dual(X, y)))
        print(plot_regions(X, y, fit.predict, width=30, height=6))


# Copyright (c) 2026 The perceptron-reference authors
#
# Permission is hereby granted, free of charge, to any person obtaining a copy of this software and
# associated documentation files (the "Software"), to deal in the Software without restriction,
# including without limitation the rights to use, copy, modify, merge, publish, distribute,
# sublicense, and/or sell copies of the Software, and to permit persons to whom the Software is
# furnished to do so, subject to the following conditions:
#
# The above copyright notice and this permission notice shall be included in all copies or
# substantial portions of the Software.
#
# THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT
# NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
# NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
# DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT
# OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
