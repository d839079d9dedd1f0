"""The apostrophe that keeps a spreadsheet from running text as a formula: put on, and taken off."""

from __future__ import annotations

import re

from .cells import could_be_number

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
GUARD = re.compile(r"""(?<![^,;|\t\r\n])'(?=[\s"]*[-+=@])""")  # at the start of either kind of cell


def guarded(cell: str) -> str:
    """Guard a cell, and each cell that a spreadsheet might find inside it."""
    return with_apostrophe(INNER_CELL.sub(lambda inner: with_apostrophe(inner[0]), cell))


def with_apostrophe(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula."""
    text = cell.strip().lstrip('" ')
    if len(text) < 2 or text[0] not in "=+-@":
        return cell
    is_amount = could_be_number(text) and not re.search(r"[A-Za-z]\$\d", text)  # -A$1 is a cell.
    return cell if is_amount else "'" + cell


def unguarded(cell: str) -> str:
    """Strip a cell of its outer spaces, and of its apostrophes if they are just a guard's."""
    cell = cell.strip()
    if "'" not in cell:
        return cell
    bare = GUARD.sub("", cell)
    return bare.strip() if guarded(bare) == cell else cell
