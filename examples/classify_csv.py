"""Train a classifier on a table and test it on held-out rows, or apply one that was saved."""

# A "released program", in the command's files, is a user's program that imports from them and was
# written for an earlier release. It must keep working.

from __future__ import annotations

import argparse
import json
import sys
from collections import Counter
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Collection, Iterator, NoReturn, Sequence

sys.path.insert(1, sys.path[0] + "/..")
from console import note, printable, python_command, say
from features import Columns, category_of, choose, class_of, default_label, labels
from multiclass import Committee, OneVsOne, OneVsRest
from output import check_output, check_place, replacing, write_answers
from perceptron import shuffled
from rare_class import learn_rare_class
from reports import (
    SCORE,
    describe,
    explain,
    note_doubts,
    note_dwarfing_values,
    note_far_columns,
    note_gaps,
    report,
)
from rows import fold, is_missing, is_number, to_number
from table import AMBIGUOUS, Table

# The README's recipe for a table, in smaller steps: a column of many values then learns less noise.
OPTIONS: dict[str, Any] = {
    "eta": 0.07,
    "epochs": 20,
    "random_seed": 0,
    "average": True,
    "standardize": "mixed",
    "min_margin": 3,
}


# ---- The saved model


@dataclass
class Model:
    columns: Columns
    committee: Committee
    spellings: dict[str, str]  # how the training file spelt each class
    majority: str  # its largest class

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": 2,
            "header": self.columns.header,
            "width": self.columns.width,
            "label": self.columns.label,
            "features": self.columns.numbers,
            "categories": list(self.columns.categories.items()),
            "classes": self.spellings,
            "majority": self.majority,
            "kind": self.committee.KIND,
            "models": self.committee.to_dict()["models"],
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Model:
        spellings = saved["classes"]
        if saved["format"] == 1:  # It had no categories, and one model for two classes.
            kind = OneVsOne.KIND if len(spellings) == 2 else OneVsRest.KIND
            saved = dict(saved, categories=[], kind=kind)
        elif saved["format"] != 2:
            raise ValueError("its format is %r, and this program reads 1 and 2" % saved["format"])

        columns = Columns(
            saved["header"],
            saved["width"],
            saved["label"],
            saved["features"],
            dict(saved["categories"]),
        )
        rule = OneVsOne if saved["kind"] == OneVsOne.KIND else OneVsRest
        part = {"format": 1, "kind": saved["kind"], "models": saved["models"]}  # its own format
        committee = rule.from_dict(dict(part, classes=sorted(spellings)))
        model = cls(columns, committee, spellings, saved["majority"])
        model._check()
        return model

    def _check(self) -> None:
        """Refuse a loaded model whose parts are of the wrong types, or do not fit together."""
        columns = self.columns
        for texts in [columns.header, list(self.spellings.values()), *columns.categories.values()]:
            if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                raise ValueError("it has %.60r in place of a list of names" % (texts,))
        places = [columns.label, *columns.features()]
        if not all(isinstance(j, int) and j in range(columns.width) for j in places):
            raise ValueError("it uses a column beyond its width")
        if columns.header and len(columns.header) != columns.width:
            raise ValueError("its header does not match its width")

    def knows(self, cells: list[str]) -> bool:
        """Say whether a row with words in it is surely data, and neither a header nor a title."""
        # It must have no heading, enough numbers, and a word that is a class, a category or a gap.
        if set(map(fold, self.columns.header)) & {fold(cell) for cell in cells if cell}:
            return False
        numbers = [cell for cell in cells if is_number(cell) or is_missing(cell)]
        if len(numbers) < len(self.columns.numbers):
            return False
        known = set(self.spellings).union(*self.columns.categories.values())
        words = [cell for cell in cells if cell and not is_number(cell)]
        return any(is_missing(word) or category_of(word) in known for word in words)


def load(path: str) -> Model:
    try:
        return Model.from_dict(json.loads(Path(path).read_text("utf-8")))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError("%s is not a whole model from --save: %s" % (path, error)) from None


def check_target(path: str) -> None:
    """Refuse to save over anything but an earlier model or an empty file."""
    check_place("--save", path)
    if Path(path).exists() and Path(path).stat().st_size > 0:
        try:
            load(path)
        except ValueError:
            raise ValueError(
                f"--save would overwrite the data in {path}, which is not a saved model;"
                " choose another name"
            ) from None


def save(saved: dict[str, Any], path: str) -> None:
    with replacing(path, "utf-8") as file:
        json.dump(saved, file)


# ---- Training


@dataclass
class Dataset:
    columns: Columns
    X: dict[int, Sequence[float]]  # by line number
    y: dict[int, str]  # the class on each line that has all its features
    spellings: dict[str, str]
    # The features worth naming, by place. The default is for released programs.
    feature_names: dict[int, str] = field(default_factory=dict)


def train(
    table: Table, label: int, ignored: list[int], coded: Collection[int] = ()
) -> dict[str, Any]:
    """Return a model of the table, as --save writes it. Only released programs call this."""
    return learn(gather(table, label, ignored, coded)).to_dict()


def gather(table: Table, label: int, ignored: list[int], coded: Collection[int] = ()) -> Dataset:
    """Take the features and labels from the table, and say what became of every column."""
    columns, counters = choose(table, label, ignored, coded)
    spellings: dict[str, str] = {}
    labelled = labels(table, label, spellings)
    incomplete = {line for j in columns.numbers for line in table.gaps(j)}
    y = {line: name for line, name in labelled.items() if line not in incomplete}
    columns = columns.learnt_from(table, y)
    X = columns.read(table)
    check_lone_labels(table, labelled, spellings)

    note_gaps(table, [label], "to keep those rows, give them a class, or respell it if it is one")
    note_gaps(table, columns.numbers, "to keep those rows, fill it in or --ignore it")
    counts = Counter(y.values())
    for name in sorted(spellings.keys() - counts):
        note("every row of the class %r is dropped, so it is not learnt" % spellings[name])
    if len(counts) < 2 or max(counts.values()) < 4:
        raise ValueError(
            f"too few classes or full rows in {table.name(label)};"
            " check --label, or --ignore a column with many missing values"
        )
    describe(table, label, columns, counters, ignored, len(table.rows) - len(y))
    note_doubts(table, label, columns, ignored)
    learnt = {name: spellings[name] for name in sorted(counts)}
    return Dataset(columns, X, y, learnt, columns.common_features(table))


def learn(data: Dataset) -> Model:
    """Train on three quarters of each class, and report on the rest."""
    groups: dict[str, list[int]] = {name: [] for name in data.spellings}
    for line in shuffled(data.y, 0):
        groups[data.y[line]].append(line)
    held = {line for group in groups.values() for line in group[3::4]}  # every fourth
    X_train = [data.X[line] for line in data.y if line not in held]
    y_train = [data.y[line] for line in data.y if line not in held]

    committee = fit(X_train, y_train)
    if len(groups) == 2:
        learn_rare_class(committee, X_train, y_train, data.spellings)
    guesses = committee.predict([data.X[line] for line in held])
    majority = max(groups, key=lambda name: len(groups[name]))
    report([data.y[line] for line in held], guesses, majority, data.spellings)
    if OPTIONS.get("standardize"):  # A released program may turn it off, and explain needs it.
        places = data.columns.groups()
        explain(committee, places, data.feature_names, data.spellings, X_train, y_train)
    return Model(data.columns, committee, data.spellings, majority)


def check_lone_labels(table: Table, y: dict[int, str], spellings: dict[str, str]) -> None:
    """Point out a class of one row. At the top or the bottom it is likely no data at all."""
    counts = Counter(y.values())
    ends = (min(table.rows), max(table.rows))
    for line, name in y.items():
        if counts[name] == 1:
            alone = "line %d: no other row has the label %r" % (line, spellings[name])
            if line in ends:
                raise ValueError(
                    f"{alone}; correct it, remove a total or a title,"
                    " or put a letter in each header name"
                )
            note(alone)


def fit(X: list[Sequence[float]], y: list[str]) -> Committee:
    classes = len(set(y))
    rule = OneVsOne if classes <= 10 else OneVsRest
    is_long = len(X) * len(X[0]) * (classes - 1) > 1_000_000  # a few seconds
    progress = 3 if is_long and sys.stderr.isatty() else 0
    return rule(print_progress=progress, **OPTIONS).fit(X, y)


# ---- Applying a saved model


def apply(table: Table, saved: dict[str, Any], label: int | None) -> None:
    """Label the table with a model from train or --save. Only released programs call this."""
    label_rows(table, Model.from_dict(saved), label)


def label_rows(
    table: Table, model: Model, label: int | None, output: str | None = None, scores: bool = False
) -> None:
    """Print each row's label, or write them to `output`. Score them if the table has its own."""
    # Format 1 named some classes in another way, such as "1" among words, so go by their spelling.
    classes = {class_of(spelling): name for name, spelling in model.spellings.items()}
    if table.names and not model.columns.header:
        note("the first row is taken for a header, and the columns go by their places")
    columns = model.columns.found_in(table, label, classes)
    check_thousands(table, columns.numbers, model.committee)
    guesses = predict(model.committee, columns.iter_rows(table))

    say("dropped %d rows with missing values" % (len(table.rows) - len(guesses)))
    note_gaps(table, columns.numbers, "to answer those rows, fill it in or train with --ignore")
    columns.note_new_values(table, guesses)
    columns.note_respelt_fractions(table, guesses)
    if guesses:
        trained = moments(columns.numbers, model.committee)
        note_far_columns(table, trained)
        note_dwarfing_values(table, columns.numbers, trained)
    answers = {line: model.spellings[guess] for line, guess in guesses.items()}
    if output:
        more = score_column(table, columns, model) if scores else None
        write_answers(table, answers, output, more)
        say("wrote %d rows to %s" % (len(table.rows), output))
    else:
        say(*("line %d: %s" % answer for answer in answers.items()))

    if columns.label is None or not guesses:
        return
    try:
        truth = known_labels(table, columns.label, classes)
    except ValueError as error:
        note("no accuracy: %s" % error)
        return
    lines = [line for line in truth if line in guesses]
    if lines:
        scored = [guesses[line] for line in lines]
        report([truth[line] for line in lines], scored, model.majority, model.spellings)


def predict(committee: Committee, rows: Iterator[tuple[int, Sequence[float]]]) -> dict[int, str]:
    """Return the class of each line. Going by batches keeps few features and scores in memory."""
    guesses: dict[int, str] = {}
    while batch := dict(islice(rows, 1000)):
        guesses.update(zip(batch, committee.predict(list(batch.values()))))
    return guesses


def score_column(table: Table, columns: Columns, model: Model) -> dict[str, dict[int, str]]:
    """Return the heading and the cells for --scores, with the table's own decimal mark."""
    scorer = model.committee.models_[-1]
    positive = model.committee.classes_[-1]  # the class that this model's high scores favour
    mark = table.decimal_mark(columns.numbers)
    cells = {}
    for line, x in columns.iter_rows(table):
        (score,) = scorer.decision_function([x])
        cells[line] = f"{score:.6f}".replace(".", mark)
    return {SCORE + model.spellings[positive]: cells}


def moments(numbers: list[int], committee: Committee) -> dict[int, list[tuple[float, float]]]:
    """Return each column's mean and deviation in the rows of each model, if they were saved."""
    pairs: dict[int, list[tuple[float, float]]] = {}
    for part in committee.to_dict()["models"]:
        for j, mean, deviation in zip(numbers, part["means"], part["deviations"]):
            pairs.setdefault(j, []).append((mean, deviation))
    return pairs


def check_thousands(table: Table, numbers: list[int], committee: Committee) -> None:
    """Refuse or point out a 1.200 that may mean 1200, if that is more like the training values."""
    trained = moments(numbers, committee)
    doubts: dict[int, str] = {}
    for line, j in table.doubtful(numbers):
        # By ratio, 30 times the number is about halfway to the reading that is 1,000 times it.
        midway = 30 * abs(to_number(table.rows[line][j]))
        if any(abs(mean) > midway for mean, _ in trained.get(j, [])):
            raise ValueError(table.remark(line, j, AMBIGUOUS))
        # A large deviation proves less, since it may be the gap to one rare value.
        if any(abs(mean) + deviation > midway for mean, deviation in trained.get(j, [])):
            doubts.setdefault(j, table.remark(line, j, AMBIGUOUS))
    for doubt in doubts.values():
        note(doubt)


def known_labels(table: Table, column: int, classes: dict[str, str]) -> dict[int, str]:
    """Return the model's class on each line that has a label, and refuse any other label."""
    y = labels(table, column, {})
    for line, name in y.items():
        if name not in classes:
            raise ValueError(
                table.remark(line, column, "is none of the model's classes; check --label")
            )
    return {line: classes[name] for line, name in y.items()}


# ---- The command


def main(args: argparse.Namespace) -> None:
    # A released program that builds its own args may leave these three out.
    output = getattr(args, "output", None)
    scores = getattr(args, "scores", False)
    coded = getattr(args, "category", [])
    if scores and not output:
        raise ValueError("--scores adds a column to the table of answers; give --output too")
    if output and not args.load:
        sys.exit(two_commands(args))
    if args.save:
        check_target(args.save)
    model = load(args.load) if args.load else None
    if model and scores and len(model.spellings) != 2:
        raise ValueError("--scores needs two classes, and the model has %d" % len(model.spellings))
    if output:
        check_output(output, args.data, args.load)
    if sys.stderr.isatty() and Path(args.data).stat().st_size > 5_000_000:
        note("reading %s" % args.data)
    if model:
        sole = model.columns.sole_heading()
        table = Table(args.data, args.encoding, model.knows, model.columns.header, sole)
        label_rows(table, model, table.find(args.label) if args.label else None, output, scores)
        return

    table = Table(args.data, args.encoding, headings=[args.label or "", *args.ignore, *coded])
    label = table.find(args.label) if args.label else default_label(table)
    ignored = sorted(set(map(table.find, args.ignore)) - {label})
    data = gather(table, label, ignored, set(map(table.find, coded)))
    del table  # Its text takes more memory than all the rest, and training needs the room.
    model = learn(data)
    if args.save:
        save(model.to_dict(), args.save)


def two_commands(args: argparse.Namespace) -> str:
    """Return the refusal of --output without --load, with what to run in its place."""
    model = args.save or "model.json"
    # A word that starts with a dash would pass for a flag, unless ./ or = comes before it.
    data = "./" + args.data if args.data.startswith("-") else args.data
    both = [sys.argv[0], data, "--encoding=" + args.encoding]
    if args.label:
        both.append("--label=" + args.label)
    ignore = ["--ignore=" + column for column in args.ignore]
    category = ["--category=" + column for column in getattr(args, "category", [])]
    scores = ["--scores"] if getattr(args, "scores", False) else []
    first = python_command([*both, *ignore, *category, "--save=" + model])
    second = python_command([*both, "--load=" + model, "--output=" + args.output, *scores])
    return f"error: --output needs --load; save a model, and then apply it:\n  {first}\n  {second}"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        sys.exit("error: " + printable(message))


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    parser = Parser(description=__doc__, epilog="COL is a name, or a number from 1.")
    parser.add_argument("data", metavar="DATA", help="a table, such as a CSV or TSV file")
    parser.add_argument("--label", metavar="COL", help="the column to predict (default: the last)")
    parser.add_argument(
        "--ignore", metavar="COL", nargs="+", action="extend", default=[], help="columns to omit"
    )
    parser.add_argument(
        "--category", metavar="COL", nargs="+", action="extend", default=[], help="columns of codes"
    )
    parser.add_argument("--encoding", metavar="NAME", default="utf-8", help="default: utf-8")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--save", metavar="MODEL", help="write the model to this JSON file")
    mode.add_argument("--s", dest="save", help=argparse.SUPPRESS)  # short for --save, not --scores
    mode.add_argument("--load", metavar="MODEL", help="apply this model, and train none")
    parser.add_argument(
        "--output", metavar="FILE", help="with --load: write the table with a column of predictions"
    )
    parser.add_argument(
        "--scores", action="store_true", help="with --output: add a column to sort two classes by"
    )
    args = parser.parse_args()
    try:
        main(args)
    except KeyboardInterrupt:
        sys.exit(130)  # what a shell gives for Ctrl-C
    except UnicodeError:
        parser.error(
            "the file is not %s; give --encoding, such as cp1252 or utf-16" % args.encoding
        )
    except (ValueError, OSError, LookupError) as error:
        parser.error(str(error))
