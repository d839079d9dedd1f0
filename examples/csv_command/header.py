"""Tell a header from data, and from the titles above it."""

from __future__ import annotations

from itertools import islice
from typing import Callable, Collection, NamedTuple

from .cells import are_numbers, could_be_number, fold, is_bare, is_gap, words_among
from .split import Rows, filled_length


class Hints(NamedTuple):
    """What the caller knows, since a short file may not show whether its first row is a header."""

    headings: Collection[str] = ()  # names that a header would have
    is_data: Callable[[list[str]], bool] = lambda cells: False
    is_one_column: Callable[[str], bool] = lambda text: False
    keeps_blank_rows: bool = False  # those among the data, so that answers paste back in line
    are_blanks_usable: bool = False  # Then a blank row at the end is data too.


# ---- Titles


def lone_words(rows: Rows, width: int, hints: Hints) -> list[int]:
    """Return the lines at the top that are one cell of text, but never the last row."""
    if width == 1:  # Every row is one cell, so only a known heading can show where they end.
        headings = set(map(fold, hints.headings))
        top = [line for line in islice(rows, 10) if fold(rows[line][0]) in headings]
        return [line for line in islice(rows, 10) if top and line < top[0]]
    lines = []
    for line, cells in islice(rows.items(), len(rows) - 1):
        if filled_length(cells) > 1 or is_bare(cells[0]):
            break
        lines.append(line)
    return lines


def rows_above_header(rows: Rows, width: int) -> list[int]:
    """Return the lines of the wrong length at the top, if a header follows within ten rows."""
    above: list[int] = []
    for line, cells in islice(rows.items(), 10):
        if filled_length(cells) in (width - 1, width):
            return above if above and heads(cells, line, rows) else []
        above.append(line)
    return []


def check_for_a_title(rows: Rows, width: int, hints: Hints) -> None:
    """Refuse a header that stands under a full row, since either row may be the stray one."""
    if len(rows) < 3 or width == 1:
        return
    lines = list(islice(rows, 1000))
    top = rows[lines[0]]
    has_gap = "" in top[1:width]
    for k, line in enumerate(lines[1:4], 1):
        cells = rows[line]
        if cells == top or hints.is_data(cells) or any(map(is_bare, cells)):
            return
        below = [rows[later] for later in lines[k + 1 :]]
        # Among words alone a row of new ones proves little, unless the first is no header.
        is_telling = has_gap or has_numbers(below)
        if is_telling and is_plainly_a_header(cells[:width], below):
            raise ValueError(
                f"line {line} looks like a header, under another row;"
                f" remove the title on line {lines[0]}, or line {line} if it gives units"
            )


def is_plainly_a_header(top: list[str], rows: list[list[str]]) -> bool:
    """Say whether a row is all words that never recur, over numbers or values that do."""
    columns = [cells_of(rows, j) for j in range(len(top))]
    are_words = not any(could_be_number(cell) or is_gap(cell) for cell in top)
    are_new = not any(fold(cell) in below for cell, below in zip(top, columns))
    has_repeats = any(len(set(below)) < len(below) for below in columns)
    return are_words and are_new and (has_repeats or has_numbers(rows))


# ---- The header


def column_names(rows: Rows, width: int, rows_start_quoted: bool) -> list[str]:
    """Return the names that the first row gives the columns, or none if it is no header."""
    line, cells = next(iter(rows.items()))
    if len(cells) == width - 1:  # R gives its column of row names no heading.
        firsts = [row[0] for row in islice(rows.values(), 1, None)]
        if are_row_names(firsts, rows_start_quoted):
            cells = ["", *cells]
    if not fits(cells, width):
        return []
    if heads(cells[:width], line, rows):
        return cells[:width]
    check_for_blank_names(cells[:width], line, rows)
    return []


def check_for_blank_names(top: list[str], line: int, rows: Rows) -> None:
    """Refuse a row that only its blanks keep from being a header."""
    named = [j for j, cell in enumerate(top) if cell]
    below = [[row[j] for j in named] for row in rows_unlike(top, line, rows) if fits(row, len(top))]
    if 1 < len(named) < len(top) and is_plainly_a_header([top[j] for j in named], below):
        raise ValueError(
            f"line {line} looks like a header, but {top.count('')} of its names are blank;"
            " name every column, or remove that line if it is a title"
        )


def repeats_of_header(rows: Rows, hints: Hints) -> list[int]:
    """Return the lines that repeat the header, if something shows it to be no mere row of words."""
    line, header = next(iter(rows.items()))
    repeats = [later for later, row in rows.items() if row == header][1:]
    names = {fold(cell) for cell in header if cell}
    if not repeats or names & set(map(fold, hints.headings)):
        return repeats
    if any(map(is_bare, header)) or has_numbers(rows_unlike(header, line, rows)):
        return repeats
    raise ValueError(
        f"line {line} recurs on line {repeats[0]}, so it may be data or a header;"
        " add a header if it is data, or else give --label by name"
    )


def heads(top: list[str], line: int, rows: Rows) -> bool:
    """Say whether the cells on this line name the columns of the rows below."""
    below = rows_unlike(top, line, rows)
    if any(map(is_bare, top)):
        return is_pandas_header(top, below, line)
    return is_header(top, below)


def is_header(top: list[str], rows: list[list[str]]) -> bool:
    """Say whether a row with no bare numbers names the columns of the rows below it."""
    # A word over numbers settles it. Otherwise each word that recurs below it is a vote against,
    # and each that is new to a column of repeated values is a vote for. A tie makes it a header.
    if 2 * top[1:].count("") >= len(top):  # It is a padded title, or a row with gaps.
        return False
    votes = 0
    for j, cell in enumerate(top):
        below = cells_of(rows, j)
        if is_gap(cell):
            # A header may leave blank the name of an index or of words, but it does not write NA.
            votes -= 1 if cell or (j > 0 and are_numbers(below)) else 0
        elif are_numbers(below):
            if fold(cell) in words_among(dict.fromkeys([*below, fold(cell)])):
                return True
            votes -= 1  # It is one more of the column's numbers, such as 63 kg.
        elif fold(cell) in below:
            votes -= 1
        elif len(set(below)) < len(below):  # Where no value recurs, a new one proves nothing.
            votes += 1
    return votes >= 0


def is_pandas_header(top: list[str], rows: list[list[str]], line: int) -> bool:
    """Say whether a row is the 0, 1, 2 that pandas writes over columns with no names."""
    # It takes three such columns. Above whole numbers the row could be data, which is refused.
    numbers = [cell for cell in top if is_bare(cell)]
    if numbers[:3] != ["0", "1", "2"] or not all(cell.isdecimal() for cell in numbers):
        return False
    words = [j for j, cell in enumerate(top) if cell and not is_bare(cell)]
    if words:
        return not any(is_gap(top[j]) or fold(top[j]) in cells_of(rows, j) for j in words)

    # It is a header if it leaves the index blank, or stands over a column with no whole numbers.
    have_whole = (any(map(str.isdecimal, cells_of(rows, j))) for j in range(len(top)))
    if top[0] == "" or (rows and not all(have_whole)):
        return True
    if numbers == [str(j) for j in range(len(top))]:
        raise ValueError("line %d may be data or pandas' header; give the columns names" % line)
    return False


def are_row_names(cells: list[str], are_quoted: bool) -> bool:
    """Say whether R could have written this column: distinct words, or quoted or running counts."""
    if len(set(cells)) < len(cells):
        return False
    if are_quoted:
        return all(cell.isdecimal() or not is_bare(cell) for cell in cells)
    counts_up = len(cells) > 1 and cells == [str(i + 1) for i in range(len(cells))]
    return counts_up or not any(map(could_be_number, cells))


# ---- The rows below


def rows_unlike(top: list[str], line: int, rows: Rows) -> list[list[str]]:
    """Return a sample of the rows below this one, without its repeats: a header may recur."""
    below = [row for later, row in islice(rows.items(), 1000) if later > line]
    return [row for row in below if row[: len(top)] != top]


def fits(cells: list[str], width: int) -> bool:
    """Say whether a row has a cell for every column, and nothing beyond them."""
    return filled_length(cells) <= width <= len(cells)


def has_numbers(rows: list[list[str]]) -> bool:
    """Say whether some column of these rows is mostly numbers."""
    width = max(map(len, rows), default=0)
    return any(are_numbers(cells_of(rows, j)) for j in range(width))


def cells_of(rows: list[list[str]], j: int) -> list[str]:
    """Return a column's cells, folded, without its gaps."""
    return [fold(row[j]) for row in rows if j < len(row) and not is_gap(row[j])]
