"""Train on a table, report on held-out rows, and save the model."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import Any, Collection, NamedTuple, Sequence

from multiclass import Committee, OneVsOne, OneVsRest
from perceptron import shuffled

from .console import note, say
from .copies import without_copies
from .explain import explain
from .gather import HOLD_OUT_EVERY, Dataset, gather
from .header import Hints
from .model import Model, check_target, save
from .rare_class import learn_again, overlooked
from .reports import accuracy, share_right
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


class Trial(NamedTuple):
    """A model, the rows that it learnt from, and how it did on the others."""

    committee: Committee
    X: list[Sequence[float]]
    y: list[str]
    truth: list[str]
    guesses: list[str]
    majority: str
    remarks: list[str]


def train(args: Namespace) -> None:
    if args.save:
        check_target(args.save)
    hints = Hints([args.label or "", *args.ignore, *args.category, *args.number])
    table = read_table(args.data, args.encoding, hints)
    note(*table.notes)
    data = gather(table, args)
    del table  # Its text takes more memory than all the rest, and training needs the room.
    say(*data.summary)
    note(*data.notes)
    model = learn(data)
    if args.save:
        save(model, args.save)


def learn(data: Dataset) -> Model:
    """Train a model, and report on it."""
    tried = trial(data, data.y)
    say(*tried.remarks)
    say(*accuracy(tried.truth, tried.guesses, tried.majority, data.spellings))
    if distinct := without_copies(data):
        again = trial(data, distinct)
        figure = share_right(again.truth, again.guesses, again.majority)
        repeats = len(data.y) - len(distinct)
        say(f"{repeats} rows repeat another; if they are copies, expect an accuracy of {figure}")
    say(
        *explain(tried.committee, data.layout, data.feature_names, data.spellings, tried.X, tried.y)
    )
    return Model(data.layout, tried.committee, data.spellings, tried.majority)


def trial(data: Dataset, lines: Collection[int]) -> Trial:
    """Train on three quarters of each class in these lines, and guess the rest."""
    groups: dict[str, list[int]] = {name: [] for name in data.spellings}
    for line in shuffled(lines, 0):
        groups[data.y[line]].append(line)
    places = slice(HOLD_OUT_EVERY - 1, None, HOLD_OUT_EVERY)
    held = {line for group in groups.values() for line in group[places]}
    X: list[Sequence[float]] = [data.X[line] for line in lines if line not in held]
    y = [data.y[line] for line in lines if line not in held]

    committee = fit(X, y)
    remarks = []
    if len(groups) == 2:
        rare, times = overlooked(committee, X, y)
        if times > 1:
            spelling = data.spellings[rare]
            remarks.append(
                f"{spelling} is rare: learnt again from {times} copies of each of its rows"
            )
            learn_again(committee, X, y, rare, times)

    truth = [data.y[line] for line in held]
    guesses = committee.predict([data.X[line] for line in held])
    majority = max(groups, key=lambda name: len(groups[name]))
    return Trial(committee, X, y, truth, guesses, majority, remarks)


def fit(X: list[Sequence[float]], y: list[str]) -> Committee:
    classes = len(set(y))
    rule = OneVsOne if classes <= 30 else OneVsRest
    is_long = len(X) * len(X[0]) * (classes - 1) > 1_000_000  # a few seconds
    progress = 3 if is_long and sys.stderr.isatty() else 0
    return rule(print_progress=progress, **OPTIONS).fit(X, y)
