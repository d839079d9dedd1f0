"""Tell whether a table's equal rows look like copies, or like separate cases that happen to agree.

Copies on both sides of the split make the accuracy measure memory.
"""

from __future__ import annotations

import math
from collections import Counter
from typing import Sequence

from .gather import Dataset
from .holdout import HOLD_OUT_EVERY
from .layout import Layout


def without_copies(data: Dataset) -> list[int]:
    """Return the line of each distinct row, or no lines unless the others look like copies."""
    firsts: dict[tuple[str, bytes], int] = {}
    for line, name in data.y.items():
        firsts.setdefault((name, data.X[line].tobytes()), line)
    rows = len(data.y)
    # It takes 40 distinct rows, and a tenth of all the rows repeating another.
    if len(firsts) < 40 or rows - len(firsts) < rows / 10:
        return []
    class_sizes = Counter(name for name, _ in firsts)
    if max(class_sizes.values()) < HOLD_OUT_EVERY:  # No row could be held out.
        return []
    chance = chance_of_agreeing(data.layout, [data.X[line] for line in data.y])
    # By chance alone, under 1 row in 100 must be expected to have a twin.
    return list(firsts.values()) if chance * rows < 0.01 else []


def chance_of_agreeing(layout: Layout, X: Sequence[Sequence[float]]) -> float:
    """Return the chance that two rows agree in every column, were the columns independent."""
    shares = [column.shares for column in layout.categories().values()]
    for span in layout.spans()[: len(layout.numbers())]:
        counts = Counter(x[span.start] for x in X)
        shares.append([count / len(X) for count in counts.values()])
    return math.prod(sum(share**2 for share in column) for column in shares)
