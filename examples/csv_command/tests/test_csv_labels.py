"""The label's column, and its classes."""

import pytest
from command import (
    FRUIT,
    IRIS,
    classify,
    columns,
    load,
    predictions,
    relabelled,
    result,
    save,
    saved,
)


def test_whole_numbers_are_one_class_however_they_are_written():
    done = classify(relabelled("1", "2").replace(",1\n", ",1.0\n", 9))
    assert result(done).splitlines()[1].split()[3:] == ["1.0", "2", "virginica"]


def test_a_class_of_one_row_is_pointed_out():
    done = classify(IRIS.replace("versicolor", "versicolour", 1))
    assert done.stderr == "line 52: no other row has the label 'versicolour'\n"


def test_a_last_column_of_lone_labels_is_taken_if_the_user_names_it():
    text = "1,a\n" * 4 + "".join("%d,k%d\n" % (i, i) for i in range(9)) + "9,f\n" * 4
    assert "most of them in one row only" in classify(text, status=1).stderr
    assert "accuracy" in classify(text, "--label", "2").stdout


def test_a_few_mistyped_labels_in_the_last_column_bring_notes_and_no_refusal():
    done = classify("1,R\n9,M\n" * 4 + "1,Rr\n9,Mm\n9,N\n" + "1,R\n9,M\n" * 4)
    assert "accuracy" in done.stdout
    assert done.stderr.count("no other row has the label") == 3


def test_an_unknown_label_costs_the_score_and_not_the_predictions():
    save(FRUIT)
    done = load(FRUIT.replace("yes", "yes."))
    assert predictions(done) == ["yes", "yes", "no", "no"] * 8
    assert "accuracy" not in done.stdout
    assert done.stderr.startswith("no accuracy: line 2, eat: 'yes.' is none of the model's classes")


def classes_of(*labels):
    """Train on four rows for each of these labels, and return the classes and the notes."""
    done = save("x,y\n" + "".join("%d.5,%s\n" % (k, label) for k, label in enumerate(labels)) * 4)
    return sorted(saved()["classes"].values()), done.stderr


@pytest.mark.parametrize(
    "labels, classes",
    [
        ("APAC EMEA NA", "APAC EMEA NA"),
        ("apac na", "apac na"),
        ("AF EU NA OC", "AF EU NA OC"),
        ("EU NA OC", "EU OC"),
        ("TRUE FALSE NA", "FALSE TRUE"),
        ("Li Na K NA", "K Li Na"),
        ("+ - #DIV/0!", "+ -"),
        ("None Apnea", "Apnea None"),
    ],
)
def test_a_label_that_reads_as_missing_is_a_class_only_among_its_like(labels, classes):
    assert classes_of(*labels.split())[0] == classes.split()


def test_the_rows_with_no_label_are_counted():
    done = classify("x,y\n" + "1,TRUE\n9,FALSE\n5,NA\n" * 4)
    assert "left out 4 rows with no label ('NA'; first on line 4)" in done.stdout


@pytest.mark.parametrize(
    "labels, classes, remark",
    [
        ("hid hId had hAd", "hAd hId had hid", "apart, though they differ only in case: hid, hId"),
        ("AA Aa aa", "AA Aa aa", "kept apart"),
        ("yes Yes NO no", "NO yes", "are one class: yes, Yes, NO, no\n"),
        ("iphone Pixel iPhone iPhone", "Pixel iPhone", "are one class: iPhone, iphone\n"),
    ],
)
def test_labels_that_differ_in_case_are_one_class_unless_case_plainly_matters(
    labels, classes, remark
):
    found, notes = classes_of(*labels.split())
    assert found == classes.split() and remark in notes


def test_classes_that_are_kept_apart_or_read_as_missing_are_scored_at_load():
    text = "x,y\n" + "1,hid\n5,hId\n9,Na\n" * 8
    save(text)
    assert "accuracy: 1.000 (majority-class baseline 0.333, on 24 rows)" in load(text).stdout
    assert "'HID' is none of the model's classes" in load(text.replace("hid", "HID")).stderr


def test_a_label_of_many_fractions_is_pointed_out():
    done = classify(columns(IRIS, 4, 0, 1, 2, 3))
    assert "the label, petal_width, looks like a measurement" in done.stderr
