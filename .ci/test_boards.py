"""Memory and right answers on MicroPython with a board's numbers, as .ci/build-boards makes it."""

from conftest import ROOT, run

FLOAT32 = ROOT / ".runtimes/boards/float32"

STREAM = """
from perceptron import Perceptron
model = Perceptron(random_seed=0, average=True)
for t in range(5000):
    x = [t * k % 101 / 50 - 1 for k in (7, 13, 29, 43)]
    model.partial_fit([x], [x[0] > x[1]], classes=[False, True])
print(model.to_dict()["seen"], model.predict([[1, -1, 0, 0], [-1, 1, 0, 0]]))
"""


# ---- The budgets


def test_the_compiled_module_is_at_most_15_000_bytes(compiled):
    assert (compiled / "perceptron.mpy").stat().st_size <= 15_000


def test_the_compiled_module_learns_a_stream_in_33_kib(compiled):
    assert run(FLOAT32, "-X", "heapsize=33k", "-c", STREAM, cwd=compiled) == "5000 [True, False]\n"


def test_the_source_imports_in_124_kib():
    code = "import perceptron; print(perceptron.__file__)"
    assert run(FLOAT32, "-X", "heapsize=124k", "-c", code) == "perceptron.py\n"
