"""Bring a saved model of any format up to the present one. No other code knows a model's age.

What each format lacked, as did those before it:

    1   categories, and a contest for each pair of classes
    2   a column's range and bulk, taken to be ten and three deviations either side of its mean
    3   squeezed columns and ticks, so none of its columns is either
    4   typed zeros among ticks, which therefore count as blanks
"""

from __future__ import annotations

import re
from itertools import islice
from statistics import fmean
from typing import Any, Callable

from multiclass import OneVsOne, OneVsRest

from .cells import is_currency
from .formulas import unguarded

FORMAT = 5
HALF_QUOTED = re.compile(r"[-+=@].*'", re.DOTALL)  # what format 4 made of a text like '-1'


def migrated(saved: dict[str, Any]) -> dict[str, Any]:
    if saved["format"] == 1:  # It had no categories, and one model for two classes.
        kind = OneVsOne.KIND if len(saved["classes"]) == 2 else OneVsRest.KIND
        saved = dict(saved, format=2, categories=[], kind=kind)
    if saved["format"] == 2:
        saved = dict(saved, format=3, columns=columns_of_format_2(saved))
    if saved["format"] == 3:
        saved = respelt(from_format_3(saved), without_guards)
    if saved["format"] == 4:
        saved = respelt(from_format_4(saved), with_quotes_mended)
    if saved["format"] != FORMAT:
        raise ValueError("its format is %.30r, and this program reads 1 to 5" % saved["format"])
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
    """Add what a column of numbers now knows. It skips format 4, whose fault it never had."""
    count = len(saved["features"])
    numbers = [
        dict(
            facts,
            bulk=facts.get("bulk", [facts["low"], facts["high"]]),
            is_squeezed=False,
            takes_codes=not is_currency(facts["unit"]),
            is_mark_settled=facts["mark"] != "",
        )
        for facts in saved["columns"][:count]
    ]
    return dict(saved, format=5, columns=numbers + saved["columns"][count:])


def from_format_4(saved: dict[str, Any]) -> dict[str, Any]:
    """Leave a tick only to the columns that have one. Their typed zeros were learnt as blanks."""
    columns = list(map(dict, saved["columns"]))
    for facts in columns[: len(saved["features"])]:
        if facts["tick"]:
            facts["zero_share"] = 0
        else:
            del facts["tick"]
    return dict(saved, format=5, columns=columns)


def respelt(saved: dict[str, Any], respell: Callable[[list[str]], list[str]]) -> dict[str, Any]:
    """Spell the headings, categories and classes as a table is now read."""
    return dict(
        saved,
        header=respell(saved["header"]),
        categories=[[j, respell(values)] for j, values in saved["categories"]],
        classes=dict(zip(saved["classes"], respell(list(saved["classes"].values())))),
    )


def with_quotes_mended(texts: list[str]) -> list[str]:
    """Give -1' back its first apostrophe, unless a 5' beside it shows that they stand for feet."""
    if not any(re.fullmatch(r"\d.*'", text) for text in texts):
        texts = ["'" + text if HALF_QUOTED.fullmatch(text) else text for text in texts]
    return without_guards(texts)


def without_guards(texts: list[str]) -> list[str]:
    """Take the apostrophe off a text like '+ve, unless that would make two texts one."""
    known = set(texts)
    return [text if unguarded(text) in known else unguarded(text) for text in texts]
