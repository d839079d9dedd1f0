"""Find a saved model's columns in another table."""

from __future__ import annotations

import re
from collections import Counter
from functools import partial
from typing import Collection

from .cells import (
    are_numbers,
    category_of,
    could_be_number,
    fold,
    is_bare,
    is_gap,
    is_missing,
    most,
)
from .header import Hints
from .labels import is_label
from .layout import Layout
from .model import Model
from .table import Table

# ---- Before the table is read


def hints_from(model: Model, label: str | None) -> Hints:
    return Hints(
        headings=model.layout.header,
        is_data=partial(is_data, model),
        is_one_column=partial(is_one_column, model, label),
        keeps_blank_rows=True,
        are_blanks_usable=all(column.can_use("") for _, column in model.layout.columns),
    )


def is_data(model: Model, cells: list[str]) -> bool:
    """Say whether a row with words in it is surely data, and neither a header nor a title."""
    # It must have no heading, enough numbers, and a word that is a class, a category or a gap.
    if set(map(fold, model.layout.header)) & {fold(cell) for cell in cells if cell}:
        return False
    numbers = [cell for cell in cells if could_be_number(cell) or is_gap(cell)]
    if len(numbers) < len(model.layout.numbers()):
        return False
    known = known_values(model.layout) | set(map(category_of, model.spellings.values()))
    words = [cell for cell in cells if cell and not is_bare(cell)]
    return any(is_gap(word) or category_of(word) in known for word in words)


def known_values(layout: Layout) -> set[str]:
    return {value for column in layout.categories().values() for value in column.values}


def is_one_column(model: Model, label: str | None, text: str) -> bool:
    """Say whether each line is one cell of the model's only column, commas, spaces and all."""
    layout = model.layout
    if len(layout.columns) > 1 or label:
        return False
    lines = [line for line in text[:100_000].split("\n") if line.strip()][:100]
    heading = fold(layout.header[min(layout.used())]) if layout.header else None
    known = known_values(layout)
    rows = [[line] if category_of(line) in known else pieces(line) for line in lines]

    end = 0 if layout.label == 0 else -1  # where a label would stand
    if most(len(row) > 1 and is_label(row[end], model.spellings) for row in rows):
        return False
    if layout.numbers() and not any(could_be_number(line.strip(' "')) for line in lines):
        return False
    if heading in [fold(line).strip(' "') for line in lines[:10]]:
        return True
    # With no heading, the columns go by place. So any that the model left out may be there too.
    is_among_others = any(fold(cell) == heading for row in rows[:10] for cell in row)
    return layout.width == 2 and not is_among_others


def pieces(line: str) -> list[str]:
    """Cut a line wherever it might be split into cells."""
    cut = re.split("[,;|\t]", line)
    return [piece.strip(' "') for piece in (cut if len(cut) > 1 else line.split())]


# ---- The places of the columns


def found_in(table: Table, model: Model, label: int | None, ignore: list[str]) -> Layout:
    """Return the model's layout as it stands in this table, which may lack the label."""
    trained = model.layout
    # --ignore may name a column of the training file that this one lacks.
    lacking = set(map(fold, trained.header)) - set(map(fold, table.names))
    absent = lacking & set(map(fold, ignore))
    ignored = {table.find(column) for column in ignore if fold(column) not in absent}
    needed = {j for j in trained.used() if not absent or fold(trained.header[j]) not in absent}
    if trained.header and table.names:
        places = places_by_name(table, trained.header, needed)
    else:
        places = places_in_order(table, model, label)
    if label is None and trained.label is not None:
        label = places.get(trained.label)

    read = {j: places[j] for j in needed if places[j] not in ignored}
    for j in read.values():
        if j == label:
            raise ValueError("%s is one of the model's features; check --label" % table.name(j))
        if table.is_unnamed(j):
            raise ValueError("%s has no name; remove it if it is an index" % table.name(j))
    columns = [(read.get(j), column) for j, column in trained.used().items()]
    return Layout(table.names, table.width, label, columns)


def places_by_name(table: Table, header: list[str], needed: Collection[int]) -> dict[int, int]:
    """Map each column to the one with its name. Case counts where it tells two apart."""
    if table.names == header:
        return {j: j for j in range(len(header))}
    exact: dict[str, list[int]] = {}
    folded: dict[str, list[int]] = {}
    for j, name in enumerate(table.names):
        exact.setdefault(name, []).append(j)
        folded.setdefault(fold(name), []).append(j)

    same = Counter(header)
    alike = Counter(map(fold, header))
    places = {}
    for j, name in enumerate(header):
        matches = exact.get(name, [])
        if not matches and alike[fold(name)] == 1:
            matches = folded.get(fold(name), [])
        if len(matches) == 1 and same[name] == 1:
            places[j] = matches[0]
        elif j in needed:
            raise ValueError(
                f"{len(matches)} columns match the model's {name!r};"
                " give the file the header that the model was trained on"
            )
    return places


def places_in_order(table: Table, model: Model, label: int | None) -> dict[int, int]:
    """Map each column by its place. Only the label may have moved or gone."""
    width = model.layout.width
    if width not in (table.width, table.length, table.width + 1):
        raise ValueError(
            f"{table.width} columns, where the model had {width};"
            " keep every column but the label, even those that it left out"
        )
    others = [j for j in range(width) if j != model.layout.label]
    if table.width == width - 1:
        check_that_the_label_went(table, model, label)
    if width not in (table.width, table.length):
        return dict(zip(others, range(table.width)))
    if label is None:
        return {j: j for j in range(width)}
    return dict(zip(others, [j for j in range(width) if j != label]))


def check_that_the_label_went(table: Table, model: Model, label: int | None) -> None:
    """Refuse a table that is one column short, if the label seems to be there still."""
    # Then what went was a column that the model left out, and the features may have moved.
    trained = model.layout
    assert trained.label is not None
    numbers = trained.numbers()
    unused = set(range(trained.width)) - {trained.label, *trained.used()}
    suspects = set()  # where the label would stand, had an unused column gone instead
    next_number = None  # the nearest column of numbers to the right of j
    for j in reversed(range(trained.width)):
        if j in numbers:
            next_number = j
        # Had an unused column gone, the next column of numbers would have moved left.
        if j in unused and (next_number is None or are_numbers(table.cells(next_number - 1))):
            suspects.add(trained.label - 1 if j < trained.label else trained.label)
    if suspects and label is not None:
        suspects.add(label)

    for j in suspects:
        cells = [cell for cell in table.cells(j) if not is_missing(cell)]
        labels = {cell for cell in set(cells) if is_label(cell, model.spellings)}
        if most(cell in labels for cell in cells):
            fault = (
                "looks like a label, so a column that the model left out may be missing;"
                f" give the file all {trained.width} columns"
            )
            raise ValueError(table.remark(j, cells[0], fault))
