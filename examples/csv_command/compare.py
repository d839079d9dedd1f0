"""Hold a table's columns against what they were in training, before a model answers it."""

from __future__ import annotations

from statistics import median
from typing import Collection, Iterator

from .amounts import numbers_in
from .cells import category_of
from .columns import NumberColumn
from .console import few, listing
from .labels import lines_with_no_label
from .layout import Layout
from .model import Model
from .outliers import is_beyond, without
from .table import Table
from .ticks import TickColumn

# Fewer rows may just be unusual. So a refusal takes this many rows that show the fault.
ENOUGH_ROWS = 10
MAX_SWAY = 2  # the most that a counter may add to a score, or take from it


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


def compare(
    table: Table,
    layout: Layout,
    model: Model,
    gaps: dict[int, int],
    medians: dict[int, float],
    trusted: Collection[int],
) -> list[str]:
    """Return notes on the columns that are unlike their training values, or refuse the table."""
    notes = dict(far_columns(table, layout, model, medians))
    faults = {j: notes[j] for j in notes if len(table.rows) - gaps[j] >= ENOUGH_ROWS}
    unlabelled = (
        [] if layout.label is None else lines_with_no_label(table, layout.label, model.spellings)
    )
    # A counter may be far too, but its own message has the ways out that suit it.
    faults.update(moved_counters(table, layout, model, medians, lines=unlabelled or table.rows))
    faults.update(zeros_for_blanks(table, layout, trusted, unlabelled))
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
        # One new value may be next month's. And a model that lacks some of training's own values
        # cannot call the rest unknown.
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
    """Yield each column of numbers that is far from what every contest saw, or has shrunk."""
    contests = model.committee.to_dict()["models"]
    for (j, column), span in zip(layout.columns, layout.spans()):
        if j not in medians or not isinstance(column, NumberColumn):
            continue
        middle = medians[j]
        k = span.start
        # Far is a median over four deviations from the mean, and outside training's whole range.
        is_far = all(abs(middle - c["means"][k]) > 4 * c["deviations"][k] for c in contests)
        is_outside = not column.low <= middle <= column.high
        # A smaller unit can hide inside a range that reaches down to 0. But small values are
        # nothing new to a column that is skewed, or lies about 0.
        is_steady = all(c["deviations"][k] < abs(c["means"][k]) for c in contests)
        is_unlike = (is_far and is_outside) or (is_steady and column.has_shrunk(table.counts(j)))
        if is_unlike and column.low < column.high:  # A constant has no weight.
            fault = (
                f"{table.name(j)} is far from its training values: its median is {middle:.6g}, and"
                f" they were usually {column.usual:.6g}; check its unit and the order of the"
                " columns, give --ignore to answer without it, or --number to answer with it"
            )
            yield j, fault


def moved_counters(
    table: Table, layout: Layout, model: Model, medians: dict[int, float], lines: Collection[int]
) -> Iterator[tuple[int, str]]:
    """Yield each column that counts on from training on these lines, enough to sway a contest."""
    for (j, column), span in zip(layout.columns, layout.spans()):
        if j not in medians or not isinstance(column, NumberColumn):
            continue
        if len(lines) == len(table.rows) and medians[j] <= column.bulk[1]:
            continue  # This spares most columns a second reading.
        amounts = column.whole_amounts_above_bulk(table.rows[line][j] for line in lines)
        if len(set(amounts)) < ENOUGH_ROWS:
            continue
        middle = median(amounts)
        # A squeezed column is known to have real values far out, as far as training went. Asking
        # that these be far too stops one mistyped ID from hiding a counter that has just moved on.
        is_familiar = (
            column.is_squeezed and is_beyond(middle, column.bulk, spans=1) and middle <= column.high
        )
        weight = max(abs(contest.w_[span.start]) for contest in model.committee.models_)
        if not is_familiar and weight * abs(middle - column.usual) > MAX_SWAY:
            fault = (
                f"{table.name(j)} is far enough past its training values to sway the answers: its"
                f" median is {middle:.6g}, and they were usually {column.usual:.6g}; check its unit"
                " and the order of the columns; if it is an ID, train again with --ignore, and if"
                " it is an amount that grows, give --number"
            )
            yield j, fault


def zeros_for_blanks(
    table: Table, layout: Layout, trusted: Collection[int], unlabelled: list[int]
) -> Iterator[tuple[int, str]]:
    """Yield each column of ticks that learnt zeros apart from blanks, and here has only zeros."""
    ticks = {j: c for j, c in layout.used().items() if isinstance(c, TickColumn)}
    # A blank row shows how the file writes an empty box only if every column is one of boxes.
    whole = [line for line, cells in table.rows.items() if any(cells) or len(ticks) == table.width]
    for j, column in ticks.items():
        if j in trusted or not column.zero_share:
            continue
        for part, lines in [("the file", whole), ("the rows with no label", unlabelled)]:
            numbers = numbers_in(table, j, table.counts_on(j, lines), column.mark)
            has_gaps = sum(without(numbers, column.codes).values()) < len(lines)
            if numbers[0] >= ENOUGH_ROWS and not has_gaps:
                fault = (
                    f"{table.name(j)} has {numbers[0]} zeros and no blank in {part}, but the model"
                    " has learnt a 0 there apart from a blank; blank them if they mean unticked, or"
                    " give --number if they mean what they did in training"
                )
                yield j, fault
                break
