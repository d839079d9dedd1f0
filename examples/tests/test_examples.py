"""What each example prints, when it is run as a user runs it, with no package installed."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import noisy_line
import variants

EXAMPLES = Path(__file__).parent.parent


def run(name, *args):
    command = [sys.executable, "-S", "-X", "utf8", str(EXAMPLES / (name + ".py")), *args]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done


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


def test_multiclass_plots_three_species_and_pairs_do_better():
    out = run("multiclass").stdout
    rest, pairs = map(int, re.findall(r"(\d+) of 150", out))
    assert 130 < rest < pairs
    assert out.count("o setosa (blank)   x versicolor (dots)   v virginica (:::)") == 2


def rows_seen():
    return json.loads(Path("board_model.json").read_text())["seen"]


def test_board_fits_a_first_batch_once_and_then_learns_on_from_its_file():
    first, second = run("board").stdout, run("board").stdout
    assert "fitted" in first and "fitted" not in second
    assert "\n2000 more readings" in first and second.startswith("2000 more readings")
    for out in (first, second):
        assert int(re.search(r"(\d+) guessed right", out)[1]) > 1900
    assert rows_seen() == 50 * 200 + 2 * 2000
    assert [path.name for path in Path().iterdir()] == ["board_model.json"]


def test_board_learns_through_a_glitch_and_keeps_its_scale():
    assert int(re.search(r"(\d+) guessed right", run("board").stdout)[1]) > 1900
    saved = json.loads(Path("board_model.json").read_text())
    assert saved["deviations"][2] == pytest.approx(1.07 / 12**0.5, rel=0.02)  # a uniform column's
    sensor = runpy.run_path(str(EXAMPLES / "board.py"))["sensor"]
    assert [sensor(t)[0][2] for t in range(10_000, 12_000)].count(65535) == 4


def test_board_goes_on_from_a_whole_draft_that_a_power_cut_left_alone():
    run("board")
    Path("board_model.json").rename("board_model.json.new")
    assert "fitted" not in run("board").stdout
    assert rows_seen() == 50 * 200 + 2 * 2000
    assert [path.name for path in Path().iterdir()] == ["board_model.json"]


def test_board_passes_over_half_a_draft():
    Path("board_model.json.new").write_text('{"format": 1, "seen": 12')
    assert run("board").stdout.startswith("fitted")
    Path("board_model.json.new").write_text('{"format": 1, "seen": 12')
    assert "fitted" not in run("board").stdout
    assert rows_seen() == 50 * 200 + 2 * 2000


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
