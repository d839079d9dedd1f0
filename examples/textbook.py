"""Li Hang's three points, update by update, in the primal and in the dual form."""

from __future__ import annotations

import argparse
import sys
import time
from typing import Any

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import dot, dual, margin, norm, plot_regions, primal, step

X: list[list[float]] = [[3, 3], [4, 3], [1, 1]]
y = [+1, +1, -1]


def trace(form: Any) -> list[tuple[int, list[float], float]]:
    """Return the row, w or alpha, and b after each update that primal or dual makes."""
    steps = []
    form(X, y, on_update=lambda i, values, b: steps.append((i, values, b)))
    return steps


def picture(w: list[float], b: float) -> str:
    """Draw the rows over the two regions."""

    def predict(rows: list[list[float]]) -> list[int]:
        return [step(dot(w, x) + b) for x in rows]

    return plot_regions(X, y, predict, width=42, height=14)


def graph_paper(w: list[float], b: float) -> str:
    """Draw the same from -2 to 5 both ways, since the early lines pass well clear of the rows."""
    marks = {(x1, x2): "x" if label > 0 else "o" for (x1, x2), label in zip(X, y)}
    text = ""
    for x2 in range(5, -3, -1):
        text += "%2d |" % x2
        for quarter in range(-8, 21):
            x1 = quarter / 4
            shade = "." if step(dot(w, [x1, x2]) + b) > 0 else " "
            text += marks.get((x1, x2), shade)
        text += "|\n"
    return text + "   -2  -1   0   1   2   3   4   5\no -1 (blank)   x 1 (dots)"


def animate() -> None:
    for k, (i, w, b) in enumerate(trace(primal), 1):
        print("\033[H\033[J", end="")  # This clears the screen.
        print("Update %d, on row %d: w = %s, b = %d" % (k, i, w, b))
        print(graph_paper(w, b), flush=True)
        if sys.stdout.isatty():
            time.sleep(0.8)


def explain() -> None:
    print("X = %s, y = %s\n" % (X, y))
    print("          primal            dual")
    print("update    row  w        b   row  alpha       b")
    for k, (left, right) in enumerate(zip(trace(primal), trace(dual)), 1):
        print("%6d    %3d  %s  %2d   %3d  %s  %2d" % (k, *left, *right))

    fit = primal(X, y)
    print("\nEpoch %d makes no update, so both stop." % len(fit.updates))
    print("Gram matrix:", [[dot(u, v) for v in X] for u in X])
    print("From the dual, w = the sum of alpha[j] * y[j] * X[j] =", dual(X, y).w)

    # The theorem holds for any separator of the augmented rows. This one is midway between classes.
    augmented = [x + [1] for x in X]
    R = max(norm(x) for x in augmented)
    gamma = margin(augmented, y, [0.5, 0.5, -2], 0)
    print("Novikoff: R = %.3f and gamma = %.3f, so" % (R, gamma), end=" ")
    print("%d updates <= (R / gamma)^2 = %.0f\n" % (sum(fit.updates), (R / gamma) ** 2))
    print(picture(fit.w, fit.b))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--animate", action="store_true", help="replay the line as it moves")
    if parser.parse_args().animate:
        animate()
    explain()
