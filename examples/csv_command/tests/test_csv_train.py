"""Training, and what it reports."""

import gc
import random
import re
import sys
import weakref
from argparse import Namespace

import pytest
from command import (
    SIZES,
    accuracy,
    classify,
    clean_result,
    load,
    predictions,
    result,
    save,
    saved,
    table_of,
    written,
)

from csv_command import train
from csv_command.gather import gather


def test_a_quarter_of_each_class_is_held_out_and_the_table_adds_up():
    headline, _, *table = clean_result().splitlines()
    counts = [[int(cell) for cell in row.split()[1:]] for row in table]
    right = sum(counts[k][k] for k in range(3))
    assert [sum(row) for row in counts] == [12, 12, 12]
    assert right > 31
    assert headline == "accuracy: %.3f (majority-class baseline 0.333, on 36 rows)" % (right / 36)


def test_the_saved_model_has_learnt_from_every_labelled_row():
    text = written([["maker", "y"], *(["m%d" % k, "ab"[k % 2]] for k in [*range(40)] * 2)])
    save(text)
    assert predictions(load(text)) == ["a", "b"] * 40


def test_the_printed_accuracy_is_of_rows_that_were_not_learnt():
    rng = random.Random(0)
    text = written([*(rng.gauss(0, 1) for _ in range(60)), "ab"[k % 2]] for k in range(100))
    assert accuracy(save(text)) < 0.7
    assert accuracy(load(text)) > 0.9  # The saved model knows this noise by heart.


@pytest.mark.parametrize("rows", [10_000, 10_008])
def test_the_saved_model_learns_from_every_labelled_row_however_many(rows):
    save("x,y\n" + "1,a\n9,b\n" * (rows // 2) + "5,\n" * 20)
    assert saved()["models"][0]["seen"] == 20 * rows  # in 20 epochs


@pytest.mark.parametrize("cases", [99, 100])
def test_the_saved_model_learns_from_every_case_however_many(cases):
    rows = [[k, k % 2, "ab"[k % 2]] for k in range(cases) for _ in range(102)]
    save(written([["shop_id", "x", "y"], *rows]))
    assert saved()["models"][0]["seen"] == 20 * len(rows)  # in 20 epochs


def test_the_saved_model_has_learnt_the_guests_though_their_one_case_was_held_out():
    rng = random.Random(25)  # With this seed, it is.

    def visits(accounts):
        """A guest has the ID 0. Its own column decides for it, and another for a member."""
        rows = [["account_id", "as_guest", "as_member", "buys"]]
        for account in accounts:
            x = round(rng.gauss(0, 1), 2)
            rows.append([account, *([0, x] if account else [x, 0]), x + rng.gauss(0, 0.2) > 0])
        return written(rows)

    done = save(visits(sorted([0] * 4500 + [*range(1, 601)] * 10)), "--ignore", "1")
    assert int(re.search(r"on (\d+) rows", done.stdout)[1]) > 4500
    assert accuracy(load(visits([0] * 450 + [7] * 600))) == pytest.approx(0.93, abs=0.025)


def test_later_rows_from_each_of_a_few_machines_are_answered_right():
    rng = random.Random(0)

    def readings(each):
        rows = [["machine_id", *"abcdefgh", "state"]]
        for machine in sorted([*range(8)] * each):
            sensors = [round(rng.gauss(6 * (j == machine), 1), 1) for j in range(8)]
            rows.append([machine, *sensors, "worn" if machine % 2 else "sound"])
        return written(rows)

    save(readings(1251))
    assert accuracy(load(readings(50))) > 0.97


def test_the_tested_model_is_let_go_before_the_saved_one_is_trained(monkeypatch):
    real_fit = train.fit
    alive = weakref.WeakSet()
    counts = []

    def counting_fit(X, y):
        gc.collect()  # PyPy frees nothing until it collects.
        counts.append(len(alive))
        committee = real_fit(X, y)
        alive.add(committee)
        return committee

    monkeypatch.setattr(train, "fit", counting_fit)
    flags = Namespace(label=None, ignore=[], category=[], number=[])
    train.learn(gather(table_of(SIZES), flags))
    assert counts == [0, 0]


@pytest.mark.parametrize(
    "classes, kind, models", [(30, "one-vs-one", 435), (31, "one-vs-rest", 31)]
)
def test_pairs_serve_up_to_30_classes(classes, kind, models):
    save("".join("%d.5,%d\n" % (k, k) for k in range(classes)) * 4)
    kept = saved()
    assert (kept["kind"], len(kept["models"])) == (kind, models)


@pytest.mark.parametrize("rows, terminal", [(1200, True), (1200, False), (12, True)])
def test_long_work_shows_progress_on_a_terminal(rows, terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    train.fit([[0.0] * 1000, [1.0] * 1000] * (rows // 2), ["a", "b"] * (rows // 2))
    assert ("Epoch 20/20" in capsys.readouterr().err) == (rows == 1200 and terminal)


def test_99_classes_get_a_line_each_and_no_confusion_table():
    lines = result(
        classify("".join("%d.5,class %d\n" % (k, k) for k in range(99)) * 4)
    ).splitlines()
    assert len(lines) == 100
    assert all(re.fullmatch(r"class \d+: [01] of 1 right", line) for line in lines[1:])


def test_twelve_classes_on_a_grid_are_told_apart():
    rng = random.Random(0)
    rows = [[rng.gauss(k % 4, 0.15), rng.gauss(k // 4, 0.15), k] for k in list(range(12)) * 40]
    assert accuracy(classify(written(rows))) > 0.9
