"""The saved model: its file, and the checks on one that is loaded."""

import json
from pathlib import Path

import pytest
from command import BODY, FRUIT, IRIS, classify, load, predictions, save, saved


@pytest.mark.parametrize(
    "change",
    [
        {"header": None},
        {"header": ["weight", 2, "ripe", "eat"]},
        {"categories": [[1, ["", 5, "red"]], [2, ["false", "true"]]]},
        {"categories": [[1, "abc"], [2, ["false", "true"]]]},
        {"classes": {"no": None, "yes": "yes"}},
        {"features": [0.0]},
        {"width": 4.0},
        {"header": ["weight", "colour"]},
        {"header": [], "width": 10**12},
        {"label": 0},
        {"features": [1]},
        {"majority": "maybe"},
        {"kind": "one-vs-all"},
        {"columns": []},
        {"categories": [[1, ["", "red", "red"]], [2, ["false", "true"]]]},
    ],
)
def test_a_model_with_a_part_of_the_wrong_type_or_size_is_refused_in_one_line(change):
    save(FRUIT)
    Path("model.json").write_text(json.dumps({**saved(), **change}))
    (line,) = load(FRUIT, status=1).stderr.splitlines()
    assert line.startswith("error: model.json is not a whole model")


def test_a_save_replaces_a_model_and_no_other_file():
    Path("test.csv").write_text(BODY)
    assert "would overwrite" in classify(IRIS, "--save", "test.csv", status=1).stderr
    assert Path("test.csv").read_text() == BODY
    save(FRUIT)
    save(IRIS)
    assert predictions(load("5,3,1,0\n")) == ["setosa"]


@pytest.mark.parametrize(
    "k, change",
    [
        (0, {"usual": "6"}),
        (0, {"usual": float("nan")}),
        (0, {"low": 8}),
        (0, {"high": 10**400}),
        (0, {"codes": 99}),
        (0, {"gap_share": 0.5}),  # The weights have no room for that feature.
        (0, {"mark": ";"}),
        (0, {"unit": None}),
        (0, {"bulk": [7, 5]}),
        (0, {"bulk": [5]}),
        (0, {"bulk": [5, float("inf")]}),
        (0, {"is_squeezed": "no"}),
        (0, {"takes_codes": None}),
        (0, {"tick": 1}),
        (0, {"zero_share": 0}),
        (0, {"tick": "1", "zero_share": 0}),
        (0, {"tick": 0, "zero_share": 0}),
        (0, {"tick": 1, "zero_share": None}),
        (0, {"tick": 1, "zero_share": 0.5}),  # The weights have no room for that feature.
        (0, {"tick": 1, "zero_share": 0, "mark": ";"}),
        (0, {"is_mark_settled": True}),  # It has no mark.
        (1, {"shares": [0.5, 0.5]}),
        (1, {"shares": [2, 0, 0]}),
        (1, {"is_by_number": "no"}),
    ],
)
def test_a_model_with_a_broken_column_is_refused_in_one_line(k, change):
    save(FRUIT)
    broken = saved()
    broken["columns"][k].update(change)
    Path("model.json").write_text(json.dumps(broken))
    (line,) = load(FRUIT, status=1).stderr.splitlines()
    assert line.startswith("error: model.json is not a whole model")


def test_a_model_file_of_100_000_brackets_is_refused_in_one_line():
    Path("model.json").write_text("[" * 100_000)
    (line,) = load(FRUIT, status=1).stderr.splitlines()
    assert line.startswith("error: model.json is not a whole model")
