"""Choose the rows that a model is tested on.

Rows that share an ID are one case, such as a patient's readings. With a case on both sides of the
split, the accuracy would measure memory.
"""

from __future__ import annotations

from typing import Iterable

from .cells import fold, is_gap
from .columns import without_point_zero
from .table import Table

HOLD_OUT_EVERY = 4  # One case in so many of each class is held out.


def repeats_in(table: Table, j: int, lines: Iterable[int]) -> dict[int, int]:
    """Map each line that repeats an ID in this column to the first line with that ID."""
    firsts: dict[str, int] = {}
    repeats = {}
    for line in lines:
        cell = without_point_zero(fold(table.rows[line][j]))
        if cell in firsts:
            repeats[line] = firsts[cell]
        elif not is_gap(cell):
            firsts[cell] = line
    return repeats


def held_out(classes: Iterable[list[int]], repeats: dict[int, int]) -> set[int]:
    """Return the lines to test on, given the shuffled lines of each class."""
    quarter = slice(HOLD_OUT_EVERY - 1, None, HOLD_OUT_EVERY)
    held: set[int] = set()
    met: set[int] = set()  # the cases of the classes so far
    chosen: set[int] = set()  # those of them that are held out
    for lines in sorted(classes, key=len):  # A case with two labels counts for the smaller class.
        cases = [repeats.get(line, line) for line in lines]  # Each is known by its first line.
        own = [case for case in dict.fromkeys(cases) if case not in met]
        met.update(own)
        if len(own) < HOLD_OUT_EVERY:  # No whole case can be spared, yet the class needs a test.
            held.update(lines[quarter])
        else:
            chosen.update(own[quarter])
            held.update(line for line, case in zip(lines, cases) if case in chosen)
    return held
