"""Read a table as people save one. README.md states the rules, and classify_csv.py uses them."""

from __future__ import annotations

import csv
import math
import re
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from typing import Callable, Collection, Iterable, Iterator
from unicodedata import normalize

MISSING = {"", "?", "na", "n/a", "#n/a", "nan", "null"}
NUMBER = re.compile(r"[-+\u2212]?(\d+\.?|\d*[.,]\d+)([eE][-+\u2212]?\d+)?")
THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2}[.,]\d{3}")  # 1.200 may be 1.2 or 1200.
AMBIGUOUS = "is ambiguous; use no thousands mark, and one decimal mark throughout, as in 900.0"
LIBSVM = re.compile(r"^[-+.\d]+( +\d+:[-+.\deE]+){2,} *$", re.MULTILINE)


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


def most(facts: Iterable[bool]) -> bool:
    counts = Counter(facts)
    return counts[True] > counts[False]


# ---- From text to rows


def find_separator(text: str) -> str:
    """Return what splits most lines: a tab, a semicolon, a bar, a comma or a space."""
    sample = re.sub('"[^"]*"', "text", text[:1_000_000])
    sample = re.sub("\t*,\t*", ",", sample)  # A tab beside a comma is only padding.
    lines = [line.strip() for line in sample.split("\n") if line.strip()][:100]
    common = [mark for mark in "\t;|," if most(mark in line for line in lines)]
    if "\t" in common:
        return "\t"

    has_spaces = most(len(line.split()) > 1 for line in lines)
    if not common:
        return " " if has_spaces else ","
    if common == [","] and has_spaces:  # In "1,5 2,5" the commas are decimal.
        with_commas = [word for line in lines for word in line.split() if "," in word]
        return " " if all(map(is_number, with_commas)) else ","

    without_titles = [line for line in lines if any(mark in line for mark in common)]
    merits = {mark: evidence(without_titles, mark, common) for mark in common}
    best = [mark for mark in common if merits[mark] == max(merits.values())]
    if len(best) > 1:
        cause = "line 1 and the rest split as well at %r as at %r" % (best[0], best[1])
        raise ValueError(cause + "; add a header, or quote the cells that hold one of these")
    return best[0]


def evidence(lines: list[str], separator: str, marks: list[str]) -> tuple[bool, bool, bool]:
    """Return three signs that this is the separator and the other marks are not, best first."""
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines]
    words = ["".join(cell for cell in row if not is_number(cell)) for row in rows]
    splits_the_header = len(rows[0]) == usual_length(rows)
    leaves_no_marks = most(set(marks).isdisjoint(text) for text in words)
    yields_numbers = most(any(map(is_number, row)) for row in rows)
    return splits_the_header, leaves_no_marks, yields_numbers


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
            if swallows_rows(cells, lines[start - 1 : reader.line_num], separator):
                cause = "a quote swallows the rows up to line %d" % reader.line_num
                raise ValueError("line %d: %s; remove it" % (start, cause))
            cells = [cell.strip() for cell in cells]
            if any(cells):
                rows[start] = cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise ValueError("line %d: %s; check its quotes" % (start, error)) from None
    return rows


def swallows_rows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Say whether a row that was read from these lines is really several, with stray quotes."""
    if len(lines) == 1:
        return False
    if separator == "\t":  # Prose may hold commas, but it does not hold tabs.
        return any("\n" in cell and "\t" in cell for cell in cells)
    return all(line.count(separator) == len(cells) - 1 for line in lines if line.strip())


def drop_doubled_tabs(rows: Collection[list[str]]) -> None:
    """Take the empty cells out of rows that differ in length by nothing else."""
    body = [cells for cells in rows if any(cells[1:])]  # This leaves out titles.
    lengths = {len(cells) for cells in body}
    filled = {len(cells) - cells.count("") for cells in body}
    if len(lengths) > 1 and len(filled) == 1:
        for cells in body:
            cells[:] = filter(None, cells)


def filled_length(cells: list[str]) -> int:
    """Return the length of a row, without the empty cells at its end."""
    length = len(cells)
    while length and not cells[length - 1]:
        length -= 1
    return length


# ---- Telling a header from data


def is_header(top: list[str], rows: list[list[str]]) -> bool:
    """Say whether a row with no numbers names the columns of the rows below it."""
    if 2 * top[1:].count("") >= len(top):  # It is a padded title, or a row with gaps.
        return False
    like_names = 0
    like_data = 0
    for j, cell in enumerate(top):
        below = cells_of(rows, j)
        if is_missing(cell):
            like_data += cell != ""
        elif most(map(is_number, below)):
            return True
        elif fold(cell) in below:
            like_data += 1
        elif len(set(below)) < len(below):  # Where no value recurs, a new one proves nothing.
            like_names += 1
    return like_names >= like_data


def is_pandas_header(top: list[str], rows: list[list[str]], line: int) -> bool:
    """Say whether a row is the 0, 1, 2 that pandas writes over columns with no names."""
    numbers = [cell for cell in top if is_number(cell)]
    if numbers[:3] != ["0", "1", "2"] or not all(cell.isdecimal() for cell in numbers):
        return False
    words = [j for j, cell in enumerate(top) if cell and not is_number(cell)]
    if words:
        return not any(is_missing(top[j]) or fold(top[j]) in cells_of(rows, j) for j in words)

    # It is no data if it leaves the index blank, or stands over a column with no whole numbers.
    have_whole = (any(map(str.isdecimal, cells_of(rows, j))) for j in range(len(top)))
    if top[0] == "" or (rows and not all(have_whole)):
        return True
    if numbers == [str(j) for j in range(len(top))]:
        raise ValueError("line %d may be data or pandas' header; give the columns names" % line)
    return False


def cells_of(rows: list[list[str]], j: int) -> list[str]:
    """Return a column's cells, folded, without those that are missing."""
    return [fold(row[j]) for row in rows if j < len(row) and not is_missing(row[j])]


def are_row_names(cells: list[str], are_quoted: bool) -> bool:
    """Say whether R could have written this column: distinct words, or quoted or running counts."""
    if len(set(cells)) < len(cells):
        return False
    if are_quoted:
        return all(cell.isdecimal() or not is_number(cell) for cell in cells)
    counts_up = len(cells) > 1 and cells == [str(i + 1) for i in range(len(cells))]
    return counts_up or not any(map(is_number, cells))


# ---- The table


def note(message: str) -> None:
    print(message, file=sys.stderr)


class Table:
    """A file's rows by line number, and its column names if it has a header.

    Every row has `length` cells, of which those past `width` are empty. A short file may not show
    whether its first row is a header: a caller that can tell may pass `is_data`.
    """

    def __init__(
        self, path: str, encoding: str, is_data: Callable[[list[str]], bool] = lambda cells: False
    ) -> None:
        if Path(path).stat().st_size > 100_000_000:
            raise ValueError("%s is over the limit of 100 MB" % path)
        text = Path(path).read_text(encoding).lstrip("\ufeff")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise ValueError("line %d has a NUL; remove it, or try --encoding utf-16" % line)
        if LIBSVM.search(text[:10_000]):
            raise ValueError("the file is in LIBSVM's index:value format, not a table; convert it")

        self.separator = find_separator(text)
        self.rows = split_rows(text, self.separator)
        if not self.rows:
            raise ValueError("the file has no rows of data")
        if self.separator == "\t":
            drop_doubled_tabs(self.rows.values())
        self.length = usual_length(list(self.rows.values()))
        self.width = max(filled_length(cells[: self.length]) for cells in self.rows.values())

        self.names: list[str] = []
        if not is_data(next(iter(self.rows.values()))):
            self._skip_lone_words()
            self._skip_rows_above_header()
            self._take_header(rows_start_quoted='\n"' in text)
        self._check_rows()

    def _skip_lone_words(self) -> None:
        """Skip the rows at the top that are one cell of text, but never the last row."""
        for line, cells in list(self.rows.items())[:-1]:
            if self.width == 1 or filled_length(cells) > 1 or is_number(cells[0]):
                break
            self._skip(line, "title")

    def _skip_rows_above_header(self) -> None:
        """Skip rows of the wrong length at the top, if a header follows within ten rows."""
        above: list[int] = []
        for line, cells in list(islice(self.rows.items(), 10)):
            if filled_length(cells) in (self.width - 1, self.width):
                if above and self._is_header(line, cells):
                    for title in above:
                        self._skip(title, "title")
                break
            above.append(line)

    def _skip(self, line: int, what: str) -> None:
        text = self.separator.join(filter(None, self.rows.pop(line)))
        note("line %d: skipped the %s %.60r" % (line, what, text))

    def _take_header(self, rows_start_quoted: bool) -> None:
        """Move the first row to `names`, if it is a header."""
        line, header = next(iter(self.rows.items()))
        cells = header
        if len(header) == self.width - 1:  # R gives its column of row names no heading.
            firsts = [row[0] for row in islice(self.rows.values(), 1, None)]
            if are_row_names(firsts, rows_start_quoted):
                cells = ["", *header]
        if not self._fits(cells) or not self._is_header(line, cells[: self.width]):
            return

        self.names = cells[: self.width]
        del self.rows[line]
        if cells != header:
            note("line %d is one short, so column 1 is taken for R's row names" % line)
        if any(map(is_number, header)):
            note("line %d is taken for the header that pandas writes" % line)
        for repeat in [line for line, row in self.rows.items() if row == header]:
            self._skip(repeat, "repeated header")

    def _is_header(self, line: int, top: list[str]) -> bool:
        below = [row for later, row in islice(self.rows.items(), 1000) if later > line]
        unlike = [row for row in below if row[: len(top)] != top]  # A header may be repeated.
        if any(map(is_number, top)):
            return is_pandas_header(top, unlike, line)
        return is_header(top, unlike)

    def _fits(self, cells: list[str]) -> bool:
        """Say whether a row has a cell for every column, and nothing beyond them."""
        return filled_length(cells) <= self.width <= len(cells)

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

    def is_numeric(self, j: int) -> bool:
        """Say whether at least half the filled cells of a column are numbers."""
        cells = self.filled(j)
        return 2 * sum(map(is_number, cells)) >= len(cells) > 0

    def remark(self, line: int, j: int, text: str) -> str:
        """Return a message about one cell."""
        return "line %d, %s: %.60r %s" % (line, self.name(j), self.rows[line][j], text)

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
            fix = "correct it, or remove that row"
            if not self.names and line == min(self.rows):
                fix += "; if it is the header, put a letter in each name"
            raise ValueError(self.remark(line, j, "is not a number; " + fix))
        number = to_number(cell)
        if math.isinf(number):
            raise ValueError(self.remark(line, j, "is too large; scale that column down"))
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
            raise ValueError(self.remark(*first_comma, AMBIGUOUS))

        # Two things suggest thousands: a column that also has 900, and "1,200" between commas.
        doubtful = self.doubtful(columns)
        for j in {j for _, j in doubtful}:
            has_whole = any(cell.isdecimal() and cell != "0" for cell in self.filled(j))
            if has_whole or (first_comma and self.separator == ","):
                line = next(line for line, column in doubtful if column == j)
                raise ValueError(self.remark(line, j, AMBIGUOUS))
