"""The label's column, and its classes."""

from __future__ import annotations

import re
from collections import Counter
from typing import Collection, Iterator

from .cells import WHOLE, bare_number, class_of, fold, is_bare, is_missing, most
from .console import listing
from .own_columns import own_columns
from .table import Table

MAX_CLASSES = 100
NO_FEATURES = "no column of numbers or categories besides the label; check the separator"


# ---- The column


def default_label(table: Table) -> int:
    """Return the last column, unless it plainly holds no classes."""
    last = table.width - 1
    if last == 0:
        raise ValueError(NO_FEATURES)
    counts = class_counts(table, last)
    if last in own_columns(table, ()):
        fault = "holds a model's own answers"
    elif not counts:
        fault = "is empty"
    elif are_mostly_alone(counts):
        fault = "has %d values, most of them in one row only" % len(counts)
    else:
        return last
    raise ValueError("the last column, %s, %s; %s" % (table.name(last), fault, advice(table, last)))


def advice(table: Table, label: int) -> str:
    """Name the columns that could be the label in this one's place."""
    others = sorted(set(range(table.width)) - {label, *own_columns(table, ())})
    names = [table.name(j) for j in others if could_be_labels(class_counts(table, j))]
    return "give --label" + (", which could be " + " or ".join(names[:9]) if names else "")


def class_counts(table: Table, j: int) -> Counter[str]:
    return Counter(class_of(cell) for cell in table.cells(j) if not is_missing(cell))


def are_mostly_alone(counts: Counter[str]) -> bool:
    """Say whether most rows are the only one of their class. A few may just be mistyped."""
    return most(counts[name] == 1 for name in counts.elements())


def could_be_labels(counts: Counter[str]) -> bool:
    """Say whether a column repeats a few values: words, or numbers with many rows to each."""
    are_measurements = len(counts) > 10 and most(map(is_bare, counts))
    if are_measurements and sum(counts.values()) < 10 * len(counts):
        return False
    return 2 <= len(counts) <= MAX_CLASSES and not are_mostly_alone(counts)


# ---- The classes


def classes_in(table: Table, j: int) -> dict[str, list[str]]:
    """Return each class with its spellings. Answers take the first of them."""
    counts = table.counts(j)
    alike: dict[str, list[str]] = {}
    for cell in counts:
        if not is_missing(cell) or is_na_a_class(cell, counts):
            alike.setdefault(class_of(cell), []).append(cell)
    if len(alike) > MAX_CLASSES:
        fault = "has %d classes, over the limit of %d" % (len(alike), MAX_CLASSES)
        raise ValueError("%s %s; %s" % (table.name(j), fault, advice(table, j)))

    classes = {}
    for name, spellings in alike.items():
        if is_bare(spellings[0]):
            check_one_number(table, j, spellings)
            classes[name] = spellings
        elif len(alike) == 1 or does_case_matter(spellings, counts):
            classes.update({spelling: [spelling] for spelling in spellings})
        else:
            classes[name] = sorted(spellings, key=lambda spelling: -counts[spelling])
    return classes


def is_na_a_class(cell: str, labels: Collection[str]) -> bool:
    """Say whether a cell that reads as missing is sodium, or North America."""
    if cell == "Na":
        return True
    if fold(cell) != "na":
        return False
    code = "[A-Z]{2}" if cell == "NA" else "[a-z]{2}"
    codes = [other for other in labels if other != cell and re.fullmatch(code, other)]
    return len(codes) >= 3 or any(fold(other) in ("emea", "apac") for other in labels)


def does_case_matter(spellings: list[str], counts: Counter[str]) -> bool:
    """Say whether these are two classes like hid and hId, and not one that is often mistyped."""
    sizes = [counts[spelling] for spelling in spellings]
    has_hump = any(
        a.islower() and b.isupper() for word in spellings for a, b in zip(word, word[1:])
    )
    return len(spellings) == 2 and max(sizes) < 2 * min(sizes) and has_hump


def check_one_number(table: Table, j: int, spellings: list[str]) -> None:
    """Refuse 1.1 beside 1.10, which may be two versions. Spreadsheets do write 1 as 1.0 at will."""
    if len(spellings) > 1 and not all(map(WHOLE.fullmatch, spellings)):
        fault = "and %r are one number; spell them alike, or add a letter to each" % spellings[0]
        raise ValueError(table.remark(j, spellings[1], fault))


def labels_of(table: Table, j: int, classes: dict[str, list[str]]) -> dict[int, str]:
    """Return the class on each line that has one."""
    names = {spelling: name for name, spellings in classes.items() for spelling in spellings}
    return {line: names[cells[j]] for line, cells in table.rows.items() if cells[j] in names}


def lone_labels(table: Table, j: int, y: dict[int, str]) -> Iterator[str]:
    """Point out a class of one row. At the top or the bottom it is likely no data at all."""
    counts = Counter(y.values())
    for line, name in y.items():
        if counts[name] == 1:
            alone = "line %d: no other row has the label %.60r" % (line, table.rows[line][j])
            if line in (min(table.rows), max(table.rows)):
                raise ValueError(
                    f"{alone}; correct it, remove a total or a title,"
                    " or put a letter in each header name"
                )
            yield alone


def label_notes(
    heading: str, classes: dict[str, list[str]], learnt: Collection[str]
) -> Iterator[str]:
    """Name the classes that were lost, merged or kept apart. Doubt a label of many fractions."""
    if lost := [cells[0] for name, cells in classes.items() if name not in learnt]:
        yield "these classes are not learnt, for want of a usable cell: " + listing(lost)
    merged = [cells for cells in classes.values() if len(cells) > 1 and not is_bare(cells[0])]
    if merged:
        spellings = (cell for cells in merged for cell in cells)
        yield "labels that differ only in case are one class: " + listing(spellings)
    alike = Counter(map(fold, classes))
    if apart := [name for name in classes if alike[fold(name)] > 1]:
        yield "these labels are kept apart, though they differ only in case: " + listing(apart)
    numbers = [bare_number(name) for name in classes if is_bare(name)]
    if len(numbers) > 10 and any(number % 1 for number in numbers):
        yield "the label, %s, looks like a measurement; check --label" % heading


# ---- At --load


def class_named(cell: str, spellings: dict[str, str]) -> str | None:
    """Return the saved class that a cell names: as it was spelt, or else the only one like it."""
    for name, spelling in spellings.items():
        if spelling == cell:
            return name
    if is_missing(cell):
        return None
    alike = [name for name, spelling in spellings.items() if class_of(spelling) == class_of(cell)]
    return alike[0] if len(alike) == 1 else None


def is_label(cell: str, spellings: dict[str, str]) -> bool:
    return is_missing(cell) or class_named(cell, spellings) is not None


def lines_with_no_label(table: Table, j: int, spellings: dict[str, str]) -> list[int]:
    """Return the lines with a gap for a label, blank rows aside. NA is no gap if it is a class."""
    gaps = set(filter(is_missing, table.counts(j))).difference(spellings.values())
    return [line for line, cells in table.rows.items() if cells[j] in gaps and any(cells)]


def known_labels(table: Table, j: int, spellings: dict[str, str]) -> dict[int, str]:
    """Return the model's class on each line that has a label, and refuse any other label."""
    classes: dict[str, list[str]] = {}
    for cell in table.counts(j):
        name = class_named(cell, spellings)
        if name is not None:
            classes.setdefault(name, []).append(cell)
        elif not is_missing(cell):
            raise ValueError(table.remark(j, cell, "is none of the model's classes; check --label"))
    return labels_of(table, j, classes)
