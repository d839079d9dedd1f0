"""Read a table as people save one: find its header, and its numbers."""

from __future__ import annotations

import io
import math
import re
from itertools import islice
from pathlib import Path
from typing import Callable, Collection, Iterable, Iterator

from console import note
from rows import (  # noqa: F401 - Released programs import all of these from here.
    LIBSVM,
    MAX_BYTES,
    MISSING,
    NUMBER,
    check_format,
    drop_doubled_tabs,
    evidence,
    filled_length,
    find_separator,
    fold,
    is_missing,
    is_number,
    most,
    split_rows,
    split_table,
    swallows_rows,
    to_number,
    usual_length,
)

MAX_CATEGORIES = 50  # in one column
THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2}[.,]\d{3}")  # 1.200 may be 1.2 or 1200.
AMBIGUOUS = "is ambiguous; use no thousands mark, and one decimal mark throughout, as in 900.0"


# ---- Telling a header from data


def is_header(top: list[str], rows: list[list[str]]) -> bool:
    """Say whether a row with no numbers names the columns of the rows below it."""
    # A word over numbers settles it. Otherwise each word that recurs below it is a vote against,
    # and each that is new to a column of repeated values is a vote for. A tie makes it a header.
    if 2 * top[1:].count("") >= len(top):  # It is a padded title, or a row with gaps.
        return False
    votes = 0
    for j, cell in enumerate(top):
        below = cells_of(rows, j)
        if is_missing(cell):
            votes -= 1 if cell else 0  # A header may leave a name blank, but does not write NA.
        elif most(map(is_number, below)):
            return True
        elif fold(cell) in below:
            votes -= 1
        elif len(set(below)) < len(below):  # Where no value recurs, a new one proves nothing.
            votes += 1
    return votes >= 0


def is_plainly_a_header(top: list[str], rows: list[list[str]]) -> bool:
    """Say whether a row is all words that never recur, over numbers or values that do."""
    columns = [cells_of(rows, j) for j in range(len(top))]
    are_words = not any(is_number(cell) or is_missing(cell) for cell in top)
    are_new = not any(fold(cell) in below for cell, below in zip(top, columns))
    has_repeats = any(len(set(below)) < len(below) for below in columns)
    return are_words and are_new and (has_repeats or has_numbers(rows))


def has_numbers(rows: list[list[str]]) -> bool:
    """Say whether some column of these rows is mostly numbers."""
    width = max(map(len, rows), default=0)
    return any(most(map(is_number, cells_of(rows, j))) for j in range(width))


def is_pandas_header(top: list[str], rows: list[list[str]], line: int) -> bool:
    """Say whether a row is the 0, 1, 2 that pandas writes over columns with no names."""
    # It takes three such columns. Above whole numbers the row could be data, which is refused.
    numbers = [cell for cell in top if is_number(cell)]
    if numbers[:3] != ["0", "1", "2"] or not all(cell.isdecimal() for cell in numbers):
        return False
    words = [j for j, cell in enumerate(top) if cell and not is_number(cell)]
    if words:
        return not any(is_missing(top[j]) or fold(top[j]) in cells_of(rows, j) for j in words)

    # It is a header if it leaves the index blank, or stands over a column with no whole numbers.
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


def listing(cells: Iterable[str]) -> str:
    """Return the first few of the distinct cells, for a message."""
    spellings = ["%.30r" % cell if cell else "blank" for cell in dict.fromkeys(cells)]
    if len(spellings) > 5:
        spellings[4:] = ["..."]
    return ", ".join(spellings)


class Table:
    """A file's rows by line number, and its column names if it has a header.

    Every row has `length` cells, of which those past `width` are empty. A short file may not show
    whether its first row is a header: a caller that can tell may pass `is_data`, and any `headings`
    that it knows the header to have. If the file may have just one column, `sole` is its heading.
    """

    def __init__(
        self,
        path: str,
        encoding: str | None,
        is_data: Callable[[list[str]], bool] = lambda cells: False,
        headings: Collection[str] = (),
        sole: str = "",
    ) -> None:
        if Path(path).stat().st_size > MAX_BYTES:
            raise ValueError("%s is over the limit of 100 MB" % path)
        self.data = Path(path).read_bytes()
        stream = io.TextIOWrapper(io.BytesIO(self.data), encoding)
        self.encoding = stream.encoding  # the system's own, if a released program gave None
        check_format(self.data, self.encoding)
        text = stream.read().lstrip("\ufeff")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            raise ValueError("line %d has a NUL; remove it, or try --encoding utf-16" % line)

        self.separator, self.rows = split_table(text)
        if sole:
            self._keep_decimal_commas(text, sole)
        if not self.rows:
            raise ValueError("the file has no rows of data")
        if self.separator == "\t":
            drop_doubled_tabs(self.rows.values())
        self.length = usual_length(list(self.rows.values()))
        self.width = max(filled_length(cells[: self.length]) for cells in self.rows.values())

        self.names: list[str] = []
        self.header_line = 0
        if not is_data(next(iter(self.rows.values()))):
            self._skip_lone_words()
            self._skip_rows_above_header()
            self._check_for_a_title(is_data)
            self._take_header(headings, rows_start_quoted='\n"' in text)
        self._check_rows()

    def _keep_decimal_commas(self, text: str, heading: str) -> None:
        """Split the text anew, as one column, if it has numbers like 0,5 under this heading."""
        lines = [line.strip() for line in text[:1_000_000].split("\n")]
        tops = [fold(line.strip('"')) for line in lines[:10]]
        if fold(heading) not in tops:
            return
        above = tops.index(fold(heading))  # the number of lines above the heading
        cells = [line for line in lines[above + 1 :] if not is_missing(line)]
        if most(map(is_number, cells)) and any("," in cell for cell in cells):
            self.separator = ";"  # the one that goes with decimal commas
            self.rows = split_rows(text, self.separator)
            for line in [line for line in self.rows if line <= above]:
                self._skip(line, "title")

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

    def _check_for_a_title(self, is_data: Callable[[list[str]], bool]) -> None:
        """Refuse a header that stands under a full row, since either row may be the stray one."""
        if len(self.rows) < 3 or self.width == 1:
            return
        lines = list(islice(self.rows, 1000))
        top = self.rows[lines[0]]
        has_gap = "" in top[1 : self.width]
        for k, line in enumerate(lines[1:4], 1):
            cells = self.rows[line]
            if cells == top or is_data(cells) or any(map(is_number, cells)):
                return
            below = [self.rows[later] for later in lines[k + 1 :]]
            # Among words alone a row of new ones proves little, unless the first is no header.
            is_telling = has_gap or has_numbers(below)
            if is_telling and is_plainly_a_header(cells[: self.width], below):
                raise ValueError(
                    f"line {line} looks like a header, under another row;"
                    f" remove the title on line {lines[0]}, or line {line} if it gives units"
                )

    def _skip(self, line: int, what: str) -> None:
        text = self.separator.join(filter(None, self.rows.pop(line)))
        note("line %d: skipped the %s %.60r" % (line, what, text))

    def _take_header(self, headings: Collection[str], rows_start_quoted: bool) -> None:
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
        self.header_line = line
        del self.rows[line]
        if cells != header:
            note("line %d is one short, so column 1 is taken for R's row names" % line)
        if any(map(is_number, header)):
            note("line %d is taken for the header that pandas writes" % line)
        self._skip_repeats(line, header, headings)

    def _skip_repeats(self, line: int, header: list[str], headings: Collection[str]) -> None:
        """Skip the repeats of the header, if something shows that it is no mere row of words."""
        repeats = [later for later, row in self.rows.items() if row == header]
        if not repeats:
            return
        names = {fold(cell) for cell in header if cell}
        is_known = any(fold(heading) in names for heading in headings)
        is_among_numbers = any(map(is_number, header)) or has_numbers(self._unlike(line, header))
        if not is_known and not is_among_numbers:
            raise ValueError(
                f"line {line} recurs on line {repeats[0]}, so it may be data or a header;"
                " add a header if it is data, or else give --label by name"
            )
        for repeat in repeats:
            self._skip(repeat, "repeated header")

    def _is_header(self, line: int, top: list[str]) -> bool:
        if any(map(is_number, top)):
            return is_pandas_header(top, self._unlike(line, top), line)
        return is_header(top, self._unlike(line, top))

    def _unlike(self, line: int, top: list[str]) -> list[list[str]]:
        """Return a sample of the rows below this one, without its repeats: a header may recur."""
        below = [row for later, row in islice(self.rows.items(), 1000) if later > line]
        return [row for row in below if row[: len(top)] != top]

    def _fits(self, cells: list[str]) -> bool:
        """Say whether a row has a cell for every column, and nothing beyond them."""
        return filled_length(cells) <= self.width <= len(cells)

    def _check_rows(self) -> None:
        """Refuse ragged rows, and pad the rest to one length."""
        if not self.rows:
            raise ValueError("the file has no rows of data")
        for line, cells in self.rows.items():
            if not self._fits(cells):
                raise ValueError(
                    f"line {line} has {len(cells)} cells, not {self.length};"
                    " mend it, or remove it if it is a title or a note"
                )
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

    def numbers(self, columns: list[int]) -> dict[int, list[float]]:
        """Return all of iter_numbers at once. Only released programs call this."""
        return dict(self.iter_numbers(columns))

    def iter_numbers(self, columns: list[int]) -> Iterator[tuple[int, list[float]]]:
        """Yield each line with its numbers in these columns, unless one is missing."""
        self._check_marks(columns)
        for line, cells in self.rows.items():
            x = [self._number(line, j) for j in columns if not is_missing(cells[j])]
            if len(x) == len(columns):
                yield line, x

    def _number(self, line: int, j: int) -> float:
        cell = self.rows[line][j]
        if not is_number(cell):
            count = sum(not is_number(other) for other in self.filled(j))
            fault = f"is not a number ({count} such in that column); correct it, or remove that row"
            if len(set(self.filled(j))) <= MAX_CATEGORIES:
                fault += f"; for a column of up to {MAX_CATEGORIES} codes, train with --category"
            if not self.names and line == min(self.rows):
                fault += "; if it is the header, put a letter in each name"
            raise ValueError(self.remark(line, j, fault))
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

    def decimal_mark(self, columns: list[int]) -> str:
        """Return the mark in these columns of numbers, or else in any number, or else a point."""
        # Where commas split the cells, a stray "3,7" is more likely a list than a number.
        if self.separator != "," and not any(self._marked(columns, ".,")):
            columns = [j for j in range(self.width) if not self.doubtful([j])]
        return "," if any(self._marked(columns, ",")) else "."

    def doubtful(self, columns: list[int]) -> list[tuple[int, int]]:
        """Return (line, column) for each number like 1.200, unless one like 0.75 shows the mark."""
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
