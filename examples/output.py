"""Write the files of classify_csv.py: whole or not at all, and safe to open in a spreadsheet."""

from __future__ import annotations

import csv
import io
import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator, TextIO

from console import note
from rows import is_number
from table import Table

BOM = "\ufeff"
# A spreadsheet may split at several separators at once, and find a formula in a piece of a cell.
NEEDS_QUOTES = re.compile(r'[,;|\t"\r\n]| [=+@-]')


# ---- Replacing a file


def check_place(flag: str, path: str) -> None:
    """Refuse, before any work is done, a path at which no file can be put."""
    if not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        folder = Path(os.path.realpath(path) if os.path.islink(path) else path).parent
        raise ValueError("%s needs the folder %s, which does not exist" % (flag, folder))
    if os.path.exists(path) and not os.path.isfile(path):
        raise ValueError("%s needs the name of a file, which %s is not" % (flag, path))


@contextmanager
def replacing(path: str, encoding: str) -> Iterator[TextIO]:
    """Open a draft, which takes the file's place once it is whole. Links and the mode are kept.

    An error removes the draft, but a process that is killed leaves it.
    """
    target = Path(os.path.realpath(path))
    draft = Path("%s.%d.part" % (target, os.getpid()))
    try:
        with open(draft, "w", encoding=encoding, newline="") as file:
            if target.is_file():
                shutil.copymode(target, draft)  # before there is anything in it to keep private
            yield file
        try:
            draft.replace(target)
        except PermissionError:  # Windows does not replace a file that a program has open.
            raise PermissionError(
                f"{path} cannot be replaced; close it if it is open, or choose another name"
            ) from None
    finally:
        draft.unlink(missing_ok=True)


# ---- The table of answers


def check_output(path: str, data: str, model: str) -> None:
    """Refuse a workbook's name, and either of the files that the answers come from."""
    check_place("--output", path)
    if path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise ValueError("--output writes CSV, not a workbook; give a name that ends in .csv")
    for kind, source in (("data", data), ("model", model)):
        if os.path.exists(path) and os.path.samefile(path, source):
            raise ValueError("--output would overwrite the %s; choose another name" % kind)


def write_answers(
    table: Table, answers: dict[int, str], path: str, more: dict[str, dict[int, str]] | None = None
) -> None:
    """Write the table, any `more` columns by heading, and the answer for each line that has one."""
    lines = list(io.TextIOWrapper(io.BytesIO(table.data), table.encoding, newline=""))
    bom = BOM if lines[0].startswith(BOM) else ""  # Excel knows UTF-8 by it.
    lines[0] = lines[0].lstrip(BOM)
    added = dict(more or {}, predicted=answers)
    for heading in sorted(added.keys() & table.names):
        note("the table already has a column named %s; the later one is new" % heading)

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
