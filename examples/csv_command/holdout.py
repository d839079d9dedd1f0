"""Choose the rows that a model is tested on.

Rows that share an ID are one case, such as a patient's readings. With a case on both sides of the
split, the accuracy would measure memory.
"""

from __future__ import annotations

from collections import Counter
from typing import Collection, Iterable

from .cells import fold, is_gap
from .choose import ID, IGNORED, is_an_id_in_runs
from .columns import without_point_zero
from .table import Table

HOLD_OUT_EVERY = 4  # One case in so many of each class is held out.


def find_cases(
    table: Table, fates: dict[int, str], lines: Collection[int]
) -> tuple[int | None, dict[int, int]]:
    """Return the column of IDs that has most repeats, if any has one, and its repeats."""
    ids = (j for j in fates if fates[j] == ID)
    ignored_ids = (j for j in fates if fates[j] == IGNORED and is_an_id_in_runs(table, j, lines))
    for columns in (ids, ignored_ids):  # An ignored ID counts only if no other repeats.
        found = [(j, repeats) for j in columns if (repeats := repeats_in(table, j, lines))]
        if found:
            return max(found, key=lambda pair: len(pair[1]))
    return None, {}


def repeats_in(table: Table, j: int, lines: Collection[int]) -> dict[int, int]:
    """Map each line that repeats an ID in this column to the first line with that ID."""
    firsts: dict[str, int] = {}
    repeats = {}
    for line in lines:
        cell = without_point_zero(fold(table.rows[line][j]))
        if cell in firsts:
            repeats[line] = firsts[cell]
        elif not is_gap(cell):
            firsts[cell] = line
    # A value that fills over half the rows is a placeholder, such as 0 for "no account".
    later = Counter(repeats.values())
    return {line: first for line, first in repeats.items() if 1 + later[first] <= len(lines) / 2}


def held_out(classes: Iterable[list[int]], repeats: dict[int, int]) -> set[int]:
    """Return the lines to test on, given the shuffled lines of each class."""
    quarter = slice(HOLD_OUT_EVERY - 1, None, HOLD_OUT_EVERY)
    held: set[int] = set()
    met: set[int] = set()  # the cases of the classes so far
    chosen: set[int] = set()  # those of them that are held out
    for lines in sorted(classes, key=len):  # So the rarer of a case's labels decides its side.
        cases = [repeats.get(line, line) for line in lines]  # Each is known by its first line.
        own = [case for case in dict.fromkeys(cases) if case not in met]
        met.update(own)
        chosen.update(own[quarter])
        tested = [line for line, case in zip(lines, cases) if case in chosen]
        # A class must be both tested and learnt, even if that takes splitting its cases.
        held.update(tested if 0 < len(tested) < len(lines) else lines[quarter])
    return held
