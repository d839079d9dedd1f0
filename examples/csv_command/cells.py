"""What one cell is: missing, a number or a category."""

from __future__ import annotations

import re
from collections import Counter
from typing import (
    Iterable,
)
from unicodedata import normalize

MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null"}
NUMBER = re.compile(r"[-+\u2212]?(\d+\.?|\d*[.,]\d+)([eE][-+\u2212]?\d+)?")
WHOLE = re.compile(r"[-+\u2212]?\d{1,15}([.,]00?)?")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def to_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("\u2212", "-"))


def fold(cell: str) -> str:
    """Return the form in which text is compared: letter case and Unicode's variants aside."""
    return normalize("NFKC", cell).lower()


def category_of(cell: str) -> str:
    """Return the category that a cell names. Red, red and "red." are one, and "" is missing."""
    return "" if is_missing(cell) else fold(cell).rstrip(".")


def without_zeros(value: str) -> str:
    """Take the .0 or ,00 off a whole number. Any other zero may be part of a code, as in 007."""
    return re.sub("[.,]0+", "", value) if WHOLE.fullmatch(value) else value


def most(facts: Iterable[bool]) -> bool:
    counts = Counter(facts)
    return counts[True] > counts[False]
