"""The two kinds of column. Each is learnt from cells, turns a row into features, and saves itself.

One rule serves both: a cell that cannot be used counts as what was usual in training.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any, Callable, Collection, Iterable, Sequence, Union

from .cells import OTHER_MARK, WHOLE, category_of, class_of, is_bare, is_currency, to_number
from .console import shortened
from .outliers import bulk_of, codes_among, is_beyond, squeezed, stray_nines, strays_among, without

MAX_CATEGORIES = 50  # in one column
REST = "OTHER"  # the value beyond those. No cell is mistaken for it, as categories are lower case.
RARE = 0.01  # A value in under this share of the rows is too little evidence to be named.


# ---- Numbers


@dataclass
class NumberColumn:
    """One feature for the amount. If training met gaps, a second one is 1 in a gap and else 0."""

    usual: float
    gap_share: float
    low: float  # These two are the whole range, in rows with no label too.
    high: float
    bulk: list[float]  # its two ends, less the values that stand apart
    is_squeezed: bool
    codes: list[float]  # the numbers that mean missing
    takes_codes: bool  # whether a later file may bring more
    unit: str
    mark: str  # the decimal mark, or "" if training showed none
    is_mark_settled: bool

    @classmethod
    def learn(
        cls,
        labelled: Counter[float],
        unlabelled: Counter[float],
        rows: int,
        unit: str,
        mark: str,
        is_mark_settled: bool,
        is_trusted: bool,
    ) -> NumberColumn:
        """Learn from how often each number fills the labelled rows, of which there are so many."""
        takes_codes = not is_trusted and not is_currency(unit)
        strays = strays_among(labelled, unlabelled) if takes_codes else []
        bulk = bulk_of(without(labelled, strays))  # A stray that is no code is squeezed.
        codes = codes_among(strays, labelled + unlabelled, bulk) if strays else []
        met = without(labelled, codes)
        amounts = [*met, *without(unlabelled, codes)]

        ends = [min(met, default=0), max(met, default=0)]
        is_squeezed = not is_trusted and any(is_beyond(end, bulk, spans=1) for end in ends)
        if is_squeezed:
            met = Counter(squeezed(number, bulk) for number in met.elements())
        return cls(
            usual=usual_among(met),
            gap_share=1 - sum(met.values()) / rows,
            low=min(amounts, default=0),
            high=max(amounts, default=0),
            bulk=bulk,
            is_squeezed=is_squeezed,
            codes=codes,
            takes_codes=takes_codes,
            unit=unit,
            mark=mark,
            is_mark_settled=is_mark_settled,
        )

    def for_a_file(
        self, numbers: Collection[float], unit: str, mark: str, is_trusted: bool
    ) -> NumberColumn:
        """Return this column as it reads a later file: with that one's mark, and only its codes."""
        # These stay missing even if trusted, as the model has no weight for them as amounts.
        codes = {code for code in self.codes if code in numbers}
        if self.takes_codes and not is_trusted and not is_currency(unit):
            codes.update(filter(self.is_a_new_code, stray_nines(numbers, self.bulk)))
        return replace(
            self, mark=mark, codes=sorted(codes), is_squeezed=self.is_squeezed and not is_trusted
        )

    def is_a_new_code(self, nine: float) -> bool:
        """Say whether a later file's stray nines mean missing, though training's did not."""
        # A squeezed column has real values far out. A -999 is like them only if some are low.
        has_far_lows = is_beyond(self.low, self.bulk, spans=1)
        may_be_real = self.is_squeezed and (nine > 0 or has_far_lows)
        return not may_be_real and not self.low <= nine <= self.high

    def amount(self, cell: str) -> float | None:
        number = to_number(cell, self.mark or ".")
        return None if number in self.codes else number

    def can_use(self, cell: str) -> bool:
        return self.amount(cell) is not None

    def squeezes(self, cell: str) -> bool:
        amount = self.amount(cell)
        return self.is_squeezed and amount is not None and is_beyond(amount, self.bulk, spans=1)

    def whole_amounts_above_bulk(self, cells: Iterable[str]) -> list[float]:
        """Return the whole amounts above the bulk, if they fill nine in ten of the usable cells."""
        amounts = [amount for amount in map(self.amount, cells) if amount is not None]
        above = [amount for amount in amounts if amount > self.bulk[1] and amount % 1 == 0]
        return above if 10 * len(above) >= 9 * len(amounts) else []

    def has_shrunk(self, cells: Collection[str]) -> bool:
        """Say whether these cells are each under a thirtieth of the usual size, and not all 0."""
        sizes = (abs(self.amount(cell) or 0) for cell in cells)
        return all(size < abs(self.usual) / 30 for size in sizes) and any(map(self.amount, cells))

    def bears_out(self, cell: str, mark: str) -> bool:
        """Say whether training's values agree with reading a cell like 1.200 by this mark."""
        ours = to_number(cell, mark) or 0
        theirs = to_number(cell, OTHER_MARK[mark]) or 0
        if mark == self.mark and (self.low <= ours <= self.high or ours in self.codes):
            return True
        # One is 1,000 times the other. By ratio, 30 times the smaller is about halfway.
        was_large = abs(self.usual) > 30 * min(abs(ours), abs(theirs))
        return was_large == (abs(ours) > abs(theirs))

    def features(self, cell: str) -> Sequence[float]:
        amount = self.amount(cell)
        if amount is None:
            return [self.usual, 1] if self.gap_share else [self.usual]
        if self.is_squeezed:
            amount = squeezed(amount, self.bulk)
        return [amount, 0] if self.gap_share else [amount]

    def usual_features(self) -> Sequence[float]:
        return [self.usual, 0] if self.gap_share else [self.usual]

    def feature_names(self, heading: str, cells: Iterable[str]) -> list[str]:
        """Name each feature, but leave a rare one blank."""
        gap = heading + " = (missing)" if self.gap_share >= RARE else ""
        return [heading, gap] if self.gap_share else [heading]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def is_sound(self) -> bool:
        marks = (".", ",") if self.is_mark_settled else (".", ",", "")
        has_texts = self.mark in marks and isinstance(self.unit, str)
        has_flags = are_flags([self.is_squeezed, self.takes_codes, self.is_mark_settled])
        has_numbers = are_finite([self.usual]) and are_finite(self.codes)
        has_ranges = is_range([self.low, self.high]) and is_range(self.bulk)
        return all([has_texts, has_flags, has_numbers, has_ranges, are_shares([self.gap_share])])


def usual_among(counts: Counter[float]) -> float:
    """Return the mean. A flag gets its commoner value, as "mixed" scales it only if it has two."""
    if len(counts) <= 2:
        return max(counts, key=lambda number: counts[number], default=0)
    rows = sum(counts.values())
    return math.fsum(number / rows * count for number, count in counts.items())


# ---- Categories


@dataclass
class CategoryColumn:
    """A feature of 0 or 1 for each value. If training met gaps, "" is among the values."""

    values: list[str]
    shares: list[float]
    is_complete: bool = True  # False if training's rows with no label had other values
    is_by_number: bool = False  # whether 1.10 is the value 1.1

    def __post_init__(self) -> None:
        # A cell is looked for as it is spelt, and then in ever looser forms.
        numeric = class_of if self.is_by_number else without_padding
        forms: list[Callable[[str], str]] = [str, without_point_zero, numeric, without_apostrophe]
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
        spellings = {category_of(cell): shortened(cell, 40) for cell in dict.fromkeys(cells)}
        spellings.update({"": "(missing)", REST: "(other)"})
        pairs = zip(self.values, self.shares)
        return [f"{heading} = {spellings[v]}" if share >= RARE else "" for v, share in pairs]

    def to_dict(self) -> dict[str, Any]:
        return {key: fact for key, fact in asdict(self).items() if key != "values"}

    def is_sound(self) -> bool:
        fits = 0 < len(self.shares) == len(self.values) == len(set(self.values))
        return fits and are_flags([self.is_complete, self.is_by_number]) and are_shares(self.shares)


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


def without_apostrophe(value: str) -> str:
    """Spell alike -1' and '-1', since the first may have got its apostrophe as a guard."""
    return value.lstrip("'")


# ---- Checks of what was loaded


def are_finite(numbers: Any) -> bool:
    is_list = isinstance(numbers, list)
    return is_list and all(type(n) in (int, float) and math.isfinite(n) for n in numbers)


def are_shares(numbers: Any) -> bool:
    return are_finite(numbers) and all(0 <= number <= 1 for number in numbers)


def is_range(ends: Any) -> bool:
    return are_finite(ends) and len(ends) == 2 and ends == sorted(ends)


def are_flags(flags: list[Any]) -> bool:
    return all(isinstance(flag, bool) for flag in flags)
