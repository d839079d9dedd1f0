"""How classify_csv.py learns a rare class. Its ranking meets a peer's in .ci/test_ranking.py."""

import json
import re
from pathlib import Path
from statistics import pstdev

import pytest
from command import classify, load, predictions, save
from hypothesis import given, settings
from hypothesis import strategies as st

from csv_command.rare_class import best_threshold
from perceptron import Perceptron


def lateness(on_time, late, rare="Yes"):
    """Return a table of one flag. Each argument counts the rows of No and of the rare class."""
    text = "late,churn\n"
    for flag, (stayed, left) in enumerate([on_time, late]):
        text += f"{flag},No\n" * stayed + f"{flag},{rare}\n" * left
    return text


def saved_model():
    (saved,) = json.loads(Path("model.json").read_text())["models"]
    return saved


@pytest.mark.parametrize("rare", ["Yes", "Left"])
def test_a_rare_class_is_learnt_again_whether_it_sorts_first_or_last(rare):
    done = save(lateness((680, 20), (120, 60), rare))
    assert f"\n{rare} is rare: learnt again from 10 copies of each of its rows\n" in done.stdout
    assert done.stdout.endswith(f"-> {rare}\n")
    assert abs(Perceptron.from_dict(saved_model()).w_[0]) > 3  # Even classes want two margins, 6.
    assert predictions(load("late\n0\n1\n")) == ["No", "No"]  # as most rows of each kind are


def test_the_figure_and_the_saved_mean_count_each_training_row_once():
    done = save(lateness((680, 20), (120, 60)))
    saved = saved_model()
    assert saved["means"][0] == pytest.approx(180 / 880)
    (weight,) = Perceptron.from_dict(saved).w_
    (figure,) = re.findall(r"(\S+)  -> ", done.stdout)
    assert figure == "%.2f" % pstdev([weight] * 180 + [0] * 700)


@pytest.mark.parametrize(
    "on_time, late, is_learnt_again",
    [
        ((100, 40), (60, 40), True),  # twice the rows
        ((100, 40), (52, 40), False),  # not quite
        ((600, 90), (0, 10), True),  # The late rows get the rare answer: a tenth of its rows.
        ((600, 60), (0, 40), False),  # two fifths
    ],
)
def test_only_a_small_class_that_is_seldom_the_answer_is_learnt_again(
    on_time, late, is_learnt_again
):
    assert ("learnt again" in classify(lateness(on_time, late)).stdout) == is_learnt_again


def test_rows_that_are_surely_of_the_rare_class_still_get_that_answer():
    save(lateness((600, 90), (0, 10)))
    assert predictions(load("late\n0\n1\n")) == ["No", "Yes"]


@given(st.lists(st.tuples(st.integers(-4, 4), st.booleans()), min_size=1, max_size=12))
@settings(derandomize=True, deadline=None, database=None)
def test_no_threshold_gets_more_rows_right_than_the_best(rows):
    def right(threshold):
        return sum((score >= threshold) == positive for score, positive in rows)

    scores, is_positive = zip(*rows)
    threshold = best_threshold(scores, is_positive)
    assert threshold not in scores  # or rounding in a saved model could change an answer
    assert right(threshold) == max(map(right, range(-4, 6)))
