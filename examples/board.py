"""Learn from a sensor one reading at a time, save, load and go on: on a board or on a PC."""

import json
import sys

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import Perceptron

PATH = "board_model.json"
CHANNELS = ((37, 101), (61, 103), (29, 107), (83, 109))


def sensor(t: int) -> "tuple[list[float], str]":
    """Simulate four readings between -1 and 1, and the state of the machine that gave them."""
    x = [(t * stride % period) * 2 / period - 1 for stride, period in CHANNELS]
    return x, "fault" if 2 * x[0] + x[1] - x[2] > 0.5 else "ok"


def learn(model: Perceptron, start: int, stop: int) -> None:
    right = 0
    for t in range(start, stop):
        x, label = sensor(t)
        if t > 0 and model.predict([x]) == [label]:  # Guess first, and learn afterwards.
            right += 1
        model.partial_fit([x], [label], classes=["fault", "ok"])
    print("readings %d to %d: %d guessed right" % (start + 1, stop, right))


model = Perceptron(random_seed=0, average=True)
learn(model, 0, 2500)
with open(PATH, "w") as file:
    json.dump(model.to_dict(), file)
with open(PATH) as file:
    model = Perceptron.from_dict(json.load(file))
print("saved to %s and loaded again" % PATH)
learn(model, 2500, 5000)
print("w = [%.3f, %.3f, %.3f, %.3f], b = %.3f" % tuple(model.w_ + [model.b_]))
