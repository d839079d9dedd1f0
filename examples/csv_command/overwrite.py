"""What --output may replace: a file or a column of this model's answers, and nothing else."""

from __future__ import annotations

import csv
import os
import re

from .cells import fold, is_bare, is_missing
from .files import has_content
from .formulas import unguarded
from .labels import class_named, is_label
from .layout import Layout
from .own_columns import PREDICTED, holds_scores, own_columns
from .table import Table

LAST_HEADING = re.compile(r'(?P<separator>[,;|\t ]) ?"?%s"? *$' % PREDICTED, re.I | re.M)


def check_output(
    path: str, encoding: str, spellings: dict[str, str], sources: dict[str, str]
) -> None:
    """Refuse a workbook's name, and to replace any file but an empty one or earlier answers."""
    if has_content("--output", path):
        for kind, source in sources.items():
            if os.path.samefile(path, source):
                raise ValueError("--output would overwrite the %s; choose another name" % kind)
        cells = [cell for cell in last_column(path, encoding) if not is_missing(cell)]
        has_answers = len(cells) > 1 and fold(cells[0]) == PREDICTED
        if not (has_answers and all(class_named(cell, spellings) for cell in cells[1:])):
            raise ValueError(
                f"--output would overwrite {path}, but replaces only answers in this encoding,"
                f" with the model's classes in a last column {PREDICTED!r};"
                " choose another name, or delete that file"
            )
    if path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise ValueError("--output writes CSV, not a workbook; give a name that ends in .csv")


def last_column(path: str, encoding: str) -> list[str]:
    """Return the distinct cells that end a file's rows, if it may be a table of answers."""
    try:
        with open(path, encoding=encoding) as file:
            heading = LAST_HEADING.search(file.read(2_000_000))
            if not heading:
                return []
            file.seek(0)
            rows = csv.reader(file, delimiter=heading["separator"])
            return list(map(unguarded, dict.fromkeys(cells[-1] for cells in rows if cells)))
    except (UnicodeError, csv.Error):
        return []


def stale_columns(table: Table, layout: Layout, spellings: dict[str, str]) -> set[int]:
    """Return the columns of earlier answers, and refuse a user's column under such a heading."""
    stale = own_columns(table, spellings.values()) - {layout.label, *layout.used()}
    headings = {j: fold(table.names[j]) for j in sorted(stale)}
    for j, heading in headings.items():
        cells = [cell for cell in table.counts(j) if cell]
        if heading == PREDICTED:
            is_ours = all(is_label(cell, spellings) for cell in cells)
        elif PREDICTED in headings.values():  # A spreadsheet may have cut the scores' last zeros.
            is_ours = all(map(is_bare, cells))
        else:
            is_ours = holds_scores(table, j)
        if not is_ours:
            raise ValueError(
                f"--output would replace the column {table.name(j)}, which does not hold this"
                " model's answers; rename it, or remove it"
            )
    return stale
