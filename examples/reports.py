"""What classify_csv.py prints about a table and a model."""

from __future__ import annotations

import math
import re
from collections import Counter
from itertools import combinations
from statistics import mean, median
from typing import Sequence

from console import note, printable, say
from features import Columns, is_like_an_id
from multiclass import Committee, OneVsOne
from perceptron import Perceptron
from rows import is_number, most, to_number
from table import Table

WEIGHTIEST = 5  # how many columns to list
WIDEST = 120  # the most characters across a confusion table
SCORE = "score for "  # and then a class: the heading that --scores writes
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
    for fate, places in [
        ("read as categories", list(columns.categories)),
        ("left out as row numbers", counters),
        ("left out by --ignore", ignored),
    ]:
        if places:
            say("%s: %s" % (fate, listed(places)))


def note_doubts(table: Table, label: int, columns: Columns, ignored: list[int]) -> None:
    """Point out the columns that are probably not being used as their owner meant."""
    for j in sorted(set(range(table.width)) - {label, *columns.numbers, *ignored}):
        are_dressed = most(bool(DRESSED_NUMBER.fullmatch(cell)) for cell in table.filled(j))
        if are_dressed and not table.is_numeric(j):
            note(
                f"{table.name(j)} is read as text; to use it as numbers,"
                " remove any currency, percent sign or thousands mark"
            )

    for j in columns.numbers:
        if is_like_an_id(table.filled(j)):
            note("%s looks like an ID; if it is one, --ignore it" % table.name(j))

    for name in map(table.name, [label, *columns.features()]):
        if name == "predicted" or name.startswith(SCORE):
            note("%s may hold a model's own answers; if so, --ignore it and name the label" % name)

    numbers = [to_number(cell) for cell in set(table.filled(label)) if is_number(cell)]
    if len(numbers) > 10 and any(number % 1 for number in numbers):
        note("the label, %s, looks like a measurement; check --label" % table.name(label))


def note_gaps(table: Table, places: list[int], remedy: str) -> None:
    """Account for the dropped rows: a line for each of these columns that has missing values."""
    for j in places:
        if lines := table.gaps(j):
            note("%s is missing in %s; %s" % (table.name(j), table.tally(j, lines), remedy))


def note_far_columns(table: Table, moments: dict[int, Sequence[tuple[float, float]]]) -> None:
    """Point out each column of numbers whose median is far from the mean that every model saw."""
    for j, pairs in moments.items():
        middle = median(map(to_number, table.filled(j)))
        if all(abs(middle - usual) > 4 * deviation for usual, deviation in pairs):
            trained = mean(usual for usual, _ in pairs)
            note(
                f"{table.name(j)} is far from its training values: its median is {middle:.6g}, and"
                f" they averaged about {trained:.6g}; check its unit, and the order of the columns"
            )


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
    lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths)) for row in grid]
    if len(lines[0]) > WIDEST:
        lines = ["%s: %d of %d right" % (names[k], pairs[k, k], truth.count(k)) for k in classes]
    say(*lines)


def explain(
    committee: Committee, groups: list[range], features: dict[int, str], spellings: dict[str, str]
) -> None:
    """Print the weightiest columns, each by its most telling feature and that one's class."""
    pulls = class_pulls(committee, groups)
    numbers = [range(j, j + 1) for j in features if not any(j in group for group in groups)]
    ranked = []
    for places in numbers + groups:
        parts = [pull[places.start : places.stop] for pull in pulls.values()]
        # Two classes are pulled by w and -w, so for them this is the length of the one part.
        weight = max(math.dist(*pair) for pair in combinations(parts, 2)) / 2
        tugs = [(pulls[name][j], j, name) for name in pulls for j in places]
        common = [(tug, j, name) for tug, j, name in tugs if j in features]
        if weight > 0 and common:
            _, j, name = max(common)
            star = "*" if max(tugs) > max(common) else " "
            ranked.append((weight, printable(features[j]), star, spellings[name]))
    ranked = sorted(ranked, key=lambda entry: entry[0], reverse=True)[:WEIGHTIEST]

    if ranked:
        say("weightiest columns, by the deviation each adds to the score (* from a rare value):")
        width = max(len(entry[1]) for entry in ranked)
        for weight, feature, star, name in ranked:
            say("  %-*s  %5.2f%s -> %s" % (width, feature, weight, star, name))


def class_pulls(committee: Committee, groups: Sequence[Sequence[int]]) -> dict[str, list[float]]:
    """Return each class's scaled weights: its own model's, or the mean over its pairs."""
    scaled = [scaled_weights(model, groups) for model in committee.models_]
    if not isinstance(committee, OneVsOne):
        return dict(zip(committee.classes_, scaled))

    contests: dict[str, list[list[float]]] = {name: [] for name in committee.classes_}
    for (first, second), weights in zip(combinations(committee.classes_, 2), scaled):
        contests[first].append([-w for w in weights])
        contests[second].append(weights)
    return {name: list(map(mean, zip(*lists))) for name, lists in contests.items()}


def scaled_weights(model: Perceptron, groups: Sequence[Sequence[int]]) -> list[float]:
    """Scale the weights so that a column's have, as their length, the deviation that it adds."""
    saved = model.to_dict()
    scaled = [w * deviation for w, deviation in zip(model.w_, saved["deviations"])]
    # A column of categories adds one weight to each row's score, that of the row's value. The
    # variance of what it adds is the sum over its values of share * (weight - mean weight)^2.
    shares = saved["means"]
    for group in groups:
        usual = sum(model.w_[j] * shares[j] for j in group)
        for j in group:
            scaled[j] = (model.w_[j] - usual) * math.sqrt(shares[j])
    return scaled
