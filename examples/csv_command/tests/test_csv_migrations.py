"""Models that earlier versions saved."""

import json
from pathlib import Path
from statistics import fmean

import pytest
from command import (
    FROZEN,
    answers,
    classify,
    features_of,
    load,
    predictions,
    read_back,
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
    changes = [{"models": []}, {"format": 6}, {"features": [2]}]
    for broken in [FORMAT_1[:-9], "[]"] + [json.dumps({**whole, **change}) for change in changes]:
        Path("model.json").write_text(broken)
        assert "not a whole model" in load("4\n", status=1).stderr


def test_a_format_1_file_of_three_classes_gives_the_labels_that_it_gave():
    # Commit 7c35874 wrote this file and gave these labels: never edit either.
    sizes = "size\n" + "".join("%d\n" % size for size in range(12))
    done = classify(sizes, "--load", str(FROZEN / "save_format_1.json"))
    assert predictions(done) == ["Small"] * 5 + ["Medium"] * 3 + ["Large"] * 4


def assert_opens_whole(path):
    migrated = model.to_dict(model.load(path))
    del migrated["columns"]
    assert migrated == dict(json.loads(path.read_text()), format=5)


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


def test_a_format_3_file_opens_whole_and_gives_the_labels_that_it_gave():
    # Commit 5da2b6b wrote this file and gave these labels: never edit either.
    path = FROZEN / "save_format_3.json"
    rows = [
        ("5,50 \u20ac;3;;red", "Cherry"),
        ("30,00 \u20ac;20;1;blue", "Plum"),
        ("55,00 \u20ac;35;;", "Apple"),
        ("9000,00 \u20ac;-9999;;red", "Plum"),
        ("2000,00 \u20ac;3;;red", "Apple"),
        ("8,00 \u20ac;-9999;1;blue", "Cherry"),
    ]
    text = "price;days;gift;colour\n" + "\n".join(row for row, _ in rows)
    assert predictions(classify(text, "--load", str(path))) == [label for _, label in rows]

    migrated = model.to_dict(model.load(path))
    frozen = json.loads(path.read_text())
    for new, old in zip(migrated["columns"], frozen["columns"]):
        assert old.items() <= new.items() and not new.get("is_squeezed")
    assert migrated == dict(frozen, format=5, columns=migrated["columns"])


def scores_by(name, header, rows):
    """Return the cells that --scores writes for these rows, with this frozen model."""
    Path("model.json").write_text((FROZEN / name).read_text())
    answers("\n".join([header, *rows]), "--scores")
    return [row[-2] for row in read_back()[1:]]


def test_a_format_4_file_gives_the_scores_that_it_gave():
    # Commit 1795894 wrote this file and gave these scores: never edit either.
    rows = {
        "100,,'0'": "2.747758",
        "100,1,'0'": "-1.476608",
        "100,0,'0'": "2.747758",
        "100,2,'0'": "-1.476608",
        "250,,'-1'": "8.198240",
        "250,,'1'": "-4.321782",
        "50000,,'-1'": "-13.800927",
    }
    assert scores_by("save_format_4.json", "amount,gift,'-grade'", rows) == list(rows.values())


def test_a_format_4_file_opens_whole_and_its_quoted_texts_are_mended():
    path = FROZEN / "save_format_4.json"
    expected = json.loads(path.read_text())
    expected["header"][2] = "'-grade'"
    expected["categories"] = [[2, ["'0'", "'1'", "'-1'"]]]
    expected["classes"]["-1'"] = "'-1'"
    del expected["columns"][0]["tick"]
    expected["columns"][1]["zero_share"] = 0
    assert model.to_dict(model.load(path)) == dict(expected, format=5)


def test_a_format_5_file_with_typed_zeros_opens_whole_and_gives_the_scores_that_it_gave():
    # Commit 8b52ad9 wrote this file and gave these scores: never edit either.
    rows = {
        "1,10": "-12.790373",
        ",10": "-7.018969",
        "0,10": "-0.414920",
        "2,45": "-3.663532",
        ",45": "2.107871",
        "0,45": "8.711920",
        "-999,45": "2.107871",
    }
    assert scores_by("save_format_5.json", "passed,age", rows) == list(rows.values())
    assert model.to_dict(model.load("model.json")) == saved()


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("save_format_4.json", ["'0'", "'1'", "-1'"], ["0'", "1'", "-1'"]),
        ("save_format_3.json", ["", "blue", "red"], ["", "blue", "-1'"]),
        ("save_format_3.json", ["", "blue", "red"], ["", "blue", "'-1'"]),
    ],
    ids=["feet", "never cut", "never cut and quoted"],
)
def test_a_text_that_lost_no_apostrophe_is_not_mended(name, old, new):
    frozen = (FROZEN / name).read_text()
    Path("model.json").write_text(frozen.replace(json.dumps(old), json.dumps(new)))
    ((_, values),) = model.to_dict(model.load("model.json"))["categories"]
    assert values == new


def test_a_model_that_learnt_the_apostrophes_in_a_table_of_answers_still_knows_those_cells():
    frozen = (FROZEN / "save_format_2.json").read_text()
    Path("model.json").write_text(frozen.replace("red", "'+ve").replace("grams", "'+grams"))
    done = load("colour,'+grams\n'+ve,10\nblue,10\n'+ve,150\n")
    assert predictions(done) == ["Cherry", "Plum", "Apple"] and done.stderr == ""


def test_an_older_model_takes_what_is_usual_from_the_mean_of_its_models_means():
    Path("model.json").write_text((FROZEN / "save_format_2.json").read_text())
    means = [fmean(column) for column in zip(*(part["means"] for part in saved()["models"]))]
    gap, code, new = features_of("colour,grams\nred,\nred,-9999\npink,10\n")
    assert gap == code == [means[0], 0, 0, 1]
    assert new == [10, *means[1:]]


def test_an_older_models_range_is_taken_to_be_ten_deviations_either_side_of_its_mean():
    Path("model.json").write_text(FORMAT_1)  # The mean is 5, and the deviation is 2.
    done = load("size\n" + "25\n" * 10)
    assert predictions(done) == ["Big"] * 10 and done.stderr == ""
    assert "size is far" in load("size\n" + "26\n" * 10, status=1).stderr


def test_a_save_replaces_an_older_model():
    Path("model.json").write_text(FORMAT_1)
    save("size,kind\n" + "1,a\n9,b\n" * 4)
    assert saved()["format"] == 5
