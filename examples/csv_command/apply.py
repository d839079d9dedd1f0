"""Apply a saved model to a table."""

from __future__ import annotations

from argparse import Namespace
from itertools import islice
from typing import (
    Collection,
    Iterator,
    Sequence,
)

from multiclass import Committee

from .answers import SCORE, check_output, write_answers
from .columns import Columns
from .console import note, say
from .header import Hints
from .labels import class_of, known_labels
from .marks import Moments, check_thousands, decimal_mark
from .match import found_in
from .model import Model, load, moments
from .reports import (
    note_dwarfing_values,
    note_far_columns,
    note_gaps,
    note_new_values,
    note_respelt_fractions,
    report,
)
from .table import Table, read_table


def apply(args: Namespace) -> None:
    model = load(args.load)
    if args.scores and len(model.spellings) != 2:
        raise ValueError("--scores needs two classes, and the model has %d" % len(model.spellings))
    if args.output:
        check_output(args.output, args.data, args.load)
    hints = Hints(model.columns.header, model.knows, model.columns.sole_heading())
    table = read_table(args.data, args.encoding, hints)
    note(*table.notes)
    label = table.find(args.label) if args.label else None
    if table.names and not model.columns.header:
        note("the first row is taken for a header, and the columns go by their places")

    # Format 1 named some classes in another way, such as "1" among words, so go by their spelling.
    classes = {class_of(spelling): name for name, spelling in model.spellings.items()}
    columns = found_in(model.columns, table, label, classes)
    trained = moments(columns.numbers, model.committee)
    note(*check_thousands(table, columns.numbers, trained))
    guesses = predict(model.committee, columns.iter_rows(table))
    say("dropped %d rows with missing values" % (len(table.rows) - len(guesses)))
    note(*doubts(table, columns, guesses, trained))
    give_answers(table, columns, model, guesses, args)
    if columns.label is not None and guesses:
        score(table, columns.label, classes, model, guesses)


def predict(committee: Committee, rows: Iterator[tuple[int, Sequence[float]]]) -> dict[int, str]:
    """Return the class of each line. Going by batches keeps few features and scores in memory."""
    guesses: dict[int, str] = {}
    while batch := dict(islice(rows, 1000)):
        guesses.update(zip(batch, committee.predict(list(batch.values()))))
    return guesses


def doubts(
    table: Table, columns: Columns, lines: Collection[int], trained: Moments
) -> Iterator[str]:
    yield from note_gaps(
        table, columns.numbers, "to answer those rows, fill it in or train with --ignore"
    )
    yield from note_new_values(columns, table, lines)
    yield from note_respelt_fractions(columns, table, lines)
    if lines:
        yield from note_far_columns(table, trained)
        yield from note_dwarfing_values(table, columns.numbers, trained)


def give_answers(
    table: Table, columns: Columns, model: Model, guesses: dict[int, str], args: Namespace
) -> None:
    """List the answers, or write them to --output."""
    answers = {line: model.spellings[guess] for line, guess in guesses.items()}
    if not args.output:
        say(*("line %d: %s" % answer for answer in answers.items()))
        return
    added = score_column(table, columns, model) if args.scores else {}
    added["predicted"] = answers
    for heading in sorted(added.keys() & table.names):
        note("the table already has a column named %s; the later one is new" % heading)
    write_answers(table, added, args.output)
    say("wrote %d rows to %s" % (len(table.rows), args.output))


def score_column(table: Table, columns: Columns, model: Model) -> dict[str, dict[int, str]]:
    """Return the heading and the cells for --scores, with the table's own decimal mark."""
    scorer = model.committee.models_[-1]
    positive = model.committee.classes_[-1]  # the class that this model's high scores favour
    mark = decimal_mark(table, columns.numbers)
    cells = {}
    for line, x in columns.iter_rows(table):
        (score,) = scorer.decision_function([x])
        cells[line] = f"{score:.6f}".replace(".", mark)
    return {SCORE + model.spellings[positive]: cells}


def score(
    table: Table, label: int, classes: dict[str, str], model: Model, guesses: dict[int, str]
) -> None:
    """Report the accuracy on the rows that have a label."""
    try:
        truth = known_labels(table, label, classes)
    except ValueError as error:
        note("no accuracy: %s" % error)
        return
    lines = [line for line in truth if line in guesses]
    if lines:
        scored = [guesses[line] for line in lines]
        say(*report([truth[line] for line in lines], scored, model.majority, model.spellings))
