"""Turn the columns that a model reads into features."""

from __future__ import annotations

from array import array
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import (
    Collection,
    Iterable,
    Iterator,
    Sequence,
)

from .cells import WHOLE, category_of, without_zeros
from .labels import class_of
from .marks import iter_numbers
from .table import Table

MAX_CELLS = 50_000_000  # rows times features, which is as many numbers as 100 MB can hold
RARE = 0.01  # A category is rare below this share of the rows.


def categories_in(cells: Iterable[str]) -> list[str]:
    """Return the distinct categories, in order. 1 and 1.0 are one, but 01 and 1 are two."""
    spellings: dict[str, str] = {}
    for value in sorted(set(map(category_of, cells))):
        spellings.setdefault(without_zeros(value), value)
    return list(spellings.values())


@lru_cache(10_000)
def category_among(cell: str, *values: str) -> str | None:
    """Find a cell among the values: as spelt, then without .0, then as the first equal number."""
    value = category_of(cell)
    if value in values:
        return value
    same = [known for known in values if without_zeros(known) == without_zeros(value)]
    if not same and (len(value) <= 15 or WHOLE.fullmatch(value)):  # A float blurs longer codes.
        same = [known for known in values if class_of(known) == class_of(value)]
    return same[0] if same else None


@dataclass
class Columns:
    """Where the label and the features stand in a table of this header and width."""

    header: list[str]
    width: int
    label: int | None
    numbers: list[int]
    categories: dict[int, list[str]]  # Each value of such a column becomes a feature of 0 or 1.

    def features(self) -> list[int]:
        return sorted([*self.numbers, *self.categories])

    def iter_rows(self, table: Table) -> Iterator[tuple[int, Sequence[float]]]:
        """Yield each line with its features, unless it lacks a number."""
        count = len(self.numbers) + sum(map(len, self.categories.values()))
        if count * len(table.rows) > MAX_CELLS:
            raise ValueError(
                f"{len(table.rows)} rows of {count} features is over the limit of {MAX_CELLS:,}"
                " cells; --ignore some text columns"
            )
        for line, x in iter_numbers(table, self.numbers):
            for j, values in self.categories.items():
                category = category_among(table.rows[line][j], *values)
                x += [category == value for value in values]
            yield line, array("d", x)  # An array takes a quarter of a list's memory.

    def groups(self) -> list[range]:
        """Return the places, in a row, of the values of each column of categories."""
        groups = []
        start = len(self.numbers)
        for values in self.categories.values():
            groups.append(range(start, start + len(values)))
            start += len(values)
        return groups

    def common_features(self, table: Table) -> dict[int, str]:
        """Name the features by their places in a row, but for the rarest categories.

        So few rows are too little evidence to speak for a column.
        """
        names = dict(enumerate(map(table.name, self.numbers)))
        for (j, values), places in zip(self.categories.items(), self.groups()):
            counts = Counter(category_among(cells[j], *values) for cells in table.rows.values())
            spellings = {category_of(cell): cell for cell in dict.fromkeys(table.filled(j))}
            for place, value in zip(places, values):
                if counts[value] >= RARE * len(table.rows):
                    names[place] = "%s = %s" % (table.name(j), spellings.get(value, "(missing)"))
        return names

    def learnt_from(self, table: Table, lines: Collection[int]) -> Columns:
        """Return these columns with only the categories that these lines have."""
        rows = [table.rows[line] for line in lines]
        categories = {j: categories_in(cells[j] for cells in rows) for j in self.categories}
        return replace(self, categories=categories)

    def sole_heading(self) -> str:
        """Return the name of the only feature, or "" if it has none or there are others."""
        features = self.features()
        return self.header[features[0]] if self.header and len(features) == 1 else ""
