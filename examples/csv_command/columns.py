"""The two kinds of column. Each is learnt from cells, turns a row into features, and saves itself.

One rule serves both: a cell that cannot be used counts as what was usual in training.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Callable, Collection, Iterable, Sequence, Union

from .cells import WHOLE, category_of, class_of, is_bare, most, to_number

MAX_CATEGORIES = 50  # in one column
REST = "OTHER"  # the value beyond those. No cell is mistaken for it, as categories are lower case.
RARE = 0.01  # A value in under this share of the rows is too little evidence to be named.
# Every number of two or more nines alone, such as 99, -999 or 9999.9, that a float can hold.
NINES = {
    float(sign + "9" * whole + "." + "9" * (digits - whole))
    for sign in "+-"
    for digits in range(2, 16)
    for whole in range(1, digits + 1)
}


# ---- Numbers


@dataclass
class NumberColumn:
    """One feature for the amount. If training met gaps, a second one is 1 in a gap and else 0."""

    usual: float
    gap_share: float
    low: float
    high: float
    codes: list[float]  # the numbers that mean missing
    mark: str  # the decimal mark, or "" in a model that did not record it
    unit: str

    @classmethod
    def learn(
        cls, numbers: Counter[float], rows: int, mark: str, unit: str, is_trusted: bool
    ) -> NumberColumn:
        """Learn from each number's count in so many rows. One that counts 0 widens the range."""
        codes = [] if is_trusted else codes_among(numbers)
        amounts = {number: count for number, count in numbers.items() if number not in codes}
        gap_share = 1 - sum(amounts.values()) / rows
        low = min(amounts, default=0)
        high = max(amounts, default=0)
        return cls(usual_among(amounts), gap_share, low, high, codes, mark, unit)

    def amount(self, cell: str) -> float | None:
        number = to_number(cell, self.mark)
        return None if number in self.codes else number

    def can_use(self, cell: str) -> bool:
        return self.amount(cell) is not None

    def has_met(self, cell: str) -> bool:
        """Say whether a cell, read with training's decimal mark, is among training's values."""
        number = to_number(cell, self.mark) if self.mark else None
        return number is not None and (self.low <= number <= self.high or number in self.codes)

    def features(self, cell: str) -> Sequence[float]:
        amount = self.amount(cell)
        if self.gap_share:
            return [self.usual, 1] if amount is None else [amount, 0]
        return [self.usual if amount is None else amount]

    def usual_features(self) -> Sequence[float]:
        return [self.usual, 0] if self.gap_share else [self.usual]

    def feature_names(self, heading: str, cells: Iterable[str]) -> list[str]:
        """Name each feature, but leave a rare one blank."""
        gap = heading + " = (missing)" if self.gap_share >= RARE else ""
        return [heading, gap] if self.gap_share else [heading]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def is_sound(self) -> bool:
        has_texts = self.mark in (".", ",", "") and isinstance(self.unit, str)
        has_numbers = are_finite([self.usual, self.low, self.high]) and are_finite(self.codes)
        return has_texts and has_numbers and are_shares([self.gap_share]) and self.low <= self.high


def usual_among(counts: dict[float, int]) -> float:
    """Return the mean. A flag gets its commoner value, as "mixed" scales it only if it has two."""
    met = [number for number, count in counts.items() if count]
    if len(met) <= 2:
        return max(met, key=lambda number: counts[number], default=0)
    rows = sum(counts.values())
    return math.fsum(number / rows * counts[number] for number in met)


def codes_among(numbers: Collection[float]) -> list[float]:
    """Return those of a column's distinct numbers that surely mean missing."""
    others = [number for number in numbers if number not in NINES]
    codes = stray_nines(numbers, min(others, default=0), max(others, default=0))
    if codes and most(repr(number).endswith(".99") for number in others):  # These are prices.
        codes = [code for code in codes if code < 0 or code.is_integer()]

    # One value past the others by five times their span would ruin the column's scale.
    # Under ten values are too few to show a span.
    rest = sorted(number for number in numbers if number not in codes)
    if len(rest) >= 10:
        for number, low, high in [(rest[0], rest[1], rest[-1]), (rest[-1], rest[0], rest[-2])]:
            if is_beyond(number, low, high, spans=5):
                codes.append(number)
    return codes


def stray_nines(numbers: Collection[float], low: float, high: float) -> list[float]:
    """Return the numbers such as -999 that stand apart from a column's range, if it has one."""
    nines = sorted(NINES.intersection(numbers)) if low < high else []
    return [nine for nine in nines if nine < 0 <= low or is_beyond(nine, low, high, spans=1)]


def is_beyond(number: float, low: float, high: float, spans: int) -> bool:
    return max(low - number, number - high) > spans * (high - low)


# ---- Categories


@dataclass
class CategoryColumn:
    """A feature of 0 or 1 for each value. If training met gaps, "" is among the values."""

    values: list[str]
    shares: list[float]
    is_complete: bool = True  # False if training's rows with no label had other values
    is_by_number: bool = False  # whether 1.10 is the value 1.1, as in formats 1 and 2

    def __post_init__(self) -> None:
        # A cell is looked for as it is spelt, and then in ever looser forms.
        loosest = class_of if self.is_by_number else without_padding
        forms: list[Callable[[str], str]] = [str, without_point_zero, loosest]
        self._lookups = [(form, {form(v): v for v in reversed(self.values)}) for form in forms]
        self.value_of = lru_cache(10_000)(self._value_of)

    @classmethod
    def learn(cls, cells: Counter[str], every_cell: Iterable[str]) -> CategoryColumn:
        """Learn from each cell's count in the rows that have a label."""
        counts = category_counts(cells)
        common = [value for value, _ in counts.most_common() if value]
        values = sorted(counts.keys() - common[MAX_CATEGORIES:])
        if len(values) < len(counts):
            counts[REST] = sum(counts[value] for value in common[MAX_CATEGORIES:])
            values.append(REST)
        shares = [counts[value] / sum(cells.values()) for value in values]
        is_complete = set(map(category_of, every_cell)) <= {"", *map(category_of, cells)}
        return cls(values, shares, is_complete)

    def _value_of(self, cell: str) -> str | None:
        """Return the value that a cell names, or None if training never met it."""
        category = category_of(cell)
        for form, values in self._lookups:
            if form(category) in values:
                return values[form(category)]
        return REST if category and REST in self.values else None

    def can_use(self, cell: str) -> bool:
        return self.value_of(cell) is not None

    def features(self, cell: str) -> Sequence[float]:
        value = self.value_of(cell)
        return self.shares if value is None else [value == known for known in self.values]

    def usual_features(self) -> Sequence[float]:
        return self.shares

    def feature_names(self, heading: str, cells: Iterable[str]) -> list[str]:
        """Name each feature as these cells spell it, but leave a rare one blank."""
        spellings = {category_of(cell): cell for cell in dict.fromkeys(cells)}
        spellings.update({"": "(missing)", REST: "(other)"})
        pairs = zip(self.values, self.shares)
        return [f"{heading} = {spellings[v]}" if share >= RARE else "" for v, share in pairs]

    def to_dict(self) -> dict[str, Any]:
        return {key: fact for key, fact in asdict(self).items() if key != "values"}

    def is_sound(self) -> bool:
        fits = 0 < len(self.shares) == len(self.values) == len(set(self.values))
        has_flags = type(self.is_complete) is type(self.is_by_number) is bool
        return fits and has_flags and are_shares(self.shares)


Column = Union[NumberColumn, CategoryColumn]


def category_counts(cells: Counter[str]) -> Counter[str]:
    """Count the cells by category. 1 and 1.0 are one, but 01 and 1 are two."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for cell in sorted(cells, key=category_of):
        value = category_of(cell)
        counts[spellings.setdefault(without_point_zero(value), value)] += cells[cell]
    return counts


def without_point_zero(value: str) -> str:
    """Take the .0 or ,00 off a whole number. Any other zero may be part of a code, as in 007."""
    return re.sub("[.,]0+", "", value) if WHOLE.fullmatch(value) else value


def without_padding(value: str) -> str:
    """Spell a number as a spreadsheet may have left it: 205 for 0205, and with either mark."""
    if not is_bare(value):
        return value
    return re.sub(r"^\+?0*(?=.)", "", without_point_zero(value)).replace(",", ".")


# ---- Checks of what was loaded


def are_finite(numbers: Any) -> bool:
    is_list = isinstance(numbers, list)
    return is_list and all(type(n) in (int, float) and math.isfinite(n) for n in numbers)


def are_shares(numbers: Any) -> bool:
    return are_finite(numbers) and all(0 <= number <= 1 for number in numbers)
