"""Apply a saved model to a table."""

from __future__ import annotations

from argparse import Namespace
from itertools import islice
from typing import Iterator

from .amounts import checked_unit, mark_at_load
from .answers import write_answers
from .compare import compare, survey
from .console import note, say
from .labels import known_labels
from .layout import Layout
from .match import found_in, hints_from
from .model import Model, load
from .overwrite import check_output, stale_columns
from .own_columns import PREDICTED, SCORE
from .reports import accuracy, code_notes, gap_notes, squeeze_notes
from .table import Table, read_table


def apply(args: Namespace) -> None:
    model = load(args.load)
    if args.scores and len(model.spellings) != 2:
        raise ValueError("--scores needs two classes, and the model has %d" % len(model.spellings))
    if args.output:
        check_output(args.output, sources={"data": args.data, "model": args.load})
    table = read_table(args.data, args.encoding, hints_from(model, args.label))
    note(*table.notes)
    layout, mark = prepare(table, model, args)

    answers = dict(predict(table, layout, model))
    if lines := [line for line in table.rows if line not in answers]:
        note(
            "no answer for %d rows with no usable cell (first on line %d)" % (len(lines), lines[0])
        )
    if args.output:
        added = score_column(table, layout, model, mark) if args.scores else {}
        added[PREDICTED] = answers
        write_answers(table, stale_columns(table, layout, model.spellings), added, args.output)
        say("wrote %d rows to %s" % (len(table.rows), args.output))
    else:
        say(*("line %d: %s" % answer for answer in answers.items()))
    if layout.label is not None:
        report_accuracy(table, layout.label, model, answers)


def prepare(table: Table, model: Model, args: Namespace) -> tuple[Layout, str]:
    """Find the model's columns in the table, and check them. Return them, and the decimal mark."""
    if table.names and not model.layout.header:
        note("the first row is taken for a header, and the columns go by their places")
    label = table.find(args.label) if args.label else None
    as_trained = found_in(table, model, label, args.ignore)
    trusted = set(map(table.find, args.number))
    units = {
        j: checked_unit(table, j, "" if j in trusted else column.unit)
        for j, column in as_trained.numbers().items()
    }
    mark = mark_at_load(table, as_trained.numbers())
    layout, gaps, medians = survey(table, as_trained, units, mark, trusted)
    note(*compare(table, layout, model, gaps, medians, trusted))
    note(
        *code_notes(table, layout, as_trained),
        *squeeze_notes(table, layout),
        *gap_notes(table, gaps),
    )
    return layout, mark


def predict(table: Table, layout: Layout, model: Model) -> Iterator[tuple[int, str]]:
    """Yield each line and its answer. Going by batches keeps few features and scores in memory."""
    rows = layout.feature_rows(table)
    while batch := dict(islice(rows, 1000)):
        guesses = model.committee.predict(list(batch.values()))
        yield from zip(batch, (model.spellings[guess] for guess in guesses))


def score_column(
    table: Table, layout: Layout, model: Model, mark: str
) -> dict[str, dict[int, str]]:
    """Return the heading and the cells for --scores, with the table's own decimal mark."""
    scorer = model.committee.models_[-1]
    positive = model.committee.classes_[-1]  # the class that this model's high scores favour
    cells = {}
    for line, x in layout.feature_rows(table):
        (score,) = scorer.decision_function([x])
        cells[line] = f"{score:.6f}".replace(".", mark)
    return {SCORE + model.spellings[positive]: cells}


def report_accuracy(table: Table, label: int, model: Model, answers: dict[int, str]) -> None:
    """Score the answers on the rows that have a label."""
    try:
        labels = known_labels(table, label, model.spellings)
    except ValueError as error:
        note("no accuracy: %s" % error)
        return
    if lines := [line for line in labels if line in answers]:
        classes = {spelling: name for name, spelling in model.spellings.items()}
        truth = [labels[line] for line in lines]
        guesses = [classes[answers[line]] for line in lines]
        say(*accuracy(truth, guesses, model.majority, model.spellings))
