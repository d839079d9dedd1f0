"""Read a table's numbers, and find its decimal mark."""

from __future__ import annotations

import math
import re
from typing import (
    Iterator,
    Mapping,
    Sequence,
    Tuple,
)

from .cells import is_missing, is_number, to_number
from .table import Table

Moments = Mapping[int, Sequence[Tuple[float, float]]]  # by column, each model's mean and deviation
MAX_CATEGORIES = 50  # in one column
THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2}[.,]\d{3}")  # 1.200 may be 1.2 or 1200.
AMBIGUOUS = "is ambiguous; use no thousands mark, and one decimal mark throughout, as in 900.0"


def iter_numbers(table: Table, columns: list[int]) -> Iterator[tuple[int, list[float]]]:
    """Yield each line with its numbers in these columns, unless one is missing."""
    check_marks(table, columns)
    for line, cells in table.rows.items():
        x = [number_at(table, line, j) for j in columns if not is_missing(cells[j])]
        if len(x) == len(columns):
            yield line, x


def number_at(table: Table, line: int, j: int) -> float:
    cell = table.rows[line][j]
    if not is_number(cell):
        count = sum(not is_number(other) for other in table.filled(j))
        fault = f"is not a number ({count} such in that column); correct it, or remove that row"
        if len(set(table.filled(j))) <= MAX_CATEGORIES:
            fault += f"; for a column of up to {MAX_CATEGORIES} codes, train with --category"
        if not table.names and line == min(table.rows):
            fault += "; if it is the header, put a letter in each name"
        raise ValueError(table.remark(line, j, fault))
    number = to_number(cell)
    if math.isinf(number):
        raise ValueError(table.remark(line, j, "is too large; scale that column down"))
    return number


def marked(table: Table, columns: list[int], marks: str) -> Iterator[tuple[int, int]]:
    """Yield the line and column of each number that holds one of these marks."""
    has_mark = re.compile("[%s]" % marks).search
    for line, cells in table.rows.items():
        for j in columns:
            if has_mark(cells[j]) and is_number(cells[j]):
                yield line, j


def decimal_mark(table: Table, columns: list[int]) -> str:
    """Return the mark in these columns of numbers, or else in any number, or else a point."""
    # Where commas split the cells, a stray "3,7" is more likely a list than a number.
    if table.separator != "," and not any(marked(table, columns, ".,")):
        columns = [j for j in range(table.width) if not doubtful(table, [j])]
    return "," if any(marked(table, columns, ",")) else "."


def doubtful(table: Table, columns: list[int]) -> list[tuple[int, int]]:
    """Return (line, column) for each number like 1.200, unless one like 0.75 shows the mark."""
    places = []
    for line, j in marked(table, columns, ".,"):
        if not THOUSANDS.fullmatch(table.rows[line][j]):
            return []
        places.append((line, j))
    return places


def check_marks(table: Table, columns: list[int]) -> None:
    """Refuse two decimal marks in one file, and a mark that seems to group thousands."""
    first_comma = next(marked(table, columns, ","), None)
    if first_comma and any(marked(table, columns, ".")):
        raise ValueError(table.remark(*first_comma, AMBIGUOUS))

    # Two things suggest thousands: a column that also has 900, and "1,200" between commas.
    places = doubtful(table, columns)
    for j in {j for _, j in places}:
        has_whole = any(cell.isdecimal() and cell != "0" for cell in table.filled(j))
        if has_whole or (first_comma and table.separator == ","):
            line = next(line for line, column in places if column == j)
            raise ValueError(table.remark(line, j, AMBIGUOUS))


def check_thousands(table: Table, numbers: list[int], trained: Moments) -> list[str]:
    """Refuse, or return a note on, a 1.200 that may mean 1200 by the training values."""
    doubts: dict[int, str] = {}
    for line, j in doubtful(table, numbers):
        # By ratio, 30 times the number is about halfway to the reading that is 1,000 times it.
        midway = 30 * abs(to_number(table.rows[line][j]))
        if any(abs(mean) > midway for mean, _ in trained.get(j, [])):
            raise ValueError(table.remark(line, j, AMBIGUOUS))
        # A large deviation proves less, since it may be the gap to one rare value.
        if any(abs(mean) + deviation > midway for mean, deviation in trained.get(j, [])):
            doubts.setdefault(j, table.remark(line, j, AMBIGUOUS))
    return list(doubts.values())
