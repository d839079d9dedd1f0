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
    if unit == "%":  # 0.2 may stand beside 10%, but a 20 has more likely lost its sign.
        strays += [cell for cell in table.cells(j) if is_bare(cell) and abs(bare_number(cell)) > 1]
    if not strays:
        return unit

    wanted = "a number in %r" % unit if unit else "a number"
    fault = "is not %s (%d such in that column); correct it, or blank it" % (wanted, len(strays))
    if len(cells) <= MAX_CATEGORIES:
        fault += "; for a column of codes, train with --category"
    if not table.names and strays[0] == table.rows[min(table.rows)][j]:
        fault += "; if it is the header, put a letter in each name"
    raise ValueError(table.remark(j, strays[0], fault))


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
    """Return the mark in a 1.200 that nothing settles, unless it may well group thousands."""
    if table.separator == "," or not doubts:
        return "."
    marks = {"," if "," in cell else "." for _, cell in doubts}
    for j, cell in dict(reversed(doubts)).items():  # the first of each column
        wholes = [to_number(other, ".") for other in table.counts(j) if not HAS_MARK.search(other)]
        if len(marks) > 1 or any(whole > 0 for whole in filter(None, wholes)):  # such as 900
            raise ValueError(table.remark(j, cell, AMBIGUOUS))
    return marks.pop()


def mark_at_load(table: Table, columns: dict[int, NumberColumn]) -> str:
    """Return the mark. Where nothing settles it, the training values must bear the guess out."""
    if mark := settled_mark(table, columns):
        return mark
    doubts = doubtful(table, columns)
    if doubts and all(columns[j].has_met(cell) for j, cell in doubts):
        return columns[doubts[0][0]].mark

    mark = guessed_mark(table, doubts)
    for j, cell in doubts:
        ours = abs(to_number(cell, mark) or 0)
        theirs = abs(to_number(cell, OTHER_MARK[mark]) or 0)
        # One is 1,000 times the other. By ratio, 30 times the smaller is about halfway.
        was_large = abs(columns[j].usual) > 30 * min(ours, theirs)
        if was_large != (ours > theirs):
            raise ValueError(table.remark(j, cell, AMBIGUOUS))
    return mark
