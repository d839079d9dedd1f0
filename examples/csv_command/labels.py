"""The label's column, and its classes."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import (
    Iterator,
)

from .cells import WHOLE, fold, is_missing, is_number, most, to_number
from .table import Table

MAX_CLASSES = 100
NO_FEATURES = "no column of numbers or categories besides the label; check the separator"


@lru_cache(MAX_CLASSES)  # so that the rows of a class share one string
def class_of(cell: str) -> str:
    """Return the class that a label names. Yes and yes are one class, as are 1 and 1.0."""
    return repr(to_number(cell)) if is_number(cell) else fold(cell)


def labels(table: Table, column: int, names: dict[str, str]) -> dict[int, str]:
    """Return the class on each line that has one, and store each class's spelling in `names`."""
    y = {}
    for line, cells in table.rows.items():
        cell = cells[column]
        if is_missing(cell):
            continue
        y[line] = class_of(cell)
        spelling = names.setdefault(y[line], cell)
        # Spreadsheets write 1 as 1.0 at will, but 1.1 and 1.10 may well be two versions.
        are_whole = WHOLE.fullmatch(cell) and WHOLE.fullmatch(spelling)
        if cell != spelling and is_number(cell) and not are_whole:
            fault = "and %r are one number; spell them alike, or add a letter to each" % spelling
            raise ValueError(table.remark(line, column, fault))
    if len(names) > MAX_CLASSES:
        raise ValueError(
            f"{table.name(column)} has {len(names)} classes, over the limit of {MAX_CLASSES};"
            " check --label"
        )
    return y


def default_label(table: Table) -> int:
    """Return the last column, unless it plainly holds no classes."""
    last = table.width - 1
    if last == 0:
        raise ValueError(NO_FEATURES)
    counts = Counter(map(class_of, table.filled(last)))
    if not counts:
        fault = "is empty"
    elif are_mostly_alone(counts):
        fault = "has %d values, most of them in one row only" % len(counts)
    elif len(counts) > MAX_CLASSES:
        fault = "has %d classes, over the limit of %d" % (len(counts), MAX_CLASSES)
    else:
        return last
    others = [table.name(j) for j in range(last) if could_be_labels(table.filled(j))]
    hint = ", which could be " + " or ".join(others[:10]) if others else ""
    raise ValueError("the last column, %s, %s; give --label%s" % (table.name(last), fault, hint))


def are_mostly_alone(counts: Counter[str]) -> bool:
    """Say whether most rows are the only one of their class. A few may just be mistyped."""
    return most(counts[name] == 1 for name in counts.elements())


def could_be_labels(cells: list[str]) -> bool:
    """Say whether these cells repeat a few values: words, or numbers with many rows to each."""
    counts = Counter(map(class_of, cells))
    are_measurements = len(counts) > 10 and most(map(is_number, counts))
    if are_measurements and len(cells) < 10 * len(counts):
        return False
    return 2 <= len(counts) <= MAX_CLASSES and not are_mostly_alone(counts)


def lone_labels(table: Table, y: dict[int, str], spellings: dict[str, str]) -> Iterator[str]:
    """Point out a class of one row. At the top or the bottom it is likely no data at all."""
    counts = Counter(y.values())
    ends = (min(table.rows), max(table.rows))
    for line, name in y.items():
        if counts[name] == 1:
            alone = "line %d: no other row has the label %r" % (line, spellings[name])
            if line in ends:
                raise ValueError(
                    f"{alone}; correct it, remove a total or a title,"
                    " or put a letter in each header name"
                )
            yield alone


def known_labels(table: Table, column: int, classes: dict[str, str]) -> dict[int, str]:
    """Return the model's class on each line that has a label, and refuse any other label."""
    y = labels(table, column, {})
    for line, name in y.items():
        if name not in classes:
            raise ValueError(
                table.remark(line, column, "is none of the model's classes; check --label")
            )
    return {line: classes[name] for line, name in y.items()}
