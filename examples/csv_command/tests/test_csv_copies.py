"""Repeated rows, which flatter the accuracy if they are copies."""

import random
import re
from statistics import fmean

import pytest
from command import accuracy, classify, load, save, saved, written

SECOND_FIGURE = r"(\d+) rows repeat another; if they are copies, expect an accuracy of (.*)"


def noisy_rows(count, rng, threshold=0):
    """Return rows of 50 columns, whose label follows the first through as much noise."""
    rows = []
    for _ in range(count):
        x = [round(rng.gauss(0, 1), 2) for _ in range(50)]
        rows.append([*x, "yes" if x[0] + rng.gauss(0, 1) > threshold else "no"])
    return rows


def test_the_second_figure_is_that_of_the_distinct_rows_and_the_model_is_that_of_all():
    rows = noisy_rows(100, random.Random(0))
    alone = classify(written(rows)).stdout
    repeats, figure = re.search(SECOND_FIGURE, save(written(rows * 2)).stdout).groups()
    assert repeats == "100" and "accuracy: %s\n" % figure in alone
    assert saved()["models"][0]["seen"] == 20 * 200  # in 20 epochs


def test_over_several_tables_the_second_figure_is_what_new_rows_get():
    rng = random.Random(0)
    firsts, seconds, delivered = [], [], []
    for _ in range(6):
        done = save(written(noisy_rows(100, rng) * 2))
        firsts.append(accuracy(done))
        seconds.append(float(re.search(SECOND_FIGURE, done.stdout)[2].split()[0]))
        delivered.append(accuracy(load(written(noisy_rows(300, rng)))))
    assert fmean(firsts) > fmean(delivered) + 0.15
    assert fmean(seconds) == pytest.approx(fmean(delivered), abs=0.08)


def test_copies_of_the_rare_class_get_a_second_figure():
    rows = noisy_rows(200, random.Random(0), threshold=1.5)
    rare = [row for row in rows if row[-1] == "yes"]
    done = classify(written(rows + rare * 4))
    assert re.search(SECOND_FIGURE, done.stdout)[1] == str(4 * len(rare))


@pytest.mark.parametrize(
    "distinct, repeats, are_copies",
    [(90, 10, True), (91, 9, False), (40, 40, True), (39, 39, False)],
)
def test_copies_take_a_tenth_of_the_rows_and_40_distinct_ones(distinct, repeats, are_copies):
    rows = noisy_rows(distinct, random.Random(0))
    assert ("repeat another" in classify(written(rows + rows[:repeats])).stdout) == are_copies


@pytest.mark.parametrize("columns, values", [(1, 24), (8, 2)], ids=["shops", "flags"])
def test_rows_that_must_repeat_by_chance_get_no_second_figure(columns, values):
    rng = random.Random(0)
    rows = [["column %d" % j for j in range(columns + 1)]]
    for _ in range(480):
        rows.append(["k%d" % rng.randrange(values) for _ in range(columns)] + [rng.choice("ab")])
    assert 40 <= len(set(map(tuple, rows))) < 0.9 * 480
    assert "repeat another" not in classify(written(rows)).stdout


@pytest.mark.parametrize("flags, are_copies", [(10, False), (13, False), (16, True)])
def test_copies_take_under_one_chance_in_a_hundred_of_an_agreeing_row(flags, are_copies):
    # Two rows agree in a fair flag half the time. For 200 rows that gives 0.2, 0.024 and 0.003.
    rng = random.Random(0)
    rows = [[rng.randrange(2) for _ in range(flags)] + [rng.choice("ab")] for _ in range(100)]
    assert ("repeat another" in classify(written(rows * 2)).stdout) == are_copies


@pytest.mark.parametrize("size, has_a_figure", [(3, False), (4, True)])
def test_a_second_figure_takes_a_class_with_a_distinct_row_to_hold_out(size, has_a_figure):
    rng = random.Random(0)
    rows = [[*(rng.random() for _ in range(4)), "k%d" % k] for k in [*range(14)] * size]
    assert ("repeat another" in classify(written(rows * 2)).stdout) == has_a_figure
