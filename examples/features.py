"""Turn the columns of a Table into features and labels, for classify_csv.py."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Collection, Iterable, Iterator, Sequence

from console import note
from rows import fold, is_missing, is_number, most, to_number
from table import MAX_CATEGORIES, Table, listing

MAX_CLASSES = 100
MAX_CELLS = 50_000_000  # rows times features, which is as many numbers as 100 MB can hold
RARE = 0.01  # A category is rare below this share of the rows.
NO_FEATURES = "no column of numbers or categories besides the label; check the separator"
WHOLE = re.compile(r"[-+\u2212]?\d{1,15}([.,]00?)?")
PANDAS_BLANK = re.compile(r"Unnamed: \d+(\.\d+)*")  # what pandas calls a column with no name
MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    r"\d{4}-\d\d\b|\d[-/]\d\d?[-/]\d|\d\.\d\d?\.\d{4}|\d:\d\d"  # in figures, or a time
    rf"|{MONTH}\W+(\d\d?\W+)?\d{{4}}|\d\W{MONTH}\W+\d"  # with the month's name
)


# ---- Labels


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


# ---- What a column is


def category_of(cell: str) -> str:
    """Return the category that a cell names. Red, red and "red." are one, and "" is missing."""
    return "" if is_missing(cell) else fold(cell).rstrip(".")


def without_zeros(value: str) -> str:
    """Take the .0 or ,00 off a whole number. Any other zero may be part of a code, as in 007."""
    return re.sub("[.,]0+", "", value) if WHOLE.fullmatch(value) else value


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


# ---- The columns that a model reads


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

    def read(self, table: Table) -> dict[int, Sequence[float]]:
        """Return the features by line number, without the rows that lack a number."""
        return dict(self.iter_rows(table))

    def iter_rows(self, table: Table) -> Iterator[tuple[int, Sequence[float]]]:
        """Yield the items of read(table) one by one."""
        count = len(self.numbers) + sum(map(len, self.categories.values()))
        if count * len(table.rows) > MAX_CELLS:
            raise ValueError(
                f"{len(table.rows)} rows of {count} features is over the limit of {MAX_CELLS:,}"
                " cells; --ignore some text columns"
            )
        for line, x in table.iter_numbers(self.numbers):
            for j, values in self.categories.items():
                category = category_among(table.rows[line][j], *values)
                x += [category == value for value in values]
            yield line, array("d", x)  # An array takes a quarter of a list's memory.

    def groups(self) -> list[range]:
        """Return the places, in a row of `read`, of the values of each column of categories."""
        groups = []
        start = len(self.numbers)
        for values in self.categories.values():
            groups.append(range(start, start + len(values)))
            start += len(values)
        return groups

    def common_features(self, table: Table) -> dict[int, str]:
        """Name the features by their places in a row of `read`, but for the rarest categories.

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

    def note_new_values(self, table: Table, lines: Collection[int] | None = None) -> None:
        """Point out each column that has an unknown value on one of these lines."""
        lines = table.rows if lines is None else lines  # Only released programs give none.
        for j, values in self.categories.items():
            new = [line for line in lines if category_among(table.rows[line][j], *values) is None]
            if new:
                note(
                    f"{table.name(j)} is new to the model in {table.tally(j, new)};"
                    f" spell it as in training ({listing(values)}), or train again with such rows"
                )

    def note_respelt_fractions(self, table: Table, lines: Collection[int]) -> None:
        """Point out each column in which a code such as 1.10 is read as the known 1.1."""
        for j, values in self.categories.items():
            fractions = [value for value in values if is_number(value) and to_number(value) % 1]
            if not fractions:  # Most columns have none, and a pass over their cells is slow.
                continue
            for line in lines:
                known = category_among(table.rows[line][j], *values)
                if known in fractions and known != category_of(table.rows[line][j]):
                    doubt = f"is read as {known!r}; if those are two codes, train again with both"
                    note(table.remark(line, j, doubt))
                    break

    def sole_heading(self) -> str:
        """Return the name of the only feature, or "" if it has none or there are others."""
        features = self.features()
        return self.header[features[0]] if self.header and len(features) == 1 else ""

    def found_in(self, table: Table, label: int | None, classes: Collection[str]) -> Columns:
        """Return these columns as they stand in another table, which may lack the label."""
        if self.header and table.names:
            places = self._places_by_name(table)
        else:
            places = self._places_in_order(table, label, classes)
        if label is None and self.label is not None:
            label = places.get(self.label)
        found = replace(
            self,
            header=table.names,
            width=table.width,
            label=label,
            numbers=[places[j] for j in self.numbers],
            categories={places[j]: values for j, values in self.categories.items()},
        )
        if label is not None and label in found.features():
            raise ValueError("%s is one of the model's features; check --label" % table.name(label))
        for j in found.features():
            if table.is_unnamed(j):
                raise ValueError("%s has no name; remove it if it is an index" % table.name(j))
        return found

    def _places_by_name(self, table: Table) -> dict[int, int]:
        """Map each column to the one with its name. Case counts where it tells two apart."""
        if table.names == self.header:
            return {j: j for j in range(self.width)}
        alike = Counter(map(fold, self.header))
        exact: dict[str, list[int]] = {}
        folded: dict[str, list[int]] = {}
        for j, name in enumerate(table.names):
            exact.setdefault(name, []).append(j)
            folded.setdefault(fold(name), []).append(j)

        features = set(self.features())
        twins = {name for name, count in Counter(self.header).items() if count > 1}
        places = {}
        for j, name in enumerate(self.header):
            matches = exact.get(name, [])
            if not matches and alike[fold(name)] == 1:
                matches = folded.get(fold(name), [])
            if len(matches) == 1 and name not in twins:
                places[j] = matches[0]
            elif j in features:
                raise ValueError(
                    f"{len(matches)} columns match the model's {name!r};"
                    " give the file the header that the model was trained on"
                )
        return places

    def _places_in_order(
        self, table: Table, label: int | None, classes: Collection[str]
    ) -> dict[int, int]:
        """Map each column by its place. Only the label may have moved or gone."""
        others = [j for j in range(self.width) if j != self.label]
        is_one_short = table.width == self.width - 1
        if is_one_short:
            self._check_that_the_label_went(table, label, classes)
        if self.width in (table.width, table.length):
            if label is None:
                return {j: j for j in range(self.width)}
            return dict(zip(others, [j for j in range(self.width) if j != label]))
        if is_one_short:
            return dict(zip(others, range(table.width)))
        raise ValueError(
            f"{table.width} columns, where the model had {self.width};"
            " keep every column but the label, even those that it left out"
        )

    def _check_that_the_label_went(
        self, table: Table, label: int | None, classes: Collection[str]
    ) -> None:
        """Refuse a table that is one column short, if the label seems to be there still."""
        # Then what went was a column that the model left out, and the features may have moved.
        assert self.label is not None
        numbers = set(self.numbers)
        unused = set(range(self.width)) - {self.label, *self.features()}
        suspects = set()  # where the label would stand, had an unused column gone instead
        next_number = None  # the nearest column of numbers to the right of j
        for j in reversed(range(self.width)):
            if j in numbers:
                next_number = j
            elif j in unused:
                # Had this column gone, the next column of numbers would have moved left.
                if next_number is None or table.is_numeric(next_number - 1):
                    suspects.add(self.label - 1 if j < self.label else self.label)
        if suspects and label is not None:
            suspects.add(label)

        for j in suspects:
            if most(class_of(cell) in classes for cell in table.filled(j)):
                fault = (
                    "looks like a label, so a column that the model left out may be missing;"
                    f" give the file all {self.width} columns"
                )
                raise ValueError(table.remark(min(table.rows), j, fault))


# ---- Choosing the columns


def choose(
    table: Table, label: int, ignored: Collection[int], coded: Collection[int] = ()
) -> tuple[Columns, list[int]]:
    """Return the columns to learn from, and the counters: those that only number the rows.

    The `coded` columns are categories, whatever they look like.
    """
    for j in filter(table.is_unnamed, coded):
        note("%s has no name, so --category cannot use it; name it in the header" % table.name(j))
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
            # For this limit only, 007 and 7 count once, as they did in a release.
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
