"""Sample tables, and ways to run classify_csv.py on them as a user does."""

import csv
import io
import json
import os
import random
import re
import subprocess
import sys
from argparse import Namespace
from functools import lru_cache
from pathlib import Path

from csv_command.apply import prepare
from csv_command.header import Hints
from csv_command.match import hints_from
from csv_command.model import load as load_model
from csv_command.table import read_table

EXAMPLES = Path(__file__).parents[2]
FROZEN = Path(__file__).with_name("frozen")
IRIS = (EXAMPLES / "iris.csv").read_text()
HEADER, *FLOWERS = IRIS.splitlines(keepends=True)
BODY = "".join(FLOWERS)

# The label is yes where the fruit is red or ripe, but the weight says nothing.
FRUIT_ROWS = ["7,red,False,yes", "5,green,True,yes", "7,green,False,no", "5,,False,no"] * 8
FRUIT = "weight,colour,ripe,eat\n" + "\n".join(FRUIT_ROWS) + "\n"
LIGHTS = "red,stop\ngreen,go\namber,wait\n" * 8
SIZES = "size,kind\n" + "1.5,small\n9.5,large\n" * 4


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
    return read_table("data.csv", "utf-8", Hints())


def written(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def answers(text, *args, **options):
    """Apply the saved model to this text, and return the bytes that it writes."""
    load(text, "--output", "answers.csv", *args, **options)
    return Path("answers.csv").read_bytes()


def read_back(**options):
    with open("answers.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file, **options))


def weightiest(done):
    """Return each listed feature, with the class that it points to."""
    lines = done.stdout.partition("weightiest columns")[2].splitlines()[1:]
    return [(line.strip().split("  ")[0], line.partition("-> ")[2]) for line in lines]


def accuracy(done):
    return float(re.search(r"accuracy: (\S+)", done.stdout)[1])


def saved():
    return json.loads(Path("model.json").read_text())


def features_of(text):
    """Return the features that the saved model makes of each row, through the steps of --load."""
    model = load_model("model.json")
    Path("data.csv").write_bytes(text.encode())
    table = read_table("data.csv", "utf-8", hints_from(model, None))
    layout, _ = prepare(table, model, Namespace(label=None, ignore=[], number=[]))
    return [list(x) for _, x in layout.feature_rows(table)]


def birds(mass=str, separator=",", mark="."):
    """Return a table in which the mass, in whole grams and spelt by this function, decides."""
    rng = random.Random(0)
    rows = [["wing", "mass", "kind"]]
    for _ in range(120):
        grams = rng.randrange(2700, 6300, 25)
        wing = ("%.1f" % rng.gauss(20, 2)).replace(".", mark)
        rows.append([wing, mass(grams), "large" if grams > 4400 else "small"])
    return written(rows, delimiter=separator)


def customers(rng, first, count=400, trend=1):
    """Return rising account numbers, calls and a label. With a trend, the older accounts leave."""
    numbers = sorted(rng.sample(range(first, first + 10 * count), count))
    rows = []
    for k, number in enumerate(numbers):
        calls = rng.gauss(0, 1)
        age = 1 - 2 * k / count
        has_left = calls + trend * age + rng.gauss(0, 0.4) > 0
        rows.append([number, round(calls, 2), "yes" if has_left else "no"])
    return rows


def with_cells(text, j, cell, every):
    """Put this cell in column j of every so many rows, below the header."""
    header, *rows = [line.split(",") for line in text.splitlines()]
    for row in rows[1::every]:
        row[j] = cell
    return written([header, *rows])
