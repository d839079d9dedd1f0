"""What each example prints, when it is run as a user runs it, with no package installed."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import iris
import noisy_line
import variants
from multiclass import OneVsOne, OneVsRest
from perceptron import Perceptron

HERE = Path(__file__).parent
IRIS = (HERE / "iris.csv").read_text()
HEADER, *FLOWERS = IRIS.splitlines(keepends=True)
BODY = "".join(FLOWERS)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(name, *args, status=0):
    command = [sys.executable, "-S", "-X", "utf8", str(HERE / (name + ".py")), *args]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done


def classify(text, *args, encoding="utf-8", status=0):
    Path("data.csv").write_bytes(text.encode(encoding))
    return run("classify_csv", "data.csv", *args, status=status)


def result(done):
    return done.stdout[done.stdout.index("accuracy: ") :]


def predictions(done):
    return re.findall(r"^line \d+: (.*)$", done.stdout, re.M)


def columns(text, *picks):
    rows = [line.split(",") for line in text.splitlines()]
    return "".join(",".join(row[j] for j in picks) + "\n" for row in rows)


def test_iris_prints_the_published_weights_and_two_plots():
    done = run("iris")
    assert "weights: -0.04500809 0.11048855\nbias: 0\naccuracy: 1.000" in done.stdout
    assert "o setosa (blank)   x versicolor (dots)" in done.stdout
    assert "[2, 0, 0, 0, 0]" in done.stdout and "|************ " in done.stdout
    assert "Epoch 5/5" in done.stderr


def test_textbook_prints_both_forms_the_gram_matrix_and_the_bound():
    out = run("textbook").stdout
    steps = re.findall(r"^ +\d +(\d) +\[(\d), \2\] +(\S+) +\1 +(\[.*\]) +\3$", out, re.M)
    assert [[int(step[k]) for step in steps] for k in range(3)] == [
        [0, 2, 2, 2, 0, 2, 2],
        [3, 2, 1, 0, 3, 2, 1],
        [1, 0, -1, -2, -1, -2, -3],
    ]
    assert steps[-1][3] == "[2, 0, 5]" and "\033" not in out
    assert "[[18, 21, 6], [21, 25, 7], [6, 7, 2]]" in out
    assert "alpha[j] * y[j] * X[j] = [1, 1]" in out
    assert out.endswith("\no -1 (blank)   x 1 (dots)\n")
    assert "7 updates <= (R / gamma)^2 = 117" in out  # R^2 = 26 and gamma^2 = 1 / 4.5


def test_textbook_animates_one_frame_per_update():
    frames = run("textbook", "--animate").stdout.split("\033[H\033[J")[1:]
    assert len(frames) == 7 and frames[3].startswith("Update 4, on row 2: w = [0, 0], b = -2")
    assert " 1 |    ........o................|" in frames[1]  # The line is x1 + x2 = 0.
    assert " 1 |            o   .............|" in frames[6]  # The line is x1 + x2 = 3.


def test_noisy_line_splits_without_overlap_and_computes_its_metrics():
    assert (len(noisy_line.X_train), len(noisy_line.X_test)) == (35, 15)
    assert sorted(noisy_line.X_train + noisy_line.X_test) == noisy_line.X
    assert noisy_line.metrics([1, 1, 1, -1, -1], [1, -1, -1, 1, -1]) == (1 / 2, 1 / 3, 2 / 5)
    assert noisy_line.metrics([-1], [-1]) == (0, 0, 0)


def test_noisy_line_decays_eta_and_ends_near_the_true_line():
    out = run("noisy_line").stdout
    rows = [line.split() for line in out.split("\n\n")[0].splitlines()[2:]]
    assert [row[:2] for row in rows[:3]] == [["10", "1.000"], ["20", "0.900"], ["30", "0.810"]]
    assert float(rows[-1][2]) == 0 and float(rows[-1][5]) > 0.8
    slope, intercept = map(float, re.search(r"x2 = (\S+) \* x1 \+ (\S+)", out).groups())
    assert (slope, intercept) == pytest.approx((1, 3), abs=0.2)
    assert "x 1 (dots)" in out


def test_xor_fails_once_and_is_cured_three_times():
    out = run("xor").stdout
    assert re.match(r"One perceptron fails to converge in 1000 epochs: [0-3] of 4", out)
    assert len(re.findall(r"^Cure .*: 4 of 4 right", out, re.M)) == 3
    assert out.count("x 1 (dots)") == 4


def test_board_fits_a_first_batch_once_and_then_learns_on_from_its_file():
    first, second = run("board").stdout, run("board").stdout
    assert "fitted" in first and "fitted" not in second
    for out in (first, second):
        assert int(re.search(r"(\d+) guessed right", out)[1]) > 1900
    assert json.loads(Path("board_model.json").read_text())["seen"] == 50 * 200 + 2 * 2000
    assert [path.name for path in Path().iterdir()] == ["board_model.json"]


# ---- variants.py
# Each trace is worked out in whole numbers, as (w, b) after each mistake.

LINE, LINE_Y = [[1], [2], [3]], [1, -1, 1]


@pytest.mark.parametrize("last, w, mistakes", [(1.5, [-2, 0.5], 2), (10, [-6, 5], 6)])
def test_through_the_origin_a_longer_row_costs_more_mistakes(last, w, mistakes):
    assert variants.through_origin([[-1, -1], [1, 0], [-1, last]], [1, -1, 1]) == (w, mistakes)


def test_the_margin_rule_updates_until_each_score_is_above_the_one_wanted():
    # (2, 1), then (3, 0) as the second row scores 1, then (4, -1) as it scores exactly 3.
    assert variants.with_margin([[2], [-1]], [1, -1], 3) == ([4], -1)
    assert variants.with_margin([[2], [-1]], [1, -1], 0) == ([2], 1)


def test_the_pocket_keeps_the_best_weights_and_not_the_last():
    # (1, 1) gets two rows right. Then (-1, 0) gets one, and the last, (2, 1), only two again.
    assert variants.pocket(LINE, LINE_Y, 1) == ([1], 1)
    # (-1, -1) gets two of these right, (1, 0) three, and the last, (-2, -1), two.
    assert variants.pocket([[1], [2], [4], [5], [3]], [-1, 1, 1, 1, -1], 1) == ([1], 0)


def test_each_voter_has_a_vote_for_every_row_that_it_lasted():
    voters = variants.voted(LINE, LINE_Y, 2)
    assert voters == [([1], 1, 1), ([-1], 0, 1), ([2], 1, 2), ([0], 0, 1), ([3], 1, 1)]
    # At -0.75 the voters say +1, +1, -1, +1, -1: three votes each way. At -2 it is two to four.
    assert [variants.vote(voters, [x]) for x in (-0.75, -2)] == [1, -1]
    w, b = variants.averaged(voters)
    assert w + [b] == pytest.approx([7 / 6, 4 / 6])


def test_the_variants_help_where_the_script_says_that_they_do():
    out = run("variants").stdout
    plain, wider, widest = map(float, re.findall(r": margin (\S+)", out))
    assert plain < wider < widest <= 2**0.5
    last, *others = map(float, re.findall(r"mean (\S+),", out))
    assert len(others) == 3
    assert min(others) > last + 0.05


# ---- multiclass.py

both_kinds = pytest.mark.parametrize("kind", [OneVsRest, OneVsOne])
ROW_OF_THREE = [[0], [1], [5], [6], [10], [11]], list("aabbcc")


def test_multiclass_plots_three_species_and_pairs_do_better():
    out = run("multiclass").stdout
    rest, pairs = map(int, re.findall(r"(\d+) of 150", out))
    assert 130 < rest < pairs
    assert out.count("o setosa (blank)   x versicolor (dots)   v virginica (:::)") == 2


def test_pairs_carve_out_a_class_that_lies_between_two_others():
    assert OneVsOne(random_seed=0, standardize=True).fit(*ROW_OF_THREE).score(*ROW_OF_THREE) == 1


def test_each_model_of_one_against_the_rest_is_a_plain_fit():
    X, y = iris.load()
    model = OneVsRest(epochs=3, random_seed=0).fit(X, y)
    for label, part in zip(model.classes_, model.models_):
        assert part.w_ == Perceptron(epochs=3, random_seed=0).fit(X, [v == label for v in y]).w_


@pytest.mark.parametrize(
    "scores, winner",
    [
        ([1, 99, -1], "b"),  # b has two votes, though c has the greatest sum.
        ([1, -1, 5], "c"),  # Each has one vote, and the sums are 0, -4 and 4.
        ([1, -5, 1], "a"),  # Each has one vote, and the sums are 4, 0 and -4.
    ],
)
def test_pairs_vote_and_summed_scores_break_a_tie(scores, winner):
    model = OneVsOne(random_seed=0).fit(*ROW_OF_THREE)
    for part, z in zip(model.models_, scores):  # The pairs are ab, ac and bc.
        part.b_ = z
    assert model.predict([[0]]) == [winner]


@both_kinds
def test_many_classes_are_saved_and_loaded_whole(kind):
    X, y = iris.load()
    model = kind(epochs=3, random_seed=0, average=True).fit(X, y)
    loaded = kind.from_dict(json.loads(json.dumps(model.to_dict())))
    assert loaded.predict(X) == model.predict(X)
    assert loaded.fit(X, y).to_dict() == model.to_dict()


@both_kinds
def test_bad_input_for_many_classes_is_refused_by_cause(kind):
    X, y = ROW_OF_THREE
    model = kind(random_seed=0).fit(X, y)
    saved = model.to_dict()
    for call, message in [
        (lambda: model.fit(X[:5] + [[None]], y), "X[5][0] is None"),
        (lambda: model.fit(X, y[:5]), "y has 5 labels for 6 rows"),
        (lambda: model.fit(X, y[:5] + [float("nan")]), "y[5] is nan"),
        (lambda: model.fit(X, ["a"] * 6), "two classes or more; it has 1"),
        (lambda: model.score(X, y[:5]), "y has 5 labels for 6 rows"),
        (lambda: model.score(X, list("aabbcd")), "y[5] is 'd'"),
        (lambda: kind().predict(X), "not fitted"),
        (lambda: kind().fit(X, [b"a", b"b"] * 3).to_dict(), "for JSON"),
        (lambda: kind.from_dict(dict(saved, kind="other")), "is not format 1 of"),
        (lambda: kind.from_dict(dict(saved, models=[])), "0 models for 3 classes"),
    ]:
        with pytest.raises(ValueError, match=re.escape(message)):
            call()
    assert model.to_dict() == saved


def test_pairs_of_too_many_classes_are_refused():
    with pytest.raises(ValueError, match="101 classes is over the limit of 100"):
        OneVsOne().fit([[0]] * 101, range(101))


# ---- classify_csv.py


def test_a_quarter_of_each_class_is_held_out_and_the_table_adds_up():
    headline, _, *table = result(classify(IRIS)).splitlines()
    counts = [[int(cell) for cell in row.split()[1:]] for row in table]
    right = sum(counts[k][k] for k in range(3))
    assert [sum(row) for row in counts] == [12, 12, 12] and right > 28
    assert headline == "accuracy: %.3f (majority-class baseline 0.333, on 36 rows)" % (right / 36)


SAME_TABLE = {
    "no header": BODY,
    "semicolons": IRIS.replace(",", ";"),
    "tabs": IRIS.replace(",", "\t"),
    "decimal commas": IRIS.replace(",", ";").replace(".", ","),
    "decimal commas, no header": BODY.replace(",", ";").replace(".", ","),
    "decimal commas and tabs": BODY.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": re.sub(r"(\d)\.(\d)", r'"\1,\2"', IRIS),
    "BOM": "\ufeff" + BODY,
    "CRLF": IRIS.replace("\n", "\r\n"),
    "empty rows": "\n" + IRIS.replace("\n", "\n\n,,,,\n", 9),
    "empty last column": IRIS.replace("\n", ",\n"),
    "spaces": IRIS.replace(",", " , "),
    "title": "Irises of 1936\n\n" + IRIS,
    "padded title": "Irises,,,,\n" + BODY,
    "a column named Na": IRIS.replace("sepal_width", "Na"),
    "three decimals": re.sub(r"(\d)\.(\d)", r"\1,\g<2>00", IRIS.replace(",", ";")),
    "letter case": IRIS[:-10] + "VIRGINICA\n",
    "row numbers": "".join("%s,%s" % (i or "", row) for i, row in enumerate([HEADER] + FLOWERS)),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_a_file_as_people_save_it_gives_the_clean_result(form):
    assert result(classify(SAME_TABLE[form])) == result(classify(IRIS))


def test_another_encoding_is_read_when_it_is_named():
    done = classify(IRIS, "--encoding", "utf-16", encoding="utf-16")
    assert result(done) == result(classify(IRIS))
    assert "give --encoding" in classify(IRIS, encoding="utf-16", status=1).stderr


def test_columns_go_by_name_or_number_and_losses_are_reported():
    rows = [
        "%s,%d,site %d,%s" % (f.split(",")[4].strip(), i, i, f[:15]) for i, f in enumerate(FLOWERS)
    ]
    rows += ["setosa,0,x,NA,1,1,1", "setosa,0,x,1,?,1,1", "setosa,0,x,1,1,,1", ",0,x,1,1,1,1"]
    done = classify("kind,id,place,a,b,c,d\n" + "\n".join(rows), "--label", "KIND", "--ignore", "2")
    assert done.stdout.splitlines()[:3] == [
        "label: kind; features: a, b, c, d",
        "skipped text or unnamed columns: place",
        "dropped 4 rows with missing values",
    ]
    assert result(done) == result(classify(IRIS))


def test_a_class_of_one_row_is_pointed_out():
    done = classify(IRIS.replace("versicolor", "versicolour", 1))
    assert done.stderr == "line 52: no other row has the label 'versicolour'\n"


def test_a_load_follows_a_label_that_moved_and_refuses_columns_that_shifted():
    classify(columns(BODY, 4, 0, 1, 2, 3), "--label", "1", "--save", "model.json")
    expected = predictions(classify(columns(BODY, 0, 1, 2, 3), "--load", "model.json"))
    assert predictions(classify(BODY, "--label", "5", "--load", "model.json")) == expected
    assert "dropped 1 rows" in classify("setosa,5,3,1,\n", "--load", "model.json").stdout
    assert "none of the model's" in classify("7,5,3,1,0\n", "--load", "model.json", status=1).stderr


@pytest.mark.parametrize("count", [100, 150])
def test_a_saved_model_labels_a_file_with_or_without_labels_and_header(count):
    text = HEADER + "".join(FLOWERS[:count])
    classify(text, "--save", "model.json")
    labelled = classify(text, "--load", "model.json")
    guesses, truth = predictions(labelled), columns(text, 4).split()[1:]
    accuracy = sum(map(str.__eq__, guesses, truth)) / count
    assert len(guesses) == count and accuracy > 0.85
    assert result(labelled).startswith("accuracy: %.3f" % accuracy)
    for bare in (columns(text, 3, 1, 0, 2), columns(text[len(HEADER) :], 0, 1, 2, 3)):
        done = classify(bare, "--load", "model.json")
        assert predictions(done) == guesses and "accuracy" not in done.stdout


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
    assert predictions(classify("4\n6\n", "--load", "model.json")) == ["Small", "Big"]
    assert "3 columns, where" in classify("1,2,3\n", "--load", "model.json", status=1).stderr
    for broken in (FORMAT_1[:-9], "[]", json.dumps(dict(json.loads(FORMAT_1), models=[]))):
        Path("model.json").write_text(broken)
        assert "not a whole model" in classify("4\n", "--load", "model.json", status=1).stderr


REFUSALS = [
    (IRIS.replace("4.7", "oops", 1), [], "line 4, sepal_length: 'oops' is not a number"),
    (BODY.replace("3.5", "oops", 1), [], "line 1, column 2: 'oops' is not a number"),
    (IRIS.replace("4.7", '"4,700"', 1), [], "line 4, sepal_length: '4,700' is ambiguous"),
    ('"1,200",a\n"3,400",b\n' * 5, [], "line 1, column 1: '1,200' is ambiguous"),
    ("900;a\n1.200;b\n" * 5, [], "line 2, column 1: '1.200' is ambiguous"),
    ("1,0\n2,1\n" * 5 + "3,#N/A\n" * 2, [], "line 11, column 2: '#N/A' is not a number"),
    (",0,1,2,kind\n" + BODY, [], "line 1: no other row has the label 'kind'"),
    (IRIS + "876,458,563,179,Total\n", [], "line 152: no other row has the label 'Total'"),
    ("Exported,today,,,\n" + BODY, [], "line 1, column 1: 'Exported' is not a number"),
    (IRIS.replace("4.7,", "", 1), [], "line 4 has 4 cells, not 5"),
    ("Irises, 1936\n" + IRIS, [], "line 1 has 2 cells, not 5; mend it, or remove it if it is a"),
    (IRIS.replace("setosa", '"setosa', 1), [], "line 2: unexpected end of data"),
    (HEADER, [], "no rows of data"),
    ("", [], "no rows of data"),
    (BODY.replace(",", " "), [], "no column of numbers"),
    ("".join(FLOWERS[:50]), [], "too few classes or full rows in column 5"),
    ("".join("1,%d\n" % i for i in range(101)), [], "101 classes"),
    (IRIS, ["--label", "colour"], "0 columns match 'colour'"),
    (IRIS, ["--ignore", "0"], "choose from a number from 1 to 5"),
    (IRIS, ["--encoding", "runes"], "unknown encoding"),
    (IRIS, ["--save", "data.csv"], "would overwrite the data"),
    (IRIS, ["--load", "absent.json"], "absent.json"),
    (IRIS, ["--colour"], "unrecognized arguments"),
]


@pytest.mark.parametrize("text, args, message", REFUSALS, ids=[case[2] for case in REFUSALS])
def test_an_error_is_one_line_that_names_the_cause(text, args, message):
    (line,) = classify(text, *args, status=1).stderr.splitlines()
    assert line.startswith("error: ") and message in line
    assert Path("data.csv").read_text() == text


def test_a_file_over_100_mb_is_refused():
    with open("big.csv", "wb") as file:
        file.truncate(100_000_001)
    assert "over the limit of 100 MB" in run("classify_csv", "big.csv", status=1).stderr
