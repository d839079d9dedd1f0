"""Read a table of numbers and text as people save one. classify_csv.py uses it."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from sys import stderr

MISSING = {"", "?", "na", "n/a", "nan"}
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?[0-2]?\d?\d)?")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def number(cell: str) -> float:
    return float(cell.replace(",", "."))


def find_separator(text: str) -> str:
    """Return the first separator that splits most lines. Commas come last: they may be decimal."""
    lines = [line for line in text[:1_000_000].splitlines() if line.strip()][:100]
    for separator in "\t;|":
        if 2 * sum(separator in re.sub('"[^"]*"', "", line) for line in lines) > len(lines):
            return separator
    return ","


class Table:
    """Holds names (none without a header), width, and rows (the cells, by line number)."""

    def __init__(self, path: str, encoding: str) -> None:
        if Path(path).stat().st_size > 100_000_000:
            raise ValueError("%s is over the limit of 100 MB" % path)
        text = Path(path).read_text(encoding).lstrip("\ufeff")
        self.separator = find_separator(text)
        self.rows: "dict[int, list[str]]" = {}
        reader = csv.reader(
            io.StringIO(text), delimiter=self.separator, skipinitialspace=True, strict=True
        )
        line = 1
        try:
            for cells in reader:
                if "".join(cells).strip():
                    self.rows[line] = [cell.strip() for cell in cells]
                line = reader.line_num + 1
        except csv.Error as error:
            raise ValueError("line %d: %s; check its quotes" % (line, error)) from None
        self._trim()

    def _trim(self) -> None:
        """Take off empty columns at the right, titles at the top and the header."""
        ends = Counter(len(cells) for cells in reversed(self.rows.values()))
        usual = max(ends, key=ends.__getitem__, default=0)
        filled = (j for cells in self.rows.values() for j, cell in enumerate(cells[:usual]) if cell)
        self.width = max(filled, default=0) + 1
        self.names: "list[str]" = []
        for line, cells in list(self.rows.items()):
            at_top = line == next(iter(self.rows)) and not self.names
            words = not any(NUMBER.fullmatch(c) or c and is_missing(c) for c in cells)
            if at_top and words and self.width > 1 and not any(cells[1:]):
                print("line %d: skipped the title %r" % (line, self.rows.pop(line)[0]), file=stderr)
            elif len(cells) < self.width or any(cells[self.width :]):
                fix = "mend it, or remove it if it is a title or a note"
                raise ValueError(
                    "line %d has %d cells, not %d; %s" % (line, len(cells), usual, fix)
                )
            elif at_top and words:
                self.names = self.rows.pop(line)[: self.width]
        if not self.rows:
            raise ValueError("the file has no rows of data")

    def name(self, j: int) -> str:
        return self.names[j] if self.names and self.names[j] else "column %d" % (j + 1)

    def find(self, column: str) -> int:
        """Return the index of a column, given its name in any letter case or its number from 1."""
        found = [j for j, name in enumerate(self.names) if name.lower() == column.strip().lower()]
        if column.isdecimal() and 1 <= int(column) <= self.width:
            return int(column) - 1
        if len(found) != 1:
            choices = "a number from 1 to %d" % self.width + "".join(", %r" % n for n in self.names)
            raise ValueError("%d columns match %r; choose from %s" % (len(found), column, choices))
        return found[0]

    def is_numeric(self, j: int) -> bool:
        """Say whether half the filled cells are numbers. The rest then count as errors."""
        cells = [row[j] for row in self.rows.values() if not is_missing(row[j])]
        return 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) >= len(cells) > 0

    def numbers(self, columns: "list[int]") -> "dict[int, list[float]]":
        """Return these columns by line number, without the rows in which one is missing."""
        cells = [(line, j, row[j]) for line, row in self.rows.items() for j in columns]
        commas = [cell for _, _, cell in cells if "," in cell and NUMBER.fullmatch(cell)]
        unsure = any("." in cell for _, _, cell in cells) or (
            self.separator != ";" and all(map(THOUSANDS.fullmatch, commas))
        )
        for line, j, cell in cells:
            if not NUMBER.fullmatch(cell) and not is_missing(cell):
                fault = "is not a number; correct it, or leave the column out with --ignore"
            elif "," in cell and unsure:
                fault = "is ambiguous; use one decimal mark throughout, and no thousands mark"
            else:
                continue
            raise ValueError("line %d, %s: %r %s" % (line, self.name(j), cell, fault))
        picked = {line: [row[j] for j in columns] for line, row in self.rows.items()}
        return {n: list(map(number, x)) for n, x in picked.items() if not any(map(is_missing, x))}
