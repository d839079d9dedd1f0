"""Read a table of numbers and text as people save one. classify_csv.py uses it."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from sys import stderr

MISSING = {"", "?", "na", "n/a", "nan"}
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?[0-2]?\d?\d)?")
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
AMBIGUOUS = "is ambiguous; use one decimal mark throughout, and no thousands mark"


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def find_separator(text: str) -> str:
    """Return the first separator that splits most lines. Commas come last: they may be decimal."""
    lines = [line for line in text[:1_000_000].splitlines() if line.strip()][:100]
    for separator in "\t;|":
        if 2 * sum(separator in re.sub('"[^"]*"', "", line) for line in lines) > len(lines):
            return separator
    return ","


class Table:
    """Holds names (if any), rows by line number, their length, and width (less empty ends)."""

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
        """Take titles and the header off the top, and check that the rows are of one length."""
        lengths = Counter(len(cells) for cells in reversed(self.rows.values()))
        self.length = usual = max(lengths, key=lengths.__getitem__, default=0)
        filled = (j for cells in self.rows.values() for j, cell in enumerate(cells[:usual]) if cell)
        self.width = max(filled, default=0) + 1
        self.names: "list[str]" = []
        for line, cells in list(self.rows.items()):
            top = not self.names and line == next(iter(self.rows))
            words = top and not any(map(NUMBER.fullmatch, cells))
            if words and self.width > 1 and not any(cells[1:]):
                print("line %d: skipped the title %r" % (line, self.rows.pop(line)[0]), file=stderr)
            elif len(cells) < self.width or any(cells[self.width :]):
                fix = "mend it, or remove it if it is a title or a note"
                raise ValueError(f"line {line} has {len(cells)} cells, not {usual}; {fix}")
            elif words and 2 * sum(map(is_missing, cells[: self.width])) < self.width:
                self.names = self.rows.pop(line)[: self.width]
            cells += [""] * (usual - len(cells))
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
        marked = [(j, c) for _, j, c in cells if NUMBER.fullmatch(c) and ("." in c or "," in c)]
        marks = {"," if "," in cell else "." for _, cell in marked}
        # 1.200 may mean 1200 in a column that also has 900, unless another cell has, say, 0.75.
        whole = {j for _, j, cell in cells if cell.isdecimal()}
        grouped = "," in marks if self.separator == "," else any(j in whole for j, _ in marked)
        unsure = len(marks) > 1 or grouped and all(THOUSANDS.fullmatch(c) for _, c in marked)
        for line, j, cell in cells:
            stray = not NUMBER.fullmatch(cell) and not is_missing(cell)
            if stray or unsure and min(marks) in cell:
                fault = "is not a number; correct it, or remove that row" if stray else AMBIGUOUS
                raise ValueError(f"line {line}, {self.name(j)}: {cell!r} {fault}")
        picked = {n: [row[j].replace(",", ".") for j in columns] for n, row in self.rows.items()}
        return {n: list(map(float, x)) for n, x in picked.items() if not any(map(is_missing, x))}
