"""The saved model: its format, its checks and its file."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, NamedTuple

from multiclass import Committee, OneVsOne, OneVsRest

from .columns import CategoryColumn, Column, NumberColumn
from .files import has_content, replacing
from .labels import MAX_CLASSES
from .layout import Layout
from .migrations import FORMAT, migrated
from .split import MAX_BYTES
from .ticks import TickColumn

KINDS: dict[str, type[Committee]] = {OneVsOne.KIND: OneVsOne, OneVsRest.KIND: OneVsRest}


class Model(NamedTuple):
    layout: Layout
    committee: Committee
    spellings: dict[str, str]  # how the training file spelt each class
    majority: str  # its largest class


# ---- The format
#     format            5; migrations.py reads the earlier ones
#     header, width     the training file's column names, if any, and its number of columns
#     label, features   the places, from 0, of the label and of the columns of numbers
#     categories        pairs of a place and its values; these features follow the numbers
#     columns           for each of those, the other fields of its class in columns.py or, if it has
#                       a tick, in ticks.py
#     classes           each class, with its spelling in the file
#     majority          the largest class
#     kind, models      as in multiclass.py: one-vs-one up to 30 classes, and then one-vs-rest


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
    saved = migrated(saved)
    check_parts(saved)
    facts = iter(saved["columns"])
    columns: list[tuple[int, Column]] = [(j, number_column(next(facts))) for j in saved["features"]]
    columns += [(j, CategoryColumn(values, **next(facts))) for j, values in saved["categories"]]
    layout = Layout(saved["header"], saved["width"], saved["label"], columns)

    part = {"format": 1, "kind": saved["kind"], "models": saved["models"]}  # its own format
    committee = KINDS[saved["kind"]].from_dict(dict(part, classes=sorted(saved["classes"])))
    require(all(column.is_sound() for _, column in columns), "columns")
    features = layout.spans()[-1].stop
    require(all(len(contest["means"]) == features for contest in saved["models"]), "models")
    return Model(layout, committee, saved["classes"], saved["majority"])


def number_column(facts: dict[str, Any]) -> NumberColumn:
    return TickColumn(**facts) if "tick" in facts else NumberColumn(**facts)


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
    with replacing(path, "utf-8", check_target) as file:
        json.dump(to_dict(model), file)
