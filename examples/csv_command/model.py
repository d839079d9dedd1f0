"""The saved model: its format, its migrations, its checks and its file."""

from __future__ import annotations

import json
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from multiclass import Committee, OneVsOne, OneVsRest

from .columns import CategoryColumn, Column, NumberColumn
from .files import has_content, replacing
from .labels import MAX_CLASSES
from .layout import Layout
from .split import MAX_BYTES

FORMAT = 3
KINDS: dict[str, type[Committee]] = {OneVsOne.KIND: OneVsOne, OneVsRest.KIND: OneVsRest}


class Model(NamedTuple):
    layout: Layout
    committee: Committee
    spellings: dict[str, str]  # how the training file spelt each class
    majority: str  # its largest class
    is_older: bool = False  # Before format 3, a model did not record its columns' ranges.


# ---- The format


def to_dict(model: Model) -> dict[str, Any]:
    layout = model.layout
    return {
        "format": FORMAT,
        "header": layout.header,
        "width": layout.width,
        "label": layout.label,
        "features": list(layout.numbers()),
        "categories": [[j, column.values] for j, column in layout.categories().items()],
        "columns": [column.to_dict() for _, column in layout.columns],
        "classes": model.spellings,
        "majority": model.majority,
        "kind": model.committee.KIND,
        "models": model.committee.to_dict()["models"],
    }


def from_dict(saved: dict[str, Any]) -> Model:
    is_older = saved["format"] != FORMAT
    saved = migrated(saved)
    check_parts(saved)
    facts = iter(saved["columns"])
    columns: list[tuple[int, Column]] = [
        (j, NumberColumn(**next(facts))) for j in saved["features"]
    ]
    columns += [(j, CategoryColumn(values, **next(facts))) for j, values in saved["categories"]]
    layout = Layout(saved["header"], saved["width"], saved["label"], columns)

    part = {"format": 1, "kind": saved["kind"], "models": saved["models"]}  # its own format
    committee = KINDS[saved["kind"]].from_dict(dict(part, classes=sorted(saved["classes"])))
    require(all(column.is_sound() for _, column in columns), "columns")
    features = layout.spans()[-1].stop
    require(all(len(contest["means"]) == features for contest in saved["models"]), "models")
    return Model(layout, committee, saved["classes"], saved["majority"], is_older)


def check_parts(saved: dict[str, Any]) -> None:
    """Refuse a model whose parts are of the wrong types, or do not fit together."""
    width = saved["width"]
    require(type(width) is int and width <= MAX_BYTES, "width")
    require(are_texts(saved["header"]) and len(saved["header"]) in (0, width), "header")
    require(all(are_texts(values) for _, values in saved["categories"]), "categories")
    places = [saved["label"], *saved["features"], *(j for j, _ in saved["categories"])]
    require(all(type(j) is int and 0 <= j < width for j in places), "places")
    require(len(set(places)) == len(places) == len(saved["columns"]) + 1 > 1, "places")
    spellings = list(saved["classes"].values())
    require(
        are_texts(spellings) and len(set(spellings)) == len(spellings) <= MAX_CLASSES, "classes"
    )
    require(saved["majority"] in saved["classes"], "majority")
    require(saved["kind"] in KINDS, "kind")


def are_texts(texts: Any) -> bool:
    return isinstance(texts, list) and all(isinstance(text, str) for text in texts)


def require(is_right: bool, part: str) -> None:
    if not is_right:
        raise ValueError("something is wrong with its " + part)


# ---- Migrations


def migrated(saved: dict[str, Any]) -> dict[str, Any]:
    """Bring a saved model of any format up to the present one."""
    if saved["format"] == 1:  # It had no categories, and one model for two classes.
        kind = OneVsOne.KIND if len(saved["classes"]) == 2 else OneVsRest.KIND
        saved = dict(saved, format=2, categories=[], kind=kind)
    if saved["format"] == 2:
        saved = dict(saved, format=3, columns=columns_of_format_2(saved))
    if saved["format"] != FORMAT:
        raise ValueError("its format is %.30r, and this program reads 1 to 3" % saved["format"])
    return saved


def columns_of_format_2(saved: dict[str, Any]) -> list[dict[str, Any]]:
    """Work out what the columns now know from the means and deviations of the features."""
    means = map(fmean, zip(*(contest["means"] for contest in saved["models"])))
    deviations = map(max, zip(*(contest["deviations"] for contest in saved["models"])))
    columns: list[Column] = []
    for _, usual, deviation in zip(saved["features"], means, deviations):
        # The range is generous, lest a 999 that was learnt as an amount now pass for a code.
        low = usual - 10 * deviation
        high = usual + 10 * deviation
        columns.append(NumberColumn(usual, 0, low, high, codes=[], mark="", unit=""))
    for _, values in saved["categories"]:
        columns.append(CategoryColumn(values, list(islice(means, len(values))), is_by_number=True))
    return [column.to_dict() for column in columns]


# ---- The file


def load(path: str) -> Model:
    faults = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
    try:
        return from_dict(json.loads(Path(path).read_text("utf-8")))
    except (*faults, MemoryError) as error:
        raise ValueError("%s is not a whole model from --save: %.200s" % (path, error)) from None


def check_target(path: str) -> None:
    """Refuse to save over anything but an earlier model or an empty file."""
    if has_content("--save", path):
        try:
            load(path)
        except ValueError:
            raise ValueError(
                f"--save would overwrite the data in {path}, which is not a saved model;"
                " choose another name"
            ) from None


def save(model: Model, path: str) -> None:
    with replacing(path, "utf-8") as file:
        json.dump(to_dict(model), file)
