"""Split a file's text into rows of cells."""

from __future__ import annotations

import csv
import io
import re
from functools import lru_cache
from statistics import mode
from typing import Collection, Dict, List, NamedTuple

from .cells import PADDED_DASH, could_be_number, most
from .formulas import unguarded

MAX_BYTES = 100_000_000
LIBSVM = re.compile(r"^[-+.\d]+( +\d+:[-+.\deE]+){2,} *\r?$", re.MULTILINE)
ARFF = re.compile(r"^[\ufeff \t]*@attribute[ \t]+\S+[ \t]+\S", re.MULTILINE | re.IGNORECASE)
QUOTED = '(?:"[^"]*")+'  # a quoted cell; "a""b" matches as "a" and then "b"
SEP_LINE = re.compile(r'"?sep=([,;|\t ])"?\r?\n', re.IGNORECASE)  # Excel heeds it on line 1.

Rows = Dict[int, List[str]]  # the cells of each row, by the line on which it starts


class Split(NamedTuple):
    separator: str
    rows: Rows  # those that are not blank
    blank_rows: dict[int, int]  # the number of cells on each line that holds nothing else
    notes: list[str]


# ---- From bytes to text


def decoded(data: bytes, encoding: str) -> str:
    """Return a file's text, with a plain line feed at each line's end."""
    check_format(data, encoding)
    text = io.TextIOWrapper(io.BytesIO(data), encoding).read().lstrip("\ufeff")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError("line %d has a NUL; remove it, or try --encoding utf-16" % line)
    return text


def check_format(data: bytes, encoding: str) -> None:
    """Refuse, by its contents, a file of a kind that people take for a table."""
    is_zip = data.startswith(b"PK\x03\x04")
    has_sheets = is_zip and (b"xl/workbook" in data or b"opendocument.spreadsheet" in data)
    if has_sheets or data.startswith(b"\xd0\xcf\x11\xe0"):  # The latter is Excel's older .xls.
        raise ValueError("the file is a workbook; open it in a spreadsheet, and save it as CSV")
    if is_zip or data.startswith(b"\x1f\x8b"):
        kind = "zip" if is_zip else "gzip"
        raise ValueError("the file is a %s archive; unpack it, and give the table inside" % kind)

    # A quoted cell may hold anything, so it is no evidence.
    start = re.sub(QUOTED, "text", data[:1_000_000].decode(encoding, "replace"))
    if ARFF.search(start):
        raise ValueError(
            "the file is in Weka's ARFF format, not a table;"
            " keep the rows below @data, under a header of the @attribute names"
        )
    if LIBSVM.search(start[:10_000]):
        raise ValueError("the file is in LIBSVM's index:value format, not a table; convert it")


# ---- The separator


def split_table(text: str, is_one_column: bool) -> Split:
    """Split the text at the separator that it names, or at none, or at the one that fits best."""
    if named := SEP_LINE.match(text):
        split = split_rows(text[named.end() - 1 :], named[1])  # Line 1 keeps only its end.
        del split.blank_rows[1]
        return split
    if is_one_column:
        unquoted = re.sub(QUOTED, "", text)
        for mark in ",;\t|":
            if mark not in unquoted:
                return split_rows(text, mark)
    separator = find_separator(text)
    try:
        return split_rows(text, separator)
    except ValueError:
        # Cells full of another mark can outvote the true separator. The quotes then give it away.
        for mark in "\t;|,":
            if mark != separator and is_quoted_for(text, mark):
                return split_rows(text, mark)
        raise


def is_quoted_for(text: str, separator: str) -> bool:
    """Say whether every quote stands where a CSV writer with this separator would put it."""
    # A whole cell has a separator or a line's end on both sides.
    whole_cell = f"(?<![^{separator}\n]){QUOTED}(?![^{separator}\n])"
    return '"' not in re.sub(whole_cell, "", text)


def find_separator(text: str) -> str:
    """Return what splits most lines: a tab, a semicolon, a bar, a comma or a space."""
    # A tab wins outright, and spaces come last. Where most lines hold two of the other marks,
    # `evidence` breaks the tie. If the quotes then fit only another mark, split_table takes that.
    sample = re.sub(QUOTED, "text", text[:1_000_000])
    sample = re.sub("(?<!\t)\t*,\t*", ",", sample)  # A tab beside a comma is only padding.
    lines = [line.strip() for line in sample.split("\n") if line.strip()][:100]
    common = [mark for mark in "\t;|," if most(mark in line for line in lines)]
    if "\t" in common:
        return "\t"

    has_spaces = most(len(line.split()) > 1 for line in lines)
    if not common:
        if "\t" in "".join(lines) and not has_spaces:  # Lines of ticks lose their tabs to strip.
            return "\t"
        return " " if has_spaces else ","
    if common == [","] and has_spaces:  # The commas are decimal in "1,5 2,5", but not in "1, 5".
        with_commas = [word for line in lines for word in line.split() if "," in word]
        are_inside = most(not word.endswith(",") for word in with_commas)
        return " " if are_inside and all(map(could_be_number, with_commas)) else ","

    without_titles = [line for line in lines if any(mark in line for mark in common)]
    merits = {mark: evidence(without_titles, mark, common) for mark in common}
    best = [mark for mark in common if merits[mark] == max(merits.values())]
    if len(best) > 1:
        raise ValueError(
            f"line 1 and the rest split as well at {best[0]!r} as at {best[1]!r};"
            " add a header, or quote the cells that hold one of these"
        )
    return best[0]


def evidence(lines: list[str], separator: str, marks: list[str]) -> tuple[bool, bool, bool]:
    """Return three signs that this is the separator and the other marks are not, best first."""
    # It gives the first line as many cells as the rest; it leaves the other marks only inside
    # numbers; it yields numbers at all.
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines]
    words = ["".join(cell for cell in row if not could_be_number(cell)) for row in rows]
    splits_the_header = len(rows[0]) == usual_length(rows)
    leaves_no_marks = most(set(marks).isdisjoint(text) for text in words)
    yields_numbers = most(any(map(could_be_number, row)) for row in rows)
    return splits_the_header, leaves_no_marks, yields_numbers


def usual_length(rows: list[list[str]]) -> int:
    """Return the commonest number of cells. In a tie, later rows are the likelier to be data."""
    return mode(map(len, reversed(rows)))


# ---- The rows


def split_rows(text: str, separator: str) -> Split:
    """Split the text at this separator."""
    if separator == " ":
        text = text.replace("\t", " ")
    lines = text.split("\n")
    ended = (line + "\n" for line in lines)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    # Between bars or spaces, padding only aligns the columns.
    tidy = unguarded if separator in "| " else keeping_zeros
    clean = lru_cache(50_000)(tidy)  # Equal cells then share one string, which saves memory.
    rows = {}
    blank_rows = {}
    suspects = []
    start = 1
    try:
        for cells in reader:
            if swallows_rows(cells, lines[start - 1 : reader.line_num], separator):
                suspects.append((start, reader.line_num))
            cells = list(map(clean, cells))
            if any(cells):
                rows[start] = cells
            else:
                blank_rows[start] = len(cells)
            start = reader.line_num + 1
    except csv.Error:
        row = "\n".join(lines[start - 1 : reader.line_num])
        raise ValueError("line %d: %s" % (start, quote_fault(row, separator))) from None
    if separator == "\t":
        drop_doubled_tabs(rows.values())
    notes = []
    if suspects:  # An address over two lines looks just the same, so this is no refusal.
        spans = ", ".join("%d to %d" % span for span in suspects[:3])
        notes.append("quotes make one row of lines %s; if such a quote is stray, remove it" % spans)
    return Split(separator, rows, blank_rows, notes)


def keeping_zeros(cell: str) -> str:
    """Strip a cell of its spaces and guards, but leave a dash the padding that makes it a zero."""
    text = unguarded(cell)
    if len(text) == 1 and PADDED_DASH.fullmatch(cell.lstrip()):  # The length is a quick first test.
        return cell.lstrip()
    return text


def quote_fault(row: str, separator: str) -> str:
    """Say what is wrong with the quotes in the text of a row that could not be read."""
    # Step through the cells, quoted or plain. `rest` is any text between a quote and the separator.
    plain = f"[^{separator}\n]"
    for cell in re.finditer(f' *{QUOTED}(?P<rest>(?!"){plain}+)?|{plain}+', row):
        if cell["rest"]:
            return (
                f"the cell {cell[0]!r:.60} goes on after its closing quote;"
                " remove its quotes, or double them and put the whole cell in quotes"
            )
    return "a quote is never closed; close it, or remove it"


def swallows_rows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Say whether a row that was read from these lines could be several, with stray quotes."""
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
