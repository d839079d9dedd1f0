"""What classify_csv.py gives back: the table of answers, its scores, its files."""

import csv
import errno
import io
import json
import os
import re
import signal
import stat
import subprocess
import sys
from argparse import Namespace
from functools import partial
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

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
    table_of,
    written,
)
from hypothesis import given, settings
from hypothesis import strategies as st

import classify_csv
import console
import output

SIZES = "size,kind\n" + "1.5,small\n9.5,large\n" * 4


def answers(text, *args, **options):
    """Apply the saved model to this text, and return the bytes that it writes."""
    load(text, "--output", "answers.csv", *args, **options)
    return Path("answers.csv").read_bytes()


def read_back(**options):
    with open("answers.csv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file, **options))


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
        ("id;size\na,b;1,5\nc;9,5\n", 'id;size;predicted|"a,b";"1,5";small|c;"9,5";large|'),
        ('size id n\n1 "" "b"\n9 "a b" c\n', 'size id n predicted|1 "" b small|9 "a b" c large|'),
        ("size id\nNA a\n9 b\n", 'size id predicted|NA a ""|9 b large|'),
        (
            'size,id\n1,"a;=1+1;"\n9,"a\t=1"\n',
            'size,id,predicted|1,"a;=1+1;",small|9,"a\t=1",large|',
        ),
        ("size,id\n1,a =1+1\n", 'size,id,predicted|1,"a =1+1",small|'),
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


@pytest.mark.parametrize("separator", ",;|\t ")
@given(st.lists(st.tuples(*[st.text('a1 ,;|\t"\n', max_size=5)] * 2), min_size=1, max_size=5))
@settings(derandomize=True, deadline=None, database=None, max_examples=100)
def test_the_answers_read_back_are_the_cells_and_the_answer(separator, pairs):
    rows = [["first", "size", "last"]] + [[first, "1", last] for first, last in pairs]
    table = table_of(written(rows, delimiter=separator, quoting=csv.QUOTE_ALL))
    labels = dict(zip(table.rows, cycle(["a b;c", ""])))
    output.write_answers(table, labels, "answers.csv")
    expected = [row + [label] for row, label in zip(rows, ["predicted", *labels.values()])]
    assert len(expected) == len(rows)
    # A reader of aligned columns takes a run of spaces for one separator.
    assert read_back(delimiter=separator, skipinitialspace=separator == " ") == expected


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
    assert (
        "cp1252 cannot hold the '\u5927' in a class's name; save the data as UTF-8" in done.stderr
    )
    assert Path("answers.csv").read_bytes() == earlier
    assert sorted(os.listdir()) == ["answers.csv", "data.csv", "model.json"]


def test_output_without_load_is_refused_with_two_commands_that_do_the_job():
    Path("my $data.csv").write_text(FRUIT)
    flags = ["--label", "eat", "--ignore", "ripe", "--category", "weight", "--scores"]
    _, *commands = run(
        "my $data.csv", *flags, "--output", "answers.csv", status=1
    ).stderr.splitlines()
    assert len(commands) == 2 and os.listdir() == ["my $data.csv"]
    for command in commands:
        subprocess.run(command, shell=True, check=True)
    assert read_back()[0][-2:] == ["score for yes", "predicted"]
    assert [j for j, _ in json.loads(Path("model.json").read_text())["categories"]] == [0, 1]


def test_the_two_commands_keep_the_encoding_and_words_that_start_with_a_dash():
    Path("-data.csv").write_text(SIZES.replace("kind", "-x"), "utf-16")
    flags = ["--label=-x", "--encoding", "utf-16", "--save=-m.json", "--output=-a.csv"]
    _, *commands = run(*flags, "--", "-data.csv", status=1).stderr.splitlines()
    for command in commands:
        subprocess.run(command, shell=True, check=True)
    assert Path("-a.csv").read_text("utf-16").startswith("size,'-x,predicted\n1.5,small,small\n")


def test_answers_that_windows_holds_open_are_kept_and_the_message_says_to_close_them(monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("answers.csv").write_text("earlier")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError, match="answers.csv cannot be replaced; close it"):
        output.write_answers(table_of(SIZES), {}, "answers.csv")
    assert Path("answers.csv").read_text() == "earlier"
    assert sorted(os.listdir()) == ["answers.csv", "data.csv"]


@pytest.mark.parametrize(
    "python, word, expected",
    [
        (r"C:\Python\python.exe", r"data\a.csv", r"C:\Python\python.exe data\a.csv"),
        (r"C:\Program Files\python.exe", "Ann's data.csv", 'py "Ann\'s data.csv"'),
        ("py", "R&D.csv", 'py "R&D.csv"'),
        ("py", "$(exit).csv", 'py "(type this one as you did before)"'),
        ("py", "%PATH%.csv", 'py "(type this one as you did before)"'),
    ],
)
def test_a_command_for_windows_keeps_each_word_as_text(python, word, expected, monkeypatch):
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32", executable=python))
    assert console.python_command([word]) == expected


# ---- Scores


def test_scores_sort_a_rare_class_to_the_top_though_every_answer_is_no():
    # No number of calls makes Yes the likelier class, but it grows more likely with each.
    text = "calls,churn\n"
    for calls, leavers in enumerate([0, 4, 8, 12]):
        text += ("%d,Yes\n" % calls) * leavers + ("%d,No\n" % calls) * (100 - leavers)
    save(text)
    answers("calls,id\n2,a\n0,b\n,c\n3,d\n1,e\n", "--scores")
    header, *rows = read_back()
    assert header == ["calls", "id", "score for Yes", "predicted"]
    assert rows.pop(2) == ["", "c", "", ""]
    assert [row[3] for row in rows] == ["No"] * 4
    assert [row[0] for row in sorted(rows, key=lambda row: float(row[2]))] == ["0", "1", "2", "3"]


@pytest.mark.parametrize(
    "rows, scores",
    [
        ("4,5;a\n9;b", ["0,250000", "-2,000000"]),
        ("4.5;0,5\n9;1,5", ["0.250000", "-2.000000"]),
        ("4;0,5\n9;1,5", ["0,500000", "-2,000000"]),
        ("4;1,200\n9;3,400", ["0.500000", "-2.000000"]),
        ("4;a\n9;b", ["0.500000", "-2.000000"]),
    ],
)
def test_a_score_is_the_decision_function_with_the_files_decimal_mark(rows, scores):
    save(SIZES)
    saved = json.loads(Path("model.json").read_text())
    saved["models"][0].update(w=[-1], b=0, lag=[0, 0], means=[5], deviations=[2])
    Path("model.json").write_text(json.dumps(saved))
    answers("size;other\n" + rows, "--scores")
    assert [row[2] for row in read_back(delimiter=";")] == ["score for small", *scores]


def test_a_list_in_an_unused_column_does_not_give_the_scores_a_decimal_comma():
    save(SIZES)
    answers('size,items\n1,"3,7"\n', "--scores")
    assert re.fullmatch(r"\d+\.\d+", read_back()[1][2])


def test_scores_are_refused_before_the_table_is_read_without_output_or_two_classes():
    save(IRIS)
    flags = ["absent.csv", "--load", "model.json", "--scores"]
    assert "give --output too" in run(*flags, status=1).stderr
    assert "two classes, and the model has 3" in run(*flags, "--output", "a.csv", status=1).stderr


def test_training_on_a_table_with_scores_is_pointed_out():
    save(SIZES)
    answers(SIZES, "--scores")
    done = run("answers.csv", "--label", "kind", "--ignore", "predicted")
    assert "score for small may hold a model's own answers" in done.stderr


def test_the_shortest_form_of_save_is_not_taken_for_scores():
    classify(SIZES, "--s", "model.json")
    assert predictions(load("9\n")) == ["large"]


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


def test_a_closed_pipe_on_windows_costs_no_model_and_a_full_disk_is_still_an_error(monkeypatch):
    class Failing(io.TextIOWrapper):
        def write(self, text):
            raise OSError(self.code, "failed")

    Path("data.csv").write_text(SIZES)
    args = Namespace(data="data.csv", label=None, ignore=[], encoding="utf-8", load=None, save="m")
    with Failing(open("out", "wb")) as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        stream.code = errno.ENOSPC
        with pytest.raises(OSError):
            classify_csv.main(args)
        stream.code = errno.EINVAL
        classify_csv.main(args)
    assert classify_csv.load("m").majority == "large"


def test_ctrl_c_leaves_no_traceback():
    os.mkfifo("data.csv")
    command = [sys.executable, "-S", EXAMPLES / "classify_csv.py", "data.csv"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        with open("data.csv", "w"):  # This waits until the command is reading.
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_99_classes_get_a_line_each_and_no_confusion_table():
    lines = result(
        classify("".join("%d.5,class %d\n" % (k, k) for k in range(99)) * 4)
    ).splitlines()
    assert len(lines) == 100
    assert all(re.fullmatch(r"class \d+: [01] of 1 right", line) for line in lines[1:])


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
