"""Terminals, pipes and suggested commands."""

import errno
import io
import os
import random
import re
import signal
import subprocess
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from command import (
    BODY,
    EXAMPLES,
    FRUIT,
    HEADER,
    SIZES,
    classify,
    load,
    predictions,
    read_back,
    relabelled,
    run,
    save,
    saved,
    written,
)

from csv_command import console, model, train


def test_a_console_that_cannot_print_a_label_does_not_cost_the_model():
    done = classify(relabelled("\u82b1", "b"), "--save", "model.json", console="ascii")
    assert "\\u82b1" in done.stdout
    assert predictions(load("5,3,1,0\n")) == ["\u82b1"]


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
    assert [j for j, _ in saved()["categories"]] == [0, 1]


def test_the_two_commands_keep_the_encoding_and_words_that_start_with_a_dash():
    Path("-data.csv").write_text(SIZES.replace("kind", "-x"), "utf-16")
    flags = ["--label=-x", "--encoding", "utf-16", "--save=-m.json", "--output=-a.csv"]
    _, *commands = run(*flags, "--", "-data.csv", status=1).stderr.splitlines()
    for command in commands:
        subprocess.run(command, shell=True, check=True)
    assert Path("-a.csv").read_text("utf-16").startswith("size,'-x,predicted\n1.5,small,small\n")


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
    args = Namespace(data="data.csv", label=None, ignore=[], encoding="utf-8", save="m")
    args.category = []
    args.number = []
    with Failing(open("out", "wb")) as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        stream.code = errno.ENOSPC
        with pytest.raises(OSError):
            train.train(args)
        stream.code = errno.EINVAL
        train.train(args)
    assert model.load("m").majority == "large"


def test_ctrl_c_leaves_no_traceback():
    os.mkfifo("data.csv")
    command = [sys.executable, "-S", EXAMPLES / "classify_csv.py", "data.csv"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        with open("data.csv", "w"):  # This waits until the command is reading.
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_many_columns_with_gaps_or_new_values_take_a_few_lines_of_ten_names():
    rng = random.Random(0)
    rows = [["c%d" % j for j in range(61)]]
    for i in range(60):
        numbers = [rng.random() if (i + j) % 9 else "" for j in range(30)]
        rows.append([*numbers, *(rng.choice("ab") for _ in range(30)), i % 2])
    text = written(rows)
    for done in (save(text), load(text.replace(",a", ",z"), "--output", "answers.csv")):
        remarks = (done.stdout.partition("accuracy")[0] + done.stderr).splitlines()
        assert "and 20 more" in done.stderr and len(remarks) < 8
        assert max(len(re.findall(r"\bc\d+", line.split("; ")[-1])) for line in remarks) == 10


def test_a_wrong_name_among_100_000_columns_gets_ten_to_choose_from():
    text = written([["c%d" % j for j in range(100_000)], [1] * 100_000])
    assert classify(text, "--label", "nope", status=1).stderr.endswith("'c9' and 99990 more\n")
