"""Columns of boxes, each ticked with a number or left blank."""

import itertools
import random

import pytest
from command import (
    accuracy,
    classify,
    columns,
    features_of,
    load,
    predictions,
    save,
    saved,
    weightiest,
    written,
)

# Three boxes, of which the first two decide. A third of the rows have no tick at all.
BOXES = [*itertools.product([0, 1], repeat=3), *[(0, 0, 0)] * 3] * 12
HEALTH = ["ill" if fever and rash else "well" for fever, rash, _ in BOXES]


def form(ticked, unticked, labels=True, **options):
    rows = [["fever", "rash", "cough"]]
    rows += [[ticked if box else unticked for box in boxes] for boxes in BOXES]
    if labels:
        rows = [[*row, label] for row, label in zip(rows, ["health", *HEALTH])]
    return written(rows, **options)


@pytest.mark.parametrize("blank", ["", "-", "NA", "#N/A"])
def test_one_or_blank_gives_the_model_of_one_or_zero_and_no_note(blank):
    save(form(1, 0))
    expected = saved()["models"]
    done = save(form(1, blank))
    assert saved()["models"] == expected
    assert accuracy(done) == 1 and done.stderr == ""


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("ticked, unticked", [(1, ""), (1, 0), (2, "NA"), (99, "0.0"), (-1, "")])
def test_any_number_but_0_is_a_tick_and_every_row_is_answered(ticked, unticked, separator):
    save(form(1, ""))
    done = load(form(ticked, unticked, labels=False, delimiter=separator))
    assert predictions(done) == HEALTH and done.stderr == ""


def test_after_one_typed_zero_a_file_that_writes_0_throughout_gets_the_blanks_answers():
    save(form(1, "") + "0,0,0,well\n")
    assert predictions(load(form(1, 0, labels=False))) == HEALTH


@pytest.mark.parametrize("zeros", [9, 15])
def test_a_few_typed_zeros_among_the_blanks_do_not_make_a_later_0_a_tick(zeros):
    save(form(1, "") + "0,0,0,well\n" * zeros)
    assert predictions(load(form(1, 0, labels=False), "--number", "1", "2", "3")) == HEALTH


@pytest.mark.parametrize("zeros, features", [(1, [[1], [0], [0]]), (2, [[1, 0], [0, 0], [0, 1]])])
def test_it_takes_two_typed_zeros_to_tell_a_0_from_a_blank(zeros, features):
    save("box,y\n" + "1,a\n,b\n" * 20 + "0,a\n" * zeros)
    assert features_of("box,id\n1,a\n,b\n0,c\n") == features


def test_typed_zeros_are_named_where_they_tell_more_than_the_tick():
    done = classify("passed,y\n" + "1,well\n,well\n" * 100 + "0,ill\n" * 16)
    assert weightiest(done) == [("passed = 0", "ill")]


def test_a_few_typed_zeros_that_mean_failed_are_told_from_blanks():
    rng = random.Random(0)
    rows = [["passed", "age", "returned"]]
    for passed in [1] * 170 + [""] * 172 + [0] * 8:
        rows.append([passed, rng.randrange(50), passed == 0 or rng.random() < 0.1])
    save(written(rows))
    for cell, answer in [("0", "True"), ("", "False"), ("1", "False")]:
        later = "passed,age\n" + "".join("%s,%d\n" % (cell, age) for age in range(50))
        assert predictions(load(later, "--number", "passed")) == [answer] * 50


@pytest.mark.parametrize("blanks, are_ticks", [(100, False), (101, True)])
def test_typed_zeros_among_ticks_must_be_under_a_fifth_of_the_gaps(blanks, are_ticks):
    save("passed,age,y\n" + "1,5,well\n" * 20 + "0,5,ill\n" * 20 + ",5,well\n" * blanks)
    assert predictions(load("passed,age\n1,5\n0,5\n,5\n")) == ["well", "ill", "well"]
    assert features_of("passed,age\n2,5\n")[0][0] == (1 if are_ticks else 2)


def test_an_ignored_column_of_ticks_counts_as_its_commoner_state():
    save("passed,age,y\n" + "1,5,a\n" * 9 + "0,6,b\n" * 2 + ",9,b\n" * 20)
    assert predictions(load("passed,age\n1,7\n", "--ignore", "passed")) == ["b"]


def test_a_code_for_missing_that_training_met_is_no_tick():
    save("vip,y\n" + "1,a\n99,b\n" * 8 + "0,b\n")
    assert features_of("vip\n1\n99\n0\n") == [[1], [0], [0]]


@pytest.mark.parametrize("tick", [1, -1])
def test_at_load_a_negative_code_is_no_tick(tick):
    save(form(tick, ""))
    done = load(form(tick, -999, labels=False))
    assert predictions(done) == HEALTH and "-999 in" in done.stderr


@pytest.mark.parametrize("tick, label", [(1, ""), (-1, ""), (99, ""), (1, "well")])
def test_a_negative_code_in_a_file_that_is_given_to_both_commands_is_a_blank(tick, label):
    text = form(tick, "") + "-999,%d,,%s\n" % (tick, label)
    save(text.replace("-999", ""))
    expected = saved()["models"]
    save(text)
    assert saved()["models"] == expected
    assert predictions(load(text)) == [*HEALTH, "well"]


@pytest.mark.parametrize("learnt, answer", [("-999,,,well\n", "well"), ("", "ill")])
def test_with_the_flag_at_load_a_negative_code_is_a_blank_only_if_training_met_it(learnt, answer):
    save(form(1, "") + learnt)
    assert predictions(load("fever,rash,cough\n-999,1,1\n", "--number", "fever")) == [answer]


def test_a_column_whose_only_number_is_a_negative_nine_is_ticked_with_it():
    save(form(-99, ""))
    assert predictions(load(form(-99, ""))) == HEALTH


@pytest.mark.parametrize("cells", [("0", "0", ""), ("1", "0", ""), ("1", "2", "")])
def test_a_blank_beside_0_or_two_numbers_is_a_gap(cells):
    done = classify("vip,size,y\n" + "%s,1,a\n%s,2,b\n%s,3,b\n" % cells * 4)
    assert done.stderr == "gaps, which count as what was usual in training: vip (4)\n"


# ---- Zeros where the model learnt blanks

INSPECTED = "passed,age,y\n" + "1,5,well\n,6,well\n" * 30 + "0,5,ill\n" * 5


def six_boxes(count, rng):
    """Return rows that write 0 for an empty box, and the same rows with blanks."""
    boxes = [[int(rng.random() < 0.3) for _ in range(6)] for _ in range(count)]
    rows = [[*row, sum(row[:3]) + rng.gauss(0, 0.7) > 1] for row in boxes]
    return rows, [[*(box or "" for box in row[:6]), row[6]] for row in rows]


def test_zeros_throughout_are_refused_where_the_last_rows_of_training_wrote_0_for_a_blank():
    rows, blanked = six_boxes(400, random.Random(0))
    save(written([[*"abcdef", "y"], *blanked[:388], *rows[388:]]))
    error = load(written([[*"abcdef", "y"], *rows]), status=1).stderr
    assert error.startswith("error: a has %d zeros and no blank" % [a for a, *_ in rows].count(0))
    assert "blank them if they mean unticked, or give --number" in error
    assert error.endswith("also check b, c, d, e, f\n")
    assert accuracy(load(written([[*"abcdef", "y"], *blanked]))) > 0.7


@pytest.mark.parametrize("between", [[], [[""] * 7]], ids=["at once", "after an empty row"])
def test_zeros_in_the_rows_with_no_label_are_refused_below_rows_that_have_blanks(between):
    rows, blanked = six_boxes(460, random.Random(0))
    above = [[*"abcdef", "y"], *blanked[:388], *rows[388:400], *between]
    text = written(above + [[*row[:6], ""] for row in rows[400:]])
    save(text)
    error = load(text, status=1).stderr
    assert "zeros and no blank in the rows with no label" in error and "blank them" in error

    guesses = predictions(load(written(above + [[*row[:6], ""] for row in blanked[400:]])))
    by_ticks = {(sum(row[:3]), guess) for row, guess in zip(rows[400:], guesses[-60:])}
    # With one tick, the label is a coin's toss.
    assert by_ticks - {(1, "False"), (1, "True")} == {(0, "False"), (2, "True"), (3, "True")}


@pytest.mark.parametrize(
    "labelled, unlabelled, is_refused",
    [
        (",6,well\n", "0,5,\n" * 10, True),
        (",6,well\n", "0,5,\n" * 10 + ",6,\n", False),
        (",6,well\n0,5,ill\n", "0,5,\n" * 9, False),
        ("0,5,ill\n" * 9, "0,5,\n", True),
    ],
    ids=["ten", "a blank too", "nine", "one row lacks a label"],
)
def test_zeros_are_judged_in_the_whole_file_and_in_its_rows_with_no_label(
    labelled, unlabelled, is_refused
):
    save(INSPECTED)
    text = "passed,age,y\n" + labelled + unlabelled
    assert ("zeros and no blank" in load(text, status=int(is_refused)).stderr) == is_refused
    assert predictions(load(text, "--number", "passed"))[1:10] == ["ill"] * 9


@pytest.mark.parametrize(
    "zeros, others, is_refused",
    [
        (10, "", True),
        (9, "", False),
        (10, ",5\n", False),
        (10, "NA,5\n", False),
        (10, "-999,5\n", False),
        (10, ",\n", True),  # A spreadsheet's empty row is no unticked box.
    ],
)
def test_that_refusal_takes_ten_zeros_and_no_gap(zeros, others, is_refused):
    save(INSPECTED)
    text = "passed,age\n1,5\n" + others + "0,5\n" * zeros
    assert ("zeros and no blank" in load(text, status=int(is_refused)).stderr) == is_refused
    assert predictions(load(text, "--number", "passed"))[-zeros:] == ["ill"] * zeros


def test_in_a_table_of_boxes_alone_an_empty_row_is_a_row_of_blanks():
    save(columns(INSPECTED, 0, 2))
    assert predictions(load("passed\n1\n\n" + "0\n" * 10)) == ["well"] * 2 + ["ill"] * 10
