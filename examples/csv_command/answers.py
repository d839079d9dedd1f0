"""Write the table of answers, safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import io
import os
import re

from .cells import is_number
from .files import check_place, replacing
from .table import Table

BOM = "\ufeff"
# A spreadsheet may split at several separators at once, and find a formula in a piece of a cell.
NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]| [=+@-]')
SCORE = "score for "  # and then a class: the heading that --scores writes


def check_output(path: str, data: str, model: str) -> None:
    """Refuse a workbook's name, and either of the files that the answers come from."""
    check_place("--output", path)
    if path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise ValueError("--output writes CSV, not a workbook; give a name that ends in .csv")
    for kind, source in (("data", data), ("model", model)):
        if os.path.exists(path) and os.path.samefile(path, source):
            raise ValueError("--output would overwrite the %s; choose another name" % kind)


def write_answers(table: Table, added: dict[str, dict[int, str]], path: str) -> None:
    """Write the table with these columns added. Each has a heading, and its cells by line."""
    lines = list(io.TextIOWrapper(io.BytesIO(table.data), table.encoding, newline=""))
    bom = BOM if lines[0].startswith(BOM) else ""  # Excel knows UTF-8 by it.
    lines[0] = lines[0].lstrip(BOM)

    def row(line: int, cells: list[str], new: list[str]) -> str:
        cells = as_written(cells, lines, line, table.separator)
        cells = (cells + [""] * table.length)[: table.length] + new
        safe = [quoted(as_text(cell), table.separator) for cell in cells]
        return table.separator.join(safe) + "\r\n"

    try:
        with replacing(path, table.encoding) as file:
            file.write(bom)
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


def as_text(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula."""
    text = cell.strip()
    is_formula = len(text) > 1 and text[0] in "=+-@" and not is_number(text)
    return "'" + cell if is_formula else cell


def quoted(cell: str, separator: str) -> str:
    """Put quotes round a cell that could be split, or that would vanish between two spaces."""
    is_lost = separator == " " and (cell == "" or " " in cell)
    if is_lost or NEEDS_QUOTES.search(cell):
        return '"%s"' % cell.replace('"', '""')
    return cell
