"""Print, whatever a file's text holds and whoever is reading."""

from __future__ import annotations

import errno
import os
import re
import sys
from typing import Iterable, TextIO

# What a terminal would obey and not show: control codes, and marks that reorder or end a line.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
LONGEST = 80  # the most characters of one name in a message


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shortened(text: str, length: int = LONGEST) -> str:
    """Cut the middle out of a long text, since two that start alike may differ at the end."""
    half = (length - 3) // 2
    return text if len(text) <= length else text[:half] + "..." + text[-half:]


def listing(names: Iterable[str], limit: int = 10) -> str:
    """Return the first of the distinct names, for a message, and a count of the rest."""
    distinct = list(map(shortened, dict.fromkeys(names)))
    rest = " and %d more" % (len(distinct) - limit) if len(distinct) > limit else ""
    return ", ".join(distinct[:limit]) + rest


def few(notes: Iterable[str]) -> list[str]:
    """Return the first three notes of a kind, and a count of the rest."""
    kept = list(notes)
    if len(kept) > 4:
        kept[3:] = ["and %d more like these" % (len(kept) - 3)]
    return kept


def say(*lines: str) -> None:
    """Print results."""
    write(lines, sys.stdout)


def note(*remarks: str) -> None:
    """Print remarks, apart from the results."""
    write(remarks, sys.stderr)


def write(lines: Iterable[str], stream: TextIO) -> None:
    try:
        text = "".join(printable(line) + "\n" for line in lines)
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # The second is Windows' closed pipe.
            raise
        # A reader such as head has seen enough. The work goes on, as a model may yet be saved.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
