"""What the command prints, on terminals and into pipes."""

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

import pytest
from command import (
    BODY,
    EXAMPLES,
    HEADER,
    SIZES,
    classify,
    load,
    predictions,
    read_back,
    relabelled,
    save,
    written,
)

from csv_command import model, train


def test_a_console_that_cannot_print_a_label_does_not_cost_the_model():
    done = classify(relabelled("\u82b1", "b"), "--save", "model.json", console="ascii")
    assert "\\u82b1" in done.stdout
    assert predictions(load("5,3,1,0\n")) == ["\u82b1"]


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
    assert into_a_closed_pipe("--help") == (0, b"")
    assert len(read_back()) == 1501


@pytest.mark.parametrize("closing", [">&-", "2>&-"])
def test_a_stream_that_is_closed_from_the_start_costs_no_model(closing):
    Path("data.csv").write_text(SIZES + "NA,rare\n5,small\n")  # It brings a note.
    shell = ["sh", "-c", 'exec "$@" ' + closing, "sh", sys.executable]
    command = [*shell, EXAMPLES / "classify_csv.py", "data.csv", "--save", "model.json"]
    done = subprocess.run(command, capture_output=True)
    assert done.returncode == 0 and b"Traceback" not in done.stderr
    assert model.load("model.json").majority == "small"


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


def test_two_long_headings_that_start_alike_are_told_apart_in_lines_that_fit_a_screen():
    question = "How satisfied were you with each of these parts of your stay with us? " * 3
    rows = [[1, "", "a"], ["", 2, "b"], [3, "", "a"], [4, 5, "b"]] * 4
    done = classify(written([[question + "Room", question + "Food", "y"], *rows]))
    assert re.search(r"column 1 '.*Room' \(4\), column 2 '.*Food' \(8\)", done.stderr)
    assert max(map(len, (done.stdout + done.stderr).splitlines())) <= 160
