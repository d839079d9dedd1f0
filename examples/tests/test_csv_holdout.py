"""The held-out quarter, which takes whole cases."""

import random
import re
from statistics import fmean

import pytest
from command import accuracy, classify, result, written

from csv_command.holdout import held_out

HEADER = ["patient_id", *("x%d" % j for j in range(30)), "diagnosis"]


def readings(diagnoses, rng, each=9):
    """Return so many nearly equal rows for each patient. They tell nothing of the diagnosis."""
    rows = []
    for k, diagnosis in enumerate(diagnoses):
        usual = [rng.gauss(0, 1) for _ in range(30)]
        for _ in range(each):
            rows.append([101 + k, *(round(rng.gauss(x, 0.05), 3) for x in usual), diagnosis])
    return rows


def rows_held_out(table):
    """Return how many rows of each class are tested."""
    lines = result(classify(written(table))).splitlines()[2:]
    return [sum(map(int, line.split()[1:])) for line in lines]


def test_over_several_tables_a_diagnosis_by_a_coins_toss_prints_about_a_half():
    rng = random.Random(0)
    tables = [readings(rng.choices("ab", k=30), rng) for _ in range(8)]
    printed = [accuracy(classify(written([HEADER, *rows]))) for rows in tables]
    assert fmean(printed) == pytest.approx(0.5, abs=0.15)


@pytest.mark.parametrize(
    "sizes, tested",
    [((7, 11), [9, 18]), ((4, 3), [9, 27 // 4]), ((8, 3, 3), [18, 27 // 4, 27 // 4])],
)
def test_a_class_gives_a_quarter_of_its_cases_or_with_under_four_a_quarter_of_its_rows(
    sizes, tested
):
    diagnoses = "".join(name * size for name, size in zip("abc", sizes))
    assert rows_held_out([HEADER, *readings(diagnoses, random.Random(0))]) == tested


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("other", ["", "NA", "-", "V{}"])
def test_the_id_with_most_repeats_makes_the_cases_and_gaps_are_no_repeats(other, place):
    rows = readings("ab" * 7, random.Random(0))
    for k, row in enumerate(rows):
        row.insert(place, other.format(k) if k % 40 else "R%d" % k)
    header = [*HEADER[:place], "referral_id", *HEADER[place:]]
    assert rows_held_out([header, *rows]) == [9, 9]


@pytest.mark.parametrize("first, later", [("P%d", "p%d"), ("%d", "%d.0")])
def test_an_id_is_one_case_however_it_is_spelt(first, later):
    rows = readings("ab" * 7, random.Random(0))
    for k, row in enumerate(rows):
        row[0] = (first if k % 9 < 5 else later) % row[0]
    assert rows_held_out([HEADER, *rows]) == [9, 9]


def test_each_row_with_no_id_is_a_case_of_its_own():
    rows = readings("a" * 7 + "b" * 4, random.Random(0), each=10)
    for row in rows[80:]:
        row[0] = ""
    assert rows_held_out([HEADER, *rows]) in ([10, 7], [10, 16])  # 7 of the 31 cases of b


def test_distinct_ids_change_no_split():
    rows = readings("ab" * 40, random.Random(0), each=1)
    text = written([HEADER, *rows])
    assert result(classify(text)) == result(classify(text, "--ignore", "patient_id"))


def test_the_trial_without_copies_takes_whole_cases_too():
    rows = readings("ab" * 7, random.Random(0))
    twice = [row for row in rows for _ in range(2)]
    assert re.findall(r"on (\d+) rows", classify(written([HEADER, *twice])).stdout) == ["36", "18"]


def test_rows_that_are_copied_under_new_ids_still_train():
    rows = readings("aaabbb", random.Random(0))
    copies = [[row[0] + 100 * k, *row[1:]] for k in range(4) for row in rows]
    done = classify(written([HEADER, *copies]))
    # Each class has twelve cases of nine rows. Without the copies it has three, so it goes by rows.
    assert re.findall(r"on (\d+) rows", done.stdout) == ["54", "12"]


@pytest.mark.parametrize("seed", range(20))
def test_a_case_with_two_labels_stays_whole(seed):
    rng = random.Random(seed)
    lines = rng.sample(range(200), 200)  # twenty cases of ten lines
    repeats = {line: line - line % 10 for line in lines if line % 10}
    rare = [line for line in lines if line < 80 and line % 10 < 3]
    held = held_out([[line for line in lines if line not in rare], rare], repeats)
    cases = {line // 10 for line in held}
    assert (len(cases), len(held), len(held.intersection(rare))) == (5, 50, 6)
