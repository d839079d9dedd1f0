"""Sample tables, and ways to run classify_csv.py on them as a user does."""

import csv
import io
import os
import re
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from table import Table

EXAMPLES = Path(__file__).parent.parent
FROZEN = Path(__file__).with_name("frozen")
IRIS = (EXAMPLES / "iris.csv").read_text()
HEADER, *FLOWERS = IRIS.splitlines(keepends=True)
BODY = "".join(FLOWERS)

# The label is yes where the fruit is red or ripe, but the weight says nothing.
FRUIT_ROWS = ["7,red,False,yes", "5,green,True,yes", "7,green,False,no", "5,,False,no"] * 8
FRUIT = "weight,colour,ripe,eat\n" + "\n".join(FRUIT_ROWS) + "\n"


def run(*args, status=0, console="utf-8"):
    command = [sys.executable, "-S", str(EXAMPLES / "classify_csv.py"), *args]
    environment = dict(os.environ, PYTHONIOENCODING=console)
    done = subprocess.run(command, capture_output=True, encoding=console, env=environment)
    assert done.returncode == status, done.stderr
    return done


def classify(text, *args, encoding="utf-8", **options):
    Path("data.csv").write_bytes(text.encode(encoding))
    return run("data.csv", *args, **options)


def save(text, *args):
    return classify(text, "--save", "model.json", *args)


def load(text, *args, **options):
    return classify(text, "--load", "model.json", *args, **options)


def result(done):
    """Return the accuracy and the confusion table."""
    return done.stdout[done.stdout.index("accuracy: ") :].partition("weightiest")[0]


@lru_cache
def clean_result():
    return result(classify(IRIS))


def predictions(done):
    return re.findall(r"^line \d+: (.*)$", done.stdout, re.M)


def columns(text, *picks):
    rows = [line.split(",") for line in text.splitlines()]
    return "".join(",".join(row[j] for j in picks) + "\n" for row in rows)


def prefixed(cell, text=BODY):
    """Put a cell before each row. It may hold {i}, which is the row's number."""
    return "".join(cell.format(i=i) + "," + row for i, row in enumerate(text.splitlines(True), 1))


def relabelled(*labels):
    return BODY.replace("setosa", labels[0]).replace("versicolor", labels[1])


def table_of(text):
    Path("data.csv").write_bytes(text.encode())
    return Table("data.csv", "utf-8")


def written(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()
