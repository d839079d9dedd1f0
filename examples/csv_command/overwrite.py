"""What --output may replace: a file or a column of this model's answers, and nothing else."""

from __future__ import annotations

import os
from collections import Counter

from .cells import fold, is_bare, is_missing
from .console import listing
from .files import has_content
from .header import Hints
from .labels import class_named, is_label
from .layout import Layout
from .model import Model
from .own_columns import PREDICTED, holds_scores, own_headings
from .table import Table, read_table

AS_IT_STANDS = Hints(is_data=lambda cells: True)  # So no title is skipped, and then lost.


def check_output(
    path: str, encoding: str, model: Model, sources: dict[str, str]
) -> list[tuple[str, int]]:
    """Refuse to replace any file but an empty one or earlier answers. Return their columns."""
    if path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise ValueError("--output writes CSV, not a workbook; give a name that ends in .csv")
    if not has_content("--output", path):
        return []
    for kind, source in sources.items():
        if os.path.samefile(path, source):
            raise ValueError("--output would overwrite the %s; choose another name" % kind)
    if columns := columns_of_answers(path, encoding, model):
        return columns
    raise ValueError(
        f"--output would overwrite {path}, but replaces only answers in this encoding, with a"
        f" header, the model's classes in a last column {PREDICTED!r} and nothing added;"
        " choose another name, or delete that file"
    )


def columns_of_answers(path: str, encoding: str, model: Model) -> list[tuple[str, int]]:
    """Return each heading with its count of filled cells, or none unless these are answers.

    A file that may be answers with no header gets a refusal of its own.
    """
    try:
        table = read_table(path, encoding, AS_IT_STANDS)
    except ValueError:
        return []
    last = table.width - 1
    names = table.rows.pop(min(table.rows))
    if fold(names[last]) != PREDICTED and class_named(names[last], model.spellings):
        raise ValueError(
            f"--output would overwrite {path}, but replaces only answers with a header, and that"
            " file has none; choose another name, or delete that file"
        )
    cells = [cell for cell in table.counts(last) if not is_missing(cell)]
    has_classes = cells and all(class_named(cell, model.spellings) for cell in cells)
    is_the_label = names == model.layout.header and last == model.layout.label
    if fold(names[last]) != PREDICTED or not has_classes or is_the_label:
        return []
    return [(name, filled(table, j)) for j, name in enumerate(names) if name or any(table.cells(j))]


def filled(table: Table, j: int) -> int:
    return sum(count for cell, count in table.counts(j).items() if not is_missing(cell))


def check_for_added_columns(
    path: str, earlier: list[tuple[str, int]], table: Table, model: Model
) -> None:
    """Refuse to replace answers with a column that this table lacks. Someone may have typed it."""
    known = Counter(map(fold, table.names))
    known.update(own_headings(model.spellings.values()))
    if added := Counter(fold(name) for name, _ in earlier) - known:
        names = listing(repr(name) for name, _ in earlier if fold(name) in added)
        raise ValueError(
            f"--output would overwrite {path}, and lose a column that this table lacks ({names});"
            " choose another name, or delete that file"
        )


def check_for_added_labels(
    path: str, earlier: list[tuple[str, int]], table: Table, label: int
) -> None:
    """Refuse to replace answers in which someone may have filled this table's missing labels."""
    ours = filled(table, label)
    heading = fold(table.heading(label))
    theirs = next((count for name, count in earlier if fold(name) == heading), 0)
    if ours < len(table.rows) and ours < theirs:
        raise ValueError(
            f"--output would overwrite {path}, and lose labels that this table lacks (it has"
            f" {theirs} under {table.name(label)}, and this table {ours}); choose another name,"
            " or delete that file"
        )


def stale_columns(table: Table, layout: Layout, spellings: dict[str, str]) -> set[int]:
    """Return the columns of earlier answers, and refuse a user's column under such a heading."""
    ours = own_headings(spellings.values())
    stale = {j for j, name in enumerate(table.names) if fold(name) in ours}
    stale -= {layout.label, *layout.used()}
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
