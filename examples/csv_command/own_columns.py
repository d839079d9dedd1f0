"""Know the columns that --output adds, when a table of answers is read again."""

from __future__ import annotations

import re
from typing import Iterable

from .cells import fold
from .table import Table

PREDICTED = "predicted"
SCORE = "score for "  # and then a class: the heading that --scores writes
A_SCORE = re.compile(r"(-?\d+[.,]\d{6})?")  # a cell under that heading


def own_headings(classes: Iterable[str]) -> set[str]:
    """Return, folded, the headings that --output may add for a model with these classes."""
    return {PREDICTED, *(fold(SCORE + spelling) for spelling in classes)}


def own_columns(table: Table, classes: Iterable[str]) -> set[int]:
    """Return the columns that look like any model's. A "score for maths" is the user's own."""
    headings = own_headings(classes)
    own = set()
    for j, name in enumerate(map(fold, table.names)):
        if name in headings or (name.startswith(SCORE) and holds_scores(table, j)):
            own.add(j)
    return own


def holds_scores(table: Table, j: int) -> bool:
    return all(map(A_SCORE.fullmatch, table.cells(j)))
