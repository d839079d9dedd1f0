"""Bring a saved model of any format up to the present one. No other code knows a model's age."""

from __future__ import annotations

from itertools import islice
from statistics import fmean
from typing import Any

from multiclass import OneVsOne, OneVsRest

from .cells import is_currency
from .formulas import unguarded

FORMAT = 4


def migrated(saved: dict[str, Any]) -> dict[str, Any]:
    if saved["format"] == 1:  # It had no categories, and one model for two classes.
        kind = OneVsOne.KIND if len(saved["classes"]) == 2 else OneVsRest.KIND
        saved = dict(saved, format=2, categories=[], kind=kind)
    if saved["format"] == 2:
        saved = dict(saved, format=3, columns=columns_of_format_2(saved))
    if saved["format"] == 3:
        saved = from_format_3(saved)
    if saved["format"] != FORMAT:
        raise ValueError("its format is %.30r, and this program reads 1 to 4" % saved["format"])
    return saved


def columns_of_format_2(saved: dict[str, Any]) -> list[dict[str, Any]]:
    """Work out what the columns now know from the means and deviations of the features."""
    means = map(fmean, zip(*(contest["means"] for contest in saved["models"])))
    deviations = map(max, zip(*(contest["deviations"] for contest in saved["models"])))
    columns: list[dict[str, Any]] = []
    for _, usual, deviation in zip(saved["features"], means, deviations):
        # The range is generous, as a file is refused outside it. A code is 33 deviations out.
        facts = dict(
            usual=usual,
            gap_share=0,
            low=usual - 10 * deviation,
            high=usual + 10 * deviation,
            bulk=[usual - 3 * deviation, usual + 3 * deviation],
            codes=[],
            unit="",
            mark="",
        )
        columns.append(facts)
    for _, values in saved["categories"]:  # Rows with no label may have had other values.
        shares = list(islice(means, len(values)))
        columns.append(dict(shares=shares, is_complete=False, is_by_number=True))
    return columns


def from_format_3(saved: dict[str, Any]) -> dict[str, Any]:
    """Add what a column of numbers now knows, and spell each text as a table is now read."""
    count = len(saved["features"])
    numbers = [
        dict(
            facts,
            bulk=facts.get("bulk", [facts["low"], facts["high"]]),
            is_squeezed=False,
            takes_codes=not is_currency(facts["unit"]),
            tick=0,
            is_mark_settled=facts["mark"] != "",
        )
        for facts in saved["columns"][:count]
    ]
    return dict(
        saved,
        format=4,
        columns=numbers + saved["columns"][count:],
        header=without_guards(saved["header"]),
        categories=[[j, without_guards(values)] for j, values in saved["categories"]],
        classes=dict(zip(saved["classes"], without_guards(list(saved["classes"].values())))),
    )


def without_guards(texts: list[str]) -> list[str]:
    """Take the apostrophe off a text like '+ve, unless that would make two texts one."""
    known = set(texts)
    return [text if unguarded(text) in known else unguarded(text) for text in texts]
