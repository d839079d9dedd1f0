"""The apostrophe that keeps a spreadsheet from running text as a formula: put on, and taken off."""

from __future__ import annotations

import re

from .cells import could_be_number

SIGNS = "-+=@\uff0d\uff0b\uff1d\uff20"  # what starts a formula, in plain and in full width
NAMES_A_CELL = re.compile(r"[-+][A-Za-z]+\$?\d")  # as the amounts -A$1 and -Rs500 do

# A spreadsheet that splits at another mark ignores the quotes, and finds cells inside a cell.
INNER_CELL = re.compile(
    r"""
    (?<=[,;|\t\r\n])
    # A bullet is harmless, if no call or link to a program follows. The limit keeps this quick.
    (?![ ]*[-+]([ ][^(|\n]{0,300})?$)
    [ "]*[%s]\s*[^,;|\t\r\n]*
    """
    % SIGNS,
    re.MULTILINE | re.VERBOSE,
)
GUARD = re.compile(rf"""(?<![^,;|\t\r\n])'(?=[\s"]*[{SIGNS}])""")  # before either kind of cell


def guarded(cell: str) -> str:
    """Guard a cell, and each cell that a spreadsheet might find inside it."""
    return with_apostrophe(INNER_CELL.sub(lambda inner: with_apostrophe(inner[0]), cell))


def with_apostrophe(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would take for a formula."""
    text = cell.strip().lstrip('" ')
    if len(text) < 2 or text[0] not in SIGNS:
        return cell
    is_amount = could_be_number(text) and not NAMES_A_CELL.match(text)
    return cell if is_amount else "'" + cell


def unguarded(cell: str) -> str:
    """Strip a cell of its outer spaces, and of its apostrophes if they are just a guard's."""
    cell = cell.strip()
    if "'" not in cell or cell[0] == cell[-1] == "'":  # With one at each end, it is quoted.
        return cell
    bare = GUARD.sub("", cell)
    return bare.strip() if guarded(bare) == cell else cell
