"""Read a table as people save one. README.md states the rules, and classify_csv.py uses them."""

from __future__ import annotations

import csv
import math
import re
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Collection, Iterator
from unicodedata import normalize

MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null"}
NUMBER = re.compile(r"[-+\u2212]?(\d+\.?|\d*[.,]\d+)([eE][-+\u2212]?\d+)?")
THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2}[.,]\d{3}")  # 1.200 may be 1.2 or 1200.
AMBIGUOUS = "is ambiguous; use one decimal mark throughout, and no thousands mark"
LIBSVM = re.compile(r"\s*[-+.\d]+([ \t]+\d+:[-+.\deE]+){2,}\s*$", re.MULTILINE)


# ---- Cells


def is_missing(cell: str) -> bool:
    return cell.lower() in MISSING


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell) is not None


def to_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("\u2212", "-"))


def fold(cell: str) -> str:
    """Return the form in which text is compared: letter case and Unicode's variants aside."""
    return normalize("NFKC", cell).lower()


# ---- From text to rows


def find_separator(text: str) -> str:
    """Return what splits most lines: a tab, a semicolon, a bar, a comma or a space."""
    unquoted = re.sub('"[^"]*"', "text", text[:1_000_000])
    unpadded = re.sub(",\t+", ",", unquoted)
    lines = [line for line in unpadded.split("\n") if line.strip()][:100]
    common = [mark for mark in "\t;|," if 2 * sum(mark in line for line in lines) > len(lines)]
    if "\t" in common:
        return "\t"

    has_spaces = 2 * sum(len(line.split()) > 1 for line in lines) > len(lines)
    if not common:
        return " " if has_spaces else ","
    if common == [","] and has_spaces:
        with_commas = [word for line in lines for word in line.split() if "," in word]
        return " " if all(map(is_number, with_commas)) else ","

    lines = [line for line in lines if any(mark in line for mark in common)]  # Titles go.
    best, *others = sorted(common, key=lambda mark: evidence(lines, mark), reverse=True)
    if others and evidence(lines, best) == evidence(lines, others[0]):
        cause = "splits as well at %r as at %r" % (best, others[0])
        raise ValueError("line 1 %s; add a header, or quote the cells that hold one" % cause)
    return best


def evidence(lines: list[str], separator: str) -> tuple[bool, int]:
    """Return whether the first line splits as most do, and how much of the text is numbers."""
    rows = [line.split(separator) for line in lines]
    cells = [cell.strip() for row in rows for cell in row]
    return len(rows[0]) == usual_length(rows), sum(len(cell) for cell in cells if is_number(cell))


def usual_length(rows: list[list[str]]) -> int:
    """Return the commonest number of cells. In a tie, later rows are the likelier to be data."""
    lengths = Counter(len(cells) for cells in reversed(rows))
    return max(lengths, key=lambda length: lengths[length])


def split_rows(text: str, separator: str) -> dict[int, list[str]]:
    """Return the cells of each row that is not empty, by the line on which it starts."""
    if separator == " ":
        text = text.replace("\t", " ")
    lines = text.split("\n")
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    rows = {}
    start = 1
    try:
        for cells in reader:
            spanned = [line for line in lines[start - 1 : reader.line_num] if line]
            if len(spanned) > 1 and {line.count(separator) for line in spanned} == {len(cells) - 1}:
                raise csv.Error("a quote swallows the rows up to line %d" % reader.line_num)
            cells = [cell.strip() for cell in cells]
            if any(cells):
                rows[start] = cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise ValueError("line %d: %s; check its quotes" % (start, error)) from None
    return rows


def drop_doubled_tabs(rows: Collection[list[str]]) -> None:
    """Take the empty cells out of rows that differ in length by nothing else."""
    body = [cells for cells in rows if any(cells[1:])]  # This leaves out titles.
    lengths = {len(cells) for cells in body}
    filled = {len(cells) - cells.count("") for cells in body}
    if len(lengths) > 1 and len(filled) == 1:
        for cells in body:
            cells[:] = filter(None, cells)


def reach(cells: list[str]) -> int:
    """Return the length of a row, without the empty cells at its end."""
    length = len(cells)
    while length and not cells[length - 1]:
        length -= 1
    return length


# ---- The table


class Table:
    """A file's rows by line number, and its column names if it has a header.

    Every row has `length` cells, of which those past `width` are empty. `values` are folded words
    that are known to be data: they tell a header from a first row where the file is too short to.
    """

    def __init__(self, path: str, encoding: str, values: Collection[str] = ()) -> None:
        if Path(path).stat().st_size > 100_000_000:
            raise ValueError("%s is over the limit of 100 MB" % path)
        text = Path(path).read_text(encoding).lstrip("\ufeff")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise ValueError("line %d has a NUL; remove it, or try --encoding utf-16" % line)
        if LIBSVM.match(text):
            raise ValueError("line 1 is in LIBSVM's index:value format, not a table; convert it")

        self.separator = find_separator(text)
        self.rows = split_rows(text, self.separator)
        if not self.rows:
            raise ValueError("the file has no rows of data")
        if self.separator == "\t":
            drop_doubled_tabs(self.rows.values())
        self.length = usual_length(list(self.rows.values()))
        self.width = max(reach(cells[: self.length]) for cells in self.rows.values())

        self._values = values
        self._skip_titles()
        self.names = self._take_header()
        self._check_rows()

    def _skip_titles(self) -> None:
        """Skip lone words at the top, and any rows of the wrong length above a header."""
        for line, cells in list(islice(self.rows.items(), len(self.rows) - 1)):
            if self.width == 1 or reach(cells) > 1 or is_number(cells[0]):
                break
            self._skip(line, "title")

        above: list[int] = []
        for line, cells in list(islice(self.rows.items(), 10)):
            if reach(cells) in (self.width - 1, self.width):
                if above and self._is_header(line, cells):
                    for title in above:
                        self._skip(title, "title")
                break
            above.append(line)

    def _skip(self, line: int, what: str) -> None:
        text = self.separator.join(filter(None, self.rows.pop(line)))
        print("line %d: skipped the %s %.60r" % (line, what, text), file=sys.stderr)

    def _take_header(self) -> list[str]:
        """Remove the header from the rows and return it, or return no names."""
        line, cells = next(iter(self.rows.items()))
        if len(cells) == self.width - 1:  # R gives its column of row names no heading.
            firsts = [row[0] for row in islice(self.rows.values(), 1, None)]
            has_fractions = any(is_number(cell) and not cell.isdecimal() for cell in firsts)
            if len(set(firsts)) == len(firsts) and not has_fractions:
                cells = ["", *cells]
        if not self._fits(cells) or not self._is_header(line, cells[: self.width]):
            return []
        header = self.rows.pop(line)
        if any(map(is_number, header)):
            print("line %d: took 0, 1, 2 for the header that pandas writes" % line, file=sys.stderr)
        for repeat in [line for line, row in self.rows.items() if row == header]:
            self._skip(repeat, "repeated header")
        return cells[: self.width]

    def _is_header(self, line: int, top: list[str]) -> bool:
        """Say whether this row holds names, which are words that do not recur in their columns."""
        others = [row for row in islice(self.rows.values(), 1000) if row[: len(top)] != top]

        def below(j: int) -> list[str]:
            return [fold(row[j]) for row in others if j < len(row)]

        def is_name(j: int) -> bool:
            word = fold(top[j])
            return not (is_missing(word) or word in self._values or word in below(j))

        words = [j for j, cell in enumerate(top) if cell and not is_number(cell)]
        numbers = [cell for cell in top if is_number(cell)]
        if not numbers:
            return 2 * sum(map(is_name, words)) >= len(top)

        # Where columns have no names, pandas writes 0, 1, 2 and so on.
        if len(numbers) < 3 or numbers != [str(j) for j in range(len(numbers))]:
            return False
        if words:
            return all(map(is_name, words))
        if top[0] == "":  # the heading of its index
            return True
        for j in range(len(top)):
            if others and not any(cell.isdecimal() for cell in below(j)):
                return True
        raise ValueError("line %d may be data or pandas' header; give the columns names" % line)

    def _fits(self, cells: list[str]) -> bool:
        return reach(cells) <= self.width <= len(cells)

    def _check_rows(self) -> None:
        """Refuse ragged rows, and pad the rest to one length."""
        if not self.rows:
            raise ValueError("the file has no rows of data")
        for line, cells in self.rows.items():
            if not self._fits(cells):
                fix = "mend it, or remove it if it is a title or a note"
                raise ValueError(f"line {line} has {len(cells)} cells, not {self.length}; {fix}")
            cells += [""] * (self.length - len(cells))

    def name(self, j: int) -> str:
        """Return what to call a column in a message."""
        name = self.names[j] if j < len(self.names) else ""
        return name if name and not name.isdecimal() else "column %d" % (j + 1)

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

    def is_numeric(self, j: int) -> bool:
        """Say whether at least half the filled cells of a column are numbers."""
        cells = self.filled(j)
        return 2 * sum(map(is_number, cells)) >= len(cells) > 0

    def refusal(self, line: int, j: int, fault: str) -> ValueError:
        return ValueError("line %d, %s: %.60r %s" % (line, self.name(j), self.rows[line][j], fault))

    def numbers(self, columns: list[int]) -> dict[int, list[float]]:
        """Return these columns by line number, without the rows in which one is missing."""
        return dict(self.iter_numbers(columns))

    def iter_numbers(self, columns: list[int]) -> Iterator[tuple[int, list[float]]]:
        """Yield the items of numbers(columns) one by one."""
        self._check_marks(columns)
        for line, cells in self.rows.items():
            x = [self._number(line, j) for j in columns if not is_missing(cells[j])]
            if len(x) == len(columns):
                yield line, x

    def _number(self, line: int, j: int) -> float:
        cell = self.rows[line][j]
        if not is_number(cell):
            raise self.refusal(line, j, "is not a number; correct it, or remove that row")
        number = to_number(cell)
        if math.isinf(number):
            raise self.refusal(line, j, "is too large; scale that column down")
        return number

    def _marked(self, columns: list[int], marks: str) -> Iterator[tuple[int, int]]:
        """Yield the line and column of each number that holds one of these marks."""
        has_mark = re.compile("[%s]" % marks).search
        for line, cells in self.rows.items():
            for j in columns:
                if has_mark(cells[j]) and is_number(cells[j]):
                    yield line, j

    def doubtful(self, columns: list[int]) -> list[tuple[int, int]]:
        """Return the places of numbers like 1.200, unless one like 0.75 shows the decimal mark."""
        places = []
        for line, j in self._marked(columns, ".,"):
            if not THOUSANDS.fullmatch(self.rows[line][j]):
                return []
            places.append((line, j))
        return places

    def _check_marks(self, columns: list[int]) -> None:
        """Refuse two decimal marks in one file, and a mark that seems to group thousands."""
        first_comma = next(self._marked(columns, ","), None)
        if first_comma and any(self._marked(columns, ".")):
            raise self.refusal(*first_comma, AMBIGUOUS)

        # Two things suggest thousands: a column that also has 900, and "1,200" between commas.
        doubtful = self.doubtful(columns)
        for j in {j for _, j in doubtful}:
            has_whole = any(cell.isdecimal() for cell in self.filled(j))
            if has_whole or (first_comma and self.separator == ","):
                line = next(line for line, column in doubtful if column == j)
                raise self.refusal(line, j, AMBIGUOUS)
