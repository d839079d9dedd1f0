"""Deal with values far from the rest of their column.

Only a code for missing, such as -9999, is replaced. Any other value may be real, so it is drawn
nearer and keeps its order. Distances are counted in spans: a span is the width of a range.
"""

from __future__ import annotations

from collections import Counter
from typing import Collection, Sequence

ENOUGH_VALUES = 10  # Fewer distinct values do not show which of them stand apart.
# A code for missing is one of these. It must lie over five spans outside the bulk, and fill more
# rows than all the other far values together. Or it must be negative, where the bulk is not.
NINES = {
    float(sign + "9" * digits + fraction)
    for sign in "+-"
    for digits in range(2, 14)
    for fraction in ("", ".9", ".99")
}


def bulk_of(counts: Counter[float]) -> list[float]:
    """Return the two ends of a column's range, less the values that stand apart."""
    rows = sorted(counts.elements())
    values = list(dict.fromkeys(rows))
    if len(values) < ENOUGH_VALUES:
        return [min(values, default=0), max(values, default=0)]

    # Set aside the outer fiftieth of the values, and then that of the rows. The second step is for
    # whole amounts, where a few large ones can be a large share of the distinct values.
    outer = max(1, len(values) // 50)
    core = values[outer:-outer]
    middle = rows[len(rows) // 50 : len(rows) - len(rows) // 50]
    common = [value for value in core if middle[0] <= value <= middle[-1]]
    if len(common) >= ENOUGH_VALUES:
        core = common

    # Working outwards, take back each that is near the range so far. So a smooth tail is all bulk.
    bulk = [core[0], core[-1]]
    aside = [value for value in values if not core[0] <= value <= core[-1]]
    aside.sort(key=lambda value: distance(value, bulk))
    for value in aside:
        if not is_beyond(value, bulk, spans=1):
            bulk = [min(bulk[0], value), max(bulk[1], value)]
    return bulk


def distance(number: float, bulk: Sequence[float]) -> float:
    low, high = bulk
    return max(low - number, number - high)


def is_beyond(number: float, bulk: Sequence[float], spans: int) -> bool:
    """Say whether a number lies over so many spans outside the bulk. A constant has no span."""
    low, high = bulk
    return low < high and distance(number, bulk) > spans * (high - low)


def squeezed(number: float, bulk: Sequence[float]) -> float:
    """Return a number as it is if it is within one span of the bulk, and else fit it into two.

    With a bulk of 0 to 10, the values 20, 30 and 5,000 become 20, 25 and nearly 30.
    """
    if not is_beyond(number, bulk, spans=1):
        return number
    low, high = bulk
    span = high - low
    spans = 2 - span / distance(number, bulk)  # So 1 + d spans become 1 + d / (1 + d).
    return high + spans * span if number > high else low - spans * span


def strays_among(labelled: Counter[float], unlabelled: Counter[float]) -> list[float]:
    """Return a training column's nines that have no place beside the bulk of its other values."""
    nines = NINES.intersection([*labelled, *unlabelled])
    return stray_nines(nines, bulk_of(without(labelled, NINES))) if nines else []


def codes_among(strays: list[float], counts: Counter[float], bulk: Sequence[float]) -> list[float]:
    """Return the stray nines that mean missing. Any that other far values match are amounts."""
    others = without(counts, strays)
    far = sum(others[number] for number in others if is_beyond(number, bulk, spans=1))
    return [nine for nine in strays if counts[nine] > far or is_alone_below_zero(nine, bulk)]


def without(counts: Counter[float], numbers: Collection[float]) -> Counter[float]:
    return Counter({number: n for number, n in counts.items() if number not in numbers})


def stray_nines(numbers: Collection[float], bulk: Sequence[float]) -> list[float]:
    """Return the numbers such as -999 that have no place beside this bulk."""
    nines = sorted(NINES.intersection(numbers))
    return [n for n in nines if is_beyond(n, bulk, spans=5) or is_alone_below_zero(n, bulk)]


def is_alone_below_zero(number: float, bulk: Sequence[float]) -> bool:
    """Say whether a number is negative where the bulk is not. Among zeros, it may be the tick."""
    low, high = bulk
    return number < 0 <= low and high > 0
