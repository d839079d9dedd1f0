"""Which columns the command learns from."""

import pytest
from command import (
    FLOWERS,
    FRUIT,
    IRIS,
    SIZES,
    answers,
    classify,
    clean_result,
    columns,
    prefixed,
    result,
    run,
    save,
)


def test_the_report_says_what_became_of_every_column():
    rows = ["%s,%d,%d,site %d,%s" % (f[16:-1], i, i % 7, i, f[:15]) for i, f in enumerate(FLOWERS)]
    rows += ["setosa,150,0,x,NA,1,1,1", "setosa,151,0,x,1,?,1,1", ",152,0,x,1,1,1,1"]
    text = "kind,id,day,place,a,b,c,d\n" + "\n".join(rows)
    done = classify(text, "--label", "KIND", "--ignore", "3")
    assert done.stdout.splitlines()[:5] == [
        "label: kind; features: a, b, c, d",
        "skipped text or unnamed columns: place",
        "dropped 3 rows with missing values",
        "left out as row numbers: id",
        "left out by --ignore: day",
    ]
    assert result(done) == clean_result()


def test_row_numbers_are_used_where_they_are_the_only_feature():
    done = classify("".join("%d,%s\n" % (i, i < 20) for i in range(40)))
    assert "features: 1 columns" in done.stdout and "row numbers" not in done.stdout


@pytest.mark.parametrize("values", ["2,4,5more", "Windows 2000,Office 2016,Office 2019"])
def test_a_column_of_a_few_numbers_and_words_is_a_category(values):
    rows = "%s,no\n%s,no\n%s,yes\n" % tuple(values.split(","))
    assert "read as categories: kind" in classify("kind,buy\n" + rows * 8).stdout


def test_row_numbers_out_of_order_are_pointed_out():
    backwards = "".join(reversed(prefixed("{i}").splitlines(keepends=True)))
    assert classify(backwards).stderr == "column 1 looks like an ID; if it is one, --ignore it\n"


@pytest.mark.parametrize(
    "text, remark",
    [
        (IRIS.replace("species", "predicted"), "predicted may hold a model's own answers"),
        (columns(IRIS, 4, 0, 1, 2, 3), "the label, petal_width, looks like a measurement"),
    ],
    ids=["answers", "measurement"],
)
def test_a_column_that_may_mislead_is_pointed_out(text, remark):
    assert remark in classify(text).stderr


def test_a_plain_table_brings_no_remark():
    assert classify(FRUIT).stderr == ""


def test_the_flag_on_a_column_with_no_name_brings_a_note_whose_advice_works():
    rows = "1,5,a\n2,5,b\n" * 4
    (remark,) = classify(",size,kind\n" + rows, "--category", "1").stderr.splitlines()
    assert remark == "column 1 has no name, so --category cannot use it; name it in the header"
    assert "categories: code" in classify("code,size,kind\n" + rows, "--category", "1").stdout


def test_a_column_that_pandas_named_is_used_if_the_flag_names_it():
    done = classify("Unnamed: 0,size,kind\n" + "1,5,a\n2,5,b\n" * 4, "--category", "1")
    assert "read as categories: Unnamed: 0" in done.stdout


def test_columns_that_pandas_named_are_used_where_there_are_no_others():
    done = classify("Unnamed: 0,Unnamed: 1,kind\n" + "1,5,a\n9,2,b\n" * 4)
    assert "features: Unnamed: 0, Unnamed: 1" in done.stdout


def test_training_on_a_table_with_scores_is_pointed_out():
    save(SIZES)
    answers(SIZES, "--scores")
    done = run("answers.csv", "--label", "kind", "--ignore", "predicted")
    assert "score for small may hold a model's own answers" in done.stderr
