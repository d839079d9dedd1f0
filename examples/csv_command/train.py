"""Train on a table, report on held-out rows, and save the model."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections import Counter
from typing import (
    Any,
    NamedTuple,
    Sequence,
)

from multiclass import Committee, OneVsOne, OneVsRest
from perceptron import shuffled

from .choose import choose
from .columns import Columns
from .console import note, say
from .explain import explain
from .header import Hints
from .labels import default_label, labels, lone_labels
from .model import Model, check_target, save
from .rare_class import learn_again, overlooked
from .reports import describe, note_doubts, note_gaps, report
from .table import read_table

# The README's recipe for a table, in smaller steps: a column of many values then learns less noise.
OPTIONS: dict[str, Any] = {
    "eta": 0.07,
    "epochs": 20,
    "random_seed": 0,
    "average": True,
    "standardize": "mixed",
    "min_margin": 3,
}


class Dataset(NamedTuple):
    """What training needs of a table."""

    columns: Columns
    X: dict[int, Sequence[float]]  # by line number
    y: dict[int, str]  # the class on each line that is learnt from
    spellings: dict[str, str]
    feature_names: dict[int, str]  # those worth naming, by place


def train(args: Namespace) -> None:
    if args.save:
        check_target(args.save)
    # The table's text takes more memory than all the rest, so only gather holds it.
    model = learn(gather(args))
    if args.save:
        save(model.to_dict(), args.save)


def gather(args: Namespace) -> Dataset:
    """Take the features and labels from the table, and say what became of every column."""
    hints = Hints([args.label or "", *args.ignore, *args.category])
    table = read_table(args.data, args.encoding, hints)
    note(*table.notes)
    label = table.find(args.label) if args.label else default_label(table)
    ignored = sorted(set(map(table.find, args.ignore)) - {label})
    coded = set(map(table.find, args.category))
    for j in filter(table.is_unnamed, coded):
        note("%s has no name, so --category cannot use it; name it in the header" % table.name(j))
    columns, counters = choose(table, label, ignored, coded)

    spellings: dict[str, str] = {}
    labelled = labels(table, label, spellings)
    incomplete = {line for j in columns.numbers for line in table.gaps(j)}
    y = {line: name for line, name in labelled.items() if line not in incomplete}
    columns = columns.learnt_from(table, y)
    X = dict(columns.iter_rows(table))
    note(*lone_labels(table, labelled, spellings))
    note(
        *note_gaps(
            table, [label], "to keep those rows, give them a class, or respell it if it is one"
        )
    )
    note(*note_gaps(table, columns.numbers, "to keep those rows, fill it in or --ignore it"))
    learnt = learnt_classes(y, spellings, table.name(label))
    say(*describe(table, label, columns, counters, ignored, len(table.rows) - len(y)))
    note(*note_doubts(table, label, columns, ignored))
    return Dataset(columns, X, y, learnt, columns.common_features(table))


def learnt_classes(y: dict[int, str], spellings: dict[str, str], heading: str) -> dict[str, str]:
    """Return the spelling of each class that has rows, if those are enough to learn from."""
    counts = Counter(y.values())
    for name in sorted(spellings.keys() - counts):
        note("every row of the class %r is dropped, so it is not learnt" % spellings[name])
    if len(counts) < 2 or max(counts.values()) < 4:
        raise ValueError(
            f"too few classes or full rows in {heading};"
            " check --label, or --ignore a column with many missing values"
        )
    return {name: spellings[name] for name in sorted(counts)}


def learn(data: Dataset) -> Model:
    """Train on three quarters of each class, and report on the rest."""
    groups: dict[str, list[int]] = {name: [] for name in data.spellings}
    for line in shuffled(data.y, 0):
        groups[data.y[line]].append(line)
    held = {line for group in groups.values() for line in group[3::4]}  # every fourth
    X = [data.X[line] for line in data.y if line not in held]
    y = [data.y[line] for line in data.y if line not in held]

    committee = fit(X, y)
    if len(groups) == 2:
        rare, times = overlooked(committee, X, y)
        if times > 1:
            spelling = data.spellings[rare]
            say(f"{spelling} is rare: learnt again from {times} copies of each of its rows")
            learn_again(committee, X, y, rare, times)

    guesses = committee.predict([data.X[line] for line in held])
    majority = max(groups, key=lambda name: len(groups[name]))
    say(*report([data.y[line] for line in held], guesses, majority, data.spellings))
    say(*explain(committee, data.columns.groups(), data.feature_names, data.spellings, X, y))
    return Model(data.columns, committee, data.spellings, majority)


def fit(X: list[Sequence[float]], y: list[str]) -> Committee:
    classes = len(set(y))
    rule = OneVsOne if classes <= 10 else OneVsRest
    is_long = len(X) * len(X[0]) * (classes - 1) > 1_000_000  # a few seconds
    progress = 3 if is_long and sys.stderr.isatty() else 0
    return rule(print_progress=progress, **OPTIONS).fit(X, y)
