"""Which files the command replaces, and how."""

import errno
import os
import stat
from pathlib import Path

import pytest
from command import SIZES, answers, load, save, table_of

from csv_command import model
from csv_command.answers import write_answers


def test_a_failed_save_leaves_no_draft():
    Path("folder").mkdir()
    with pytest.raises(OSError):
        model.save({}, "folder")
    assert os.listdir() == ["folder"]


def test_a_workbooks_name_is_refused_for_the_answers():
    save(SIZES)
    assert "writes CSV, not a workbook" in load(SIZES, "--output", "a.XLSX", status=1).stderr
    assert not Path("a.XLSX").exists()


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


def test_answers_that_windows_holds_open_are_kept_and_the_message_says_to_close_them(monkeypatch):
    def refuse(draft, target):
        raise PermissionError(errno.EACCES, "Access is denied")

    Path("answers.csv").write_text("earlier")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(PermissionError, match="answers.csv cannot be replaced; close it"):
        write_answers(table_of(SIZES), {}, "answers.csv")
    assert Path("answers.csv").read_text() == "earlier"
    assert sorted(os.listdir()) == ["answers.csv", "data.csv"]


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
