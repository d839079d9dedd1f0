"""Write the table of answers, safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import io
import re
from typing import Collection

from .files import replacing
from .formulas import SIGNS, guarded, unguarded
from .overwrite import check_untouched, write_checksum
from .split import SEP_LINE
from .table import Table

BOM = "\ufeff"
SIMPLE = re.compile(r"\w[\w.]*|-\d+\.?\d*")  # Most cells are, and can be written at once.
NEEDS_QUOTES = re.compile(rf'[,;|\t"\r\n]| [{SIGNS}]')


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
        with replacing(path, table.encoding, check_untouched) as file:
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
    write_checksum(path)


def as_written(cells: list[str], lines: list[str], line: int, separator: str) -> list[str]:
    """Give a row's cells back their spaces and line ends, unless those only align the columns."""
    rest = (lines[i] for i in range(line - 1, len(lines)))
    written = next(csv.reader(rest, delimiter=separator))
    pairs = zip(written, cells)
    are_alike = all(old == new or unguarded(old).split() == new.split() for old, new in pairs)
    return written if are_alike else cells


def safe(cell: str, separator: str) -> str:
    """Return a cell as it must be written, if a spreadsheet is to read it as one cell of text."""
    if SIMPLE.fullmatch(cell):
        return cell
    text = guarded(cell)
    is_lost = separator == " " and (text == "" or " " in text)  # between two spaces
    return '"%s"' % text.replace('"', '""') if is_lost or NEEDS_QUOTES.search(text) else text
