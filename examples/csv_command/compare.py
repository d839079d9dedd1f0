"""Hold a table's columns against what they were in training, before a model answers it."""

from __future__ import annotations

from statistics import median
from typing import Collection, Iterator

from .amounts import numbers_in
from .cells import category_of
from .columns import NumberColumn
from .console import few, listing
from .layout import Layout
from .model import Model
from .table import Table
from .ticks import TickColumn

ENOUGH_ROWS = 10  # A shorter file may just be unusual, so it gets a note and no refusal.


def survey(
    table: Table, layout: Layout, units: dict[int, str], mark: str, trusted: Collection[int]
) -> tuple[Layout, dict[int, int], dict[int, float]]:
    """Give the columns of numbers this table's mark and codes, and find their gaps and medians.

    A column that is trusted, or is one of ticks, gets no median to be judged by.
    """
    columns = []
    gaps = {}
    medians = {}
    for j, column in layout.columns:
        if j is not None and isinstance(column, NumberColumn):
            numbers = numbers_in(table, j, table.counts(j), mark)
            column = column.for_a_file(numbers, units[j], mark, is_trusted=j in trusted)
            if not isinstance(column, TickColumn):
                amounts = [number for number in numbers.elements() if number not in column.codes]
                gaps[j] = len(table.rows) - len(amounts)
                if amounts and j not in trusted:
                    medians[j] = median(amounts)
                    check_percent(table, j, column, medians[j])
        columns.append((j, column))
    return layout._replace(columns=columns), gaps, medians


def check_percent(table: Table, j: int, column: NumberColumn, middle: float) -> None:
    """Refuse 60% where training had 60. As 0.6 it may well lie inside the training range."""
    if column.unit != "%" and abs(column.usual) > max(1, 10 * abs(middle)):
        for cell in table.counts(j):
            if "%" in cell:
                fault = "is far below training's usual %.6g; remove the %% signs, or give --number"
                raise ValueError(table.remark(j, cell, fault % column.usual))


def compare(table: Table, layout: Layout, model: Model, medians: dict[int, float]) -> list[str]:
    """Return notes on the columns that are unlike their training values, or refuse the table."""
    faults = dict(far_columns(table, layout, model, medians))
    notes = dict(faults)
    for j, column in layout.categories().items():
        cells = table.counts(j)
        new = [cell for cell in cells if column.value_of(cell) is None]
        if not new:
            continue
        ours = listing(map(repr, new), 5)
        theirs = listing(map(repr, column.values), 5)
        notes[j] = (
            f"{table.name(j)} is new to the model in {sum(cells[cell] for cell in new)} of"
            f" {len(table.rows)} rows ({ours}), and counts there as usual; training had {theirs}"
        )
        categories = {category_of(cell) for cell in cells} - {""}
        are_all_new = categories <= set(map(category_of, new))
        if len(categories) >= 2 and are_all_new and column.is_complete:
            faults[j] = (
                f"the model knows no value of {table.name(j)}, which has {ours} where training had"
                f" {theirs}; respell them, or give --ignore to answer without that column"
            )

    if faults and len(table.rows) >= ENOUGH_ROWS:
        first, *others = faults
        more = "; also check " + listing(map(table.name, others), 9) if others else ""
        raise ValueError(faults[first] + more)
    return few(notes.values())


def far_columns(
    table: Table, layout: Layout, model: Model, medians: dict[int, float]
) -> Iterator[tuple[int, str]]:
    """Yield each column of numbers whose median is far from the mean that every contest saw."""
    contests = model.committee.to_dict()["models"]
    for (j, column), span in zip(layout.columns, layout.spans()):
        if j not in medians or not isinstance(column, NumberColumn):
            continue
        middle = medians[j]
        k = span.start
        is_far = all(abs(middle - c["means"][k]) > 4 * c["deviations"][k] for c in contests)
        is_outside = not column.low <= middle <= column.high
        if is_far and is_outside and column.low < column.high:  # A constant has no weight.
            fault = (
                f"{table.name(j)} is far from its training values: its median is {middle:.6g}, and"
                f" they were usually {column.usual:.6g}; check its unit and the order of the"
                " columns, give --ignore to answer without it, or --number to use it as it stands"
            )
            yield j, fault
