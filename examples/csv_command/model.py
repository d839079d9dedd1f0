"""The saved model: its format, its migrations and its file."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import (
    Any,
)

from multiclass import Committee, OneVsOne, OneVsRest

from .cells import category_of, fold, is_missing, is_number
from .columns import Columns
from .files import check_place, replacing


@dataclass
class Model:
    columns: Columns
    committee: Committee
    spellings: dict[str, str]  # how the training file spelt each class
    majority: str  # its largest class

    def to_dict(self) -> dict[str, Any]:
        return {
            "format": 2,
            "header": self.columns.header,
            "width": self.columns.width,
            "label": self.columns.label,
            "features": self.columns.numbers,
            "categories": list(self.columns.categories.items()),
            "classes": self.spellings,
            "majority": self.majority,
            "kind": self.committee.KIND,
            "models": self.committee.to_dict()["models"],
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Model:
        saved = migrated(saved)
        spellings = saved["classes"]
        columns = Columns(
            saved["header"],
            saved["width"],
            saved["label"],
            saved["features"],
            dict(saved["categories"]),
        )
        rule = OneVsOne if saved["kind"] == OneVsOne.KIND else OneVsRest
        part = {"format": 1, "kind": saved["kind"], "models": saved["models"]}  # its own format
        committee = rule.from_dict(dict(part, classes=sorted(spellings)))
        model = cls(columns, committee, spellings, saved["majority"])
        model._check()
        return model

    def _check(self) -> None:
        """Refuse a loaded model whose parts are of the wrong types, or do not fit together."""
        columns = self.columns
        for texts in [columns.header, list(self.spellings.values()), *columns.categories.values()]:
            if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                raise ValueError("it has %.60r in place of a list of names" % (texts,))
        places = [columns.label, *columns.features()]
        if not all(isinstance(j, int) and j in range(columns.width) for j in places):
            raise ValueError("it uses a column beyond its width")
        if columns.header and len(columns.header) != columns.width:
            raise ValueError("its header does not match its width")

    def knows(self, cells: list[str]) -> bool:
        """Say whether a row with words in it is surely data, and neither a header nor a title."""
        # It must have no heading, enough numbers, and a word that is a class, a category or a gap.
        if set(map(fold, self.columns.header)) & {fold(cell) for cell in cells if cell}:
            return False
        numbers = [cell for cell in cells if is_number(cell) or is_missing(cell)]
        if len(numbers) < len(self.columns.numbers):
            return False
        known = set(self.spellings).union(*self.columns.categories.values())
        words = [cell for cell in cells if cell and not is_number(cell)]
        return any(is_missing(word) or category_of(word) in known for word in words)


def migrated(saved: dict[str, Any]) -> dict[str, Any]:
    """Bring a saved model of any format up to the present one."""
    if saved["format"] == 1:  # It had no categories, and one model for two classes.
        kind = OneVsOne.KIND if len(saved["classes"]) == 2 else OneVsRest.KIND
        saved = dict(saved, format=2, categories=[], kind=kind)
    if saved["format"] != 2:
        raise ValueError("its format is %r, and this program reads 1 and 2" % saved["format"])
    return saved


def moments(numbers: list[int], committee: Committee) -> dict[int, list[tuple[float, float]]]:
    """Return each column's mean and deviation in the rows of each model, if they were saved."""
    pairs: dict[int, list[tuple[float, float]]] = {}
    for part in committee.to_dict()["models"]:
        for j, mean, deviation in zip(numbers, part["means"], part["deviations"]):
            pairs.setdefault(j, []).append((mean, deviation))
    return pairs


def load(path: str) -> Model:
    try:
        return Model.from_dict(json.loads(Path(path).read_text("utf-8")))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError("%s is not a whole model from --save: %s" % (path, error)) from None


def check_target(path: str) -> None:
    """Refuse to save over anything but an earlier model or an empty file."""
    check_place("--save", path)
    if Path(path).exists() and Path(path).stat().st_size > 0:
        try:
            load(path)
        except ValueError:
            raise ValueError(
                f"--save would overwrite the data in {path}, which is not a saved model;"
                " choose another name"
            ) from None


def save(saved: dict[str, Any], path: str) -> None:
    with replacing(path, "utf-8") as file:
        json.dump(saved, file)
