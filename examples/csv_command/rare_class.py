"""Teach a model of two classes the rare one, if it has overlooked it.

Where the columns tell a rare class only weakly, b alone gives the larger class its margin. The
weights then stay near zero, and the scores rank the rows little better than chance.
"""

from __future__ import annotations

from collections import Counter
from itertools import accumulate
from typing import Sequence

from multiclass import Committee
from perceptron import Perceptron

# Repeated rows are soon learnt by heart, noise and all. So they get only two epochs, unless the
# table is so small that more fit into this number of rows.
ROWS_TO_SEE = 6000


def overlooked(committee: Committee, X: list[Sequence[float]], y: list[str]) -> tuple[str, int]:
    """Return the smaller class, and how many copies of its rows to learn from: 1 if all is well."""
    (_, many), (rare, few) = Counter(y).most_common()
    # It is overlooked if it has at most half the other's rows, and is predicted under a quarter as
    # often as it occurs.
    if many < 2 * few or committee.predict(X).count(rare) >= few / 4:
        return rare, 1
    return rare, round(many / few)


def learn_again(
    committee: Committee, X: list[Sequence[float]], y: list[str], rare: str, times: int
) -> None:
    """Give the committee's one model new weights, from so many copies of each rare row."""
    is_positive = [name == committee.classes_[1] for name in y]
    rare_rows = [i for i, name in enumerate(y) if name == rare]
    rows = list(range(len(y))) + rare_rows * (times - 1)
    balanced = Perceptron(**committee.options)
    balanced.epochs = max(2, ROWS_TO_SEE // len(rows))
    balanced.fit([X[i] for i in rows], [is_positive[i] for i in rows])

    # The committee's model takes the weights, since its saved means count each row only once.
    # The balanced model gives the rare answer far too often, and moving b corrects that.
    (model,) = committee.models_
    model.w_ = balanced.w_
    model.b_ = balanced.b_ - best_threshold(balanced.decision_function(X), is_positive)


def best_threshold(scores: list[float], is_positive: list[bool]) -> float:
    """Return the threshold that gets the most rows right, if those above it are called positive."""
    gains: Counter[float] = Counter()  # the rows that come right as the threshold passes a score
    for score, positive in zip(scores, is_positive):
        gains[score] += -1 if positive else +1
    levels = sorted(gains)
    totals = list(accumulate((gains[level] for level in levels), initial=0))
    passed = totals.index(max(totals))
    edges = [levels[0] - 1, *levels, levels[-1] + 1]
    return (edges[passed] + edges[passed + 1]) / 2
