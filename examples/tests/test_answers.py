"""What classify_csv.py gives back: the table of answers, the weightiest columns, its files."""

import csv
import json
import os
import random
import shlex
import stat
import subprocess
import sys
from pathlib import Path
from statistics import pstdev

import pytest
from command import (
    BODY,
    EXAMPLES,
    FRUIT,
    HEADER,
    IRIS,
    classify,
    load,
    predictions,
    result,
    run,
    save,
)

import reports
from multiclass import OneVsOne, OneVsRest
from perceptron import Perceptron

SIZES = "size,kind\n" + "1.5,small\n9.5,large\n" * 4


def answers(text, *args, **options):
    """Apply the saved model to this text, and return the bytes that it writes."""
    load(text, "--output", "answers.csv", *args, **options)
    return Path("answers.csv").read_bytes()


def read_back():
    with open("answers.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


# ---- The table of answers


def test_a_workbooks_name_is_refused_for_the_answers():
    save(SIZES)
    assert "writes CSV, not a workbook" in load(SIZES, "--output", "a.XLSX", status=1).stderr
    assert not Path("a.XLSX").exists()


def test_the_answers_are_the_table_with_the_listed_labels_and_the_score_is_still_printed():
    save(IRIS)
    listed = load(IRIS)
    written = load(IRIS, "--output", "answers.csv")
    rows = zip(IRIS.split(), ["predicted", *predictions(listed)])
    assert read_back() == [[*row.split(","), label] for row, label in rows]
    assert predictions(written) == []
    assert result(written) == result(listed)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("1\n9\n", "1,small|9,large|"),
        ("1,\n9,\n", "1,,small|9,,large|"),
        ("size,id\nNA,007\n9.50,08\n", "size,id,predicted|NA,007,|9.50,08,large|"),
        ("size,id\n?,a\n", "size,id,predicted|?,a,|"),
        ("id;size\na,b;1,5\nc;9,5\n", "id;size;predicted|a,b;1,5;small|c;9,5;large|"),
        ("id\tsize\na b\t1\nc\t\t9\n", "id\tsize\tpredicted|a b\t1\tsmall|c\t9\tlarge|"),
        ("id  size\n a    1\n b    9\n", "id size predicted|a 1 small|b 9 large|"),
        ("id, size\n a , 1\n", "id, size,predicted| a , 1,small|"),
        ('size, id\n1, "a, b"\n', 'size, id,predicted|1,"a, b",small|'),
        ('size,id\r\n1,"a\r\n""b"""\r\n', 'size,id,predicted|1,"a\r\n""b""",small|'),
        ('"id","size"\n"1",a,1\n"2",b,9\n', ",id,size,predicted|1,a,1,small|2,b,9,large|"),
        ("Sizes\n\nid,size\na,1\n\nid,size\nb,9\n", "id,size,predicted|a,1,small|b,9,large|"),
        ("\ufeffsize\n1\n", "\ufeffsize,predicted|1,small|"),
    ],
)
def test_the_answers_keep_the_cells_and_the_separator(text, expected):
    save(SIZES)
    assert answers(text).decode() == expected.replace("|", "\r\n")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_the_answers_keep_the_encoding(encoding):
    save(SIZES.replace("large", "gro\xdf"))
    written = answers("id,size\n\xe9,9\n", "--encoding", encoding, encoding=encoding)
    assert written == "id,size,predicted\r\n\xe9,9,gro\xdf\r\n".encode(encoding)


def test_text_that_a_spreadsheet_would_run_gets_an_apostrophe():
    save(SIZES.replace("small", "-ve"))
    formulas = ["=1+1", "+a", "-2+3", "@sum", " =1+1", "--"]
    harmless = ["-4.5", "-", "=", "+7", "-1e5", "a=b"]
    answers("size,=note\n" + "".join("1,%s\n" % cell for cell in formulas + harmless))
    header, *rows = read_back()
    assert header == ["size", "'=note", "predicted"]
    assert rows == [["1", cell, "'-ve"] for cell in ["'" + f for f in formulas] + harmless]


def test_a_second_column_named_predicted_is_pointed_out():
    save(SIZES)
    done = load("size,predicted\n1,large\n", "--output", "answers.csv")
    assert "already has a column named predicted" in done.stderr
    assert read_back()[1] == ["1", "large", "small"]


@pytest.mark.parametrize(
    "path, message",
    [
        ("data.csv", "would overwrite the data"),
        ("./model.json", "would overwrite the model"),
        ("link.csv", "would overwrite the data"),
        ("absent/answers.csv", "needs the folder absent, which does not exist"),
        (".", "needs the name of a file"),
    ],
)
def test_the_answers_go_only_where_they_do_no_harm(path, message):
    save(SIZES)
    Path("link.csv").symlink_to("data.csv")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    assert message in load(SIZES, "--output", path, status=1).stderr
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_failure_half_way_spares_the_earlier_answers_and_leaves_no_draft():
    save(SIZES.replace("large", "\u5927"))
    earlier = answers("1\n")
    done = load("1\n9\n", "--output", "answers.csv", "--encoding", "cp1252", status=1)
    assert "cp1252 cannot hold the class '\u5927'; save the data as UTF-8" in done.stderr
    assert Path("answers.csv").read_bytes() == earlier
    assert sorted(os.listdir()) == ["answers.csv", "data.csv", "model.json"]


def test_output_without_load_is_refused_with_two_commands_that_do_the_job():
    Path("my $data.csv").write_text(FRUIT)
    flags = ["--label", "eat", "--ignore", "weight", "--output", "answers.csv"]
    _, *commands = run("my $data.csv", *flags, status=1).stderr.splitlines()
    assert len(commands) == 2 and os.listdir() == ["my $data.csv"]
    for command in commands:
        run(*shlex.split(command)[2:])
    assert [row[-1] for row in read_back()[:4]] == ["predicted", "yes", "yes", "no"]


# ---- The weightiest columns


def weightiest(done):
    """Return each listed feature, with the class that it points to."""
    lines = done.stdout.partition("weightiest columns")[2].splitlines()[1:]
    return [(line.strip().split("  ")[0], line.partition("-> ")[2]) for line in lines]


def test_columns_are_ranked_by_weight_times_deviation_whatever_their_units():
    rng = random.Random(0)
    text = "tiny,noise,huge,kind\n"
    for _ in range(400):
        a, b, c = (rng.gauss(0, 1) for _ in range(3))
        text += "%f,%f,%f,%s\n" % (a / 1000, b, c * 1000, "up" if 3 * c > a else "down")
    assert weightiest(save(text))[:2] == [("huge", "up"), ("tiny", "down")]
    (saved,) = json.loads(Path("model.json").read_text())["models"]
    tiny, _, huge = Perceptron.from_dict(saved).w_
    assert abs(tiny) > 1000 * abs(huge)


@pytest.mark.parametrize(
    "kind, listed",
    [
        # The pairs ab, ac and bc pull a by -3, b by -2 and c by 5, on average.
        (OneVsOne, "size   4.00  -> C"),
        (OneVsRest, "size   2.00  -> C"),
    ],
)
def test_with_many_classes_the_weight_is_half_the_gap_between_the_pulls(kind, listed, capsys):
    X = [[0, 7], [0, 7], [4, 7], [4, 7]] * 3
    committee = kind(standardize=True).fit(X, list("aaaabbbbcccc"))
    weights = [1, 5, 5] if kind is OneVsOne else [1, 2, 5]
    for model, weight in zip(committee.models_, weights):
        model.w_ = [weight / pstdev([0, 4]), 0.0]
    reports.explain(committee, [], {0: "size", 1: "constant"}, {"a": "A", "b": "B", "c": "C"})
    assert capsys.readouterr().out.splitlines()[1:] == ["  " + listed]


def test_a_category_is_named_by_its_value_unless_it_is_rare():
    text = "smell,eat\n" + "Foul,no\n,yes\n" * 100 + "Odd,no\n" * 2
    assert sorted(weightiest(classify(text))) == [
        ("smell = (missing)", "yes"),
        ("smell = Foul", "no"),
    ]


def test_many_classes_and_columns_take_five_lines():
    rows = ["".join("%d.5," % (j == k) for j in range(12)) + "class %d\n" % k for k in range(12)]
    listed = weightiest(classify("".join(rows) * 4))
    assert len(listed) == 5
    for feature, name in listed:
        assert int(feature.split()[1]) - 1 == int(name.split()[1])


# ---- Terminals, pipes and files


def test_control_codes_in_a_file_reach_the_terminal_as_text():
    text = SIZES.replace("size", "size\x1b[2J").replace("small", '"a\x1b[31m\nb"')
    refused = classify(text + "oops,large\n", status=1)
    assert "size\\x1b[2J: 'oops'" in refused.stderr
    assert "\x1b" not in save(text).stdout
    assert predictions(load(text))[0] == "a\\x1b[31m\\nb"


def into_a_closed_pipe(*args):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-S", EXAMPLES / "classify_csv.py", "data.csv", *args]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    return done.returncode, done.stderr


def test_a_closed_pipe_ends_quietly_and_costs_no_file():
    Path("data.csv").write_text(HEADER + BODY * 10)
    assert into_a_closed_pipe("--save", "model.json") == (0, b"")
    assert into_a_closed_pipe("--load", "model.json") == (0, b"")
    assert into_a_closed_pipe("--load", "model.json", "--output", "answers.csv") == (0, b"")
    assert len(read_back()) == 1501


def test_a_private_file_stays_private_and_a_link_stays_a_link():
    Path("kept").mkdir()
    for name in ("model.json", "answers.csv"):
        Path("kept", name).touch(0o600)
        Path(name).symlink_to(Path("kept", name))
    save(SIZES)
    assert answers("9\n") == b"9,large\r\n"
    for name in ("model.json", "answers.csv"):
        assert Path(name).is_symlink()
        assert stat.S_IMODE(Path("kept", name).stat().st_mode) == 0o600
