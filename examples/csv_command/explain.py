"""List the weightiest columns.

A feature's pull on a class is its weight for that class, in units that can be compared. `groups`
holds the places of each column of categories, and X and y are the training rows.
"""

from __future__ import annotations

import math
from heapq import nlargest
from itertools import combinations
from statistics import mean, pstdev
from typing import Iterator, Sequence

from multiclass import Committee, OneVsOne
from perceptron import Perceptron

from .console import printable
from .layout import Layout

WEIGHTIEST = 5  # how many columns to list


def explain(
    committee: Committee,
    layout: Layout,
    features: list[str],
    spellings: dict[str, str],
    X: Sequence[Sequence[float]],
    y: Sequence[str],
) -> Iterator[str]:
    """Yield the weightiest columns, each by its most telling feature and that one's class."""
    spans = layout.spans()
    pulls = class_pulls(committee, spans[len(layout.numbers()) :], X, y)
    entries = []
    for span in spans:
        weight = column_weight(pulls, span)
        named = [j for j in span if features[j]]
        if weight > 0 and named:
            _, strongest, name = max((pulls[name][j], j, name) for name in pulls for j in named)
            entries.append((printable(features[strongest]), weight, spellings[name]))
    weightiest = nlargest(WEIGHTIEST, entries, key=lambda entry: entry[1])

    if weightiest:
        yield "weightiest columns, by the deviation each adds to the score:"
        width = max(len(feature) for feature, _, _ in weightiest)
        for feature, weight, name in weightiest:
            yield "  %-*s  %5.2f  -> %s" % (width, feature, weight, name)


def column_weight(pulls: dict[str, list[float]], column: range) -> float:
    """Return half the distance between the two classes that a column pulls most differently."""
    # Two classes are pulled by w and -w, so for them this is the length of w.
    by_class = [pull[column.start : column.stop] for pull in pulls.values()]
    return max(math.dist(one, other) for one, other in combinations(by_class, 2)) / 2


def class_pulls(
    committee: Committee,
    groups: Sequence[Sequence[int]],
    X: Sequence[Sequence[float]],
    y: Sequence[str],
) -> dict[str, list[float]]:
    """Return each class's scaled weights: its own model's, or the mean over its pairs."""
    if not isinstance(committee, OneVsOne):
        scaled = [scaled_weights(model, groups, X) for model in committee.models_]
        return dict(zip(committee.classes_, scaled))

    contests: dict[str, list[list[float]]] = {name: [] for name in committee.classes_}
    for (first, second), model in zip(combinations(committee.classes_, 2), committee.models_):
        rows = [x for x, name in zip(X, y) if name in (first, second)]
        weights = scaled_weights(model, groups, rows)
        contests[first].append([-w for w in weights])
        contests[second].append(weights)
    return {name: list(map(mean, zip(*lists))) for name, lists in contests.items()}


def scaled_weights(
    model: Perceptron, groups: Sequence[Sequence[int]], X: Sequence[Sequence[float]]
) -> list[float]:
    """Scale each column's weights, so that their length is the deviation it adds to the score."""
    saved = model.to_dict()
    scaled = [w * deviation for w, deviation in zip(model.w_, saved["deviations"])]
    for j in set(range(len(scaled))).difference(*groups):
        column = [x[j] for x in X]
        if len(set(column)) == 2:  # Then what was saved is their gap, and not the deviation.
            scaled[j] = model.w_[j] * pstdev(column)

    # A column of categories adds one weight to each row's score, that of the row's value. The
    # variance of what it adds is the sum over its values of share * (weight - mean weight)^2.
    shares = saved["means"]
    for group in groups:
        usual = sum(model.w_[j] * shares[j] for j in group)
        for j in group:
            scaled[j] = (model.w_[j] - usual) * math.sqrt(shares[j])
    return scaled
