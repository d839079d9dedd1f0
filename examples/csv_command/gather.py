"""Take from a table what training needs: its columns, its features and its labels."""

from __future__ import annotations

from argparse import Namespace
from array import array
from collections import Counter
from typing import Collection, NamedTuple

from .amounts import checked_unit, doubtful, guessed_mark, numbers_in, settled_mark
from .choose import (
    ANSWERS,
    CATEGORIES,
    CODES,
    IGNORED,
    NUMBERS,
    UNNAMED,
    choose,
    do_few_fill_half,
)
from .columns import MAX_CATEGORIES, CategoryColumn, Column, NumberColumn, category_counts
from .console import few
from .holdout import HOLD_OUT_EVERY, find_cases
from .labels import classes_in, default_label, label_notes, labels_of, lone_labels
from .layout import Layout
from .own_columns import own_columns
from .reports import code_notes, describe, gap_notes, squeeze_notes
from .table import Table
from .ticks import as_ticks


class Dataset(NamedTuple):
    layout: Layout
    X: dict[int, array[float]]  # by line number
    y: dict[int, str]  # the class on each line that is learnt from
    repeats: dict[int, int]  # for each later row of a case, the first line with its ID
    spellings: dict[str, str]  # how the table spells each class
    feature_names: list[str]
    summary: list[str]  # what became of the columns and the rows
    notes: list[str]


def gather(table: Table, args: Namespace) -> Dataset:
    label = table.find(args.label) if args.label else default_label(table)
    classes = classes_in(table, label)
    labelled = labels_of(table, label, classes)
    given = given_fates(table, label, [cells[0] for cells in classes.values()], args)
    fates = choose(table, label, given, labelled)
    check_enough(table, label, labelled)
    id_column, repeats = find_cases(table, fates, labelled)

    layout = learn_columns(table, label, fates, given, labelled)
    X = dict(layout.feature_rows(table))
    y = {line: name for line, name in labelled.items() if line in X}
    if len(y) < len(labelled):  # A row that is left out must leave no trace in the columns.
        check_enough(table, label, y, *code_notes(table, layout, as_trained=layout))
        layout = learn_columns(table, label, fates, given, y)
        X.update(layout.feature_rows(table))
    spellings = {name: classes[name][0].rstrip() for name in sorted(set(y.values()))}

    notes = few(lone_labels(table, label, labelled))
    for j in filter(table.is_unnamed, map(table.find, args.category + args.number)):
        notes.append("%s has no name, so no flag can use it; name it in the header" % table.name(j))
    notes += label_notes(table.name(label), classes, spellings)
    gaps = {j: round(column.gap_share * len(y)) for j, column in layout.numbers().items()}
    notes += code_notes(table, layout, as_trained=layout)
    notes += squeeze_notes(table, layout)
    notes += gap_notes(table, gaps)
    summary = list(describe(table, label, layout, fates, id_column, labelled, y))
    return Dataset(layout, X, y, repeats, spellings, layout.feature_names(table), summary, notes)


def check_enough(table: Table, label: int, y: dict[int, str], *notes: str) -> None:
    """Refuse to learn from one class, or from so few rows that none could be held out."""
    counts = Counter(y.values())
    if len(counts) < 2 or max(counts.values()) < HOLD_OUT_EVERY:
        fault = (
            f"too few classes or rows in {table.name(label)} (classes: {len(counts)}; rows with a"
            f" label and a usable cell: {len(y)} of {len(table.rows)}); check --label"
        )
        if len(counts) == 1 and "" in table.cells(label):
            fault += "; if a blank there is a class too, fill the blanks with its name"
        raise ValueError("; ".join([fault, *notes]))


def given_fates(table: Table, label: int, classes: list[str], args: Namespace) -> dict[int, str]:
    """Return the fates that need no guess: by a flag, or by the column's heading."""
    numbers = set(map(table.find, args.number))
    categories = set(map(table.find, args.category))
    if both := numbers & categories:
        raise ValueError("%s has both --number and --category; choose one" % table.name(min(both)))
    fates = dict.fromkeys(own_columns(table, classes), ANSWERS)
    fates.update(dict.fromkeys(numbers, NUMBERS))
    fates.update(dict.fromkeys(categories, CATEGORIES))
    fates.update(dict.fromkeys(map(table.find, args.ignore), IGNORED))
    fates.update(dict.fromkeys(filter(table.is_unnamed, range(table.width)), UNNAMED))
    fates.pop(label, None)
    return fates


def learn_columns(
    table: Table, label: int, fates: dict[int, str], given: Collection[int], lines: Collection[int]
) -> Layout:
    """Learn each chosen column from these lines."""
    units = {j: checked_unit(table, j) for j in fates if fates[j] == NUMBERS}
    settled = settled_mark(table, units)
    mark = settled or guessed_mark(table, doubtful(table, units))
    columns: list[tuple[int, Column]] = []
    other_lines = [line for line in table.rows if line not in lines]
    for j, unit in units.items():
        labelled = numbers_in(table, j, table.counts_on(j, lines), mark or ".")
        unlabelled = numbers_in(table, j, table.counts_on(j, other_lines), mark or ".")
        column = NumberColumn.learn(
            labelled, unlabelled, len(lines), unit, mark, bool(settled), is_trusted=j in given
        )
        columns.append((j, as_ticks(column, labelled, len(lines))))
    for j in [j for j in fates if fates[j] in (CATEGORIES, CODES)]:
        cells = table.counts_on(j, lines)
        if not do_few_fill_half(category_counts(cells)):
            raise ValueError(
                f"{table.name(j)} has so many values that its {MAX_CATEGORIES} commonest fill under"
                " half the rows; group them, or --ignore it"
            )
        columns.append((j, CategoryColumn.learn(cells, table.counts(j))))
    return Layout(table.names, table.width, label, columns)
