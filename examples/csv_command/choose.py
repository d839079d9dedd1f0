"""Choose the columns to learn from, and the kind of each."""

from __future__ import annotations

import re
from collections import Counter
from itertools import filterfalse, groupby
from typing import Collection, Iterable

from .amounts import marks_shown
from .cells import (
    WHOLE,
    are_numbers,
    bare_number,
    could_be_number,
    is_gap,
    most,
    shared_unit,
    to_number,
    words_among,
)
from .columns import MAX_CATEGORIES, category_counts
from .console import few
from .labels import NO_FEATURES
from .table import Table

# What may become of a column. Each is the start of the line that lists such columns.
NUMBERS = "read as numbers"
CATEGORIES = "read as categories"
CODES = "read as categories, being codes (--number uses one as amounts)"
COUNTER = "left out as row numbers"
ID = "left out as IDs"
TEXT = "left out as text or dates"
BLANK = "left out as empty or all alike"
UNNAMED = "left out for want of a name in the header"
ANSWERS = "left out as a model's own answers"
IGNORED = "left out by --ignore"
USED = {NUMBERS, CATEGORIES, CODES}
GUESSED_AWAY = {COUNTER, ID, TEXT, ANSWERS}  # A flag may bring these back.

PANDAS_BLANK = re.compile(r"Unnamed: \d+(\.\d+)*")  # what pandas calls a column with no name
SERIAL_WORDS = ("no", "nr", "number", "ref", "#")  # at the end of a heading
POSTAL = re.compile(r"\b(zip|(zip|post|postal) ?code)$")  # in a heading's words
MONTH = r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# YYYYMM or YYYYMMDD, of 1900 to 2099. pandas adds the .0 in a column that has gaps.
DATE_IN_DIGITS = re.compile(r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])?([.,]00?)?")
DATE = re.compile(
    r"\d{4}-\d\d\b|\d[-/]\d\d?[-/]\d|\d\.\d\d?\.\d{4}|\d:\d\d"  # in figures, or a time
    rf"|{MONTH}\W+(\d\d?\W+)?\d{{4}}|\d\W{MONTH}\W+\d"  # with the month's name
    rf"|^{DATE_IN_DIGITS.pattern}$"
)


def choose(table: Table, label: int, given: dict[int, str], y: dict[int, str]) -> dict[int, str]:
    """Return the fate of each column but the label. Those in `given` are not guessed."""
    guessed = {j: guess(table, j, y) for j in range(table.width) if j != label and j not in given}
    fates = {**guessed, **given}
    by_pandas = {j for j in guessed if PANDAS_BLANK.fullmatch(table.heading(j))}

    # A column that pandas named is as good as unnamed. But it is better than no feature at all,
    # and so are row numbers.
    for unnamed in (by_pandas, set()):
        chosen = {j: UNNAMED if j in unnamed else fates[j] for j in sorted(fates)}
        if not USED & set(chosen.values()):
            chosen.update({j: NUMBERS for j in chosen if chosen[j] == COUNTER})
        if USED & set(chosen.values()):
            return chosen
    advised = {j: advice(fates[j], table, j, y) for j in sorted(fates)}
    ways = few(f"{table.name(j)} is {fates[j]}{flag}" for j, flag in advised.items() if flag)
    if TEXT in fates.values():
        ways.append("free text is not learnt here, but examples/words.py learns it")
    raise ValueError("; ".join([NO_FEATURES, *ways]))


def advice(fate: str, table: Table, j: int, lines: Iterable[int]) -> str:
    """Name the flag that would bring back a column, if there is one that would not be refused."""
    if fate not in GUESSED_AWAY:
        return ""
    values = category_counts(table.counts_on(j, lines))
    # Text with no word in it is dates in digits, which as categories would be new next month.
    if not words_among(table.counts(j)) and (
        fate == TEXT or not is_category(values, are_words=False)
    ):
        return " (--number uses one)"
    return " (--category uses one)" if do_few_fill_half(values) else ""


def guess(table: Table, j: int, y: dict[int, str]) -> str:
    """Return the fate that a column's heading and cells call for."""
    counts = table.counts(j)
    filled = Counter({cell: count for cell, count in counts.items() if not is_gap(cell)})
    rows = sum(filled.values())
    words = words_among(filled)
    wordy_rows = sum(filled[word] for word in words)

    if fate := fate_by_heading(table, j, filled, y):
        return fate
    # Words in a tenth of the cells, or in just one, are more likely typing errors among numbers.
    is_wordy = wordy_rows > max(1, rows // 10) or wordy_rows == rows
    if rows >= 5 * len(filled) and any(map(could_be_number, words)) and shared_unit(filled):
        is_wordy = True  # A few sizes in two units, such as 256 GB and 1 TB, are categories.
    if is_wordy:
        values = category_counts(counts)
        if len(values) == 1:
            return BLANK
        del values[""]
        if is_category(values, are_words=most(cell in words for cell in counts)):
            return CATEGORIES
    # Numbers among many words such as PC 17599 are codes. <0.5 and 1.59K stand for amounts.
    are_codes = 10 * wordy_rows > rows and sum(word[0].isalpha() for word in words) > MAX_CATEGORIES
    if 2 * wordy_rows > rows or are_codes or all(map(DATE_IN_DIGITS.fullmatch, filled)):
        return TEXT
    if len(filled) < rows or {"rank", "ranking"} & set(words_of(table.heading(j))):
        return NUMBERS
    # Row numbers usually come first. Elsewhere, distinct marks or ages can fill half their range.
    is_counter = is_row_number(filled) or fill_their_range(filled, 0.5 if j == 0 else 0.9)
    return COUNTER if is_counter else NUMBERS


def words_of(heading: str) -> list[str]:
    """Split a heading such as order_id, orderId or Order # into words, in lower case."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)
    return re.findall(r"[^\W\d_]+|\d+|#", spaced.lower())


# ---- Headings
# A heading is weak evidence, as lines of code are amounts. So the cells must agree with it.


def fate_by_heading(table: Table, j: int, cells: Counter[str], y: dict[int, str]) -> str | None:
    """Return ID or CODES, if the heading says so. `cells` counts the column, less its gaps."""
    heading = words_of(table.heading(j))
    if not heading or not cells:
        return None
    last = heading[-1]
    if last == "id" and come_case_by_case(table, j, y) and not has_fractions(table, j):
        return ID
    if not all(map(WHOLE.fullmatch, cells)):
        return None
    if last in SERIAL_WORDS and are_serial_numbers(cells):
        return ID

    is_postal = POSTAL.search(" ".join(heading)) and len(cells) >= 2
    is_code = last in ("id", "code") and 3 <= len(cells) <= 20  # More may be patients.
    is_named = is_postal or is_code
    return CODES if is_named and is_category(category_counts(cells), are_words=True) else None


def come_case_by_case(table: Table, j: int, y: dict[int, str]) -> bool:
    """Say whether nearly every value fills one run of labelled rows, all of one class."""
    pairs = ((table.rows[line][j], name) for line, name in y.items())
    runs = Counter(cell for (cell, _), _ in groupby(pairs) if not is_gap(cell))
    return are_nearly_distinct(runs)


def is_an_id_in_runs(table: Table, j: int, lines: Iterable[int]) -> bool:
    """Say whether nearly every value fills one run of these lines, under the heading of an ID."""
    heading = words_of(table.heading(j))
    if not heading or heading[-1] not in ("id", *SERIAL_WORDS):
        return False
    cells = filterfalse(is_gap, (table.rows[line][j] for line in lines))
    runs = Counter(cell for cell, _ in groupby(cells))
    return are_nearly_distinct(runs)


def has_fractions(table: Table, j: int) -> bool:
    """Say whether a column holds numbers like 20.113, by any decimal mark that it may have."""
    marks = marks_shown(table, [j]) or ("." if table.separator == "," else ".,")
    numbers = (to_number(cell, mark) or 0 for mark in marks for cell in table.counts(j))
    return are_numbers(table.cells(j)) and any(number % 1 for number in numbers)


def are_serial_numbers(cells: Counter[str]) -> bool:
    """Say whether these whole numbers are of one length, and nine in ten of them distinct."""
    return len(set(map(len, cells))) == 1 and are_nearly_distinct(cells)


def are_nearly_distinct(counts: Counter[str]) -> bool:
    """Say whether there are nine distinct values to every ten that were counted."""
    return 10 * len(counts) >= 9 * sum(counts.values())


# ---- Cells


def is_category(values: Counter[str], are_words: bool) -> bool:
    """Say whether these values repeat, twice each on average, and are not all dates."""
    if len(values) > MAX_CATEGORIES and not are_words:
        return False
    are_repeated = 2 * len(values) <= sum(values.values())
    return are_repeated and do_few_fill_half(values) and not all(map(DATE.search, values))


def do_few_fill_half(values: Counter[str]) -> bool:
    """Say whether the values that a column would keep fill half its rows, gaps aside."""
    sizes = [count for value, count in values.most_common() if value]
    return 2 * sum(sizes[:MAX_CATEGORIES]) >= sum(sizes)


def is_row_number(cells: Collection[str]) -> bool:
    """Say whether these distinct cells count upwards by one, apart from a few gaps."""
    # Every step must rise, and nine in ten of them by exactly one.
    if not all(map(WHOLE.fullmatch, cells)):
        return False
    numbers = list(map(bare_number, cells))
    steps = [after - before for before, after in zip(numbers, numbers[1:])]
    return min(steps, default=0) > 0 and 10 * steps.count(1) >= 9 * len(steps)


def fill_their_range(cells: Collection[str], share: float) -> bool:
    """Say whether these distinct cells are many whole numbers, and this share of their range."""
    if len(cells) < 20 or not all(cell.isdecimal() for cell in cells):
        return False
    numbers = list(map(bare_number, cells))
    return len(cells) >= share * (max(numbers) - min(numbers) + 1)
