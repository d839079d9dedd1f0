"""Print for classify_csv.py, whatever a file's text holds and whoever is reading."""

import os
import re
import sys
from typing import Iterable, TextIO

# What a terminal would obey and not show: control codes, and marks that reorder or end a line.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(*lines: str) -> None:
    """Print results."""
    write(lines, sys.stdout)


def note(message: str) -> None:
    """Print a remark, apart from the results."""
    write([message], sys.stderr)


def write(lines: Iterable[str], stream: TextIO) -> None:
    try:
        text = "".join(printable(line) + "\n" for line in lines)
        print(text, end="", file=stream, flush=True)
    except BrokenPipeError:
        # A reader such as head has seen enough. The work goes on, as a model may yet be saved.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
