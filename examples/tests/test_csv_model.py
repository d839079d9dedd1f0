"""The saved model, in every format."""

import json
from pathlib import Path
from statistics import fmean

import pytest
from command import (
    BODY,
    FROZEN,
    FRUIT,
    IRIS,
    classify,
    features_of,
    load,
    predictions,
    save,
    saved,
)

from csv_command import model

# Format 1 of --save must open in every later version: never edit this model.
FORMAT_1 = """{
    "format": 1, "header": ["kind", "size"], "width": 2, "features": [1], "label": 0,
    "classes": {"big": "Big", "small": "Small"}, "majority": "big",
    "models": [{
        "format": 1, "eta": 0.1, "epochs": 20, "random_seed": 0, "print_progress": 0,
        "average": true, "standardize": true, "classes": ["big", "small"], "w": [-1.0], "b": 0.0,
        "lag": [0.0, 0.0], "seen": 8, "means": [5.0], "deviations": [2.0], "cost": [1],
        "converged": false
    }]
}"""


def test_a_format_1_file_opens_and_a_broken_one_is_refused():
    Path("model.json").write_text(FORMAT_1)
    assert predictions(load("4\n6\n")) == ["Small", "Big"]
    assert "3 columns, where" in load("1,2,3\n", status=1).stderr
    whole = json.loads(FORMAT_1)
    changes = [{"models": []}, {"format": 4}, {"features": [2]}]
    for broken in [FORMAT_1[:-9], "[]"] + [json.dumps({**whole, **change}) for change in changes]:
        Path("model.json").write_text(broken)
        assert "not a whole model" in load("4\n", status=1).stderr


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


def test_a_format_1_file_of_three_classes_gives_the_labels_that_it_gave():
    # Commit 7c35874 wrote this file and gave these labels: never edit either.
    sizes = "size\n" + "".join("%d\n" % size for size in range(12))
    done = classify(sizes, "--load", str(FROZEN / "save_format_1.json"))
    assert predictions(done) == ["Small"] * 5 + ["Medium"] * 3 + ["Large"] * 4


def assert_opens_whole(path):
    migrated = model.to_dict(model.load(path))
    del migrated["columns"]
    assert migrated == dict(json.loads(path.read_text()), format=3)


def test_a_format_2_file_with_categories_opens_whole_and_gives_the_labels_that_it_gave():
    # Commit ec1decf wrote this file and gave these labels: never edit either.
    path = FROZEN / "save_format_2.json"
    fruit = "colour,grams\nred,10\nblue,10\n,10\nred,150\nblue,150\n,150\n"
    done = classify(fruit, "--load", str(path))
    assert predictions(done) == ["Cherry", "Plum", "Cherry", "Apple", "Plum", "Apple"]
    assert_opens_whole(path)


def test_a_saved_model_that_uses_pandas_index_and_two_spellings_of_1_gives_the_labels_it_gave():
    # Commit 054a133 wrote this file and gave these labels: never edit either.
    homes = "Unnamed: 0,rooms,area\n0,1,50.5\n1,1.0,50.5\n2,2,50.5\n3,3+,50.5\n"
    done = classify(homes, "--load", str(FROZEN / "save_with_an_index.json"))
    assert predictions(done) == ["Low", "High", "Low", "High"]


def test_a_saved_model_with_a_margin_and_01_for_1_opens_whole_and_gives_the_labels_that_it_gave():
    # Commit 8628545 wrote this file and gave these labels: never edit either.
    path = FROZEN / "save_with_a_margin.json"
    done = classify("code,member\n01,0\n1,0\n1,1\n1.0,1\n1.50,0\nA,1\n", "--load", str(path))
    assert predictions(done) == ["Low", "Low", "High", "High", "High", "Low"]
    assert_opens_whole(path)


def test_a_saved_model_with_mixed_scaling_gives_the_labels_that_it_gave():
    # Commit 4d29161 wrote this file and gave these labels: never edit either.
    rows = ["%d,%d,%s\n" % (g, g == 70, c) for g in (10, 70, 150) for c in ("red", "blue", "")]
    done = classify("".join(rows), "--load", str(FROZEN / "save_with_mixed.json"))
    assert predictions(done) == ["Cherry"] * 3 + ["Plum"] * 3 + ["Apple"] * 3


def test_a_save_replaces_a_model_and_no_other_file():
    Path("test.csv").write_text(BODY)
    assert "would overwrite" in classify(IRIS, "--save", "test.csv", status=1).stderr
    assert Path("test.csv").read_text() == BODY
    Path("model.json").write_text(FORMAT_1)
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


def test_an_older_model_takes_what_is_usual_from_the_mean_of_its_models_means():
    Path("model.json").write_text((FROZEN / "save_format_2.json").read_text())
    means = [fmean(column) for column in zip(*(part["means"] for part in saved()["models"]))]
    gap, code, new = features_of("colour,grams\nred,\nred,-9999\npink,10\n")
    assert gap == code == [means[0], 0, 0, 1]
    assert new == [10, *means[1:]]


def test_an_older_model_gives_a_note_where_a_newer_one_refuses():
    Path("model.json").write_text(FORMAT_1)
    done = load("size\n" + "20\n" * 10)
    assert predictions(done) == ["Big"] * 10 and "size is far" in done.stderr
