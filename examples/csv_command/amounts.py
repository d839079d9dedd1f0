"""Read a table's columns of numbers: the unit of each, and the decimal mark that they share."""

from __future__ import annotations

import math
import re
from collections import Counter
from typing import Collection

from .cells import (
    OTHER_MARK,
    are_numbers,
    bare_number,
    dressed_or_words,
    is_bare,
    is_gap,
    parse,
    shared_unit,
    to_number,
    unit_of,
)
from .columns import MAX_CATEGORIES, NumberColumn
from .outliers import NINES
from .table import Table

HAS_MARK = re.compile(r"\d[.,]\d")
AMBIGUOUS = "is ambiguous; use no thousands mark, and one decimal mark throughout, as in 900.0"


# ---- One column


def numbers_in(table: Table, j: int, cells: Counter[str], mark: str) -> Counter[float]:
    """Count a column's numbers, given the counts of its cells."""
    numbers: Counter[float] = Counter()
    for cell, count in cells.items():
        number = to_number(cell, mark)
        if number is None:
            continue
        if math.isinf(number):
            raise ValueError(table.remark(j, cell, "is too large; scale that column down"))
        numbers[number] = numbers.get(number, 0) + count
    return numbers


def checked_unit(table: Table, j: int, known: str = "") -> str:
    """Return a column's unit, and refuse a cell that is neither a gap nor a number in it."""
    others = dressed_or_words(table.cells(j))
    if not others:
        return known
    cells = {cell for cell in table.cells(j) if not is_gap(cell)}
    unit = known or shared_unit(cells)
    strays = [cell for cell in others if unit_of(cell) not in ("", unit)]
    if unit == "%":
        strays += filter(has_lost_its_percent_sign, table.cells(j))
    if not strays:
        return unit

    wanted = "a number in %r" % unit if unit else "a number"
    remedy = (
        "write the number that it stands for, as a blank would count as the mean,"
        " or blank it if it means missing, or --ignore the column"
    )
    fault = "is not %s (%d such in that column); %s" % (wanted, len(strays), remedy)
    if len(cells) <= MAX_CATEGORIES:
        fault += "; for a column of codes, train with --category"
    if not table.names and strays[0] == table.rows[min(table.rows)][j]:
        fault += "; if it is the header, put a letter in each name"
    raise ValueError(table.remark(j, strays[0], fault))


def has_lost_its_percent_sign(cell: str) -> bool:
    """Among percents, say whether this is a 20. A 0.2 is a share, and a -99 or 999 is a code."""
    if not is_bare(cell):
        return False
    number = bare_number(cell)
    is_code = number in NINES and not 0 < number < 100
    return abs(number) > 1 and not is_code


# ---- The decimal mark
# 0.75, 38,05 and 1,200.5 can be read in only one way, so each settles the mark. 1.200 does not.


def settled_mark(table: Table, places: Collection[int]) -> str:
    """Return the mark that these columns settle, or a comma that other numbers do, or ""."""
    shown = marks_shown(table, places)
    if len(shown) > 1:
        j, point = shown["."]
        fault = "%s; %s has %.30r" % (AMBIGUOUS, table.name(j), point)
        raise ValueError(table.remark(*shown[","], fault))
    if shown or table.separator == ",":  # Between commas, a "3,7" elsewhere may well be a list.
        return "".join(shown)
    # A point in another column proves nothing, as 1.2 may be a version and 24.12 a day.
    others = [j for j in range(table.width) if j not in places and are_numbers(table.cells(j))]
    return "," if "," in marks_shown(table, others) else ""


def marks_shown(table: Table, places: Collection[int]) -> dict[str, tuple[int, str]]:
    """Return each mark that some cell settles, with the first such column and cell."""
    shown = {}
    for mark, other in OTHER_MARK.items():
        # Only a cell with this mark, or with two of the other, is worth the time to take apart.
        could_settle = re.compile(f"[{mark}]|[{other}].*[{other}]").search
        suspects = ((j, cell) for j in places for cell in filter(could_settle, table.cells(j)))
        for j, cell in suspects:
            if parse(cell, mark) and not parse(cell, other):
                shown[mark] = (j, cell)
                break
    return shown


def doubtful(table: Table, places: Collection[int]) -> list[tuple[int, str]]:
    """Return each column and cell like 1.200, in columns that do not settle the mark."""
    return [(j, cell) for j in places for cell in table.counts(j) if HAS_MARK.search(cell)]


def guessed_mark(table: Table, doubts: list[tuple[int, str]]) -> str:
    """Return the mark in a 1.200 that nothing settles, or "" if there is no such cell."""
    marks = {"," if "," in cell else "." for _, cell in doubts}
    if marks and table.separator == ",":  # Then a comma in a number can only group thousands.
        marks = {"."}
        doubts = [(j, cell) for j, cell in doubts if "." in cell]
    for j, cell in dict(reversed(doubts)).items():  # the first of each column
        if len(marks) > 1 or could_group_thousands(table, j):
            raise ValueError(table.remark(j, cell, AMBIGUOUS))
    return "".join(marks)


def could_group_thousands(table: Table, j: int) -> bool:
    """Say whether a column has a whole number, such as 900, that casts doubt on its 1.200."""
    wholes = [to_number(cell, ".") or 0 for cell in table.counts(j) if not HAS_MARK.search(cell)]
    if any(101 <= abs(whole) <= 998 for whole in wholes):
        return True
    # Where commas split the cells, a point is usually decimal, and 100 may be a limit.
    return table.separator != "," and any(whole > 0 for whole in wholes)


def mark_at_load(table: Table, columns: dict[int, NumberColumn]) -> str:
    """Return the mark. Where the file does not settle it, the training values must bear it out."""
    if mark := settled_mark(table, columns):
        return mark
    doubts = doubtful(table, columns)
    if not doubts:
        return "."
    trained = columns[doubts[0][0]]  # Every column has the same mark.
    mark = trained.mark if trained.is_mark_settled else guessed_mark(table, doubts)
    for j, cell in doubts:
        if not columns[j].bears_out(cell, mark):
            raise ValueError(table.remark(j, cell, AMBIGUOUS))
    return mark
