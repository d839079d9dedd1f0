"""The held-out quarter, which takes whole cases."""

import random
import re
from statistics import fmean

import pytest
from command import accuracy, classify, load, result, save, written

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


def rows_held_out(table, *flags):
    """Return how many rows of each class are tested."""
    lines = result(classify(written(table), *flags)).splitlines()[2:]
    return [sum(map(int, line.split()[1:])) for line in lines]


def case_columns(table, *flags):
    """Return the columns that are said to make the cases."""
    return re.findall("cases: rows that share their (.*)", classify(written(table), *flags).stdout)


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
    assert case_columns([header, *rows]) == ["patient_id"]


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
    without_ids = result(classify(written(row[1:] for row in [HEADER, *rows])))
    assert result(classify(text)) == result(classify(text, "--ignore", "patient_id")) == without_ids
    assert case_columns([HEADER, *rows]) == []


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


def test_where_every_case_has_both_labels_each_class_is_tested_on_the_chosen_cases():
    repeats = {line: line - line % 10 for line in range(80) if line % 10}
    rare = [line for line in range(80) if line % 10 < 3]
    common = [line for line in range(80) if line % 10 >= 3]
    assert held_out([common, rare], repeats) == {*range(30, 40), *range(70, 80)}


@pytest.mark.parametrize("start", [0, 300], ids=["none", "all"])
def test_a_class_with_none_or_all_of_its_rows_in_the_chosen_cases_is_split_by_its_rows(start):
    rare = [0, 100, 200, 300]  # four cases, of which the last is chosen
    common = [*range(start + 1, start + 9)]
    assert held_out([common, rare], dict.fromkeys(common, start)) == {300, start + 4, start + 8}


# ---- A placeholder


@pytest.mark.parametrize("zeros, tested", [(12, {1, 12}), (13, {4})])
def test_a_value_that_fills_over_half_the_rows_is_a_case_for_each_of_them(zeros, tested):
    # Class a has the ID 0 and three others: 4 cases, or else 16. Class b has 9 rows.
    cells = [0] * zeros + [*range(1, 13)]
    rows = [[cell, k % 5, "a" if cell < 4 else "b"] for k, cell in enumerate(cells)]
    assert rows_held_out([["customer_id", "x", "y"], *rows])[0] in tested


def test_a_quarter_of_the_rows_is_tested_where_nearly_all_have_the_id_0():
    rows = [[0, k % 7, "a"] for k in range(10_000)]
    rows += [[k, k % 7 + 9, "ab"[k % 2]] for k in range(1, 101)]
    assert rows_held_out([["customer_id", "x", "y"], *rows]) == [10_050 // 4, 50 // 4]


# ---- An ID that --ignore leaves out


def visits(heading, rng):
    """Return 30 patients, one after another. Every third has a new diagnosis at the last visit."""
    table = [[heading, "visit_no", *HEADER[1:]]]
    for k, (_, *row) in enumerate(readings(rng.choices("ab", k=30), rng)):
        patient, visit = divmod(k, 9)
        if patient % 3 == 0 and visit == 8:
            row[-1] = "b" if row[-1] == "a" else "a"
        table.append([patient + 1, visit + 1, *row])
    return table


@pytest.mark.parametrize("heading", ["subject#", "Patient No", "id"])
@pytest.mark.parametrize("others", [[], ["visit_no"]])
def test_an_ignored_id_makes_cases_and_about_a_half_is_printed(heading, others):
    rng = random.Random(0)
    tables = [visits(heading, rng) for _ in range(5)]
    flags = ["--ignore", heading, *others]
    assert case_columns(tables[0], *flags) == [heading]
    printed = [accuracy(classify(written(table), *flags)) for table in tables]
    assert fmean(printed) == pytest.approx(0.5, abs=0.15)


def test_the_advice_to_ignore_a_counter_of_patients_leads_to_an_honest_accuracy():
    rng = random.Random(0)
    printed, delivered = [], []
    for _ in range(4):
        old = [["subject#", *HEADER[1:]], *readings("a" * 15 + "b" * 15, rng)]
        new = [old[0], *([row[0] + 30, *row[1:]] for row in readings("ab" * 15, rng))]
        assert accuracy(save(written(old))) > 0.9
        assert "train again with --ignore" in load(written(new), status=1).stderr
        printed.append(accuracy(save(written(old), "--ignore", "subject#")))
        delivered.append(accuracy(load(written(new))))
    assert fmean(printed) == pytest.approx(fmean(delivered), abs=0.2)


def with_column(heading, cells):
    return [[heading, "x", "y"], *([cell, k % 7, "ab"[k % 2]] for k, cell in enumerate(cells))]


@pytest.mark.parametrize(
    "heading, cells, makes_cases",
    [
        ("orderRef", sorted([*range(9)] * 4), True),
        ("Kunden-Nr.", ["K1", "", "K1", "K2", "NA", "K2", "K3", "K3"], True),
        ("lot number", [*sorted([*range(9)] * 4), 0], True),  # nine values in ten runs
        ("lot number", [*sorted([*range(8)] * 4), 0], False),
        ("visit_no", [*range(1, 10)] * 4, False),
        ("model_no", random.Random(0).choices(range(12), k=100), False),
        ("paid", sorted([*range(9)] * 4), False),
        ("%", sorted([*range(9)] * 4), False),
    ],
)
def test_an_ignored_column_makes_cases_if_it_is_headed_as_an_id_and_comes_in_runs(
    heading, cells, makes_cases
):
    named = case_columns(with_column(heading, cells), "--ignore", "1")
    assert named == ([heading] if makes_cases else [])


@pytest.mark.parametrize("each, expected", [(9, "patient_id"), (1, "ward_no")])
def test_an_ignored_id_makes_the_cases_only_if_no_other_id_repeats(each, expected):
    rows = readings("ab" * (54 // each), random.Random(0), each)
    table = [["ward_no", *HEADER], *([k // 18, *row] for k, row in enumerate(rows))]
    assert case_columns(table, "--ignore", "ward_no") == [expected]
