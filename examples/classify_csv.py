"""Train a classifier on a table and test it on held-out rows, or apply one that was saved."""

import argparse
import os
import sys
from typing import Any, NoReturn

sys.path.insert(1, sys.path[0] + "/..")
from csv_command.apply import apply
from csv_command.console import note, printable, say
from csv_command.train import train


class Parser(argparse.ArgumentParser):
    color: bool

    def error(self, message: str) -> NoReturn:
        fail(message)

    def print_help(self, file: object = None) -> None:
        say(*self.format_help().splitlines())


def fail(message: str) -> NoReturn:
    sys.exit("error: " + printable(message))


def parse_flags() -> argparse.Namespace:
    parser = Parser(description=__doc__, epilog="COL is a name, or a number from 1.")
    parser.color = False  # Python 3.14 colours the help, and say() would spell out the codes.
    parser.add_argument("data", metavar="DATA", help="a table, such as a CSV or TSV file")
    parser.add_argument("--label", metavar="COL", help="the column to predict (default: the last)")
    columns: dict[str, Any] = {"metavar": "COL", "nargs": "+", "action": "extend", "default": []}
    parser.add_argument("--ignore", help="columns to omit", **columns)
    parser.add_argument("--category", help="columns of codes", **columns)
    parser.add_argument(
        "--number",
        help="columns of numbers, with no codes for missing and no squeezing; with --load, it skips"
        " their checks, and the codes that training learnt stay missing",
        **columns,
    )
    parser.add_argument("--encoding", metavar="NAME", default="utf-8", help="default: utf-8")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--save", metavar="MODEL", help="write the model to this JSON file")
    mode.add_argument("--load", metavar="MODEL", help="apply this model, and train none")
    parser.add_argument(
        "--output", metavar="FILE", help="with --load: write the table with a column of predictions"
    )
    parser.add_argument(
        "--scores", action="store_true", help="with --output: add a column to sort two classes by"
    )
    return parser.parse_args()


def run(args: argparse.Namespace) -> None:
    if "" in (args.save, args.load, args.output):
        raise ValueError("--save, --load and --output each need the name of a file")
    if args.scores and not args.output:
        raise ValueError("--scores adds a column to the table of answers; give --output too")
    if args.output and not args.load:
        raise ValueError("--output needs --load, so train with --save first")
    if sys.stderr.isatty() and os.path.getsize(args.data) > 5_000_000:
        note("reading %s" % args.data)
    if args.load:
        apply(args)
    else:
        train(args)


def main() -> None:
    sys.stdout = sys.stdout or open(os.devnull, "w")  # A stream that starts closed is None.
    sys.stderr = sys.stderr or open(os.devnull, "w")
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    args = parse_flags()
    try:
        run(args)
    except KeyboardInterrupt:
        sys.exit(130)  # what a shell gives for Ctrl-C
    except MemoryError:
        fail("%s is too large for the memory at hand; use fewer rows or columns" % args.data)
    except UnicodeError:
        fail("the file is not %s; give --encoding, such as cp1252 or utf-16" % args.encoding)
    except (ValueError, OSError, LookupError) as error:
        fail(str(error))


if __name__ == "__main__":
    main()
