"""The lines that tell what became of the columns and the rows, and how accurate a model is."""

from __future__ import annotations

from collections import Counter
from typing import Collection, Iterator

from .choose import NUMBERS, advice
from .console import listing, printable
from .layout import Layout
from .table import Table

WIDEST = 120  # the most characters across a confusion table


def describe(
    table: Table,
    label: int,
    layout: Layout,
    fates: dict[int, str],
    id_column: int | None,
    labelled: Collection[int],
    learnt: Collection[int],
) -> Iterator[str]:
    """Tell what training made of each column, and which rows it left out."""
    used = sorted(layout.used())
    features = listing(map(table.name, used)) if table.names else "%d columns" % len(used)
    yield "label: %s; features: %s" % (table.name(label), features)
    told = {j: fate + advice(fate, table, j, labelled) for j, fate in fates.items()}
    for start in dict.fromkeys(told[j] for j in fates if fates[j] != NUMBERS):
        yield "%s: %s" % (start, listing(table.name(j) for j in told if told[j] == start))
    if id_column is not None:
        yield "the held-out quarter goes by cases: rows that share their " + table.name(id_column)

    gaps = {
        j: round(c.shares[0] * len(learnt))
        for j, c in layout.categories().items()
        if "" in c.values
    }
    if gaps:
        yield "a gap is one more category in: " + tally(table, gaps)
    if lines := [line for line in table.rows if line not in labelled]:
        cells = listing(repr(table.rows[line][label]) for line in lines)
        yield f"left out {len(lines)} rows with no label ({cells}; first on line {lines[0]})"
    if lines := [line for line in labelled if line not in learnt]:
        yield "left out %d rows with no usable cell (first on line %d)" % (len(lines), lines[0])


def code_notes(table: Table, layout: Layout, as_trained: Layout) -> Iterator[str]:
    """Name the codes for missing. Only a new model can take a learnt one for an amount."""
    learnt = as_trained.numbers()
    by_way_out: dict[str, list[str]] = {}
    for j, column in layout.numbers().items():
        for code in column.codes:
            way_out = "train again with --number" if code in learnt[j].codes else "give --number"
            by_way_out.setdefault(way_out, []).append("%.15g in %s" % (code, table.name(j)))
    for way_out, codes in by_way_out.items():
        yield "codes for missing (%s to keep them as amounts): %s" % (way_out, listing(codes))


def squeeze_notes(table: Table, layout: Layout) -> Iterator[str]:
    """Count the values that are squeezed."""
    columns = layout.numbers().items()
    counts = {j: sum(map(c.squeezes, table.cells(j))) for j, c in columns if c.is_squeezed}
    if any(counts.values()):
        yield "far values, squeezed nearer in order (--number keeps them): " + tally(table, counts)


def gap_notes(table: Table, gaps: dict[int, int]) -> Iterator[str]:
    """Count the gaps in the columns of numbers."""
    if any(gaps.values()):
        yield "gaps, which count as what was usual in training: " + tally(table, gaps)


def tally(table: Table, counts: dict[int, int]) -> str:
    return listing("%s (%d)" % (table.name(j), count) for j, count in counts.items() if count)


def share_right(truth: list[str], guesses: list[str], usual: str) -> str:
    """Give the accuracy, beside that of always guessing `usual`."""
    right = sum(true == guess for true, guess in zip(truth, guesses)) / len(truth)
    baseline = truth.count(usual) / len(truth)
    return f"{right:.3f} (majority-class baseline {baseline:.3f}, on {len(truth)} rows)"


def accuracy(truth: list[str], guesses: list[str], usual: str, names: dict[str, str]) -> list[str]:
    """Give the accuracy, and the confusion table."""
    pairs = Counter(zip(truth, guesses))
    classes = sorted(names)

    grid = [["true \\ predicted"] + [printable(names[guess]) for guess in classes]]
    for true in classes:
        grid.append([printable(names[true])] + [str(pairs[true, guess]) for guess in classes])
    widths = [max(map(len, column)) for column in zip(*grid)]
    lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths)) for row in grid]
    if len(lines[0]) > WIDEST:
        lines = ["%s: %d of %d right" % (names[k], pairs[k, k], truth.count(k)) for k in classes]
    return ["accuracy: " + share_right(truth, guesses, usual), *lines]
