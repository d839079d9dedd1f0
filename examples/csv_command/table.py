"""Read a file as people save one, and return its Table."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import (
    Iterator,
)

from .cells import fold, is_missing, is_number, most
from .console import listing
from .header import (
    Hints,
    check_for_a_title,
    column_names,
    fits,
    lone_words,
    repeats_of_header,
    rows_above_header,
)
from .split import (
    MAX_BYTES,
    Rows,
    Split,
    decoded,
    filled_length,
    split_rows,
    split_table,
    usual_length,
)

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

    def name(self, j: int) -> str:
        """Return what to call a column in a message."""
        name = self.names[j] if j < len(self.names) else ""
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
            choices = ", ".join(["a number from 1 to %d" % self.width, *map(repr, self.names)])
            raise ValueError("%d columns match %r; choose from %s" % (len(found), column, choices))
        return found[0]

    def filled(self, j: int) -> list[str]:
        """Return the cells of a column that are not missing."""
        return [cells[j] for cells in self.rows.values() if not is_missing(cells[j])]

    def gaps(self, j: int) -> list[int]:
        """Return the lines on which a column is missing."""
        return [line for line, cells in self.rows.items() if is_missing(cells[j])]

    def is_numeric(self, j: int) -> bool:
        """Say whether at least half the filled cells of a column are numbers."""
        cells = self.filled(j)
        return 2 * sum(map(is_number, cells)) >= len(cells) > 0

    def remark(self, line: int, j: int, text: str) -> str:
        """Return a message about one cell."""
        return "line %d, %s: %.60r %s" % (line, self.name(j), self.rows[line][j], text)

    def tally(self, j: int, lines: list[int]) -> str:
        """Return, for a message, how many these lines are, what a column has there, and where."""
        count = "all" if len(lines) == len(self.rows) else "%d of" % len(lines)
        spellings = listing(self.rows[line][j] for line in lines)
        return f"{count} {len(self.rows)} rows ({spellings}; first on line {lines[0]})"


def read_table(path: str, encoding: str, hints: Hints) -> Table:
    if Path(path).stat().st_size > MAX_BYTES:
        raise ValueError("%s is over the limit of 100 MB" % path)
    data = Path(path).read_bytes()
    text = decoded(data, encoding)
    separator, rows, notes = one_column(text, hints.sole) or split_table(text)
    if not rows:
        raise ValueError(NO_ROWS)
    length = usual_length(list(rows.values()))
    width = max(filled_length(cells[:length]) for cells in rows.values())

    names: list[str] = []
    if not hints.is_data(next(iter(rows.values()))):
        notes += skip(rows, lone_words(rows, width), "title", separator)
        notes += skip(rows, rows_above_header(rows, width), "title", separator)
        check_for_a_title(rows, width, hints)
        names = column_names(rows, width, rows_start_quoted='\n"' in text)
    top = min(rows)
    if names:
        notes += header_notes(top, rows[top], names)
        notes += skip(rows, repeats_of_header(rows, hints), "repeated header", separator)
        del rows[top]
    pad(rows, length, width)
    return Table(names, rows, length, width, notes, data, encoding, separator, top)


def one_column(text: str, heading: str) -> Split | None:
    """Split the text as one column, if it has numbers like 0,5 under this heading."""
    lines = [line.strip() for line in text[:1_000_000].split("\n")]
    tops = [fold(line.strip('"')) for line in lines[:10]]
    if not heading or fold(heading) not in tops:
        return None
    above = tops.index(fold(heading))  # the number of lines above the heading
    cells = [line for line in lines[above + 1 :] if not is_missing(line)]
    if not most(map(is_number, cells)) or not any("," in cell for cell in cells):
        return None
    separator, rows, notes = split_rows(text, ";")  # the one that goes with decimal commas
    notes += skip(rows, [line for line in rows if line <= above], "title", separator)
    return Split(separator, rows, notes)


def skip(rows: Rows, lines: list[int], what: str, separator: str) -> list[str]:
    """Take these lines out of the rows, and return a note on each."""
    notes = []
    for line in lines:
        text = separator.join(filter(None, rows.pop(line)))
        notes.append("line %d: skipped the %s %.60r" % (line, what, text))
    return notes


def header_notes(line: int, header: list[str], names: list[str]) -> Iterator[str]:
    if len(header) < len(names):
        yield "line %d is one short, so column 1 is taken for R's row names" % line
    if any(map(is_number, header)):
        yield "line %d is taken for the header that pandas writes" % line


def pad(rows: Rows, length: int, width: int) -> None:
    """Refuse ragged rows, and bring the rest to one length."""
    if not rows:
        raise ValueError(NO_ROWS)
    for line, cells in rows.items():
        if not fits(cells, width):
            raise ValueError(
                f"line {line} has {len(cells)} cells, not {length};"
                " mend it, or remove it if it is a title or a note"
            )
        cells += [""] * (length - len(cells))
