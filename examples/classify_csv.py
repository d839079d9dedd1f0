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
from table import NUMBER, Table, is_missing, number

OPTIONS: "dict[str, Any]" = {"epochs": 20, "random_seed": 0, "average": True, "standardize": True}


def read(table: Table, features: "list[int]", label: "int | None", names: "dict[str, str]") -> Any:
    """Return rows and labels by line. `names` learns how each label is first spelt."""
    X, y = table.numbers(features), {}
    for line in X:
        cell = "" if label is None else table.rows[line][label]
        if not is_missing(cell):  # Yes and yes are one class, and so are 1 and 1.0.
            y[line] = (
                repr(number(cell)) if NUMBER.fullmatch(cell) else normalize("NFKC", cell).lower()
            )
            names.setdefault(y[line], cell)
    if len(names) > 100:
        raise ValueError("%d classes is over the limit of 100; check --label" % len(names))
    return X, y


def report(
    truth: "list[str]", guesses: "list[str]", majority: str, names: "dict[str, str]"
) -> None:
    pairs, classes = Counter(zip(truth, guesses)), sorted(names)
    accuracy, baseline = sum(pairs[c, c] for c in classes), truth.count(majority)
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
    X, y = read(table, features, label, names)
    order = shuffled(y, 0)
    groups = [[line for line in order if y[line] == c] for c in sorted(names)]
    held = {line for group in groups for line in group[3::4]}  # A quarter of each class.
    if len(names) < 2 or not held:
        raise ValueError("too few classes or full rows in %s; check --label" % table.name(label))
    for n in (group[0] for group in groups if len(group) == 1):
        print("line %d: only this row is %r; a typo, or a header?" % (n, y[n]), file=sys.stderr)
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
    elif table.width == saved["width"]:
        label = was if label is None else label
    elif table.width == saved["width"] - 1:
        features = [j - (j > was) for j in features]
    else:
        raise ValueError("%d columns, where the model had %d" % (table.width, saved["width"]))
    X, y = read(table, features, label, names)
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
            raise ValueError(
                "%s is not a whole model from --save: %s" % (args.load, error)
            ) from None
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
