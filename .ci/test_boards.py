"""Memory and right answers on MicroPython with a board's numbers, as .ci/build-boards makes it."""

import json
import random
import re
import shutil
import sys

import pytest
from conftest import ROOT, run

from perceptron import Perceptron

BOARDS = ROOT / ".runtimes/boards"
FLOAT32 = BOARDS / "float32"

STREAM = """
from perceptron import Perceptron
model = Perceptron(random_seed=0, average=True)
for t in range(5000):
    x = [t * k % 101 / 50 - 1 for k in (7, 13, 29, 43)]
    model.partial_fit([x], [x[0] > x[1]], classes=[False, True])
print(model.to_dict()["seen"], model.predict([[1, -1, 0, 0], [-1, 1, 0, 0]]))
"""

# Without the threshold, garbage breaks up the heap, and which sizes work is a matter of luck.
RECIPE = """
import gc
gc.threshold((gc.mem_free() + gc.mem_alloc()) // 4)
from perceptron import Perceptron
def row(t):
    return [t * k % 101 / 50 - 1 for k in (7, 13, 29, 43)]
X = [row(t) for t in range(20)]
model = Perceptron(random_seed=0, standardize=True).fit(X, [x[0] > x[1] for x in X])
del X
for t in range(20, 5000):
    x = row(t)
    model.partial_fit([x], [x[0] > x[1]])
print(model.predict([[1, -1, 0, 0], [-1, 1, 0, 0]]))
"""

GARBAGE = """
import gc
from perceptron import Perceptron
batches = []
for t in range(200):
    x = [t * k % 101 / 50 - 1 for k in (7, 13, 29, 43)]
    batches.append(([x], [x[0] > x[1]]))
model = Perceptron(random_seed=0, average=True).partial_fit(*batches[0], classes=[False, True])
gc.disable()
before = gc.mem_alloc()
for X, y in batches:
    model.CALL
print((gc.mem_alloc() - before) // len(batches))
"""


@pytest.fixture(autouse=True)
def fixed_search_path(monkeypatch):
    """By default MicroPython keeps a path under HOME on its heap, and that can be of any length."""
    monkeypatch.setenv("MICROPYPATH", ".frozen")


@pytest.fixture(params=["float32", "float30"])
def build(request):
    return BOARDS / request.param


@pytest.fixture(params=["source", "compiled"])
def board(request, build, compiled):
    """A function that runs code on a board, with the public names and json imported."""
    folder = ROOT if request.param == "source" else compiled
    imports = "import json\nfrom perceptron import *\n"
    return lambda code: run(build, "-X", "heapsize=4M", "-c", imports + code, cwd=folder).strip()


def loading(model):
    """Return the line that loads a PC's model on a board."""
    return "model = Perceptron.from_dict(json.loads(%r))\n" % json.dumps(model.to_dict())


# ---- The budgets


def test_the_compiled_module_is_at_most_16_384_bytes(compiled):
    assert (compiled / "perceptron.mpy").stat().st_size <= 16_384


def test_the_compiled_module_learns_an_unscaled_stream_in_34_kib(compiled):
    assert run(FLOAT32, "-X", "heapsize=34k", "-c", STREAM, cwd=compiled) == "5000 [True, False]\n"


def test_the_compiled_module_follows_the_readmes_recipe_for_a_stream_in_44_kib(compiled):
    assert run(FLOAT32, "-X", "heapsize=44k", "-c", RECIPE, cwd=compiled) == "[True, False]\n"


def test_the_source_imports_in_144_kib():
    code = "import perceptron; print(perceptron.__file__)"
    assert run(FLOAT32, "-X", "heapsize=144k", "-c", code) == "perceptron.py\n"


@pytest.mark.parametrize("call, budget", [("predict(X)", 400), ("partial_fit(X, y)", 1200)])
def test_a_call_on_one_row_leaves_little_garbage(call, budget):
    assert 0 < int(run(FLOAT32, "-c", GARBAGE.replace("CALL", call))) <= budget


# ---- Right answers


def test_the_builds_have_the_floats_that_they_are_named_for(build):
    code = "print(min(k for k in range(99) if 1 + 0.5**k == 1))"
    assert int(run(build, "-c", code)) == {"float32": 24, "float30": 22}[build.name]


def test_noise_in_the_last_bit_is_no_feature(board):
    code = """
X = [[1, 1.1 * 3], [2, 3.3], [3, 1.1 * 3], [4, 3.3]]
model = Perceptron(random_seed=0, average=True, standardize=True).fit(X, [0, 0, 1, 1])
print(model.predict([[1, 3.301], [4, 3.301]]))
"""
    assert board(code) == "[0, 1]"


def test_one_value_reached_in_three_ways_is_a_constant_column(board):
    code = """
columns = [standardized([[k / 10], [k / 30 * 3], [k * 0.1]]) for k in range(1, 400)]
print(max(abs(x[0]) for column in columns for x in column))
"""
    assert float(board(code)) < 0.001


@pytest.mark.parametrize("count", [1000, 10_000])
def test_a_column_with_a_large_offset_is_centred_and_scaled(board, count):
    code = "print(standardized([[101325 + i %% 10 / 10] for i in range(%d)])[:10])" % count
    cycle = [x[0] for x in json.loads(board(code))]
    assert abs(sum(cycle) / 10) < 0.05
    assert sum(value**2 for value in cycle) / 10 == pytest.approx(1, abs=0.05)


def test_mixed_scales_a_column_of_two_values_by_their_gap(board):
    code = """
X = [[0, 1.5, -4], [1, 4, 4]] + [[0, 4, 0]] * 6
model = Perceptron(random_seed=0, standardize="mixed").fit(X, [0, 1] * 4)
model = Perceptron.from_dict(json.loads(json.dumps(model.to_dict()))).partial_fit(X, [0, 1] * 4)
print(model.standardize, model.to_dict()["deviations"])
"""
    assert board(code) == "mixed [1.0, 2.5, 2.0]"


def test_a_burst_that_is_saved_half_way_widens_at_its_twentieth_value_and_not_at_the_next(board):
    code = """
model = Perceptron(random_seed=0, standardize=True).fit([[0], [2]], [0, 1])
for X in ([[31]] * 10, [[31]] * 9, [[31]], [[65535]]):
    saved = json.loads(json.dumps(model.partial_fit(X, [1] * len(X)).to_dict()))
    model = Perceptron.from_dict(saved)
    print(saved["deviations"])
"""
    assert board(code).splitlines() == ["[1.0]", "[1.0]", "[10.0]", "[10.0]"]


def test_a_constant_column_takes_a_small_scale_that_the_board_can_save_and_load(board):
    code = """
model = Perceptron(random_seed=0, standardize=True).fit([[0, 3.3], [2, 3.3]], [0, 1])
for volts in (1.1 * 3, 3.300003, 3.6):
    saved = model.partial_fit([[2, volts]], [1]).to_dict()
    model = Perceptron.from_dict(json.loads(json.dumps(saved)))
    print(saved["deviations"][1])
"""
    rounding, _, moved = map(float, board(code).split())
    assert (rounding, moved) == (1, pytest.approx(0.1, rel=0.001))


def test_a_row_in_the_place_of_a_number_is_refused(board):
    code = "try:\n add_scaled([[1]], 1, [[2]])\nexcept ValueError as error:\n print(error)"
    assert board(code) == "u[0] is [1]; it must be a number, not a row"


def test_a_pcs_model_gives_the_pcs_labels(board):
    rng = random.Random(0)
    X = [[rng.gauss(101_325, 300), rng.gauss(0, 0.001), 1.7e9] for _ in range(300)]
    y = [int((pascals - 101_325) / 300 > tilt / 0.001) for pascals, tilt, _ in X]
    model = Perceptron(random_seed=0, average=True, standardize=True).fit(X[:100], y[:100])
    assert json.loads(board(loading(model) + "print(model.predict(%r))" % X)) == model.predict(X)


@pytest.mark.parametrize("low, high", [(3.3, 3.3000001), (-1e9 - 1, -1e9 + 1), (1e-50, 3e-50)])
def test_a_spread_too_fine_for_the_board_is_refused_by_column(board, low, high):
    model = Perceptron(random_seed=0, standardize=True).fit([[5, low], [5, high]], [0, 1])
    code = "try:\n " + loading(model) + "except ValueError as error:\n print(error)"
    assert board(code) == "column 1 varies too little for the floats here"


def test_the_average_stays_right_past_2_to_the_30_samples(board):
    # The weights are (1, 0) for 2**30 rows, and after the mistake (-3, -1) for as many again.
    code = """
saved = Perceptron(0.5, 1, 0, average=True).fit([[0], [1]], [0, 1]).to_dict()
saved.update(w=[1.0], b=0.0, lag=[0.0, 0.0], seen=2**30 - 3)
model = Perceptron.from_dict(saved).partial_fit([[4]] * 4, [1, 1, 1, 0])
saved = model.to_dict()
seen = saved["seen"]
saved["seen"] = 2**31
later = Perceptron.from_dict(saved)
print([seen, model.w_ + [model.b_], later.w_ + [later.b_]])
"""
    seen, now, later = json.loads(board(code))
    assert seen == 2**30 + 1
    assert now == pytest.approx([1, 0], abs=1e-5)
    assert later == pytest.approx([-1, -0.5], abs=1e-5)


@pytest.mark.parametrize("source", [True, False])
def test_a_lean_build_imports_the_module_and_learns(source, compiled):
    code = """
import builtins
try:
    import random
except ImportError:
    print("lean:", hasattr(builtins, "frozenset"), hasattr(builtins, "memoryview"))
from perceptron import Perceptron
for classes in ([0, 1], {0, 1}, range(2)):
    model = Perceptron(random_seed=0).partial_fit([[1]], [0], classes=classes)
    print(model.predict([[2], [-2]]))
"""
    out = run(BOARDS / "lean", "-c", code, cwd=ROOT if source else compiled)
    assert out == "lean: False False\n" + "[0, 1]\n" * 3


def test_a_model_with_column_names_reads_a_boards_rows_by_position(board):
    saved = Perceptron(random_seed=0, standardize=True).fit([[1], [2]], [0, 1]).to_dict()
    code = "model = Perceptron.from_dict(%r)\n" % dict(saved, names=["cm"])
    assert board(code + "print(model.predict([range(1), (3,)]))") == "[0, 1]"


def test_a_seeded_fit_needs_no_clock_and_no_entropy(board):
    code = """
import perceptron
perceptron.time = perceptron.os = None
print(Perceptron(random_seed=0, standardize=True).fit([[1], [2]], [0, 1]).predict([[0], [3]]))
"""
    assert board(code) == "[0, 1]"


def test_a_loaded_model_needs_no_clock_and_never_starts_the_generator(board):
    model = Perceptron(average=True, standardize=True).fit([[1], [2]], [0, 1])  # It has no seed.
    without = "import perceptron\nperceptron.time = perceptron.os = perceptron.array = None\n"
    use = "print(model.partial_fit([[3]], [1]).predict([[0], [3]]))"
    assert board(without + loading(model) + use) == "[0, 1]"


@pytest.mark.parametrize(
    "row", ["bytearray(x)", "memoryview(bytes(x))", "array('h', x)", "memoryview(array('f', x))"]
)
def test_rows_may_come_straight_from_a_buffer(board, row):
    code = """
from array import array
lists = [[200, 0], [250, 17], [0, 130], [9, 255]]
for X in (lists, [%s for x in lists]):
    model = Perceptron(random_seed=0, average=True).partial_fit(X, [1, 1, 0, 0])
    print(model.w_, model.decision_function(X), standardized(X))
"""
    from_lists, from_buffers = board(code % row).splitlines()
    assert from_buffers == from_lists


@pytest.mark.parametrize("name", ["board_model.json", "board_model.json.new"])
def test_the_board_example_goes_on_from_a_model_that_cpython_wrote(build, compiled, name):
    shutil.copy(ROOT / "examples/board.py", compiled)
    saved = compiled / "board_model.json"
    run(sys.executable, ROOT / "examples/board.py", cwd=compiled)
    before = json.loads(saved.read_text())
    saved.rename(compiled / name)

    out = run(build, "-X", "heapsize=40k", "board.py", cwd=compiled)
    assert "fitted" not in out
    assert int(re.search(r"(\d+) guessed right", out)[1]) > 1900
    after = Perceptron.from_dict(json.loads(saved.read_text())).to_dict()
    assert after["seen"] == before["seen"] + 2000
    assert after["deviations"] == pytest.approx(before["deviations"], rel=1e-4)  # despite glitches


def test_the_board_example_carries_emoji_labels_to_a_board_and_back(build, compiled):
    script = compiled / "board.py"
    source = (ROOT / "examples/board.py").read_text()
    script.write_text(source.replace('"ok"', '"👍"').replace('"fault"', '"👎"'), "utf-8")
    shutil.copy(ROOT / "perceptron.py", compiled)
    for python in (sys.executable, build, sys.executable):
        assert int(re.search(r"(\d+) guessed right", run(python, script, cwd=compiled))[1]) > 1900
        saved = json.loads((compiled / "board_model.json").read_bytes())
        assert saved["classes"] == ["👍", "👎"]
