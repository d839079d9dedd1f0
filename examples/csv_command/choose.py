"""Choose the columns to learn from, and the kind of each."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import (
    Collection,
)

from .cells import WHOLE, category_of, is_number, to_number
from .columns import Columns, categories_in
from .labels import NO_FEATURES
from .marks import MAX_CATEGORIES
from .table import Table

PANDAS_BLANK = re.compile(r"Unnamed: \d+(\.\d+)*")  # what pandas calls a column with no name
MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    r"\d{4}-\d\d\b|\d[-/]\d\d?[-/]\d|\d\.\d\d?\.\d{4}|\d:\d\d"  # in figures, or a time
    rf"|{MONTH}\W+(\d\d?\W+)?\d{{4}}|\d\W{MONTH}\W+\d"  # with the month's name
)


def choose(
    table: Table, label: int, ignored: Collection[int], coded: Collection[int]
) -> tuple[Columns, list[int]]:
    """Return the columns to learn from, and the counters: those that only number the rows.

    The `coded` columns are categories, whatever they look like.
    """
    named = {j for j in range(table.width) if not table.is_unnamed(j)} - {label, *ignored}
    by_pandas = {j for j in named if PANDAS_BLANK.fullmatch(table.name(j)) and j not in coded}
    # What pandas named is as good as unnamed, so it is tried only if no other column will do.
    for places in (named - by_pandas, by_pandas):
        columns, counters = sort_by_kind(table, label, sorted(places), coded)
        if columns.features():
            return columns, counters
        if counters:  # Row numbers are better than no feature at all.
            return replace(columns, numbers=counters), []
    raise ValueError(NO_FEATURES)


def sort_by_kind(
    table: Table, label: int, places: list[int], coded: Collection[int]
) -> tuple[Columns, list[int]]:
    """Return the numbers and categories among these columns, and apart from them the counters."""
    columns = Columns(table.names, table.width, label, [], {})
    counters = []
    for j in places:
        cells = table.filled(j)
        if j in coded or is_category(cells):
            values = categories_in(row[j] for row in table.rows.values())
            # For this limit only, 007 and 7 count once.
            count = len({to_number(v) if WHOLE.fullmatch(v) else v for v in values if v})
            if count > MAX_CATEGORIES:
                raise ValueError(
                    f"{table.name(j)} has {count} values, over the limit of {MAX_CATEGORIES} for"
                    " --category; group them, or --ignore it"
                )
            if len(values) > 1 or j in coded:
                columns.categories[j] = values
        elif is_row_number(cells):
            counters.append(j)
        elif table.is_numeric(j):
            columns.numbers.append(j)
    return columns, counters


def is_category(cells: list[str]) -> bool:
    """Say whether these cells repeat a few values, and hold too many words to be typing errors."""
    # Words must fill over a tenth of the cells, and two at least. The values must appear twice each
    # on average, and some value must be no date.
    words = len(cells) - sum(map(is_number, cells))
    if words <= max(1, len(cells) // 10):
        return False
    values = set(map(category_of, cells))
    are_few = len(values) <= min(MAX_CATEGORIES, len(cells) // 2)
    return are_few and not all(map(DATE.search, values))


def is_row_number(cells: list[str]) -> bool:
    """Say whether these cells count upwards by one, apart from a few gaps."""
    # Every step must rise, and nine in ten of them by exactly one.
    if not all(map(WHOLE.fullmatch, cells)):
        return False
    numbers = list(map(to_number, cells))
    steps = [after - before for before, after in zip(numbers, numbers[1:])]
    return min(steps, default=0) > 0 and 10 * steps.count(1) >= 9 * len(steps)


def is_like_an_id(cells: list[str]) -> bool:
    """Say whether these are many different whole numbers that fill at least half their range."""
    if len(cells) < 20 or not all(cell.isdecimal() for cell in cells):
        return False
    numbers = set(map(to_number, cells))
    return len(numbers) == len(cells) and max(numbers) - min(numbers) < 2 * len(cells)
