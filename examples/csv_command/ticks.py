"""A column of boxes, each ticked with a number or left blank. A blank is no gap here: it is 0."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any, Iterable, Sequence

from .columns import RARE, NumberColumn, are_finite, are_shares, usual_among


@dataclass
class TickColumn(NumberColumn):
    """One feature for the tick. If training met typed zeros, a second one is 1 there and else 0.

    So a typed 0 is like a blank, unless the labels say otherwise.
    """

    tick: float
    zero_share: float

    def is_a_new_code(self, nine: float) -> bool:
        # 99 may be a count of what was ticked, but -99 cannot be.
        return nine < 0

    def amount(self, cell: str) -> float:
        return self.tick if super().amount(cell) else 0

    def features(self, cell: str) -> Sequence[float]:
        if self.zero_share:
            return [self.amount(cell), super().amount(cell) == 0]
        return [self.amount(cell)]

    def usual_features(self) -> Sequence[float]:
        return [self.usual, 0] if self.zero_share else [self.usual]

    def feature_names(self, heading: str, cells: Iterable[str]) -> list[str]:
        zero = heading + " = 0" if self.zero_share >= RARE else ""
        return [heading, zero] if self.zero_share else [heading]

    def is_sound(self) -> bool:
        has_a_tick = are_finite([self.tick]) and self.tick != 0
        return has_a_tick and are_shares([self.zero_share]) and super().is_sound()


def as_ticks(column: NumberColumn, labelled: Counter[float], rows: int) -> NumberColumn:
    """Make a column one of ticks if it has gaps, one number and few zeros. Leave any other."""
    ticks = labelled.keys() - {0, *column.codes}
    blanks = round(column.gap_share * rows)
    # Typed zeros must be under a fifth of the blanks. With more, a blank is a gap among 0s and 1s.
    if len(ticks) != 1 or labelled[0] >= blanks / 5:
        return column
    (tick,) = ticks
    facts: dict[str, Any] = dict(
        asdict(column),
        usual=usual_among(Counter({tick: labelled[tick], 0: rows - labelled[tick]})),
        gap_share=0,
        bulk=sorted([0, tick]),
    )
    # One typed 0 gets no feature, or the luck of its row would move every later 0.
    zero_share = labelled[0] / rows if labelled[0] > 1 else 0
    return TickColumn(**facts, tick=tick, zero_share=zero_share)
