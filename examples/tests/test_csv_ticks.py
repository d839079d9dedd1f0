"""Columns of boxes, each ticked with a number or left blank."""

import itertools
import random

import pytest
from command import (
    accuracy,
    classify,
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


@pytest.mark.parametrize("zeros", [1, 9, 15])
def test_a_few_typed_zeros_among_the_blanks_do_not_make_a_later_0_a_tick(zeros):
    save(form(1, "") + "0,0,0,well\n" * zeros)
    assert predictions(load(form(1, 0, labels=False))) == HEALTH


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
        assert predictions(load(later)) == [answer] * 50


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


@pytest.mark.parametrize("cells", [("0", "0", ""), ("1", "0", ""), ("1", "2", "")])
def test_a_blank_beside_0_or_two_numbers_is_a_gap(cells):
    done = classify("vip,size,y\n" + "%s,1,a\n%s,2,b\n%s,3,b\n" % cells * 4)
    assert done.stderr == "gaps, which count as what was usual in training: vip (4)\n"
