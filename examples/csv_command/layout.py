"""Where a model's columns stand in a table, and the rows of features that they make of it."""

from __future__ import annotations

from array import array
from typing import Iterator, NamedTuple, Sequence

from .cells import is_missing
from .columns import CategoryColumn, Column, NumberColumn
from .table import Table

MAX_CELLS = 50_000_000  # rows times features, which is as many numbers as 100 MB can hold


class Layout(NamedTuple):
    header: list[str]
    width: int
    label: int | None
    # Each column with its place, in the order of their features: numbers, and then categories.
    # A column that is ignored at --load has no place.
    columns: Sequence[tuple[int | None, Column]]

    def used(self) -> dict[int, Column]:
        return {j: column for j, column in self.columns if j is not None}

    def numbers(self) -> dict[int, NumberColumn]:
        return {j: c for j, c in self.used().items() if isinstance(c, NumberColumn)}

    def categories(self) -> dict[int, CategoryColumn]:
        return {j: c for j, c in self.used().items() if isinstance(c, CategoryColumn)}

    def spans(self) -> list[range]:
        """Return, for each column, the places of its features in a row of them."""
        spans = []
        start = 0
        for _, column in self.columns:
            spans.append(range(start, start + len(column.usual_features())))
            start = spans[-1].stop
        return spans

    def feature_names(self, table: Table) -> list[str]:
        columns = self.used().items()
        return [name for j, c in columns for name in c.feature_names(table.name(j), table.cells(j))]

    def feature_rows(self, table: Table) -> Iterator[tuple[int, array[float]]]:
        """Yield each line that has a usable cell, with its features."""
        count = self.spans()[-1].stop
        if count * len(table.rows) > MAX_CELLS:
            raise ValueError(
                f"{len(table.rows)} rows of {count} features is over the limit of {MAX_CELLS:,}"
                " cells; --ignore some text columns"
            )
        numbers = self.numbers()
        categories = self.categories()
        for line, cells in table.rows.items():
            if not has_a_usable_cell(cells, numbers, categories):
                continue
            x: list[float] = []
            for j, column in self.columns:
                x += column.usual_features() if j is None else column.features(cells[j])
            yield line, array("d", x)  # An array takes a quarter of a list's memory.


def has_a_usable_cell(
    cells: list[str], numbers: dict[int, NumberColumn], categories: dict[int, CategoryColumn]
) -> bool:
    if any(column.can_use(cells[j]) for j, column in numbers.items()):
        return True
    # Among categories alone, a row of gaps may mean something: no box is ticked.
    known = (cells[j] for j, column in categories.items() if column.can_use(cells[j]))
    return any(not numbers or not is_missing(cell) for cell in known)
