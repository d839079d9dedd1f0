"""Train a classifier on a table and test it on held-out rows, or apply one that was saved."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from unicodedata import normalize

sys.path.insert(1, sys.path[0] + "/..")
from multiclass import OneVsRest
from perceptron import Perceptron, shuffled
from table import Table, is_missing

OPTIONS: "dict[str, Any]" = {"epochs": 20, "random_seed": 0, "average": True, "standardize": True}


def labels(table: Table, column: int, names: "dict[str, str]") -> "dict[int, str]":
    """Return each line's class. Yes and yes are one, as are 1 and 1.0; `names` keeps a spelling."""
    if table.is_numeric(column):
        y = {line: repr(x[0]) for line, x in table.numbers([column]).items()}
    else:
        cells = {line: row[column] for line, row in table.rows.items()}
        y = {line: normalize("NFKC", c).lower() for line, c in cells.items() if not is_missing(c)}
    for line in y:
        names.setdefault(y[line], table.rows[line][column])
    if len(names) > 100:
        raise ValueError("%d classes is over the limit of 100; check --label" % len(names))
    return y


def report(truth: "list[str]", guesses: "list[str]", usual: str, names: "dict[str, str]") -> None:
    pairs, classes = Counter(zip(truth, guesses)), sorted(names)
    accuracy, baseline = sum(pairs[c, c] for c in classes), truth.count(usual)
    print("accuracy: %.3f" % (accuracy / len(truth)), end=" ")
    print("(majority-class baseline %.3f, on %d rows)" % (baseline / len(truth), len(truth)))
    grid = [["true \\ predicted"] + [names[c] for c in classes]]
    grid += [[names[t]] + [str(pairs[t, g]) for g in classes] for t in classes]
    for row in grid:
        print(*(cell.rjust(max(map(len, col))) for cell, col in zip(row, zip(*grid))), sep="  ")


def train(table: Table, label: int, ignored: "list[int]") -> "dict[str, Any]":
    others = [j for j in range(table.width) if j != label and j not in ignored]
    features = [j for j in others if table.is_numeric(j) and (not table.names or table.names[j])]
    if not features:
        raise ValueError("no column of numbers; cells must be split by commas, semicolons or tabs")
    names: "dict[str, str]" = {}
    y, X = labels(table, label, names), table.numbers(features)
    counts = Counter(y.values())
    for n in (line for line in y if counts[y[line]] == 1):
        alone = "line %d: no other row has the label %r" % (n, names[y[n]])
        if n in (min(table.rows), max(table.rows)):
            raise ValueError(alone + "; correct it, or remove it if it is a total or a header")
        print(alone, file=sys.stderr)
    y = {line: y[line] for line in y if line in X}
    order, names = shuffled(y, 0), {c: names[c] for c in sorted(set(y.values()))}
    groups = [[line for line in order if y[line] == c] for c in names]
    held = {line for group in groups for line in group[3::4]}  # A quarter of each class.
    if len(names) < 2 or not held:
        raise ValueError("too few classes or full rows in %s; check --label" % table.name(label))
    used = ", ".join(map(table.name, features)) if table.names else "%d columns" % len(features)
    print("label: %s; features: %s" % (table.name(label), used))
    skipped = ", ".join(table.name(j) for j in others if j not in features)
    print("skipped text or unnamed columns: %s" % (skipped or "none"))
    print("dropped %d rows with missing values" % (len(table.rows) - len(y)))

    model = Perceptron(**OPTIONS) if len(names) == 2 else OneVsRest(**OPTIONS)
    model.fit([X[n] for n in y if n not in held], [y[n] for n in y if n not in held])
    majority = y[max(groups, key=len)[0]]
    report([y[n] for n in held], model.predict([X[n] for n in held]), majority, names)
    models = [part.to_dict() for part in getattr(model, "models_", [model])]
    layout = {"header": table.names, "width": table.width, "features": features, "label": label}
    return {"format": 1, **layout, "classes": names, "majority": majority, "models": models}


def apply(table: Table, saved: "dict[str, Any]", label: "int | None") -> None:
    if saved["format"] != 1:
        raise ValueError("the saved format is %r, and this program reads 1" % saved["format"])
    names, header, features, was = (saved[k] for k in ("classes", "header", "features", "label"))
    parts = [Perceptron.from_dict(part) for part in saved["models"]]
    if len(parts) != (1 if len(names) == 2 else len(names)):
        raise LookupError("%d models for %d classes" % (len(parts), len(names)))
    model: Any = parts[0]
    if len(names) > 2:
        model = OneVsRest()
        model.classes_, model.models_ = sorted(names), parts
    if header and table.names:
        features = [table.find(header[j]) for j in features]
        if label is None and header[was].lower() in map(str.lower, table.names):
            label = table.find(header[was])
    elif saved["width"] in (table.width, table.length):
        label = was if label is None else label
        others = [j for j in range(saved["width"]) if j != label]
        features = [others[k - (k > was)] for k in features]
    elif table.width == saved["width"] - 1:
        features = [k - (k > was) for k in features]
    else:
        raise ValueError("%d columns, where the model had %d" % (table.width, saved["width"]))
    known, X = set(names), table.numbers(features)
    y = {} if label is None else {n: c for n, c in labels(table, label, names).items() if n in X}
    if label in features or y and known.isdisjoint(y.values()):
        raise ValueError("the label column holds none of the model's classes; check --label")
    print("dropped %d rows with missing values" % (len(table.rows) - len(X)))
    guesses = dict(zip(X, model.predict(list(X.values())))) if X else {}
    for line, guess in guesses.items():
        print("line %d: %s" % (line, names[guess]))
    if y:
        report(list(y.values()), [guesses[line] for line in y], saved["majority"], names)


def main(args: argparse.Namespace) -> None:
    table = Table(args.data, args.encoding)
    label = table.find(args.label) if args.label else None
    if args.load:
        try:
            return apply(table, json.loads(Path(args.load).read_text("utf-8")), label)
        except (LookupError, TypeError, AttributeError, json.JSONDecodeError) as error:
            raise ValueError(f"{args.load} is not a whole model from --save: {error}") from None
    if args.save and Path(args.save).resolve() == Path(args.data).resolve():
        raise ValueError("--save would overwrite the data; choose another name")
    ignored = [table.find(column) for column in args.ignore]
    saved = train(table, table.width - 1 if label is None else label, ignored)
    if args.save:  # By way of a draft, so that a failed write spares an earlier model.
        draft = Path(args.save + ".part")
        draft.write_text(json.dumps(saved), "utf-8")
        draft.replace(args.save)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="COL: a name, or a number from 1")
    parser.error = lambda message: sys.exit("error: " + message)  # type: ignore[method-assign]
    parser.add_argument("data", metavar="DATA", help="a table split by commas, semicolons or tabs")
    parser.add_argument("--label", metavar="COL", help="the column to predict (default: the last)")
    parser.add_argument("--ignore", metavar="COL", nargs="+", action="extend", default=[])
    parser.add_argument("--encoding", metavar="NAME", default="utf-8")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--save", metavar="MODEL", help="write the model to this JSON file")
    mode.add_argument("--load", metavar="MODEL", help="apply this model, and train none")
    try:
        main(parser.parse_args())
    except UnicodeDecodeError as error:
        parser.error("the file is not %s; give --encoding, such as cp1252" % error.encoding)
    except (ValueError, OSError, LookupError) as error:
        parser.error(str(error))
