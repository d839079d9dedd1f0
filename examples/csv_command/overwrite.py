"""What --output may replace: a file or a column of this model's answers, and nothing else."""

from __future__ import annotations

import os
from collections import Counter
from typing import NamedTuple

from .cells import fold, is_bare, is_missing
from .console import listing
from .files import has_content
from .header import Hints
from .labels import class_named, is_label, label_gaps
from .layout import Layout
from .model import Model
from .own_columns import PREDICTED, holds_scores, own_headings
from .table import Table, read_table

AS_IT_STANDS = Hints(is_data=lambda cells: True)  # So no title is skipped, and then lost.


class Earlier(NamedTuple):
    """What a file of earlier answers holds."""

    headings: list[str]
    filled: dict[str, int]  # the count of cells under each folded heading that may be the label's


def refusal(path: str, reason: str) -> ValueError:
    return ValueError(
        f"--output would overwrite {path}, {reason}; choose another name, or delete that file"
    )


def check_output(path: str, encoding: str, model: Model, sources: dict[str, str]) -> Earlier | None:
    """Refuse to replace any file but an empty one or earlier answers. Return what those hold."""
    if path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise ValueError("--output writes CSV, not a workbook; give a name that ends in .csv")
    if not has_content("--output", path):
        return None
    for kind, source in sources.items():
        if os.path.samefile(path, source):
            raise ValueError("--output would overwrite the %s; choose another name" % kind)
    if earlier := earlier_answers(path, encoding, model):
        return earlier
    raise refusal(
        path,
        "but replaces only answers in this encoding, with a header, the model's classes in a last"
        f" column {PREDICTED!r} and nothing added",
    )


def earlier_answers(path: str, encoding: str, model: Model) -> Earlier | None:
    """Return what a file holds, if it is a table of answers. Refuse one that lacks its header."""
    try:
        table = read_table(path, encoding, AS_IT_STANDS)
    except ValueError:
        return None
    last = table.width - 1
    names = table.rows.pop(min(table.rows))
    if fold(names[last]) != PREDICTED and class_named(names[last], model.spellings):
        raise refusal(path, "but replaces only answers with a header, and that file has none")
    cells = [cell for cell in table.counts(last) if not is_missing(cell)]
    has_classes = cells and all(class_named(cell, model.spellings) for cell in cells)
    is_the_label = names == model.layout.header and last == model.layout.label
    if fold(names[last]) != PREDICTED or not has_classes or is_the_label:
        return None

    headings = [name for j, name in enumerate(names) if name or any(table.cells(j))]
    used = model.layout.used()
    features = {name for j, name in enumerate(model.layout.header) if j in used}
    counts = {
        fold(name): filled(table, j, model) for j, name in enumerate(names) if name not in features
    }
    return Earlier(headings, counts)


def filled(table: Table, j: int, model: Model) -> int:
    gaps = label_gaps(table, j, model.spellings)
    return sum(cell not in gaps for cell in table.cells(j))


def check_for_added_columns(path: str, earlier: Earlier, table: Table, model: Model) -> None:
    """Refuse to replace answers with a column that this table lacks. Someone may have typed it."""
    known = Counter(map(fold, table.names))
    known.update(own_headings(model.spellings.values()))
    if added := Counter(map(fold, earlier.headings)) - known:
        names = listing(repr(name) for name in earlier.headings if fold(name) in added)
        raise refusal(path, f"and lose a column that this table lacks ({names})")


def check_for_added_labels(
    path: str, earlier: Earlier, table: Table, label: int, model: Model
) -> None:
    """Refuse to replace answers in which someone may have filled this table's missing labels."""
    ours = filled(table, label, model)
    theirs = earlier.filled.get(fold(table.heading(label)), 0)
    if ours < len(table.rows) and ours < theirs:
        counts = f"it has {theirs} under {table.name(label)}, and this table {ours}"
        raise refusal(path, f"and lose labels that this table lacks ({counts})")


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
