"""Test a model on held-out rows of a table, and save one that has learnt from every row."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import Any, Collection, NamedTuple, Sequence

from multiclass import Committee, OneVsOne, OneVsRest
from perceptron import shuffled

from .console import note, say
from .copies import without_copies
from .explain import explain
from .gather import Dataset, gather
from .header import Hints
from .holdout import held_out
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
    """How a model did on the rows that it had not seen."""

    truth: list[str]
    guesses: list[str]
    majority: str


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
    """Report the accuracy of a model on held-out rows. Return one that has learnt those too."""
    tried = trial(data, data.y)
    say(*accuracy(tried.truth, tried.guesses, tried.majority, data.spellings))
    if distinct := without_copies(data):
        again = trial(data, distinct)
        figure = share_right(again.truth, again.guesses, again.majority)
        repeats = len(data.y) - len(distinct)
        say(f"{repeats} rows repeat another; if they are copies, expect an accuracy of {figure}")

    # This is worth its time at any size, since one large case can take far more than a quarter.
    committee, remarks = fit_lines(data, data.y)
    say(*remarks)
    X = [data.X[line] for line in data.y]
    say(*explain(committee, data.layout, data.feature_names, data.spellings, X, [*data.y.values()]))
    return Model(data.layout, committee, data.spellings, tried.majority)


def trial(data: Dataset, lines: Collection[int]) -> Trial:
    """Train on three quarters of each class's cases in these lines, and guess the rest."""
    groups: dict[str, list[int]] = {name: [] for name in data.spellings}
    for line in shuffled(lines, 0):
        groups[data.y[line]].append(line)
    held = held_out(groups.values(), data.repeats)
    committee, _ = fit_lines(data, [line for line in lines if line not in held])

    truth = [data.y[line] for line in held]
    guesses = committee.predict([data.X[line] for line in held])
    majority = max(groups, key=lambda name: len(groups[name]))
    return Trial(truth, guesses, majority)


def fit_lines(data: Dataset, lines: Collection[int]) -> tuple[Committee, list[str]]:
    """Train on these lines. If that overlooks a rare class, train once more, and remark on it."""
    X: list[Sequence[float]] = [data.X[line] for line in lines]
    y = [data.y[line] for line in lines]
    committee = fit(X, y)
    if len(data.spellings) == 2:
        rare, times = overlooked(committee, X, y)
        if times > 1:
            learn_again(committee, X, y, rare, times)
            remark = "%s is rare: learnt again from %d copies of each of its rows"
            return committee, [remark % (data.spellings[rare], times)]
    return committee, []


def fit(X: list[Sequence[float]], y: list[str]) -> Committee:
    classes = len(set(y))
    rule = OneVsOne if classes <= 30 else OneVsRest
    is_long = len(X) * len(X[0]) * (classes - 1) > 1_000_000  # a few seconds
    progress = 3 if is_long and sys.stderr.isatty() else 0
    return rule(print_progress=progress, **OPTIONS).fit(X, y)
