"""Find a saved model's columns in another table."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import (
    Collection,
)

from .cells import fold, most
from .columns import Columns
from .labels import class_of
from .table import Table


def found_in(
    columns: Columns, table: Table, label: int | None, classes: Collection[str]
) -> Columns:
    """Return these columns as they stand in another table, which may lack the label."""
    if columns.header and table.names:
        places = places_by_name(columns, table)
    else:
        places = places_in_order(columns, table, label, classes)
    if label is None and columns.label is not None:
        label = places.get(columns.label)
    found = replace(
        columns,
        header=table.names,
        width=table.width,
        label=label,
        numbers=[places[j] for j in columns.numbers],
        categories={places[j]: values for j, values in columns.categories.items()},
    )
    if label is not None and label in found.features():
        raise ValueError("%s is one of the model's features; check --label" % table.name(label))
    for j in found.features():
        if table.is_unnamed(j):
            raise ValueError("%s has no name; remove it if it is an index" % table.name(j))
    return found


def places_by_name(columns: Columns, table: Table) -> dict[int, int]:
    """Map each column to the one with its name. Case counts where it tells two apart."""
    if table.names == columns.header:
        return {j: j for j in range(columns.width)}
    alike = Counter(map(fold, columns.header))
    exact: dict[str, list[int]] = {}
    folded: dict[str, list[int]] = {}
    for j, name in enumerate(table.names):
        exact.setdefault(name, []).append(j)
        folded.setdefault(fold(name), []).append(j)

    features = set(columns.features())
    twins = {name for name, count in Counter(columns.header).items() if count > 1}
    places = {}
    for j, name in enumerate(columns.header):
        matches = exact.get(name, [])
        if not matches and alike[fold(name)] == 1:
            matches = folded.get(fold(name), [])
        if len(matches) == 1 and name not in twins:
            places[j] = matches[0]
        elif j in features:
            raise ValueError(
                f"{len(matches)} columns match the model's {name!r};"
                " give the file the header that the model was trained on"
            )
    return places


def places_in_order(
    columns: Columns, table: Table, label: int | None, classes: Collection[str]
) -> dict[int, int]:
    """Map each column by its place. Only the label may have moved or gone."""
    others = [j for j in range(columns.width) if j != columns.label]
    is_one_short = table.width == columns.width - 1
    if is_one_short:
        check_that_the_label_went(columns, table, label, classes)
    if columns.width in (table.width, table.length):
        if label is None:
            return {j: j for j in range(columns.width)}
        return dict(zip(others, [j for j in range(columns.width) if j != label]))
    if is_one_short:
        return dict(zip(others, range(table.width)))
    raise ValueError(
        f"{table.width} columns, where the model had {columns.width};"
        " keep every column but the label, even those that it left out"
    )


def check_that_the_label_went(
    columns: Columns, table: Table, label: int | None, classes: Collection[str]
) -> None:
    """Refuse a table that is one column short, if the label seems to be there still."""
    # Then what went was a column that the model left out, and the features may have moved.
    assert columns.label is not None
    numbers = set(columns.numbers)
    unused = set(range(columns.width)) - {columns.label, *columns.features()}
    suspects = set()  # where the label would stand, had an unused column gone instead
    next_number = None  # the nearest column of numbers to the right of j
    for j in reversed(range(columns.width)):
        if j in numbers:
            next_number = j
        elif j in unused:
            # Had this column gone, the next column of numbers would have moved left.
            if next_number is None or table.is_numeric(next_number - 1):
                suspects.add(columns.label - 1 if j < columns.label else columns.label)
    if suspects and label is not None:
        suspects.add(label)

    for j in suspects:
        if most(class_of(cell) in classes for cell in table.filled(j)):
            fault = (
                "looks like a label, so a column that the model left out may be missing;"
                f" give the file all {columns.width} columns"
            )
            raise ValueError(table.remark(min(table.rows), j, fault))
