"""What --output may replace: a file that is just as it wrote it, or a column of its answers.

No reading of a file's cells can tell whether someone has edited it. A checksum can, and one that
is lost costs a refusal, never any data.
"""

from __future__ import annotations

import os
from pathlib import Path

from .cells import fold, is_bare
from .files import has_content
from .labels import is_label
from .layout import Layout
from .own_columns import PREDICTED, holds_scores, own_headings
from .table import Table

# ---- The file


def check_output(path: str, sources: dict[str, str]) -> None:
    """Refuse, before any work is done, a name that can take no answers."""
    if path.lower().endswith((".xlsx", ".xls", ".ods")):
        raise ValueError("--output writes CSV, not a workbook; give a name that ends in .csv")
    checksum = checksum_beside(path)
    # The checksum need not be writable, as it is only read and unlinked.
    if checksum.exists() and not checksum.is_file():
        raise ValueError("--output needs the name of a file, which %s is not" % checksum)
    for kind, source in sources.items():
        if any(file.exists() and file.samefile(source) for file in (Path(path), checksum)):
            raise ValueError("--output would overwrite the %s; choose another name" % kind)
    check_untouched(path)


def check_untouched(path: str) -> None:
    """Refuse to replace anything but an empty file, or answers that match their checksum."""
    if has_content("--output", path):
        if not checksum_beside(path).exists():
            raise refusal(path, "has no checksum to show that it holds untouched answers")
        if checksum_beside(path).read_bytes() != sha256_of(path):
            raise refusal(path, "does not match its checksum, so it may have been edited")


def refusal(path: str, reason: str) -> ValueError:
    return ValueError(
        f"--output would overwrite {path}, which {reason}; choose another name, or delete that file"
    )


def write_checksum(path: str) -> None:
    """Record what these answers hold, now that they are in place."""
    checksum = checksum_beside(path)
    checksum.unlink(missing_ok=True)  # Were it a link, writing would spoil some other file.
    checksum.touch(os.stat(path).st_mode)  # If the answers are private, so is this.
    checksum.write_bytes(sha256_of(path))


def checksum_beside(path: str) -> Path:
    folder, name = os.path.split(os.path.realpath(path))
    return Path(folder, ".%s.sha256" % name)


def sha256_of(path: str) -> bytes:
    import hashlib  # At the top, it would add over 3 MB to the peak memory of every run.

    return hashlib.sha256(Path(path).read_bytes()).hexdigest().encode()


# ---- The columns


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
