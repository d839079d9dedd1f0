"""Read a file as people save one, and return its Table."""

from __future__ import annotations

import math
from collections import Counter
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Iterable, Iterator

from .cells import fold, is_bare
from .console import few, listing, shortened
from .header import (
    Hints,
    check_for_a_title,
    column_names,
    fits,
    lone_words,
    repeats_of_header,
    rows_above_header,
)
from .split import MAX_BYTES, Rows, decoded, filled_length, split_table, usual_length

NO_ROWS = "the file has no rows of data"


@dataclass(frozen=True)
class Table:
    """A file's rows of data, and its column names if it has a header."""

    names: list[str]
    rows: Rows
    length: int  # the cells in every row
    width: int  # the columns; any cell beyond them is empty
    notes: list[str]  # on what was skipped or guessed
    # The table of answers is written in the likeness of the file, from these four.
    data: bytes
    encoding: str
    separator: str
    header_line: int

    def heading(self, j: int) -> str:
        return self.names[j] if j < len(self.names) else ""

    def name(self, j: int) -> str:
        """Return what to call a column in a message."""
        name = self.heading(j)
        if len(name) > 60:
            return "column %d %r" % (j + 1, shortened(name, 30))
        return name if name and not name.isdecimal() else "column %d" % (j + 1)

    def is_unnamed(self, j: int) -> bool:
        """Say whether the header leaves this column's name blank."""
        return j < len(self.names) and not self.names[j]

    def find(self, column: str) -> int:
        """Return the index of a column, given its number from 1 or its name, in any case."""
        if column.isdecimal() and 1 <= int(column) <= self.width:
            return int(column) - 1
        wanted = column.strip()
        exact = [j for j, name in enumerate(self.names) if name == wanted]
        found = exact or [j for j, name in enumerate(self.names) if fold(name) == fold(wanted)]
        if len(found) != 1:
            names = " or a name: " + listing(map(repr, self.names)) if self.names else ""
            choices = "a number from 1 to %d%s" % (self.width, names)
            raise ValueError("%d columns match %r; choose from %s" % (len(found), column, choices))
        return found[0]

    def cells(self, j: int) -> Iterator[str]:
        return map(itemgetter(j), self.rows.values())

    def counts(self, j: int) -> Counter[str]:
        """Return a column's distinct cells, in the order in which they come, and their counts."""
        return Counter(self.cells(j))

    def counts_on(self, j: int, lines: Iterable[int]) -> Counter[str]:
        """Return the counts of a column's cells on these lines alone."""
        return Counter(self.rows[line][j] for line in lines)

    def remark(self, j: int, cell: str, text: str) -> str:
        """Return a message about the first such cell in a column."""
        line = next(line for line, cells in self.rows.items() if cells[j] == cell)
        return "line %d, %s: %.60r %s" % (line, self.name(j), cell, text)


def read_table(path: str, encoding: str, hints: Hints) -> Table:
    if Path(path).stat().st_size > MAX_BYTES:
        raise ValueError("%s is over the limit of 100 MB" % path)
    data = Path(path).read_bytes()
    text = decoded(data, encoding)
    separator, rows, blank_rows, notes = split_table(text, hints.is_one_column(text))
    if not rows:
        raise ValueError(NO_ROWS)
    length = usual_length(list(rows.values()))
    width = max(filled_length(cells[:length]) for cells in rows.values())

    names: list[str] = []
    if not hints.is_data(next(iter(rows.values()))):
        notes += skip(rows, lone_words(rows, width, hints), "title", separator)
        notes += skip(rows, rows_above_header(rows, width), "title", separator)
        check_for_a_title(rows, width, hints)
        names = column_names(rows, width, rows_start_quoted='\n"' in text)
    top = min(rows) if names else 0
    if names:
        notes += header_notes(top, rows[top], names)
        notes += skip(rows, repeats_of_header(rows, hints), "repeated header", separator)
        del rows[top]
    if hints.keeps_blank_rows and blank_rows:
        end = math.inf if hints.are_blanks_usable and length > 1 else max(rows, default=0)
        # An empty line is a row only in a table of one column. Any other row has its separators.
        lines = [line for line, count in blank_rows.items() if count > 1 or length == 1]
        rows.update({line: [""] * length for line in lines if top < line < end})
        rows = dict(sorted(rows.items()))
    pad(rows, length, width)
    return Table(names, rows, length, width, notes, data, encoding, separator, top)


def skip(rows: Rows, lines: list[int], what: str, separator: str) -> list[str]:
    """Take these lines out of the rows, and return notes that say so."""
    notes = []
    for line in lines:
        text = separator.join(filter(None, rows.pop(line)))
        notes.append("line %d: skipped the %s %.60r" % (line, what, text))
    return few(notes)


def header_notes(line: int, header: list[str], names: list[str]) -> Iterator[str]:
    if len(header) < len(names):
        yield "line %d is one short, so column 1 is taken for R's row names" % line
    if any(map(is_bare, header)):
        yield "line %d is taken for the header that pandas writes" % line


def pad(rows: Rows, length: int, width: int) -> None:
    """Refuse ragged rows, and bring the rest to one length."""
    if not rows:
        raise ValueError(NO_ROWS)
    ragged = [line for line, cells in rows.items() if not fits(cells, width)]
    if ragged:
        raise ValueError(ragged_fault(rows, ragged, length))
    for cells in rows.values():
        cells += [""] * (length - len(cells))


def ragged_fault(rows: Rows, ragged: list[int], length: int) -> str:
    """Blame the first odd row. But a long top row that a later one agrees with is a header."""
    first, *others = [len(rows[line]) for line in ragged]
    if ragged[0] == min(rows) and first > length and first in others:
        short = [line for line, cells in rows.items() if len(cells) < first]
        return (
            f"{len(short)} rows have under {first} cells (first on line {short[0]});"
            " end each short row with the separators of its empty cells"
        )
    return (
        f"line {ragged[0]} has {first} cells, not {length};"
        " mend it, or remove it if it is a title or a note"
    )
