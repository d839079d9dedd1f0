"""Li Hang's three points, update by update, in the primal and in the dual form."""

import argparse
import sys
import time

sys.path.insert(1, sys.path[0] + "/..")
from perceptron import dot, dual, margin, norm, plot_regions, primal, step

X, y = [[3, 3], [4, 3], [1, 1]], [+1, +1, -1]


def picture(w: "list[float]", b: float) -> str:
    """Draw the line. Two extra marks stretch the frame, so that the early lines fall inside it."""
    return plot_regions(
        X + [[-2, -2], [5, 5]],
        ["%+d" % label for label in y] + ["corner"] * 2,
        lambda rows: ["%+d" % step(dot(w, x) + b) for x in rows],
        width=42,
        height=14,
    )


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--animate", action="store_true", help="replay the line as it moves")
animate = parser.parse_args().animate

primal_steps: "list[tuple[int, list[float], float]]" = []
dual_steps = primal_steps.copy()
fit = primal(X, y, on_update=lambda i, w, b: primal_steps.append((i, w, b)))
dual(X, y, on_update=lambda i, alpha, b: dual_steps.append((i, alpha, b)))

if animate:
    for k, (i, w, b) in enumerate(primal_steps, 1):
        print("\033[H\033[JUpdate %d, on row %d: w = %s, b = %d" % (k, i, w, b))
        print(picture(w, b), flush=True)
        time.sleep(0.8 if sys.stdout.isatty() else 0)

print("X = %s, y = %s\n" % (X, y))
print("          primal            dual\nupdate    row  w        b   row  alpha       b")
for k, (left, right) in enumerate(zip(primal_steps, dual_steps), 1):
    print("%6d    %3d  %s  %2d   %3d  %s  %2d" % (k, *left, *right))
print("\nEpoch %d makes no update, so both stop." % len(fit.updates))
print("Gram matrix:", [[dot(u, v) for v in X] for u in X])

# The theorem holds for any separator of the augmented rows; the widest gives the tightest bound.
augmented, widest = [x + [1] for x in X], [0.5, 0.5, -2]
R, gamma = max(norm(x) for x in augmented), margin(augmented, y, widest, 0)
print("Novikoff: R = %.3f and gamma = %.3f, so" % (R, gamma), end=" ")
print("%d updates <= (R / gamma)^2 = %.0f\n" % (sum(fit.updates), (R / gamma) ** 2))
print(picture(fit.w, fit.b))
