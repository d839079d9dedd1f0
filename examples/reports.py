"""What classify_csv.py prints about a table and a model."""

from __future__ import annotations

import math
import re
from collections import Counter
from heapq import nlargest
from itertools import combinations
from statistics import mean, median, pstdev
from typing import Mapping, Sequence, Tuple

from console import note, printable, say
from features import Columns, is_like_an_id
from multiclass import Committee, OneVsOne
from perceptron import Perceptron
from rows import is_number, most, to_number
from table import Table

Moments = Mapping[int, Sequence[Tuple[float, float]]]  # by column, each model's mean and deviation

WEIGHTIEST = 5  # how many columns to list
WIDEST = 120  # the most characters across a confusion table
SCORE = "score for "  # and then a class: the heading that --scores writes
DRESSED_NUMBER = re.compile(
    r"-?[$€£¥]?\s?-?"  # a currency before it
    r"(\d+|\d{1,3}([.,'\s]\d{3})+)([.,]\d+)?"  # digits, which may be grouped in thousands
    r"\s?[$€£¥%]?"  # a currency or a percent sign after it
)


# ---- The table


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
    note_dwarfing_values(table, columns.numbers, {})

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


def note_dwarfing_values(table: Table, numbers: list[int], trained: Moments) -> None:
    """Point out a value such as -9999, which lies past a column's others by five times their span.

    Under ten distinct values are too few to show a span. Such a column is judged only where its
    usual range is known from training, as two deviations each way from the mean.
    """
    for j in numbers:
        first_spellings = {to_number(cell): cell for cell in reversed(table.filled(j))}
        values = sorted(first_spellings)
        bounds = []
        if len(values) < 10:
            if j not in trained:
                continue
            bounds = [centre + k * deviation for centre, deviation in trained[j] for k in (-2, 2)]
        for value in {values[0], values[-1]}:
            others = [other for other in values if other != value] + bounds
            low, high = min(others), max(others)
            if max(low - value, value - high) > 5 * (high - low):
                line = min(n for n in table.rows if table.rows[n][j] == first_spellings[value])
                note(table.remark(line, j, "dwarfs that column; blank it if it means missing"))


def note_far_columns(table: Table, moments: Moments) -> None:
    """Point out each column of numbers whose median is far from the mean that every model saw."""
    for j, pairs in moments.items():
        middle = median(map(to_number, table.filled(j)))
        if all(abs(middle - usual) > 4 * deviation for usual, deviation in pairs):
            trained = mean(usual for usual, _ in pairs)
            note(
                f"{table.name(j)} is far from its training values: its median is {middle:.6g}, and"
                f" they averaged about {trained:.6g}; check its unit, and the order of the columns"
            )


# ---- The accuracy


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


# ---- The weightiest columns
# A feature's pull on a class is its weight for that class, in units that can be compared. `groups`
# holds the places of each column of categories, and X and y are the training rows. Released
# programs give no rows, and then the deviations that the models saved stand in for theirs.


def explain(
    committee: Committee,
    groups: list[range],
    features: dict[int, str],
    spellings: dict[str, str],
    X: Sequence[Sequence[float]] = (),
    y: Sequence[str] = (),
) -> None:
    """Print the weightiest columns, each by its most telling feature and that one's class."""
    pulls = class_pulls(committee, groups, X, y)
    numbers = sorted(set(features).difference(*groups))
    columns = [range(j, j + 1) for j in numbers] + groups

    entries = []
    for column in columns:
        weight = column_weight(pulls, column)
        named = [j for j in column if j in features]
        if weight > 0 and named:
            _, strongest, name = max((pulls[name][j], j, name) for name in pulls for j in named)
            entries.append((printable(features[strongest]), weight, spellings[name]))
    weightiest = nlargest(WEIGHTIEST, entries, key=lambda entry: entry[1])

    if weightiest:
        say("weightiest columns, by the deviation each adds to the score:")
        width = max(len(feature) for feature, _, _ in weightiest)
        for feature, weight, name in weightiest:
            say("  %-*s  %5.2f  -> %s" % (width, feature, weight, name))


def column_weight(pulls: dict[str, list[float]], column: range) -> float:
    """Return half the distance between the two classes that a column pulls most differently."""
    # Two classes are pulled by w and -w, so for them this is the length of w.
    by_class = [pull[column.start : column.stop] for pull in pulls.values()]
    return max(math.dist(one, other) for one, other in combinations(by_class, 2)) / 2


def class_pulls(
    committee: Committee,
    groups: Sequence[Sequence[int]],
    X: Sequence[Sequence[float]] = (),
    y: Sequence[str] = (),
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
    model: Perceptron, groups: Sequence[Sequence[int]], X: Sequence[Sequence[float]] = ()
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
