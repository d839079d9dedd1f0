"""Cells that cannot be used: blanks, errors and codes for missing."""

import pytest
from command import HEADER, IRIS, classify, load, save


def test_each_column_that_drops_rows_gets_one_line():
    rows = ["1,5,APAC", "2,,EMEA", "3,?,NA", "4,6,EMEA", "5,,APAC"] * 8
    text = "size,income,region\n" + "\n".join(rows)
    region, income = save(text).stderr.splitlines()
    assert region.startswith("region is missing in 8 of 40 rows ('NA'; first on line 4); ")
    assert income.startswith("income is missing in 24 of 40 rows (blank, '?'; first on line 3); ")
    assert "respell it" in region and "--ignore it" in income
    (income,) = load(text).stderr.splitlines()
    assert income.startswith("income is missing in 24 of 40 rows (blank, '?'; first on line 3); ")


def test_a_class_that_gaps_wipe_out_is_named():
    done = classify("size,kind\n" + "1,a\n9,b\n,Rare\n" * 4)
    assert "every row of the class 'Rare' is dropped" in done.stderr


def test_the_gaps_are_explained_even_where_they_leave_too_little_to_learn():
    done = classify("size,region\n" + "1,EMEA\n9,NA\n" * 4, status=1)
    assert done.stderr.startswith("region is missing in 4 of 8 rows ('NA'")


def test_a_dropped_row_is_named_by_line():
    save(IRIS)
    done = load(HEADER + "5,3,1,0,\n5,,1,0,setosa\n")
    assert done.stdout == "dropped 1 rows with missing values\nline 2: setosa\n"
    assert done.stderr == (
        "sepal_width is missing in 1 of 2 rows (blank; first on line 3);"
        " to answer those rows, fill it in or train with --ignore\n"
    )


FROST = "temp,frost\n" + "".join("%d,%s\n" % (t % 30, t % 30 < 10) for t in range(300))


@pytest.mark.parametrize("cell", ["-9999", "999.9"])
def test_a_dwarfing_value_is_pointed_out_once_by_its_first_line_and_is_still_used(cell):
    text = FROST + f"{cell},False\n,False\n{cell},False\n"
    remark = f"line 302, temp: '{cell}' dwarfs that column; blank it if it means missing"
    for done in (save(text), load(text)):
        assert done.stderr.splitlines()[1:] == [remark]  # The first is about the blank.
        assert "dropped 1 rows" in done.stdout


def test_a_short_file_is_judged_with_the_spread_of_the_training_rows():
    save(FROST)
    assert load("temp\n5\n-9999\n20\n").stderr.startswith("line 3, temp: '-9999' dwarfs")
    assert load("temp\n5\n5.01\n29\n").stderr == ""


@pytest.mark.parametrize(
    "others, last, dwarfs", [(9, 49, True), (9, 48, False), (9, -41, True), (8, 999, False)]
)
def test_it_takes_ten_values_and_a_gap_of_over_five_spans_to_dwarf(others, last, dwarfs):
    text = "".join("%d,%s\n" % (k, k < 4) for k in [*range(others), last]) * 2
    assert ("dwarfs" in classify(text).stderr) == dwarfs
