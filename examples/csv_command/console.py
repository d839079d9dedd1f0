"""Print, whatever a file's text holds and whoever is reading."""

from __future__ import annotations

import errno
import os
import re
import shlex
import sys
from typing import Iterable, TextIO

# What a terminal would obey and not show: control codes, and marks that reorder or end a line.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
BARE_ON_WINDOWS = re.compile(r"[\w.:\\/-]+")
# What cmd or PowerShell would act on even between double quotes, the only ones that both know.
LIVE_ON_WINDOWS = re.compile(r'["`\u201c-\u201e]|\$\S|%.+%|\\$')


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def listing(names: Iterable[str], limit: int = 10) -> str:
    """Return the first of the distinct names, for a message, and a count of the rest."""
    distinct = ["%.60s" % name for name in dict.fromkeys(names)]
    rest = " and %d more" % (len(distinct) - limit) if len(distinct) > limit else ""
    return ", ".join(distinct[:limit]) + rest


def few(notes: Iterable[str]) -> list[str]:
    """Return the first three notes of a kind, and a count of the rest."""
    kept = list(notes)
    if len(kept) > 4:
        kept[3:] = ["and %d more like these" % (len(kept) - 3)]
    return kept


def python_command(arguments: Iterable[str]) -> str:
    """Return what to type in this system's shell to run Python with these arguments."""
    if sys.platform != "win32":
        return printable(shlex.join([sys.executable, *arguments]))
    # PowerShell runs no program whose path is in quotes.
    python = sys.executable if BARE_ON_WINDOWS.fullmatch(sys.executable) else "py"
    return printable(" ".join([python, *map(windows_word, arguments)]))


def windows_word(word: str) -> str:
    if LIVE_ON_WINDOWS.search(word):
        return '"(type this one as you did before)"'
    return word if BARE_ON_WINDOWS.fullmatch(word) else '"%s"' % word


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
