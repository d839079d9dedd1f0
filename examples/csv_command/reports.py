"""The lines that tell what became of the columns, and how accurate the model is."""

from __future__ import annotations

import re
from collections import Counter
from statistics import mean, median
from typing import (
    Collection,
    Iterator,
    Sequence,
)

from .answers import SCORE
from .cells import category_of, is_number, most, to_number
from .choose import is_like_an_id
from .columns import Columns, category_among
from .console import listing, printable
from .marks import Moments
from .table import Table

WIDEST = 120  # the most characters across a confusion table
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
) -> Iterator[str]:
    def listed(places: Sequence[int]) -> str:
        return ", ".join(map(table.name, places))

    features = columns.features()
    skipped = sorted(set(range(table.width)) - {label, *features, *counters, *ignored})
    used = listed(features) if table.names else "%d columns" % len(features)
    yield "label: %s; features: %s" % (table.name(label), used)
    yield "skipped text or unnamed columns: %s" % (listed(skipped) or "none")
    yield "dropped %d rows with missing values" % dropped
    for fate, places in [
        ("read as categories", list(columns.categories)),
        ("left out as row numbers", counters),
        ("left out by --ignore", ignored),
    ]:
        if places:
            yield "%s: %s" % (fate, listed(places))


def note_doubts(table: Table, label: int, columns: Columns, ignored: list[int]) -> Iterator[str]:
    """Point out the columns that are probably not being used as their owner meant."""
    for j in sorted(set(range(table.width)) - {label, *columns.numbers, *ignored}):
        are_dressed = most(bool(DRESSED_NUMBER.fullmatch(cell)) for cell in table.filled(j))
        if are_dressed and not table.is_numeric(j):
            yield (
                f"{table.name(j)} is read as text; to use it as numbers,"
                " remove any currency, percent sign or thousands mark"
            )

    for j in columns.numbers:
        if is_like_an_id(table.filled(j)):
            yield "%s looks like an ID; if it is one, --ignore it" % table.name(j)
    yield from note_dwarfing_values(table, columns.numbers, {})

    for name in map(table.name, [label, *columns.features()]):
        if name == "predicted" or name.startswith(SCORE):
            yield (
                "%s may hold a model's own answers; if so, --ignore it and name the label" % name
            )

    numbers = [to_number(cell) for cell in set(table.filled(label)) if is_number(cell)]
    if len(numbers) > 10 and any(number % 1 for number in numbers):
        yield "the label, %s, looks like a measurement; check --label" % table.name(label)


def note_gaps(table: Table, places: list[int], remedy: str) -> Iterator[str]:
    """Account for the dropped rows: a line for each of these columns that has missing values."""
    for j in places:
        if lines := table.gaps(j):
            yield "%s is missing in %s; %s" % (table.name(j), table.tally(j, lines), remedy)


def note_dwarfing_values(table: Table, numbers: list[int], trained: Moments) -> Iterator[str]:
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
                yield table.remark(line, j, "dwarfs that column; blank it if it means missing")


def note_far_columns(table: Table, moments: Moments) -> Iterator[str]:
    """Point out each column of numbers whose median is far from the mean that every model saw."""
    for j, pairs in moments.items():
        middle = median(map(to_number, table.filled(j)))
        if all(abs(middle - usual) > 4 * deviation for usual, deviation in pairs):
            trained = mean(usual for usual, _ in pairs)
            yield (
                f"{table.name(j)} is far from its training values: its median is {middle:.6g}, and"
                f" they averaged about {trained:.6g}; check its unit, and the order of the columns"
            )


def report(
    truth: list[str], guesses: list[str], usual: str, names: dict[str, str]
) -> Iterator[str]:
    """Yield the accuracy beside that of always guessing `usual`, and the confusion table."""
    pairs = Counter(zip(truth, guesses))
    classes = sorted(names)
    accuracy = sum(pairs[name, name] for name in classes) / len(truth)
    baseline = truth.count(usual) / len(truth)
    yield (
        f"accuracy: {accuracy:.3f} (majority-class baseline {baseline:.3f}, on {len(truth)} rows)"
    )

    grid = [["true \\ predicted"] + [printable(names[guess]) for guess in classes]]
    for true in classes:
        grid.append([printable(names[true])] + [str(pairs[true, guess]) for guess in classes])
    widths = [max(map(len, column)) for column in zip(*grid)]
    lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths)) for row in grid]
    if len(lines[0]) > WIDEST:
        lines = ["%s: %d of %d right" % (names[k], pairs[k, k], truth.count(k)) for k in classes]
    yield from lines


def note_new_values(columns: Columns, table: Table, lines: Collection[int]) -> Iterator[str]:
    """Point out each column that has an unknown value on one of these lines."""
    for j, values in columns.categories.items():
        new = [line for line in lines if category_among(table.rows[line][j], *values) is None]
        if new:
            yield (
                f"{table.name(j)} is new to the model in {table.tally(j, new)};"
                f" spell it as in training ({listing(values)}), or train again with such rows"
            )


def note_respelt_fractions(columns: Columns, table: Table, lines: Collection[int]) -> Iterator[str]:
    """Point out each column in which a code such as 1.10 is read as the known 1.1."""
    for j, values in columns.categories.items():
        fractions = [value for value in values if is_number(value) and to_number(value) % 1]
        if not fractions:  # Most columns have none, and a pass over their cells is slow.
            continue
        for line in lines:
            known = category_among(table.rows[line][j], *values)
            if known in fractions and known != category_of(table.rows[line][j]):
                doubt = f"is read as {known!r}; if those are two codes, train again with both"
                yield table.remark(line, j, doubt)
                break
