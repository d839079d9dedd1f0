"""What classify_csv.py prints about a table and a model."""

from __future__ import annotations

import math
import re
from collections import Counter
from itertools import combinations
from statistics import mean
from typing import Sequence

from console import note, printable, say
from features import Columns
from multiclass import Committee, OneVsOne
from perceptron import Perceptron
from rows import is_number, most, to_number
from table import Table

WEIGHTIEST = 5  # how many features to list
DRESSED_NUMBER = re.compile(
    r"-?[$€£¥]?\s?-?"  # a currency before it
    r"(\d+|\d{1,3}([.,'\s]\d{3})+)([.,]\d+)?"  # digits, which may be grouped in thousands
    r"\s?[$€£¥%]?"  # a currency or a percent sign after it
)


def describe(
    table: Table,
    label: int,
    columns: Columns,
    counters: list[int],
    ignored: list[int],
    dropped: int,
) -> None:
    def listed(places: Sequence[int]) -> str:
        return ", ".join(map(table.name, places))

    features = columns.features()
    skipped = sorted(set(range(table.width)) - {label, *features, *counters, *ignored})
    used = listed(features) if table.names else "%d columns" % len(features)
    say("label: %s; features: %s" % (table.name(label), used))
    say("skipped text or unnamed columns: %s" % (listed(skipped) or "none"))
    say("dropped %d rows with missing values" % dropped)
    if columns.categories:
        say("read as categories: %s" % listed(list(columns.categories)))
    if counters:
        say("left out as row numbers: %s" % listed(counters))
    if ignored:
        say("left out by --ignore: %s" % listed(ignored))


def note_doubts(table: Table, label: int, columns: Columns, ignored: list[int]) -> None:
    """Point out the columns that are probably not being used as their owner meant."""
    for j in sorted(set(range(table.width)) - {label, *columns.numbers, *ignored}):
        are_dressed = most(bool(DRESSED_NUMBER.fullmatch(cell)) for cell in table.filled(j))
        if are_dressed and not table.is_numeric(j):
            fix = "remove any currency, percent sign or thousands mark"
            note("%s is read as text; to use it as numbers, %s" % (table.name(j), fix))

    if "predicted" in map(table.name, [label, *columns.features()]):
        note("predicted may hold a model's own answers; if so, give --label and --ignore predicted")

    numbers = [to_number(cell) for cell in set(table.filled(label)) if is_number(cell)]
    if len(numbers) > 10 and any(number % 1 for number in numbers):
        note("the label, %s, looks like a measurement; check --label" % table.name(label))


def report(truth: list[str], guesses: list[str], usual: str, names: dict[str, str]) -> None:
    """Print the accuracy beside that of always guessing `usual`, and the confusion table."""
    pairs = Counter(zip(truth, guesses))
    classes = sorted(names)
    accuracy = sum(pairs[name, name] for name in classes) / len(truth)
    baseline = truth.count(usual) / len(truth)
    say(f"accuracy: {accuracy:.3f} (majority-class baseline {baseline:.3f}, on {len(truth)} rows)")

    grid = [["true \\ predicted"] + [printable(names[guess]) for guess in classes]]
    for true in classes:
        grid.append([printable(names[true])] + [str(pairs[true, guess]) for guess in classes])
    widths = [max(map(len, column)) for column in zip(*grid)]
    for row in grid:
        say("  ".join(cell.rjust(width) for cell, width in zip(row, widths)))


def explain(
    committee: Committee, groups: list[range], features: dict[int, str], spellings: dict[str, str]
) -> None:
    """Print the weightiest features, each with the class that a higher value points to."""
    named_groups = [[j for j in group if j in features] for group in groups]
    pulls = class_pulls(committee, named_groups)
    ranked = []
    for j, feature in features.items():
        pull = {name: pulls[name][j] for name in pulls}
        # Two classes are pulled by w and -w, so for them this is the size of the one weight.
        weight = (max(pull.values()) - min(pull.values())) / 2
        if weight > 0:
            ranked.append((weight, printable(feature), max(pull, key=pull.__getitem__)))
    ranked.sort(key=lambda entry: entry[0], reverse=True)
    del ranked[WEIGHTIEST:]

    if ranked:
        say("weightiest columns (weight x deviation), and the class that each points to:")
        width = max(len(feature) for _, feature, _ in ranked)
        for weight, feature, name in ranked:
            say("  %-*s  %5.2f  -> %s" % (width, feature, weight, spellings[name]))


def class_pulls(committee: Committee, groups: list[list[int]]) -> dict[str, list[float]]:
    """Return each class's scaled weights: its own model's, or the mean over its pairs."""
    scaled = [scaled_weights(model, groups) for model in committee.models_]
    if not isinstance(committee, OneVsOne):
        return dict(zip(committee.classes_, scaled))

    contests: dict[str, list[list[float]]] = {name: [] for name in committee.classes_}
    for (first, second), weights in zip(combinations(committee.classes_, 2), scaled):
        contests[first].append([-w for w in weights])
        contests[second].append(weights)
    return {name: list(map(mean, zip(*lists))) for name, lists in contests.items()}


def scaled_weights(model: Perceptron, groups: list[list[int]]) -> list[float]:
    """Return each weight times its feature's deviation, since a raw one reflects the unit."""
    saved = model.to_dict()
    scaled = [w * deviation for w, deviation in zip(model.w_, saved["deviations"])]
    # A row has one value in each group of categories, so only the differences between their
    # weights count. Measured from the group's mean, a weight has the sign that it acts with.
    shares = saved["means"]
    for group in groups:
        total = sum(shares[j] for j in group)
        usual = sum(model.w_[j] * shares[j] for j in group) / total if total else 0
        for j in group:
            scaled[j] = (model.w_[j] - usual) * math.sqrt(shares[j] * (1 - shares[j]))
    return scaled
