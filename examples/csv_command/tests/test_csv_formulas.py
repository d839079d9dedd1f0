"""The apostrophe before a formula: --output puts it on, and reading a table takes it off."""

from pathlib import Path

import pytest
from command import (
    SIZES,
    answers,
    classify,
    load,
    predictions,
    read_back,
    save,
    saved,
    table_of,
    written,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from csv_command.formulas import guarded, unguarded

SWABS = "swab,+days,kind\n" + "+ve,1,+ill\n+ve,--,+ill\n-ve,3,well\n-ve,--,well\n-ve,2,well\n" * 4

# ---- Put on


def test_text_that_a_spreadsheet_would_run_gets_an_apostrophe():
    save(SIZES.replace("small", "-ve"))
    formulas = ["=1+1", "+a", "-2+3", "@sum", " =1+1", "--", "-Rs500", "-RM12", "+CHF5"]
    formulas += [sign + "1+1" for sign in "\uff1d\uff0b\uff0d\uff20"]
    harmless = ["-4.5", "-", "=", "+7", "-1e5", "a=b", "-$12", "-5 m2", "Rs500"]
    answers("size,=note\n" + "".join("1,%s\n" % cell for cell in formulas + harmless))
    header, *rows = read_back()
    assert header == ["size", "'=note", "predicted"]
    assert rows == [["1", cell, "'-ve"] for cell in ["'" + f for f in formulas] + harmless]


@pytest.mark.parametrize(
    "cell", ["-$400.00", "-5%", "3,-5", "pros\n- cheap", "-1.200,50 €", "a,-,b"]
)
def test_amounts_and_bullets_are_written_unchanged(cell):
    save(SIZES)
    answers(written([["size", "note"], [1, cell]]))
    assert read_back()[1] == ["1", cell, "small"]


@pytest.mark.parametrize(
    "expected",
    [
        "a;'=1+1;",
        "a\n'=SUM(A1)",
        "a,'-2+3",
        "a|'@sum(1)",
        'a;\'"=1"',
        "a\n'- cmd|x!A0",
        "'-A$1",
        "a;'\uff1d1",
    ],
)
def test_a_formula_that_a_spreadsheet_could_split_out_of_a_cell_gets_an_apostrophe(expected):
    save(SIZES)
    answers(written([["size", "note"], [1, expected.replace("'", "")]]))
    assert read_back()[1] == ["1", expected, "small"]


# ---- Taken off


def test_a_table_of_answers_gets_the_same_answers_and_no_second_apostrophe():
    save(SWABS)
    first = answers(SWABS, "--scores")
    assert read_back()[2][:3] == ["'+ve", "'--", "'+ill"]
    assert answers(first.decode(), "--scores") == first


def test_a_table_of_answers_gives_the_model_of_the_table_that_it_was_made_from():
    save(SWABS)
    first = saved()
    answers(SWABS)
    save(Path("answers.csv").read_text(), "--label", "kind")
    assert saved() == dict(first, header=[*first["header"], "predicted"], width=4)


@pytest.mark.parametrize(
    "cell", ["'+15550100", "'-5", "'007", "'tis", "'-", "a'=1", "'-1'", "'=a'"]
)
def test_an_apostrophe_that_the_command_would_not_put_on_stays(cell):
    assert table_of("size,note\n1,%s\n" % cell).rows[2] == ["1", cell]


def test_quoted_classes_and_categories_are_spelt_as_the_file_has_them():
    text = "grade,y\n" + "'-1','-1'\n'1','1'\n" * 4
    save(text)
    assert predictions(load(text)) == ["'-1'", "'1'"] * 4
    answers(text)
    assert read_back()[1] == ["'-1'"] * 3


def test_a_category_that_ends_in_an_apostrophe_is_known_again_in_the_answers():
    text = "depth,y\n" + "-1',a\n-2',b\n" * 4
    save(text)
    first = answers(text)
    assert read_back()[1] == ["'-1'", "a", "a"]
    assert answers(first.decode()) == first


def test_negatives_that_an_export_has_guarded_are_numbers():
    text = "change,y\n" + "".join("%d.67,%s\n" % (k, k > 0) for k in range(-20, 20))
    save(text)
    bare = saved()
    save(text.replace("-", "'-"))
    assert saved() == bare
    answers("change\n'-17.67\n")
    assert read_back()[1] == ["'-17.67", "False"]


def test_phone_numbers_behind_an_apostrophe_stay_text():
    rows = [["'+1555%04d" % (7 * k), k % 2, k % 2] for k in range(40)]
    assert "text or dates (--category uses one): column 1" in classify(written(rows)).stdout


@given(st.text('a1=+-@\uff1d,;\n "', max_size=8).map(str.strip))
@settings(derandomize=True, deadline=None, database=None, max_examples=500)
def test_taking_the_guard_off_gives_back_the_cell(cell):
    assert unguarded(guarded(cell)) == cell
