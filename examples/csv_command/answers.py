"""Write the table of answers, safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import io
import os
import re
from typing import Collection, Iterable

from .cells import could_be_number, fold
from .files import has_content, replacing
from .split import QUOTED, SEP_LINE
from .table import Table

BOM = "\ufeff"
PREDICTED = "predicted"
SCORE = "score for "  # and then a class: the heading that --scores writes
A_SCORE = re.compile(r"(-?\d+[.,]\d{6})?")  # a cell under that heading
SIMPLE = re.compile(r"\w[\w.]*|-\d+\.?\d*")  # Most cells are, and can be written at once.
NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]| [=+@-]')
# A spreadsheet that splits at another mark ignores the quotes, and finds cells inside a cell.
INNER_CELL = re.compile(
    r"""
    (?<=[,;|\t\r\n])
    # A bullet is harmless, if no call or link to a program follows. The limit keeps this quick.
    (?![ ]*[-+]([ ][^(|\n]{0,300})?$)
    [ "]*[-+=@]\s*[^,;|\t\r\n]*
    """,
    re.MULTILINE | re.VERBOSE,
)


# ---- Earlier answers


def own_columns(table: Table, classes: Iterable[str]) -> set[int]:
    """Return the columns that --output added. A "score for maths" is the user's own."""
    headings = {PREDICTED, *(fold(SCORE + spelling) for spelling in classes)}
    own = set()
    for j, name in enumerate(map(fold, table.names)):
        if name in headings or (
            name.startswith(SCORE) and all(map(A_SCORE.fullmatch, table.cells(j)))
        ):
            own.add(j)
    return own


def check_output(path: str, table: Table, sources: dict[str, str]) -> None:
    """Refuse a workbook's name, and to replace any file but an empty one or earlier answers."""
    if has_content("--output", path):
        for kind, source in sources.items():
            if os.path.samefile(path, source):
                raise ValueError("--output would overwrite the %s; choose another name" % kind)
        if not holds_answers(path, table):
            raise ValueError(
                f"--output would overwrite {path}, but replaces only answers in this encoding,"
                f" whose header ends in {PREDICTED!r}; choose another name, or delete that file"
            )
    if path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise ValueError("--output writes CSV, not a workbook; give a name that ends in .csv")


def holds_answers(path: str, table: Table) -> bool:
    """Say whether a file's header ends in the column of answers."""
    with open(path, "rb") as file:
        start = file.read(2_000_000).decode(table.encoding, "replace").lstrip(BOM)
    lines = re.sub(QUOTED, lambda cell: cell[0].replace("\n", " "), start).split("\n", 2)
    header = lines[1] if SEP_LINE.match(start) else lines[0]
    has_spaces = table.separator == " " and not re.search("[,;|\t]", header)
    cells = re.split(" " if has_spaces else "[,;|\t]", fold(header))
    return len(cells) > 1 and cells[-1].strip(' "\r') == PREDICTED


# ---- Writing


def write_answers(
    table: Table, stale: Collection[int], added: dict[str, dict[int, str]], path: str
) -> None:
    """Write the table less its stale columns. Each added one is a heading, and cells by line."""
    lines = list(io.TextIOWrapper(io.BytesIO(table.data), table.encoding, newline=""))
    bom = BOM if lines[0].startswith(BOM) else ""  # Excel knows UTF-8 by it.
    lines[0] = lines[0].lstrip(BOM)
    kept = [j for j in range(table.length) if j not in stale]

    def row(line: int, cells: list[str], new: list[str]) -> str:
        cells = as_written(cells, lines, line, table.separator) + [""] * table.length
        cells = [cells[j] for j in kept] + new
        return table.separator.join([safe(cell, table.separator) for cell in cells]) + "\r\n"

    try:
        with replacing(path, table.encoding) as file:
            file.write(bom)
            if SEP_LINE.match(lines[0]):
                file.write("sep=%s\r\n" % table.separator)
            if table.names:
                file.write(row(table.header_line, table.names, list(added)))
            for line, cells in table.rows.items():
                file.write(row(line, cells, [column.get(line, "") for column in added.values()]))
    except UnicodeEncodeError as error:
        raise ValueError(
            f"{table.encoding} cannot hold the {error.object[error.start]!r} in a class's name;"
            " save the data as UTF-8"
        ) from None


def as_written(cells: list[str], lines: list[str], line: int, separator: str) -> list[str]:
    """Give a row's cells back their spaces and line ends, unless those only align the columns."""
    rest = (lines[i] for i in range(line - 1, len(lines)))
    written = next(csv.reader(rest, delimiter=separator))
    if all(old.split() == new.split() for old, new in zip(written, cells)):
        return written
    return cells


def safe(cell: str, separator: str) -> str:
    """Return a cell as it must be written, if a spreadsheet is to read it as one cell of text."""
    if SIMPLE.fullmatch(cell):
        return cell
    text = guarded(INNER_CELL.sub(lambda inner: guarded(inner[0]), cell))
    is_lost = separator == " " and (text == "" or " " in text)  # between two spaces
    return '"%s"' % text.replace('"', '""') if is_lost or NEEDS_QUOTES.search(text) else text


def guarded(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula."""
    text = cell.strip().lstrip('" ')
    if len(text) < 2 or text[0] not in "=+-@":
        return cell
    is_amount = could_be_number(text) and not re.search(r"[A-Za-z]\$\d", text)  # -A$1 is a cell.
    return cell if is_amount else "'" + cell
